//! Sets of rules, counting, and clocks.

use std::io::Read;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::{Scratch, gomaze, shared};

/// Black has the left and White the right, each with a dead stone inside. Two passes end it.
const WALLS: &str = "SZ[7]KM[0.5]AB[da:dg][ba:bg][gd]AW[ea:eg][cd]PB[al]PW[bea]";

fn score(flags: &str, sgf: &str) -> Value {
    gomaze(&format!("score - --json {flags}"), sgf)
        .exits(0)
        .json()
        .remove(0)
}

#[test]
fn a_record_is_counted_by_its_own_rules_unless_others_are_named() {
    let sgf = |more: &str| format!("(;{WALLS}{more};B[];W[])");
    let verdict = |flags, more| {
        let report = score(flags, &sgf(more));
        json!([
            report["rules"],
            report["result"],
            report["result_by"],
            report["dead"]
        ])
    };
    assert_eq!(
        verdict("", ""),
        json!(["area", "B+6.5", "estimate", ["C4", "G4"]])
    );
    assert_eq!(verdict("", "RU[Korean]")[1], "W+0.5");
    assert_eq!(verdict("", "RU[Chinese]HA[3]")[1], "B+3.5");
    assert_eq!(verdict("--rules aga", "RU[Chinese]HA[3]")[1], "B+4.5");
    assert_eq!(verdict("", "RU[Chinese]HA[3]AP[gomaze:0.1.0]")[0], "area");
    assert_eq!(
        verdict("--rules chinese", "RU[Chinese]HA[3]AP[gomaze:0.1.0]")[1],
        "B+3.5"
    );
    let marked = score(
        "",
        &format!("(;{WALLS}RU[Japanese];B[];W[]TB[aa:ag][ca:cg]TW[fa:fb])"),
    );
    assert_eq!(
        json!([marked["result"], marked["result_by"], marked["dead"]]),
        json!(["B+12.5", "marks", ["C4"]])
    );
    assert_eq!(score("", &format!("(;{WALLS};B[])"))["result"], Value::Null);
    assert!(
        gomaze("score -", sgf("RU[Tibetan]"))
            .exits(0)
            .stderr
            .contains("does not know; it uses area")
    );
}

#[test]
fn what_the_first_release_counted_keeps_its_result() {
    let sgf = format!("(;AP[gomaze:0.1.0]RU[Chinese]RE[B+13.5]{WALLS};B[];W[])");
    assert_eq!(score("", &sgf)["result"], "B+13.5");
    for report in gomaze(
        "score tests/released/files/go.sgf tests/released/files/counted.sgf --json",
        "",
    )
    .json()
    {
        assert_eq!(
            [&report["rules"], &report["result"]],
            [&json!("area"), &report["recorded_result"]]
        );
    }
}

#[test]
fn under_japanese_rules_no_engine_pays_to_capture_dead_stones() {
    let scratch = Scratch::new();
    let file = scratch.write("a.sgf", format!("(;{WALLS}RU[Japanese]PL[B])"));
    for engine in [
        "mcts:playouts=400",
        "lookahead:strategy=mixed",
        "alphabeta:depth=2",
    ] {
        let saved = scratch.path("saved.sgf");
        let play = format!(
            "play --load {file} --black {engine} --white {engine} --seed 1 --json --save {saved}"
        );
        let game = gomaze(&play, "").exits(0).json().remove(0);
        assert_eq!(
            json!([game["result"], game["moves"].as_array().unwrap().len()]),
            json!(["W+0.5", 2]),
            "{engine}"
        );
        assert_eq!(score("", &scratch.read("saved.sgf"))["result_by"], "marks");
    }
    let play = format!("play --load {file} --black human --white human");
    gomaze(&play, "pass\npass\n\n")
        .says("Black's territory: 14, and 1 prisoner")
        .says("White wins by 0.5");
}

