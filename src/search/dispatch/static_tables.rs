//! The tables that cannot be updated after an edit, and building them on another thread.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use crate::maze::Maze;
use crate::search::algorithms::jump::JumpTable;
use crate::search::grid::steps::{Exits, Steps};
use crate::search::hierarchy::{Budget, Hierarchy, Preprocessed, Regions};
use crate::search::{Limit, Progress};

/// The static table that a method needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Table {
    Jumps,
    Hierarchy,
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
    /// Builds a table, or waits for the thread that is doing so. `used_bytes` is the memory that the
    /// caller has already used from the budget.
    pub fn build(
        &self,
        steps: &Steps,
        table: Table,
        budget: Budget,
        used_bytes: usize,
        progress: Progress,
    ) {
        self.has_begun.store(true, Ordering::Relaxed);
        if table == Table::Jumps {
            self.jumps.get_or_init(|| JumpTable::new(steps));
            return;
        }
        let regions = self.regions.get_or_init(|| Regions::of(steps.maze));
        self.preprocessed.get_or_init(|| {
            let budget = (budget, used_bytes + regions.bytes());
            Hierarchy::prepare(steps, regions, budget, (progress, &self.is_abandoned))
        });
    }

    /// Builds a table on a new thread, from a copy of the maze, unless it is begun.
    pub fn build_in_background(
        self: &Arc<Self>,
        maze: &Maze,
        table: Table,
        budget: Budget,
        used_bytes: usize,
    ) {
        if self.has_begun.swap(true, Ordering::Relaxed) {
            return;
        }
        let tables = Arc::clone(self);
        let maze = maze.clone();
        let build = move || {
            tables.build(
                &Exits::of(&maze).steps(&maze),
                table,
                budget,
                used_bytes,
                &|_| {},
            )
        };
        // Where there are no threads, as in a browser, queries go on without the table.
        drop(std::thread::Builder::new().spawn(build));
    }

    #[inline]
    pub fn has_begun(&self) -> bool {
        self.has_begun.load(Ordering::Relaxed)
    }

    pub fn has_finished(&self) -> bool {
        self.jumps.get().is_some() || self.preprocessed.get().is_some()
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
