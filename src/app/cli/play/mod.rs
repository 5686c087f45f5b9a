//! `gomaze play`.

mod drill;
mod menu;
mod plain;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;

use super::origin::{Origin, OriginArgs};
use super::{Console, Status, args, json};
use crate::agent::Turn;
use crate::app::engines;
use crate::app::files::Output;
use crate::app::play::Saver;
use crate::app::tui::{Flow, GameView, Screen, Welcome};
use crate::board::Color;
use crate::record::{GameResult, Record};
use crate::render::notes;
use crate::session::trainer::{self, Tally};
use crate::session::wording::{training, words};
use crate::session::{Player, Session, Strength, TimeControl};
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
    /// The strength of each AI that names none: 1 to 9, or beginner, casual, keen, club, strong, expert or strongest
    #[arg(long)]
    level: Option<Strength>,
    /// Repeat a run [default: a new seed, which is reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Go on with the game in a record, or solve the problem in it
    #[arg(id = "record", long = "load", value_name = "FILE")]
    load: Option<PathBuf>,
    /// Read through the record from its start, with its comments and variations
    #[arg(long, requires = "record", conflicts_with_all = ["black", "white", "level", "clock"])]
    read: bool,
    /// Go: review the record, and set each mistake again as a problem, the worst first
    #[arg(long, requires = "record", conflicts_with_all = ["black", "white", "level", "clock", "read", "save", "json", "at"])]
    drill: bool,
    /// Drill only this side's mistakes [default: yours, in a game against an AI; else both]
    #[arg(long, value_name = "COLOUR", requires = "drill", ignore_case = true, value_parser = args::choice::<Color>(Color::NAMES))]
    side: Option<Color>,
    /// After a blunder of yours, say why it is one, and offer to take it back
    #[arg(long, conflicts_with_all = ["read", "drill"])]
    coach: bool,
    /// Play with clocks: 10m (absolute), 10m+5x30s (byo-yomi), 10m+25/5m (Canadian) or 5m+3s (Fischer)
    #[arg(long, value_name = "CONTROL", alias = "time")]
    clock: Option<TimeControl>,
    /// The engine behind hint, why, --coach and --drill [default: neural for Go, else alphabeta]
    #[arg(long, value_name = "PLAYER", value_parser = args::player)]
    analyst: Option<Player>,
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

/// Who is at the board.
#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
enum Seating {
    Players([Player; 2]),
    /// One person, who goes through a record and may try moves for both sides.
    Reader,
    /// One person, whom the trainer sets a problem.
    Student,
}

pub(super) fn run(args: &Args, console: &mut Console) -> Result<Status> {
    if args.json {
        console.keep_stdout_for_json();
    }
    if let Some(path) = &args.save {
        Output::new(path).and_then(|_| Saver::check(path))?;
    }
    let origin = args.origin.open(args.load.as_deref(), console)?;
    if args.drill {
        return drill::run(&origin.whole_record()?, args, console);
    }
    let is_plain = args.plain || args.json || !console.can_go_full_screen();
    let played = if is_plain {
        line_by_line(&origin, args, console)
    } else {
        full_screen(&origin, args, console)
    }?;
    let result = played.and_then(|session| session.record().result());
    Ok(if matches!(result, Some(GameResult::Forfeit { .. })) {
        Status::No
    } else {
        Status::Done
    })
}

/// Runs the trainer on the built-in problems, from the one with this number.
pub(super) fn practice(index: Option<usize>, console: &Console) -> Result<Status> {
    let games = trainer::practice_problem(1)?.place_in_file().1;
    let index = index.unwrap_or(1);
    ensure!(
        (1..=games).contains(&index),
        "there is no built-in problem {index}; --index runs from 1 to {games}"
    );
    train(trainer::practice_problem(index)?, false, console)
}

/// Runs the trainer on a collection that is in no file.
fn train(first_problem: Record, is_plain: bool, console: &Console) -> Result<Status> {
    let seed = args::seed_or_draw(None);
    let mut session = Session::training(
        first_problem,
        Tally::default(),
        seed,
        engines::environment(),
    );
    if !is_plain && console.can_go_full_screen() {
        show_full_screen(session, Saver::default(), Vec::new(), console)?;
    } else {
        LineByLine::new(&mut session, Saver::default(), console).play(Vec::new())?;
    }
    Ok(Status::Done)
}

impl Args {
    /// Who is at the board; `None` if the menu must ask.
    fn seating(&self, record: &Record) -> Option<Seating> {
        let default_engines = record.game().kind().default_engines();
        let seat = |named: &Option<Player>| match (named.clone(), self.level) {
            (Some(player), Some(Strength::Level(level))) => player.or_level(level),
            (Some(player), _) => player,
            (None, level) => default_engines.opponent(level),
        };
        if self.black.is_some() || self.white.is_some() {
            return Some(Seating::Players([seat(&self.black), seat(&self.white)]));
        }
        // A level, a clock or a coach asks for a game, which bare stones can be the start of.
        let wants_game =
            (self.level.is_some() || self.clock.is_some() || self.coach) && !record.is_question(0);
        let student = (record.is_problem() && !wants_game).then_some(Seating::Student);
        self.read.then_some(Seating::Reader).or(student)
    }

    /// The level to offer: the one asked for, or that of the AI that a saved game was played against.
    fn strength(&self, record: &Record) -> Option<Strength> {
        let strength_of = |&color| {
            record
                .game()
                .kind()
                .default_engines()
                .strength_of(&record.player(color)?)
        };
        self.level
            .or_else(|| Color::ALL.iter().find_map(strength_of))
    }

