//! The network as a player and a reviewer, and what both tree searches must get right.

use serde_json::{Value, json};

use crate::{Scratch, gomaze};

const ENGINES: [&str; 2] = ["neural:playouts=150", "mcts:playouts=1500"];

fn analyze(arguments: &str, record: &str) -> Value {
    gomaze(&format!("analyze {arguments} --seed 1 --json"), record)
        .exits(0)
        .json()
        .remove(0)
}

fn best_row(analysis: &Value, key: &str) -> f64 {
    analysis["depths"][0]["moves"][0][key].as_f64().unwrap()
}

#[test]
fn a_seed_repeats_a_game_and_no_dead_stone_is_left() {
    let moves = || {
        let game = gomaze(
            "play --black neural:playouts=12 --white random --size 7 --seed 1 --json",
            "",
        )
        .json()
        .remove(0);
        assert_eq!(game["result"], "B+41.5");
        game["moves"]
            .as_array()
            .unwrap()
            .iter()
            .map(|mv| mv["move"].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(moves(), moves());
}

#[test]
fn every_size_and_set_of_rules_is_played_to_the_end() {
    for (size, rules) in [
        (2, "area"),
        (3, "japanese"),
        (4, "aga"),
        (5, "chinese"),
        (8, "japanese"),
    ] {
        let players = "neural:playouts=6,threads=2 neural:playouts=3,temperature=3";
        let played = gomaze(
            &format!("match {players} --size {size} --rules {rules} --games 2 --seed 1 --json"),
            "",
        );
        assert_eq!(played.exits(0).json()[0]["games"], 2);
    }
}

#[test]
fn nobody_passes_on_an_open_board() {
    for engine in ENGINES {
        for start in [
            "--handicap 5",
            "--moves pass",
            "--moves 'E5 pass'",
            "--moves 'E5 pass' --rules japanese",
        ] {
            assert_ne!(
                analyze(&format!("{start} --engine {engine}"), "")["best"],
                "pass",
                "{engine} {start}"
            );
        }
    }
}

#[test]
fn a_handicap_is_shown_as_it_is() {
    for engine in ["neural:playouts=20", "mcts:playouts=200"] {
        let analysis = analyze(&format!("--size 19 --handicap 9 --engine {engine}"), "");
        assert!(
            best_row(&analysis, "win_rate") < 0.25 && best_row(&analysis, "score") < -40.0,
            "{engine}"
        );
    }
}

#[test]
fn a_won_seki_is_neither_spoiled_nor_resigned() {
    let record = "(;SZ[9]KM[7.5]AB[ca:cc][ad][dd][ae:de][bf][df:if][bh][eh][hh]AW[aa:ac][bc][bd][cd][da:dc][ec][ed][ee:ie][fb][hb][gd])";
    for engine in ENGINES {
        let analysis = analyze(&format!("- --engine {engine}"), record);
        assert!(
            !["B9", "B8"].contains(&analysis["best"].as_str().unwrap())
                && best_row(&analysis, "win_rate") > 0.6,
            "{engine}"
        );
    }
}

#[test]
fn a_search_keeps_to_a_region_and_a_problem_implies_one() {
    let problem = "(;SZ[19]AW[ab:db][da]AB[ac:ec][eb][ea];B[ba])";
    for engine in ENGINES {
        assert_eq!(
            analyze(&format!("- --engine {engine}"), problem)["best"],
            "B19",
            "{engine}"
        );
        let analysis = analyze(&format!("--region B2:a1 --engine {engine}"), "");
        let lines = analysis["depths"][0]["moves"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|row| row["line"].as_array().unwrap());
        assert!(
            lines
                .map(|name| name.as_str().unwrap())
                .all(|name| ["A1", "A2", "B1", "B2", "pass"].contains(&name))
        );
    }
    assert_ne!(
        analyze(
            "- --region all --engine neural:playouts=1",
            "(;SZ[19]AW[aa]AB[ca];B[ba])"
        )["best"],
        "B19"
    );
    gomaze("analyze --region A1", "").refuses("two opposite corners");
    gomaze("analyze --region A1:B2 --engine alphabeta", "").refuses("neural or mcts");
}

#[test]
fn a_model_must_be_one_of_ours() {
    let model = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/src/agent/neural/network/built-in.net"
    )
    .replace('\\', "/");
    let rows = |keys: &str| {
        best_row(
            &analyze(&format!("--engine 'neural:playouts=9{keys}'"), ""),
            "win_rate",
        )
    };
    assert_eq!(rows(&format!(",model={model}")), rows(""));
    let scratch = Scratch::new();
    gomaze(
        &format!(
            "analyze --engine neural:model={}",
            scratch.write("b6.bin", "g170")
        ),
        "",
    )
    .refuses("not a network of gomaze's own");
    gomaze("analyze --game othello --engine neural", "").refuses("does not play othello");
}

#[test]
fn a_review_names_the_blunder_and_writes_the_better_line_beside_it() {
    let scratch = Scratch::new();
    let record = "(;SZ[9]KM[7];B[ee]C[mine];W[ec];B[aa];W[cf];B[dc];W[ii])";
    let review = |flags: &str| {
        analyze(
            &format!("- --review --engine neural:playouts=40 {flags}"),
            record,
        )
    };
    let numbers = |review: &Value| {
        review["mistakes"]
            .as_array()
            .unwrap()
            .iter()
            .map(|mistake| mistake["number"].clone())
            .collect::<Value>()
    };
    let black = review(&format!(
        "--side black --top 1 --out {}",
        scratch.path("r.sgf")
    ));
    assert_eq!(numbers(&black), json!([3]));
    assert!(
        black["mistakes"][0]["points_lost"].as_f64() > Some(5.0)
            && black["moves"][0]["points_lost"].as_f64() < black["noise"].as_f64()
    );
    assert_eq!(
        numbers(&review(&format!(
            "--side white --top 1 --out {}",
            scratch.path("r.svg")
        ))),
        json!([6])
    );

    let written = scratch.read("r.sgf");
    assert!(
        ["mine\nneural", "SBKV[", "BM[1]", "Better than A9."]
            .iter()
            .all(|text| written.contains(text)),
        "{written}"
    );
    analyze(
        &format!(
            "{0} --review --engine neural:playouts=40 --side black --out {0}",
            scratch.path("r.sgf")
        ),
        "",
    );
    assert_eq!(scratch.read("r.sgf"), written);
    let replayed = gomaze("play --load - --black human --white human --json", written)
        .json()
        .remove(0);
    assert_eq!(
        replayed["moves"]
            .as_array()
            .unwrap()
            .iter()
            .map(|mv| mv["move"].clone())
            .collect::<Value>(),
        json!(["E5", "E7", "A9", "C4", "D7", "J1"])
    );
    assert!(scratch.read("r.svg").contains("Move 6: White J1"));
}

#[test]
fn a_drawn_move_is_one_that_is_allowed() {
    gomaze(
        "gtp --engine neural:temperature=1.5",
        "lz-genmove_analyze b 100 allow b C3 1\n",
    )
    .says("play C3");
}
