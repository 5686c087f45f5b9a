//! Abalone: push six of the other side's marbles off a hexagonal board.
//!
//! Moves are written in Aba-Pro notation. An in-line move, such as `i9h8`, names the rear marble
//! and the cell that it goes to. A sideways move, such as `c5c7d6`, names both ends of the line
//! and the cell that the first end goes to.

mod board_setup;
mod criteria;
mod describe;
mod hex;
mod notation;

use super::{BoardSetup, Game, MoveError, Scoring};
use crate::board::{Color, Size};
use crate::util::{named_enum, quote};
use hex::{AXES, BOARD, Cell, Cells, STEPS, shift};

/// The square grid that the hexagon is stored and drawn in.
const SIZE: Size = Size::square(9);
const MARBLES_PER_SIDE: u32 = 14;
const PUSHED_OFF_TO_WIN: u32 = 6;
/// A game is drawn after this many moves, counting the moves of both sides.
const MAX_MOVES: u16 = 400;

named_enum! {
    /// Where the marbles start.
    #[non_exhaustive]
    pub enum Layout as "layout" {
        /// Each side starts along its own edge.
        Standard = "standard",
        /// The Belgian daisy: each side starts as two clusters of seven marbles.
        Belgian = "belgian",
    }
}

/// One to three marbles in a line, moved one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// In a sideways move, `first` and `last` are the two ends of the line. In an in-line move,
    /// both are the rear marble.
    first: Cell,
    last: Cell,
    /// The direction, which is one of [`STEPS`].
    step: i8,
}

impl Move {
    fn in_line(rear: Cell, step: i8) -> Self {
        Self {
            first: rear,
            last: rear,
            step,
        }
    }
}

/// A game of Abalone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abalone {
    marbles: [Cells; 2],
    /// How many marbles each side has lost.
    lost: [u8; 2],
    to_play: Color,
    moves_made: u16,
}

impl Abalone {
    /// A new game, with Black to play.
    pub fn new(layout: Layout) -> Self {
        let ranges = match layout {
            Layout::Standard => ["a1-5 b1-6 c3-5", "g5-7 h4-9 i5-9"],
            Layout::Belgian => [
                "a1-2 b1-3 c2-3 g7-8 h7-9 i8-9",
                "a4-5 b4-6 c5-6 g4-5 h4-6 i5-6",
            ],
        };
        Self {
            marbles: ranges.map(hex::read_ranges),
            lost: [0; 2],
            to_play: Color::Black,
            moves_made: 0,
        }
    }

    /// The marbles of the side to play, and then the opponent's.
    #[inline]
    fn sides(&self) -> (Cells, Cells) {
        (
            self.marbles[self.to_play.index()],
            self.marbles[self.to_play.opponent().index()],
        )
    }

    /// The player's own marbles that a move moves. Pushed marbles are not included.
    #[inline]
    fn moved_marbles(&self, Move { first, last, step }: Move) -> Cells {
        if first == last {
            return line_from(1 << first, self.sides().0, step);
        }
        let is_three = !AXES.contains(&((last - first) as i8));
        1 << first | 1 << last | Cells::from(is_three) << first.midpoint(last)
    }

    /// Appends the pushing moves in which the front enemy marble stands on one of `victims(step)`.
    #[inline]
    fn pushes(&self, victims: impl Fn(i8) -> Cells, moves: &mut Vec<Move>) {
        let (own, enemy) = self.sides();
        for step in STEPS {
            let [ones, twos] = hex::pushable(own, enemy, step).map(|fronts| fronts & victims(step));
            let rears =
                shift(ones, -2 * step) | (shift(ones, -3 * step) & own) | shift(twos, -4 * step);
            moves.extend(hex::each(rears).map(|rear| Move::in_line(rear, step)));
        }
    }

    /// Whether the side to play has no legal move.
    fn is_blocked(&self) -> bool {
        let (own, enemy) = self.sides();
        hex::neighbours(own) & BOARD & !(own | enemy) == 0
            && STEPS
                .iter()
                .all(|&step| hex::pushable(own, enemy, step) == [0; 2])
    }
}

