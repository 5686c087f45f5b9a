use serde_json::json;

use crate::{Scratch, gomaze};

const SMALL_TRAP: &str = "name = 'A small trap'
board = '''
O O O O O O O
O . . . . G O
O . X X X . O
O . . ~ X . O
O S . . X . O
O O O O O O O
'''
[costs]
'~' = 5";

#[test]
fn the_report_says_which_boards_show_only_one_round() {
    gomaze("solve --example 5 --algo all", "")
        .says("For iddfs and idastar, a board shows only the latest round.");
    let plain = gomaze("solve --example 5", "");
    assert!(!plain.stdout.contains("latest round"));
}

#[test]
fn json_has_the_documented_keys() {
    let report = &gomaze("solve - --algo astar --json", SMALL_TRAP)
        .exits(0)
        .json()[0];
    let expected = json!({"maze": "A small trap", "width": 7, "height": 6, "start": [1, 4], "goal": [5, 1], "optimal_cost": 7});
    expected
        .as_object()
        .unwrap()
        .iter()
        .for_each(|(key, value)| assert_eq!(&report[key], value));
    let result = &report["results"][0];
    assert_eq!(
        [&result["algorithm"], &result["heuristic"], &result["cost"]],
        [&json!("astar"), &json!("manhattan"), &json!(7)]
    );
    assert_eq!(
        result["path"],
        json!([
            [1, 4],
            [1, 3],
            [1, 2],
            [1, 1],
            [2, 1],
            [3, 1],
            [4, 1],
            [5, 1]
        ])
    );
    assert!(result["seconds"].as_f64().unwrap() > 0.0);
}

#[test]
fn no_path_is_exit_1_with_null_costs() {
    let report = &gomaze("solve - --json", "board = 'S X G'").exits(1).json()[0];
    assert_eq!(
        [&report["optimal_cost"], &report["results"][0]["cost"]],
        [&json!(null); 2]
    );
    assert_eq!(report["results"][0]["path"], json!([]));
    gomaze("solve -", "board = 'S X G'")
        .exits(1)
        .says("There is no path");
}

#[test]
fn a_bad_file_shows_its_line_with_a_caret_and_the_rest_are_solved() {
    let run = gomaze(
        "solve mazes/1.toml - mazes/2.toml",
        "board = '''\nS ? G\n'''",
    );
    run.refuses("stdin:2:3")
        .refuses("2 | S ? G\n  |   ^")
        .refuses("help: use X or O");
    run.says("Summary").says("Winding corridors");
    gomaze("solve missing.toml", "").refuses("cannot read missing.toml");
    gomaze("solve --example 2 --start A1", "").refuses("the start, A1, is on a stone");
    gomaze("solve --example 2 --weight NaN", "").refuses("a weight runs from 0 to 1000");
}

#[test]
fn a_printed_board_reads_back_as_the_same_maze() {
    let printed = gomaze("solve --example 5 --algo astar", "").stdout;
    let board: Vec<&str> = printed
        .lines()
        .skip_while(|line| !line.contains("A B C"))
        .take(20)
        .collect();
    let path = |run: crate::Run| run.json()[0]["results"][0]["path"].clone();
    let pasted = gomaze(
        "solve - --json",
        format!("board = '''\n{}\n'''", board.join("\n")),
    );
    assert_eq!(path(pasted), path(gomaze("solve --example 5 --json", "")));
}

#[test]
fn boards_stand_side_by_side_stack_or_give_way_to_the_table() {
    let headings = |width: usize| {
        let report = gomaze("solve -", format!("board = 'S{}G'", ".".repeat(width - 2))).stdout;
        assert!(report.contains("Iterations") && !report.contains('\x1b'));
        report
            .lines()
            .filter(|line| line.contains("S *"))
            .map(|line| line.matches('S').count())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        [headings(19), headings(40), headings(60)],
        [vec![2], vec![1, 1], vec![]]
    );
}

