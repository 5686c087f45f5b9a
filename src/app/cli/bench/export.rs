//! Every query of a benchmark, as a plot or as CSV.

use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use super::FileResults;
use crate::app::cli::{Console, args, sheet};
use crate::app::files::{self, Output};
use crate::render::picture::chart::{Chart, Series};
use crate::render::table;
use crate::util::named_enum;

named_enum! {
    pub(super) enum Plot as "measure" {
        Time = "time",
        Iterations = "iterations",
    }
}

#[derive(Serialize)]
struct Query {
    file: String,
    algorithm: &'static str,
    start_x: u16,
    start_y: u16,
    goal_x: u16,
    goal_y: u16,
    optimal_cost: Option<f64>,
    cost: Option<f64>,
    iterations: u64,
    seconds: f64,
    variant: String,
}

pub(super) struct Export {
    output: Output,
    plot: Plot,
    queries: Vec<Query>,
}

impl Export {
    pub fn new(path: &Path, plot: Plot) -> Result<Self> {
        Ok(Self {
            output: args::output(path, &["svg", "png", "csv"])?,
            plot,
            queries: Vec::new(),
        })
    }

    pub fn add(&mut self, file_results: &FileResults) {
        for trial in &file_results.trials {
            self.queries
                .extend(trial.answers.iter().map(|answer| Query {
                    file: file_results.file.clone(),
                    algorithm: trial.variant.algorithm().name(),
                    start_x: answer.scenario.start.x,
                    start_y: answer.scenario.start.y,
                    goal_x: answer.scenario.goal.x,
                    goal_y: answer.scenario.goal.y,
                    optimal_cost: answer.scenario.length,
                    cost: answer.cost,
                    iterations: answer.iterations,
                    seconds: answer.seconds,
                    variant: trial.variant.to_string(),
                }));
        }
    }

    /// Writes the file, unless no query ran. If `announces` is set, it also prints the file's name.
    pub fn write(mut self, announces: bool, console: &Console) -> Result<()> {
        if self.queries.is_empty() {
            return Ok(());
        }
        let bytes = match self.output.extension().as_str() {
            "csv" => {
                let mut csv = csv::Writer::from_writer(Vec::new());
                for query in self.queries.drain(..) {
                    csv.serialize(Query {
                        file: sheet::text(query.file),
                        ..query
                    })?;
                }
                csv.into_inner()?
            }
            ending => self.chart().draw().encode(ending)?,
        };
        console.export("bench", &self.output, bytes)?;
        console.lines(announces.then(|| format!("Wrote {}.", files::label(self.output.path()))))
    }

    fn chart(&self) -> Chart {
        let mut series: Vec<Series> = Vec::new();
        for query in &self.queries {
            let index = series
                .iter()
                .position(|series| series.name == query.variant)
                .unwrap_or_else(|| {
                    series.push(Series {
                        name: query.variant.clone(),
                        has_median: true,
                        ..Series::default()
                    });
                    series.len() - 1
                });
            let value = match self.plot {
                Plot::Time => query.seconds.max(1e-8),
                Plot::Iterations => query.iterations.max(1) as f64,
            };
            series[index]
                .points
                .extend(query.optimal_cost.map(|length| (length, value.log10())));
        }
        let files = self.queries.chunk_by(|a, b| a.file == b.file).count();
        let name = Path::new(&self.queries[0].file)
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        let (y_label, y_tick): (_, fn(f64) -> String) = match self.plot {
            Plot::Time => ("time for the query, and its median", |power| {
                table::duration(10_f64.powf(power))
            }),
            Plot::Iterations => ("iterations, and their median", |power| {
                table::count(10_f64.powf(power).round() as u64)
            }),
        };
        Chart {
            title: if files == 1 {
                name.into_owned()
            } else {
                format!("{files} scenario files")
            },
            x_label: "length of the shortest path",
            y_label,
            y_tick,
            finest: (1.0, 1.0),
            series,
        }
    }
}
