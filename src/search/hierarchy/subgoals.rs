//! Subgoals (Uras, Koenig and Hernández): the points where a shortest path may have to turn.
//!
//! Those are the points at a wall's outer corner, and here also those where the terrain changes. At
//! any other point, two steps of a path can swap places at no cost. So some shortest path runs from
//! subgoal to subgoal, each *in sight* of the last: nothing but plain ground lies between them,
//! whichever way round the steps are taken.

use super::budget::Allowance;
use super::contraction::{Link, Links};
use super::graph::{NO_NODE, Node, Side, Sides};
use crate::board::{Grid, Point};
use crate::maze::MAX_SIDE;
use crate::search::Heuristic;
use crate::search::grid::steps::{Cost, Direction, STRAIGHT, Steps};
use crate::util::threads;

const _: () = assert!(
    2 * MAX_SIDE as Cost * STRAIGHT * 255 < u32::MAX as Cost,
    "any line must fit an edge"
);

/// How far plain ground goes one way, in steps, and whether a subgoal comes next.
#[derive(Clone, Copy, Debug, Default)]
struct Ray(u16);

impl Ray {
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
struct View {
    /// For each straight direction.
    rays: [Ray; 4],
    node: Node,
}

#[derive(Debug)]
pub(super) struct Subgoals(Grid<View>);

impl Subgoals {
    /// Also gives the point of each subgoal.
    pub fn find(steps: &Steps, allowance: &Allowance) -> Option<(Self, Vec<Point>)> {
        let size = steps.maze.size();
        let fits = |subgoals: usize| {
            allowance.grants(size.area() * size_of::<View>() + 3 * subgoals * size_of::<Point>())
        };
        let blank = View {
            rays: [Ray::default(); 4],
            node: NO_NODE,
        };
        let (mut views, mut points) = (fits(0).then(|| Grid::filled(size, blank))?, Vec::new());
        // A ray is one step more than the neighbour's, so each sweep works out those that point back.
        let look = |views: &mut Grid<View>, point: Point, direction: Direction| {
            if steps.exits(point).has(direction) {
                let View { rays, node } = views[direction.advance(point, 1)];
                views[point].rays[direction.index()] = match node {
                    NO_NODE => rays[direction.index()].one_longer(),
                    _ => Ray::SUBGOAL_NEXT,
                };
            }
        };
        for y in 0..size.height {
            for point in (0..size.width).map(|x| Point::new(x, y)) {
                if is_subgoal(steps, point) {
                    views[point].node = points.len() as Node;
                    points.push(point);
                }
                look(&mut views, point, Direction::UP);
                look(&mut views, point, Direction::LEFT);
            }
            fits(points.len()).then_some(())?;
        }
        for y in (0..size.height).rev() {
            for point in (0..size.width).rev().map(|x| Point::new(x, y)) {
                look(&mut views, point, Direction::DOWN);
                look(&mut views, point, Direction::RIGHT);
            }
        }
        Some((Self(views), points))
    }

    /// The graph of the subgoals that are in sight of each other.
    pub fn links(&self, steps: &Steps, points: &[Point], allowance: &Allowance) -> Option<Links> {
        let at_once = allowance.at_once(1000, 1 << 14);
        let mut links = Links::new(Sides {
            differ: steps.has_terrain,
        });
        let (sides, mut workers) = (links.sides, vec![Vec::new(); allowance.threads]);
        for (number, batch) in points.chunks(at_once).enumerate() {
            let lists_of = |seen: &mut Vec<(Node, Point)>, &from: &Point| {
                seen.clear();
                self.look_round(steps, from, |node, point| seen.push((node, point)));
                let list = |side| {
                    let link = |&(to, point): &(Node, Point)| {
                        Link::line(to, line_cost(steps, side, from, point) as u32)
                    };
                    seen.iter().map(link).collect()
                };
                [
                    list(Side::Forward),
                    if sides.differ {
                        list(Side::Backward)
                    } else {
                        Vec::new()
                    },
                ]
            };
            for lists in threads::map(&mut workers, batch, 1024, lists_of) {
                links.add_node(lists);
            }
            allowance
                .grants(links.bytes() + 2 * size_of_val(points))
                .then_some(())?;
            allowance.report((number * at_once) as f64 / points.len() as f64);
        }
        Some(links)
    }

    /// Numbers the subgoals in this order, and brings a value for each into the same.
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

    /// Calls `sight` with each subgoal that is in sight of a point.
    ///
    /// It walks out along each *spine*, and from every point of that looks along two *ribs*. A rib
    /// counts only as far as all those before it were clear.
    #[inline]
    pub fn look_round(&self, steps: &Steps, from: Point, mut sight: impl FnMut(Node, Point)) {
        let mut look = |point: Point, rib: Direction, clear: &mut u16| {
            let ray = self.0[point].rays[rib.index() % 4];
            if ray.length() < *clear {
                *clear = ray.length();
                if ray.meets_subgoal() {
                    let subgoal = rib.advance(point, ray.length() as i16 + 1);
                    sight(self.0[subgoal].node, subgoal);
                }
            }
        };
        // How many eighths of a turn the ribs stand off their spine.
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
            look(from, rib, &mut first_ribs[rib.index() % 4]);
        }
        let mut ends = [None; 4];
        for (&spine, end) in spines.iter().zip(&mut ends) {
            let (left, right) = (spine.turn(-turn), spine.turn(turn));
            let mut clear = [first_ribs[left.index() % 4], first_ribs[right.index() % 4]];
            let mut point = from;
            while steps.exits(point).has(spine) {
                point = spine.advance(point, 1);
                if let Some(node) = self.node_at(point) {
                    *end = Some((node, point));
                    break;
                }
                look(point, left, &mut clear[0]);
                look(point, right, &mut clear[1]);
            }
        }
        ends.into_iter()
            .flatten()
            .for_each(|(node, point)| sight(node, point));
    }

    /// Whether the [line](Direction::line) from one point to another crosses only plain ground.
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
        let ray = self.0[point].rays[rib.index() % 4];
        rib_steps <= ray.length() + u16::from(ray.meets_subgoal())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.0.cells())
    }
}

/// The cost of going from an end to a point in sight, or backward from the point to the end.
#[inline(always)]
pub(super) fn line_cost(steps: &Steps, side: Side, end: Point, point: Point) -> Cost {
    let arrival = if side == Side::Forward { point } else { end };
    line_length(steps, end, point) * steps.terrain(arrival)
}

/// What a line would cost on plain ground.
#[inline(always)]
pub(super) fn line_length(steps: &Steps, from: Point, to: Point) -> Cost {
    if steps.maze.is_diagonal() {
        Heuristic::Octile.estimate(from, to)
    } else {
        Heuristic::Manhattan.estimate(from, to)
    }
}

fn is_subgoal(steps: &Steps, point: Point) -> bool {
    let (maze, exits) = (steps.maze, steps.exits(point));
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
