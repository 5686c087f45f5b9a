//! A query: climb from both ends, find the cheapest way to join them, and write out its points.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::climb::{Climb, NO_WAY, USUAL_MOST, Way};
use super::graph::{Node, Side};
use super::hubs::Hubs;
use super::landmarks::Landmarks;
use super::subgoals::{line_cost, line_length};
use super::{Crossing, Hierarchy};
use crate::board::Point;
use crate::search::grid::goals::AnyOf;
use crate::search::grid::steps::{Cost, Steps};

/// The memory that queries reuse.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub(super) forward: Climb,
    pub(super) backward: Climb,
    /// For each hub, the cheapest way there from the start: its cost, above its gate's index.
    to_hubs: Vec<u64>,
    /// For A* in the core: the estimate of the whole way, the cost so far, and the node.
    frontier: BinaryHeap<Reverse<(Cost, Reverse<Cost>, Node)>>,
    edges: Vec<u32>,
    /// The last query was answered by a line, with no climb.
    pub(super) was_line: bool,
}

impl Scratch {
    pub fn fit(
        &mut self,
        Hierarchy {
            graph, crossing, ..
        }: &Hierarchy,
    ) {
        self.forward.restart(graph.points.len());
        self.backward.restart(graph.points.len());
        self.edges.clear();
        self.edges.reserve(USUAL_MOST);
        if matches!(crossing, Crossing::Hubs(_)) && self.to_hubs.len() < graph.core().len() {
            self.to_hubs.resize(graph.core().len(), NO_WAY << GATE_BITS);
        }
    }
}

/// The best way found from the start to a goal.
#[derive(Clone, Copy)]
struct Best {
    cost: Cost,
    join: Option<Join>,
}

#[derive(Clone, Copy)]
enum Join {
    Line {
        goal: Point,
    },
    AtNode(Node),
    ByHub {
        way_in: Node,
        hub: u16,
        way_out: Node,
    },
}

impl Best {
    #[inline]
    fn offer(&mut self, cost: Cost, join: Join) {
        if cost < self.cost {
            *self = Self {
                cost,
                join: Some(join),
            };
        }
    }
}

const GATE_BITS: u32 = u16::BITS;

impl Hierarchy {
    /// Writes a shortest path to the nearest goal, and gives its cost, if there is one, and the iterations.
    pub(crate) fn search(
        &self,
        steps: &Steps,
        (start, goals): (Point, &[Point]),
        scratch: &mut Scratch,
        path: &mut Vec<Point>,
    ) -> (Option<Cost>, u64) {
        let mut best = Best {
            cost: NO_WAY,
            join: None,
        };
        for &goal in goals
            .iter()
            .filter(|&&goal| self.subgoals.is_line_clear(steps, start, goal))
        {
            best.offer(
                line_cost(steps, Side::Forward, start, goal),
                Join::Line { goal },
            );
        }
        scratch.fit(self);
        // Nothing beats a clear line, unless another goal is nearer or other ground is cheaper.
        scratch.was_line = best.join.is_some() && goals.len() == 1 && !steps.has_terrain;
        if !scratch.was_line {
            scratch.forward.run(self, steps, Side::Forward, &[start]);
            scratch.backward.run(self, steps, Side::Backward, goals);
            let Scratch {
                forward, backward, ..
            } = &*scratch;
            for &(node, _) in &forward.ways {
                best.offer(forward.cost(node) + backward.cost(node), Join::AtNode(node));
            }
            let goals = AnyOf::new(goals);
            let unhindered = |side, node: Node| {
                let point = self.graph.points[node as usize];
                let to_goal = |goal| line_length(steps, point, goal);
                match side {
                    Side::Forward => goals.aims(point).map(to_goal).min().unwrap_or(0),
                    Side::Backward => line_length(steps, start, point),
                }
            };
            match &self.crossing {
                Crossing::Hubs(hubs) => self.cross_by_hubs(hubs, unhindered, scratch, &mut best),
                Crossing::Landmarks(landmarks) => {
                    self.cross_by_astar(landmarks, unhindered, scratch, &mut best)
                }
            }
        }
        if let Some(join) = best.join {
            self.write_path(start, join, scratch, path);
        }
        let expanded = scratch.forward.expanded.len() + scratch.backward.expanded.len();
        (
            best.join.map(|_| best.cost),
            if scratch.was_line {
                1
            } else {
                (1 + goals.len() + expanded) as u64
            },
        )
    }

    /// `unhindered` is the least that it could cost from a node to the end that a side is heading for.
    fn cross_by_hubs(
        &self,
        hubs: &Hubs,
        unhindered: impl Fn(Side, Node) -> Cost,
        scratch: &mut Scratch,
        best: &mut Best,
    ) {
        const MANY_GATES: usize = 40;
        let (
            graph,
            Scratch {
                forward,
                backward,
                to_hubs,
                ..
            },
        ) = (&self.graph, scratch);
        let at_least = |climb: &Climb, side, gate| climb.cost(gate) + unhindered(side, gate);
        // The two likeliest gates give a path that rules out most of those that face the wrong way.
        if forward.gates.len().min(backward.gates.len()) >= MANY_GATES {
            let likeliest =
                [(&*forward, Side::Forward), (&*backward, Side::Backward)].map(|(climb, side)| {
                    climb
                        .gates
                        .iter()
                        .copied()
                        .min_by_key(|&gate| at_least(climb, side, gate))
                });
            self.join_gates(
                hubs,
                (forward, likeliest[0].as_slice()),
                (backward, likeliest[1].as_slice()),
                to_hubs,
                best,
            );
            for (climb, side) in [
                (&mut *forward, Side::Forward),
                (&mut *backward, Side::Backward),
            ] {
                climb.keep_gates(|gate, cost| cost + unhindered(side, gate) <= best.cost);
            }
        }
        for (climb, side) in [
            (&mut *forward, Side::Forward),
            (&mut *backward, Side::Backward),
        ] {
            climb.thin_gates(graph, side);
            hubs.fetch(graph, side, &climb.gates);
            climb.expanded.extend(&climb.gates);
        }
        self.join_gates(
            hubs,
            (forward, &forward.gates),
            (backward, &backward.gates),
            to_hubs,
            best,
        );
    }

