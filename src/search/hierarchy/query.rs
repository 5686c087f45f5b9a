//! A query: search upward from both ends, find the cheapest place where the two searches meet, and
//! unpack the path.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Node, Side};
use super::hubs::HubLabels;
use super::landmarks::Landmarks;
use super::subgoals::{line_cost, line_length};
use super::upward::{INFINITE_COST, INITIAL_CAPACITY, Parent, UpwardSearch};
use super::{CoreIndex, Hierarchy};
use crate::board::Point;
use crate::search::grid::goals::AnyOf;
use crate::search::grid::steps::{Cost, Steps};

/// The memory that queries reuse.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub(super) forward: UpwardSearch,
    pub(super) backward: UpwardSearch,
    /// For each hub, the cheapest path to it from the start. The high bits hold the cost, and the
    /// low bits the index of the access node that the path uses.
    to_hubs: Vec<u64>,
    /// The frontier of A* in the core: `f`, `g` and the node.
    frontier: BinaryHeap<Reverse<(Cost, Reverse<Cost>, Node)>>,
    edges: Vec<u32>,
    /// Whether a direct line answered the last query, so that there was no upward search.
    pub(super) was_line: bool,
}

impl Scratch {
    pub fn reset_for(
        &mut self,
        Hierarchy {
            graph, core_index, ..
        }: &Hierarchy,
    ) {
        self.forward.restart(graph.points.len());
        self.backward.restart(graph.points.len());
        self.edges.clear();
        self.edges.reserve(INITIAL_CAPACITY);
        if matches!(core_index, CoreIndex::HubLabels(_)) && self.to_hubs.len() < graph.core().len()
        {
            self.to_hubs
                .resize(graph.core().len(), INFINITE_COST << ACCESS_NODE_BITS);
        }
    }
}

/// The best path found so far from the start to a goal.
#[derive(Clone, Copy)]
struct Best {
    cost: Cost,
    meeting: Option<Meeting>,
}

/// How the two halves of a path meet: by a direct line, at a node that was reached from both ends
/// (by the upward searches, or by A* in the core), or through a hub in the core.
#[derive(Clone, Copy)]
enum Meeting {
    Line {
        goal: Point,
    },
    AtNode(Node),
    ByHub {
        entry_node: Node,
        hub: u16,
        exit_node: Node,
    },
}

impl Best {
    #[inline]
    fn offer(&mut self, cost: Cost, meeting: Meeting) {
        if cost < self.cost {
            *self = Self {
                cost,
                meeting: Some(meeting),
            };
        }
    }
}

/// An entry of `to_hubs` holds a cost, and in this many low bits the index of the core node where
/// the path enters the core.
const ACCESS_NODE_BITS: u32 = u16::BITS;

impl Hierarchy {
    /// Writes a shortest path to the nearest goal into `path`. Returns its cost, if there is a
    /// path, and the number of iterations.
    pub(crate) fn search(
        &self,
        steps: &Steps,
        (start, goals): (Point, &[Point]),
        scratch: &mut Scratch,
        path: &mut Vec<Point>,
    ) -> (Option<Cost>, u64) {
        let mut best = Best {
            cost: INFINITE_COST,
            meeting: None,
        };
        for &goal in goals
            .iter()
            .filter(|&&goal| self.subgoals.is_line_clear(steps, start, goal))
        {
            best.offer(
                line_cost(steps, Side::Forward, start, goal),
                Meeting::Line { goal },
            );
        }
        scratch.reset_for(self);
        // A clear line is a shortest path, unless another goal is nearer or other terrain is
        // cheaper.
        scratch.was_line = best.meeting.is_some() && goals.len() == 1 && !steps.has_terrain;
        if !scratch.was_line {
            scratch.forward.run(self, steps, Side::Forward, &[start]);
            scratch.backward.run(self, steps, Side::Backward, goals);
            let Scratch {
                forward, backward, ..
            } = &*scratch;
            for &(node, _) in &forward.parents {
                best.offer(
                    forward.cost(node) + backward.cost(node),
                    Meeting::AtNode(node),
                );
            }
            let goals = AnyOf::new(goals);
            let lower_bound = |side, node: Node| {
                let point = self.graph.points[node as usize];
                let to_goal = |goal| line_length(steps, point, goal);
                match side {
                    Side::Forward => goals.targets(point).map(to_goal).min().unwrap_or(0),
                    Side::Backward => line_length(steps, start, point),
                }
            };
            match &self.core_index {
                CoreIndex::HubLabels(hubs) => {
                    self.cross_by_hubs(hubs, lower_bound, scratch, &mut best)
                }
                CoreIndex::Landmarks(landmarks) => {
                    self.cross_by_astar(landmarks, lower_bound, scratch, &mut best)
                }
            }
        }
        if let Some(meeting) = best.meeting {
            self.write_path(start, meeting, scratch, path);
        }
        let expanded = scratch.forward.expanded.len() + scratch.backward.expanded.len();
        (
            best.meeting.map(|_| best.cost),
            if scratch.was_line {
                1
            } else {
                (1 + goals.len() + expanded) as u64
            },
        )
    }

