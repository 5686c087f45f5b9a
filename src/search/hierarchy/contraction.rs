//! Contraction (Geisberger, Sanders, Schultes and Delling): a node leaves the graph, and a shortcut
//! joins any two of its neighbours whose shortest path went through it.
//!
//! Each round takes out the nodes that are cheaper to lose than any of their neighbours. No two of
//! them touch, so threads can share the work, and the result does not depend on how many do.

use super::budget::Allowance;
use super::graph::{Edge, Graph, Lists, NO_NODE, Node, Side, Sides, reserve_thriftily};
use super::witness::{Shortcut, WitnessSearch};
use crate::board::Point;
use crate::util::{random, threads};

/// An edge of the graph that is still changing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub to: Node,
    pub cost: u32,
    /// The node that a shortcut stands for.
    via: Node,
}

impl Link {
    pub fn line(to: Node, cost: u32) -> Self {
        Self {
            to,
            cost,
            via: NO_NODE,
        }
    }
}

pub(super) struct Links {
    pub sides: Sides,
    lists: Vec<Vec<Link>>,
    /// All that there have been, with those of contracted nodes.
    count: usize,
}

impl Links {
    pub fn new(sides: Sides) -> Self {
        Self {
            sides,
            lists: Vec::new(),
            count: 0,
        }
    }

    /// Adds a node with its forward and backward lists.
    pub fn add_node(&mut self, lists: [Vec<Link>; 2]) {
        reserve_thriftily(&mut self.lists, 2);
        for list in lists.into_iter().take(self.sides.each().len()) {
            self.count += list.len();
            self.lists.push(list);
        }
    }

    #[inline]
    pub fn of(&self, side: Side, node: Node) -> &[Link] {
        &self.lists[self.sides.list(side, node)]
    }

    fn of_mut(&mut self, side: Side, node: Node) -> &mut Vec<Link> {
        &mut self.lists[self.sides.list(side, node)]
    }

    fn around(&self, node: Node) -> impl Iterator<Item = Node> {
        self.sides
            .each()
            .iter()
            .flat_map(move |&side| self.of(side, node))
            .map(|link| link.to)
    }

    fn add(&mut self, Shortcut { from, to, cost }: Shortcut, via: Node) {
        for (side, node, to) in [(Side::Forward, from, to), (Side::Backward, to, from)] {
            let list = self.of_mut(side, node);
            match list.iter_mut().find(|link| link.to == to) {
                Some(known) if known.cost <= cost => {}
                Some(known) => *known = Link { to, cost, via },
                None => {
                    reserve_thriftily(list, 1);
                    list.push(Link { to, cost, via });
                    self.count += 1;
                }
            }
        }
    }

    /// What it takes to contract this graph and lay it out flat, roughly and at most.
    pub fn bytes(&self) -> usize {
        const FOR_A_LIST: usize = 72;
        const FOR_A_LINK: usize = 26;
        self.lists.len() * FOR_A_LIST + self.count * FOR_A_LINK
    }
}

/// Past this many links, a node costs more in shortcuts than its going saves.
const MAX_LINKS: usize = 32;
/// A node with no more than this many goes however small the core is: it leaves no more links than it takes.
const FEW_LINKS: usize = 3;

/// The priority of a node that it does not pay to contract.
const NEVER: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
struct Standing {
    /// The lowest goes first.
    priority: u32,
    /// The longest chain of contracted nodes that leads up to this one.
    depth: u16,
    /// No neighbour has gone since the priority was worked out.
    is_rated: bool,
}

struct Contraction {
    links: Links,
    standings: Vec<Standing>,
    /// Where each node stands in `order`, or [`NO_NODE`] while it is in the graph.
    ranks: Vec<Node>,
    order: Vec<Node>,
    edges: Lists<Edge>,
    vias: Vec<Node>,
}

