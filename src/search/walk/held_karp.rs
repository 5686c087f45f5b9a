//! Proves a round trip shortest, by branch and bound with the Held–Karp lower bound.
//!
//! A *1-tree* is a spanning tree of all the cities but one, with two edges to that one. Every tour is
//! a 1-tree, so the cheapest 1-tree is a lower bound. A penalty on a city's edges adds the same to
//! every tour, but changes which 1-tree is cheapest. Raising it where the tree has too many edges
//! (subgradient ascent) lifts the bound, usually to within one per cent of the shortest tour.

use super::local_search::Distances;

/// The proof is abandoned after looking at this many edges.
const MAX_WORK: usize = 250_000_000;
/// With more cities than this, only the first bound is worked out.
const MAX_CITIES_TO_BRANCH: usize = 120;
const FIRST_ASCENT_STEPS: usize = 1500;
const LATER_ASCENT_STEPS: usize = 30;

pub(super) struct Proof {
    /// The shortest tour that is known.
    pub order: Vec<usize>,
    /// No tour is shorter than this.
    pub bound: f64,
    pub subproblems: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Required,
    Free,
    Forbidden,
}

/// Tours differ in length by multiples of `step`.
pub(super) fn prove(distances: &Distances, order: Vec<usize>, step: f64) -> Proof {
    let cities = distances.cities;
    let mut search = BranchAndBound {
        distances,
        length: distances.length(&order),
        order,
        step,
        work: 0,
        subproblems: 0,
    };
    let bound = if cities <= 3 {
        search.length
    } else {
        search.solve(
            vec![Use::Free; cities * cities],
            vec![0.0; cities],
            FIRST_ASCENT_STEPS,
        )
    };
    let steps_below = ((search.length - bound) / step + 1e-6).floor().max(0.0);
    Proof {
        bound: search.length - steps_below * step,
        order: search.order,
        subproblems: search.subproblems,
    }
}

struct BranchAndBound<'a> {
    distances: &'a Distances,
    order: Vec<usize>,
    length: f64,
    step: f64,
    work: usize,
    subproblems: u64,
}

struct OneTree {
    edges: Vec<(usize, usize)>,
    degrees: Vec<i32>,
    bound: f64,
}

