//! Many queries on one map.

use std::sync::{Mutex, PoisonError};

use gomaze::board::Point;
use numpy::{IntoPyArray, PyArray1, PyArray2, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::Monitor;
use crate::convert::{path_array, point_within, value_error};
use crate::maze::Maze;
use crate::method::Method;

/// The points of all the paths, where each path ends among them, and the costs.
type Routes<'py> = (
    Bound<'py, PyArray2<isize>>,
    Bound<'py, PyArray1<isize>>,
    Bound<'py, PyArray1<f64>>,
);

#[pyclass(frozen, module = "gomaze._native")]
pub struct Router {
    maze: Py<Maze>,
    router: Mutex<gomaze::search::Router>,
}

#[pymethods]
impl Router {
    #[new]
    fn new(py: Python<'_>, maze: Py<Maze>, method: Option<&Method>) -> PyResult<Self> {
        let map = maze.get().maze.clone();
        let router = py.detach(|| match method {
            Some(method) => gomaze::search::Router::with_method(map, &method.spec),
            None => Ok(gomaze::search::Router::new(map)),
        });
        let router = Mutex::new(router.map_err(value_error)?);
        Ok(Self { maze, router })
    }

    /// A query with no path gets the cost infinity, and one that was given up gets NaN.
    fn solve_all<'py>(
        &self,
        py: Python<'py>,
        starts: PyReadonlyArray2<'_, f64>,
        goals: PyReadonlyArray2<'_, f64>,
        monitor: &Monitor,
    ) -> PyResult<Routes<'py>> {
        let starts = self.open_points(&starts, "starts")?;
        let queries: Vec<_> = starts
            .into_iter()
            .zip(self.open_points(&goals, "goals")?)
            .collect();
        let (points, ends, costs) = py.detach(|| {
            let mut router = self.router.lock().unwrap_or_else(PoisonError::into_inner);
            let solutions = router
                .solve_all(&queries, &monitor.0)
                .map_err(value_error)?;
            let paths = solutions.iter().map(|solution| &solution.path[..]);
            let ends = paths.clone().scan(0, |end, path| {
                *end += path.len() as isize;
                Some(*end)
            });
            let costs = solutions.iter().map(|solution| match solution.cost {
                Some(cost) => cost,
                None if solution.gave_up => f64::NAN,
                None => f64::INFINITY,
            });
            PyResult::Ok((
                path_array(paths),
                Vec::from_iter(ends),
                Vec::from_iter(costs),
            ))
        })?;
        Ok((
            points.into_pyarray(py),
            ends.into_pyarray(py),
            costs.into_pyarray(py),
        ))
    }
}

impl Router {
    fn open_points(&self, pairs: &PyReadonlyArray2<'_, f64>, name: &str) -> PyResult<Vec<Point>> {
        let maze = self.maze.get();
        let shape = (maze.maze.height(), maze.maze.width());
        let read = |(index, &pair): (usize, &[f64; 2])| {
            let point = point_within(pair, shape).and_then(|point| maze.check_open(point));
            point.map_err(|why| value_error(format!("{name}[{index}]: {why}")))
        };
        pairs
            .as_slice()?
            .as_chunks()
            .0
            .iter()
            .enumerate()
            .map(read)
            .collect()
    }
}
