//! Reading a maze file, with Python's keyword arguments as the options.

use gomaze::InputError;
use gomaze::maze::{ReadOptions, Reading};
use pyo3::prelude::*;

use crate::convert::{RowColumn, point, value_error};
use crate::maze::Maze;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Options {
    start: Option<RowColumn>,
    goals: Vec<RowColumn>,
    any_goal: bool,
    visit_all: bool,
    keys: bool,
    diagonal: Option<bool>,
    corners: Option<String>,
    wall: Vec<String>,
    floor: Vec<String>,
    costs: bool,
    spaces: Option<String>,
    index: Option<usize>,
    radius: Option<f64>,
    threshold: Option<u8>,
    invert: bool,
    outside: bool,
}

impl Options {
    fn convert(self) -> PyResult<ReadOptions> {
        let mut options = ReadOptions::default()
            .with_any_goal(self.any_goal)
            .with_visit_all(self.visit_all)
            .with_keys(self.keys)
            .with_costs(self.costs)
            .with_invert(self.invert);
        let corners = self
            .corners
            .map(|name| name.parse())
            .transpose()
            .map_err(value_error)?;
        let spaces = self
            .spaces
            .map(|name| name.parse())
            .transpose()
            .map_err(value_error)?;
        // Each `fold` applies an option once for each value that it has, if it has any.
        options = self
            .start
            .map(point)
            .into_iter()
            .fold(options, ReadOptions::with_start);
        options = self
            .goals
            .into_iter()
            .map(point)
            .fold(options, ReadOptions::with_goal);
        options = self
            .diagonal
            .into_iter()
            .fold(options, ReadOptions::with_diagonal);
        options = corners.into_iter().fold(options, ReadOptions::with_corners);
        options = self
            .wall
            .iter()
            .map(String::as_str)
            .fold(options, ReadOptions::with_wall);
        options = self
            .floor
            .iter()
            .map(String::as_str)
            .fold(options, ReadOptions::with_floor);
        options = spaces.into_iter().fold(options, ReadOptions::with_spaces);
        options = self
            .index
            .into_iter()
            .fold(options, ReadOptions::with_index);
        options = self
            .radius
            .into_iter()
            .fold(options, ReadOptions::with_radius);
        options = self
            .threshold
            .into_iter()
            .fold(options, ReadOptions::with_threshold);
        Ok(if self.outside {
            options.with_outside(true)
        } else {
            options
        })
    }
}

/// The message, with each option in it named as a keyword argument.
fn message(error: InputError) -> String {
    let keyword = |option: &str| match option.split_once(' ') {
        Some(("visit", _)) => "visit_all=True".to_owned(),
        Some((end @ ("start" | "goal"), _)) => format!("{end}=(row, column)"),
        None if ["start", "goal"].contains(&option) => format!("{option}=(row, column)"),
        Some((name, number)) if number.parse::<u32>().is_ok() => format!("{name}={number}"),
        Some((name, word)) => format!("{name}={word:?}"),
        None if ["any_goal", "keys", "costs", "invert", "outside"].contains(&option) => {
            format!("{option}=True")
        }
        None => format!("{option}="),
    };
    error.naming_options(keyword).to_string()
}

/// The maze, why it has no start, why it has no goal, what was inferred, and the warnings.
type Read = (
    Maze,
    Option<String>,
    Option<String>,
    Option<String>,
    Vec<String>,
);

/// `fetch` gives the bytes of another file that this one names.
#[pyfunction]
pub fn read_maze(
    py: Python<'_>,
    data: &[u8],
    options: Options,
    fetch: Py<PyAny>,
) -> PyResult<Read> {
    let options = options.convert()?;
    let fetch = |name: &str| Ok(Python::attach(|py| fetch.call1(py, (name,))?.extract(py))?);
    let reading = py.detach(|| Reading::new(data, &options, fetch));
    let reading = reading.map_err(|error| value_error(message(error)))?;
    Ok((
        reading.maze.into(),
        reading.why_no_start.map(message),
        reading.why_no_goal.map(message),
        reading.inferred,
        reading.warnings.into_iter().map(message).collect(),
    ))
}
