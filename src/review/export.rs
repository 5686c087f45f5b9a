//! A review as a file: a commented record, a picture or a page.

use anyhow::Result;

use super::{MoveReview, Report};
use crate::record::{Record, Remark};
use crate::render::picture::Picture;
use crate::render::picture::chart::{Chart, Series};
use crate::render::picture::figure::{Figure, Panel};
use crate::render::{Cell, Mark, page};

impl Report<'_> {
    /// The bytes of a file with this extension.
    pub fn encode(&self, extension: &str) -> Result<Vec<u8>> {
        match extension {
            "sgf" => Ok(self.annotated().to_sgf().into()),
            "html" => Ok(page::report(&self.title(), &self.plain_summary(), self.payload()).into()),
            _ => self.picture().encode(extension),
        }
    }

    /// The record with a comment on each move, and a variation with the better line at every mistake.
    fn annotated(&self) -> Record {
        let mut record = self.record.clone();
        let mistakes = self.review.mistakes(self.side);
        for reviewed in &self.review.moves {
            let is_mistake = mistakes
                .iter()
                .any(|mistake| mistake.number == reviewed.number);
            let explanation = if is_mistake {
                format!(" {}", self.explain_mistake(reviewed))
            } else {
                String::new()
            };
            let remark = Remark {
                text: format!("{}: {}{explanation}", self.engine, self.standing(reviewed)),
                black_win_percent: self.review.is_win_rate.then_some(50.0 + reviewed.score),
                better_line: if is_mistake {
                    reviewed.better_line()
                } else {
                    &[]
                },
            };
            record.annotate(reviewed.number - 1, &remark);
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
        let panel = |reviewed: &&MoveReview| Panel {
            heading: format!(
                "Move {}: {} {} loses {}",
                reviewed.number,
                reviewed.color.title(),
                reviewed.played,
                self.cost(reviewed.cost())
            ),
            caption: format!("Better: {}", reviewed.better_line().join(" ")),
            scene: self.better_scene(reviewed),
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
        let place = |reviewed: &MoveReview| (reviewed.number as f64, self.chart_value(reviewed));
        let points = self.review.moves.iter().map(place).collect();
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
