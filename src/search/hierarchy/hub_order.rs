//! The order in which nodes become hubs. Next come the nodes that lie on the most shortest paths
//! which no hub covers yet.
//!
//! There are too many paths to count, so a random sample of them is counted (after Delling,
//! Goldberg, Pajor and Werneck). The order affects only the size of the labels, and never an
//! answer.

use std::collections::BinaryHeap;

use rand::seq::SliceRandom;

use super::budget::BudgetTracker;
use super::graph::{Graph, Lists, Side};
use super::hubs::{CoreNode, HubLabels};
use super::pruned_search::{PrunedSearch, TreeNode};
use crate::util::random::{self, Rng};
use crate::util::threads;

/// The searches of one sample reach each node about this many times.
const VISITS_PER_NODE: usize = 6;
/// A sample takes one path for every this many nodes that its searches reach.
const NODES_PER_PATH: usize = 3;
const MAX_PATH_LENGTH: usize = 60;

pub(super) struct HubOrder {
    size: usize,
    unchosen: Vec<CoreNode>,
    /// The mean number of nodes that a pruned search reached in the last sample.
    mean_tree_size: usize,
    rng: Rng,
}

impl HubOrder {
    pub fn new(size: CoreNode) -> Self {
        Self {
            size: size.into(),
            unchosen: (0..size).collect(),
            mean_tree_size: size.into(),
            rng: random::seeded(1),
        }
    }

    /// Chooses up to `max_count` more hubs. Returns `None` if the budget runs out or a cost
    /// overflows.
    pub fn next(
        &mut self,
        max_count: usize,
        (graph, hubs): (&Graph, &HubLabels),
        searches: &mut [PrunedSearch],
        tracker: &BudgetTracker,
    ) -> Option<Vec<CoreNode>> {
        self.unchosen.shuffle(&mut self.rng);
        let trees = (VISITS_PER_NODE * self.size)
            .div_ceil(self.mean_tree_size)
            .min(self.unchosen.len());
        let at_a_time = 4000_usize.div_ceil(self.mean_tree_size);
        let samples = threads::map(
            searches,
            &self.unchosen[..trees],
            at_a_time,
            |search, &root| {
                tracker.allows(0).then_some(())?;
                let tree = search.grow(root, Side::Backward, graph, hubs)?;
                Some((tree.len(), paths_in(tree)))
            },
        );
        let samples: Vec<_> = samples.into_iter().collect::<Option<_>>()?;
        let reached: usize = samples.iter().map(|&(size, _)| size).sum();
        let paths: Vec<&[CoreNode]> = samples.iter().flat_map(|(_, paths)| paths.iter()).collect();
        self.mean_tree_size = reached.div_ceil(trees);
        Some(self.cover(&paths, max_count))
    }

    /// Greedy set cover: chooses the node on the most paths, removes those paths, and repeats.
    fn cover(&mut self, paths: &[&[CoreNode]], max_count: usize) -> Vec<CoreNode> {
        let mut through = vec![Vec::new(); self.size];
        for (number, path) in (0_u32..).zip(paths) {
            path.iter()
                .for_each(|&node| through[usize::from(node)].push(number));
        }
        let mut counts: Vec<usize> = through.iter().map(Vec::len).collect();
        // Among equals, the shuffled order decides.
        let mut best: BinaryHeap<_> = self
            .unchosen
            .iter()
            .enumerate()
            .map(|(place, &node)| (counts[usize::from(node)], place, node))
            .collect();
        let mut chosen = Vec::new();
        let mut is_covered = vec![false; paths.len()];
        while chosen.len() < max_count
            && let Some((count, place, node)) = best.pop()
        {
            if count > counts[usize::from(node)] {
                best.push((counts[usize::from(node)], place, node));
                continue;
            }
            chosen.push(node);
            for &path in &through[usize::from(node)] {
                if !std::mem::replace(&mut is_covered[path as usize], true) {
                    paths[path as usize]
                        .iter()
                        .for_each(|&node| counts[usize::from(node)] -= 1);
                }
            }
        }
        self.unchosen = best.into_iter().map(|(_, _, node)| node).collect();
        chosen
    }
}

/// Samples paths from nodes of a tree towards its root. Each path leaves out its last third.
/// Otherwise the nodes near the root, which many of the paths share, would seem the most important.
fn paths_in(tree: &[TreeNode]) -> Lists<CoreNode> {
    let mut paths = Lists::default();
    for first in (1..tree.len()).rev().step_by(NODES_PER_PATH) {
        let places = std::iter::successors(Some(first), |&place| Some(tree[place].parent.into()));
        let path = places.take_while(|&place| place > 0).take(MAX_PATH_LENGTH);
        let length = path.clone().count();
        paths
            .items
            .extend(path.take(length - length / 3).map(|place| tree[place].node));
        paths.end_list();
    }
    paths
}
