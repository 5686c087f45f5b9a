//! Faster forms of the common searches. They give the same paths and counts as those in `plain.rs`.
//!
//! The compiler makes a copy of the best-first loop for each queue, with the usual heuristics
//! inlined.

use super::tables::Precomputed;
use crate::board::Point;
use crate::maze::Maze;
use crate::search::algorithms::best_first::{Ending, astar, dijkstra, greedy, search};
use crate::search::algorithms::jump::JumpPoints;
use crate::search::algorithms::single_steps::{
    BreadthFirstSteps, DepthFirstSteps, FloatSteps, StraightFloatSteps, StraightSteps, TerrainSteps,
};
use crate::search::grid::frontier::{
    Buckets, Calendar, Fifo, Heap, Lifo, SmallBuckets, StepBuckets, TerrainBuckets, WideBuckets,
};
use crate::search::grid::heuristic::{in_whole_numbers, weighted};
use crate::search::grid::labels::LabelStore;
use crate::search::grid::steps::{Cost, DIAGONAL, STRAIGHT, Steps};
use crate::search::{Algorithm, Heuristic, Method};

/// The quickest queue that is right for a method on a maze.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum QueueKind {
    Buckets,
    Terrain,
    Steps,
    Calendar { span: f64 },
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
            AStar | Dijkstra | Greedy if maze.has_float_costs() => Self::for_dijkstra(steps),
            _ if maze.has_float_costs() => return None,
            AStar | Dijkstra if is_uniform && method.is_admissible(maze) => Self::Buckets,
            Dijkstra => Self::for_dijkstra(steps),
            AStar
                if method.heuristic(maze) == Some(Heuristic::tightest(maze))
                    && method.weight == 1.0 =>
            {
                Self::for_dijkstra(steps)
            }
            AStar if method.is_admissible(maze) => Self::Wide {
                span: highest_rise(maze),
            },
            AStar if method.heuristic(maze) == Some(Heuristic::tightest(maze)) => {
                // The span bounds how far apart two waiting priorities can be. The whole way to the goal
                // lowers one by at most (w − 1) × h, and a step raises one by at most its cost and w ×
                // its length; one more step allows for rounding.
                let widest = highest(Heuristic::tightest(maze));
                let span = weighted(widest, method.weight - 1.0)
                    + weighted(DIAGONAL, method.weight)
                    + highest_rise(maze);
                if span < WideBuckets::MAX_SPAN {
                    Self::Wide { span }
                } else {
                    Self::Heap
                }
            }
            // Greedy orders by h alone. A weight of 1 or more keeps that order, so these queues can
            // leave the weight out. A lower weight can round two estimates to the same number.
            Greedy if method.weight >= 1.0 => match method.heuristic(maze) {
                Some(in_steps @ (Heuristic::Manhattan | Heuristic::Chebyshev)) => Self::Small {
                    max_priority: highest(in_steps) / STRAIGHT,
                },
                Some(octile @ Heuristic::Octile) => Self::Wide {
                    span: highest(octile),
                },
                _ => Self::Heap,
            },
            AStar | Greedy | Jps | JpsPlus => Self::Heap,
            Bfs => Self::Fifo,
            Dfs => Self::Lifo,
            _ => return None,
        })
    }

    /// The queue for Dijkstra's algorithm, which also suits A* with the tightest heuristic.
    pub fn for_dijkstra(steps: &Steps) -> Self {
        if steps.maze.has_float_costs() {
            let span = 3.0 * DIAGONAL as f64 * steps.typical_cost;
            Self::Calendar { span }
        } else if !steps.has_terrain {
            Self::Buckets
        } else if steps.maze.is_diagonal() {
            match highest_rise(steps.maze) {
                ..=TerrainBuckets::MAX_SPAN => Self::Terrain,
                span => Self::Wide { span },
            }
        } else {
            Self::Steps
        }
    }
}

/// The most that one step can raise `g + h`, with whole costs and a consistent heuristic.
fn highest_rise(maze: &Maze) -> Cost {
    let legend = maze.legend();
    let highest_cost = legend
        .terrain()
        .map(|tile| legend.cost(tile))
        .fold(1, u8::max);
    (Cost::from(highest_cost) + 1) * DIAGONAL
}

