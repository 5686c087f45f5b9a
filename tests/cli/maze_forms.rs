//! The flags that say how to read a maze, and the files that need more than their own bytes.

use serde_json::{Value, json};

use crate::{Scratch, gomaze, shared};

fn solve(flags: &str, text: &str) -> Value {
    gomaze(&format!("solve - --json {flags}"), text)
        .exits(0)
        .json()
        .remove(0)
}

#[test]
#[ignore = "needs the maze files in ../shared"]
fn every_sample_has_its_size_and_cost_and_saves_as_toml() {
    let folder = shared("maze-files");
    let saved = Scratch::new();
    let table = std::fs::read_to_string(format!("{folder}/expected.tsv")).unwrap();
    assert!(table.lines().count() > 20);
    for row in table.lines().skip(1) {
        let [file, flags, width, height, cost] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let toml = saved.path(&format!("{file}.toml"));
        for command in [format!("{folder}/{file} {flags} --out {toml}"), toml] {
            let report = &gomaze(&format!("solve {command} --json"), "")
                .exits(0)
                .json()[0];
            assert_eq!(
                [report["width"].to_string(), report["height"].to_string()],
                [width, height],
                "{file}"
            );
            let error = report["optimal_cost"].as_f64().unwrap() - cost.parse::<f64>().unwrap();
            assert!(error.abs() < 1e-3, "{file}");
        }
    }
}

#[test]
fn flags_settle_what_marks_mean() {
    let ends = "--start 0,0 --goal 2,0";
    for (flags, text, cost) in [
        ("--floor O", "S,X,G\nO,O,O", 4),
        ("--wall X", "S,X,G\nO,O,O", 4),
        ("--spaces floor", "S # G\n# # #\n     ", 8),
        ("--spaces gaps", "S G\n# #", 1),
        ("--wall H --floor F", "SHG\nFFF", 4),
        ("--wall '*'", "S*G\n   ", 4),
        (
            &format!("--wall 12,7 --floor -1 {ends}"),
            "-1,12,-1\n-1,7,-1\n-1,-1,-1",
            6,
        ),
        (&format!("--wall 0 {ends}"), "[[1, 0, 1], [1, 1, 1]]", 4),
        (
            &format!("--wall 0 {ends}"),
            "board = [[1, 0, 1], [1, 1, 1]]",
            4,
        ),
        (&format!("--floor 2,3 {ends}"), "2 1 3\n0 0 0", 4),
        (&format!("--costs {ends}"), "1 12 1\n2 3 1", 7),
        (
            &format!("--costs --spaces gaps {ends}"),
            "1,12,1\n,,\n2,3,1",
            7,
        ),
        (&format!("--costs {ends}"), "191\n231", 7),
        (&format!("--costs --wall 0 {ends}"), "1,0,1\n1,2,3", 7),
        (
            "--costs --start 0,0 --goal 1,1",
            "1,2,3,\n1,5,6,\n2,8,9,",
            6,
        ),
        ("--start 0,0 --goal 0,1", "0,1,\n0,0,\n1,0,", 1),
        ("--index 2", "S.G\n...\n\nS#G\n...", 4),
        ("--spaces floor", ",,\nS,X,G", 4),
        ("--spaces floor", "# My maze\n#\nS G", 2),
        ("--floor door", "S,X,G\n.,door,.", 4),
        ("--wall X --start 0,0 --goal 2,2", "* O X\nX O X\nX O #", 4),
        ("--wall W", "+-+-+\n|S|G|\n+ + +\n|   |\n+-+-+", 6),
        (&format!("--costs {ends}"), "2,3,1\n9,1,4\n1,1,7\n,,\n", 4),
        (&format!("--costs {ends}"), "0,1,2\n1,1,1\n1,1,1", 2),
        (
            "--costs --start 0,0 --goal 4,0",
            "1,2,3,4,5\n1,1,1,1,1\n1,1,1,1,1",
            10,
        ),
        (
            &format!("--costs {ends}"),
            "cost = np.array([[1, np.inf, 1],\n [1, 2, 1]])",
            5,
        ),
        (
            &format!("--costs {ends}"),
            "[[1, float('inf'), 1], [1, 2, 1]]",
            5,
        ),
        (&format!("--costs --wall 0 {ends}"), "1 inf 1\n1 2 1", 5),
        (
            &format!("--wall 0 --floor 1 {ends}"),
            "0,1,2\n1,0,1\n1,1,1",
            4,
        ),
        ("--start '(0,0)' --goal '(2, 0)'", "0,1,0\n0,0,0", 4),
    ] {
        assert_eq!(solve(flags, text)["optimal_cost"], cost, "{flags}\n{text}");
    }
    gomaze(&format!("solve - --costs {ends}"), "1,0,1").refuses("--wall=0");
    gomaze("solve - --wall X --floor X", "SG").refuses("both");
    gomaze("solve - --index 3", "SG").refuses("there is no board 3");
}

