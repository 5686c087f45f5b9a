use crate::{Scratch, gomaze};

/// The replies of our engine to some commands, with `;` between them.
pub fn replies(engine: &str, commands: &str) -> Vec<String> {
    let run = gomaze(
        &format!("gtp --engine {engine} --seed 1"),
        commands.replace(';', "\n") + "\n",
    );
    assert!(run.exits(0).stdout.ends_with("\n\n"));
    let replies: Vec<String> = run
        .stdout
        .split_terminator("\n\n")
        .map(|reply| reply.trim_end().to_owned())
        .collect();
    assert!(
        replies.iter().all(|reply| reply.starts_with(['=', '?'])),
        "{replies:?}"
    );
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
        [
            "=7 2",
            "=8 gomaze",
            "?9 unknown command",
            "= true",
            "= false",
            "="
        ]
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
    assert_eq!(
        last("komi 2.5;boardsize 5;clear_board;play b c3;final_score"),
        "= B+22.5"
    );
    assert_eq!(
        last("play b c3;play w d4;komi 1;undo;final_score"),
        "= B+80"
    );
    let board = last(
        "boardsize 3;play B a1;play BLACK b2;play w pass;play b pass;genmove w;genmove w;showboard",
    );
    assert_eq!(
        [board.matches('X').count(), board.matches('O').count()],
        [2, 2],
        "{board}"
    );
    // A suicide of two stones, which some rules allow.
    assert_eq!(
        last("boardsize 3;komi 0;play w a3;play w b2;play w b1;play b a1;play b a2;final_score"),
        "= W+9"
    );
}

