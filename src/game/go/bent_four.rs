//! Bent four in the corner. It looks like a seki, but the attacker can remove every ko threat first
//! and then start a ko, so it is counted as dead.

use super::{Cell, Chain, Go, Vertex};
use crate::board::{Color, Point, Symmetry};
use crate::game::Ownership;

/// Five points in a row round the top left corner. The attacker has the middle three.
const SPACES: [[(u16, u16); 5]; 2] = [
    [(0, 2), (0, 1), (0, 0), (1, 0), (2, 0)],
    [(0, 1), (0, 0), (1, 0), (2, 0), (3, 0)],
];

pub(crate) fn give_to_the_attacker(game: &Go, ownership: &mut Ownership) {
    let board = game.board();
    let size = game.board().size();
    for (space, symmetry) in SPACES
        .iter()
        .flat_map(|space| Symmetry::ALL.map(|symmetry| (space, symmetry)))
        .filter(|_| size.width >= 5)
    {
        let space = space.map(|(x, y)| board.vertex(symmetry.apply(Point::new(x, y), size)));
        if let Some((attacker, chains)) = doomed_chains(game, space, ownership) {
            for vertex in chains
                .into_iter()
                .flat_map(|chain| board.stones(chain))
                .chain(space)
            {
                ownership.0[board.point(vertex)] = attacker.sign() as f32;
            }
        }
    }
}

/// Gives the attacker and the chains round the space, if the space is their only eye and living
/// stones shut them in.
fn doomed_chains(
    game: &Go,
    space: [Vertex; 5],
    ownership: &Ownership,
) -> Option<(Color, Vec<Chain>)> {
    let board = game.board();
    let attacker = board.stone(space[2])?;
    let inside = Cell::from(attacker);
    let defender = attacker.opponent();
    let wall = space
        .iter()
        .flat_map(|&vertex| board.sides(vertex))
        .filter(|side| !space.contains(side) && board.cell(*side) != Cell::Edge);
    let is_the_shape = space.map(|vertex| board.cell(vertex))
        == [Cell::Empty, inside, inside, inside, Cell::Empty]
        && wall.clone().all(|side| board.stone(side) == Some(defender));
    let chains: Vec<Chain> =
        is_the_shape.then(|| wall.map(|stone| board.chain(stone)).collect())?;

    let is_living_attacker = |vertex| {
        board.stone(vertex) == Some(attacker)
            && ownership.likely_owner(board.point(vertex)) == Some(attacker)
    };
    let is_no_help = |vertex: Vertex| match board.cell(vertex) {
        _ if space.contains(&vertex) => true,
        Cell::Empty => {
            board.sides(vertex).into_iter().any(is_living_attacker)
                || ownership.likely_owner(board.point(vertex)) == Some(attacker)
        }
        cell => cell != inside || is_living_attacker(vertex),
    };
    let is_shut_in = chains
        .iter()
        .flat_map(|&chain| board.stones(chain))
        .flat_map(|stone| board.sides(stone))
        .all(is_no_help);
    let is_safe_anyway = |&chain: &Chain| {
        board.liberties(chain).any(|liberty| {
            !space.contains(&liberty)
                && ownership.likely_owner(board.point(liberty)) == Some(defender)
        })
    };
    (is_shut_in && !chains.iter().any(is_safe_anyway)).then_some((attacker, chains))
}
