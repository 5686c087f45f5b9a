//! Replays a finished query to an observer. The query itself therefore has no code for observers,
//! which would slow it down.

use std::collections::HashMap;

use super::Hierarchy;
use super::graph::Node;
use super::query::Scratch;
use super::upward::{Parent, UpwardSearch};
use crate::board::Point;
use crate::search::grid::frontier::FrontierEntry;
use crate::search::observer::Observer;

impl Hierarchy {
    /// Replays the forward search, and then the backward one. Each node is reported once, with its
    /// best parent.
    pub(crate) fn replay(
        &self,
        (start, goals): (Point, &[Point]),
        scratch: &Scratch,
        observer: &mut dyn Observer,
    ) {
        self.replay_side(&[start], &scratch.forward, false, observer);
        if !scratch.was_line {
            observer.switched_sides();
            self.replay_side(goals, &scratch.backward, true, observer);
        }
    }

    fn replay_side(
        &self,
        ends: &[Point],
        search: &UpwardSearch,
        is_backward: bool,
        observer: &mut dyn Observer,
    ) {
        let point_of = |node: Node| self.graph.points[node as usize];
        let best_parents: HashMap<Node, Parent> = search.parents.iter().copied().collect();
        // The nodes that each expansion reaches. An end that is a subgoal reaches itself.
        let mut reached: HashMap<Source, Vec<Node>> = HashMap::new();
        for &(node, parent) in search
            .parents
            .iter()
            .filter(|(node, parent)| best_parents[node] == *parent)
        {
            let source = match parent {
                Parent::End(end) => Source::End(end),
                Parent::Edge { from, .. } => Source::Node(from),
            };
            reached.entry(source).or_default().push(node);
        }

        ends.iter()
            .for_each(|&end| observer.reached(end, 0.0, None));
        let entry_at = |point, g| FrontierEntry {
            point,
            g,
            is_backward,
        };
        let mut frontier: Vec<FrontierEntry> = ends.iter().map(|&end| entry_at(end, 0.0)).collect();
        let from_ends = ends.iter().map(|&end| (end, Source::End(end)));
        let from_nodes = search
            .expanded
            .iter()
            .map(|&node| (point_of(node), Source::Node(node)));
        for (point, source) in from_ends.chain(from_nodes) {
            observer.expanded(point);
            frontier.retain(|entry| entry.point != point);
            for node in reached.remove(&source).unwrap_or_default() {
                observer.reached(point_of(node), search.cost(node) as f64, Some(point));
                frontier.push(entry_at(point_of(node), search.cost(node) as f64));
            }
            observer.iteration_done(&|| frontier.clone());
        }
    }
}

/// What was expanded.
#[derive(PartialEq, Eq, Hash)]
enum Source {
    End(Point),
    Node(Node),
}
