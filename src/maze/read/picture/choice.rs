//! Chooses among the ways to read a picture.

use std::cell::OnceCell;

use super::color::Rgb;
use super::layout::{Clues, Layout};
use super::threshold::{self, Contrast, MID_GREY, Polarity};
use super::walls::Walls;
use crate::board::{Grid, Region};
use crate::maze::{ReadOptions, Tile};
use crate::util::InputError;

/// If a maze has just one way from opening to opening, that way parts its walls in two.
const PIECES_OF_A_PERFECT_MAZE: usize = 2;

/// The contrasts that may show the walls, the likelier first. Walls usually cover less than floor.
pub(super) fn likely_contrasts(colors: &Grid<Rgb>, options: &ReadOptions) -> Vec<Contrast> {
    if options.invert {
        return vec![Contrast::measure(colors, Polarity::Light)];
    }
    let dark = Contrast::measure(colors, Polarity::Dark);
    if options.threshold.is_some() {
        return vec![dark];
    }
    let light = Contrast::measure(colors, Polarity::Light);
    // With the wrong polarity, the noise of the paper may be all that passes for ink.
    if 4 * light.strength < dark.strength || light.ink_share == 0.0 {
        vec![dark]
    } else if 4 * dark.strength < light.strength {
        vec![light]
    } else if light.ink_share < 0.8 * dark.ink_share {
        vec![light, dark]
    } else {
        vec![dark, light]
    }
}

/// One way to tell the walls from the paper.
struct Candidate {
    description: String,
    /// The walls with the marks still among them.
    inked: Grid<Tile>,
    walls: Walls,
}

impl Candidate {
    fn by_grey_level(colors: &Grid<Rgb>, level: u8, polarity: Polarity, clues: &Clues) -> Self {
        let inked = threshold::by_grey_level(colors, level, polarity);
        Self {
            description: format!(
                "a picture, with pixels {} than {level} as walls",
                polarity.comparative()
            ),
            walls: clues.walls(inked.clone()),
            inked,
        }
    }

    fn by_contrast(contrast: &Contrast, threshold: u8, clues: &Clues) -> Self {
        let inked = contrast.walls(threshold);
        let comparative = contrast.polarity.comparative();
        Self {
            description: format!("a picture, with lines {comparative} than the paper as walls"),
            walls: clues.walls(inked.clone()).tidied(),
            inked,
        }
    }

    fn lay_out(&self, clues: &Clues) -> Layout {
        let mut layout = clues.lay_out(&self.walls, &self.inked);
        layout.draft.read_as.insert(0, self.description.clone());
        layout
    }
}

/// The reading by one grey level, which is the simplest to state and to repeat.
struct Plain<'a> {
    candidate: Candidate,
    clues: &'a Clues<'a>,
    /// Its layout and the area of its solvable floor, once they are needed.
    result: OnceCell<(Layout, Option<u32>)>,
}

impl Plain<'_> {
    fn solvable_area(&self) -> Option<u32> {
        let lay_out = || {
            let layout = self.candidate.lay_out(self.clues);
            let area = layout.solvable_area();
            (layout, area)
        };
        self.result.get_or_init(lay_out).1
    }

    fn into_layout(self) -> Layout {
        let known = self.result.into_inner().map(|(layout, _)| layout);
        known.unwrap_or_else(|| self.candidate.lay_out(self.clues))
    }
}