    /// Crosses the core with the hub labels. `lower_bound` gives the cost on an empty board between
    /// a node and the end that a side is heading for.
    fn cross_by_hubs(
        &self,
        hubs: &HubLabels,
        lower_bound: impl Fn(Side, Node) -> Cost,
        scratch: &mut Scratch,
        best: &mut Best,
    ) {
        const MANY_ACCESS_NODES: usize = 40;
        let graph = &self.graph;
        let Scratch {
            forward,
            backward,
            to_hubs,
            ..
        } = scratch;
        let at_least = |search: &UpwardSearch, side, access_node| {
            search.cost(access_node) + lower_bound(side, access_node)
        };
        // First join the most promising access node of each side. The cost of that path rules out
        // most of the access nodes that lie in the wrong direction.
        if forward.access_nodes.len().min(backward.access_nodes.len()) >= MANY_ACCESS_NODES {
            let likeliest =
                [(&*forward, Side::Forward), (&*backward, Side::Backward)].map(|(search, side)| {
                    search
                        .access_nodes
                        .iter()
                        .copied()
                        .min_by_key(|&access_node| at_least(search, side, access_node))
                });
            self.join_access_nodes(
                hubs,
                (forward, likeliest[0].as_slice()),
                (backward, likeliest[1].as_slice()),
                to_hubs,
                best,
            );
            for (search, side) in [
                (&mut *forward, Side::Forward),
                (&mut *backward, Side::Backward),
            ] {
                search.retain_access_nodes(|access_node, cost| {
                    cost + lower_bound(side, access_node) <= best.cost
                });
            }
        }
        for (search, side) in [
            (&mut *forward, Side::Forward),
            (&mut *backward, Side::Backward),
        ] {
            search.prune_access_nodes(graph, side);
            hubs.prefetch(graph, side, &search.access_nodes);
            search.expanded.extend(&search.access_nodes);
        }
        self.join_access_nodes(
            hubs,
            (forward, &forward.access_nodes),
            (backward, &backward.access_nodes),
            to_hubs,
            best,
        );
    }

    /// Finds the cheapest hub that is shared by the labels of a forward and a backward access node.
    fn join_access_nodes(
        &self,
        hubs: &HubLabels,
        (forward, entry_nodes): (&UpwardSearch, &[Node]),
        (backward, exit_nodes): (&UpwardSearch, &[Node]),
        to_hubs: &mut [u64],
        best: &mut Best,
    ) {
        let graph = &self.graph;
        for (index, &access_node) in (0..).zip(entry_nodes) {
            let to_access_node = forward.cost(access_node) << ACCESS_NODE_BITS | index;
            for entry in hubs.label(graph, Side::Forward, access_node) {
                let packed = &mut to_hubs[usize::from(entry.hub)];
                *packed =
                    (*packed).min(to_access_node + (Cost::from(entry.cost) << ACCESS_NODE_BITS));
            }
        }
        for &exit_node in exit_nodes {
            let rest = backward.cost(exit_node);
            for entry in hubs.label(graph, Side::Backward, exit_node) {
                let packed = to_hubs[usize::from(entry.hub)];
                let cost = (packed >> ACCESS_NODE_BITS) + Cost::from(entry.cost) + rest;
                if cost < best.cost {
                    let entry_node = entry_nodes[usize::from(packed as u16)];
                    best.offer(
                        cost,
                        Meeting::ByHub {
                            entry_node,
                            hub: entry.hub,
                            exit_node,
                        },
                    );
                }
            }
        }
        for &access_node in entry_nodes {
            for entry in hubs.label(graph, Side::Forward, access_node) {
                to_hubs[usize::from(entry.hub)] = INFINITE_COST << ACCESS_NODE_BITS;
            }
        }
    }

