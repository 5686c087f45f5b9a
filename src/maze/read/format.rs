//! Tells a file's kind from its content, so that stdin and a misnamed file work too.

use std::borrow::Cow;

use encoding_rs::{BIG5, EUC_KR, GBK, IBM866, SHIFT_JIS, WINDOWS_1252};

use super::{moving_ai, npy, picture, ros, sgf_file, text, toml_file, unsupported};
use crate::maze::scenario;
use crate::util::{InputError, encoding};

/// A kind of maze file, with its text if it has any.
pub(crate) enum Format<'a> {
    Picture,
    Npy,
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
        } else if npy::is_npy(bytes) {
            return Ok(Self::Npy);
        }
        unsupported::check(bytes)?;
        let source = without_end_of_file_mark(encoding::decode(bytes));
        Ok(if sgf_file::is_sgf(&source) {
            Self::Sgf
        } else if source.contains('\0') {
            return Err(unsupported::binary_file());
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

/// DOS ends a text file with Ctrl-Z. Anything after that is padding.
fn without_end_of_file_mark(source: Cow<str>) -> Cow<str> {
    match source.find('\x1A') {
        Some(end) => source[..end].to_owned().into(),
        None => source,
    }
}

/// Decodes a board that is drawn with blocks or lines in a legacy encoding. The detector looks for
/// words, so it guesses wrongly here. The right encoding is the one in which every character beyond
/// ASCII is one that boards are drawn with.
fn decode_as_marks(bytes: &[u8]) -> Option<Cow<'_, str>> {
    if encoding::unicode_encoding(bytes).is_some() {
        return None;
    }
    // IBM866 has its blocks and lines where every DOS code page has them.
    [WINDOWS_1252, SHIFT_JIS, GBK, EUC_KR, BIG5, IBM866]
        .into_iter()
        .filter_map(|encoding| encoding.decode_without_bom_handling_and_without_replacement(bytes))
        .find(|source| source.chars().all(|c| c.is_ascii() || text::is_drawing(c)))
        .map(encoding::unify_line_ends)
}
