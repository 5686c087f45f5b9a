//! A solution drawn as a book draws it: the part of the board that matters, with numbered moves.

use super::SolvedProblem;
use crate::board::{Color, Grid, Point, Region};
use crate::game::go::Move;
use crate::game::{AnyGame, Notation};
use crate::render::picture::figure::{Figure, Panel};
use crate::render::{Cell, Mark, Scene};

/// A stone has room for a number of two digits.
const MAX_NUMBER: u8 = 99;
/// A caption lists this many of the moves that fall on a point that is already taken.
const MAX_NOTES: usize = 6;

impl SolvedProblem {
    /// The problem, with its target and its first move marked.
    pub fn scene(&self) -> Scene<'static> {
        self.question().marked(self.solution.best, Mark::Number(1))
    }

    /// What the marks of [`Self::scene`] mean.
    pub fn legend(&self) -> Vec<(Cell, String)> {
        let first_move = Cell {
            mark: Some(Mark::Number(1)),
            ..Cell::default()
        };
        let meaning = if self.solution.has_answer() {
            "the first move"
        } else {
            "a guess"
        };
        let first_move = self.solution.best.map(|_| (first_move, meaning.to_owned()));
        [self.target_key()].into_iter().chain(first_move).collect()
    }

    /// The problem beside its main line.
    pub fn figure(&self) -> Figure<'static> {
        let bounds = self.bounds_name();
        let caption = match self.solution.problem.liberties_to_escape {
            Some(liberties) => format!("{liberties} liberties count as an escape."),
            None => format!("The region lies within {bounds}."),
        };
        let problem = Panel {
            heading: format!("{} to play", self.solution.to_play.title()),
            caption,
            scene: self.question(),
        };
        let answer = (!self.points_played().is_empty()).then(|| self.line_panel());
        Figure {
            title: self.verdict(),
            panels: [problem].into_iter().chain(answer).collect(),
            legend: vec![self.target_key()],
            ..Figure::default()
        }
    }

    fn target_key(&self) -> (Cell, String) {
        let target = Cell {
            stone: Some(self.solution.problem.defender),
            mark: Some(Mark::Target),
            ..Cell::default()
        };
        (target, "at stake".to_owned())
    }

    /// The points of the main line or, if there is none, of the guess.
    fn points_played(&self) -> Vec<Point> {
        let point = |&mv: &Move| self.game.points_placed(mv);
        match &self.solution.line[..] {
            [] => Vec::from_iter(self.solution.best),
            line => line.iter().flat_map(point).collect(),
        }
    }

    fn position(&self) -> Scene<'static> {
        let problem = &self.solution.problem;
        // The region of a chase is the whole board, most of which the chase never reaches.
        let region = problem
            .points()
            .filter(|_| problem.liberties_to_escape.is_none());
        let size = self.game.board().size();
        let beside_target = problem
            .target
            .iter()
            .flat_map(|&stone| size.square_round(stone));
        let fight = Region::round(region.chain(beside_target).chain(self.points_played()));
        let scene = Scene::of_game(&AnyGame::Go(self.game.clone()));
        scene.cropped(fight.unwrap_or(problem.bounds()).widened(size))
    }

    fn question(&self) -> Scene<'static> {
        let target = self.solution.problem.target.iter().copied();
        self.position().marked(target, Mark::Target)
    }

    /// Captured stones stay in the diagram, so a move on a point that has had a stone goes in the
    /// caption, as "5 at 1".
    fn line_panel(&self) -> Panel<'static> {
        let mut numbered: Grid<Option<(u8, Color)>> = Grid::filled(self.game.board().size(), None);
        let mut notes = Vec::new();
        let mut color = self.solution.to_play;
        for (number, point) in (1..=MAX_NUMBER).zip(self.points_played()) {
            match (numbered[point], self.game.stone(point)) {
                (Some((earlier, _)), _) => notes.push(format!("{number} at {earlier}")),
                (None, Some(_)) => notes.push(format!("{number} at {}", self.name(point))),
                (None, None) => numbered[point] = Some((number, color)),
            }
            color = color.opponent();
        }
        if notes.len() > MAX_NOTES {
            notes.splice(MAX_NOTES.., ["…".to_owned()]);
        }
        let heading = match self.solution.status {
            None => "A guess, not proven",
            Some(_) if self.solution.has_answer() => "The main line of the proof",
            Some(_) => "The most stubborn try",
        };
        Panel {
            heading: heading.to_owned(),
            caption: notes.join(", "),
            scene: self.position().layer(move |point, cell| {
                if let Some((number, color)) = numbered[point] {
                    cell.stone = Some(color);
                    cell.mark = Some(Mark::Number(number));
                }
            }),
        }
    }
}
