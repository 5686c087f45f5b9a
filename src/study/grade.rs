//! The grade of one answer to a maze, in words.

use crate::board::Point;
use crate::maze::Maze;
use crate::render::table;
use crate::search::marking::{Claim, Fault, Marked, Marker, Place, Slip};

/// How good an answer is, from the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// The answer could not be read.
    NoAnswer,
    /// It breaks a rule of the maze, or says that there is no path where there is one.
    Illegal,
    /// It is legal, but a cheaper one exists.
    Longer,
    /// Legal and as short as any that is known, where the optimum is not proven.
    Unproven,
    /// It is a shortest path, or rightly says that there is none.
    Shortest,
}

impl Verdict {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::NoAnswer => "no answer",
            Self::Illegal => "illegal",
            Self::Longer => "longer",
            Self::Unproven => "unproven",
            Self::Shortest => "shortest",
        }
    }
}

/// How a sentence names a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Coordinates {
    /// As the program does: `D4`, or `x,y` on a wide board.
    Board,
    /// As an array is indexed: `(row, column)`.
    RowColumn,
}

impl Coordinates {
    fn name(self, maze: &Maze, (x, y): Place) -> String {
        let point = u16::try_from(x).ok().zip(u16::try_from(y).ok());
        match (self, point.map(|(x, y)| Point::new(x, y))) {
            (Self::RowColumn, _) => format!("({y}, {x})"),
            (_, Some(point)) if maze.size().contains(point) => maze.size().name(point),
            _ => format!("{x},{y}"),
        }
    }
}

/// A student's answer to a maze, marked.
///
/// ```
/// use gomaze::maze::Maze;
/// use gomaze::study::{Coordinates, Grade, Verdict};
///
/// let maze: Maze = "S X G\n. . .".parse()?;
/// let grade = Grade::of_path(&maze, &[(0, 0), (1, 0), (2, 0)], Coordinates::Board);
/// assert_eq!((grade.verdict, grade.wrong_step), (Verdict::Illegal, Some(1)));
/// assert!(grade.sentence().contains("from A2 to B2, lands on a stone"));
/// # Ok::<(), gomaze::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Grade {
    pub(crate) maze: String,
    /// The file that held the path, or `None` if a program printed it.
    pub(crate) file: Option<String>,
    /// The cost of a shortest path; `None` if there is no path, or no proof of the cheapest walk.
    pub optimum: Option<f64>,
    /// The cost of the best walk that is known, if the optimum is not.
    pub(crate) best_known: Option<f64>,
    /// How good the answer is.
    pub verdict: Verdict,
    /// The cost of the path, if it is legal.
    pub cost: Option<f64>,
    /// The path on the board, up to its first illegal step.
    pub path: Vec<Point>,
    /// The first step, from 1, that is illegal or that no shortest path takes.
    pub wrong_step: Option<usize>,
    /// Where the path first goes wrong, or why there is no answer.
    pub(crate) remark: Option<String>,
    pub(crate) seconds: Option<f64>,
}

impl Grade {
    /// Marks a path of `(x, y)` pairs, which may be off the board. An empty one says that there is
    /// no path.
    pub fn of_path(maze: &Maze, path: &[(i64, i64)], coordinates: Coordinates) -> Self {
        let claim = match path {
            [] => Claim::NoPath,
            _ => Claim::Path(path.to_vec()),
        };
        let marker = Marker::new(maze);
        let marked = marker.mark(&claim);
        Self {
            remark: remark(maze, &marked, coordinates),
            ..Self::new("", maze, &marker, Ok(marked))
        }
    }

    pub(crate) fn blank(name: &str, optimum: Option<f64>, verdict: Verdict) -> Self {
        Self {
            maze: name.to_owned(),
            file: None,
            optimum,
            best_known: None,
            verdict,
            cost: None,
            path: Vec::new(),
            wrong_step: None,
            remark: None,
            seconds: None,
        }
    }

    pub(crate) fn new(
        name: &str,
        maze: &Maze,
        marker: &Marker,
        marked: Result<Marked, String>,
    ) -> Self {
        let blank = Self {
            best_known: marker.best_known().filter(|_| !marker.is_optimum_known()),
            ..Self::blank(name, marker.optimum, Verdict::NoAnswer)
        };
        let marked = match marked {
            Ok(marked) => marked,
            Err(why) => {
                return Self {
                    remark: Some(why),
                    ..blank
                };
            }
        };
        Self {
            verdict: match marked.is_shortest {
                _ if !marked.is_legal() => Verdict::Illegal,
                Some(true) => Verdict::Shortest,
                Some(false) => Verdict::Longer,
                None => Verdict::Unproven,
            },
            cost: marked.cost,
            wrong_step: marked.fault.map(|_| marked.path.len()).or(marked.detour),
            remark: remark(maze, &marked, Coordinates::Board),
            path: marked.path,
            ..blank
        }
    }

