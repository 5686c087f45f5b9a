mod minimax;

use std::collections::BTreeSet;

use super::*;
use crate::game::Scoring;

const ENOUGH: Limits = Limits::of_positions(500_000);

/// A 19×19 board with these rows in its top left corner.
fn corner(rows: &str, to_play: Color) -> Go {
    let mut stones = Vec::new();
    for (y, row) in (0..).zip(rows.split_whitespace()) {
        for (x, mark) in (0..).zip(row.chars()) {
            let stone = "XO".find(mark).map(|index| Color::ALL[index]);
            stones.push((Point::new(x, y), stone));
        }
    }
    let mut game = Go::new(19, 0.0).unwrap();
    game.set_up(stones, to_play).unwrap();
    game
}

/// The status, and the right moves in alphabetical order.
fn answer(game: &Go, hints: Hints) -> String {
    let solution = solve(game, hints, ENOUGH).unwrap();
    let names = solution
        .right
        .iter()
        .map(|&point| game.board().size().name(point));
    let mut words = vec![solution.status.unwrap().to_string()];
    words.extend(names.collect::<BTreeSet<_>>());
    words.join(" ")
}

#[test]
fn the_shapes_of_every_textbook_get_their_status() {
    use Color::{Black, White};
    for (name, rows, to_play, expected) in [
        ("straight three", "...OX OOOOX XXXXX", Black, "dead B19"),
        ("straight three", "...OX OOOOX XXXXX", White, "alive B19"),
        ("straight four", "....OX OOOOOX XXXXXX", Black, "alive"),
        ("square four", "..OX ..OX OOOX XXXX", White, "dead"),
        ("bulky five", "...OX ..OOX OOOXX XXXX", Black, "dead B19"),
        (
            "bent four in the corner",
            "XXX.OX .OOOOX OOXXXX XXX",
            White,
            "dead",
        ),
        (
            "the same, away from the corner",
            "XO.XXXOX XOOOO.OX XXXXOOOX ...XXXXX",
            White,
            "seki",
        ),
        ("L group", "..... ...OX .OOOX .XXXX", White, "dead"),
        (
            "rectangular six, no liberty",
            "...OX ...OX OOOOX XXXXX",
            Black,
            "dead B18",
        ),
        (
            "rectangular six, one liberty",
            "...O.X ...OXX OOOOX XXXXX",
            Black,
            "ko B19",
        ),
        (
            "rectangular six, two liberties",
            "...O.X ...O.X OOOOXX XXXXX",
            Black,
            "alive",
        ),
        ("seki", "XO.XXX.OX XOOOOOOOX XXXXXXXXX", Black, "seki"),
    ] {
        let found = answer(&corner(rows, to_play), Hints::default());
        assert_eq!(found, expected, "{name}, {to_play} to play");
    }
}

#[test]
fn a_ladder_is_followed_across_the_board() {
    let mut game = corner(". . . . ....XX ...XO", Color::Black);
    let start = Point::new(4, 6);
    let hints = Hints {
        target: Some(Point::new(4, 5)),
        region: None,
    };
    let ladder = solve(&game, hints, ENOUGH).unwrap();
    assert_eq!(
        (ladder.status, ladder.best),
        (Some(Status::Dead), Some(start))
    );
    // The line is legal, and runs to the far side.
    let mut played = game.clone();
    for &mv in &ladder.line {
        played.check_move(mv).unwrap();
        played.play(mv);
    }
    assert!(played.chain_at(Point::new(4, 5)).len() > 20 || played.prisoners(Color::Black) > 20);

    // A white stone in its way breaks the ladder.
    game.set_up([(Point::new(12, 12), Some(Color::White))], Color::Black)
        .unwrap();
    let broken = solve(&game, hints, Limits::of_positions(20_000)).unwrap();
    assert!(!broken.right.contains(&start));
}

#[test]
fn whoever_starts_an_even_capturing_race_wins_it() {
    // Each of the two chains on the second line has two liberties, and neither has an eye.
    let rows = ".O....X. .OXXOOX. .OOOXXX.";
    let target = Some(Point::new(4, 1));
    let status = |to_play| {
        solve(
            &corner(rows, to_play),
            Hints {
                target,
                region: None,
            },
            ENOUGH,
        )
        .unwrap()
        .status
    };
    assert_eq!(status(Color::Black), Some(Status::Dead));
    assert_eq!(status(Color::White), Some(Status::Alive));
}

#[test]
fn a_search_that_is_cut_short_proves_nothing_but_still_gives_a_move() {
    let game = corner("....... ....... .OOOOOX .XXXXXX", Color::Black);
    let solution = solve(&game, Hints::default(), Limits::of_positions(1000)).unwrap();
    assert_eq!(solution.status, None);
    assert!(solution.right.is_empty() && solution.best.is_some());
    assert!(solution.positions < 2000);
}

#[test]
fn a_group_with_a_way_out_is_not_taken_to_be_shut_in() {
    for (rows, expected) in [
        ("OOOO XXXX", Some(Status::Alive)),
        (".OOO .XXXX", None),
        (". . .XX .OX .OX .OX .OX", None),
    ] {
        let game = corner(&format!(". {rows}"), Color::White);
        let solution = solve(&game, Hints::default(), ENOUGH).unwrap();
        assert_eq!(solution.problem.defender, Color::White);
        assert_eq!(solution.status, expected, "{rows}");
    }
}

#[test]
fn a_group_that_can_crawl_past_the_region_is_not_proven_dead() {
    let status = |rows| {
        let solution = solve(&corner(rows, Color::White), Hints::default(), ENOUGH).unwrap();
        assert!(solution.status.is_some() || solution.best.is_some());
        solution.status
    };
    assert_eq!(status(". . .OOX.X .XXX"), None);
    // The same wall, once it comes down to the second line.
    assert_eq!(status(". ...X .OOX.X .XXX"), Some(Status::Dead));
}

#[test]
fn a_move_is_judged_by_the_position_after_it() {
    let game = corner("...OX OOOOX XXXXX", Color::Black);
    let solution = solve(&game, Hints::default(), ENOUGH).unwrap();
    let is_right = |name| {
        let mut after = game.clone();
        after.play(after.parse_move(name).unwrap());
        solution.is_kept_by(&solve_next(&after, &solution.problem, ENOUGH))
    };
    assert_eq!(
        ["A19", "B19", "C19", "K10"].map(is_right),
        [false, true, false, false].map(Some)
    );
}
