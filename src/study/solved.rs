//! A maze, and what came of solving it.

use super::{Comparison, Run};
use crate::maze::Maze;
use crate::render::table;
use crate::search::Audit;

/// On a larger maze, only a formula is worth trying at every point.
const MAX_POINTS_TO_AUDIT: usize = 1 << 20;

pub(crate) struct Solved {
    pub name: String,
    /// What the reader had to infer.
    pub read_as: Option<String>,
    pub maze: Maze,
    pub comparison: Comparison,
    /// For each run, what trying its heuristic showed, if that was in doubt.
    pub audits: Vec<Option<Audit>>,
}

impl Solved {
    pub fn new(name: String, read_as: Option<String>, maze: Maze, comparison: Comparison) -> Self {
        let audit = |Run { variant, .. }: &Run| {
            let is_doubted =
                !variant.is_admissible(&maze) && maze.size().area() <= MAX_POINTS_TO_AUDIT;
            (variant.has_formula() || is_doubted).then(|| Audit::of(variant, &maze))
        };
        let audits = comparison.runs.iter().map(audit).collect();
        Self {
            name,
            read_as,
            maze,
            comparison,
            audits,
        }
    }

    /// The maze's own name, or its file's without the folder.
    pub fn title(&self) -> &str {
        self.maze
            .name()
            .or(self.name.rsplit(['/', '\\']).next())
            .unwrap_or_default()
    }

    /// The size, the ends and the moves.
    pub fn setting(&self) -> String {
        let (maze, size) = (&self.maze, self.maze.size());
        let (start, mut goal) = (size.name(maze.start()), size.name(self.comparison.goal));
        if let goals @ 2.. = maze.goals().len() {
            goal = format!("the nearest of {goals} goals");
        }
        format!(
            "{size}, {start} to {goal}, {} moves",
            if maze.is_diagonal() { "eight" } else { "four" }
        )
    }

    /// A run's figures, in a line.
    pub fn caption(&self, run: &Run, has_time: bool) -> String {
        let cost = match self.comparison.excess(run) {
            None => run.cost_in_words(),
            Some(0.0) => format!("cost {} (shortest)", run.cost_in_words()),
            excess => format!("cost {} ({})", run.cost_in_words(), table::excess(excess)),
        };
        let iterations = table::counted(run.solution.iterations, "iteration");
        let preparing = if run.used_hierarchy {
            " after preparing"
        } else {
            ""
        };
        let seconds = run.timing.seconds;
        // A browser's clock may not have moved at all.
        let has_time = has_time && seconds > 0.0;
        let time = if has_time {
            format!(", {}", table::duration(seconds))
        } else {
            String::new()
        };
        format!("{cost}, {iterations}{preparing}{time}")
    }
}
