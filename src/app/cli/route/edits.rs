//! Edits to the map, among the queries: `{"set": [3, 4], "to": "wall"}`.

use serde_json::{Map, Value};

use crate::board::Point;
use crate::maze::{MAX_COST, is_cost};
use crate::util::{InputError, quote};

const FORM: &str =
    "write an edit as {\"set\":[3,4],\"to\":\"wall\"}, with \"wall\", \"open\" or a cost";

#[derive(Clone, Copy)]
pub(super) struct Edit {
    pub point: Point,
    /// Infinity for a wall.
    pub cost: f64,
}

impl Edit {
    pub fn makes_a_wall(self) -> bool {
        self.cost == f64::INFINITY
    }
}

/// The cost that an edit's `to` stands for.
pub(super) fn new_cost(object: &Map<String, Value>) -> Result<f64, InputError> {
    let cause = match object.get("to") {
        Some(Value::String(word)) if word.eq_ignore_ascii_case("wall") => return Ok(f64::INFINITY),
        Some(Value::String(word)) if word.eq_ignore_ascii_case("open") => return Ok(1.0),
        Some(Value::Number(number)) => match number.as_f64() {
            Some(cost) if is_cost(cost) => return Ok(cost),
            _ => format!("{number} is not a cost, which is above 0 and at most {MAX_COST:e}"),
        },
        Some(Value::String(word)) => format!("a point cannot be set to {}", quote(word)),
        Some(_) => "\"to\" is neither a word nor a number".to_owned(),
        None => "this edit has no \"to\"".to_owned(),
    };
    Err(InputError::new(cause).remedy(FORM))
}
