//! Traces, pictures for handouts, variants and formulas, and the trees of the game agents.

use serde_json::{Value, json};

use crate::{Scratch, gomaze};

const SMALL: &str = "name = 'a|b *c*'\nboard = ['..G', '.X.', 'S..']";

#[test]
fn a_trace_is_an_answer_key_in_three_forms() {
    let scratch = Scratch::new();
    for name in ["key.md", "key.csv", "key.jsonl"] {
        gomaze(
            &format!(
                "solve - --algo ucs:ties=oldest,order=ENSW --trace {}",
                scratch.path(name)
            ),
            SMALL,
        )
        .exits(0);
    }
    let page = scratch.read("key.md");
    assert!(page.starts_with("# a\\|b \\*c\\*\n"), "{page}");
    assert!(page.contains(
        "Ties go to the point added first. Neighbours are added in the order E, N, S, W."
    ));
    assert!(page.contains("| 2 | B1 | 1 | 0 | 1 | A1 | A2 (1), C1 (2) |\n"));
    assert!(page.ends_with("Path: A1 B1 C1 C2 C3. Cost: 4.\n"));
    assert!(
        scratch
            .read("key.csv")
            .contains(",2,B1,1,2,1,0,1,A1,,,\"A2 (1), C1 (2)\"\n")
    );
    let lines: Vec<Value> = scratch
        .read("key.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(
        (lines.len(), &lines[0]["parent"], &lines[7]["g"]),
        (8, &Value::Null, &json!(4))
    );
    assert_eq!(
        lines[1]["frontier"][1],
        json!({"point": [2, 2], "g": 2, "h": 0, "f": 2, "parent": [1, 2]})
    );
}

#[test]
fn a_trace_too_long_to_hold_says_where_to_stop() {
    let scratch = Scratch::new();
    let open = gomaze("generate --kind scatter --density 0 --size 300", "").stdout;
    let command = format!(
        "solve - --algo dijkstra --trace {}",
        scratch.path("key.csv")
    );
    gomaze(&command, open.clone()).refuses("stop it with --step");
    gomaze(&format!("{command} --step 5"), open).exits(0);
    assert_eq!(scratch.read("key.csv").lines().count(), 6);
}

#[test]
fn pictures_stop_at_a_step_with_figures_and_come_out_the_same() {
    let scratch = Scratch::new();
    let draw = |flags: &str| {
        gomaze(
            &format!(
                "solve --example 5 --algo astar {flags} --out {}",
                scratch.path("a.svg")
            ),
            "",
        )
        .exits(0);
        scratch.read("a.svg")
    };
    let stopped = draw("--step 2 --label f");
    assert!(stopped.contains("after 2 iterations, 6 on the frontier"));
    assert_eq!(stopped.matches(">32</text>").count(), 5);
    let sheet = draw("--unsolved --plain --label h");
    assert!(
        !sheet.contains("explored")
            && !sheet.contains("url(#wood)")
            && sheet.contains(">31</text>")
    );
    let timeless = draw("--no-times");
    assert!(timeless == draw("--no-times") && timeless.contains("136 iterations</text>"));
}

#[test]
fn a_picture_is_titled_without_the_folder() {
    let scratch = Scratch::new();
    gomaze(
        &format!(
            "solve {} --out {}",
            scratch.write("week1.txt", "S.G"),
            scratch.path("a.svg")
        ),
        "",
    )
    .exits(0);
    assert!(scratch.read("a.svg").contains(">week1.txt</text>"));
}

#[test]
fn variants_stand_side_by_side() {
    let run = gomaze(
        "solve --example 5 --algo 'astar:heuristic=zero,A*:weight=2,heuristic=max(dx,dy),astar,ucs' --json",
        "",
    );
    let results = run.json()[0]["results"].clone();
    let variants: Vec<_> = results
        .as_array()
        .unwrap()
        .iter()
        .map(|result| result["variant"].clone())
        .collect();
    assert_eq!(
        variants,
        [
            "astar:heuristic=zero",
            "astar:weight=2,heuristic=max(dx,dy)",
            "astar",
            "dijkstra"
        ]
    );
    assert_eq!(results[0]["iterations"], results[3]["iterations"]);
    assert_eq!(run.stderr, "");

    let ignored = gomaze(
        "solve --example 5 --algo bfs:ties=oldest,astar --weight 2",
        "",
    )
    .stderr;
    assert_eq!(
        ignored,
        "warning: bfs ignores --weight\nwarning: bfs ignores the key ties\n"
    );
    gomaze("solve --example 5 --algo astar:tie=oldest", "")
        .refuses("choose from heuristic, weight, ties");
    gomaze("solve --example 5 --algo dfs:order=URD", "").refuses("W is missing");
}

