//! What each first move leads to, whether it is right or wrong.

use std::time::Duration;

use super::SolvedProblem;
use super::words::fate;
use crate::agent::network;
use crate::agent::tsumego::{self, Limits, Status};
use crate::board::Point;
use crate::game::Game;
use crate::game::go::Move;

/// A first move whose result is proven.
#[derive(Clone, Debug)]
pub(crate) struct Try {
    pub point: Point,
    pub status: Status,
    /// Whether it does as well as the best move.
    pub is_right: bool,
    /// The move itself, and the best play after it. For a wrong move, that is its refutation.
    pub line: Vec<Move>,
    /// The result, as a sentence without its full stop.
    pub result: String,
}

impl SolvedProblem {
    /// The legal moves of the region that are not known to be right, with those that the network's
    /// policy likes best first.
    pub(super) fn likeliest_tries(&self) -> Vec<Point> {
        let problem = &self.solution.problem;
        let logits = network::policy(&self.game);
        let is_legal = |&point: &Point| self.game.check_move(Move::Place(point)).is_ok();
        let mut points: Vec<Point> = problem.points().filter(is_legal).collect();
        points.retain(|point| !self.solution.right.contains(point));
        if problem.liberties_to_escape.is_some() {
            // The region of a chase is the whole board, where the network would rather take a corner.
            let size = self.game.board().size();
            let is_target = |near: Point| problem.target.contains(&near);
            points.retain(|&point| size.square_round(point).any(is_target));
        }
        points.sort_by(|&a, &b| logits[b].total_cmp(&logits[a]));
        points
    }

    /// The right moves, and then those of the legal moves in `others` whose results can be proven.
    /// Each search may use half of what is left of the limits, so the first moves get the most.
    pub fn tries(&self, others: &[Point], mut limits: Limits) -> Vec<Try> {
        let solution = &self.solution;
        let Some(best_status) = solution.status else {
            return Vec::new();
        };
        let others = others
            .iter()
            .filter(|point| !solution.right.contains(point));
        let mut tries = Vec::new();
        for &point in solution.right.iter().chain(others) {
            let mut game = self.game.clone();
            game.play(Move::Place(point));
            let mut line = vec![Move::Place(point)];
            let mut outcome = solution
                .right
                .contains(&point)
                .then_some((best_status, true));
            if outcome.is_some() && solution.line.starts_with(&line) {
                line.clone_from(&solution.line);
            } else {
                let after = tsumego::solve_next(&game, &solution.problem, halved(limits));
                limits = less(limits, after.seconds, after.positions);
                outcome = outcome.or(after.status.zip(solution.is_kept_by(&after)));
                line.extend(after.line);
            }
            let Some((status, is_right)) = outcome else {
                continue;
            };
            let result = if status == best_status && !is_right {
                format!("{} takes the ko first", game.to_play().title())
            } else {
                fate(solution, status)
            };
            tries.push(Try {
                point,
                status,
                is_right,
                line,
                result,
            });
        }
        tries.sort_by_key(|attempt| !attempt.is_right);
        tries
    }
}

fn halved(limits: Limits) -> Limits {
    Limits {
        time: limits.time.map(|time| time / 2),
        positions: limits.positions.map(|positions| positions / 2),
        ..limits
    }
}

fn less(limits: Limits, seconds: f64, positions: u64) -> Limits {
    let spent = Duration::from_secs_f64(seconds);
    Limits {
        time: limits.time.map(|time| time.saturating_sub(spent)),
        positions: limits.positions.map(|most| most.saturating_sub(positions)),
        ..limits
    }
}
