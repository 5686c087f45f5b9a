//! What release 0.1.0 (commit 8f6775c) wrote and offered, which every later one must honour.
//!
//! `files` holds what it saved, and the `.jsonl` files what it printed. Add to them; change nothing.
//! Each later release has a folder of its own, such as `v0_2`, with what it added.

mod api;
mod v0_2;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// A copy of a folder of released files, to run in.
fn workplace(files: &str) -> TempDir {
    fn copy(from: &Path, to: &Path) {
        std::fs::create_dir_all(to).unwrap();
        for entry in from.read_dir().unwrap().map(Result::unwrap) {
            let target = to.join(entry.file_name());
            if entry.path().is_dir() {
                copy(&entry.path(), &target);
            } else {
                std::fs::copy(entry.path(), target).unwrap();
            }
        }
    }
    let folder = tempfile::tempdir().unwrap();
    copy(
        &Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/released")
            .join(files),
        folder.path(),
    );
    folder
}

fn gomaze(arguments: &str, folder: &TempDir) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gomaze"));
    command
        .args(arguments.split(' '))
        .arg("--json")
        .current_dir(folder)
        .stdin(Stdio::null());
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// How closely an answer must match the released one. There may always be new keys.
#[derive(Clone, Copy, PartialEq)]
enum Compare {
    /// Every key is still there with the same value, but for those that `may_differ`.
    Values,
    /// Every key is still there with the same type. The first item of a list stands for all.
    Form,
}

/// Times, ports, sizes in memory and sentences for people are not promised to stay the same.
fn may_differ(key: &str) -> bool {
    key.contains("seconds")
        || ["finished_at", "address", "table_bytes", "reason", "read_as"].contains(&key)
}

#[track_caller]
fn assert_keeps(now: &Value, then: &Value, compare: Compare, place: &str) {
    let is_form_only = compare == Compare::Form;
    match (now, then) {
        (Value::Array(now), Value::Array(then)) if is_form_only && !then.is_empty() => {
            assert!(!now.is_empty(), "{place} is empty");
            assert_keeps(&now[0], &then[0], compare, &format!("{place}[0]"));
        }
        (Value::Number(_), Value::Number(_) | Value::Null)
        | (Value::String(_), Value::String(_))
            if is_form_only => {}
        (Value::Number(now), Value::Number(then)) if now.is_f64() && then.is_f64() => {
            // The last digits of a logarithm depend on the system's maths library.
            let difference = now.as_f64().unwrap() - then.as_f64().unwrap();
            assert!(difference.abs() < 1e-9, "{place} is {now}, and was {then}");
        }
        (Value::String(now), Value::String(then)) if place.ends_with(".file") => {
            // Windows parts a folder from a file with a backslash.
            assert_eq!(&now.replace('\\', "/"), then, "{place}");
        }
        (Value::Object(now), Value::Object(then)) => {
            for (key, then) in then {
                let place = format!("{place}.{key}");
                let now = now.get(key).unwrap_or_else(|| panic!("{place} is gone"));
                if may_differ(key) {
                    assert_eq!(now.is_number(), then.is_number(), "{place}");
                    assert_keeps(now, then, Compare::Form, &place);
                } else {
                    assert_keeps(now, then, compare, &place);
                }
            }
        }
        (Value::Array(now), Value::Array(then)) => {
            assert_eq!(now.len(), then.len(), "{place}");
            for (index, (now, then)) in now.iter().zip(then).enumerate() {
                assert_keeps(now, then, compare, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

#[test]
fn each_command_answers_as_it_did() {
    for answer in json_lines(include_str!("answers.jsonl")) {
        // `--level` now chooses a better opponent. The one that it chose then is spelled out instead.
        let command = answer["command"].as_str().unwrap();
        let command = &command.replace("--level 1", "--white lookahead:level=1");
        let output = gomaze(command, &workplace("files")).output().unwrap();
        assert!(
            output.status.success(),
            "{command}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        let lines = json_lines(str::from_utf8(&output.stdout).unwrap());
        // Go's playouts no longer throw a seki away, so a seed gives other games. The form stays.
        let uses_go_playouts = ["--white mcts", "--engine mcts", "mcts:playouts=2_0"]
            .iter()
            .any(|flag| command.contains(flag));
        let compare = if uses_go_playouts {
            Compare::Form
        } else {
            Compare::Values
        };
        assert_keeps(&lines.into(), &answer["lines"], compare, command);
    }
}

#[test]
fn a_tournament_is_reported_as_it_was() {
    let folder = workplace("files");
    let serve =
        "serve --listen 127.0.0.1:0 --seed 1 --tournament tictactoe --players 2 --out served";
    let mut server = gomaze(serve, &folder)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut events = BufReader::new(server.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let mut lines = json_lines(&events.next().unwrap());
    let address = lines[0]["address"].as_str().unwrap().to_owned();
    let clients = ["ada", "bo"].map(|name| {
        let flags = "--game tictactoe --wait --games 2 --player alphabeta:depth=9 --seed 1";
        let mut client = gomaze(
            &format!("connect {address} --name {name} --out {name} {flags}"),
            &folder,
        );
        let client = client
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        lines.extend(json_lines(&events.next().unwrap()));
        client
    });
    let [ada, bo] = clients.map(|client| client.wait_with_output().unwrap());
    assert!(ada.status.success() && bo.status.success());
    lines.extend(events.flat_map(|event| json_lines(&event)));
    assert!(server.wait().unwrap().success());

    assert_keeps(
        &lines.into(),
        &json_lines(include_str!("serve.jsonl")).into(),
        Compare::Values,
        "serve",
    );
    let games = json_lines(str::from_utf8(&ada.stdout).unwrap());
    assert_keeps(
        &games.into(),
        &json_lines(include_str!("connect.jsonl")).into(),
        Compare::Values,
        "connect",
    );
}

#[test]
fn each_record_is_saved_again_unchanged() {
    let folder = workplace("files");
    for name in [
        "go.sgf",
        "counted.sgf",
        "othello.sgf",
        "tictactoe.sgf",
        "abalone.sgf",
    ] {
        let command = format!("play --black human --white human --load {name} --save copy-{name}");
        assert!(gomaze(&command, &folder).output().unwrap().status.success());
        let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!(read(&format!("copy-{name}")), read(name));
    }
}

#[test]
fn a_match_folder_extends_under_the_rules_that_it_began_with() {
    let folder = workplace("files");
    let results = || std::fs::read_to_string(folder.path().join("match/results.jsonl")).unwrap();
    let before = results();
    let command =
        "match lookahead:strategy=mixed,level=1 mcts:playouts=2_0 --size 5 --games 8 --out match";
    let output = gomaze(command, &folder).output().unwrap();
    assert_eq!(
        json_lines(str::from_utf8(&output.stdout).unwrap())[0]["opening"],
        2
    );
    assert!(results().starts_with(&before) && results().lines().count() == 9);
    let refused = gomaze(&format!("{command} --count agreed"), &folder)
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&refused.stderr).contains("it has count \"as-it-stands\""));
}