#[test]
fn dfs_takes_the_neighbour_that_was_added_last() {
    assert_eq!(
        gomaze("solve - --algo dfs --json", SMALL).json()[0]["results"][0]["path"][1],
        json!([1, 2])
    );
}

#[test]
fn a_formula_is_tried_at_every_point() {
    let judge = |formula: &str, flags: &str| {
        gomaze(
            &format!("solve - --algo astar --heuristic '{formula}' {flags}"),
            SMALL,
        )
    };
    judge("dx + dy", "").says("is admissible and consistent here");
    judge("dx*dx + dy*dy", "").says("not admissible here: at A1 it says 8, and the true cost is 4");
    judge("(1 - x) * (1 - x) * dy", "")
        .says("admissible here, but not consistent: from A1 to B1 it falls from 2 to 0");
    judge("0 / dx - 1", "").says("which counts as 0");
    let result = &judge("dx*dx + dy*dy", "--json").json()[0]["results"][0];
    assert_eq!(
        [&result["admissible"], &result["overestimates_at"]],
        [&json!(false), &json!([0, 2])]
    );
    judge("dx +* dy", "").refuses("should come before \"* dy\"");
}

#[test]
fn fringe_search_gives_up_where_terrain_would_keep_it_for_ever() {
    let cost = |x: u64, y: u64| (1 + (x * 7919 + y * 104_729 + x * y * 31) % 251).to_string();
    let rows: Vec<String> = (0..500)
        .map(|y| (0..500).map(|x| cost(x, y)).collect::<Vec<_>>().join(","))
        .collect();
    let run = gomaze(
        "solve - --costs --diagonal --start 0,0 --goal 499,499 --algo fringe",
        rows.join("\n"),
    );
    run.exits(1)
        .says("gave up at its limit of 200,000,000 visits");
}

#[test]
fn the_lookahead_agent_takes_its_weights_and_odds_as_keys() {
    let moves = |keys: &str| {
        let game = gomaze(
            &format!("play --size 7 --seed 3 --black lookahead{keys} --white random --json"),
            "",
        );
        game.json()[0]["moves"]
            .as_array()
            .unwrap()
            .iter()
            .map(|entry| [entry["move"].clone(), entry["strategy"].clone()])
            .collect::<Vec<_>>()
    };
    assert_eq!(moves(""), moves(":a=1/2/1,b=2/1/1,odds=24.9/24.9/50/0.2"));
    assert!(
        moves(":odds=0/1/0")
            .iter()
            .step_by(2)
            .all(|entry| entry[1] == "defensive")
    );
    let command = "analyze --size 5 --moves 'B1 E5 A2 D5 B4 C3' --seed 1 --engine lookahead:strategy=mixed,a=3,b=7";
    gomaze(command, "")
        .says("3×2 + 7×0 = +6")
        .says("Rejected")
        .says("Ahead");
    gomaze("analyze --engine lookahead:odds=0/0/0/0", "").refuses("not all 0");
}

#[test]
fn each_engine_draws_its_tree() {
    let scratch = Scratch::new();
    for (engine, sign) in [
        ("lookahead:strategy=mixed", " now"),
        ("alphabeta:depth=3", " cut: "),
        ("mcts:playouts=300", " %"),
    ] {
        gomaze(
            &format!(
                "analyze --size 5 --moves 'B2 D4' --seed 1 --engine {engine} --tree {}",
                scratch.path("t.svg")
            ),
            "",
        )
        .exits(0);
        let tree = scratch.read("t.svg");
        assert!(
            tree.contains(sign) && tree.matches("<text").count() < 200,
            "{engine}"
        );
    }
    gomaze(
        &format!("analyze --engine random --tree {}", scratch.path("t.svg")),
        "",
    )
    .refuses("no tree");
    gomaze(
        "analyze --game tictactoe --engine alphabeta:depth=9,prune=false",
        "",
    )
    .says("549,945 positions without pruning");
}
