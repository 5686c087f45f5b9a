//! A method as people spell it: `NAME` or `NAME:key=value,key=value`.

use std::fmt;

use super::formula::Formula;
use super::grid::goals::AnyOf;
use super::grid::heuristic::clamp_estimate;
use super::walk::Estimate;
use super::{
    Algorithm, Heuristic, Key, Method, NeighbourOrderError, Progress, SearchError, Solver, Ties,
};
use crate::board::Point;
use crate::maze::{MAX_SIDE, Maze};
use crate::util::threads::MAX_THREADS;
use crate::util::{UnknownName, one_line, quote, units};

impl Algorithm {
    /// The algorithms that a name stands for. It may be an algorithm's own name, a textbook's name
    /// for it, or `all`.
    fn spelled(name: &str) -> Result<Vec<Self>, UnknownName> {
        Ok(vec![match name.trim().to_lowercase().as_str() {
            "all" => {
                return Ok(Self::ALL
                    .iter()
                    .copied()
                    .filter(|&one| !matches!(one, Self::Theta | Self::Tour | Self::DStar))
                    .collect());
            }
            "a*" | "a-star" => Self::AStar,
            "ucs" | "uniform-cost" => Self::Dijkstra,
            "gbfs" => Self::Greedy,
            "ids" => Self::Iddfs,
            "ida*" => Self::IdaStar,
            "theta*" => Self::Theta,
            "d*" | "d*lite" | "dstar-lite" => Self::DStar,
            "jps+" => Self::JpsPlus,
            _ => name.parse()?,
        }])
    }
}

/// A [`Method`] together with what a `Method` cannot hold: a formula for the heuristic, and the
/// keys as the user wrote them.
#[derive(Clone, Debug)]
pub(crate) struct Variant {
    pub method: Method,
    pub(crate) formula: Option<Formula>,
    /// The tie-break as it was given, which on a graph also orders the neighbours.
    pub(crate) asked_ties: Option<Ties>,
    spelled: Vec<(Key, String)>,
}

impl From<Algorithm> for Variant {
    fn from(algorithm: Algorithm) -> Self {
        Self {
            method: algorithm.into(),
            formula: None,
            asked_ties: None,
            spelled: Vec::new(),
        }
    }
}

