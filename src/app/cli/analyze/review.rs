//! `analyze --review`.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::Args;
use crate::app::cli::console::{Console, bold};
use crate::app::cli::{Status, json};
use crate::app::engines;
use crate::app::files::Output;
use crate::record::Record;
use crate::render::picture::chart::{Chart, Series};
use crate::render::{bars, table};
use crate::session::{Verdict, review};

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
    let roster = record.game().kind().roster();
    let usual = if args.time.is_some() { roster.analyst() } else { roster.reviewer() };
    let player = args.engine.clone().unwrap_or(usual);
    let mut agent = player.engine(&record.position(0), seed, engines::staging())?;
    let progress = console.progress(record.entries().len() as u64, "moves".to_owned());
    let verdicts = review(record, &mut *agent, args.time, || progress.inc(1))?;
    drop(progress);
    ensure!(
        !verdicts.is_empty(),
        "{} gives no scores to review by; use alphabeta, mcts, or an engine with kata-analyze or lz-analyze",
        player.short_name()
    );
    let mut mistakes: Vec<&Verdict> = verdicts
        .iter()
        .filter(|verdict| verdict.loss > 0.0 && verdict.played != verdict.best)
        .collect();
    mistakes.sort_by(|a, b| b.loss.total_cmp(&a.loss));
    mistakes.truncate(args.top.into());

    let is_win_rate = verdicts[0].is_win_rate;
    let (scale, cost) = match is_win_rate {
        true => ("Black's win rate", ">Win rate lost"),
        false => ("Black's score", ">Score lost"),
    };
    if let Some(output) = output {
        let place = |verdict: &Verdict| {
            (verdict.number as f64, verdict.score + if is_win_rate { 50.0 } else { 0.0 })
        };
        let points = verdicts.iter().map(place).collect();
        let line =
            Series { name: player.short_name(), points, is_joined: true, ..Series::default() };
        let points = mistakes.iter().copied().map(place).collect();
        let series =
            vec![line, Series { name: "worst mistakes".to_owned(), points, ..Series::default() }];
        let y_tick: fn(f64) -> String =
            if is_win_rate { |rate| format!("{rate} %") } else { |score| score.to_string() };
        let title = record.game().title();
        let chart =
            Chart { title, x_label: "move", y_label: scale, y_tick, finest: (1.0, 1.0), series };
        console.export("analyze", &output, chart.draw().encode(&output.extension())?)?;
    }
    if args.json {
        let (moves, mistakes): (Vec<_>, Vec<_>) =
            (verdicts.iter().map(describe).collect(), mistakes.into_iter().map(describe).collect());
        console.json(&json!({"engine": player.to_string(), "seed": seed, "moves": moves, "mistakes": mistakes}))?;
        return Ok(Status::Done);
    }

    console.line(format!(
        "{}. Engine: {}. Seed {seed}.\n",
        bold(record.game().title()),
        player.short_name()
    ))?;
    console.line(bold(format!("By move: {scale}")))?;
    let scores: Vec<f64> = verdicts.iter().map(|verdict| verdict.score).collect();
    console.lines(bars::chart(
        &scores,
        is_win_rate,
        console.width,
        CHART_ROWS,
        console.theme.is_ascii(),
    ))?;
    if mistakes.is_empty() {
        console.line("\nThe engine found no mistake.")?;
        return Ok(Status::Done);
    }
    console.line(format!("\n{}", bold("Worst mistakes")))?;
    let row = |verdict: &&Verdict| {
        let Verdict { number, color, played, best, loss, .. } = (*verdict).clone();
        vec![
            number.to_string(),
            color.title().to_owned(),
            played,
            best,
            format!("{loss:.0}{}", if verdict.is_win_rate { " %" } else { "" }),
        ]
    };
    console.table(table::layout(
        &[">Move", "Player", "Played", "Better", cost],
        mistakes.iter().map(row),
    ))?;
    Ok(Status::Done)
}

fn describe(verdict: &Verdict) -> Value {
    json!({
        "number": verdict.number,
        "color": verdict.color.name(),
        "move": verdict.played,
        "best": verdict.best,
        "score": json::number(verdict.score),
        "loss": json::number(verdict.loss),
    })
}
