//! Going through records and problems, and records in other formats.

use serde_json::{Value, json};

use crate::{Scratch, gomaze};

const COMMENTED: &str = "(;SZ[9]PB[al]BR[2k]PW[bea]WR[1d]EV[Club night]RE[W+R]C[A quiet game.];B[ee]C[The centre.]TR[ee]LB[cc:A]
(;W[cc];B[gg]C[The game ends here.])(;W[gc]C[Bolder.];B[cg]))";
const PROBLEM: &str = "(;SZ[9]AW[ab:db][da]AB[ac:ec][eb][ea]C[Black to kill](;B[ba]C[The middle.];W[aa];B[ca]C[Correct])(;B[aa];W[ba]C[Wrong]))";

#[test]
fn a_record_is_read_through_with_its_notes_and_variations() {
    let scratch = Scratch::new();
    let read = format!("play --read --load {}", scratch.write("a.sgf", COMMENTED));
    let run = gomaze(&read, "\nvar 3\nvar 2\nend\nstart\nE5\nC7\nnext\nnext\n");
    let expected = [
        "Black: al (2k). White: bea (1d).",
        "Club night",
        "result is W+R",
        "A quiet game.",
        "The centre.",
        "Marks: triangle at E5; A at C7.",
        "1 W C7 (next), 2 W G7",
        "run from 1 to 2",
        "Bolder.",
        "3. Black plays C3",
        "The game ends here.",
        "This is the last move.",
    ];
    let mut rest = &*run.exits(0).stdout;
    for text in expected {
        rest = rest
            .split_once(text)
            .unwrap_or_else(|| panic!("no {text:?} in:\n{rest}"))
            .1;
    }
}

#[test]
fn a_new_line_in_a_variation_is_the_one_that_is_loaded_again() {
    let scratch = Scratch::new();
    let file = scratch.write("a.sgf", COMMENTED);
    gomaze(&format!("play --load {file}"), "4\nnext\nvar 2\nA1\nsave\n").exits(0);
    let game = gomaze(
        &format!("play --load {file} --black human --white human --json"),
        "",
    )
    .json()
    .remove(0);
    let names: Vec<&Value> = game["moves"]
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| &entry["move"])
        .collect();
    assert_eq!(names, ["E5", "G7", "A1"]);
    assert!(
        [
            "B[cg]",
            "The game ends here.\nThe recorded result here was W+R."
        ]
        .iter()
        .all(|text| scratch.read("a.sgf").contains(text))
    );
}

#[test]
fn a_problem_shows_its_question_and_plays_its_answers() {
    let scratch = Scratch::new();
    let play = format!("play --load {}", scratch.write("a.sgf", PROBLEM));
    let unanswered = gomaze(&play, "");
    assert!(!unanswered.says("Black to kill").stdout.contains("B9"));
    let run = gomaze(&play, "A9\nundo\nJ1\nundo\nB9\nC9\n");
    for text in [
        "2. White plays B9",
        "Wrong",
        "J1 is wrong",
        "The middle.",
        "2. White plays A9",
        "Correct",
    ] {
        run.says(text);
    }
    assert!(
        gomaze(&play, "B9\nJ1\nundo\nundo\nA9\n")
            .says("Wrong")
            .stdout
            .contains("2. White plays B9")
    );
    let advice = gomaze("analyze - --engine mcts:playouts=50 --json", PROBLEM);
    assert_eq!(advice.json()[0]["to_play"], "black");
}

const GIB: &str = "\\HS\r\n\\[GAMEBLACKNAME=al (5K)\\]\r\n\\[GAMEWHITENAME=bea (2K)\\]\r\n\\[GAMEINFOMAIN=GRLT:1,ZIPSU:35,GONGJE:5,\\]\r\n\\HE\r\n\\GS\r\n2 1 0\r\nINI 0 1 3 &4 \r\nSTO 0 2 2 15 16 \r\nSKI 0 3\r\nSTO 0 4 2 2 5 \r\n\\GE\r\n";
const NGF: &str = "Rated game\n19\nbea     2K*\nal     5K*\nexample.org\n3\n0\n0.5\n20240101 [10:00]\n5\nWhite wins by 3.5!\n3\nPMABWQRRQ\nPMACBAAAA\nPMADWDGGD\n";
const UGF: &str = "[Header]\nRule=JPN\nSize=19\nHdcp=3,0.50\nWinner=W,3.50\nCoordinateType=IGS\nPlayerB=al,5k,,\nPlayerW=bea,2k,,\n[Data]\nDD,B1,0,0\nPP,B1,0,0\nDP,B1,0,0\nPC,W1,1,0\nYA,B1,2,0\nCN,W1,3,0\n[Figure]\n.Text,1\nA pincer.\n.EndText\n";