impl BranchAndBound<'_> {
    /// A lower bound on the tours that use the edges as `uses` says.
    fn solve(&mut self, uses: Vec<Use>, mut penalties: Vec<f64>, ascent_steps: usize) -> f64 {
        let cities = self.distances.cities;
        self.subproblems += 1;
        let Some(tree) = self.ascend(&uses, &mut penalties, ascent_steps) else {
            return f64::INFINITY;
        };
        if !self.may_improve(tree.bound) || self.work > MAX_WORK || cities > MAX_CITIES_TO_BRANCH {
            return tree.bound;
        }
        // A tour cannot have all the edges of the city that has most, so try one of them both ways.
        let busiest = (0..cities)
            .max_by_key(|&city| tree.degrees[city])
            .unwrap_or(0);
        let is_open = |&&(a, b): &&(usize, usize)| {
            (a == busiest || b == busiest) && uses[a * cities + b] == Use::Free
        };
        let &edge = tree
            .edges
            .iter()
            .find(is_open)
            .expect("at most two of its edges are required");
        let bounds = [Use::Required, Use::Forbidden].map(|choice| {
            self.solve(
                decided(uses.clone(), edge, choice, cities),
                penalties.clone(),
                LATER_ASCENT_STEPS,
            )
        });
        bounds[0].min(bounds[1]).max(tree.bound)
    }

    fn may_improve(&self, bound: f64) -> bool {
        bound <= self.length - self.step * (1.0 - 1e-6)
    }

    /// The 1-tree with the highest bound, and leaves its penalties. `None` if there is no 1-tree.
    fn ascend(
        &mut self,
        uses: &[Use],
        best_penalties: &mut Vec<f64>,
        steps: usize,
    ) -> Option<OneTree> {
        let mut penalties = best_penalties.clone();
        let mut best: Option<OneTree> = None;
        let mut rate = 2.0;
        let decay = 0.005_f64.powf(1.0 / steps as f64);
        for _ in 0..steps {
            let tree = self.one_tree(uses, &penalties)?;
            let norm: i32 = tree.degrees.iter().map(|degree| (degree - 2).pow(2)).sum();
            if norm == 0 {
                self.take_tour(&tree);
                return Some(OneTree {
                    bound: self.length,
                    ..tree
                });
            }
            let stride = rate * (self.length - tree.bound) / f64::from(norm);
            let next = (penalties.iter().zip(&tree.degrees))
                .map(|(penalty, degree)| penalty + stride * f64::from(degree - 2));
            let next = next.collect();
            let is_done = !self.may_improve(tree.bound) || self.work > MAX_WORK;
            if best.as_ref().is_none_or(|best| tree.bound > best.bound) {
                best = Some(tree);
                *best_penalties = penalties;
            }
            if is_done {
                break;
            }
            penalties = next;
            rate *= decay;
        }
        best
    }

    /// The cheapest 1-tree, by Prim's algorithm. The last city is the one that is left out of the tree.
    fn one_tree(&mut self, uses: &[Use], penalties: &[f64]) -> Option<OneTree> {
        let cities = self.distances.cities;
        let last = cities - 1;
        self.work += cities * cities / 2;
        let cost = |a: usize, b: usize| self.distances.get(a, b) + penalties[a] + penalties[b];
        let priority = |a: usize, b: usize| match uses[a * cities + b] {
            Use::Required => f64::NEG_INFINITY,
            Use::Free => cost(a, b),
            Use::Forbidden => f64::INFINITY,
        };
        let mut edges = Vec::with_capacity(cities);
        // Each city that is not yet in the tree, with its best edge into the tree.
        let mut outside: Vec<(usize, usize, f64)> =
            (1..last).map(|city| (city, 0, f64::INFINITY)).collect();
        let mut added = 0;
        while !outside.is_empty() {
            let mut best = (0, f64::INFINITY);
            for (index, (city, from, lowest)) in outside.iter_mut().enumerate() {
                if priority(added, *city) < *lowest {
                    *lowest = priority(added, *city);
                    *from = added;
                }
                if *lowest < best.1 {
                    best = (index, *lowest);
                }
            }
            let (city, from, _) = outside.swap_remove(best.0);
            edges.push((from, city));
            added = city;
        }
        let mut others: Vec<usize> = (0..last).collect();
        others.select_nth_unstable_by(1, |&a, &b| priority(last, a).total_cmp(&priority(last, b)));
        edges.extend([(last, others[0]), (last, others[1])]);

        let mut degrees = vec![0; cities];
        let mut bound = -2.0 * penalties.iter().sum::<f64>();
        for &(a, b) in &edges {
            if uses[a * cities + b] == Use::Forbidden {
                return None;
            }
            degrees[a] += 1;
            degrees[b] += 1;
            bound += cost(a, b);
        }
        Some(OneTree {
            edges,
            degrees,
            bound,
        })
    }

    /// A 1-tree in which every city has two edges is a tour.
    fn take_tour(&mut self, tree: &OneTree) {
        let mut edges = tree.edges.clone();
        let mut order = vec![0];
        let mut here = 0;
        while edges.len() > 1 {
            let index = edges.iter().position(|&(a, b)| a == here || b == here);
            let (a, b) = edges.swap_remove(index.expect("every city has two edges"));
            here = a + b - here;
            order.push(here);
        }
        let length = self.distances.length(&order);
        if length < self.length {
            self.length = length;
            self.order = order;
        }
    }
}

/// Decides an edge. A city that then has two required edges can have no other.
fn decided(mut uses: Vec<Use>, (a, b): (usize, usize), choice: Use, cities: usize) -> Vec<Use> {
    uses[a * cities + b] = choice;
    uses[b * cities + a] = choice;
    for city in [a, b] {
        let row = city * cities;
        if uses[row..row + cities]
            .iter()
            .filter(|&&choice| choice == Use::Required)
            .count()
            == 2
        {
            for other in 0..cities {
                if uses[row + other] == Use::Free {
                    uses[row + other] = Use::Forbidden;
                    uses[other * cities + city] = Use::Forbidden;
                }
            }
        }
    }
    uses
}
