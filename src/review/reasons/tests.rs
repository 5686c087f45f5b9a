//! Each kind of reason has a position in which it holds, and a near miss in which it does not.

use super::ReasonKind::*;
use super::*;
use crate::game::go::tests::position;

// Positions from games between gomaze's own players.
const TWO_IN_ATARI: &str =
    "......... ....X.... .....X... ..OXXOXO. ..OXOOXO. ..X.XOOX. ...XO.OX. ......... .........";
const BEFORE_THE_CUT: &str =
    "......... ......... .....X... ..O.XOX.. ..O..OXO. ..X.XOOX. ......OX. ......... .........";
const SHORT_OF_LIBERTIES: &str =
    "......... .....XO.. .....XO.. ....XO.O. ....XO.X. .OX.XOXO. .OOX.X.X. .OX...... .........";
const CORNER_IN_DANGER: &str =
    "......... .....XO.O .OXO.XOO. .X.XXOXOX .XX.X.XX. .OX.X.X.X OOOX.X.X. .OXXO...O ..X......";
const NEARLY_OVER: &str =
    ".OOX.O.X. O.OXXXXX. OOXXXXOOO XXOXXO.O. .X.XOO.OO ..XXXOOX. ...XOOOX. ..XO.OX.. ..XOO..X.";
const OPENING: &str =
    "......... ..O...... .X....... ..OO.OO.. ..OX..... .XX.XX... ...X..... ......... .........";

/// White's stone at C3 has two liberties, and a ladder would run to the top right.
const LADDER: &str =
    "......... ..O...... ......... ......... ......... ......... .XO...... ..XX..O.. .........";

/// A position with more stones on it, as in "XC4 OG7".
fn with(rows: &str, stones: &str, to_play: &str) -> Go {
    let mut game = position(&format!("{rows} {to_play}"));
    let stone = |text: &str| {
        let color = if text.starts_with('X') {
            Color::Black
        } else {
            Color::White
        };
        (
            game.read_move(&text[1..]).unwrap().point().unwrap(),
            Some(color),
        )
    };
    let stones: Vec<_> = stones.split_whitespace().map(stone).collect();
    game.set_up(stones, game.to_play()).unwrap();
    game
}

/// The move that was played and the best move each begin a line.
fn explain(game: &Go, played: &str, best: &str) -> Explanation {
    let names = |line: &str| line.split(' ').map(str::to_owned).collect::<Vec<_>>();
    let played = names(played);
    let choice = Choice {
        before: game,
        played: game.parse_move(&played[0]).unwrap(),
        best_line: &names(best),
        reply_line: &played[1..],
        earlier_reasons: &[],
    };
    choice.explain()
}

/// The stones that the reason of this kind concerns, if there is such a reason.
fn stones(kind: ReasonKind, game: &Go, played: &str, best: &str) -> Option<String> {
    let reasons = explain(game, played, best).reasons;
    let reason = reasons.iter().find(|reason| reason.kind == kind)?;
    let names = reason
        .stones
        .iter()
        .map(|&stone| game.board().size().name(stone));
    Some(names.collect::<Vec<_>>().join(" "))
}

#[test]
fn an_atari_is_ignored_only_if_the_stones_could_be_saved() {
    let game = with(TWO_IN_ATARI, "", "X");
    assert_eq!(stones(Atari, &game, "D4 G7", "G7").unwrap(), "G6 G5");
    let caught = with(LADDER, "XC4", "O");
    assert_eq!(stones(Atari, &caught, "A1 D3", "D3 E3 D4 D5"), None);
}

#[test]
fn a_self_atari_is_one_that_can_be_captured() {
    let game = with(SHORT_OF_LIBERTIES, "", "O");
    assert_eq!(
        stones(SelfAtari, &game, "G5 G6", "H8").unwrap(),
        "F6 F5 G5 F4"
    );
    // After the throw-in at A9, capturing it would be a snapback.
    let rows =
        "..OX..... OOOX..... XXXX..... ......... ......O.. ......... ..O...O.. ......... .........";
    assert_eq!(
        stones(SelfAtari, &with(rows, "", "X"), "A9 B9 A9", "E5"),
        None
    );
}

#[test]
fn running_is_in_vain_unless_a_stone_breaks_the_ladder() {
    let game = with(LADDER, "XC4", "O");
    assert_eq!(stones(Ladder, &game, "D3", "G5").unwrap(), "C3 D3");
    let mut end = game.clone();
    for name in [vec!["D3".to_owned()], explain(&game, "D3", "G5").punishment].concat() {
        end.play(end.parse_move(&name).unwrap());
    }
    let start = game.read_move("C3").unwrap().point().unwrap();
    assert!(end.chain_at(start).len() > 9 && end.liberties_at(start).count() == 1);
    assert_eq!(
        stones(Ladder, &with(LADDER, "XC4 OG7", "O"), "D3", "G5"),
        None
    );
}

