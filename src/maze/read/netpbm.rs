//! Decodes the Netpbm formats PBM, PGM and PPM, in both their plain (text) and raw (binary) forms.

use super::pixels::{Pixel, checked_size, cut_short};
use crate::board::{Grid, Size};
use crate::maze::Tile;
use crate::util::InputError;

/// The title of a text file may begin with "P1" too, so this also checks that a width and a height
/// follow.
pub(super) fn is_netpbm(bytes: &[u8]) -> bool {
    let [b'P', b'1'..=b'6', rest @ ..] = bytes else {
        return false;
    };
    let mut header = Scanner { bytes: rest, at: 0 };
    let mut side = || header.number().is_ok_and(|side| side > 0);
    rest.first().is_some_and(u8::is_ascii_whitespace) && side() && side()
}

pub(super) fn decode(bytes: &[u8], tile: &dyn Fn(Pixel) -> Tile) -> Result<Grid<Tile>, InputError> {
    let kind = bytes[1];
    let mut scanner = Scanner { bytes, at: 2 };
    let size = checked_size(scanner.number()?, scanner.number()?)?;
    let white = if matches!(kind, b'1' | b'4') {
        1
    } else {
        scanner.number()?
    };
    if !(1..=65_535).contains(&white) {
        return Err(scanner.error("the brightest value must be from 1 to 65535"));
    }
    let channels = if matches!(kind, b'3' | b'6') { 3 } else { 1 };
    let sample_bytes = if white > 255 && kind > b'4' { 2 } else { 1 };
    let row_bytes = match kind {
        b'4' => usize::from(size.width).div_ceil(8),
        _ => usize::from(size.width) * channels * sample_bytes,
    };
    let raster = scanner.raster(size, row_bytes)?;

    let mut tiles = Grid::filled(size, Tile::OPEN);
    for point in size.points() {
        let row = &raster[usize::from(point.y) * row_bytes..];
        let x = usize::from(point.x);
        let mut rgb = [0; 3];
        for channel in 0..channels {
            let index = x * channels + channel;
            // In PBM, 1 is black. In the other formats, 0 is.
            let sample = match kind {
                b'1' => 1 - scanner.bit()?,
                b'2' | b'3' => scanner.number()?,
                b'4' => u32::from(!row[x / 8] >> (7 - x % 8) & 1),
                _ if sample_bytes == 1 => row[index].into(),
                _ => u16::from_be_bytes([row[2 * index], row[2 * index + 1]]).into(),
            };
            rgb[channel..].fill(((sample.min(white) * 255 + white / 2) / white) as u8);
        }
        tiles[point] = tile(Pixel {
            rgb,
            opacity: Pixel::OPAQUE,
        });
    }
    Ok(tiles)
}

struct Scanner<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Scanner<'a> {
    fn error(&self, cause: &str) -> InputError {
        InputError::new(format!("at byte {} of this picture, {cause}", self.at))
            .remedy("it may be cut short; save or download it again")
    }

    fn take_while(&mut self, wanted: impl Fn(&u8) -> bool) -> &'a [u8] {
        let rest = &self.bytes[self.at..];
        let length = rest.iter().take_while(|byte| wanted(byte)).count();
        self.at += length;
        &rest[..length]
    }

    fn skip_comment(&mut self) -> bool {
        self.bytes.get(self.at) == Some(&b'#')
            && !self.take_while(|byte| !b"\r\n".contains(byte)).is_empty()
    }

    fn skip_blanks(&mut self) {
        while !self.take_while(u8::is_ascii_whitespace).is_empty() || self.skip_comment() {}
    }

    fn number(&mut self) -> Result<u32, InputError> {
        self.skip_blanks();
        let digits = str::from_utf8(self.take_while(u8::is_ascii_digit)).unwrap_or_default();
        if digits.is_empty() {
            return Err(self.error("a number is missing"));
        }
        Ok(digits.parse().unwrap_or(u32::MAX))
    }

    /// A plain bitmap needs no space between its pixels.
    fn bit(&mut self) -> Result<u32, InputError> {
        self.skip_blanks();
        let Some(digit @ (b'0' | b'1')) = self.bytes.get(self.at) else {
            return Err(self.error("a 0 or 1 is missing"));
        };
        self.at += 1;
        Ok((digit - b'0').into())
    }

    /// Returns the pixel data, which follows the one white space character that ends the header. It
    /// is an error if there is too little for the picture.
    fn raster(&mut self, size: Size, row_bytes: usize) -> Result<&'a [u8], InputError> {
        self.skip_comment();
        let rest = &self.bytes[self.at..];
        let needed = row_bytes * usize::from(size.height);
        // A header written in text mode on Windows ends in two bytes.
        let blank = if rest.starts_with(b"\r\n") && rest.len() > needed + 1 {
            2
        } else {
            1
        };
        rest.get(blank..)
            .filter(|raster| raster.len() >= needed)
            .ok_or_else(|| cut_short(size))
    }
}
