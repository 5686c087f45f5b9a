//! Life and death: proves whether a group lives, and with which move.
//!
//! Read `search.rs` first, which is the algorithm. `position.rs` has the rules that it plays by, and
//! `eyes.rs` says where it can stop. `zone.rs` lets it skip moves that cannot matter. `status.rs`
//! turns its yes and no answers into a status. `group.rs` and `region.rs` work out what a position
//! asks.

mod board;
mod budget;
mod doubtful_groups;
mod eyes;
mod group;
mod memory;
mod ordering;
mod patterns;
mod point_set;
mod policy;
mod position;
mod problem;
mod refutations;
mod region;
mod search;
mod status;
mod table;
#[cfg(test)]
mod tests;
mod zone;

pub(crate) use budget::Limits;
pub(crate) use doubtful_groups::overrule;
pub(crate) use memory::MAX_BYTES;
pub(crate) use problem::Problem;

use crate::agent::network;
use crate::board::{Color, Point, Region};
use crate::game::Game;
use crate::game::go::{Go, Move};
use crate::util::named_enum;
use budget::Budget;
use group::{Diagram, Group};
use region::Reach;
use status::Detail;

/// The most groups that are tried in search of one whose fate is still open.
const MAX_GROUPS: usize = 4;
/// A kill with more right moves than this is trusted only inside a wall that has no gap.
const MAX_TRUSTED_MOVES: usize = 4;

named_enum! {
    /// What becomes of the stones at stake, if both sides play their best.
    pub(crate) enum Status as "status" {
        /// They are captured, even if the defender wins the ko fights.
        Dead = "dead",
        /// Whoever wins the ko fights wins.
        Ko = "ko",
        /// They cannot be captured, but they cannot make two eyes either.
        Seki = "seki",
        /// They make two eyes or escape, even if the attacker wins the ko fights.
        Alive = "alive",
    }
}

/// What a person has said about a problem. The rest is worked out from the stones.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hints {
    /// A stone of the chain at stake.
    pub target: Option<Point>,
    pub region: Option<Region>,
}

/// Why a position is no problem.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NoProblem {
    #[error("no group here is surrounded or short of liberties")]
    NothingAtStake,
    #[error("there is no stone on {0}")]
    TargetIsEmpty(String),
    #[error("the target is outside the region")]
    TargetIsOutside,
}

#[derive(Clone, Debug)]
pub(crate) struct Solution {
    pub problem: Problem,
    pub to_play: Color,
    /// `None` if no proof came in time.
    pub status: Option<Status>,
    /// In a ko, whether the side to play wins it if neither side has a threat.
    pub takes_ko_first: bool,
    /// The side to play gets the same status if it plays elsewhere, so no move is right or wrong.
    pub is_settled: bool,
    /// The first of `right`. Without a proof it is a guess.
    pub best: Option<Point>,
    /// Every first move that was shown to get the status.
    pub right: Vec<Point>,
    /// The main line of the proof. If nothing helps, it begins with the most stubborn try.
    pub line: Vec<Move>,
    pub positions: u64,
    pub seconds: f64,
}

impl Solution {
    /// Whether there is a proof, and the move matters.
    pub fn has_answer(&self) -> bool {
        !self.right.is_empty()
    }

    /// Whether a move does as well as the best, given the solution of the position after it. `None`
    /// if either is unproven.
    pub fn is_kept_by(&self, after: &Self) -> Option<bool> {
        let loses_first_capture = self.takes_ko_first && after.takes_ko_first;
        Some(self.status? == after.status? && !loses_first_capture)
    }

    fn unknown(problem: &Problem, to_play: Color) -> Self {
        Self {
            problem: problem.clone(),
            to_play,
            status: None,
            takes_ko_first: false,
            is_settled: false,
            best: None,
            right: Vec::new(),
            line: Vec::new(),
            positions: 0,
            seconds: 0.0,
        }
    }

    /// No proof, and this move or else the one that the network likes best in the region.
    fn guess(game: &Go, problem: &Problem, point: Option<Point>) -> Self {
        let by_policy = || {
            let policy = network::policy(game);
            let is_legal = |&point: &Point| game.check_move(Move::Place(point)).is_ok();
            let legal = problem.points().filter(is_legal);
            legal.max_by(|&one, &other| policy[one].total_cmp(&policy[other]))
        };
        Self {
            best: point.or_else(by_policy),
            ..Self::unknown(problem, game.to_play())
        }
    }

    fn with_effort(self, budget: &Budget) -> Self {
        Self {
            positions: budget.positions(),
            seconds: budget.seconds(),
            ..self
        }
    }
}

