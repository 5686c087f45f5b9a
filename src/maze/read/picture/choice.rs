//! Chooses among the ways to read a picture.

use super::candidate::{Agreement, Candidate, Plain};
use super::color::Rgb;
use super::layout::{Clues, Layout, PIECES_OF_A_PERFECT_MAZE};
use super::threshold::{Contrast, Polarity};
use super::walls::Walls;
use crate::board::Grid;
use crate::maze::ReadOptions;
use crate::util::InputError;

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

/// Takes the first reading that gives a maze with a way through. Mid-grey is the threshold wherever
/// it finds the same walls, and in a picture that has no outline.
pub(super) fn choose(colors: &Grid<Rgb>, contrasts: &[Contrast], clues: &Clues) -> Layout {
    let plain = Plain::new(colors, clues);
    if clues.options.threshold.is_some() {
        return plain.into_layout();
    }
    // The best reading so far that has an outline, but no way through.
    let mut blocked: Option<Layout> = None;
    let mut agreement = Agreement::Same;
    let mut crumbled = None;
    for contrast in contrasts {
        let is_likeliest = contrast.polarity == contrasts[0].polarity;
        let is_like_plain = contrast.polarity == plain.polarity;
        if is_like_plain {
            agreement = plain.agreement_with(contrast);
            if agreement == Agreement::Same && plain.is_solvable() {
                return plain.into_layout();
            } else if agreement == Agreement::Same {
                continue;
            }
        }
        for threshold in contrast.thresholds() {
            let candidate = Candidate::by_contrast(contrast, threshold, clues).tidied();
            let mut layout = candidate.lay_out(clues);
            // Ends that were put on dark walls by mistake must not turn those walls into corridors,
            // and the paper round them into an outer wall.
            if !is_like_plain && !is_likeliest && clues.has_given_end() && !layout.has_margin() {
                continue;
            }
            if !layout.is_solvable() {
                let beats_plain =
                    is_like_plain && agreement >= Agreement::Shadows && layout.bounds.is_some();
                if beats_plain || (is_likeliest && layout.has_ends_inside()) {
                    blocked = Some(layout);
                }
            } else if is_like_plain
                && agreement != Agreement::Shadows
                && plain.stands_for(&candidate)
            {
                return plain.into_layout();
            } else if is_firm(&mut layout, &candidate.walls, contrast, threshold, clues) {
                return layout;
            } else {
                crumbled = Some(layout);
            }
        }
        // The light walls of a blocked maze would be a maze with a way through, if read as floor.
        if !is_like_plain
            && contrast.is_evenly_lit
            && let Some(layout) = blocked.take_if(|layout| layout.has_ends_inside())
        {
            return layout;
        }
    }
    let with_doubt = |mut layout: Layout, cause: &str, remedy: &str| {
        layout.draft.doubt = Some(InputError::new(cause).remedy_with_options(remedy));
        layout
    };
    match (crumbled, blocked, agreement) {
        (.., Agreement::Same) if plain.joins_the_ends() => plain.into_layout(),
        (Some(layout), ..) => with_doubt(
            layout,
            "some walls of the picture are too faint to be sure of",
            "crop it to the maze, take a sharper one, or give {threshold N} for the grey level below which a pixel is a wall",
        ),
        (.., Agreement::Close) if plain.joins_the_ends() => plain.into_layout(),
        (_, Some(layout), _) => layout,
        (.., Agreement::PaleLines) => with_doubt(
            plain.into_layout(),
            "the picture has pale lines but no outline, so it is not clear what is a wall",
            "give {threshold 128} if only dark pixels are walls, or up to {threshold 250} for pale ones",
        ),
        _ => plain.into_layout(),
    }
}

/// Whether the threshold has left the walls whole. Walls that are drawn in many pieces stay as they
/// are when it rises a little, and faint ones break further. Adds a warning if it cannot be sure.
fn is_firm(
    layout: &mut Layout,
    walls: &Walls,
    contrast: &Contrast,
    threshold: u8,
    clues: &Clues,
) -> bool {
    let count = |walls: &Walls| {
        layout
            .bounds
            .map_or(0, |bounds| walls.count_within(bounds, layout.corridor))
    };
    let pieces = count(walls);
    if pieces <= PIECES_OF_A_PERFECT_MAZE {
        return true;
    }
    let now = count(
        &Candidate::by_contrast(contrast, contrast.raised(threshold), clues)
            .tidied()
            .walls,
    );
    let is_firm = pieces / 2 < now && now <= pieces + pieces / 8;
    if is_firm && !contrast.is_evenly_lit {
        let cause = format!(
            "the walls are in {pieces} pieces, so the maze has loops, or a faint wall was missed"
        );
        layout
            .draft
            .warnings
            .push(InputError::new(cause).remedy("check the path on the picture"));
    }
    is_firm
}
