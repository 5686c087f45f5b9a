//! A search recorded so that it can be shown at any step, forwards or backwards.

use crate::board::{Grid, Point};
use crate::maze::Maze;
use crate::render::Explored;
use crate::search::{Event, Method, SearchError, Solution, Solver};

/// Step `n` is the moment after the `n`th point was expanded.
pub(crate) struct Replay {
    pub method: Method,
    pub solution: Solution,
    pub explored: Explored,
    /// The step at which each point first went onto the frontier.
    first_reached: Grid<u32>,
    /// Every time that a point went onto the frontier: the step, the point and its cost.
    arrivals: Vec<(u32, Point, f64)>,
    /// The size of the frontier at each step.
    frontier_sizes: Vec<u32>,
}

impl Replay {
    fn note(&mut self, event: Event) {
        self.explored.note(event);
        let step = self.explored.count();
        match event {
            Event::Reached { point, g } => {
                self.arrivals.push((step, point, g));
                if self.first_reached[point] == u32::MAX {
                    self.first_reached[point] = step;
                    self.frontier_sizes[step as usize] += 1;
                }
            }
            Event::Expanded { .. } => {
                let size = self.frontier_sizes.last().map_or(0, |size| size.saturating_sub(1));
                self.frontier_sizes.resize(step as usize + 1, size);
            }
        }
    }

    pub fn record(maze: &Maze, method: Method) -> Result<Self, SearchError> {
        let (explored, first_reached) =
            (Explored::new(maze.size()), Grid::filled(maze.size(), u32::MAX));
        let mut replay = Self {
            method,
            solution: Solution::default(),
            explored,
            first_reached,
            arrivals: Vec::new(),
            frontier_sizes: vec![0],
        };
        replay.solution =
            Solver::new(maze, method)?.solve_watching(|event| replay.note(event)).clone();
        Ok(replay)
    }

    pub fn steps(&self) -> u32 {
        self.explored.count()
    }

    pub fn is_on_frontier(&self, point: Point, step: u32) -> bool {
        self.first_reached[point] <= step
            && self.explored.rank(point).is_none_or(|rank| rank > step)
    }

    pub fn frontier_size(&self, step: u32) -> u32 {
        self.frontier_sizes[step.min(self.steps()) as usize]
    }

    /// The cheapest known cost from the start at that step, if the point has been reached.
    pub fn g(&self, point: Point, step: u32) -> Option<f64> {
        let so_far = &self.arrivals[..self.arrivals.partition_point(|arrival| arrival.0 <= step)];
        so_far.iter().rfind(|arrival| arrival.1 == point).map(|arrival| arrival.2)
    }

    pub fn h(&self, maze: &Maze, point: Point) -> f64 {
        self.method.estimate(maze, point)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Algorithm;

    #[test]
    fn the_counter_matches_the_frontier_and_f_never_falls() {
        let maze = Maze::example(5).unwrap();
        let replay = Replay::record(&maze, Algorithm::AStar.into()).unwrap();
        for step in 0..=replay.steps() {
            let waiting: Vec<Point> =
                maze.size().points().filter(|&point| replay.is_on_frontier(point, step)).collect();
            assert_eq!(waiting.len() as u32, replay.frontier_size(step));
            assert!(
                waiting
                    .iter()
                    .all(|&point| replay.g(point, step).unwrap() + replay.h(&maze, point) >= 32.0)
            );
        }
        assert_eq!(replay.g(maze.goal(), replay.steps()), Some(32.0));
    }
}
