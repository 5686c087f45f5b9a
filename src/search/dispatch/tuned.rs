//! Faster forms of the common searches. They give the same paths and counts as those in `plain.rs`.
//!
//! The compiler makes a copy of the best-first loop for each queue, with the usual heuristics
//! inlined.

use super::tables::Precomputed;
use crate::board::Point;
use crate::search::algorithms::best_first::{Ending, astar, dijkstra, greedy, search};
use crate::search::algorithms::jump::JumpPoints;
use crate::search::algorithms::single_steps::{BreadthFirstSteps, DepthFirstSteps};
use crate::search::grid::frontier::{Buckets, Fifo, Heap, Lifo, SmallBuckets, WideBuckets};
use crate::search::grid::heuristic::weighted;
use crate::search::grid::labels::Labels;
use crate::search::grid::steps::{Cost, DIAGONAL, STRAIGHT, Steps};
use crate::search::{Algorithm, Heuristic, Method};

/// Greedy search scatters its points over all the buckets. With more buckets than this, they no
/// longer fit the processor's cache, and a heap is often quicker.
const MAX_GREEDY_SPAN: Cost = 1 << 19;

/// The quickest queue that is right for a method on a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum QueueKind {
    Buckets,
    Small { max_priority: Cost },
    Wide { span: Cost },
    Heap,
    Fifo,
    Lifo,
}

impl QueueKind {
    /// `None` for a method that has no tuned form.
    pub fn of(method: &Method, steps: &Steps) -> Option<Self> {
        use Algorithm::{AStar, Bfs, Dfs, Dijkstra, Greedy, Jps, JpsPlus};
        let maze = steps.maze;
        let is_uniform = !steps.has_terrain;
        let far_corner = Point::new(maze.width() - 1, maze.height() - 1);
        let highest = |heuristic: Heuristic| heuristic.estimate(Point::default(), far_corner);
        Some(match method.algorithm {
            _ if !method.has_default_keys() => return None,
            AStar | Dijkstra if is_uniform && method.is_admissible(maze) => Self::Buckets,
            AStar if is_uniform && method.heuristic(maze) == Some(Heuristic::tightest(maze)) => {
                // The span bounds how far apart two waiting priorities can be. The whole way to the goal
                // lowers one by at most (w − 1) × h, and a step raises one by at most (w + 1) × its
                // cost; one more step allows for rounding.
                let widest = highest(Heuristic::tightest(maze));
                let span =
                    weighted(widest, method.weight - 1.0) + weighted(DIAGONAL, method.weight + 2.0);
                Self::Wide { span }
            }
            // Greedy orders by h alone. A weight of 1 or more keeps that order, so these queues can
            // leave the weight out. A lower weight can round two estimates to the same number.
            Greedy if method.weight >= 1.0 => match method.heuristic(maze) {
                Some(in_steps @ (Heuristic::Manhattan | Heuristic::Chebyshev)) => Self::Small {
                    max_priority: highest(in_steps) / STRAIGHT,
                },
                Some(octile @ Heuristic::Octile) if highest(octile) < MAX_GREEDY_SPAN => {
                    Self::Wide {
                        span: highest(octile),
                    }
                }
                _ => Self::Heap,
            },
            AStar | Dijkstra | Greedy | Jps | JpsPlus => Self::Heap,
            Bfs => Self::Fifo,
            Dfs => Self::Lifo,
            _ => return None,
        })
    }
}

#[derive(Debug)]
pub(crate) enum Queue {
    Buckets(Box<Buckets>),
    Small(SmallBuckets),
    Wide(WideBuckets),
    Heap(Heap),
    Fifo(Fifo),
    Lifo(Lifo),
}

impl Queue {
    /// Reuses the queue in `kept`, or makes a new one if that is of another kind.
    pub fn reuse_or_new(kept: &mut Option<(QueueKind, Self)>, kind: QueueKind) -> &mut Self {
        kept.take_if(|(known, _)| *known != kind);
        let new = || match kind {
            QueueKind::Buckets => Self::Buckets(Box::default()),
            QueueKind::Small { max_priority } => Self::Small(SmallBuckets::up_to(max_priority)),
            QueueKind::Wide { span } => {
                WideBuckets::spanning(span).map_or_else(|| Self::Heap(Heap::default()), Self::Wide)
            }
            QueueKind::Heap => Self::Heap(Heap::default()),
            QueueKind::Fifo => Self::Fifo(Fifo::default()),
            QueueKind::Lifo => Self::Lifo(Lifo::default()),
        };
        &mut kept.get_or_insert_with(|| (kind, new())).1
    }

    pub fn search(
        &mut self,
        ends @ (_, goal): (Point, Point),
        (method, precomputed): (&Method, Precomputed),
        steps: &Steps,
        labels: &mut Labels,
    ) -> Ending {
        let heuristic = method.heuristic(steps.maze).unwrap_or(Heuristic::Zero);
        let weight = method.weight;
        let h = move |point| {
            let plain = heuristic.estimate(point, goal);
            if weight == 1.0 {
                plain
            } else {
                weighted(plain, weight)
            }
        };
        let octile = |point| Heuristic::Octile.estimate(point, goal);
        let manhattan = |point| Heuristic::Manhattan.estimate(point, goal);
        let chebyshev = |point| Heuristic::Chebyshev.estimate(point, goal);
        macro_rules! run {
            ($moves:expr, $queue:expr, |$g:ident, $point:pat_param| $priority:expr) => {
                search(
                    ends,
                    $moves,
                    |$g: Cost, $point| $priority,
                    $queue,
                    labels,
                    &mut (),
                )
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
            Self::Small(queue) => match heuristic {
                Heuristic::Manhattan => {
                    run!(steps, queue, |g, point| greedy(
                        g,
                        manhattan(point) / STRAIGHT
                    ))
                }
                _ => run!(steps, queue, |g, point| greedy(
                    g,
                    chebyshev(point) / STRAIGHT
                )),
            },
            Self::Wide(queue) => match heuristic {
                _ if method.algorithm == Algorithm::Greedy => {
                    run!(steps, queue, |g, point| greedy(g, octile(point)))
                }
                Heuristic::Octile => {
                    run!(steps, queue, |g, point| astar(
                        g,
                        weighted(octile(point), weight)
                    ))
                }
                _ => run!(steps, queue, |g, point| astar(
                    g,
                    weighted(manhattan(point), weight)
                )),
            },
            Self::Heap(queue) => match (precomputed, method.algorithm) {
                (Precomputed::Scanner(jumper), _) => {
                    let moves = JumpPoints {
                        steps,
                        jumper,
                        goals: goal,
                    };
                    run!(&moves, queue, |g, point| astar(g, h(point)))
                }
                (Precomputed::JumpTable(jumper), _) => {
                    let moves = JumpPoints {
                        steps,
                        jumper,
                        goals: goal,
                    };
                    run!(&moves, queue, |g, point| astar(g, h(point)))
                }
                (_, Algorithm::Greedy) => run!(steps, queue, |g, point| greedy(g, h(point))),
                _ => run!(steps, queue, |g, point| astar(g, h(point))),
            },
            Self::Fifo(queue) => run!(&BreadthFirstSteps(steps), queue, |_g, point| point == goal),
            Self::Lifo(stack) => run!(&DepthFirstSteps(steps), stack, |_g, _| ()),
        }
    }
}
