//! `gomaze match`.

mod tournament;
mod two_players;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use super::console::bold;
use super::origin::GameArgs;
use super::{Console, Status, args, json};
use crate::app::files::{self, Output};
use crate::app::matches::{
    Counting, Folder, Match, MatchSettings, Openings, PairingStats, PlayerFiles, Schedule, Score,
    Standing,
};
use crate::game::AnyGame;
use crate::rating::Sprt;
use crate::render::table::{self, counted};
use crate::session::{Player, TimeControl};
use crate::util::{one_line, quote, round_to, threads};
use tournament::{Anchor, Tournament};

/// The report lists only this many forfeits. The results file has them all.
const MAX_FORFEITS_SHOWN: usize = 10;
const MAX_PLAYERS: usize = 64;
const MAX_GAMES: u32 = 10_000_000;

#[derive(clap::Args)]
#[command(after_help = args::PLAYERS_HELP)]
pub(super) struct Args {
    /// Two players, with results given for the first; or more, for a round robin
    #[arg(value_name = "PLAYER", required = true, value_parser = args::player)]
    players: Vec<Player>,
    /// How many games for each pairing; with --sprt, the maximum
    #[arg(long, value_name = "N", default_value = "100", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_GAMES)))]
    games: u32,
    /// Only the first player meets the others
    #[arg(long)]
    gauntlet: bool,
    /// Measure the ratings from this player, by name or by place from 1 [default: the first, at 0]
    #[arg(long, value_name = "PLAYER[=ELO]")]
    anchor: Option<String>,
    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = args::jobs())]
    jobs: Option<usize>,
    /// Repeat a match [default: the folder's seed, or a new one, which is reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Begin each pair of games with the same N random moves, or with N moves of --openings
    /// [default: none, unless the players would repeat themselves]
    #[arg(long, value_name = "N")]
    opening: Option<u32>,
    /// Begin each pair of games from the next of these: game records, or a list of moves on each line
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Play with clocks: 1m (absolute), 1m+3x5s (byo-yomi), 1m+10/30s (Canadian) or 10s+1s (Fischer)
    #[arg(long, value_name = "CONTROL", alias = "time", alias = "tc")]
    clock: Option<TimeControl>,
    /// Go: whether outside engines are asked for the dead stones [default: as in the folder, or
    /// agreed]
    #[arg(long, value_name = "HOW", ignore_case = true, value_parser = args::choice::<Counting>(Counting::NAMES))]
    count: Option<Counting>,
    /// Keep every game and the results in a folder, where the same command resumes; or plot the
    /// ratings as .svg or .png. Give it twice for both
    #[arg(long, value_name = "DIR|FILE")]
    out: Vec<PathBuf>,
    /// Keep what outside engines write to stderr, beside the games in the folder
    #[arg(long)]
    keep_stderr: bool,
    /// Stop once a sequential test tells these two Elo differences apart
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// An outside engine that takes longer over a command forfeits; --clock limits its moves instead
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = args::duration)]
    move_timeout: Duration,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArgs,
}

fn is_picture(path: &Path) -> bool {
    let has = |ending| {
        path.extension()
            .is_some_and(|known| known.eq_ignore_ascii_case(ending))
    };
    (has("svg") || has("png")) && !path.is_dir()
}

impl Args {
    fn contest(
        &self,
        players: Vec<Player>,
        start: AnyGame,
        listed: Option<Openings>,
        earlier: Option<&MatchSettings>,
    ) -> Result<Match> {
        let schedule = Schedule::new(players.len(), self.gauntlet, self.games);
        let would_repeat = |pair: &[usize; 2]| {
            pair.iter()
                .all(|&player| players[player].is_predictable(start.kind()))
        };
        let usual_opening =
            || match schedule.pairings.iter().any(would_repeat) && !self.game.has_position() {
                true => Openings::enough_moves(&start),
                false => 0,
            };
        let opening = self
            .opening
            .or(earlier.map(|settings| settings.opening))
            .unwrap_or_else(usual_opening);
        let earlier_counting = earlier.map(|settings| settings.count.parse()).transpose()?;
        Ok(Match {
            seed: args::seed_or_draw(self.seed.or(earlier.map(|settings| settings.seed))),
            openings: listed.unwrap_or(Openings::Random(opening)),
            clock: self.clock,
            counting: self.count.or(earlier_counting).unwrap_or(Counting::Agreed),
            sprt: self.sprt,
            jobs: self
                .jobs
                .unwrap_or_else(threads::cores)
                .min(schedule.total() as usize),
            move_timeout: self.move_timeout,
            keeps_stderr: self.keep_stderr,
            players,
            player_files: PlayerFiles::leaked(),
            schedule,
            start,
        })
    }

