//! Where a search can stop: the target is captured, has escaped, is unconditionally alive, or has
//! no room for two eyes.

use super::board::LocalBoard;
use super::point_set::PointSet;
use super::position::Position;
use crate::board::Color;

/// An eye space with more points than this is not examined, since it is rarely dead as it stands.
const MAX_DEAD_SPACE: u32 = 8;

/// The winner, if the position needs no search, and the points that the verdict rests on.
pub(super) fn verdict<const WORDS: usize>(
    board: &LocalBoard<WORDS>,
    position: &Position<WORDS>,
) -> Option<(Color, PointSet<WORDS>)> {
    if position.target.is_empty() {
        return Some((board.attacker(), PointSet::EMPTY));
    }
    let life = escape(board, position).or_else(|| unconditional_life(board, position));
    match life {
        Some(zone) => Some((board.defender, zone)),
        None => no_room_for_two_eyes(board, position).map(|zone| (board.attacker(), zone)),
    }
}

/// A target chain that is connected to safe stones, or that has enough liberties to count as free.
fn escape<const WORDS: usize>(
    board: &LocalBoard<WORDS>,
    position: &Position<WORDS>,
) -> Option<PointSet<WORDS>> {
    let stones = position.stones_of(board.defender);
    if board.liberties_to_escape.is_none() && !board.is_anchored(stones, board.defender) {
        return None;
    }
    board.components(position.target, stones).find_map(|chain| {
        let liberties = board.neighbours(chain) & position.empty(board);
        if board.is_anchored(chain, board.defender) {
            Some(chain)
        } else {
            (liberties.len() >= board.liberties_to_escape?).then_some(chain | liberties)
        }
    })
}

/// Benson's algorithm. A region that the defender encloses is *vital* to a chain if all its empty
/// points are liberties of that chain. Chains with fewer than two vital regions are struck out,
/// with the regions that they touch, until nothing changes. The chains that are left cannot be
/// captured, even if the defender passes for ever.
fn unconditional_life<const WORDS: usize>(
    board: &LocalBoard<WORDS>,
    position: &Position<WORDS>,
) -> Option<PointSet<WORDS>> {
    let mut alive = position.stones_of(board.defender);
    let empty = position.empty(board);
    let others = board.points - alive;
    let never_vital = board.anchors[board.attacker().index()] | (empty - board.neighbours(alive));
    let mut regions = others - board.connected(never_vital, others);
    loop {
        if !regions.has_several() || !alive.intersects(position.target) {
            return None;
        }
        let before = alive;
        for chain in board.components(before, before) {
            let sides = board.neighbours(chain);
            let mut vital = board
                .components(sides, regions)
                .filter(|&region| (region & empty).is_subset(sides));
            if vital.nth(1).is_none() && !board.is_anchored(chain, board.defender) {
                alive -= chain;
                regions -= board.connected(sides, regions);
            }
        }
        if alive == before {
            return Some(alive | regions);
        }
    }
}

/// The points where the defender might still get an eye, with the whole area that the target can
/// reach. A point next to one of the attacker's safe stones is never an eye, since the attacker can
/// play there at no risk.
pub(super) struct EyeSpace<const WORDS: usize> {
    pub safe_stones: PointSet<WORDS>,
    pub area: PointSet<WORDS>,
    /// The chain that holds the whole target, if one does. Its points are no eyes, because the
    /// problem is over once it is captured.
    pub target_chain: PointSet<WORDS>,
    pub points: PointSet<WORDS>,
}

impl<const WORDS: usize> EyeSpace<WORDS> {
    #[inline]
    pub fn of(board: &LocalBoard<WORDS>, position: &Position<WORDS>) -> Self {
        let anchors = board.anchors[board.attacker().index()];
        let safe_stones = board.connected(anchors, position.stones_of(board.attacker()));
        let area = board.connected(position.target, board.points - safe_stones);
        let mut target_chain =
            board.connected(position.target.first(), position.stones_of(board.defender));
        if !position.target.is_subset(target_chain) {
            target_chain = PointSet::EMPTY;
        }
        Self {
            safe_stones,
            area,
            target_chain,
            points: area - anchors - board.neighbours(safe_stones) - target_chain,
        }
    }
}

/// Whether the target is dead wherever the defender plays, and whoever moves first.
fn no_room_for_two_eyes<const WORDS: usize>(
    board: &LocalBoard<WORDS>,
    position: &Position<WORDS>,
) -> Option<PointSet<WORDS>> {
    if board.liberties_to_escape.is_some() {
        return None;
    }
    let space = EyeSpace::of(board, position);
    if space.points.len() > MAX_DEAD_SPACE || board.is_anchored(space.area, board.defender) {
        return None;
    }
    let eyes = without_false_eyes(board, space.area, space.points);
    let is_next_to_all = |point: PointSet<WORDS>| (eyes - point).is_subset(board.neighbours(point));
    let wall = space.safe_stones & board.neighbours(space.area);
    let zone = wall | position.target | space.target_chain;
    if eyes.len() <= 2 && is_next_to_all(eyes.first()) {
        return Some(zone);
    }
    // A stone next to every other point of the space stands on its vital point: a nakade.
    (eyes & position.stones_of(board.attacker()))
        .iter()
        .map(PointSet::of)
        .find(|&stone| is_next_to_all(stone))
        .map(|stone| zone | stone)
}

/// An eye is false if some part of its wall touches no other eye. The attacker can put that part
/// in atari from outside, and the defender must then fill the eye or lose it.
fn without_false_eyes<const WORDS: usize>(
    board: &LocalBoard<WORDS>,
    area: PointSet<WORDS>,
    mut eyes: PointSet<WORDS>,
) -> PointSet<WORDS> {
    while let Some(false_eye) = board
        .components(board.neighbours(eyes), area - eyes)
        .map(|part| board.neighbours(part) & eyes)
        .find(|touched| !touched.has_several())
    {
        eyes -= false_eye;
    }
    eyes
}
