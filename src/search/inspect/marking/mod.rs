//! Marking (grading) a student's path: whether it is legal, whether it is a shortest one, and where
//! it first goes wrong.

mod no_path;
mod read;
mod table;
mod words;

use std::collections::HashSet;

pub(crate) use no_path::is_claimed as claims_no_path;
pub(crate) use read::{Claim, read};

use crate::board::Point;
use crate::maze::Maze;
use crate::search::grid::steps::path_cost;
use crate::search::{DistanceField, Solution, optimal_cost, walk};

/// A column and a row, which may be off the board.
pub(crate) type Place = (i64, i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// The answer says that there is no path, but there is one.
    NoPathGiven,
    WrongStart,
    OffBoard,
    OnStone,
    StandsStill,
    Leaps,
    Diagonal,
    CutsCorner,
    LockedDoor,
    StopsShort,
    /// The walk never comes to this goal.
    Misses(Point),
    DoesNotReturn,
}

/// A common mistake in writing a path down. The path would be legal without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slip {
    OmitsStart,
    Backwards,
    Swapped,
    CountsFromOne,
    UpsideDown,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Marked {
    /// The path, up to its first illegal step.
    pub path: Vec<Point>,
    /// What is wrong after the legal part, and the place that the answer gives there.
    pub fault: Option<(Fault, Option<Place>)>,
    pub slip: Option<Slip>,
    /// The cost of the path, if it is legal.
    pub cost: Option<f64>,
    /// The first step, from 1, that no shortest path takes.
    pub detour: Option<usize>,
    /// For a legal answer, whether none is cheaper; `None` if that is not known.
    pub is_shortest: Option<bool>,
}

impl Marked {
    pub fn is_legal(&self) -> bool {
        self.fault.is_none()
    }
}

pub(crate) struct Marker<'m> {
    maze: &'m Maze,
    standard: Standard,
    /// `None` if there is no path, or no proof of the cheapest.
    pub optimum: Option<f64>,
}

/// What an answer is held against.
enum Standard {
    Distances(DistanceField),
    /// The best walk that `tour` finds; `None` if the maze is too large for it.
    Walk(Option<Solution>),
}

impl<'m> Marker<'m> {
    pub fn new(maze: &'m Maze) -> Self {
        let (optimum, standard) = if maze.task().is_walk() {
            let tour = walk::best_tour(maze);
            let proven = tour.as_ref().filter(|tour| tour.is_proven());
            (proven.and_then(|tour| tour.cost), Standard::Walk(tour))
        } else {
            (
                optimal_cost(maze),
                Standard::Distances(DistanceField::of(maze)),
            )
        };
        Self {
            maze,
            standard,
            optimum,
        }
    }

    /// The cost of the cheapest answer that is known.
    pub fn best_known(&self) -> Option<f64> {
        match &self.standard {
            Standard::Distances(_) => self.optimum,
            Standard::Walk(tour) => tour.as_ref()?.cost,
        }
    }

    pub fn is_optimum_known(&self) -> bool {
        !matches!(&self.standard, Standard::Walk(tour) if !tour.as_ref().is_some_and(Solution::is_proven))
    }

    pub fn mark(&self, claim: &Claim) -> Marked {
        let Claim::Path(places) = claim else {
            return Marked {
                fault: self.best_known().map(|_| (Fault::NoPathGiven, None)),
                is_shortest: self.is_optimum_known().then_some(true),
                ..Marked::default()
            };
        };
        let (path, fault) = self.walk(places);
        if fault.is_some() {
            return Marked {
                path,
                fault,
                slip: self.slip(places),
                ..Marked::default()
            };
        }
        let cost = path_cost(self.maze, &path);
        let distances = match &self.standard {
            Standard::Distances(distances) => distances,
            Standard::Walk(tour) => {
                let is_above = |limit: f64| cost > limit + 1e-3 * self.maze.cheapest_step();
                let is_beaten = self.best_known().is_some_and(is_above);
                let meets_bound = tour
                    .iter()
                    .filter_map(|tour| tour.lower_bound)
                    .any(|bound| !is_above(bound));
                return Marked {
                    cost: Some(cost),
                    path,
                    is_shortest: (is_beaten || meets_bound).then_some(meets_bound),
                    ..Marked::default()
                };
            }
        };
        let is_detour =
            |step: &[Point]| !distances.is_on_shortest_path(self.maze, step[0], step[1]);
        let detour = path.windows(2).position(is_detour).map(|index| index + 1);
        Marked {
            cost: Some(cost),
            is_shortest: Some(detour.is_none()),
            path,
            detour,
            ..Marked::default()
        }
    }

