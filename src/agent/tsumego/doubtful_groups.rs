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
    let board = game.board();
    let mut to_examine: Vec<Point> = board.chains().map(|chain| board.point(chain)).collect();
    let mut proven: Vec<Point> = Vec::new();
    while let Some(stone) = to_examine.pop() {
        if proven.contains(&stone) || game.share_held(stone, ownership) >= SURE {
            continue;
        }
        let Some(problem) = enclosure(game, ownership, stone) else {
            continue;
        };
        let defender = problem.defender;
        // The side that the estimate favours moves first, so that the proof holds for either turn.
        let seems_dead = game.seems_dead(stone, ownership);
        let first = if seems_dead {
            defender.opponent()
        } else {
            defender
        };
        let mut budget = Budget::new(Limits::of_positions(MAX_POSITIONS));
        let solution = status::solve(
            &game.with_fresh_turn(first),
            &problem,
            Detail::Quick,
            &mut budget,
        );
        let owner = match solution.status {
            Some(Status::Alive | Status::Seki) if seems_dead => defender,
            Some(Status::Dead) if !seems_dead => defender.opponent(),
            _ => continue,
        };
        // What the estimate said of the rest of the fight rested on its error, so that is in doubt too.
        let liberties = board.liberties(board.chain(board.vertex(stone)));
        let is_misjudged = |share: f32| share * (owner.sign() as f32) < 0.0;
        for point in problem.points().filter(|point| !proven.contains(point)) {
            if seems_dead && is_misjudged(ownership.0[point]) {
                ownership.0[point] = 0.0;
                to_examine.extend(game.stone(point).map(|_| point));
            }
        }
        let won = liberties
            .map(|liberty| board.point(liberty))
            .filter(|_| !seems_dead);
        for point in problem.target.iter().copied().chain(won) {
            ownership.0[point] = owner.sign() as f32;
        }
        proven.extend(problem.target);
    }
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