    pub(crate) fn is_shortest(&self) -> bool {
        self.verdict == Verdict::Shortest
    }

    pub(crate) fn is_legal(&self) -> bool {
        self.verdict > Verdict::Illegal
    }

    /// The verdict and its reason, for the student to read.
    pub fn sentence(&self) -> String {
        let optimum = match (
            self.optimum.map(table::cost),
            self.best_known.map(table::cost),
        ) {
            (Some(cost), _) => format!("The optimum is {cost}."),
            (_, Some(cost)) => format!(
                "The best walk that gomaze finds costs {cost}, and the optimum is not proven."
            ),
            _ if self.verdict == Verdict::Unproven => "The optimum is not known.".to_owned(),
            _ => "This maze has no path.".to_owned(),
        };
        let remark = self.remark.as_deref().unwrap_or_default();
        match (self.cost.map(table::cost), self.verdict) {
            (Some(cost), Verdict::Shortest) => {
                format!("Legal and shortest: it costs {cost}, which is the optimum.")
            }
            (Some(cost), Verdict::Unproven) => {
                format!("Legal, and perhaps shortest: it costs {cost}. {optimum}")
            }
            (Some(cost), _) if remark.is_empty() => {
                format!("Legal, but not shortest: it costs {cost}. {optimum}")
            }
            (Some(cost), _) => {
                format!("Legal, but not shortest: it costs {cost}, and {remark}. {optimum}")
            }
            (None, Verdict::Shortest) => "Right: this maze has no path.".to_owned(),
            (None, Verdict::Unproven) => {
                "It gives no path, and gomaze cannot tell whether there is one.".to_owned()
            }
            (None, Verdict::NoAnswer) => format!("No answer: {remark}."),
            (None, _) => format!("Not legal: {remark}. {optimum}"),
        }
    }
}

fn remark(
    maze: &Maze,
    Marked {
        path,
        fault,
        slip,
        detour,
        ..
    }: &Marked,
    coordinates: Coordinates,
) -> Option<String> {
    let name = |point: Point| coordinates.name(maze, (point.x.into(), point.y.into()));
    let Some((fault, place)) = *fault else {
        let (step, from, to) = detour.map(|step| (step, name(path[step - 1]), name(path[step])))?;
        return Some(format!(
            "step {step}, from {from} to {to}, is the first that no shortest path takes"
        ));
    };
    let to = place
        .map(|place| coordinates.name(maze, place))
        .unwrap_or_default();
    let from = name(path.last().copied().unwrap_or(maze.start()));
    let step = |wrong: &str| format!("step {}, from {from} to {to}, {wrong}", path.len());
    let wrong = match fault {
        Fault::NoPathGiven => "it gives no path, but there is one".to_owned(),
        Fault::WrongStart => format!("it begins at {to}, but the start is {from}"),
        Fault::OffBoard => format!("step {}, from {from}, goes off the board", path.len()),
        Fault::OnStone => step("lands on a stone"),
        Fault::StandsStill => step("stands still"),
        Fault::Leaps => step("is more than one step"),
        Fault::Diagonal => step("is diagonal, and this maze has four moves"),
        Fault::CutsCorner => step("cuts the corner of a stone"),
        Fault::LockedDoor => step("passes a door without its key"),
        Fault::Misses(goal) if maze.task().letters.contains_key(&goal) => {
            format!("it never comes to {}", maze.name_of(goal))
        }
        Fault::Misses(goal) => format!("it never comes to {}", name(goal)),
        Fault::DoesNotReturn => format!("it ends at {from}, and not back at the start"),
        Fault::StopsShort => format!("it ends at {from}, which is not the goal"),
    };
    let hint = slip.map(|slip| match slip {
        Slip::OmitsStart => " (it would be legal with the start put first)",
        Slip::Backwards => " (it would be legal read backwards)",
        Slip::Swapped if coordinates == Coordinates::RowColumn => {
            " (it would be legal with the numbers of each pair swapped; the row comes first)"
        }
        Slip::Swapped => {
            " (it would be legal with the numbers of each pair swapped; see --row-first)"
        }
        Slip::CountsFromOne => {
            " (it would be legal counted from 1, but rows and columns count from 0)"
        }
        Slip::UpsideDown => " (it would be legal with the rows counted from the other edge)",
    });
    Some(wrong + hint.unwrap_or_default())
}
