//! Which nodes to make hubs next: those on the most shortest paths that no hub serves yet.
//!
//! There are too many paths to count, so it counts a sample (after Delling, Goldberg, Pajor and
//! Werneck). The order decides only how long the labels are.

use std::collections::BinaryHeap;

use rand::seq::SliceRandom;

use super::budget::Allowance;
use super::graph::{Graph, Lists, Side};
use super::hubs::{CoreNode, Hubs};
use super::pruned_search::{PrunedSearch, Twig};
use crate::util::random::{self, Rng};
use crate::util::threads;

/// The searches of one sample reach each node about this many times.
const REACHES: usize = 12;
/// A sample takes the path from one in so many of the nodes that they reach.
const NODES_TO_A_PATH: usize = 6;
const LONGEST_PATH: usize = 60;

pub(super) struct Chooser {
    size: usize,
    unchosen: Vec<CoreNode>,
    /// How many nodes a pruned search reached in the last sample.
    usual_tree: usize,
    rng: Rng,
}

impl Chooser {
    pub fn new(size: CoreNode) -> Self {
        Self {
            size: size.into(),
            unchosen: (0..size).collect(),
            usual_tree: size.into(),
            rng: random::seeded(1),
        }
    }

    /// The next hubs, at most so many. `None` if the labels will not fit.
    pub fn next(
        &mut self,
        most: usize,
        (graph, hubs): (&Graph, &Hubs),
        searches: &mut [PrunedSearch],
        allowance: &Allowance,
    ) -> Option<Vec<CoreNode>> {
        self.unchosen.shuffle(&mut self.rng);
        let trees = (REACHES * self.size)
            .div_ceil(self.usual_tree)
            .min(self.unchosen.len());
        let at_a_time = 4000_usize.div_ceil(self.usual_tree);
        let samples = threads::map(
            searches,
            &self.unchosen[..trees],
            at_a_time,
            |search, &root| {
                allowance.grants(0).then_some(())?;
                let tree = search.grow(root, Side::Backward, graph, hubs)?;
                Some((tree.len(), paths_in(tree)))
            },
        );
        let samples: Vec<_> = samples.into_iter().collect::<Option<_>>()?;
        let reached: usize = samples.iter().map(|&(size, _)| size).sum();
        let paths: Vec<&[CoreNode]> = samples.iter().flat_map(|(_, paths)| paths.iter()).collect();
        self.usual_tree = reached.div_ceil(trees);
        Some(self.cover(&paths, most))
    }

    /// Takes the node on the most paths, strikes those out, and so on.
    fn cover(&mut self, paths: &[&[CoreNode]], most: usize) -> Vec<CoreNode> {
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
        let (mut chosen, mut is_served) = (Vec::new(), vec![false; paths.len()]);
        while chosen.len() < most
            && let Some((count, place, node)) = best.pop()
        {
            if count > counts[usize::from(node)] {
                best.push((counts[usize::from(node)], place, node));
                continue;
            }
            chosen.push(node);
            for &path in &through[usize::from(node)] {
                if !std::mem::replace(&mut is_served[path as usize], true) {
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

/// Some paths to the root of a tree. Each leaves out its last third, or the root, which they all
/// share, would look like the busiest node of all.
fn paths_in(tree: &[Twig]) -> Lists<CoreNode> {
    let mut paths = Lists::default();
    for first in (1..tree.len()).rev().step_by(NODES_TO_A_PATH) {
        let places = std::iter::successors(Some(first), |&place| Some(tree[place].parent.into()));
        let path = places.take_while(|&place| place > 0).take(LONGEST_PATH);
        let length = path.clone().count();
        paths
            .items
            .extend(path.take(length - length / 3).map(|place| tree[place].node));
        paths.end_list();
    }
    paths
}
