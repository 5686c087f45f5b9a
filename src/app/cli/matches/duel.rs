//! The report on two players.

use anyhow::Result;
use serde_json::{Value, json};

use super::{elo_json, running_score, times};
use crate::app::cli::{Console, json};
use crate::app::matches::{Duel, Match, Score, Standing};
use crate::rating::Sprt;
use crate::render::table::{self, counted};

/// Open at both ends if the games are not to be trusted.
fn interval(duel: &Duel) -> (f64, f64) {
    if duel.is_sound() {
        duel.evidence().elo_interval()
    } else {
        (f64::NEG_INFINITY, f64::INFINITY)
    }
}

/// The stronger side, 0 for A and 1 for B, if the games show one.
fn stronger(duel: &Duel) -> Option<usize> {
    let (low, high) = interval(duel);
    [low > 0.0, high < 0.0]
        .iter()
        .position(|&is_shown| is_shown)
}

fn games(score: Score) -> Value {
    json!({"wins": score.wins, "losses": score.losses, "draws": score.draws})
}

/// What every pairing has, in a match or in a tournament.
pub(super) fn describe_pairing([a, b]: [String; 2], duel: &Duel) -> Value {
    let ((low, high), score) = (interval(duel), duel.score());
    json!({
        "a": a,
        "b": b,
        "games": score.games(),
        "wins": score.wins,
        "losses": score.losses,
        "draws": score.draws,
        "elo": duel.is_sound().then(|| elo_json(duel.evidence().elo())),
        "elo_low": elo_json(low),
        "elo_high": elo_json(high),
        "stronger": stronger(duel).map(|side| ["a", "b"][side]),
        "trials": duel.evidence().0.map(json::number),
        "as_black": games(duel.by_color[0]),
        "as_white": games(duel.by_color[1]),
    })
}

pub(super) fn describe(contest: &Match, standing: &Standing) -> Value {
    let (duel, work) = (&standing.duels[0], &standing.work);
    let rest = json!({
        "a_seconds_per_move": work[0].seconds_per_move(),
        "b_seconds_per_move": work[1].seconds_per_move(),
        "a_cpu_seconds_per_move": work[0].cpu_seconds_per_move(),
        "b_cpu_seconds_per_move": work[1].cpu_seconds_per_move(),
        "sprt": contest.sprt.map(|sprt| json!({
            "llr": sprt.llr(duel.evidence()),
            "accepted": contest.accepts_high(standing).map(|is_high| if is_high { "elo1" } else { "elo0" }),
        })),
    });
    json::joined(
        describe_pairing([0, 1].map(|side| contest.players[side].to_string()), duel),
        rest,
    )
}

pub(super) fn print(contest: &Match, standing: &Standing, console: &Console) -> Result<()> {
    let duel = &standing.duels[0];
    let (score, [black, white]) = (duel.score(), duel.by_color);
    let wins = [
        [score.wins, black.wins, white.wins],
        [score.losses, white.losses, black.losses],
    ];
    let rows = (0..2).map(|side| {
        let name = format!(
            "{}  {}",
            ["A", "B"][side],
            contest.players[side].short_name()
        );
        [name]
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

    let (low, high) = interval(duel);
    let elo = match (low.is_finite(), high.is_finite()) {
        (true, true) => {
            format!(
                ": {:+.0} Elo (95 % interval {low:+.0} to {high:+.0})",
                duel.evidence().elo()
            )
        }
        (true, false) => format!(": at least {low:+.0} Elo (95 %)"),
        (false, true) => format!(": at most {high:+.0} Elo (95 %)"),
        (false, false) => String::new(),
    };
    console.line(format!(
        "\nA scored {}, {}{elo}.",
        running_score(score),
        table::percent(score.share())
    ))?;
    if !standing.forfeits.is_empty() {
        console.line(format!(
            "{} ended in a forfeit.",
            counted(standing.forfeits.len() as u64, "game")
        ))?;
    }
    let remedy = if 2 * duel.repeats > score.games() {
        "they need more openings"
    } else {
        "--games adds more"
    };
    console.prose(&match stronger(duel) {
        Some(side) => format!("{} is stronger.", ["A", "B"][side]),
        None if duel.is_sound() => format!("These games do not show which is stronger; {remedy}."),
        None if duel.unplayed < score.games() => {
            "There is no verdict, as these players repeat themselves; give --opening N.".to_owned()
        }
        None => "There is no verdict, as neither player got to move.".to_owned(),
    })?;
    let Some(sprt) = contest.sprt.filter(|_| duel.is_sound()) else {
        return Ok(());
    };
    let verdict = match contest.accepts_high(standing) {
        Some(true) => format!("accepts {:+} Elo rather than {:+}", sprt.high, sprt.low),
        Some(false) => format!("accepts {:+} Elo rather than {:+}", sprt.low, sprt.high),
        None => format!("is undecided; {remedy}"),
    };
    console.line(format!(
        "SPRT: LLR {:.2} (bounds ±{:.2}), which {verdict}.",
        sprt.llr(duel.evidence()),
        Sprt::BOUND
    ))
}
