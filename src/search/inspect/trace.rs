//! Every iteration of a search, with the frontier after it.

use std::collections::HashMap;

use crate::board::Point;
use crate::maze::Maze;
use crate::search::grid::frontier::FrontierEntry;
use crate::search::grid::steps::STRAIGHT;
use crate::search::observer::Observer;
use crate::search::walk::Walker;
use crate::search::{Algorithm, Heuristic, SearchError, Solution, Variant, problem};

/// A trace grows with the square of the number of iterations, so it stops after listing this many
/// points in all.
pub(crate) const MAX_TRACED: usize = 2_000_000;

/// A point as a search knows it. The figures are in the units of a path's cost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Node {
    pub point: Point,
    pub g: f64,
    pub h: f64,
    pub f: f64,
    pub parent: Option<Point>,
    /// Whether the point belongs to the backward search, in which `g` is the cost to the goal.
    pub is_backward: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Iteration {
    pub expanded: Node,
    /// For a search that works in rounds: the round's number, from 1, and its bound on steps or on
    /// `f`.
    pub round: Option<(u32, f64)>,
    /// In fog, where the walker stands.
    pub walker: Option<Point>,
    /// The frontier after this iteration, with the next point to be expanded first.
    pub frontier: Vec<Node>,
}

#[derive(Clone, Debug)]
pub(crate) struct Trace {
    pub iterations: Vec<Iteration>,
    #[cfg_attr(
        not(test),
        expect(dead_code, reason = "the tests compare it with the iterations")
    )]
    pub solution: Solution,
}

impl Trace {
    /// Records at most `max_iterations` iterations, and fewer if they pass [`MAX_TRACED`].
    pub fn of(variant: &Variant, maze: &Maze, max_iterations: u64) -> Result<Self, SearchError> {
        let mut tracer = Tracer {
            variant,
            maze,
            max_iterations,
            traced: 0,
            has_stopped: false,
            round: None,
            is_backward: false,
            entries: HashMap::new(),
            walker: maze.start(),
            expanded_at: HashMap::new(),
            iterations: Vec::new(),
        };
        let solution = variant.solver(maze)?.run(Some(&mut tracer)).clone();
        Ok(Self {
            iterations: tracer.iterations,
            solution,
        })
    }
}

/// A state as a trace shows it.
#[derive(Clone)]
pub(crate) struct Named {
    pub name: String,
    /// Where it is, unless it is a node of a graph.
    pub point: Option<Point>,
    pub holds_more_than_its_point: bool,
}

pub(crate) struct NamedNode {
    pub node: problem::Node<Named>,
    pub is_backward: bool,
}

/// An iteration on a maze, a walk or a graph, in the form that they share.
pub(crate) struct NamedIteration {
    pub expanded: NamedNode,
    pub round: Option<(u32, f64)>,
    pub walker: Option<Named>,
    pub frontier: Vec<NamedNode>,
}

impl NamedIteration {
    /// Records at most `max_iterations` iterations, and fewer if they pass [`MAX_TRACED`].
    pub fn all_of(
        variant: &Variant,
        maze: &Maze,
        max_iterations: u64,
    ) -> Result<Vec<Self>, SearchError> {
        if maze.task().is_walk() {
            return Ok(Walker::new(maze, variant.method)?.trace(maze, max_iterations));
        }
        let name = |point: Point| Named {
            name: maze.size().name(point),
            point: Some(point),
            holds_more_than_its_point: false,
        };
        let named = |&Node {
                         point,
                         g,
                         h,
                         f,
                         parent,
                         is_backward,
                     }: &Node| NamedNode {
            node: problem::Node {
                state: name(point),
                g,
                h,
                f,
                parent: parent.map(name),
            },
            is_backward,
        };
        let iterations = Trace::of(variant, maze, max_iterations)?
            .iterations
            .into_iter();
        let named = iterations.map(|iteration| Self {
            expanded: named(&iteration.expanded),
            round: iteration.round,
            walker: iteration.walker.map(name),
            frontier: iteration.frontier.iter().map(named).collect(),
        });
        Ok(named.collect())
    }