/// The text that a person gets by copying coloured output from a terminal.
fn copied(output: &str) -> String {
    anstream::adapter::strip_str(output).to_string()
}

#[test]
fn each_name_stands_above_its_board() {
    let report = gomaze("solve --example 5", "").stdout;
    let lines: Vec<&str> = report.lines().collect();
    let letters = lines
        .iter()
        .position(|line| line.contains("A B C"))
        .unwrap();
    assert_eq!(
        lines[letters - 1].split_whitespace().collect::<Vec<_>>(),
        ["greedy", "astar"]
    );
    assert_eq!(
        lines[letters - 1].find("astar"),
        lines[letters + 1].rfind("19")
    );
}

#[test]
fn the_legend_has_every_mark_on_the_boards() {
    for maze in ["mazes/5.toml", "mazes/5.toml --step 40", "mazes/marsh.toml"] {
        for display in ["--color never", "--color always", "--color always --ascii"] {
            let report = copied(&gomaze(&format!("solve {maze} {display}"), "").stdout);
            let paragraph = |with| {
                report
                    .split("\n\n")
                    .find(|text| text.contains(with))
                    .unwrap()
            };
            let legend: Vec<&str> = paragraph("explored").split_whitespace().collect();
            let rows = paragraph("A B C").lines().skip(2);
            for mark in rows.flat_map(str::split_whitespace) {
                let is_row_number = mark.parse::<u8>().is_ok();
                assert!(
                    is_row_number || legend.contains(&mark),
                    "no key for {mark} in:\n{report}"
                );
            }
        }
    }
}

#[test]
fn coloured_output_keeps_its_path_when_it_is_copied() {
    // Greedy walks straight over the terrain.
    let maze = "board = 'S . ~ . G'\ncosts.'~' = 5";
    let report = copied(&gomaze("solve - --algo greedy --color always", maze).stdout);
    assert!(
        report.contains("S * * * G") && report.contains("path over terrain"),
        "{report}"
    );
}

#[test]
fn a_report_on_several_mazes_defines_its_figures_once_and_gives_plain_means() {
    let run = gomaze("solve mazes/1.toml mazes/2.toml", "");
    run.exits(0)
        .says("The excess is how much more")
        .says("Means over the 2 mazes")
        .says("94.50");
    assert_eq!(run.stdout.matches("An iteration takes").count(), 1);
    assert!(!run.stdout.contains('±'));
}

#[test]
fn the_iterations_of_the_hierarchy_are_set_apart() {
    let scratch = Scratch::new();
    let arguments = format!(
        "solve - --algo astar,hierarchy --out {}",
        scratch.path("a.svg")
    );
    gomaze(&arguments, "S . . G")
        .says(" (1) ")
        .says("cannot be compared");
    assert!(
        scratch
            .read("a.svg")
            .contains("1 iteration after preparing")
    );
    for arguments in ["solve mazes/1.toml mazes/2.toml", "experiment --count 2"] {
        gomaze(&format!("{arguments} --algo hierarchy"), "").says("The iterations in brackets");
    }
}

#[test]
fn the_report_judges_the_times_unless_they_are_left_out() {
    let speaks_of_time = |flags: &str| {
        let report = gomaze(
            &format!("solve --example 5 --algo astar,hierarchy {flags}"),
            "",
        )
        .stdout;
        let has_verdict = report.contains("quicker") || report.contains("times are equal");
        [has_verdict, report.to_lowercase().contains("time")]
    };
    assert_eq!(speaks_of_time(""), [true, true]);
    assert_eq!(speaks_of_time("--no-times"), [false, false]);
}

#[test]
fn a_missing_file_that_is_named_like_an_example_earns_a_hint() {
    gomaze("solve 5", "")
        .refuses("cannot read 5")
        .refuses("use --example 5");
    gomaze("solve elsewhere/3.toml", "").refuses("use --example 3");
    for name in ["0", "6"] {
        let run = gomaze(&format!("solve {name}"), "");
        assert!(!run.refuses("cannot read").stderr.contains("--example"));
    }
}

