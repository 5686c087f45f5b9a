//! Maps that `route` edits, and walkers in fog.

use serde_json::{Value, json};

use crate::{Scratch, gomaze};

const OPEN: &str = "board = '''\n. . .\n. . .\n'''";
const ASK: &str = r#"{"start": [0, 0], "goal": [2, 0]}"#;

#[test]
fn each_answer_is_shortest_on_the_map_as_the_edits_before_it_left_it() {
    let scratch = Scratch::new();
    let map = scratch.write("map.toml", OPEN);
    let edits = [
        (r#"{"set": [1, 0], "to": "wall", "id": "door"}"#, json!(4)),
        (r#"{"set": "B1", "to": 5}"#, json!(8)),
        (r#"{"set": [1, 1], "to": "wall"}"#, Value::Null),
        (r#"{"to": "open", "set": [1, 0]}"#, json!(2)),
        (r#"{"set": [1, 0], "to": 0.25}"#, json!(1.25)),
    ];
    let lines: String = edits
        .iter()
        .map(|(edit, _)| format!("{edit}\n{ASK}\n"))
        .collect();
    let file = scratch.write("q.jsonl", &lines);
    for flags in ["-", "- --algo hierarchy", &format!("{file} --jobs 3")] {
        let run = gomaze(
            &format!("route {map} --json --queries {flags}"),
            lines.as_str(),
        );
        let answers = run.exits(1).json();
        assert_eq!(answers.len(), 2 * edits.len());
        assert_eq!(
            answers[0],
            json!({"line": 1, "id": "door", "set": [1, 0], "to": "wall"})
        );
        assert_eq!(answers[2], json!({"line": 3, "set": [1, 1], "to": 5}));
        for (pair, (edit, cost)) in answers.chunks(2).zip(&edits) {
            assert_eq!(&pair[1]["cost"], cost, "{edit}");
        }
    }
    gomaze(&format!("route {map} --queries {file}"), "")
        .says("door: B2 is now a wall")
        .says("B2 now costs 0.25")
        .says("It made 5 edits.");
}

#[test]
fn a_faulty_edit_gets_its_error_and_changes_nothing() {
    let scratch = Scratch::new();
    let route = format!(
        "route {} --json --queries -",
        scratch.write("map.toml", OPEN)
    );
    for (edit, flags, cause) in [
        (r#"{"set": [1, 0]}"#, "", "has no \"to\""),
        (r#"{"set": [1, 0], "to": 0}"#, "", "0 is not a cost"),
        (r#"{"set": [1, 0], "to": "lava"}"#, "", "lava"),
        (
            r#"{"set": [1, 0], "to": 2, "start": "A1", "goal": "C1"}"#,
            "",
            "both an edit and a query",
        ),
        (r#"{"set": [7, 0], "to": "wall"}"#, "", "set: "),
        (
            r#"{"set": [1, 0], "to": "wall"}"#,
            "--radius 0.1",
            "--radius",
        ),
    ] {
        let run = gomaze(&format!("{route} {flags}"), format!("{edit}\n{ASK}\n"));
        let answers = run.refuses(cause).json();
        assert!(answers[0]["error"].is_string());
        assert_eq!(answers[1]["cost"], 2);
    }
    let on_the_new_wall = format!("{{\"set\": [0, 0], \"to\": \"wall\"}}\n{ASK}\n");
    gomaze(&route, on_the_new_wall).refuses("is on a stone");
    let everything: String = (0..6)
        .map(|at| format!("{{\"set\": [{}, {}], \"to\": \"wall\"}}\n", at % 3, at / 3))
        .collect();
    gomaze(&route, everything).refuses("the last open point");
    let labelled = r#"{"set": "training", "from": [0, 0], "to": [2, 0]}"#;
    assert_eq!(gomaze(&route, labelled).exits(0).json()[0]["cost"], 2);
}

#[test]
fn fog_sets_dstar_beside_astar() {
    let report = &gomaze("solve --example 5 --fog 2 --json", "")
        .exits(0)
        .json()[0];
    let [astar, dstar] = [0, 1].map(|index| &report["results"][index]);
    assert_eq!(
        [&astar["algorithm"], &dstar["algorithm"]],
        ["astar", "dstar"]
    );
    assert_eq!(
        [&report["optimal_cost"], &astar["fog"], &astar["cost"]],
        [32, 2, 50]
    );
    gomaze("solve --example 5 --fog 2", "")
        .says("A* (fog=2) walked 50 with")
        .says("D* Lite (fog=2) walked");
    gomaze("solve --example 5 --fog 19", "")
        .says("A* (fog=19) walked 32")
        .says("D* Lite (fog=19) walked 32");
    gomaze("solve --example 5 --fog 0", "").refuses("how many points the walker sees");
    gomaze("solve - --fog 2 --visit all", "S . G . G").refuses("in fog");
}

#[test]
fn a_walk_in_fog_can_be_traced_and_drawn() {
    let scratch = Scratch::new();
    let trace = scratch.path("trace.jsonl");
    for ending in ["svg", "html", "gif"] {
        let out = scratch.path(&format!("walk.{ending}"));
        let run = gomaze(
            &format!("solve --example 5 --fog 2 --json --trace {trace} --out {out}"),
            "",
        );
        let results = run.exits(0).json()[0]["results"].clone();
        let iterations = results
            .as_array()
            .unwrap()
            .iter()
            .map(|run| run["iterations"].as_u64().unwrap());
        assert_eq!(
            scratch.read("trace.jsonl").lines().count() as u64,
            iterations.sum::<u64>()
        );
    }
}

#[test]
fn a_trace_of_dstar_estimates_from_where_the_walker_stands() {
    let scratch = Scratch::new();
    let trace = scratch.path("trace.jsonl");
    gomaze(
        &format!("solve --example 5 --algo dstar --fog 1 --trace {trace}"),
        "",
    )
    .exits(0);
    let number = |value: &Value| value.as_f64().unwrap();
    for line in scratch.read("trace.jsonl").lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let frontier = row["frontier"].as_array().unwrap();
        assert!(
            frontier.is_sorted_by_key(|node| number(&node["f"])),
            "{row}"
        );
        for node in frontier.iter().chain([&row]) {
            let apart =
                |axis: usize| (number(&node["point"][axis]) - number(&row["walker"][axis])).abs();
            assert_eq!(number(&node["h"]), apart(0) + apart(1), "{row}");
        }
    }
}
