//! Mazes in pictures: a pixel to a point.

use super::netpbm;
use crate::board::{Grid, Size};
use crate::maze::{Draft, MAX_SIDE, Tile};
use crate::util::InputError;

const PNG: &[u8] = b"\x89PNG";

/// Each channel runs from 0 to 255.
#[derive(Clone, Copy)]
pub(super) struct Pixel {
    pub rgb: [u8; 3],
    /// `None` in a picture with no alpha channel.
    pub opacity: Option<u8>,
}

impl Pixel {
    /// Whether it looks nearer to black than to white, on white paper.
    fn is_dark(self) -> bool {
        let [red, green, blue] = self.rgb.map(u32::from);
        let ink = 255_000 - (299 * red + 587 * green + 114 * blue);
        2 * ink * u32::from(self.opacity.unwrap_or(255)) > 255_000 * 255
    }
}

pub(super) fn is_picture(bytes: &[u8]) -> bool {
    bytes.starts_with(PNG) || netpbm::is_netpbm(bytes)
}

pub(super) fn read(bytes: &[u8]) -> Result<Draft, InputError> {
    let tiles = decode(bytes, &|pixel| {
        if pixel.is_dark() {
            Tile::BLACK
        } else {
            Tile::OPEN
        }
    })?;
    let mut draft = Draft::new(tiles, |_, error| {
        error.remedy("its border does not have two openings, so give --start x,y and --goal x,y")
    });
    draft
        .read_as
        .push("a picture, a pixel to a point, dark for a wall".to_owned());
    Ok(draft)
}

pub(super) fn decode(bytes: &[u8], tile: &dyn Fn(Pixel) -> Tile) -> Result<Grid<Tile>, InputError> {
    if bytes.starts_with(PNG) {
        decode_png(bytes, tile)
    } else {
        netpbm::decode(bytes, tile)
    }
}

/// The size that a header claims, checked before anything is allocated for it.
pub(super) fn checked_size(width: u32, height: u32) -> Result<Size, InputError> {
    let side = |side: u32| {
        u16::try_from(side)
            .ok()
            .filter(|side| (1..=MAX_SIDE).contains(side))
    };
    side(width)
        .zip(side(height))
        .map(|(width, height)| Size::new(width, height))
        .ok_or_else(|| {
            InputError::new(format!(
                "the picture is {width}×{height} pixels, but the limit is 1 to {MAX_SIDE} a side"
            ))
            .remedy("scale it down")
        })
}

pub(super) fn cut_short(size: Size) -> InputError {
    InputError::new(format!(
        "the file is too short for a picture of {size} pixels"
    ))
    .remedy("it may be cut short; save or download it again")
}

#[cfg(feature = "pictures")]
fn decode_png(bytes: &[u8], tile: &dyn Fn(Pixel) -> Tile) -> Result<Grid<Tile>, InputError> {
    /// The most that Deflate can shrink anything.
    const BEST_COMPRESSION: usize = 1032;
    let damaged = |why: png::DecodingError| {
        InputError::new(format!("this PNG is damaged: {why}")).remedy("save or download it again")
    };
    let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let size = checked_size(header.width, header.height)?;
    if header.raw_bytes() / BEST_COMPRESSION > bytes.len() {
        return Err(cut_short(size));
    }

    let mut reader = decoder.read_info().map_err(damaged)?;
    let channels = reader.output_color_type().0.samples();
    let to_tile = |samples: &[u8]| {
        let rgb = if channels < 3 {
            [samples[0]; 3]
        } else {
            [samples[0], samples[1], samples[2]]
        };
        tile(Pixel {
            rgb,
            opacity: channels.is_multiple_of(2).then(|| samples[channels - 1]),
        })
    };
    let mut tiles = Vec::with_capacity(size.area());
    if reader.info().interlaced {
        let mut frame = vec![0; size.area() * channels];
        reader.next_frame(&mut frame).map_err(damaged)?;
        tiles.extend(frame.chunks_exact(channels).map(to_tile));
    } else {
        while let Some(row) = reader.next_row().map_err(damaged)? {
            tiles.extend(row.data().chunks_exact(channels).map(to_tile));
        }
    }
    Grid::from_cells(size, tiles).ok_or_else(|| cut_short(size))
}

#[cfg(not(feature = "pictures"))]
fn decode_png(_: &[u8], _: &dyn Fn(Pixel) -> Tile) -> Result<Grid<Tile>, InputError> {
    Err(InputError::new("this is a PNG picture").remedy("turn on the crate's `pictures` feature"))
}
