//! The report on a solved maze: boards, a table and a sentence.

use anyhow::Result;

use super::show::ShowArgs;
use super::{Args, boards};
use crate::app::cli::console::{Console, bold};
use crate::app::cli::means::{self, Intervals};
use crate::board::Point;
use crate::render::table;
use crate::search::{Algorithm, Variant};
use crate::study::{Comparison, Means, OptimumSource, Run, RunStats, Solved, summary};
use crate::util::one_line;

const FIGURES: [&str; 4] = [">Cost", ">Excess", ">Iterations", ">Time"];
const DEFINITIONS: &str = "An iteration takes one point off the frontier and looks at its neighbours. The excess is how much more a path costs than a shortest one.";
const DEFINITIONS_FOR_A_WALK: &str = "A state is a point with what has been collected, so a point can be explored many times. An iteration takes one state off the frontier and looks at its neighbours. The excess is how much more a walk costs than a shortest one.";

/// Only the report on the first maze says what the figures mean.
pub(super) fn print(solved: &Solved, is_first: bool, args: &Args, console: &Console) -> Result<()> {
    let Solved {
        name,
        read_as,
        maze,
        comparison,
        ..
    } = solved;
    console.line(format!("{} ({})", bold(one_line(name)), solved.setting()))?;
    if let Some(description) = &maze.description {
        console.prose(&one_line(description))?;
    }
    if let Some(read_as) = read_as {
        console.line(format!("Read as: {}.", one_line(read_as)))?;
    }
    console.line("")?;
    boards::print(solved, &args.show, console)?;

    print_runs(
        comparison,
        |variant| variant.weighted_heuristic(maze),
        &args.show,
        console,
    )?;
    console.prose(&summary::sentence(comparison))?;
    summary::notes(solved, !args.show.no_times)
        .iter()
        .try_for_each(|note| console.prose(note))?;
    for run in &comparison.runs {
        smoothing_note(solved, run, args)
            .iter()
            .try_for_each(|note| console.prose(note))?;
    }
    let is_by_own_search =
        maze.task().is_walk() && comparison.optimum_source != OptimumSource::Own(Algorithm::Tour);
    (summary::optimum_note(comparison.optimum_source, args.verify).iter())
        .filter(|_| !is_by_own_search)
        .try_for_each(|note| console.prose(note))?;
    if args.methods.is_all()
        && !maze.task().is_walk()
        && !comparison
            .runs
            .iter()
            .any(|run| run.variant.algorithm() == Algorithm::Theta)
    {
        console
            .prose("theta runs only when it is named, since its paths go at any angle and not by the maze's moves.")?;
    }
    if is_first {
        console.line("")?;
        console.prose(if maze.task().is_walk() {
            DEFINITIONS_FOR_A_WALK
        } else {
            DEFINITIONS
        })?;
    }
    Ok(())
}

/// Prints the table of the searches, and a blank line.
pub(super) fn print_runs(
    comparison: &Comparison,
    heuristic: impl Fn(&Variant) -> Option<String>,
    show: &ShowArgs,
    console: &Console,
) -> Result<()> {
    let rows = comparison.runs.iter().map(|run| {
        let heuristic = heuristic(&run.variant).unwrap_or_else(|| "-".to_owned());
        [
            vec![run.variant.to_string(), heuristic],
            figures(comparison, run),
        ]
        .concat()
    });
    print_table(
        &[&["Algorithm", "Heuristic"], &FIGURES[..]].concat(),
        rows,
        show,
        console,
    )?;
    console.line("")
}

/// Says how long a smoothed path is and where it turns, in metres if the start was given so.
fn smoothing_note(solved: &Solved, run: &Run, args: &Args) -> Option<String> {
    const MAX_TURNS_LISTED: usize = 20;
    let maze = &solved.maze;
    let length = solved.smoothed_length(run)?;
    let length = match maze.resolution {
        Some(resolution) => format!("{:.2} m", resolution.metres(length)),
        None => table::rounded(length, 2),
    };
    let frame = maze.frame().filter(|_| args.maze.is_start_in_metres());
    let name =
        |&point: &Point| frame.map_or_else(|| maze.size().name(point), |frame| frame.name(point));
    let turns = match &run.solution.path[..] {
        [_, turns @ .., _] if turns.len() > MAX_TURNS_LISTED => {
            format!("turns {} times", turns.len())
        }
        [_, turns @ .., _] if !turns.is_empty() => {
            format!(
                "turns at {}",
                turns.iter().map(name).collect::<Vec<_>>().join(" ")
            )
        }
        _ => "is straight".to_owned(),
    };
    Some(format!(
        "Smoothed, the path of {} is {length} long, and {turns}.",
        run.variant
    ))
}

/// Prints a table whose last column is the time.
fn print_table(
    headings: &[&str],
    rows: impl IntoIterator<Item = Vec<String>>,
    show: &ShowArgs,
    console: &Console,
) -> Result<()> {
    let shown = headings.len() - usize::from(show.no_times);
    console.table(table::layout(
        &headings[..shown],
        rows.into_iter().map(|row| row[..shown].to_vec()),
    ))
}

fn figures(comparison: &Comparison, run: &Run) -> Vec<String> {
    let excess = table::excess(comparison.excess(run));
    vec![
        run.cost_in_words(),
        excess,
        means::iterations_cell(table::count(run.solution.iterations), run.used_hierarchy),
        table::duration(run.timing.seconds),
    ]
}

/// What is kept of each maze for the table that ends a run on several.
#[derive(Default)]
pub(super) struct Summary {
    pub mazes: usize,
    rows: Vec<Vec<String>>,
    means: Vec<(String, Means)>,
}

impl Summary {
    pub fn add(&mut self, solved: &Solved) {
        self.mazes += 1;
        for (index, run) in solved.comparison.runs.iter().enumerate() {
            let name = if index == 0 {
                one_line(&solved.name)
            } else {
                String::new()
            };
            let variant = run.variant.to_string();
            self.rows.push(
                [
                    vec![name, variant.clone()],
                    figures(&solved.comparison, run),
                ]
                .concat(),
            );
            let figures = RunStats::of(&solved.comparison, run);
            match self.means.iter_mut().find(|(known, _)| *known == variant) {
                Some((_, means)) => means.0.push(figures),
                None => self.means.push((variant, Means(vec![figures]))),
            }
        }
    }

    pub fn print(self, show: &ShowArgs, console: &Console) -> Result<()> {
        console.line(format!("\n{}\n", bold("Summary")))?;
        print_table(
            &[&["Maze", "Algorithm"], &FIGURES[..]].concat(),
            self.rows,
            show,
            console,
        )?;
        console.line(format!("\nMeans over the {} mazes:\n", self.mazes))?;
        let rows = self.means.iter().map(|(variant, means)| {
            [
                vec![variant.clone()],
                means::cells(means, Intervals::Hidden),
            ]
            .concat()
        });
        print_table(
            &[&["Algorithm"], &means::HEADINGS[..]].concat(),
            rows,
            show,
            console,
        )?;
        if self.means.iter().any(|(_, means)| means.used_hierarchy()) {
            console.line("")?;
            console.prose(means::HIERARCHY_NOTE)?;
        }
        Ok(())
    }
}
