//! Tells ink from paper: by one grey level for the whole picture, or by each pixel's contrast with
//! the paper around it.

use super::color::{Rgb, luma, percentile, scattered};
use super::paper::Paper;
use crate::board::{Grid, Point, Size};
use crate::maze::Tile;

/// The thresholds to try, as shares of the way from the paper's contrast to Otsu's threshold. The
/// lowest comes first: thick walls can only block a path, which shows, but thin ones can leak.
const THRESHOLD_SHARES: [f64; 4] = [0.12, 0.28, CLEAR_SHARE, 1.0];
/// A line with this much contrast is surely drawn, and is more than a tint.
const CLEAR_SHARE: f64 = 0.6;
/// Less contrast than this is never ink.
const MIN_CONTRAST: u8 = 14;
/// A picture with more noise than this, as a standard deviation, is blurred first.
const MAX_NOISE: u8 = 6;
/// Contrast is relative to the paper's light, but on very dark paper that would magnify the noise.
const MIN_PAPER_LEVEL: u8 = 64;

/// Whether the walls are darker than the paper, or lighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Polarity {
    Dark,
    Light,
}

impl Polarity {
    pub fn comparative(self) -> &'static str {
        match self {
            Self::Dark => "darker",
            Self::Light => "lighter",
        }
    }
}

fn tile(is_wall: bool) -> Tile {
    if is_wall { Tile::BLACK } else { Tile::OPEN }
}

/// Each pixel is a wall if it is darker than `threshold`, or for light walls if it is lighter.
pub(super) fn by_grey_level(colors: &Grid<Rgb>, threshold: u8, polarity: Polarity) -> Grid<Tile> {
    match polarity {
        Polarity::Dark => colors.map(|&color| tile(luma(color) < threshold)),
        Polarity::Light => colors.map(|&color| tile(luma(color) > threshold)),
    }
}

/// How much each pixel differs from the paper, in the channel where it differs most.
pub(super) struct Contrast {
    pub polarity: Polarity,
    pub is_evenly_lit: bool,
    levels: Grid<u8>,
    /// The threshold that best parts the levels into two classes.
    otsu: u8,
    /// The share of the pixels that are above it.
    pub ink_share: f64,
    /// About how many grey levels lie between the paper and that threshold.
    pub strength: u16,
}

impl Contrast {
    pub fn measure(colors: &Grid<Rgb>, polarity: Polarity) -> Self {
        let size = colors.size();
        let negation = if polarity == Polarity::Light { 255 } else { 0 };
        let as_dark_ink = |color: Rgb| color.map(|level| level ^ negation);
        let paper = Paper::estimate(size, |point| as_dark_ink(colors[point]));
        let block = usize::from(paper.block);
        let mut levels = Grid::filled(size, 0);
        for y in 0..size.height {
            let blocks = (levels.row_mut(y).chunks_mut(block)).zip(colors.row(y).chunks(block));
            for ((levels, colors), &[red, green, blue]) in blocks.zip(paper.row(y)) {
                let gain = (255 << 8) / u32::from(lightest([red, green, blue]));
                for (level, &color) in levels.iter_mut().zip(colors) {
                    let ink = as_dark_ink(color);
                    let difference = (red.saturating_sub(ink[0]))
                        .max(green.saturating_sub(ink[1]))
                        .max(blue.saturating_sub(ink[2]));
                    *level = ((u32::from(difference) * gain) >> 8) as u8;
                }
            }
        }
        if !paper.is_even() && noise(&levels) > MAX_NOISE {
            levels = blurred(&levels);
        }
        let histogram = histogram(&levels);
        let otsu = otsu(&histogram).max(MIN_CONTRAST);
        let middle_row = paper.row(size.height / 2);
        let ink: f64 = histogram[usize::from(otsu) + 1..].iter().sum();
        Self {
            polarity,
            is_evenly_lit: paper.is_even(),
            strength: u16::from(otsu) * u16::from(lightest(middle_row[middle_row.len() / 2])) / 255,
            levels,
            otsu,
            ink_share: ink / histogram.iter().sum::<f64>(),
        }
    }

    pub fn size(&self) -> Size {
        self.levels.size()
    }

