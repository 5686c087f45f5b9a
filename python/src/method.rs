//! An algorithm with its settings, and perhaps a heuristic in Python.

use gomaze::search::MethodSpec;
use pyo3::prelude::*;

use crate::callback::or_unwind;
use crate::convert::{row_column, value_error};

#[pyclass(frozen, module = "gomaze._native")]
pub struct Method {
    pub spec: MethodSpec,
    /// Whether it takes one pass over the maze at most, with nothing to prepare.
    pub is_one_pass: bool,
    #[pyo3(get)]
    spelling: String,
}

#[pymethods]
impl Method {
    #[new]
    fn new(spelling: &str) -> PyResult<Self> {
        let spec: MethodSpec = spelling.parse().map_err(value_error)?;
        let spelling = spec.to_string();
        let slow = ["hierarchy", "idastar", "iddfs", "fringe", "fog="];
        Ok(Self {
            is_one_pass: !slow.iter().any(|word| spelling.contains(word)),
            spec,
            spelling,
        })
    }

    #[getter]
    fn uses_heuristic(&self) -> bool {
        self.spec.uses_heuristic()
    }

    /// `estimates` maps a pair of a point and a goal to a float.
    fn with_heuristic(&self, name: &str, estimates: Py<PyAny>) -> Self {
        let estimate = move |point, goal| {
            let key = (row_column(point), row_column(goal));
            or_unwind(Python::attach(|py| {
                estimates.bind(py).get_item(key)?.extract()
            }))
        };
        let spec = self.spec.clone().with_heuristic(name, estimate);
        Self {
            is_one_pass: self.is_one_pass,
            spelling: spec.to_string(),
            spec,
        }
    }
}
