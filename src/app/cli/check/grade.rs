//! The grade of one answer, in words and as JSON.

use serde_json::{Value, json};

use crate::app::cli::json;
use crate::board::Point;
use crate::maze::Maze;
use crate::render::table;
use crate::search::marking::{Fault, Marked, Marker, Place, Slip};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verdict {
    NoAnswer,
    Illegal,
    Longer,
    /// Legal and as short as any that is known, where the optimum is not proven.
    Unproven,
    Shortest,
}

pub(super) struct Grade {
    pub maze: String,
    /// The file that held the path, or `None` if a program printed it.
    pub file: Option<String>,
    pub optimum: Option<f64>,
    /// The cost of the best walk that is known, if the optimum is not.
    pub best_known: Option<f64>,
    pub verdict: Verdict,
    pub cost: Option<f64>,
    /// The path on the board, up to its first illegal step.
    pub path: Vec<Point>,
    pub wrong_step: Option<usize>,
    /// Where the path first goes wrong, or why there is no answer.
    pub remark: Option<String>,
    pub seconds: Option<f64>,
}

impl Grade {
    pub fn blank(name: &str, optimum: Option<f64>, verdict: Verdict) -> Self {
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

    pub fn new(name: &str, maze: &Maze, marker: &Marker, marked: Result<Marked, String>) -> Self {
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
            remark: remark(maze, &marked),
            path: marked.path,
            ..blank
        }
    }

    pub fn is_shortest(&self) -> bool {
        self.verdict == Verdict::Shortest
    }

    pub fn is_legal(&self) -> bool {
        self.verdict > Verdict::Illegal
    }

    pub fn verdict(&self) -> &'static str {
        match self.verdict {
            Verdict::NoAnswer => "no answer",
            Verdict::Illegal => "illegal",
            Verdict::Longer => "longer",
            Verdict::Unproven => "unproven",
            Verdict::Shortest => "shortest",
        }
    }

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

    pub fn json(&self) -> Value {
        json!({
            "maze": self.maze,
            "file": self.file,
            "verdict": self.verdict(),
            "legal": self.is_legal(),
            "optimal": self.is_shortest(),
            "cost": self.cost.map(json::number),
            "optimal_cost": self.optimum.map(json::number),
            "step": self.wrong_step,
            "reason": self.remark,
            "seconds": self.seconds,
        })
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
) -> Option<String> {
    let name = |point| maze.size().name(point);
    let Some((fault, place)) = *fault else {
        let (step, from, to) = detour.map(|step| (step, name(path[step - 1]), name(path[step])))?;
        return Some(format!(
            "step {step}, from {from} to {to}, is the first that no shortest path takes"
        ));
    };
    let on_board = |(x, y): Place| {
        Some(Point::new(x.try_into().ok()?, y.try_into().ok()?))
            .filter(|&point| maze.size().contains(point))
    };
    let to = place
        .map(|place| on_board(place).map_or(format!("{},{}", place.0, place.1), name))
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
        Fault::Misses(goal) => format!("it never comes to {}", maze.name_of(goal)),
        Fault::DoesNotReturn => format!("it ends at {from}, and not back at the start"),
        Fault::StopsShort => format!("it ends at {from}, which is not the goal"),
    };
    let hint = slip.map(|slip| match slip {
        Slip::OmitsStart => " (it would be legal with the start put first)",
        Slip::Backwards => " (it would be legal read backwards)",
        Slip::Swapped => {
            " (it would be legal with the numbers of each pair swapped; see --row-first)"
        }
        Slip::CountsFromOne => " (it would be legal counted from 1, but x and y count from 0)",
        Slip::UpsideDown => " (it would be legal with the rows counted from the other edge)",
    });
    Some(wrong + hint.unwrap_or_default())
}