#[test]
fn one_game_reads_alike_from_three_servers_and_is_never_saved_over() {
    let scratch = Scratch::new();
    for (name, text) in [("a.gib", GIB), ("b.ngf", NGF), ("c.ugf", UGF)] {
        let file = scratch.write(name, text);
        let play = format!("play --load {file} --black human --white human");
        gomaze(&play, "save\n")
            .exits(0)
            .says("Black: al (5")
            .says("Japanese rules");
        let sgf = scratch
            .read(&name.replace(&name[2..], "sgf"))
            .replace('\n', "")
            .replace("C[A pincer.]", "");
        for part in [
            "AB[dp][pd][dd]",
            "HA[3]",
            "KM[0.5]",
            "RE[W+3.5]",
            ";W[pq];B[];W[cf])",
        ] {
            assert!(sgf.contains(part), "{part} in {sgf}");
        }
        gomaze(&format!("{play} --save {file}"), "").refuses("save under another name");
        gomaze(&play, format!("save {file}\n")).says("save under another name");
        assert_eq!(scratch.read(name), text);
    }
    assert!(scratch.read("c.sgf").contains("C[A pincer.]"));
    gomaze("score -", GIB.replace("2 5 ", "15 16 "))
        .refuses("Q3 is occupied")
        .refuses("stdin:11:1");
    gomaze("score -", NGF.replace("\n19\n", "\nbig\n")).refuses("\"big\" is not a board size");
    gomaze("score -", UGF.replace("CN,W1,3,0", "CN")).refuses("stdin:15:1");
}

#[test]
fn othello_reads_as_its_programs_write_it() {
    // Black must pass after the eighth move.
    let squares = ["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1", "e3"];
    let nodes = |between: &str, pass: &str| {
        let node = |(color, square): (char, &str)| {
            format!(
                "{}{color}[{square}]{between}",
                if square == "e3" { pass } else { "" }
            )
        };
        "BWBWBWBWW"
            .chars()
            .zip(squares)
            .map(node)
            .collect::<String>()
    };
    let board = format!("{0}O*------*O{0}", "-".repeat(27));
    for text in [
        squares.concat(),
        format!(
            "1. {}\n",
            squares.join(" ").to_uppercase().replace("E3", "PA E3")
        ),
        format!(
            "(;GM[2]SZ[8]AB[e4][d5]AW[d4][e5]PL[B];{})",
            nodes(";", "B[PA];")
        ),
        format!(
            "(;GM[Othello]TY[8]BO[8 {board} *]{};)",
            nodes("", "B[pa//0.1]").replace("3]", "3/1.5/2]")
        ),
    ] {
        let report = &gomaze("score - --json", &*text).exits(0).json()[0];
        assert_eq!(
            [
                &report["moves"],
                &report["black_stones"],
                &report["white_stones"]
            ],
            [10, 6, 7],
            "{text}"
        );
    }
    gomaze("score -", "f5d6a1")
        .refuses("move 3: a1 turns no disc over")
        .refuses("stdin:1:5");
    let problems = format!("{board} X; first\n{board} O; second\n");
    assert_eq!(
        gomaze(
            "analyze - --index 2 --engine alphabeta:depth=1 --json",
            problems
        )
        .json()[0]["to_play"],
        "white"
    );
    gomaze(
        &format!(
            "analyze --game othello --engine alphabeta:depth=1 --moves {}",
            squares.concat()
        ),
        "",
    )
    .exits(0);

    let scratch = Scratch::new();
    let play = format!(
        "play --game othello --black human --white human --save {}",
        scratch.path("a.sgf")
    );
    gomaze(&play, squares.join("\n")).exits(0);
    assert!(
        scratch
            .read("a.sgf")
            .ends_with(";B[a1]\n;W[c1]\n;\n;W[e3])\n")
    );
    assert_eq!(
        gomaze("score - --json", scratch.read("a.sgf")).json()[0]["moves"],
        json!(10)
    );
}
