//! Turns the bytes of a file into text. `encoding_rs` decodes, and `chardetng` guesses the encoding
//! of a file that is not Unicode.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// Decodes a text file, whatever its encoding and line ends, to text with `\n` line ends.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let encoding = unicode_encoding(bytes).unwrap_or_else(|| guess_encoding(bytes));
    unify_line_ends(encoding.decode(bytes).0)
}

/// Turns a stream of UTF-16 into UTF-8 as it comes, and passes any other stream through.
#[cfg(feature = "cli")]
pub(crate) fn decode_stream(
    mut stream: impl std::io::BufRead,
) -> std::io::Result<impl std::io::BufRead> {
    let utf16 = unicode_encoding(stream.fill_buf()?).filter(|&encoding| encoding != UTF_8);
    let decoder = encoding_rs_io::DecodeReaderBytesBuilder::new()
        .encoding(utf16)
        .build(stream);
    Ok(std::io::BufReader::new(decoder))
}

/// The encoding of a Unicode file: one that has a byte order mark, begins like UTF-16, or is valid
/// UTF-8.
pub(crate) fn unicode_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, _)), _) => Some(encoding),
        (None, [1..=127, 0, 1..=127, 0, ..]) => Some(UTF_16LE),
        (None, [0, 1..=127, 0, 1..=127, ..]) => Some(UTF_16BE),
        _ => std::str::from_utf8(bytes).is_ok().then_some(UTF_8),
    }
}

/// Guesses the legacy encoding (code page) of a file that is not Unicode.
pub(crate) fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    const MAX_SAMPLE_BYTES: usize = 1 << 18;
    let first = Encoding::ascii_valid_up_to(bytes).saturating_sub(16);
    let end = bytes.len().min(first + MAX_SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[first..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Deny)
}

pub(crate) fn unify_line_ends(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_decodes_alike() {
        let utf16 = |text: &str, to_bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(to_bytes).collect()
        };
        for bytes in [
            "ab ●\r\nc\r".as_bytes().to_vec(),
            "\u{FEFF}ab ●\nc\n".as_bytes().to_vec(),
            utf16("\u{FEFF}ab ●\r\nc\r\n", u16::to_le_bytes),
            utf16("\u{FEFF}ab ●\nc\n", u16::to_be_bytes),
            utf16("ab ●\nc\n", u16::to_le_bytes),
        ] {
            assert_eq!(decode(&bytes), "ab ●\nc\n");
        }
        assert_eq!(decode(b"name = 'Caf\xE9 cr\xE8me'"), "name = 'Café crème'");
    }
}
