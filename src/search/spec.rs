//! The public face of a method that is named by a string.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::formula::Formula;
use super::{Method, SearchError, Solver, Variant};
use crate::board::Point;
use crate::maze::Maze;

/// An algorithm and its settings, spelled as on the program's command line: `NAME` or
/// `NAME:key=value,key=value`. Unlike a [`Method`], it can hold a formula or a closure as its heuristic.
///
/// ```
/// use gomaze::maze::Maze;
/// use gomaze::search::MethodSpec;
///
/// let spec: MethodSpec = "astar:ties=oldest,heuristic=max(dx, dy)".parse()?;
/// assert_eq!(spec.solver(&Maze::example(5).unwrap())?.solve().cost, Some(32.0));
/// assert!("dijkstra:weight=2".parse::<MethodSpec>().is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct MethodSpec(pub(crate) Variant);

/// Why a spelling names no method.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct MethodError(String);

impl MethodSpec {
    /// Whether the algorithm takes a heuristic.
    pub fn uses_heuristic(&self) -> bool {
        self.0.algorithm().uses_heuristic()
    }

    /// Estimates the cost from a point to a goal with a closure, as [`Solver::with_heuristic`] does.
    /// Reports call it by `name`. An algorithm that takes no heuristic ignores it.
    #[must_use]
    pub fn with_heuristic(
        mut self,
        name: &str,
        estimate: impl Fn(Point, Point) -> f64 + Send + Sync + 'static,
    ) -> Self {
        self.0
            .set_formula(Formula::of_closure(name, Arc::new(estimate)));
        self
    }

    /// The same as a [`Method`]; `None` if its heuristic is a formula or a closure.
    pub fn method(&self) -> Option<Method> {
        (!self.0.has_formula()).then_some(self.0.method)
    }

    /// Prepares to search a maze.
    pub fn solver<'m>(&self, maze: &'m Maze) -> Result<Solver<'m>, SearchError> {
        self.0.solver(maze)
    }
}

impl FromStr for MethodSpec {
    type Err = MethodError;

    fn from_str(text: &str) -> Result<Self, MethodError> {
        let [variant] = Variant::list(text)
            .map_err(MethodError)?
            .try_into()
            .map_err(|_| MethodError("name only one algorithm".to_owned()))?;
        let algorithm = variant.algorithm();
        if let Some(key) = variant.keys().find(|&key| !algorithm.heeds(key)) {
            return Err(MethodError(format!("{algorithm} takes no {key}")));
        }
        Ok(Self(variant))
    }
}

impl fmt::Display for MethodSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
