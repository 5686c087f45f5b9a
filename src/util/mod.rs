//! Small tools, a file each.

mod bits;
pub(crate) mod delimiter;
pub(crate) mod encoding;
mod error;
mod monitor;
mod names;
pub(crate) mod random;
mod rounding;
mod text;
pub(crate) mod threads;
pub(crate) mod union_find;
pub(crate) mod units;

pub(crate) use bits::Bits;
pub use error::InputError;
pub(crate) use error::LineIndex;
pub use monitor::Monitor;
pub use names::UnknownName;
pub(crate) use names::named_enum;
pub(crate) use rounding::{round_to, round_to_figures};
pub(crate) use text::{listed, offset_in, one_line, quote};
// This is the standard library's `Instant`, except in a browser, where the standard one panics.
pub(crate) use web_time::Instant;
