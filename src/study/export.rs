//! A solved maze as a file: the searches side by side, still or moving.

use std::cell::RefCell;

use anyhow::{Context, Result, ensure};

use super::{Replay, Run, Solved};
use crate::board::Point;
use crate::maze::Original;
use crate::render::picture::figure::{Figure, Panel};
use crate::render::picture::{self, MAX_LINES, Overlay};
use crate::render::{Cell, Explored, Mark, Scene, table};
use crate::util::{named_enum, quote};

const MAX_FRAMES: u32 = 48;

named_enum! {
    /// A number to write in each point of a picture.
    #[non_exhaustive]
    pub enum Label as "label" {
        /// The cost from the start.
        G = "g",
        /// The heuristic's estimate.
        H = "h",
        /// The value that orders the frontier.
        F = "f",
        /// The iteration that expanded the point.
        Step = "step",
    }
}

/// Why a file could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ExportError(String);

/// Makes a file with `encode`, if its extension is one of those that `encode` knows.
pub(super) fn checked(
    extension: &str,
    known: &[&str],
    encode: impl FnOnce() -> Result<Vec<u8>>,
) -> Result<Vec<u8>, ExportError> {
    if !known.contains(&extension) {
        let known = known.join(", ");
        return Err(ExportError(format!(
            "the extension must be one of {known}, not {}",
            quote(extension)
        )));
    }
    encode().map_err(|error| ExportError(format!("{error:#}")))
}

/// The options for what an exported file shows.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct PictureOptions {
    /// Stop after this many iterations.
    pub step: Option<u32>,
    /// Write this number in each point.
    pub label: Option<Label>,
    /// Draw only the maze, as for a worksheet.
    pub unsolved: bool,
    /// Draw in shades of grey, for printing.
    pub plain: bool,
    /// Leave out the timings, so that a rerun gives the same file.
    pub no_times: bool,
}

impl PictureOptions {
    /// Whether it asks for more than can be drawn on the picture that a maze was read from.
    fn needs_a_board(&self) -> bool {
        self.step.is_some() || self.label.is_some() || self.plain
    }
}

/// The bytes of a file with this extension.
pub(crate) fn encode(solved: &Solved, show: &PictureOptions, extension: &str) -> Result<Vec<u8>> {
    let maze = &solved.maze;
    let runs = &solved.comparison.runs;
    ensure!(
        show.label.is_none() || maze.width().max(maze.height()) <= MAX_LINES,
        "labels need a maze of at most {MAX_LINES} points a side, or the figures would not fit"
    );
    ensure!(
        !maze.task().is_walk()
            || (extension != "sgf" && !matches!(show.label, Some(Label::H | Label::F))),
        "SGF, and the labels h and f, are for a path to one goal; a walk can be saved as .toml, and its trace or its page gives h and f"
    );
    match extension {
        "toml" => Ok(maze.to_toml().into()),
        "html" => {
            ensure!(
                show.label.is_none() && !show.unsolved && !show.plain,
                "--label, --unsolved and --plain are for pictures; a page has its own controls"
            );
            let race = super::page::race(solved, show)?;
            Ok(crate::render::page::report(
                solved.title(),
                &super::page::plain_summary(solved),
                race,
            )
            .into())
        }
        "sgf" => Ok(sgf(solved, show)?.into()),
        "gif" if show.unsolved => {
            let figure = worksheet(solved, show)?;
            picture::animation(1, |_| figure.draw())
        }
        "gif" => animation(solved, show),
        _ if let Some(original) = solved.original.as_ref().filter(|_| !show.needs_a_board()) => {
            on_original(solved, original, show).encode(extension)
        }
        _ if show.unsolved => worksheet(solved, show)?.draw().encode(extension),
        _ => {
            let explore =
                |run: &Run| run.explore(maze, show.step.unwrap_or(u32::MAX), show.label.is_some());
            let explored: Vec<Explored> = runs.iter().map(explore).collect::<Result<_, _>>()?;
            figure(solved, show, &explored, show.step.is_some())
                .draw()
                .encode(extension)
        }
    }
}

fn on_original(solved: &Solved, original: &Original, show: &PictureOptions) -> Overlay {
    let maze = &solved.maze;
    let ends = [&[maze.start()], maze.goals()];
    if show.unsolved {
        return Overlay::of_walls(maze.tiles(), original.corridor).with_ends(ends);
    }
    Overlay::of_original(original)
        .with_line(solved.line_on_original())
        .with_ends(ends)
}

