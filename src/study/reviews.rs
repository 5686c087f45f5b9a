//! A review as a file, for callers of the library.

use anyhow::ensure;

use super::export::{self, ExportError};
use crate::player::PlayerSpec;
use crate::record::Record;
use crate::review::{Report, Review};

const MAX_MISTAKES: usize = 10;

/// The review that `engine` made of `record`, as a file with this extension: `svg` or `png` for a
/// chart with diagrams of the ten worst mistakes, `html` for a page to step through, or `sgf`.
///
/// ```
/// use gomaze::record::Record;
/// use gomaze::review::Review;
/// use gomaze::study::export_review;
///
/// let record = Record::from_sgf(b"(;SZ[9]KM[7.5];B[ee];W[aa];B[cc])", 1)?;
/// let engine = "neural:playouts=10".parse()?;
/// let review = Review::new(&record, &engine, 1)?;
/// let sgf = String::from_utf8(export_review(&review, &record, &engine, "sgf")?)?;
/// assert!(sgf.contains("A9 loses"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn export_review(
    review: &Review,
    record: &Record,
    engine: &PlayerSpec,
    extension: &str,
) -> Result<Vec<u8>, ExportError> {
    export::checked(extension, &["svg", "png", "html", "sgf"], || {
        ensure!(!review.moves().is_empty(), "there are no moves to review");
        let names: Vec<&str> = record.move_names().collect();
        let mut moves = review.moves().iter();
        ensure!(
            moves.all(|one| names.get(one.number - 1) == Some(&&*one.played)),
            "the review is of another game"
        );
        Report::new(record, review, engine.0.short_name(), None, MAX_MISTAKES).encode(extension)
    })
}
