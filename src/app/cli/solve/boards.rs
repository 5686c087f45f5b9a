//! The boards of a report, side by side under their names, and their legend.

use anyhow::Result;
use textwrap::core::display_width;
use unicode_width::UnicodeWidthStr;

use super::show::ShowArgs;
use crate::app::cli::console::{Console, PROSE_WIDTH, bold};
use crate::board::Color;
use crate::maze::{Maze, Original};
use crate::render::{Cell, Mark, Palette, Scene, Theme, reduced, table, text};
use crate::search::Algorithm;
use crate::study::{Run, Solved};

const GAP: &str = "   ";

pub(super) fn print(solved: &Solved, show: &ShowArgs, console: &Console) -> Result<()> {
    let Solved {
        maze, comparison, ..
    } = solved;
    let whole = text::Viewport::whole(&Scene::of_maze(maze));
    let width = usize::from(whole.width());
    if !text::fits(&Scene::of_maze(maze), console.width) {
        return match &solved.original {
            Some(original) => print_reduced(solved, original, console),
            None => console.line("The board is too large to print here, but --out can draw it.\n"),
        };
    }
    // Two 19×19 boards fit 80 columns only without the second one's row numbers.
    let fit = |each: usize| 1 + (console.width - width) / each;
    let names = comparison
        .runs
        .iter()
        .map(|run| run.variant.to_string().width());
    let panel = names.fold(width, usize::max).min(console.width);
    let is_tight =
        panel == width && fit(width + GAP.len()) == 1 && fit(2 * usize::from(maze.width()) + 1) > 1;
    let across = if is_tight {
        2
    } else {
        1 + (console.width - panel) / (panel + GAP.len())
    };
    for runs in comparison.runs.chunks(across) {
        let mut lines = vec![String::new(); usize::from(maze.height()) + 2];
        for (index, run) in runs.iter().enumerate() {
            let explored = run.explore(maze, show.last_step(), false)?;
            let mut layout = whole;
            if index > 0 && is_tight {
                layout.margin = 0;
            }
            let canvas = text::draw_part(
                &Scene::of_search(maze, &explored, &run.solution),
                layout,
                console.theme,
            );
            let name = run.variant.to_string();
            let name = bold(&name) + &" ".repeat(panel.saturating_sub(name.width()));
            let rows = canvas.lines().map(|row| row + &" ".repeat(panel - width));
            for (line, part) in lines.iter_mut().zip([name].into_iter().chain(rows)) {
                *line += &(part + if is_tight { " " } else { GAP });
            }
        }
        console.lines(lines.into_iter().chain([String::new()]))?;
    }

    if let Some(step) = show.step {
        let step = table::counted(step.into(), "iteration");
        console.prose(&format!(
            "The boards are after {step}; the figures below are for the whole search.\n"
        ))?;
    }
    if let Some(note) = rounds_note(&comparison.runs) {
        console.prose(&note)?;
    }
    let keys = legend(maze, show, console.theme);
    console.lines(
        in_lines(keys, console.width.min(PROSE_WIDTH))
            .into_iter()
            .chain([String::new()]),
    )
}

fn print_reduced(solved: &Solved, original: &Original, console: &Console) -> Result<()> {
    let line = solved.line_on_original();
    console.lines(reduced::draw(
        &solved.maze,
        original,
        line,
        console.width,
        console.theme,
    ))?;
    console
        .prose("\nThis is a reduced view. --out solved.png draws the path on the picture itself.\n")
}

/// Iterative deepening and IDA* forget what they have explored at the start of each round, and so
/// do their boards. Without a note, a board with few marks would seem to contradict the iterations.
fn rounds_note(runs: &[Run]) -> Option<String> {
    let names: Vec<&str> = [Algorithm::Iddfs, Algorithm::IdaStar]
        .into_iter()
        .filter(|&algorithm| runs.iter().any(|run| run.variant.algorithm() == algorithm))
        .map(Algorithm::name)
        .collect();
    (!names.is_empty()).then(|| {
        format!(
            "For {}, a board shows only the latest round. Each round begins again at the start, \
             so a point that is drawn as open may have been explored in an earlier round. \
             The iterations count all the rounds.\n",
            names.join(" and ")
        )
    })
}

/// A key for every mark that the boards of this maze can show.
fn legend(maze: &Maze, show: &ShowArgs, theme: Theme) -> Vec<String> {
    let scene = Scene::of_maze(maze);
    let cells = || maze.size().points().map(|point| scene.cell(point));
    let explored = (
        Cell {
            explored: Some(1.0),
            ..Cell::default()
        },
        "explored".to_owned(),
    );
    let frontier = show.step.map(|_| Scene::frontier_key());
    let mut keys = Scene::legend(maze, [explored].into_iter().chain(frontier));
    // Without colour, a path looks the same on any terrain.
    if let Some(terrain) = cells().find_map(|cell| cell.terrain)
        && theme.palette != Palette::None
    {
        let cell = Cell {
            terrain: Some(terrain),
            mark: Some(Mark::Path),
            ..Cell::default()
        };
        keys.push((cell, "path over terrain".to_owned()));
    }
    // The terminal shows a door as its letter alone, which has its own entry below.
    keys.retain(|(cell, _)| cell.stone.is_none());
    for color in [Color::Black, Color::White] {
        if maze
            .tiles()
            .cells()
            .iter()
            .any(|tile| tile.stone() == Some(color))
        {
            let meaning = format!("wall ({} stone)", color.title().to_lowercase());
            keys.push((
                Cell {
                    stone: Some(color),
                    ..Cell::default()
                },
                meaning,
            ));
        }
    }
    // With float costs, the legend has already said what plain ground costs.
    if !maze.has_float_costs() {
        keys.push((Cell::default(), "open".to_owned()));
    }
    let has_star_points = maze.size().points().any(|point| scene.is_star_point(point));
    let star_point = has_star_points.then(|| text::star_point_key("open (star point)", theme));
    let labels = match maze.task() {
        task if task.has_keys() => Some("a key   A its door".to_owned()),
        task if task.visits_all && maze.goals().len() > 1 => {
            Some("1 to 9, a to z: the order of the visits".to_owned())
        }
        _ => None,
    };
    keys.iter()
        .map(|(cell, meaning)| text::key(*cell, meaning, theme))
        .chain(labels)
        .chain(star_point)
        .collect()
}

/// Fills lines with whole keys, so that a mark and its meaning stay on the same line.
fn in_lines(keys: Vec<String>, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for key in keys {
        match lines.last_mut() {
            Some(line) if display_width(line) + GAP.len() + display_width(&key) <= width => {
                *line += &format!("{GAP}{key}");
            }
            _ => lines.push(key),
        }
    }
    lines
}
