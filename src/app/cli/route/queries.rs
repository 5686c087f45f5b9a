//! Reading queries, and passing each on as soon as it is whole, so that a stream is answered as it
//! comes.

use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use super::columns::{Columns, HEADERS, is_coordinate};
use super::edits::Edit;
use super::json::{LastKeys, Piece, Splitter};
use super::lines::{Lines, Source};
use super::table::{Header, Table, is_remark};
use crate::app::files::{self, FileError};
use crate::board::{Grid, Point};
use crate::maze::{End, Maze, Resolution, Scenario, is_in_metres, parse_place};
use crate::render::table::counted;
use crate::util::{InputError, quote};

pub(super) const FORMS: &str =
    "write a query on each line, as 3,4,10,12 or D4,Q16 or {\"start\":[3,4],\"goal\":[10,12]}";
/// How far down a header is looked for.
const MAX_TITLE_LINES: usize = 50;
const MIN_SCENARIO_WORDS: usize = 9;

pub(super) struct Query {
    pub line: usize,
    /// The user's own name for the query, which is repeated in the answer.
    pub id: Option<Value>,
    pub request: Result<Request, InputError>,
    /// Whether the start was given in metres, and so the answer in words should be.
    pub is_in_metres: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Request {
    /// A path between a start and a goal.
    Path([Point; 2]),
    Edit(Edit),
}

/// A query whose points are still text.
pub(super) struct RawQuery {
    pub id: Option<Value>,
    pub request: Result<RawRequest, InputError>,
}

pub(super) enum RawRequest {
    Path([String; 2]),
    Edit(String, f64),
}

/// What the reader must know of the map. It follows the edits that it reads, since in a file it is
/// ahead of the answers.
pub(super) struct Outline {
    is_open: Grid<bool>,
    open_points: usize,
    resolution: Option<Resolution>,
}

impl Outline {
    pub fn of(map: &Maze) -> Self {
        let is_open = map.tiles().map(|tile| tile.is_open());
        Self {
            open_points: is_open.cells().iter().filter(|&&is_open| is_open).count(),
            is_open,
            resolution: map.resolution,
        }
    }
}

pub(super) struct Reader<'a> {
    pub path: &'a Path,
    pub map: Outline,
    pub has_radius: bool,
    pub goal_may_be_closed: bool,
    pub on_query: &'a mut dyn FnMut(Query) -> Result<()>,
}

