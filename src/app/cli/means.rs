//! Means, with or without their intervals, as cells of a table.

use crate::render::table;
use crate::study::{Mean, Means, Measure};

pub(super) const HEADINGS: [&str; 6] = [
    ">Solved",
    ">Shortest",
    ">Cost",
    ">Excess",
    ">Iterations",
    ">Time",
];
/// The note under a table in which [`iterations_cell`] has put a number in brackets.
pub(super) const HIERARCHY_NOTE: &str = "The iterations in brackets leave out the work of preparing the hierarchy, so they cannot be compared with the others.";

/// An interval says how well a sample estimates the mean of all mazes of its kind. That means
/// something for generated mazes, and nothing for a few that were made by hand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Intervals {
    Shown,
    Hidden,
}

/// Puts the iterations of a hierarchy in brackets, so that nobody reads them like the others.
pub(super) fn iterations_cell(iterations: String, used_hierarchy: bool) -> String {
    if used_hierarchy {
        format!("({iterations})")
    } else {
        iterations
    }
}

pub(super) fn cells(means: &Means, intervals: Intervals) -> Vec<String> {
    let cell = |measure, write: &dyn Fn(f64) -> String, unit: &str| match means.of(measure) {
        None => "-".to_owned(),
        Some(Mean {
            value,
            half_width: Some(half_width),
        }) if intervals == Intervals::Shown => {
            format!("{} ± {}{unit}", write(value), write(half_width))
        }
        Some(Mean { value, .. }) => format!("{}{unit}", write(value)),
    };
    let figure = |value: f64| {
        if value < 1000.0 {
            format!("{value:.2}")
        } else {
            table::count(value.round() as u64)
        }
    };
    let cost = |value: f64| match value {
        0.0 | 0.1..1e15 => figure(value),
        _ => table::significant(value),
    };
    vec![
        format!("{}/{}", means.solved(), means.0.len()),
        means.shortest().to_string(),
        cell(Measure::Cost, &cost, ""),
        cell(
            Measure::Excess,
            &|share| format!("{:.1}", 100.0 * share),
            " %",
        ),
        iterations_cell(
            cell(Measure::Iterations, &figure, ""),
            means.used_hierarchy(),
        ),
        means
            .of(Measure::Seconds)
            .map_or("-".to_owned(), |mean| table::duration(mean.value)),
    ]
}
