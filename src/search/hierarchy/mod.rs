//! A contraction hierarchy on a subgoal graph, with hub labels. It preprocesses a map once, and
//! then finds shortest paths in microseconds.
//!
//! Each stage of preprocessing leaves less for a query to search:
//!
//! 1. **Connected components** (`regions.rs`) tell without a search whether there is a path.
//! 2. The **subgoal graph** (`subgoals.rs`) keeps only the points where a shortest path may turn.
//! 3. The **contraction hierarchy** (`contraction.rs`) removes the less important subgoals one by
//!    one, and adds shortcuts between their neighbours. The nodes that remain are the *core*.
//! 4. **Hub labels** (`hubs.rs`) give the cost between any two nodes of the core without a search.
//!    If they do not fit the budget, A* with **landmarks** (`landmarks.rs`) searches the core.
//!
//! A query (`query.rs`) searches upward from both ends to the core (`upward.rs`), crosses the core,
//! and unpacks the shortcuts that it used into points (`unpack.rs`).
//!
//! Any stage may stop early when its time or memory runs out (`budget.rs`). Queries are then
//! slower, but still find shortest paths.

mod budget;
mod contraction;
mod graph;
mod hub_order;
mod hubs;
mod labeling;
mod landmarks;
mod layout;
mod links;
mod pruned_search;
mod query;
mod regions;
mod replay;
mod subgoals;
#[cfg(test)]
mod tests;
mod turns;
mod unpack;
mod upward;
mod witness;

pub(crate) use budget::{Budget, Limit, Progress};
pub(crate) use query::Scratch;
pub(crate) use regions::Regions;

use std::sync::atomic::AtomicBool;

use super::grid::steps::Steps;
use crate::board::{Point, Size};
use budget::{BudgetTracker, Stage};
use graph::{Graph, Node};
use hubs::HubLabels;
use landmarks::Landmarks;
use subgoals::Subgoals;
use turns::TautHeadings;
use unpack::Unpacker;

#[derive(Debug)]
pub(crate) struct Hierarchy {
    subgoals: Subgoals,
    /// For each node, the directions of arrival from which a shortest path can continue.
    taut_headings: Vec<TautHeadings>,
    graph: Graph,
    unpacker: Unpacker,
    core_index: CoreIndex,
}

/// The data with which a query crosses the core.
#[derive(Debug)]
enum CoreIndex {
    HubLabels(HubLabels),
    Landmarks(Landmarks),
}

/// The result of preprocessing.
#[derive(Debug)]
pub(crate) struct Preprocessed {
    /// `None` if the budget had no room even for the subgoals.
    pub hierarchy: Option<Hierarchy>,
    pub stopped_by: Option<Limit>,
}

impl Hierarchy {
    /// Preprocesses a map. `used_bytes` is the memory that the caller has already used from the budget.
    pub fn prepare(
        steps: &Steps,
        regions: &Regions,
        (budget, used_bytes): (Budget, usize),
        (progress, is_abandoned): (Progress, &AtomicBool),
    ) -> Preprocessed {
        let mut tracker = BudgetTracker::new(budget, (progress, is_abandoned));
        tracker.add_used_bytes(used_bytes);
        let hierarchy = Self::build(steps, regions, wanted_core(steps.maze.size()), &mut tracker);
        progress(1.0);
        Preprocessed {
            hierarchy,
            stopped_by: tracker.stopped_by.into_inner(),
        }
    }

    fn build(
        steps: &Steps,
        regions: &Regions,
        wanted_core: usize,
        tracker: &mut BudgetTracker,
    ) -> Option<Self> {
        let (mut subgoals, points) = Subgoals::find(steps, tracker)?;
        tracker.add_used_bytes(subgoals.bytes());
        let links = subgoals.links(steps, &points, tracker)?;
        let taut_headings: Vec<TautHeadings> = (0..points.len() as Node)
            .map(|node| TautHeadings::at(node, &links, &points, steps))
            .collect();

        tracker.stage = Stage::Contraction;
        let (graph, vias) = contraction::contract(
            links,
            (&points, steps.maze.is_diagonal()),
            wanted_core,
            tracker,
        );
        let (graph, vias) = layout::by_tiles(graph, vias);
        let taut_headings = subgoals.renumber(&graph.points, taut_headings);
        drop(points);
        let mut unpacker = Unpacker::new(&graph, vias, steps.maze.is_diagonal());
        tracker.add_used_bytes(graph.bytes() + unpacker.bytes() + size_of_val(&*taut_headings));

        tracker.stage = Stage::HubLabels;
        let core_index = HubLabels::new(&graph, tracker).map_or_else(
            || {
                tracker.stage = Stage::Landmarks;
                CoreIndex::Landmarks(Landmarks::new(&graph, regions, tracker))
            },
            CoreIndex::HubLabels,
        );
        tracker.add_used_bytes(core_index.bytes());

        let mut by_importance: Vec<Node> = graph.core().collect();
        if let CoreIndex::HubLabels(hubs) = &core_index {
            by_importance.sort_by_key(|&node| hubs.number(&graph, node));
        }
        let bytes =
            (CACHE_BYTES_PER_POINT * steps.maze.size().area()).min(tracker.spare_bytes() / 2);
        let nodes = by_importance
            .into_iter()
            .chain((0..graph.first_in_core).rev());
        unpacker.cache_shortcuts(&graph, nodes, bytes / size_of::<Point>());
        Some(Self {
            subgoals,
            taut_headings,
            graph,
            unpacker,
            core_index,
        })
    }

    pub fn bytes(&self) -> usize {
        let Self {
            subgoals,
            taut_headings,
            graph,
            unpacker,
            core_index,
        } = self;
        subgoals.bytes()
            + size_of_val(&**taut_headings)
            + graph.bytes()
            + unpacker.bytes()
            + core_index.bytes()
    }
}

impl CoreIndex {
    fn bytes(&self) -> usize {
        match self {
            Self::HubLabels(hubs) => hubs.bytes(),
            Self::Landmarks(landmarks) => landmarks.bytes(),
        }
    }
}

/// The memory for caching unpacked shortcuts, in bytes for each point of the map.
const CACHE_BYTES_PER_POINT: usize = 6;

/// The size of core that contraction aims for. Reading labels is faster than an upward search, so
/// the core is left as large as is likely to fit the memory for labels.
fn wanted_core(size: Size) -> usize {
    (size.area() / 56).clamp(4096, 20_000)
}
