//! How an Abalone position is judged. `docs/games.md` defines each criterion.

use super::hex::{self, AXES, BOARD, Cells, DISCS, EDGE, STEPS, around, shift};
use super::{Abalone, Move};
use crate::game::{Criterion, Evaluate, Style};
use crate::util::random::scramble;

impl Evaluate for Abalone {
    const CRITERIA: &'static [Criterion<Self>] = &[
        Criterion::new(
            "pushed-off",
            |game| i32::from(game.lost[1]) - i32::from(game.lost[0]),
            2000,
        ),
        Criterion::new(
            "centre",
            |game| game.lead(|own, _| DISCS[..4].iter().map(|disc| count(own & disc)).sum()),
            6,
        ),
        Criterion::new(
            "cohesion",
            |game| game.lead(|own, _| along_axes(|axis| own & shift(own, axis))),
            4,
        ),
        Criterion::new("edge", |game| game.lead(|own, _| -count(own & EDGE)), 8),
        Criterion::new("mobility", |game| game.lead(mobility), 2),
        Criterion::new(
            "isolated",
            |game| game.lead(|own, _| -count(own & !around(own))),
            18,
        ),
        Criterion::new("danger", |game| game.lead(danger), 14),
        Criterion::new(
            "chains",
            |game| {
                game.lead(|own, _| along_axes(|axis| own & shift(own, axis) & shift(own, -axis)))
            },
            10,
        ),
        Criterion::new(
            "fortresses",
            |game| game.lead(|own, _| count(own & !around(!own))),
            20,
        ),
        Criterion::new("compactness", |game| game.lead(compactness), 0),
        Criterion::new(
            "pushes",
            |game| game.lead(|own, enemy| pushes(own, enemy, |_| BOARD).map(count).sum()),
            0,
        ),
        Criterion::new(
            "ejections",
            |game| game.lead(|own, enemy| pushes(own, enemy, hex::brink).map(count).sum()),
            0,
        ),
        Criterion::new("forks", |game| game.lead(forks), 0),
        Criterion::new(
            "trapped",
            |game| game.lead(|own, enemy| -count(own & EDGE & !around(BOARD & !(own | enemy)))),
            0,
        ),
    ];
    const STYLES: &'static [Style] = &[
        (
            "offensive",
            &[
                ("centre", [9; 3]),
                ("cohesion", [2; 3]),
                ("danger", [24; 3]),
                ("pushes", [12; 3]),
            ],
        ),
        (
            "defensive",
            &[
                ("cohesion", [8; 3]),
                ("edge", [14; 3]),
                ("fortresses", [40; 3]),
            ],
        ),
        (
            "experimental",
            &[
                ("compactness", [20; 3]),
                ("pushes", [20; 3]),
                ("ejections", [120; 3]),
                ("forks", [60; 3]),
                ("trapped", [40; 3]),
            ],
        ),
    ];
    const POINT: i32 = 2000;

    fn key(&self) -> u64 {
        let halves = self
            .marbles
            .into_iter()
            .flat_map(|marbles| [marbles as u64, (marbles >> 64) as u64]);
        halves.fold(self.to_play as u64, |key, half| scramble(key ^ half))
    }

    /// The move limit makes the count of moves part of the position.
    fn history_key(&self) -> u64 {
        self.moves_made.into()
    }

    fn captures(&self, moves: &mut Vec<Move>) {
        self.pushes(hex::brink, moves);
    }

    /// Pushes first, and then longer lines that move towards the centre.
    fn promise(&self, mv: Move) -> i32 {
        let (before, after) = (self.group(mv), shift(self.group(mv), mv.step));
        8 * i32::from(after & self.sides().1 != 0) + count(before) + count(after & DISCS[2])
            - count(before & DISCS[2])
    }
}

impl Abalone {
    /// A measure of one side's marbles among the other's: Black's less White's.
    #[inline]
    fn lead(&self, measure: impl Fn(Cells, Cells) -> i32) -> i32 {
        let [black, white] = self.marbles;
        measure(black, white) - measure(white, black)
    }
}

#[inline]
fn count(cells: Cells) -> i32 {
    cells.count_ones() as i32
}

#[inline]
fn along_axes(cells: impl Fn(i8) -> Cells) -> i32 {
    AXES.into_iter().map(|axis| count(cells(axis))).sum()
}

fn mobility(own: Cells, enemy: Cells) -> i32 {
    STEPS
        .into_iter()
        .map(|step| count(shift(own, step) & BOARD & !(own | enemy)))
        .sum()
}

fn danger(own: Cells, enemy: Cells) -> i32 {
    let touch = |(once, twice): (Cells, Cells), step| {
        (
            once | shift(enemy, step),
            twice | (once & shift(enemy, step)),
        )
    };
    -count(own & EDGE & STEPS.into_iter().fold((0, 0), touch).1)
}

fn compactness(own: Cells, _: Cells) -> i32 {
    // The line that a marble is on along each axis, as a bit in that axis's part of a word.
    let lines =
        |cell: u8| 1 << (cell / 10) | 1 << (16 + cell % 10) | 1 << (40 + cell % 10 - cell / 10);
    -(hex::each(own)
        .map(lines)
        .fold(0_u64, |all, line| all | line)
        .count_ones() as i32)
}

/// For each direction, the front marbles that can be pushed and are among `victims(step)`.
fn pushes(own: Cells, enemy: Cells, victims: impl Fn(i8) -> Cells) -> impl Iterator<Item = Cells> {
    STEPS.into_iter().map(move |step| {
        hex::pushable(own, enemy, step)
            .into_iter()
            .fold(0, |all, fronts| all | fronts)
            & victims(step)
    })
}

fn forks(own: Cells, enemy: Cells) -> i32 {
    (count(pushes(own, enemy, hex::brink).fold(0, |all, fronts| all | fronts)) - 1).max(0)
}
