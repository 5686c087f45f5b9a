//! A review's reasons, its mistakes set again as problems, and the coach.

use serde_json::{Value, json};

use crate::{Scratch, gomaze};

/// White runs a ladder that cannot escape.
pub const LADDER_GAME: &str = "(;SZ[9]KM[7.5]PB[Ann]PW[Bo]AB[bg][ch][dh]AW[cg][gh][cb]PL[B]\
    ;B[cf];W[dg];B[eg];W[df];B[de];W[ef];B[ff];W[ee];B[ed];W[fe];B[ge];W[fd];B[fc];W[gd];B[hd];W[gc]\
    ;B[gb];W[hc];B[ic];W[hb];B[ha];W[ib];B[ia])";
/// Black's second move, in the corner, is the only large mistake.
const CORNER_GAME: &str = "(;SZ[9]KM[7.5]PB[human]PW[casual];B[ee];W[ec];B[aa])";
const ENGINE: &str = "neural:playouts=30";

fn review(record: &str, flags: &str) -> Value {
    let command = format!("analyze - --review --engine {ENGINE} --seed 1 --json {flags}");
    gomaze(&command, record).json().remove(0)
}

#[test]
fn a_dead_ladder_is_one_mistake_whichever_way_the_record_is_read() {
    // Without its komi and its players, the record is taken for a problem.
    for record in [
        LADDER_GAME,
        &LADDER_GAME.replace("KM[7.5]PB[Ann]PW[Bo]", ""),
    ] {
        let review = review(record, "--side white");
        let [mistake] = &review["mistakes"].as_array().unwrap()[..] else {
            panic!("expected one mistake in {review}");
        };
        assert_eq!(mistake["numbers"], (2..=22).step_by(2).collect::<Value>());
        assert_eq!(mistake["reasons"][0]["kind"], "ladder");
        assert_eq!(mistake["reasons"][0]["stones"], json!(["C3", "D3"]));
        assert_eq!(mistake["punishment"][0], "E3");
        let text = mistake["reasons"][0]["text"].as_str().unwrap();
        assert!(text.starts_with("Moves 2 to 22: these stones cannot escape the ladder."));
        assert!(
            review["advice"]["white"]
                .as_str()
                .unwrap()
                .contains("ladders")
        );
    }
}

#[test]
fn the_report_opens_with_advice_and_its_record_gains_the_punishment() {
    let scratch = Scratch::new();
    let file = scratch.path("reviewed.sgf");
    let record = CORNER_GAME.replace("B[aa])", "B[aa];W[ii];B[cc])");
    let command =
        format!("analyze - --review --engine {ENGINE} --seed 1 --side black --out {file}");
    let run = gomaze(&command, record);
    let place = |text| {
        run.stdout
            .find(text)
            .unwrap_or_else(|| panic!("{}", run.stdout))
    };
    assert!(place("human (Black) against casual (White)") < place("Black should work on"));
    assert!(place("Black should work on") < place("Worst mistakes"));
    assert!(scratch.read("reviewed.sgf").contains("This punishes A9."));
    let moves = |file: &str| gomaze(&format!("score {file} --json"), "").json()[0]["moves"].clone();
    assert_eq!(moves(&file), 5);
}

#[test]
fn othello_is_reviewed_in_discs_with_its_result() {
    let scratch = Scratch::new();
    let file = scratch.path("othello.sgf");
    let play = format!(
        "play --game othello --black random --white alphabeta:depth=4 --seed 1 --json --save {file}"
    );
    let result = gomaze(&play, "").json()[0]["result"].clone();
    let command = format!("analyze {file} --review --engine alphabeta:depth=4 --seed 1");
    gomaze(&command, "")
        .says("Black's lead in discs")
        .says("Discs lost")
        .says(&format!("Result: {}.", result.as_str().unwrap()));
    let review = gomaze(&format!("{command} --json --top 60"), "")
        .json()
        .remove(0);
    let mistakes = review["mistakes"].as_array().unwrap();
    assert!((1..20).contains(&mistakes.len()), "{mistakes:?}");
    let last = review["moves"].as_array().unwrap().last().unwrap();
    assert_eq!(format!("W+{}", -last["lead"].as_f64().unwrap()), result);
}

#[test]
fn a_drill_accepts_a_move_as_good_as_the_best_and_punishes_a_bad_one() {
    let scratch = Scratch::new();
    let game = scratch.path("game.sgf");
    let problems = scratch.path("problems.sgf");
    std::fs::write(&game, CORNER_GAME).unwrap();
    let best =
        review(CORNER_GAME, &format!("--side black --problems {problems}"))["mistakes"][0]["best"]
            .clone();
    let best = best.as_str().unwrap();
    // The position is symmetric, so the mirror image of the best move is just as good.
    let columns = "ABCDEFGHJ";
    let mirrored = format!(
        "{}{}",
        &columns[8 - columns.find(&best[..1]).unwrap()..][..1],
        &best[1..]
    );
    let tries = format!("A9\nretry\nJ1\nretry\n{mirrored}\nretry\n{best}\n");
    let drill = format!("play --load {game} --drill --analyst {ENGINE} --seed 1");
    for command in [drill, format!("play --load {problems}")] {
        gomaze(&command, tries.clone())
            .exits(0)
            .says("Move 3 of human (Black) against casual (White)")
            .says("A9 is wrong, by the review. That is the move of the game.")
            .says("J1 is wrong: the engine expects it to lose")
            .says("2. White plays")
            .says(&format!(
                "{mirrored} is right: the engine finds it about as good as the best."
            ))
            .says(&format!("{best} is right, by the review."))
            .says("1 problem tried, 1 solved, 0 at the first try");
    }
}

#[test]
fn drills_are_refused_where_there_is_nothing_to_drill() {
    gomaze("play --load - --drill", "(;GM[2];B[dc])").refuses("--drill is for Go");
    gomaze("play --load - --drill", "(;SZ[9])").refuses("no moves to drill");
    gomaze("analyze - --review --problems p.sgf", "(;GM[2];B[dc])").refuses("--problems is for Go");
    gomaze("play --black random --white random --coach", "").refuses("needs a person");
    gomaze("play --black human --coach --analyst random", "").refuses("gives no scores");
}

#[test]
fn the_coach_holds_the_game_after_a_blunder_until_it_is_answered() {
    let play = |input: &str| {
        let moves = "--position '......... ....X.... .....X... ..OXXOXO. ..OXOOXO. ..X.XOOX. ...XO.OX. ......... ......... X'";
        let command = format!(
            "play {moves} --black human --white random --coach --analyst {ENGINE} --seed 1 --json"
        );
        let run = gomaze(&command, input);
        let played = run.json()[0]["moves"].as_array().unwrap().len();
        (
            played,
            run.stderr.matches("The coach thinks").count(),
            run.stderr.replace('\n', " "),
        )
    };
    let (played, warnings, said) = play("A1\n");
    assert_eq!((played, warnings), (1, 1));
    assert!(said.contains("are in atari"), "{said}");
    for (input, expected) in [
        ("G7\n", (2, 0)),
        ("A1\nB1\n", (1, 1)),
        ("A1\nyes\n", (0, 1)),
        ("A1\n\n", (2, 1)),
        // A person who plays the move again means it.
        ("A1\nundo\nA1\n", (2, 1)),
    ] {
        let (played, warnings, said) = play(input);
        assert_eq!((played, warnings), expected, "{input:?}: {said}");
    }
}
