//! Judges a try, or finds the answer. The file is asked first, and the solver for what it leaves open.

use std::time::Duration;

use super::report::{Advice, Basis, Doubt, Fate, Report, Verdict};
use crate::agent::tsumego::{self, Hints, Limits, NoProblem, Solution, Status};
use crate::game::go::{Go, Move};
use crate::game::{AnyMove, BuiltInGame, Game};
use crate::record::{Annotation, ListedMove, Record};
use crate::review::compare;

/// An inquiry solves the question, unless that has been done, and at most one later position. So
/// nobody waits longer than the sum of these.
const MAX_TIME_FOR_QUESTION: Duration = Duration::from_millis(2500);
const MAX_TIME_FOR_LATER_POSITION: Duration = Duration::from_millis(1500);
/// The playouts for each of the two moves that are compared, where the whole board is in question.
const PLAYOUTS: u32 = 500;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Task {
    Judge(AnyMove),
    Hint,
    ShowAnswer,
}

/// One question to the trainer, with all that is needed to answer it. It can run on another thread.
#[derive(Clone)]
pub(crate) struct Inquiry {
    task: Task,
    /// Every position from the question to the one that is asked about.
    positions: Vec<Go>,
    /// What the file lists in the last of them.
    listed: Vec<ListedMove>,
    /// What the file lists at the question.
    first_moves: Vec<ListedMove>,
    solution: Option<Result<Solution, NoProblem>>,
    /// The most positions that one search may visit, beside the limits on its time.
    max_positions: Option<u64>,
    /// See [`Record::tolerance`].
    tolerance: Option<f64>,
    remarks: Vec<String>,
}

pub(crate) struct Finding {
    pub(in crate::session) report: Report,
    /// The moves to play next: a reply, a refutation or the answer.
    pub(super) line: Vec<AnyMove>,
    /// The reasons why a try is wrong, in sentences.
    pub(super) remarks: Vec<String>,
    pub(super) solution: Option<Result<Solution, NoProblem>>,
}

/// The file's answer, and how the file shows that it is one.
pub(crate) fn files_answer(listed: &[ListedMove]) -> Option<(&ListedMove, Basis)> {
    let answer = ListedMove::answer(listed)?;
    Some((
        answer,
        answer.annotation.map_or(Basis::Order, |_| Basis::Marks),
    ))
}

impl Inquiry {
    pub(super) fn new(
        task: Task,
        board: &Record,
        file: &Record,
        moves: usize,
        solution: Option<Result<Solution, NoProblem>>,
    ) -> Self {
        let position = |moves| {
            let game = board.position(moves);
            Go::within(&game).expect("only Go has problems").clone()
        };
        let has_left_file = board.entries()[..moves].iter().any(|entry| entry.is_ours());
        Self {
            task,
            positions: (0..=moves).map(position).collect(),
            listed: if has_left_file {
                Vec::new()
            } else {
                file.listed_moves(moves)
            },
            first_moves: file.listed_moves(0),
            solution,
            max_positions: None,
            tolerance: file.tolerance(),
            remarks: Vec::new(),
        }
    }

    #[cfg(test)]
    pub fn with_max_positions(mut self, positions: u64) -> Self {
        self.max_positions = Some(positions);
        self
    }

    pub fn run(mut self) -> Finding {
        let (report, line) = match self.task {
            Task::Judge(mv) => {
                let (verdict, line) = match self.tolerance {
                    Some(tolerance) => self.judge_by_estimate(mv, tolerance),
                    None => self.judge(mv),
                };
                (Report::Try(mv, verdict), line)
            }
            Task::Hint => (Report::Hint(self.advise().0), Vec::new()),
            Task::ShowAnswer => {
                let (advice, line) = self.advise();
                (Report::Answer(advice), line)
            }
        };
        Finding {
            report,
            line,
            remarks: self.remarks,
            solution: self.solution,
        }
    }

