//! The results of a benchmark, for people and as JSON.

use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};

use super::FileResults;
use crate::app::cli::console::{Console, bold};
use crate::app::cli::json::number;
use crate::app::files::FileError;
use crate::render::table::{self, count, counted};
use crate::study::{Answer, Trial};
use crate::util::InputError;

pub(super) fn print(file_results: &FileResults, console: &Console) -> Result<()> {
    let left_out = if file_results.invalid > 0 {
        format!(", {} left out", file_results.invalid)
    } else {
        String::new()
    };
    console.line(format!(
        "{} ({}{left_out})",
        bold(&file_results.file),
        counted(file_results.scenarios as u64, "scenario")
    ))?;
    let row = |trial: &Trial| {
        let queries = trial.answers.len().max(1);
        let mut cells = vec![
            trial.variant.to_string(),
            count(trial.count(Answer::is_solved)),
            count(trial.count(Answer::is_optimal)),
            table::excess(trial.mean_excess()),
            count(trial.iterations() / queries as u64),
            table::duration(trial.seconds() / queries as f64),
            table::duration(trial.prepare_seconds),
            format!("{:.1} MB", trial.table_bytes as f64 / 1e6),
        ];
        cells.extend(file_results.baseline.iter().map(|baseline| {
            let speedup = baseline.speedup_of(trial);
            speedup.map_or("-".to_owned(), |ratio| {
                format!("{}×", table::significant(ratio))
            })
        }));
        cells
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
        ">Speed",
    ];
    let shown = headings.len() - usize::from(file_results.baseline.is_none());
    console.table(table::layout(
        &headings[..shown],
        file_results.trials.iter().map(row),
    ))?;
    if let Some(baseline) = file_results
        .baseline
        .as_ref()
        .filter(|baseline| baseline.queries > 0)
    {
        console.prose(&format!(
            "Speed is against the pathfinding crate's A*, and leaves out preparing. The crate took {} a query, and was optimal in {} of {}.",
            table::duration(baseline.seconds / baseline.queries as f64),
            count(baseline.optimal),
            count(baseline.queries),
        ))?;
    }
    for trial in &file_results.trials {
        if let Some(heuristic) = trial.heuristic.as_ref().filter(|_| !trial.is_admissible) {
            let variant = &trial.variant;
            let weight = trial.variant.method.weight;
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

pub(super) fn json(file_results: &FileResults) -> Value {
    let baseline = file_results.baseline.as_ref();
    let result = |trial: &Trial| {
        let mut result = json!({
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
        });
        if let Some(baseline) = baseline {
            result["speedup"] = json!(baseline.speedup_of(trial));
        }
        result
    };
    let results: Vec<Value> = file_results.trials.iter().map(result).collect();
    let mut report = json!({"file": file_results.file, "scenarios": file_results.scenarios, "invalid": file_results.invalid, "results": results});
    if let Some(baseline) = baseline {
        report["baseline"] = json!({"optimal": baseline.optimal, "seconds": baseline.seconds});
    }
    report
}

/// Some algorithms guarantee a shortest path. For each of those, this reports the first scenario in
/// which it missed the published length. Returns the total number of misses.
pub(super) fn broken_promises(
    file_results: &FileResults,
    path: &Path,
    source: &str,
    console: &Console,
) -> usize {
    let mut total = 0;
    for trial in &file_results.trials {
        let Some(first) = trial.broken_promises().next() else {
            continue;
        };
        let misses = trial.broken_promises().count();
        let found = first.cost.map_or("no path".to_owned(), table::cost);
        let algorithm = &trial.variant;
        let lengths = counted(misses as u64, "published length");
        let error = InputError::new(format!(
            "{algorithm} missed {lengths}; here it found {found}"
        ));
        console.report(&FileError::new(path, error.at(source, first.scenario.span.clone())).into());
        total += misses;
    }
    total
}
