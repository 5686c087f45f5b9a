//! The report on a solved maze: boards, a table and a sentence.

use anyhow::Result;

use super::{Solved, verdict};
use crate::app::cli::console::{Console, bold};
use crate::maze::{End, Maze};
use crate::render::{Cell, Mark, Scene, table, text};
use crate::session::study::Run;
use crate::util::one_line;

/// The most rows worth printing; a taller board scrolls out of sight.
const MAX_ROWS: u16 = 64;
const KEYS_TO_A_LINE: usize = 6;
const GAP: &str = "   ";
const FIGURES: [&str; 4] = [">Cost", ">Excess", ">Iterations", ">Time"];

pub(super) fn print(solved: &Solved, console: &Console) -> Result<()> {
    let Solved { name, read_as, maze, comparison } = solved;
    let size = maze.size();
    let (start, mut goal) = (size.name(maze.start()), size.name(comparison.goal));
    if let goals @ 2.. = maze.goals().len() {
        goal = format!("the nearest of {goals} goals");
    }
    let moves = if maze.is_diagonal() { "eight" } else { "four" };
    console.line(format!("{} ({size}, {start} to {goal}, {moves} moves)", bold(one_line(name))))?;
    if let Some(description) = &maze.description {
        console.prose(&one_line(description))?;
    }
    if let Some(read_as) = read_as {
        console.line(format!("Read as: {}.", one_line(read_as)))?;
    }
    console.line("")?;
    print_boards(solved, console)?;

    let rows = comparison.runs.iter().map(|run| {
        let heuristic =
            verdict::heuristic_label(run.method, maze).unwrap_or_else(|| "-".to_owned());
        [vec![run.method.algorithm.to_string(), heuristic], figures(solved, run)].concat()
    });
    console.table(table::layout(&[&["Algorithm", "Heuristic"], &FIGURES[..]].concat(), rows))?;
    console.line("")?;
    console.prose(&verdict::sentence(comparison))?;
    verdict::notes(maze, comparison).iter().try_for_each(|note| console.prose(note))
}

fn print_boards(Solved { maze, comparison, .. }: &Solved, console: &Console) -> Result<()> {
    let whole = text::Viewport::whole(&Scene::of_maze(maze));
    let width = usize::from(whole.width());
    if width > console.width || maze.height() > MAX_ROWS {
        return console.line("The board is too large to print here, but --out can draw it.\n");
    }
    // Two 19×19 boards fit 80 columns only without the second one's row numbers.
    let fit = |each: usize| 1 + (console.width - width) / each;
    let is_tight = fit(width + GAP.len()) == 1 && fit(2 * usize::from(maze.width()) + 1) > 1;
    let across = if is_tight { 2 } else { fit(width + GAP.len()) };
    for runs in comparison.runs.chunks(across) {
        let mut lines = vec![String::new(); usize::from(maze.height()) + 2];
        for (index, run) in runs.iter().enumerate() {
            let explored = run.explore(maze)?;
            let scene =
                Scene::of_maze(maze).explored(&explored, u32::MAX).with_path(&run.solution.path);
            let (gap, mut layout) = (
                if index == 0 {
                    ""
                } else if is_tight {
                    " "
                } else {
                    GAP
                },
                whole,
            );
            if index > 0 && is_tight {
                layout.margin = 0;
            }
            let (canvas, width) =
                (text::draw_part(&scene, layout, console.theme), usize::from(layout.width()));
            let name = bold(run.method.algorithm)
                + &" ".repeat(width.saturating_sub(run.method.algorithm.name().len()));
            // The name goes under the board, where it is still in sight when the report has scrolled.
            for (line, part) in lines.iter_mut().zip(canvas.lines().chain([name])) {
                *line += &format!("{gap}{part}");
            }
        }
        console.lines(lines.into_iter().chain([String::new()]))?;
    }

    let explored = (Cell { explored: Some(1.0), ..Cell::default() }, "explored".to_owned());
    let key = |(cell, meaning): (Cell, String)| text::key(cell, &meaning, console.theme);
    let keys: Vec<String> = legend(maze, [explored]).into_iter().map(key).collect();
    console.lines(keys.chunks(KEYS_TO_A_LINE).map(|keys| keys.join(GAP)).chain([String::new()]))
}

/// What each kind of cell means, with the given keys for explored points.
pub(super) fn legend(
    maze: &Maze,
    explored: impl IntoIterator<Item = (Cell, String)>,
) -> Vec<(Cell, String)> {
    let marks =
        [(Mark::End(End::Start), "start"), (Mark::End(End::Goal), "goal"), (Mark::Path, "path")];
    let marks = marks
        .map(|(mark, meaning)| (Cell { mark: Some(mark), ..Cell::default() }, meaning.to_owned()));
    let terrain = maze.legend().terrain().map(|tile| {
        let cell = Cell { terrain: Some(maze.legend().mark(tile)), ..Cell::default() };
        (cell, format!("costs {}", maze.legend().cost(tile)))
    });
    marks.into_iter().chain(explored).chain(terrain).collect()
}

pub(super) fn cost(run: &Run) -> String {
    let failure = if run.solution.gave_up { "gave up" } else { "no path" };
    run.solution.cost.map_or(failure.to_owned(), table::cost)
}

fn figures(solved: &Solved, run: &Run) -> Vec<String> {
    let excess = table::excess(solved.comparison.excess(run));
    vec![cost(run), excess, table::count(run.solution.iterations), table::duration(run.seconds)]
}

pub(super) fn summary_rows(solved: &Solved) -> Vec<Vec<String>> {
    let rows = solved.comparison.runs.iter().enumerate().map(|(index, run)| {
        let name = if index == 0 { one_line(&solved.name) } else { String::new() };
        [vec![name, run.method.algorithm.to_string()], figures(solved, run)].concat()
    });
    rows.collect()
}

pub(super) fn print_summary(rows: Vec<Vec<String>>, console: &Console) -> Result<()> {
    console.line(format!("\n{}\n", bold("Summary")))?;
    console.table(table::layout(&[&["Maze", "Algorithm"], &FIGURES[..]].concat(), rows))
}
