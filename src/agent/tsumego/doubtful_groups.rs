//! Lets a proof overrule an estimate of who owns what, as at the count of a finished game.

use super::Status;
use super::budget::{Budget, Limits};
use super::problem::Problem;
use super::region::{distances, touches};
use super::status::{self, Detail};
use crate::board::{Color, Grid, Point};
use crate::game::go::Go;
use crate::game::{Ownership, Scoring};

/// A chain that its owner is expected to hold less surely than this is in doubt.
const SURE: f32 = 0.9;
/// A neighbouring chain with more liberties than this, beyond the fight, is taken to be safe.
const MAX_LIBERTIES_AT_RISK: usize = 3;
/// The limits for one chain, which keep an estimate quick and make it the same on every run.
const MAX_EMPTY_POINTS: usize = 14;
const MAX_POSITIONS: u64 = 10_000;

/// Corrects the ownership of each doubtful chain whose fate is proven, whoever moves first.
pub(crate) fn overrule(game: &Go, ownership: &mut Ownership) {
    let estimate = ownership.clone();
    for stone in game.board().chains().map(|chain| game.board().point(chain)) {
        let is_doubtful = game.share_held(stone, &estimate) < SURE;
        let Some(problem) = is_doubtful
            .then(|| enclosure(game, &estimate, stone))
            .flatten()
        else {
            continue;
        };
        let defender = problem.defender;
        let attacker = defender.opponent();
        // In each case the side that the estimate favours moves first, so the proof holds for either turn.
        if game.seems_dead(stone, &estimate) {
            let is_safe = matches!(
                status(game, &problem, attacker),
                Some(Status::Alive | Status::Seki)
            );
            if is_safe || is_inside_a_seki(game, &problem) {
                for point in problem
                    .points()
                    .filter(|&point| game.stone(point).is_none())
                {
                    if estimate.likely_owner(point) == Some(attacker) {
                        ownership.0[point] = 0.0;
                    }
                }
                give(ownership, problem.target, defender);
            }
        } else if faces_safe_stones(&problem)
            && status(game, &problem, defender) == Some(Status::Dead)
        {
            give(
                ownership,
                problem.target.into_iter().chain(game.liberties_at(stone)),
                attacker,
            );
        }
    }
}

fn status(game: &Go, problem: &Problem, first: Color) -> Option<Status> {
    let mut budget = Budget::new(Limits::of_positions(MAX_POSITIONS));
    status::solve(
        &game.with_fresh_turn(first),
        problem,
        Detail::Quick,
        &mut budget,
    )
    .status
}

fn give(ownership: &mut Ownership, points: impl IntoIterator<Item = Point>, owner: Color) {
    for point in points {
        ownership.0[point] = owner.sign() as f32;
    }
}

/// Whether some chain round the target is in seki, even if it moves first. The target is then its
/// partner: it may be captured, but only by giving that chain up.
fn is_inside_a_seki(game: &Go, problem: &Problem) -> bool {
    let attacker = problem.defender.opponent();
    let board = game.board();
    let is_in_seki = |stone: Point| {
        let reversed = Problem {
            defender: attacker,
            target: game.chain_at(stone),
            ..problem.clone()
        };
        status(game, &reversed, attacker) == Some(Status::Seki)
    };
    let stones = board.chains().map(|chain| board.point(chain));
    let mut attackers =
        stones.filter(|&stone| problem.contains(stone) && game.stone(stone) == Some(attacker));
    !faces_safe_stones(problem) && attackers.any(is_in_seki)
}

/// Whether the target touches safe stones of the attacker's. The stones inside a seki do not. They
/// can often be captured, but only at a greater loss, so a capture does not show that they are dead.
fn faces_safe_stones(problem: &Problem) -> bool {
    let attacker = Some(problem.defender.opponent());
    let mut sides = problem.target.iter().flat_map(|stone| stone.beside());
    sides.any(|side| problem.outside.get(side) == Some(&attacker))
}

/// The fight for the chain on this point: the empty ground round it, and the chains there that are
/// in doubt or short of liberties, with their liberties. `None` if that is too large.
fn enclosure(game: &Go, ownership: &Ownership, stone: Point) -> Option<Problem> {
    let size = game.board().size();
    let defender: Color = game.stone(stone)?;
    let target = game.chain_at(stone);
    let is_empty = Grid::from_fn(size, |point| game.stone(point).is_none());
    let mut is_inside = distances(target.iter().copied(), &is_empty).map(Option::is_some);
    loop {
        if is_inside
            .iter()
            .filter(|&(point, &inside)| inside && is_empty[point])
            .count()
            > MAX_EMPTY_POINTS
        {
            return None;
        }
        let is_at_risk = |&point: &Point| {
            let beyond = game
                .liberties_at(point)
                .filter(|&liberty| !is_inside[liberty]);
            beyond.count() <= MAX_LIBERTIES_AT_RISK || game.share_held(point, ownership) < SURE
        };
        let is_neighbour =
            |&point: &Point| !is_inside[point] && !is_empty[point] && touches(point, &is_inside);
        let Some(neighbour) = size.points().filter(is_neighbour).find(is_at_risk) else {
            break;
        };
        for point in game.liberties_at(neighbour).chain(game.chain_at(neighbour)) {
            is_inside[point] = true;
        }
    }
    let owner = |point| game.stone(point).or(ownership.likely_owner(point));
    let mut outside = Grid::filled(size, None);
    for point in size.points().filter(|&point| !is_inside[point]) {
        let touches_fight = touches(point, &is_inside);
        // Nothing can be assumed of a neutral point at the edge of the fight.
        outside[point] = Some(owner(point).or((!touches_fight).then_some(defender))?);
    }
    Some(Problem {
        defender,
        target,
        outside,
        liberties_to_escape: None,
    })
}
