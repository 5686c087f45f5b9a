//! How a person has done on the problems of one file.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
enum Outcome {
    /// There has been a wrong try, a hint or a look at the answer, and no solution yet.
    Unsolved,
    SolvedAtOnce,
    SolvedLater,
}

/// The outcome of each problem that has been tried, by its number. A problem counts once.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(from = "Vec<(usize, Outcome)>", into = "Vec<(usize, Outcome)>")]
pub(crate) struct Tally(BTreeMap<usize, Outcome>);

// It is stored as a list of pairs, because the keys of a JSON object cannot be numbers.
impl From<Vec<(usize, Outcome)>> for Tally {
    fn from(pairs: Vec<(usize, Outcome)>) -> Self {
        Self(pairs.into_iter().collect())
    }
}

impl From<Tally> for Vec<(usize, Outcome)> {
    fn from(tally: Tally) -> Self {
        tally.0.into_iter().collect()
    }
}

impl Tally {
    pub fn tried(&self) -> usize {
        self.0.len()
    }

    pub fn solved(&self) -> usize {
        self.tried() - self.count(Outcome::Unsolved)
    }

    /// The problems that were solved with no wrong try and no help.
    pub fn solved_at_once(&self) -> usize {
        self.count(Outcome::SolvedAtOnce)
    }

    fn count(&self, outcome: Outcome) -> usize {
        self.0.values().filter(|&&one| one == outcome).count()
    }

    /// Notes a wrong try or some help.
    pub(super) fn note_attempt(&mut self, number: usize) {
        self.0.entry(number).or_insert(Outcome::Unsolved);
    }

    pub(super) fn note_solved(&mut self, number: usize) {
        let outcome = self.0.entry(number).or_insert(Outcome::SolvedAtOnce);
        if *outcome == Outcome::Unsolved {
            *outcome = Outcome::SolvedLater;
        }
    }
}
