use serde_json::{Value, json};

use crate::{Scratch, gomaze, outside_engine};

const QUICK: &str = "match lookahead:level=1 random --size 5 --komi 0 --json";

/// The result of a match, less its times.
fn result(arguments: &str) -> Value {
    let mut result = gomaze(arguments, "").exits(0).json().remove(0);
    let drop_times = |object: &mut Value| {
        object
            .as_object_mut()
            .unwrap()
            .retain(|key, _| !key.contains("seconds"))
    };
    drop_times(&mut result);
    result["ratings"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(drop_times);
    result
}

#[test]
fn jobs_do_not_change_the_result_or_where_the_test_stops() {
    let run = |jobs| {
        result(&format!(
            "{QUICK} --seed 5 --games 2000 --sprt 0,80 --jobs {jobs}"
        ))
    };
    let alone = run(1);
    assert_eq!(alone, run(4));
    assert!(alone["games"].as_u64().unwrap() < 2000 && alone["sprt"]["accepted"].is_string());
}

#[test]
fn a_folder_resumes_after_a_kill_and_refuses_another_match() {
    let scratch = Scratch::new();
    let out = format!("--opening 4 --out {}", scratch.path("m"));
    let whole = result(&format!("{QUICK} {out} --games 12"));
    let results = scratch.read("m/results.jsonl");
    scratch.write("m/results.jsonl", &results[..results.len() * 2 / 3]);
    // Games are listed as they end, so on several threads any of them may come first.
    let first: Value = serde_json::from_str(results.lines().nth(1).unwrap()).unwrap();
    let finished = format!("m/game-{:04}.sgf", first["number"].as_u64().unwrap());
    let kept = scratch.read(&finished) + "kept";
    scratch.write(&finished, &kept);
    assert_eq!(result(&format!("{QUICK} {out} --games 12")), whole);
    assert_eq!(
        (
            scratch.read("m/results.jsonl").lines().count(),
            scratch.read(&finished)
        ),
        (13, kept)
    );

    let opening = |game| {
        scratch
            .read(&format!("m/game-000{game}.sgf"))
            .lines()
            .skip(1)
            .take(4)
            .collect::<String>()
    };
    assert!(opening(3) == opening(4) && opening(4) != opening(5));
    gomaze(&format!("{QUICK} {out} --handicap 0 --seed 1"), "")
        .refuses("different match: it has seed");
    gomaze(&format!("match random random {out}"), "").refuses("different match");
}

#[test]
fn a_new_match_refuses_a_folder_of_somebody_elses_files() {
    let not_ours = "does not begin as the results of a gomaze match";
    for (name, contents, error) in [
        ("game-0002.sgf", "(;C[mine])", "would replace game-0002.sgf"),
        (
            "game-12345.sgf",
            "(;C[mine])",
            "would replace game-12345.sgf",
        ),
        ("results.jsonl", r#"{"loss":0.25}"#, not_ours),
        ("results.jsonl", "{\"loss\":0.25}\n", not_ours),
        ("results.jsonl", r#"{"number":1,"loss"#, not_ours),
        ("results.jsonl", "my notes", not_ours),
    ] {
        let scratch = Scratch::new();
        scratch.write(name, contents);
        gomaze(&format!("{QUICK} --games 2 --out {}", scratch.path("")), "").refuses(error);
        assert_eq!(scratch.names(), [name]);
        assert_eq!(scratch.read(name), contents);
    }

    let scratch = Scratch::new();
    scratch.write("results.jsonl", "");
    scratch.write("game-0001.sgf", "(;C[mine])");
    gomaze(&format!("{QUICK} --out {}", scratch.path("")), "").refuses("would replace");
}

#[test]
fn a_longer_match_keeps_a_copy_of_a_game_that_somebody_put_in_its_way() {
    let scratch = Scratch::new();
    let command = format!("{QUICK} --out {}", scratch.path(""));
    result(&format!("{command} --games 1"));
    scratch.write("game-0002.sgf", "(;C[mine])");
    let run = gomaze(&format!("{command} --games 2"), "");
    assert!(run.exits(0).stderr.contains("game-0002.old.sgf"));
    assert_eq!(scratch.read("game-0002.old.sgf"), "(;C[mine])");
    assert!(scratch.read("game-0002.sgf").contains("PB[random]"));
}

#[test]
fn only_our_own_half_line_is_dropped_from_the_results() {
    let scratch = Scratch::new();
    let command = format!("{QUICK} --out {}", scratch.path(""));
    result(&format!("{command} --games 2"));
    let results = scratch.read("results.jsonl");

    let with_note = format!("{results}to do: more games");
    scratch.write("results.jsonl", &with_note);
    gomaze(&command, "").refuses("results.jsonl, line 4");
    assert_eq!(scratch.read("results.jsonl"), with_note);

    let utf16: Vec<u8> = results.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let file = scratch.write("results.jsonl", &utf16);
    gomaze(&command, "").refuses("save it as UTF-8");
    assert_eq!(std::fs::read(file).unwrap(), utf16);

    // An editor may save the file without its last line break.
    scratch.write("results.jsonl", results.trim_end());
    result(&format!("{command} --games 3"));
    let extended = scratch.read("results.jsonl");
    assert!(extended.starts_with(&results) && extended.lines().count() == 4);
}

#[test]
fn a_match_does_not_resume_with_a_changed_style_or_model() {
    let model = include_bytes!("../../src/agent/neural/network/built-in.net");
    let other_model = [&model[..model.len() - 4], &0.125_f32.to_le_bytes()].concat();
    for (player, before, after) in [
        (
            "alphabeta:depth=1,style",
            &b"area = 10"[..],
            &b"area = -10"[..],
        ),
        ("neural:playouts=1,model", model, &other_model),
    ] {
        let scratch = Scratch::new();
        let file = scratch.write("player.file", before);
        let command = format!(
            "match random {player}={file} --size 5 --json --out {}",
            scratch.path("m")
        );
        result(&format!("{command} --games 1"));
        let results = scratch.read("m/results.jsonl");

        scratch.write("player.file", after);
        gomaze(&format!("{command} --games 2"), "").refuses("player.file has changed");
        assert_eq!(scratch.read("m/results.jsonl"), results);

        scratch.write("player.file", before);
        assert_eq!(result(&format!("{command} --games 2"))["games"], 2);
    }
}

#[test]
fn a_folder_of_an_earlier_format_resumes_and_says_that_its_style_is_unchecked() {
    for version in [1, 2] {
        let scratch = Scratch::new();
        let player = format!(
            "alphabeta:depth=1,style={}",
            scratch.write("style.toml", "area = 10")
        );
        let mut header = json!({
            "gomaze_match": version, "a": player, "b": "random", "game": "go",
            "settings": "Go 5×5, komi 7.5", "start": "------------------------- X", "seed": 1, "opening": 0,
        });
        if version == 2 {
            header["count"] = json!("agreed");
        }
        let game = json!({"number": 1, "result": "B+1.5", "points": 1.0, "moves": [9, 9], "seconds": [0.1, 0.1]});
        let before = format!("{header}\n{game}\n");
        scratch.write("results.jsonl", &before);
        let run = gomaze(
            &format!(
                "match {player} random --size 5 --games 2 --out {}",
                scratch.path("")
            ),
            "",
        );
        assert!(run.exits(0).stderr.contains("kept no fingerprint of"));
        let after = scratch.read("results.jsonl");
        assert!(after.starts_with(&before) && after.lines().count() == 3);
    }
}

#[cfg(unix)]
#[test]
fn a_style_that_is_edited_during_a_match_does_not_change_the_player() {
    let scratch = Scratch::new();
    let style = scratch.write("style.toml", "area = 10");
    let editor = scripted(
        &scratch,
        "editor",
        &format!("genmove) echo '[' > {style}; say=resign;;"),
    );
    let played = result(&format!(
        "match alphabeta:depth=1,style={style} {editor} --size 5 --games 3 --jobs 1 --json"
    ));
    assert_eq!(scratch.read("style.toml"), "[\n");
    assert_eq!(played["wins"], 3);
}

#[test]
fn the_verdict_names_the_stronger_player() {
    let players = "idle=lookahead:strategy=pass busy=random";
    let flags = "--size 5 --komi 0 --games 20 --opening 2 --seed 1";
    gomaze(&format!("match {players} {flags}"), "")
        .says("idle scored")
        .says("busy is stronger than idle.");
}

#[test]
fn winning_every_game_gives_an_open_interval() {
    let arguments = "match random lookahead:strategy=pass --size 5 --games 1";
    let won = result(&format!("{arguments} --json"));
    assert_eq!(
        [&won["wins"], &won["elo"], &won["elo_high"]],
        [&json!(1), &json!(null), &json!(null)]
    );
    assert!(won["elo_low"].as_f64().unwrap() < 0.0);
    gomaze(arguments, "")
        .says("at least")
        .says("--games adds more");
}

#[test]
fn we_can_play_ourselves_over_gtp() {
    let engine = format!(
        "gtp:{} gtp --engine random --seed {{seed}}",
        shell_words::quote(env!("CARGO_BIN_EXE_gomaze"))
    );
    let run = || {
        result(&format!(
            "match {} random --size 7 --handicap 2 --games 4 --seed 1 --json",
            shell_words::quote(&engine)
        ))
    };
    assert_eq!(run()["forfeits"], 0);
    assert_eq!(run(), run());
    gomaze("match gtp:no-such-engine random", "").refuses("cannot start \"no-such-engine\"");
}

#[cfg(unix)]
#[test]
fn a_broken_engine_forfeits_with_the_reason_and_leaves_no_child() {
    let scratch = Scratch::new();
    for (on_genmove, reason) in [
        ("exit", "exited without answering"),
        ("sleep 600 & echo $! >> $0.pids; wait", "took over 1s"),
        (
            "yes flooding-the-output-with-long-lines-so-as-to-reach-the-limit-soon",
            "flooded",
        ),
        ("printf '= A1\\n\\n'", "played illegally: A1"),
        ("printf '? no\\n\\n'", "refused"),
    ] {
        let script = format!(
            "while read -r word rest; do case $word in genmove) {on_genmove};; quit) exit;; *) printf '=\\n\\n';; esac; done"
        );
        let engine = scratch.write("engine.sh", script);
        let run = gomaze(
            &format!(
                "match 'gtp:sh {engine}' lookahead:strategy=pass --games 2 --move-timeout 1s --json"
            ),
            "",
        );
        assert!(run.exits(1).stderr.contains(reason), "{}", run.stderr);
        assert_eq!(
            [&run.json()[0]["forfeits"], &run.json()[0]["losses"]],
            [2, 2]
        );
    }
    for pid in scratch.read("engine.sh.pids").lines() {
        let state = std::process::Command::new("ps")
            .args(["-o", "stat=", "-p", pid])
            .output()
            .unwrap()
            .stdout;
        assert!(
            state.is_empty() || state.trim_ascii().starts_with(b"Z"),
            "{pid} still runs"
        );
    }
}

#[test]
#[ignore = "needs GNU Go"]
fn gnu_go_plays_whole_games_without_a_forfeit() {
    let flags = "--mode gtp --level 1 --chinese-rules --capture-all-dead --positional-superko --never-resign --seed {seed}";
    let played = result(&format!(
        "match lookahead 'gtp:{} {flags}' --size 7 --games 2 --seed 1 --json",
        outside_engine("gnugo")
    ));
    assert_eq!([&played["games"], &played["forfeits"]], [2, 0]);
}

#[test]
fn repeated_games_are_no_evidence() {
    let players = "match alphabeta:depth=1 alphabeta:depth=2 --game othello --games 40 --seed 1";
    let run = gomaze(&format!("{players} --opening 0"), "");
    assert!(
        run.says("There is no verdict")
            .stderr
            .contains("repeated an earlier one")
    );
    let same = result(&format!("{players} --opening 0 --sprt 0,400 --json"));
    assert!(
        [
            &same["elo_low"],
            &same["elo_high"],
            &same["stronger"],
            &same["sprt"]["accepted"]
        ]
        .iter()
        .all(|value| value.is_null())
    );

    let varied = result(&format!("{players} --json"));
    assert_eq!(
        [&varied["opening"], &varied["repeats"], &varied["stronger"]],
        [&json!(6), &json!(0), &json!("b")]
    );
    assert_eq!(
        varied["trials"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(Value::as_u64)
            .sum::<u64>(),
        20
    );

    let run = gomaze(
        "match random random --game tictactoe --opening 9 --games 4",
        "",
    );
    assert!(
        run.says("neither player got to move")
            .stderr
            .contains("4 games ended in the opening")
    );
}

#[test]
fn a_tournament_resumes_after_a_kill_and_rates_everybody() {
    let scratch = Scratch::new();
    let players =
        "weak=random alphabeta:depth=1 '<deep>=alphabeta:depth=3' --game othello --seed 1 --json";
    let command = format!(
        "match {players} --games 5 --anchor weak=1000 --out {}",
        scratch.path("t")
    );
    let whole = result(&format!("{command} --out {}", scratch.path("plot.svg")));
    let results = scratch.read("t/results.jsonl");
    scratch.write("t/results.jsonl", &results[..results.len() / 2]);
    assert_eq!(result(&format!("{command} --jobs 1")), whole);

    let of_each =
        |key: &str| [0, 1, 2].map(|player| whole["ratings"][player][key].as_f64().unwrap());
    assert_eq!(
        (of_each("games"), of_each("elo")[0], &whole["games"]),
        ([10.0; 3], 1000.0, &json!(15))
    );
    assert!(of_each("elo").is_sorted() && of_each("elo_low")[2] < of_each("elo")[2]);
    assert!(
        scratch.read("plot.svg").contains("&lt;deep")
            && scratch.read("t/game-0001.sgf").contains("PB[weak]")
    );

    assert_eq!(
        result(&format!("match {players} --games 2 --gauntlet"))["pairings"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
    gomaze(&format!("{command} --gauntlet"), "").refuses("it has gauntlet false");
    gomaze("match a=random a=mcts", "").refuses("two players are called");
    gomaze("match random random random --games 2 --size 5", "")
        .exits(0)
        .says("Points against each")
        .says("random #3");
}

#[test]
fn openings_come_from_lines_or_from_records() {
    let scratch = Scratch::new();
    for (folder, openings) in [
        ("a", "\u{FEFF}# two\r\nC3 B2\r\n\r\nb4, c3 # another\r\n"),
        ("b", "(;SZ[5](;B[cc];W[bd])(;B[bb];W[cc]))"),
    ] {
        result(&format!(
            "{QUICK} --games 6 --openings {} --out {}",
            scratch.write("list", openings),
            scratch.path(folder)
        ));
        let opening = |game| {
            scratch
                .read(&format!("{folder}/game-000{game}.sgf"))
                .lines()
                .skip(1)
                .take(2)
                .collect::<String>()
        };
        assert_eq!(
            [2, 3, 5].map(opening),
            [";B[cc];W[bd]", ";B[bb];W[cc]", ";B[cc];W[bd]"]
        );
    }
    gomaze(
        &format!(
            "{QUICK} --openings {}",
            scratch.write("list", "C3\nB2 B2\n")
        ),
        "",
    )
    .refuses("list:2:4");
    gomaze(
        &format!(
            "{QUICK} --openings {}",
            scratch.write("list", "(;SZ[9];B[cc])")
        ),
        "",
    )
    .refuses("give --game or --size");
}

/// A shell script as an engine, which passes unless these cases say otherwise.
#[cfg(unix)]
fn scripted(scratch: &Scratch, name: &str, cases: &str) -> String {
    let script = format!(
        "while read -r word rest; do echo \"$word $rest\" >&2; say=; case $word in {cases} genmove) say=pass;; \
         list_commands) say='time_settings time_left kgs-genmove_cleanup';; quit) exit;; esac; printf '= %s\\n\\n' \"$say\"; done"
    );
    format!("'{name}=gtp:sh {}'", scratch.write(name, script))
}

#[cfg(unix)]
#[test]
fn outside_engines_agree_on_dead_stones_or_play_on() {
    let scratch = Scratch::new();
    // White's stone at A5 is dead, and Black wins only if it comes off.
    let board = "--position 'O-XO- --XOO XXXO- --XOO X-XO- X' --komi 0.5 --games 1 --keep-stderr";
    let sees = "final_status_list) say=A5;;";
    let blind = "";
    let captures = "final_status_list) say=${dead-A5};; kgs-genmove_cleanup) n=$((n+1)); say=$(echo A4 B5 pass | cut -d' ' -f$n); dead=;;";
    let passes = "kgs-genmove_cleanup) say=pass;;";
    let cases = [
        (
            sees.to_owned(),
            sees.to_owned(),
            "",
            json!(["B+4.5", "agreement"]),
        ),
        (
            blind.to_owned(),
            blind.to_owned(),
            "",
            json!(["W+0.5", "agreement"]),
        ),
        (
            captures.to_owned(),
            passes.to_owned(),
            "",
            json!(["B+4.5", "cleanup"]),
        ),
        (
            format!("{sees} {passes}"),
            passes.to_owned(),
            "",
            json!(["B+4.5", "estimate"]),
        ),
        (
            sees.to_owned(),
            "final_status_list) exit;;".to_owned(),
            "",
            json!(["B+4.5", "estimate"]),
        ),
        (
            sees.to_owned(),
            sees.to_owned(),
            "--count as-it-stands",
            json!(["W+0.5", null]),
        ),
    ];
    for (index, (black, white, flags, wanted)) in cases.into_iter().enumerate() {
        let players = [
            scripted(&scratch, "b", &black),
            scripted(&scratch, "w", &white),
        ]
        .join(" ");
        let run = gomaze(
            &format!(
                "match {players} {board} {flags} --out {}",
                scratch.path(&index.to_string())
            ),
            "",
        );
        let game: Value = serde_json::from_str(
            scratch
                .read(&format!("{index}/results.jsonl"))
                .lines()
                .nth(1)
                .unwrap(),
        )
        .unwrap();
        assert_eq!(
            json!([game["result"], game["dead_by"]]),
            wanted,
            "case {index}"
        );
        assert_eq!(
            run.exits(0).stderr.contains("gomaze's estimate"),
            wanted[1] == "estimate"
        );
    }
    assert!(
        scratch
            .read("0/game-0001.white.log")
            .contains("final_status_list dead")
    );
}

#[cfg(unix)]
#[test]
fn an_engine_is_told_of_its_clock_and_can_lose_on_time() {
    let scratch = Scratch::new();
    let slow = scripted(&scratch, "slow", "genmove) sleep 600;;");
    let played = result(&format!(
        "match {slow} random --games 1 --clock 1s+2/1s --json --keep-stderr --out {}",
        scratch.path("m")
    ));
    assert_eq!(
        [
            &played["losses"],
            &played["losses_on_time"],
            &played["forfeits"]
        ],
        [1, 1, 0]
    );
    assert!(
        scratch
            .read("m/game-0001.black.log")
            .contains("time_settings 1 1 2\ntime_left black 1 0")
    );
    assert!(scratch.read("m/game-0001.sgf").contains("RE[W+T]"));
}
