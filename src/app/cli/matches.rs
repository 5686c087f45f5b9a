//! `gomaze match`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};

use super::console::bold;
use super::json::number;
use super::origin::GameArgs;
use super::{Console, Status, args};
use crate::app::matches::{Folder, Match, Score, Sprt, Standing};
use crate::render::table::{self, counted};
use crate::session::Player;
use crate::util::{one_line, threads};

/// The most forfeits to list; the results file has them all.
const FORFEITS_SHOWN: usize = 10;

#[derive(clap::Args)]
#[command(after_help = args::PLAYERS_HELP)]
pub(super) struct Args {
    /// The player whose side the figures take; Black in odd games
    #[arg(value_parser = args::player)]
    a: Player,
    /// The other player
    #[arg(value_parser = args::player)]
    b: Player,
    /// How many games; with --sprt, the most
    #[arg(long, value_name = "N", default_value = "100", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    games: u32,
    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = args::jobs())]
    jobs: Option<usize>,
    /// Repeat a match [default: the folder's seed, or a new one, which is reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Begin each pair of games with the same N random moves
    #[arg(long, value_name = "N", default_value = "0")]
    opening: u32,
    /// Keep every game and the results here; the same command resumes
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Stop once a sequential test tells these two Elo differences apart
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// An outside engine that takes longer over a command forfeits
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = args::duration)]
    move_timeout: Duration,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArgs,
}

pub(super) fn run(args: &Args, console: &Console) -> Result<Status> {
    let start = args.game.start()?;
    let folder = args.out.as_deref().map(Folder::open).transpose()?;
    let contest = Match {
        players: [args.a.clone(), args.b.clone()],
        start,
        seed: args::seed_or_draw(args.seed.or(folder.as_ref().and_then(Folder::seed))),
        games: args.games,
        opening: args.opening,
        sprt: args.sprt,
        jobs: args.jobs.unwrap_or_else(threads::cores).min(args.games as usize),
        move_timeout: args.move_timeout,
    };
    let progress = console.progress(args.games.into(), String::new());
    let standing = contest.run(folder, |standing| {
        progress.set_position(standing.score().games().into());
        progress.set_message(running_score(standing.score()));
    })?;
    drop(progress);

    for outcome in standing.forfeits.iter().take(FORFEITS_SHOWN) {
        console.warn(format!(
            "game {}: {}",
            outcome.number,
            one_line(outcome.forfeit.as_deref().unwrap_or_default())
        ));
    }
    if args.json {
        console.json(&describe(&contest, &standing))
    } else {
        print(&contest, &standing, console)
    }?;
    Ok(if standing.forfeits.is_empty() { Status::Done } else { Status::No })
}

fn running_score(Score { wins, losses, draws }: Score) -> String {
    let draws =
        if draws > 0 { format!(" with {}", counted(draws.into(), "draw")) } else { String::new() };
    format!("{wins}–{losses}{draws}")
}

fn describe(contest: &Match, standing: &Standing) -> Value {
    let (score, elo) = (standing.score(), |elo: f64| number((elo * 10.0).round() / 10.0));
    let games =
        |score: Score| json!({"wins": score.wins, "losses": score.losses, "draws": score.draws});
    json!({
        "a": contest.players[0].to_string(),
        "b": contest.players[1].to_string(),
        "games": score.games(),
        "wins": score.wins,
        "losses": score.losses,
        "draws": score.draws,
        "forfeits": standing.forfeits.len(),
        "elo": elo(score.elo()),
        "elo_low": elo(score.elo_interval().0),
        "elo_high": elo(score.elo_interval().1),
        "seed": contest.seed,
        "as_black": games(standing.by_color[0]),
        "as_white": games(standing.by_color[1]),
        "a_seconds_per_move": standing.seconds_per_move()[0],
        "b_seconds_per_move": standing.seconds_per_move()[1],
        "sprt": contest.sprt.map(|sprt| json!({
            "llr": sprt.llr(score),
            "accepted": sprt.verdict(score).map(|is_high| if is_high { "elo1" } else { "elo0" }),
        })),
    })
}

fn print(contest: &Match, standing: &Standing, console: &Console) -> Result<()> {
    let (score, [black, white]) = (standing.score(), standing.by_color);
    let games = counted(score.games().into(), "game");
    console.line(format!("{}: {games}, seed {}\n", bold(contest.start.title()), contest.seed))?;
    let wins = [[score.wins, black.wins, white.wins], [score.losses, white.losses, black.losses]];
    let rows = (0..2).map(|side| {
        let name = format!("{}  {}", ["A", "B"][side], contest.players[side].short_name());
        let time = table::duration(standing.seconds_per_move()[side]);
        [name].into_iter().chain(wins[side].map(|wins| wins.to_string())).chain([time]).collect()
    });
    console
        .table(table::layout(&["Player", ">Wins", ">As Black", ">As White", ">Per move"], rows))?;

    let (low, high) = score.elo_interval();
    let elo = match (low.is_finite(), high.is_finite()) {
        (true, true) => format!("{:+.0} Elo (95 % interval {low:+.0} to {high:+.0})", score.elo()),
        (true, false) => format!("at least {low:+.0} Elo (95 %)"),
        _ => format!("at most {high:+.0} Elo (95 %)"),
    };
    console.line(format!(
        "\nA scored {}, {}: {elo}.",
        running_score(score),
        table::percent(score.share())
    ))?;
    if !standing.forfeits.is_empty() {
        console.line(format!(
            "{} ended in a forfeit.",
            counted(standing.forfeits.len() as u64, "game")
        ))?;
    }
    console.line(match () {
        () if low > 0.0 => "A is stronger.",
        () if high < 0.0 => "B is stronger.",
        () => "These games do not show which is stronger; --games adds more.",
    })?;
    let Some(sprt) = contest.sprt else { return Ok(()) };
    let verdict = match sprt.verdict(score) {
        Some(is_high) => format!("accepts {:+} Elo", if is_high { sprt.high } else { sprt.low }),
        None => "is undecided; --games adds more".to_owned(),
    };
    console.line(format!(
        "SPRT: LLR {:.2} (bounds ±{:.2}), which {verdict}.",
        sprt.llr(score),
        Sprt::BOUND
    ))
}
