//! The program, run as people and scripts run it.

mod analyze;
mod arrays;
mod bench;
mod changing_maps;
mod check;
mod diagram;
mod experiment;
#[cfg(unix)]
mod full_screen;
mod generate;
mod gtp;
mod matches;
mod maze_forms;
mod neural;
mod nothing_lost;
mod online;
mod pictures;
mod play;
mod reading;
mod record_conventions;
mod records;
mod review;
mod ros;
mod route;
mod rules;
mod smooth;
mod solve;
mod teaching;
mod terminal;
mod trainer;
mod tsumego;
mod walks;

use serde_json::Value;

/// What a run of the program left behind.
struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    /// Each line of stdout as JSON.
    fn json(&self) -> Vec<Value> {
        let parse =
            |line| serde_json::from_str(line).unwrap_or_else(|_| panic!("not JSON: {line}"));
        assert!(!self.stdout.is_empty(), "{}", self.stderr);
        self.stdout.lines().map(parse).collect()
    }

    #[track_caller]
    fn says(&self, text: &str) -> &Self {
        let flowed = self.stdout.replace('\n', " ");
        assert!(
            self.stdout.contains(text) || flowed.contains(text),
            "no {text:?} in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    fn exits(&self, code: i32) -> &Self {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        self
    }

    /// Asserts exit code 2, and this text in the error.
    #[track_caller]
    fn refuses(&self, text: &str) -> &Self {
        assert!(
            self.stderr.contains(text),
            "no {text:?} in:\n{}",
            self.stderr
        );
        self.exits(2)
    }
}

/// Runs the program with arguments split as a shell would.
fn gomaze(arguments: &str, stdin: impl Into<Vec<u8>>) -> Run {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_gomaze"));
    command
        .args(shell_words::split(arguments).unwrap())
        .write_stdin(stdin);
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    let output = command
        .env_remove("COLUMNS")
        .env_remove("CLICOLOR_FORCE")
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        code: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

/// A folder of reference data that lies beside the checkout.
fn shared(folder: &str) -> String {
    let path = format!("{}/../shared/{folder}", env!("CARGO_MANIFEST_DIR"));
    assert!(std::path::Path::new(&path).is_dir(), "{path} is missing");
    path
}

/// A program of Debian's games, which are not always on the path.
fn outside_engine(name: &str) -> String {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let mut places = std::env::split_paths(&path)
        .chain(["/usr/games".into()])
        .map(|folder| folder.join(name));
    places
        .find(|place| place.is_file())
        .unwrap_or_else(|| panic!("{name} is not installed"))
        .display()
        .to_string()
}

/// A temporary folder.
struct Scratch(tempfile::TempDir);

impl Scratch {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0
            .path()
            .join(name)
            .to_str()
            .unwrap()
            .replace('\\', "/")
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }

    /// The names of the files in the folder, in order.
    fn names(&self) -> Vec<String> {
        let entries = self.0.path().read_dir().unwrap();
        let mut names: Vec<String> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&std::fs::read(self.path(name)).unwrap()).into_owned()
    }
}

#[test]
fn completions_and_the_man_page_come_from_the_flags() {
    gomaze("completions bash", "")
        .exits(0)
        .says("--heuristic")
        .says("greedy astar dijkstra");
    gomaze("man", "").exits(0).says(".TH gomaze 1");
}

#[test]
fn the_help_begins_with_solve_and_play() {
    for arguments in ["--help", "-h", "help"] {
        let run = gomaze(arguments, "");
        run.exits(0)
            .says("Start here:\n  solve        Solve mazes")
            .says("--color <WHEN>");
        let commands = run
            .stdout
            .lines()
            .filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
        assert_eq!(commands.take(2).collect::<Vec<_>>(), ["solve", "play"]);
    }
    gomaze("", "").refuses("Start here:");
    assert!(
        !gomaze("help solve", "")
            .says("--example")
            .stdout
            .contains("Start here:")
    );
}
