//! One scene (stones, marks, shading), and the ways to draw it.

pub(crate) mod bars;
pub(crate) mod chart;
mod drawing;
pub(crate) mod figure;
mod pixels;
pub(crate) mod raster;
mod scene;
mod svg;
pub(crate) mod table;
pub(crate) mod text;
mod theme;
pub(crate) mod thinking;

pub(crate) use scene::{Cell, Mark, Scene};
pub(crate) use theme::{Palette, Theme};
