use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::play::moves;
use crate::tsumego::STRAIGHT_THREE;
use crate::{Scratch, gomaze, outside_engine, shared};

const GAMES: [&str; 4] = [
    "go --size 5",
    "othello",
    "tictactoe",
    "abalone --layout belgian",
];

fn analyze(arguments: &str) -> Value {
    gomaze(&format!("analyze {arguments} --json"), "")
        .exits(0)
        .json()
        .remove(0)
}

#[test]
fn json_lists_every_move_of_every_depth_deepest_first() {
    let table = analyze("--game othello --moves 'd3 C5' --engine alphabeta:depth=3 --top 1");
    let depths = table["depths"].as_array().unwrap();
    assert_eq!(
        depths
            .iter()
            .map(|depth| &depth["depth"])
            .collect::<Vec<_>>(),
        [3, 2, 1]
    );
    let best = &depths[0]["moves"][0];
    assert_eq!(
        (
            &table["to_play"],
            &table["best"],
            depths[0]["moves"].as_array().unwrap().len()
        ),
        (&json!("black"), &best["move"], 5)
    );
    let changes: i64 = best["criteria"]
        .as_object()
        .unwrap()
        .values()
        .map(|change| change.as_i64().unwrap())
        .sum();
    assert_eq!(
        best["score"],
        table["position"]["score"].as_i64().unwrap() + changes
    );
    assert_eq!(
        [&best["outcome"], &best["margin"], &best["extended"]],
        [&json!(null), &json!(null), &json!(false)]
    );
}

#[test]
fn tic_tac_toe_is_scored_plus_one_zero_or_minus_one() {
    let table = analyze("--game tictactoe --moves A1 --engine alphabeta:depth=9");
    let ending = |row: &Value| {
        (
            row["score"].clone(),
            row["outcome"].clone(),
            row["margin"].clone(),
        )
    };
    assert_eq!(
        (&table["best"], ending(&table["depths"][0]["moves"][0])),
        (&json!("B2"), (json!(0), json!("draw"), json!(0)))
    );
    assert_eq!(
        ending(&table["depths"][0]["moves"][1]),
        (json!(-1), json!("loss"), json!(-1))
    );
}

#[test]
fn the_table_fits_the_window_and_draws_a_line() {
    let scratch = Scratch::new();
    let run = gomaze(
        &format!(
            "analyze --game othello --engine alphabeta:depth=3 --line 2 --out {}",
            scratch.path("a.svg")
        ),
        "",
    );
    run.exits(0)
        .says("Position")
        .says("stability")
        .says("Row 2: ");
    assert!(run.stdout.lines().all(|line| line.chars().count() <= 100));
    assert!(scratch.read("a.svg").contains("Row 2: "));
    gomaze(
        "analyze --game othello --engine alphabeta:depth=1 --line 5",
        "",
    )
    .refuses("no row 5");
    gomaze("analyze --game othello --moves 'd3 d3'", "")
        .refuses("move 2 of --moves: d3 is occupied");
    gomaze("analyze --game othello --engine lookahead", "").refuses("does not play othello");
    gomaze("analyze --engine alphabeta:style=bold", "").refuses("mixed, offensive, defensive");
}

#[test]
fn why_shows_the_thinking_behind_any_move() {
    let run = gomaze(
        "play --black human --size 5 --white lookahead:strategy=mixed",
        "why\nc3\nb2\nb4\nwhy 2\nwhy 99\n",
    );
    run.exits(0)
        .says("no such move")
        .says("Move 2: White")
        .says("Level 2, mixed strategy: top 10 of 24 moves kept, all ties followed");
}

#[test]
fn a_review_finds_the_losing_move() {
    let review = analyze(
        "--game tictactoe --moves 'A1 A2 B2 C3 C1 B1 A3' --review --engine alphabeta:depth=9",
    );
    assert_eq!(
        review["mistakes"],
        json!([{"number": 2, "color": "white", "move": "A2", "best": "B2", "score": 1, "loss": 1,
            "numbers": [2], "reasons": [], "punishment": review["mistakes"][0]["punishment"]}])
    );
    assert_eq!(
        review["mistakes"][0]["punishment"]
            .as_array()
            .unwrap()
            .len(),
        5
    );
    gomaze("analyze --game tictactoe --moves 'A1 A2 B2' --review", "").says("Worst mistakes");
}

#[test]
fn every_game_plays_saves_loads_and_has_matches() {
    let scratch = Scratch::new();
    let file = scratch.path("game.sgf");
    for (game, seed) in GAMES
        .iter()
        .flat_map(|game| [(game, 1), (game, 2), (game, 3)])
    {
        let played = gomaze(
            &format!(
                "play --game {game} --black random --level 2 --seed {seed} --save {file} --json"
            ),
            "",
        )
        .json()
        .remove(0);
        let loaded = gomaze(&format!("play --load {file} --black random --json"), "")
            .json()
            .remove(0);
        assert_eq!(
            (moves(&loaded), &loaded["result"], &loaded["game"]),
            (moves(&played), &played["result"], &played["game"])
        );
        let result = &gomaze(
            &format!("match alphabeta:depth=1 random --game {game} --games 2 --json"),
            "",
        )
        .exits(0)
        .json()[0];
        assert_eq!(result["games"], 2);
    }
}

