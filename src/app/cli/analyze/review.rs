//! `analyze --review`.

use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::Args;
use crate::app::cli::console::{Console, bold};
use crate::app::cli::{Status, args, json};
use crate::app::engines;
use crate::app::files::{self, Output};
use crate::board::Size;
use crate::record::Record;
use crate::render::{bars, notes, table};
use crate::review::{Mistake, MoveReview, Reason, Report, Review, region_of, review};
use crate::session::Player;
use crate::util::threads;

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
    ensure!(
        args.problems.is_none() || record.game().ends_by_agreement(),
        "--problems is for Go, not {}",
        record.game().kind()
    );
    let problems = args
        .problems
        .as_deref()
        .map(|path| args::output(path, &["sgf"]))
        .transpose()?;
    let default_engines = record.game().kind().default_engines();
    let default_engine = if args.time.is_some() {
        default_engines.analyst()
    } else {
        default_engines.reviewer()
    };
    let player = args.engine.clone().unwrap_or(default_engine);
    let review = review_with_progress(record, &player, seed, args.time, console)?;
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
    let problems = problems.filter(|_| {
        if report.mistakes.is_empty() {
            console.warn("there are no mistakes to make problems of, so --problems writes nothing");
        }
        !report.mistakes.is_empty()
    });
    if let Some(problems) = &problems {
        console.export("analyze", problems, report.problems())?;
    }
    if args.json {
        let size = record.game().board_size();
        let moves: Vec<_> = review.moves().iter().map(describe).collect();
        let mistakes = report
            .mistakes
            .iter()
            .map(|mistake| describe_mistake(mistake, size));
        let advice = report
            .advice()
            .into_iter()
            .map(|(color, text)| (color.name().to_owned(), json!(text)));
        console.json(&json!({
            "engine": player.to_string(),
            "seed": seed,
            "moves": moves,
            "mistakes": mistakes.collect::<Value>(),
            "noise": json::number(review.noise),
            "advice": Value::Object(advice.collect()),
        }))?;
    } else {
        let pairing = notes::pairing(record).map(|pairing| format!("{pairing}."));
        let game = format!("{}.", bold(record.game().title()));
        let engine = format!("Engine: {}. Seed {seed}.", report.engine);
        let heading = [Some(game), pairing, report.result(), Some(engine)];
        console.prose(&heading.into_iter().flatten().collect::<Vec<_>>().join(" "))?;
        console.line("")?;
        if let Some(region) = region_of(record).filter(|_| player.keeps_to_a_region()) {
            let corners = region.name(record.game().board_size());
            console.line(format!("The search keeps to the problem, in {corners}.\n"))?;
        }
        print(&report, console)?;
        let written = output.iter().chain(&problems);
        console.lines(written.map(|output| format!("Wrote {}.", files::label(output.path()))))?;
    }
    Ok(Status::Done)
}

/// Reviews a record that has moves, with a progress bar. `time` limits each search.
pub(in crate::app::cli) fn review_with_progress(
    record: &Record,
    player: &Player,
    seed: u64,
    time: Option<Duration>,
    console: &Console,
) -> Result<Review> {
    let mut agent = player.engine(&record.position(0), seed, engines::environment())?;
    let progress = console.progress(record.entries().len() as u64, "moves".to_owned());
    let threads = player.threads().unwrap_or_else(threads::cores);
    let review = review(record, &mut *agent, time, threads, || progress.inc(1))?;
    ensure!(
        !review.moves().is_empty(),
        "{} gives no scores to review by; use neural, mcts, alphabeta, or an engine with kata-analyze or lz-analyze",
        player.short_name()
    );
    Ok(review)
}

fn print(report: &Report, console: &Console) -> Result<()> {
    for (_, advice) in report
        .advice()
        .into_iter()
        .filter(|_| !report.mistakes.is_empty())
    {
        console.prose(&advice)?;
        console.line("")?;
    }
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
    for mistake in &report.mistakes {
        if let Some(reasons) = report.reasons(mistake) {
            let punishment = mistake.first.punishment().join(" ");
            console.line("")?;
            console.prose(&format!("{reasons} The punishment is {punishment}."))?;
        }
    }
    console.lines(report.noise_note().map(|_| String::new()))?;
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

fn describe_mistake(mistake: &Mistake, size: Size) -> Value {
    let reason = |reason: &Reason| {
        let stones: Vec<String> = reason
            .stones
            .iter()
            .map(|&stone| size.name(stone))
            .collect();
        json!({"kind": reason.kind.name(), "stones": stones, "text": reason.text})
    };
    let story = json!({
        "numbers": mistake.numbers,
        "reasons": mistake.first.reasons().iter().map(reason).collect::<Value>(),
        "punishment": mistake.first.punishment(),
    });
    json::joined(describe(&mistake.first), story)
}
