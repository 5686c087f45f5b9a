//! Reads a maze from a picture. Each pixel becomes one point.

use super::netpbm;
use super::pixels::Pixel;
use crate::board::Grid;
use crate::maze::{Draft, Tile};
use crate::util::InputError;

const PNG: &[u8] = b"\x89PNG";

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
        error.remedy_with_options(
            "its border does not have two openings, so give {start x,y} and {goal x,y}",
        )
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

#[cfg(feature = "pictures")]
fn decode_png(bytes: &[u8], tile: &dyn Fn(Pixel) -> Tile) -> Result<Grid<Tile>, InputError> {
    use super::pixels::{checked_size, cut_short};

    /// Deflate cannot shrink any data by more than this factor.
    const MAX_COMPRESSION_RATIO: usize = 1032;
    let damaged = |why: png::DecodingError| {
        InputError::new(format!("this PNG is damaged: {why}")).remedy("save or download it again")
    };
    let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let size = checked_size(header.width, header.height)?;
    if header.raw_bytes() / MAX_COMPRESSION_RATIO > bytes.len() {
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
        let opacity = if channels.is_multiple_of(2) {
            samples[channels - 1]
        } else {
            Pixel::OPAQUE
        };
        tile(Pixel { rgb, opacity })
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
