//! Iterative deepening on any problem, by the rules of `algorithms/deepening.rs`.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Outcome, Problem, Search, Watcher, checked_cost};
use crate::search::{MAX_DEEPENING_ITERATIONS, SearchError};

type Ending<State> = Result<Outcome<State>, SearchError>;

/// Each round goes one step deeper, and skips a state that it has reached in as few steps.
pub(super) fn iddfs<P: Problem>(
    search: &Search<P>,
    watcher: Option<&mut dyn Watcher<P::State>>,
) -> Ending<P::State> {
    let mut rounds = Rounds::new(search, watcher);
    let mut seen_before = 0;
    for limit in 0.. {
        let mut depths = FxHashMap::from_iter([(search.problem.start(), 0)]);
        let outcome = rounds.round(limit as f64, |children, _| {
            children.retain(|child| {
                let is_new = child.depth <= limit
                    && depths
                        .get(&child.state)
                        .is_none_or(|&known| child.depth < known);
                if is_new {
                    depths.insert(child.state.clone(), child.depth);
                }
                is_new
            });
        })?;
        match outcome {
            Some(outcome) => return Ok(outcome),
            None if depths.len() == seen_before => break,
            None => seen_before = depths.len(),
        }
    }
    Ok(Outcome::not_found(rounds.iterations, false))
}

/// Each round has a bound on `f = g + h`: the lowest `f` that the round before turned away.
pub(super) fn idastar<P: Problem>(
    search: &Search<P>,
    watcher: Option<&mut dyn Watcher<P::State>>,
) -> Ending<P::State> {
    let mut rounds = Rounds::new(search, watcher);
    let f = |entry: &Entry<P::State>| entry.g + search.h(&entry.state);
    let mut next_bound = Some(search.h(&search.problem.start()));
    while let Some(bound) = next_bound.take() {
        let outcome = rounds.round(bound, |children, on_path| {
            children.retain(|child| match f(child) {
                _ if on_path.contains(&child.state) => false,
                f if f <= bound => true,
                f => {
                    next_bound = Some(next_bound.map_or(f, |lowest| lowest.min(f)));
                    false
                }
            });
            // The last is tried first: that is the lowest `f`, and of equals the first in order.
            children.sort_by(|a, b| f(a).total_cmp(&f(b)));
            children.reverse();
        })?;
        if let Some(outcome) = outcome {
            return Ok(outcome);
        }
    }
    Ok(Outcome::not_found(rounds.iterations, false))
}

struct Entry<State> {
    state: State,
    g: f64,
    depth: usize,
}

struct Rounds<'a, 'w, P: Problem> {
    search: &'a Search<'a, P>,
    watcher: Option<&'w mut dyn Watcher<P::State>>,
    iterations: u64,
}

impl<'a, 'w, P: Problem> Rounds<'a, 'w, P> {
    fn new(search: &'a Search<P>, watcher: Option<&'w mut dyn Watcher<P::State>>) -> Self {
        Self {
            search,
            watcher,
            iterations: 0,
        }
    }

    /// Runs one depth-first search. `choose` is given a state's children and the states on the path,
    /// and leaves the children to push. Returns `None` if the stack runs empty.
    fn round(
        &mut self,
        limit: f64,
        mut choose: impl FnMut(&mut Vec<Entry<P::State>>, &FxHashSet<P::State>),
    ) -> Result<Option<Outcome<P::State>>, SearchError> {
        let search = self.search;
        let max_iterations = MAX_DEEPENING_ITERATIONS.min(search.method.max_states as u64);
        let describe = |entry: &Entry<P::State>, path: &[P::State]| {
            let parent = entry.depth.checked_sub(1).map(|depth| &path[depth]);
            search.describe(&entry.state, entry.g, parent)
        };
        let mut stack = vec![Entry {
            state: search.problem.start(),
            g: 0.0,
            depth: 0,
        }];
        let mut path = Vec::new();
        let mut on_path = FxHashSet::default();
        let mut children = Vec::new();
        if let Some(watcher) = &mut self.watcher {
            watcher.round_began(limit);
            watcher.reached(describe(&stack[0], &path));
        }
        while let Some(entry) = stack.pop() {
            let is_goal = search.problem.is_goal(&entry.state);
            if self.iterations == max_iterations && !is_goal {
                return Ok(Some(Outcome::not_found(self.iterations, true)));
            }
            for left in path.drain(entry.depth..) {
                on_path.remove(&left);
            }
            path.push(entry.state.clone());
            on_path.insert(entry.state.clone());
            self.iterations += 1;

            if !is_goal {
                for (state, step) in search.problem.successors(&entry.state) {
                    children.push(Entry {
                        state,
                        g: entry.g + checked_cost(step)?,
                        depth: entry.depth + 1,
                    });
                }
                choose(&mut children, &on_path);
            }
            let first_child = stack.len();
            stack.append(&mut children);
            if let Some(watcher) = &mut self.watcher {
                watcher.expanded(describe(&entry, &path));
                for child in &stack[first_child..] {
                    watcher.reached(describe(child, &path));
                }
                watcher.iteration_done(&|| {
                    stack
                        .iter()
                        .rev()
                        .map(|entry| describe(entry, &path))
                        .collect()
                });
            }
            if is_goal {
                return Ok(Some(Outcome::found(path, entry.g, self.iterations)));
            }
        }
        Ok(None)
    }
}
