//! The public face of a comparison: several searches of one maze, side by side.

use std::fmt;

use super::export::{self, ExportError, PictureOptions};
use super::{Comparison, Run, Solved, summary};
use crate::maze::Maze;
use crate::search::{Audit, MethodSpec, SearchError, Solution};

/// Several searches of one maze, timed and compared with the optimum, as `gomaze solve` shows them.
///
/// ```
/// use gomaze::maze::Maze;
/// use gomaze::study::{PictureOptions, Race};
///
/// let race = Race::new(Maze::example(5).unwrap(), &["greedy".parse()?, "astar".parse()?])?;
/// let excess: Vec<_> = race.results().map(|result| result.excess).collect();
/// assert_eq!(excess, [Some(0.5), Some(0.0)]);
/// assert!(race.sentences(true)[0].starts_with("A* found a shortest path (cost 32)"));
/// assert!(race.export("svg", &PictureOptions::default())?.starts_with(b"<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Race(Solved);

/// How one search of a [`Race`] did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RaceResult<'a> {
    /// The method, as it is spelled.
    pub method: String,
    /// Its heuristic with the weight; `None` if the algorithm takes none.
    pub heuristic: Option<String>,
    /// What it found.
    pub solution: &'a Solution,
    /// How much more its path costs than a shortest one, as a fraction.
    pub excess: Option<f64>,
    /// The time of one search, without preparing.
    pub seconds: f64,
    /// Whether the heuristic never overestimates on this maze; `None` if there is none, or it was
    /// not checked.
    pub is_admissible: Option<bool>,
    /// Whether, besides, it never falls along a step by more than the step costs.
    pub is_consistent: Option<bool>,
}

impl Race {
    /// Runs each search several times. One that does not apply to the maze is left out, and a
    /// [sentence](Self::sentences) says why. It is an error if none applies.
    pub fn new(maze: Maze, methods: &[MethodSpec]) -> Result<Self, SearchError> {
        let variants: Vec<_> = methods.iter().map(|method| method.0.clone()).collect();
        let comparison = Comparison::new(&maze, &variants)?;
        if let ([], &[(algorithm, why), ..]) = (&comparison.runs[..], &comparison.left_out[..]) {
            return Err(SearchError::NotApplicable { algorithm, why });
        }
        Ok(Self(Solved::new(
            "A maze".to_owned(),
            None,
            maze,
            comparison,
        )))
    }

    /// The cost of a shortest path; `None` if there is no path, or no proof of the cheapest walk.
    pub fn optimum(&self) -> Option<f64> {
        self.0.comparison.optimum
    }

    /// The result of each search, in the order in which they were given.
    pub fn results(&self) -> impl Iterator<Item = RaceResult<'_>> {
        let runs = self.0.comparison.runs.iter().zip(&self.0.audits);
        runs.map(|(run, audit)| self.result(run, audit.as_ref()))
    }

    fn result<'a>(&self, run: &'a Run, audit: Option<&Audit>) -> RaceResult<'a> {
        let maze = &self.0.maze;
        let heuristic = run.variant.weighted_heuristic(maze);
        // Every built-in heuristic that is admissible is consistent too, and so gets no audit.
        let is_known = (heuristic.is_some() && run.variant.is_admissible(maze)).then_some(true);
        RaceResult {
            method: run.variant.to_string(),
            heuristic,
            solution: &run.solution,
            excess: self.0.comparison.excess(run),
            seconds: run.timing.seconds,
            is_admissible: audit.map(Audit::is_admissible).or(is_known),
            is_consistent: audit.map(Audit::is_consistent).or(is_known),
        }
    }

    /// What the results show, for people to read: the verdict first, and then any notes. Without
    /// `has_times`, none speaks of time.
    pub fn sentences(&self, has_times: bool) -> Vec<String> {
        let verdict = summary::sentence(&self.0.comparison);
        [vec![verdict], summary::notes(&self.0, has_times)].concat()
    }

    /// The boards as a file with this extension: `svg`, `png`, `gif`, `sgf`, or `html` for a page
    /// that steps through the searches.
    pub fn export(
        &self,
        extension: &str,
        options: &PictureOptions,
    ) -> Result<Vec<u8>, ExportError> {
        export::checked(extension, &["svg", "png", "gif", "html", "sgf"], || {
            export::encode(&self.0, options, extension)
        })
    }
}

impl fmt::Debug for Race {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.results()).finish()
    }
}
