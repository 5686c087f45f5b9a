//! Reads the TOML maze format.

use std::borrow::Cow;
use std::ops::Range;

use ordered_float::OrderedFloat;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::ReadOptions;
use super::text::{Row, TextFile};
use super::toml_source;
use crate::board::Grid;
use crate::maze::{Corners, Draft, End, Legend, MAX_COST, MAX_SIDE, Resolution, Tile, is_cost};
use crate::util::{InputError, offset_in, quote};

const KEYS: [&str; 15] = [
    "name",
    "description",
    "board",
    "start",
    "goal",
    "any_goal",
    "visit",
    "return",
    "keys",
    "diagonal",
    "corners",
    "resolution",
    "origin",
    "point_costs",
    "costs",
];
/// What a word processor turns quotes into.
const SMART_QUOTES: [char; 6] = ['‘', '’', '“', '”', '„', '´'];

type Value<'a> = Spanned<DeValue<'a>>;

/// Whether the text is meant as TOML. Looking for an `=` is not enough, because titles, legends and
/// Python code have it too.
pub(super) fn is_toml(source: &str) -> bool {
    let is_quote = |c: char| "'\"".contains(c) || SMART_QUOTES.contains(&c);
    let sets_board = |line: &str| {
        line.split_once('=').is_some_and(|(key, value)| {
            key.trim().trim_matches(is_quote) == "board"
                && value.trim_start().starts_with(|c| is_quote(c) || c == '[')
        })
    };
    let has_our_keys = |table: Spanned<DeTable>| {
        let ours = [
            "name",
            "description",
            "board",
            "diagonal",
            "costs",
            "visit",
            "return",
            "keys",
        ];
        ours.into_iter()
            .any(|key| table.get_ref().contains_key(key))
    };
    let is_ours = |outline: String| DeTable::parse(&outline).is_ok_and(has_our_keys);
    source.contains('=')
        && (source.lines().any(sets_board) || toml_source::without_rows(source).is_ok_and(is_ours))
}

/// `offset` is where the text that was parsed begins in the file.
fn syntax_error(source: &str, error: &toml::de::Error, offset: usize) -> InputError {
    let span = shifted(error.span().unwrap_or(0..0), offset);
    let error = InputError::new(error.message()).at(source, span.clone());
    let line = error.place.as_ref().map_or("", |place| &place.text);
    // If a smart quote was meant to close a string, the parser notices only at the end of the file.
    // So search for three smart quotes in a row.
    let is_triple = |&(at, _): &(usize, &str)| {
        source[at..]
            .chars()
            .take(3)
            .filter(|c| SMART_QUOTES.contains(c))
            .count()
            == 3
    };
    let smart = |error: InputError| {
        InputError {
            cause: "TOML does not take smart quotes".to_owned(),
            ..error
        }
        .remedy("type plain ones, ' or \", in an editor for plain text")
    };
    if line.contains(SMART_QUOTES) && !line.trim().starts_with(SMART_QUOTES) {
        smart(error)
    } else if let Some((_, quote)) = source.match_indices(SMART_QUOTES).find(is_triple) {
        smart(error.on(source, quote))
    } else if let Some(quotes) = toml_source::unclosed_string(source)
        && offset_in(source, quotes) <= span.start
    {
        InputError::new(format!("this {quotes} is never closed"))
            .on(source, quotes)
            .remedy(format!("add a line of {quotes} where the text ends"))
    } else if line.contains('\u{A0}') {
        error.remedy("this line holds a non-breaking space; type an ordinary one")
    } else {
        error.remedy("this is TOML: text goes in quotes, and the board between two lines of '''")
    }
}

fn shifted(span: Range<usize>, offset: usize) -> Range<usize> {
    span.start + offset..span.end + offset
}

