//! Tells a watcher what a query did, afterwards, so that an unwatched query pays nothing for it.

use std::collections::HashMap;

use super::Hierarchy;
use super::climb::{Climb, Way};
use super::graph::Node;
use super::query::Scratch;
use crate::board::Point;
use crate::search::watch::{Waiting, Watcher};

impl Hierarchy {
    /// The start's side comes first. Each node is reached once, by the best way that was found to it.
    pub(crate) fn retell(
        &self,
        (start, goals): (Point, &[Point]),
        scratch: &Scratch,
        watcher: &mut dyn Watcher,
    ) {
        self.retell_side(&[start], &scratch.forward, false, watcher);
        if !scratch.was_line {
            watcher.turned();
            self.retell_side(goals, &scratch.backward, true, watcher);
        }
    }

    fn retell_side(
        &self,
        ends: &[Point],
        climb: &Climb,
        is_backward: bool,
        watcher: &mut dyn Watcher,
    ) {
        let point_of = |node: Node| self.graph.points[node as usize];
        let best_ways: HashMap<Node, Way> = climb.ways.iter().copied().collect();
        // What each expansion reaches. An end that is a subgoal sights itself.
        let mut reached: HashMap<Source, Vec<Node>> = HashMap::new();
        for &(node, way) in climb
            .ways
            .iter()
            .filter(|(node, way)| best_ways[node] == *way)
        {
            let source = match way {
                Way::Sighted(end) => Source::End(end),
                Way::Edge { from, .. } => Source::Node(from),
            };
            reached.entry(source).or_default().push(node);
        }

        ends.iter().for_each(|&end| watcher.reached(end, 0, None));
        let waiting = |point, g| Waiting {
            point,
            g,
            is_backward,
        };
        let mut frontier: Vec<Waiting> = ends.iter().map(|&end| waiting(end, 0)).collect();
        let looks = ends.iter().map(|&end| (end, Source::End(end)));
        let climbs = climb
            .expanded
            .iter()
            .map(|&node| (point_of(node), Source::Node(node)));
        for (point, source) in looks.chain(climbs) {
            watcher.expanded(point);
            frontier.retain(|entry| entry.point != point);
            for node in reached.remove(&source).unwrap_or_default() {
                watcher.reached(point_of(node), climb.cost(node), Some(point));
                frontier.push(waiting(point_of(node), climb.cost(node)));
            }
            watcher.settled(&|| frontier.clone());
        }
    }
}

/// What was expanded.
#[derive(PartialEq, Eq, Hash)]
enum Source {
    End(Point),
    Node(Node),
}
