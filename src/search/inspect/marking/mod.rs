//! Marking (grading) a student's path: whether it is legal, whether it is a shortest one, and where
//! it first goes wrong.

mod no_path;
mod read;
mod table;
mod words;

pub(crate) use read::{Claim, read};

use crate::board::Point;
use crate::maze::Maze;
use crate::search::DistanceField;
use crate::search::grid::steps::{DIAGONAL, STRAIGHT, path_cost};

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
    StopsShort,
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
}

impl Marked {
    pub fn is_legal(&self) -> bool {
        self.fault.is_none()
    }

    pub fn is_shortest(&self) -> bool {
        self.is_legal() && self.detour.is_none()
    }
}

pub(crate) struct Marker<'m> {
    maze: &'m Maze,
    distances: DistanceField,
    pub optimum: Option<f64>,
}

impl<'m> Marker<'m> {
    pub fn new(maze: &'m Maze) -> Self {
        Self {
            maze,
            distances: DistanceField::of(maze),
            optimum: crate::search::optimal_cost(maze),
        }
    }

    pub fn mark(&self, claim: &Claim) -> Marked {
        let Claim::Path(places) = claim else {
            return Marked {
                fault: self.optimum.map(|_| (Fault::NoPathGiven, None)),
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
        let terrain = |point| self.maze.cost(point).unwrap_or(0);
        let is_detour = |step: &[Point]| {
            let length = if step[0].x == step[1].x || step[0].y == step[1].y {
                STRAIGHT
            } else {
                DIAGONAL
            };
            !self.distances.is_on_shortest_path(
                step[0],
                step[1],
                length * u64::from(terrain(step[1])),
            )
        };
        let detour = path.windows(2).position(is_detour).map(|index| index + 1);
        Marked {
            cost: Some(path_cost(&path, terrain)),
            path,
            detour,
            ..Marked::default()
        }
    }

    fn walk(&self, places: &[Place]) -> (Vec<Point>, Option<(Fault, Option<Place>)>) {
        let mut path = Vec::new();
        for &place in places {
            match self.step(path.last().copied(), place) {
                Ok(point) => path.push(point),
                Err(fault) => return (path, Some((fault, Some(place)))),
            }
        }
        let has_arrived = path.last().is_some_and(|&end| self.maze.is_goal(end));
        (path, (!has_arrived).then_some((Fault::StopsShort, None)))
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
        let corners = [Point::new(from.x, to.y), Point::new(to.x, from.y)];
        match (from.x.abs_diff(to.x), from.y.abs_diff(to.y)) {
            (0, 0) => Err(Fault::StandsStill),
            (2.., _) | (_, 2..) => Err(Fault::Leaps),
            _ if !maze.is_open(to) => Err(Fault::OnStone),
            (1, 1) if !maze.is_diagonal() => Err(Fault::Diagonal),
            _ if !corners.iter().all(|&corner| maze.is_open(corner)) => Err(Fault::CutsCorner),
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
