//! What the controller has to say, in English.

use crate::game::AnyGame;
use crate::record::GameResult;
use crate::session::Refusal;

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
