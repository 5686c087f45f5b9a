use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::{Run, Scratch, gomaze};

/// The last column is walled off, and `~` costs 5.
const MAP: &str = "board = '''\n. . . X .\n. ~ . X .\n. ~ . X .\n'''\ncosts.'~' = 5";

#[test]
fn the_same_queries_read_alike_in_every_form() {
    let scratch = Scratch::new();
    let map = scratch.write("map.toml", MAP);
    let utf16 = |text: &str| {
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<u8>>()
    };
    let forms: Vec<Vec<u8>> = vec![
        "r1,c1,r2,c2\n2,0,2,2\n0,0,0,2\n".into(),
        "# y1 x1 y2 x2\n2,0,2,2\n0,0,0,2\n".into(),
        "# from start to goal\n0,2,2,2\n#0,0,1,0\n0,0,2,0\n".into(),
        "Trips from home to work\nExported,2024-01-05\n\ngoal,start\nC1,A1\nC3,A3\n".into(),
        "order  start  goal\n#1  A1  C1\n# a remark\n#2  A3  C3\n".into(),
        "start,goal,note\rA1,C1,\"two\r\r# lines, \"\"quoted\"\"\"\rA3,C3\r".into(),
        "```csv\nstart,goal\nA1,C1\nA3,C3\n```\n".into(),
        "{\n \"start\": [\n  0,\n  2\n ],\n \"goal\": \"C1\"\n}\n[\n [0, 0],\n [2, 0]\n]".into(),
        "[\n {\n  \"id\": \"}\\\"\",\n  \"start\": \"A1\",\n  \"goal\": \"C1\"\n },\n [\"A3\", \"C3\"]\n]".into(),
        "{\n \"queries\": [\n  [0, 2, 2, 2],\n  [0, 0, 2, 0]\n ]\n}\n".into(),
        utf16("A1,C1\nA3,C3\n"),
        "0,2,2,2\n0,0,2,0".into(),
        "0,2 2,2\r\n\r\n# a remark\r\n(0, 0) (2, 0)\r\n".into(),
        ",0,1,2,3\n0,0,2,2,2\n1,0,0,2,0\n".into(),
        "start,goal\n[0 2],[2 2]\n[ 0  0],[ 2  0]\n".into(),
        "[[0,2,2,2],[[0,0],[2,0]]]".into(),
        "[{\"start\":[0,2],\"goal\":[2,2]},{\"start\":\"A3\",\"goal\":\"C3\"}]".into(),
        "A1,c1\na3\tC3\n".into(),
        "\u{FEFF}start_x,start_y,goal_x,goal_y\n0,2,2,2\n0,0,2,0\n,,,\n".into(),
        "sep=;\nnote;goal;start\n\"a;b\";2,2;0,2\n;C3;A3\n".into(),
        ",start_row,start_col,end_row,end_col\n0,2.0,0.0,2.0,2.0\n1,0.0,0.0,0.0,2.0\n".into(),
        "# x1 y1 x2 y2\n0.0e+00 2.0e+00 2.0e+00 2.0e+00\n0 0 2 0\n".into(),
        "start,goal\n\"(0, 2)\",\"(2, 2)\"\n\"[0, 0]\",\"[2, 0]\"\n".into(),
        utf16("\u{FEFF}sx\tsy\tgx\tgy\r\n0\t2\t2\t2\r\n0\t0\t2\t0\r\n"),
        "{\"start\":[0,2],\"goal\":[2,2]}\n{\"goal\":\"C3\",\"start\":{\"x\":0,\"y\":0}}".into(),
        "{\"start_x\":0,\"start_y\":2,\"goal_x\":2,\"goal_y\":2}\n[[0,0],[2,0]]".into(),
        "[{\"start\":[0,2],\"goal\":[2,2]},\n {\"from\":[0,0],\"to\":[2,0]}]".into(),
        "version 1\n0\tmap.toml\t5\t3\t0\t2\t2\t2\t99\n0\tmap.toml\t5\t3\t0\t0\t2\t0\t99\n".into(),
    ];
    for form in forms {
        for queries in [&scratch.write("queries", &form), "-"] {
            let run = gomaze(&format!("route {map} --json --queries {queries}"), &*form);
            let text = String::from_utf8_lossy(&form);
            assert_eq!(run.code, 0, "{text}\n{}", run.stderr);
            assert_eq!(
                routes(&run),
                [json!([[0, 2], [2, 2], 6]), json!([[0, 0], [2, 0], 2])],
                "{text}"
            );
        }
    }
}

/// The start, goal and cost of each query that was answered.
fn routes(run: &Run) -> Vec<Value> {
    let answers = run
        .stdout
        .lines()
        .map(|line| line.parse::<Value>().unwrap());
    answers
        .filter(|answer| answer["error"].is_null())
        .map(|answer| json!([answer["start"], answer["goal"], answer["cost"]]))
        .collect()
}

