use serde_json::Value;

use crate::gomaze;

/// The moves of a game's JSON, with spaces between.
pub fn moves(game: &Value) -> String {
    let names = game["moves"]
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| entry["move"].as_str().unwrap());
    names.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_seed_repeats_a_game() {
    let play = |seed| {
        gomaze(
            &format!("play --black lookahead:level=1 --size 7 --seed {seed} --json"),
            "",
        )
        .json()
        .remove(0)
    };
    let game = play(1);
    assert_eq!(moves(&game), moves(&play(1)));
    assert_ne!(moves(&game), moves(&play(2)));
    assert!(moves(&game).ends_with("pass pass"));
    assert_eq!(
        [&game["game"], &game["black"], &game["white"]],
        [
            "go",
            "lookahead:level=1",
            "lookahead:level=2,area=influence"
        ]
    );
    assert_eq!(
        [&game["size"], &game["komi"], &game["moves"][0]["score"]],
        [7.0, 7.5, 1.0]
    );
}

#[test]
fn the_menu_asks_again_and_takes_defaults() {
    let run = gomaze("play --size 4 --seed 3", "7\n1\nten\n1\n\n");
    run.exits(0)
        .says("Type 1, 2 or 3")
        .says("Black: lookahead:level=1,area=influence. White: lookahead:level=2,");
    run.says("strategy, score ")
        .says("left standing counts")
        .says(" wins by ");
    gomaze("play", "\n\n")
        .exits(0)
        .says("Black: human. White: lookahead:level=2,area=influence.");
    for input in ["", "3\n", "1\n", "2\n2\nquit\n"] {
        assert!(!gomaze("play", input).exits(0).stdout.contains("wins"));
    }
}

#[test]
fn the_menu_can_be_left_at_any_question_and_asks_for_no_level_that_was_given() {
    let left = gomaze("play", "2\nquit\n");
    assert!(!left.exits(0).stdout.contains("Type "));
    let given = gomaze("play --level 3", "2\n");
    given.says("White: lookahead:level=3,");
    assert!(!given.stdout.contains("The levels"));
}

#[test]
fn a_wrong_move_says_why_and_asks_again() {
    let input = "b1\nc1\na2\nd2\nb3\nc3\nc2\nb2\nc2\nb2\ni2\nf1\n\u{1b}x\ne5\nresign\n";
    let run = gomaze("play --black human --white human --size 5", input);
    run.exits(0)
        .says("retakes the ko")
        .says("B2 is occupied")
        .says("skip column I");
    run.says("F1 is off the board").says("is not a point");
    gomaze("play --black human --white human", "a2\ne5\nb1\na1\n").says("A1 is suicide");
    run.says(" 2 X(O)* O .")
        .says("Captures: Black 0, White 1")
        .says("Black wins by resignation (B+R)");
}

#[test]
fn undo_takes_back_the_reply_too() {
    let run = gomaze(
        "play --black human --seed 1 --json",
        "undo\ne5\nhint\nscore\nhelp\nundo\nc3\n",
    );
    let game = &run.exits(0).json()[0];
    assert!(moves(game).starts_with("C3 ") && game["moves"].as_array().unwrap().len() == 2);
    assert!(game["result"].is_null());
    assert!(run.stderr.contains("no move of yours") && run.stderr.contains("Try "));
}

#[test]
fn bad_settings_are_refused() {
    gomaze("play --size 20", "").refuses("2..=19");
    gomaze("play --komi inf", "").refuses("komi runs from");
    gomaze("play --black lookahead:lvl=2", "").refuses("level, area, strategy, budget");
}

#[test]
fn after_two_passes_a_person_accepts_corrects_or_plays_on() {
    let scratch = crate::Scratch::new();
    let file = scratch.write(
        "a.sgf",
        "(;SZ[7]KM[0.5]AB[ea:eg][ca:cc][ad:dd][de:dg][bf]AW[fa:fg][gc][ge][bb])",
    );
    let play = |input: &str| {
        gomaze(
            &format!("play --black human --white human --load {file}"),
            format!("pass\npass\n{input}"),
        )
    };
    play("\n").says("Dead: B6").says("(B+20.5)");
    play("a1\nb6\naccept\n")
        .says("no stone on A1")
        .says("(B+13.5)");
    play("resume\na1\nresign\n")
        .says("3. Black plays A1")
        .says("(B+R)");
}

#[test]
fn the_menu_takes_named_strengths() {
    gomaze("play", "2\nBeginner\n").says("White: neural:temperature=");
    gomaze("play --game othello", "2\n3\n").says("White: alphabeta:depth=3.");
}

#[test]
fn the_default_opponent_says_why_it_plays_each_move() {
    let game = gomaze("play --black human --seed 1 --json", "e5\n")
        .json()
        .remove(0);
    assert!(game["moves"][0].get("reason").is_none());
    let reason = game["moves"][1]["reason"].as_str().unwrap();
    gomaze("play --black human --seed 1", "e5\n").says(&format!(" and {reason} ("));
}

#[test]
fn a_named_level_is_a_player_in_every_game() {
    let play = |flags: &str| {
        gomaze(&format!("play --seed 4 --json {flags}"), "")
            .json()
            .remove(0)
    };
    for game in ["--size 5", "--game tictactoe"] {
        let named = play(&format!("{game} --black random --white casual"));
        assert_eq!(named["white"], "casual");
        assert_eq!(
            moves(&named),
            moves(&play(&format!("{game} --black random --level casual")))
        );
    }
    gomaze("gtp --engine club", "boardsize 5\ngenmove b\n")
        .exits(0)
        .says("= C3");
    gomaze("play --black club:playouts=3", "").refuses("club takes no keys");
}
