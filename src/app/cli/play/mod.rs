//! `gomaze play`.

mod menu;
mod plain;

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::origin::{Origin, OriginArgs};
use super::{Console, Status, args, json};
use crate::app::engines;
use crate::app::files::Output;
use crate::app::play::{Saver, words};
use crate::app::tui::{Flow, GameView, Screen, Welcome};
use crate::board::Color;
use crate::record::{GameResult, Record};
use crate::session::{Player, Roster, Session, Strength};
use plain::LineByLine;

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
    let is_plain = args.plain || args.json || !console.can_go_full_screen();
    let played = if is_plain {
        line_by_line(&origin, args, console)
    } else {
        full_screen(&origin, args, console)
    }?;
    let result = played.and_then(|session| session.record().result());
    Ok(if matches!(result, Some(GameResult::Forfeit { .. })) { Status::No } else { Status::Done })
}

impl Args {
    /// The players, if either is named.
    fn players(&self, roster: Roster) -> Option<[Player; 2]> {
        let seat = |named: &Option<Player>| match (named.clone(), self.level) {
            (Some(player), Some(Strength::Level(level))) => player.or_level(level),
            (Some(player), _) => player,
            (None, level) => roster.opponent(level),
        };
        (self.black.is_some() || self.white.is_some())
            .then(|| [seat(&self.black), seat(&self.white)])
    }

    /// The level to offer: the one asked for, or that of the AI that a saved game was played against.
    fn strength(&self, record: &Record) -> Option<Strength> {
        let names: Vec<String> =
            Color::ALL.iter().filter_map(|&color| record.player(color)).collect();
        let opponent = |strength| record.game().kind().roster().opponent(Some(strength));
        self.level.or_else(|| {
            Strength::all().find(|&strength| names.contains(&opponent(strength).to_string()))
        })
    }

    fn begin(
        &self,
        origin: &Origin,
        record: Record,
        players: [Player; 2],
        console: &Console,
    ) -> Result<(Session, Saver)> {
        let session =
            Session::new(record, players, args::seed_or_draw(self.seed), engines::staging())?;
        let mut saver = Saver::new(origin.loaded());
        if let Some(path) = &self.save
            && let Some(detour) = saver.save(session.record(), Some(path))?
        {
            console.warn(detour);
        }
        Ok((session, saver))
    }
}

/// The game as it was left; `None` if the person quit at the menu.
fn line_by_line(origin: &Origin, args: &Args, console: &Console) -> Result<Option<Session>> {
    let (record, roster) = (origin.record()?, origin.kind.roster());
    let players = match args.players(roster) {
        None => menu::ask(roster, args.strength(&record), console)?,
        named => named,
    };
    let Some(players) = players else { return Ok(None) };
    let (mut session, saver) = args.begin(origin, record, players, console)?;
    let is_quiet = args.json && !session.controller.has_person();
    let mut game = LineByLine { session: &mut session, saver, console };
    if is_quiet { game.play_quietly() } else { game.play() }?;
    if args.json {
        console.json(&describe(&session))?;
    }
    Ok(Some(session))
}

fn full_screen(origin: &Origin, args: &Args, console: &Console) -> Result<Option<Session>> {
    // Any fault in the flags or the record is shown now, not after the questions.
    let mut record = origin.whole_record()?;
    let players = match args.players(origin.kind.roster()) {
        Some(players) => players,
        None => {
            let setup = args.origin.game.setup();
            let mut welcome =
                Welcome::new(origin.kind, setup, origin.is_given(), args.strength(&record));
            if Screen::open(console.theme)?.run(&mut welcome)? != Flow::Done {
                return Ok(None);
            } else if !origin.is_given() {
                record = Record::new(welcome.kind.start(&welcome.setup)?);
            }
            welcome.players()
        }
    };
    let (session, saver) = args.begin(origin, record, players, console)?;
    let (mut screen, mut view) =
        (Screen::open(console.theme)?, GameView::new(session, saver, console.theme));
    if let Some(moves) = args.origin.at {
        view.view(moves);
    }
    // A further game has no file, so that it cannot replace the one before it.
    let mut detours = Vec::new();
    while screen.run(&mut view)? == Flow::Done {
        detours.append(&mut view.detours);
        view = GameView::new(view.session.rematch()?, Saver::default(), console.theme);
    }
    drop(screen);
    detours.iter().chain(&view.detours).for_each(|detour| console.warn(detour));
    let session = view.session;
    let result = session.record().result();
    let ending =
        result.map_or("Not finished.".to_owned(), |result| words::result(result, session.game()));
    console.line(format!("{}, seed {}. {ending}", session.game().title(), session.seed))?;
    Ok(Some(session))
}

fn describe(session: &Session) -> serde_json::Value {
    let (record, game) = (session.record(), session.game());
    json!({
        "game": game.kind().name(),
        "size": game.board_size().height,
        "komi": game.compensation().map(json::number),
        "seed": session.seed,
        "black": session.players[0].to_string(),
        "white": session.players[1].to_string(),
        "result": record.result().map(|result| result.to_string()),
        "moves": record.entries().iter().map(json::entry).collect::<Vec<_>>(),
    })
}
