use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::json;

use crate::{Scratch, gomaze};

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
    let forms: [Vec<u8>; 17] = [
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
        let run = gomaze(
            &format!(
                "route {map} --json --queries {}",
                scratch.write("queries", &form)
            ),
            "",
        );
        let answers: Vec<_> = run
            .exits(0)
            .json()
            .iter()
            .map(|answer| json!([answer["start"], answer["goal"], answer["cost"]]))
            .collect();
        assert_eq!(
            answers,
            [json!([[0, 2], [2, 2], 6]), json!([[0, 0], [2, 0], 2])],
            "{}",
            String::from_utf8_lossy(&form)
        );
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
fn many_queries_get_a_hierarchy_and_keep_their_order() {
    let scratch = Scratch::new();
    let rows: String = (0..2500)
        .map(|number| format!("={number},0,0,{},0\n", number % 3))
        .collect();
    let map = scratch.write("map.toml", MAP);
    let queries = scratch.write("q.csv", format!("id,x1,y1,x2,y2\n{rows}"));
    let route = format!("route {map} --queries {queries} --jobs 3 --out");
    gomaze(&format!("{route} {}", scratch.path("a.csv")), "")
        .exits(0)
        .says("hierarchy answered 2,500 queries");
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
