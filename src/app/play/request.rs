//! What a person can type during a game.

use std::path::PathBuf;

use crate::board::PointError;
use crate::session::{Command, Controller, Stage};

#[derive(Clone, Debug)]
pub(crate) enum Request {
    /// Something for the controller to judge.
    Game(Command),
    /// An empty line, outside a count.
    Nothing,
    Hint,
    /// The reasons for the entry at this place in the record; `None` if there is no such move.
    Why(Option<usize>),
    Score,
    Save(Option<PathBuf>),
    Help,
    Quit,
}

impl Request {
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

    pub fn parse(line: &str, controller: &Controller) -> Result<Self, PointError> {
        let line = line.trim();
        let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let argument =
            Some(argument.trim().trim_matches(['"', '\''])).filter(|text| !text.is_empty());
        let is_counting = matches!(controller.stage(), Stage::Counting(_));
        Ok(match word.to_lowercase().as_str() {
            "save" => Self::Save(argument.map(expand_home)),
            "undo" => Self::Game(Command::Undo),
            "hint" => Self::Hint,
            "why" => Self::Why(entry_to_explain(argument, controller)),
            "score" => Self::Score,
            "resign" => Self::Game(Command::Resign),
            "help" | "?" => Self::Help,
            "quit" | "exit" | "q" => Self::Quit,
            _ if is_counting => Self::Game(answer_to_count(line, controller)?),
            "" => Self::Nothing,
            _ => Self::Game(Command::PlayNamed(line.to_owned())),
        })
    }
}

fn answer_to_count(line: &str, controller: &Controller) -> Result<Command, PointError> {
    Ok(match line.to_lowercase().as_str() {
        "" | "accept" | "ok" | "yes" | "y" | "pass" => Command::Accept,
        "resume" | "play" | "play on" | "continue" => Command::Resume,
        _ => {
            let names = line.split([' ', ',']).filter(|name| !name.is_empty());
            let points = names.map(|name| controller.game().board_size().parse_coordinate(name));
            Command::ToggleDead(points.collect::<Result<_, _>>()?)
        }
    })
}

/// The move with this number or, with none, the last that an engine made.
fn entry_to_explain(number: Option<&str>, controller: &Controller) -> Option<usize> {
    let entries = controller.record().entries();
    match number {
        Some(number) => {
            number.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < entries.len())
        }
        None => entries.iter().rposition(|entry| entry.thinking.is_some()),
    }
}

/// No shell stands between the prompt and us to turn `~/` into the home folder.
fn expand_home(path: &str) -> PathBuf {
    let in_home = path.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| path.into())
}
