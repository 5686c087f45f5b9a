//! A game line by line: for pipes, and for terminals that ask for it.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::counting;
use crate::app::cli::console::{Console, bold};
use crate::render::{Scene, table};
use crate::session::{Command, Contest, Player, Scoring, Session};
use crate::util::one_line;

const ROWS_EXPLAINED: usize = 10;
/// The least time that a move stays on a terminal when two engines play.
const PACE: Duration = Duration::from_millis(400);

pub(super) fn play<G: Contest>(session: &mut Session<G>, console: &Console) -> Result<()> {
    let [black, white] = session.players.each_ref().map(Player::short_name);
    let title = bold(session.game().title());
    console.line(format!("{title}. Black: {black}. White: {white}. Seed {}.", session.seed))?;
    if let Some(result) = session.record.recorded_result() {
        console.line(format!(
            "The record's result is {}; you can play on all the same.",
            one_line(result)
        ))?;
    }
    let is_watched = !session.has_human();
    if !is_watched {
        console.line(format!("Type a move such as {}, or help.", G::SAMPLE_MOVE))?;
    }

    loop {
        if let Some(scoring) = session.scoring_to_agree() {
            if counting::agree(session, scoring, console)?.is_break() {
                return Ok(());
            }
            session.autosave()?;
        }
        if session.record.result().is_some() {
            return conclude(session, console);
        }
        let (began, played) = (Instant::now(), session.record.entries().len());
        if !session.is_human(session.game().to_play()) {
            engine_turn(session, console);
            if is_watched && console.is_terminal {
                std::thread::sleep(PACE.saturating_sub(began.elapsed()));
            }
        } else if let Some(pass) = session.game().forced_pass() {
            session.record.play(pass, None);
        } else if human_turn(session, console)?.is_break() {
            return Ok(());
        }
        session.autosave()?;
        if session.record.entries().len() > played {
            announce(session, console)?;
            if is_watched && session.record.result().is_none() {
                show(session, console)?;
            }
        }
    }
}

/// Lets an engine move. One that fails loses the game.
pub(super) fn engine_turn<G: Contest>(session: &mut Session<G>, console: &Console) {
    if let Err(why) = session.play_engine() {
        console.warn(session.forfeit(&why));
    }
}

/// Shows the board and takes commands until one of them changes the game.
fn human_turn<G: Contest>(session: &mut Session<G>, console: &Console) -> Result<ControlFlow<()>> {
    show(session, console)?;
    let prompt = format!("{} to play> ", session.game().to_play().title());
    loop {
        let Some(line) = console.ask(&prompt)? else { return Ok(ControlFlow::Break(())) };
        match Command::parse(&line) {
            Command::Move(text) if text.is_empty() => {}
            Command::Move(text) => match session.game().parse_move(&text) {
                Ok(mv) => break session.record.play(mv, None),
                Err(why) => console.line(format!("{why}."))?,
            },
            Command::Undo if session.undo() => break,
            Command::Undo => console.line("There is no move of yours to take back.")?,
            Command::Hint => {
                let advice = session.adviser(session.record.entries().len())?.run(None, None)?;
                let name = advice.choice.map(|mv| session.game().move_name(mv)).unwrap_or_default();
                console.line(format!("Try {name} ({}).", advice.thinking.summary))?;
            }
            Command::Why(number) => explain(session, number, console)?,
            Command::Score => match session.game().as_go() {
                Some(go) => counting::show(&Scoring::as_it_stands(go), console)?,
                None => console.line(session.standing())?,
            },
            Command::Save(path) => console.line(session.save_and_say(path.as_deref()))?,
            Command::Resign => break session.resign_as_human(),
            Command::Help => {
                let commands = [(G::SAMPLE_MOVE, G::MOVE_HELP)].into_iter().chain(
                    Command::HELP
                        .iter()
                        .copied()
                        .filter(|&(word, _)| word != "pass" || session.game().as_go().is_some()),
                );
                let rows =
                    commands.map(|(command, meaning)| vec![command.to_owned(), meaning.to_owned()]);
                console.table(table::layout(&["Type", "To"], rows))?;
            }
            Command::Quit => return Ok(ControlFlow::Break(())),
        }
    }
    Ok(ControlFlow::Continue(()))
}

/// Shows the thinking behind a move. For one that no engine made here, the analyst thinks now.
fn explain<G: Contest>(
    session: &Session<G>,
    number: Option<usize>,
    console: &Console,
) -> Result<()> {
    let entries = session.record.entries();
    let index = session.move_to_explain(number);
    let Some((index, entry)) = index.map(|index| (index, &entries[index])) else {
        return console.line(format!(
            "There is no such move to explain; {} so far.",
            table::counted(entries.len() as u64, "move")
        ));
    };
    console.line(bold(format!("Move {}: {} {}", index + 1, entry.color.title(), entry.name)))?;
    let advice = || session.adviser(index)?.run(None, None).map(|decision| decision.thinking);
    match entry.thinking.clone().map_or_else(advice, Ok) {
        Ok(thinking) => {
            if thinking.ownership.is_some() {
                console.position(Scene::of_record(&session.record, index), &thinking)?;
            }
            console.thinking(&thinking, ROWS_EXPLAINED)
        }
        Err(why) => console.line(format!("{why}.")),
    }
}

fn announce<G: Contest>(session: &Session<G>, console: &Console) -> Result<()> {
    let entries = session.record.entries();
    let Some(entry) = entries.last() else { return Ok(()) };
    let action = if Some(entry.mv) == G::PASS {
        "passes".to_owned()
    } else {
        format!("plays {}", bold(&entry.name))
    };
    let reasons = entry
        .summary()
        .map(
            |summary| {
                if summary.depth.is_some() { summary.with_time() } else { summary.to_string() }
            },
        )
        .filter(|text| !text.is_empty());
    let reasons = reasons.map(|text| format!(" ({text})")).unwrap_or_default();
    console.line(format!("{}. {} {action}{reasons}", entries.len(), entry.color.title()))
}

fn show<G: Contest>(session: &Session<G>, console: &Console) -> Result<()> {
    console.line("")?;
    let (scene, game) =
        (Scene::of_record(&session.record, session.record.entries().len()), session.game());
    console.board(&if session.is_human(game.to_play()) {
        scene.with_legal_moves(game)
    } else {
        scene
    })?;
    console.line(session.game().tally() + "\n")
}

fn conclude<G: Contest>(session: &Session<G>, console: &Console) -> Result<()> {
    let Some(result) = session.record.result() else { return Ok(()) };
    match session.final_count() {
        // A person has just seen it, in agreeing to it.
        Some(_) if session.has_human() => {}
        Some(scoring) => counting::show(&scoring, console)?,
        None => show(session, console)?,
    }
    console.line(bold(session.sentence(result)))
}
