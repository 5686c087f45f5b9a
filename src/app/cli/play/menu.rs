//! The welcome menu of the line-by-line form.

use anyhow::{Result, anyhow};

use crate::app::cli::console::{Console, bold};
use crate::session::wording::words;
use crate::session::{NamedLevel, Player, Roster, Strength};

use super::Seating;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Watch,
    Play,
    Read,
    Quit,
}

/// Asks who plays; `None` if the answer is to quit. `level` is the default for each AI.
pub(super) fn ask(
    roster: Roster,
    level: Option<Strength>,
    has_record: bool,
    console: &Console,
) -> Result<Option<Seating>> {
    console.line(bold("Welcome to gomaze."))?;
    console.line("  1  AI against AI\n  2  You against the AI\n  3  Quit")?;
    console.lines(has_record.then(|| "  4  Read through the record".to_owned()))?;
    let mode = insist(console, "Choose [2]: ", |answer| match answer {
        "1" => Ok(Mode::Watch),
        "2" | "" => Ok(Mode::Play),
        "3" | "q" | "quit" => Ok(Mode::Quit),
        "4" if has_record => Ok(Mode::Read),
        _ => Err(anyhow!(if has_record {
            "Type 1, 2, 3 or 4."
        } else {
            "Type 1, 2 or 3."
        })),
    })?;
    let has_human = match mode.unwrap_or(Mode::Quit) {
        Mode::Quit => return Ok(None),
        Mode::Read => return Ok(Some(Seating::Reader)),
        mode => mode == Mode::Play,
    };

    console.line("The levels:")?;
    let named = NamedLevel::ALL
        .iter()
        .map(|&named_level| (named_level.name(), Some(Strength::Named(named_level))));
    let levels = named.chain([("1 to 9", Some(Strength::Level(1))), ("Enter", level)]);
    console.lines(
        levels.map(|(name, level)| format!("  {name:10} {}", words::opponent(roster, level))),
    )?;
    let ask_level = |whose: &str| {
        let default = level.map_or_else(
            || roster.opponent(None).to_string(),
            |level| level.to_string(),
        );
        insist(
            console,
            &format!("{whose} level [{default}]: "),
            |answer| match answer.parse() {
                _ if answer.is_empty() => Ok(roster.opponent(level)),
                Ok(strength) => Ok(roster.opponent(Some(strength))),
                Err(_) => Err(anyhow!("Type {}.", Strength::choices())),
            },
        )
    };
    let black = if has_human {
        Some(Player::human())
    } else {
        ask_level("Black's")?
    };
    let Some(black) = black else { return Ok(None) };
    let white = ask_level(if has_human { "The AI's" } else { "White's" })?;
    console.line("")?;
    Ok(white.map(|white| Seating::Players([black, white])))
}

/// Asks until the answer makes sense; `None` at the end of input.
fn insist<T>(
    console: &Console,
    prompt: &str,
    read: impl Fn(&str) -> Result<T>,
) -> Result<Option<T>> {
    while let Some(answer) = console.ask(prompt)? {
        match read(&answer.to_lowercase()) {
            Ok(value) => return Ok(Some(value)),
            Err(why) => console.line(why)?,
        }
    }
    Ok(None)
}
