//! A record of when each point entered the frontier and when it left. From this, a page can show
//! the search at any step without running it again.
//!
//! Its size is proportional to the number of iterations, while a [trace](super::trace) grows with
//! the square of that number.

use crate::board::{Grid, Point};
use crate::maze::Maze;
use crate::search::grid::frontier::FrontierEntry;
use crate::search::grid::steps::STRAIGHT;
use crate::search::observer::Observer;
use crate::search::{Algorithm, SearchError, Variant};

/// Recording stops after the iteration that takes the timeline past this many entries.
const MAX_ENTRIES: usize = 2_000_000;
/// The order of the frontier is recorded only on mazes of up to this many points, and only until
/// `MAX_LISTED` entries have been listed.
const MAX_POINTS_TO_ORDER: usize = 64 * 64;
const MAX_LISTED: usize = 400_000;

/// One entry of the frontier: a point with one path to it. It is on the frontier after each of the
/// steps `arrives..leaves`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TimelineEntry {
    pub point: Point,
    pub parent: Option<Point>,
    pub g: f64,
    /// The searches count a diagonal step as a fraction that is near √2. This is `g` with the root itself.
    pub exact_g: f64,
    /// Only where it depends on more than the point.
    pub h: Option<f64>,
    pub arrives: u32,
    /// `u32::MAX` if the entry is still on the frontier when the search ends.
    pub leaves: u32,
    /// Whether it left by being expanded. If not, a cheaper path replaced it, or its round ended.
    pub is_expanded: bool,
    pub is_backward: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Timeline {
    /// All entries, in the order in which they were added to the frontier.
    pub entries: Vec<TimelineEntry>,
    /// The number of iterations that were recorded.
    pub steps: u32,
    /// For iterative deepening, the first step of each round after the first.
    pub rounds: Vec<u32>,
    /// The frontier after step 1, step 2, and so on, in its order, as indices of entries.
    pub queues: Vec<Vec<u32>>,
}

impl Timeline {
    pub fn of(variant: &Variant, maze: &Maze) -> Result<Self, SearchError> {
        let mut recorder = Recorder {
            maze,
            expanded_g: 0.0,
            timeline: Self::default(),
            latest: Grid::filled(maze.size(), [NONE; 2]),
            older_entry: Vec::new(),
            keeps_duplicates: variant.algorithm() == Algorithm::IdaStar && !maze.task().is_walk(),
            room_to_list: if maze.size().area() <= MAX_POINTS_TO_ORDER {
                MAX_LISTED
            } else {
                0
            },
            round_start: 0,
            is_backward: false,
            has_stopped: false,
        };
        variant.solver(maze)?.run(Some(&mut recorder));
        Ok(recorder.timeline)
    }
}

const NONE: u32 = u32::MAX;

struct Recorder<'a> {
    maze: &'a Maze,
    /// The exact `g` of the entry that was expanded last, which is mostly the parent of the next ones.
    expanded_g: f64,
    timeline: Timeline,
    /// For each point, its newest entry on the forward frontier and on the backward one.
    latest: Grid<[u32; 2]>,
    /// For each entry, the older entry for the same point that is still on the frontier. IDA* can
    /// have several entries for one point.
    older_entry: Vec<u32>,
    keeps_duplicates: bool,
    room_to_list: usize,
    /// The index of the first entry of this round.
    round_start: usize,
    is_backward: bool,
    has_stopped: bool,
}

impl Recorder<'_> {
    /// Adds the step from the parent as a trace does. A walker in fog or a shortcut counts another
    /// cost than that step's, and then the search's own `g` stands.
    fn exact_g(&self, point: Point, g: f64, parent: Option<Point>) -> f64 {
        let sum = parent.and_then(|parent| {
            let cost = self
                .maze
                .cost_f64(if self.is_backward { parent } else { point })?;
            Some(self.expanded_g + parent.distance(point) * cost)
        });
        sum.filter(|sum| (sum - g).abs() <= 1e-6 * g).unwrap_or(g)
    }

    /// Takes a point's newest entry off the frontier.
    fn take(&mut self, point: Point, is_expanded: bool) {
        let latest = &mut self.latest[point][usize::from(self.is_backward)];
        if let Some(entry) = self.timeline.entries.get_mut(*latest as usize) {
            entry.leaves = self.timeline.steps;
            entry.is_expanded = is_expanded;
            if is_expanded {
                self.expanded_g = entry.exact_g;
            }
            *latest = self.older_entry[*latest as usize];
        }
    }

    fn find(
        &self,
        FrontierEntry {
            point,
            g,
            is_backward,
        }: FrontierEntry,
    ) -> Option<u32> {
        let known = |entry: u32| (entry != NONE).then_some(entry);
        let latest = known(self.latest[point][usize::from(is_backward)]);
        std::iter::successors(latest, |&entry| known(self.older_entry[entry as usize]))
            .find(|&entry| self.timeline.entries[entry as usize].g == in_steps(g))
    }
}