#[test]
fn a_table_keeps_every_row_and_one_separator() {
    let scratch = Scratch::new();
    let out = json!([[1, 17], [17, 1], 32]);
    let back = json!([[17, 1], [1, 17], 32]);
    for (text, count) in [
        ("Order,start,goal\n#1001,B2,S18\n1002,S18,B2\n", 2),
        ("t,from,to\nB3,B2,S18\n", 1),
        ("id,start,goal,note\na,B2,S18,fast; fragile\n", 1),
        (
            "Trips for Monday,,,,\n,,,,\nid,start_x,start_y,goal_x,goal_y\n\
             out,1,17,17,1\nback,17,1,1,17\n",
            2,
        ),
    ] {
        let queries = scratch.write("queries.csv", text);
        let run = gomaze(
            &format!("route mazes/5.toml --json --queries {queries}"),
            "",
        );
        assert_eq!(routes(run.exits(0)), [out.clone(), back.clone()][..count]);
    }
}

#[test]
fn an_answer_has_the_line_on_which_its_query_begins() {
    let scratch = Scratch::new();
    let route = format!(
        "route {} --json --queries -",
        scratch.write("map.toml", MAP)
    );
    for text in [
        "id,start,goal\r\n\"a\r\nb\",A1,A2\r\n\r\nc,A1,A3\r\n",
        "[\n{\"id\": \"a\\nb\",\n\"start\": \"A1\",\n\"goal\": \"A2\"},\n[\"A1\", \"A3\"]]",
    ] {
        let answers = gomaze(&route, text).exits(0).json();
        assert_eq!(
            json!([answers[0]["line"], answers[0]["id"], answers[1]["line"]]),
            json!([2, "a\nb", 5])
        );
    }
}

#[test]
fn what_could_hide_or_shift_a_query_is_refused() {
    let scratch = Scratch::new();
    let map = scratch.write("map.toml", MAP);
    for (text, error, answered) in [
        (
            "{\n\"queries\": [\n[0,0,2,0],\n{\"start\":\"A1\"}\n]\n}",
            "queries:4:1",
            1,
        ),
        (
            "id, start, goal\na, (0, 0), (2, 0)\nb,A1,A2\n",
            "as \"1,2\"",
            1,
        ),
        ("start,goal\n0,0,2,0\n\"0,0\",\"2,0\"\n", "as \"1,2\"", 1),
        ("#REF!,2,2,2\n0,0,2,0\n", "queries:1:1", 1),
        ("start,goal\n#N/A,#N/A\nA1,A2\n", "queries:2:1", 1),
        ("start,goal,note\nA1,A2,\"a\nA1,A3,b\n", "not closed", 0),
        ("order,start,goal\n#1,?,?\n", "is not a point", 0),
        ("x1,y1,x2,y2,rank\n0,2,0,1\n", "fewer cells", 0),
        ("x1,y1,x2,y2,note\n0,0,0,2,0,\n", "more cells", 0),
        ("start,goal\nA1;A2\nA1,A3\n", "with ',' between them", 1),
        ("start,goal,Goal\nA1,A2,A3\n", "could give the goal", 0),
        ("a,b,c,d\n0,0,2,0\n", "does not say where", 0),
        ("[\n[0,0,2,0],\n", "EOF while parsing a list", 1),
        ("{\"start\":\"A1\",\n[0,0,2,0]\n", "queries:1:", 1),
        ("[\n{\n\"start\": A1\n},\n[0,0,2,0]\n]", "queries:3:10", 1),
    ] {
        let queries = scratch.write("queries", text);
        let run = gomaze(&format!("route {map} --json --queries {queries}"), "");
        assert_eq!(routes(run.refuses(error)).len(), answered, "{text}");
    }
}

#[test]
fn an_endless_line_is_refused_at_the_limit() {
    let mut child = Command::new(env!("CARGO_BIN_EXE_gomaze"))
        .args(["route", "mazes/5.toml", "--queries", "-"])
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let megabytes = (0..64).take_while(|_| stdin.write_all(&[b'7'; 1 << 20]).is_ok());
    assert!(megabytes.count() < 64);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("limit of 16 MiB"));
}

/// What a slip or a spreadsheet leaves in a cell. None of them is a coordinate.
const BAD_CELLS: [&str; 14] = [
    "", "#REF!", "#N/A", "####", "NaN", "inf", "null", "n/a", "?", "door", "1.5", "about 1", "\"",
    "a;b",
];
/// What people write above or below a table.
const MARGINS: [&str; 9] = [
    "",
    "Monday",
    "Maze 1",
    "# a remark",
    "Total,7",
    "Exported,2024-01-05",
    ",,,",
    "---",
    "Made by Ada, with care",
];