    /// `unit` is what the problem counts for a cost of 1.
    pub fn of_problem<State>(
        iteration: &problem::Iteration<State>,
        name: impl Fn(&State) -> Named,
        unit: f64,
        algorithm: Algorithm,
    ) -> Self {
        let named = |node: &problem::Node<State>| NamedNode {
            node: problem::Node {
                state: name(&node.state),
                g: node.g / unit,
                h: node.h / unit,
                f: node.f / unit,
                parent: node.parent.as_ref().map(&name),
            },
            is_backward: false,
        };
        let unit_of_limit = if algorithm == Algorithm::Iddfs {
            1.0
        } else {
            unit
        };
        Self {
            expanded: named(&iteration.expanded),
            round: iteration
                .round
                .map(|(round, limit)| (round, limit / unit_of_limit)),
            walker: None,
            frontier: iteration.frontier.iter().map(named).collect(),
        }
    }
}

struct Tracer<'a> {
    variant: &'a Variant,
    maze: &'a Maze,
    max_iterations: u64,
    traced: usize,
    has_stopped: bool,
    round: Option<(u32, f64)>,
    is_backward: bool,
    /// The entries of each point that have not been expanded, newest last. IDA* can have several.
    entries: HashMap<(Point, bool), Vec<(f64, Node)>>,
    walker: Point,
    /// The `g` with which each point was last expanded, free of the search's rounding.
    expanded_at: HashMap<(Point, bool), f64>,
    iterations: Vec<Iteration>,
}

impl Tracer<'_> {
    /// D* Lite estimates the cost from the walker, who may have moved since the point was reached.
    fn as_it_is_now(&self, node: Node) -> Node {
        if self.variant.algorithm() != Algorithm::DStar {
            return node;
        }
        let h = Heuristic::tightest(self.maze).exact(self.walker, node.point)
            * self.maze.cheapest_step();
        Node {
            h,
            f: node.g + h,
            ..node
        }
    }
}

impl Observer for Tracer<'_> {
    fn reached(&mut self, point: Point, rounded: f64, parent: Option<Point>) {
        let Self {
            variant,
            maze,
            is_backward,
            ..
        } = *self;
        if self.has_stopped {
            return;
        }
        // A shortcut need not be a straight line, and a walker in fog does not know the true costs.
        let is_as_counted = variant.algorithm() == Algorithm::Hierarchy || variant.method.replans();
        let parent_to_add_to = parent.filter(|_| !is_as_counted);
        let g = parent_to_add_to.map_or(rounded / STRAIGHT as f64, |parent| {
            let terrain = maze
                .cost_f64(if is_backward { parent } else { point })
                .unwrap_or(0.0);
            self.expanded_at[&(parent, is_backward)] + parent.distance(point) * terrain
        });
        let h = variant.h(maze, point);
        let node = Node {
            point,
            g,
            h,
            f: variant.f(g, h),
            parent,
            is_backward,
        };
        self.entries
            .entry((point, is_backward))
            .or_default()
            .push((rounded, node));
    }

    fn walked(&mut self, point: Point) {
        self.walker = point;
    }

    fn expanded(&mut self, point: Point) {
        self.has_stopped |=
            self.iterations.len() as u64 == self.max_iterations || self.traced > MAX_TRACED;
        let key = (point, self.is_backward);
        if !self.has_stopped
            && let Some((_, expanded)) = self.entries.get_mut(&key).and_then(Vec::pop)
        {
            self.expanded_at.insert(key, expanded.g);
            self.iterations.push(Iteration {
                expanded: self.as_it_is_now(expanded),
                walker: self.variant.method.fog.map(|_| self.walker),
                round: self.round,
                frontier: Vec::new(),
            });
        }
    }

    fn iteration_done(&mut self, frontier: &dyn Fn() -> Vec<FrontierEntry>) {
        if self.has_stopped {
            return;
        }
        let node = |FrontierEntry {
                        point,
                        g,
                        is_backward,
                    }| {
            self.entries[&(point, is_backward)]
                .iter()
                .rfind(|entry| entry.0 == g)
                .map(|entry| self.as_it_is_now(entry.1))
        };
        let frontier: Vec<Node> = frontier().into_iter().filter_map(node).collect();
        self.traced += 1 + frontier.len();
        if let Some(iteration) = self.iterations.last_mut() {
            iteration.frontier = frontier;
        }
    }

    fn round_began(&mut self, bound: f64) {
        self.round = Some((self.round.map_or(1, |(round, _)| round + 1), bound));
    }

    fn switched_sides(&mut self) {
        self.is_backward = !self.is_backward;
    }
}
