//! The usual searches made quick. They give the same paths and counts as the plain ones.
//!
//! Each has a copy of the loop with its own queue, and the usual heuristics are compiled in.

use super::best_first::{Ending, astar, dijkstra, greedy, search};
use super::frontier::{Buckets, Heap, WideBuckets};
use super::heuristic::weighted;
use super::jump::JumpPoints;
use super::labels::Labels;
use super::steps::{Cost, DIAGONAL, Steps};
use super::tables::Aid;
use super::{Algorithm, Heuristic, Method};
use crate::board::Point;

/// The quickest queue that is right for a method on a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum QueueKind {
    Buckets,
    Wide { span: Cost },
    Heap,
}

impl QueueKind {
    /// `None` for a method that has no tuned form.
    pub fn of(method: &Method, steps: &Steps) -> Option<Self> {
        use Algorithm::{AStar, Dijkstra, Greedy, Jps, JpsPlus};
        let (maze, is_even) = (steps.maze, !steps.has_terrain);
        Some(match method.algorithm {
            _ if !method.has_default_keys() => return None,
            AStar | Dijkstra if is_even && method.is_admissible(maze) => Self::Buckets,
            AStar if is_even && method.heuristic(maze) == Some(Heuristic::tightest(maze)) => {
                // The span bounds how far apart two waiting priorities can be. The whole way to the goal
                // lowers one by at most (w − 1) × h, and a step raises one by at most (w + 1) × its
                // cost; one more step allows for rounding.
                let corner = Point::new(maze.width() - 1, maze.height() - 1);
                let widest = Heuristic::tightest(maze).estimate(Point::default(), corner);
                let span =
                    weighted(widest, method.weight - 1.0) + weighted(DIAGONAL, method.weight + 2.0);
                Self::Wide { span }
            }
            AStar | Dijkstra | Greedy | Jps | JpsPlus => Self::Heap,
            _ => return None,
        })
    }
}

#[derive(Debug)]
pub(super) enum Queue {
    Buckets(Box<Buckets>),
    Wide(WideBuckets),
    Heap(Heap),
}

impl Queue {
    /// The queue that is kept, or a new one if that is of another kind.
    pub fn fitting(kept: &mut Option<(QueueKind, Self)>, kind: QueueKind) -> &mut Self {
        kept.take_if(|(known, _)| *known != kind);
        let new = || match kind {
            QueueKind::Buckets => Self::Buckets(Box::default()),
            QueueKind::Wide { span } => {
                WideBuckets::spanning(span).map_or_else(|| Self::Heap(Heap::default()), Self::Wide)
            }
            QueueKind::Heap => Self::Heap(Heap::default()),
        };
        &mut kept.get_or_insert_with(|| (kind, new())).1
    }

    pub fn search(
        &mut self,
        ends @ (_, goal): (Point, Point),
        (method, aid): (&Method, Aid),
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
            Self::Heap(queue) => match (aid, method.algorithm) {
                (Aid::Scanner(jumper), _) => {
                    let moves = JumpPoints { steps, jumper, goals: goal };
                    run!(&moves, queue, |g, point| astar(g, h(point)))
                }
                (Aid::JumpTable(jumper), _) => {
                    let moves = JumpPoints { steps, jumper, goals: goal };
                    run!(&moves, queue, |g, point| astar(g, h(point)))
                }
                (_, Algorithm::Greedy) => run!(steps, queue, |g, point| greedy(g, h(point))),
                _ => run!(steps, queue, |g, point| astar(g, h(point))),
            },
        }
    }
}
