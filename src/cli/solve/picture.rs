//! `solve --out`: the searches side by side, still or moving.

use anyhow::Result;

use super::{Solved, report, verdict};
use crate::files::Output;
use crate::render::figure::{Figure, Panel};
use crate::render::{Cell, Scene, raster, table};
use crate::search::{Explored, Run};

const MOST_FRAMES: u32 = 48;

pub(super) fn write(solved: &Solved, output: &Output) -> Result<()> {
    let explore = |run: &Run| run.explore(&solved.maze);
    let explored: Vec<Explored> =
        solved.comparison.runs.iter().map(explore).collect::<Result<_, _>>()?;
    let longest = explored.iter().map(Explored::count).max().unwrap_or(1);
    if output.extension() != "gif" {
        return output
            .write(figure(solved, &explored, longest).draw().encode(&output.extension())?);
    }
    // Every search takes the same number of steps a frame, so the one with fewer finishes first.
    let frames = longest.min(MOST_FRAMES);
    let shown = |frame: usize| (u64::from(longest) * frame as u64 / u64::from(frames)) as u32;
    output.write(raster::animation(frames as usize + 1, |frame| {
        figure(solved, &explored, shown(frame)).draw()
    })?)
}

/// The searches after each has expanded `shown` points.
fn figure<'a>(solved: &'a Solved, explored: &'a [Explored], shown: u32) -> Figure<'a> {
    let Solved { name, maze, comparison } = solved;
    let panel = |(run, explored): (&'a Run, &'a Explored)| {
        let guide = verdict::heuristic_label(run.method, maze).map(|label| format!(" ({label})"));
        let heading = format!("{}{}", run.method.algorithm.title(), guide.unwrap_or_default());
        let scene = Scene::of_maze(maze).explored(explored, shown);
        if shown < explored.count() {
            return Panel {
                heading,
                caption: table::counted(shown.into(), "point") + " explored",
                scene,
            };
        }
        let cost = match comparison.excess(run) {
            None => report::cost(run),
            Some(0.0) => format!("cost {} (shortest)", report::cost(run)),
            excess => format!("cost {} ({})", report::cost(run), table::excess(excess)),
        };
        let (work, time) =
            (table::counted(run.solution.iterations, "iteration"), table::duration(run.seconds));
        Panel {
            heading,
            caption: format!("{cost}, {work}, {time}"),
            scene: scene.with_path(&run.solution.path),
        }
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
