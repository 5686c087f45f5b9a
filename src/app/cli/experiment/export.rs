//! An experiment as CSV, and as a plot.

use anyhow::Result;
use serde::Serialize;

use super::Batch;
use crate::app::cli::maze_source::MazeSource;
use crate::app::cli::sheet;
use crate::maze::Kind;
use crate::render::picture::chart::{Chart, Series};
use crate::render::table;
use crate::study::Measure;

#[derive(Serialize)]
struct Row {
    maze: String,
    seed: Option<u64>,
    width: u16,
    height: u16,
    density: Option<f64>,
    algorithm: &'static str,
    variant: String,
    weight: f64,
    optimal_cost: Option<f64>,
    cost: Option<f64>,
    excess: Option<f64>,
    iterations: u64,
    gave_up: bool,
    seconds: f64,
}

pub(super) fn rows(batches: &[Batch]) -> Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    for batch in batches {
        let density = match batch.source {
            MazeSource::Generated {
                kind: Kind::Scatter,
                density,
                ..
            } => Some(density),
            _ => None,
        };
        for maze in &batch.mazes {
            for (variant, run) in batch.variants.iter().zip(&maze.runs) {
                let Some(run) = run else { continue };
                csv.serialize(Row {
                    maze: sheet::text(maze.name.clone()),
                    seed: maze.seed,
                    width: maze.size.width,
                    height: maze.size.height,
                    density,
                    algorithm: variant.algorithm().name(),
                    variant: variant.to_string(),
                    weight: variant.method.weight,
                    optimal_cost: run.optimum,
                    cost: run.cost,
                    excess: run.excess,
                    iterations: run.iterations,
                    gave_up: run.gave_up,
                    seconds: run.seconds,
                })?;
            }
        }
    }
    Ok(csv.into_inner()?)
}

/// With a sweep, the chart shows the mean and its confidence interval for each swept value. Without
/// one, it shows a dot for each maze.
pub(super) fn chart(
    batches: &[Batch],
    swept: Option<&'static str>,
    measure: Measure,
    title: String,
) -> Chart {
    let series = |(variant, _)| {
        let name = format!("{variant}");
        let mut series = Series {
            is_joined: swept.is_some(),
            ..Series::default()
        };
        for batch in batches {
            let Some((_, means)) = batch.means().find(|(other, _)| other.to_string() == name)
            else {
                continue;
            };
            // For a size such as 40x20, the x axis shows the width.
            let along = batch
                .value
                .and_then(|value| value.split(['x', 'X', '×']).next()?.trim().parse().ok());
            if let Some((along, mean)) = along.zip(means.of(measure)) {
                series.points.push((along, mean.value));
                series.error_bars.push(mean.half_width.unwrap_or(0.0));
            } else if swept.is_none() {
                series.points.extend(
                    means
                        .0
                        .iter()
                        .filter_map(|run| run.optimum.zip(run.get(measure))),
                );
            }
        }
        Series { name, ..series }
    };
    let (y_label, y_tick, finest): (_, fn(f64) -> String, _) = match measure {
        Measure::Iterations => ("iterations", |count| count.to_string(), 1.0),
        Measure::Cost => ("cost of the path", |cost| cost.to_string(), 0.1),
        Measure::Excess => (
            "excess over the optimum",
            |share| table::rounded(100.0 * share, 3) + " %",
            1e-4,
        ),
        Measure::Seconds => ("time for the search", table::duration, 1e-9),
    };
    let x_label = swept.unwrap_or("cost of the shortest path");
    Chart {
        title: title
            + if swept.is_some() {
                ", with 95 % intervals"
            } else {
                ""
            },
        x_label,
        y_label,
        y_tick,
        finest: (1e-3, finest),
        series: batches[0].means().map(series).collect(),
    }
}
