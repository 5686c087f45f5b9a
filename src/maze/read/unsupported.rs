//! Recognises the kinds of file that gomaze does not read, so that the error can say what to do.

use crate::util::InputError;

const AS_PNG: &str = "save it as PNG";
const AS_CSV: &str = "save a sheet as CSV, and anything else as plain text";
const AS_TEXT: &str = "copy the board into a plain text file, or save a picture of it as PNG";

/// For each kind: the bytes that it begins with, its name, and what the user can do about it.
const UNSUPPORTED: [(&[u8], &str, &str); 12] = [
    (b"II*\0", "a TIFF picture", AS_PNG),
    (b"MM\0*", "a TIFF picture", AS_PNG),
    (b"%PDF-", "a PDF document", AS_TEXT),
    (b"{\\rtf", "an RTF document", AS_TEXT),
    (
        b"PK\x03\x04",
        "a spreadsheet, document or ZIP archive",
        AS_CSV,
    ),
    (b"\xD0\xCF\x11\xE0", "an Excel or Word file", AS_CSV),
    (b"\x1F\x8B", "a gzip archive", "unpack it first"),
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

/// Returns an error if the file begins like one of these kinds.
pub(super) fn check(bytes: &[u8]) -> Result<(), InputError> {
    let start = bytes
        .strip_prefix(b"\xEF\xBB\xBF")
        .unwrap_or(bytes)
        .trim_ascii_start();
    let begins_with = |magic: &[u8]| {
        start
            .get(..magic.len())
            .is_some_and(|head| head.eq_ignore_ascii_case(magic))
    };
    // These begin with a length, and only then name their kind.
    if bytes.starts_with(b"\0\0\0") && bytes.get(4..8) == Some(b"ftyp") {
        return Err(not_read(
            "a HEIC or AVIF picture, or a video",
            "save it as JPEG or PNG",
        ));
    }
    // A ZIP archive names its first file near its start.
    if begins_with(b"PK\x03\x04") && bytes.windows(4).take(128).any(|part| part == b".npy") {
        return Err(not_read(
            "a NumPy archive of several arrays",
            "save the one that is the map with numpy.save",
        ));
    }
    match UNSUPPORTED.iter().find(|(magic, ..)| begins_with(magic)) {
        Some((_, kind, remedy)) => Err(not_read(kind, remedy)),
        None => Ok(()),
    }
}

fn not_read(kind: &str, remedy: &str) -> InputError {
    InputError::new(format!("this is {kind}, which gomaze does not read")).remedy(remedy)
}

/// The error for a binary file whose kind is not known.
pub(super) fn binary_file() -> InputError {
    not_read("a binary file of some kind", AS_TEXT)
}
