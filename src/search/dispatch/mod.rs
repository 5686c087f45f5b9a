//! Connects a [`Method`](super::Method) to the code that runs it.
//!
//! `tables.rs` and `static_tables.rs` hold what is computed before the first query. `plain.rs` can run
//! every method. `tuned.rs` runs the common ones faster, with the same results.

pub(super) mod plain;
pub(super) mod static_tables;
pub(super) mod tables;
pub(super) mod tuned;