    /// Continues the forward search through the core, as A* with the landmark heuristic.
    fn cross_by_astar(
        &self,
        landmarks: &Landmarks,
        lower_bound: impl Fn(Side, Node) -> Cost,
        scratch: &mut Scratch,
        best: &mut Best,
    ) {
        let graph = &self.graph;
        let Scratch {
            forward,
            backward,
            frontier,
            ..
        } = scratch;
        if backward.access_nodes.is_empty() {
            return;
        }
        let goal_offsets = landmarks.goal_offsets(
            graph,
            backward
                .access_nodes
                .iter()
                .map(|&access_node| (access_node, backward.cost(access_node))),
        );
        let entry = |node: Node, cost: Cost| {
            let rest = landmarks
                .estimate(graph, node, &goal_offsets)
                .max(lower_bound(Side::Forward, node));
            Reverse((cost + rest, Reverse(cost), node))
        };
        frontier.clear();
        frontier.extend(
            forward
                .access_nodes
                .iter()
                .map(|&access_node| entry(access_node, forward.cost(access_node))),
        );
        while let Some(Reverse((estimate, Reverse(cost), from))) = frontier.pop()
            && estimate < best.cost
        {
            if cost > forward.cost(from) {
                continue;
            }
            forward.expanded.push(from);
            best.offer(cost + backward.cost(from), Meeting::AtNode(from));
            for (number, edge) in graph.numbered_edges(Side::Forward, from) {
                let cost = cost + Cost::from(edge.cost);
                if forward.improve(edge.to, cost, Parent::Edge { from, number }) {
                    frontier.push(entry(edge.to, cost));
                }
            }
        }
    }

    fn write_path(
        &self,
        start: Point,
        meeting: Meeting,
        scratch: &mut Scratch,
        path: &mut Vec<Point>,
    ) {
        let Self {
            graph, unpacker, ..
        } = self;
        let Scratch {
            forward,
            backward,
            edges,
            ..
        } = scratch;
        path.push(start);
        let (entry_node, hub, exit_node) = match meeting {
            Meeting::Line { goal } => return unpacker.unpack_line(start.towards(goal), path),
            Meeting::AtNode(node) => (node, None, node),
            Meeting::ByHub {
                entry_node,
                hub,
                exit_node,
            } => (entry_node, Some(hub), exit_node),
        };
        // Each half lists its edges from its own end to where the two join.
        let half = |search: &UpwardSearch, side, top, edges: &mut Vec<u32>| {
            edges.clear();
            let (end, subgoal) = search.trace_back(top, |edge| edges.push(edge));
            edges.reverse();
            if let (CoreIndex::HubLabels(hubs), Some(hub)) = (&self.core_index, hub) {
                hubs.follow(graph, side, top, hub, |edge| edges.push(edge));
            }
            (end, graph.points[subgoal as usize])
        };
        let (_, first_subgoal) = half(forward, Side::Forward, entry_node, edges);
        unpacker.unpack_line(start.towards(first_subgoal), path);
        edges
            .iter()
            .for_each(|&edge| unpacker.unpack(edge, false, path));
        let (goal, last_subgoal) = half(backward, Side::Backward, exit_node, edges);
        edges
            .iter()
            .rev()
            .for_each(|&edge| unpacker.unpack(edge, true, path));
        unpacker.unpack_line(last_subgoal.towards(goal), path);
    }
}
