//! A maze, and what came of solving it.

use std::sync::OnceLock;

use super::{Comparison, Run, centre_line};
use crate::board::Point;
use crate::maze::{Corners, Maze, Original};
use crate::render::table;
use crate::search::{Audit, smooth};

/// An audit checks a heuristic at every point. On a larger maze than this, it is done only for a
/// formula that the user wrote.
const MAX_POINTS_TO_AUDIT: usize = 1 << 20;

pub(crate) struct Solved {
    pub name: String,
    /// What had to be inferred in reading the maze's file.
    pub read_as: Option<String>,
    pub maze: Maze,
    pub comparison: Comparison,
    /// For each run, the audit of its heuristic, if that might not be admissible.
    pub audits: Vec<Option<Audit>>,
    /// The picture that the maze was read from.
    pub original: Option<Original>,
    /// The goal that was asked for, if the maze's own is only as near to it as a path can come.
    pub wanted_goal: Option<Point>,
    /// Whether each path has been reduced to its turning points.
    is_smoothed: bool,
    line: OnceLock<Vec<(f64, f64)>>,
}

impl Solved {
    pub fn new(name: String, read_as: Option<String>, maze: Maze, comparison: Comparison) -> Self {
        let audit = |Run { variant, .. }: &Run| {
            let may_overestimate =
                !variant.is_admissible(&maze) && maze.size().area() <= MAX_POINTS_TO_AUDIT;
            let is_wanted = (variant.has_formula() || may_overestimate) && !maze.task().is_walk();
            is_wanted.then(|| Audit::of(variant, &maze))
        };
        let audits = comparison.runs.iter().map(audit).collect();
        Self {
            name,
            read_as,
            maze,
            comparison,
            audits,
            original: None,
            wanted_goal: None,
            is_smoothed: false,
            line: OnceLock::new(),
        }
    }

    /// Reduces each path to its turning points. The costs stay those that the searches found.
    pub fn smooth(&mut self) {
        for run in &mut self.comparison.runs {
            run.solution.path = smooth::smoothed(&self.maze, &run.solution.path);
        }
        self.is_smoothed = true;
    }

    /// The length of a run's path, if it was smoothed.
    pub fn smoothed_length(&self, run: &Run) -> Option<f64> {
        (self.is_smoothed && run.solution.cost.is_some())
            .then(|| smooth::length(&run.solution.path))
    }

    /// The cheapest path as it is drawn on the original picture, in pixels from its top left corner.
    pub fn line_on_original(&self) -> &[(f64, f64)] {
        self.line.get_or_init(|| match &self.original {
            // A walk doubles back on itself, which a line down the middle would cut short.
            Some(original) if !self.is_smoothed && !self.maze.task().is_walk() => {
                centre_line::centre_line(&self.maze, self.best_path(), original.corridor)
            }
            _ => centre_line::as_it_is(self.best_path()),
        })
    }

    /// The cheapest path that any search found; empty if none found one.
    fn best_path(&self) -> &[Point] {
        let best = self.comparison.cheapest_run();
        best.map_or(&[], |(_, run)| &run.solution.path)
    }

    /// The maze's own name, or its file's without the folder.
    pub fn title(&self) -> &str {
        self.maze
            .name()
            .or(self.name.rsplit(['/', '\\']).next())
            .unwrap_or_default()
    }

    /// A line that gives the size, the start, the goal and the number of directions to move in.
    pub fn setting(&self) -> String {
        let maze = &self.maze;
        let size = self.maze.size();
        let start = size.name(maze.start());
        let task = maze.task();
        let goals = maze.goals().len() as u64;
        let keys = task.keys().count() as u64;
        let mut goal = match goals {
            _ if maze.collects_keys() => format!("collect {}", table::counted(keys, "key")),
            1 => size.name(maze.goal()),
            _ if task.visits_all => format!("all {goals} goals"),
            _ => format!("the nearest of {goals} goals"),
        };
        if task.returns {
            goal += " and back";
        }
        if keys > 0 && !maze.collects_keys() {
            goal += &format!(", with {}", table::counted(keys, "key"));
        }
        let moves = match maze.corners() {
            _ if !maze.is_diagonal() => "four moves",
            Corners::Never => "eight moves",
            Corners::One => "eight moves, past one stone",
            Corners::Always => "eight moves, between stones too",
        };
        format!("{size}, {start} to {goal}, {moves}")
    }

    /// A line that gives a run's cost, iterations and time.
    pub fn caption(&self, run: &Run, has_time: bool) -> String {
        let cost = match self.comparison.excess(run) {
            None if run.solution.cost.is_some() => format!("cost {}", run.cost_in_words()),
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
