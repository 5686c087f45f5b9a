//! `analyze` on a life-and-death problem, where a proof overrules the engine.

use anyhow::Result;
use serde_json::Value;

use super::Args;
use crate::agent::Thinking;
use crate::agent::tsumego::Limits;
use crate::app::cli::Console;
use crate::app::cli::tsumego::{DEFAULT_TIME, report};
use crate::board::Region;
use crate::record::Record;
use crate::render::table;
use crate::study::tsumego::{SolvedProblem, Try};

/// What the solver made of a problem, and of each move that the engine weighed.
pub(super) struct Proofs {
    solved: SolvedProblem,
    tries: Vec<Try>,
}

impl Proofs {
    /// Asks the solver, unless an engine was named or the whole board was asked for. The moves
    /// that it proves replace the table in `thinking`.
    pub fn new(
        record: &Record,
        args: &Args,
        region: Option<Region>,
        thinking: &mut Thinking,
    ) -> Option<Self> {
        let asks_for_whole_board = args.region.is_some() && region.is_none();
        if !record.is_problem() || args.engine.is_some() || asks_for_whole_board {
            return None;
        }
        let limits = Limits {
            time: Some(args.time.unwrap_or(DEFAULT_TIME)),
            ..Limits::default()
        };
        let chosen_region = region.filter(|_| args.region.is_some());
        let mut solved = SolvedProblem::of_record(record, chosen_region, limits)?;
        let table = thinking.depths.first_mut();
        let tries = table.map_or(Vec::new(), |table| solved.overrule(table, limits));
        Some(Self { solved, tries })
    }

    pub fn has_status(&self) -> bool {
        self.solved.solution.status.is_some()
    }

    pub fn best(&self) -> Option<String> {
        let best = self.solved.solution.right.first();
        best.map(|&point| self.solved.name(point))
    }

    /// The keys of `gomaze tsumego` that say what was asked and what was proven.
    pub fn describe(&self) -> Value {
        report::describe_status(&self.solved)
    }

    pub fn print(&self, top: usize, console: &Console) -> Result<()> {
        if !self.has_status() {
            let proof = self.solved.proof();
            return console.prose(&format!("{proof} What follows is the engine's guess.\n"));
        }
        report::print(&self.solved, console)?;
        let row = |(number, attempt): (usize, &Try)| {
            vec![
                number.to_string(),
                self.solved.name(attempt.point),
                attempt.result.clone(),
                self.solved.move_names(&attempt.line).join(" "),
            ]
        };
        if !self.tries.is_empty() {
            let rows = (1..=top).zip(&self.tries).map(row);
            console.line("")?;
            console.table(table::layout(&[">#", "Move", "Proven", "Line"], rows))?;
        }
        console.line("\n--engine neural shows the network's estimates instead.\n")
    }
}
