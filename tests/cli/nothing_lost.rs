//! No command destroys what it did not write, or leaves anything behind.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use crate::{Scratch, gomaze};

/// A game between two people, typed into while it runs.
struct Game(Child, BufReader<std::process::ChildStdout>);

impl Game {
    fn start(file: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gomaze"));
        command.args([
            "play", "--black", "human", "--white", "human", "--load", file, "--save", file,
        ]);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let mut game = Self(child, stdout);
        game.until("Captures");
        game
    }

    fn until(&mut self, text: &str) {
        assert!(
            (&mut self.1)
                .lines()
                .any(|line| line.unwrap().contains(text))
        );
    }

    fn plays(&mut self, name: &str) {
        writeln!(self.0.stdin.as_ref().unwrap(), "{name}").unwrap();
        self.until("Captures");
    }

    fn warnings(self) -> String {
        String::from_utf8(self.0.wait_with_output().unwrap().stderr).unwrap()
    }
}

#[test]
fn two_games_on_one_file_both_survive() {
    let scratch = Scratch::new();
    let file = scratch.write("a.sgf", "(;CA[UTF-8]SZ[5]PB[a]PW[b])\n");
    let [mut first, mut second] = [(); 2].map(|()| Game::start(&file));
    first.plays("A5");
    second.plays("B4");
    first.plays("C3");
    second.plays("D2");
    assert_eq!(first.warnings(), "");
    assert!(second.warnings().contains("a-2.sgf"));
    assert!(scratch.read("a.sgf").ends_with(";B[aa]\n;W[cc])\n"));
    assert!(scratch.read("a-2.sgf").ends_with(";B[bb]\n;W[dd])\n"));
}

#[test]
fn a_collection_in_two_encodings_keeps_its_names_and_its_original() {
    let scratch = Scratch::new();
    let original = [
        &b"(;CA[ISO-8859-1]SZ[9]PC[Caf\xE9 Z\xFCrich];B[bb])\n"[..],
        "(;CA[UTF-8]SZ[9]C[très bon];B[aa])".as_bytes(),
    ]
    .concat();
    let file = scratch.write("a.sgf", &original);
    gomaze(
        &format!("play --black human --white human --load {file}"),
        "save\ne5\n",
    )
    .exits(0)
    .says("a.old.sgf");
    assert!(
        ["Café Zürich", "très bon", "W[ee]"]
            .iter()
            .all(|text| scratch.read("a.sgf").contains(text))
    );
    assert_eq!(std::fs::read(scratch.path("a.old.sgf")).unwrap(), original);
    assert_eq!(scratch.names(), ["a.old.sgf", "a.sgf"]);
}

#[test]
fn out_replaces_only_what_the_same_command_wrote() {
    for (name, first, again) in [
        ("a.sgf", "solve --example 1", "solve --example 2"),
        ("a.png", "solve --example 1", "solve --example 2"),
        ("a.toml", "generate --seed 1", "generate --seed 2"),
        ("a.map", "generate --seed 1", "generate --seed 2"),
        (
            "a.svg",
            "analyze --engine alphabeta:depth=1",
            "analyze --engine alphabeta:depth=1 --size 5",
        ),
    ] {
        let scratch = Scratch::new();
        let file = scratch.write(name, "(;B[aa])");
        let run = |command: &str| {
            gomaze(&format!("{command} --out {file}"), "")
                .exits(0)
                .stderr
                .clone()
        };
        let [old, older] = [".old.", ".old-2."].map(|infix| name.replace('.', infix));
        assert!(run(first).contains(&old));
        assert_eq!((run(again), scratch.names().len()), (String::new(), 2));
        assert_eq!(scratch.read(&old), "(;B[aa])");

        // Once it has been edited, it is somebody's work.
        scratch.write(
            name,
            [std::fs::read(&file).unwrap(), b"# mine".to_vec()].concat(),
        );
        run(first);
        assert!(scratch.read(&older).ends_with("# mine"));
    }
}

#[test]
fn a_maze_keeps_its_moves_terrain_and_goals_in_sgf() {
    let scratch = Scratch::new();
    let file = scratch.path("a.sgf");
    let maze = "board = ['S~.G', '.~=.', 'G...']\ndiagonal = true\nany_goal = true\ncosts = { '~' = 5, '=' = 200 }";
    gomaze(&format!("solve - --start 2,0 --out {file}"), maze).exits(0);
    let path = |run: crate::Run| {
        run.json()[0]["results"][1]
            .clone()
            .as_object()
            .map(|result| [result["path"].clone(), result["cost"].clone()])
    };
    for ends in [
        "--start 2,0",
        "--start 0,0 --goal 2,1",
        "--start 3,0 --goal 0,1",
    ] {
        assert_eq!(
            path(gomaze(&format!("solve {file} --json {ends}"), "")),
            path(gomaze(&format!("solve - --json {ends}"), maze))
        );
    }
}

