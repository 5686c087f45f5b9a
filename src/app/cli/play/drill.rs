//! `play --drill`.

use anyhow::{Result, ensure};

use super::{Args, train};
use crate::app::cli::analyze::review::review_with_progress;
use crate::app::cli::{Console, Status, args};
use crate::record::Record;
use crate::render::table::counted;
use crate::review::{Report, persons_side};

pub(super) fn run(record: &Record, args: &Args, console: &Console) -> Result<Status> {
    let kind = record.game().kind();
    ensure!(
        record.game().ends_by_agreement(),
        "--drill is for Go, not {kind}"
    );
    ensure!(
        !record.entries().is_empty(),
        "the record has no moves to drill"
    );
    ensure!(
        record.tolerance().is_none(),
        "this file holds the problems already; load it without --drill"
    );
    let reviewer = args
        .analyst
        .clone()
        .unwrap_or_else(|| kind.default_engines().reviewer());
    let seed = args::seed_or_draw(args.seed);
    let moves = counted(record.entries().len() as u64, "move");
    console.line(format!(
        "Reviewing {moves} with {}. Seed {seed}.",
        reviewer.short_name()
    ))?;
    let review = review_with_progress(record, &reviewer, seed, None, console)?;
    let side = args.side.or_else(|| persons_side(record));
    let report = Report::new(record, &review, reviewer.short_name(), side, usize::MAX);
    for (_, advice) in report.advice() {
        console.prose(&advice)?;
    }
    console.line("")?;
    match report.first_problem() {
        Some(problem) => train(problem, args.plain, console),
        None => console.lines(report.noise_note()).map(|()| Status::Done),
    }
}
