//! Reading short fights: self-atari, counter-captures and ladders.

use super::{Board, Cell, Chain, Surroundings, Vertex, count_sides};
use crate::board::Color;
use crate::util::Bits;

/// Whether a stone on this empty point would leave its own chain with one liberty or none.
#[inline]
pub(crate) fn is_self_atari(board: &Board, color: Color, vertex: Vertex) -> bool {
    let has_plenty = |side: Vertex| {
        (board.cell(side) == color.into()) & (board.liberty_count(board.chain(side)) > 2)
    };
    count_sides(board.surroundings(vertex).empty()) < 2
        && !board
            .sides(vertex)
            .into_iter()
            .fold(false, |found, side| found | has_plenty(side))
        && board.liberties_after(color, vertex) < 2
}

/// The points on which a chain's owner would capture a chain next to it.
pub(crate) fn counter_captures(
    board: &Board,
    color: Color,
    chain: Chain,
) -> impl Iterator<Item = Vertex> {
    let neighbours = board
        .stones(chain)
        .flat_map(move |stone| board.chains_beside(stone, color.opponent()));
    let weak = neighbours.filter(|&enemy| board.liberty_count(enemy) == 1);
    weak.flat_map(|enemy| board.liberties(enemy))
        .filter(move |&liberty| !board.is_ko(color, liberty))
}

/// Whether an atari plainly fails, because the new stone is in atari itself or the prey gets three
/// liberties at `exit`. Most ataris do, and seeing so here saves copying the board to play them.
fn fails_at_once(board: &Board, prey: Color, atari: Vertex, exit: Vertex) -> bool {
    // The atari takes at most one of the liberties that the prey would have had.
    let gets_out = || board.liberties_after(prey, exit) > 3 && !board.captures(prey, exit);
    !board.captures(prey.opponent(), atari)
        && (is_self_atari(board, prey.opponent(), atari) || gets_out())
}

/// Reads ladders on boards of its own.
#[derive(Default)]
pub(crate) struct Ladders {
    /// Boards to reuse. They are boxed, because a board is large and is moved out and back for
    /// every move that is read.
    spare: Vec<Box<Board>>,
    /// The moves that this reading may still try. A ladder too tangled to read counts as broken.
    budget: u32,
}

impl Ladders {
    const BUDGET: u32 = 120;

    /// Whether a chain is lost to a ladder, or to a capture at once, when `to_play` moves next.
    pub fn is_caught(&mut self, board: &Board, chain: Chain, to_play: Color) -> bool {
        let is_owners_turn = board.stone(chain) == Some(to_play);
        let mut liberties = board.liberties(chain);
        match board.liberty_count(chain) {
            1 if is_owners_turn => {
                counter_captures(board, to_play, chain).next().is_none()
                    && !liberties.any(|liberty| self.escapes(board, to_play, liberty))
            }
            1 => liberties.any(|liberty| !board.is_ko(to_play, liberty)),
            2 if !is_owners_turn => liberties.any(|liberty| self.catches(board, chain, liberty)),
            _ => false,
        }
    }

    /// Whether extending at `liberty` gets a chain of `color` out of atari for good.
    pub fn escapes(&mut self, board: &Board, color: Color, liberty: Vertex) -> bool {
        self.budget = Self::BUDGET;
        match board.liberties_after(color, liberty) {
            0 | 1 => false,
            2 => self.after(board, color, liberty, |ladders, board| {
                ladders.is_safe(board, liberty)
            }),
            _ => true,
        }
    }

    /// Whether an atari at `liberty` catches a chain that has two liberties.
    pub fn catches(&mut self, board: &Board, stone: Vertex, liberty: Vertex) -> bool {
        self.budget = Self::BUDGET;
        self.chases(board, stone, liberty)
    }

    /// Whether no atari catches the chain that has just extended to this stone.
    fn is_safe(&mut self, board: &Board, stone: Vertex) -> bool {
        let chain = board.chain(stone);
        board.liberty_count(chain) > 2
            || !board
                .liberties(chain)
                .any(|next| self.chases(board, stone, next))
    }

