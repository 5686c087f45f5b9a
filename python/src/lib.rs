//! The native half of the Python package. It only converts between Python's values and gomaze's.
//!
//! The classes that users see are in `../gomaze`, and `_native.pyi` there gives the types of these.

mod callback;
mod convert;
mod engines;
mod go;
mod maze;
mod method;
mod problem;
mod reading;
mod router;

use pyo3::prelude::*;

/// Lets Python watch and stop work that runs on another thread.
#[pyclass(frozen, module = "gomaze._native")]
struct Monitor(gomaze::Monitor);

#[pymethods]
impl Monitor {
    #[new]
    fn new() -> Self {
        Self(gomaze::Monitor::default())
    }

    #[getter]
    fn done(&self) -> u64 {
        self.0.done()
    }

    fn stop(&self) {
        self.0.stop();
    }
}

/// The `gomaze` command.
#[pyfunction]
fn main(py: Python<'_>) -> PyResult<u8> {
    let arguments: Vec<std::ffi::OsString> = py.import("sys")?.getattr("argv")?.extract()?;
    // Python's own handler would put Ctrl-C off until the command has ended.
    let signal = py.import("signal")?;
    let default = (signal.getattr("SIGINT")?, signal.getattr("SIG_DFL")?);
    signal.call_method1("signal", default)?;
    Ok(py.detach(|| gomaze::run_program_with(&arguments)))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        Monitor,
        engines::{Player, Referee, elo, life_and_death, review},
        go::Go,
        main,
        maze::Maze,
        method::Method,
        problem::solve_problem,
        reading::read_maze,
        router::Router,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
