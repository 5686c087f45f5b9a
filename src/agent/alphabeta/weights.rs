//! The evaluation function: a weighted sum of the game's criteria, which textbooks call features.
//!
//! A *style* is a set of weights, with one for each criterion in each phase of the game.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use serde::Deserialize;
use toml::Spanned;

use crate::game::Evaluate;
use crate::util::{InputError, UnknownName, encoding};

/// This limit keeps every evaluation far below the score of a won game.
const MAX_WEIGHT: i32 = 10_000;

/// The weights of a game's [criteria](Evaluate::CRITERIA). The default is the `mixed` style.
#[derive(Clone, Debug)]
pub struct Weights<G> {
    by_criterion: Vec<[i32; 3]>,
    game: PhantomData<G>,
}

/// One criterion's value in a style file.
#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "write a whole number, or three of them as [opening, middle, endgame]"
)]
enum WeightInFile {
    Always(i32),
    ByPhase([i32; 3]),
}

impl<G: Evaluate> Default for Weights<G> {
    fn default() -> Self {
        Self {
            by_criterion: G::CRITERIA
                .iter()
                .map(|criterion| criterion.weights)
                .collect(),
            game: PhantomData,
        }
    }
}

impl<G: Evaluate> Weights<G> {
    /// The weights of a named style: `mixed`, or one of the game's [styles](Evaluate::STYLES).
    pub fn style(name: &str) -> Result<Self, UnknownName> {
        let styles = || {
            [("mixed", &[][..])]
                .into_iter()
                .chain(G::STYLES.iter().copied())
        };
        let (_, changes) = styles()
            .find(|style| style.0.eq_ignore_ascii_case(name))
            .ok_or_else(|| {
                UnknownName::new(
                    "style",
                    name,
                    &styles().map(|style| style.0).collect::<Vec<_>>(),
                )
            })?;
        let mut weights = Self::default();
        changes
            .iter()
            .try_for_each(|&(criterion, by_phase)| weights.set(criterion, by_phase))?;
        Ok(weights)
    }

    /// Reads TOML with a line such as `area = 10` or `area = [6, 10, 14]` for each criterion in
    /// use. The others get no weight.
    pub fn from_toml(bytes: &[u8]) -> Result<Self, InputError> {
        let source = &*encoding::decode(bytes);
        let in_file: BTreeMap<Spanned<String>, Spanned<WeightInFile>> =
            toml::from_str(source).map_err(|error| InputError::from_toml(source, &error))?;
        let mut weights = Self {
            by_criterion: vec![[0; 3]; G::CRITERIA.len()],
            game: PhantomData,
        };
        for (name, value) in in_file {
            let by_phase = match *value.get_ref() {
                WeightInFile::Always(weight) => [weight; 3],
                WeightInFile::ByPhase(weights) => weights,
            };
            if by_phase
                .iter()
                .any(|weight| !(-MAX_WEIGHT..=MAX_WEIGHT).contains(weight))
            {
                return Err(InputError::new(format!(
                    "a weight runs from -{MAX_WEIGHT} to {MAX_WEIGHT}"
                ))
                .at(source, value.span()));
            }
            weights
                .set(name.get_ref(), by_phase)
                .map_err(|why| InputError::new(why.to_string()).at(source, name.span()))?;
        }
        Ok(weights)
    }

    fn set(&mut self, name: &str, by_phase: [i32; 3]) -> Result<(), UnknownName> {
        let names: Vec<_> = G::CRITERIA.iter().map(|criterion| criterion.name).collect();
        let index = names.iter().position(|&known| known == name);
        self.by_criterion[index.ok_or_else(|| UnknownName::new("criterion", name, &names))?] =
            by_phase;
        Ok(())
    }

    /// Each criterion times its weight, from Black's point of view. To save time, a criterion
    /// whose weight is 0 is not measured.
    #[inline]
    fn terms(&self, game: &G) -> impl Iterator<Item = i32> {
        let phase = game.phase() as usize;
        let weights = &self.by_criterion[..G::CRITERIA.len()];
        G::CRITERIA
            .iter()
            .zip(weights)
            .map(move |(criterion, weights)| match weights[phase] {
                0 => 0,
                weight => weight * criterion.measure(game),
            })
    }

    /// Estimates how good a position is for the side to play.
    #[inline]
    pub fn evaluate(&self, game: &G) -> i32 {
        self.terms(game).sum::<i32>() * game.to_play().sign()
    }

    /// The name and the weighted value, for Black, of each criterion that has a weight in any phase.
    pub(super) fn parts(&self, game: &G) -> impl Iterator<Item = (&'static str, i32)> {
        let named = G::CRITERIA
            .iter()
            .map(|criterion| criterion.name)
            .zip(self.terms(game));
        named
            .zip(&self.by_criterion)
            .filter(|(_, weights)| **weights != [0; 3])
            .map(|(part, _)| part)
    }
}
