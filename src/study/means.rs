//! The measurements of many runs, and their means.

use super::{Comparison, Run};
use crate::util::named_enum;

named_enum! {
    pub(crate) enum Measure as "measure" {
        Iterations = "iterations",
        Cost = "cost",
        Excess = "excess",
        Seconds = "seconds",
    }
}

/// One run, without its path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RunStats {
    pub optimum: Option<f64>,
    pub cost: Option<f64>,
    pub excess: Option<f64>,
    pub iterations: u64,
    pub gave_up: bool,
    pub seconds: f64,
    /// See [`Run::used_hierarchy`].
    pub used_hierarchy: bool,
}

impl RunStats {
    pub fn of(comparison: &Comparison, run: &Run) -> Self {
        Self {
            optimum: comparison.optimum,
            cost: run.solution.cost,
            excess: comparison.excess(run),
            iterations: run.solution.iterations,
            gave_up: run.solution.gave_up,
            seconds: run.timing.seconds,
            used_hierarchy: run.used_hierarchy,
        }
    }

    pub fn get(&self, measure: Measure) -> Option<f64> {
        match measure {
            Measure::Iterations => Some(self.iterations as f64),
            Measure::Cost => self.cost,
            Measure::Excess => self.excess,
            Measure::Seconds => Some(self.seconds),
        }
    }
}

/// One algorithm's runs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Means(pub Vec<RunStats>);

impl Means {
    pub fn solved(&self) -> usize {
        self.0.iter().filter(|run| run.cost.is_some()).count()
    }

    pub fn used_hierarchy(&self) -> bool {
        self.0.iter().any(|run| run.used_hierarchy)
    }

    /// The paths that are as short as the optimum or, at any angle, shorter.
    pub fn shortest(&self) -> usize {
        self.0
            .iter()
            .filter(|run| run.excess.is_some_and(|excess| excess <= 0.0))
            .count()
    }

    /// The mean of a measure. For cost and excess, only the runs that found a path count.
    pub fn of(&self, measure: Measure) -> Option<Mean> {
        Mean::of(
            &self
                .0
                .iter()
                .filter_map(|run| run.get(measure))
                .collect::<Vec<_>>(),
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mean {
    pub value: f64,
    /// Half the width of Student's 95 % interval; `None` for a single value.
    pub half_width: Option<f64>,
}

impl Mean {
    fn of(values: &[f64]) -> Option<Self> {
        let count = values.len() as f64;
        let degrees_of_freedom = values.len().checked_sub(1)?;
        let value = values.iter().sum::<f64>() / count;
        let squares: f64 = values.iter().map(|one| (one - value).powi(2)).sum();
        let half_width = (degrees_of_freedom > 0).then(|| {
            t_quantile(degrees_of_freedom) * (squares / degrees_of_freedom as f64 / count).sqrt()
        });
        Some(Self { value, half_width })
    }
}

/// The 97.5 % quantile of Student's t: from a table for up to 9 degrees of freedom, and beyond that
/// from Fisher's series, whose first term is the normal quantile.
fn t_quantile(degrees_of_freedom: usize) -> f64 {
    const FIRST: [f64; 9] = [
        12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262,
    ];
    const TERMS: [f64; 4] = [1.959_964, 2.372_27, 2.822_50, 2.555_85];
    let expansion = || {
        TERMS
            .iter()
            .rev()
            .fold(0.0, |sum, term| sum / degrees_of_freedom as f64 + term)
    };
    FIRST
        .get(degrees_of_freedom - 1)
        .copied()
        .unwrap_or_else(expansion)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_match_the_published_tables() {
        for (degrees_of_freedom, quantile) in [(10, 2.228), (20, 2.086), (60, 2.000), (1000, 1.962)]
        {
            assert!(
                (t_quantile(degrees_of_freedom) - quantile).abs() < 6e-4,
                "{degrees_of_freedom}"
            );
        }
        let Mean { value, half_width } =
            Mean::of(&[2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0]).unwrap();
        assert!(value == 5.0 && (half_width.unwrap() - 1.7875).abs() < 1e-3);
        assert_eq!(
            (Mean::of(&[]), Mean::of(&[3.0]).unwrap().half_width),
            (None, None)
        );
    }
}
