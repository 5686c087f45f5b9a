//! What the trainer says. A proof, the word of the file and a guess are each called what they are.

use super::words;
use crate::agent::Decision;
use crate::agent::tsumego::Status;
use crate::game::{AnyGame, AnyMove, Game};
use crate::record::Record;
use crate::render::notes::comments_and_marks;
use crate::render::table::counted;
use crate::session::Controller;
use crate::session::trainer::{Advice, Basis, Doubt, Fate, Report, Tally, Verdict};
use crate::util::one_line;

/// Which problem of its file this is, and its name or grade.
pub(crate) fn title(problem: &Record) -> String {
    let (place, games) = problem.place_in_file();
    let number = if games > 1 {
        format!("Problem {place} of {games}")
    } else {
        "A problem".to_owned()
    };
    match problem.info("GN") {
        Some(name) => format!("{number}: {}", one_line(&name)),
        None => number,
    }
}

/// Where the person stands in the position on show, in a few words.
pub(crate) fn status(controller: &Controller) -> String {
    if controller
        .trainer()
        .is_some_and(|trainer| trainer.inquiry().is_some())
    {
        return "Reading it out…".to_owned();
    }
    let position = controller.record().position(controller.moves_shown());
    let side = position.to_play().title();
    let Some(step) = controller.training_step() else {
        return if controller.awaits_try() {
            format!("{side} to play: find the answer.")
        } else {
            format!("{side} to play. Moves from here are not judged; retry starts again.")
        };
    };
    let (_, games) = controller.record().place_in_file();
    match step.report {
        Report::Try(_, Verdict::Right(_)) => format!("Right. {side} to play: go on."),
        Report::Try(_, Verdict::Solved(_)) if controller.record().place_in_file().0 < games => {
            "Solved. The next problem is waiting.".to_owned()
        }
        Report::Try(_, Verdict::Solved(_)) => "Solved.".to_owned(),
        Report::Try(_, Verdict::Wrong(_)) => "Wrong. Undo or retry to try again.".to_owned(),
        Report::Try(_, Verdict::Settled(_)) => {
            "That changes nothing. Undo to try again.".to_owned()
        }
        Report::Try(_, Verdict::CannotTell(_)) => "Not judged. Undo to try again.".to_owned(),
        Report::Hint(_) | Report::Answer(_) => "That is the answer. Retry to play it.".to_owned(),
    }
}

pub(crate) fn report(report: Report, game: &AnyGame) -> String {
    match report {
        Report::Try(mv, verdict) => self::verdict(&game.move_name(mv), verdict, game),
        Report::Hint(Advice::Move(mv, basis)) => {
            let source = match basis {
                Basis::Proof(_) => "proven",
                Basis::Marks => "the file's answer",
                Basis::Order => "the file's main line",
                Basis::Review | Basis::Estimate(_) => "the review's move",
            };
            format!("Try {}, which is {source}.", game.move_name(mv))
        }
        Report::Answer(Advice::Move(mv, basis)) => {
            format!(
                "The answer is {}{}",
                game.move_name(mv),
                reason(basis, true, game)
            )
        }
        Report::Hint(Advice::Guess(mv)) | Report::Answer(Advice::Guess(mv)) => format!(
            "No proof came in time. Try {}, which is an unproven guess.",
            game.move_name(mv)
        ),
        Report::Hint(Advice::Settled(proven)) | Report::Answer(Advice::Settled(proven)) => {
            format!("By proof, {}, even after a pass.", fate(proven, game))
        }
        Report::Hint(Advice::None(why)) | Report::Answer(Advice::None(why)) => {
            format!("The answer is not known: {}.", doubt(why))
        }
    }
}

fn verdict(name: &str, verdict: Verdict, game: &AnyGame) -> String {
    let name = if name == "pass" { "Passing" } else { name };
    match verdict {
        Verdict::Right(basis) | Verdict::Solved(basis) => {
            format!("{name} is right{}", reason(basis, true, game))
        }
        Verdict::Wrong(basis) => format!("{name} is wrong{}", reason(basis, false, game)),
        Verdict::Settled(proven) => format!(
            "{name} changes nothing. By proof, {} anyway, so the answer is to pass.",
            fate(proven, game)
        ),
        Verdict::CannotTell(why) => {
            format!(
                "The trainer cannot tell whether {name} is right: {}.",
                doubt(why)
            )
        }
    }
}

