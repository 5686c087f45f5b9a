//! `gomaze play`.

mod counting;
mod menu;
mod plain;

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::args::{self, OriginArgs};
use super::{Console, Status, json};
use crate::arena::{Contest, Player, Session, Staging, Strength, with_game};
use crate::files::Output;
use crate::game::Playable;
use crate::record::{GameResult, Record};
use crate::tui::{Flow, Screen, Table, Welcome};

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
            let record = origin.into_record()?;
            let players = if is_named { Some(args.players::<G>()?) } else { menu::ask::<G>(args.level, console)? };
            players.map_or(Ok(Status::Done), |players| line_by_line(args.session::<G>(record, players)?, args, console))
        });
    }
    // Any fault in the flags or the record is shown now, not after the questions.
    with_game!(origin.kind, G => origin.check::<G>())?;
    let mut screen = Screen::open(console.theme)?;
    let mut welcome =
        Welcome::new(origin.kind, args.origin.game.setup(), origin.is_given(), args.level);
    if !is_named && screen.run(&mut welcome)? != Flow::Done {
        return Ok(Status::Done);
    }
    with_game!(welcome.kind, G => {
        let record = if origin.is_given() { origin.into_record()? } else { Record::new(G::start(&welcome.setup)?)? };
        let players = if is_named { args.players::<G>()? } else { welcome.players::<G>()? };
        full_screen(screen, args.session::<G>(record, players)?, console)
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

    fn session<G: Contest>(&self, record: Record<G>, players: [Player; 2]) -> Result<Session<G>> {
        let mut session =
            Session::new(record, players, args::seed_or_draw(self.seed), Staging::default())?;
        session.loaded_from.clone_from(&self.load);
        self.save.as_deref().map(|path| session.save(Some(path))).transpose()?;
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
    mut screen: Screen,
    session: Session<G>,
    console: &Console,
) -> Result<Status> {
    let mut table = Table::new(session, console.theme);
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
    let ending =
        table.session.record.result().map_or("Not finished.".to_owned(), GameResult::sentence);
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
