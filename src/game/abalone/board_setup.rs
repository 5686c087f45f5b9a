//! Abalone's board as a grid of stones, for drawing it and for setting up positions.

use super::hex::{self, BOARD, Cells};
use super::{Abalone, MARBLES_PER_SIDE, SIZE};
use crate::board::{Color, Grid, Size};
use crate::game::{BoardSetup, Shape, Stones};

impl BoardSetup for Abalone {
    fn shape(&self) -> Shape {
        Shape::Hexagon
    }

    fn board_size(&self) -> Size {
        SIZE
    }

    fn stones(&self) -> Stones {
        let has = |color: Color, point| self.marbles[color.index()] >> hex::cell(point) & 1 == 1;
        Grid::from_fn(SIZE, |point| {
            Color::ALL.iter().copied().find(|&color| has(color, point))
        })
    }

    fn set_stones(&mut self, stones: &Stones) {
        let marbles_of = |color| {
            stones
                .iter()
                .filter(|(_, stone)| **stone == Some(color))
                .map(|(point, _)| 1 << hex::cell(point))
                .sum::<Cells>()
        };
        self.marbles = [Color::Black, Color::White].map(|color| marbles_of(color) & BOARD);
        self.lost = self
            .marbles
            .map(|marbles| MARBLES_PER_SIDE.saturating_sub(marbles.count_ones()) as u8);
    }

    fn set_to_play(&mut self, color: Color) {
        self.to_play = color;
    }
}
