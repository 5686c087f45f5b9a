//! The colours of a picture, and samples of them.

use super::decode::{Decoded, Pixel};
use crate::board::{Grid, Point, Size};
use crate::util::random::scramble;

/// Red, green and blue, each from 0 to 255.
pub(crate) type Rgb = [u8; 3];

/// The grey that is as bright to the eye as a colour (Rec. 601 luma).
pub(in crate::maze::read) fn luma(color: Rgb) -> u8 {
    let [red, green, blue] = color.map(u32::from);
    ((299 * red + 587 * green + 114 * blue + 500) / 1000) as u8
}

/// The picture as it looks on white paper, or on black if it shows far more of its lines there.
pub(super) fn on_paper(picture: &Decoded) -> Grid<Rgb> {
    if !picture.has_opacity() {
        return picture.map(|pixel| pixel.rgb);
    }
    let pixels = picture.map(|pixel| pixel);
    let edges_on = |paper: u8| -> u32 {
        let pairs = scattered(pixels.size(), 20_000)
            .filter_map(|point| Some([pixels[point], *pixels.get(point.offset(1, 1))?]));
        let steps = pairs.map(|pair| pair.map(|pixel| luma(blend(pixel, paper))));
        steps
            .map(|[one, other]| u32::from(one.abs_diff(other)))
            .sum()
    };
    let paper = if edges_on(0) > 4 * edges_on(u8::MAX) {
        0
    } else {
        u8::MAX
    };
    pixels.map(|&pixel| blend(pixel, paper))
}

fn blend(pixel: Pixel, paper: u8) -> Rgb {
    let opacity = u32::from(pixel.opacity);
    let behind = u32::from(paper) * (255 - opacity);
    (pixel.rgb).map(|level| ((u32::from(level) * opacity + behind + 127) / 255) as u8)
}

/// Points that are scattered over a rectangle of this size, the same ones each time. A regular
/// lattice of points could meet only the walls of a maze, or only its corridors.
pub(super) fn scattered(size: Size, count: u64) -> impl Iterator<Item = Point> {
    (1..=count).map(move |index| size.point((scramble(index) % size.area() as u64) as usize))
}

/// The value that this percentage of the values do not exceed; 0 if there are none.
pub(super) fn percentile(values: impl IntoIterator<Item = u8>, percent: usize) -> u8 {
    let mut values: Vec<u8> = values.into_iter().collect();
    values.sort_unstable();
    let index = values.len() * percent / 100;
    values.get(index).copied().unwrap_or(0)
}

/// The percentile of each channel.
pub(super) fn color_percentile(colors: &[Rgb], percent: usize) -> Rgb {
    [0, 1, 2].map(|channel| percentile(colors.iter().map(|color| color[channel]), percent))
}