fn in_steps(cost: f64) -> f64 {
    cost / STRAIGHT as f64
}

impl Observer for Recorder<'_> {
    fn reached(&mut self, point: Point, g: f64, parent: Option<Point>) {
        if self.has_stopped {
            return;
        } else if !self.keeps_duplicates {
            self.take(point, false);
        }
        let exact_g = self.exact_g(point, in_steps(g), parent);
        let Timeline {
            entries,
            steps,
            rounds,
            ..
        } = &mut self.timeline;
        let is_backward = self.is_backward;
        let arrives = (*steps).max(rounds.last().copied().unwrap_or(0));
        let latest = &mut self.latest[point][usize::from(is_backward)];
        self.older_entry
            .push(std::mem::replace(latest, entries.len() as u32));
        entries.push(TimelineEntry {
            point,
            parent,
            g: in_steps(g),
            exact_g,
            h: None,
            arrives,
            leaves: u32::MAX,
            is_expanded: false,
            is_backward,
        });
    }

    fn estimated(&mut self, h: f64) {
        if let Some(entry) = self
            .timeline
            .entries
            .last_mut()
            .filter(|_| !self.has_stopped)
        {
            entry.h = Some(h);
        }
    }

    fn expanded(&mut self, point: Point) {
        self.has_stopped |= self.timeline.entries.len() > MAX_ENTRIES;
        if !self.has_stopped {
            self.timeline.steps += 1;
            self.take(point, true);
        }
    }

    fn removed(&mut self, point: Point) {
        if !self.has_stopped {
            self.take(point, false);
        }
    }

    fn iteration_done(&mut self, frontier: &dyn Fn() -> Vec<FrontierEntry>) {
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
            entries,
            steps,
            rounds,
            ..
        } = &mut self.timeline;
        if *steps > 0 && !self.has_stopped {
            rounds.push(*steps + 1);
            for entry in &mut entries[self.round_start..] {
                entry.leaves = entry.leaves.min(*steps + 1);
                self.latest[entry.point] = [NONE; 2];
            }
            self.round_start = entries.len();
        }
    }

    fn switched_sides(&mut self) {
        self.is_backward = !self.is_backward;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::{Kind, Recipe};
    use crate::search::inspect::trace::Trace;

    #[test]
    fn every_step_of_a_timeline_is_that_of_the_trace() {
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
                let timeline = Timeline::of(variant, &maze).unwrap();
                let trace = Trace::of(variant, &maze, 400).unwrap();
                assert_eq!(u64::from(timeline.steps), trace.solution.iterations);
                for (step, iteration) in (1..).zip(&trace.iterations) {
                    let place = format!("{variant}, seed {seed}, step {step}");
                    let expanded = timeline
                        .entries
                        .iter()
                        .find(|entry| entry.is_expanded && entry.leaves == step)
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
                        .map(|&entry| timeline.entries[entry as usize].point);
                    assert!(
                        listed.eq(iteration.frontier.iter().map(|node| node.point)),
                        "{place}"
                    );
                    queue.sort();
                    // The hierarchy lists only the frontier of the side that is being searched.
                    let is_listed = |entry: &TimelineEntry| {
                        variant.algorithm() != Algorithm::Hierarchy
                            || entry.is_backward == expanded.is_backward
                    };
                    let waiting = (0..).zip(&timeline.entries).filter(|(_, entry)| {
                        is_listed(entry) && (entry.arrives..entry.leaves).contains(&step)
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
