//! A search recorded so that it can be shown at any step, forwards or backwards.

use crate::maze::Maze;
use crate::render::{Explored, Scene};
use crate::search::{Event, SearchError, Solution, Variant};

pub(crate) struct Replay<'m> {
    maze: &'m Maze,
    pub variant: Variant,
    pub solution: Solution,
    /// How things stand after the events that have been played.
    pub now: Explored,
    events: Vec<Event>,
    played: usize,
}

impl<'m> Replay<'m> {
    pub fn record(maze: &'m Maze, variant: &Variant) -> Result<Self, SearchError> {
        let mut events = Vec::new();
        let solution = variant
            .solver(maze)?
            .solve_watching(|event| events.push(event))
            .clone();
        let now = super::unexplored(maze, variant, true);
        Ok(Self {
            maze,
            variant: variant.clone(),
            solution,
            now,
            events,
            played: 0,
        })
    }

    pub fn steps(&self) -> u32 {
        self.solution.steps_to_show() as u32
    }

    pub fn is_done(&self) -> bool {
        self.now.iterations() == self.steps()
    }

    /// Goes to the moment after `step` iterations.
    pub fn seek(&mut self, step: u32) {
        if step < self.now.iterations() {
            self.now = super::unexplored(self.maze, &self.variant, true);
            self.played = 0;
        }
        let Self {
            now,
            events,
            played,
            ..
        } = self;
        *played += events[*played..]
            .iter()
            .take_while(|&&event| now.note(event, step))
            .count();
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene::of_search(self.maze, &self.now, &self.solution)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Algorithm;
    use crate::search::trace::Trace;

    #[test]
    fn every_step_shows_the_frontier_of_the_trace() {
        let maze = Maze::example(5).unwrap();
        for algorithm in [
            Algorithm::AStar,
            Algorithm::Bfs,
            Algorithm::Dfs,
            Algorithm::Iddfs,
            Algorithm::Fringe,
        ] {
            let trace = Trace::of(&algorithm.into(), &maze, 80).unwrap();
            let mut replay = Replay::record(&maze, &algorithm.into()).unwrap();
            for (index, iteration) in trace.iterations.iter().enumerate().rev() {
                replay.seek(index as u32 + 1);
                assert_eq!(replay.now.latest, Some(iteration.expanded.point));
                assert_eq!(replay.now.frontier_size as usize, iteration.frontier.len());
                for node in &iteration.frontier {
                    assert!(
                        replay.now.is_on_frontier(node.point)
                            && replay.now.g(node.point) == Some(node.g)
                    );
                }
            }
        }
    }
}
