//! What the decoders of all picture formats share: a pixel, and the checks of a picture's size.

use crate::board::Size;
use crate::maze::MAX_SIDE;
use crate::util::InputError;

/// Each channel runs from 0 to 255.
#[derive(Clone, Copy)]
pub(super) struct Pixel {
    pub rgb: [u8; 3],
    pub opacity: u8,
}

impl Pixel {
    pub const OPAQUE: u8 = u8::MAX;

    /// The brightness as the eye sees it (Rec. 601 luma), in thousandths of a level.
    fn luma(self) -> u32 {
        let [red, green, blue] = self.rgb.map(u32::from);
        299 * red + 587 * green + 114 * blue
    }

    /// The grey that is as bright as the pixel's colour, whatever its opacity.
    pub fn grey(self) -> u8 {
        ((self.luma() + 500) / 1000) as u8
    }

    /// Whether it looks nearer to black than to white, on white paper.
    pub fn is_dark(self) -> bool {
        let ink = 255_000 - self.luma();
        2 * ink * u32::from(self.opacity) > 255_000 * 255
    }
}

/// Checks the size that a header states. Call this before allocating memory for the picture.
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
