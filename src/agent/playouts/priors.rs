//! Priors for the tree search: what is known of a move before it is tried, as virtual games won or
//! lost.

use super::nakade;
use super::shapes;
use crate::agent::evaluator::Games;
use crate::board::Color;
use crate::game::go::tactics::{self, Ladders};
use crate::game::go::{Board, Cell, NONE, PerVertex, Surroundings, Vertex};

// Each constant is a number of virtual wins, or of losses if it is negative.
const EVEN: f32 = 12.0;
const CAPTURE: [f32; 2] = [12.0, 24.0];
const RESCUE: [f32; 2] = [12.0, 24.0];
const FAILED_ESCAPE: f32 = -18.0;
const LADDER: f32 = 15.0;
const SELF_ATARI: f32 = -15.0;
const SHAPE: f32 = 9.0;
const VITAL_POINT: f32 = 18.0;
const EMPTY_TRIANGLE: f32 = -4.0;
/// For points one, two and three steps from the last move. A chain counts as one point.
const NEARNESS: [f32; 3] = [15.0, 12.0, 6.0];
/// For the first to the fourth line, where no stone is near.
const OPEN_GROUND: [f32; 4] = [-22.0, -10.0, 8.0, 8.0];

pub(super) struct Priors<'a> {
    board: &'a Board,
    color: Color,
    /// The virtual games from the tactics of chains and from nearness to the last move.
    known: PerVertex<Games>,
}

impl<'a> Priors<'a> {
    pub fn new(board: &'a Board, color: Color, last: Vertex, ladders: &mut Ladders) -> Self {
        let mut priors = Self {
            board,
            color,
            known: PerVertex::filled(Games {
                played: EVEN,
                won: EVEN / 2.0,
            }),
        };
        for chain in board
            .chains()
            .filter(|&chain| board.liberty_count(chain) <= 2)
        {
            priors.add_chain_tactics(chain, ladders);
        }
        if last != NONE {
            priors.favour_nearness(last);
            for side in
                board.neighbours(last, board.surroundings(last).empty() & Surroundings::SIDES)
            {
                nakade::vital_point(board, color.opponent(), side)
                    .into_iter()
                    .for_each(|point| priors.add(point, VITAL_POINT));
            }
        }
        priors
    }

    fn add(&mut self, vertex: Vertex, wins: f32) {
        self.known[vertex] = self.known[vertex].plus(wins.abs(), wins.max(0.0));
    }

    fn add_chain_tactics(&mut self, chain: Vertex, ladders: &mut Ladders) {
        let board = self.board;
        let color = self.color;
        let is_ours = board.stone(chain) == Some(color);
        let is_large = usize::from(board.chain_size(chain) > 1);
        if board.liberty_count(chain) == 2 {
            for liberty in board
                .liberties(chain)
                .filter(|&liberty| ladders.catches(board, chain, liberty))
            {
                if !is_ours {
                    self.add(liberty, LADDER);
                } else if board.liberties_after(color, liberty) > 2 {
                    self.add(liberty, LADDER / 2.0);
                }
            }
        } else if let Some(liberty) = board.liberties(chain).next() {
            if !is_ours {
                // Stones that cannot run can be taken later.
                let can_run = ladders.escapes(board, color.opponent(), liberty)
                    || tactics::counter_captures(board, color.opponent(), chain)
                        .next()
                        .is_some();
                return self.add(liberty, CAPTURE[is_large] * if can_run { 1.0 } else { 0.3 });
            }
            self.add(
                liberty,
                if ladders.escapes(board, color, liberty) {
                    RESCUE[is_large]
                } else {
                    FAILED_ESCAPE
                },
            );
            tactics::counter_captures(board, color, chain)
                .take(1)
                .for_each(|capture| self.add(capture, RESCUE[is_large]));
        }
    }

    fn favour_nearness(&mut self, last: Vertex) {
        let board = self.board;
        let mut is_seen = PerVertex::filled(false);
        let mut rim: Vec<Vertex> = board.stones(board.chain(last)).collect();
        rim.iter().for_each(|&stone| is_seen[stone] = true);
        for wins in NEARNESS {
            for side in std::mem::take(&mut rim)
                .into_iter()
                .flat_map(|vertex| board.sides(vertex))
            {
                let first_new = rim.len();
                match board.cell(side) {
                    _ if is_seen[side] => {}
                    Cell::Edge => {}
                    Cell::Empty => rim.push(side),
                    _ => rim.extend(board.stones(board.chain(side))),
                }
                for &vertex in &rim[first_new..] {
                    is_seen[vertex] = true;
                    self.add(vertex, wins);
                }
            }
        }
    }

    pub fn of(&mut self, vertex: Vertex) -> Games {
        let board = self.board;
        let color = self.color;
        let around = self.board.surroundings(vertex);
        if tactics::is_self_atari(board, color, vertex) && !board.captures(color, vertex) {
            let weight = if nakade::is_wasteful_sacrifice(board, color, vertex) {
                2.0
            } else {
                1.0
            };
            self.add(vertex, weight * SELF_ATARI);
        } else if shapes::is_urgent(around, color) {
            self.add(vertex, SHAPE);
        } else if shapes::is_empty_triangle(around, color) {
            self.add(vertex, EMPTY_TRIANGLE);
        } else if around.empty() | around.edge() == u8::MAX {
            let point = board.point(vertex);
            let line = usize::from(
                point
                    .x
                    .min(point.y)
                    .min(board.size().width - 1 - point.x.max(point.y)),
            );
            let is_lonely = |side| {
                board.surroundings(side).empty() | board.surroundings(side).edge() == u8::MAX
            };
            if line == 0
                || board
                    .neighbours(vertex, around.empty() & Surroundings::SIDES)
                    .all(is_lonely)
            {
                // On a small board the centre is as good as the fourth line.
                let line = if board.size().width <= 9 {
                    line.min(3)
                } else {
                    line
                };
                self.add(vertex, OPEN_GROUND.get(line).copied().unwrap_or(0.0));
            }
        }
        self.known[vertex]
    }
}
