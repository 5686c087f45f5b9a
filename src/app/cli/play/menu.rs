//! The welcome menu of the line-by-line form.

use anyhow::{Result, anyhow};

use crate::app::cli::console::{Console, bold};
use crate::session::{Player, Roster, Strength};

/// Asks who plays; `None` if the answer is to quit. `level` is the default for each AI.
pub(super) fn ask(
    roster: Roster,
    level: Option<Strength>,
    console: &Console,
) -> Result<Option<[Player; 2]>> {
    console.line(bold("Welcome to gomaze."))?;
    console.line("  1  AI against AI\n  2  You against the AI\n  3  Quit")?;
    let mode = insist(console, "Choose [2]: ", |answer| match answer {
        "1" => Ok(Some(false)),
        "2" | "" => Ok(Some(true)),
        "3" | "q" | "quit" => Ok(None),
        _ => Err(anyhow!("Type 1, 2 or 3.")),
    })?;
    let Some(has_human) = mode.flatten() else { return Ok(None) };

    console.prose(&format!(
        "A level is {}. The named ones play much better Go.",
        Strength::choices()
    ))?;
    let ask_level = |whose: &str| {
        let default =
            level.map_or_else(|| roster.opponent(None).to_string(), |level| level.to_string());
        insist(console, &format!("{whose} level [{default}]: "), |answer| match answer.parse() {
            _ if answer.is_empty() => Ok(roster.opponent(level)),
            Ok(strength) => Ok(roster.opponent(Some(strength))),
            Err(_) => Err(anyhow!("Type {}.", Strength::choices())),
        })
    };
    let black = if has_human { Some(Player::human()) } else { ask_level("Black's")? };
    let Some(black) = black else { return Ok(None) };
    let white = ask_level(if has_human { "The AI's" } else { "White's" })?;
    console.line("")?;
    Ok(white.map(|white| [black, white]))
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
