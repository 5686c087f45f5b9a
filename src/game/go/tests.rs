//! The rules against a slow, obvious version, and against published counts.

use std::collections::{BTreeSet, HashSet};

use super::*;
use crate::board::Size;
use crate::game::{BoardSetup, Stones};
use crate::game::{GameKind, Scoring, Setup};
use crate::util::random;

/// The points connected to `seed` that hold the same thing, and the points round them.
fn group(stones: &Stones, seed: Point) -> (BTreeSet<Point>, BTreeSet<Point>) {
    let mut inside = BTreeSet::new();
    let mut border = BTreeSet::new();
    let mut todo = vec![seed];
    while let Some(point) = todo.pop() {
        match stones.get(point) {
            Some(&stone) if stone != stones[seed] => drop(border.insert(point)),
            Some(_) if inside.insert(point) => todo.extend(point.beside()),
            _ => {}
        }
    }
    (inside, border)
}

fn liberties(stones: &Stones, seed: Point) -> usize {
    group(stones, seed)
        .1
        .into_iter()
        .filter(|&point| stones[point].is_none())
        .count()
}

fn slow_play(stones: &Stones, color: Color, point: Point) -> Option<Stones> {
    let mut after = stones.clone();
    after[point].replace(color).is_none().then_some(())?;
    for side in point.beside() {
        if after.get(side) == Some(&Some(color.opponent())) && liberties(&after, side) == 0 {
            group(&after, side)
                .0
                .into_iter()
                .for_each(|stone| after[stone] = None);
        }
    }
    (liberties(&after, point) > 0).then_some(after)
}

fn slow_area(stones: &Stones, color: Color) -> i32 {
    let counts = |&(point, stone): &(Point, &Option<Color>)| {
        let only_ours = |border: BTreeSet<Point>| {
            !border.is_empty() && border.iter().all(|&point| stones[point] == Some(color))
        };
        stone.map_or_else(|| only_ours(group(stones, point).1), |stone| stone == color)
    };
    stones.iter().filter(counts).count() as i32
}

/// A position from its rows of `X`, `O` and `.`, and then the side to play.
pub(crate) fn position(text: &str) -> Go {
    let marks = text.chars().filter(|mark| !mark.is_whitespace()).count();
    let mut game = Go::new(marks.isqrt() as u8, 0.0).unwrap();
    game.read_position(text, GameKind::Go).unwrap();
    game
}

fn after(size: u8, moves: &str) -> Go {
    let mut game = Go::new(size, 0.0).unwrap();
    moves
        .split_whitespace()
        .for_each(|text| game.play(game.parse_move(text).unwrap()));
    game
}

#[test]
fn random_games_agree_with_the_slow_rules() {
    let mut rng = random::seeded(2);
    for size in [2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 5, 5, 6, 7, 9, 19] {
        let mut game = Go::new(size, 0.5).unwrap();
        let mut history = vec![game.stones()];
        for _ in 0..(3 * game.board.size().area() + 30).min(420) {
            let stones = history.last().unwrap().clone();
            let color = game.to_play;
            let result = |point| slow_play(&stones, color, point).filter(|s| !history.contains(s));
            let legal: Vec<Point> = stones
                .size()
                .points()
                .filter(|&p| result(p).is_some())
                .collect();
            assert_eq!(game.placements().collect::<Vec<_>>(), legal);
            assert_eq!(
                game.board.hash(),
                Board::new(size.into(), |point| stones[point]).hash()
            );
            if size <= 9 {
                for (point, _) in stones.iter().filter(|(_, stone)| stone.is_some()) {
                    let chain = game.board.chain(game.board.vertex(point));
                    assert_eq!(
                        usize::from(game.board.liberty_count(chain)),
                        liberties(&stones, point)
                    );
                }
                let lead = slow_area(&stones, Color::Black) - slow_area(&stones, Color::White);
                assert_eq!(game.area_lead(), lead);
            }
            let point = random::pick(&mut rng, &legal);
            history.extend(point.and_then(result));
            game.play(point.map_or(Move::Pass, Move::Place));
            assert_eq!(&game.stones(), history.last().unwrap());
        }
    }
}

#[test]
fn a_swing_equals_the_difference_of_two_counts() {
    let mut rng = random::seeded(3);
    for size in [2, 3, 4, 5, 7, 7, 7, 9, 9, 13] {
        let mut game = Go::new(size, 0.0).unwrap();
        while let Some(mv) = random::pick(&mut rng, &game.moves()).filter(|_| game.seen.len() < 200)
        {
            let board = &game.board;
            let color = game.to_play;
            let mut before = AreaMap::of(board);
            let is_quiet = |&&v: &&Vertex| board.is_legal(color, v) && !board.captures(color, v);
            for &vertex in board.empties().iter().filter(is_quiet) {
                let mut played = board.clone();
                played.play(color, vertex);
                let after = AreaMap::of(&played);
                let gained = after.area(color) - before.area(color);
                let taken = before.area(color.opponent()) - after.area(color.opponent());
                assert_eq!(before.area_change(board, color, vertex), (gained, taken));
            }
            game.play(mv);
        }
    }
}

