//! Pages to print: whole games with their comments, and sheets of problems with their key last.

use std::ops::Range;

use anyhow::Result;

use super::{Excerpt, heading, title};
use crate::agent::Summary;
use crate::agent::tsumego::{self, Hints, Limits};
use crate::board::Region;
use crate::game::go::Go;
use crate::game::{BuiltInGame, Game};
use crate::record::{ListedMove, Record};
use crate::render::page::{escaped, printable};
use crate::render::picture::Picture;
use crate::render::{Diagram, Scene, notes};
use crate::study::tsumego::SolvedProblem;
use crate::util::one_line;

/// The lines that a problem shows at least, across and down, so that a small one is still a board.
const MIN_LINES: u16 = 7;

/// The parts of the pages, as HTML.
#[derive(Default)]
pub(crate) struct Booklet {
    games: Vec<String>,
    problems: Vec<String>,
    key: Vec<String>,
}

impl Booklet {
    /// Adds a game, which begins a new page.
    pub fn add_game(&mut self, record: &Record, excerpt: &Excerpt) -> Result<()> {
        let mut about = [vec![record.game().title()], notes::occasion(record)].concat();
        about.retain(|line| *line != title(record));
        let diagrams = excerpt.parts(record).into_iter().map(|moves| {
            let scene = excerpt.scene(record, moves.clone());
            figure(&heading(record, &moves), &scene, &comments(record, moves))
        });
        self.games.push(format!(
            "<section class=\"game\">\n<h1>{}</h1>\n{}<div class=\"figures\">\n{}</div>\n</section>\n",
            escaped(&one_line(&title(record))),
            paragraphs(&about),
            diagrams.collect::<Result<String>>()?
        ));
        Ok(())
    }

    /// Adds a problem to the sheet, and its answer to the key. If the file has no answer, the solver
    /// looks for one within `limits`.
    pub fn add_problem(
        &mut self,
        problem: &Record,
        region: Option<Region>,
        limits: Limits,
    ) -> Result<()> {
        let game = problem.position(0);
        let number = problem.place_in_file().0;
        let region = region.or_else(|| cropping(problem));
        let question = Diagram::new(&game)
            .within(region)
            .scene()
            .with_markup(problem, 0, false);
        let side_to_play = format!("{} to play", game.to_play().title());
        let caption = format!("{number}. {side_to_play}");
        let comments = problem.info("GN").into_iter().chain(problem.comments(0));
        let remarks: Vec<String> = comments
            .map(|comment| comment.replacen(&format!("{side_to_play}."), "", 1))
            .filter(|comment| *comment != side_to_play)
            .collect();
        self.problems.push(figure(&caption, &question, &remarks)?);

        let (line, verdict) = answer(problem, limits);
        let diagram = Diagram::of_line(&game, &line);
        // A ladder runs out of the part that the question shows.
        let region = region.map(|region| {
            diagram
                .bounds()
                .map_or(region, |bounds| region.joined(bounds))
        });
        let answer = diagram.within(region).scene();
        self.key
            .push(figure(&format!("Answer {number}"), &answer, &[verdict])?);
        Ok(())
    }

    pub fn html(&self, name: &str) -> String {
        let sheet = |heading: &str, figures: &[String]| match figures {
            [] => String::new(),
            _ => format!(
                "<section class=\"sheet\">\n<h1>{}</h1>\n<div class=\"figures\">\n{}</div>\n</section>\n",
                escaped(heading),
                figures.concat()
            ),
        };
        let problems = sheet(&one_line(name), &self.problems);
        printable(
            name,
            &[self.games.concat(), problems, sheet("Answers", &self.key)].concat(),
        )
    }
}

/// The part of the board that a problem's stones are in. It does not depend on the answer, which
/// the size of the diagram would otherwise give away.
fn cropping(problem: &Record) -> Option<Region> {
    let stones = problem.position(0).stones();
    let size = stones.size();
    let placed = stones.iter().filter(|(_, stone)| stone.is_some());
    let mut region = Region::round(placed.map(|(point, _)| point))?.widened(size);
    while region.size().width.max(region.size().height) < MIN_LINES.min(size.width) {
        region = region.widened(size);
    }
    problem.tolerance().is_none().then_some(region)
}

/// The moves of a problem's answer, and a sentence on what they rest on.
fn answer(problem: &Record, limits: Limits) -> (Vec<String>, String) {
    let game = problem.position(0);
    if let Some(answer) = ListedMove::answer(&problem.listed_moves(0)) {
        let moves = [&[answer.mv], &answer.line[..]].concat();
        let line: Vec<String> = moves.into_iter().map(|mv| game.move_name(mv)).collect();
        let verdict = format!("{} plays {}.", game.to_play().title(), line[0]);
        return (line, verdict);
    }
    let solved = Go::within(&game).and_then(|game| {
        let solution = tsumego::solve(game, Hints::default(), limits).ok()?;
        let game = game.clone();
        Some(SolvedProblem { game, solution })
    });
    match solved {
        Some(solved) => (solved.names(&solved.points_played()), solved.verdict()),
        None => (
            Vec::new(),
            "The file has no answer, and no group seems to be at stake.".to_owned(),
        ),
    }
}

/// The record's comments on these moves, each after its number.
fn comments(record: &Record, moves: Range<usize>) -> Vec<String> {
    let opening = record.comments(moves.start).into_iter();
    let opening = opening.filter(|_| moves.start == 0 || moves.is_empty());
    let later = (moves.start + 1..=moves.end).filter_map(|number| {
        let mut lines = notes::comments_and_marks(record, number);
        lines.retain(|line| !(record.is_by_gomaze() && Summary::is_written_in(line)));
        let has_comment = !lines.is_empty() && !record.comments(number).is_empty();
        has_comment.then(|| format!("{number}: {}", lines.join(" ")))
    });
    opening.chain(later).collect()
}

fn figure(caption: &str, scene: &Scene, remarks: &[String]) -> Result<String> {
    let svg = String::from_utf8(Picture::of_board(scene, true).encode("svg")?)?;
    Ok(format!(
        "<figure style=\"--lines: {}\">\n<div class=\"diagram\"><figcaption>{}</figcaption>\n{svg}{}</div>\n{}</figure>\n",
        scene.shown().size().width,
        escaped(caption),
        paragraphs(&Vec::from_iter(scene.footnote())),
        paragraphs(remarks)
    ))
}

fn paragraphs(texts: &[String]) -> String {
    let lines = texts.iter().flat_map(|text| text.lines()).map(one_line);
    let lines = lines.filter(|line| !line.is_empty());
    lines
        .map(|line| format!("<p>{}</p>\n", escaped(&line)))
        .collect()
}
