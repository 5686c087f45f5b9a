//! Queries in JSON: one to a line, in a list, or laid out over many lines.

use serde::de::IgnoredAny;
use serde_json::{Map, Value};

use super::columns::{Columns, plain_integers};
use super::edits;
use super::lines::Source;
use super::queries::{FORMS, RawQuery, RawRequest};
use crate::maze::is_in_metres;
use crate::util::InputError;

/// The text of one JSON value, and the number of its first line.
#[derive(Default)]
pub(super) struct Piece {
    pub line: usize,
    pub text: String,
    /// The bytes of its first line that stand before it, if it is not in a list.
    indent: usize,
}

/// Cuts lines into JSON values by counting brackets. Each query of a list is a piece of its own, so
/// that it is answered as it comes, and a fault in it spares the others.
#[derive(Default)]
pub(super) struct Splitter {
    piece: Piece,
    /// The brackets that are open in the piece.
    depth: usize,
    /// The line on which the open list of queries began.
    list: Option<usize>,
    /// Whether the piece is known to be one query, though it may be a list, as `[[3,4],[10,12]]` is.
    is_single: bool,
    has_json_lines: bool,
}

impl Splitter {
    pub fn is_open(&self) -> bool {
        self.depth > 0 || self.list.is_some()
    }

    pub fn pending_bytes(&self) -> usize {
        self.piece.text.len()
    }

    /// Gives up the open piece if it has one line, and `line` cannot be its second. So a line that
    /// was cut short does not swallow those below it.
    pub fn abandon_before(&mut self, line: &str, number: usize) -> Option<Piece> {
        let is_second = self.depth > 0 && number == self.piece.line + 1;
        (is_second && !may_be_json(&(self.piece.text.clone() + line))).then(|| self.take())
    }

    /// Returns the pieces that this line completes.
    pub fn feed(&mut self, line: &str, number: usize, source: Source) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let mut is_quoted = false;
        let mut is_escaped = false;
        for (at, c) in line.char_indices() {
            if self.piece.text.is_empty() {
                if c == '#' || line[at..].starts_with("//") {
                    break;
                } else if c.is_whitespace() || c == ',' || (c == ']' && self.list.take().is_some())
                {
                    continue;
                }
                self.piece.line = number;
                self.piece.indent = if self.list.is_some() { 0 } else { at };
            }
            self.piece.text.push(c);
            match c {
                _ if is_escaped => is_escaped = false,
                '\\' => is_escaped = is_quoted,
                '"' => is_quoted = !is_quoted,
                '[' | '{' if !is_quoted => self.depth += 1,
                ']' | '}' if !is_quoted => {
                    self.depth = self.depth.saturating_sub(1);
                    if self.depth == 0 {
                        self.has_json_lines |= self.list.is_none() && self.piece.line == number;
                        pieces.push(self.take());
                    } else if self.depth == 1 && self.begins_list() {
                        pieces.push(self.take_first_of_list());
                    }
                }
                _ => {}
            }
        }
        if !self.piece.text.is_empty() {
            // A program that writes JSON lines is waiting for the answer to a broken one too.
            let may_wait = source == Source::File
                || (!self.has_json_lines && line.trim_end().ends_with(['{', '[', ',', ':']));
            let is_first_line = self.piece.line == number;
            if self.depth == 0 || (is_first_line && !(may_wait && may_be_json(&self.piece.text))) {
                pieces.push(self.take());
            } else {
                self.piece.text.push('\n');
            }
        }
        pieces
    }

    /// What is left open at the end of the input.
    pub fn finish(mut self) -> Option<Piece> {
        if self.depth > 0 {
            return Some(self.take());
        }
        self.list.map(|line| Piece {
            line,
            text: "[".to_owned(),
            indent: 0,
        })
    }

    /// Whether the piece, in which an item has just ended, turns out to be a list of queries.
    fn begins_list(&mut self) -> bool {
        if self.list.is_some() || self.is_single || !self.piece.text.starts_with('[') {
            return false;
        }
        let items = serde_json::from_str::<Vec<Value>>(&format!("{}]", self.piece.text));
        self.is_single = items.is_ok_and(|items| items.iter().all(is_point));
        !self.is_single
    }

    fn take_first_of_list(&mut self) -> Piece {
        let Piece { line, text, .. } = self.take();
        self.list = Some(line);
        let item = text[1..].trim_start();
        Piece {
            line: line + text[..text.len() - item.len()].matches('\n').count(),
            text: item.to_owned(),
            indent: 0,
        }
    }

    fn take(&mut self) -> Piece {
        self.depth = 0;
        self.is_single = false;
        std::mem::take(&mut self.piece)
    }
}

/// Whether the text is JSON, or could become JSON with more text.
fn may_be_json(text: &str) -> bool {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<Value>();
    !matches!(values.next(), Some(Err(error)) if !error.is_eof())
}