#[test]
fn an_inadmissible_heuristic_is_allowed_and_flagged() {
    gomaze("solve --example 5 --heuristic squared-euclidean", "")
        .exits(0)
        .says("is not admissible here");
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let run = gomaze(
        "solve - --color always",
        "name = \"a\\u001b[2Jb\"\nboard = 'SG'",
    );
    assert!(!run.says("a\u{FFFD}[2Jb").stdout.contains("\x1b[2J"));
}

#[test]
fn jps_says_why_it_does_not_apply() {
    gomaze("solve mazes/marsh.toml --diagonal --algo jps", "").refuses("this maze has terrain");
    gomaze("solve --example 1 --algo jps", "").refuses("--diagonal");
    gomaze("solve --example 1 --algo all", "")
        .exits(0)
        .says("jps is not applicable");
}

#[test]
fn a_map_needs_its_ends_given() {
    let map = "type octile\nheight 2\nwidth 3\nmap\n...\n@..\n";
    gomaze("solve -", map).refuses("--start x,y");
    assert_eq!(
        gomaze("solve - --start 0,0 --goal 2,1 --json", map).json()[0]["optimal_cost"],
        1.0 + 2_f64.sqrt()
    );
}

#[test]
fn pictures_are_written_in_each_format_and_text_stays_text() {
    let scratch = Scratch::new();
    let small = "name = '<b> & co'\nboard = 'S.G'".to_owned();
    let large = format!("S{}G", ".".repeat(99));
    for (name, maze, content) in [
        ("a.svg", &small, "&lt;b&gt; &amp; co"),
        ("b.svg", &large, "data:image/png"),
        ("a.PNG", &large, "PNG\r\n"),
        ("a.gif", &small, "GIF89a"),
    ] {
        gomaze(
            &format!("solve - --out {}", scratch.path(name)),
            maze.as_str(),
        )
        .exits(0);
        assert!(scratch.read(name).contains(content), "{name}");
    }
    gomaze(
        &format!("solve --example 1 --out {}", scratch.path("no/a.png")),
        "",
    )
    .refuses("folder does not exist");
    gomaze(
        &format!("solve --example 1 --out {}", scratch.path("a.bmp")),
        "",
    )
    .refuses(".svg, .png");
}

#[test]
fn the_report_says_who_worked_the_optimum_out() {
    let large = gomaze("generate --kind scatter --size 300 --seed 1", "").stdout;
    let judged = |flags: &str| {
        let report = &gomaze(&format!("solve - --json {flags}"), &*large)
            .exits(0)
            .json()[0];
        (
            report["optimal_cost_by"].as_str().unwrap().to_owned(),
            report["optimal_cost"].as_u64().unwrap(),
        )
    };
    let (judge, optimum) = judged("--verify");
    assert_eq!(judge, "pathfinding");
    assert_eq!(
        judged("--algo greedy,astar:weight=3"),
        ("astar".to_owned(), optimum)
    );
    assert_eq!(
        judged("--algo greedy,dijkstra"),
        ("dijkstra".to_owned(), optimum)
    );
    gomaze("solve -", &*large).says("A* gives the optimum; --verify checks it");
    assert_eq!(
        gomaze("solve --example 1 --json", "").json()[0]["optimal_cost_by"],
        "pathfinding"
    );
}

#[test]
fn a_page_holds_the_figures_and_keeps_a_name_as_text() {
    let scratch = Scratch::new();
    let out = format!("--out {}", scratch.path("race.html"));
    gomaze(
        &format!("solve - {out}"),
        "name = '</title><b>&'\nboard = 'S . G'",
    )
    .exits(0);
    let page = scratch.read("race.html");
    assert!(page.contains("<title>&lt;/title&gt;&lt;b&gt;&amp;</title>") && !page.contains("<b>"));
    assert!(page.contains("A* (manhattan): cost 2 (shortest), 3 iterations"));
    gomaze(&format!("solve --example 1 --unsolved {out}"), "").refuses("are for pictures");
}
