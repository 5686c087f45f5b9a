//! Puts proofs in the place of an engine's estimates, in the analysis of a problem.

use super::{SolvedProblem, Try};
use crate::agent::tsumego::{self, Hints, Limits, Status};
use crate::agent::{Candidate, Depth};
use crate::board::{Point, Region};
use crate::game::go::Go;
use crate::game::{AnyGame, BoardSetup, Game, Notation};
use crate::record::Record;

impl SolvedProblem {
    /// Solves the last position of a problem's record, with the target and the region of its first.
    /// `None` if the solver finds nothing at stake there, or if it is not about one part of the board.
    pub fn of_record(record: &Record, region: Option<Region>, limits: Limits) -> Option<Self> {
        let position = |moves| match record.position(moves) {
            AnyGame::Go(game) => Some(game),
            _ => None,
        };
        let hints = Hints {
            target: None,
            region,
        };
        let mut game: Go = position(0)?;
        if region.is_none() && is_whole_board_position(&game) {
            return None;
        }
        let mut solution = tsumego::solve(&game, hints, limits).ok()?;
        // Any position has a stone that cannot be chased down, so that was not the question.
        if solution.is_settled && solution.problem.liberties_to_escape.is_some() {
            return None;
        }
        let mut problem = solution.problem.clone();
        for moves in 1..=record.entries().len() {
            game = position(moves)?;
            problem = problem.after_move(&game);
        }
        if problem.target.is_empty() {
            return None;
        } else if !record.entries().is_empty() {
            solution = tsumego::solve_next(&game, &problem, limits);
        }
        Some(Self { game, solution })
    }

    /// Proves what it can of the moves in an engine's table, and rewrites the table to hold only
    /// those, with the right moves first. If it proves none, the table stays as it is.
    pub fn overrule(&mut self, table: &mut Depth, limits: Limits) -> Vec<Try> {
        let point_of = |row: &Candidate| {
            let mv = self.game.parse_move(&row.line[0]).ok()?;
            self.game.points_placed(mv).pop()
        };
        let weighed: Vec<Point> = table.moves.iter().filter_map(point_of).collect();
        let tries = self.tries(&weighed, limits);
        if tries.is_empty() {
            return tries;
        }
        let row = |attempt: &Try| {
            let is_same = |row: &&Candidate| point_of(row) == Some(attempt.point);
            Candidate {
                line: self.move_names(&attempt.line),
                win_rate: Some(self.win_rate(attempt.status)),
                reason: Some(attempt.result.clone()),
                ..table
                    .moves
                    .iter()
                    .find(is_same)
                    .cloned()
                    .unwrap_or_default()
            }
        };
        table.moves = tries.iter().map(row).collect();
        table.positions = table.moves.iter().map(|row| row.positions).sum();
        if self.solution.has_answer() {
            let right = tries.iter().filter(|attempt| attempt.is_right);
            self.solution.right = right.map(|attempt| attempt.point).collect();
        }
        tries
    }

    /// The mover's chance of winning the fight. A ko depends on the rest of the board.
    fn win_rate(&self, status: Status) -> f64 {
        let life = match status {
            Status::Dead => 0.0,
            Status::Ko => 0.5,
            Status::Seki | Status::Alive => 1.0,
        };
        if self.solution.to_play == self.solution.problem.defender {
            life
        } else {
            1.0 - life
        }
    }
}

/// Whether the stones spread over more than half of the board. The best move there need not be the
/// one that settles a group.
fn is_whole_board_position(game: &Go) -> bool {
    let size = game.board_size();
    let stones = size.points().filter(|&point| game.stone(point).is_some());
    Region::round(stones)
        .is_some_and(|bounds| 2 * bounds.size().points().count() > size.points().count())
}
