//! What an engine weighed, as data. Every engine fills the same table.

use std::fmt;

use super::tree::TreeNode;
use super::{AreaMeasure, Strategy};
use crate::game::{Ownership, Phase};
use crate::util::named_enum;

/// The reasons for a move. Every figure is from the side of the player who makes it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Thinking {
    /// Each finished depth, deepest first.
    pub depths: Vec<Depth>,
    /// The criteria in use, and what each adds to the evaluation before any move.
    pub criteria: Vec<(&'static str, i32)>,
    /// What a tree search judged positions by: "network", "Go playouts", or "random playouts" for a game that
    /// gives no [knowledge](crate::game::Evaluate::knowledge).
    pub knowledge: Option<&'static str>,
    pub(crate) summary: Summary,
    pub(crate) ownership: Option<Ownership>,
    /// The best moves that the lookahead agent did not keep.
    pub(crate) rejected: Vec<(String, Sum)>,
    /// After a search without pruning, how many positions its deepest depth would take with
    /// pruning.
    pub(crate) positions_if_pruned: Option<u64>,
    pub(crate) tree: Option<TreeNode>,
}

impl Thinking {
    /// Makes the table of a tree search. The moves have win rates and come best first, and their
    /// `positions` are playouts.
    pub(crate) fn of_playouts(
        moves: Vec<Candidate>,
        ownership: Option<Ownership>,
        seconds: f64,
    ) -> Self {
        let playouts: u64 = moves.iter().map(|row| row.positions).sum();
        let best = moves.first();
        let summary = Summary {
            score: best.map(|row| row.score),
            win_rate: best.and_then(|row| row.win_rate),
            playouts: Some(playouts),
            ..Summary::default()
        };
        let depth = Depth::new(
            moves.first().map_or(0, |best| best.line.len() as u32),
            moves,
            0.0,
            seconds,
        );
        Self {
            depths: vec![depth],
            summary,
            ownership,
            ..Self::default()
        }
    }

    /// The best move of the deepest depth.
    pub fn best(&self) -> Option<&Candidate> {
        self.depths.first()?.moves.first()
    }

    /// The main figures and reasons in one line, for people to read.
    pub fn summary(&self) -> String {
        self.summary.to_string()
    }

    /// The strategy that the lookahead agent drew.
    pub fn strategy(&self) -> Option<Strategy> {
        self.summary.strategy
    }

    /// The evaluation before any move.
    pub(crate) fn position_score(&self) -> i32 {
        self.criteria.iter().map(|&(_, value)| value).sum()
    }
}

/// The moves as they stood when one depth was finished.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Depth {
    /// How far the engine looked.
    pub depth: u32,
    /// The moves, best first.
    pub moves: Vec<Candidate>,
    /// The positions examined: the sum over the moves.
    pub positions: u64,
    pub(crate) seconds: f64,
    /// Seconds since the engine began to think.
    pub(crate) finished_at: f64,
}

impl Depth {
    /// A depth that took from `began_at` to `finished_at`.
    pub(super) fn new(depth: u32, moves: Vec<Candidate>, began_at: f64, finished_at: f64) -> Self {
        let positions = moves.iter().map(|candidate| candidate.positions).sum();
        Self {
            depth,
            moves,
            positions,
            seconds: finished_at - began_at,
            finished_at,
        }
    }
}

named_enum! {
    /// How a game is proven to end.
    pub enum Outcome as "outcome" {
        /// The mover wins, whatever the opponent does.
        Win = "win",
        /// The mover loses, if the opponent plays well.
        Loss = "loss",
        /// Neither side can force a win.
        Draw = "draw",
    }
}

impl Outcome {
    pub(super) fn of(lead: f64) -> Self {
        if lead > 0.0 {
            Self::Win
        } else if lead < 0.0 {
            Self::Loss
        } else {
            Self::Draw
        }
    }

    pub(crate) fn title(self) -> &'static str {
        ["Win", "Loss", "Draw"][self as usize]
    }
}

