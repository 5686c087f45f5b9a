//! The report on two players.

use anyhow::Result;
use serde_json::{Value, json};

use super::{elo_json, running_score, times};
use crate::app::cli::{Console, json};
use crate::app::matches::{Match, PairingStats, Score, Standing};
use crate::rating::Sprt;
use crate::render::table::{self, counted};

/// The 95 % interval of A's lead in Elo. It is infinite at both ends if the games are not reliable.
fn interval(stats: &PairingStats) -> (f64, f64) {
    if stats.is_reliable() {
        stats.trial_counts().elo_interval()
    } else {
        (f64::NEG_INFINITY, f64::INFINITY)
    }
}

/// The stronger side, 0 for A and 1 for B, if the games show one.
fn stronger(stats: &PairingStats) -> Option<usize> {
    let (low, high) = interval(stats);
    [low > 0.0, high < 0.0]
        .iter()
        .position(|&is_shown| is_shown)
}

fn games(score: Score) -> Value {
    json!({"wins": score.wins, "losses": score.losses, "draws": score.draws})
}

/// The JSON keys that every pairing has, in a match or in a tournament.
pub(super) fn describe_pairing([a, b]: [String; 2], stats: &PairingStats) -> Value {
    let (low, high) = interval(stats);
    let score = stats.score();
    json!({
        "a": a,
        "b": b,
        "games": score.games(),
        "wins": score.wins,
        "losses": score.losses,
        "draws": score.draws,
        "elo": stats.is_reliable().then(|| elo_json(stats.trial_counts().elo())),
        "elo_low": elo_json(low),
        "elo_high": elo_json(high),
        "stronger": stronger(stats).map(|side| ["a", "b"][side]),
        "trials": stats.trial_counts().0.map(json::number),
        "as_black": games(stats.by_color[0]),
        "as_white": games(stats.by_color[1]),
    })
}

pub(super) fn describe(contest: &Match, standing: &Standing) -> Value {
    let stats = &standing.pairing_stats[0];
    let thinking_time = &standing.thinking_time;
    let rest = json!({
        "a_seconds_per_move": thinking_time[0].seconds_per_move(),
        "b_seconds_per_move": thinking_time[1].seconds_per_move(),
        "a_cpu_seconds_per_move": thinking_time[0].cpu_seconds_per_move(),
        "b_cpu_seconds_per_move": thinking_time[1].cpu_seconds_per_move(),
        "sprt": contest.sprt.map(|sprt| json!({
            "llr": sprt.llr(stats.trial_counts()),
            "accepted": contest.accepts_high(standing).map(|is_high| if is_high { "elo1" } else { "elo0" }),
        })),
    });
    json::joined(
        describe_pairing([0, 1].map(|side| contest.players[side].to_string()), stats),
        rest,
    )
}

pub(super) fn print(contest: &Match, standing: &Standing, console: &Console) -> Result<()> {
    let stats = &standing.pairing_stats[0];
    let score = stats.score();
    let [black, white] = stats.by_color;
    let wins = [
        [score.wins, black.wins, white.wins],
        [score.losses, white.losses, black.losses],
    ];
    // The sentences use the players' names, because a bare "B" would read as Black.
    let name = |side: usize| contest.players[side].short_name();
    let rows = (0..2).map(|side| {
        [format!("{}  {}", ["A", "B"][side], name(side))]
            .into_iter()
            .chain(wins[side].map(|wins| wins.to_string()))
            .chain(times(standing, side))
            .collect()
    });
    console.table(table::layout(
        &[
            "Player",
            ">Wins",
            ">As Black",
            ">As White",
            ">Per move",
            ">CPU",
        ],
        rows,
    ))?;

    let (low, high) = interval(stats);
    let elo = match (low.is_finite(), high.is_finite()) {
        (true, true) => {
            format!(
                ": {:+.0} Elo (95 % interval {low:+.0} to {high:+.0})",
                stats.trial_counts().elo()
            )
        }
        (true, false) => format!(": at least {low:+.0} Elo (95 %)"),
        (false, true) => format!(": at most {high:+.0} Elo (95 %)"),
        (false, false) => String::new(),
    };
    console.line(format!(
        "\n{} scored {}, {}{elo}.",
        name(0),
        running_score(score),
        table::percent(score.share())
    ))?;
    if !standing.forfeits.is_empty() {
        console.line(format!(
            "{} ended in a forfeit.",
            counted(standing.forfeits.len() as u64, "game")
        ))?;
    }
    let remedy = if 2 * stats.repeats > score.games() {
        "they need more openings"
    } else {
        "--games adds more"
    };
    console.prose(&match stronger(stats) {
        Some(side) => format!("{} is stronger than {}.", name(side), name(1 - side)),
        None if stats.is_reliable() => {
            format!("These games do not show which is stronger; {remedy}.")
        }
        None if stats.unplayed < score.games() => {
            "There is no verdict, as these players repeat themselves; give --opening N.".to_owned()
        }
        None => "There is no verdict, as neither player got to move.".to_owned(),
    })?;
    let Some(sprt) = contest.sprt.filter(|_| stats.is_reliable()) else {
        return Ok(());
    };
    let verdict = match contest.accepts_high(standing) {
        Some(true) => format!("accepts {:+} Elo rather than {:+}", sprt.high, sprt.low),
        Some(false) => format!("accepts {:+} Elo rather than {:+}", sprt.low, sprt.high),
        None => format!("is undecided; {remedy}"),
    };
    console.line(format!(
        "SPRT: LLR {:.2} (bounds ±{:.2}), which {verdict}.",
        sprt.llr(stats.trial_counts()),
        Sprt::BOUND
    ))
}