    /// Finds the cheapest hub that the labels of a way in and of a way out share.
    fn join_gates(
        &self,
        hubs: &Hubs,
        (forward, ways_in): (&Climb, &[Node]),
        (backward, ways_out): (&Climb, &[Node]),
        to_hubs: &mut [u64],
        best: &mut Best,
    ) {
        let graph = &self.graph;
        for (index, &gate) in (0..).zip(ways_in) {
            let to_gate = forward.cost(gate) << GATE_BITS | index;
            for entry in hubs.label(graph, Side::Forward, gate) {
                let way = &mut to_hubs[usize::from(entry.hub)];
                *way = (*way).min(to_gate + (Cost::from(entry.cost) << GATE_BITS));
            }
        }
        for &way_out in ways_out {
            let rest = backward.cost(way_out);
            for entry in hubs.label(graph, Side::Backward, way_out) {
                let way = to_hubs[usize::from(entry.hub)];
                let cost = (way >> GATE_BITS) + Cost::from(entry.cost) + rest;
                if cost < best.cost {
                    let way_in = ways_in[usize::from(way as u16)];
                    best.offer(
                        cost,
                        Join::ByHub {
                            way_in,
                            hub: entry.hub,
                            way_out,
                        },
                    );
                }
            }
        }
        for &gate in ways_in {
            for entry in hubs.label(graph, Side::Forward, gate) {
                to_hubs[usize::from(entry.hub)] = NO_WAY << GATE_BITS;
            }
        }
    }

    /// Carries the forward climb on through the core.
    fn cross_by_astar(
        &self,
        landmarks: &Landmarks,
        unhindered: impl Fn(Side, Node) -> Cost,
        scratch: &mut Scratch,
        best: &mut Best,
    ) {
        let (
            graph,
            Scratch {
                forward,
                backward,
                frontier,
                ..
            },
        ) = (&self.graph, scratch);
        if backward.gates.is_empty() {
            return;
        }
        let aim = landmarks.aim(
            graph,
            backward
                .gates
                .iter()
                .map(|&gate| (gate, backward.cost(gate))),
        );
        let entry = |node: Node, cost: Cost| {
            let rest = landmarks
                .estimate(graph, node, &aim)
                .max(unhindered(Side::Forward, node));
            Reverse((cost + rest, Reverse(cost), node))
        };
        frontier.clear();
        frontier.extend(
            forward
                .gates
                .iter()
                .map(|&gate| entry(gate, forward.cost(gate))),
        );
        while let Some(Reverse((estimate, Reverse(cost), from))) = frontier.pop()
            && estimate < best.cost
        {
            if cost > forward.cost(from) {
                continue;
            }
            forward.expanded.push(from);
            best.offer(cost + backward.cost(from), Join::AtNode(from));
            for (number, edge) in graph.numbered_edges(Side::Forward, from) {
                let cost = cost + Cost::from(edge.cost);
                if forward.improve(edge.to, cost, Way::Edge { from, number }) {
                    frontier.push(entry(edge.to, cost));
                }
            }
        }
    }

    fn write_path(&self, start: Point, join: Join, scratch: &mut Scratch, path: &mut Vec<Point>) {
        let (
            Self { graph, courses, .. },
            Scratch {
                forward,
                backward,
                edges,
                ..
            },
        ) = (self, scratch);
        path.push(start);
        let (way_in, hub, way_out) = match join {
            Join::Line { goal } => return courses.walk_line(start.towards(goal), path),
            Join::AtNode(node) => (node, None, node),
            Join::ByHub {
                way_in,
                hub,
                way_out,
            } => (way_in, Some(hub), way_out),
        };
        // Each half lists its edges from its own end to where the two join.
        let half = |climb: &Climb, side, top, edges: &mut Vec<u32>| {
            edges.clear();
            let (end, sighted) = climb.descend(top, |edge| edges.push(edge));
            edges.reverse();
            if let (Crossing::Hubs(hubs), Some(hub)) = (&self.crossing, hub) {
                hubs.follow(graph, side, top, hub, |edge| edges.push(edge));
            }
            (end, graph.points[sighted as usize])
        };
        let (_, first_subgoal) = half(forward, Side::Forward, way_in, edges);
        courses.walk_line(start.towards(first_subgoal), path);
        edges
            .iter()
            .for_each(|&edge| courses.walk(edge, false, path));
        let (goal, last_subgoal) = half(backward, Side::Backward, way_out, edges);
        edges
            .iter()
            .rev()
            .for_each(|&edge| courses.walk(edge, true, path));
        courses.walk_line(last_subgoal.towards(goal), path);
    }
}
