use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use serde_json::json;

use crate::route::spoiled;
use crate::{Scratch, gomaze};

const MAZE: &str = "..G\n.#.\nS..\n...";

#[test]
fn a_path_is_told_where_it_first_goes_wrong() {
    let scratch = Scratch::new();
    let maze = scratch.write("maze.txt", MAZE);
    for (path, flags, code, verdict) in [
        ("UURR", "", 0, "Legal and shortest: it costs 4"),
        (
            "2,0 1,0 0,0 0,1 0,2",
            "--row-first",
            0,
            "Legal and shortest",
        ),
        (
            "RDRUUU",
            "",
            1,
            "it costs 6, and step 2, from B2 to B1, is the first that no shortest path takes",
        ),
        ("A2 A3 B3", "", 1, "step 2, from A3 to B3, lands on a stone"),
        ("West", "", 1, "step 1, from A2, goes off the board"),
        ("A2 A4", "", 1, "is more than one step"),
        ("A2 B1", "", 1, "is diagonal"),
        (
            "N NE E",
            "--diagonal",
            1,
            "step 2, from A3 to B4, cuts the corner",
        ),
        ("UUR", "", 1, "it ends at B4, which is not the goal"),
        ("A3 A4 B4 C4", "", 1, "legal with the start put first"),
        ("2,0 1,0 0,0 0,1 0,2", "", 1, "swapped"),
        ("no path", "", 1, "but there is one"),
    ] {
        gomaze(&format!("check {maze} - {flags}"), path)
            .exits(code)
            .says(verdict);
    }
    assert!(
        gomaze(&format!("check {maze} -"), "UUXR")
            .exits(1)
            .stderr
            .contains("stdin:1:3")
    );
    gomaze(&format!("check {maze} absent.txt"), "").refuses("absent.txt");
    gomaze(
        &format!("check {} -", scratch.write("shut.txt", "S#G")),
        "[]",
    )
    .exits(0)
    .says("Right");
}

#[test]
fn the_paths_that_solve_prints_are_marked_as_it_marks_them() {
    for maze in ["5", "marsh", "diagonals"] {
        for algorithm in ["greedy", "astar", "dfs", "bidirectional"] {
            let solved = gomaze(
                &format!("solve mazes/{maze}.toml --algo {algorithm} --json"),
                "",
            );
            let marked = gomaze(
                &format!("check mazes/{maze}.toml - --json"),
                &*solved.stdout,
            );
            let solved = &solved.json()[0];
            let cost = &solved["results"][0]["cost"];
            assert_eq!(
                [&marked.json()[0]["legal"], &marked.json()[0]["cost"]],
                [&json!(true), cost]
            );
            marked.exits((*cost != solved["optimal_cost"]).into());
        }
    }
}

#[test]
fn a_traceback_is_no_answer() {
    let scratch = Scratch::new();
    let check = format!("check {} - --json", scratch.write("shut.txt", "S#G\n.#.\n"));
    let traceback = "Traceback (most recent call last):\n  File \"a.py\", line 3\n\
                     TypeError: NoneType object is not iterable\n";
    let grade = &gomaze(&check, traceback).exits(1).json()[0];
    assert_eq!(grade["verdict"], "no answer");
    assert!(grade["reason"].as_str().unwrap().contains("crash"));
    gomaze(&check, "None\n").exits(0);
}

#[test]
fn a_spoiled_path_gets_the_same_mark_or_none() {
    let scratch = Scratch::new();
    let maze = scratch.write("maze.txt", MAZE);
    let paths = [
        "0,2 0,3 1,3 1,2 2,2 2,1 2,0",
        "row,col 2,0 3,0 3,1 2,1 2,2 1,2 0,2",
        "0,0,2 1,0,3 2,1,3 3,1,2 4,2,2 5,2,1 6,2,0",
        ",y,x 0,2,0 1,3,0 2,3,1 3,2,1 4,2,2 5,1,2 6,0,2",
        "step,x,y,cost 1,0,2,0 2,0,3,1 3,1,3,2 4,1,2,3 5,2,2,4 6,2,1,5 7,2,0,6",
        "1,A2 2,A1 3,B1 4,B2 5,C2 6,C3 7,C4",
    ];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut misread = String::new();
    for path in paths {
        let rows: Vec<&str> = path.split(' ').collect();
        let mut texts = vec![rows.join("\n")];
        texts.extend((0..200).map(|_| spoiled(&rows, &mut rng)));
        let files: Vec<String> = (texts.iter().enumerate())
            .map(|(index, text)| scratch.write(&index.to_string(), text))
            .collect();
        let grades = gomaze(&format!("check {maze} {} --json", files.join(" ")), "").json();
        assert_eq!(grades.len(), texts.len());
        assert_eq!(grades[0]["verdict"], "longer", "{path}");
        for (grade, text) in grades.iter().zip(&texts) {
            if grade["cost"] != 6 && grade["verdict"] != "no answer" {
                misread += &format!("{text:?}: {}\n", grade["reason"]);
            }
        }
    }
    assert!(misread.is_empty(), "{misread}");
}

#[test]
fn a_class_is_tabulated() {
    let scratch = Scratch::new();
    let files = [
        ("maze.txt", MAZE),
        ("ada.txt", "RRUU"),
        ("bo.txt", "DRRUUU"),
        ("cy.txt", "?"),
    ];
    let names = files
        .map(|(name, text)| scratch.write(name, text))
        .join(" ");
    gomaze(&format!("check {names}"), "")
        .exits(1)
        .says("Of 3 answers: 2 legal, 1 shortest.");
}

#[cfg(unix)]
#[test]
fn a_program_is_run_on_each_maze_and_cannot_hang_the_marking() {
    let ours = format!(
        "'{}' solve --algo astar --json",
        env!("CARGO_BIN_EXE_gomaze")
    );
    for command in [ours.clone(), format!("{ours} {{maze}}")] {
        gomaze(
            &format!("check --solver \"{command}\" --count 3 --seed 1"),
            "",
        )
        .exits(0)
        .says("3 shortest");
    }
    for (script, reason) in [
        ("sleep 600 & sleep 600", "it took over 1s"),
        ("echo Oops >&2; exit 3", "Oops"),
        ("echo Hello", "nothing here reads as a path"),
        ("true", "it printed nothing"),
    ] {
        let run = gomaze(
            &format!("check mazes/5.toml --timeout 1s --solver \"sh -c '{script}'\""),
            "",
        );
        run.exits(1).says("no answer").says(reason);
    }
    gomaze("check mazes/5.toml --solver no-such-program", "").refuses("cannot start");
}