    fn chases(&mut self, board: &Board, stone: Vertex, atari: Vertex) -> bool {
        let (Some(prey), chain) = (board.stone(stone), board.chain(stone)) else {
            return true;
        };
        let Some(exit) = board.liberties(chain).find(|&liberty| liberty != atari) else {
            return true;
        };
        let ways_on = Bits((board.surroundings(exit).empty() & Surroundings::SIDES).into());
        let is_open = ways_on
            .filter(|&index| board.neighbour(exit, index) != atari)
            .count()
            > 2;
        if is_open || self.budget == 0 || !board.is_legal(prey.opponent(), atari) {
            return false;
        }
        self.budget -= 1;
        if fails_at_once(board, prey, atari, exit) {
            return false;
        }
        self.after(board, prey.opponent(), atari, |ladders, board| {
            let chain = board.chain(stone);
            board.liberty_count(chain) == 1
                && counter_captures(board, prey, chain).next().is_none()
                && match board.liberties_after(prey, exit) {
                    0 | 1 => true,
                    2 => {
                        // The prey has no other move to try, so it needs no copy of the board.
                        board.play(prey, exit);
                        !ladders.is_safe(board, exit)
                    }
                    _ => false,
                }
        })
    }

    fn after(
        &mut self,
        board: &Board,
        color: Color,
        vertex: Vertex,
        ask: impl FnOnce(&mut Self, &mut Board) -> bool,
    ) -> bool {
        debug_assert_eq!(board.cell(vertex), Cell::Empty);
        let mut next = self.spare.pop().unwrap_or_else(|| Box::new(board.clone()));
        Board::clone_from(&mut next, board);
        next.play(color, vertex);
        let answer = ask(self, &mut next);
        self.spare.push(next);
        answer
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::game::go::Go;
    use crate::game::{BoardSetup, Game, GameKind};
    use crate::util::random::seeded;

    #[test]
    fn an_atari_that_fails_at_once_also_fails_when_it_is_played() {
        let mut rng = seeded(1);
        let mut checked = 0;
        for _ in 0..20 {
            let mut game = Go::new(9, 7.5).unwrap();
            for _ in 0..90 {
                let mut moves = Vec::new();
                game.sensible_moves(&mut moves);
                let Some(&mv) = moves.choose(&mut rng) else {
                    break;
                };
                game.play(mv);
                let board = game.board();
                for chain in board
                    .chains()
                    .filter(|&chain| board.liberty_count(chain) == 2)
                {
                    let prey = board.stone(chain).unwrap();
                    let liberties: Vec<Vertex> = board.liberties(chain).collect();
                    for (atari, exit) in
                        [(liberties[0], liberties[1]), (liberties[1], liberties[0])]
                    {
                        if !board.is_legal(prey.opponent(), atari)
                            || !fails_at_once(board, prey, atari, exit)
                        {
                            continue;
                        }
                        let mut next = board.clone();
                        next.play(prey.opponent(), atari);
                        let can_capture = counter_captures(&next, prey, next.chain(chain))
                            .next()
                            .is_some();
                        assert!(can_capture || next.liberties_after(prey, exit) > 2);
                        checked += 1;
                    }
                }
            }
        }
        assert!(checked > 1000);
    }

    #[test]
    fn a_ladder_works_unless_a_stone_breaks_it() {
        let rows = "......... ......... ......... ......... ......... ...X..... ..XO..... ....X.... .........";
        let reads = |rows: &str| {
            let mut game = Go::new(9, 7.5).unwrap();
            game.read_position(&format!("{rows} X"), GameKind::Go)
                .unwrap();
            let vertex = |name| game.vertex(game.read_move(name).unwrap());
            Ladders::default().catches(game.board(), vertex("D3"), vertex("D2"))
        };
        assert!(reads(rows));
        // A white stone in its way, at H7, breaks the ladder.
        assert!(!reads(&format!("{}O{}", &rows[..27], &rows[28..])));
    }
}
