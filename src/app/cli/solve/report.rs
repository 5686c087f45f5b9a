//! The report on a solved maze: boards, a table and a sentence.

use anyhow::Result;
use unicode_width::UnicodeWidthStr;

use super::Args;
use super::show::ShowArgs;
use crate::app::cli::console::{Console, bold};
use crate::app::cli::means;
use crate::render::{Cell, Scene, table, text};
use crate::search::Algorithm;
use crate::session::study::{Figures, Means, Run, Solved, verdict};
use crate::util::one_line;

const KEYS_TO_A_LINE: usize = 6;
const GAP: &str = "   ";
const FIGURES: [&str; 4] = [">Cost", ">Excess", ">Iterations", ">Time"];

pub(super) fn print(solved: &Solved, args: &Args, console: &Console) -> Result<()> {
    let Solved { name, read_as, maze, comparison, .. } = solved;
    console.line(format!("{} ({})", bold(one_line(name)), solved.setting()))?;
    if let Some(description) = &maze.description {
        console.prose(&one_line(description))?;
    }
    if let Some(read_as) = read_as {
        console.line(format!("Read as: {}.", one_line(read_as)))?;
    }
    console.line("")?;
    print_boards(solved, &args.show, console)?;

    let rows = comparison.runs.iter().map(|run| {
        let heuristic = run.variant.guide(maze).unwrap_or_else(|| "-".to_owned());
        [vec![run.variant.to_string(), heuristic], figures(solved, run)].concat()
    });
    print_table(&[&["Algorithm", "Heuristic"], &FIGURES[..]].concat(), rows, &args.show, console)?;
    console.line("")?;
    console.prose(&verdict::sentence(comparison))?;
    verdict::notes(solved).iter().try_for_each(|note| console.prose(note))?;
    verdict::judge_note(comparison.judge, args.verify)
        .iter()
        .try_for_each(|note| console.prose(note))?;
    if args.methods.is_all()
        && !comparison.runs.iter().any(|run| run.variant.algorithm() == Algorithm::Theta)
    {
        console
            .prose("theta runs only when it is named, since its paths leave the maze's steps.")?;
    }
    Ok(())
}

/// Prints a table whose last column is the time.
fn print_table(
    headings: &[&str],
    rows: impl IntoIterator<Item = Vec<String>>,
    show: &ShowArgs,
    console: &Console,
) -> Result<()> {
    let shown = headings.len() - usize::from(show.no_times);
    console
        .table(table::layout(&headings[..shown], rows.into_iter().map(|row| row[..shown].to_vec())))
}

fn print_boards(
    Solved { maze, comparison, .. }: &Solved,
    show: &ShowArgs,
    console: &Console,
) -> Result<()> {
    let whole = text::Viewport::whole(&Scene::of_maze(maze));
    let width = usize::from(whole.width());
    if !text::fits(&Scene::of_maze(maze), console.width) {
        return console.line("The board is too large to print here, but --out can draw it.\n");
    }
    // Two 19×19 boards fit 80 columns only without the second one's row numbers.
    let fit = |each: usize| 1 + (console.width - width) / each;
    let names = comparison.runs.iter().map(|run| run.variant.to_string().width());
    let panel = names.fold(width, usize::max).min(console.width);
    let is_tight =
        panel == width && fit(width + GAP.len()) == 1 && fit(2 * usize::from(maze.width()) + 1) > 1;
    let across = if is_tight { 2 } else { 1 + (console.width - panel) / (panel + GAP.len()) };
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
            // The name goes under the board, where it is still in sight when the report has scrolled.
            let name = run.variant.to_string();
            let name = bold(&name) + &" ".repeat(panel.saturating_sub(name.width()));
            let rows = canvas.lines().map(|row| row + &" ".repeat(panel - width)).chain([name]);
            for (line, part) in lines.iter_mut().zip(rows) {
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
    let explored = (Cell { explored: Some(1.0), ..Cell::default() }, "explored".to_owned());
    let key = |(cell, meaning): (Cell, String)| text::key(cell, &meaning, console.theme);
    let keys: Vec<String> =
        Scene::legend(maze, [explored].into_iter().chain(show.step.map(|_| Scene::frontier_key())))
            .into_iter()
            .map(key)
            .collect();
    console.lines(keys.chunks(KEYS_TO_A_LINE).map(|keys| keys.join(GAP)).chain([String::new()]))
}

fn figures(solved: &Solved, run: &Run) -> Vec<String> {
    let excess = table::excess(solved.comparison.excess(run));
    vec![
        run.cost_in_words(),
        excess,
        table::count(run.solution.iterations),
        table::duration(run.seconds),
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
            let (name, variant) = (
                if index == 0 { one_line(&solved.name) } else { String::new() },
                run.variant.to_string(),
            );
            self.rows.push([vec![name, variant.clone()], figures(solved, run)].concat());
            let figures = Figures::of(&solved.comparison, run);
            match self.means.iter_mut().find(|(known, _)| *known == variant) {
                Some((_, means)) => means.0.push(figures),
                None => self.means.push((variant, Means(vec![figures]))),
            }
        }
    }

    pub fn print(self, show: &ShowArgs, console: &Console) -> Result<()> {
        console.line(format!("\n{}\n", bold("Summary")))?;
        print_table(&[&["Maze", "Algorithm"], &FIGURES[..]].concat(), self.rows, show, console)?;
        console.line(format!("\n{}\n", means::NOTE))?;
        let rows = self
            .means
            .iter()
            .map(|(variant, means)| [vec![variant.clone()], means::cells(means)].concat());
        print_table(&[&["Algorithm"], &means::HEADINGS[..]].concat(), rows, show, console)
    }
}
