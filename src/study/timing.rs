//! Times searches so that their times can be compared.
//!
//! One run of a quick search says little. The first run pays for cold caches, any run can be
//! interrupted by another program, and a few microseconds are too short for some clocks. So each
//! search first warms up, and is then timed in several batches of runs. The searches take turns,
//! so that a slow moment of the machine falls on all of them.

use std::time::Duration;

const IS_IN_BROWSER: bool = cfg!(target_family = "wasm");

/// A batch repeats its search for at least this long. A browser's clock moves in steps of 0.1 ms
/// or 1 ms.
const MIN_BATCH_TIME: Duration = Duration::from_micros(if IS_IN_BROWSER { 1000 } else { 15 });
/// This ends a batch even if the clock does not move at all.
const MAX_RUNS_IN_A_BATCH: u32 = 10_000;
/// With three batches, one that was interrupted cannot be the median.
const MIN_BATCHES: usize = 3;
/// A browser takes fewer, because somebody is drawing there and waits for the answer.
const MAX_BATCHES: usize = if IS_IN_BROWSER { 5 } else { 9 };
/// A search that takes this long is run only twice, since people would notice the wait for more.
const LONG_RUN: Duration = Duration::from_millis(10);
/// A search is run only once if it takes this long and has [`MANY_ITERATIONS`] to show for it.
/// The time alone would not do: the first run of a quick search can be interrupted for as long.
const VERY_LONG_RUN: Duration = Duration::from_millis(100);
const MANY_ITERATIONS: u64 = 100_000;

/// The least noise that is assumed on each side of a median, as a fraction of it. The batches of
/// one process can agree closely, and still differ this much from those of the next process.
const MIN_NOISE: f64 = 0.05;
/// The noise that is assumed for a long search, which has too few runs to show their spread.
const LONG_RUN_NOISE: f64 = 0.12;

/// How long one run of a search takes, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Timing {
    pub seconds: f64,
    /// The range within which another measurement would probably fall.
    low: f64,
    high: f64,
}

impl Timing {
    /// The median of some batches, with their lower and upper quartiles as its range.
    pub(super) fn of_batches(seconds: &[f64]) -> Self {
        let mut sorted = seconds.to_vec();
        sorted.sort_by(f64::total_cmp);
        let median = sorted[(sorted.len() - 1) / 2];
        let quarter = sorted.len() / 4;
        // The slowest batch is always left out, because it may have been interrupted.
        let upper_quartile = sorted[sorted.len() - 1 - quarter.max(1)];
        Self {
            seconds: median,
            low: sorted[quarter].min(median * (1.0 - MIN_NOISE)),
            high: upper_quartile.max(median * (1.0 + MIN_NOISE)),
        }
    }

    fn of_long_run(seconds: f64) -> Self {
        let noise = seconds * LONG_RUN_NOISE;
        Self {
            seconds,
            low: seconds - noise,
            high: seconds + noise,
        }
    }

    /// Whether this is quicker than `other` by more than the noise in the two measurements.
    pub fn is_quicker_than(self, other: Self) -> bool {
        self.high < other.low
    }
}

/// Times each of the searches. `run` runs one of them once and returns its iterations, and `clock`
/// reads the time since any fixed moment.
pub(super) fn time_in_turns<Search>(
    searches: &mut [Search],
    run: impl Fn(&mut Search) -> u64,
    clock: impl Fn() -> Duration,
) -> Vec<Timing> {
    let mut measurements: Vec<Measurement> = searches
        .iter_mut()
        .map(|search| Measurement {
            warm_up: Batch::run(|| run(search), &clock),
            batches: vec![],
        })
        .collect();
    for _ in 0..MAX_BATCHES {
        for (search, measurement) in searches.iter_mut().zip(&mut measurements) {
            if !measurement.is_complete() {
                measurement.batches.push(Batch::run(|| run(search), &clock));
            }
        }
    }
    measurements.iter().map(Measurement::timing).collect()
}

/// Runs of one search, one straight after another.
struct Batch {
    time: Duration,
    runs: u32,
    /// The iterations of one run.
    iterations: u64,
}

impl Batch {
    /// A batch ends just after the clock has moved, and the next one begins there. So even a
    /// coarse clock measures a batch well.
    fn run(mut search: impl FnMut() -> u64, clock: impl Fn() -> Duration) -> Self {
        let began = clock();
        let mut batch = Self {
            time: Duration::ZERO,
            runs: 0,
            iterations: 0,
        };
        while batch.time < MIN_BATCH_TIME && batch.runs < MAX_RUNS_IN_A_BATCH {
            // Reading the clock takes time too, so a long batch reads it less and less often.
            for _ in 0..=batch.runs / 16 {
                batch.iterations = search();
                batch.runs += 1;
            }
            batch.time = clock().saturating_sub(began);
        }
        batch
    }

    fn time_of_a_run(&self) -> Duration {
        self.time / self.runs
    }
}

/// The batches of one search so far.
struct Measurement {
    warm_up: Batch,
    batches: Vec<Batch>,
}

