//! A review as the JSON that `views/review.js` draws.

use serde_json::{Value, json};

use super::{Mistake, MoveReview, Report};
use crate::game::{AnyGame, Game};
use crate::render::page::{Payload, PayloadBuilder};
use crate::render::{Scene, notes};

impl Report<'_> {
    /// The lines that the page shows in a browser with JavaScript turned off.
    pub(super) fn plain_summary(&self) -> Vec<String> {
        let lines = |mistake: &Mistake| {
            let blame = format!(
                "{}: {}",
                mistake.heading(),
                self.explain_mistake(&mistake.first)
            );
            [blame].into_iter().chain(self.reasons(mistake))
        };
        let advice = self.advice().into_iter().map(|(_, advice)| advice);
        advice
            .chain([self.heading()])
            .chain(self.mistakes.iter().flat_map(lines))
            .collect()
    }

    pub(super) fn payload(&self) -> Payload {
        let mut packer = PayloadBuilder::default();
        let review = self.describe(&mut packer);
        packer.close(&json!({"review": review}))
    }

    pub fn describe(&self, packer: &mut PayloadBuilder) -> Value {
        let record = self.record;
        let mistakes = self.every_mistake();
        let position = |moves: usize| {
            let reviewed = self
                .review
                .moves
                .iter()
                .find(|reviewed| reviewed.number == moves);
            let mistake = mistakes
                .iter()
                .find(|mistake| mistake.number == moves)
                .map(|mistake| self.describe_mistake(mistake, packer));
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
        let result = self
            .result()
            .map_or(String::new(), |result| format!(" {result}"));
        json!({
            "title": self.title(),
            "setting": format!("{}.{result} Reviewed by {}.", record.game().title(), self.engine),
            "advice": self.advice().into_iter().map(|(_, advice)| advice).collect::<Vec<_>>(),
            "scale": self.scale(),
            "level": if self.charts_a_win_rate() { 50 } else { 0 },
            "positions": positions,
            "heading": self.heading(),
            "table": {"headings": headings, "rows": rows},
            "worst": self.mistakes.iter().map(|mistake| mistake.first.number).collect::<Vec<_>>(),
            "noise": self.noise_note(),
        })
    }

    fn describe_mistake(&self, mistake: &MoveReview, packer: &mut PayloadBuilder) -> Value {
        let start = self.record.position(mistake.number - 1);
        let mut line = |names: &[String], diagram: Scene| {
            let steps = positions_along(&start, names);
            let scenes = [diagram].into_iter().chain(steps);
            json!({"moves": names, "boards": scenes.map(|scene| packer.board(&scene)).collect::<Vec<_>>()})
        };
        json!({
            "blame": self.explain_mistake(mistake),
            "reasons": mistake.reasons.iter().map(|reason| &reason.text).collect::<Vec<_>>(),
            "better": line(mistake.better_line(), self.better_scene(mistake)),
            "punishment": line(&mistake.punished_line(), self.punishment_scene(mistake)),
        })
    }
}

/// The position after each move of a line, with that move and its captures marked.
fn positions_along(start: &AnyGame, names: &[String]) -> Vec<Scene<'static>> {
    let mut game = start.clone();
    let step = |name: &String| {
        let mv = game.parse_move(name).ok()?;
        let before = game.clone();
        game.play(mv);
        Some(Scene::of_game(&game).with_last_move(&before, mv))
    };
    names.iter().map_while(step).collect()
}
