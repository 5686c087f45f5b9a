//! The subgoal graph as adjacency lists, which contraction can change.
//!
//! Its edges are called links, to tell them from the edges of the finished graph in `graph.rs`.

use super::graph::{Directedness, NO_NODE, Node, Side, reserve_tightly};

/// An edge that replaces the two edges through a contracted node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shortcut {
    pub from: Node,
    pub to: Node,
    pub cost: u32,
}

/// An edge of the graph that is still changing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub to: Node,
    pub cost: u32,
    /// The node that a shortcut bypasses, or [`NO_NODE`] if this is no shortcut.
    pub via: Node,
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
    pub sides: Directedness,
    lists: Vec<Vec<Link>>,
    /// The number of links, including those that contracted nodes keep.
    pub count: usize,
}

impl Links {
    pub fn new(sides: Directedness) -> Self {
        Self {
            sides,
            lists: Vec::new(),
            count: 0,
        }
    }

    /// Adds a node with its forward and backward lists.
    pub fn add_node(&mut self, lists: [Vec<Link>; 2]) {
        reserve_tightly(&mut self.lists, 2);
        for list in lists.into_iter().take(self.sides.each().len()) {
            self.count += list.len();
            self.lists.push(list);
        }
    }

    #[inline]
    pub fn of(&self, side: Side, node: Node) -> &[Link] {
        &self.lists[self.sides.list_index(side, node)]
    }

    pub fn of_mut(&mut self, side: Side, node: Node) -> &mut Vec<Link> {
        &mut self.lists[self.sides.list_index(side, node)]
    }

    pub fn around(&self, node: Node) -> impl Iterator<Item = Node> {
        self.sides
            .each()
            .iter()
            .flat_map(move |&side| self.of(side, node))
            .map(|link| link.to)
    }

    pub fn add(&mut self, Shortcut { from, to, cost }: Shortcut, via: Node) {
        for (side, node, to) in [(Side::Forward, from, to), (Side::Backward, to, from)] {
            let list = self.of_mut(side, node);
            match list.iter_mut().find(|link| link.to == to) {
                Some(known) if known.cost <= cost => {}
                Some(known) => *known = Link { to, cost, via },
                None => {
                    reserve_tightly(list, 1);
                    list.push(Link { to, cost, via });
                    self.count += 1;
                }
            }
        }
    }

    /// A rough upper bound on the memory needed to contract this graph and store the result.
    pub fn bytes(&self) -> usize {
        const BYTES_PER_LIST: usize = 72;
        const BYTES_PER_LINK: usize = 26;
        self.lists.len() * BYTES_PER_LIST + self.count * BYTES_PER_LINK
    }
}
