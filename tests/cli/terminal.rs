//! What every command owes to pipes and to the environment.

use std::io::Write;
use std::process::{Command, Stdio};

#[test]
fn a_closed_pipe_ends_each_command_quietly() {
    for (arguments, input) in [
        ("solve --example 5", ""),
        ("solve --example 5 --json", ""),
        ("generate --size 300", ""),
        ("play --black random --white random", ""),
        ("analyze --engine random", ""),
        ("score -", "(;B[aa])"),
        ("match random random --games 2", ""),
        ("perft 1", ""),
        ("gtp --seed 1", "name\nshowboard\n"),
        ("completions bash", ""),
        ("man", ""),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(env!("CARGO_BIN_EXE_gomaze"));
        command
            .args(arguments.split(' '))
            .stdin(Stdio::piped())
            .stdout(writer)
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        let output = child.wait_with_output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr).replace("gomaze: neural, seed 1\n", "");
        assert_eq!((output.status.code(), &*said), (Some(0), ""), "{arguments}");
    }
}

#[test]
fn no_color_wins_over_the_environment_and_the_flag_over_both() {
    let is_colored = |variables: &[&str], flags: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gomaze"));
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
            .envs(variables.iter().map(|name| (name, "1")))
            .args(["solve", "--example", "1"]);
        command.args(flags).output().unwrap().stdout.contains(&0x1B)
    };
    assert!(!is_colored(&[], &[]) && is_colored(&["CLICOLOR_FORCE"], &[]));
    assert!(!is_colored(&["CLICOLOR_FORCE", "NO_COLOR"], &[]));
    assert!(is_colored(&["NO_COLOR"], &["--color", "always"]));
    assert!(!is_colored(&["CLICOLOR_FORCE"], &["--color", "never"]));
}
