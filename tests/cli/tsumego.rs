//! `gomaze tsumego`.

use serde_json::{Value, json};

use crate::{Scratch, gomaze};

pub const STRAIGHT_THREE: &str = "(;SZ[19]PL[B]AB[ea][eb][ac:ec]AW[da][ab:db]C[Black to kill])";
const STRAIGHT_FOUR: &str = "(;SZ[19]PL[B]AB[fa][fb][ac:fc]AW[ea][ab:eb])";
const SQUARE_FOUR: &str = "(;SZ[19]PL[W]AB[da:dd][ad:cd]AW[ca:cc][ac][bc])";
const BULKY_FIVE: &str = "(;SZ[19]PL[B]AB[ea][eb][dc][ec][ad:dd]AW[da][cb][db][ac:cc])";
const L_GROUP: &str = "(;SZ[19]PL[W]AB[eb][ec][bd:ed]AW[db][bc:dc])";
const SNAPBACK: &str = "(;SZ[19]PL[B]AB[fa][cb][fb][cc:fc]AW[ba][ca][bb][db][eb][bc][bd][cd])";
const LADDER: &str = "(;SZ[9]PL[B]AB[bg][ch][dh]AW[cg](;B[cf]C[Correct]))";
const PRACTICE: &str = include_str!("../../src/session/trainer/practice.sgf");

/// A limit of positions, unlike a time, does not depend on the machine.
const TSUMEGO: &str = "tsumego - --positions 500000";

fn solution(flags: &str, sgf: &str) -> Value {
    let run = gomaze(&format!("{TSUMEGO} --json {flags}"), sgf);
    run.exits(0).json().remove(0)
}

#[test]
fn the_text_shows_the_corner_and_says_what_was_assumed_and_proven() {
    let run = gomaze(TSUMEGO, STRAIGHT_THREE);
    run.exits(0)
        .says("19 . 1 . @ X .\n18 @ @ @ @ X .\n")
        .says("At stake are White's stones at D19, A18, B18, C18 and D18.")
        .says("The stones outside that region are taken to be safe")
        .says("After Black B19, White is dead.")
        .says("This is proven")
        .says("The right move is B19");
    assert!(!run.stdout.contains("\n10 "), "{}", run.stdout);
    gomaze(TSUMEGO, LADDER)
        .says("liberties count as an escape")
        .says("After Black C4, White is captured.");
}

#[test]
fn a_settled_group_says_so() {
    gomaze(TSUMEGO, STRAIGHT_FOUR)
        .exits(0)
        .says("White is alive, whatever Black plays.");
    gomaze(TSUMEGO, SQUARE_FOUR).says("White is dead, whatever White plays.");
    gomaze(TSUMEGO, SQUARE_FOUR.replace("PL[W]", "PL[B]"))
        .says("White is dead, even if Black plays elsewhere.");
}

#[test]
fn an_unproven_move_is_called_a_guess_and_the_exit_code_is_1() {
    gomaze("tsumego - --positions 1", L_GROUP)
        .exits(1)
        .says("is a guess.")
        .says("Nothing is proven");
    let run = gomaze("tsumego - --positions 1 --json", L_GROUP);
    let line = &run.exits(1).json()[0];
    assert_eq!(line["status"], "unknown");
    assert_eq!(line["proven"], false);
    assert_eq!(line["right"], json!([]));
    assert!(line["best"].is_string());
}

#[test]
fn json_has_a_line_for_each_problem() {
    let collection = [STRAIGHT_FOUR, SNAPBACK].concat();
    let lines = gomaze(&format!("{TSUMEGO} --json"), collection.clone()).json();
    assert_eq!(lines.len(), 2);
    assert_eq!(lines[0]["settled"], true);
    assert_eq!(lines[0]["best"], Value::Null);
    let expected = json!({
        "file": "stdin", "index": 2, "to_play": "black", "defender": "white",
        "target": ["D18", "E18"], "status": "dead", "proven": true, "settled": false,
        "best": "D19", "right": ["D19"], "line": ["D19", "E19", "D19"],
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&lines[1][key], value, "{key}");
    }
    assert!(lines[1]["seconds"].is_number());
    let again = solution("--index 2", &collection);
    assert!(again["positions"].as_u64().unwrap() > 0);
    assert_eq!(again["positions"], lines[1]["positions"]);
}

#[test]
fn flags_choose_the_position_the_target_and_the_region() {
    let game = "(;SZ[19]PB[Ann]AB[ea][eb][ac:ec]AW[da][ab:db];B[ca];W[ba])";
    assert_eq!(solution("--at 0", game)["right"], json!(["B19"]));
    assert_eq!(solution("--at 1", game)["status"], "alive");
    assert_eq!(solution("--target a18", game)["settled"], true);
    let chosen = solution("--target A18 --region F16:A19", STRAIGHT_THREE);
    assert_eq!(chosen["region"], json!(["A19", "F16"]));
    assert_eq!(chosen["best"], "B19");
}