    /// The verdict on a move, and the reply or the refutation.
    fn judge(&mut self, mv: AnyMove) -> (Verdict, Vec<AnyMove>) {
        let Some(listed) = self.listed.iter().find(|one| one.mv == mv).cloned() else {
            return self
                .judge_by_proof(mv)
                .unwrap_or_else(|doubt| (Verdict::CannotTell(doubt), Vec::new()));
        };
        let is_answer = files_answer(&self.listed).is_some_and(|(answer, _)| answer.mv == mv);
        let basis = match listed.annotation {
            Some(Annotation::Right) => return right(Basis::Marks, &listed.line),
            None if is_answer => return right(Basis::Order, &listed.line),
            Some(Annotation::Wrong) => Basis::Marks,
            None => Basis::Order,
        };
        if basis == Basis::Marks && !listed.line.is_empty() {
            return (Verdict::Wrong(basis), listed.line);
        }
        // The solver supplies a refutation that the file lacks, and it overrules the order of the
        // file's lines. The file's own refutation is preferred, since it may have comments.
        match self.judge_by_proof(mv) {
            Ok((verdict @ Verdict::Wrong(_), line)) if listed.line.is_empty() => (verdict, line),
            Ok((verdict @ Verdict::Wrong(_), _)) => (verdict, listed.line),
            Ok(sound) if basis == Basis::Order => sound,
            _ => (Verdict::Wrong(basis), listed.line),
        }
    }

    /// The verdict on a try at a mistake from a game. One move settles such a problem.
    fn judge_by_estimate(&mut self, mv: AnyMove, tolerance: f64) -> (Verdict, Vec<AnyMove>) {
        let listed = self.listed.iter().find(|one| one.mv == mv);
        match listed.and_then(|listed| Some((listed.annotation?, listed.line.clone()))) {
            Some((Annotation::Right, line)) => return (Verdict::Solved(Basis::Review), line),
            Some((Annotation::Wrong, line)) => return (Verdict::Wrong(Basis::Review), line),
            None => {}
        }
        let answer = ListedMove::answer(&self.listed).and_then(|answer| Go::restore(answer.mv));
        let Some((best, tried)) = answer.zip(Go::restore(mv)) else {
            return (Verdict::CannotTell(Doubt::NoAnswerInFile), Vec::new());
        };
        let game = &self.positions[0];
        let comparison = compare(game, best, tried, PLAYOUTS);
        let basis = Basis::Estimate(comparison.points_lost);
        if comparison.points_lost <= tolerance {
            self.remarks = vec![format!(
                "The review's own move is {}.",
                game.move_name(best)
            )];
            return (Verdict::Solved(basis), Vec::new());
        }
        self.remarks = comparison
            .reasons
            .into_iter()
            .map(|reason| reason.text)
            .collect();
        let moves = comparison
            .punishment
            .iter()
            .map_while(|name| game.read_move(name).ok());
        (Verdict::Wrong(basis), moves.map(Go::erase).collect())
    }

    fn judge_by_proof(&mut self, mv: AnyMove) -> Result<(Verdict, Vec<AnyMove>), Doubt> {
        let question = self.solve_question()?;
        let mv = Go::restore(mv).expect("only Go has problems");
        let mut positions = self.positions.clone();
        let mut next = positions[positions.len() - 1].clone();
        next.play(mv);
        positions.push(next);
        let after = self.solve_later(&question, &positions);

        let Some(status) = after.status else {
            let is_proven_answer = self.positions.len() == 1
                && matches!(mv, Move::Place(point) if question.right.contains(&point));
            let status = question.status.filter(|_| is_proven_answer);
            let fate = fate(&question, status.ok_or(Doubt::OutOfTime)?);
            return Ok((Verdict::Solved(Basis::Proof(fate)), Vec::new()));
        };
        // The best result and the worst need no proof of the question to compare them with.
        let is_defender = question.to_play == question.problem.defender;
        let is_kept = match (question.is_kept_by(&after), status) {
            (Some(true), _) => true,
            (_, Status::Alive) => is_defender,
            (_, Status::Dead) => !is_defender,
            (is_kept, _) => is_kept.ok_or(Doubt::OutOfTime)?,
        };
        let fate = fate(&question, status);
        let line = erased(&after.line);
        let is_tenuki = !matches!(mv, Move::Place(point) if question.problem.contains(point));
        Ok(if !is_kept {
            (Verdict::Wrong(Basis::Proof(fate)), line)
        } else if question.is_settled && mv != Move::Pass {
            (Verdict::Settled(fate), line)
        } else if is_tenuki || status == Status::Ko || !after.is_settled {
            // Nothing is left to find. A ko fight needs threats, which a problem does not have.
            (Verdict::Solved(Basis::Proof(fate)), Vec::new())
        } else {
            right(Basis::Proof(fate), &line)
        })
    }

