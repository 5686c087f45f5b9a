//! The way that numbers, points and moves are written in JSON.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::board::Point;
use crate::maze::{Frame, Maze};
use crate::record::Entry;

/// A number, without `.0` if it is whole; `null` if it is not finite.
pub(super) fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e15 {
        json!(value as i64)
    } else {
        json!(value)
    }
}

pub(super) fn point(point: Point) -> [u16; 2] {
    [point.x, point.y]
}

/// A path that is serialized point by point without a copy, since it may have millions of points.
pub(super) struct Path<'a>(pub &'a [Point]);

impl Serialize for Path<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().copied().map(point))
    }
}

/// The keys that follow a path, on a map in metres or after smoothing.
#[derive(Serialize)]
pub(super) struct PathMeasures {
    #[serde(skip_serializing_if = "Option::is_none")]
    path_metres: Option<Vec<[f64; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    smoothed_length: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    smoothed_metres: Option<f64>,
}

impl PathMeasures {
    pub fn new(maze: &Maze, path: Option<&[Point]>, smoothed_length: Option<f64>) -> Self {
        let places = |(frame, path): (Frame, &[Point])| {
            path.iter().map(|&point| frame.place(point)).collect()
        };
        Self {
            path_metres: maze.frame().zip(path).map(places),
            smoothed_length,
            smoothed_metres: maze.metres(smoothed_length),
        }
    }
}

/// Drops the keys of an object that have no value.
pub(super) fn without_nulls(mut object: Value) -> Value {
    if let Value::Object(map) = &mut object {
        map.retain(|_, value| !value.is_null());
    }
    object
}

pub(super) fn entry(entry: &Entry) -> Value {
    let summary = entry.summary().cloned().unwrap_or_default();
    without_nulls(json!({
        "color": entry.color.name(),
        "move": entry.name,
        "reason": summary.reason,
        "strategy": summary.strategy.map(|strategy| strategy.name()),
        "phase": summary.phase.map(|phase| phase.name()),
        "depth": summary.depth,
        "outcome": summary.outcome.map(|outcome| outcome.name()),
        "win_rate": summary.win_rate,
        "playouts": summary.playouts,
        "score": summary.score.map(number),
        "ahead": summary.ahead.map(number),
        "sampled": summary.sampled.then_some(true),
        "seconds": number(summary.seconds),
    }))
}

/// Adds the keys of the object `more` to `object`.
pub(super) fn joined(mut object: Value, more: Value) -> Value {
    if let (Value::Object(object), Value::Object(more)) = (&mut object, more) {
        object.extend(more);
    }
    object
}
