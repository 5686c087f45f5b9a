//! GGF, of the Generic Game Server and NBoard. It looks like SGF, but a whole game is one node.

use super::Importer;
use crate::board::Color;
use crate::game::GameKind;
use crate::util::InputError;

pub(super) fn recognises(head: &str) -> bool {
    let head = head.to_ascii_lowercase();
    head.split_once("(;")
        .is_some_and(|(_, game)| game.trim_start().starts_with("gm[othello]"))
}

pub(super) fn read(importer: &mut Importer) -> Result<(), InputError> {
    for game in importer.source.split("(;").skip(1) {
        let Some((mut rest, _)) = game.rsplit_once(";)") else {
            return Err(importer
                .error(
                    &game[game.trim_end().len()..],
                    "the file ends inside a game",
                )
                .remedy("it may be cut short"));
        };
        importer.begin(GameKind::Othello, 8, rest)?;
        while let Some((name, after)) = rest.split_once('[') {
            let (value, after) = after
                .split_once(']')
                .ok_or_else(|| importer.error(name, "this value is never closed"))?;
            read_property(importer, name.trim(), value)?;
            rest = after;
        }
    }
    Ok(())
}

fn read_property(importer: &mut Importer, name: &str, value: &str) -> Result<(), InputError> {
    match name {
        "GM" if !value.eq_ignore_ascii_case("othello") => {
            return Err(importer.error(value, "this game is not Othello"));
        }
        "BO" => {
            let board = value.trim().strip_prefix("8 ");
            importer.set_othello_position(
                board.ok_or_else(|| importer.error(value, "gomaze plays Othello only on 8×8"))?,
            )?;
        }
        "B" | "W" => {
            // An evaluation and a time may follow.
            let mv = value.split('/').next().unwrap_or_default().to_lowercase();
            importer.play(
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
            // The value is Black's lead in discs. After a colon comes the reason, if the game ended
            // early.
            let (lead, why) = value.split_once(':').unwrap_or((value, ""));
            if let Ok(lead) = lead.parse::<f64>() {
                let margin = if why.is_empty() {
                    lead.abs().to_string()
                } else {
                    why.to_uppercase()
                };
                importer.set_info(
                    "RE",
                    if lead == 0.0 {
                        "0".to_owned()
                    } else {
                        format!("{}+{margin}", if lead > 0.0 { 'B' } else { 'W' })
                    },
                );
            }
        }
        "PB" | "PW" | "PC" | "DT" => importer.set_info(name, value),
        "RB" => importer.set_info("BR", value),
        "RW" => importer.set_info("WR", value),
        _ => {}
    }
    Ok(())
}
