//! What a person can type during a game.

use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    /// Anything that is not another command, `pass` included. The game judges it.
    Move(String),
    Undo,
    Hint,
    /// The reasons for the move with this number, or for the last engine move.
    Why(Option<usize>),
    Score,
    Save(Option<PathBuf>),
    Resign,
    Help,
    Quit,
}

impl Command {
    /// Each command after the move itself, and what it does.
    pub const HELP: &[(&str, &str)] = &[
        ("pass", "give up your turn"),
        ("undo", "take back your last move, and the reply"),
        ("hint", "ask for a move"),
        ("why [N]", "show the thinking behind the AI's last move, or move N"),
        ("score", "count the board as it stands"),
        ("save [FILE]", "write the game as SGF, now and after every move"),
        ("resign", "give up the game"),
        ("quit", "leave"),
    ];

    pub fn parse(line: &str) -> Self {
        let (word, argument) =
            line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let argument =
            Some(argument.trim().trim_matches(['"', '\''])).filter(|text| !text.is_empty());
        match word.to_lowercase().as_str() {
            "save" => Self::Save(argument.map(expand_home)),
            "undo" => Self::Undo,
            "hint" => Self::Hint,
            "why" => Self::Why(argument.map(|number| number.parse().unwrap_or(0))),
            "score" => Self::Score,
            "resign" => Self::Resign,
            "help" | "?" => Self::Help,
            "quit" | "exit" | "q" => Self::Quit,
            _ => Self::Move(line.trim().to_owned()),
        }
    }
}

/// No shell stands between the prompt and us to turn `~/` into the home folder.
fn expand_home(path: &str) -> PathBuf {
    let in_home = path.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| path.into())
}
