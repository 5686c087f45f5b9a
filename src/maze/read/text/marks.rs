//! The marks that people draw boards with, and their many spellings.

use super::TextFile;
use crate::maze::Tile;
use crate::maze::read::keys;

/// Marks for walls and floor, in addition to those of our own format.
const WALLS: &str = "%█▉▇▓▒■⬛";
const FLOORS: &str = "□⬜";
/// Marks that mean floor only on a board that has no other floor mark.
pub(super) const FALLBACK_FLOORS: [&str; 4] = ["0", "-", "_", "░"];
/// Marks that mean a wall only on a board that has no other wall mark.
pub(super) const FALLBACK_WALLS: [&str; 2] = ["1", "░"];
/// Pairs of marks for the start and the goal, the most likely pair first.
pub(super) const ENDS: [[&str; 2]; 5] =
    [["S", "G"], ["A", "B"], ["S", "E"], ["S", "F"], ["P", "G"]];

/// Words, with spaces between, and the mark that they stand for.
const WORDS: [(&str, &str); 7] = [
    ("true", "1"),
    ("false", "0"),
    ("none null nan blank space", ""),
    ("comma", ","),
    ("wall inf infinity ∞ float('inf') float(\"inf\")", "#"),
    ("start", "S"),
    ("goal end exit finish", "G"),
];

/// Converts a mark to its standard spelling: `1.0` and `True` become `1`, `Ｓ` becomes `S`, and a
/// blank becomes empty.
pub(in crate::maze::read) fn plain(mark: &str) -> String {
    let mark: String = mark.trim().chars().map(narrow).collect();
    match (word_for(&mark), number(&mark)) {
        (Some(meant), _) => meant.to_owned(),
        // Adding zero turns -0 into 0.
        (_, Some(number)) => (number + 0.0).to_string(),
        _ => mark,
    }
}

/// The ASCII character behind a full-width one.
fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - 0xFEE0) as u8),
        _ => c,
    }
}

pub(super) fn word_for(word: &str) -> Option<&'static str> {
    // Python names a constant with its module, as in np.inf.
    let (module, name) = word.split_once('.').unwrap_or(("math", word));
    ["np", "numpy", "math"].contains(&module).then_some(())?;
    let has_name = |words: &str| words.split(' ').any(|word| word.eq_ignore_ascii_case(name));
    WORDS
        .iter()
        .find(|entry| has_name(entry.0))
        .map(|entry| entry.1)
}

/// Whether a cell holds at most one mark: a character, a number or one of the [`WORDS`].
pub(super) fn is_single(cell: &str) -> bool {
    cell.chars().nth(1).is_none() || number(cell).is_some() || word_for(cell).is_some()
}

pub(super) fn number(text: &str) -> Option<f64> {
    let has_digit = text
        .trim_start_matches('-')
        .starts_with(|c: char| c.is_ascii_digit());
    text.parse()
        .ok()
        .filter(|number: &f64| has_digit && number.is_finite())
}

/// The tile of a mark that means the same on every board.
pub(super) fn usual_tile(mark: char) -> Option<Tile> {
    let mark = narrow(mark);
    Tile::from_mark(mark)
        .or(WALLS.contains(mark).then_some(Tile::BLACK))
        .or(FLOORS.contains(mark).then_some(Tile::OPEN))
}

pub(super) fn is_end(mark: char) -> bool {
    ENDS.as_flattened()
        .iter()
        .any(|end| end.starts_with(narrow(mark).to_ascii_uppercase()))
}

pub(super) fn is_box_drawing(c: char) -> bool {
    ('─'..='╿').contains(&c)
}

/// Whether a board might be drawn with this character.
pub(in crate::maze::read) fn is_drawing(c: char) -> bool {
    usual_tile(c).is_some() || is_box_drawing(c) || c == '░' || c.is_whitespace()
}

/// A mark as a message shows it.
pub(super) fn shown(mark: &str) -> String {
    match mark.chars().count() {
        0 => "blanks".to_owned(),
        1 => format!("'{}'", mark.escape_debug()),
        _ => crate::util::quote(mark),
    }
}

impl TextFile<'_> {
    /// The tile that an option or `[costs]` gives a mark.
    pub(super) fn declared_tile(&self, mark: &str) -> Option<Tile> {
        let spelled = plain(mark);
        let declared = |is_same: fn(&str, &str) -> bool| {
            let lists = |given: &[String]| given.iter().any(|given| is_same(given, &spelled));
            let is_terrain =
                |&tile: &Tile| is_same(self.legend.mark(tile).encode_utf8(&mut [0; 4]), mark);
            (lists(&self.walls).then_some(Tile::BLACK))
                .or(lists(&self.floors).then_some(Tile::OPEN))
                .or_else(|| self.legend.terrain().find(is_terrain))
        };
        let is_letter = self.options.keys && mark.parse().is_ok_and(keys::is_letter);
        declared(str::eq)
            .or(is_letter.then_some(Tile::OPEN))
            .or_else(|| declared(str::eq_ignore_ascii_case))
    }

    pub(super) fn declares(&self, mark: char) -> bool {
        self.declared_tile(mark.encode_utf8(&mut [0; 4])).is_some()
    }

    /// Whether a character means something on its own, whatever stands beside it.
    pub(super) fn knows(&self, mark: char) -> bool {
        usual_tile(mark).is_some() || is_end(mark) || self.declares(mark)
    }

    /// Whether any of these marks means floor. If so, blanks are less likely to be floor.
    pub(super) fn draws_floor(&self, marks: impl IntoIterator<Item: ToString>) -> bool {
        let marks: Vec<String> = marks.into_iter().map(|m| plain(&m.to_string())).collect();
        let usual = |mark: &String| mark.parse().ok().filter(|&c| !is_end(c)).map(usual_tile);
        let has_walls = (marks.iter().filter_map(usual).flatten()).any(|tile| !tile.is_open());
        marks.iter().filter(|mark| !mark.is_empty()).any(|mark| {
            match (self.declared_tile(mark), usual(mark), mark.as_str()) {
                (Some(tile), ..) => tile.is_open(),
                // These are floor only if other marks are walls, because some people draw walls
                // with them.
                (.., "+" | "░") => has_walls,
                (.., "O") => !self.walls.is_empty() && !self.is_toml,
                (_, Some(Some(tile)), _) => tile.is_open(),
                (.., "1") => self.options.costs || !self.walls.is_empty(),
                _ => number(mark).is_some() || FALLBACK_FLOORS.contains(&mark.as_str()),
            }
        })
    }
}
