use serde_json::{Value, json};

use crate::{Scratch, gomaze, outside_engine};

const QUICK: &str = "match lookahead:level=1 random --size 5 --komi 0 --json";

/// The result of a match, less its times.
fn result(arguments: &str) -> Value {
    let mut result = gomaze(arguments, "").exits(0).json().remove(0);
    result.as_object_mut().unwrap().retain(|key, _| !key.contains("seconds"));
    result
}

#[test]
fn jobs_do_not_change_the_result_or_where_the_test_stops() {
    let run = |jobs| result(&format!("{QUICK} --seed 5 --games 2000 --sprt 0,80 --jobs {jobs}"));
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
    scratch.write("m/game-0001.sgf", "kept");
    assert_eq!(result(&format!("{QUICK} {out} --games 12")), whole);
    assert_eq!(
        (scratch.read("m/results.jsonl").lines().count(), scratch.read("m/game-0001.sgf")),
        (13, "kept".into())
    );

    let opening = |game| {
        scratch.read(&format!("m/game-000{game}.sgf")).lines().skip(1).take(4).collect::<String>()
    };
    assert!(opening(3) == opening(4) && opening(4) != opening(5));
    gomaze(&format!("{QUICK} {out} --handicap 0 --seed 1"), "")
        .refuses("different match: it has seed");
    gomaze(&format!("match random random {out}"), "").refuses("different match");
}

#[test]
fn a_whitewash_has_an_open_interval() {
    let arguments = "match random lookahead:strategy=pass --size 5 --games 1";
    let won = result(&format!("{arguments} --json"));
    assert_eq!(
        [&won["wins"], &won["elo"], &won["elo_high"]],
        [&json!(1), &json!(null), &json!(null)]
    );
    assert!(won["elo_low"].as_f64().unwrap() < 0.0);
    gomaze(arguments, "").says("at least").says("--games adds more");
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
        ("yes flooding-the-output-with-long-lines-so-as-to-reach-the-limit-soon", "flooded"),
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
        assert_eq!([&run.json()[0]["forfeits"], &run.json()[0]["losses"]], [2, 2]);
    }
    for pid in scratch.read("engine.sh.pids").lines() {
        let state = std::process::Command::new("ps")
            .args(["-o", "stat=", "-p", pid])
            .output()
            .unwrap()
            .stdout;
        assert!(state.is_empty() || state.trim_ascii().starts_with(b"Z"), "{pid} still runs");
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
