//! The subgoal graph (Uras, Koenig and Hernández).
//!
//! A *subgoal* is a point where a shortest path may have to turn: a point at the outer corner of a
//! wall, and here also a point where the terrain changes. At any other point, two steps of a path
//! can be swapped at no cost. So there is always a shortest path that runs from subgoal to subgoal,
//! where each is *visible* from the one before.
//!
//! Visible is what the paper calls *direct-h-reachable*: the path that would be shortest on an
//! empty board meets no wall and no other subgoal, in whatever order its steps are taken. The graph
//! has an edge between each pair of subgoals that are visible from each other.

use super::budget::BudgetTracker;
use super::graph::{Directedness, NO_NODE, Node, Side};
use super::links::{Link, Links};
use crate::board::{Grid, Point};
use crate::maze::MAX_SIDE;
use crate::search::Heuristic;
use crate::search::grid::steps::{Cost, Direction, STRAIGHT, Steps};
use crate::util::threads;

const _: () = assert!(
    2 * MAX_SIDE as Cost * STRAIGHT * 255 < u32::MAX as Cost,
    "any line must fit an edge"
);

/// How many steps are possible in one direction before a wall or a subgoal. The lowest bit says
/// whether it is a subgoal.
#[derive(Clone, Copy, Debug, Default)]
struct Clearance(u16);

impl Clearance {
    const SUBGOAL_NEXT: Self = Self(1);

    fn one_longer(self) -> Self {
        Self(self.0 + 2)
    }

    #[inline]
    fn length(self) -> u16 {
        self.0 / 2
    }

    #[inline]
    fn meets_subgoal(self) -> bool {
        self.0 % 2 == 1
    }
}

#[derive(Clone, Copy, Debug)]
struct Cell {
    /// The clearance in each straight direction.
    clearances: [Clearance; 4],
    node: Node,
}

#[derive(Debug)]
pub(super) struct Subgoals(Grid<Cell>);

impl Subgoals {
    /// Finds the subgoals and the clearances. Also returns the point of each subgoal.
    pub fn find(steps: &Steps, tracker: &BudgetTracker) -> Option<(Self, Vec<Point>)> {
        let size = steps.maze.size();
        let fits = |subgoals: usize| {
            tracker.allows(size.area() * size_of::<Cell>() + 3 * subgoals * size_of::<Point>())
        };
        let blank = Cell {
            clearances: [Clearance::default(); 4],
            node: NO_NODE,
        };
        let mut cells = fits(0).then(|| Grid::filled(size, blank))?;
        let mut points = Vec::new();
        // A clearance is one more than that of the next point in its direction. So the sweep from
        // the top left computes up and left, and the reverse sweep computes down and right.
        let scan = |cells: &mut Grid<Cell>, point: Point, direction: Direction| {
            if steps.exits(point).has(direction) {
                let Cell { clearances, node } = cells[direction.advance(point, 1)];
                cells[point].clearances[direction.index()] = match node {
                    NO_NODE => clearances[direction.index()].one_longer(),
                    _ => Clearance::SUBGOAL_NEXT,
                };
            }
        };
        for y in 0..size.height {
            for point in (0..size.width).map(|x| Point::new(x, y)) {
                if is_subgoal(steps, point) {
                    cells[point].node = points.len() as Node;
                    points.push(point);
                }
                scan(&mut cells, point, Direction::UP);
                scan(&mut cells, point, Direction::LEFT);
            }
            fits(points.len()).then_some(())?;
        }
        for y in (0..size.height).rev() {
            for point in (0..size.width).rev().map(|x| Point::new(x, y)) {
                scan(&mut cells, point, Direction::DOWN);
                scan(&mut cells, point, Direction::RIGHT);
            }
        }
        Some((Self(cells), points))
    }

    /// Builds the subgoal graph, which links the subgoals that are visible from each other.
    pub fn links(&self, steps: &Steps, points: &[Point], tracker: &BudgetTracker) -> Option<Links> {
        let batch_size = tracker.batch_size(1000, 1 << 14);
        let mut links = Links::new(Directedness {
            is_directed: steps.has_terrain,
        });
        let sides = links.sides;
        let mut workers = vec![Vec::new(); tracker.threads];
        for (number, batch) in points.chunks(batch_size).enumerate() {
            let lists_of = |seen: &mut Vec<(Node, Point)>, &from: &Point| {
                seen.clear();
                self.for_each_visible(steps, from, |node, point| seen.push((node, point)));
                let list = |side| {
                    let link = |&(to, point): &(Node, Point)| {
                        Link::line(to, line_cost(steps, side, from, point) as u32)
                    };
                    seen.iter().map(link).collect()
                };
                [
                    list(Side::Forward),
                    if sides.is_directed {
                        list(Side::Backward)
                    } else {
                        Vec::new()
                    },
                ]
            };
            for lists in threads::map(&mut workers, batch, 1024, lists_of) {
                links.add_node(lists);
            }
            tracker
                .allows(links.bytes() + 2 * size_of_val(points))
                .then_some(())?;
            tracker.report((number * batch_size) as f64 / points.len() as f64);
        }
        Some(links)
    }

