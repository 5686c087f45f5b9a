//! The colours that show a search, whether the board is drawn with stones or in pixels.

use super::{Rgb, mix};

pub(super) const PATH: Rgb = 0xd62828;
pub(super) const FRONTIER: Rgb = 0xffd21f;
pub(super) const JUMP: Rgb = 0x2f7fd0;

/// Pale for the first points explored, deep for the last.
pub(super) fn explored_color(when: f32) -> Rgb {
    mix(0xd6eef8, 0x246eba, when)
}

/// From pale green for terrain of low cost, through dark green, to brown.
pub(crate) fn terrain_color(cost: u8) -> Rgb {
    match f32::from(cost).log2() {
        steps @ ..=2.5 => mix(0xc3dc7a, 0x22683c, (steps - 1.0).max(0.0) / 1.5),
        steps => mix(0x22683c, 0x55200c, ((steps - 2.5) / 2.5).min(1.0)),
    }
}
