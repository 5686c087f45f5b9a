//! Answers many queries on a map that may change, and finds out which algorithm does so fastest.
//!
//! No rule could tell beforehand. JPS is ten times as fast as A* on open ground, and slower among
//! scattered stones. A hierarchy takes from a tenth to twenty microseconds a point to prepare. So
//! the router measures: it prepares the tables on other threads once the queries are worth it, and
//! now and then puts one query to a second algorithm.

use super::dispatch::tables::{HeuristicFn, PreparedMaze};
use super::{Algorithm, Pathfinder, Progress, SearchError, Searcher, Solution, Variant};
use crate::board::Point;
use crate::maze::Maze;
use crate::util::Instant;

/// The algorithms that give the same costs, from the most prepared to the least. JPS+ is left out,
/// since what it gains on JPS seldom pays for its table before the hierarchy is ready.
const CANDIDATES: [Algorithm; 3] = [Algorithm::Hierarchy, Algorithm::Jps, Algorithm::AStar];
/// The *patience* is about what A* takes to search the whole map once. A shorter run of queries cannot
/// gain from preparing tables.
const PATIENCE_SECONDS_PER_POINT: f64 = 30e-9;
/// On a small map, the patience is that of a map with this many points.
const MIN_AREA: usize = 1 << 16;
/// A query that takes longer than this for each iteration and each point of its path was held up by
/// something else. Without this limit, one hiccup could change the paths of a run of a few queries.
const MAX_SECONDS_PER_STEP: f64 = 2e-6;
/// A rival that loses a trial waits this many times as long as the trial took it.
const PENALTY: f64 = 40.0;
/// A trial lasts for at least this many queries and this share of the patience, since a rival begins
/// with a cold cache.
const MIN_TRIAL_QUERIES: u32 = 3;
const MIN_TRIAL_SHARE: f64 = 0.125;
/// A rival takes over if its time in a trial is at most this share of the leader's.
const CLEARLY_AHEAD: f64 = 0.85;
/// A trial ends early once the rival has taken this many times as long as the leader.
const HOPELESS: f64 = 4.0;

pub(crate) struct Router {
    pub pathfinder: Pathfinder,
    own_heuristic: Option<Box<HeuristicFn>>,
    /// Whether the algorithm was named, so that there is nothing to choose.
    is_pinned: bool,
}

/// What one thread needs to ask a [`Router`].
pub(crate) struct Worker {
    searcher: Searcher,
    chooser: Chooser,
    answered: usize,
    /// How many queries are known to be coming in all.
    expected: usize,
}

impl Router {
    /// A router that chooses by itself. It has prepared nothing yet.
    pub fn choosing(map: Maze) -> Self {
        Self {
            pathfinder: Pathfinder::before_the_hierarchy(map),
            own_heuristic: None,
            is_pinned: false,
        }
    }

    /// A router that prepares for one variant now, and keeps to it.
    pub fn pinned(map: Maze, variant: &Variant, progress: Progress) -> Result<Self, SearchError> {
        let formula = variant.formula.clone();
        Ok(Self {
            pathfinder: Pathfinder::with_progress(map, variant.method, progress)?,
            own_heuristic: formula
                .map(|formula| Box::new(move |point, goal| formula.value(point, goal)) as _),
            is_pinned: true,
        })
    }

    /// `expected` is the number of queries that are known to be coming, on all threads together.
    pub fn worker(&self, expected: usize) -> Worker {
        let mut searcher = Searcher::new();
        searcher.allocate_for(self.pathfinder.prepared());
        let area = self.pathfinder.maze().size().area().max(MIN_AREA);
        Worker {
            searcher,
            chooser: Chooser::new(
                PATIENCE_SECONDS_PER_POINT * area as f64,
                self.is_cluttered(),
            ),
            answered: 0,
            expected,
        }
    }

    /// Whether so many stones are scattered over open ground that jumps will be short. This is only a
    /// guess at who should lead first, which matters to a run that is too short for trials.
    fn is_cluttered(&self) -> bool {
        let PreparedMaze { maze, tables, .. } = self.pathfinder.prepared();
        let steps = tables.steps(maze);
        let size = maze.size();
        let sample = (0..size.area())
            .step_by((size.area() / 500) | 1)
            .map(|index| size.point(index));
        let exits: Vec<u32> = sample
            .filter(|&point| maze.is_open(point))
            .map(|point| steps.exits(point).0.count_ones())
            .collect();
        // A point with seven of its eight exits lies off the corner of a stone, where a jump must stop.
        size.area() >= MIN_AREA / 4
            && 10 * exits.iter().filter(|&&count| count == 7).count() > exits.len()
    }

    /// Answers a query. Also returns the algorithm that answered.
    pub fn solve<'w>(
        &self,
        worker: &'w mut Worker,
        start: Point,
        goal: Point,
    ) -> Result<(&'w Solution, Algorithm), SearchError> {
        let Worker {
            searcher, chooser, ..
        } = worker;
        let mut time = |algorithm| {
            let prepared = PreparedMaze {
                algorithm,
                own_heuristic: self.own_heuristic.as_deref(),
                ..self.pathfinder.prepared()
            };
            let began = Instant::now();
            let solution = searcher.between(prepared, start, goal)?;
            let steps = solution.iterations + solution.path.len() as u64 + 1;
            Ok(began
                .elapsed()
                .as_secs_f64()
                .min(MAX_SECONDS_PER_STEP * steps as f64))
        };
        let algorithm = if self.is_pinned {
            let algorithm = self.pathfinder.algorithm();
            time(algorithm)?;
            algorithm
        } else {
            chooser.run(
                CANDIDATES.map(|one| self.pathfinder.can_answer_with(one)),
                time,
            )?
        };
        worker.answered += 1;
        let in_all = chooser.clock * worker.expected as f64 / worker.answered as f64;
        // The first queries run with a cold cache, so it takes some time to know the pace.
        let will_be_long =
            chooser.clock >= chooser.patience / 6.0 && in_all >= 2.0 * chooser.patience;
        if self.is_pinned || will_be_long || chooser.clock >= chooser.patience {
            self.pathfinder.prepare_if_due(searcher.solution.iterations);
        }
        Ok((&searcher.solution, algorithm))
    }
}