#[test]
fn handicaps_stand_where_the_specification_puts_them() {
    assert_eq!(
        last("boardsize 19;fixed_handicap 7"),
        "= D4 Q16 D16 Q4 D10 Q10 K10"
    );
    assert_eq!(last("boardsize 9;fixed_handicap 3"), "= C3 G7 C7");
    let free = last("boardsize 4;place_free_handicap 15");
    assert_eq!(
        free.split(' ')
            .skip(1)
            .collect::<std::collections::BTreeSet<_>>()
            .len(),
        15
    );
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
    let file = scratch.write(
        "a.sgf",
        "(;SZ[7]KM[0.5]AB[ea:eg][ca:cc][ad:dd][de:dg][bf]AW[fa:fg][gc][ge][bb])",
    );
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
    let mut stdin = engine.stdin.take().unwrap();
    let mut lines = BufReader::new(engine.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    stdin.write_all(b"5 lz-analyze w 2\n").unwrap();
    assert_eq!(lines.next().unwrap(), "=5");
    for line in lines.by_ref().take(2) {
        let words: Vec<&str> = line.split(' ').collect();
        assert_eq!(
            [0, 1, 3, 5, 7, 9, 11, 12, 13].map(|index| words[index]),
            [
                "info", "move", "visits", "winrate", "prior", "lcb", "order", "0", "pv"
            ]
        );
        assert_eq!(words[14], words[2]);
        let [win_rate, prior, lcb] = [6, 8, 10].map(|index| words[index].parse::<u32>().unwrap());
        assert!(lcb <= win_rate && win_rate <= 10_000 && prior <= 10_000);
    }
    stdin.write_all(b"name\nquit\n").unwrap();
    assert_eq!(
        lines
            .skip_while(|line| line.starts_with("info"))
            .take(2)
            .collect::<Vec<_>>(),
        ["", "= gomaze"]
    );
    assert!(engine.wait().unwrap().success());
}

#[test]
fn a_clock_cuts_short_an_engine_that_would_think_for_a_day() {
    for clock in [
        "time_settings 1 0 0",
        "time_settings 0 1 20",
        "kata-time_settings fischer 0.5 0.01",
        "time_settings 9999 0 0;time_left b 1 0",
    ] {
        for engine in ["mcts:time=24h,threads=1", "alphabeta:time=24h,threads=1"] {
            let answers = replies(engine, &format!("boardsize 19;{clock};genmove b"));
            assert!(
                answers.iter().all(|answer| answer.starts_with('=')),
                "{answers:?}"
            );
            assert!(answers.last().unwrap().len() > 3);
        }
    }
    assert_eq!(last("time_settings 1 x 0"), "? syntax error");
}

/// The reply to each command, without its sign if it is a success.
fn replies_to(flags: &str, commands: &str) -> Vec<String> {
    let run = gomaze(
        &format!("gtp --seed 1 {flags}"),
        commands.replace("; ", "\n"),
    );
    run.stdout
        .split_terminator("\n\n")
        .map(|reply| reply.trim_start_matches('=').trim().to_owned())
        .collect()
}

#[test]
fn the_commands_of_kgs_and_gogui_are_known() {
    let replies = replies_to(
        "--engine mcts:playouts=20",
        "boardsize 9 13; boardsize 7 7; kgs-rules japanese; kgs-rules tibetan; kgs-time_settings byoyomi 60 10 3; \
         time_left b 8 2; kgs-time_settings hourglass 5; reg_genmove b; play b D4; komi 0.5; final_score; printsgf; kgs-game_over",
    );
    assert_eq!(
        replies[..7],
        [
            "? unacceptable size",
            "",
            "",
            "? unknown rules",
            "",
            "",
            "? syntax error"
        ]
    );
    assert_eq!(replies[10], "B+47.5");
    assert!(
        replies[11].contains("RU[Japanese]")
            && replies[11].ends_with("]\n;B[dd])")
            && replies[11].matches(';').count() == 2
    );
}

#[test]
fn a_cleanup_takes_the_dead_stones_off_whatever_the_engine() {
    let walls: String = (1..=7)
        .map(|row| format!("play b B{row}; play b D{row}; play w E{row}; "))
        .collect();
    for flags in [
        "--engine lookahead:strategy=pass",
        "--engine mcts:playouts=300 --rules japanese",
    ] {
        let cleanup = "kgs-genmove_cleanup b; play w pass; ".repeat(2);
        let replies = replies_to(
            flags,
            &format!("boardsize 7; {walls}play w C4; play w pass; {cleanup}showboard"),
        );
        assert!(
            replies[replies.len() - 1].contains("Black 1, White 0"),
            "{replies:?}"
        );
    }
}

#[test]
fn an_analysis_keeps_to_the_moves_allowed_and_headlines_the_best() {
    let rows = |command: &str| -> Vec<Vec<String>> {
        let reply = replies_to(
            "--engine mcts:playouts=300",
            &format!("boardsize 5; komi 24; {command}"),
        )
        .remove(2);
        let (line, play) = reply.rsplit_once("\nplay ").unwrap();
        let rows: Vec<Vec<String>> = line
            .lines()
            .last()
            .unwrap()
            .split("info ")
            .skip(1)
            .map(|row| row.split_whitespace().map(str::to_owned).collect())
            .collect();
        assert_eq!(rows[0][1], play);
        rows
    };
    let allowed = rows("lz-genmove_analyze b 1000 allow b A1:B2,E5 1 avoid b a1 1 avoid w B2 1");
    assert!(
        allowed
            .iter()
            .all(|row| ["A2", "B1", "B2", "E5"].contains(&&*row[1]))
    );
    let all = rows("kata-genmove_analyze b interval 1000 ownership true maxmoves 6");
    let rate = |row: &Vec<String>| row[5].parse::<f64>().unwrap();
    assert!(
        all.len() <= 6
            && all
                .iter()
                .all(|row| rate(row) <= rate(&all[0]) && row[8] == "scoreLead")
    );
    assert_eq!(
        all[all.len() - 1]
            .iter()
            .skip_while(|&word| word != "ownership")
            .count(),
        1 + 25
    );
}

#[test]
fn a_position_that_sabaki_sets_up_is_no_handicap() {
    let setup = "boardsize 9; komi 7; set_free_handicap C3 G7; play w C7; play w G3";
    let replies = replies_to(
        "--engine mcts:playouts=500 --rules chinese",
        &format!("{setup}; printsgf; lz-genmove_analyze b 1000"),
    );
    let rate: u32 = replies[6]
        .split_whitespace()
        .nth(6)
        .unwrap()
        .parse()
        .unwrap();
    assert!(
        !replies[5].contains("HA[") && (3000..7000).contains(&rate),
        "{replies:?}"
    );
}

#[test]
fn a_handicap_counts_the_same_as_moves_in_a_row() {
    let walls: String = (1..=5)
        .map(|row| format!("play w D{row};play b C{row};"))
        .collect();
    let score = |opening: &str| {
        let setup = "boardsize 5;kgs-rules chinese;komi 0.5";
        last(&format!(
            "{setup};{opening};{walls}play w pass;play b pass;final_score"
        ))
    };
    // Black has 15 points and White 10, with komi and a point for each handicap stone.
    assert_eq!(score("play b B2;play b B4"), "= B+2.5");
    assert_eq!(score("set_free_handicap B2 B4"), "= B+2.5");
    assert_eq!(score("play b B2;play b B4;play b A1;undo"), "= B+2.5");
    assert_eq!(score("play b B2;play b B4;undo"), "= B+4.5");
    assert_eq!(score("play b B2;play b B4;play w E1"), "= B+4.5");
}

#[test]
fn an_outside_engine_analyzes_reviews_and_gives_hints() {
    let engine = format!(
        "'gtp:\"{}\" gtp'",
        env!("CARGO_BIN_EXE_gomaze").replace('\\', "/")
    );
    let analyze = format!(
        "analyze --size 7 --handicap 2 --moves 'D4 D5' --engine {engine} --time 150ms --json"
    );
    let report = &gomaze(&analyze, "").exits(0).json()[0];
    let best = &report["depths"][0]["moves"][0];
    assert!(
        best["move"] == report["best"]
            && best["visits"].as_u64() > Some(0)
            && best["win_rate"].is_number()
    );
    // Black's stones are Black's, although White is to play.
    assert!(
        report["ownership"][4][2].as_f64().unwrap() + report["ownership"][2][4].as_f64().unwrap()
            > 0.0
    );
    assert_eq!(
        gomaze(&format!("{analyze} --review"), "").exits(0).json()[0]["moves"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
    gomaze(
        &format!("play --black human --size 5 --analyst {engine}"),
        "hint\n",
    )
    .says("win rate");
}

/// The figure after each `key` in the last line of an analysis.
fn figures(reply: &str, key: &str) -> Vec<f64> {
    let line = reply
        .lines()
        .rfind(|line| line.starts_with("info"))
        .unwrap();
    let words: Vec<&str> = line.split(' ').collect();
    let pairs = words.windows(2).filter(|pair| pair[0] == key);
    pairs.map(|pair| pair[1].parse().unwrap()).collect()
}

#[test]
fn no_time_left_under_no_limit_does_not_shorten_the_search() {
    let visits = |clock: &str| {
        let commands = format!("boardsize 7;{clock};lz-genmove_analyze b 100000");
        let reply = replies("mcts:playouts=200,threads=1", &commands).pop();
        figures(&reply.unwrap(), "visits").iter().sum::<f64>()
    };
    assert_eq!(visits("time_left b 0 0"), 200.0);
    assert_eq!(visits("time_settings 0 1 0;time_left b 0 0"), 200.0);
    assert!(visits("time_settings 60 0 0;time_left b 0 0") < 200.0);
}

#[test]
fn the_time_settings_that_are_listed_are_taken() {
    let commands = "kata-list_time_settings;kata-time_settings none;kata-time_settings absolute 1.5;\
                    kata-time_settings byoyomi 0 0.5 3;kata-time_settings canadian 1 2.5 3;\
                    kata-time_settings fischer 1.5 0.5;kata-time_settings fischer 1";
    let listed = "= none absolute byoyomi canadian fischer";
    assert_eq!(
        replies("random", commands),
        [listed, "=", "=", "=", "=", "=", "? syntax error"]
    );
}

#[test]
fn a_prior_is_known_before_the_search_and_the_root_has_every_visit() {
    for engine in ["neural", "mcts"] {
        // With two moves allowed, both are soon tried.
        let analyze = |playouts: u32| {
            let engine = format!("{engine}:playouts={playouts},threads=1");
            let command = "kata-genmove_analyze b 100000 allow b C3,C4 1 rootInfo true";
            let commands = format!("boardsize 6;komi 4;{command}");
            replies(&engine, &commands).pop().unwrap()
        };
        let priors = |reply: &str| {
            let mut priors = figures(reply, "prior");
            priors.sort_by(f64::total_cmp);
            priors
        };
        let reply = analyze(41);
        assert_eq!(priors(&reply), priors(&analyze(75)));
        assert!(priors(&reply)[0] > 0.0 && priors(&reply).iter().sum::<f64>() < 1.001);
        assert_eq!(figures(&reply, "order"), [0.0, 1.0]);
        let visits = figures(&reply, "visits");
        assert_eq!(visits[0] + visits[1], visits[2], "{reply}");
    }
}

#[test]
fn lizzie_is_given_a_version_that_it_accepts() {
    let version = env!("CARGO_PKG_VERSION");
    assert_eq!(replies_to("", "version"), [version]);
    let replies = replies_to("--lizzie", "name; version");
    assert_eq!(replies[0], "gomaze");
    assert!(replies[1].contains(&format!("gomaze {version}")));
    // Lizzie wants at least 15 after the first dot of the first word.
    let first_word = replies[1].split(' ').next().unwrap();
    let minor: u32 = first_word.split('.').nth(1).unwrap().parse().unwrap();
    assert!(minor >= 15);
}

/// A shell script as an engine. It lists these commands, passes, and accepts any command that
/// `cases` does not answer otherwise. It writes the commands that it gets to the file `log`.
#[cfg(unix)]
fn mock_engine(scratch: &Scratch, commands: &str, cases: &str) -> String {
    let log = scratch.write("log", "");
    let script = format!(
        "while read -r word rest; do echo \"$word $rest\" >>'{log}'; say='='; case $word in {cases} \
         genmove) say='= pass';; list_commands) say='= {commands}';; quit) exit;; esac; \
         printf '%s\\n\\n' \"$say\"; done"
    );
    format!("'gtp:sh {}'", scratch.write("engine.sh", script))
}

#[cfg(unix)]
#[test]
fn time_left_speaks_of_the_clock_that_the_engine_was_given() {
    let kgs = "kgs-time_settings";
    let both = "kgs-time_settings kata-time_settings";
    let refuses = "kgs-time_settings) say='? no';;";
    for (extensions, cases, clock, settings, left) in [
        ("", "", "5x30s", "time_settings 0 30 1", "30 1"),
        ("", "", "1m+5x30s", "time_settings 60 30 1", "60 0"),
        ("", "", "5/30s", "time_settings 0 30 5", "30 5"),
        ("", "", "1m+5s", "time_settings 60 0 0", "60 0"),
        (kgs, "", "5x30s", "kgs-time_settings byoyomi 0 30 5", "30 5"),
        (kgs, "", "1m", "time_settings 60 0 0", "60 0"),
        (kgs, refuses, "5x30s", "time_settings 0 30 1", "30 1"),
        (both, "", "1m+5s", "kata-time_settings fischer 60 5", "60 0"),
        (
            both,
            "",
            "5x30500ms",
            "kata-time_settings byoyomi 0 30.5 5",
            "30.5 5",
        ),
    ] {
        let scratch = Scratch::new();
        let commands = format!("time_settings time_left {extensions}");
        let engine = mock_engine(&scratch, &commands, cases);
        let flags = format!("--size 5 --games 1 --clock {clock}");
        gomaze(
            &format!("match {engine} lookahead:strategy=pass {flags}"),
            "",
        )
        .exits(0);
        let log = scratch.read("log");
        let wanted = format!("\n{settings}\ntime_left black {left}\ngenmove black\n");
        assert!(log.contains(&wanted), "{clock}: {log}");
    }
}

#[cfg(unix)]
#[test]
fn a_position_is_not_sent_as_if_it_were_a_handicap() {
    let scratch = Scratch::new();
    let engine = mock_engine(&scratch, "", "");
    let flags = "--position 'XX- --O --- X' --games 1";
    gomaze(
        &format!("match {engine} lookahead:strategy=pass {flags}"),
        "",
    )
    .exits(0);
    let wanted = "\nplay white C2\nplay black A3\nplay black B3\n";
    assert!(scratch.read("log").contains(wanted));
}

#[cfg(unix)]
#[test]
fn gomaze_tells_itself_a_fischer_clock() {
    let scratch = Scratch::new();
    let log = scratch.path("log");
    let program = shell_words::quote(env!("CARGO_BIN_EXE_gomaze"));
    let script = format!("tee '{log}' | {program} gtp --engine lookahead:strategy=pass");
    let engine = scratch.write("engine.sh", script);
    let flags = "--size 5 --games 1 --clock 1m+1500ms";
    gomaze(
        &format!("match 'gtp:sh {engine}' lookahead:strategy=pass {flags}"),
        "",
    )
    .exits(0);
    // Had the engine refused the command, `time_settings` would have followed it.
    let wanted = "\nkata-time_settings fischer 60 1.5\ntime_left black 60 0\n";
    assert!(scratch.read("log").contains(wanted));
}

#[cfg(unix)]
#[test]
fn katago_is_read_rightly_from_either_side_and_its_copied_rows_have_no_visits() {
    // The mover wins a quarter of the games, is 3 points behind, and owns only the top left point.
    let from_mover = ("winrate 0.25 scoreLead -3 lcb 0.2", "1", " -1");
    let from_opponent = ("winrate 0.75 scoreLead 3 lcb 0.8", "-1", " 1");
    for (moves, top_left) in [("C3", -1.0), ("'C3 pass'", 1.0)] {
        for (figures, own, other) in [from_mover, from_opponent] {
            let line = format!(
                "info move B3 visits 40 {figures} order 0 pv B3 \
                 info move D3 visits 40 {figures} isSymmetryOf B3 order 1 pv D3 \
                 info move B2 visits 10 {figures} order 2 pv B2 ownership {own}{}",
                other.repeat(24)
            );
            let scratch = Scratch::new();
            let cases = format!("kata-analyze) echo =; say='{line}';;");
            let engine = mock_engine(&scratch, "kata-analyze", &cases);
            let analyze = format!("analyze --size 5 --moves {moves} --engine {engine} --json");
            let report = &gomaze(&analyze, "").exits(0).json()[0];
            let depth = &report["depths"][0];
            let best = &depth["moves"][0];
            assert_eq!([&best["win_rate"], &best["score"]], [0.25, -3.0], "{line}");
            assert_eq!(report["ownership"][0][0], top_left, "{line}");
            let visits = [0, 1, 2].map(|row| &depth["moves"][row]["visits"]);
            assert_eq!(visits, [40, 0, 10]);
            assert_eq!(depth["positions"], 50);
        }
    }
}