    /// Checks the number of players, and adds a number to the names of any that have the same name.
    fn named_players(&self) -> Result<Vec<Player>> {
        let count = self.players.len();
        ensure!(
            (2..=MAX_PLAYERS).contains(&count),
            "a match takes from 2 to {MAX_PLAYERS} players, not {count}"
        );
        ensure!(
            count == 2 || self.sprt.is_none(),
            "--sprt is for two players"
        );
        let games = Schedule::new(count, self.gauntlet, self.games).total();
        ensure!(
            games <= MAX_GAMES.into(),
            "that makes {}; the limit is {}",
            counted(games, "game"),
            table::count(MAX_GAMES.into())
        );
        let mut players = self.players.clone();
        for (place, player) in (1..).zip(&mut players) {
            let name = player.short_name();
            if self
                .players
                .iter()
                .filter(|other| other.short_name() == name)
                .count()
                > 1
            {
                ensure!(
                    player.label.is_none(),
                    "two players are called {}; give each its own name",
                    quote(&name)
                );
                player.label = Some(format!("{name} #{place}"));
            }
        }
        Ok(players)
    }
}

pub(super) fn run(args: &Args, console: &Console) -> Result<Status> {
    let players = args.named_players()?;
    let start = args.game.start()?;
    let anchor = args
        .anchor
        .as_ref()
        .map(|text| Anchor::read(text, &players))
        .transpose()
        .context("--anchor")?;
    let max_moves = args.opening.map_or(usize::MAX, |moves| moves as usize);
    let read_openings = |path| {
        let warn = |warning| console.warn(format!("{}: {warning}", files::label(path)));
        files::load(path, |bytes| Openings::read(bytes, &start, max_moves, warn))
    };
    let listed = args.openings.as_deref().map(read_openings).transpose()?;
    let (pictures, folders): (Vec<_>, Vec<_>) = args.out.iter().partition(|path| is_picture(path));
    let mut folder = match folders[..] {
        [] if args.keep_stderr => bail!("--keep-stderr needs a folder; give --out DIR"),
        [] => None,
        [path] => Some(Folder::open(path)?),
        _ => bail!("--out takes one folder"),
    };
    let in_folder = folder
        .as_ref()
        .filter(|_| players.len() > 2)
        .map(|folder| folder.path.join("ratings.svg"));
    let plots = pictures
        .into_iter()
        .chain(&in_folder)
        .map(|path| Output::new(path))
        .collect::<Result<Vec<_>>>()?;
    let contest = args.contest(
        players,
        start,
        listed,
        folder
            .as_ref()
            .and_then(|folder| folder.match_settings.as_ref()),
    )?;

    let progress = console.progress(contest.schedule.total(), String::new());
    let on_game = |standing: &Standing| {
        progress.set_position(standing.games.into());
        if let [stats] = &standing.pairing_stats[..] {
            progress.set_message(running_score(stats.score()));
        }
    };
    let played = contest.run(folder.as_mut(), on_game, |warning| {
        progress.suspend(|| console.warn(warning))
    });
    drop(progress);
    if let Some(folder) = folder.filter(|folder| folder.has_new_games) {
        console.note_written(format!("the games in {}", files::label(&folder.path)));
    }
    let standing = played?;

    warn(&contest, &standing, console);
    let tournament = Tournament::new(&contest, &standing, anchor.unwrap_or_default());
    for plot in &plots {
        console.export("match", plot, tournament.plot().encode(&plot.extension())?)?;
    }
    if args.json {
        console.json(&describe(&contest, &standing, &tournament))?;
    } else {
        console.line(heading(&contest, &standing))?;
        if contest.players.len() == 2 {
            two_players::print(&contest, &standing, console)
        } else {
            tournament.print(console)
        }?;
        console.lines(
            plots
                .iter()
                .map(|plot| format!("Wrote {}.", files::label(plot.path()))),
        )?;
    }
    Ok(if standing.forfeits.is_empty() {
        Status::Done
    } else {
        Status::No
    })
}

