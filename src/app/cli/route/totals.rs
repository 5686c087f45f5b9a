//! The counts of a run of `route`, for its summary and its exit status.

use super::answer::Answer;
use crate::app::cli::Status;
use crate::render::table::{count, counted, duration};
use crate::search::Algorithm;
use crate::util::listed;

#[derive(Default)]
pub(super) struct Totals {
    /// The queries that each algorithm answered, in the order in which they began to.
    answered: Vec<(Algorithm, u64)>,
    without_path: u64,
    seconds: f64,
    pub edits: u64,
    pub refused: u64,
}

impl Totals {
    pub fn add(&mut self, answer: &Answer) {
        self.without_path += u64::from(!answer.has_path);
        self.seconds += answer.seconds;
        let Some(algorithm) = answer.algorithm else {
            return;
        };
        match self
            .answered
            .iter_mut()
            .find(|(known, _)| *known == algorithm)
        {
            Some((_, queries)) => *queries += 1,
            None => self.answered.push((algorithm, 1)),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.answered.is_empty() && self.edits + self.refused == 0
    }

    pub fn summary(&self, prepare_seconds: f64) -> String {
        let answered: u64 = self.answered.iter().map(|&(_, queries)| queries).sum();
        let share = |&(algorithm, queries): &(Algorithm, u64)| match queries == answered {
            true => algorithm.to_string(),
            false => format!("{algorithm} ({})", count(queries)),
        };
        let mut summary = match answered {
            0 => "No query was answered.".to_owned(),
            _ => format!(
                "{} answered {} {}, at {} each, after {} to prepare.",
                listed(&Vec::from_iter(self.answered.iter().map(share))),
                count(answered),
                if answered == 1 { "query" } else { "queries" },
                duration(self.seconds / answered as f64),
                duration(prepare_seconds),
            ),
        };
        if self.without_path > 0 {
            summary += &format!(" It found no path for {}.", count(self.without_path));
        }
        if self.edits > 0 {
            summary += &format!(" It made {}.", counted(self.edits, "edit"));
        }
        if self.refused > 0 {
            summary += &format!(" It left out {}.", counted(self.refused, "faulty line"));
        }
        summary
    }

    pub fn status(&self) -> Status {
        match self {
            Self { refused: 1.., .. } => Status::BadInput,
            Self {
                without_path: 1.., ..
            } => Status::No,
            _ => Status::Done,
        }
    }
}
