//! The trainer: sets problems, says whether a try is right or wrong, and keeps the tally.
//!
//! `inquiry.rs` reaches a verdict, from the file and from the solver. This file remembers the
//! verdicts, and the controller plays their moves on the board.

mod inquiry;
mod report;
mod tally;
#[cfg(test)]
mod tests;

pub(crate) use inquiry::{Finding, Inquiry, files_answer};
pub(crate) use report::{Advice, Basis, Doubt, Fate, Report, Verdict};
pub(crate) use tally::Tally;

pub(super) use inquiry::Task;

use crate::agent::tsumego::{NoProblem, Solution};
use crate::game::AnyMove;
use crate::record::Record;
use crate::util::InputError;

/// The built-in problems, easiest first.
const PRACTICE: &str = include_str!("practice.sgf");

/// The built-in problem with this number, from 1.
pub(crate) fn practice_problem(number: usize) -> Result<Record, InputError> {
    Record::from_sgf(PRACTICE.as_bytes(), number)
}

/// A try or a shown answer, with the moves that were played after it.
pub(crate) struct Step {
    /// The number of moves before it.
    pub start: usize,
    /// Every move from the question to its end.
    moves: Vec<AnyMove>,
    pub report: Report,
    /// The reasons for the report, in sentences.
    pub remarks: Vec<String>,
}

impl Step {
    /// Whether the problem goes on after it.
    pub fn awaits_next_move(&self) -> bool {
        matches!(self.report, Report::Try(_, Verdict::Right(_)))
    }
}

pub(crate) struct Trainer {
    pub tally: Tally,
    /// The number of the problem in its file, from 1.
    number: usize,
    steps: Vec<Step>,
    /// The solver's result for the question, once it has been needed.
    solution: Option<Result<Solution, NoProblem>>,
    /// The inquiry whose finding is awaited.
    inquiry: Option<Inquiry>,
}

impl Trainer {
    pub(super) fn new(problem: &Record, tally: Tally) -> Self {
        Self {
            tally,
            number: problem.place_in_file().0,
            steps: Vec::new(),
            solution: None,
            inquiry: None,
        }
    }

    pub fn inquiry(&self) -> Option<&Inquiry> {
        self.inquiry.as_ref()
    }

    /// The step that ends with exactly these moves.
    pub(super) fn step_after(&self, moves: &[AnyMove]) -> Option<&Step> {
        self.steps.iter().rev().find(|step| step.moves == moves)
    }

    /// Whether a move after these is judged. That is so at the question and after each right move.
    pub(super) fn judges_after(&self, moves: &[AnyMove]) -> bool {
        moves.is_empty() || self.step_after(moves).is_some_and(Step::awaits_next_move)
    }

    pub(super) fn note_help(&mut self) {
        self.tally.note_attempt(self.number);
    }

    /// Opens an inquiry about the position after the first `moves` moves of `board`. `file` is the
    /// problem without any tries.
    pub(super) fn inquire(&mut self, task: Task, board: &Record, file: &Record, moves: usize) {
        self.inquiry = Some(Inquiry::new(
            task,
            board,
            file,
            moves,
            self.solution.clone(),
        ));
    }

    /// Closes the inquiry, and returns the moves to play. `played` are the moves on the board.
    pub(super) fn conclude(&mut self, finding: Finding, played: &[AnyMove]) -> Vec<AnyMove> {
        let Finding {
            report,
            line,
            remarks,
            solution,
        } = finding;
        self.inquiry = None;
        self.solution = solution;
        match report {
            Report::Try(_, Verdict::Solved(_)) => self.tally.note_solved(self.number),
            Report::Try(_, Verdict::Wrong(_)) => self.tally.note_attempt(self.number),
            Report::Try(..) | Report::Hint(Advice::None(_)) | Report::Answer(Advice::None(_)) => {}
            Report::Hint(_) | Report::Answer(_) => self.note_help(),
        }
        let start = match report {
            Report::Try(..) => Some(played.len() - 1),
            Report::Hint(_) | Report::Answer(_) => (!line.is_empty()).then_some(played.len()),
        };
        if let Some(start) = start {
            self.steps.push(Step {
                start,
                moves: [played, &line].concat(),
                report,
                remarks,
            });
        }
        line
    }
}
