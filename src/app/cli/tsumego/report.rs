//! Prints a solution, as text or as JSON.

use anyhow::Result;
use serde_json::{Value, json};

use crate::app::cli::Console;
use crate::app::cli::console::bold;
use crate::app::cli::json::{joined, number};
use crate::render::text;
use crate::study::tsumego::SolvedProblem;

pub(in crate::app::cli) fn print(solved: &SolvedProblem, console: &Console) -> Result<()> {
    console.board(&solved.scene())?;
    let key = |(cell, meaning): (_, String)| text::key(cell, &meaning, console.theme);
    let keys: Vec<String> = solved.legend().into_iter().map(key).collect();
    console.line(format!("{}\n", keys.join("   ")))?;
    console.prose(&solved.assumptions())?;
    console.line("")?;
    console.prose(&bold(solved.verdict()))?;
    console.prose(&solved.proof())?;
    let sentences = solved.moves();
    sentences.iter().try_for_each(|text| console.prose(text))
}

/// What was asked, and what was proven.
pub(in crate::app::cli) fn describe_status(solved: &SolvedProblem) -> Value {
    let solution = &solved.solution;
    json!({
        "defender": solution.problem.defender.name(),
        "target": solved.names(&solution.problem.target),
        "region": solution.problem.bounds().corner_names(solved.game.board().size()),
        "liberties_to_escape": solution.problem.liberties_to_escape,
        "status": solution.status.map_or("unknown", |status| status.name()),
        "proven": solution.status.is_some(),
        "settled": solution.is_settled,
        "right": solved.names(&solution.right),
    })
}

pub(super) fn describe(solved: &SolvedProblem) -> Value {
    let solution = &solved.solution;
    let search = json!({
        "to_play": solution.to_play.name(),
        "best": solution.best.map(|point| solved.name(point)),
        "line": solved.move_names(&solution.line),
        "positions": solution.positions,
        "seconds": number(solution.seconds),
    });
    joined(describe_status(solved), search)
}