#[test]
fn an_error_names_the_flag_that_decides() {
    for (flags, text, words) in [
        ("", "S #\n# G", "--spaces floor or --spaces gaps"),
        ("", "O,O,G\nS,X,O", "--floor O or --wall O"),
        ("", "S.G\n\nS#G", "--index 1 to 2"),
        ("", "S,1,7\n0,0,G", "--wall and --floor, or give --costs"),
        ("", "P1 2 1 0 0", "--start x,y and --goal x,y"),
        ("", "board = '..G'", "`start` or --start"),
        ("--wall 0", "0,1,2\n1,0,1\n1,1,1", "both --wall and --floor"),
        ("--costs", "1,99,1\n1,99,1\n1,1,#REF!", "stdin:3:5"),
        ("--costs", "1,5,1\n1,9,1\n,,\n2,14,2", "costs, or totals"),
        ("--costs", "1,5,1\n1,9,1\n\n2,14,2", "--spaces gaps"),
        (
            "--costs",
            "1,9,1,1,1\n1,1,1,1,1\n9,wall,,,",
            "looks like a legend",
        ),
        ("--costs", "NaN,1\n1,1", "\"NaN\" is not"),
        ("--costs", "1,-1.5\n1,1", "--wall=-1.5"),
        (
            "--start '(0,0)' --goal 1,0",
            "1,1\n0,0",
            "--wall 0 if 0 is the wall",
        ),
        (
            "--heuristic a,b",
            "S.G",
            "--algo astar:heuristic=manhattan,",
        ),
        ("--radius 1m", "S.G", "give --radius in points"),
        ("--goal A1 --goal B1", "S.G", "add --any-goal"),
        ("--wall W --floor W", "S.G", "from --wall or from --floor"),
    ] {
        gomaze(&format!("solve - {flags}"), text).refuses(words);
    }
}

#[test]
fn a_blank_margin_is_floor_only_if_a_flag_says_so() {
    let sheet = "S,X,G,\n,X,,\n,,,";
    assert_eq!(solve("--spaces floor", sheet)["optimal_cost"], 6);
    gomaze("solve - --spaces gaps", sheet).exits(1).says("3×2");
}

#[test]
fn a_doubtful_reading_gets_a_warning_that_names_the_flag() {
    let rows =
        "[[0,0,0,0,0,0,0], [0,1,1,1,1,1,0], [0,1,0,0,0,1,0], [0,'S',0,1,0,'G',0], [0,0,0,0,0,0,0]]";
    let warnings = |flags: &str, text: &str| gomaze(&format!("solve - {flags}"), text).stderr;
    for key in ["grid", "board"] {
        let text = format!("{key} = {rows}");
        assert!(warnings("", &text).contains("give --wall 0 if 0 is the wall"));
        assert_eq!(solve("--wall 0", &text)["optimal_cost"], 8);
        assert_eq!(warnings("--wall 0", &text), "");
        assert_eq!(warnings("--wall 1", &text), "");
    }
    assert_eq!(warnings("", "S,0,0,0\n0,1,1,0\n0,0,0,G"), "");
    assert!(warnings("--wall W", "S#G\n.W.").contains("'#' is read as floor"));
}

#[test]
fn the_hint_for_two_heuristics_works() {
    let flags = "--algo astar:heuristic=manhattan,astar:heuristic=euclidean";
    assert_eq!(solve(flags, "S.G")["results"].as_array().unwrap().len(), 2);
    assert_eq!(solve("--heuristic 'max(dx,dy)'", "S.G")["optimal_cost"], 2);
}

#[test]
fn the_report_says_what_was_inferred_and_only_that() {
    let text = "My maze\nA  #\n#  B";
    let read_as = "lines 2 to 3; blanks as floor; 'A' as the start; 'B' as the goal";
    assert_eq!(solve("", text)["read_as"], read_as);
    gomaze("solve -", text).says(&format!("Read as: {read_as}."));
    assert_eq!(solve("", "board = 'S . G'").get("read_as"), None);
}

