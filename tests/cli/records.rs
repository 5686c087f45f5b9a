use crate::play::moves;
use crate::{Scratch, gomaze, outside_engine, shared};

#[test]
fn a_saved_game_resumes_where_it_stopped() {
    let scratch = Scratch::new();
    let file = scratch.path("game.sgf");
    let first = gomaze(
        &format!("play --black human --size 7 --komi 3 --seed 1 --save {file} --json"),
        "d4\nc3\n",
    )
    .json()
    .remove(0);
    assert!(scratch.read("game.sgf").contains("strategy, score 1"));
    let resumed = &gomaze(
        &format!("play --black human --load {file} --json"),
        "save\nresign\n",
    )
    .json()[0];
    assert_eq!(
        (moves(resumed), &resumed["komi"], &resumed["size"]),
        (moves(&first), &first["komi"], &first["size"])
    );
    assert!(scratch.read("game.sgf").contains("RE[W+R]"));
}

#[test]
fn saving_refuses_to_drop_what_it_cannot_keep() {
    let scratch = Scratch::new();
    let mail = "Dear friend,\n(;SZ[5];B[aa])";
    let file = scratch.write("mail.sgf", mail);
    gomaze(
        &format!("play --black human --load {file} --save {file}"),
        "",
    )
    .refuses("save under another name");
    assert_eq!(scratch.read("mail.sgf"), mail);
    gomaze(&format!("play --save {}", scratch.path("no/game.sgf")), "")
        .refuses("folder does not exist");
}

#[test]
fn nothing_that_a_file_held_is_lost() {
    let scratch = Scratch::new();
    let counted = "(;SZ[5]KM[7.5]RE[B+17.5];B[cc];W[bd];B[];W[]TB[bd])";
    let file = scratch.write("a.sgf", counted);
    gomaze(
        &format!("play --black human --white human --load {file} --save {file}"),
        "quit\n",
    )
    .says("Dead: B2");
    gomaze(&format!("score {file}"), "")
        .says("W+5.5 by the record's marks, with 1 dead stone (the record says B+17.5)");

    let before = scratch.read("a.sgf");
    assert!(
        gomaze(
            &format!("play --black human --level casual --save {file}"),
            ""
        )
        .stderr
        .contains("a.old.sgf")
    );
    assert_eq!(scratch.read("a.old.sgf"), before);
    gomaze(&format!("play --load {file}"), "\n\n").says("The AI's level [casual]");
}

#[test]
fn trial_moves_reach_the_file_only_when_they_are_asked_for() {
    let scratch = Scratch::new();
    let file = scratch.write("a.sgf", "(;SZ[5]PB[a]PW[b]RE[W+R];B[cc];W[bb];B[dd])");
    let read = format!("play --read --load {file} --save {file}");
    gomaze(&read, "end\n").says("The game ended here: W+R.");
    let before = scratch.read("a.sgf");
    gomaze(&read, "next\nA1\nA2\n").says("That is a trial move.");
    assert_eq!(scratch.read("a.sgf"), before);
    gomaze(&read, "next\nA1\nA2\nplay on\n").exits(0);
    assert!(scratch.read("a.sgf").contains("W[ae]"));
}

#[test]
fn score_counts_each_game_at_any_move() {
    let games = "(;SZ[5]KM[0.5];B[cc];W[aa])(;SZ[3];B[aa];B[aa])(;SZ[2])";
    let run = gomaze("score - --json", games);
    assert_eq!(
        run.refuses("move 2: A3 is occupied")
            .json()
            .iter()
            .map(|game| &game["size"])
            .collect::<Vec<_>>(),
        [5, 2]
    );
    gomaze("score - --index 1 --at 1", games)
        .exits(0)
        .says("B+24.5");
    gomaze("score - --index 1 --at 3", games).refuses("0 to 2");
    gomaze("score - --index 4", games).refuses("no game 4");
    gomaze("score -", "(;GM[3])").refuses("does not know");
    gomaze("score -", "(;SZ[9:13])").refuses("9×13");

    let scratch = Scratch::new();
    gomaze(
        &format!("score - --index 1 --out {}", scratch.path("a.svg")),
        games,
    )
    .exits(0);
    assert_eq!(scratch.read("a.svg").matches("<use ").count(), 2);
}

#[test]
fn a_solution_written_as_sgf_reads_as_its_maze() {
    let scratch = Scratch::new();
    let file = scratch.path("maze.sgf");
    let results = |run: crate::Run| run.json()[0]["results"][1]["path"].clone();
    let original = results(gomaze(
        &format!("solve --example 5 --json --out {file}"),
        "",
    ));
    assert_eq!(
        results(gomaze(&format!("solve {file} --json"), "")),
        original
    );
    assert!(scratch.read("maze.sgf").contains("CR[cr][dr]"));
    gomaze(&format!("solve {file} --out {file}"), "").refuses("replace the maze");
}

#[test]
#[ignore = "needs the game records in ../shared, and GNU Go"]
fn real_records_match_their_answers_and_gnu_go_reads_what_we_write() {
    let folder = shared("sgf");
    let scratch = Scratch::new();
    let expected = std::fs::read_to_string(format!("{folder}/expected.tsv")).unwrap();
    assert_eq!(expected.lines().count(), 28);
    for row in expected
        .lines()
        .skip(1)
        .map(|line| line.split('\t').collect::<Vec<_>>())
    {
        let file = format!("{folder}/{}", row[0]);
        let index = row[6];
        let copy = scratch.path("copy.sgf");
        gomaze(
            &format!(
                "play --black human --white human --load {file} --index {index} --save {copy}"
            ),
            "",
        )
        .exits(0);
        for file in [&file, &copy] {
            let score = &gomaze(&format!("score {file} --index {index} --json"), "")
                .exits(0)
                .json()[0];
            let figures = ["size", "moves", "black_stones", "white_stones", "area"]
                .map(|key| score[key].to_string());
            assert_eq!(figures, row[1..6], "{file}");
        }
        if index == "1" {
            let commands = format!("loadsgf {copy}\nshowboard\n");
            let stones = |board: &str| -> String {
                let rows = board
                    .lines()
                    .filter(|line| line.trim().starts_with(|c: char| c.is_ascii_digit()));
                rows.flat_map(|row| {
                    row.split("    ")
                        .next()
                        .unwrap()
                        .matches(['X', 'O', '.', '+'])
                })
                .collect::<String>()
                .replace('+', ".")
            };
            let gnugo = assert_cmd::Command::new(outside_engine("gnugo"))
                .args(["--mode", "gtp"])
                .write_stdin(commands.clone())
                .unwrap();
            let ours = stones(&gomaze("gtp", commands).stdout);
            assert!(ours.len() >= 81);
            assert_eq!(
                stones(&String::from_utf8_lossy(&gnugo.stdout)),
                ours,
                "{file}"
            );
        }
    }
}