#[test]
fn chasing_is_in_vain_if_a_stone_breaks_the_ladder() {
    let broken = with(LADDER, "OG7", "X");
    assert_eq!(stones(Ladder, &broken, "C4 D3", "D3").unwrap(), "C3");
    assert_eq!(stones(Ladder, &with(LADDER, "", "X"), "C4 D3", "D3"), None);
}

#[test]
fn a_new_stone_can_walk_into_a_ladder() {
    let rows = LADDER.replace(".XO", ".X.");
    assert_eq!(
        stones(Ladder, &with(&rows, "", "O"), "C3 C4", "E5").unwrap(),
        "C3"
    );
    assert_eq!(
        stones(Ladder, &with(&rows, "OG7", "O"), "C3 C4", "E5"),
        None
    );
}

#[test]
fn a_capture_is_missed_only_if_the_stones_then_get_away() {
    let game = with(&TWO_IN_ATARI.replace("...XO.OX.", "...X..OX."), "", "O");
    assert_eq!(
        stones(MissedCapture, &game, "E3 G7", "G7").unwrap(),
        "G6 G5"
    );
    assert_eq!(
        stones(MissedCapture, &with(LADDER, "XC4", "X"), "A1", "D3"),
        None
    );
}

#[test]
fn stones_die_of_a_move_only_if_the_best_one_saves_them() {
    let game = with(CORNER_IN_DANGER, "", "O");
    assert_eq!(
        stones(Dies, &game, "B1 H9", "H9").unwrap(),
        "G8 J8 G7 H7 H6"
    );
    assert_eq!(stones(Dies, &game, "B1 H9", "F2 H9"), None);
}

#[test]
fn a_kill_is_missed_only_if_the_best_move_kills() {
    let game = with(CORNER_IN_DANGER, "", "X");
    assert_eq!(
        stones(MissedKill, &game, "F2 H9", "H9").unwrap(),
        "G8 J8 G7 H7 H6"
    );
    assert_eq!(stones(MissedKill, &game, "F2 H9", "G2 H9"), None);
}

#[test]
fn a_cut_is_allowed_or_missed_only_if_the_best_move_would_change_that() {
    let game = with(BEFORE_THE_CUT, "", "X");
    assert_eq!(stones(Cut, &game, "E8 E5", "E5").unwrap(), "E6 E4");
    assert_eq!(stones(Cut, &game, "E8 E5", "D8 E5"), None);
    let game = with(BEFORE_THE_CUT, "XE8", "O");
    assert_eq!(
        stones(Cut, &game, "D4 E5 H6 G7 G2 D3", "E5").unwrap(),
        "E6 E4"
    );
    assert_eq!(stones(Cut, &game, "D4 E5", "D3 E5"), None);
}

#[test]
fn an_own_eye_is_a_real_one() {
    let rows =
        ".X.XO.... XXXXO.... OOOOO.... ......... ......X.. ......... ..X...X.. ......... .........";
    let explanation = explain(&with(rows, "", "X"), "A9 C9", "E5");
    assert_eq!(explanation.reasons[0].kind, OwnEye);
    assert!(explanation.reasons[0].text.ends_with("likely to die."));
    // With White on D8, C9 is a false eye, and a stone there connects.
    assert_eq!(
        stones(OwnEye, &with(rows, "OD8 XE9", "X"), "C9", "E5"),
        None
    );
}

#[test]
fn a_move_is_wasted_in_settled_ground_and_on_dead_stones() {
    let game = with(NEARLY_OVER, "", "X");
    assert_eq!(stones(Wasted, &game, "A4 J2", "J2").unwrap(), "A4");
    assert_eq!(stones(Wasted, &game, "J4 J2", "J2"), None);
    let game = with(CORNER_IN_DANGER, "", "O");
    assert_eq!(
        stones(Wasted, &game, "B1 H9", "H9").unwrap(),
        "B4 A3 B3 C3 B2 B1"
    );
    assert_eq!(stones(Wasted, &game, "J7", "H9"), None);
}

#[test]
fn a_move_is_small_only_if_the_large_point_is_elsewhere() {
    let game = with(OPENING, "", "X");
    let reasons = explain(&game, "A5 H4", "H5").reasons;
    assert_eq!(reasons[0].text, "A5 is small. The large point is H5.");
    assert_eq!(stones(Small, &game, "H3 H5", "H5"), None);
}
