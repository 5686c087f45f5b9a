//! The welcome menu of the line-by-line form.

use anyhow::{Result, anyhow};

use crate::app::cli::console::{Console, bold};
use crate::session::wording::words;
use crate::session::{DefaultEngines, NamedLevel, Player, Strength};

use super::Seating;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Watch,
    Play,
    Read,
    Quit,
}

/// Asks who plays; `None` if the answer is to quit.
///
/// If a flag has `chosen` the level, no level is asked for. Otherwise `offered` is the default.
pub(super) fn ask(
    default_engines: DefaultEngines,
    chosen: Option<Strength>,
    offered: Option<Strength>,
    has_record: bool,
    console: &Console,
) -> Result<Option<Seating>> {
    console.line(bold("Welcome to gomaze."))?;
    console.line("  1  AI against AI\n  2  You against the AI\n  3  Quit")?;
    console.lines(has_record.then(|| "  4  Read through the record".to_owned()))?;
    let mode = ask_until_valid(console, "Choose [2]: ", |answer| match answer {
        "1" => Ok(Mode::Watch),
        "2" | "" => Ok(Mode::Play),
        "3" => Ok(Mode::Quit),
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

    if chosen.is_none() {
        list_levels(default_engines, offered, console)?;
    }
    let ask_level = |whose: &str| {
        if chosen.is_some() {
            return Ok(Some(default_engines.opponent(chosen)));
        }
        let default = offered.map_or_else(
            || default_engines.opponent(None).to_string(),
            |level| level.to_string(),
        );
        ask_until_valid(
            console,
            &format!("{whose} level [{default}]: "),
            |answer| match answer.parse() {
                _ if answer.is_empty() => Ok(default_engines.opponent(offered)),
                Ok(strength) => Ok(default_engines.opponent(Some(strength))),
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

fn list_levels(
    default_engines: DefaultEngines,
    offered: Option<Strength>,
    console: &Console,
) -> Result<()> {
    let row = |name: &str, meaning: &str| console.line(format!("  {name:10} {meaning}"));
    console.line("The levels:")?;
    for &named in NamedLevel::ALL {
        row(
            named.name(),
            words::opponent(default_engines, Some(Strength::Named(named))),
        )?;
    }
    row(
        "1 to 9",
        words::opponent(default_engines, Some(Strength::Level(1))),
    )?;
    match offered {
        Some(level) => row("Enter", &format!("level {level}, as in the saved game")),
        None => row("Enter", words::opponent(default_engines, None)),
    }
}

/// Asks until the answer makes sense; `None` at the end of input, or if the answer is to quit.
fn ask_until_valid<T>(
    console: &Console,
    prompt: &str,
    read: impl Fn(&str) -> Result<T>,
) -> Result<Option<T>> {
    while let Some(answer) = console.ask(prompt)? {
        let answer = answer.to_lowercase();
        if ["q", "quit", "exit"].contains(&answer.as_str()) {
            break;
        }
        match read(&answer) {
            Ok(value) => return Ok(Some(value)),
            Err(why) => console.line(why)?,
        }
    }
    Ok(None)
}
