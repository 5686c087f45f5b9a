//! Reads the TOML maze format.

use std::borrow::Cow;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::diagram::{self, Row};
use super::{Draft, End, Legend, Tile};
use crate::input::{InputError, quote};

const KEYS: [&str; 7] = ["name", "description", "board", "start", "goal", "diagonal", "costs"];

type Value<'a> = Spanned<DeValue<'a>>;

pub(super) fn read(source: &str) -> Result<Draft, InputError> {
    let table = DeTable::parse(source).map_err(|error| {
        let error = InputError::from_toml(source, &error);
        let has_odd_space = error.place.as_ref().is_some_and(|place| place.text.contains('\u{A0}'));
        error.remedy(match has_odd_space {
            true => "this line holds a non-breaking space; type an ordinary one",
            false => "this is TOML: text goes in quotes, and the board between two lines of '''",
        })
    })?;
    let table = table.get_ref();
    let file = File { source };
    if let Some(key) = table.keys().find(|key| !KEYS.contains(&key.get_ref().as_ref())) {
        let remedy = format!("the keys are {}", KEYS.join(", "));
        return Err(file.error(
            key.span(),
            format!("unknown key {}", quote(key.get_ref())),
            remedy,
        ));
    }

    let legend = table.get("costs").map(|costs| file.legend(costs)).transpose()?;
    let board = table.get("board").ok_or_else(|| {
        file.error(0..0, "the file has no `board`", "add board = ''' and the rows, then '''")
    })?;
    let mut draft = file.board(board, legend.unwrap_or_default())?;
    draft.name = table.get("name").map(|name| file.text(name)).transpose()?;
    draft.description = table.get("description").map(|text| file.text(text)).transpose()?;
    if let Some(value) = table.get("diagonal") {
        let diagonal = value.get_ref().as_bool();
        draft.diagonal = diagonal.ok_or_else(|| file.expected(value, "true or false"))?;
    }
    for &end in End::ALL {
        if let Some(value) = table.get(end.name()) {
            file.place_end(&mut draft, end, value)?;
        }
    }
    Ok(draft)
}

struct File<'a> {
    source: &'a str,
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

    fn legend(&self, costs: &Value) -> Result<Legend, InputError> {
        let table = costs.get_ref().as_table();
        let table = table.ok_or_else(|| self.expected(costs, "[costs] and then \"~\" = 5"))?;
        let mut legend = Legend::default();
        for (key, value) in table {
            let (name, span) = (key.get_ref().as_ref(), key.span());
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
            let cost = integer(value).and_then(|cost| u8::try_from(cost).ok());
            let cost = cost.filter(|&cost| cost > 0);
            let cost = cost.ok_or_else(|| self.expected(value, "a whole number from 1 to 255"))?;
            legend.add(mark, cost).ok_or_else(|| {
                let cause = format!("more than {} kinds of terrain", Legend::MAX_TERRAINS);
                self.error(span, cause, "let points of the same cost share a mark")
            })?;
        }
        Ok(legend)
    }

    fn board(&self, board: &Value, legend: Legend) -> Result<Draft, InputError> {
        let texts: Vec<(Cow<str>, Range<usize>)> = match board.get_ref() {
            DeValue::Array(rows) => {
                rows.iter().map(|row| self.row(row)).collect::<Result<_, _>>()?
            }
            DeValue::String(_) => vec![self.row(board)?],
            _ => return Err(self.expected(board, "the rows between ''' marks, or an array")),
        };
        let rows = texts.iter().flat_map(|(text, span)| Row { text, span: span.clone() }.lines());
        diagram::read(self.source, board.span(), rows, legend)
    }

    /// A string, or an array of points, as the text of a diagram and its place in the file.
    fn row<'v>(&self, row: &'v Value) -> Result<(Cow<'v, str>, Range<usize>), InputError> {
        match row.get_ref() {
            DeValue::String(text) => {
                let raw = &self.source[row.span()];
                let quotes =
                    if raw.starts_with("'''") || raw.starts_with("\"\"\"") { 3 } else { 1 };
                let end = row.span().end - quotes;
                let verbatim = self.source[..end].ends_with(text.as_ref());
                Ok((
                    text.as_ref().into(),
                    if verbatim { end - text.len()..end } else { row.span() },
                ))
            }
            DeValue::Array(points) => {
                let mark = |point: &Value| match (integer(point), point.get_ref().as_str()) {
                    (Some(0), _) => Ok('.'),
                    (Some(1), _) => Ok('X'),
                    (_, Some(text)) if let Ok(mark) = text.parse() => Ok(mark),
                    _ => Err(self.expected(point, "0 for an empty point or 1 for a wall")),
                };
                Ok((points.iter().map(mark).collect::<Result<String, _>>()?.into(), row.span()))
            }
            _ => Err(self.expected(row, "a row such as \"S . X\" or [0, 0, 1]")),
        }
    }

    fn place_end(&self, draft: &mut Draft, end: End, value: &Value) -> Result<(), InputError> {
        if let Ok(marked) = draft.ends[end as usize] {
            let name = draft.tiles.size().name(marked);
            let cause = format!("a second {end}; the board has {} at {name}", end.mark());
            return Err(self.error(value.span(), cause, "keep the mark or this key, not both"));
        }
        let text = match value.get_ref() {
            DeValue::String(text) => Some(text.to_string()),
            DeValue::Array(pair) if let [x, y] = &pair[..] => {
                integer(x).zip(integer(y)).map(|(x, y)| format!("{x},{y}"))
            }
            _ => None,
        };
        let text = text.ok_or_else(|| self.expected(value, "a point, as \"B2\" or [1, 4]"))?;
        let point = draft.parse_end(end, &text);
        draft.ends[end as usize] = point.map_err(|error| error.at(self.source, value.span()));
        Ok(())
    }
}

fn integer(value: &Value) -> Option<i64> {
    let integer = value.get_ref().as_integer()?;
    i64::from_str_radix(integer.as_str(), integer.radix()).ok()
}
