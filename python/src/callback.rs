//! Carries an exception from a Python callback out through a search.
//!
//! A search's callbacks cannot return an error. So the exception unwinds the stack as a panic
//! would, but without its message, and is caught where the search was called.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use pyo3::prelude::*;

/// The value, or else the end of the work that [`catching`] runs.
pub fn or_unwind<T>(result: PyResult<T>) -> T {
    result.unwrap_or_else(|error| resume_unwind(Box::new(error)))
}

pub fn catching<T>(work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| match payload.downcast() {
        Ok(error) => Err(*error),
        Err(panic) => resume_unwind(panic),
    })
}
