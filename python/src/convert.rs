//! Points and errors, between Python and gomaze. Python has the row first, and gomaze the column.

use std::fmt::Display;

use gomaze::board::Point;
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pub type RowColumn = (u16, u16);

pub fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn point((row, column): RowColumn) -> Point {
    Point::new(column, row)
}

pub fn row_column(point: Point) -> RowColumn {
    (point.y, point.x)
}

/// The point at a row and a column. They are floats, so that every kind of number will do.
pub fn point_within([row, column]: [f64; 2], (rows, columns): RowColumn) -> Result<Point, String> {
    if row.fract() != 0.0 || column.fract() != 0.0 {
        Err(format!("({row}, {column}) is not a pair of whole numbers"))
    } else if !(0.0..rows.into()).contains(&row) || !(0.0..columns.into()).contains(&column) {
        Err(format!(
            "({row}, {column}) is off the board, which has {rows} rows and {columns} columns; \
             a point is (row, column), counted from 0"
        ))
    } else {
        Ok(Point::new(column as u16, row as u16))
    }
}

pub fn not_a_point(value: &Bound<'_, PyAny>) -> String {
    let shown = value
        .repr()
        .map(|text| text.to_string())
        .unwrap_or_default();
    let shown = &shown[..shown.floor_char_boundary(80)];
    format!("{shown} is not a point; write (row, column), or a Go coordinate such as \"D4\"")
}

/// The points of one path or of several, as an N×2 array.
pub fn path_array<'a>(paths: impl Iterator<Item = &'a [Point]> + Clone) -> Array2<isize> {
    let count = paths.clone().map(<[Point]>::len).sum();
    let mut pairs = Vec::with_capacity(count);
    for path in paths {
        pairs.extend(
            path.iter()
                .map(|point| [point.y as isize, point.x as isize]),
        );
    }
    Array2::from_shape_vec((count, 2), pairs.into_flattened()).expect("each point has two numbers")
}

/// An array with a value for each point of a board.
pub fn board_array<T: numpy::Element + Send>(
    py: Python<'_>,
    (rows, columns): RowColumn,
    value: impl Fn(Point) -> T + Sync,
) -> Bound<'_, PyArray2<T>> {
    let at = |(row, column): (usize, usize)| value(Point::new(column as u16, row as u16));
    py.detach(|| Array2::from_shape_fn((rows.into(), columns.into()), at))
        .into_pyarray(py)
}

/// A board as a file with this extension, where `txt` is the board in ASCII.
pub fn drawn(view: &gomaze::study::BoardView<'_>, extension: &str) -> PyResult<Vec<u8>> {
    match extension {
        "txt" => Ok(view.to_string().into()),
        _ => view.export(extension).map_err(value_error),
    }
}
