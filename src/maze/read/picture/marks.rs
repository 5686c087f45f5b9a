//! Finds the coloured marks, such as the green dot at the start and the red one at the goal.

use std::cmp::Reverse;

use super::color::{Rgb, color_percentile, luma, scattered};
use super::components::{Component, Components, Connectivity};
use super::outline::middle;
use super::threshold::Contrast;
use crate::board::{Grid, Point, Region};
use crate::maze::End;

/// A mark's chroma is at least this far from any blend of the paper and the walls.
const MIN_TINT: f32 = 42.0;
/// Its soft edge has at least this much.
const MIN_EDGE_TINT: f32 = 14.0;
/// A picture with more coloured spots than this is simply colourful.
const MAX_MARKS: usize = 100;

pub(super) struct Mark {
    /// The start if the mark is green, and the goal if it is red.
    pub end: Option<End>,
    pub centre: Point,
    pub bounds: Region,
    /// Its pixels, with those of its soft edge.
    pub points: Vec<Point>,
}

impl Mark {
    /// Whether there is ink all round it. A mark is drawn on the floor, so that ink is no wall.
    pub fn is_buried(&self, contrast: &Contrast) -> bool {
        let round = self.bounds.grown(2, contrast.size());
        let is_ink = |&point: &Point| contrast.is_ink(point);
        10 * rim(round).filter(is_ink).count() >= 9 * rim(round).count()
    }
}

/// The points along the edge of a region.
fn rim(region: Region) -> impl Iterator<Item = Point> {
    let corners = [region.top_left, region.bottom_right];
    (region.points()).filter(move |point| {
        corners
            .iter()
            .any(|corner| corner.x == point.x || corner.y == point.y)
    })
}

pub(super) fn color_name(end: End) -> &'static str {
    match end {
        End::Start => "green",
        End::Goal => "red",
    }
}

/// The marks, the largest first.
pub(super) fn find(colors: &Grid<Rgb>, contrast: &Contrast) -> Vec<Mark> {
    let size = colors.size();
    let tints = Tints::new(colors, contrast);
    let spots = Components::of(
        colors,
        |&color| tints.of(color) >= MIN_TINT,
        Connectivity::Eight,
    );
    let longest = size.width.max(size.height);
    let is_mark = |spot: &Component| is_compact(spot) && spot.extent() <= (longest / 5).max(1);
    // Beside coloured lines or a larger mark, a tiny spot is noise or a crumb of those.
    let largest = spots.list.iter().map(Component::extent).max().unwrap_or(0);
    let smallest = (largest / 8).min(longest / 100);
    let mut labels: Vec<usize> = (0..spots.list.len())
        .filter(|&label| is_mark(&spots.list[label]) && spots.list[label].extent() >= smallest)
        .collect();
    labels.sort_by_key(|&label| Reverse(spots.list[label].area));
    if labels.len() > MAX_MARKS {
        return Vec::new();
    }
    let mark = |label: usize| {
        let runs = spots.runs().filter(|&(_, of_run)| of_run == label);
        let core: Vec<Point> = runs.flat_map(|(run, _)| run.points()).collect();
        let color = color_percentile(&core.iter().map(|&at| colors[at]).collect::<Vec<_>>(), 50);
        let spot = &spots.list[label];
        let bounds = spot.bounds.grown(2 + spot.extent() / 8, size);
        // If the walls themselves have several colours, a spot may be a stretch of one.
        let [x, y] = chroma(color);
        let is_alike =
            |[other_x, other_y]: [f32; 2]| (x - other_x).hypot(y - other_y) < 0.45 * x.hypot(y);
        let continues = |&at: &Point| contrast.is_ink(at) && is_alike(chroma(colors[at]));
        if rim(bounds).filter(continues).count() >= 2 {
            return None;
        }
        // JPEG smears a mark's colour over the wall beside it, which is still darker.
        let depth = |color: Rgb| luma(color).abs_diff(luma(tints.paper));
        let is_part = |&point: &Point| match spots.label_at(point) {
            Some(of_point) => of_point == label,
            None => {
                tints.of(colors[point]) >= MIN_EDGE_TINT
                    && (depth(colors[point]) <= depth(color).saturating_add(30)
                        || depth(colors[point]) > depth(tints.walls).saturating_add(30))
            }
        };
        Some(Mark {
            end: end_of(color),
            centre: middle(&core),
            bounds: spot.bounds,
            points: bounds.points().filter(is_part).collect(),
        })
    };
    labels.into_iter().filter_map(mark).collect()
}

/// Whether it has the shape of a dot, a star or a letter, and not of a line.
fn is_compact(spot: &Component) -> bool {
    let size = spot.bounds.size();
    let fills_its_box = 10 * spot.area as usize >= 3 * size.area();
    fills_its_box && 2 * spot.extent() <= 5 * size.width.min(size.height)
}

/// Green is a hue within 45° of pure green, and red one within 22° of pure red.
fn end_of(color: Rgb) -> Option<End> {
    let [x, y] = chroma(color);
    match y.atan2(x).to_degrees() {
        75.0..=165.0 => Some(End::Start),
        -22.0..=22.0 => Some(End::Goal),
        _ => None,
    }
}

/// A colour without its brightness: a vector whose angle is the hue, and which is 0 for a grey.
fn chroma(color: Rgb) -> [f32; 2] {
    let [red, green, blue] = color.map(f32::from);
    chroma_of_differences(red - green, blue - green)
}

fn chroma_of_differences(red_less_green: f32, blue_less_green: f32) -> [f32; 2] {
    let sine_of_60 = 0.866;
    [
        red_less_green - blue_less_green / 2.0,
        -sine_of_60 * blue_less_green,
    ]
}

/// How far a colour's chroma is from those of the paper, the walls, their blends and their shades.
struct Tints {
    paper: Rgb,
    walls: Rgb,
    /// The answers, by red less green and blue less green, since there are millions of pixels.
    table: Vec<[f32; Self::SIDE]>,
}

impl Tints {
    const STEP: usize = 4;
    const SIDE: usize = 512 / Self::STEP;

    fn new(colors: &Grid<Rgb>, contrast: &Contrast) -> Self {
        let median = |is_ink: bool| {
            let points =
                scattered(colors.size(), 20_000).filter(|&point| contrast.is_ink(point) == is_ink);
            color_percentile(&points.map(|point| colors[point]).collect::<Vec<_>>(), 50)
        };
        let paper = median(false);
        let walls = median(true);
        let corners = [[0.0; 2], chroma(paper), chroma(walls)];
        let difference = |index: usize| (index * Self::STEP) as f32 - 255.0 + 1.5;
        let tint = |row: usize, column: usize| {
            let chroma = chroma_of_differences(difference(row), difference(column));
            let sides =
                (0..3).map(|side| distance_to_line(chroma, corners[side], corners[(side + 1) % 3]));
            sides.fold(f32::MAX, f32::min)
        };
        let table = (0..Self::SIDE).map(|row| std::array::from_fn(|column| tint(row, column)));
        Self {
            paper,
            walls,
            table: table.collect(),
        }
    }

    fn of(&self, [red, green, blue]: Rgb) -> f32 {
        let index = |level: u8| (255 + usize::from(level) - usize::from(green)) / Self::STEP;
        self.table[index(red)][index(blue)]
    }
}

/// The distance from a point to the nearest point of a line segment.
fn distance_to_line([x, y]: [f32; 2], from: [f32; 2], to: [f32; 2]) -> f32 {
    let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    let along = ((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy).max(1.0);
    let along = along.clamp(0.0, 1.0);
    (x - from[0] - along * dx).hypot(y - from[1] - along * dy)
}