#[test]
fn reachable_positions_match_tromps_counts() {
    for (size, count) in [(2, 57), (3, 12_675)] {
        let mut todo = vec![Board::new(size, |_| None)];
        let mut seen = HashSet::from([0]);
        while let Some(board) = todo.pop() {
            for (&vertex, &color) in board
                .empties()
                .iter()
                .flat_map(|v| Color::ALL.iter().map(move |c| (v, c)))
            {
                if !board.is_suicide(color, vertex) && seen.insert(board.hash_after(color, vertex))
                {
                    todo.push(board.clone());
                    todo.last_mut().unwrap().play(color, vertex);
                }
            }
        }
        assert_eq!(seen.len(), count, "{}", Size::square(size));
    }
}

#[test]
fn a_wrong_move_says_why() {
    let why = |game: &Go, text| game.parse_move(text).unwrap_err().to_string();
    let ko = after(5, "B1 C1 A2 D2 B3 C3 C2 B2");
    assert_eq!(why(&ko, "c2"), "C2 retakes the ko; play elsewhere first");
    assert_eq!(why(&ko, "b2"), "B2 is occupied");
    assert!(why(&after(5, "A2 E5 B1"), "a1").starts_with("A1 is suicide"));
    assert!(why(&after(2, "A1 B2 A2 B1 A1 A2"), "A1").contains("superko"));
    assert_eq!(why(&after(5, "pass pass"), "a1"), "the game is over");
}

#[test]
fn retaking_a_stone_that_captured_two_is_not_ko() {
    let game = after(5, "A2 A1 B2 B1 E5 C2 E4 D1 C1");
    assert_eq!(game.prisoners(Color::Black), 2);
    let retake = game.parse_move("B1").unwrap();
    assert!(game.board.is_legal(Color::White, game.vertex(retake)));
}

#[test]
fn two_passes_end_the_game_and_komi_counts() {
    let mut game = after(3, "B2 pass");
    game.set_komi(7.5).unwrap();
    assert_eq!(game.final_score(), None);
    game.play(Move::Pass);
    assert_eq!((game.final_score(), game.moves()), (Some(1.5), vec![]));
}

fn under(rules: Rules, rows: &[&str], to_play: char) -> Go {
    let mut game = Go::new(rows.len() as u8, 0.0).unwrap();
    game.read_position(&format!("{} {to_play}", rows.concat()), GameKind::Go)
        .unwrap();
    game.with_rules(rules)
}

fn allows_the_last(mut game: Go, names: &str) -> bool {
    let (before, last) = names.rsplit_once(' ').unwrap();
    for name in before.split(' ') {
        game.play(game.parse_move(name).unwrap());
    }
    game.parse_move(last).is_ok()
}

#[test]
fn each_set_of_rules_has_its_own_ko() {
    let ko = [".XO..", "XO.O.", ".XO..", ".....", "....."];
    // Three kos in a column: six captures bring back the position, with the same side to play.
    let triple = [
        ".XO.....", "XO.O....", ".XO.....", "X.XO....", ".XO.....", "XO.O....", ".XO.....",
        "........",
    ];
    // Black gives two stones and takes one: the position comes back, with the other side to play.
    let sending_two = [".X.X.", "OOXX.", ".....", ".....", "....."];
    for &rules in Rules::ALL {
        let allows = |rows: &[&str], names| allows_the_last(under(rules, rows, 'X'), names);
        assert!(
            !allows(&ko, "C4 B4") && allows(&ko, "C4 E1 A1 B4"),
            "{rules}"
        );
        assert_eq!(
            allows(&triple, "C7 B5 C3 B7 C5 B3"),
            rules == Rules::Japanese,
            "{rules}"
        );
        let is_positional = matches!(rules, Rules::Area | Rules::Chinese);
        assert_eq!(allows(&sending_two, "A5 C5 B5"), !is_positional, "{rules}");
    }
}

#[test]
fn japanese_rules_count_prisoners_and_nothing_in_a_seki() {
    // Each inner group has one eye, at A7 and E7, and they share C7. Black's outer one has the bottom right.
    let seki = [
        ".X.O.OX", "XXXOOOX", "OOOXXXX", "..OX.X.", "..OXXXX", "..OX.O.", "..OX...",
    ];
    let count = |rules| under(rules, &seki, 'X').count(vec![Point::new(5, 5)]);
    let japanese = count(Rules::Japanese);
    let chinese = count(Rules::Chinese);
    assert_eq!(
        [Color::Black, Color::White].map(|color| japanese.total(color)),
        [8.0 + 1.0, 8.0]
    );
    assert_eq!(
        [Color::Black, Color::White].map(|color| chinese.total(color)),
        [18.0 + 9.0, 12.0 + 9.0]
    );
    assert_eq!(
        under(Rules::Japanese, &seki, 'X').likely_dead(),
        [Point::new(5, 5)]
    );

    // A neutral point that nobody filled makes no seki, even beside a chain with one eye.
    let dame = [".X.O.", "XX.O.", "..XO.", "XXXO.", "..XO."];
    assert_eq!(
        under(Rules::Japanese, &dame, 'X')
            .count(Vec::new())
            .area(Color::Black),
        5
    );
}

#[test]
fn each_set_of_rules_makes_up_for_a_handicap_in_its_own_way() {
    let lead = |&rules| {
        Go::start(&Setup {
            rules: Some(rules),
            handicap: Some(4),
            ..Setup::default()
        })
        .unwrap()
        .lead()
    };
    assert_eq!(
        Rules::ALL.iter().map(lead).collect::<Vec<_>>(),
        [80.5, 76.5, 76.5, 77.5]
    );
}