#[derive(Debug)]
pub(crate) enum Queue {
    Buckets(Box<Buckets>),
    Terrain(Box<TerrainBuckets>),
    Steps(Box<StepBuckets>),
    Calendar(Box<Calendar>),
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
            QueueKind::Terrain => Self::Terrain(Box::default()),
            QueueKind::Steps => Self::Steps(Box::default()),
            QueueKind::Calendar { span } => Self::Calendar(Box::new(Calendar::spanning(span))),
            QueueKind::Small { max_priority } => Self::Small(SmallBuckets::up_to(max_priority)),
            QueueKind::Wide { span } => Self::Wide(WideBuckets::spanning(span)),
            QueueKind::Heap => Self::Heap(Heap::default()),
            QueueKind::Fifo => Self::Fifo(Fifo::default()),
            QueueKind::Lifo => Self::Lifo(Lifo::default()),
        };
        &mut kept.get_or_insert_with(|| (kind, new())).1
    }

    /// Runs a search, and writes the path if it finds one.
    pub fn search(
        &mut self,
        ends @ (start, goal): (Point, Point),
        (method, precomputed): (&Method, Precomputed),
        steps: &Steps,
        labels: &mut LabelStore,
        path: &mut Vec<Point>,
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
        let octile = move |point| Heuristic::Octile.estimate(point, goal);
        let manhattan = move |point| Heuristic::Manhattan.estimate(point, goal);
        let chebyshev = move |point| Heuristic::Chebyshev.estimate(point, goal);
        macro_rules! run {
            ($moves:expr, $queue:expr, |$g:ident, $point:pat_param| $priority:expr) => {{
                let labels = labels.packed(steps.maze);
                search(
                    ends,
                    $moves,
                    move |$g: Cost, $point| $priority,
                    $queue,
                    labels,
                    &mut (),
                )
                .on_found(|_| labels.trace_path(start, goal, path))
            }};
        }
        let terrain = &TerrainSteps(*steps);
        let straight = &StraightSteps(*steps);
        match self {
            Self::Calendar(queue) => {
                let labels = labels.float(steps.maze);
                let cheapest = steps.maze.cheapest_step();
                // The cast goes through `i64`, which the processor converts in one instruction.
                let scaled = move |estimate: Cost| estimate as i64 as f64 * cheapest;
                macro_rules! run_on_floats {
                    ($moves:expr, $priority:expr) => {
                        search(ends, $moves, $priority, &mut **queue, labels, &mut ())
                    };
                }
                let all = &FloatSteps(*steps);
                match (method.algorithm, heuristic, weight) {
                    (Algorithm::Greedy, ..) => {
                        run_on_floats!(all, |g, point| greedy(g, scaled(h(point))))
                    }
                    (_, Heuristic::Manhattan, 1.0) if !steps.maze.is_diagonal() => {
                        run_on_floats!(&StraightFloatSteps(*steps), |g, point| astar(
                            g,
                            scaled(manhattan(point))
                        ))
                    }
                    (_, Heuristic::Octile, 1.0) => {
                        run_on_floats!(all, |g, point| astar(g, scaled(octile(point))))
                    }
                    _ => run_on_floats!(all, |g, point| astar(g, scaled(h(point)))),
                }
                .on_found(|_| labels.write_steps(goal, path))
            }
            Self::Terrain(queue) => match heuristic {
                Heuristic::Zero => run!(terrain, &mut **queue, |g, _| dijkstra(g, 0)),
                _ => run!(terrain, &mut **queue, |g, point| astar(g, octile(point))),
            },
            Self::Steps(queue) => match heuristic {
                Heuristic::Zero => run!(straight, &mut **queue, |g, _| dijkstra(g, 0)),
                _ => run!(straight, &mut **queue, |g, point| astar(
                    g,
                    manhattan(point)
                )),
            },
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
            Self::Wide(queue) => match (method.algorithm, heuristic, weight) {
                (Algorithm::Greedy, ..) => run!(steps, queue, |g, point| greedy(g, octile(point))),
                _ if steps.has_terrain => run!(terrain, queue, |g, point| astar(g, h(point))),
                (_, Heuristic::Octile, _) if let Some(weigh) = in_whole_numbers(weight) => {
                    run!(steps, queue, |g, point| astar(g, weigh(octile(point))))
                }
                (_, Heuristic::Octile, _) => run!(steps, queue, |g, point| astar(
                    g,
                    weighted(octile(point), weight)
                )),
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
