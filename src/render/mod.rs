//! One scene (stones, marks, shading), and the ways to draw it.

pub(crate) mod bars;
mod diagram;
mod explored;
pub(crate) mod field;
pub(crate) mod notes;
pub(crate) mod page;
pub(crate) mod picture;
pub(crate) mod reduced;
mod scene;
pub(crate) mod table;
mod terrain;
pub(crate) mod text;
mod theme;
pub(crate) mod thinking;
mod words;

pub(crate) use diagram::Diagram;
pub(crate) use explored::Explored;
pub(crate) use scene::{Cell, Mark, Scene};
pub(crate) use theme::{Palette, Theme};
