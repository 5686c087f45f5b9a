//! What the controller has to say, in English.

use crate::agent::{Decision, Thinking};
use crate::board::Color;
use crate::game::{AnyGame, AnyMove, Count, Game};
use crate::record::GameResult;
use crate::render::table::counted;
use crate::session::controller::Departure;
use crate::session::{Choice, DefaultEngines, NamedLevel, Refusal, Strength};

pub(crate) fn refusal(refusal: &Refusal, game: &AnyGame) -> String {
    match refusal {
        Refusal::Over => "The game is over.".to_owned(),
        Refusal::Counting => {
            "The game is being counted: accept, name a stone, resume or undo.".to_owned()
        }
        Refusal::NotCounting => "The game is not being counted.".to_owned(),
        Refusal::EnginesTurn => "It is the AI's turn.".to_owned(),
        Refusal::NothingToUndo => "There is no move of yours to take back.".to_owned(),
        Refusal::NobodyToResign => "There is no game of yours to give up.".to_owned(),
        Refusal::NoStone(point) => {
            format!("There is no stone on {}.", game.board_size().name(*point))
        }
        Refusal::AgainstEveryRule => "No set of rules allows that move.".to_owned(),
        Refusal::NotTraining => "No problem has been set.".to_owned(),
        Refusal::SolverAtWork => "The solver is still reading; wait a moment.".to_owned(),
        Refusal::CoachIsWaiting => {
            "The coach comes first: undo takes the move back, and Enter plays on.".to_owned()
        }
        Refusal::AlreadySolved => "This problem is solved. Retry sets it again.".to_owned(),
        Refusal::ProblemKeepsNoMoves => {
            "A problem keeps no moves. To play on, load it with --black or --white.".to_owned()
        }
        Refusal::NoSuchProblem(Choice::Next, _) => "This is the last problem.".to_owned(),
        Refusal::NoSuchProblem(Choice::Previous, _) => "This is the first problem.".to_owned(),
        &Refusal::NoSuchProblem(Choice::Number(number), games) if (1..=games).contains(&number) => {
            format!("Number {number} in this file is a game, not a problem.")
        }
        Refusal::NoSuchProblem(_, games) => format!("The problems run from 1 to {games}."),
        Refusal::UnreadableProblem(number, why) => {
            format!("Problem {number} cannot be read: {why}. Choose another by its number.")
        }
        Refusal::NoSuchVariation(0) => "The record has no moves from here.".to_owned(),
        Refusal::NoSuchVariation(count) => format!("The variations here run from 1 to {count}."),
        Refusal::Record(why) => format!("That line cannot be played: {why}."),
        Refusal::Move(why) => format!("{why}."),
        Refusal::Setup(why) => format!("{why}."),
    }
}

pub(crate) fn result(result: GameResult, game: &AnyGame) -> String {
    match (result, result.winner()) {
        (GameResult::Counted(_), Some(winner)) if !game.has_margin() => {
            format!("{} wins ({result}).", game.side_name(winner))
        }
        _ => result.sentence(),
    }
}

/// The count as the board stands.
pub(crate) fn standing(game: &AnyGame) -> String {
    if !game.ends_by_agreement() {
        return game.tally();
    }
    format!(
        "With every stone counted as alive, it is {}.",
        GameResult::Counted(game.count(Vec::new()).lead())
    )
}

/// What a side's score is made of.
pub(crate) fn points(count: &Count, color: Color) -> String {
    let side = color.title();
    let on_the_board = count.area(color);
    let mut text = match count.prisoners {
        Some(taken) => format!(
            "{side}'s territory: {on_the_board}, and {}",
            counted(taken[color.index()].into(), "prisoner")
        ),
        None => format!("{side}'s area: {on_the_board}"),
    };
    if color == Color::White {
        text += &format!(", plus komi {}", count.komi.unwrap_or(0.0));
        if count.handicap_points > 0 {
            text += &format!(" and {} for the handicap", count.handicap_points);
        }
    }
    text
}

pub(crate) fn advice(advice: &Decision<AnyMove>, game: &AnyGame) -> String {
    match (
        advice.choice.map(|mv| game.move_name(mv)),
        advice.thinking.summary.to_string().as_str(),
    ) {
        (None, _) => "The engine would resign.".to_owned(),
        (Some(name), "") => format!("Try {name}."),
        (Some(name), reasons) => format!("Try {name} ({reasons})."),
    }
}

/// What to say of a move that the record does not have.
pub(crate) fn departure(departure: &Departure) -> String {
    match departure {
        Departure::WrongAnswer(name) => {
            format!("{name} is not among the problem's answers. Undo to try again.")
        }
        Departure::Trial => {
            "That is a trial move. Undo takes it back, and saving keeps it.".to_owned()
        }
        Departure::NewLine => {
            "That begins a variation. Undo returns to the game as it was.".to_owned()
        }
    }
}

/// The result of a proposed count.
pub(crate) fn proposed_count(count: &Count) -> String {
    let result = GameResult::Counted(count.lead());
    if count.dead.is_empty() {
        format!("{result} with every stone alive.")
    } else {
        format!("{result} with the marked stones dead.")
    }
}

/// What to say in place of the table, for an engine that has no candidate moves to show.
pub(crate) fn no_candidates(thinking: &Thinking) -> &'static str {
    if thinking.rejected.is_empty() {
        "The engine weighed no moves."
    } else {
        "No move gains enough to be worth playing."
    }
}

/// What to expect of an opponent, in a line.
pub(crate) fn opponent(
    default_engines: DefaultEngines,
    strength: Option<Strength>,
) -> &'static str {
    match (default_engines, strength) {
        (DefaultEngines::Network, Some(Strength::Named(named_level))) => match named_level {
            NamedLevel::Beginner => "plays real Go, badly: for your first games",
            NamedLevel::Casual => "knows captures and eyes, and misses plenty",
            NamedLevel::Keen => "plays on instinct; a match for GNU Go on 9×9",
            NamedLevel::Club => "reads a little, and slips less in fights",
            NamedLevel::Strong => "reads five times as much",
            NamedLevel::Expert => "reads five times as much again",
            NamedLevel::Strongest => "reads the most, in under a second a move",
        },
        (DefaultEngines::Network, Some(Strength::Level(_))) => {
            "the strategy agent, looking that many moves ahead"
        }
        (DefaultEngines::Network, None) => "the strategy agent: attacks or defends, and says why",
        (DefaultEngines::AlphaBeta, Some(Strength::Named(named_level))) => match named_level {
            NamedLevel::Beginner => "looks one move ahead",
            NamedLevel::Casual => "looks two moves ahead",
            NamedLevel::Keen => "looks three moves ahead",
            NamedLevel::Club => "looks four moves ahead",
            NamedLevel::Strong => "looks five moves ahead",
            NamedLevel::Expert => "looks six moves ahead",
            NamedLevel::Strongest => "looks as far as it can in two seconds",
        },
        (DefaultEngines::AlphaBeta, Some(Strength::Level(_))) => {
            "looks as many moves ahead as its level"
        }
        (DefaultEngines::AlphaBeta, None) => "looks as far as it can in a second",
    }
}
