//! The trainer, at the prompt.

use crate::{Run, Scratch, gomaze};

const STRAIGHT_THREE: &str = "SZ[19]PL[B]AB[ea][eb][ac:ec]AW[da][ab:db]C[Black to kill]";
const L_GROUP: &str = "SZ[19]PL[W]AB[eb][ec][bd:ed]AW[db][bc:dc]";
const LADDER: &str = "SZ[9]PL[B]AB[bg][ch][dh]AW[cg]";

fn train(sgf: &str, input: &str) -> Run {
    let scratch = Scratch::new();
    let file = scratch.write("a.sgf", sgf);
    gomaze(&format!("play --load {file}"), input)
}

#[track_caller]
fn says_in_order(run: &Run, expected: &[&str]) {
    let flowed = run.exits(0).stdout.replace('\n', " ");
    let mut rest = &*flowed;
    for text in expected {
        let found = rest.split_once(text);
        rest = found
            .unwrap_or_else(|| panic!("no {text:?} in its place in:\n{}", run.stdout))
            .1;
    }
}

#[test]
fn bare_stones_are_set_at_once_and_judged_by_proof() {
    let run = train(&format!("(;{STRAIGHT_THREE})"), "A19\nhint\nB19\n");
    says_in_order(
        &run,
        &[
            "Black to kill",
            "2. White plays B19",
            "A19 is wrong, by proof: White's group at",
            "lives",
            "Try B19, which is proven.",
            "B19 is right, by proof",
            "dies.",
            "Solved.",
            "1 problem tried, 1 solved, 0 at the first try",
        ],
    );
}

#[test]
fn the_files_marks_come_first_and_the_solver_judges_the_rest() {
    let sgf = format!("(;{STRAIGHT_THREE}(;B[aa]BM[1];W[ba])(;B[ba]TE[1]))");
    says_in_order(
        &train(&sgf, "A19\nretry\nC19\nretry\nhint\nB19\n"),
        &[
            "A19 is wrong, by the file's marks.",
            "2. White plays B19",
            "C19 is wrong, by proof",
            "Try B19, which is the file's answer.",
            "B19 is right, by the file's marks.",
            "Solved.",
        ],
    );
}

#[test]
fn a_sound_move_that_the_file_lacks_is_accepted() {
    // White lives in a rectangular six at either of its middle points.
    let sgf = "(;SZ[9]PL[W]AB[fa:fc][ad:fd]AW[da:eb][ac:ec];W[ba]C[Correct])";
    says_in_order(&train(sgf, "B8\n"), &["B8 is right, by proof"]);
}

#[test]
fn a_ladder_is_played_out_against_the_solver() {
    says_in_order(
        &train(&format!("(;{LADDER})"), "D3\nundo\nC4\nE3\nanswer\n"),
        &[
            "D3 is wrong, by proof: White's chain at C3 escapes.",
            "2. White plays D3",
            "C4 is right, by proof: White's chain at C3 is captured.",
            "4. White plays D4",
            "The answer is D5, by proof",
        ],
    );
}

#[test]
fn where_no_move_helps_the_answer_is_to_pass() {
    says_in_order(
        &train(&format!("(;{L_GROUP})"), "B18\nundo\npass\n"),
        &[
            "B18 changes nothing",
            "dies anyway",
            "Passing is right, by proof",
        ],
    );
}

#[test]
fn a_file_with_no_marks_answers_with_its_main_line() {
    let sgf = "(;SZ[9]AB[cc][gg]AW[cg][gc](;B[ee];W[ed];B[dd]C[Severe.])(;B[dc];W[ee]C[Slack.]))";
    says_in_order(
        &train(sgf, "hint\nD7\nhint\nA1\nresign\n"),
        &[
            "Try E5, which is the file's main line.",
            "D7 is wrong, by the file, which has it only as a side line.",
            "Slack.",
            "Try E5",
            "cannot tell whether A1 is right",
            "The answer is E5",
            "Severe.",
            "1 problem tried, 0 solved",
        ],
    );
}

#[test]
fn the_solver_is_not_trusted_if_it_accepts_a_move_that_the_file_refutes() {
    let sgf = "(;SZ[9]PL[W]AB[fa:fc][ad:fd]AW[da:eb][ac:ec](;W[ba])(;W[bb];B[ba]))";
    says_in_order(
        &train(sgf, "B8\nundo\nA9\n"),
        &["B8 is wrong, by the file", "reads the problem differently"],
    );
}

#[test]
fn the_built_in_problems_begin_at_the_one_asked_for() {
    gomaze("tsumego --practice --index 2", "answer\n")
        .says("Problem 2 of")
        .says("The answer is");
    gomaze("tsumego --practice --index 0", "").exits(2);
}

#[test]
fn whoever_was_to_solve_a_problem_loses_by_resigning() {
    let scratch = Scratch::new();
    let file = scratch.write("a.sgf", format!("(;{STRAIGHT_THREE};B[ba])"));
    let read = gomaze(&format!("play --read --load {file}"), "hint\nresign\n");
    read.says("Try B19").says("White wins");
}

#[test]
fn a_collection_has_next_retry_and_a_tally() {
    let problem = format!("(;{STRAIGHT_THREE})");
    let sgf = format!("{problem}(;SZ[9]PB[Ann];B[ee]){problem}");
    let input = "B19\nretry\nA19\nnext\nA19\nnext\nproblem 2\nproblem 9\nprevious\n";
    says_in_order(
        &train(&sgf, input),
        &[
            "Problem 1 of 3",
            "1 problem tried, 1 solved, 1 at the first try",
            "Problem 3 of 3",
            "This is the last problem.",
            "Number 2 in this file is a game",
            "run from 1 to 3",
            "Problem 1 of 3",
            "2 problems tried, 1 solved, 1 at the first try",
        ],
    );
}

#[test]
fn tries_never_reach_the_file() {
    let scratch = Scratch::new();
    let file = scratch.write("a.sgf", format!("(;{STRAIGHT_THREE})(;{LADDER})"));
    let play = format!("play --load {file} --save {file}");
    gomaze(&play, "").exits(0);
    let before = scratch.read("a.sgf");
    let run = gomaze(&play, "A19\nsave\nplay on\nanswer\nnext\nC4\nsave\n");
    run.says("without your tries").says("keeps no moves");
    assert_eq!(scratch.read("a.sgf"), before);
    assert!(!before.contains(";B[") && !before.contains("PB["));
}

#[test]
fn named_players_play_on_from_bare_stones() {
    let scratch = Scratch::new();
    let file = scratch.write("a.sgf", format!("(;{LADDER})"));
    let play = format!("play --load {file} --save {file} --black human --white random --seed 1");
    gomaze(&play, "E5\n").says("2. White plays");
    assert!(scratch.read("a.sgf").contains(";B[ee]"));
    gomaze(&format!("play --load {file}"), "").says("Welcome");
}
