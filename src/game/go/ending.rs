//! Whether a game is ready to end, as an engine sees it before it passes.

use super::tactics::is_self_atari;
use super::{Go, Vertex};
use crate::board::{Color, Point};
use crate::game::Ownership;

pub(crate) struct Ending<'a> {
    game: &'a Go,
    ownership: &'a Ownership,
    dead: Vec<Point>,
    /// Dead stones count as alive.
    counts_as_it_stands: bool,
}

impl<'a> Ending<'a> {
    pub fn new(game: &'a Go, ownership: &'a Ownership, counts_as_it_stands: bool) -> Self {
        Self {
            game,
            ownership,
            dead: game.dead_stones(ownership),
            counts_as_it_stands,
        }
    }

    fn counted(&self) -> Go {
        if self.counts_as_it_stands {
            self.game.clone()
        } else {
            self.game.without(&self.dead)
        }
    }

    /// The lead of the side to play, if the game ended now.
    pub fn lead(&self) -> f64 {
        self.counted().lead() * f64::from(self.game.to_play.sign())
    }

    /// Whether too few stones have been played to end the game, however sure the winner may be.
    pub fn is_too_soon(&self) -> bool {
        let placed = |&color: &Color| {
            usize::from(self.game.board.stone_count(color)) + self.game.prisoners(color) as usize
        };
        let area = self.game.board.size().area();
        area > 9 && 5 * Color::ALL.iter().map(placed).sum::<usize>() < area
    }

    pub fn has_stones_to_take(&self) -> bool {
        self.counts_as_it_stands && self.dead.iter().any(|&point| self.is_theirs(point))
    }

    fn is_theirs(&self, point: Point) -> bool {
        self.game.stone(point) == Some(self.game.to_play.opponent())
    }

    /// The liberties of the opponent's dead stones.
    pub fn attacks_on_the_dead(&self) -> Vec<Vertex> {
        let board = &self.game.board;
        let is_dead_enemy = |&side: &Vertex| {
            board.stone(side).is_some()
                && self.is_theirs(board.point(side))
                && self.dead.contains(&board.point(side))
        };
        board
            .empties()
            .iter()
            .copied()
            .filter(|&vertex| board.sides(vertex).iter().any(is_dead_enemy))
            .collect()
    }

    /// Whether counting now would give each point to the side that would get it by playing on, or
    /// to nobody in a seki.
    pub fn is_settled(&self) -> bool {
        let counted = self.counted();
        counted.owners().iter().all(|(point, &owner)| match owner {
            Some(_) => owner == self.ownership.likely_owner(point),
            None => Color::ALL
                .iter()
                .all(|&color| is_self_atari(&counted.board, color, counted.board.vertex(point))),
        })
    }
}
