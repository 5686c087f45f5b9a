//! Agreeing on dead stones after two passes.

use crate::agent::Ownership;
use crate::board::{Color, Point};
use crate::game::go::Go;
use crate::game::{MoveError, Playable, Stones};

/// A finished game of Go, with the stones that are marked as dead.
#[derive(Clone, Debug)]
pub(crate) struct Scoring {
    pub game: Go,
    pub dead: Vec<Point>,
}

impl Scoring {
    /// Marks the stones that the engine thinks are dead.
    pub fn propose(game: &Go) -> Self {
        Self { game: game.clone(), dead: Ownership::estimate(game).dead_stones(game) }
    }

    /// Counts every stone as alive.
    pub fn as_it_stands(game: &Go) -> Self {
        Self { game: game.clone(), dead: Vec::new() }
    }

    /// Marks the chain on a point as dead, or as alive again.
    pub fn toggle(&mut self, point: Point) -> Result<(), MoveError> {
        let (board, name) = (self.game.board(), self.game.board_size().name(point));
        self.game
            .stone(point)
            .ok_or_else(|| MoveError::new(format!("there is no stone on {name}")))?;
        let chain: Vec<Point> = board
            .stones(board.chain(board.vertex(point)))
            .map(|stone| board.point(stone))
            .collect();
        if self.dead.contains(&point) {
            self.dead.retain(|stone| !chain.contains(stone));
        } else {
            self.dead.extend(chain);
        }
        Ok(())
    }

    /// The side that each point counts for.
    pub fn owners(&self) -> Stones {
        self.game.without(&self.dead).owners()
    }

    pub fn area(&self, color: Color) -> usize {
        self.owners().cells().iter().filter(|&&owner| owner == Some(color)).count()
    }

    /// Black's lead, with komi.
    pub fn lead(&self) -> f64 {
        self.game.without(&self.dead).lead()
    }

    pub fn dead_names(&self) -> String {
        self.dead
            .iter()
            .map(|&point| self.game.board_size().name(point))
            .collect::<Vec<_>>()
            .join(" ")
    }
}
