//! GGF, of the Generic Game Server and NBoard. It looks like SGF, but a whole game is one node.

use super::Draft;
use crate::board::Color;
use crate::game::GameKind;
use crate::util::InputError;

pub(super) fn is_it(head: &str) -> bool {
    let head = head.to_ascii_lowercase();
    head.split_once("(;")
        .is_some_and(|(_, game)| game.trim_start().starts_with("gm[othello]"))
}

pub(super) fn read(draft: &mut Draft) -> Result<(), InputError> {
    for game in draft.source.split("(;").skip(1) {
        let Some((mut rest, _)) = game.rsplit_once(";)") else {
            return Err(draft
                .error(
                    &game[game.trim_end().len()..],
                    "the file ends inside a game",
                )
                .remedy("it may be cut short"));
        };
        draft.begin(GameKind::Othello, 8, rest)?;
        while let Some((name, after)) = rest.split_once('[') {
            let (value, after) = after
                .split_once(']')
                .ok_or_else(|| draft.error(name, "this value is never closed"))?;
            read_property(draft, name.trim(), value)?;
            rest = after;
        }
    }
    Ok(())
}

fn read_property(draft: &mut Draft, name: &str, value: &str) -> Result<(), InputError> {
    match name {
        "GM" if !value.eq_ignore_ascii_case("othello") => {
            return Err(draft.error(value, "this game is not Othello"));
        }
        "BO" => {
            let board = value.trim().strip_prefix("8 ");
            draft.note_othello_position(
                board.ok_or_else(|| draft.error(value, "gomaze plays Othello only on 8×8"))?,
            )?;
        }
        "B" | "W" => {
            // An evaluation and a time may follow.
            let mv = value.split('/').next().unwrap_or_default().to_lowercase();
            draft.play(
                if name == "B" {
                    Color::Black
                } else {
                    Color::White
                },
                &mv,
                value,
            )?;
        }
        "RE" => {
            // Black's lead in discs, and why the game ended early.
            let (lead, why) = value.split_once(':').unwrap_or((value, ""));
            if let Ok(lead) = lead.parse::<f64>() {
                let margin = if why.is_empty() {
                    lead.abs().to_string()
                } else {
                    why.to_uppercase()
                };
                draft.note(
                    "RE",
                    if lead == 0.0 {
                        "0".to_owned()
                    } else {
                        format!("{}+{margin}", if lead > 0.0 { 'B' } else { 'W' })
                    },
                );
            }
        }
        "PB" | "PW" | "PC" | "DT" => draft.note(name, value),
        "RB" => draft.note("BR", value),
        "RW" => draft.note("WR", value),
        _ => {}
    }
    Ok(())
}