impl Piece {
    /// The queries in the piece, each with its text and the number of its first line. The line of
    /// an error counts from there.
    pub fn queries(&self, keys: &mut LastKeys) -> Vec<(RawQuery, &str, usize)> {
        let whole = (self.text.as_str(), self.line);
        let value = match serde_json::from_str::<Value>(&self.text) {
            Ok(value) => value,
            Err(error) => {
                let request = Err(self.syntax_error(&error));
                return vec![(RawQuery { id: None, request }, whole.0, whole.1)];
            }
        };
        let items = match value.get("queries").unwrap_or(&value) {
            Value::Array(list) if list.is_empty() || !list.iter().all(is_point) => list,
            _ => return vec![(query(&value, keys), whole.0, whole.1)],
        };
        let places = self.listed_queries().chain(std::iter::repeat(whole));
        (items.iter().zip(places))
            .map(|(item, (text, line))| (query(item, keys), text, line))
            .collect()
    }

    /// The text and the line of each item under the key `queries`. A [`Value`] keeps neither.
    fn listed_queries(&self) -> impl Iterator<Item = (&str, usize)> {
        let list = self
            .text
            .match_indices("\"queries\"")
            .find_map(|(at, key)| {
                let value = self.text[at + key.len()..].trim_start().strip_prefix(':')?;
                value.trim_start().strip_prefix('[')
            });
        let mut rest = list.unwrap_or_default();
        let mut line = self.line;
        let mut counted = 0;
        std::iter::from_fn(move || {
            let item = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
            let mut values = serde_json::Deserializer::from_str(item).into_iter::<IgnoredAny>();
            values.next()?.ok()?;
            let start = self.text.len() - item.len();
            line += self.text[counted..start].matches('\n').count();
            counted = start;
            rest = &item[values.byte_offset()..];
            Some((&item[..values.byte_offset()], line))
        })
    }

    fn syntax_error(&self, error: &serde_json::Error) -> InputError {
        let message = error.to_string();
        let cause = message.split(" at line").next().unwrap_or_default();
        let above = (self.text.split_inclusive('\n')).take(error.line().saturating_sub(1));
        let at =
            self.indent + above.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let text = " ".repeat(self.indent) + self.text.trim_end();
        InputError::new(format!("this is not JSON: {cause}"))
            .at(&text, at..at + 1)
            .remedy(FORMS)
    }
}

/// Whether a value could be a point or one of its numbers, and so cannot be a whole query.
fn is_point(value: &Value) -> bool {
    match value {
        Value::Array(list) => {
            list.len() == 2 && (list.iter().any(Value::is_number) || is_in_metres(&cell(value)))
        }
        Value::Object(object) => object.len() < 4 && object.contains_key("x"),
        _ => true,
    }
}

/// The keys of the last object and what they mean. Most files repeat them in every query.
#[derive(Default)]
pub(super) struct LastKeys {
    names: Vec<String>,
    columns: Option<Columns>,
}

impl LastKeys {
    fn columns(&mut self, object: &Map<String, Value>) -> Result<Option<Columns>, InputError> {
        if !object.keys().eq(&self.names) {
            let names: Vec<String> = object.keys().cloned().collect();
            self.columns = Columns::by_header(&names)?;
            self.names = names;
        }
        Ok(self.columns.clone())
    }
}

/// Reads one query. An object's keys work like the header of a CSV file, and a list works like a
/// line without a header.
fn query(value: &Value, keys: &mut LastKeys) -> RawQuery {
    let (columns, values): (_, Vec<&Value>) = match value {
        Value::Object(object) => (keys.columns(object), object.values().collect()),
        Value::Array(list) => (Ok(Columns::by_count(list.len())), list.iter().collect()),
        _ => (Ok(None), Vec::new()),
    };
    let id = (columns.iter().flatten())
        .find_map(|columns| Some(values[columns.id?]))
        .or(value.get("id"));
    if let Value::Object(object) = value
        && let Some(point) = object.get("set")
    {
        let request = match (edits::new_cost(object), &columns) {
            (Ok(_), Ok(Some(_))) => Some(Err(InputError::new("this is both an edit and a query")
                .remedy("give each its own object"))),
            // A query may have a key called `set` too, as a label.
            (_, Ok(Some(_))) => None,
            (cost, _) => Some(cost.map(|cost| RawRequest::Edit(cell(point), cost))),
        };
        if let Some(request) = request {
            return RawQuery {
                id: id.cloned(),
                request,
            };
        }
    }
    let cells: Vec<String> = values.into_iter().map(cell).collect();
    let unknown = || InputError::new("this JSON does not give a start and a goal").remedy(FORMS);
    RawQuery {
        id: id.cloned(),
        request: columns.and_then(|columns| {
            let ends = columns.and_then(|columns| columns.end_texts(&cells));
            ends.map(RawRequest::Path).ok_or_else(unknown)
        }),
    }
}

/// Writes a JSON coordinate or point as a cell of CSV would hold it.
fn cell(value: &Value) -> String {
    let text = |value: &Value| {
        value
            .as_str()
            .map_or_else(|| value.to_string(), str::to_owned)
    };
    let pair = |x: &Value, y: &Value| plain_integers(&format!("{},{}", text(x), text(y)));
    match value {
        Value::String(text) => text.clone(),
        Value::Array(list) if list.len() == 2 => pair(&list[0], &list[1]),
        Value::Object(object) if object.contains_key("x") && object.contains_key("y") => {
            pair(&object["x"], &object["y"])
        }
        other => other.to_string(),
    }
}
