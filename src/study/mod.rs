//! Searches run for people to look at.
//!
//! A [`Race`] compares searches on a maze, a [`Grade`] marks a path, and [`LifeAndDeath`] solves a Go
//! problem. Each can say what it found in words. A [`BoardView`] draws a maze or a position.

#[cfg(feature = "cli")]
pub(crate) mod baseline;
mod board_view;
mod centre_line;
mod comparison;
pub(crate) mod diagrams;
pub(crate) mod export;
pub(crate) mod grade;
#[cfg(feature = "cli")]
pub(crate) mod graphs;
mod maze_editor;
mod means;
pub(crate) mod page;
mod race;
mod replay;
mod reviews;
mod solved;
pub(crate) mod summary;
mod timing;
#[cfg(feature = "cli")]
mod trial;
pub(crate) mod tsumego;

pub use board_view::BoardView;
pub use export::{ExportError, Label, PictureOptions};
pub use grade::{Coordinates, Grade, Verdict};
pub use race::{Race, RaceResult};
pub use reviews::export_review;
pub use tsumego::{LifeAndDeath, Question, QuestionError};

pub(crate) use comparison::{Comparison, OptimumSource, Run};
pub(crate) use maze_editor::MazeEditor;
pub(crate) use means::{Mean, Means, Measure, RunStats};
pub(crate) use replay::Replay;
pub(crate) use solved::Solved;
#[cfg(feature = "cli")]
pub(crate) use trial::{Answer, BaselineTrial, Trial};

use crate::maze::Maze;
use crate::render::Explored;
use crate::search::{Algorithm, Variant};

fn unexplored(maze: &Maze, variant: &Variant, keeps_costs: bool) -> Explored {
    Explored::new(maze.size(), keeps_costs, jumps(variant))
}

/// Whether a point can be far from the one that it was reached from.
fn jumps(variant: &Variant) -> bool {
    matches!(
        variant.algorithm(),
        Algorithm::Jps | Algorithm::JpsPlus | Algorithm::Hierarchy
    )
}