#[test]
fn bad_input_is_refused_with_its_remedy() {
    for (flags, message) in [
        ("--target Z99", "--target"),
        ("--target K10", "no stone on K10"),
        ("--region A19:C19", "not only its eye space"),
        ("--target A18 --region K10:T1", "widen --region"),
        ("--region A19", "two opposite corners"),
        ("--index 2", "choose from 1 to 1"),
        ("--at 1", "--at runs from 0 to 0"),
        ("--out answer.txt", "end its name in .sgf"),
        ("--time 1s", "cannot be used with"),
        ("--practice", "cannot be used with"),
    ] {
        gomaze(&format!("{TSUMEGO} {flags}"), STRAIGHT_THREE).refuses(message);
    }
    gomaze(TSUMEGO, "(;GM[2]SZ[8])").refuses("tsumego is for Go");
    gomaze("tsumego", "").refuses("<FILE>");
    // The other problems of a collection are still solved.
    gomaze(TSUMEGO, format!("(;SZ[9]){STRAIGHT_THREE}"))
        .refuses("(problem 1): no group here")
        .says("White is dead");
}

#[test]
fn the_sgf_marks_the_answer_and_refutes_the_wrong_tries() {
    let scratch = Scratch::new();
    let path = scratch.path("answers.sgf");
    let collection = [STRAIGHT_THREE, STRAIGHT_FOUR, BULKY_FIVE].concat();
    gomaze(&format!("{TSUMEGO} --out {path}"), collection).exits(0);
    let sgf = scratch.read("answers.sgf").replace('\n', "");
    let problems: Vec<&str> = sgf.split("(;CA[").skip(1).collect();
    assert_eq!(problems.len(), 3);
    for text in [
        "C[Black to kill](;B[ba]TE[1]C[Correct. White is dead.])",
        "(;B[aa]BM[1];W[ba]C[Wrong. White is alive.])",
    ] {
        assert!(problems[0].contains(text), "{}", problems[0]);
    }
    assert!(problems[1].contains("whatever Black plays") && !problems[1].contains(";B["));
    assert_eq!(problems[2].matches("TE[1]").count(), 1);
    assert!(problems[2].matches("BM[1]").count() >= 4);
    let again = gomaze(&format!("tsumego {path} --json"), "").json();
    let best: Value = again.iter().map(|line| line["best"].clone()).collect();
    assert_eq!(best, json!(["B19", null, "B19"]));
}

#[test]
fn a_picture_shows_the_corner_of_one_problem() {
    let scratch = Scratch::new();
    let command = format!("{TSUMEGO} --out {}", scratch.path("answer.svg"));
    gomaze(&command, [SNAPBACK, LADDER].concat()).refuses("a picture shows one problem");
    assert!(scratch.names().is_empty());
    gomaze(&command, SNAPBACK).exits(0);
    let svg = scratch.read("answer.svg");
    assert!(svg.contains(">3 at 1.<") && svg.contains(">19<") && !svg.contains(">T<"));
}

#[test]
fn practice_starts_at_the_problem_that_is_asked_for() {
    gomaze("tsumego --practice --index 100", "")
        .exits(0)
        .says("Problem 100 of 100");
}

/// The solver must read the bare stones as the question does, and prove the listed move alone.
fn check_built_in_problems(step: usize) {
    assert_eq!(PRACTICE.lines().count(), 100);
    for problem in PRACTICE.lines().step_by(step) {
        let (stones, line) = problem.split_once(";B[").unwrap();
        let [column, row] = [0, 1].map(|index| usize::from(line.as_bytes()[index] - b'a'));
        let answer = format!("{}{}", &"ABCDEFGHJKLMNOPQRST"[column..=column], 19 - row);
        let (_, question) = stones.split_once("C[Black to ").unwrap();
        let (defender, status) = match question.split_once(']').unwrap().0 {
            "kill" => ("white", "dead"),
            "kill by ko" => ("white", "ko"),
            "live" => ("black", "alive"),
            "live by ko" => ("black", "ko"),
            other => panic!("{other} is no question"),
        };
        let solved = solution("", &format!("{stones})"));
        assert_eq!(
            json!([solved["defender"], solved["status"], solved["right"]]),
            json!([defender, status, [answer]]),
            "{problem}"
        );
    }
}

#[test]
fn a_sample_of_the_built_in_problems_have_their_listed_answer_and_no_other() {
    check_built_in_problems(7);
}

#[test]
#[ignore = "solves all 100 problems"]
fn every_built_in_problem_has_its_listed_answer_and_no_other() {
    check_built_in_problems(1);
}
