//! Code that examines a search or its result. No search depends on it.

pub(super) mod audit;
pub(crate) mod marking;
#[cfg(feature = "pages")]
pub(crate) mod timeline;
pub(crate) mod trace;