/// Works out what a position asks, and solves it for the side to play.
///
/// Whoever sets a problem means the move to matter. So if the likeliest group turns out to be
/// settled, the next likeliest is tried.
pub(crate) fn solve(game: &Go, hints: Hints, limits: Limits) -> Result<Solution, NoProblem> {
    let diagram = Diagram::new(game);
    let is_in_region = |point| hints.region.is_none_or(|region| region.contains(point));
    let groups = match hints.target {
        Some(stone) if !is_in_region(stone) => return Err(NoProblem::TargetIsOutside),
        Some(stone) => vec![
            diagram
                .chain_at_stake(stone)
                .ok_or_else(|| NoProblem::TargetIsEmpty(game.board().size().name(stone)))?,
        ],
        None => diagram.likely_groups(is_in_region),
    };
    let mut budget = Budget::new(limits);
    let mut chosen: Option<(Group, Solution)> = None;
    for group in groups.into_iter().take(MAX_GROUPS) {
        // Nearly any stray stone can run away, so that is not taken for the point of a problem.
        if chosen.is_some() && group.can_run && group.color == game.to_play() {
            continue;
        }
        let solution = solve_group(game, &group, hints.region, &mut budget);
        let is_open = solution.has_answer();
        if is_open || chosen.is_none() {
            chosen = Some((group, solution));
        }
        if is_open || budget.is_spent() {
            break;
        }
    }
    let (group, mut solution) = chosen.ok_or(NoProblem::NothingAtStake)?;
    if hints.region.is_none() && !group.can_run {
        solution = check_border(game, &group, solution, &mut budget);
    }
    Ok(solution.with_effort(&budget))
}

/// Solves a later position of a problem, with the same target and region. It finds one right move.
///
/// Give it the `problem` of the solution one move before, so that it sees each capture.
pub(crate) fn solve_next(game: &Go, problem: &Problem, limits: Limits) -> Solution {
    let mut budget = Budget::new(limits);
    status::solve(
        game,
        &problem.after_move(game),
        Detail::OneMove,
        &mut budget,
    )
    .with_effort(&budget)
}

fn solve_group(
    game: &Go,
    group: &Group,
    rectangle: Option<Region>,
    budget: &mut Budget,
) -> Solution {
    let mut solve =
        |problem: &Problem| status::solve(game, problem, Detail::EveryRightMove, budget);
    if let Some(rectangle) = rectangle {
        return solve(&Problem::in_rectangle(game, group.clone(), rectangle));
    }
    if group.can_run {
        return solve(&Problem::capture(game, group.color, group.target[0]));
    }
    let narrow = solve(&Problem::round(game, group, Reach::NARROW));
    let wide = Problem::round(game, group, Reach::WIDE);
    // A region that is too narrow helps the attacker, or else makes the way out too short. A result
    // that needs just the right move is trusted, and so is life inside a closed wall.
    let is_clear = match narrow.status {
        None => true,
        Some(Status::Alive) => !(narrow.is_settled && narrow.problem.has_way_out()),
        Some(Status::Dead) => narrow.right.len() == 1,
        Some(Status::Ko | Status::Seki) => false,
    };
    if is_clear || wide == narrow.problem {
        return narrow;
    }
    let wide = solve(&wide);
    if narrow.is_settled || wide.status.is_some() {
        wide
    } else {
        narrow
    }
}

/// Where the move hardly matters, the guessed border of the region may be doing the work. Such a
/// result stays a proof only if it holds without that guess.
fn check_border(game: &Go, group: &Group, solution: Solution, budget: &mut Budget) -> Solution {
    let problem = &solution.problem;
    let is_easy = solution.is_settled || solution.right.len() > MAX_TRUSTED_MOVES;
    let escapes_to_friends = problem.has_way_out() && !problem.has_open_side(game);
    match solution.status {
        Some(Status::Dead) if is_easy && !problem.is_closed_in(game) => {
            let first_move = solution.line.first().and_then(|mv| mv.point());
            Solution::guess(game, problem, first_move)
        }
        Some(Status::Alive) if solution.is_settled && escapes_to_friends => {
            let closed = problem.with_only_this_way_out(&group.safe);
            if closed == *problem {
                return solution;
            }
            let closed = status::solve(game, &closed, Detail::OneMove, budget);
            if closed.is_settled && closed.status == solution.status {
                closed
            } else {
                Solution::guess(game, problem, closed.best)
            }
        }
        _ => solution,
    }
}
