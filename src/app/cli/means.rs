//! Means with their intervals, as cells of a table.

use crate::render::table;
use crate::session::study::{Mean, Means, Measure};

pub(super) const HEADINGS: [&str; 6] =
    [">Solved", ">Shortest", ">Cost", ">Excess", ">Iterations", ">Time"];
pub(super) const NOTE: &str = "Means, ± their 95 % intervals.";

pub(super) fn cells(means: &Means) -> Vec<String> {
    let cell = |measure, write: &dyn Fn(f64) -> String, unit: &str| match means.of(measure) {
        None => "-".to_owned(),
        Some(Mean { value, reach: None }) => format!("{}{unit}", write(value)),
        Some(Mean { value, reach: Some(reach) }) => {
            format!("{} ± {}{unit}", write(value), write(reach))
        }
    };
    let figure = |value: f64| {
        if value < 1000.0 { format!("{value:.2}") } else { table::count(value.round() as u64) }
    };
    vec![
        format!("{}/{}", means.solved(), means.0.len()),
        means.shortest().to_string(),
        cell(Measure::Cost, &figure, ""),
        cell(Measure::Excess, &|share| format!("{:.1}", 100.0 * share), " %"),
        cell(Measure::Iterations, &figure, ""),
        means.of(Measure::Seconds).map_or("-".to_owned(), |mean| table::duration(mean.value)),
    ]
}