    /// The best move, and the line that begins with it.
    fn advise(&mut self) -> (Advice, Vec<AnyMove>) {
        if let Some((answer, basis)) = files_answer(&self.listed) {
            let line = [&[answer.mv], &answer.line[..]].concat();
            let basis = self.tolerance.map_or(basis, |_| Basis::Review);
            return (Advice::Move(answer.mv, basis), line);
        }
        let question = match self.solve_question() {
            Ok(question) => question,
            Err(doubt) => return (Advice::None(doubt), Vec::new()),
        };
        let here = if self.positions.len() == 1 {
            question.clone()
        } else {
            self.solve_later(&question, &self.positions)
        };
        let best = here.best.map(|point| Go::erase(Move::Place(point)));
        let mut line = erased(&here.line);
        let advice = match (here.status, best) {
            (Some(status), Some(best)) => {
                line.extend(line.is_empty().then_some(best));
                Advice::Move(best, Basis::Proof(fate(&question, status)))
            }
            (Some(status), None) => Advice::Settled(fate(&question, status)),
            (None, Some(guess)) => Advice::Guess(guess),
            (None, None) => Advice::None(Doubt::OutOfTime),
        };
        (advice, line)
    }

    /// The solver guesses which stones a problem is about. If the file has an answer, the guess is
    /// trusted only when the proof gives that answer too, and no move that the file refutes.
    fn solve_question(&mut self) -> Result<Solution, Doubt> {
        let limits = self.limits(MAX_TIME_FOR_QUESTION);
        let solve = || tsumego::solve(&self.positions[0], Hints::default(), limits);
        let solution = self.solution.get_or_insert_with(solve).clone();
        let solution = solution.map_err(|_| Doubt::NothingAtStake)?;
        let Some((answer, _)) = files_answer(&self.first_moves) else {
            return Ok(solution);
        };
        let is_proven = |listed: &ListedMove| match Go::restore(listed.mv) {
            Some(Move::Place(point)) => solution.right.contains(&point),
            _ => solution.is_settled,
        };
        let mut refuted = self
            .first_moves
            .iter()
            .filter(|listed| listed.mv != answer.mv && is_refuted(listed));
        if solution.status.is_none() {
            Err(Doubt::OutOfTime)
        } else if is_proven(answer) && !refuted.any(is_proven) {
            Ok(solution)
        } else {
            Err(Doubt::DisagreesWithFile)
        }
    }

    /// Solves the last of `positions`, which begin with the question.
    fn solve_later(&self, question: &Solution, positions: &[Go]) -> Solution {
        let problem = positions
            .iter()
            .fold(question.problem.clone(), |problem, game| {
                problem.after_move(game)
            });
        let limits = self.limits(MAX_TIME_FOR_LATER_POSITION);
        tsumego::solve_next(&positions[positions.len() - 1], &problem, limits)
    }

    fn limits(&self, time: Duration) -> Limits<'static> {
        Limits {
            time: Some(time),
            positions: self.max_positions,
            stop: None,
        }
    }
}

/// Whether the file shows that a move fails. An unmarked line does if the opponent has the last word.
fn is_refuted(listed: &ListedMove) -> bool {
    match listed.annotation {
        Some(annotation) => annotation == Annotation::Wrong,
        None => listed.line.len() % 2 == 1,
    }
}

/// The verdict on a right move that `line` follows, and the reply. The problem goes on only if the
/// line has another move for the solver.
fn right(basis: Basis, line: &[AnyMove]) -> (Verdict, Vec<AnyMove>) {
    match line {
        [reply, _, ..] => (Verdict::Right(basis), vec![*reply]),
        _ => (Verdict::Solved(basis), line.to_vec()),
    }
}

fn fate(question: &Solution, status: Status) -> Fate {
    let problem = &question.problem;
    Fate {
        status,
        defender: problem.defender,
        stone: problem.target[0],
        is_capture: problem.liberties_to_escape.is_some(),
    }
}

fn erased(line: &[Move]) -> Vec<AnyMove> {
    line.iter().map(|&mv| Go::erase(mv)).collect()
}