/// Writes the rows as a table with one fault, in a cell, a row or a margin.
pub(crate) fn spoiled(rows: &[&str], rng: &mut Xoshiro256PlusPlus) -> String {
    let mut rows: Vec<Vec<&str>> = rows.iter().map(|row| row.split(',').collect()).collect();
    let row = rng.random_range(0..rows.len());
    let column = rng.random_range(0..rows[row].len());
    let bad = *BAD_CELLS.choose(rng).unwrap();
    let margin = MARGINS.choose(rng).unwrap().split(',').collect();
    match rng.random_range(0..10) {
        0..3 => rows[row][column] = bad,
        3 => drop(rows[row].remove(column)),
        4 => rows[row].insert(column, "1"),
        // A row of empty cells is a row that was deleted, which no reader can notice.
        5 => rows[row].fill(["#REF!", "NaN", "?"].choose(rng).unwrap()),
        6 => rows[row].extend(["", ""]),
        7 => rows.insert(row, margin),
        8 => rows.insert(0, margin),
        _ => rows.push(margin),
    }
    let separator = *[",", ",", ";", "\t"].choose(rng).unwrap();
    rows.iter().map(|row| row.join(separator) + "\n").collect()
}

#[test]
fn a_spoiled_file_gives_the_same_answers_or_an_error() {
    let scratch = Scratch::new();
    let route = format!("route {} --json --queries", scratch.write("map.toml", MAP));
    let files: [&[&str]; 6] = [
        &["0,2,2,1", "1,0,2,0", "2,1,0,0"],
        &["A1,C2", "B3,C3", "C2,A3"],
        &["r1,c1,r2,c2,rank", "2,0,1,2,1", "0,1,0,2,2", "1,2,0,0,0"],
        &[
            "order,goal,start,note",
            "#1,C2,A1,",
            "#2,C3,B3,b",
            "3,A3,C2,c",
        ],
        &["goal,start", "C2,A1", "C3,B3", "A3,C2"],
        &[
            r#"{"start":[0,2],"goal":[2,1]}"#,
            r#"{"start":[1,0],"goal":[2,0]}"#,
            "[2,1,0,0]",
        ],
    ];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for rows in files {
        let good = routes(gomaze(&format!("{route} -"), rows.join("\n")).exits(0));
        assert_eq!(good.len(), 3);
        for _ in 0..50 {
            let text = spoiled(rows, &mut rng);
            let file = scratch.write("queries", &text);
            let queries = if rng.random() { &file } else { "-" };
            let run = gomaze(&format!("{route} {queries}"), &*text);
            let is_same = run.code == 0 && routes(&run) == good;
            assert!(is_same || run.code == 2, "{text}\n{}", run.stdout);
        }
    }
}

#[test]
fn a_faulty_line_is_named_and_the_rest_are_answered() {
    let scratch = Scratch::new();
    let route = format!("route {} --queries -", scratch.write("map.toml", MAP));
    let run = gomaze(
        &format!("{route} --json"),
        "A1,D1\n0,0,9,0\n{\"start\":[0,0],}\n1,2,3\nA1,E1\n0,0,0.5,0\nA1,A1\n",
    );
    run.refuses("the goal, \"D1\", is on a stone")
        .refuses("stdin:2:1")
        .refuses("stdin:3:16")
        .refuses("has 3 cells");
    let answers = run.json();
    assert_eq!(
        answers
            .iter()
            .map(|answer| answer["error"].is_string())
            .collect::<Vec<_>>(),
        [true, true, true, true, false, true, false]
    );
    assert_eq!(
        json!([answers[4]["cost"], answers[4]["path"], answers[6]["path"]]),
        json!([null, [], [[0, 2]]])
    );
    gomaze(&route, "A1 E1\nA3 C2")
        .exits(1)
        .says("A1 to E1: no path")
        .says("A3 to C2: cost 3, turning at C3");
    gomaze(&route, "who,where\na,b\n").refuses("does not say where the start and the goal are");
    gomaze(&route, "x1,y1,x2,y2\n0,0,0,2,0\n").refuses("more cells than its header");
    gomaze(&route, "A1,A2\n{\nA1,A3\n")
        .refuses("this is not JSON")
        .says("A1 to A3: cost 2");
    gomaze(&route, "0 a.map 9 9 0 0 1 0 1").refuses("this is for a 9×9 map");
    gomaze(&format!("{route} --algo jps"), "").refuses("has terrain");
    gomaze(&format!("{route} --algo astar,bfs"), "").refuses("name one algorithm");
    gomaze(&format!("{route} --algo hierarchy:memory=5"), "").refuses("such as 200MB");
    assert!(
        gomaze(&format!("{route} --algo hierarchy:memory=5B"), "A3 C3")
            .exits(0)
            .says("cost 2")
            .stderr
            .contains("budget of memory, so astar answers")
    );
}

