//! How alpha-beta judges a Go position, in tenths of a point.

use super::{Board, Go, Move, Vertex};
use crate::board::Color;
use crate::game::{Criterion, Evaluate, Knowledge, Phase, Style};
use crate::util::random::scramble;

/// How many steps a stone's influence reaches.
const REACH: usize = 3;
/// A chain with this many liberties is not helped by more.
const ENOUGH_LIBERTIES: i32 = 4;

impl Evaluate for Go {
    const CRITERIA: &'static [Criterion<Self>] = &[
        Criterion::new("area", area, 10),
        Criterion::new("influence", influence, 4),
        Criterion::new("liberties", |game| over_chains(game, liberties), 3),
        Criterion::new("atari", |game| over_chains(game, stones_in_atari), 8),
        Criterion::new("connection", |game| over_chains(game, |_, _| -1), 3),
        Criterion::new("eyes", eyes, 6),
    ];
    const STYLES: &'static [Style] = &[
        (
            "offensive",
            &[
                ("influence", [7; 3]),
                ("atari", [14; 3]),
                ("connection", [1; 3]),
                ("eyes", [3; 3]),
            ],
        ),
        (
            "defensive",
            &[
                ("influence", [2; 3]),
                ("liberties", [6; 3]),
                ("connection", [8; 3]),
                ("eyes", [12; 3]),
            ],
        ),
    ];
    const POINT: i32 = 10;

    fn knowledge(&self) -> Option<Knowledge<Move>> {
        Some(Knowledge {
            position: Box::new(self.clone()),
            move_at: |point| point.map_or(Move::Pass, Move::Place),
        })
    }

    fn key(&self) -> u64 {
        let turn = u64::from(self.passes) << 1 | self.to_play as u64;
        // Under territory rules the prisoners count, and the ko point must be in the key because
        // there is no superko history.
        let prisoners_and_ko = if self.rules.counts_territory() {
            scramble((self.stones_placed_lead() as u64) << 16 | u64::from(self.board.ko_point()))
        } else {
            0
        };
        let setting =
            self.head_start().to_bits() ^ u64::from(self.size()) << 3 ^ (self.rules as u64) << 8;
        self.board.hash() ^ scramble(!turn ^ setting) ^ prisoners_and_ko
    }

    fn history_key(&self) -> u64 {
        self.seen
            .iter()
            .fold(0, |sum, &hash| sum.wrapping_add(scramble(hash)))
    }

    fn phase(&self) -> Phase {
        match 10 * self.board.empties().len() / self.board.size().area() {
            8.. => Phase::Opening,
            4.. => Phase::Middle,
            _ => Phase::Endgame,
        }
    }

    fn captures(&self, moves: &mut Vec<Move>) {
        let is_capture =
            |&&vertex: &&Vertex| self.board.captures(self.to_play, vertex) && self.allows(vertex);
        moves.extend(
            self.board
                .empties()
                .iter()
                .filter(is_capture)
                .map(|&vertex| self.move_at(vertex)),
        );
    }

    /// Moves next to chains that are short of liberties come first.
    fn promise(&self, mv: Move) -> i32 {
        let Move::Place(point) = mv else { return -1 };
        let urgency = |side: Vertex| match self
            .board
            .stone(side)
            .map(|_| self.board.liberty_count(self.board.chain(side)))
        {
            Some(1) => 8,
            Some(2) => 3,
            _ => 0,
        };
        self.board
            .sides(self.board.vertex(point))
            .into_iter()
            .map(urgency)
            .sum()
    }
}

/// Area as it would be counted, once both sides have a stone: a lone stone owns nothing yet.
fn area(game: &Go) -> i32 {
    let [black, white] =
        [Color::Black, Color::White].map(|color| i32::from(game.board.stone_count(color)));
    if black + white <= 1 {
        black - white
    } else {
        game.area_lead()
    }
}

/// Empty points that one side reaches before the other, within a few steps.
fn influence(game: &Go) -> i32 {
    let board = &game.board;
    let side = usize::from(game.size());
    // A bit for each point, with an empty row above and below.
    let mut reached = [[0_u32; 21]; 2];
    let mut open = [0_u32; 21];
    for point in board.size().points() {
        let rows = board
            .stone(board.vertex(point))
            .map_or(&mut open, |color| &mut reached[color.index()]);
        rows[usize::from(point.y) + 1] |= 1 << point.x;
    }
    let mut lead = 0;
    for _ in 0..REACH {
        let before = reached;
        for y in 1..=side {
            let [black, white] = [0, 1].map(|color| {
                let rows = &before[color];
                (rows[y - 1] | rows[y] << 1 | rows[y] >> 1 | rows[y + 1]) & open[y]
            });
            reached[0][y] |= black & !white;
            reached[1][y] |= white & !black;
            open[y] &= !(black | white);
            lead += black.count_ones() as i32 - white.count_ones() as i32;
        }
    }
    lead
}

fn over_chains(game: &Go, measure: impl Fn(&Board, Vertex) -> i32) -> i32 {
    let board = &game.board;
    board
        .chains()
        .map(|chain| board.stone(chain).map_or(0, Color::sign) * measure(board, chain))
        .sum()
}

/// A penalty for each liberty that a chain is short of.
fn liberties(board: &Board, chain: Vertex) -> i32 {
    (i32::from(board.liberty_count(chain)) - ENOUGH_LIBERTIES).min(0)
}

/// A penalty for each stone of a chain in atari.
fn stones_in_atari(board: &Board, chain: Vertex) -> i32 {
    if board.liberty_count(chain) == 1 {
        -i32::from(board.chain_size(chain))
    } else {
        0
    }
}

fn eyes(game: &Go) -> i32 {
    let is_eye = |vertex: Vertex, color| i32::from(game.board.surroundings(vertex).is_eye(color));
    game.board
        .empties()
        .iter()
        .map(|&vertex| is_eye(vertex, Color::Black) - is_eye(vertex, Color::White))
        .sum()
}