/// One move that was weighed.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// The expected moves by name, starting with this one.
    pub line: Vec<String>,
    /// Its worth in the engine's own units or, with an `outcome`, the final lead of `line`.
    pub score: f64,
    /// The end of the game, where that is proven.
    pub outcome: Option<Outcome>,
    /// The final lead under perfect play, where that is exact.
    pub margin: Option<f64>,
    /// The share of its playouts that it won, from 0 to 1. `score` is then their mean final lead.
    pub win_rate: Option<f64>,
    /// The positions examined, or the playouts made, under it.
    pub positions: u64,
    /// How each of [`Thinking::criteria`] changes by the end of `line`.
    pub changes: Vec<i32>,
    /// The score looks past the line, so the changes need not add up to it.
    pub extended: bool,
    /// The search showed only that the move is worth no more than `score`.
    ///
    /// ```
    /// use gomaze::agent::{Agent, AlphaBeta, Turn};
    /// use gomaze::game::othello::Othello;
    ///
    /// let mut engine = AlphaBeta::new(1).with_depth(4).with_exact(false);
    /// let thinking = engine.choose(&Othello::default(), &Turn::default())?.thinking;
    /// let moves = &thinking.depths[0].moves;
    /// assert!(!moves[0].is_bound && moves[1].is_bound);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub is_bound: bool,
    /// The score on one scale, proven or not, for charts.
    pub(crate) worth: f64,
    /// How likely a tree search took the move to be the best before it tried it, from 0 to 1.
    pub(crate) prior: f64,
    pub(crate) seconds: f64,
    pub(crate) finished_at: f64,
    /// The strategy behind each move of the line.
    pub(crate) strategies: Vec<Strategy>,
    /// The lookahead agent's sums: for this move now, and for its line.
    pub(crate) sums: Option<[Sum; 2]>,
    /// What the move does, in a few words.
    pub(crate) reason: Option<String>,
}

impl Candidate {
    /// What the move does, in a few words. The lookahead agent says that when a
    /// [record asks it](crate::record::Record::ask).
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }

    /// Ends the line where it would break the game's rules.
    #[cfg(feature = "cli")]
    pub(crate) fn keep_what_is_legal(&mut self, game: &impl crate::game::Game) {
        let mut game = game.clone();
        let legal = self
            .line
            .iter()
            .take_while(|name| game.parse_move(name).map(|mv| game.play(mv)).is_ok())
            .count();
        self.line.truncate(legal);
    }
}

/// The working of one of the lookahead agent's scores.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sum {
    pub score: f64,
    /// `a` with the area gained, and `b` with the area taken; `None` on the first moves, which all score 1.
    pub terms: Option<[(i32, f64); 2]>,
    /// What the strategy adds for the things that the move does, where area is measured by influence.
    pub bonus: Option<f64>,
}

/// The short evaluation that stays with a move in the move list and the record.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Summary {
    /// What the move does, in a few words.
    pub reason: Option<String>,
    pub strategy: Option<Strategy>,
    pub area: Option<AreaMeasure>,
    pub phase: Option<Phase>,
    pub score: Option<f64>,
    /// What the lookahead agent's line is worth. `score` is then that of the move itself.
    pub ahead: Option<f64>,
    pub outcome: Option<Outcome>,
    pub depth: Option<u32>,
    pub win_rate: Option<f64>,
    pub playouts: Option<u64>,
    /// Only a sample of the tied moves was followed.
    pub sampled: bool,
    pub seconds: f64,
    /// The processor time of all its threads, if the system reports it.
    pub cpu_seconds: Option<f64>,
    /// Another process did the thinking.
    pub is_from_outside: bool,
}

impl Summary {
    /// The summary and its time, for a comment in a record.
    pub fn with_time(&self) -> String {
        let reasons = self.to_string();
        format!(
            "{reasons}{}{:.3} s",
            if reasons.is_empty() { "" } else { ", " },
            self.seconds
        )
    }

    /// Whether a line of a comment ends as [`Self::with_time`] ends it.
    pub fn is_written_in(line: &str) -> bool {
        let decimals = line
            .strip_suffix(" s")
            .and_then(|rest| rest.rsplit_once('.'));
        decimals.is_some_and(|(_, digits)| digits.len() == 3 && digits.parse::<u16>().is_ok())
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.reason.clone(),
            self.strategy.map(|strategy| format!("{strategy} strategy")),
            self.phase.map(|phase| phase.to_string()),
            self.outcome.map(|outcome| format!("proven {outcome}")),
            self.win_rate
                .map(|rate| format!("win rate {:.0} %", 100.0 * rate)),
            self.score.map(|score| {
                format!(
                    "score {score}{}",
                    if self.ahead.is_some() { " now" } else { "" }
                )
            }),
            self.ahead.map(|ahead| format!("{ahead} ahead")),
            self.depth.map(|depth| format!("depth {depth}")),
            self.playouts.map(|playouts| format!("{playouts} playouts")),
            self.sampled.then(|| "ties sampled".to_owned()),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}
