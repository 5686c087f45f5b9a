//! A search as the stays of points on its frontier, from which a page can show any step at once.
//!
//! It grows in step with the search, where a [trace](super::trace) grows with its square.

use crate::board::{Grid, Point};
use crate::maze::Maze;
use crate::search::grid::steps::{Cost, STRAIGHT};
use crate::search::watch::{Waiting, Watcher};
use crate::search::{Algorithm, SearchError, Variant};

/// A timeline ends with the iteration that takes it past this.
const MAX_STAYS: usize = 2_000_000;
/// The order of the frontier is kept on a maze of up to this many points, until so many are listed.
const MAX_POINTS_TO_ORDER: usize = 64 * 64;
const MAX_LISTED: usize = 400_000;

/// One way to a point, while it waits. It is on the frontier after steps `arrives..leaves`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stay {
    pub point: Point,
    pub parent: Option<Point>,
    pub g: f64,
    pub arrives: u32,
    /// `u32::MAX` if it waits to the end.
    pub leaves: u32,
    /// Otherwise a cheaper way took its place, or its round ended.
    pub is_expanded: bool,
    pub is_backward: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Timeline {
    /// In order of arrival.
    pub stays: Vec<Stay>,
    /// The iterations on the timeline.
    pub steps: u32,
    /// The first step of each round of a search that begins again.
    pub rounds: Vec<u32>,
    /// After each of the first steps, from 1: the stays that wait, in the order in which they stand.
    pub queues: Vec<Vec<u32>>,
}

impl Timeline {
    pub fn of(variant: &Variant, maze: &Maze) -> Result<Self, SearchError> {
        let mut recorder = Recorder {
            timeline: Self::default(),
            latest: Grid::filled(maze.size(), [NONE; 2]),
            beneath: Vec::new(),
            keeps_every_way: variant.algorithm() == Algorithm::IdaStar,
            room_to_list: if maze.size().area() <= MAX_POINTS_TO_ORDER {
                MAX_LISTED
            } else {
                0
            },
            round_began: 0,
            is_backward: false,
            has_stopped: false,
        };
        variant.solver(maze)?.run(Some(&mut recorder));
        Ok(recorder.timeline)
    }
}

const NONE: u32 = u32::MAX;

struct Recorder {
    timeline: Timeline,
    /// The last of the stays that wait at each point, for the search from each end.
    latest: Grid<[u32; 2]>,
    /// For each stay, the one that was waiting at its point already, and still is.
    beneath: Vec<u32>,
    keeps_every_way: bool,
    room_to_list: usize,
    /// The first stay of this round.
    round_began: usize,
    is_backward: bool,
    has_stopped: bool,
}

impl Recorder {
    /// Takes the last way to a point off the frontier.
    fn take(&mut self, point: Point, is_expanded: bool) {
        let latest = &mut self.latest[point][usize::from(self.is_backward)];
        if let Some(stay) = self.timeline.stays.get_mut(*latest as usize) {
            (stay.leaves, stay.is_expanded) = (self.timeline.steps, is_expanded);
            *latest = self.beneath[*latest as usize];
        }
    }

    fn find(
        &self,
        Waiting {
            point,
            g,
            is_backward,
        }: Waiting,
    ) -> Option<u32> {
        let known = |stay: u32| (stay != NONE).then_some(stay);
        let latest = known(self.latest[point][usize::from(is_backward)]);
        std::iter::successors(latest, |&stay| known(self.beneath[stay as usize]))
            .find(|&stay| self.timeline.stays[stay as usize].g == in_steps(g))
    }
}

fn in_steps(cost: Cost) -> f64 {
    cost as f64 / STRAIGHT as f64
}

impl Watcher for Recorder {
    fn reached(&mut self, point: Point, g: Cost, parent: Option<Point>) {
        if self.has_stopped {
            return;
        } else if !self.keeps_every_way {
            self.take(point, false);
        }
        let (
            Timeline {
                stays,
                steps,
                rounds,
                ..
            },
            is_backward,
        ) = (&mut self.timeline, self.is_backward);
        let arrives = (*steps).max(rounds.last().copied().unwrap_or(0));
        let latest = &mut self.latest[point][usize::from(is_backward)];
        self.beneath
            .push(std::mem::replace(latest, stays.len() as u32));
        stays.push(Stay {
            point,
            parent,
            g: in_steps(g),
            arrives,
            leaves: u32::MAX,
            is_expanded: false,
            is_backward,
        });
    }

