//! Solved positions, stored by the stones in their relevance zones alone. One such *pattern* answers
//! for every position that has those stones, whatever has been played elsewhere.

use std::collections::HashMap;

use super::point_set::{Index, PointSet};
use super::position::Position;
use super::table::Entry;

/// A leaf of the tree is split when it has this many patterns.
const MAX_LEAF: usize = 48;
/// The branch for the patterns whose zone does not hold the point. The other three are for an
/// empty point, a black stone and a white one.
const ANYTHING: usize = 3;

type Stones<const WORDS: usize> = [PointSet<WORDS>; 2];

#[derive(Clone, Copy)]
struct Pattern<const WORDS: usize> {
    zone: PointSet<WORDS>,
    stones: Stones<WORDS>,
    is_won: bool,
    best: Index,
    work: u32,
}

impl<const WORDS: usize> Pattern<WORDS> {
    #[inline]
    fn matches(&self, stones: &Stones<WORDS>) -> bool {
        (stones[0] & self.zone == self.stones[0]) & (stones[1] & self.zone == self.stones[1])
    }

    fn branch(&self, point: Index) -> usize {
        if self.zone.contains(point) {
            branch(&self.stones, point)
        } else {
            ANYTHING
        }
    }
}

#[inline]
fn branch<const WORDS: usize>(stones: &Stones<WORDS>, point: Index) -> usize {
    usize::from(stones[0].contains(point)) + 2 * usize::from(stones[1].contains(point))
}

/// A decision tree, which asks what stands on one point after another.
enum Tree<const WORDS: usize> {
    Leaf(Vec<Pattern<WORDS>>),
    Split(Index, Box<[Self; 4]>),
}

impl<const WORDS: usize> Tree<WORDS> {
    fn find(&self, stones: &Stones<WORDS>) -> Option<&Pattern<WORDS>> {
        match self {
            Self::Leaf(patterns) => patterns.iter().find(|pattern| pattern.matches(stones)),
            Self::Split(point, branches) => branches[ANYTHING]
                .find(stones)
                .or_else(|| branches[branch(stones, *point)].find(stones)),
        }
    }

    fn insert(&mut self, pattern: Pattern<WORDS>) {
        match self {
            Self::Split(point, branches) => branches[pattern.branch(*point)].insert(pattern),
            Self::Leaf(patterns) => {
                patterns.push(pattern);
                if patterns.len().is_multiple_of(MAX_LEAF)
                    && let Some(point) = best_split(patterns)
                {
                    let mut parts: [Vec<_>; 4] = Default::default();
                    for pattern in patterns {
                        parts[pattern.branch(point)].push(*pattern);
                    }
                    *self = Self::Split(point, Box::new(parts.map(Self::Leaf)));
                }
            }
        }
    }
}

/// The point that leaves the fewest patterns to look through, if any point tells them apart.
fn best_split<const WORDS: usize>(patterns: &[Pattern<WORDS>]) -> Option<Index> {
    let points = patterns
        .iter()
        .fold(PointSet::EMPTY, |all, pattern| all | pattern.zone);
    let counts = |point: Index| {
        let mut counts = [0; 4];
        patterns
            .iter()
            .for_each(|pattern| counts[pattern.branch(point)] += 1);
        (point, counts)
    };
    let splits = points
        .iter()
        .map(counts)
        .filter(|(_, counts)| !counts.contains(&patterns.len()));
    // Every search goes down the last branch, so it counts double.
    let best = splits.min_by_key(|&(_, [empty, black, white, anything])| {
        2 * anything + empty.max(black).max(white)
    });
    best.map(|(point, _)| point)
}

pub(super) struct Patterns<const WORDS: usize> {
    /// A tree for each state of all else that matters: the turn, the ko, the threats and the target.
    trees: HashMap<u64, Tree<WORDS>>,
    count: usize,
    /// When there are this many, they are all forgotten.
    max_count: usize,
}

impl<const WORDS: usize> Patterns<WORDS> {
    pub fn new(max_bytes: usize) -> Self {
        Self {
            trees: HashMap::new(),
            count: 0,
            // A list may be half empty, and the tree takes room too.
            max_count: max_bytes / (3 * size_of::<Pattern<WORDS>>()),
        }
    }

    fn state(position: &Position<WORDS>) -> u64 {
        Position {
            stones: [PointSet::EMPTY; 2],
            ..*position
        }
        .key()
    }

    pub fn find(&self, position: &Position<WORDS>) -> Option<Entry<WORDS>> {
        let pattern = self
            .trees
            .get(&Self::state(position))?
            .find(&position.stones)?;
        Some(Entry {
            best: pattern.best,
            work: pattern.work,
            ..Entry::solved(pattern.is_won, pattern.zone)
        })
    }

    pub fn insert(&mut self, position: &Position<WORDS>, proof: &Entry<WORDS>) {
        if self.count >= self.max_count {
            self.trees.clear();
            self.count = 0;
        }
        self.count += 1;
        let tree = self
            .trees
            .entry(Self::state(position))
            .or_insert(Tree::Leaf(Vec::new()));
        tree.insert(Pattern {
            zone: proof.zone,
            stones: position.stones.map(|stones| stones & proof.zone),
            is_won: proof.is_won(),
            best: proof.best,
            work: proof.work,
        });
    }
}
