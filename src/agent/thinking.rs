//! What an engine weighed, as data. Every engine fills the same table.

use super::Strategy;

/// The reasons for a move.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Thinking {
    /// Each finished depth, deepest first.
    pub depths: Vec<Depth>,
    pub(crate) summary: Summary,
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

/// One move that was weighed.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// The expected moves by name, starting with this one.
    pub line: Vec<String>,
    /// Its worth to the side that plays it, in the engine's own units.
    pub score: f64,
    /// The positions examined under it.
    pub positions: u64,
    /// The strategy behind each move of the line.
    pub(crate) strategies: Vec<Strategy>,
}

/// The short evaluation that stays with a move in the move list and the record.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Summary {
    pub strategy: Option<Strategy>,
    pub score: Option<f64>,
    /// Only a sample of the tied moves was followed.
    pub sampled: bool,
    pub seconds: f64,
}

impl Summary {
    /// The summary and its time, for a comment in a record.
    pub fn with_time(&self) -> String {
        let reasons = self.to_string();
        format!("{reasons}{}{:.3} s", if reasons.is_empty() { "" } else { ", " }, self.seconds)
    }
}

impl std::fmt::Display for Summary {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let parts = [
            self.strategy.map(|strategy| format!("{strategy} strategy")),
            self.score.map(|score| format!("score {score}")),
            self.sampled.then(|| "ties sampled".to_owned()),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}
