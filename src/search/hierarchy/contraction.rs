//! Builds a contraction hierarchy (Geisberger, Sanders, Schultes and Delling).
//!
//! To *contract* a node is to remove it from the graph. Wherever the shortest path between two of
//! its neighbours went through it, a *shortcut* edge of the same cost is added. A node's *rank* is
//! its place in the order of contraction. Afterwards, any two connected nodes are joined by a
//! shortest path that first goes up in rank, may cross the core, and then goes down. So a query
//! needs to search only upward from each end.
//!
//! Each round contracts the nodes that have a lower priority than all their neighbours. No two of
//! them are adjacent, so threads can share the work, and the result does not depend on the number
//! of threads.

use super::budget::BudgetTracker;
use super::graph::{Edge, Graph, Lists, NO_NODE, Node, Side, reserve_tightly};
use super::links::{Link, Links};
use super::witness::WitnessSearch;
use crate::board::Point;
use crate::util::{random, threads};

/// A node with more links than this is not contracted, since its shortcuts would cost more than
/// removing it saves.
const MAX_LINKS: usize = 32;
/// A node with at most this many links is contracted even if the core is already small enough,
/// since it adds no more links than it removes.
const FEW_LINKS: usize = 3;

/// A node is rated again only if at most this many of its neighbours have a lower priority.
const MAX_LOWER_NEIGHBOURS: usize = 2;

/// The priority of a node that is not worth contracting.
const NEVER: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
struct NodeState {
    /// Nodes of low priority are contracted first.
    priority: u32,
    /// The longest chain of contracted nodes that leads up to this one.
    depth: u16,
    /// Whether the priority is up to date: no neighbour has been contracted since it was computed.
    has_priority: bool,
}

struct Contraction {
    links: Links,
    states: Vec<NodeState>,
    /// Each node's index in `order`, or [`NO_NODE`] if it has not been contracted.
    ranks: Vec<Node>,
    order: Vec<Node>,
    edges: Lists<Edge>,
    vias: Vec<Node>,
}

/// Contracts nodes until about `wanted_core` are left, and then goes on with those that have at
/// most [`FEW_LINKS`] links. Returns the graph and, for each edge, its *via* node: the node that
/// the shortcut bypasses, or [`NO_NODE`] if the edge is no shortcut.
pub(super) fn contract(
    links: Links,
    (points, is_diagonal): (&[Point], bool),
    wanted_core: usize,
    tracker: &BudgetTracker,
) -> (Graph, Vec<Node>) {
    let count = points.len();
    let mut contraction = Contraction {
        links,
        states: vec![NodeState::default(); count],
        ranks: vec![NO_NODE; count],
        order: Vec::with_capacity(count),
        edges: Lists::default(),
        vias: Vec::new(),
    };
    let mut remaining: Vec<Node> = (0..count as Node).collect();
    // Each thread needs a `u32` for each node, so the memory limit can allow fewer threads.
    let threads = tracker.batch_size(count * size_of::<u32>(), tracker.threads);
    let mut searches: Vec<_> = (0..threads)
        .map(|_| WitnessSearch::new(points, is_diagonal))
        .collect();
    for (max_links, stop_at) in [(MAX_LINKS, wanted_core), (FEW_LINKS, 0)] {
        for state in &mut contraction.states {
            state.priority = NEVER;
            state.has_priority = false;
        }
        while remaining.len() > stop_at {
            let before = remaining.len();
            contraction.round(&remaining, max_links, &mut searches, tracker);
            remaining.retain(|&node| contraction.ranks[node as usize] == NO_NODE);
            // Stop when a round removes under 0.5 % of the nodes. Many such rounds would make the
            // hierarchy deep, and upward searches long.
            if (before - remaining.len()) * 200 < before {
                break;
            }
            // The first nodes are much quicker than the last, so progress is reported as the fourth
            // power of the fraction done.
            tracker.report((contraction.order.len() as f64 / count as f64).powi(4));
        }
    }
    drop(searches);
    contraction.finish(&remaining, points)
}

impl Contraction {
    /// Contracts some nodes, unless none is worth it or the budget is spent.
    fn round(
        &mut self,
        remaining: &[Node],
        max_links: usize,
        searches: &mut [WitnessSearch],
        tracker: &BudgetTracker,
    ) {
        let batch_size = tracker.batch_size(1000, 1 << 12);
        let unrated: Vec<Node> = remaining
            .iter()
            .copied()
            .filter(|&node| self.needs_rating(node))
            .collect();
        for batch in unrated.chunks(batch_size) {
            if !tracker.allows(self.links.bytes()) {
                return;
            }
            let priorities = threads::map(searches, batch, 512, |search, &node| {
                self.priority(node, max_links, search)
            });
            for (&node, priority) in batch.iter().zip(priorities) {
                let state = &mut self.states[node as usize];
                state.priority = priority;
                state.has_priority = true;
            }
        }

        let chosen: Vec<Node> = remaining
            .iter()
            .copied()
            .filter(|&node| self.is_local_minimum(node))
            .collect();
        for batch in chosen.chunks(batch_size) {
            if !tracker.allows(self.links.bytes()) {
                return;
            }
            // A witness path may use only nodes that are contracted later, so the ranks are
            // assigned first.
            for (rank, &node) in (self.order.len() as Node..).zip(batch) {
                self.ranks[node as usize] = rank;
            }
            let shortcuts = threads::map(searches, batch, 64, |search, &node| {
                let remains = |other: Node| self.ranks[other as usize] > self.ranks[node as usize];
                search.shortcuts(&self.links, node, remains)
            });
            for (&node, shortcuts) in batch.iter().zip(shortcuts) {
                self.contract_node(node);
                shortcuts
                    .into_iter()
                    .for_each(|shortcut| self.links.add(shortcut, node));
            }
        }
    }

