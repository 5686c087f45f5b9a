//! A solution drawn as a book draws it: the part of the board that matters, with numbered moves.

use super::SolvedProblem;
use crate::board::{Point, Region};
use crate::game::go::Move;
use crate::game::{AnyGame, Notation};
use crate::render::picture::figure::{Figure, Panel};
use crate::render::{Cell, Diagram, Mark, Scene};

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
    pub fn points_played(&self) -> Vec<Point> {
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

    fn line_panel(&self) -> Panel<'static> {
        let heading = match self.solution.status {
            None => "A guess, not proven",
            Some(_) if self.solution.has_answer() => "The main line of the proof",
            Some(_) => "The most stubborn try",
        };
        let line = self.names(&self.points_played());
        let diagram = Diagram::of_line(&self.game.clone().into(), &line);
        Panel {
            heading: heading.to_owned(),
            caption: String::new(),
            scene: diagram.within(Some(self.position().shown())).scene(),
        }
    }
}
