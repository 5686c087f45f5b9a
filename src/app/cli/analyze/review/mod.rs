//! `analyze --review`.

mod export;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::Args;
use crate::app::cli::console::{Console, bold};
use crate::app::cli::{Status, json};
use crate::app::engines;
use crate::app::files::{self, Output};
use crate::board::Color;
use crate::record::Record;
use crate::render::{bars, table};
use crate::session::{Review, Verdict, review};

const CHART_ROWS: usize = 5;

/// A review, and the mistakes that are to be shown.
struct Report<'a> {
    record: &'a Record,
    review: &'a Review,
    mistakes: Vec<&'a Verdict>,
    engine: String,
}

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
    let roster = record.game().kind().roster();
    let usual = if args.time.is_some() { roster.analyst() } else { roster.reviewer() };
    let player = args.engine.clone().unwrap_or(usual);
    let mut agent = player.engine(&record.position(0), seed, engines::staging())?;
    let progress = console.progress(record.entries().len() as u64, "moves".to_owned());
    let review = review(record, &mut *agent, args.time, || progress.inc(1))?;
    drop(progress);
    ensure!(
        !review.verdicts.is_empty(),
        "{} gives no scores to review by; use neural, mcts, alphabeta, or an engine with kata-analyze or lz-analyze",
        player.short_name()
    );
    let mut mistakes = review.mistakes(args.side);
    mistakes.truncate(args.top.into());
    let report = Report { record, review: &review, mistakes, engine: player.short_name() };

    if let Some(output) = &output {
        let bytes = match output.extension().as_str() {
            "sgf" => report.annotated(args.side).to_sgf().into_bytes(),
            ending => report.picture().encode(ending)?,
        };
        console.export("analyze", output, bytes)?;
    }
    if args.json {
        let (moves, mistakes): (Vec<_>, Vec<_>) = (
            review.verdicts.iter().map(describe).collect(),
            report.mistakes.iter().copied().map(describe).collect(),
        );
        let noise = json::number(review.noise);
        console.json(&json!({"engine": player.to_string(), "seed": seed, "moves": moves, "mistakes": mistakes, "noise": noise}))?;
    } else {
        console.line(format!(
            "{}. Engine: {}. Seed {seed}.\n",
            bold(record.game().title()),
            report.engine
        ))?;
        report.print(args.side, console)?;
        console.lines(output.map(|output| format!("Wrote {}.", files::label(output.path()))))?;
    }
    Ok(Status::Done)
}

impl Report<'_> {
    fn counts_points(&self) -> bool {
        self.review.verdicts[0].lead.is_some()
    }

    /// The chart is of the lead if that is known, and is then no win rate.
    fn charts_a_win_rate(&self) -> bool {
        self.review.is_win_rate && !self.counts_points()
    }

    fn scale(&self) -> &'static str {
        match (self.counts_points(), self.review.is_win_rate) {
            (true, _) => "Black's lead in points",
            (false, true) => "Black's win rate",
            (false, false) => "Black's score",
        }
    }

    /// A cost with its unit.
    fn cost(&self, cost: f64) -> String {
        match (self.counts_points(), self.review.is_win_rate) {
            (true, _) => format!("{cost:.1} points"),
            (false, true) => format!("{cost:.0} % of win rate"),
            (false, false) => format!("{cost:.0}"),
        }
    }

    fn print(&self, side: Option<Color>, console: &Console) -> Result<()> {
        console.line(bold(format!("By move: {}", self.scale())))?;
        let scores: Vec<f64> = self
            .review
            .verdicts
            .iter()
            .map(|verdict| verdict.lead.unwrap_or(verdict.score))
            .collect();
        console.lines(bars::chart(
            &scores,
            self.charts_a_win_rate(),
            console.width,
            CHART_ROWS,
            console.theme.is_ascii(),
        ))?;
        let whose = side.map_or(String::new(), |side| format!(" by {}", side.title()));
        if self.mistakes.is_empty() {
            console.line(format!("\nThe engine found no mistake{whose}."))?;
        } else {
            console.line(format!("\n{}", bold(format!("Worst mistakes{whose}"))))?;
            console.table(self.table())?;
        }
        if self.review.noise > 0.0 {
            console.prose(&format!(
                "A loss of up to {} may be only noise, and is not named.",
                self.cost(self.review.noise)
            ))?;
        }
        Ok(())
    }

    fn table(&self) -> Vec<String> {
        let (loss, unit) =
            if self.review.is_win_rate { (">Win rate lost", " %") } else { (">Score lost", "") };
        let points = self.counts_points().then_some(">Points lost");
        let headings: Vec<&str> = [">Move", "Player", "Played", "Better"]
            .into_iter()
            .chain(points)
            .chain([loss])
            .collect();
        let row = |verdict: &&Verdict| {
            let cells = [
                verdict.number.to_string(),
                verdict.color.title().to_owned(),
                verdict.played.clone(),
                verdict.best().to_owned(),
            ];
            let points = verdict.points_lost.map(|points| format!("{points:.1}"));
            cells.into_iter().chain(points).chain([format!("{:.0}{unit}", verdict.loss)]).collect()
        };
        table::layout(&headings, self.mistakes.iter().map(row))
    }
}

fn describe(verdict: &Verdict) -> Value {
    json::without_nulls(json!({
        "number": verdict.number,
        "color": verdict.color.name(),
        "move": verdict.played,
        "best": verdict.best(),
        "score": json::number(verdict.score),
        "loss": json::number(verdict.loss),
        "lead": verdict.lead.map(json::number),
        "points_lost": verdict.points_lost.map(json::number),
    }))
}