pub(super) fn read(source: &str, options: &ReadOptions) -> Result<Draft, InputError> {
    let respelled = toml_source::without_python(source);
    let outline = toml_source::without_rows(&respelled)?;
    let table = DeTable::parse(&outline).map_err(|error| syntax_error(source, &error, 0))?;
    let table = table.get_ref();
    let file = File {
        source,
        respelled: &respelled,
    };
    if let Some(key) = table
        .keys()
        .find(|key| !KEYS.contains(&key.get_ref().as_ref()))
    {
        let remedy = format!("the keys are {}", KEYS.join(", "));
        return Err(file.error(
            key.span(),
            format!("unknown key {}", quote(key.get_ref())),
            remedy,
        ));
    }

    let legend = table
        .get("costs")
        .map(|costs| file.legend(costs))
        .transpose()?;
    let board = table.get("board").ok_or_else(|| {
        file.error(
            0..0,
            "the file has no `board`",
            "add board = ''' and the rows, then '''",
        )
    })?;
    let is_set = |key: &str| table.get(key).map_or(Ok(false), |value| file.flag(value));
    let returns = is_set("return")?;
    let visits_all = match table.get("visit") {
        Some(value) if value.get_ref().as_str() != Some("all") => {
            return Err(file.expected(value, "\"all\""));
        }
        visit => visit.is_some() || returns,
    };
    let options = ReadOptions {
        any_goal: is_set("any_goal")? || visits_all || options.allows_several_goals(),
        keys: is_set("keys")? || options.keys,
        ..options.clone()
    };
    let mut draft = file.board(board, &legend.unwrap_or_default(), &options)?;
    if let Some(value) = table.get("point_costs") {
        draft.own_costs = Some(file.point_costs(value, &draft.tiles)?);
    }
    draft.name = table.get("name").map(|name| file.text(name)).transpose()?;
    draft.description = table
        .get("description")
        .map(|text| file.text(text))
        .transpose()?;
    draft.task.visits_all = visits_all;
    draft.task.returns = returns;
    if let Some(value) = table.get("corners") {
        let corners = value.get_ref().as_str().and_then(|name| name.parse().ok());
        draft.corners =
            corners.ok_or_else(|| file.expected(value, "\"never\", \"one\" or \"always\""))?;
    }
    draft.diagonal =
        is_set("diagonal")? || (draft.corners != Corners::Never && !table.contains_key("diagonal"));
    draft.resolution = table
        .get("resolution")
        .map(|value| file.resolution(value))
        .transpose()?;
    if let Some(value) = table.get("origin") {
        draft.resolution = Some(file.origin(value, draft.resolution)?);
    }
    for &end in End::ALL {
        if let Some(value) = table.get(end.name()) {
            file.place_end(&mut draft, end, value, &options)?;
        }
    }
    Ok(draft)
}

struct File<'a> {
    source: &'a str,
    /// The source as valid TOML, with every value in the same place.
    respelled: &'a str,
}

