//! Tells a file's kind from its content, so that stdin and a misnamed file work too.

use std::borrow::Cow;

use encoding_rs::{BIG5, EUC_KR, GBK, IBM866, SHIFT_JIS, WINDOWS_1252};

use super::{moving_ai, picture, ros, sgf_file, text, toml_file};
use crate::maze::scenario;
use crate::util::{InputError, encoding};

const AS_PNG: &str = "save it as PNG";
const AS_CSV: &str = "save a sheet as CSV, and anything else as plain text";
const AS_TEXT: &str = "copy the board into a plain text file, or save a picture of it as PNG";

/// Kinds that we do not read: how each begins, what it is, and what to do.
const FOREIGN: [(&[u8], &str, &str); 17] = [
    (b"\xFF\xD8\xFF", "a JPEG picture", AS_PNG),
    (b"GIF87a", "a GIF picture", AS_PNG),
    (b"GIF89a", "a GIF picture", AS_PNG),
    (b"II*\0", "a TIFF picture", AS_PNG),
    (b"MM\0*", "a TIFF picture", AS_PNG),
    (b"RIFF", "a WebP picture or other media", AS_PNG),
    (b"%PDF-", "a PDF document", AS_TEXT),
    (b"{\\rtf", "an RTF document", AS_TEXT),
    (
        b"PK\x03\x04",
        "a spreadsheet, document or ZIP archive",
        AS_CSV,
    ),
    (b"\xD0\xCF\x11\xE0", "an Excel or Word file", AS_CSV),
    (b"\x1F\x8B", "a gzip archive", "unpack it first"),
    (b"\x93NUMPY", "a NumPy array", "write it with numpy.savetxt"),
    (b"<svg", "an SVG drawing", AS_PNG),
    (b"<?xml", "an SVG drawing or other XML", AS_TEXT),
    (b"<!doctype", "a web page", AS_TEXT),
    (b"<html", "a web page", AS_TEXT),
    (
        b"version https://git-lfs",
        "a Git LFS pointer",
        "fetch the file with `git lfs pull`",
    ),
];

/// A kind of maze file, with its text if it has any.
pub(crate) enum Format<'a> {
    Picture,
    Sgf,
    Toml(Cow<'a, str>),
    MovingAi(Cow<'a, str>),
    Ros(Cow<'a, str>),
    /// A board among whatever else people put in a text file.
    Text(Cow<'a, str>),
}

impl<'a> Format<'a> {
    pub fn of(bytes: &'a [u8]) -> Result<Self, InputError> {
        if picture::is_picture(bytes) {
            return Ok(Self::Picture);
        }
        refuse_foreign(bytes)?;
        let source = without_end_of_file_mark(encoding::decode(bytes));
        Ok(if sgf_file::is_sgf(&source) {
            Self::Sgf
        } else if source.contains('\0') {
            return Err(not_read("a binary file of some kind", AS_TEXT));
        } else if toml_file::is_toml(&source) {
            Self::Toml(source)
        } else if moving_ai::is_map(&source) {
            Self::MovingAi(source)
        } else if scenario::is_scenario_file(&source) {
            return Err(InputError::new("this is a scenario file, not a maze")
                .remedy("run it with `gomaze bench`"));
        } else if ros::is_map(&source) {
            Self::Ros(source)
        } else {
            Self::Text(decode_as_marks(bytes).map_or(source, without_end_of_file_mark))
        })
    }
}

pub(super) fn refuse_foreign(bytes: &[u8]) -> Result<(), InputError> {
    let start = bytes
        .strip_prefix(b"\xEF\xBB\xBF")
        .unwrap_or(bytes)
        .trim_ascii_start();
    let begins_with = |magic: &[u8]| {
        start
            .get(..magic.len())
            .is_some_and(|head| head.eq_ignore_ascii_case(magic))
    };
    // "BM" and "RIFF" could begin a title, but no title is followed by a zero byte.
    let is_binary = bytes.iter().take(32).any(|&byte| byte == 0);
    match FOREIGN
        .iter()
        .find(|(magic, ..)| begins_with(magic) && (is_binary || *magic != b"RIFF"))
    {
        Some((_, kind, remedy)) => Err(not_read(kind, remedy)),
        None if is_binary && bytes.starts_with(b"BM") => Err(not_read("a BMP picture", AS_PNG)),
        None => Ok(()),
    }
}

fn not_read(kind: &str, remedy: &str) -> InputError {
    InputError::new(format!("this is {kind}, which gomaze does not read")).remedy(remedy)
}

/// DOS ends a text file with Ctrl-Z. What follows is padding.
fn without_end_of_file_mark(source: Cow<str>) -> Cow<str> {
    match source.find('\x1A') {
        Some(end) => source[..end].to_owned().into(),
        None => source,
    }
}

/// A board has too few letters to guess a code page from. The right one makes marks of them all.
fn decode_as_marks(bytes: &[u8]) -> Option<Cow<'_, str>> {
    if encoding::self_evident_encoding(bytes).is_some() {
        return None;
    }
    // IBM866 has its blocks and lines where every DOS code page has them.
    [WINDOWS_1252, SHIFT_JIS, GBK, EUC_KR, BIG5, IBM866]
        .into_iter()
        .filter_map(|encoding| encoding.decode_without_bom_handling_and_without_replacement(bytes))
        .find(|source| source.chars().all(|c| c.is_ascii() || text::is_drawing(c)))
        .map(encoding::unify_line_ends)
}
