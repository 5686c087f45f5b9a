//! A review as the JSON that `views/review.js` draws.

use serde_json::{Value, json};

use super::{MoveReview, Report};
use crate::board::Color;
use crate::render::Scene;
use crate::render::page::{Payload, PayloadBuilder};
use crate::session::wording::notes;

impl Report<'_> {
    pub(super) fn title(&self) -> String {
        match [Color::Black, Color::White].map(|color| notes::player(self.record, color)) {
            [Some(black), Some(white)] => format!("{black} against {white}"),
            _ => self.record.game().title(),
        }
    }

    /// The lines that the page shows in a browser with JavaScript turned off.
    pub(super) fn plain_summary(&self) -> Vec<String> {
        let line = |reviewed: &&MoveReview| {
            format!(
                "Move {}: {}",
                reviewed.number,
                self.explain_mistake(reviewed)
            )
        };
        [self.heading()]
            .into_iter()
            .chain(self.mistakes.iter().map(line))
            .collect()
    }

    pub(super) fn payload(&self) -> Payload {
        let mut packer = PayloadBuilder::default();
        let review = self.describe(&mut packer);
        packer.close(&json!({"review": review}))
    }

    pub fn describe(&self, packer: &mut PayloadBuilder) -> Value {
        let record = self.record;
        let mistakes = self.review.mistakes(self.side);
        let position = |moves: usize| {
            let reviewed = self
                .review
                .moves
                .iter()
                .find(|reviewed| reviewed.number == moves);
            let mistake = mistakes
                .iter()
                .find(|mistake| mistake.number == moves)
                .map(|mistake| {
                    json!({
                        "blame": self.explain_mistake(mistake),
                        "line": mistake.better_line(),
                        "board": packer.board(&self.better_scene(mistake)),
                    })
                });
            json!({
                "board": packer.board(&Scene::of_record(record, moves).with_markup(record, moves, false)),
                "caption": notes::caption(record, moves),
                "comments": record.comments(moves),
                "standing": reviewed.map(|reviewed| self.standing(reviewed)),
                "figure": reviewed.map(|reviewed| self.chart_value(reviewed)),
                "mistake": mistake,
            })
        };
        let positions: Vec<Value> = (0..=record.entries().len()).map(position).collect();
        let (headings, rows) = self.table();
        let result = record
            .recorded_result()
            .map(|result| format!(" Result: {result}."))
            .unwrap_or_default();
        json!({
            "title": self.title(),
            "setting": format!("{}.{result} Reviewed by {}.", record.game().title(), self.engine),
            "scale": self.scale(),
            "level": if self.charts_a_win_rate() { 50 } else { 0 },
            "positions": positions,
            "heading": self.heading(),
            "table": {"headings": headings, "rows": rows},
            "worst": self.mistakes.iter().map(|mistake| mistake.number).collect::<Vec<_>>(),
            "noise": self.noise_note(),
        })
    }
}
