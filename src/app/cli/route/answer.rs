//! Answering one query, as a line of text, JSON or CSV.

use serde::Serialize;
use serde_json::Value;

use super::edits::Edit;
use super::queries::{Query, Request};
use crate::app::cli::{json, sheet};
use crate::board::Point;
use crate::maze::Maze;
use crate::render::table;
use crate::search::router::{Router, Worker};
use crate::search::{Algorithm, Solution, smooth};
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
    pub has_paths: bool,
    pub is_smoothed: bool,
    pub goes_to_nearest: bool,
}

pub(super) struct Answer {
    /// The answer as it is printed, with its line end.
    pub text: String,
    /// `None` for an edit or a faulty query.
    pub algorithm: Option<Algorithm>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    reached: Option<[u16; 2]>,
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
    #[serde(flatten)]
    measures: json::PathMeasures,
}

const CSV_HEADER: [&str; 16] = [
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
    "metres",
    "path_metres",
    "smoothed_length",
    "smoothed_metres",
    "reached",
];

impl Formatter<'_> {
    pub fn header(&self) -> String {
        if self.form == OutputFormat::Csv {
            self.csv_row(CSV_HEADER.map(str::to_owned))
        } else {
            String::new()
        }
    }

    /// Answers a query, or acknowledges an edit that has been made.
    pub fn answer(&self, query: &Query, router: &Router, worker: &mut Worker) -> Answer {
        let without_search = |text: String| Answer {
            text,
            algorithm: None,
            has_path: false,
            seconds: 0.0,
        };
        let ends @ [start, goal] = match &query.request {
            Ok(Request::Path(ends)) => *ends,
            Ok(Request::Edit(edit)) => return without_search(self.acknowledgement(query, *edit)),
            Err(error) => return without_search(self.refusal(query, &error.cause)),
        };
        let began = Instant::now();
        let mut found = router.solve(worker, start, goal);
        if self.goes_to_nearest
            && !found
                .as_ref()
                .is_ok_and(|(found, _)| found.cost.is_some() || found.gave_up)
        {
            let nearest = self.map.nearest_reachable(start, goal);
            found = router.solve(worker, start, nearest.unwrap_or(goal));
        }
        let (solution, algorithm) = match found {
            Ok(found) => found,
            Err(error) => return without_search(self.refusal(query, &error.to_string())),
        };
        let seconds = began.elapsed().as_secs_f64();
        let smoothed = self.is_smoothed.then(|| Solution {
            path: smooth::smoothed(self.map, &solution.path),
            ..*solution
        });
        let solution = smoothed.as_ref().unwrap_or(solution);
        let text = match self.form {
            OutputFormat::Text => self.sentence(query, ends, solution, algorithm),
            OutputFormat::Json => self.json(query, ends, (solution, algorithm), seconds),
            OutputFormat::Csv => self.csv(query, ends, solution, seconds),
        };
        Answer {
            text,
            algorithm: Some(algorithm),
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

    /// CSV has no row for an edit, since its columns are those of a path.
    fn acknowledgement(&self, query: &Query, edit @ Edit { point, cost }: Edit) -> String {
        let (to, words) = match cost {
            _ if edit.makes_a_wall() => ("wall".into(), "is now a wall".to_owned()),
            1.0 => ("open".into(), "is now open".to_owned()),
            _ => (
                json::number(cost),
                format!("now costs {}", json::number(cost)),
            ),
        };
        match self.form {
            OutputFormat::Text => format!(
                "{}{} {words}\n",
                id_in_words(query),
                self.map.size().name(point)
            ),
            OutputFormat::Json => {
                let object = serde_json::json!({"line": query.line, "id": query.id, "set": json::point(point), "to": to});
                format!("{}\n", json::without_nulls(object))
            }
            OutputFormat::Csv => String::new(),
        }
    }

    fn reached(&self, solution: &Solution) -> Option<Point> {
        solution
            .path
            .last()
            .copied()
            .filter(|_| self.goes_to_nearest)
    }

    fn smoothed_length(&self, solution: &Solution) -> Option<f64> {
        (self.is_smoothed && solution.cost.is_some()).then(|| smooth::length(&solution.path))
    }

    fn sentence(
        &self,
        query: &Query,
        ends: [Point; 2],
        solution: &Solution,
        algorithm: Algorithm,
    ) -> String {
        let frame = self.map.frame().filter(|_| query.is_in_metres);
        let name = |point: Point| {
            frame.map_or_else(|| self.map.size().name(point), |frame| frame.name(point))
        };
        let [start, goal] = ends.map(name);
        let id = id_in_words(query);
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
        let in_metres = |points: Option<f64>| {
            let metres = self.map.metres(points);
            metres
                .map(|metres| format!(" ({metres:.2} m)"))
                .unwrap_or_default()
        };
        let mut metres = in_metres(solution.cost);
        if let Some(length) = self.smoothed_length(solution) {
            metres += &format!(
                ", smoothed to {}{}",
                table::rounded(length, 2),
                in_metres(Some(length))
            );
        }
        let turns = || {
            solution.path.windows(3).filter(|three| {
                algorithm == Algorithm::Theta
                    || self.is_smoothed
                    || three[0].towards(three[1]) != three[1].towards(three[2])
            })
        };
        let way = match self
            .has_paths
            .then(|| spaced(turns().map(|three| name(three[1]))))
        {
            Some(turns) if !turns.is_empty() => format!(", turning at {turns}"),
            Some(_) if solution.path.len() > 1 => ", in a straight line".to_owned(),
            _ => String::new(),
        };
        let short = self.reached(solution).filter(|&reached| reached != ends[1]);
        let short = short
            .map(|reached| format!("only as far as {}, ", name(reached)))
            .unwrap_or_default();
        format!("{id}{start} to {goal}: {short}cost {cost}{metres}{way}\n")
    }

    fn json(
        &self,
        query: &Query,
        [start, goal]: [Point; 2],
        (solution, algorithm): (&Solution, Algorithm),
        seconds: f64,
    ) -> String {
        let answer = AnswerJson {
            line: query.line,
            id: query.id.as_ref(),
            start: json::point(start),
            goal: json::point(goal),
            reached: self.reached(solution).map(json::point),
            algorithm: algorithm.name(),
            cost: solution.cost.map(json::number),
            metres: self.map.metres(solution.cost),
            iterations: solution.iterations,
            gave_up: solution.gave_up,
            seconds,
            path: self.has_paths.then_some(json::Path(&solution.path)),
            measures: json::PathMeasures::new(
                self.map,
                self.has_paths.then_some(&solution.path),
                self.smoothed_length(solution),
            ),
        };
        serde_json::to_string(&answer).expect("an answer has only text for keys") + "\n"
    }

    fn csv(
        &self,
        query: &Query,
        [start, goal]: [Point; 2],
        solution: &Solution,
        seconds: f64,
    ) -> String {
        let number = |value: Option<f64>| value.map(|value| value.to_string()).unwrap_or_default();
        let path = if self.has_paths {
            &solution.path[..]
        } else {
            &[]
        };
        let places = self
            .map
            .frame()
            .map(|frame| spaced(path.iter().map(|&point| frame.name(point))));
        let length = self.smoothed_length(solution);
        self.csv_row([
            query.line.to_string(),
            csv_id(query),
            start.x.to_string(),
            start.y.to_string(),
            goal.x.to_string(),
            goal.y.to_string(),
            number(solution.cost),
            solution.iterations.to_string(),
            seconds.to_string(),
            if solution.gave_up { "gave up" } else { "" }.to_owned(),
            spaced(path.iter().map(Point::to_string)),
            number(self.map.metres(solution.cost)),
            places.unwrap_or_default(),
            number(length),
            number(self.map.metres(length)),
            self.reached(solution)
                .map(|point| point.to_string())
                .unwrap_or_default(),
        ])
    }

    /// A row without the columns that this map and these flags would leave empty.
    fn csv_row(&self, cells: [String; CSV_HEADER.len()]) -> String {
        let has_frame = self.map.frame().is_some();
        let is_used = |column: &str| match column {
            "path" => self.has_paths,
            "metres" => has_frame,
            "path_metres" => has_frame && self.has_paths,
            "smoothed_length" => self.is_smoothed,
            "smoothed_metres" => self.is_smoothed && has_frame,
            "reached" => self.goes_to_nearest,
            _ => true,
        };
        let used = CSV_HEADER
            .into_iter()
            .zip(cells)
            .filter(|(column, _)| is_used(column));
        sheet::row(&used.map(|(_, cell)| cell).collect::<Vec<_>>())
    }
}

fn id_text(query: &Query) -> Option<String> {
    query
        .id
        .as_ref()
        .map(|id| id.as_str().map_or_else(|| id.to_string(), str::to_owned))
}

fn id_in_words(query: &Query) -> String {
    id_text(query).map_or_else(String::new, |id| format!("{}: ", one_line(&id)))
}

fn csv_id(query: &Query) -> String {
    sheet::label(id_text(query).unwrap_or_default())
}

fn spaced(words: impl Iterator<Item = String>) -> String {
    words.collect::<Vec<_>>().join(" ")
}