    /// Renumbers the subgoals in the order of `points`. Returns `values`, one for each subgoal, in
    /// that order too.
    pub fn renumber<T: Copy>(&mut self, points: &[Point], values: Vec<T>) -> Vec<T> {
        let renumber = |(node, &point): (usize, &Point)| {
            values[std::mem::replace(&mut self.0[point].node, node as Node) as usize]
        };
        points.iter().enumerate().map(renumber).collect()
    }

    #[inline]
    pub fn node_at(&self, point: Point) -> Option<Node> {
        Some(self.0[point].node).filter(|&node| node != NO_NODE)
    }

    /// Calls `visit` with each subgoal that is visible from a point.
    ///
    /// It walks outward along each diagonal or, with four moves, up and down. From every point of
    /// that *spine*, it checks the clearance along two straight lines, the *ribs*. A rib counts
    /// only as far as all earlier ribs on its side were clear.
    #[inline]
    pub fn for_each_visible(&self, steps: &Steps, from: Point, mut visit: impl FnMut(Node, Point)) {
        let mut scan = |point: Point, rib: Direction, clear: &mut u16| {
            let clearance = self.0[point].clearances[rib.index() % 4];
            if clearance.length() < *clear {
                *clear = clearance.length();
                if clearance.meets_subgoal() {
                    let subgoal = rib.advance(point, clearance.length() as i16 + 1);
                    visit(self.0[subgoal].node, subgoal);
                }
            }
        };
        // `turn` is the angle between a spine and its ribs, in units of 45°.
        let (spines, turn, straight): (&[_], _, &[_]) = if steps.maze.is_diagonal() {
            (
                &Direction::DIAGONALS,
                1,
                &[
                    Direction::UP,
                    Direction::RIGHT,
                    Direction::DOWN,
                    Direction::LEFT,
                ],
            )
        } else {
            (
                &[Direction::UP, Direction::DOWN],
                2,
                &[Direction::RIGHT, Direction::LEFT],
            )
        };
        let mut first_ribs = [u16::MAX; 4];
        for &rib in straight {
            scan(from, rib, &mut first_ribs[rib.index() % 4]);
        }
        let mut ends = [None; 4];
        for (&spine, end) in spines.iter().zip(&mut ends) {
            let left = spine.turn(-turn);
            let right = spine.turn(turn);
            let mut clear = [first_ribs[left.index() % 4], first_ribs[right.index() % 4]];
            let mut point = from;
            while steps.exits(point).has(spine) {
                point = spine.advance(point, 1);
                if let Some(node) = self.node_at(point) {
                    *end = Some((node, point));
                    break;
                }
                scan(point, left, &mut clear[0]);
                scan(point, right, &mut clear[1]);
            }
        }
        ends.into_iter()
            .flatten()
            .for_each(|(node, point)| visit(node, point));
    }

    /// Whether the [line](Direction::line) from one point to another meets no wall and no subgoal
    /// on the way.
    #[inline]
    pub fn is_line_clear(&self, steps: &Steps, from: Point, to: Point) -> bool {
        let [(spine, spine_steps), (rib, rib_steps)] =
            Direction::line(from.towards(to), steps.maze.is_diagonal());
        let mut point = from;
        for _ in 0..spine_steps {
            if !steps.exits(point).has(spine) {
                return false;
            }
            point = spine.advance(point, 1);
            if point != to && self.node_at(point).is_some() {
                return false;
            }
        }
        let clearance = self.0[point].clearances[rib.index() % 4];
        rib_steps <= clearance.length() + u16::from(clearance.meets_subgoal())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.0.cells())
    }
}

/// The cost from an end to a visible point or, for the backward side, from the point to the end.
#[inline(always)]
pub(super) fn line_cost(steps: &Steps, side: Side, end: Point, point: Point) -> Cost {
    let arrival = if side == Side::Forward { point } else { end };
    line_length(steps, end, point) * steps.terrain(arrival)
}

/// The cost of a line on an empty board without terrain.
#[inline(always)]
pub(super) fn line_length(steps: &Steps, from: Point, to: Point) -> Cost {
    if steps.maze.is_diagonal() {
        Heuristic::Octile.estimate(from, to)
    } else {
        Heuristic::Manhattan.estimate(from, to)
    }
}

fn is_subgoal(steps: &Steps, point: Point) -> bool {
    let maze = steps.maze;
    let exits = steps.exits(point);
    let is_corner = |diagonal: Direction| {
        exits.has(diagonal.turn(-1))
            && exits.has(diagonal.turn(1))
            && !maze.is_open(diagonal.advance(point, 1))
    };
    let changes = |direction: Direction| {
        maze.cost(direction.advance(point, 1))
            .is_some_and(|cost| Some(cost) != maze.cost(point))
    };
    maze.is_open(point)
        && (Direction::DIAGONALS.into_iter().any(is_corner)
            || (steps.has_terrain && (0..8).map(Direction::from_index).any(changes)))
}
