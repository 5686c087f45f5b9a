//! How long a search goes on, and on how many threads.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::time::Duration;

use super::final_move::is_decided;
use super::search::Simulator;
use super::tree::Node;
use crate::agent::evaluator::{SearchSettings, Selection, Simulation};
use crate::agent::turn::Timer;
use crate::game::Ownership;
use crate::util::random::{self, derive_seed};
use crate::util::threads;

/// How many simulations run between checks of the clock, and how many between checks of whether the
/// choice could still change.
fn check_intervals(settings: SearchSettings) -> (u32, u32) {
    match settings.selection {
        Selection::Rave { .. } => (8, 256),
        // One forward pass of the network takes as long as many playouts.
        Selection::Puct { .. } => (1, 8),
    }
}

pub(super) struct SearchLimits<'a> {
    pub simulations: u32,
    pub timer: Timer<'a>,
    pub threads: usize,
    pub seed: u64,
    /// Only the move matters, so the search may end once that is decided.
    pub is_for_play: bool,
    pub report_every: Duration,
}

impl SearchLimits<'_> {
    /// Simulates until a limit is reached, and gives the ownership that was seen on the way.
    pub fn grow<'e>(
        &self,
        root: &Node,
        settings: SearchSettings,
        simulation: &(dyn Fn() -> Box<dyn Simulation + 'e> + Sync),
        report: &(dyn Fn(&dyn Simulation) + Sync),
    ) -> Option<Ownership> {
        let claimed = AtomicU32::new(0);
        let nodes = AtomicUsize::new(root.descendants());
        let (batch, round) = check_intervals(settings);
        let simulations = threads::run(self.threads, |thread| {
            let rng = random::seeded(derive_seed(self.seed, thread as u64));
            let mut simulator = Simulator::new(simulation(), settings, rng, root, &nodes);
            simulator.explores_more = !self.is_for_play;
            let mut report_at = self.report_every.as_secs_f64();
            loop {
                let first = claimed.fetch_add(batch, Relaxed);
                if first >= self.simulations {
                    return simulator.game;
                }
                for _ in first..self.simulations.min(first + batch) {
                    simulator.simulate();
                }
                let may_end_early = self.is_for_play && (first + batch).is_multiple_of(round);
                if self.timer.is_up()
                    || (may_end_early
                        && is_decided(root, settings.selection, self.left_after(first)))
                {
                    claimed.store(self.simulations, Relaxed);
                } else if thread == 0 && self.timer.seconds() >= report_at {
                    report_at = self.timer.seconds() + self.report_every.as_secs_f64();
                    report(&*simulator.game);
                }
            }
        });
        Ownership::gather(simulations.iter().map(|simulation| &**simulation))
    }

    /// How many simulations are still to come, going by their limit and by the clock at the pace so
    /// far.
    fn left_after(&self, done: u32) -> f64 {
        let by_count = f64::from(self.simulations - done);
        let Some(time) = self.timer.time else {
            return by_count;
        };
        by_count.min(f64::from(done) * (time.as_secs_f64() / self.timer.seconds() - 1.0))
    }
}
