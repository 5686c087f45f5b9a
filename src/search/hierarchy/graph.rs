//! The contracted graph, in flat arrays.

use std::ops::Range;

use crate::board::Point;

/// A subgoal's number. In a [`Graph`], a contracted node comes before its neighbours, and the core last.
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

/// With terrain, a step costs one thing there and another back, so each node has a list for each
/// side. Without, one list serves both.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sides {
    pub differ: bool,
}

impl Sides {
    pub fn each(self) -> &'static [Side] {
        if self.differ {
            &[Side::Forward, Side::Backward]
        } else {
            &[Side::Forward]
        }
    }

    /// Where a node's list for a side stands among all the lists.
    #[inline]
    pub fn list(self, side: Side, node: Node) -> usize {
        if self.differ {
            2 * node as usize + side as usize
        } else {
            node as usize
        }
    }
}

/// A way from a node to another, or in a backward list from the other to it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub to: Node,
    pub cost: u32,
}

#[derive(Debug)]
pub(super) struct Graph {
    pub points: Vec<Point>,
    pub first_in_core: Node,
    pub sides: Sides,
    /// A contracted node has its edges to later nodes. A node of the core has those within the core.
    pub lists: Lists<Edge>,
}

impl Graph {
    pub fn core(&self) -> Range<Node> {
        self.first_in_core..self.points.len() as Node
    }

    #[inline]
    pub fn edges(&self, side: Side, node: Node) -> &[Edge] {
        self.lists.list(self.sides.list(side, node))
    }

    /// The edges of a node, each with its number among all edges.
    #[inline]
    pub fn numbered_edges(&self, side: Side, node: Node) -> impl Iterator<Item = (u32, &Edge)> {
        (self.first_edge(side, node)..).zip(self.edges(side, node))
    }

    #[inline]
    pub fn first_edge(&self, side: Side, node: Node) -> u32 {
        self.lists.range(self.sides.list(side, node)).start as u32
    }

    /// Where the edge to a neighbour stands in a node's list.
    pub fn place_of_edge(&self, side: Side, node: Node, to: Node) -> usize {
        self.edges(side, node)
            .iter()
            .position(|edge| edge.to == to)
            .expect("they are neighbours")
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.points) + self.lists.bytes()
    }
}

/// Many lists, end to end in one array.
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

/// Makes room for more items, with an eighth to spare. Left to itself, a `Vec` would double.
pub(super) fn reserve_thriftily<T>(items: &mut Vec<T>, more: usize) {
    if items.capacity() - items.len() < more {
        items.reserve_exact(more + items.len() / 8 + 1);
    }
}