#[cfg(unix)]
#[test]
fn a_dangling_link_is_followed_and_a_log_is_added_to() {
    let scratch = Scratch::new();
    std::os::unix::fs::symlink("real.toml", scratch.path("link.toml")).unwrap();
    gomaze(&format!("generate --out {}", scratch.path("link.toml")), "").exits(0);
    assert!(
        std::path::Path::new(&scratch.path("link.toml")).is_symlink()
            && scratch.read("real.toml").contains("board")
    );
    std::os::unix::fs::symlink("loop", scratch.path("loop")).unwrap();
    gomaze(&format!("generate --out {}", scratch.path("loop")), "").refuses("circle");

    for (stream, redirect) in [
        ("/dev/stdout", ">>"),
        ("/dev/stderr", "2>>"),
        ("/dev/fd/3", "3>>"),
    ] {
        let log = scratch.write("log", "earlier\n");
        let script = format!("\"$0\" generate --out {stream} {redirect} {log}");
        Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_gomaze")])
            .output()
            .unwrap();
        assert!(
            scratch.read("log").starts_with("earlier\nname = "),
            "{stream}"
        );
    }
}

#[test]
fn the_draft_of_a_killed_writer_is_swept_away_and_a_live_one_is_not() {
    let scratch = Scratch::new();
    scratch.write(".gomaze-killed.tmp", "half a file");
    let live = std::fs::File::open(scratch.write(".gomaze-living.tmp", "half a file")).unwrap();
    live.lock().unwrap();
    scratch.write(".gomazeconfig", "not ours");
    gomaze(&format!("generate --out {}", scratch.path("a.toml")), "").exits(0);
    assert_eq!(
        scratch.names(),
        [".gomaze-living.tmp", ".gomazeconfig", "a.toml"]
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_blamed_on_stdout() {
    for arguments in [
        "generate",
        "solve --example 1",
        "solve --example 1 --json",
        "man",
        "gtp",
    ] {
        let script = format!("echo name | \"$0\" {arguments} > /dev/full");
        let output = Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_gomaze")])
            .output()
            .unwrap();
        assert!(
            String::from_utf8_lossy(&output.stderr).contains("cannot write stdout: No space"),
            "{arguments}"
        );
        assert_eq!(output.status.code(), Some(2));
    }
}

/// Runs the program in a folder where no file can grow past a few kilobytes, as on a disk that is
/// nearly full, and returns its errors.
#[cfg(unix)]
fn errors_on_a_full_disk(scratch: &Scratch, arguments: &str) -> String {
    let script = format!("trap '' XFSZ; ulimit -f 4; exec \"$0\" {arguments}");
    let cache = Scratch::new();
    let output = Command::new("sh")
        .args(["-c", &script, env!("CARGO_BIN_EXE_gomaze")])
        .current_dir(scratch.path(""))
        .env("XDG_CACHE_HOME", cache.path(""))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2), "{arguments}");
    String::from_utf8(output.stderr).unwrap()
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_file_as_it_was_and_no_backup() {
    for (old, arguments, error) in [
        (
            "# mine\n".repeat(5000),
            "generate --out a.toml",
            "cannot keep a copy of what a.toml holds",
        ),
        (
            "# mine\n".to_owned(),
            "generate --size 201 --out a.toml",
            "cannot write a.toml",
        ),
    ] {
        let scratch = Scratch::new();
        scratch.write("a.toml", &old);
        let errors = errors_on_a_full_disk(&scratch, arguments);
        assert!(
            errors.contains(error) && !errors.contains("did write"),
            "{errors}"
        );
        assert_eq!(scratch.names(), ["a.toml"]);
        assert_eq!(scratch.read("a.toml"), old);
    }
}

#[cfg(unix)]
#[test]
fn a_command_that_fails_names_the_files_that_it_did_write() {
    let scratch = Scratch::new();
    let errors = errors_on_a_full_disk(&scratch, "solve --example 5 --out a.toml --trace a.jsonl");
    assert!(errors.contains("cannot write a.jsonl"), "{errors}");
    assert!(
        errors.ends_with("the command failed, but it did write a.toml\n"),
        "{errors}"
    );
    assert_eq!(scratch.names(), ["a.toml"]);
}

#[cfg(unix)]
#[test]
fn a_match_that_fills_the_disk_says_where_its_games_are_and_resumes() {
    let scratch = Scratch::new();
    let command = format!(
        "match random random --game tictactoe --games 60 --json --out {}",
        scratch.path("m")
    );
    let errors = errors_on_a_full_disk(&scratch, &command);
    assert!(
        errors.contains("results.jsonl") && errors.contains("did write the games in"),
        "{errors}"
    );
    assert_eq!(gomaze(&command, "").exits(0).json()[0]["games"], 60);
    assert_eq!(scratch.read("m/results.jsonl").lines().count(), 61);
}

#[cfg(target_os = "linux")]
#[test]
fn an_outside_engine_outlives_no_signal_that_ends_us() {
    use rustix::process::{Pid, Signal, kill_process};
    use std::os::unix::process::ExitStatusExt;

    // The test itself may be running under nohup, so the disposition is set each time.
    for (disposition, signals, fatal) in [
        ("--default-signal=HUP", &[Signal::HUP][..], Signal::HUP),
        ("--default-signal=HUP", &[Signal::QUIT], Signal::QUIT),
        (
            "--ignore-signal=HUP",
            &[Signal::HUP, Signal::TERM],
            Signal::TERM,
        ),
    ] {
        let scratch = Scratch::new();
        let engine = scratch.write(
            "engine.sh",
            "echo $$ > $0.new; mv $0.new $0.pid; exec sleep 600",
        );
        let mut command = Command::new("env");
        command.args([
            disposition,
            env!("CARGO_BIN_EXE_gomaze"),
            "match",
            &format!("gtp:sh {engine}"),
            "random",
        ]);
        let mut ours = command
            .current_dir(scratch.path(""))
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        while !std::fs::exists(scratch.path("engine.sh.pid")).unwrap() {
            assert!(ours.try_wait().unwrap().is_none());
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        signals
            .iter()
            .for_each(|&signal| kill_process(Pid::from_child(&ours), signal).unwrap());
        assert_eq!(ours.wait().unwrap().signal(), Some(fatal.as_raw()));
        assert!(
            !std::fs::exists(format!("/proc/{}", scratch.read("engine.sh.pid").trim())).unwrap()
        );
    }
}

/// The file that `play` saves after loading this record and reading this input.
fn saved_after(record: &str, flags: &str, input: &str) -> String {
    let scratch = Scratch::new();
    let file = scratch.write("in.sgf", record);
    let copy = scratch.path("out.sgf");
    gomaze(
        &format!("play --load {file} --save {copy} --seed 1 {flags}"),
        input,
    )
    .exits(0);
    std::fs::read_to_string(copy).unwrap()
}

#[test]
fn undo_brings_back_the_result_and_main_line_of_a_resumed_record() {
    let record = "(;SZ[5]PB[a]PW[b]RE[B+R];B[cc];W[dc](;B[cb];W[db])(;B[dd];W[cd]))";
    for (flags, input) in [
        ("--at 2 --black human --white human", "A1\nundo\n"),
        ("--at 2 --black human --white random", "A1\nundo\n"),
        ("--at 2 --black human --white random", "C4\nundo\n"),
        ("--black human --white human", "A1\nundo\n"),
        ("--black human --white human", "undo\nA1\nundo\n"),
    ] {
        let untouched = saved_after(record, flags, "");
        assert!(untouched.contains("RE[B+R]"));
        assert_eq!(
            saved_after(record, flags, input),
            untouched,
            "{flags}: {input}"
        );
    }
}

#[test]
fn a_count_that_is_turned_down_leaves_no_marks() {
    let record = "(;SZ[5]KM[0.5]PB[a]PW[b]AB[ca:ce]AW[da:de];W[ac];B[];W[])";
    let saved = |input| saved_after(record, "--black human --white human", input);
    assert!(saved("A3\n").contains("TW["));
    assert!(!saved("A3\nresume\n").contains("TW["));
    assert!(!saved("A3\nundo\n").contains("TW["));
}

#[test]
fn giving_up_on_a_problem_leaves_it_a_problem() {
    let problem = "(;SZ[9]AB[cc]AW[dd]C[Black to play];B[dc];W[ed])";
    for input in ["resign\n", "A1\nresign\n"] {
        assert!(!saved_after(problem, "", input).contains("RE["), "{input}");
    }
}
