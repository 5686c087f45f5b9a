//! Prepare once, then answer in microseconds. Each stage leaves less for a query to search:
//!
//! 1. `regions` knows at once whether there is a path.
//! 2. `subgoals` keeps only the points where a shortest path may have to turn.
//! 3. `contraction` takes subgoals out, and joins their neighbours by shortcuts, for as long as that
//!    pays. Those that are left are the core.
//! 4. `hubs` lists, for each node of the core, a few nodes that all its shortest paths pass. Where
//!    those lists do not fit the budget, `landmarks` guides an A* through the core instead.
//!
//! `query` then climbs from both ends to the core and crosses it, and `courses` turns the edges that
//! it took back into points. Any stage may stop at the `budget`, and the answers stay optimal.

mod budget;
mod climb;
mod contraction;
mod courses;
mod graph;
mod hub_order;
mod hubs;
mod landmarks;
mod layout;
mod pruned_search;
mod query;
mod regions;
mod retell;
mod subgoals;
#[cfg(test)]
mod tests;
mod turns;
mod witness;

pub(crate) use budget::{Budget, Limit, Progress};
pub(crate) use query::Scratch;
pub(crate) use regions::Regions;

use super::grid::steps::Steps;
use crate::board::{Point, Size};
use budget::{Allowance, Stage};
use courses::Courses;
use graph::{Graph, Node};
use hubs::Hubs;
use landmarks::Landmarks;
use subgoals::Subgoals;
use turns::Arrivals;

#[derive(Debug)]
pub(crate) struct Hierarchy {
    subgoals: Subgoals,
    /// For each node.
    arrivals: Vec<Arrivals>,
    graph: Graph,
    courses: Courses,
    crossing: Crossing,
}

/// How a query gets across the core.
#[derive(Debug)]
enum Crossing {
    Hubs(Hubs),
    Landmarks(Landmarks),
}

/// What preparing came to.
pub(crate) struct Outcome {
    /// `None` if the budget had no room even for the subgoals.
    pub hierarchy: Option<Hierarchy>,
    pub stopped_by: Option<Limit>,
}

impl Hierarchy {
    /// `held` bytes of the budget are spent already.
    pub fn prepare(
        steps: &Steps,
        regions: &Regions,
        (budget, held): (Budget, usize),
        progress: Progress,
    ) -> Outcome {
        let mut allowance = Allowance::new(budget, progress);
        allowance.hold(held);
        let hierarchy = Self::within(
            steps,
            regions,
            wanted_core(steps.maze.size()),
            &mut allowance,
        );
        progress(1.0);
        Outcome {
            hierarchy,
            stopped_by: allowance.stopped_by.into_inner(),
        }
    }

    fn within(
        steps: &Steps,
        regions: &Regions,
        wanted_core: usize,
        allowance: &mut Allowance,
    ) -> Option<Self> {
        let (mut subgoals, points) = Subgoals::find(steps, allowance)?;
        allowance.hold(subgoals.bytes());
        let links = subgoals.links(steps, &points, allowance)?;
        let arrivals: Vec<Arrivals> = (0..points.len() as Node)
            .map(|node| Arrivals::at(node, &links, &points, steps))
            .collect();

        allowance.stage = Stage::Contraction;
        let (graph, vias) = contraction::contract(links, &points, wanted_core, allowance);
        let (graph, vias) = layout::by_tiles(graph, vias);
        let arrivals = subgoals.renumber(&graph.points, arrivals);
        drop(points);
        let mut courses = Courses::new(&graph, vias, steps.maze.is_diagonal());
        allowance.hold(graph.bytes() + courses.bytes() + size_of_val(&*arrivals));

        allowance.stage = Stage::Hubs;
        let crossing = Hubs::new(&graph, allowance).map_or_else(
            || {
                allowance.stage = Stage::Landmarks;
                Crossing::Landmarks(Landmarks::new(&graph, regions, allowance))
            },
            Crossing::Hubs,
        );
        allowance.hold(crossing.bytes());

        let mut busiest: Vec<Node> = graph.core().collect();
        if let Crossing::Hubs(hubs) = &crossing {
            busiest.sort_by_key(|&node| hubs.number(&graph, node));
        }
        let bytes =
            (WRITTEN_BYTES_A_POINT * steps.maze.size().area()).min(allowance.spare_bytes() / 2);
        let nodes = busiest.into_iter().chain((0..graph.first_in_core).rev());
        courses.write_out(&graph, nodes, bytes / size_of::<Point>());
        Some(Self {
            subgoals,
            arrivals,
            graph,
            courses,
            crossing,
        })
    }

    pub fn bytes(&self) -> usize {
        let Self {
            subgoals,
            arrivals,
            graph,
            courses,
            crossing,
        } = self;
        subgoals.bytes()
            + size_of_val(&**arrivals)
            + graph.bytes()
            + courses.bytes()
            + crossing.bytes()
    }
}

impl Crossing {
    fn bytes(&self) -> usize {
        match self {
            Self::Hubs(hubs) => hubs.bytes(),
            Self::Landmarks(landmarks) => landmarks.bytes(),
        }
    }
}

/// The memory for shortcuts that are written out.
const WRITTEN_BYTES_A_POINT: usize = 6;

/// Labels answer sooner than a climb does, so contraction stops as soon as they are likely to fit.
fn wanted_core(size: Size) -> usize {
    (size.area() / 56).clamp(4096, 20_000)
}
