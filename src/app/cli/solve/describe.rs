//! `solve --json`.

use serde::Serialize;
use serde_json::Value;

use crate::app::cli::json;
use crate::study::Solved;

#[derive(Serialize)]
pub(super) struct MazeJson<'a> {
    maze: &'a str,
    width: u16,
    height: u16,
    start: [u16; 2],
    goal: [u16; 2],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    goals: Vec<[u16; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reached: Option<[u16; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    read_as: Option<&'a str>,
    optimal_cost: Option<Value>,
    optimal_cost_by: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    optimal_metres: Option<f64>,
    results: Vec<RunJson<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    not_applicable: Vec<&'static str>,
}

#[derive(Serialize)]
struct RunJson<'a> {
    algorithm: &'static str,
    variant: String,
    heuristic: Option<String>,
    weight: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    fog: Option<u16>,
    admissible: bool,
    consistent: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    overestimates_at: Option<[u16; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    inconsistent_at: Option<[[u16; 2]; 2]>,
    cost: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    metres: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    visits: Option<Vec<[u16; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    keys: Option<String>,
    iterations: u64,
    gave_up: bool,
    seconds: f64,
    prepare_seconds: f64,
    path: json::Path<'a>,
    #[serde(flatten)]
    measures: json::PathMeasures,
}

impl<'a> MazeJson<'a> {
    pub fn new(solved: &'a Solved) -> Self {
        let Solved {
            name,
            read_as,
            maze,
            comparison,
            audits,
            ..
        } = solved;
        let goals = if maze.goals().len() > 1 {
            maze.goals()
        } else {
            &[]
        };
        let results = comparison.runs.iter().zip(audits).map(|(run, audit)| {
            let variant = &run.variant;
            let audit = audit.unwrap_or_default();
            let is_known = variant.has_formula() || variant.is_admissible(maze);
            let visits = maze.visits(&run.solution.path);
            let letters = &maze.task().letters;
            RunJson {
                algorithm: variant.algorithm().name(),
                variant: variant.to_string(),
                heuristic: variant.heuristic(maze),
                weight: json::number(variant.method.weight),
                fog: variant.method.fog,
                admissible: is_known && audit.is_admissible(),
                consistent: is_known && audit.is_consistent(),
                overestimates_at: audit.overestimate.map(|fault| json::point(fault.point)),
                inconsistent_at: audit
                    .inconsistency
                    .map(|fault| fault.points.map(json::point)),
                cost: run.solution.cost.map(json::number),
                metres: maze.metres(run.solution.cost),
                lower_bound: run.solution.lower_bound.map(json::number),
                keys: maze.task().has_keys().then(|| {
                    visits
                        .iter()
                        .filter_map(|point| letters.get(point))
                        .collect()
                }),
                visits: maze
                    .task()
                    .is_walk()
                    .then(|| visits.into_iter().map(json::point).collect()),
                iterations: run.solution.iterations,
                gave_up: run.solution.gave_up,
                seconds: run.timing.seconds,
                prepare_seconds: run.prepare_seconds,
                path: json::Path(&run.solution.path),
                measures: json::PathMeasures::new(
                    maze,
                    Some(&run.solution.path),
                    solved.smoothed_length(run),
                ),
            }
        });
        Self {
            maze: name,
            width: maze.width(),
            height: maze.height(),
            start: json::point(maze.start()),
            goal: json::point(solved.wanted_goal.unwrap_or(comparison.goal)),
            reached: solved.wanted_goal.map(|_| json::point(maze.goal())),
            goals: goals.iter().copied().map(json::point).collect(),
            read_as: read_as.as_deref(),
            optimal_metres: maze.metres(comparison.optimum),
            optimal_cost: comparison.optimum.map(json::number),
            optimal_cost_by: comparison.optimum_source.name(),
            results: results.collect(),
            not_applicable: comparison
                .left_out
                .iter()
                .map(|(algorithm, _)| algorithm.name())
                .collect(),
        }
    }
}
