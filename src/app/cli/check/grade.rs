//! The grade of one answer, in words and as JSON.

use serde_json::{Value, json};

use crate::app::cli::json;
use crate::board::Point;
use crate::maze::Maze;
use crate::render::table;
use crate::search::marking::{Fault, Marked, Marker, Place, Slip};

pub(super) struct Grade {
    pub maze: String,
    /// The file that held the path, or `None` if a program printed it.
    pub file: Option<String>,
    pub optimum: Option<f64>,
    /// `None` if there was no answer that could be read.
    pub marked: Option<Marked>,
    /// Where the path first goes wrong, or why there is no answer.
    pub remark: Option<String>,
    pub seconds: Option<f64>,
}

impl Grade {
    pub fn new(name: &str, maze: &Maze, marker: &Marker, marked: Result<Marked, String>) -> Self {
        let remark = marked
            .as_ref()
            .map_or_else(|why| Some(why.clone()), |marked| remark(maze, marked));
        Self {
            maze: name.to_owned(),
            file: None,
            optimum: marker.optimum,
            marked: marked.ok(),
            remark,
            seconds: None,
        }
    }

    pub fn is_shortest(&self) -> bool {
        self.marked.as_ref().is_some_and(Marked::is_shortest)
    }

    pub fn is_legal(&self) -> bool {
        self.marked.as_ref().is_some_and(Marked::is_legal)
    }

    pub fn cost(&self) -> Option<f64> {
        self.marked.as_ref()?.cost
    }

    pub fn verdict(&self) -> &'static str {
        match &self.marked {
            None => "no answer",
            Some(marked) if marked.is_shortest() => "shortest",
            Some(marked) if marked.is_legal() => "longer",
            Some(_) => "illegal",
        }
    }

    pub fn sentence(&self) -> String {
        let optimum = self
            .optimum
            .map_or("This maze has no path.".to_owned(), |cost| {
                format!("The optimum is {}.", table::cost(cost))
            });
        let remark = self.remark.as_deref().unwrap_or_default();
        match self.cost().map(table::cost) {
            Some(cost) if self.is_shortest() => {
                format!("Legal and shortest: it costs {cost}, which is the optimum.")
            }
            Some(cost) => {
                format!("Legal, but not shortest: it costs {cost}, and {remark}. {optimum}")
            }
            None if self.is_shortest() => "Right: this maze has no path.".to_owned(),
            None => format!("Not legal: {remark}. {optimum}"),
        }
    }

    pub fn json(&self) -> Value {
        let wrong_step = self
            .marked
            .as_ref()
            .and_then(|marked| marked.fault.map(|_| marked.path.len()).or(marked.detour));
        json!({
            "maze": self.maze,
            "file": self.file,
            "verdict": self.verdict(),
            "legal": self.is_legal(),
            "optimal": self.is_shortest(),
            "cost": self.cost().map(json::number),
            "optimal_cost": self.optimum.map(json::number),
            "step": wrong_step,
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