#[test]
fn a_forced_pass_is_played_for_a_person() {
    let game = &gomaze(
        "play --game othello --black human --white human --json",
        "d3\nc3\nb3\nb2\nf5\na3\na1\nc1\n",
    )
    .json()[0];
    assert!(moves(game).ends_with("a1 c1 pass"));
    assert!(
        gomaze("perft 4 --game othello", "")
            .stdout
            .ends_with(" 244\n")
    );
}

#[test]
#[ignore = "needs the Othello problems in ../shared"]
fn every_root_move_of_the_endgame_problems_is_exact() {
    let problems =
        |name: &str| std::fs::read_to_string(format!("{}/{name}.obf", shared("othello"))).unwrap();
    assert_eq!(
        problems("fforum-1-19")
            .lines()
            .filter(|line| !line.is_empty())
            .count(),
        19
    );
    for problem in problems("fforum-1-19")
        .lines()
        .filter(|line| !line.is_empty())
    {
        let scores = problem
            .split(';')
            .skip(1)
            .filter_map(|entry| entry.trim().split_once(':'));
        let expected: BTreeMap<_, _> = scores
            .map(|(name, score)| (name.to_lowercase(), score.parse::<i64>().ok()))
            .collect();
        let table = analyze(&format!(
            "--position '{problem}' --engine alphabeta:depth=20,threads=2"
        ));
        let rows = table["depths"][0]["moves"].as_array().unwrap().iter();
        assert_eq!(
            rows.map(|row| (
                row["move"].as_str().unwrap().to_owned(),
                row["margin"].as_i64()
            ))
            .collect::<BTreeMap<_, _>>(),
            expected
        );
    }
    let table = analyze(&format!(
        "--position '{}' --engine alphabeta:depth=20,exact=false",
        problems("fforum-40-59").lines().next().unwrap()
    ));
    assert_eq!(
        (&table["best"], &table["depths"][0]["moves"][0]["margin"]),
        (&json!("a2"), &json!(38))
    );
}

#[test]
#[ignore = "needs gtp-rhino"]
fn rhino_plays_othello_through_forced_passes() {
    let scratch = Scratch::new();
    // Rhino takes no seed, so only an opening can make sure of a pass.
    let blocked = scratch.write("blocked.txt", "d3 c3 b3 b2 f5 a3 a1 c1");
    let arguments = format!(
        "match random 'gtp:{} -l 1' --game othello --games 8 --seed 1 --openings {blocked} --out {}",
        outside_engine("gtp-rhino"),
        scratch.path("m")
    );
    gomaze(&arguments, "").exits(0);
    let has_a_pass = |game| {
        let record = scratch.read(&format!("m/game-000{game}.sgf"));
        let movers: Vec<_> = record
            .lines()
            .filter_map(|line| line.get(..3))
            .filter(|start| [";B[", ";W["].contains(start))
            .collect();
        movers.windows(2).any(|pair| pair[0] == pair[1])
    };
    assert!((1..=8).all(has_a_pass));
}

#[test]
fn a_proof_overrules_the_network_on_a_problem() {
    gomaze("analyze - --line 2", STRAIGHT_THREE)
        .exits(0)
        .says("After Black B19, White is dead.")
        .says("This is proven")
        .says("White is alive");
    let table = gomaze("analyze - --json", STRAIGHT_THREE).json().remove(0);
    assert_eq!(
        json!([table["best"], table["status"], table["proven"]]),
        json!(["B19", "dead", true])
    );
    assert!(table["seed"].is_number() && table["ownership"].is_array());
    let rows = table["depths"][0]["moves"].as_array().unwrap();
    assert_eq!(rows[0]["move"], "B19");
    assert_eq!(rows[0]["win_rate"], 1.0);
    assert!(rows.len() > 1 && rows[1..].iter().all(|row| row["win_rate"] == 0.0));

    gomaze("analyze - --moves A19", STRAIGHT_THREE).says("After White B19, White is alive.");
}

#[test]
fn an_engine_and_a_review_keep_to_the_region_of_a_problem() {
    let is_in_corner = |name: &Value| {
        let (column, row) = name.as_str().unwrap().split_at(1);
        name == "pass" || column <= "F" && row.parse::<u8>().unwrap() >= 16
    };
    let engine = "--engine neural:playouts=20 --seed 1";
    let with_answer = STRAIGHT_THREE.replace(')', ";B[aa];W[ba])");
    for sgf in [STRAIGHT_THREE, &with_answer] {
        let run = gomaze(&format!("analyze - {engine} --json"), sgf);
        let table = &run.json()[0];
        let rows = table["depths"][0]["moves"].as_array().unwrap();
        assert!(!rows.is_empty() && rows.iter().all(|row| is_in_corner(&row["move"])));
        assert!(table.get("status").is_none());
    }
    for (flags, sgf) in [("--moves 'A19 B19'", STRAIGHT_THREE), ("", &with_answer)] {
        let run = gomaze(&format!("analyze - --review {engine} {flags} --json"), sgf);
        let review = &run.json()[0];
        let moves = review["moves"].as_array().unwrap();
        assert_eq!(moves.len(), 2);
        assert!(moves.iter().all(|reviewed| is_in_corner(&reviewed["best"])));
        let mistakes = review["mistakes"].as_array().unwrap();
        assert!(
            mistakes.len() == 1 && mistakes[0]["move"] == "A19",
            "{review}"
        );
    }
}
