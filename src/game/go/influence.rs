//! An estimate of each side's area from the influence of its stones.
//!
//! 1. Chains that a ladder catches are taken off the board.
//! 2. Every other chain spreads influence through the empty points. Its influence halves with each
//!    step, and a chain that is short of liberties has less of it.
//! 3. Each empty point is shared between Black, White and a neutral term, in proportion to the three.
//!
//! The weights were tuned by self-play on 9×9.

use super::tactics::Ladders;
use super::{Board, Cell, Chain, PerVertex, Vertex};
use crate::board::{Color, Grid};
use crate::game::Ownership;

/// How many steps influence travels. A fourth step made no difference in matches.
const REACH: usize = 3;

/// A chain's influence on its own liberties, by their number: 0, 1, 2, 3, and 4 or more.
const STRENGTH: [f32; 5] = [0.0, 0.05, 0.27, 0.63, 1.0];
/// Each further stone adds this fraction to its chain's influence, so that connecting two chains
/// does not lose the influence of one of them.
const STRENGTH_PER_STONE: f32 = 0.15;
const MAX_EXTRA_STONES: u16 = 5;

/// The share of its own points that a chain keeps, by its liberties. The opponent gets the rest.
const SAFETY: [f32; 5] = [0.0, 0.2, 0.7, 0.95, 1.0];

/// The neutral term on the first line, the second, and further in. It is smallest at the edge,
/// where fewer stones are needed to surround a point.
const NEUTRAL: [f32; 3] = [0.25, 0.42, 0.48];

/// Estimates areas on boards of one size. It keeps its memory from one position to the next.
pub(crate) struct Influence {
    /// The last position that was estimated, without the chains that a ladder catches.
    board: Board,
    ladders: Ladders,
    neutral: PerVertex<f32>,
    /// Black's and White's influence on each empty point.
    influence: PerVertex<[f32; 2]>,
    chains: Vec<Chain>,
    caught: Vec<Chain>,
    /// The points that the current chain has reached, the nearest first.
    reached: Vec<Vertex>,
    /// For each point, the number of the last chain that reached it. Chains are numbered across
    /// estimates, so this never needs clearing.
    reached_by: PerVertex<u64>,
    chain_number: u64,
}

impl Influence {
    /// For boards of the size of this one.
    pub fn new(board: &Board) -> Self {
        let last_line = board.size().width - 1;
        let term = |line: u16| NEUTRAL[usize::from(line.min(last_line - line)).min(2)];
        let mut neutral = PerVertex::filled(0.0);
        for point in board.size().points() {
            neutral[board.vertex(point)] = (term(point.x) * term(point.y)).sqrt();
        }
        Self {
            board: board.clone(),
            ladders: Ladders::default(),
            neutral,
            influence: PerVertex::filled([0.0; 2]),
            chains: Vec::new(),
            caught: Vec::new(),
            reached: Vec::new(),
            reached_by: PerVertex::filled(0),
            chain_number: 0,
        }
    }

    /// Black's and White's area after `mover` plays on `vertex`, or passes with `NONE`.
    pub fn areas_after(&mut self, board: &Board, mover: Color, vertex: Vertex) -> [f32; 2] {
        self.board.clone_from(board);
        self.board.play(mover, vertex);
        self.chains.clear();
        self.chains.extend(self.board.chains());

        // The opponent moves next, so in a capturing race it is the mover's chain that goes.
        self.remove_caught_chains(mover, mover.opponent());
        self.remove_caught_chains(mover.opponent(), mover.opponent());

        self.influence
            .first_mut(board.vertex_count())
            .fill([0.0; 2]);
        let mut areas = [0.0; 2];
        for index in 0..self.chains.len() {
            let chain = self.chains[index];
            let Some(color) = self.board.stone(chain) else {
                continue;
            };
            self.spread(chain, color);
            let stones = f32::from(self.board.chain_size(chain));
            let safety = by_liberties(&SAFETY, &self.board, chain);
            areas[color.index()] += stones * safety;
            areas[color.opponent().index()] += stones * (1.0 - safety);
        }
        for &vertex in self.board.empties() {
            let [black, white] = self.shares(vertex);
            areas = [areas[0] + black, areas[1] + white];
        }
        areas
    }

    fn remove_caught_chains(&mut self, color: Color, to_play: Color) {
        self.caught.clear();
        for &chain in &self.chains {
            if self.board.stone(chain) == Some(color)
                && self.ladders.is_caught(&self.board, chain, to_play)
            {
                self.caught.push(chain);
            }
        }
        for &chain in &self.caught {
            self.board.remove_chain(color, chain);
        }
    }

