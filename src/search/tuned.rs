//! The usual searches made quick. They give the same paths and counts as the plain ones.
//!
//! Each has a copy of the loop with its own queue, and the usual heuristics are compiled in.

use super::best_first::{Ending, astar, dijkstra, greedy, search};
use super::frontier::{Buckets, Heap, WideBuckets};
use super::heuristic::weighted;
use super::jump::JumpPoints;
use super::labels::Labels;
use super::solver::Prepared;
use super::steps::{Cost, DIAGONAL, Steps};
use super::{Algorithm, Heuristic, Method};
use crate::board::Point;

/// The quickest queue that is right for a method on a maze.
#[derive(Debug)]
pub(super) enum Queue {
    Buckets(Box<Buckets>),
    Wide(WideBuckets),
    Heap(Heap),
}

impl Queue {
    /// `None` for a method that has no tuned form.
    pub fn for_method(method: &Method, steps: &Steps) -> Option<Self> {
        use Algorithm::{AStar, Dijkstra, Greedy, Jps, JpsPlus};
        let (maze, is_even) = (steps.maze, !steps.has_terrain);
        Some(match method.algorithm {
            _ if !method.has_default_keys() => return None,
            AStar | Dijkstra if is_even && method.is_admissible(maze) => {
                Self::Buckets(Box::default())
            }
            AStar if is_even && method.heuristic(maze) == Some(Heuristic::tightest(maze)) => {
                // The span bounds how far apart two waiting priorities can be. The whole way to the goal
                // lowers one by at most (w − 1) × h, and a step raises one by at most (w + 1) × its
                // cost; one more step allows for rounding.
                let corner = Point::new(maze.width() - 1, maze.height() - 1);
                let widest = Heuristic::tightest(maze).estimate(Point::default(), corner);
                let span =
                    weighted(widest, method.weight - 1.0) + weighted(DIAGONAL, method.weight + 2.0);
                WideBuckets::spanning(span).map_or_else(|| Self::Heap(Heap::default()), Self::Wide)
            }
            AStar | Dijkstra | Greedy | Jps | JpsPlus => Self::Heap(Heap::default()),
            _ => return None,
        })
    }

    pub fn search(
        &mut self,
        ends @ (_, goal): (Point, Point),
        (method, prepared): (&Method, &Prepared),
        steps: &Steps,
        labels: &mut Labels,
    ) -> Ending {
        let (heuristic, weight) =
            (method.heuristic(steps.maze).unwrap_or(Heuristic::Zero), method.weight);
        let h = move |point| {
            let plain = heuristic.estimate(point, goal);
            if weight == 1.0 { plain } else { weighted(plain, weight) }
        };
        let octile = |point| Heuristic::Octile.estimate(point, goal);
        let manhattan = |point| Heuristic::Manhattan.estimate(point, goal);
        macro_rules! run {
            ($moves:expr, $queue:expr, |$g:ident, $point:pat_param| $priority:expr) => {
                search(ends, $moves, |$g: Cost, $point| $priority, $queue, labels, &mut ())
            };
        }
        match self {
            Self::Buckets(queue) => match (heuristic, weight) {
                (Heuristic::Octile, 1.0) => {
                    run!(steps, &mut **queue, |g, point| astar(g, octile(point)))
                }
                (Heuristic::Manhattan, 1.0) => {
                    run!(steps, &mut **queue, |g, point| astar(g, manhattan(point)))
                }
                (Heuristic::Zero, _) => run!(steps, &mut **queue, |g, _| dijkstra(g, 0)),
                _ => run!(steps, &mut **queue, |g, point| astar(g, h(point))),
            },
            Self::Wide(queue) => match heuristic {
                Heuristic::Octile => {
                    run!(steps, queue, |g, point| astar(g, weighted(octile(point), weight)))
                }
                _ => run!(steps, queue, |g, point| astar(g, weighted(manhattan(point), weight))),
            },
            Self::Heap(queue) => match (prepared, method.algorithm) {
                (Prepared::Scanner(scanner), _) => {
                    let moves = JumpPoints { steps, jumper: &**scanner, goals: goal };
                    run!(&moves, queue, |g, point| astar(g, h(point)))
                }
                (Prepared::JumpTable(jumper), _) => {
                    let moves = JumpPoints { steps, jumper, goals: goal };
                    run!(&moves, queue, |g, point| astar(g, h(point)))
                }
                (_, Algorithm::Greedy) => run!(steps, queue, |g, point| greedy(g, h(point))),
                _ => run!(steps, queue, |g, point| astar(g, h(point))),
            },
        }
    }
}
