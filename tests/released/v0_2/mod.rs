//! What release 0.2.0 (commit 8600840) wrote and offered, beyond what 0.1.0 did.
//!
//! `files` holds what it saved, with a few inputs for it. Each line of `answers.jsonl` holds a
//! command, its exit code, the `lines` that it printed, and perhaps a `file` that it wrote with the
//! `contents` (of a CSV file, only the header). Where the network decides an answer, `compare` is
//! `form`, because its rounding differs between processors. Add to these files; change nothing.
//!
//! `playground.json` holds a link and what the page kept in the browser, for `web/tests`.

mod api;

use serde_json::Value;
use tempfile::TempDir;

use super::{Compare, assert_keeps, gomaze, json_lines, workplace};

const FILES: &str = "v0_2/files";

fn read(folder: &TempDir, name: &str) -> String {
    std::fs::read_to_string(folder.path().join(name)).unwrap()
}

/// Runs a command that must end with this exit code, and gives the lines that it printed.
#[track_caller]
fn run(command: &str, folder: &TempDir, exit_code: i64) -> Value {
    let output = gomaze(command, folder).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert_eq!(
        output.status.code().map(i64::from),
        Some(exit_code),
        "{command}: {errors}"
    );
    json_lines(str::from_utf8(&output.stdout).unwrap()).into()
}

#[test]
fn each_command_answers_and_writes_as_it_did() {
    for answer in json_lines(include_str!("answers.jsonl")) {
        let command = answer["command"].as_str().unwrap();
        let compare = if answer["compare"] == "form" {
            Compare::Form
        } else {
            Compare::Values
        };
        let folder = workplace(FILES);
        let lines = run(command, &folder, answer["exit"].as_i64().unwrap());
        assert_keeps(&lines, &answer["lines"], compare, command);

        let Some(name) = answer["file"].as_str() else {
            continue;
        };
        let written = read(&folder, name);
        let released = &answer["contents"];
        if name.ends_with(".jsonl") {
            assert_keeps(&json_lines(&written).into(), released, compare, name);
        } else if name.ends_with(".csv") {
            // New columns may follow the old ones.
            assert!(
                written.starts_with(released.as_str().unwrap()),
                "{name}: {written}"
            );
        } else {
            assert_eq!(written, released.as_str().unwrap(), "{name}");
        }
    }
}

#[test]
fn each_record_is_saved_again_unchanged() {
    let folder = workplace(FILES);
    for stem in [
        "japanese",
        "chinese",
        "aga",
        "handicap",
        "resigned",
        "variation",
        "reviewed",
    ] {
        let name = format!("{stem}.sgf");
        let copy = format!("copy-{name}");
        run(
            &format!("play --black human --white human --load {name} --save {copy}"),
            &folder,
            0,
        );
        assert_eq!(read(&folder, &copy), read(&folder, &name));
    }
}

/// A network file of format 1, with two blocks. It takes 234 kB, so it is made here and not stored.
/// Its weights are scrambled, so that reading them in another order would give other answers.
fn network_file() -> Vec<u8> {
    const WEIGHTS: u32 = 58_592;
    let mut bytes = b"gomaze network\n\x01\x02".to_vec();
    for index in 0..WEIGHTS {
        let scrambled = index.wrapping_mul(2_654_435_761) >> 24;
        let weight = (scrambled as f32 - 127.5) / 512.0;
        bytes.extend(weight.to_le_bytes());
    }
    bytes
}

#[test]
fn a_network_file_means_what_it_did() {
    const OWNERSHIP: [[f64; 5]; 5] = [
        [0.85, 0.89, 0.9, 0.6, 0.82],
        [0.88, 0.82, 0.81, 0.9, 0.86],
        [0.9, 0.85, 0.42, 0.67, 0.76],
        [0.87, 0.92, 0.93, 0.84, 0.79],
        [0.82, 0.88, 0.82, 0.88, 0.93],
    ];
    let folder = workplace(FILES);
    std::fs::write(folder.path().join("own.net"), network_file()).unwrap();
    let engine = "neural:model=own.net,playouts=1";
    let command = format!("analyze --size 5 --moves C3,D3,C4 --engine {engine} --seed 1");
    let ownership = &run(&command, &folder, 0)[0]["ownership"];
    for (y, row) in OWNERSHIP.iter().enumerate() {
        for (x, released) in row.iter().enumerate() {
            // The figures have two decimals, and another processor may round them differently.
            let difference = ownership[y][x].as_f64().unwrap() - released;
            assert!(difference.abs() < 0.015, "at {x},{y} in {ownership}");
        }
    }
}