impl Reader<'_> {
    /// Reads to the end. A faulty query is passed on with its error inside. The call itself fails
    /// only if no later line could be understood either.
    pub fn read(mut self, mut lines: Lines) -> Result<()> {
        match self.find_header(&mut lines)? {
            Some((header, has_line)) => self.read_table(Table::new(header, lines), has_line),
            None => self.read_without_header(lines),
        }
    }

    /// Reads down to the header or to the first query. With a header, it also returns whether the
    /// current line is already the first row. The lines above a header are its title. If no header
    /// comes, they are faulty queries.
    fn find_header(&mut self, lines: &mut Lines) -> Result<Option<(Header, bool)>> {
        let mut titles = Vec::new();
        // "Trips from home to work" names a start and a goal too, so a later header replaces it.
        let mut spaced_header = None;
        while self.advance(lines)? {
            let line = lines.text();
            let lower = line.trim_start_matches([' ', '"']).to_lowercase();
            if is_json(line) {
                break;
            }
            let header = Header::read(line);
            match header.map_err(|error| self.fatal(error, line, lines.number))? {
                Some(header) if !header.may_be_title() => return Ok(Some((header, false))),
                Some(header) if spaced_header.is_none() || !is_remark(line) => {
                    spaced_header = Some(header);
                    titles.clear();
                    continue;
                }
                _ => {}
            }
            let is_preamble = lower.starts_with("sep=") || lower.starts_with("version");
            let is_row = spaced_header.is_some() && words(line).into_iter().any(is_coordinate);
            let is_id = is_row && !line.starts_with("# ");
            if is_blank(line) || (is_remark(line) && !is_id) || is_preamble {
                continue;
            } else if is_row || titles.len() == MAX_TITLE_LINES || !may_be_title(line, lines.source)
            {
                break;
            }
            titles.push((lines.number, line.to_owned()));
        }
        for (number, line) in titles {
            // Under a header that is not understood, the columns might come in any order.
            let words = words(&line);
            if spaced_header.is_none() && words.len() > 1 && !words.into_iter().any(is_coordinate) {
                let error =
                    InputError::new("this header does not say where the start and the goal are");
                return Err(self.fatal(error.remedy(HEADERS), &line, number));
            }
            self.pass_on(self.bare_query(&line), &line, number)?;
        }
        let header = spaced_header.and_then(|header| header.over(lines.text()));
        Ok(header.map(|header| (header, true)))
    }

    fn read_table(&mut self, mut table: Table, mut has_line: bool) -> Result<()> {
        while let Some((number, query)) =
            (table.next_row(std::mem::take(&mut has_line))).with_context(|| self.cannot_read())?
        {
            self.pass_on(query, table.text(), number)?;
        }
        Ok(())
    }

    /// Reads from the current line on. Each line is JSON, or holds a start and a goal alone.
    fn read_without_header(&mut self, mut lines: Lines) -> Result<()> {
        let mut splitter = Splitter::default();
        let keys = &mut LastKeys::default();
        loop {
            let line = lines.text();
            self.pass_on_json(splitter.abandon_before(line, lines.number), keys)?;
            if splitter.is_open() || is_json(line) {
                self.pass_on_json(splitter.feed(line, lines.number, lines.source), keys)?;
                (lines.check_length(splitter.pending_bytes()))
                    .with_context(|| self.cannot_read())?;
            } else if !is_blank(line) && !is_remark(line) {
                self.pass_on(self.bare_query(line), line, lines.number)?;
            }
            if !self.advance(&mut lines)? {
                return self.pass_on_json(splitter.finish(), keys);
            }
        }
    }

    fn advance(&self, lines: &mut Lines) -> Result<bool> {
        lines.advance().with_context(|| self.cannot_read())
    }

    fn cannot_read(&self) -> String {
        format!("cannot read {}", files::label(self.path))
    }

    fn fatal(&self, error: InputError, line: &str, number: usize) -> anyhow::Error {
        FileError::new(self.path, placed(error, line, number)).into()
    }

    fn pass_on_json(
        &mut self,
        pieces: impl IntoIterator<Item = Piece>,
        keys: &mut LastKeys,
    ) -> Result<()> {
        for piece in pieces {
            for (query, text, number) in piece.queries(keys) {
                self.pass_on(query, text, number)?;
            }
        }
        Ok(())
    }

    /// Passes on the query that was read from `text`, which begins at line `number`.
    fn pass_on(&mut self, query: RawQuery, text: &str, number: usize) -> Result<()> {
        let is_in_metres =
            matches!(&query.request, Ok(RawRequest::Path([start, _])) if is_in_metres(start));
        let request = query.request.and_then(|request| match request {
            RawRequest::Path([start, goal]) => Ok(Request::Path([
                self.point(End::Start, &start)?,
                self.point(End::Goal, &goal)?,
            ])),
            RawRequest::Edit(point, cost) => self.edit(&point, cost).map(Request::Edit),
        });
        (self.on_query)(Query {
            line: number,
            id: query.id,
            request: request.map_err(|error| placed(error, text, number)),
            is_in_metres,
        })
    }

    /// Reads a line that has no header. It holds only coordinates, so any punctuation parts them.
    fn bare_query(&self, line: &str) -> RawQuery {
        let words = words(line);
        let ends = match Columns::by_count(words.len()).and_then(|all| all.end_texts(&words)) {
            Some(texts) => Ok(texts),
            None if words.len() >= MIN_SCENARIO_WORDS => self.read_scenario(line),
            None => Err(InputError::new(format!(
                "this line has {}, and no header says which are the ends",
                counted(words.len() as u64, "cell")
            ))
            .remedy(if words.len() > 4 { HEADERS } else { FORMS })),
        };
        RawQuery {
            id: None,
            request: ends.map(RawRequest::Path),
        }
    }

    fn read_scenario(&self, line: &str) -> Result<[String; 2], InputError> {
        let Scenario {
            start, goal, size, ..
        } = Scenario::read(line, line.trim())?;
        if size != self.map.is_open.size() {
            let cause = format!(
                "this is for a {size} map, but the map is {}",
                self.map.is_open.size()
            );
            return Err(InputError::new(cause).remedy("give the map that it was made for"));
        }
        Ok([start, goal].map(|end| end.to_string()))
    }

    fn edit(&mut self, text: &str, cost: f64) -> Result<Edit, InputError> {
        let Outline {
            is_open,
            open_points,
            resolution,
        } = &mut self.map;
        let point = parse_place(text, is_open.size(), *resolution)
            .map_err(|why| InputError::new(format!("set: {why}")))?;
        let edit = Edit { point, cost };
        let left_open =
            *open_points - usize::from(is_open[point]) + usize::from(!edit.makes_a_wall());
        if self.has_radius {
            return Err(InputError::new(
                "--radius widens the walls only when the map is read, so the map cannot be edited",
            )
            .remedy("leave out --radius, and set each point that the robot must keep off"));
        } else if left_open == 0 {
            return Err(InputError::new("this is the last open point of the map"));
        }
        is_open[point] = !edit.makes_a_wall();
        *open_points = left_open;
        Ok(edit)
    }

    fn point(&self, end: End, text: &str) -> Result<Point, InputError> {
        let point = parse_place(text, self.map.is_open.size(), self.map.resolution)
            .map_err(|why| InputError::new(format!("{end}: {why}")))?;
        let place = if self.has_radius {
            "on a stone, or within the --radius of one"
        } else {
            "on a stone"
        };
        (self.map.is_open[point] || (end == End::Goal && self.goal_may_be_closed))
            .then_some(point)
            .ok_or_else(|| InputError::new(format!("the {end}, {}, is {place}", quote(text))))
    }
}