    /// A node's priority is its edge quotient: the most shortcuts that contracting it could add,
    /// divided by the links that it would remove. The node's depth adds a little, which spreads
    /// contraction evenly over the map.
    fn priority(&self, node: Node, max_links: usize, search: &mut WitnessSearch) -> u32 {
        let [ins, outs] = [Side::Backward, Side::Forward].map(|side| self.links.of(side, node));
        let highest_cost = |links: &[Link]| links.iter().map(|link| link.cost).max().unwrap_or(0);
        let would_overflow = highest_cost(ins).saturating_add(highest_cost(outs)) == u32::MAX;
        if ins.len().max(outs.len()) > max_links || would_overflow {
            return NEVER;
        }
        let added = search.max_shortcuts(&self.links, node);
        let removed = ins.len() + outs.len();
        (1000 * added / removed.max(1)) as u32 + 100 * u32::from(self.states[node as usize].depth)
    }

    /// Priorities are updated lazily. One that is out of date is left so, as long as it is far from
    /// being the lowest among its neighbours.
    fn needs_rating(&self, node: Node) -> bool {
        let NodeState {
            priority,
            has_priority,
            ..
        } = self.states[node as usize];
        let is_lower = |&other: &Node| self.states[other as usize].priority < priority;
        let max_lower = MAX_LOWER_NEIGHBOURS * self.links.sides.each().len();
        !has_priority
            && (priority == NEVER
                || self
                    .links
                    .around(node)
                    .filter(is_lower)
                    .nth(max_lower)
                    .is_none())
    }

    fn is_local_minimum(&self, node: Node) -> bool {
        // Ties are broken by a hash of the node's number. By the number itself, a corridor would
        // lose only one node in each round.
        let sort_key = |node: Node| {
            (
                self.states[node as usize].priority,
                random::scramble(node.into()),
            )
        };
        let own = sort_key(node);
        own.0 != NEVER
            && self.states[node as usize].has_priority
            && self.links.around(node).all(|other| own < sort_key(other))
    }

    fn contract_node(&mut self, node: Node) {
        let depth = self.states[node as usize].depth.saturating_add(1);
        for &side in self.links.sides.each() {
            let list = std::mem::take(self.links.of_mut(side, node));
            for link in &list {
                self.links
                    .of_mut(side.opposite(), link.to)
                    .retain(|back| back.to != node);
                self.links.count -= 1;
                let state = &mut self.states[link.to as usize];
                state.depth = state.depth.max(depth);
                state.has_priority = false;
            }
            self.store_edges(list);
        }
        self.order.push(node);
    }

    fn store_edges(&mut self, mut list: Vec<Link>) {
        // Cheap edges come first, because `is_stalled` in `upward.rs` most often succeeds with a
        // near neighbour.
        list.sort_unstable_by_key(|link| link.cost);
        reserve_tightly(&mut self.edges.items, list.len());
        reserve_tightly(&mut self.vias, list.len());
        self.edges
            .items
            .extend(list.iter().map(|&Link { to, cost, .. }| Edge { to, cost }));
        self.vias.extend(list.iter().map(|link| link.via));
        self.edges.end_list();
    }

    /// Stores the core's edges after the others, and renumbers every node by its rank.
    fn finish(mut self, core: &[Node], points: &[Point]) -> (Graph, Vec<Node>) {
        let first_in_core = self.order.len() as Node;
        let sides = self.links.sides;
        for &node in core {
            self.ranks[node as usize] = self.order.len() as Node;
            self.order.push(node);
            for &side in sides.each() {
                let list = std::mem::take(self.links.of_mut(side, node));
                self.store_edges(list);
            }
        }
        let Self {
            ranks,
            order,
            mut edges,
            mut vias,
            ..
        } = self;
        let ends = edges.items.iter_mut().map(|edge| &mut edge.to);
        for node in ends.chain(vias.iter_mut().filter(|via| **via != NO_NODE)) {
            *node = ranks[*node as usize];
        }
        edges.shrink_to_fit();
        let points = order
            .into_iter()
            .map(|node| points[node as usize])
            .collect();
        (
            Graph {
                points,
                first_in_core,
                sides,
                lists: edges,
            },
            vias,
        )
    }
}