    fn walk(&self, places: &[Place]) -> (Vec<Point>, Option<(Fault, Option<Place>)>) {
        let maze = self.maze;
        let task = maze.task();
        let mut path = Vec::new();
        let mut visited = HashSet::new();
        for &place in places {
            let is_locked = |point: Point| {
                task.key_for(point)
                    .is_some_and(|key| !visited.contains(&key))
            };
            match self.step(path.last().copied(), place) {
                Ok(point) if !path.is_empty() && is_locked(point) => {
                    return (path, Some((Fault::LockedDoor, Some(place))));
                }
                Ok(point) => {
                    visited.extend(task.is_walk().then_some(point));
                    path.push(point);
                }
                Err(fault) => return (path, Some((fault, Some(place)))),
            }
        }
        let fault = if task.visits_all {
            let missed = maze.goals().iter().find(|goal| !visited.contains(goal));
            let stays_away = task.returns && path.last() != Some(&maze.start());
            missed
                .copied()
                .map(Fault::Misses)
                .or(stays_away.then_some(Fault::DoesNotReturn))
        } else {
            (!path.last().is_some_and(|&end| maze.is_goal(end))).then_some(Fault::StopsShort)
        };
        (path, fault.map(|fault| (fault, None)))
    }

    fn step(&self, from: Option<Point>, (x, y): Place) -> Result<Point, Fault> {
        let maze = self.maze;
        let to = u16::try_from(x)
            .ok()
            .zip(u16::try_from(y).ok())
            .map(|(x, y)| Point::new(x, y));
        let Some(from) = from else {
            return to.filter(|&to| to == maze.start()).ok_or(Fault::WrongStart);
        };
        let to = to
            .filter(|&to| maze.size().contains(to))
            .ok_or(Fault::OffBoard)?;
        match (from.x.abs_diff(to.x), from.y.abs_diff(to.y)) {
            (0, 0) => Err(Fault::StandsStill),
            (2.., _) | (_, 2..) => Err(Fault::Leaps),
            _ if !maze.is_open(to) => Err(Fault::OnStone),
            (1, 1) if !maze.is_diagonal() => Err(Fault::Diagonal),
            _ if !maze.allows_step(from, to) => Err(Fault::CutsCorner),
            _ => Ok(to),
        }
    }

    fn slip(&self, places: &[Place]) -> Option<Slip> {
        let start = self.maze.start();
        let bottom = i64::from(self.maze.height()) - 1;
        let moved = |shift: &dyn Fn(Place) -> Place| places.iter().copied().map(shift).collect();
        let mended = |slip| -> Vec<Place> {
            match slip {
                Slip::OmitsStart => [&[(start.x.into(), start.y.into())], places].concat(),
                Slip::Backwards => places.iter().rev().copied().collect(),
                Slip::Swapped => moved(&|(x, y)| (y, x)),
                Slip::CountsFromOne => moved(&|(x, y)| (x - 1, y - 1)),
                Slip::UpsideDown => moved(&|(x, y)| (x, bottom - y)),
            }
        };
        [
            Slip::OmitsStart,
            Slip::Swapped,
            Slip::Backwards,
            Slip::CountsFromOne,
            Slip::UpsideDown,
        ]
        .into_iter()
        .find(|&slip| self.walk(&mended(slip)).1.is_none())
    }
}