/// Contracts towards a core of some size. Also gives, for each edge, the node that it is a shortcut
/// through, or [`NO_NODE`].
pub(super) fn contract(
    links: Links,
    points: &[Point],
    wanted_core: usize,
    allowance: &Allowance,
) -> (Graph, Vec<Node>) {
    let count = points.len();
    let mut contraction = Contraction {
        links,
        standings: vec![Standing::default(); count],
        ranks: vec![NO_NODE; count],
        order: Vec::with_capacity(count),
        edges: Lists::default(),
        vias: Vec::new(),
    };
    let mut remaining: Vec<Node> = (0..count as Node).collect();
    let threads = allowance.at_once(count * size_of::<u32>(), allowance.threads);
    let mut searches: Vec<_> = (0..threads).map(|_| WitnessSearch::new(count)).collect();
    for (most_links, enough) in [(MAX_LINKS, wanted_core), (FEW_LINKS, 0)] {
        contraction
            .standings
            .iter_mut()
            .for_each(|standing| standing.is_rated = false);
        while remaining.len() > enough {
            let before = remaining.len();
            contraction.round(&remaining, most_links, &mut searches, allowance);
            remaining.retain(|&node| contraction.ranks[node as usize] == NO_NODE);
            // A graph that only crumbles at its ends would make the climbs long.
            if (before - remaining.len()) * 200 < before {
                break;
            }
            // The first nodes go almost for nothing.
            allowance.report((contraction.order.len() as f64 / count as f64).powi(4));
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
        most_links: usize,
        searches: &mut [WitnessSearch],
        allowance: &Allowance,
    ) {
        let at_once = allowance.at_once(1000, 1 << 12);
        let is_unrated = |&node: &Node| !self.standings[node as usize].is_rated;
        let unrated: Vec<Node> = remaining.iter().copied().filter(is_unrated).collect();
        for batch in unrated.chunks(at_once) {
            if !allowance.grants(self.links.bytes()) {
                return;
            }
            let priorities = threads::map(searches, batch, 512, |search, &node| {
                self.rate(node, most_links, search)
            });
            for (&node, priority) in batch.iter().zip(priorities) {
                let standing = &mut self.standings[node as usize];
                (standing.priority, standing.is_rated) = (priority, true);
            }
        }

        let chosen: Vec<Node> = remaining
            .iter()
            .copied()
            .filter(|&node| self.goes_before_its_neighbours(node))
            .collect();
        for batch in chosen.chunks(at_once) {
            if !allowance.grants(self.links.bytes()) {
                return;
            }
            // Each node may count only on those that outlast it, so they get their ranks first.
            for (rank, &node) in (self.order.len() as Node..).zip(batch) {
                self.ranks[node as usize] = rank;
            }
            let shortcuts = threads::map(searches, batch, 64, |search, &node| {
                let is_left = |other: Node| self.ranks[other as usize] > self.ranks[node as usize];
                search.shortcuts(&self.links, node, is_left)
            });
            for (&node, shortcuts) in batch.iter().zip(shortcuts) {
                self.take_out(node);
                shortcuts
                    .into_iter()
                    .for_each(|shortcut| self.links.add(shortcut, node));
            }
        }
    }

    /// The shortcuts that it would leave for each link that it takes, with a little for depth, which
    /// spreads the work evenly over the board.
    fn rate(&self, node: Node, most_links: usize, search: &mut WitnessSearch) -> u32 {
        let [ins, outs] = [Side::Backward, Side::Forward].map(|side| self.links.of(side, node));
        let highest_cost = |links: &[Link]| links.iter().map(|link| link.cost).max().unwrap_or(0);
        let would_overflow = highest_cost(ins).saturating_add(highest_cost(outs)) == u32::MAX;
        if ins.len().max(outs.len()) > most_links || would_overflow {
            return NEVER;
        }
        let (added, removed) = (
            search.most_shortcuts(&self.links, node),
            ins.len() + outs.len(),
        );
        (1000 * added / removed.max(1)) as u32
            + 100 * u32::from(self.standings[node as usize].depth)
    }

    fn goes_before_its_neighbours(&self, node: Node) -> bool {
        // Scrambled numbers break ties, or a corridor would lose one node a round, from its end.
        let place = |node: Node| {
            (
                self.standings[node as usize].priority,
                random::scramble(node.into()),
            )
        };
        let own = place(node);
        own.0 != NEVER && self.links.around(node).all(|other| own < place(other))
    }

    fn take_out(&mut self, node: Node) {
        let depth = self.standings[node as usize].depth.saturating_add(1);
        for &side in self.links.sides.each() {
            let list = std::mem::take(self.links.of_mut(side, node));
            for link in &list {
                self.links
                    .of_mut(side.opposite(), link.to)
                    .retain(|back| back.to != node);
                self.links.count -= 1;
                let standing = &mut self.standings[link.to as usize];
                (standing.depth, standing.is_rated) = (standing.depth.max(depth), false);
            }
            self.lay_down(list);
        }
        self.order.push(node);
    }

    fn lay_down(&mut self, mut list: Vec<Link>) {
        // A query that asks whether a neighbour outdoes a node finds out soonest from the nearest.
        list.sort_unstable_by_key(|link| link.cost);
        reserve_thriftily(&mut self.edges.items, list.len());
        reserve_thriftily(&mut self.vias, list.len());
        self.edges
            .items
            .extend(list.iter().map(|&Link { to, cost, .. }| Edge { to, cost }));
        self.vias.extend(list.iter().map(|link| link.via));
        self.edges.end_list();
    }

    /// Lays the core down after the rest, and numbers every node by its rank.
    fn finish(mut self, core: &[Node], points: &[Point]) -> (Graph, Vec<Node>) {
        let (first_in_core, sides) = (self.order.len() as Node, self.links.sides);
        for &node in core {
            self.ranks[node as usize] = self.order.len() as Node;
            self.order.push(node);
            for &side in sides.each() {
                let list = std::mem::take(self.links.of_mut(side, node));
                self.lay_down(list);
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
