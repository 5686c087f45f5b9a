//! A review as a file: a commented record, a picture or a page.

use anyhow::Result;

use super::{Report, Verdict};
use crate::record::{Record, Remark};
use crate::render::picture::Picture;
use crate::render::picture::chart::{Chart, Series};
use crate::render::picture::figure::{Figure, Panel};
use crate::render::{Cell, Mark, page};

impl Report<'_> {
    /// The bytes of a file with this ending.
    pub fn encode(&self, extension: &str) -> Result<Vec<u8>> {
        match extension {
            "sgf" => Ok(self.annotated().to_sgf().into()),
            "html" => Ok(page::report(&self.title(), &self.gist(), self.payload()).into()),
            _ => self.picture().encode(extension),
        }
    }

    /// The record with a comment on each move, and a variation at every mistake of the side.
    fn annotated(&self) -> Record {
        let (mut record, mistakes) = (self.record.clone(), self.review.mistakes(self.side));
        for verdict in &self.review.verdicts {
            let is_mistake = mistakes
                .iter()
                .any(|mistake| mistake.number == verdict.number);
            let blame = if is_mistake {
                format!(" {}", self.blame(verdict))
            } else {
                String::new()
            };
            let remark = Remark {
                text: format!("{}: {}{blame}", self.engine, self.standing(verdict)),
                black_win_percent: self.review.is_win_rate.then_some(50.0 + verdict.score),
                better_line: if is_mistake {
                    verdict.better_line()
                } else {
                    &[]
                },
            };
            record.annotate(verdict.number - 1, &remark);
        }
        record
    }

    /// The chart, and under it a diagram of each mistake.
    fn picture(&self) -> Picture {
        let chart = self.chart().draw();
        let played = Cell {
            mark: Some(Mark::Dead),
            ..Cell::default()
        };
        let panel = |verdict: &&Verdict| Panel {
            heading: format!(
                "Move {}: {} {} loses {}",
                verdict.number,
                verdict.color.title(),
                verdict.played,
                self.cost(verdict.cost())
            ),
            caption: format!("Better: {}", verdict.better_line().join(" ")),
            scene: self.better_scene(verdict),
        };
        let panels: Vec<Panel> = self.mistakes.iter().map(panel).collect();
        if panels.is_empty() {
            return chart;
        }
        let legend = vec![(played, "the move that was played".to_owned())];
        chart.above(
            Figure {
                title: "Worst mistakes".to_owned(),
                panels,
                legend,
                ..Figure::default()
            }
            .draw(),
        )
    }

    fn chart(&self) -> Chart {
        let y_tick: fn(f64) -> String = match self.charts_a_win_rate() {
            true => |rate| format!("{rate} %"),
            false => |score| score.to_string(),
        };
        let place = |verdict: &Verdict| (verdict.number as f64, self.charted(verdict));
        let points = self.review.verdicts.iter().map(place).collect();
        let line = Series {
            name: self.engine.clone(),
            points,
            is_joined: true,
            ..Series::default()
        };
        let points = self.mistakes.iter().copied().map(place).collect();
        let series = vec![
            line,
            Series {
                name: "worst mistakes".to_owned(),
                points,
                ..Series::default()
            },
        ];
        Chart {
            title: self.record.game().title(),
            x_label: "move",
            y_label: self.scale(),
            y_tick,
            finest: (1.0, 1.0),
            series,
        }
    }
}
