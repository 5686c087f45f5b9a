//! Abalone's evaluation function. `docs/games.md` defines each criterion.

use super::hex::{self, AXES, BOARD, Cells, EDGE, STEPS, WITHIN_RADIUS, neighbours, shift};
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
            |game| {
                game.lead(|own, _| {
                    WITHIN_RADIUS[..4]
                        .iter()
                        .map(|cells| count(own & cells))
                        .sum()
                })
            },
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
            |game| game.lead(|own, _| -count(own & !neighbours(own))),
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
            |game| game.lead(|own, _| count(own & !neighbours(!own))),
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
            |game| game.lead(|own, enemy| pushes(own, enemy, hex::edge_towards).map(count).sum()),
            0,
        ),
        Criterion::new("forks", |game| game.lead(forks), 0),
        Criterion::new(
            "trapped",
            |game| game.lead(|own, enemy| -count(own & EDGE & !neighbours(BOARD & !(own | enemy)))),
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

    /// Because of the move limit, the number of moves made can change the result.
    fn history_key(&self) -> u64 {
        self.moves_made.into()
    }

    fn captures(&self, moves: &mut Vec<Move>) {
        self.pushes(hex::edge_towards, moves);
    }

    /// For move ordering: pushes come first, and then longer lines that move towards the centre.
    fn promise(&self, mv: Move) -> i32 {
        let before = self.moved_marbles(mv);
        let after = shift(before, mv.step);
        8 * i32::from(after & self.sides().1 != 0) + count(before) + count(after & WITHIN_RADIUS[2])
            - count(before & WITHIN_RADIUS[2])
    }
}

impl Abalone {
    /// Black's measure minus White's. `measure` is given one side's marbles, and then the enemy's.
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

/// Counts `cells(axis)` for each of the three axes, and adds up the counts.
#[inline]
fn along_axes(cells: impl Fn(i8) -> Cells) -> i32 {
    AXES.into_iter().map(|axis| count(cells(axis))).sum()
}

/// The number of steps that single marbles can take.
fn mobility(own: Cells, enemy: Cells) -> i32 {
    STEPS
        .into_iter()
        .map(|step| count(shift(own, step) & BOARD & !(own | enemy)))
        .sum()
}

/// A penalty for each marble on the edge that touches two or more enemy marbles.
fn danger(own: Cells, enemy: Cells) -> i32 {
    let touch = |(once, twice): (Cells, Cells), step| {
        (
            once | shift(enemy, step),
            twice | (once & shift(enemy, step)),
        )
    };
    -count(own & EDGE & STEPS.into_iter().fold((0, 0), touch).1)
}

/// A penalty for each line of the board that holds a marble, along all three axes.
fn compactness(own: Cells, _: Cells) -> i32 {
    // A marble lies on three lines, one for each axis. Each line of the board has its own bit.
    let lines =
        |cell: u8| 1 << (cell / 10) | 1 << (16 + cell % 10) | 1 << (40 + cell % 10 - cell / 10);
    -(hex::each(own)
        .map(lines)
        .fold(0_u64, |all, line| all | line)
        .count_ones() as i32)
}

/// For each direction, the front enemy marbles that can be pushed and stand on `victims(step)`.
fn pushes(own: Cells, enemy: Cells, victims: impl Fn(i8) -> Cells) -> impl Iterator<Item = Cells> {
    STEPS.into_iter().map(move |step| {
        hex::pushable(own, enemy, step)
            .into_iter()
            .fold(0, |all, fronts| all | fronts)
            & victims(step)
    })
}

/// The number of enemy marbles that can be pushed off the board, not counting the first.
fn forks(own: Cells, enemy: Cells) -> i32 {
    (count(pushes(own, enemy, hex::edge_towards).fold(0, |all, fronts| all | fronts)) - 1).max(0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;
    use crate::game::abalone::Layout;

    #[test]
    fn three_push_two_off_the_edge_and_the_criteria_see_it() {
        let mut game = Abalone {
            marbles: ["e5-7 c2-3", "e8-9 c1-1 i5-5"].map(hex::read_ranges),
            ..Abalone::new(Layout::Standard)
        };
        let measures: Vec<_> = Abalone::CRITERIA
            .iter()
            .map(|criterion| (criterion.name(), criterion.measure(&game)))
            .collect();
        for expected in [
            ("centre", 11),
            ("cohesion", 2),
            ("edge", 3),
            ("isolated", 2),
            ("chains", 1),
            ("ejections", 2),
            ("forks", 1),
        ] {
            assert!(measures.contains(&expected), "{expected:?} in {measures:?}");
        }
        assert!(game.parse_move("e6e7").is_err());
        game.play(game.parse_move("e5e6").unwrap());
        assert_eq!(
            (game.marbles, game.lost),
            (
                ["e6-8 c2-3", "e9-9 c1-1 i5-5"].map(hex::read_ranges),
                [0, 1]
            )
        );
    }
}
