//! What the coach says after a blunder.

use crate::render::Scene;
use crate::review::Report;

pub(crate) const QUESTION: &str = "Take it back? Type yes, or press Enter to play on.";

/// The loss, the reasons and the punishment. `warning` must have a mistake.
pub(crate) fn notes(warning: &Report) -> Vec<String> {
    let blunder = &warning.mistakes[0].first;
    let loss = format!("The coach thinks that {}.", warning.damage(blunder));
    let reasons = blunder.reasons().iter().map(|reason| reason.text.clone());
    let punishment = (!blunder.punishment().is_empty())
        .then(|| format!("The punishment is {}.", blunder.punishment().join(" ")));
    let has_marks = blunder
        .reasons()
        .iter()
        .any(|reason| reason.stones.len() > 1);
    let key = format!(
        "On the board, 1 is your move{}.",
        if has_marks {
            ", and the marked stones are those in question"
        } else {
            ""
        }
    );
    [loss]
        .into_iter()
        .chain(reasons)
        .chain(punishment)
        .chain([key])
        .collect()
}

/// The blunder and its punishment, numbered.
pub(crate) fn scene(warning: &Report) -> Scene<'static> {
    warning.punishment_scene(&warning.mistakes[0].first)
}
