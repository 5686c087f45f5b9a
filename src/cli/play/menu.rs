//! The welcome menu of the line-by-line form.

use anyhow::{Result, anyhow};

use crate::arena::{Contest, Player};
use crate::cli::console::{Console, bold};

/// Asks who plays; `None` if the answer is to quit. `level` is the default for each AI.
pub(super) fn ask<G: Contest>(level: Option<u8>, console: &Console) -> Result<Option<[Player; 2]>> {
    console.line(bold("Welcome to gomaze."))?;
    console.line("  1  AI against AI\n  2  You against the AI\n  3  Quit")?;
    let mode = insist(console, "Choose [2]: ", |answer| match answer {
        "1" => Ok(Some(false)),
        "2" | "" => Ok(Some(true)),
        "3" | "q" | "quit" => Ok(None),
        _ => Err(anyhow!("Type 1, 2 or 3.")),
    })?;
    let Some(has_human) = mode.flatten() else { return Ok(None) };

    let ask_level = |whose: &str| {
        let prompt = format!("{whose} level, 1 to 9 [{}]: ", G::opponent(level)?);
        insist(console, &prompt, |answer| match answer.parse() {
            _ if answer.is_empty() => G::opponent(level),
            Ok(level @ 1..=9) => G::opponent(Some(level)),
            _ => Err(anyhow!("Type a number from 1 to 9.")),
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
