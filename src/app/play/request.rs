//! What a person can type during a game.

use std::path::PathBuf;

use crate::board::PointError;
use crate::session::{Choice, Command, Controller, Stage, Step};

#[derive(Clone, Debug)]
pub(crate) enum Request {
    /// A command that the controller carries out or refuses.
    Game(Command),
    /// An empty line, outside a count.
    Nothing,
    Hint,
    /// Asks for the thinking behind the move with this index; `None` if there is no such move.
    Why(Option<usize>),
    Score,
    Variations,
    /// All that the record says of the game and of this position.
    Info,
    Rules,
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
        (
            "why [N]",
            "show the thinking behind the AI's last move, or move N",
        ),
        ("score", "count the board as it stands"),
        (
            "save [FILE]",
            "write the game as SGF, now and after every move",
        ),
        (
            "next, back [N]",
            "look through the moves; also start, end and goto N",
        ),
        ("var [N]", "list the variations here, or go into one"),
        (
            "play on",
            "go on from the move on show, and keep trial moves",
        ),
        ("info", "show the record's players, result and comments"),
        ("help rules", "learn the rules"),
        ("resign", "give up the game"),
        ("quit", "leave"),
    ];

    /// The same for a problem that the trainer has set.
    pub const TRAINING_HELP: &[(&str, &str)] = &[
        ("pass", "answer that no move is needed, or that none helps"),
        ("undo", "take back your last try, and what followed it"),
        ("retry", "go back to the question"),
        ("hint", "ask for the next move"),
        ("answer", "give up, and see the answer played out"),
        ("next, previous", "go to another problem of a collection"),
        ("problem N", "go to a problem by its number"),
        ("back, forward [N]", "look through the moves"),
        ("var [N]", "list the file's lines here, or go into one"),
        ("help rules", "learn the rules"),
        ("quit", "leave"),
    ];

    pub fn parse(line: &str, controller: &Controller) -> Result<Self, String> {
        let line = line.trim();
        let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let argument =
            Some(argument.trim().trim_matches(['"', '\''])).filter(|text| !text.is_empty());
        let is_browsing = controller.is_browsing();
        let is_counting = matches!(controller.stage(), Stage::Counting(_)) && !is_browsing;
        let has_trial = controller.trial_start().is_some() && !is_counting;
        let go = |step| Self::Game(Command::Step(step));
        let number = |usual: Option<u32>| {
            let number = argument.map_or(usual, |text| text.parse().ok());
            number.ok_or_else(|| format!("Write {word} and a number, as in {word} 2"))
        };
        let is_training = controller.trainer().is_some();
        let turns_page =
            is_training && controller.record().place_in_file().1 > 1 && argument.is_none();
        let choose = |choice| Self::Game(Command::ChooseProblem(choice));
        let is_warned = controller.coach_warning().is_some();
        Ok(match word.to_lowercase().as_str() {
            "yes" | "y" if is_warned => Self::Game(Command::Undo),
            "" | "no" | "n" | "play" | "continue" if is_warned => Self::Game(Command::PlayOn),
            "hint" if is_warned => {
                return Err("Take the move back first, and then ask for a hint".to_owned());
            }
            "next" | "n" if turns_page => choose(Choice::Next),
            "prev" | "previous" if turns_page => choose(Choice::Previous),
            "problem" => choose(Choice::Number(number(None)? as usize)),
            "retry" => Self::Game(Command::Retry),
            "answer" if is_training => Self::Game(Command::Resign),
            "hint" if controller.record().is_problem() => Self::Game(Command::Hint),
            "save" => Self::Save(argument.map(expand_home)),
            "next" | "n" | "forward" => go(Step::By(number(Some(1))? as isize)),
            "back" | "prev" | "previous" => go(Step::By(-(number(Some(1))? as isize))),
            "start" | "first" => go(Step::To(0)),
            "end" | "last" => go(Step::To(usize::MAX)),
            "goto" => go(Step::To(number(None)? as usize)),
            "var" | "variation" | "variations" if argument.is_none() => Self::Variations,
            "var" | "variation" => go(Step::Into((number(None)? as usize).wrapping_sub(1))),
            "info" => Self::Info,
            "rules" => Self::Rules,
            "help" if argument.is_some_and(|topic| topic.eq_ignore_ascii_case("rules")) => {
                Self::Rules
            }
            "resume" | "play" | "continue" if is_browsing || has_trial => {
                Self::Game(Command::PlayOn)
            }
            "" if is_browsing && !controller.record().is_problem() => go(Step::By(1)),
            "undo" => Self::Game(Command::Undo),
            "hint" => Self::Hint,
            "why" => Self::Why(entry_to_explain(argument, controller)),
            "score" => Self::Score,
            "resign" => Self::Game(Command::Resign),
            "help" | "?" => Self::Help,
            "quit" | "exit" | "q" => Self::Quit,
            _ if is_counting => {
                Self::Game(answer_to_count(line, controller).map_err(|why| why.to_string())?)
            }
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

/// The move with this number or, with none, the one that the coach warns of or the last that an
/// engine made.
fn entry_to_explain(number: Option<&str>, controller: &Controller) -> Option<usize> {
    let entries = controller.record().entries();
    match number {
        Some(number) => number
            .parse::<usize>()
            .ok()?
            .checked_sub(1)
            .filter(|&index| index < entries.len()),
        None if let Some(warning) = controller.coach_warning() => {
            Some(warning.mistakes[0].first.number - 1)
        }
        None => entries.iter().rposition(|entry| entry.thinking.is_some()),
    }
}

/// Turns `~/` into the home folder, as a shell would for an argument.
fn expand_home(path: &str) -> PathBuf {
    let in_home = path
        .strip_prefix("~/")
        .and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| path.into())
}
