//! Counting a game of Go, line by line.

use std::ops::ControlFlow;

use anyhow::Result;

use crate::app::cli::console::Console;
use crate::board::Color;
use crate::game::{MoveError, Playable};
use crate::record::GameResult;
use crate::render::{Cell, Mark, Scene, text};
use crate::session::{Command, Contest, Scoring, Session};

/// Shows the area of each side on the board, and adds it up.
pub(super) fn show(scoring: &Scoring, console: &Console) -> Result<()> {
    let key = |color: Color| {
        let cell = Cell { mark: Some(Mark::Owner(color)), ..Cell::default() };
        text::key(
            cell,
            &format!("{}'s area: {}", color.title(), scoring.area(color)),
            console.theme,
        )
    };
    console.line("")?;
    console.board(&Scene::of_count(&scoring.game, &scoring.dead))?;
    console.line(format!(
        "{}   {}, plus komi {}",
        key(Color::Black),
        key(Color::White),
        scoring.game.komi()
    ))?;
    let standing = GameResult::Counted(scoring.lead());
    console.prose(&match scoring.dead_names().as_str() {
        "" => format!("Every stone left standing counts as alive, which makes it {standing}."),
        dead => format!(
            "Dead: {dead}. Every other stone left standing counts, which makes it {standing}."
        ),
    })
}

/// After two passes, lets a person accept the dead stones, correct them, or play on.
pub(super) fn agree<G: Contest>(
    session: &mut Session<G>,
    mut scoring: Scoring,
    console: &Console,
) -> Result<ControlFlow<()>> {
    show(&scoring, console)?;
    console.prose(
        "Press Enter to accept, name a stone to mark it dead or alive, or type resume to play on.",
    )?;
    loop {
        // The end of input accepts, unless that would replace the result of a loaded record.
        let unanswered = if session.record.recorded_result().is_some() { "quit" } else { "" };
        let line = console.ask("Count> ")?.unwrap_or_else(|| unanswered.to_owned());
        match Command::parse(&line) {
            Command::Undo if session.undo() => return Ok(ControlFlow::Continue(())),
            Command::Move(word)
                if ["resume", "play", "play on", "continue"]
                    .contains(&word.to_lowercase().as_str()) =>
            {
                session.play_on();
                return Ok(ControlFlow::Continue(()));
            }
            Command::Move(names)
                if !["", "accept", "ok", "yes", "y", "pass"]
                    .contains(&names.to_lowercase().as_str()) =>
            {
                let size = scoring.game.board_size();
                let toggle = |name: &str| -> Result<(), MoveError> {
                    scoring.toggle(size.parse_coordinate(name)?)
                };
                match names.split([' ', ',']).filter(|name| !name.is_empty()).try_for_each(toggle) {
                    Ok(()) => show(&scoring, console)?,
                    Err(why) => console.line(format!("{why}."))?,
                }
            }
            Command::Quit => return Ok(ControlFlow::Break(())),
            Command::Move(_) => {
                session.accept(scoring);
                return Ok(ControlFlow::Continue(()));
            }
            _ => console.line("Press Enter, name a stone, or type resume or undo.")?,
        }
    }
}
