//! Answering one query, as a line of text, JSON or CSV.

use serde::Serialize;
use serde_json::Value;

use super::queries::Query;
use crate::app::cli::{json, sheet};
use crate::board::Point;
use crate::maze::Maze;
use crate::render::table;
use crate::search::{Algorithm, Solution, Solver};
use crate::util::{Instant, one_line};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OutputFormat {
    Text,
    Json,
    Csv,
}

pub(super) struct Formatter<'m> {
    pub form: OutputFormat,
    pub map: &'m Maze,
    pub algorithm: Algorithm,
    pub has_paths: bool,
}

pub(super) struct Answer {
    /// The answer as it is printed, with its line end.
    pub text: String,
    pub has_path: bool,
    pub seconds: f64,
}

#[derive(Serialize)]
struct AnswerJson<'a> {
    line: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a Value>,
    start: [u16; 2],
    goal: [u16; 2],
    algorithm: &'static str,
    cost: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    metres: Option<f64>,
    iterations: u64,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    gave_up: bool,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<json::Path<'a>>,
}

const CSV_HEADER: [&str; 11] = [
    "line",
    "id",
    "start_x",
    "start_y",
    "goal_x",
    "goal_y",
    "cost",
    "iterations",
    "seconds",
    "error",
    "path",
];

impl Formatter<'_> {
    pub fn header(&self) -> String {
        if self.form == OutputFormat::Csv {
            self.csv_row(CSV_HEADER.map(str::to_owned))
        } else {
            String::new()
        }
    }

    pub fn answer(&self, query: &Query, solver: &mut Solver) -> Answer {
        let refusal = |why: &str| Answer {
            text: self.refusal(query, why),
            has_path: false,
            seconds: 0.0,
        };
        let ends @ [start, goal] = match &query.ends {
            Ok(ends) => *ends,
            Err(error) => return refusal(&error.cause),
        };
        let began = Instant::now();
        let solution = match solver.solve_between(start, goal) {
            Ok(solution) => solution,
            Err(error) => return refusal(&error.to_string()),
        };
        let seconds = began.elapsed().as_secs_f64();
        let text = match self.form {
            OutputFormat::Text => self.sentence(query, ends, solution),
            OutputFormat::Json => self.json(query, ends, solution, seconds),
            OutputFormat::Csv => {
                let [x, y, to_x, to_y] =
                    [start.x, start.y, goal.x, goal.y].map(|at| at.to_string());
                let cost = solution
                    .cost
                    .map(|cost| cost.to_string())
                    .unwrap_or_default();
                let path = if self.has_paths {
                    spaced(solution.path.iter().map(Point::to_string))
                } else {
                    String::new()
                };
                let iterations = solution.iterations.to_string();
                let error = if solution.gave_up { "gave up" } else { "" };
                self.csv_row([
                    query.line.to_string(),
                    csv_id(query),
                    x,
                    y,
                    to_x,
                    to_y,
                    cost,
                    iterations,
                    seconds.to_string(),
                    error.to_owned(),
                    path,
                ])
            }
        };
        Answer {
            text,
            has_path: solution.cost.is_some(),
            seconds,
        }
    }

    /// The answer to a faulty query. JSON and CSV have a line for every query, so that a program
    /// can match them up. Text has none, because the error is shown on stderr.
    fn refusal(&self, query: &Query, why: &str) -> String {
        match self.form {
            OutputFormat::Text => String::new(),
            OutputFormat::Json => {
                let object = serde_json::json!({"line": query.line, "id": query.id, "error": why});
                format!("{}\n", json::without_nulls(object))
            }
            OutputFormat::Csv => self.csv_row(CSV_HEADER.map(|column| match column {
                "line" => query.line.to_string(),
                "id" => csv_id(query),
                "error" => why.to_owned(),
                _ => String::new(),
            })),
        }
    }

    fn metres(&self, solution: &Solution) -> Option<f64> {
        Some(self.map.resolution?.metres(solution.cost?))
    }

    fn sentence(&self, query: &Query, ends: [Point; 2], solution: &Solution) -> String {
        let [start, goal] = ends.map(|end| self.map.size().name(end));
        let id = id_text(query)
            .map(|id| format!("{}: ", one_line(&id)))
            .unwrap_or_default();
        let Some(cost) = solution.cost.map(table::cost) else {
            return format!(
                "{id}{start} to {goal}: {}\n",
                if solution.gave_up {
                    "gave up"
                } else {
                    "no path"
                }
            );
        };
        let metres = self
            .metres(solution)
            .map(|metres| format!(" ({metres:.2} m)"))
            .unwrap_or_default();
        let turns = || {
            solution.path.windows(3).filter(|three| {
                self.algorithm == Algorithm::Theta
                    || three[0].towards(three[1]) != three[1].towards(three[2])
            })
        };
        let way = match self
            .has_paths
            .then(|| spaced(turns().map(|three| self.map.size().name(three[1]))))
        {
            Some(turns) if !turns.is_empty() => format!(", turning at {turns}"),
            Some(_) if solution.path.len() > 1 => ", in a straight line".to_owned(),
            _ => String::new(),
        };
        format!("{id}{start} to {goal}: cost {cost}{metres}{way}\n")
    }

    fn json(
        &self,
        query: &Query,
        [start, goal]: [Point; 2],
        solution: &Solution,
        seconds: f64,
    ) -> String {
        let answer = AnswerJson {
            line: query.line,
            id: query.id.as_ref(),
            start: json::point(start),
            goal: json::point(goal),
            algorithm: self.algorithm.name(),
            cost: solution.cost.map(json::number),
            metres: self.metres(solution),
            iterations: solution.iterations,
            gave_up: solution.gave_up,
            seconds,
            path: self.has_paths.then_some(json::Path(&solution.path)),
        };
        serde_json::to_string(&answer).expect("an answer has only text for keys") + "\n"
    }

    fn csv_row(&self, cells: [String; CSV_HEADER.len()]) -> String {
        sheet::row(&cells[..cells.len() - usize::from(!self.has_paths)])
    }
}

fn id_text(query: &Query) -> Option<String> {
    query
        .id
        .as_ref()
        .map(|id| id.as_str().map_or_else(|| id.to_string(), str::to_owned))
}

fn csv_id(query: &Query) -> String {
    sheet::label(id_text(query).unwrap_or_default())
}

fn spaced(words: impl Iterator<Item = String>) -> String {
    words.collect::<Vec<_>>().join(" ")
}
