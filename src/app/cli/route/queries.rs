//! Reading queries a line at a time, so that a stream is answered as it comes.

use serde_json::Value;

use super::columns::{Columns, cells};
use crate::board::{Point, PointError};
use crate::maze::{End, Maze, Scenario};
use crate::render::table::counted;
use crate::util::{InputError, quote};

pub(super) const FORMS: &str =
    "write a query on each line, as 3,4,10,12 or D4,Q16 or {\"start\":[3,4],\"goal\":[10,12]}";
const HEADERS: &str = "name the columns start_x, start_y, goal_x and goal_y, or start and goal";

pub(super) struct Query {
    pub line: usize,
    /// The user's own name for the query, which is repeated in the answer.
    pub id: Option<Value>,
    pub ends: Result<[Point; 2], InputError>,
}

/// A query's id, and its start and goal as text that is not yet parsed.
type RawQuery = (Option<Value>, Result<[String; 2], InputError>);

pub(super) struct Reader<'m> {
    map: &'m Maze,
    has_radius: bool,
    lines: usize,
    has_begun: bool,
    /// The header, if the file has one, and its number of cells.
    header: Option<(Columns, usize)>,
}

impl<'m> Reader<'m> {
    pub fn new(map: &'m Maze, has_radius: bool) -> Self {
        Self {
            map,
            has_radius,
            lines: 0,
            has_begun: false,
            header: None,
        }
    }

    /// Reads the queries on one line; there may be none. A faulty query is returned with its error
    /// inside. The call itself fails only if no later line could be understood either.
    pub fn read(&mut self, line: &str) -> Result<Vec<Query>, InputError> {
        self.lines += 1;
        let line = line
            .trim_start_matches('\u{FEFF}')
            .trim_end_matches(['\r', '\n', '\u{1A}']);
        let number = self.lines;
        let bare = line.trim_matches([' ', '\t', ',', ';']);
        let placed = |error: InputError| match error.place {
            Some(_) => error.in_line(number),
            None => error.on(line, line.trim()).in_line(number),
        };
        let is_preamble = ["sep=", "\"sep=", "version"]
            .iter()
            .any(|word| bare.to_lowercase().starts_with(word));
        if ["", "[", "]"].contains(&bare) || (is_preamble && !self.has_begun) {
            return Ok(Vec::new());
        } else if bare == "{" && !self.has_begun {
            return Err(placed(
                InputError::new("this JSON runs over several lines").remedy(FORMS),
            ));
        }
        let is_json = bare.starts_with(['{', '[']) && self.header.is_none();
        if !self.has_begun && !is_json {
            // NumPy writes its header as a comment.
            let names = cells(line.trim_start_matches('#'));
            let unnamed = line.len() - line.trim_end_matches([',', ';', '\t']).len();
            self.header =
                Columns::by_header(&names).map(|columns| (columns, names.len() + unnamed));
            let is_wordy = |name: &String| {
                name.contains(char::is_alphabetic) && !name.contains(|c: char| c.is_ascii_digit())
            };
            if self.header.is_some() {
                self.has_begun = true;
                return Ok(Vec::new());
            } else if !bare.starts_with('#')
                && names.iter().all(|name| name.is_empty() || is_wordy(name))
                && names.len() > 1
            {
                return Err(placed(
                    InputError::new("this header does not say where the start and the goal are")
                        .remedy(HEADERS),
                ));
            }
        }
        if bare.starts_with('#')
            && self
                .header
                .as_ref()
                .is_none_or(|header| header.0.id != Some(0))
        {
            return Ok(Vec::new());
        }
        self.has_begun = true;
        let query = |(id, texts): RawQuery| {
            let ends = texts.and_then(|[start, goal]| {
                Ok([
                    self.point(End::Start, &start)?,
                    self.point(End::Goal, &goal)?,
                ])
            });
            Query {
                line: number,
                id,
                ends: ends.map_err(placed),
            }
        };
        Ok(if is_json {
            from_json(line)
        } else {
            vec![self.read_row(line)]
        }
        .into_iter()
        .map(query)
        .collect())
    }

    fn read_row(&self, line: &str) -> RawQuery {
        if let Some((header, width)) = &self.header {
            let cells = cells(line);
            let id = header
                .id
                .and_then(|column| cells.get(column))
                .map(|id| Value::from(id.as_str()));
            let wrong_count = |than| {
                InputError::new(format!("this line has {than} cells than its header"))
                    .remedy("give every column a name, and a value in every line")
            };
            return (
                id,
                if cells.len() > *width {
                    Err(wrong_count("more"))
                } else {
                    end_texts(header, &cells).ok_or_else(|| wrong_count("fewer"))
                },
            );
        }
        let words: Vec<String> = line
            .split([',', ';', '\t', ' ', '"', '(', ')'])
            .filter(|word| !word.is_empty())
            .map(str::to_owned)
            .collect();
        let texts =
            match Columns::by_count(words.len()).and_then(|columns| end_texts(&columns, &words)) {
                Some(texts) => Ok(texts),
                None if words.len() >= 9 => self.read_scenario(line),
                None => Err(InputError::new(format!(
                    "this line has {}, and no header says which are the ends",
                    counted(words.len() as u64, "cell")
                ))
                .remedy(if words.len() > 4 { HEADERS } else { FORMS })),
            };
        (None, texts)
    }