#[test]
fn the_nearest_of_several_goals_wins() {
    let scratch = Scratch::new();
    let text = "G#S...\n.#....\n....#G";
    gomaze("solve -", text).refuses("--any-goal");
    for moves in ["--no-diagonal", "--diagonal"] {
        let report = solve(
            &format!(
                "--any-goal --algo all {moves} --out {}",
                scratch.path(&format!("{moves}.toml"))
            ),
            text,
        );
        assert_eq!(
            [&report["goal"], &report["goals"]],
            [&json!([5, 2]), &json!([[0, 0], [5, 2]])]
        );
        assert_eq!(report["results"][1]["cost"], report["optimal_cost"]);
        let again = solve("", &scratch.read(&format!("{moves}.toml")));
        assert_eq!(
            [&again["goals"], &again["optimal_cost"]],
            [&report["goals"], &report["optimal_cost"]]
        );
    }
    let on_terrain = scratch.path("terrain.toml");
    solve(
        &format!("--costs --start 1,0 --any-goal --goal 0,0 --goal 3,0 --out {on_terrain}"),
        "40,1,2,30",
    );
    assert_eq!(solve("", &scratch.read("terrain.toml"))["optimal_cost"], 32);
}

/// A room of 7×5 pixels with a wall at 3,0, an unknown pixel at 3,1, and these further keys.
fn ros_map(scratch: &Scratch, keys: &str) -> String {
    let mut pixels = [254; 35];
    pixels[3] = 0;
    pixels[10] = 205;
    scratch.write("room.pgm", [&b"P5\n7 5\n255\n"[..], &pixels].concat());
    let yaml = "image: /home/robot/room.pgm # moved\norigin:\n- 0\n- 0\n- 0\nresolution: 0.5\noccupied_thresh: 0.65\n";
    scratch.write("room.yaml", format!("{yaml}{keys}\n"))
}

#[test]
fn a_ros_map_follows_its_thresholds_and_gives_metres() {
    let scratch = Scratch::new();
    let run = |keys, flags| {
        gomaze(
            &format!(
                "solve {} --start 0,0 --goal 6,0 {flags}",
                ros_map(&scratch, keys)
            ),
            "",
        )
    };
    for (keys, flags, cost) in [
        ("free_thresh: 0.196", "--no-diagonal --json", 10.0),
        ("free_thresh: 0.25", "--no-diagonal --json", 8.0),
        (
            "free_thresh: 0.196\nmode: scale",
            "--no-diagonal --json",
            8.0,
        ),
        ("free_thresh: 0.25", "--json", 4.0 + 2.0 * 2_f64.sqrt()),
        (
            "free_thresh: 0.196",
            "--no-diagonal --radius 1 --json",
            12.0,
        ),
        (
            "free_thresh: 0.196",
            "--no-diagonal --radius 1m --json",
            14.0,
        ),
    ] {
        let report = &run(keys, flags).exits(0).json()[0];
        assert_eq!(
            [
                &report["optimal_cost"].as_f64(),
                &report["optimal_metres"].as_f64()
            ],
            [&Some(cost), &Some(cost / 2.0)]
        );
    }
    run("free_thresh: 0.25", "--no-diagonal").says("4.00 m long");
    run("free_thresh: 0.25\nnegate: 1", "").refuses("is on a stone");
    run("free_thresh: 0.25", "--radius 3").refuses("the start, A5, is within 3 of a wall");
    run("free_thresh: low", "").refuses("room.yaml:8:14");
    gomaze(
        "solve -",
        "image: lost.pgm\nresolution: 1\nfree_thresh: 0\noccupied_thresh: 1",
    )
    .refuses("no such file");
}

#[test]
fn scenarios_may_sail_and_find_their_map_in_the_benchmarks_layout() {
    let scratch = Scratch::new();
    for folder in ["maps/wc3", "scenarios/wc3"] {
        std::fs::create_dir_all(scratch.path(folder)).unwrap();
    }
    let map = scratch.write(
        "maps/wc3/bay.map",
        "type octile\nheight 2\nwidth 4\nmap\nW.W.\nWWW.\n",
    );
    let rows =
        "version 1\n0 maps/other/bay.map 4 2 0 0 2 0 4\n0 maps/other/bay.map 4 2 3 0 3 1 1\n";
    let scenarios = scratch.write("scenarios/wc3/bay.map.scen", rows);
    assert_eq!(
        gomaze(&format!("bench {scenarios} --json"), "")
            .exits(0)
            .json()[0]["results"][0]["optimal"],
        2
    );
    gomaze(&format!("solve {map} --start 0,0 --goal 2,0"), "")
        .exits(0)
        .says("cost 4")
        .says("afloat");
    gomaze(&format!("solve {map} --start 0,0 --goal 3,0"), "").refuses("is on a stone");
}