/// Every search takes the same number of steps a frame, so the one with fewer finishes first.
fn animation(solved: &Solved, show: &PictureOptions) -> Result<Vec<u8>> {
    let record = |run: &Run| Replay::record(&solved.maze, &run.variant);
    let replays: Vec<Replay> = solved
        .comparison
        .runs
        .iter()
        .map(record)
        .collect::<Result<_, _>>()?;
    let longest = replays
        .iter()
        .map(Replay::steps)
        .max()
        .unwrap_or(1)
        .min(show.step.unwrap_or(u32::MAX));
    let frames = longest.min(MAX_FRAMES);
    let replays = RefCell::new(replays);
    picture::animation(frames as usize + 1, |frame| {
        let step = (u64::from(longest) * frame as u64 / u64::from(frames.max(1))) as u32;
        replays
            .borrow_mut()
            .iter_mut()
            .for_each(|replay| replay.seek(step));
        figure(
            solved,
            show,
            replays.borrow().iter().map(|replay| &replay.now),
            true,
        )
        .draw()
    })
}

fn worksheet<'a>(solved: &'a Solved, show: &PictureOptions) -> Result<Figure<'a>> {
    let maze = &solved.maze;
    let mut caption = solved.setting();
    let mut scene = Scene::of_maze(maze);
    if let Some(label) = show.label {
        ensure!(
            label == Label::H,
            "an unsolved maze can show only --label h"
        );
        let mut guides = solved
            .comparison
            .runs
            .iter()
            .filter_map(|run| Some((&run.variant, run.variant.weighted_heuristic(maze)?)));
        let (variant, guide) = guides
            .next()
            .context("--label h needs an algorithm with a heuristic")?;
        scene = scene.labelled(|point| {
            maze.is_open(point)
                .then(|| table::rounded_cost(variant.h(maze, point), 1))
        });
        caption += &format!("; h is {guide}");
    }
    let mut legend = Scene::legend(maze, []);
    legend.retain(|(cell, _)| cell.mark != Some(Mark::Path));
    let panels = vec![Panel {
        heading: String::new(),
        caption,
        scene,
    }];
    Ok(Figure {
        title: solved.title().to_owned(),
        panels,
        legend,
        is_for_print: show.plain,
        ..Figure::default()
    })
}

fn figure<'a>(
    solved: &'a Solved,
    show: &'a PictureOptions,
    explored: impl IntoIterator<Item = &'a Explored>,
    has_frontier: bool,
) -> Figure<'a> {
    let maze = &solved.maze;
    let panel = |(run, explored): (&'a Run, &'a Explored)| {
        let label = move |point: Point| {
            let h = || run.variant.h(maze, point);
            let figure = match show.label? {
                Label::G => explored.g(point)?,
                Label::H => maze.is_open(point).then(h)?,
                Label::F => run.variant.f(explored.g(point)?, h()),
                Label::Step => explored.rank(point)?.into(),
            };
            Some(table::rounded_cost(figure, 1))
        };
        let caption = match u64::from(explored.iterations()) {
            done if done == run.solution.steps_to_show() => solved.caption(run, !show.no_times),
            done => format!(
                "after {}, {} on the frontier",
                table::counted(done, "iteration"),
                table::count(explored.frontier_size.into())
            ),
        };
        let mut scene = Scene::of_search(maze, explored, &run.solution);
        if show.label.is_some() {
            scene = scene.labelled(label);
        }
        Panel {
            heading: run.variant.heading(maze),
            caption,
            scene,
        }
    };
    let shade = |when, meaning: &str| {
        (
            Cell {
                explored: Some(when),
                ..Cell::default()
            },
            meaning.to_owned(),
        )
    };
    let mut keys = match show.plain {
        true => vec![shade(0.0, "explored")],
        false => vec![shade(0.0, "explored first"), shade(1.0, "explored last")],
    };
    keys.extend(has_frontier.then(Scene::frontier_key));
    let numbers = show
        .label
        .map(|label| format!(" ({label} in each point)"))
        .unwrap_or_default();
    Figure {
        title: format!("{}{numbers}", solved.title()),
        panels: solved
            .comparison
            .runs
            .iter()
            .zip(explored)
            .map(panel)
            .collect(),
        legend: Scene::legend(maze, keys),
        is_for_print: show.plain,
        ..Figure::default()
    }
}

/// A variation for each search, the cheapest path first.
fn sgf(solved: &Solved, show: &PictureOptions) -> Result<String> {
    ensure!(
        !solved.maze.cuts_corners(),
        "SGF has no place for the rule about corners; save the maze as .toml"
    );
    let mut runs: Vec<&Run> = solved
        .comparison
        .runs
        .iter()
        .filter(|_| !show.unsolved)
        .collect();
    runs.sort_by(|a, b| {
        a.solution
            .cost
            .unwrap_or(f64::MAX)
            .total_cmp(&b.solution.cost.unwrap_or(f64::MAX))
    });
    let paths = runs.iter().map(|run| {
        (
            format!(
                "{}: {}",
                run.variant.heading(&solved.maze),
                solved.caption(run, !show.no_times)
            ),
            &run.solution.path[..],
        )
    });
    let text = solved
        .maze
        .to_sgf(solved.title(), &paths.collect::<Vec<_>>());
    text.context("SGF holds boards of up to 52×52 points; for this maze use .png or .svg")
}
