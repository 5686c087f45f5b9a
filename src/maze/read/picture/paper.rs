//! Estimates the colour that the paper has at each place, as if nothing were drawn on it. The paper
//! is lighter than the ink here; for light ink, the caller passes the negative.

use std::cmp::Reverse;

use super::color::{Rgb, color_percentile, luma, scattered};
use crate::board::{Grid, Point, Size};

/// A large picture is estimated in blocks, at most this many along its longer side.
const MAX_BLOCKS: u16 = 500;
/// A dark area that is wider than this share of the longer side is a shadow, not a wall.
const WIDEST_WALL: f32 = 0.09;
/// A shadow leaves at least this share of the brightest paper's light.
const DEEPEST_SHADOW: f32 = 0.3;

pub(super) struct Paper {
    /// The side of a block, in pixels.
    pub block: u16,
    /// The colour of each block.
    colors: Grid<Rgb>,
}

impl Paper {
    pub fn estimate(size: Size, color_at: impl Fn(Point) -> Rgb) -> Self {
        let longer_side = size.width.max(size.height);
        if let Some(color) = even_paper(size, &color_at) {
            return Self {
                block: longer_side,
                colors: Grid::filled(Size::square(1), color),
            };
        }
        let block = longer_side.div_ceil(MAX_BLOCKS);
        let blocks = Size::new(size.width.div_ceil(block), size.height.div_ceil(block));
        // The mean of a few pixels has less noise than one has.
        let means = Grid::from_fn(blocks, |at| {
            let four = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(right, down)| {
                let x = (at.x * block + right * block.div_ceil(2)).min(size.width - 1);
                let y = (at.y * block + down * block.div_ceil(2)).min(size.height - 1);
                color_at(Point::new(x, y))
            });
            [0, 1, 2].map(|channel| {
                let sum: u16 = four.iter().map(|color| u16::from(color[channel])).sum();
                (sum / 4) as u8
            })
        });
        let radius = (WIDEST_WALL * f32::from(longer_side / block) / 2.0) as u16 + 1;
        let closed = closing(&means, radius);
        let samples: Vec<Rgb> = scattered(blocks, 1000).map(|at| closed[at]).collect();
        let darkest =
            color_percentile(&samples, 95).map(|level| (f32::from(level) * DEEPEST_SHADOW) as u8);
        Self {
            block,
            colors: closed.map(|&color| by_channel(color, darkest, u8::max)),
        }
    }

    /// Whether the paper has one colour throughout, as in a drawing that a program made.
    pub fn is_even(&self) -> bool {
        self.colors.size().area() == 1
    }

    /// The colours of the blocks that a row of pixels crosses.
    pub fn row(&self, y: u16) -> &[Rgb] {
        self.colors.row(y / self.block)
    }
}

/// The lightest of the commonest colours, if they cover most of the picture.
fn even_paper(size: Size, color_at: impl Fn(Point) -> Rgb) -> Option<Rgb> {
    let mut samples: Vec<Rgb> = scattered(size, 4000).map(color_at).collect();
    samples.sort_unstable();
    let mut groups: Vec<&[Rgb]> = samples.chunk_by(Rgb::eq).collect();
    groups.sort_by_key(|group| Reverse(group.len()));
    let is_common = |group: &&&[Rgb]| 10 * group.len() >= samples.len();
    groups.truncate(groups.iter().filter(is_common).count().max(2));
    let covered: usize = groups.iter().map(|group| group.len()).sum();
    let lightest = groups
        .iter()
        .map(|group| group[0])
        .max_by_key(|&color| luma(color));
    lightest.filter(|_| 10 * covered >= 7 * samples.len())
}

/// A morphological closing by a square: it removes what is dark and narrower than the square, and
/// keeps the edge of a shadow where it is.
fn closing(colors: &Grid<Rgb>, radius: u16) -> Grid<Rgb> {
    // With a border, a shadow at the picture's edge can be narrower than one in the middle.
    let border = radius / 3;
    let size = colors.size();
    let bordered = Grid::from_fn(
        Size::new(size.width + 2 * border, size.height + 2 * border),
        |at| {
            let within = |at: u16, side: u16| at.saturating_sub(border).min(side - 1);
            colors[Point::new(within(at.x, size.width), within(at.y, size.height))]
        },
    );
    let closed = over_square(over_square(bordered, radius, u8::max), radius, u8::min);
    Grid::from_fn(size, |at| closed[Point::new(at.x + border, at.y + border)])
}

/// The maximum or minimum over the square round each point. Each step triples the square's side.
fn over_square(
    mut colors: Grid<Rgb>,
    radius: u16,
    pick: impl Fn(u8, u8) -> u8 + Copy,
) -> Grid<Rgb> {
    let size = colors.size();
    let mut reached = 0;
    while reached < radius {
        let step = (2 * reached + 1).min(radius - reached);
        for (right, down) in [(step, 0), (0, step)] {
            colors = Grid::from_fn(size, |at| {
                let before = Point::new(at.x.saturating_sub(right), at.y.saturating_sub(down));
                let after = Point::new(
                    (at.x + right).min(size.width - 1),
                    (at.y + down).min(size.height - 1),
                );
                by_channel(
                    by_channel(colors[before], colors[after], pick),
                    colors[at],
                    pick,
                )
            });
        }
        reached += step;
    }
    colors
}

fn by_channel(one: Rgb, other: Rgb, pick: impl Fn(u8, u8) -> u8) -> Rgb {
    [0, 1, 2].map(|channel| pick(one[channel], other[channel]))
}