#[test]
fn each_clock_runs_out_while_a_person_sits_still() {
    for clock in ["200ms", "100ms+2x100ms", "100ms+5/100ms", "200ms+1s"] {
        let arguments = ["play", "--black", "human", "--json", "--clock", clock];
        let mut command = Command::new(env!("CARGO_BIN_EXE_gomaze"));
        let mut child = command
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut game = String::new();
        child
            .stdout
            .take()
            .unwrap()
            .read_to_string(&mut game)
            .unwrap();
        assert!(
            child.wait().unwrap().success() && game.contains(r#""result":"W+T""#),
            "{game}"
        );
    }
}

#[test]
fn clocks_are_shown_saved_and_taken_up_again() {
    let scratch = Scratch::new();
    let play = format!(
        "play --black human --white human --save {}",
        scratch.path("a.sgf")
    );
    gomaze(&format!("{play} --clock 25/10h"), "E5\nC3\nG7\n").says("White to play [10:00:00 /24]>");
    assert!(
        ["TM[0]OT[25/36000 Canadian]", "OB[23]", "WL[3"]
            .iter()
            .all(|text| scratch.read("a.sgf").contains(text))
    );
    gomaze(
        &format!("{play} --load {}", scratch.path("a.sgf")),
        "undo\n",
    )
    .says("/23, White")
    .says("/24, White");
    gomaze("play --clock 10", "").refuses("10m+5x30s (byo-yomi)");
}

#[test]
fn a_newcomer_is_told_the_opponents_and_the_rules() {
    let run = gomaze("play", "2\n\nhelp rules\n");
    for text in [
        "attacks or defends",
        "beginner",
        "CAPTURE.",
        "KO.",
        "EYES.",
        "PASS when",
    ] {
        run.says(text);
    }
}

fn rows(folder: &str) -> Vec<Vec<String>> {
    let table = std::fs::read_to_string(format!("{folder}/expected.tsv")).unwrap();
    table
        .lines()
        .skip(1)
        .map(|row| row.split('\t').map(str::to_owned).collect())
        .collect()
}

#[test]
fn a_proof_keeps_the_stones_of_a_seki_alive() {
    let straight_three = "(;GM[1]FF[4]SZ[11]KM[0.5]RU[Japanese]PB[Black]PW[White]
        AB[ba][ea][fa][ga][ja][bb][jb][bc][cc][ec][fc][jc][cd][dd][ed][fd][gd][hd][id][jd][af][bf][cf][df][ef][ff][gf][hf][if][jf][kf]
        AW[ca][ia][cb][db][eb][fb][gb][hb][ib][gc][ag][bg][cg][dg][eg][fg][gg][hg][ig][jg][kg]
        ;B[];W[])";
    let an_eye_each = "(;GM[1]FF[4]SZ[9]KM[0.5]RU[Japanese]PB[Black]PW[White]
        AB[ba][fa][ab][fb][ec][fc][ad][bd][cd][dd][ed][ae][be][ce][de][ee][fe][ge][he][ie]
        AW[ca][ea][cb][eb][ac][bc][cc][dc][af][bf][cf][df][ef][ff][gf][hf][if]
        ;B[];W[])";
    // White has 44 and 27 points, and Black 20 and 13. The eyes of a seki count for nobody.
    for (sgf, result) in [(straight_three, "W+24.5"), (an_eye_each, "W+14.5")] {
        let report = score("", sgf);
        assert_eq!(
            json!([report["dead"], report["result"]]),
            json!([[], result])
        );
    }
}

#[test]
#[ignore = "needs the finished games in ../shared"]
fn real_games_come_to_their_recorded_results() {
    let folder = shared("finished");
    let mut estimated = 0;
    for row in rows(&folder) {
        let sgf = String::from_utf8_lossy(&std::fs::read(format!("{folder}/{}", row[0])).unwrap())
            .into_owned();
        let report = score("", &sgf);
        let mut dead: Vec<&str> = report["dead"]
            .as_array()
            .unwrap()
            .iter()
            .map(|point| point.as_str().unwrap())
            .collect();
        dead.sort_unstable();
        assert_eq!(
            json!([report["rules"], report["result"], dead.join(" ")]),
            json!(row[1..4]),
            "{}",
            row[0]
        );
        let unmarked = score("", &sgf.replace("TB[", "XB[").replace("TW[", "XW["));
        assert_eq!(unmarked["result_by"], "estimate");
        estimated += usize::from(unmarked["result"] == row[2]);
    }
    assert!(estimated >= 50, "{estimated}");
}

#[test]
#[ignore = "needs the record cases in ../shared"]
fn records_that_were_misread_are_read() {
    let folder = shared("record-cases");
    for row in rows(&folder) {
        let report = &gomaze(&format!("score {folder}/{} --json", row[0]), "")
            .exits(0)
            .json()[0];
        for (key, expected) in ["moves", "black_stones", "white_stones", "result"]
            .iter()
            .zip(&row[1..])
        {
            assert!(
                expected.is_empty() || report[key].to_string().trim_matches('"') == expected,
                "{} {key}",
                row[0]
            );
        }
    }
    let seki = format!("loadsgf {folder}/seki.sgf\nfinal_status_list dead\nfinal_score\n");
    assert_eq!(gomaze("gtp", seki).stdout, "= black\n\n= \n\n= B+3.5\n\n");
}
