//! The scale of a map of the real world.

use std::fmt;

/// The metres from one point to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Resolution(f64);

// The value is never NaN, so it always equals itself.
impl Eq for Resolution {}

impl Resolution {
    pub fn new(metres: f64) -> Option<Self> {
        (metres.is_finite() && metres > 0.0).then_some(Self(metres))
    }

    pub fn metres(self, points: f64) -> f64 {
        points * self.0
    }
}

impl fmt::Display for Resolution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