impl File<'_> {
    fn error(
        &self,
        span: Range<usize>,
        cause: impl Into<String>,
        remedy: impl Into<String>,
    ) -> InputError {
        InputError::new(cause).at(self.source, span).remedy(remedy)
    }

    fn expected(&self, value: &Value, wanted: &str) -> InputError {
        let cause = format!("this {} does not fit here", value.get_ref().type_str());
        self.error(value.span(), cause, format!("write {wanted}"))
    }

    fn text(&self, value: &Value) -> Result<String, InputError> {
        let text = value.get_ref().as_str().map(str::to_owned);
        text.ok_or_else(|| self.expected(value, "text in quotes"))
    }

    fn flag(&self, value: &Value) -> Result<bool, InputError> {
        value
            .get_ref()
            .as_bool()
            .ok_or_else(|| self.expected(value, "true or false"))
    }

    fn resolution(&self, value: &Value) -> Result<Resolution, InputError> {
        number(value)
            .and_then(Resolution::new)
            .ok_or_else(|| self.expected(value, "the metres to a point, above 0"))
    }

    fn origin(
        &self,
        value: &Value,
        resolution: Option<Resolution>,
    ) -> Result<Resolution, InputError> {
        let resolution = resolution.ok_or_else(|| {
            self.error(
                value.span(),
                "an origin needs a resolution",
                "add one, as resolution = 0.05",
            )
        })?;
        let list = value.get_ref().as_array();
        list.and_then(|list| list.iter().map(number).collect::<Option<Vec<f64>>>())
            .and_then(|pose| resolution.with_origin(&pose))
            .ok_or_else(|| self.expected(value, "[x, y, yaw], in metres and radians"))
    }

    fn legend(&self, costs: &Value) -> Result<Legend, InputError> {
        let table = costs.get_ref().as_table();
        let table = table.ok_or_else(|| self.expected(costs, "[costs] and then \"~\" = 5"))?;
        let mut legend = Legend::default();
        for (key, value) in table {
            let name = key.get_ref().as_ref();
            let span = key.span();
            if KEYS.contains(&name) {
                let cause = format!("`{name}` is under [costs], so it counts as terrain");
                return Err(self.error(span, cause, "move it above the [costs] line"));
            }
            let is_free = |mark: &char| {
                Tile::from_mark(*mark).is_none()
                    && !(*mark == ';' || mark.is_whitespace() || mark.is_control())
            };
            let Some(mark) = name.parse().ok().filter(is_free) else {
                let cause = format!("{} cannot mark terrain", quote(name));
                return Err(self.error(span, cause, "use one character that means nothing else"));
            };
            let cost = number(value).filter(|&cost| is_cost(cost));
            let cost = cost.ok_or_else(|| self.expected(value, "a number above 0"))?;
            legend.add(mark, cost).ok_or_else(|| {
                let cause = format!("more than {} kinds of terrain", Legend::MAX_TERRAINS);
                self.error(span, cause, "let points of the same cost share a mark")
            })?;
        }
        Ok(legend)
    }

    /// Reads a number for each point, in rows as on the board.
    fn point_costs(
        &self,
        value: &Value,
        tiles: &Grid<Tile>,
    ) -> Result<Grid<OrderedFloat<f64>>, InputError> {
        let size = tiles.size();
        let wanted = "the rows of numbers between ''' marks";
        value
            .get_ref()
            .as_str()
            .ok_or_else(|| self.expected(value, wanted))?;
        let (text, span) = self.row(value)?;
        let rows = Row { text: &text, span }.lines();
        let mut costs = Vec::new();
        for row in rows.filter(|row| !row.text.trim().is_empty()) {
            let before = costs.len();
            for word in row.text.split_whitespace() {
                let is_open = tiles
                    .cells()
                    .get(costs.len())
                    .is_some_and(|tile| tile.is_open());
                let cost = word
                    .parse()
                    .ok()
                    .filter(|&cost| is_cost(cost) || (cost == f64::INFINITY && !is_open));
                costs.push(OrderedFloat(cost.ok_or_else(|| {
                    let remedy = format!(
                        "write a number above 0 and at most {MAX_COST:e}; inf is only for a point with a stone on the board"
                    );
                    self.error(
                        row.narrow(word).span,
                        format!("{} is not a cost", quote(word)),
                        remedy,
                    )
                })?));
            }
            if costs.len() - before != usize::from(size.width) {
                let cause = format!(
                    "this row has {} costs, but the board is {} wide",
                    costs.len() - before,
                    size.width
                );
                return Err(self.error(row.span, cause, "give a cost for each point"));
            }
        }
        let rows = costs.len() / usize::from(size.width);
        Grid::from_cells(size, costs).ok_or_else(|| {
            let cause = format!(
                "the board has {} rows, and these costs have {rows}",
                size.height
            );
            self.error(
                value.span().start..value.span().start + 1,
                cause,
                "give a cost for each point",
            )
        })
    }

    fn board(
        &self,
        board: &Value,
        legend: &Legend,
        options: &ReadOptions,
    ) -> Result<Draft, InputError> {
        let file = TextFile::of_toml(self.source, options, legend);
        // The options win over what 0 and 1 usually mean in an array.
        if options.explains_marks()
            && board.get_ref().is_array()
            && let Some(draft) = file.read_nested(board.span())?
        {
            return Ok(draft);
        }
        let texts: Vec<(Cow<str>, Range<usize>)> = match board.get_ref() {
            DeValue::Array(rows) => rows
                .iter()
                .map(|row| self.row(row))
                .collect::<Result<_, _>>()?,
            DeValue::String(_) => vec![self.row(board)?],
            _ => return Err(self.expected(board, "the rows between ''' marks, or an array")),
        };
        let rows = texts.iter().flat_map(|(text, span)| {
            Row {
                text,
                span: span.clone(),
            }
            .lines()
        });
        // The limit leaves room for blank lines between the rows of the largest board.
        let rows: Vec<Row> = rows.take(4 * usize::from(MAX_SIDE)).collect();
        let mut draft = file.read_rows(&rows, board.span())?;
        let is_array = |row: &Value| row.get_ref().is_array();
        let rows = board.get_ref().as_array();
        draft.is_bits |= rows.is_some_and(|rows| rows.iter().all(is_array));
        Ok(draft)
    }

    /// Converts a string, or an array of points, to the text of a diagram. Also returns its place
    /// in the file.
    fn row<'v>(&self, row: &'v Value) -> Result<(Cow<'v, str>, Range<usize>), InputError> {
        match row.get_ref() {
            DeValue::String(text) => {
                let raw = &self.source[row.span()];
                let quotes = if raw.starts_with("'''") || raw.starts_with("\"\"\"") {
                    3
                } else {
                    1
                };
                let end = row.span().end - quotes;
                let verbatim = self.source[..end].ends_with(text.as_ref());
                Ok((
                    text.as_ref().into(),
                    if verbatim {
                        end - text.len()..end
                    } else {
                        row.span()
                    },
                ))
            }
            DeValue::Array(_) => Ok((self.points(row.span())?.into(), row.span())),
            _ => Err(self.expected(row, "a row such as \"S . X\" or [0, 0, 1]")),
        }
    }

    /// Parses the array of points at `span`, which was left out when the file was parsed.
    fn points(&self, span: Range<usize>) -> Result<String, InputError> {
        let row = DeValue::parse(&self.respelled[span.clone()])
            .map_err(|error| syntax_error(self.source, &error, span.start))?;
        let mark = |point: &Value| match (integer(point), point.get_ref()) {
            (Some(0), _) | (_, DeValue::Boolean(false)) => Ok('.'),
            (Some(1), _) | (_, DeValue::Boolean(true)) => Ok('X'),
            (_, DeValue::String(text)) if let Ok(mark) = text.parse() => Ok(mark),
            (_, value) => {
                let point = Spanned::new(shifted(point.span(), span.start), value.clone());
                Err(self.expected(&point, "0 for an empty point or 1 for a wall"))
            }
        };
        let points = row.get_ref().as_array();
        points.into_iter().flatten().map(mark).collect()
    }

    fn place_end(
        &self,
        draft: &mut Draft,
        end: End,
        value: &Value,
        options: &ReadOptions,
    ) -> Result<(), InputError> {
        if let Ok(marked) = draft.ends[end as usize] {
            let name = draft.tiles.size().name(marked);
            let cause = format!("a second {end}; the board has {} at {name}", end.mark());
            return Err(self.error(value.span(), cause, "keep the mark or this key, not both"));
        }
        let several = value.get_ref().as_array().filter(|points| {
            options.any_goal
                && end == End::Goal
                && points.iter().any(|point| integer(point).is_none())
        });
        let mut points = Vec::new();
        for value in several.map_or(std::slice::from_ref(value), |points| points) {
            let point = draft.parse_end(end, &self.point(value)?, options);
            points.push(point.map_err(|error| error.at(self.source, value.span())));
        }
        draft.ends[end as usize] = points.remove(0);
        draft
            .further_goals
            .extend(points.into_iter().collect::<Result<Vec<_>, _>>()?);
        Ok(())
    }

    fn point(&self, value: &Value) -> Result<String, InputError> {
        let text = match value.get_ref() {
            DeValue::String(text) => Some(text.to_string()),
            DeValue::Array(pair) if let [x, y] = &pair[..] => {
                integer(x).zip(integer(y)).map(|(x, y)| format!("{x},{y}"))
            }
            _ => None,
        };
        text.ok_or_else(|| self.expected(value, "a point, as \"B2\" or [1, 4]"))
    }
}

fn number(value: &Value) -> Option<f64> {
    let float = value.get_ref().as_float();
    let float = float.and_then(|float| float.as_str().parse().ok());
    float.or(integer(value).map(|whole| whole as f64))
}

fn integer(value: &Value) -> Option<i64> {
    let integer = value.get_ref().as_integer()?;
    i64::from_str_radix(integer.as_str(), integer.radix()).ok()
}
