//! A search problem that is written in Python.

use gomaze::search::problem::{self, Problem};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::callback::{catching, or_unwind};
use crate::convert::value_error;
use crate::method::Method;

/// The search sees each state as a number, so that Python hashes it only when it is generated.
struct Numbered<'py> {
    problem: Bound<'py, PyAny>,
    states: Bound<'py, PyList>,
    numbers: Bound<'py, PyDict>,
}

impl<'py> Numbered<'py> {
    fn number(&self, state: Bound<'py, PyAny>) -> PyResult<usize> {
        if let Some(number) = self.numbers.get_item(&state)? {
            return number.extract();
        }
        self.numbers.set_item(&state, self.states.len())?;
        self.states.append(state)?;
        Ok(self.states.len() - 1)
    }

    fn call(&self, method: &str, number: usize) -> PyResult<Bound<'py, PyAny>> {
        self.problem
            .call_method1(method, (self.states.get_item(number)?,))
    }

    fn steps_from(&self, number: usize) -> PyResult<Vec<(usize, f64)>> {
        self.problem.py().check_signals()?;
        let step = |item: PyResult<Bound<'py, PyAny>>| {
            let item = item?;
            let pair = item.extract::<[Bound<'py, PyAny>; 2]>().ok();
            match pair.and_then(|[state, cost]| Some((state, cost.extract().ok()?))) {
                Some((state, cost)) => Ok((self.number(state)?, cost)),
                None => Err(value_error(format!(
                    "successors must give pairs of a state and a cost, not {}",
                    item.repr()?
                ))),
            }
        };
        self.call("successors", number)?
            .try_iter()?
            .map(step)
            .collect()
    }

    fn estimate(&self, number: usize) -> PyResult<f64> {
        let estimate = self.call("heuristic", number)?;
        match estimate.extract::<f64>() {
            Ok(estimate) if !estimate.is_nan() => Ok(estimate),
            _ => Err(value_error(format!(
                "the heuristic gave {} for {}; it must give a number",
                estimate.repr()?,
                self.states.get_item(number)?.repr()?
            ))),
        }
    }
}

impl Problem for Numbered<'_> {
    type State = usize;

    fn start(&self) -> usize {
        0
    }

    fn successors(&self, &number: &usize) -> impl IntoIterator<Item = (usize, f64)> {
        or_unwind(self.steps_from(number))
    }

    fn is_goal(&self, &number: &usize) -> bool {
        or_unwind(
            self.call("is_goal", number)
                .and_then(|answer| answer.is_truthy()),
        )
    }

    fn heuristic(&self, &number: &usize) -> f64 {
        or_unwind(self.estimate(number))
    }

    fn index(&self, &number: &usize) -> Option<usize> {
        Some(number)
    }
}

/// The path, its cost, the iterations, and whether the search gave up.
type Outcome<'py> = (Vec<Bound<'py, PyAny>>, Option<f64>, u64, bool);

#[pyfunction]
pub fn solve_problem<'py>(problem: Bound<'py, PyAny>, method: &Method) -> PyResult<Outcome<'py>> {
    let spelling = method.spec.to_string();
    let is_for_mazes = ["heuristic=", "order=", "alphabetical", "reading"]
        .iter()
        .any(|word| spelling.contains(word));
    let Some(method) = method.spec.method().filter(|_| !is_for_mazes) else {
        return Err(value_error(format!(
            "{spelling} is for a maze; a problem has its own heuristic and its own order of successors"
        )));
    };
    let numbered = Numbered {
        states: PyList::empty(problem.py()),
        numbers: PyDict::new(problem.py()),
        problem,
    };
    numbered.number(numbered.problem.call_method0("start")?)?;
    let outcome = catching(|| problem::solve(&numbered, method).map_err(value_error))?;
    let path = outcome
        .path
        .iter()
        .map(|&number| numbered.states.get_item(number));
    Ok((
        path.collect::<PyResult<_>>()?,
        outcome.cost,
        outcome.iterations,
        outcome.gave_up,
    ))
}
