//! The ways to tell a picture's walls from its paper, and how they compare.

use std::cell::OnceCell;

use super::color::{Rgb, luma, scattered};
use super::layout::{Clues, Layout};
use super::threshold::{self, Contrast, Polarity};
use super::walls::Walls;
use crate::board::Grid;
use crate::maze::Tile;

/// The grey level between black and white.
const MID_GREY: u8 = 128;
const MAX_BORDERLINE: usize = 20;

/// The walls at one threshold.
pub(super) struct Candidate {
    description: String,
    /// The walls with the marks still among them.
    inked: Grid<Tile>,
    pub walls: Walls,
}

impl Candidate {
    fn new(inked: Grid<Tile>, rule: &str, clues: &Clues) -> Self {
        Self {
            description: format!("a picture, with {rule} as walls"),
            walls: clues.walls(inked.clone()),
            inked,
        }
    }

    pub fn by_contrast(contrast: &Contrast, threshold: u8, clues: &Clues) -> Self {
        let rule = format!("lines {} than the paper", contrast.polarity.comparative());
        Self::new(contrast.walls(threshold), &rule, clues)
    }

    pub fn tidied(self) -> Self {
        Self {
            walls: self.walls.tidied(),
            ..self
        }
    }

    pub fn lay_out(&self, clues: &Clues) -> Layout {
        let mut layout = clues.lay_out(&self.walls, &self.inked);
        layout.draft.read_as.insert(0, self.description.clone());
        layout
    }
}

/// How the walls by a grey level compare with those by contrast, from the best case to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Agreement {
    /// They differ only in their thickness, or by pale patches such as furniture.
    Same,
    /// The grey level breaks some walls, or misses some.
    Close,
    /// It takes shadows for walls.
    Shadows,
    /// It misses most of the lines.
    PaleLines,
}

/// The reading by one grey level, which is the simplest to state and to repeat.
pub(super) struct Plain<'a> {
    pub polarity: Polarity,
    candidate: Candidate,
    clues: &'a Clues<'a>,
    /// How many of some thousands of pixels are near that level. Soft edges make a few, and paper
    /// that fades into a shadow makes many.
    borderline: usize,
    layout: OnceCell<Layout>,
}

impl<'a> Plain<'a> {
    pub fn new(colors: &Grid<Rgb>, clues: &'a Clues) -> Self {
        let polarity = if clues.options.invert {
            Polarity::Light
        } else {
            Polarity::Dark
        };
        let level = clues.options.threshold.unwrap_or(MID_GREY);
        let rule = format!("pixels {} than {level}", polarity.comparative());
        let near = scattered(colors.size(), 4000)
            .filter(|&point| luma(colors[point]).abs_diff(level) < 10);
        Self {
            polarity,
            candidate: Candidate::new(
                threshold::by_grey_level(colors, level, polarity),
                &rule,
                clues,
            ),
            clues,
            borderline: near.count(),
            layout: OnceCell::new(),
        }
    }

    pub fn agreement_with(&self, contrast: &Contrast) -> Agreement {
        let walls = &self.candidate.walls;
        let at = |threshold| Candidate::by_contrast(contrast, threshold, self.clues).walls;
        let clear = at(contrast.clear_threshold());
        if self.borderline > MAX_BORDERLINE
            && !contrast.is_evenly_lit
            && 4 * walls.area() > 5 * clear.area()
        {
            return Agreement::Shadows;
        }
        // In noise, the contrast is blurred, which joins walls that are truly apart.
        let is_two_tone = self.borderline == 0 && !contrast.is_evenly_lit;
        let faint_length = at(contrast.thresholds()[0]).length();
        if 3 * walls.length() < clear.length() || (walls.area() == 0 && faint_length > 0) {
            Agreement::PaleLines
        } else if (is_two_tone || walls.are_as_whole_as(&clear))
            && 3 * walls.length() >= 2 * faint_length
        {
            Agreement::Same
        } else {
            Agreement::Close
        }
    }

    /// Whether it has the same walls as a solvable candidate, and a way through too.
    pub fn stands_for(&self, other: &Candidate) -> bool {
        self.candidate.walls.are_as_whole_as(&other.walls) && self.is_solvable()
    }

    pub fn is_solvable(&self) -> bool {
        self.layout().is_solvable()
    }

    pub fn joins_the_ends(&self) -> bool {
        self.layout().floor_between_the_ends().is_some()
    }

    fn layout(&self) -> &Layout {
        self.layout
            .get_or_init(|| self.candidate.lay_out(self.clues))
    }

    pub fn into_layout(self) -> Layout {
        let known = self.layout.into_inner();
        known.unwrap_or_else(|| self.candidate.lay_out(self.clues))
    }
}
