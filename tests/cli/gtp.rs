use crate::{Scratch, gomaze};

/// The replies of our engine to some commands, with `;` between them.
pub fn replies(engine: &str, commands: &str) -> Vec<String> {
    let run =
        gomaze(&format!("gtp --engine {engine} --seed 1"), commands.replace(';', "\n") + "\n");
    assert!(run.exits(0).stdout.ends_with("\n\n"));
    let replies: Vec<String> =
        run.stdout.split_terminator("\n\n").map(|reply| reply.trim_end().to_owned()).collect();
    assert!(replies.iter().all(|reply| reply.starts_with(['=', '?'])), "{replies:?}");
    replies
}

fn last(commands: &str) -> String {
    replies("lookahead", commands).pop().unwrap()
}

#[test]
fn ids_comments_and_control_characters_follow_the_specification() {
    let commands = "# only a comment;\r;7 protocol_version\r;\t8\tna\u{1}me # why;9 nonsense;known_command undo;known_command x;quit;name";
    assert_eq!(
        replies("random", commands),
        ["=7 2", "=8 gomaze", "?9 unknown command", "= true", "= false", "="]
    );
}

#[test]
fn failures_use_the_standard_words() {
    for (commands, why) in [
        ("boardsize 25", "unacceptable size"),
        ("boardsize x", "syntax error"),
        ("komi nan", "syntax error"),
        ("play b", "syntax error"),
        ("play red a1", "syntax error"),
        ("play b a1;play w a1", "illegal move"),
        ("play b t19", "illegal move"),
        ("play b a2;play b b1;play w a1", "illegal move"),
        ("undo", "cannot undo"),
        ("fixed_handicap 2;undo", "cannot undo"),
        ("fixed_handicap 10", "invalid number of stones"),
        ("boardsize 8;fixed_handicap 5", "invalid number of stones"),
        ("play b a1;place_free_handicap 2", "board not empty"),
        ("set_free_handicap a1 a1", "bad vertex list"),
        ("set_free_handicap a1 pass", "bad vertex list"),
        ("loadsgf -", "cannot load file"),
    ] {
        assert_eq!(last(commands), format!("? {why}"), "{commands}");
    }
}

#[test]
fn it_copes_with_what_controllers_really_do() {
    assert_eq!(last("komi 2.5;boardsize 5;clear_board;play b c3;final_score"), "= B+22.5");
    assert_eq!(last("play b c3;play w d4;komi 1;undo;final_score"), "= B+80");
    let board = last(
        "boardsize 3;play B a1;play BLACK b2;play w pass;play b pass;genmove w;genmove w;showboard",
    );
    assert_eq!([board.matches('X').count(), board.matches('O').count()], [2, 2], "{board}");
    // A suicide of two stones, which some rules allow.
    assert_eq!(
        last("boardsize 3;komi 0;play w a3;play w b2;play w b1;play b a1;play b a2;final_score"),
        "= W+9"
    );
}

#[test]
fn handicaps_stand_where_the_specification_puts_them() {
    assert_eq!(last("boardsize 19;fixed_handicap 7"), "= D4 Q16 D16 Q4 D10 Q10 K10");
    assert_eq!(last("boardsize 9;fixed_handicap 3"), "= C3 G7 C7");
    let free = last("boardsize 4;place_free_handicap 15");
    assert_eq!(free.split(' ').skip(1).collect::<std::collections::BTreeSet<_>>().len(), 15);
}

#[test]
fn loadsgf_stops_before_the_numbered_move() {
    let scratch = Scratch::new();
    let file = scratch.write("a game.sgf", "(;SZ[5]KM[1];B[cc];W[aa])");
    assert_eq!(last(&format!("loadsgf {file} 2;final_score")), "= B+24");
    assert_eq!(last(&format!("loadsgf {file};undo;final_score")), "= B+24");
}

#[test]
fn dead_stones_are_listed_and_left_out_of_the_score() {
    let scratch = Scratch::new();
    let file = scratch
        .write("a.sgf", "(;SZ[7]KM[0.5]AB[ea:eg][ca:cc][ad:dd][de:dg][bf]AW[fa:fg][gc][ge][bb])");
    let commands =
        format!("loadsgf {file};final_status_list dead;final_status_list seki;final_score");
    assert_eq!(replies("random", &commands)[1..], ["= B6", "=", "= B+20.5"]);
}

#[test]
fn lz_analyze_streams_until_the_next_command() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    let mut engine = Command::new(env!("CARGO_BIN_EXE_gomaze"));
    let mut engine = engine
        .arg("gtp")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let (mut stdin, mut lines) = (
        engine.stdin.take().unwrap(),
        BufReader::new(engine.stdout.take().unwrap()).lines().map(Result::unwrap),
    );
    stdin.write_all(b"5 lz-analyze w 2\n").unwrap();
    assert_eq!(lines.next().unwrap(), "=5");
    for line in lines.by_ref().take(2) {
        let words: Vec<&str> = line.split(' ').collect();
        assert_eq!(
            [words[0], words[1], words[3], words[5], words[7], words[8]],
            ["info", "move", "visits", "winrate", "pv", words[2]]
        );
        assert!(words[6].parse::<u32>().unwrap() <= 10_000);
    }
    stdin.write_all(b"name\nquit\n").unwrap();
    assert_eq!(
        lines.skip_while(|line| line.starts_with("info")).take(2).collect::<Vec<_>>(),
        ["", "= gomaze"]
    );
    assert!(engine.wait().unwrap().success());
}

#[test]
fn a_clock_cuts_short_an_engine_that_would_think_for_a_day() {
    for clock in
        ["time_settings 1 0 0", "time_settings 0 1 20", "time_settings 9999 0 0;time_left b 1 0"]
    {
        for engine in ["mcts:time=24h,threads=1", "alphabeta:time=24h,threads=1"] {
            let answers = replies(engine, &format!("boardsize 19;{clock};genmove b"));
            assert!(answers.iter().all(|answer| answer.starts_with('=')), "{answers:?}");
            assert!(answers.last().unwrap().len() > 3);
        }
    }
    assert_eq!(last("time_settings 1 x 0"), "? syntax error");
}
