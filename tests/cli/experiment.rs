use serde_json::json;

use crate::{Scratch, gomaze};

#[test]
fn rows_are_those_of_solving_each_generated_maze_and_the_means_are_theirs() {
    let scratch = Scratch::new();
    let command =
        "experiment --kind scatter --size 19 --count 12 --seed 5 --algo greedy,astar --json";
    let means = gomaze(&format!("{command} --out {}", scratch.path("r.csv")), "").json();
    let mut sheet = csv::Reader::from_path(scratch.path("r.csv")).unwrap();
    let rows: Vec<std::collections::HashMap<String, String>> =
        sheet.deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 24);

    let maze = gomaze("generate --kind scatter --size 19 --seed 8", "").stdout;
    let solved = &gomaze("solve - --json", maze).json()[0]["results"][1];
    assert_eq!(
        (&*rows[7]["seed"], &rows[7]["iterations"]),
        ("8", &solved["iterations"].to_string())
    );
    let sum: f64 = rows
        .iter()
        .step_by(2)
        .map(|row| row["iterations"].parse::<f64>().unwrap())
        .sum();
    assert_eq!(means[0]["iterations"]["mean"], sum / 12.0);
    assert_eq!(
        means[0]["iterations"],
        gomaze(&format!("{command} --jobs 1"), "").json()[0]["iterations"]
    );
    assert_eq!(
        [&means[1]["optimal"], &means[1]["excess"]["high"]],
        [&json!(12), &json!(0.0)]
    );
}

#[test]
fn one_thing_is_swept_and_plotted() {
    let scratch = Scratch::new();
    let values = |flags: &str| -> Vec<_> {
        let run = gomaze(
            &format!(
                "experiment --count 3 --algo astar --json {flags} --out {}",
                scratch.path("p.svg")
            ),
            "",
        );
        run.json()
            .iter()
            .map(|line| line["value"].to_string())
            .collect()
    };
    assert_eq!(values("--size 9,15"), ["9", "15"]);
    assert_eq!(values("--weight 1..3"), ["1", "1.5", "2", "2.5", "3"]);
    assert_eq!(
        values("--density 0.1..0.3:0.1 --plot cost"),
        ["0.1", "0.2", "0.3"]
    );
    assert!(scratch.read("p.svg").contains(">0.15</text>"));
    gomaze("experiment --size 9,15 --weight 1,2", "").refuses("one thing at a time");
    gomaze("experiment --size 9,2", "").refuses("--size \"2\"");
    gomaze("experiment --weight 1..2:0", "").refuses("FIRST..LAST:STEP");
}

#[test]
fn files_are_averaged_past_one_that_is_missing() {
    let run = gomaze("experiment mazes/1.toml absent.toml mazes/5.toml", "");
    run.refuses("absent.toml")
        .says("2/2")
        .says("95 % intervals");
    gomaze("solve mazes/1.toml mazes/5.toml", "")
        .exits(0)
        .says("2/2");
}