impl Variant {
    /// Reads a list such as `astar:ties=oldest,weight=2,greedy`. A `key=value` belongs to the name
    /// before it. `all` stands for every algorithm except Theta*, which does not move by steps,
    /// `tour`, which is for walks, and D* Lite, which is for fog.
    pub fn list(text: &str) -> Result<Vec<Self>, String> {
        let mut depth = 0_i32;
        let is_cut = |c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            c == ',' && depth <= 0
        };
        let mut variants = Vec::new();
        let mut latest = 0;
        for part in text
            .split(is_cut)
            .map(str::trim)
            .filter(|part| !part.is_empty())
        {
            let (name, setting) = match part.split_once(':') {
                Some((name, setting)) => (Some(name), setting),
                None if part.contains('=') && !variants.is_empty() => (None, part),
                None => (Some(part), ""),
            };
            if let Some(name) = name {
                latest = variants.len();
                variants.extend(
                    Algorithm::spelled(name)
                        .map_err(|error| error.to_string())?
                        .into_iter()
                        .map(Self::from),
                );
            }
            for variant in variants[latest..]
                .iter_mut()
                .filter(|_| !setting.is_empty())
            {
                variant.take(setting)?;
            }
        }
        if variants.is_empty() {
            Err("name an algorithm, such as astar".to_owned())
        } else {
            Ok(variants)
        }
    }

    /// Applies one `key=value` to this variant.
    pub fn take(&mut self, setting: &str) -> Result<(), String> {
        let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
        let key: Key = key
            .parse()
            .map_err(|error: UnknownName| error.to_string())?;
        if self.keys().any(|given| given == key) {
            return Err(format!("{key} is given twice"));
        }
        self.set(key, value.trim())
            .map_err(|why| format!("{key}: {why}"))?;
        self.spelled.push((key, one_line(value)));
        Ok(())
    }

    /// Replaces the heuristic, if the algorithm takes one.
    pub fn set_formula(&mut self, formula: Formula) {
        if self.algorithm().uses_heuristic() {
            self.spelled.retain(|&(key, _)| key != Key::Heuristic);
            self.spelled.push((Key::Heuristic, formula.to_string()));
            self.formula = Some(formula);
        }
    }

    pub fn algorithm(&self) -> Algorithm {
        self.method.algorithm
    }

    /// The keys that the user gave to this variant.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.spelled.iter().map(|&(key, _)| key)
    }

    /// The keys that the user gave, as `key=value,key=value`.
    pub fn settings(&self) -> String {
        self.settings_where(|_| true).collect::<Vec<_>>().join(",")
    }

    pub fn settings_where(&self, is_wanted: impl Fn(Key) -> bool) -> impl Iterator<Item = String> {
        self.spelled
            .iter()
            .filter(move |(key, _)| is_wanted(*key))
            .map(|(key, value)| format!("{key}={value}"))
    }

    /// Applies a value that was given for all variants, unless this variant has its own for that
    /// key.
    pub fn default_to(&mut self, key: Key, value: &str) -> Result<(), String> {
        if self.keys().any(|own| own == key) {
            Ok(())
        } else {
            self.set(key, value)
        }
    }

    /// A value is checked even if the algorithm has no use for it.
    fn set(&mut self, key: Key, value: &str) -> Result<(), String> {
        let mut method = self.method;
        let mut formula = self.formula.clone();
        let named = |error: UnknownName| error.to_string();
        let truth = || {
            value
                .to_lowercase()
                .parse()
                .map_err(|_| format!("write true or false, not {}", quote(value)))
        };
        match key {
            Key::Heuristic => match value.parse() {
                Ok(heuristic) => method = method.with_heuristic(heuristic),
                Err(_) if let Ok(heuristic) = value.parse() => {
                    method = method.with_walk_heuristic(heuristic)
                }
                Err(_) => formula = Some(value.parse()?),
            },
            Key::Weight => {
                let weight = value
                    .parse()
                    .ok()
                    .filter(|weight| (0.0..=Method::MAX_WEIGHT).contains(weight));
                method.weight =
                    weight.ok_or(format!("a weight runs from 0 to {}", Method::MAX_WEIGHT))?;
            }
            Key::Ties => {
                let own_name = value
                    .to_lowercase()
                    .replace("fifo", "oldest")
                    .replace("lifo", "newest");
                method.ties = own_name.parse().map_err(named)?;
                self.asked_ties = Some(method.ties);
            }
            Key::States => {
                let states = value
                    .parse()
                    .ok()
                    .filter(|states| (1..=Method::MAX_STATE_LIMIT).contains(states));
                method.max_states = states.ok_or(format!(
                    "write a number from 1 to {}",
                    Method::MAX_STATE_LIMIT
                ))?;
            }
            Key::Fog => {
                let sight = value
                    .parse()
                    .ok()
                    .filter(|sight| (1..=MAX_SIDE).contains(sight));
                method.fog = Some(sight.ok_or(format!(
                    "write how many points the walker sees, from 1 to {MAX_SIDE}"
                ))?);
            }
            Key::Order => {
                method.order = value
                    .parse()
                    .map_err(|error: NeighbourOrderError| error.to_string())?
            }
            Key::Goal => method.goal_test = value.parse().map_err(named)?,
            Key::Reopen => method.reopens = truth()?,
            Key::Requeue => method.requeues = truth()?,
            Key::Time => method.budget.time = units::duration(value)?,
            Key::Memory => method.budget.bytes = units::bytes(value)?,
            Key::Threads => {
                let threads = value
                    .parse()
                    .ok()
                    .filter(|threads| (1..=MAX_THREADS).contains(threads));
                method.budget.threads =
                    Some(threads.ok_or(format!("threads run from 1 to {MAX_THREADS}"))?);
            }
        }
        if self.algorithm().heeds(key) {
            self.method = method;
            self.formula = formula;
        }
        Ok(())
    }

    pub fn solver<'m>(&self, maze: &'m Maze) -> Result<Solver<'m>, SearchError> {
        self.prepare(maze, &|_| {})
    }

    /// Like [`Variant::solver`], and tells `progress` how much of a hierarchy is built.
    pub fn prepare<'m>(
        &self,
        maze: &'m Maze,
        progress: Progress,
    ) -> Result<Solver<'m>, SearchError> {
        if self.has_formula() && maze.task().is_walk() {
            return Err(SearchError::NotApplicable {
                algorithm: self.algorithm(),
                why: "a formula is for one goal, and a walk takes a heuristic such as count, farthest or mst",
            });
        }
        let solver = Solver::with_progress(maze, self.method, progress)?;
        Ok(match self.formula.clone() {
            Some(formula) => solver.with_heuristic(move |point, goal| formula.value(point, goal)),
            None => solver,
        })
    }

    pub fn has_formula(&self) -> bool {
        self.formula.is_some()
    }

    /// Whether it asks for the heuristic `zero`, in place of a graph's own estimates.
    pub fn ignores_estimates(&self) -> bool {
        self.method.walk_estimate() == Estimate::OfPoints(Heuristic::Zero)
    }

    /// The heuristic's name or formula; `None` if the algorithm takes none.
    pub fn heuristic(&self, maze: &Maze) -> Option<String> {
        if let Estimate::OfWalk(heuristic) = self.method.walk_estimate()
            && maze.task().is_walk()
        {
            return Some(heuristic.to_string());
        }
        let named = || {
            self.method
                .heuristic(maze)
                .map(Heuristic::name)
                .map(str::to_owned)
        };
        self.formula.as_ref().map(Formula::to_string).or_else(named)
    }

    /// `h` at a point, weighted, in the units of a path's cost.
    pub fn h(&self, maze: &Maze, point: Point) -> f64 {
        let heuristic = self.method.heuristic(maze).unwrap_or(Heuristic::Zero);
        let estimate = |goal| match &self.formula {
            Some(formula) => clamp_estimate(formula.value(point, goal)),
            None => heuristic.exact(point, goal) * maze.cheapest_step(),
        };
        self.method.weight
            * AnyOf::new(maze.goals())
                .targets(point)
                .map(estimate)
                .fold(f64::MAX, f64::min)
    }

    /// The value by which the algorithm orders its frontier.
    pub fn f(&self, g: f64, h: f64) -> f64 {
        if self.algorithm() == Algorithm::Greedy {
            h
        } else {
            g + h
        }
    }

    /// Whether its heuristic is known never to overestimate, on any maze with these moves.
    pub fn is_admissible(&self, maze: &Maze) -> bool {
        !self.has_formula() && self.method.is_admissible(maze)
    }

    pub fn promises_optimum(&self, maze: &Maze) -> bool {
        !self.has_formula() && self.method.promises_optimum(maze)
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colon = if self.spelled.is_empty() { "" } else { ":" };
        write!(f, "{}{colon}{}", self.algorithm(), self.settings())
    }
}
