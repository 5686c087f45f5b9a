//! Turns the bytes of a picture file into pixels.

use std::borrow::Cow;
use std::io::Cursor;

use image::codecs::pnm::{PnmDecoder, SampleEncoding};
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::color::Rgb;
use crate::board::{Grid, Size};
use crate::maze::MAX_SIDE;
use crate::util::InputError;

const SAVE_AGAIN: &str = "it may be cut short; save or download it again";

#[derive(Clone, Copy)]
pub(in crate::maze::read) struct Pixel {
    pub rgb: Rgb,
    pub opacity: u8,
}

impl Pixel {
    pub const OPAQUE: u8 = u8::MAX;
}

/// The format of a picture that gomaze reads.
fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    // The title of a text file may begin with "BM" or "P1" too.
    image::guess_format(bytes)
        .ok()
        .filter(|format| match format {
            ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Gif | ImageFormat::WebP => true,
            ImageFormat::Bmp => bytes.iter().take(32).any(|&byte| byte == 0),
            ImageFormat::Pnm => PnmDecoder::new(bytes).is_ok_and(|pnm| pnm.total_bytes() > 0),
            _ => false,
        })
}

pub(in crate::maze::read) fn is_picture(bytes: &[u8]) -> bool {
    format_of(bytes).is_some()
}

/// A decoded picture, turned the way that its EXIF data says.
pub(in crate::maze::read) struct Decoded(DynamicImage);

impl Decoded {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        let format = format_of(bytes).ok_or_else(|| {
            InputError::new("this is not a picture that gomaze reads").remedy("save it as PNG")
        })?;
        let unreadable = |error: ImageError| unreadable(format, &error);
        let bytes = with_one_byte_after_the_header(bytes);
        let reader = ImageReader::with_format(Cursor::new(&*bytes), format);
        let mut decoder = reader.into_decoder().map_err(unreadable)?;
        check_size(decoder.dimensions())?;
        if format == ImageFormat::Jpeg && is_cut_short(&bytes) {
            return Err(InputError::new("this JPEG picture has no end").remedy(SAVE_AGAIN));
        }
        let orientation = decoder.orientation().map_err(unreadable)?;
        let mut image = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
        image.apply_orientation(orientation);
        Ok(Self(image))
    }

    pub fn has_opacity(&self) -> bool {
        self.0.has_alpha()
    }

    pub fn map<T>(&self, mut convert: impl FnMut(Pixel) -> T) -> Grid<T> {
        let image = &self.0;
        let size = Size::new(image.width() as u16, image.height() as u16);
        let channels = usize::from(image.color().channel_count());
        let samples: Cow<[u8]> = match image.as_flat_samples_u16() {
            Some(wide) => wide.samples.iter().map(|&at| (at >> 8) as u8).collect(),
            None => image.as_bytes().into(),
        };
        let cells = samples.chunks_exact(channels).map(|samples| {
            let (rgb, opacity) = match *samples {
                [grey] => ([grey; 3], Pixel::OPAQUE),
                [grey, opacity] => ([grey; 3], opacity),
                [red, green, blue] => ([red, green, blue], Pixel::OPAQUE),
                _ => ([samples[0], samples[1], samples[2]], samples[3]),
            };
            convert(Pixel { rgb, opacity })
        });
        Grid::from_cells(size, cells.collect()).expect("there is a pixel for each point")
    }
}

/// Checks the size that a header states, before any memory is taken for the picture.
fn check_size((width, height): (u32, u32)) -> Result<(), InputError> {
    let sides = 1..=u32::from(MAX_SIDE);
    if sides.contains(&width) && sides.contains(&height) {
        return Ok(());
    }
    Err(InputError::new(format!(
        "the picture is {width}×{height} pixels, but the limit is 1 to {MAX_SIDE} a side"
    ))
    .remedy("scale it down"))
}

/// The decoder fills the missing part of a JPEG with grey, and that part of the maze would be lost.
/// A file may hold a thumbnail too, so this counts the markers that begin and end a picture.
fn is_cut_short(jpeg: &[u8]) -> bool {
    let count = |marker: &[u8]| {
        jpeg.windows(marker.len())
            .filter(|&bytes| bytes == marker)
            .count()
    };
    count(b"\xFF\xD9") < count(b"\xFF\xD8\xFF")
}

fn unreadable(format: ImageFormat, error: &ImageError) -> InputError {
    let name = format!("{format:?}").to_uppercase();
    match error {
        _ if !format.reading_enabled() => InputError::new(format!("this is a {name} picture"))
            .remedy("turn on the crate's `pictures` feature for PNG, or `photos` for any picture"),
        ImageError::Limits(_) => InputError::new(format!(
            "the picture is past the limit of {MAX_SIDE} a side"
        ))
        .remedy("scale it down"),
        ImageError::Unsupported(why) => {
            InputError::new(format!("this {name} picture cannot be read: {why}"))
                .remedy("save it as PNG")
        }
        _ => InputError::new(format!("this {name} picture is damaged: {error}")).remedy(SAVE_AGAIN),
    }
}

/// One byte ends the header of a binary Netpbm file, but a header that was written in text mode on
/// Windows ends in two. The second would be taken for a pixel, and would shift all the others.
fn with_one_byte_after_the_header(bytes: &[u8]) -> Cow<'_, [u8]> {
    let Ok((raster, header)) = PnmDecoder::new(bytes).map(PnmDecoder::into_inner) else {
        return bytes.into();
    };
    let (head, _) = bytes.split_at(bytes.len() - raster.len());
    let is_binary = header.subtype().sample_encoding() == SampleEncoding::Binary;
    let has_windows_lines = bytes.get(2) == Some(&b'\r') && head.ends_with(b"\r");
    match raster.strip_prefix(b"\n") {
        Some(raster) if is_binary && has_windows_lines => [head, raster].concat().into(),
        _ => bytes.into(),
    }
}
