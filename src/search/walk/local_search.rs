//! A short round trip through some cities, by iterated local search.
//!
//! 2-opt reverses a stretch of the tour, and Or-opt moves a short one elsewhere, for as long as
//! either helps. A *kick* (a double bridge) then swaps two stretches to leave that local optimum, and
//! the result is kept if it is no longer.

use crate::util::random;

/// A move is tried only towards this many of a city's nearest.
const NEIGHBOURS: usize = 8;
const MAX_MOVED: usize = 3;
const MAX_KICKED: usize = 25;
const MAX_KICKS: usize = 60_000;

/// The distances between cities, which are the same both ways.
pub(super) struct Distances {
    pub cities: usize,
    table: Vec<f64>,
}

impl Distances {
    pub fn from_fn(cities: usize, distance: impl Fn(usize, usize) -> f64) -> Self {
        let table = (0..cities * cities).map(|index| distance(index / cities, index % cities));
        Self {
            cities,
            table: table.collect(),
        }
    }

    #[inline]
    pub fn get(&self, one: usize, other: usize) -> f64 {
        self.table[one * self.cities + other]
    }

    pub fn length(&self, order: &[usize]) -> f64 {
        let next = order.iter().cycle().skip(1);
        order
            .iter()
            .zip(next)
            .map(|(&one, &other)| self.get(one, other))
            .sum()
    }
}

/// The order of the cities, and the number of kicks. The same distances always give the same order.
pub(super) fn short_tour(distances: &Distances) -> (Vec<usize>, u64) {
    let cities = distances.cities;
    let nearest = |city: usize| {
        let mut others: Vec<usize> = (0..cities).filter(|&other| other != city).collect();
        others.sort_by(|&a, &b| distances.get(city, a).total_cmp(&distances.get(city, b)));
        others.truncate(NEIGHBOURS);
        others
    };
    let neighbours: Vec<Vec<usize>> = (0..cities).map(nearest).collect();
    let mut best = Tour {
        distances,
        order: (0..cities).collect(),
        position: (0..cities).collect(),
    };
    if cities < 8 {
        return (best.order, 0);
    }
    best.improve((0..cities).collect(), &neighbours);
    let mut best_length = distances.length(&best.order);
    let rng = &mut random::seeded(0);
    let kicks = MAX_KICKS.min(2 * cities * cities);
    let mut tour = best.clone();
    for _ in 0..kicks {
        let longest = MAX_KICKED.min(cities / 3);
        let lengths = [(); 2].map(|()| 1 + random::below(rng, longest));
        let disturbed = tour.kick(random::below(rng, cities), lengths);
        tour.improve(disturbed, &neighbours);
        let length = distances.length(&tour.order);
        if length <= best_length {
            best_length = length;
            best.copy_from(&tour);
        } else {
            tour.copy_from(&best);
        }
    }
    (best.order, kicks as u64)
}

#[derive(Clone)]
struct Tour<'a> {
    distances: &'a Distances,
    order: Vec<usize>,
    /// Each city's index in `order`.
    position: Vec<usize>,
}

impl Tour<'_> {
    fn copy_from(&mut self, other: &Self) {
        self.order.copy_from_slice(&other.order);
        self.position.copy_from_slice(&other.position);
    }

    /// The city after this one, or before it.
    fn beside(&self, city: usize, is_forward: bool) -> usize {
        let cities = self.order.len();
        let index = self.position[city] + if is_forward { 1 } else { cities - 1 };
        self.order[if index < cities {
            index
        } else {
            index - cities
        }]
    }

    /// Replaces the edges a–b and c–d by a–c and b–d. From a to b is the same way round as from c
    /// to d.
    fn exchange(&mut self, [a, b, c, _]: [usize; 4]) {
        let cities = self.order.len();
        let (first, last) = if self.beside(a, true) == b {
            (b, c)
        } else {
            (c, b)
        };
        let mut from = self.position[first];
        let mut length = (self.position[last] + cities - from) % cities + 1;
        // To reverse the rest of the tour gives the same round trip.
        if 2 * length > cities {
            from += length;
            length = cities - length;
        }
        for step in 0..length / 2 {
            let [left, right] = [from + step, from + length - 1 - step].map(|index| index % cities);
            self.order.swap(left, right);
            self.position[self.order[left]] = left;
            self.position[self.order[right]] = right;
        }
    }

    /// Swaps the two stretches that follow an index. Returns the cities at the changed edges.
    fn kick(&mut self, index: usize, [first, second]: [usize; 2]) -> Vec<usize> {
        let cities = self.order.len();
        let at = |offset: usize| self.order[(index + offset) % cities];
        let [a, b, c, d, e, f] =
            [0, 1, first, first + 1, first + second, first + second + 1].map(at);
        self.exchange([a, b, e, f]);
        self.exchange([a, e, d, c]);
        self.exchange([e, c, b, f]);
        vec![a, b, c, d, e, f]
    }

    /// Makes moves until none helps. Only cities whose edges have changed are looked at again.
    fn improve(&mut self, mut waiting: Vec<usize>, neighbours: &[Vec<usize>]) {
        while let Some(city) = waiting.pop() {
            for is_forward in [true, false] {
                if let Some(changed) = self.two_opt(city, is_forward, &neighbours[city]) {
                    waiting.extend(changed);
                } else if let Some(changed) = self.or_opt(city, is_forward, &neighbours[city]) {
                    waiting.extend(changed);
                }
            }
        }
    }

    fn two_opt(&mut self, a: usize, is_forward: bool, neighbours: &[usize]) -> Option<[usize; 4]> {
        let distance = |one, other| self.distances.get(one, other);
        let b = self.beside(a, is_forward);
        let nearer = neighbours
            .iter()
            .take_while(|&&c| distance(a, c) < distance(a, b));
        let mut moves = nearer.map(|&c| [a, b, c, self.beside(c, is_forward)]);
        let cities = moves.find(|&[a, b, c, d]| {
            distance(a, c) + distance(b, d) < distance(a, b) + distance(c, d)
        })?;
        self.exchange(cities);
        Some(cities)
    }

    /// Moves a stretch that begins at `first` into another edge, with `first` next to a neighbour.
    fn or_opt(
        &mut self,
        first: usize,
        is_forward: bool,
        neighbours: &[usize],
    ) -> Option<[usize; 6]> {
        let distances = self.distances;
        let distance = |one, other| distances.get(one, other);
        let before = self.beside(first, !is_forward);
        let mut stretch = [first; MAX_MOVED];
        for length in 1..=MAX_MOVED {
            let last = stretch[length - 1];
            let after = self.beside(last, is_forward);
            let saved = distance(before, first) + distance(last, after) - distance(before, after);
            for &near in neighbours
                .iter()
                .take_while(|&&near| distance(first, near) < saved)
            {
                for is_same_way in [true, false] {
                    let other = self.beside(near, is_forward == is_same_way);
                    let added =
                        distance(near, first) + distance(last, other) - distance(near, other);
                    if added >= saved || stretch.contains(&near) || stretch.contains(&other) {
                        continue;
                    }
                    let (c, d) = if is_same_way {
                        (near, other)
                    } else {
                        (other, near)
                    };
                    // These leave the stretch reversed between c and d.
                    self.exchange([before, first, c, d]);
                    self.exchange([before, c, after, last]);
                    if is_same_way {
                        self.exchange([c, last, first, d]);
                    }
                    return Some([before, first, last, after, c, d]);
                }
            }
            stretch[length..].fill(if length < MAX_MOVED { after } else { last });
        }
        None
    }
}
