//! Reads game records in formats other than SGF. Each becomes an SGF tree whose errors still point
//! into the original file.

mod ggf;
mod gib;
mod ngf;
mod othello_text;
mod pgn;
mod ugf;

use crate::board::{Color, Point};
use crate::game::go::Go;
use crate::game::{GameKind, position_marks};
use crate::sgf::{self, Collection, Node, NodeId};
use crate::util::{InputError, encoding, offset_in, quote};

type Recogniser = fn(&str) -> bool;
type Reader = fn(&mut Importer) -> Result<(), InputError>;

/// For each format: its name, a function that recognises it from the beginning of a file, and its
/// reader.
const FORMATS: [(&str, Recogniser, Reader); 7] = [
    ("Tygem GIB", gib::recognises, gib::read),
    ("Pandanet UGF", ugf::recognises, ugf::read),
    ("PGN", pgn::recognises, pgn::read),
    ("GGF", ggf::recognises, ggf::read),
    ("WBaduk NGF", ngf::recognises, ngf::read),
    ("OBF", othello_text::is_obf, othello_text::read_obf),
    (
        "a transcript",
        othello_text::is_transcript,
        othello_text::read_transcript,
    ),
];

fn format_of(bytes: &[u8]) -> Option<(&'static str, Reader)> {
    const MAX_HEAD_BYTES: usize = 2048;
    let head = &bytes[..bytes.len().min(MAX_HEAD_BYTES)];
    let head = encoding::decode(head);
    FORMATS
        .into_iter()
        .find(|(_, recognises, _)| recognises(head.trim_start()))
        .map(|(name, _, read)| (name, read))
}

/// The name of a file's format, if it is a record in one other than SGF.
#[cfg(feature = "cli")]
pub(crate) fn other_format(bytes: &[u8]) -> Option<&'static str> {
    format_of(bytes).map(|(name, _)| name)
}

/// Reads a record; `None` if the file is in none of these formats.
pub(super) fn read(bytes: &[u8]) -> Option<Result<Collection, InputError>> {
    let (_, read) = format_of(bytes)?;
    let source = encoding::decode(bytes);
    let mut importer = Importer {
        source: &source,
        tree: Collection::pointing_into(&source),
        last: None,
    };
    Some(read(&mut importer).map(|()| importer.tree))
}

/// Builds the SGF tree while a file is read.
struct Importer<'a> {
    source: &'a str,
    tree: Collection,
    /// The root and the last node of the game that is being read.
    last: Option<(NodeId, NodeId)>,
}

impl<'a> Importer<'a> {
    fn lines(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.source.lines().map(str::trim)
    }

    fn error(&self, part: &str, cause: impl Into<String>) -> InputError {
        InputError::new(cause).on(self.source, part)
    }

    fn number<T: std::str::FromStr>(&self, text: &str, wanted: &str) -> Result<T, InputError> {
        text.trim()
            .parse()
            .map_err(|_| self.error(text, format!("{} is not {wanted}", quote(text))))
    }

    fn begin(&mut self, kind: GameKind, side: u8, at: &str) -> Result<(), InputError> {
        self.tree.check_room().map_err(|why| self.error(at, why))?;
        let root = self.tree.add(None);
        self.last = Some((root, root));
        self.set_info("FF", "4");
        self.set_info("GM", super::sgf_number(kind));
        self.set_at(root, "SZ", side, at);
        Ok(())
    }

    fn set_at(&mut self, node: NodeId, name: &str, value: impl ToString, part: &str) {
        let start = offset_in(self.source, part);
        self.tree[node].set_at(name, value, start..start + part.len());
    }

    fn root(&mut self) -> &mut Node {
        &mut self.tree[self.last.expect("a game has begun").0]
    }

    /// Sets a property of the whole game on the root node, unless the value is blank.
    fn set_info(&mut self, name: &str, value: impl ToString) {
        let value = value.to_string();
        if !value.trim().is_empty() {
            self.root().set(name, value.trim());
        }
    }

    fn set_player(&mut self, color: Color, name: &str, rank: &str) {
        self.set_info(["PB", "PW"][color.index()], name);
        self.set_info(["BR", "WR"][color.index()], rank);
    }

    fn set_komi(&mut self, komi: f64) {
        self.set_info("KM", format!("{komi:?}"));
    }

    /// Places a fixed handicap and returns its number of stones. The servers use the same points as
    /// GTP does.
    fn set_handicap(&mut self, side: u8, text: &str) -> Result<u8, InputError> {
        let stones = self.number(text, "a handicap")?;
        if stones >= 2 {
            let points = Go::new(side, 0.0).and_then(|game| game.fixed_handicap(stones));
            let points = points.map_err(|why| self.error(text, why.to_string()))?;
            self.set_info("HA", stones);
            self.root()
                .set_all("AB", points.into_iter().map(sgf::point_name));
        }
        Ok(stones)
    }

    /// Sets up an Othello board from a mark for each square and one for the side to play.
    fn set_othello_position(&mut self, text: &str) -> Result<(), InputError> {
        let marks = position_marks(text).map_err(|why| self.error(text, why.to_string()))?;
        let Some((Some(to_play), squares)) = marks
            .split_last()
            .filter(|(_, squares)| squares.len() == 64)
        else {
            return Err(self
                .error(text, format!("this has {} marks", marks.len()))
                .remedy("a position is 64 squares, and then X or O for the side to play"));
        };
        for (name, disc) in [
            ("AE", None),
            ("AB", Some(Color::Black)),
            ("AW", Some(Color::White)),
        ] {
            let is_centre = |square: u16| [27, 28, 35, 36].contains(&square);
            let listed = (0..64).filter(|&square| {
                squares[usize::from(square)] == disc && (disc.is_some() || is_centre(square))
            });
            self.root().set_all(
                name,
                listed.map(|square| sgf::point_name(Point::new(square % 8, square / 8))),
            );
        }
        self.set_info("PL", to_play.letter());
        Ok(())
    }

    /// Adds a move. `mv` is its SGF value, and `part` is the slice of the file that it was read
    /// from.
    fn play(&mut self, color: Color, mv: &str, part: &str) -> Result<NodeId, InputError> {
        self.tree
            .check_room()
            .map_err(|why| self.error(part, why))?;
        let (root, last) = self.last.expect("a game has begun");
        let node = self.tree.add(Some(last));
        self.set_at(node, color.letter(), mv, part);
        self.last = Some((root, node));
        Ok(node)
    }
}