/// Keeps to the candidate that is fastest at present.
struct Chooser {
    patience: f64,
    /// The seconds that the answers have taken so far.
    clock: f64,
    /// The index of the most prepared candidate that could answer the last query.
    most_prepared: Option<usize>,
    leader: usize,
    rivals: [Rival; CANDIDATES.len()],
}

/// How a candidate has done against the leader, on the same queries, in its present trial.
#[derive(Clone, Copy, Default)]
struct Rival {
    /// The time on the clock from which it may be tried.
    due: f64,
    queries: u32,
    own_seconds: f64,
    leaders_seconds: f64,
}

impl Rival {
    fn due_at(due: f64) -> Self {
        Self {
            due,
            ..Self::default()
        }
    }
}

impl Chooser {
    fn new(patience: f64, begins_with_astar: bool) -> Self {
        Self {
            patience,
            clock: 0.0,
            most_prepared: None,
            leader: if begins_with_astar {
                CANDIDATES.len() - 1
            } else {
                0
            },
            rivals: [Rival::due_at(patience); _],
        }
    }

    /// Calls `time` to answer the query, and returns the algorithm of the last call. A trial adds
    /// one call before that.
    fn run<E>(
        &mut self,
        is_ready: [bool; CANDIDATES.len()],
        mut time: impl FnMut(Algorithm) -> Result<f64, E>,
    ) -> Result<Algorithm, E> {
        let mut ready = (0..CANDIDATES.len()).filter(|&index| is_ready[index]);
        // New tables are mostly faster, so they take over at once, and have time to warm up.
        let most_prepared = ready.clone().next().expect("A* is always ready");
        let are_new = self
            .most_prepared
            .replace(most_prepared)
            .is_some_and(|before| most_prepared < before);
        if are_new || !is_ready[self.leader] {
            self.lead_with(most_prepared);
        }
        let leader = CANDIDATES[self.leader];
        let rival =
            ready.find(|&index| index != self.leader && self.rivals[index].due <= self.clock);
        let trial = rival
            .map(|index| Ok((index, time(CANDIDATES[index])?)))
            .transpose()?;
        let seconds = time(leader)?;
        self.clock += seconds;
        if let Some((index, rivals_seconds)) = trial {
            self.judge(index, rivals_seconds, seconds);
        }
        Ok(leader)
    }

    fn judge(&mut self, index: usize, own_seconds: f64, leaders_seconds: f64) {
        let rival = &mut self.rivals[index];
        rival.queries += 1;
        rival.own_seconds += own_seconds;
        rival.leaders_seconds += leaders_seconds;
        let share = rival.own_seconds / rival.leaders_seconds;
        let min_seconds = MIN_TRIAL_SHARE * self.patience;
        let is_over = rival.own_seconds.max(rival.leaders_seconds) >= min_seconds
            && (rival.queries >= MIN_TRIAL_QUERIES || share >= HOPELESS);
        if is_over && share <= CLEARLY_AHEAD {
            self.lead_with(index);
        } else if is_over {
            *rival = Rival::due_at(self.clock + PENALTY * rival.own_seconds);
        }
    }

    fn lead_with(&mut self, index: usize) {
        self.leader = index;
        for rival in &mut self.rivals {
            *rival = Rival::due_at(rival.due.max(self.clock + self.patience));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::random;

    /// The seconds that a chooser takes for queries of random lengths, as a share of the best
    /// candidate's. `speeds` gives each candidate's seconds for a query of length 1.
    fn share_of_the_best(speeds: impl Fn(usize) -> [f64; 3]) -> f64 {
        let mut rng = random::seeded(1);
        let mut chooser = Chooser::new(1000.0, false);
        let (mut taken, mut least) = (0.0, 0.0);
        for query in 0..20_000 {
            let length = 1.0 + random::below(&mut rng, 50) as f64;
            let speeds = speeds(query);
            let time = |algorithm| {
                let seconds =
                    length * speeds[CANDIDATES.iter().position(|&one| one == algorithm).unwrap()];
                taken += seconds;
                Ok::<_, ()>(seconds)
            };
            chooser.run(speeds.map(f64::is_finite), time).unwrap();
            least += length * speeds.into_iter().fold(f64::INFINITY, f64::min);
        }
        taken / least
    }

    #[test]
    fn the_chooser_comes_near_the_fastest_whichever_that_is() {
        const NOT_READY: f64 = f64::INFINITY;
        for speeds in [
            [1.0, 5.0, 100.0],
            [4.0, 2.0, 60.0],
            [9.0, 2.0, 1.0],
            [NOT_READY, 2.0, 1.0],
            [1.0, NOT_READY, 300.0],
        ] {
            let share = share_of_the_best(|_| speeds);
            assert!(share < 1.15, "{speeds:?}: {share}");
        }
        let changing = |query| match query / 5000 {
            0 => [NOT_READY, 2.0, 1.0],
            1 => [0.1, 2.0, 1.0],
            2 => [NOT_READY, NOT_READY, 1.0],
            _ => [NOT_READY, 0.2, 1.0],
        };
        assert!(share_of_the_best(changing) < 1.15);
    }
}