    pub fn is_ink(&self, point: Point) -> bool {
        self.levels[point] > self.otsu
    }

    /// The thresholds to try, the lowest first and Otsu's last.
    pub fn thresholds(&self) -> Vec<u8> {
        let mut thresholds = THRESHOLD_SHARES
            .map(|share| self.threshold_at(share))
            .to_vec();
        thresholds.dedup();
        thresholds
    }

    pub fn clear_threshold(&self) -> u8 {
        self.threshold_at(CLEAR_SHARE)
    }

    /// This share of the way from the paper's level to Otsu's threshold, but clear of the noise.
    fn threshold_at(&self, share: f64) -> u8 {
        let paper = self.paper_level();
        let noise = if self.is_evenly_lit {
            0
        } else {
            noise(&self.levels)
        };
        let lowest = noise.saturating_mul(6).max(MIN_CONTRAST);
        let step = (share * f64::from(self.otsu - paper)) as u8;
        paper.saturating_add(step.max(lowest)).min(self.otsu)
    }

    /// A threshold a little above this one, to test how firmly the walls hold.
    pub fn raised(&self, threshold: u8) -> u8 {
        threshold.saturating_add(threshold.saturating_sub(self.paper_level()) / 4)
    }

    fn paper_level(&self) -> u8 {
        let samples = scattered(self.levels.size(), 4000).map(|point| self.levels[point]);
        percentile(samples.filter(|&level| level <= self.otsu), 50)
    }

    pub fn walls(&self, threshold: u8) -> Grid<Tile> {
        self.levels.map(|&level| tile(level > threshold))
    }
}

/// The level against which contrast is measured on paper of this colour.
fn lightest(paper: Rgb) -> u8 {
    paper.into_iter().fold(MIN_PAPER_LEVEL, u8::max)
}

/// The number of pixels at each level. A large picture is sampled.
fn histogram(levels: &Grid<u8>) -> [f64; 256] {
    let mut counts = [0.0; 256];
    for point in scattered(levels.size(), 50_000) {
        counts[usize::from(levels[point])] += 1.0;
    }
    counts
}

/// Otsu's method: the threshold at which the variance between the two classes is greatest. It is
/// taken halfway between their means, because a clean drawing has many that are equally good.
fn otsu(histogram: &[f64; 256]) -> u8 {
    let count_and_mean = |levels: std::ops::Range<usize>| {
        let count: f64 = histogram[levels.clone()].iter().sum();
        let sum: f64 = levels.map(|level| level as f64 * histogram[level]).sum();
        (count, sum / count.max(1.0))
    };
    let splits = (1..256).map(|split| {
        let (below, low_mean) = count_and_mean(0..split);
        let (above, high_mean) = count_and_mean(split..256);
        let variance = below * above * (high_mean - low_mean).powi(2);
        (variance, f64::midpoint(low_mean, high_mean) as u8)
    });
    let best = splits.max_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or(0, |(_, threshold)| threshold)
}

/// About the standard deviation of the noise, from the differences between neighbours. Up to half
/// of those may be the edges of walls, so it takes less than their median.
fn noise(levels: &Grid<u8>) -> u8 {
    let differences = scattered(levels.size(), 4000)
        .filter_map(|point| Some(levels.get(point.offset(1, 0))?.abs_diff(levels[point])));
    let typical = percentile(differences, 40);
    typical.saturating_add(typical / 3)
}

/// The mean of each square of three pixels by three.
fn blurred(levels: &Grid<u8>) -> Grid<u8> {
    let size = levels.size();
    let mut blurred = levels.clone();
    for y in 1..size.height - 1 {
        let rows = (levels.row(y - 1).iter())
            .zip(levels.row(y))
            .zip(levels.row(y + 1));
        let columns: Vec<u16> = rows
            .map(|((&above, &here), &below)| u16::from(above) + u16::from(here) + u16::from(below))
            .collect();
        for (mean, three) in blurred.row_mut(y)[1..].iter_mut().zip(columns.windows(3)) {
            *mean = ((three[0] + three[1] + three[2]) / 9) as u8;
        }
    }
    blurred
}