    fn read_scenario(&self, line: &str) -> Result<[String; 2], InputError> {
        let Scenario {
            start, goal, size, ..
        } = Scenario::read(line, line.trim())?;
        if size != self.map.size() {
            let cause = format!(
                "this is for a {size} map, but the map is {}",
                self.map.size()
            );
            return Err(InputError::new(cause).remedy("give the map that it was made for"));
        }
        Ok([start, goal].map(|end| end.to_string()))
    }

    fn point(&self, end: End, text: &str) -> Result<Point, InputError> {
        let point = self.map.size().parse_point(text).map_err(|why| match why {
            PointError::Unreadable(_) => {
                InputError::new(format!("the {end}, {}, is not a point", quote(text)))
                    .remedy("write x,y in whole points, from 0,0 at the top left")
            }
            why => InputError::new(format!("{end}: {why}")),
        })?;
        let place = if self.has_radius {
            "on a stone, or within the --radius of one"
        } else {
            "on a stone"
        };
        self.map
            .is_open(point)
            .then_some(point)
            .ok_or_else(|| InputError::new(format!("the {end}, {}, is {place}", quote(text))))
    }
}

/// The text of each end, if the line has the cells for them.
fn end_texts(columns: &Columns, cells: &[String]) -> Option<[String; 2]> {
    let text = |end: &[usize]| {
        let parts: Option<Vec<String>> = end
            .iter()
            .map(|&column| Some(plain_integers(cells.get(column)?)))
            .collect();
        Some(parts?.join(","))
    };
    Some([text(&columns.ends[0])?, text(&columns.ends[1])?])
}

/// Rewrites whole numbers in their plain form, so that a spreadsheet's `2.0` becomes `2` and
/// NumPy's `[0 2]` becomes `0,2`. Other text stays as it is.
fn plain_integers(text: &str) -> String {
    let read = |word: &str| {
        let number = word
            .parse::<f64>()
            .ok()
            .filter(|number| number.fract() == 0.0 && number.abs() < 1e9);
        number.map(|number| (number as i64).to_string())
    };
    let words = text
        .split([' ', ',', '(', ')', '[', ']'])
        .filter(|word| !word.is_empty());
    words
        .map(read)
        .collect::<Option<Vec<_>>>()
        .map_or_else(|| text.to_owned(), |numbers| numbers.join(","))
}

/// Reads a line of JSON, which holds one query or a list of them.
fn from_json(line: &str) -> Vec<RawQuery> {
    // A list of objects, with one to a line, reads as JSON lines do.
    let object = line
        .find('{')
        .zip(line.rfind('}'))
        .and_then(|(first, last)| line.get(first..=last));
    let parse = serde_json::from_str::<Value>;
    let is_point = |value: &Value| {
        json_text(value).matches(',').count() <= 1 && !json_text(value).contains(['[', '{'])
    };
    match parse(line.trim_end_matches([',', ' ']))
        .or_else(|error| object.and_then(|object| parse(object).ok()).ok_or(error))
    {
        Ok(Value::Array(list)) if !list.iter().all(is_point) => {
            list.iter().map(from_json_value).collect()
        }
        Ok(value) => vec![from_json_value(&value)],
        Err(error) => {
            let at = error.column().saturating_sub(1);
            let cause = error
                .to_string()
                .split(" at line")
                .next()
                .unwrap_or_default()
                .to_owned();
            vec![(
                None,
                Err(InputError::new(format!("this is not JSON: {cause}"))
                    .at(line, at..at + 1)
                    .remedy(FORMS)),
            )]
        }
    }
}

/// Reads one query. An object's keys work like the header of a CSV file, and a list works like a
/// line without a header.
fn from_json_value(value: &Value) -> RawQuery {
    let (columns, values): (_, Vec<&Value>) = match value {
        Value::Object(object) => (
            Columns::by_header(&object.keys().cloned().collect::<Vec<_>>()),
            object.values().collect(),
        ),
        Value::Array(list) => (Columns::by_count(list.len()), list.iter().collect()),
        _ => (None, Vec::new()),
    };
    let id = columns
        .as_ref()
        .and_then(|columns| Some(values[columns.id?]))
        .or(value.get("id"));
    let cells: Vec<String> = values.into_iter().map(json_text).collect();
    let unknown = || InputError::new("this JSON does not give a start and a goal").remedy(FORMS);
    (
        id.cloned(),
        columns
            .and_then(|columns| end_texts(&columns, &cells))
            .ok_or_else(unknown),
    )
}

/// Writes a JSON coordinate or point as a cell of CSV would hold it.
fn json_text(value: &Value) -> String {
    let pair = |x: &Value, y: &Value| {
        format!(
            "{},{}",
            plain_integers(&x.to_string()),
            plain_integers(&y.to_string())
        )
    };
    match value {
        Value::String(text) => text.clone(),
        Value::Array(list) if list.len() == 2 => pair(&list[0], &list[1]),
        Value::Object(object) if object.contains_key("x") && object.contains_key("y") => {
            pair(&object["x"], &object["y"])
        }
        other => other.to_string(),
    }
}
