//! Chooses the fastest algorithm by champion–challenger trials.
//!
//! The champion answers every query. Now and then a challenger is given the same queries, and takes
//! over if it is clearly faster.

use crate::search::Algorithm;

/// The algorithms that give the same costs, from the most prepared to the least. JPS+ is left out,
/// since what it gains on JPS seldom pays for its table before the hierarchy is ready.
pub(super) const CANDIDATES: [Algorithm; 3] =
    [Algorithm::Hierarchy, Algorithm::Jps, Algorithm::AStar];
/// A challenger that loses a trial waits this many times as long as the trial took it.
const PENALTY: f64 = 40.0;
/// A trial lasts for at least this many queries and this share of a full search, since a challenger begins
/// with a cold cache.
const MIN_TRIAL_QUERIES: u32 = 3;
const MIN_TRIAL_SHARE: f64 = 0.125;
/// A challenger takes over if its time in a trial is at most this share of the champion's.
const CLEARLY_AHEAD: f64 = 0.85;
/// A trial ends early once the challenger has taken this many times as long as the champion.
const HOPELESS: f64 = 4.0;

/// Keeps to the candidate that is fastest at present.
pub(super) struct Chooser {
    /// About what A* takes to search the whole map once.
    full_search_seconds: f64,
    /// The seconds that the answers have taken so far.
    clock: f64,
    /// The index of the most prepared candidate that could answer the last query.
    most_prepared: Option<usize>,
    champion: usize,
    challengers: [Challenger; CANDIDATES.len()],
}

/// How a candidate has done against the champion, on the same queries, in its present trial.
#[derive(Clone, Copy, Default)]
struct Challenger {
    /// The time on the clock from which it may be tried.
    due: f64,
    queries: u32,
    own_seconds: f64,
    champions_seconds: f64,
}

impl Challenger {
    fn due_at(due: f64) -> Self {
        Self {
            due,
            ..Self::default()
        }
    }
}

impl Chooser {
    pub fn new(full_search_seconds: f64, begins_with_astar: bool) -> Self {
        Self {
            full_search_seconds,
            clock: 0.0,
            most_prepared: None,
            champion: if begins_with_astar {
                CANDIDATES.len() - 1
            } else {
                0
            },
            challengers: [Challenger::due_at(full_search_seconds); _],
        }
    }

    /// Calls `time` to answer the query, and returns the algorithm of the last call. A trial adds
    /// one call before that.
    pub fn run<E>(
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
        if are_new || !is_ready[self.champion] {
            self.promote(most_prepared);
        }
        let champion = CANDIDATES[self.champion];
        let challenger = ready
            .find(|&index| index != self.champion && self.challengers[index].due <= self.clock);
        let trial = challenger
            .map(|index| Ok((index, time(CANDIDATES[index])?)))
            .transpose()?;
        let seconds = time(champion)?;
        self.clock += seconds;
        if let Some((index, challengers_seconds)) = trial {
            self.judge(index, challengers_seconds, seconds);
        }
        Ok(champion)
    }

    /// Whether there are enough queries to gain from preparing tables. `expected_for_each` is how
    /// many are known to be coming in all, for each one that has been answered.
    pub fn is_worth_preparing(&self, expected_for_each: f64) -> bool {
        let full_searches = self.clock / self.full_search_seconds;
        // The first queries run with a cold cache, so it takes some time to know the pace.
        let will_be_long = full_searches >= 1.0 / 6.0 && full_searches * expected_for_each >= 2.0;
        will_be_long || full_searches >= 1.0
    }

    fn judge(&mut self, index: usize, own_seconds: f64, champions_seconds: f64) {
        let challenger = &mut self.challengers[index];
        challenger.queries += 1;
        challenger.own_seconds += own_seconds;
        challenger.champions_seconds += champions_seconds;
        let share = challenger.own_seconds / challenger.champions_seconds;
        let min_seconds = MIN_TRIAL_SHARE * self.full_search_seconds;
        let is_over = challenger.own_seconds.max(challenger.champions_seconds) >= min_seconds
            && (challenger.queries >= MIN_TRIAL_QUERIES || share >= HOPELESS);
        if is_over && share <= CLEARLY_AHEAD {
            self.promote(index);
        } else if is_over {
            *challenger = Challenger::due_at(self.clock + PENALTY * challenger.own_seconds);
        }
    }

    fn promote(&mut self, index: usize) {
        self.champion = index;
        for challenger in &mut self.challengers {
            *challenger =
                Challenger::due_at(challenger.due.max(self.clock + self.full_search_seconds));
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