fn heading(contest: &Match, standing: &Standing) -> String {
    let openings = match &contest.openings {
        Openings::Random(0) => String::new(),
        Openings::Random(moves) => {
            format!(" in pairs from {}", counted((*moves).into(), "random move"))
        }
        Openings::Listed(list) => {
            format!(
                " in pairs from a list of {}",
                counted(list.len() as u64, "opening")
            )
        }
    };
    format!(
        "{}: {}{openings}, seed {}\n",
        bold(contest.start.title()),
        counted(standing.games.into(), "game"),
        contest.seed
    )
}

fn total(standing: &Standing, of: fn(&PairingStats) -> u32) -> u32 {
    standing.pairing_stats.iter().map(of).sum()
}

/// Warns of the games that did not end normally, and of those that do not count towards the Elo.
fn warn(contest: &Match, standing: &Standing, console: &Console) {
    for outcome in standing.forfeits.iter().take(MAX_FORFEITS_SHOWN) {
        console.warn(format!(
            "game {}: {}",
            outcome.number,
            one_line(outcome.forfeit.as_deref().unwrap_or_default())
        ));
    }
    let more_variety = match contest.openings {
        Openings::Random(0) => "give --opening N",
        Openings::Random(_) => "give a longer --opening",
        Openings::Listed(_) => "list more openings",
    };
    let warnings = [
        (
            standing.losses_on_time,
            "ended in a loss on time".to_owned(),
        ),
        (
            standing.estimated,
            "had to be counted by gomaze's estimate, as the engines did not agree on the dead stones".to_owned(),
        ),
        (
            total(standing, |stats| stats.unplayed),
            "ended in the opening, and cannot count towards the Elo; give a shorter --opening".to_owned(),
        ),
        (
            total(standing, |stats| stats.repeats),
            format!("repeated an earlier one, and cannot count towards the Elo; {more_variety}"),
        ),
    ];
    for (games, what) in warnings.into_iter().filter(|&(games, _)| games > 0) {
        console.warn(format!("{} {what}", counted(games.into(), "game")));
    }
}

fn running_score(
    Score {
        wins,
        losses,
        draws,
    }: Score,
) -> String {
    let draws = if draws > 0 {
        format!(" with {}", counted(draws.into(), "draw"))
    } else {
        String::new()
    };
    format!("{wins}–{losses}{draws}")
}

/// A player's time and processor time for a move, as cells of a table.
fn times(standing: &Standing, player: usize) -> [String; 2] {
    let thinking_time = standing.thinking_time[player];
    [
        table::duration(thinking_time.seconds_per_move()),
        thinking_time
            .cpu_seconds_per_move()
            .map_or("-".to_owned(), table::duration),
    ]
}

fn elo_json(elo: f64) -> Value {
    json::number(round_to(elo, 1))
}

fn describe(contest: &Match, standing: &Standing, tournament: &Tournament) -> Value {
    let own = match contest.players.len() {
        2 => two_players::describe(contest, standing),
        _ => json!({"pairings": tournament.describe_pairings()}),
    };
    let common = json!({
        "games": standing.games,
        "forfeits": standing.forfeits.len(),
        "seed": contest.seed,
        "opening": if let Openings::Random(moves) = contest.openings { Some(moves) } else { None },
        "repeats": total(standing, |stats| stats.repeats),
        "ended_in_opening": total(standing, |stats| stats.unplayed),
        "losses_on_time": standing.losses_on_time,
        "estimated": standing.estimated,
        "anchor": tournament.anchor_name(),
        "ratings": tournament.describe_ratings(),
    });
    json::joined(own, common)
}
