//! `analyze --review`.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::Args;
use crate::app::cli::console::{Console, bold};
use crate::app::cli::{Status, json};
use crate::app::engines;
use crate::app::files::{self, Output};
use crate::record::Record;
use crate::render::{bars, table};
use crate::review::{MoveReview, Report, region_of, review};

const CHART_ROWS: usize = 5;

pub(super) fn run(
    record: &Record,
    args: &Args,
    seed: u64,
    output: Option<Output>,
    console: &Console,
) -> Result<Status> {
    ensure!(
        !record.entries().is_empty(),
        "there are no moves to review; name a record, or give --moves"
    );
    let default_engines = record.game().kind().default_engines();
    let default_engine = if args.time.is_some() {
        default_engines.analyst()
    } else {
        default_engines.reviewer()
    };
    let player = args.engine.clone().unwrap_or(default_engine);
    let mut agent = player.engine(&record.position(0), seed, engines::environment())?;
    let progress = console.progress(record.entries().len() as u64, "moves".to_owned());
    let review = review(record, &mut *agent, args.time, || progress.inc(1))?;
    drop(progress);
    ensure!(
        !review.moves().is_empty(),
        "{} gives no scores to review by; use neural, mcts, alphabeta, or an engine with kata-analyze or lz-analyze",
        player.short_name()
    );
    let report = Report::new(
        record,
        &review,
        player.short_name(),
        args.side,
        args.top.into(),
    );

    if let Some(output) = &output {
        console.export("analyze", output, report.encode(&output.extension())?)?;
    }
    if args.json {
        let moves: Vec<_> = review.moves().iter().map(describe).collect();
        let mistakes: Vec<_> = report.mistakes.iter().copied().map(describe).collect();
        let noise = json::number(review.noise);
        console.json(&json!({"engine": player.to_string(), "seed": seed, "moves": moves, "mistakes": mistakes, "noise": noise}))?;
    } else {
        console.line(format!(
            "{}. Engine: {}. Seed {seed}.\n",
            bold(record.game().title()),
            report.engine
        ))?;
        if let Some(region) = region_of(record).filter(|_| player.keeps_to_a_region()) {
            let corners = region.name(record.game().board_size());
            console.line(format!("The search keeps to the problem, in {corners}.\n"))?;
        }
        print(&report, console)?;
        console.lines(output.map(|output| format!("Wrote {}.", files::label(output.path()))))?;
    }
    Ok(Status::Done)
}

fn print(report: &Report, console: &Console) -> Result<()> {
    console.line(bold(format!("By move: {}", report.scale())))?;
    let scores: Vec<f64> = report
        .review
        .moves()
        .iter()
        .map(|reviewed| reviewed.lead.unwrap_or(reviewed.score))
        .collect();
    console.lines(bars::chart(
        &scores,
        report.charts_a_win_rate(),
        console.width,
        CHART_ROWS,
        console.theme.is_ascii(),
    ))?;
    if report.mistakes.is_empty() {
        console.line(format!("\n{}.", report.heading()))?;
    } else {
        console.line(format!("\n{}", bold(report.heading())))?;
        let (headings, rows) = report.table();
        console.table(table::layout(&headings, rows))?;
    }
    report
        .noise_note()
        .iter()
        .try_for_each(|note| console.prose(note))
}

fn describe(reviewed: &MoveReview) -> Value {
    json::without_nulls(json!({
        "number": reviewed.number,
        "color": reviewed.color.name(),
        "move": reviewed.played,
        "best": reviewed.best(),
        "score": json::number(reviewed.score),
        "loss": json::number(reviewed.loss),
        "lead": reviewed.lead.map(json::number),
        "points_lost": reviewed.points_lost.map(json::number),
    }))
}
