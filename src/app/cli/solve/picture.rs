//! `solve --out`: the searches side by side, still or moving.

use anyhow::{Context, Result};

use super::{Solved, report, verdict};
use crate::render::picture::figure::{Figure, Panel};
use crate::render::{Cell, Explored, Scene, picture, table};
use crate::session::study::Run;

const MOST_FRAMES: u32 = 48;

/// The bytes of a file with this ending.
pub(super) fn encode(solved: &Solved, extension: &str) -> Result<Vec<u8>> {
    match extension {
        "sgf" => return Ok(sgf(solved)?.into()),
        "toml" => return Ok(solved.maze.to_toml().into()),
        _ => {}
    }
    let explore = |run: &Run| run.explore(&solved.maze);
    let explored: Vec<Explored> =
        solved.comparison.runs.iter().map(explore).collect::<Result<_, _>>()?;
    let longest = explored.iter().map(Explored::count).max().unwrap_or(1);
    if extension != "gif" {
        return figure(solved, &explored, longest).draw().encode(extension);
    }
    // Every search takes the same number of steps a frame, so the one with fewer finishes first.
    let frames = longest.min(MOST_FRAMES);
    let shown = |frame: usize| (u64::from(longest) * frame as u64 / u64::from(frames)) as u32;
    picture::animation(frames as usize + 1, |frame| figure(solved, &explored, shown(frame)).draw())
}

/// The searches after each has expanded `shown` points.
fn figure<'a>(solved: &'a Solved, explored: &'a [Explored], shown: u32) -> Figure<'a> {
    let Solved { name, maze, comparison, .. } = solved;
    let panel = |(run, explored): (&'a Run, &'a Explored)| {
        let heading = heading(solved, run);
        let scene = Scene::of_maze(maze).explored(explored, shown);
        if shown < explored.count() {
            return Panel {
                heading,
                caption: table::counted(shown.into(), "point") + " explored",
                scene,
            };
        }
        Panel { heading, caption: caption(solved, run), scene: scene.with_path(&run.solution.path) }
    };
    let shade = |when, meaning: &str| {
        (Cell { explored: Some(when), ..Cell::default() }, meaning.to_owned())
    };
    let legend = report::legend(maze, [shade(0.0, "explored first"), shade(1.0, "explored last")]);
    Figure {
        title: name.clone(),
        panels: comparison.runs.iter().zip(explored).map(panel).collect(),
        legend,
    }
}

fn heading(solved: &Solved, run: &Run) -> String {
    let guide =
        verdict::heuristic_label(run.method, &solved.maze).map(|label| format!(" ({label})"));
    format!("{}{}", run.method.algorithm.title(), guide.unwrap_or_default())
}

fn caption(solved: &Solved, run: &Run) -> String {
    let cost = match solved.comparison.excess(run) {
        None => report::cost(run),
        Some(0.0) => format!("cost {} (shortest)", report::cost(run)),
        excess => format!("cost {} ({})", report::cost(run), table::excess(excess)),
    };
    format!(
        "{cost}, {}, {}",
        table::counted(run.solution.iterations, "iteration"),
        table::duration(run.seconds)
    )
}

/// A variation for each search, the cheapest path first.
fn sgf(solved: &Solved) -> Result<String> {
    let mut runs: Vec<&Run> = solved.comparison.runs.iter().collect();
    runs.sort_by(|a, b| {
        a.solution.cost.unwrap_or(f64::MAX).total_cmp(&b.solution.cost.unwrap_or(f64::MAX))
    });
    let paths = runs.iter().map(|run| {
        (format!("{}: {}", heading(solved, run), caption(solved, run)), &run.solution.path[..])
    });
    let text = solved.maze.to_sgf(&solved.name, &paths.collect::<Vec<_>>());
    text.context("SGF holds boards of up to 52×52 points; for this maze use .png or .svg")
}