    fn expanded(&mut self, point: Point) {
        self.has_stopped |= self.timeline.stays.len() > MAX_STAYS;
        if !self.has_stopped {
            self.timeline.steps += 1;
            self.take(point, true);
        }
    }

    fn settled(&mut self, frontier: &dyn Fn() -> Vec<Waiting>) {
        if self.room_to_list > 0 {
            let queue: Vec<u32> = frontier()
                .into_iter()
                .filter_map(|waiting| self.find(waiting))
                .collect();
            self.room_to_list = self.room_to_list.saturating_sub(1 + queue.len());
            self.timeline
                .queues
                .resize(self.timeline.steps as usize, Vec::new());
            if let Some(last) = self.timeline.queues.last_mut() {
                *last = queue;
            }
        }
    }

    fn restarted(&mut self) {
        let Timeline {
            stays,
            steps,
            rounds,
            ..
        } = &mut self.timeline;
        if *steps > 0 && !self.has_stopped {
            rounds.push(*steps + 1);
            for stay in &mut stays[self.round_began..] {
                stay.leaves = stay.leaves.min(*steps + 1);
                self.latest[stay.point] = [NONE; 2];
            }
            self.round_began = stays.len();
        }
    }

    fn turned(&mut self) {
        self.is_backward = !self.is_backward;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::{Kind, Recipe};
    use crate::search::inspect::trace::Trace;

    #[test]
    fn every_step_of_a_tape_is_that_of_the_trace() {
        let variants = Variant::list(
            "all,theta,astar:weight=3,reopen=true,dfs:requeue=false,greedy:goal=early",
        )
        .unwrap();
        for seed in 0..12 {
            let mut maze = Recipe::new(Kind::Scatter, 8, 7, seed).unwrap().generate();
            maze.set_diagonal(seed % 2 == 1);
            if seed % 3 == 0 {
                (1..6).for_each(|x| maze.set_cost(Point::new(x, 3), 4).unwrap());
            }
            for variant in variants
                .iter()
                .filter(|variant| variant.solver(&maze).is_ok())
            {
                let (timeline, trace) = (
                    Timeline::of(variant, &maze).unwrap(),
                    Trace::of(variant, &maze, 400).unwrap(),
                );
                assert_eq!(u64::from(timeline.steps), trace.solution.iterations);
                for (step, iteration) in (1..).zip(&trace.iterations) {
                    let place = format!("{variant}, seed {seed}, step {step}");
                    let expanded = timeline
                        .stays
                        .iter()
                        .find(|stay| stay.is_expanded && stay.leaves == step)
                        .expect(&place);
                    let node = iteration.expanded;
                    assert_eq!(
                        (expanded.point, expanded.parent),
                        (node.point, node.parent),
                        "{place}"
                    );
                    assert!((expanded.g - node.g).abs() < 0.004, "{place}");

                    let mut queue = timeline.queues[step as usize - 1].clone();
                    let listed = queue
                        .iter()
                        .map(|&stay| timeline.stays[stay as usize].point);
                    assert!(
                        listed.eq(iteration.frontier.iter().map(|node| node.point)),
                        "{place}"
                    );
                    queue.sort();
                    // A hierarchy lists only the side that is climbing.
                    let is_listed = |stay: &Stay| {
                        variant.algorithm() != Algorithm::Hierarchy
                            || stay.is_backward == expanded.is_backward
                    };
                    let waiting = (0..).zip(&timeline.stays).filter(|(_, stay)| {
                        is_listed(stay) && (stay.arrives..stay.leaves).contains(&step)
                    });
                    assert_eq!(
                        waiting.map(|(index, _)| index).collect::<Vec<u32>>(),
                        queue,
                        "{place}"
                    );
                }
            }
        }
    }
}
