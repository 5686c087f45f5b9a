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

        self.influence.first_mut(board.vertex_count()).fill([0.0; 2]);
        let mut areas = [0.0; 2];
        for index in 0..self.chains.len() {
            let chain = self.chains[index];
            let Some(color) = self.board.stone(chain) else { continue };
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
