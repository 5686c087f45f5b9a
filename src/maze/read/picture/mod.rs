//! Reads a maze from a picture. Each pixel becomes one point.
//!
//! [`threshold`] offers several ways to tell the walls from the paper. [`layout`] looks in each for
//! an outline and two ends, and [`choice`] chooses among the results.

mod candidate;
mod choice;
mod color;
mod components;
mod decode;
mod ends;
mod layout;
mod marks;
mod outline;
mod paper;
mod threshold;
mod walls;

pub(super) use color::luma;
pub(super) use decode::{Decoded, Pixel, is_picture};

use super::ReadOptions;
use crate::board::{Grid, Region};
use crate::maze::Draft;
use crate::util::InputError;
use color::Rgb;
use layout::Clues;

/// The picture that a maze was read from, kept so that a path can be drawn on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Original {
    pub colors: Grid<Rgb>,
    /// The part that holds the maze, if that has an outline.
    pub bounds: Option<Region>,
    /// The width of a corridor, in pixels.
    pub corridor: u16,
}

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Draft, InputError> {
    let colors = color::on_paper(&Decoded::from_bytes(bytes)?);
    let mut contrasts = choice::likely_contrasts(&colors, options);
    // The caller reports a given end that is not a point.
    let points = |texts: &[String]| {
        let points = texts.iter().map(|text| colors.size().parse_point(text));
        points.flatten().collect()
    };
    let clues = Clues {
        options,
        given: [points(options.start.as_slice()), points(&options.goals)],
        marks: marks::find(&colors, &contrasts[0]),
    };
    if let [likelier, other] = &contrasts[..] {
        let ends = || clues.marks.iter().filter(|mark| mark.end.is_some());
        let buried = |contrast| ends().filter(|mark| mark.is_buried(contrast)).count();
        if ends().count() == 2 && buried(likelier) == 2 && buried(other) == 0 {
            contrasts.remove(0);
        }
    }
    let layout = choice::choose(&colors, &contrasts, &clues);
    let original = Original {
        colors,
        bounds: layout.bounds,
        corridor: layout.corridor,
    };
    Ok(Draft {
        original: Some(original),
        ..layout.draft
    })
}