/// The unbroken line of up to three `marbles` that begins at `start` and runs along `step`.
#[inline]
fn line_from(start: Cells, marbles: Cells, step: i8) -> Cells {
    let first = start & marbles;
    let second = shift(first, step) & marbles;
    first | second | (shift(second, step) & marbles)
}

impl Scoring for Abalone {}

impl Game for Abalone {
    type Move = Move;

    #[inline]
    fn to_play(&self) -> Color {
        self.to_play
    }

    fn legal_moves(&self, moves: &mut Vec<Move>) {
        if self.final_score().is_some() {
            return;
        }
        self.pushes(|_| BOARD, moves);
        let (own, enemy) = self.sides();
        for step in STEPS {
            let free = own & shift(BOARD & !(own | enemy), -step);
            moves.extend(
                hex::each(line_from(free, own, -step)).map(|rear| Move::in_line(rear, step)),
            );
            for axis in AXES.into_iter().filter(|&axis| axis != step.abs()) {
                let pairs = free & shift(free, -axis);
                for (firsts, length) in [(pairs, axis), (pairs & shift(pairs, -axis), 2 * axis)] {
                    moves.extend(hex::each(firsts).map(|first| Move {
                        first,
                        last: first + length as Cell,
                        step,
                    }));
                }
            }
        }
    }

    #[inline]
    fn play(&mut self, mv: Move) {
        let (own, enemy) = self.sides();
        let moved = self.moved_marbles(mv);
        let other = self.to_play.opponent();
        let pushed = line_from(shift(moved, mv.step), enemy, mv.step);
        self.marbles[self.to_play.index()] = (own & !moved) | shift(moved, mv.step);
        self.marbles[other.index()] = (enemy & !pushed) | (shift(pushed, mv.step) & BOARD);
        self.lost[other.index()] += u8::from(shift(pushed, mv.step) & !BOARD != 0);
        self.to_play = other;
        self.moves_made += 1;
    }

    /// Black's lead in marbles, once a side has lost six. The game is a draw if it reaches the move
    /// limit, or if the side to play cannot move.
    #[inline]
    fn final_score(&self) -> Option<f64> {
        let [black, white] = self.lost.map(u32::from);
        if black.max(white) >= PUSHED_OFF_TO_WIN {
            return Some(f64::from(white) - f64::from(black));
        }
        (self.moves_made >= MAX_MOVES || self.is_blocked()).then_some(0.0)
    }

    fn move_name(&self, Move { first, last, step }: Move) -> String {
        let cells = [
            Some(first),
            (last != first).then_some(last),
            Some(first.wrapping_add_signed(step)),
        ];
        cells
            .into_iter()
            .flatten()
            .map(|cell| self.shape().point_name(SIZE, hex::point(cell)))
            .collect()
    }

    fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let name = text.replace([' ', '-'], "").to_ascii_lowercase();
        let cells: Option<Vec<Cell>> = name.trim().as_bytes().chunks(2).map(hex::read).collect();
        let (from, other, to) = match cells.as_deref() {
            _ if self.final_score().is_some() => return Err(MoveError::game_over()),
            Some(&[rear, to]) => (rear, rear, to),
            Some(&[from, other, to]) => (from, other, to),
            _ => {
                return Err(MoveError::new(format!(
                    "{} is not a move; write c3d4 in line, or c3c5d4 sideways",
                    quote(text)
                )));
            }
        };
        let mv = Move {
            first: from.min(other),
            last: from.max(other),
            step: to as i8 - from as i8,
        };
        let why = match () {
            () if self.moves().contains(&mv) => return Ok(mv),
            () if self.sides().0 >> from & self.sides().0 >> other & 1 == 0 => {
                "does not start from marbles of yours"
            }
            () if !STEPS.contains(&mv.step) => "is more than one step",
            () if from == other => {
                "is blocked: at most three marbles move, and they push only a shorter line with room behind it"
            }
            () => "needs two or three marbles in a line, and empty cells beside them",
        };
        Err(MoveError::new(format!("{name} {why}")))
    }
}
