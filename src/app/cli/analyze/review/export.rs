//! A review as a commented record, and as a picture.

use super::Report;
use crate::board::Color;
use crate::record::{Record, Remark};
use crate::render::picture::Picture;
use crate::render::picture::chart::{Chart, Series};
use crate::render::picture::figure::{Figure, Panel};
use crate::render::{Cell, Mark, Scene};
use crate::session::Verdict;

/// The end of a line has had too few visits to be worth showing.
const MOVES_OF_A_LINE: usize = 6;

fn better_line(verdict: &Verdict) -> &[String] {
    &verdict.best_line[..verdict.best_line.len().min(MOVES_OF_A_LINE)]
}

impl Report<'_> {
    fn standing(&self, verdict: &Verdict) -> String {
        let lead = verdict.lead.map(|lead| {
            format!("{} leads by {:.1}. ", if lead < 0.0 { "White" } else { "Black" }, lead.abs())
        });
        match self.review.is_win_rate {
            true => format!(
                "{}Black's win rate is {:.0} %.",
                lead.unwrap_or_default(),
                50.0 + verdict.score
            ),
            false => format!("Black's score is {}.", verdict.score),
        }
    }

    /// The record with a comment on each move, and a variation at every mistake of the side.
    pub(super) fn annotated(&self, side: Option<Color>) -> Record {
        let (mut record, mistakes) = (self.record.clone(), self.review.mistakes(side));
        for verdict in &self.review.verdicts {
            let is_mistake = mistakes.iter().any(|mistake| mistake.number == verdict.number);
            let blame = is_mistake.then(|| {
                format!(
                    " Playing {} loses {}; {} is better.",
                    verdict.played,
                    self.cost(verdict.cost()),
                    verdict.best()
                )
            });
            let remark = Remark {
                text: format!(
                    "{}: {}{}",
                    self.engine,
                    self.standing(verdict),
                    blame.unwrap_or_default()
                ),
                black_win_percent: self.review.is_win_rate.then_some(50.0 + verdict.score),
                better_line: if is_mistake { better_line(verdict) } else { &[] },
            };
            record.annotate(verdict.number - 1, &remark);
        }
        record
    }

    /// The chart, and under it a diagram of each mistake.
    pub(super) fn picture(&self) -> Picture {
        let chart = self.chart().draw();
        let played = Cell { mark: Some(Mark::Dead), ..Cell::default() };
        let panel = |verdict: &&Verdict| {
            let (game, entry) = (
                self.record.position(verdict.number - 1),
                &self.record.entries()[verdict.number - 1],
            );
            let (line, landing) =
                (Scene::of_line(&game, better_line(verdict)), game.landing(entry.mv));
            let uncovered: Vec<_> =
                landing.into_iter().filter(|&point| line.cell(point).mark.is_none()).collect();
            Panel {
                heading: format!(
                    "Move {}: {} {} loses {}",
                    verdict.number,
                    verdict.color.title(),
                    verdict.played,
                    self.cost(verdict.cost())
                ),
                caption: format!("Better: {}", better_line(verdict).join(" ")),
                scene: line.marked(uncovered, Mark::Dead),
            }
        };
        let panels: Vec<Panel> = self.mistakes.iter().map(panel).collect();
        if panels.is_empty() {
            return chart;
        }
        let legend = vec![(played, "the move that was played".to_owned())];
        chart.above(
            Figure { title: "Worst mistakes".to_owned(), panels, legend, ..Figure::default() }
                .draw(),
        )
    }

    fn chart(&self) -> Chart {
        let (offset, y_tick): (f64, fn(f64) -> String) = if self.charts_a_win_rate() {
            (50.0, |rate| format!("{rate} %"))
        } else {
            (0.0, |score| score.to_string())
        };
        let place = |verdict: &Verdict| {
            (verdict.number as f64, verdict.lead.unwrap_or(verdict.score + offset))
        };
        let points = self.review.verdicts.iter().map(place).collect();
        let line =
            Series { name: self.engine.clone(), points, is_joined: true, ..Series::default() };
        let points = self.mistakes.iter().copied().map(place).collect();
        let series =
            vec![line, Series { name: "worst mistakes".to_owned(), points, ..Series::default() }];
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
