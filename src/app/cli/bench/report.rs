//! The results of a benchmark, for people and as JSON.

use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};

use super::Benched;
use crate::app::cli::console::{Console, bold};
use crate::app::cli::json::number;
use crate::app::files::FileError;
use crate::render::table::{self, count, counted};
use crate::study::{Answer, Trial};
use crate::util::InputError;

pub(super) fn print(benched: &Benched, console: &Console) -> Result<()> {
    let left_out = if benched.invalid > 0 {
        format!(", {} left out", benched.invalid)
    } else {
        String::new()
    };
    console.line(format!(
        "{} ({}{left_out})",
        bold(&benched.file),
        counted(benched.scenarios as u64, "scenario")
    ))?;
    let row = |trial: &Trial| {
        let queries = trial.answers.len().max(1);
        vec![
            trial.variant.to_string(),
            count(trial.count(Answer::is_solved)),
            count(trial.count(Answer::is_optimal)),
            table::excess(trial.mean_excess()),
            count(trial.iterations() / queries as u64),
            table::duration(trial.seconds() / queries as f64),
            table::duration(trial.prepare_seconds),
            format!("{:.1} MB", trial.table_bytes as f64 / 1e6),
        ]
    };
    let headings = [
        "Algorithm",
        ">Solved",
        ">Optimal",
        ">Mean excess",
        ">Mean iterations",
        ">Per query",
        ">Prepare",
        ">Tables",
    ];
    console.table(table::layout(&headings, benched.trials.iter().map(row)))?;
    for trial in &benched.trials {
        if let Some(heuristic) = trial.heuristic.as_ref().filter(|_| !trial.is_admissible) {
            let (variant, weight) = (&trial.variant, trial.variant.method.weight);
            let known = if variant.has_formula() {
                " known to be"
            } else {
                ""
            };
            console.line(format!("{variant} promises no optimum: {heuristic} at weight {weight} is not{known} admissible."))?;
        }
        if let stopped @ 1.. = trial.count(|answer| answer.gave_up) {
            console.line(format!(
                "{} gave up on {}.",
                trial.variant,
                counted(stopped, "scenario")
            ))?;
        }
    }
    console.line("")
}

pub(super) fn json(benched: &Benched) -> Value {
    let result = |trial: &Trial| {
        json!({
            "algorithm": trial.variant.algorithm().name(),
            "variant": trial.variant.to_string(),
            "heuristic": trial.heuristic,
            "weight": number(trial.variant.method.weight),
            "admissible": trial.is_admissible,
            "solved": trial.count(Answer::is_solved),
            "optimal": trial.count(Answer::is_optimal),
            "gave_up": trial.count(|answer| answer.gave_up),
            "mean_excess": trial.mean_excess().map(number),
            "iterations": trial.iterations(),
            "seconds": trial.seconds(),
            "prepare_seconds": trial.prepare_seconds,
            "table_bytes": trial.table_bytes,
        })
    };
    let results: Vec<Value> = benched.trials.iter().map(result).collect();
    json!({"file": benched.file, "scenarios": benched.scenarios, "invalid": benched.invalid, "results": results})
}

/// Shows the first optimum that each algorithm promised and missed, and counts them all.
pub(super) fn broken_promises(
    benched: &Benched,
    path: &Path,
    source: &str,
    console: &Console,
) -> usize {
    let mut total = 0;
    for trial in &benched.trials {
        let Some(first) = trial.broken_promises().next() else {
            continue;
        };
        let misses = trial.broken_promises().count();
        let found = first.cost.map_or("no path".to_owned(), table::cost);
        let (algorithm, lengths) = (&trial.variant, counted(misses as u64, "published length"));
        let error = InputError::new(format!(
            "{algorithm} missed {lengths}; here it found {found}"
        ));
        console.report(&FileError::new(path, error.at(source, first.scenario.span.clone())).into());
        total += misses;
    }
    total
}
