//! The controller's part in training: it puts the tries and the trainer's replies on the board.
//!
//! Moves that the file does not have are trial moves, and in training they are never kept. The
//! solver may take seconds, so a try only opens an [`Inquiry`]. The front end runs it, on another
//! thread if it likes, and hands the finding to [`Controller::conclude`].

use super::{Command, Controller, Event, Refusal, Seat, Step};
use crate::game::{AnyMove, Game};
use crate::record::Record;
use crate::render::Diagram;
use crate::render::Scene;
use crate::session::trainer::{
    self, Advice, Finding, Inquiry, Report, Tally, Task, Trainer, Verdict, files_answer,
};

/// Which problem of a collection to go to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Next,
    Previous,
    /// Its place in the file, from 1.
    Number(usize),
}

impl Controller {
    /// Sets a problem for a person to solve.
    pub fn training(problem: Record, tally: Tally) -> Self {
        let trainer = Trainer::new(&problem, tally);
        let mut controller = Self::with_trainer(problem, [Seat::Person; 2], Some(trainer));
        controller.open_at(0);
        controller
    }

    pub fn trainer(&self) -> Option<&Trainer> {
        self.trainer.as_ref()
    }

    /// The work that the trainer is waiting for. Until it is concluded, commands are refused.
    pub fn inquiry(&self) -> Option<Inquiry> {
        self.trainer()?.inquiry().cloned()
    }

    /// The try or the answer that led to the position on show.
    pub fn training_step(&self) -> Option<&trainer::Step> {
        self.trainer()?.step_after(&self.moves_on_show())
    }

    /// Whether a report belongs to the position on show, so that it needs no message of its own.
    pub fn is_among_notes(&self, report: Report) -> bool {
        self.training_step()
            .is_some_and(|step| step.report == report)
    }

