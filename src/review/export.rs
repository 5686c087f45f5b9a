//! A review as a file: a commented record, a picture or a page.

use anyhow::Result;

use super::{Mistake, MoveReview, Report};
use crate::board::Color;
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

    /// The record with the advice, a comment on each move, and variations at every mistake.
    fn annotated(&self) -> Record {
        let mut record = self.record.clone();
        for (_, advice) in self.advice() {
            record.comment_on_start(&format!("{}: {advice}", self.engine));
        }
        let mistakes = self.every_mistake();
        for reviewed in &self.review.moves {
            let mistake = mistakes
                .iter()
                .find(|mistake| mistake.number == reviewed.number);
            let mut sentences = vec![self.standing(reviewed)];
            if let Some(mistake) = mistake {
                sentences.push(self.explain_mistake(mistake));
                sentences.extend(mistake.reasons.iter().map(|reason| reason.text.clone()));
            }
            let remark = Remark {
                text: format!("{}: {}", self.engine, sentences.join(" ")),
                black_win_percent: self.review.is_win_rate.then_some(50.0 + reviewed.score),
                better_line: mistake.map_or(&[], MoveReview::better_line),
                punishment: mistake.map_or(&[], MoveReview::punishment),
            };
            record.annotate(reviewed.number - 1, &remark);
        }
        record
    }

    /// The chart, and under it two diagrams of each mistake.
    fn picture(&self) -> Picture {
        let chart = self.chart().draw();
        let panels: Vec<Panel> = self
            .mistakes
            .iter()
            .flat_map(|one| self.panels(one))
            .collect();
        if panels.is_empty() {
            return chart;
        }
        let key = |stone, mark, meaning: &str| {
            let cell = Cell {
                stone,
                mark: Some(mark),
                ..Cell::default()
            };
            (cell, meaning.to_owned())
        };
        let mut legend = vec![key(None, Mark::Cross, "the move that was played")];
        if self
            .mistakes
            .iter()
            .any(|mistake| !mistake.first.reasons.is_empty())
        {
            legend.push(key(
                Some(Color::White),
                Mark::Target,
                "a stone that the reason concerns",
            ));
        }
        let figure = Figure {
            title: "What to work on".to_owned(),
            introduction: self
                .advice()
                .into_iter()
                .map(|(_, advice)| advice)
                .collect(),
            panels,
            panels_across: Some(2),
            legend,
            ..Figure::default()
        };
        chart.above(figure.draw())
    }

    fn panels(&self, mistake: &Mistake) -> [Panel<'static>; 2] {
        let reviewed = &mistake.first;
        let mut punishment = self.punishment_scene(reviewed);
        punishment.remarks = reviewed
            .reasons
            .iter()
            .map(|reason| reason.text.clone())
            .collect();
        let side = reviewed.color.title();
        let cost = self.cost(reviewed.cost());
        [
            Panel {
                heading: format!(
                    "{}: {side} {} loses {cost}",
                    mistake.heading(),
                    reviewed.played
                ),
                caption: "The move, and its punishment".to_owned(),
                scene: punishment,
            },
            Panel {
                heading: format!("{} is better", reviewed.best()),
                caption: reviewed.better_line().join(" "),
                scene: self.better_scene(reviewed),
            },
        ]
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
        let points = self
            .mistakes
            .iter()
            .map(|mistake| place(&mistake.first))
            .collect();
        let series = vec![
            line,
            Series {
                name: "worst mistakes".to_owned(),
                points,
                ..Series::default()
            },
        ];
        Chart {
            title: self.title(),
            x_label: "move",
            y_label: self.scale(),
            y_tick,
            finest: (1.0, 1.0),
            series,
        }
    }
}
