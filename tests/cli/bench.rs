use crate::{Scratch, gomaze, shared};

/// A scenario file beside a 4×2 map whose last column is walled off.
fn scenarios(scratch: &Scratch, rows: &[&str]) -> String {
    scratch.write(
        "my room.map",
        "type octile\nheight 2\nwidth 4\nmap\n..@.\n..@.\n",
    );
    let rows: String = rows
        .iter()
        .map(|row| format!("0\tmaps/x/my room.map\t{row}\r\n"))
        .collect();
    scratch.write("a.scen", format!("version 1\r\n{rows}\r\n"))
}

#[test]
fn lengths_are_checked_and_zero_means_no_path() {
    let scratch = Scratch::new();
    let file = scenarios(
        &scratch,
        &["4 2 0 0 1 1 1.41", "4 2 0 0 3 0 0", "4 2 1 1 1 1 0"],
    );
    let run = gomaze(
        &format!(
            "bench {file} --json --jobs 2 --algo all --out {}",
            scratch.path("a.csv")
        ),
        "",
    );
    let report = &run.exits(0).json()[0];
    assert_eq!(
        [
            &report["scenarios"],
            &report["results"][1]["solved"],
            &report["results"][1]["optimal"]
        ],
        [3; 3]
    );
    assert!(
        scratch
            .read("a.csv")
            .contains(",astar,0,0,1,1,1.41,1.4142135623730951,2,")
    );
    gomaze(
        &format!("bench {file} --limit 1 --out {}", scratch.path("a.svg")),
        "",
    )
    .exits(0)
    .says("1 scenario)");
    assert!(scratch.read("a.svg").contains(">jps<"));
    gomaze(
        &format!(
            "bench {file} --plot iterations --out {}",
            scratch.path("a.svg")
        ),
        "",
    )
    .exits(0);
    assert!(
        scratch
            .read("a.svg")
            .contains(">iterations, and their median<")
    );
}

#[test]
fn a_missed_optimum_is_exit_1_only_where_it_was_promised() {
    let scratch = Scratch::new();
    let file = scenarios(&scratch, &["4 2 0 0 1 1 1.40"]);
    assert!(
        gomaze(&format!("bench {file}"), "")
            .exits(1)
            .stderr
            .contains("a.scen:2:1")
    );
    gomaze(&format!("bench {file} --algo greedy"), "").exits(0);
}

#[test]
fn bad_scenarios_are_reported_with_their_line() {
    let scratch = Scratch::new();
    let bench = |row| {
        gomaze(
            &format!("bench {}", scenarios(&scratch, &["4 2 0 0 1 0 1", row])),
            "",
        )
    };
    bench("4 2 2 0 0 0 2")
        .refuses("the start, 2,0, is on a wall")
        .refuses("a.scen:3:1")
        .says("1 left out");
    bench("2 4 0 0 1 0 1").refuses("this is for a 2×4 map");
    bench("4 2 0 -1 1 0 1").refuses("\"-1\" is not a size or coordinate");
    gomaze("bench -", "0 nowhere.map 1 1 0 0 0 0 0").refuses("cannot find the map");
}

#[test]
#[ignore = "needs the Moving AI maps in ../shared"]
fn the_quick_searches_match_every_published_length() {
    let files = std::fs::read_dir(shared("movingai"))
        .unwrap()
        .map(|entry| entry.unwrap().path().display().to_string());
    let files: Vec<String> = files.filter(|name| name.ends_with(".scen")).collect();
    let reports = gomaze(
        &format!(
            "bench {} --algo astar,jps,jps-plus,hierarchy --jobs 2 --json",
            files.join(" ")
        ),
        "",
    )
    .exits(0)
    .json();
    for algorithm in 0..4 {
        let optimal = reports
            .iter()
            .map(|report| report["results"][algorithm]["optimal"].as_u64().unwrap());
        assert_eq!(optimal.sum::<u64>(), 20_398);
    }
}

#[test]
fn the_baseline_answers_the_same_scenarios() {
    let scratch = Scratch::new();
    let file = scenarios(&scratch, &["4 2 0 0 1 1 1.41", "4 2 0 0 3 0 0"]);
    let report = &gomaze(&format!("bench {file} --baseline --json"), "")
        .exits(0)
        .json()[0];
    assert_eq!(report["baseline"]["optimal"], 2);
    let number = |value: &serde_json::Value| value.as_f64().unwrap();
    let astar = &report["results"][0];
    let ratio = number(&report["baseline"]["seconds"]) / number(&astar["seconds"]);
    assert!((number(&astar["speedup"]) / ratio - 1.0).abs() < 1e-9);
    gomaze(&format!("bench {file} --baseline"), "")
        .says("Speed")
        .says("optimal in 2 of 2");
    assert!(
        gomaze(&format!("bench {file} --json"), "").json()[0]
            .get("baseline")
            .is_none()
    );
}
