//! The tables that cannot be updated after an edit, and building them on another thread.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use crate::maze::Maze;
use crate::search::algorithms::jump::JumpTable;
use crate::search::grid::steps::{Exits, Steps};
use crate::search::hierarchy::{Budget, Hierarchy, Preprocessed, Regions};
use crate::search::{Limit, Progress};

/// Which tables to build.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Wanted {
    pub jumps: bool,
    pub hierarchy: bool,
}

/// The tables of one state of a maze. Queries may read them while they are being built, and see
/// each as soon as it is whole.
#[derive(Debug, Default)]
pub(crate) struct StaticTables {
    pub jumps: OnceLock<JumpTable>,
    pub regions: OnceLock<Regions>,
    preprocessed: OnceLock<Preprocessed>,
    has_begun: AtomicBool,
    /// Tells a thread that is building the tables that nobody will read them.
    is_abandoned: AtomicBool,
}

impl StaticTables {
    /// Builds the tables, or waits for the thread that is doing so. `held` is the memory that the
    /// caller has already used from the budget.
    pub fn build(
        &self,
        steps: &Steps,
        wanted: Wanted,
        (budget, held): (Budget, usize),
        progress: Progress,
    ) {
        self.has_begun.store(true, Ordering::Relaxed);
        if wanted.jumps {
            self.jumps.get_or_init(|| JumpTable::new(steps));
        }
        if wanted.hierarchy {
            let regions = self.regions.get_or_init(|| Regions::of(steps.maze));
            self.preprocessed.get_or_init(|| {
                let budget = (budget, held + regions.bytes());
                Hierarchy::prepare(steps, regions, budget, (progress, &self.is_abandoned))
            });
        }
    }

    /// Builds each table on a new thread, from a copy of the maze, unless they are begun.
    pub fn build_in_background(
        self: &Arc<Self>,
        maze: &Maze,
        wanted: Wanted,
        budget: (Budget, usize),
    ) {
        if self.has_begun.swap(true, Ordering::Relaxed) {
            return;
        }
        let maze = Arc::new(maze.clone());
        let parts = [
            Wanted {
                jumps: false,
                ..wanted
            },
            Wanted {
                hierarchy: false,
                ..wanted
            },
        ];
        for part in parts.into_iter().filter(|&part| part != Wanted::default()) {
            let tables = Arc::clone(self);
            let maze = Arc::clone(&maze);
            let build = move || tables.build(&Exits::of(&maze).steps(&maze), part, budget, &|_| {});
            // Where there are no threads, as in a browser, queries go on without the tables.
            drop(std::thread::Builder::new().spawn(build));
        }
    }

    #[inline]
    pub fn has_begun(&self) -> bool {
        self.has_begun.load(Ordering::Relaxed)
    }

    pub fn has(&self, wanted: Wanted) -> bool {
        (!wanted.jumps || self.jumps.get().is_some())
            && (!wanted.hierarchy || self.preprocessed.get().is_some())
    }

    pub fn abandon(&self) {
        self.is_abandoned.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub fn hierarchy(&self) -> Option<&Hierarchy> {
        self.preprocessed.get()?.hierarchy.as_ref()
    }

    /// The limit of the budget that stopped preprocessing early, if one did.
    pub fn stopped_by(&self) -> Option<Limit> {
        self.preprocessed.get()?.stopped_by
    }

    pub fn bytes(&self) -> usize {
        self.jumps.get().map_or(0, JumpTable::bytes)
            + self.regions.get().map_or(0, Regions::bytes)
            + self.hierarchy().map_or(0, Hierarchy::bytes)
    }
}