    /// Adds a chain's influence to the empty points round it, by breadth-first search.
    fn spread(&mut self, chain: Chain, color: Color) {
        let board = &self.board;
        let extra_stones = (board.chain_size(chain) - 1).min(MAX_EXTRA_STONES);
        let mut strength = by_liberties(&STRENGTH, board, chain)
            * (1.0 + STRENGTH_PER_STONE * f32::from(extra_stones));

        self.chain_number += 1;
        self.reached.clear();
        for liberty in board.liberties(chain) {
            self.reached_by[liberty] = self.chain_number;
            self.reached.push(liberty);
        }
        let mut done = 0;
        for distance in 1..=REACH {
            let at_this_distance = done..self.reached.len();
            done = self.reached.len();
            for index in at_this_distance {
                let vertex = self.reached[index];
                self.influence[vertex][color.index()] += strength;
                if distance == REACH {
                    continue;
                }
                for side in board.sides(vertex) {
                    if (board.cell(side) == Cell::Empty)
                        & (self.reached_by[side] != self.chain_number)
                    {
                        self.reached_by[side] = self.chain_number;
                        self.reached.push(side);
                    }
                }
            }
            strength /= 2.0;
        }
    }

    /// Black's and White's share of an empty point in the last estimate. The rest is nobody's yet.
    pub fn shares(&self, vertex: Vertex) -> [f32; 2] {
        let [black, white] = self.influence[vertex];
        let total = black + white + self.neutral[vertex];
        [black / total, white / total]
    }

    /// Black's share of each point less White's, in the last estimate.
    pub fn ownership(&self) -> Ownership {
        let board = &self.board;
        Ownership(Grid::from_fn(board.size(), |point| {
            let vertex = board.vertex(point);
            let Some(color) = board.stone(vertex) else {
                let [black, white] = self.shares(vertex);
                return black - white;
            };
            let safety = by_liberties(&SAFETY, board, board.chain(vertex));
            color.sign() as f32 * (safety - (1.0 - safety))
        }))
    }
}

/// A chain's entry in a table whose last entry stands for that many liberties or more.
fn by_liberties(table: &[f32; 5], board: &Board, chain: Chain) -> f32 {
    table[usize::from(board.liberty_count(chain)).min(table.len() - 1)]
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, VecDeque};

    use super::*;
    use crate::board::Point;
    use crate::game::Game;
    use crate::game::go::tests::position;
    use crate::game::go::{Go, NONE};
    use crate::util::random;

    /// The steps from a chain to each empty point, through empty points.
    fn distances(board: &Board, chain: Chain) -> BTreeMap<Vertex, i32> {
        let mut found = BTreeMap::new();
        let mut queue: VecDeque<_> = board.stones(chain).map(|stone| (stone, 0)).collect();
        while let Some((vertex, steps)) = queue.pop_front() {
            for side in board.sides(vertex) {
                if board.cell(side) == Cell::Empty && !found.contains_key(&side) {
                    found.insert(side, steps + 1);
                    queue.push_back((side, steps + 1));
                }
            }
        }
        found
    }

    #[test]
    fn influence_is_that_of_a_slow_version_and_the_shares_add_up_to_the_areas() {
        let mut rng = random::seeded(1);
        let mut game = Go::new(7, 0.0).unwrap();
        let mut estimate = Influence::new(game.board());
        for _ in 0..60 {
            let moves = game.moves();
            game.play(moves[random::below(&mut rng, moves.len())]);
            let [black, white] = estimate.areas_after(game.board(), Color::White, NONE);

            let board = &estimate.board;
            let mut expected = PerVertex::filled([0.0; 2]);
            for chain in board.chains() {
                let strength = STRENGTH[board.liberties(chain).count().min(4)]
                    * (1.0 + 0.15 * (board.stones(chain).count() - 1).min(5) as f32);
                for (vertex, steps) in distances(board, chain).into_iter().filter(|at| at.1 <= 3) {
                    expected[vertex][board.stone(chain).unwrap().index()] +=
                        strength * 0.5_f32.powi(steps - 1);
                }
            }
            for &vertex in board.empties() {
                for side in 0..2 {
                    assert!(
                        (estimate.influence[vertex][side] - expected[vertex][side]).abs() < 1e-4
                    );
                }
            }
            let lead: f32 = estimate.ownership().0.cells().iter().sum();
            assert!((lead - (black - white)).abs() < 1e-3);
        }
    }

    #[test]
    fn a_lone_stone_owns_only_what_is_near_it() {
        let game = Go::new(9, 7.5).unwrap();
        let centre = game.board().vertex(Point::new(4, 4));
        let [black, white] =
            Influence::new(game.board()).areas_after(game.board(), Color::Black, centre);
        // Its own point, and the 4, 8 and 12 points at one, two and three steps.
        let by_hand = 1.0 + 4.0 / 1.48 + 8.0 * 0.5 / 0.98 + 12.0 * 0.25 / 0.73;
        assert!((black - by_hand).abs() < 0.1 && white == 0.0, "{black}");
    }

    #[test]
    fn a_stone_that_a_ladder_catches_is_taken_off() {
        let owner_of_d3 = |fourth_row: &str| {
            let game = position(&format!(
                "......... ......... ......... {fourth_row} ......... ...X..... ..XO..... ....X.... ......... X"
            ));
            let mut estimate = Influence::new(game.board());
            let atari = game.board().vertex(Point::new(3, 7));
            estimate.areas_after(game.board(), Color::Black, atari);
            estimate.ownership().0[Point::new(3, 6)]
        };
        // A stone in atari that can escape keeps a fifth of its point.
        assert!((owner_of_d3("......O..") - 0.6).abs() < 1e-6);
        assert!(owner_of_d3(".........") > 0.8);
    }
}