impl Measurement {
    /// The time of a run, if the search has proved to be a long one. Of two runs the quicker one
    /// counts, because an interruption can only make a run slower.
    fn long_run(&self) -> Option<Duration> {
        let first = self.warm_up.time_of_a_run();
        let Some(second) = self.batches.first().map(Batch::time_of_a_run) else {
            let is_very_long = first >= VERY_LONG_RUN && self.warm_up.iterations >= MANY_ITERATIONS;
            return is_very_long.then_some(first);
        };
        Some(first.min(second)).filter(|&time| time >= LONG_RUN)
    }

    fn is_complete(&self) -> bool {
        let time_spent: Duration = self.batches.iter().map(|batch| batch.time).sum();
        self.long_run().is_some() || (self.batches.len() >= MIN_BATCHES && time_spent >= LONG_RUN)
    }

    fn timing(&self) -> Timing {
        if let Some(time) = self.long_run() {
            return Timing::of_long_run(time.as_secs_f64());
        }
        let seconds_of_a_run = |batch: &Batch| batch.time.as_secs_f64() / f64::from(batch.runs);
        Timing::of_batches(
            &self
                .batches
                .iter()
                .map(seconds_of_a_run)
                .collect::<Vec<_>>(),
        )
    }
}

#[cfg(test)]
mod tests {
    use std::cell::{Cell, RefCell};

    use super::*;

    /// Searches that only move a fake clock forward.
    struct Simulation {
        timings: Vec<Timing>,
        /// The number of the search that made each run, in order.
        runs: Vec<usize>,
    }

    impl Simulation {
        /// `micros` gives the time of a run from the number of its search and the number of runs
        /// before it. The clock moves in steps of `tick` microseconds.
        fn run(iterations: &[u64], tick: u64, micros: impl Fn(usize, usize) -> u64) -> Self {
            let now = Cell::new(0);
            let runs = RefCell::new(Vec::new());
            let run = |&mut search: &mut usize| {
                now.set(now.get() + micros(search, runs.borrow().len()));
                runs.borrow_mut().push(search);
                iterations[search]
            };
            let clock = || Duration::from_micros(now.get() / tick * tick);
            let mut searches: Vec<usize> = (0..iterations.len()).collect();
            let timings = time_in_turns(&mut searches, run, clock);
            Self {
                timings,
                runs: runs.take(),
            }
        }

        fn micros(&self) -> Vec<u64> {
            self.timings
                .iter()
                .map(|timing| (timing.seconds * 1e6).round() as u64)
                .collect()
        }
    }

    #[test]
    fn the_searches_warm_up_and_then_take_turns() {
        let mut simulation = Simulation::run(&[80, 136], 1, |search, _| [2, 3][search]);
        assert_eq!(simulation.micros(), [2, 3]);
        simulation.runs.dedup();
        assert_eq!(simulation.runs, [0, 1].repeat(1 + MAX_BATCHES));
    }

    #[test]
    fn no_interrupted_run_changes_the_result_not_even_the_first() {
        for usual in [[2, 3], [4000, 6000]] {
            let runs = Simulation::run(&[80, 136], 1, |search, _| usual[search])
                .runs
                .len();
            for interrupted in 0..runs {
                let simulation = Simulation::run(&[80, 136], 1, |search, run| {
                    if run == interrupted {
                        500_000
                    } else {
                        usual[search]
                    }
                });
                assert_eq!(simulation.micros(), usual, "run {interrupted}");
                assert!(simulation.timings[0].is_quicker_than(simulation.timings[1]));
            }
        }
    }

    #[test]
    fn a_coarse_clock_measures_a_search_of_a_few_microseconds() {
        let simulation = Simulation::run(&[80, 136], 1000, |search, _| [7, 14][search]);
        for (timing, expected) in simulation.timings.iter().zip([7e-6, 14e-6]) {
            assert!((timing.seconds / expected - 1.0).abs() < 0.07, "{timing:?}");
        }
    }

    #[test]
    fn a_clock_that_stands_still_does_not_hang_the_timing() {
        assert_eq!(Simulation::run(&[80], 1, |_, _| 0).micros(), [0]);
    }

    #[test]
    fn a_long_search_runs_twice_and_a_very_long_one_once() {
        let long = Simulation::run(&[500_000], 1, |_, run| [40_000, 30_000][run]);
        assert_eq!((long.runs.len(), long.micros()), (2, vec![30_000]));
        let very_long = Simulation::run(&[5_000_000], 1, |_, _| 300_000);
        assert_eq!(
            (very_long.runs.len(), very_long.micros()),
            (1, vec![300_000])
        );
    }

    #[test]
    fn times_within_the_noise_are_equal() {
        let steady = |seconds: f64| Timing::of_batches(&[seconds; 9]);
        assert!(steady(10.0).is_quicker_than(steady(12.0)));
        assert!(!steady(12.0).is_quicker_than(steady(10.0)));
        assert!(!steady(10.0).is_quicker_than(steady(10.5)));
        let scattered = Timing::of_batches(&[9.0, 9.0, 10.0, 12.0, 15.0, 16.0, 18.0, 20.0, 25.0]);
        assert_eq!(scattered.seconds, 15.0);
        assert!(!steady(10.0).is_quicker_than(scattered));
    }
}