    /// The board on show, with the moves of a refutation or of an answer numbered. `None` if the
    /// position is not the end of such a line.
    pub fn numbered_line(&self) -> Option<Scene<'static>> {
        let step = self
            .training_step()
            .filter(|step| !step.awaits_next_move())?;
        let entries = &self.record.entries()[step.start..self.moves_shown()];
        let names: Vec<String> = entries.iter().map(|entry| entry.name.clone()).collect();
        (names.len() > 2)
            .then(|| Diagram::of_line(&self.record.position(step.start), &names).scene())
    }

    /// Whether the trainer would judge a move in the position on show.
    pub fn awaits_try(&self) -> bool {
        let moves = self.moves_on_show();
        self.trainer()
            .is_some_and(|trainer| trainer.judges_after(&moves))
    }

    /// Takes the finding of [`Controller::inquiry`], and plays its moves.
    pub fn conclude(&mut self, finding: Finding) {
        let played = self.moves_on_show();
        let report = finding.report;
        let Some(trainer) = &mut self.trainer else {
            return;
        };
        for mv in trainer.conclude(finding, &played) {
            if self.put(mv).is_err() {
                break;
            }
        }
        self.events.push(Event::Reported(report));
        if matches!(report, Report::Hint(Advice::None(_))) {
            self.events.push(Event::AnalystWanted);
        }
    }

    /// Carries out a command that means something else in training. Any other is given back.
    pub(super) fn apply_in_training(
        &mut self,
        command: Command,
    ) -> Result<Option<Command>, Refusal> {
        if self.trainer().and_then(Trainer::inquiry).is_some() {
            return Err(Refusal::SolverAtWork);
        }
        match command {
            Command::Play(mv) => self.try_move(mv)?,
            Command::PlayNamed(name) => {
                let position = self.record.position(self.moves_shown());
                self.try_move(position.parse_move(&name)?)?;
            }
            Command::Hint => self.ask_trainer(Task::Hint)?,
            Command::Resign => self.ask_trainer(Task::ShowAnswer)?,
            Command::Undo => {
                let last_move = self.moves_shown().checked_sub(1);
                let start = self.training_step().map(|step| step.start).or(last_move);
                self.return_to(start.ok_or(Refusal::NothingToUndo)?);
            }
            Command::Retry => self.return_to(0),
            Command::ChooseProblem(choice) => self.choose_problem(choice)?,
            Command::Step(step) => self.step_in_training(step)?,
            Command::KeepTrial => {}
            Command::PlayOn => return Err(Refusal::ProblemKeepsNoMoves),
            other => return Ok(Some(other)),
        }
        Ok(None)
    }

    /// A hint in a problem that is being read or played on from, with no trainer.
    pub(super) fn hint_from_file(&mut self) {
        let shown = self.moves_shown();
        let listed = self.record.listed_moves(shown);
        let answer = files_answer(&listed).filter(|_| self.record.is_question(shown));
        self.events
            .push(answer.map_or(Event::AnalystWanted, |(answer, basis)| {
                Event::Reported(Report::Hint(Advice::Move(answer.mv, basis)))
            }));
    }

    fn moves_on_show(&self) -> Vec<AnyMove> {
        let entries = &self.record.entries()[..self.moves_shown()];
        entries.iter().map(|entry| entry.mv).collect()
    }

    fn try_move(&mut self, mv: AnyMove) -> Result<(), Refusal> {
        let shown = self.moves_shown();
        self.record.position(shown).check_move(mv)?;
        if self.awaits_try() {
            self.inquire(Task::Judge(mv));
        }
        self.put(mv)
    }

    /// Asks about the last position in which the problem was still open.
    fn ask_trainer(&mut self, task: Task) -> Result<(), Refusal> {
        let report = self.training_step().map(|step| step.report);
        if matches!(report, Some(Report::Try(_, Verdict::Solved(_)))) {
            return Err(Refusal::AlreadySolved);
        }
        let moves = self.moves_on_show();
        let is_open = |&count: &usize| {
            self.trainer()
                .is_some_and(|trainer| trainer.judges_after(&moves[..count]))
        };
        let last_open = (0..=moves.len()).rfind(is_open).unwrap_or(0);
        if last_open < moves.len() {
            self.return_to(last_open);
        }
        self.inquire(task);
        Ok(())
    }

    fn inquire(&mut self, task: Task) {
        let shown = self.moves_shown();
        if let Some(mut trainer) = self.trainer.take() {
            trainer.inquire(task, &self.record, self.record_to_save(), shown);
            self.trainer = Some(trainer);
        }
    }

    /// Plays one move in the position on show, along the file's line if it has the move.
    fn put(&mut self, mv: AnyMove) -> Result<(), Refusal> {
        let index = self.moves_shown();
        let earlier_events = self.events.len();
        self.play_at_cursor(mv)?;
        // To a person it is one move, whichever way it got into the record.
        self.events.truncate(earlier_events);
        self.events.push(Event::LineChanged);
        self.events.push(Event::Moved {
            index,
            is_forced: false,
        });
        Ok(())
    }

    /// Takes back all but the first `moves` moves.
    fn return_to(&mut self, moves: usize) {
        if self.trial_start().is_some() {
            self.take_back_to(moves);
        }
        self.place_cursor(moves);
        self.events.push(Event::Reopened);
    }

    /// Stepping forward from an open position to a move of the file's is a look at the answer.
    fn step_in_training(&mut self, step: Step) -> Result<(), Refusal> {
        let before = self.moves_shown();
        let was_open = self.awaits_try();
        self.step(step)?;
        let has_looked =
            was_open && self.moves_shown() > before && !self.record.entries()[before].is_ours();
        if let Some(trainer) = self.trainer.as_mut().filter(|_| has_looked) {
            trainer.note_help();
        }
        Ok(())
    }

    /// The next and the previous problem pass over any games of the file that are no problems.
    fn choose_problem(&mut self, choice: Choice) -> Result<(), Refusal> {
        let file = self.record_to_save();
        let (place, games) = file.place_in_file();
        let numbers: Vec<usize> = match choice {
            Choice::Next => (place + 1..=games).collect(),
            Choice::Previous => (1..place).rev().collect(),
            Choice::Number(number) => Vec::from_iter((1..=games).find(|&one| one == number)),
        };
        for number in numbers {
            let record = file
                .game_of_same_file(number)
                .map_err(|why| Refusal::UnreadableProblem(number, why))?;
            if record.is_problem() {
                let tally = self.trainer.take().map(|trainer| trainer.tally);
                *self = Self::training(record, tally.unwrap_or_default());
                self.events.push(Event::ProblemSet);
                return Ok(());
            }
        }
        Err(Refusal::NoSuchProblem(choice, games))
    }
}
