//! The states that a search has reached, each with the best path to it so far.

use std::hash::Hash;
use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

/// A state whose [`index`](super::Problem::index) is higher than this goes into the hash table.
const MAX_INDEX: usize = 1 << 28;
/// A search meets few of the indexes, so the array is made in pages as they are needed.
const PAGE: usize = 32;
const UNKNOWN: NodeId = NodeId::MAX;

/// A node's place in the order in which they were reached. The start is 0.
pub(super) type NodeId = u32;

pub(super) struct Label<State> {
    pub state: State,
    pub g: f64,
    /// The start is its own parent.
    pub parent: NodeId,
    pub is_closed: bool,
}

pub(super) struct Nodes<State> {
    labels: Vec<Label<State>>,
    /// For each run of `PAGE` indexes, its place in `pages`.
    page_of: Vec<u32>,
    pages: Vec<[NodeId; PAGE]>,
    by_state: FxHashMap<State, NodeId>,
}

impl<State: Clone + Eq + Hash> Nodes<State> {
    pub fn new() -> Self {
        Self {
            labels: Vec::with_capacity(1024),
            page_of: Vec::new(),
            pages: Vec::with_capacity(64),
            by_state: FxHashMap::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.labels.len()
    }

    /// The node of a state, and whether it is new. A new one has the label that is given.
    #[inline(always)]
    pub fn find_or_add(&mut self, label: Label<State>, index: Option<usize>) -> (NodeId, bool) {
        let id = match index.filter(|&index| index < MAX_INDEX) {
            Some(index) => {
                let page = match self.page_of.get(index / PAGE) {
                    Some(&page) if page != UNKNOWN => page,
                    _ => self.add_page(index / PAGE),
                };
                &mut self.pages[page as usize][index % PAGE]
            }
            None => self.by_state.entry(label.state.clone()).or_insert(UNKNOWN),
        };
        let is_new = *id == UNKNOWN;
        if is_new {
            *id = self.labels.len() as NodeId;
            self.labels.push(label);
        }
        (*id, is_new)
    }

    #[inline(never)]
    fn add_page(&mut self, run: usize) -> u32 {
        if run >= self.page_of.len() {
            self.page_of.resize(run + 256, UNKNOWN);
        }
        self.page_of[run] = self.pages.len() as u32;
        self.pages.push([UNKNOWN; PAGE]);
        self.page_of[run]
    }

    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        (id != 0).then(|| self[id].parent)
    }

    /// The states from the start to this node.
    pub fn path_to(&self, id: NodeId) -> Vec<State> {
        let backwards = std::iter::successors(Some(id), |&id| self.parent(id));
        let mut path: Vec<State> = backwards.map(|id| self[id].state.clone()).collect();
        path.reverse();
        path
    }
}

impl<State> Index<NodeId> for Nodes<State> {
    type Output = Label<State>;

    #[inline]
    fn index(&self, id: NodeId) -> &Label<State> {
        &self.labels[id as usize]
    }
}

impl<State> IndexMut<NodeId> for Nodes<State> {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut Label<State> {
        &mut self.labels[id as usize]
    }
}