    fn begin(
        &self,
        origin: &Origin,
        record: Record,
        seating: Seating,
        console: &Console,
    ) -> Result<(Session, Saver)> {
        // Only a game that gomaze saved goes on under the clocks that it had.
        let saved_clock = record.time_control().filter(|_| record.is_by_gomaze());
        let seed = args::seed_or_draw(self.seed);
        let environment = engines::environment();
        let mut session = match seating {
            Seating::Players(players) => {
                let mut session = Session::new(record, players, seed, environment)?;
                session.start_clocks(self.clock.or(saved_clock));
                session
            }
            Seating::Reader => {
                let people = [Player::human(), Player::human()];
                Session::new(record, people, seed, environment)?
            }
            Seating::Student => Session::training(record, Tally::default(), seed, environment),
        };
        session.analyst.clone_from(&self.analyst);
        if self.coach {
            ensure!(
                session.controller.has_person(),
                "--coach needs a person at the board; name one side human"
            );
            ensure!(
                !session.record().is_problem(),
                "--coach is for games, and this record is a problem"
            );
            // A fault in --analyst is shown now, since later the coach would only stay silent.
            let start = session.record().position(0);
            let decision = session.coach_engine()?.choose(&start, &Turn::default())?;
            ensure!(
                decision.thinking.best().is_some(),
                "that --analyst gives no scores to coach by; use neural, mcts or alphabeta"
            );
            session.controller.start_coaching();
        }
        let mut saver = Saver::new(origin.loaded());
        if let Some(path) = &self.save
            && let Some(save_notice) = saver.save(session.record(), Some(path))?
        {
            console.warn(save_notice);
        }
        Ok((session, saver))
    }
}

/// The game as it was left; `None` if the person quit at the menu.
fn line_by_line(origin: &Origin, args: &Args, console: &Console) -> Result<Option<Session>> {
    let whole = origin.whole_record()?;
    let heading = notes::heading(&whole);
    let seating = match args.seating(&whole) {
        None => menu::ask(
            origin.kind.default_engines(),
            args.level,
            args.strength(&whole),
            args.load.is_some(),
            console,
        )?,
        settled => settled,
    };
    let Some(seating) = seating else {
        return Ok(None);
    };
    let starts_by_browsing = match &seating {
        Seating::Reader | Seating::Student => true,
        Seating::Players(players) => whole.is_question(0) && players.iter().any(Player::is_human),
    };
    let record = if starts_by_browsing {
        whole
    } else {
        origin.record()?
    };
    let (mut session, saver) = args.begin(origin, record, seating, console)?;
    if starts_by_browsing {
        session.controller.open_at(origin.at().unwrap_or(0));
    }
    let is_quiet = args.json && !session.controller.has_person();
    let mut game = LineByLine::new(&mut session, saver, console);
    if is_quiet {
        game.play_quietly()
    } else {
        game.play(heading)
    }?;
    if args.json {
        console.json(&describe(&session))?;
    }
    Ok(Some(session))
}

fn full_screen(origin: &Origin, args: &Args, console: &Console) -> Result<Option<Session>> {
    // Any fault in the flags or the record is shown now, not after the questions.
    let mut record = origin.whole_record()?;
    let seating = match args.seating(&record) {
        Some(seating) => seating,
        None => {
            let mut welcome = Welcome::new(
                origin.kind,
                args.origin.game.setup(),
                origin.is_given(),
                args.strength(&record),
            );
            welcome.has_record = args.load.is_some();
            if Screen::open(console.theme)?.run(&mut welcome)? != Flow::Done {
                return Ok(None);
            } else if !origin.is_given() {
                record = Record::new(welcome.kind.start(&welcome.setup)?);
            }
            welcome.players().map_or(Seating::Reader, Seating::Players)
        }
    };
    let is_reader = matches!(seating, Seating::Reader);
    let heading = notes::heading(&record);
    let (mut session, saver) = args.begin(origin, record, seating, console)?;
    if let Some(moves) = origin.at().or(is_reader.then_some(0)) {
        session.controller.open_at(moves);
    }
    show_full_screen(session, saver, heading, console).map(Some)
}

/// Shows a session until the person leaves, and returns it as it was left.
fn show_full_screen(
    session: Session,
    saver: Saver,
    heading: Vec<String>,
    console: &Console,
) -> Result<Session> {
    let mut screen = Screen::open(console.theme)?;
    let mut view = GameView::new(session, saver, console.theme);
    view.heading = heading;
    // A further game has no file, so that it cannot replace the one before it.
    let mut save_notices = Vec::new();
    while screen.run(&mut view)? == Flow::Done {
        save_notices.append(&mut view.save_notices);
        view = GameView::new(view.session.rematch()?, Saver::default(), console.theme);
    }
    drop(screen);
    save_notices
        .iter()
        .chain(&view.save_notices)
        .for_each(|save_notice| console.warn(save_notice));
    let session = view.session;
    if let Some(trainer) = session.controller.trainer() {
        console.lines(training::tally(&trainer.tally))?;
        return Ok(session);
    }
    let result = session.record().result();
    let ending = result.map_or("Not finished.".to_owned(), |result| {
        words::result(result, session.game())
    });
    console.line(format!(
        "{}, seed {}. {ending}",
        session.game().title(),
        session.seed
    ))?;
    Ok(session)
}

fn describe(session: &Session) -> serde_json::Value {
    let record = session.record();
    let game = session.game();
    json!({
        "game": game.kind().name(),
        "size": game.board_size().height,
        "komi": game.komi_if_any().map(json::number),
        "rules": game.ruleset().map(|rules| rules.name()),
        "seed": session.seed,
        "black": session.players[0].to_string(),
        "white": session.players[1].to_string(),
        "result": record.result().map(|result| result.to_string()),
        "moves": record.entries().iter().map(json::entry).collect::<Vec<_>>(),
    })
}