#[test]
fn a_stream_is_answered_line_by_line() {
    let scratch = Scratch::new();
    let arguments = [
        "route",
        &scratch.write("map.toml", MAP),
        "--queries",
        "-",
        "--json",
        "--diagonal",
    ];
    let mut child = Command::new(env!("CARGO_BIN_EXE_gomaze"))
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut questions = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for id in 0..3 {
        writeln!(
            questions,
            "{}",
            json!({"id": id, "start": [0, 1], "goal": [1, 0]})
        )
        .unwrap();
        let answer: serde_json::Value =
            serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap();
        assert_eq!(
            json!([answer["id"], answer["cost"]]),
            json!([id, 2_f64.sqrt()])
        );
    }
    drop(questions);
    assert!(child.wait().unwrap().success());
}

#[test]
fn no_form_of_query_waits_for_the_next() {
    // Each text completes one query, and only the faulty ones have no cost.
    let talks: [&[(&str, Option<u8>)]; 5] = [
        &[("B2,oops\n", None), ("B2 S18\r", Some(32))],
        &[
            ("Trips\nid,start,goal\na,B2,S18\r\n", Some(32)),
            ("\"b\nc\",S18,B2\n", Some(32)),
        ],
        &[("start goal\nB2 S18\n", Some(32))],
        &[
            (
                "[\n{\n\"start\": \"B2\",\n\"goal\": \"S18\"\n},\n",
                Some(32),
            ),
            ("[\"S18\", \"B2\"]\n", Some(32)),
        ],
        &[("[1,17,17,1]\n", Some(32)), ("{\"start\":[1,17],\n", None)],
    ];
    let encodings: [fn(&str) -> Vec<u8>; 2] = [
        |text| text.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for (talk, encode) in talks.iter().flat_map(|talk| encodings.map(|to| (talk, to))) {
        let mut child = Command::new(env!("CARGO_BIN_EXE_gomaze"))
            .args(["route", "mazes/5.toml", "--queries", "-", "--json"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut questions = child.stdin.take().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for (text, cost) in *talk {
            questions.write_all(&encode(text)).unwrap();
            let answer: Value = answers.next().unwrap().unwrap().parse().unwrap();
            assert_eq!(answer["cost"], json!(cost), "{text}");
        }
        drop(questions);
        child.wait().unwrap();
    }
}

#[test]
fn many_queries_on_many_threads_keep_their_order() {
    let scratch = Scratch::new();
    let rows: String = (0..2500)
        .map(|number| format!("={number},0,0,{},0\n", number % 3))
        .collect();
    let map = scratch.write("map.toml", MAP);
    let queries = scratch.write("q.csv", format!("id,x1,y1,x2,y2\n{rows}"));
    let route = format!("route {map} --queries {queries} --jobs 3 --out");
    gomaze(&format!("{route} {}", scratch.path("a.csv")), "")
        .exits(0)
        .says(" answered 2,500 queries");
    let sheet = scratch.read("a.csv");
    for (number, row) in sheet.lines().skip(1).enumerate() {
        assert!(
            row.starts_with(&format!(
                "{},'={number},0,0,{1},0,{1},",
                number + 2,
                number % 3
            )),
            "{row}"
        );
    }
    assert!(sheet.lines().count() == 2501 && sheet.contains(",\"0,0 1,0 2,0\"\n"));
    gomaze(&format!("{route} {queries}"), "").refuses("would replace");
}

#[test]
fn a_field_is_printed_listed_and_drawn() {
    let scratch = Scratch::new();
    let field = format!("field {}", scratch.write("map.toml", MAP));
    gomaze(&field, "").refuses("give one or more with --goal");
    let field = format!("{field} --goal A1 --goal C3");
    let report = &gomaze(&format!("{field} --json"), "").exits(0).json()[0];
    assert_eq!(
        report["costs"],
        json!([
            [2, 1, 0, null, null],
            [1, 2, 1, null, null],
            [0, 1, 2, null, null]
        ])
    );
    assert_eq!(report["next"][2], json!([null, [0, 2], [2, 1], null, null]));
    gomaze(&format!("{field} --out {}", scratch.path("f.csv")), "")
        .exits(0)
        .says("G ← ↑ X")
        .says("9 points can reach a goal, and 3 cannot");
    assert!(scratch.read("f.csv").contains("\n1,0,1,2,0\n2,0,0,,\n"));
    gomaze(&format!("{field} --out {}", scratch.path("f.svg")), "").exits(0);
    assert!(scratch.read("f.svg").contains(">←<"));
}