/// Takes the first reading that gives a maze with a way through. Mid-grey is the threshold wherever
/// it finds the same walls, and in a picture that has no outline.
pub(super) fn choose(
    colors: &Grid<Rgb>,
    contrasts: &[Contrast],
    clues: &Clues,
) -> Result<Layout, InputError> {
    let options = clues.options;
    let polarity = if options.invert {
        Polarity::Light
    } else {
        Polarity::Dark
    };
    let level = options.threshold.unwrap_or(MID_GREY);
    let plain = Plain {
        candidate: Candidate::by_grey_level(colors, level, polarity, clues),
        clues,
        result: OnceCell::new(),
    };
    if options.threshold.is_some() {
        return Ok(plain.into_layout());
    }
    let plain_walls = &plain.candidate.walls;
    // The best reading so far that has an outline, but no way through.
    let mut blocked: Option<Layout> = None;
    let mut misses_pale_lines = false;
    let mut has_crumbled = false;
    for contrast in contrasts {
        let is_likeliest = contrast.polarity == contrasts[0].polarity;
        let is_like_plain = contrast.polarity == polarity;
        for threshold in contrast.thresholds() {
            let candidate = Candidate::by_contrast(contrast, threshold, clues);
            let walls = &candidate.walls;
            let has_shadows = !contrast.is_evenly_lit && 4 * plain_walls.area() > 5 * walls.area();
            let is_plain_whole = is_like_plain && plain_walls.are_as_whole_as(walls);
            if is_plain_whole && !has_shadows && plain.solvable_area().is_some() {
                return Ok(plain.into_layout());
            }
            let layout = candidate.lay_out(clues);
            // Ends that were put on dark walls by mistake must not turn those walls into corridors,
            // and the paper round them into an outer wall.
            if !is_like_plain && !is_likeliest && clues.has_given_end() && !layout.has_margin() {
                continue;
            }
            if let Some(area) = layout.solvable_area() {
                // What passed for a shadow may be solid rock, which this reading has opened.
                let opens_rock = || plain.solvable_area().is_some_and(|plain| plain < area);
                if is_plain_whole && clues.has_given_end() && opens_rock() {
                    return Ok(plain.into_layout());
                } else if let Some(layout) = if_firm(layout, walls, contrast, threshold, clues) {
                    return Ok(layout);
                }
                has_crumbled = true;
                continue;
            }
            if is_like_plain {
                misses_pale_lines = 3 * plain_walls.length() < walls.length();
            }
            let beats_plain = is_like_plain && (has_shadows || misses_pale_lines);
            if layout.bounds.is_some() && (beats_plain || (is_likeliest && layout.has_ends())) {
                blocked = Some(layout);
            }
        }
        // The light walls of a blocked maze would be a maze with a way through, if read as floor.
        if !is_like_plain
            && contrast.is_evenly_lit
            && let Some(layout) = blocked.take_if(|layout| layout.has_ends())
        {
            return Ok(layout);
        }
    }
    let is_evenly_lit = contrasts.iter().any(|contrast| contrast.is_evenly_lit);
    match blocked {
        _ if has_crumbled && !is_evenly_lit => Err(InputError::new("some walls of the picture are too faint to be sure of")
            .remedy_with_options("use a larger or sharper picture, or give {threshold 128} or another grey level")),
        Some(_) if !misses_pale_lines && plain.solvable_area().is_some() => Ok(plain.into_layout()),
        Some(layout) => Ok(layout),
        None if misses_pale_lines || has_crumbled => Err(InputError::new("the picture has pale lines but no outline, so it is not clear what is a wall")
            .remedy_with_options("give {threshold 128} if only dark pixels are walls, or up to {threshold 250} for pale ones")),
        None => Ok(plain.into_layout()),
    }
}

/// Returns `None` if the walls are so faint that the threshold has broken them. Walls that are
/// drawn in many pieces stay as they are when the threshold rises a little, and broken ones do not.
fn if_firm(
    mut layout: Layout,
    walls: &Walls,
    contrast: &Contrast,
    threshold: u8,
    clues: &Clues,
) -> Option<Layout> {
    let ends = Region::round(layout.draft.ends.iter().flatten().copied());
    let bounds = layout
        .bounds
        .into_iter()
        .chain(ends)
        .reduce(Region::joined)?;
    let pieces = walls.count_within(bounds, layout.corridor);
    if pieces <= PIECES_OF_A_PERFECT_MAZE {
        return Some(layout);
    }
    let thinner = Candidate::by_contrast(contrast, contrast.raised(threshold), clues);
    if !contrast.is_evenly_lit {
        let cause = format!(
            "the walls are in {pieces} pieces, so the maze has loops, or a faint wall was missed"
        );
        layout
            .draft
            .warnings
            .push(InputError::new(cause).remedy("check the path on the picture"));
    }
    let now = thinner.walls.count_within(bounds, layout.corridor);
    (pieces / 2 < now && now <= pieces).then_some(layout)
}