/// The end of a sentence that has called a move right or wrong.
fn reason(basis: Basis, is_right: bool, game: &AnyGame) -> String {
    match basis {
        Basis::Proof(proven) => format!(", by proof: {}.", fate(proven, game)),
        Basis::Marks => ", by the file's marks.".to_owned(),
        Basis::Review => ", by the review.".to_owned(),
        Basis::Estimate(_) if is_right => {
            ": the engine finds it about as good as the best.".to_owned()
        }
        Basis::Estimate(points) => format!(": the engine expects it to lose {points:.1} points."),
        Basis::Order if is_right => ", by the file's main line.".to_owned(),
        Basis::Order => ", by the file, which has it only as a side line.".to_owned(),
    }
}

fn fate(fate: Fate, game: &AnyGame) -> String {
    let outcome = match fate.status {
        Status::Dead if fate.is_capture => "is captured",
        Status::Alive if fate.is_capture => "escapes",
        Status::Dead => "dies",
        Status::Alive => "lives",
        Status::Ko => "depends on a ko",
        Status::Seki => "lives in seki",
    };
    format!(
        "{}'s {} at {} {outcome}",
        fate.defender.title(),
        if fate.is_capture { "chain" } else { "group" },
        game.board_size().name(fate.stone)
    )
}

fn doubt(doubt: Doubt) -> &'static str {
    match doubt {
        Doubt::OutOfTime => "the solver ran out of time",
        Doubt::NothingAtStake => "the solver finds no group at stake",
        Doubt::NoAnswerInFile => "the file has no answer to compare it with",
        Doubt::DisagreesWithFile => {
            "the file does not list it, and the solver reads the problem differently"
        }
    }
}

/// The analyst's advice after so many moves. In a problem it is called a guess.
pub(crate) fn analysts_advice(advice: &Decision<AnyMove>, record: &Record, moves: usize) -> String {
    let text = words::advice(advice, &record.position(moves));
    if record.is_problem() {
        format!("This is an unproven guess. {text}")
    } else {
        text
    }
}

/// `None` until a problem has been tried.
pub(crate) fn tally(tally: &Tally) -> Option<String> {
    (tally.tried() > 0).then(|| {
        format!(
            "Tally: {} tried, {} solved, {} at the first try.",
            counted(tally.tried() as u64, "problem"),
            tally.solved(),
            tally.solved_at_once()
        )
    })
}

/// The verdict that led to the position on show, and the file's comments on the moves since the try.
pub(crate) fn notes(controller: &Controller) -> Vec<String> {
    let record = controller.record();
    let shown = controller.moves_shown();
    let step = controller.training_step();
    let mut lines = Vec::from_iter(step.map(|step| report(step.report, record.game())));
    lines.extend(step.iter().flat_map(|step| step.remarks.clone()));
    lines.extend(
        record
            .info("GC")
            .filter(|_| shown == 0)
            .as_deref()
            .map(one_line),
    );
    let first = step.map_or(shown, |step| step.start + 1);
    let earlier = (first..shown).flat_map(|moves| record.comments(moves));
    lines.extend(earlier.map(|comment| one_line(&comment)));
    lines.extend(comments_and_marks(record, shown));
    if step.is_some() {
        lines = lines.into_iter().filter_map(without_verdict).collect();
    }
    lines
}

/// A comment without the word of verdict that gomaze's own files begin it with, since the trainer
/// has just said that. `None` if nothing else is left.
fn without_verdict(comment: String) -> Option<String> {
    let rest = ["Correct.", "Wrong."]
        .iter()
        .find_map(|word| comment.strip_prefix(word));
    Some(rest.unwrap_or(&comment).trim().to_owned()).filter(|rest| !rest.is_empty())
}
