//! Random play to the end of the game, on the fast board.

use crate::board::Color;
use crate::game::Game;
use crate::game::go::{Board, Go, NONE, Surroundings, Vertex};
use crate::util::random::{self, Rng};

impl Go {
    /// Black's mean lead over `count` games of random play from here, in which neither side fills
    /// its own eyes: the plainest Monte Carlo estimate. The games keep to simple ko only.
    pub fn random_playouts(&self, count: u32, seed: u64) -> f64 {
        let mut board = self.board().clone();
        let mut rng = random::seeded(seed);
        let mut total = 0_i64;
        for _ in 0..count {
            board.clone_from(self.board());
            let mut color = self.to_play();
            let mut passes = 0;
            for _ in 0..board.playout_limit() {
                let vertex = board.random_move(color, &mut rng, Some);
                board.play(color, vertex);
                color = color.opponent();
                passes = if vertex == NONE { passes + 1 } else { 0 };
                if passes == 2 {
                    break;
                }
            }
            total += i64::from(board.played_out_lead());
        }
        total as f64 / f64::from(count.max(1)) - self.head_start()
    }
}

impl Board {
    /// The moves after which a playout is taken to be going round a cycle of kos.
    pub fn playout_limit(&self) -> usize {
        3 * self.size().area()
    }

    /// Tries the legal points that are not one's own eye, from a random one on, until `choose`
    /// turns one into a move. If it never does, the move is a pass.
    #[inline]
    pub fn random_move(
        &self,
        color: Color,
        rng: &mut Rng,
        mut choose: impl FnMut(Vertex) -> Option<Vertex>,
    ) -> Vertex {
        let empties = self.empties();
        let mut index = random::below(rng, empties.len());
        for _ in 0..empties.len() {
            let vertex = empties[index];
            let around = self.surroundings(vertex);
            if (around.empty() & Surroundings::SIDES != 0
                || (!around.is_eye(color) && self.is_legal(color, vertex)))
                && let Some(chosen) = choose(vertex)
            {
                return chosen;
            }
            index = if index + 1 == empties.len() {
                0
            } else {
                index + 1
            };
        }
        NONE
    }

    /// 1 for Black, −1 for White or 0, on a board where every territory is down to single points.
    #[inline]
    pub fn played_out_owner(&self, vertex: Vertex) -> i32 {
        let encloses = |color| {
            i32::from(!self.surroundings(vertex).stones_or_edge(color) & Surroundings::SIDES == 0)
        };
        self.stone(vertex)
            .map_or(encloses(Color::Black) - encloses(Color::White), Color::sign)
    }

    /// Black's area less White's on such a board.
    pub fn played_out_lead(&self) -> i32 {
        let stones =
            i32::from(self.stone_count(Color::Black)) - i32::from(self.stone_count(Color::White));
        stones
            + self
                .empties()
                .iter()
                .map(|&vertex| self.played_out_owner(vertex))
                .sum::<i32>()
    }
}
