//! `gomaze play`.

mod counting;
mod menu;
mod plain;

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::origin::OriginArgs;
use super::{Console, Status, args, json};
use crate::app::files::{self, Output};
use crate::app::tui::{Flow, Screen, Table, Welcome};
use crate::board::Color;
use crate::game::Playable;
use crate::record::{GameResult, Record};
use crate::session::{Contest, Player, Session, Staging, Strength, with_game};

#[derive(clap::Args)]
#[command(after_help = args::PLAYERS_HELP)]
pub(super) struct Args {
    /// Who plays Black
    #[arg(long, value_name = "PLAYER", value_parser = args::player)]
    black: Option<Player>,
    /// Who plays White; naming one player makes the other the default AI
    #[arg(long, value_name = "PLAYER", value_parser = args::player)]
    white: Option<Player>,
    /// The strength of each AI that names none: 1 to 9, or beginner, casual, club or strongest
    #[arg(long)]
    level: Option<Strength>,
    /// Repeat a run [default: a new seed, which is reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Go on with the game in an SGF record
    #[arg(id = "record", long = "load", value_name = "FILE")]
    load: Option<PathBuf>,
    /// Write the game here, as SGF, after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Play line by line, as in a pipe
    #[arg(long)]
    plain: bool,
    /// Print the game as one line of JSON at the end; prompts go to stderr
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    origin: OriginArgs,
}

pub(super) fn run(args: &Args, console: &mut Console) -> Result<Status> {
    if args.json {
        console.keep_stdout_for_json();
    }
    args.save.as_deref().map(Output::new).transpose()?;
    let origin = args.origin.open(args.load.as_deref(), console)?;
    let is_named = args.black.is_some() || args.white.is_some();
    if args.plain || args.json || !console.can_go_full_screen() {
        return with_game!(origin.kind, G => {
            let record = origin.record()?;
            let players = if is_named { Some(args.players::<G>()?) } else { menu::ask::<G>(args.level.or_else(|| saved_strength::<G>(&record)), console)? };
            players.map_or(Ok(Status::Done), |players| line_by_line(args.session::<G>(record, players, console)?, args, console))
        });
    }
    // Any fault in the flags or the record is shown now, not after the questions.
    let saved = with_game!(origin.kind, G => saved_strength::<G>(&origin.whole_record()?));
    let mut welcome = Welcome::new(
        origin.kind,
        args.origin.game.setup(),
        origin.is_given(),
        args.level.or(saved),
    );
    if !is_named && Screen::open(console.theme)?.run(&mut welcome)? != Flow::Done {
        return Ok(Status::Done);
    }
    with_game!(welcome.kind, G => {
        let record = if origin.is_given() { origin.whole_record()? } else { Record::new(G::start(&welcome.setup)?)? };
        let players = if is_named { args.players::<G>()? } else { welcome.players::<G>()? };
        full_screen(args.session::<G>(record, players, console)?, args.origin.at, console)
    })
}

/// The level of the AI that a saved game was played against.
fn saved_strength<G: Contest>(record: &Record<G>) -> Option<Strength> {
    let names: Vec<String> = Color::ALL.iter().filter_map(|&color| record.player(color)).collect();
    Strength::all().find(|&strength| {
        G::opponent(Some(strength)).is_ok_and(|player| names.contains(&player.to_string()))
    })
}

impl Args {
    fn players<G: Contest>(&self) -> Result<[Player; 2]> {
        let seat = |named: &Option<Player>| match (named.clone(), self.level) {
            (Some(player), Some(Strength::Level(level))) => player.or_level(level),
            (Some(player), _) => Ok(player),
            (None, level) => G::opponent(level),
        };
        Ok([seat(&self.black)?, seat(&self.white)?])
    }

    fn session<G: Contest>(
        &self,
        record: Record<G>,
        players: [Player; 2],
        console: &Console,
    ) -> Result<Session<G>> {
        let mut session =
            Session::new(record, players, args::seed_or_draw(self.seed), Staging::default())?;
        session.loaded_from.clone_from(&self.load);
        if let Some(path) = &self.save
            && let Some(aside) = session.save(Some(path))?
        {
            console.warn(format!(
                "{} held another game, which is now in {}",
                files::label(path),
                files::label(&aside)
            ));
        }
        Ok(session)
    }
}

fn line_by_line<G: Contest>(
    mut session: Session<G>,
    args: &Args,
    console: &Console,
) -> Result<Status> {
    if args.json && !session.has_human() {
        while session.record.result().is_none() {
            plain::engine_turn(&mut session, console);
            session.autosave()?;
        }
    } else {
        plain::play(&mut session, console)?;
    }
    if args.json {
        console.json(&describe(&session))?;
    }
    Ok(status(&session))
}

fn full_screen<G: Contest>(
    session: Session<G>,
    at: Option<usize>,
    console: &Console,
) -> Result<Status> {
    let (mut screen, mut table) =
        (Screen::open(console.theme)?, Table::new(session, console.theme));
    at.into_iter().for_each(|moves| table.view(moves));
    // A further game has no file, so that it cannot replace the one before it.
    while screen.run(&mut table)? == Flow::Done {
        let Session { record, players, seed, .. } = table.session;
        let next = Session::new(
            Record::new(record.position(0))?,
            players,
            seed.wrapping_add(1),
            Staging::default(),
        )?;
        table = Table::new(next, console.theme);
    }
    drop(screen);
    let ending = table
        .session
        .record
        .result()
        .map_or("Not finished.".to_owned(), |result| table.session.sentence(result));
    console.line(format!(
        "{}, seed {}. {ending}",
        table.session.game().title(),
        table.session.seed
    ))?;
    Ok(status(&table.session))
}

fn status<G: Contest>(session: &Session<G>) -> Status {
    if matches!(session.record.result(), Some(GameResult::Forfeit { .. })) {
        Status::No
    } else {
        Status::Done
    }
}

fn describe<G: Contest>(session: &Session<G>) -> serde_json::Value {
    let go = session.game().as_go();
    json!({
        "game": G::KIND.name(),
        "size": session.game().board_size().height,
        "komi": go.map(|go| json::number(go.komi())),
        "seed": session.seed,
        "black": session.players[0].to_string(),
        "white": session.players[1].to_string(),
        "result": session.record.result().map(|result| result.to_string()),
        "moves": session.record.entries().iter().map(json::entry).collect::<Vec<_>>(),
    })
}
