//! The contracted graph, in flat arrays.

use std::ops::Range;

use crate::board::Point;

/// A subgoal's number. In a [`Graph`], a contracted node has a lower number than the nodes that its
/// edges lead to, and the core has the highest numbers.
pub(super) type Node = u32;

pub(super) const NO_NODE: Node = Node::MAX;

/// Which end of a query a search belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Forward,
    Backward,
}

impl Side {
    pub fn opposite(self) -> Self {
        if self == Self::Forward {
            Self::Backward
        } else {
            Self::Forward
        }
    }
}

/// Whether the graph is directed. With terrain, a step and its reverse can differ in cost, so each
/// node has a forward and a backward list of edges. Without terrain, one list serves both sides.
#[derive(Clone, Copy, Debug)]
pub(super) struct Directedness {
    pub is_directed: bool,
}

impl Directedness {
    pub fn each(self) -> &'static [Side] {
        if self.is_directed {
            &[Side::Forward, Side::Backward]
        } else {
            &[Side::Forward]
        }
    }

    /// The index, among all lists, of a node's list for one side.
    #[inline]
    pub fn list_index(self, side: Side, node: Node) -> usize {
        if self.is_directed {
            2 * node as usize + side as usize
        } else {
            node as usize
        }
    }
}

/// An edge from a node to `to` or, in a backward list, from `to` to the node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub to: Node,
    pub cost: u32,
}

#[derive(Debug)]
pub(super) struct Graph {
    pub points: Vec<Point>,
    pub first_in_core: Node,
    pub sides: Directedness,
    /// A contracted node lists its upward edges. A node of the core lists its edges within the
    /// core.
    pub lists: Lists<Edge>,
}

impl Graph {
    pub fn core(&self) -> Range<Node> {
        self.first_in_core..self.points.len() as Node
    }

    #[inline]
    pub fn edges(&self, side: Side, node: Node) -> &[Edge] {
        self.lists.list(self.sides.list_index(side, node))
    }

    /// The edges of a node, each with its number among all edges.
    #[inline]
    pub fn numbered_edges(&self, side: Side, node: Node) -> impl Iterator<Item = (u32, &Edge)> {
        (self.first_edge(side, node)..).zip(self.edges(side, node))
    }

    #[inline]
    pub fn first_edge(&self, side: Side, node: Node) -> u32 {
        self.lists.range(self.sides.list_index(side, node)).start as u32
    }

    /// The index, in a node's list, of its edge to a neighbour.
    pub fn index_of_edge(&self, side: Side, node: Node, to: Node) -> usize {
        self.edges(side, node)
            .iter()
            .position(|edge| edge.to == to)
            .expect("they are neighbours")
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.points) + self.lists.bytes()
    }
}

/// Many lists, stored one after another in one array (compressed sparse row form).
#[derive(Debug)]
pub(super) struct Lists<T> {
    starts: Vec<u32>,
    pub items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self {
            starts: vec![0],
            items: Vec::new(),
        }
    }
}

impl<T> Lists<T> {
    /// Makes a list of the items that were added since the last one.
    pub fn end_list(&mut self) {
        self.starts.push(self.items.len() as u32);
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        (0..self.starts.len() - 1).map(|list| self.list(list))
    }

    #[inline]
    pub fn range(&self, list: usize) -> Range<usize> {
        self.starts[list] as usize..self.starts[list + 1] as usize
    }

    #[inline]
    pub fn list(&self, list: usize) -> &[T] {
        &self.items[self.range(list)]
    }

    pub fn shrink_to_fit(&mut self) {
        self.starts.shrink_to_fit();
        self.items.shrink_to_fit();
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.starts) + size_of_val(&*self.items)
    }
}

/// Makes room for more items, with an eighth to spare. A `Vec` would double, which wastes too much
/// memory here.
pub(super) fn reserve_tightly<T>(items: &mut Vec<T>, more: usize) {
    if items.capacity() - items.len() < more {
        items.reserve_exact(more + items.len() / 8 + 1);
    }
}