/// Points an error into `text`, which begins at line `number` of the file.
fn placed(error: InputError, text: &str, number: usize) -> InputError {
    match error.line_and_column() {
        Some((line, _)) => error.in_line(number + line - 1),
        None => error.on(text, text.trim()).in_line(number),
    }
}

/// Whether a line holds nothing, or only the fence that Markdown puts around a file.
pub(super) fn is_blank(line: &str) -> bool {
    let is_fence = |language: &str| language.trim_end().chars().all(char::is_alphabetic);
    let is_empty = |c: char| c.is_whitespace() || ",;".contains(c);
    line.chars().all(is_empty) || line.strip_prefix("```").is_some_and(is_fence)
}

fn is_json(line: &str) -> bool {
    line.trim_start_matches([' ', '\t', ','])
        .starts_with(['{', '['])
}

fn words(line: &str) -> Vec<&str> {
    let words = line.split([',', ';', '\t', ' ', '"', '(', ')']);
    words.filter(|word| !word.is_empty()).collect()
}

/// Whether to wait and see if a header follows this line. Whoever writes a stream is waiting for an
/// answer to anything that looks at all like a query.
fn may_be_title(line: &str, source: Source) -> bool {
    let words = words(line);
    let coordinates: Vec<_> = words.iter().filter(|word| is_coordinate(word)).collect();
    let is_number = |word: &str| word.parse::<f64>().is_ok();
    match source {
        Source::File => coordinates.len() < words.len() && coordinates.len() < 4,
        Source::Pipe => match coordinates[..] {
            [] => true,
            [only] => words.len() > 2 || (words.len() == 2 && is_number(only)),
            _ => false,
        },
        Source::Terminal => false,
    }
}
