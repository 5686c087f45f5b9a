//! Tygem's `.gib`: a header of `\[NAME=value\]` lines, and a line for each move.

use super::Draft;
use crate::board::{Color, Point};
use crate::game::GameKind;
use crate::sgf;
use crate::util::InputError;

const SIDE: u8 = 19;

pub(super) fn is_it(head: &str) -> bool {
    head.starts_with("\\HS") || head.starts_with("\\[GIBOKIND=") || head.starts_with("\\[GAME")
}

pub(super) fn read(draft: &mut Draft) -> Result<(), InputError> {
    let source = draft.source;
    draft.begin(GameKind::Go, SIDE, &source[..0])?;
    read_header(draft);
    let (mut to_play, mut has_moves) = (Color::Black, false);
    for line in draft.lines() {
        let (color, mv) = match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["INI", _, _, handicap, ..] => {
                to_play = if draft.note_handicap(SIDE, handicap)? >= 2 {
                    Color::White
                } else {
                    Color::Black
                };
                continue;
            }
            ["STO", _, _, color @ ("1" | "2"), x, y, ..] => {
                let point = Point::new(draft.number(x, "a column")?, draft.number(y, "a row")?);
                if point.x.max(point.y) >= SIDE.into() {
                    return Err(draft.error(line, format!("{point} is off the board")));
                }
                (
                    if color == "1" {
                        Color::Black
                    } else {
                        Color::White
                    },
                    sgf::point_name(point),
                )
            }
            ["STO", ..] => {
                return Err(draft
                    .error(line, "this is not a move")
                    .remedy("a move is STO 0 NUMBER COLOUR X Y; the file may be cut short"));
            }
            ["SKI", ..] => (to_play, String::new()),
            _ => {
                has_moves |= line == "\\GS";
                continue;
            }
        };
        draft.play(color, &mv, line)?;
        to_play = color.opponent();
    }
    if has_moves {
        Ok(())
    } else {
        Err(draft
            .error(
                &source[source.trim_end().len()..],
                "the file ends before its moves",
            )
            .remedy("it may be cut short"))
    }
}

fn read_header(draft: &mut Draft) {
    let fields: Vec<(&str, &str)> = draft
        .lines()
        .filter_map(|line| {
            line.strip_prefix("\\[")?
                .strip_suffix("\\]")?
                .split_once('=')
        })
        .collect();
    let field = |name| {
        fields
            .iter()
            .find(|field| field.0 == name)
            .map_or("", |field| field.1)
    };
    // The figures stand in two lists, of which a file may lack either.
    let figure = |name: &str, letter: &str| {
        let in_list = |list, prefix: &str| {
            field(list)
                .split(',')
                .find_map(|item| item.strip_prefix(prefix)?.parse::<f64>().ok())
        };
        in_list("GAMEINFOMAIN", name).or_else(|| in_list("GAMETAG", letter))
    };
    for (color, name) in [
        (Color::Black, "GAMEBLACKNAME"),
        (Color::White, "GAMEWHITENAME"),
    ] {
        let ranked = field(name)
            .trim()
            .strip_suffix(')')
            .and_then(|text| text.rsplit_once('('));
        let (name, rank) = ranked.unwrap_or((field(name), ""));
        draft.note_player(color, name, rank);
    }
    draft.note("RU", "Korean");
    draft.note("EV", field("GAMENAME"));
    draft.note("PC", field("GAMEPLACE"));
    let date: Vec<u32> = field("GAMEDATE")
        .split(|c: char| !c.is_ascii_digit())
        .filter_map(|part| part.parse().ok())
        .collect();
    if let [year, month, day, ..] = date[..] {
        draft.note("DT", format!("{year}-{month:02}-{day:02}"));
    }
    // Komi and margins are in tenths of a point.
    draft.note_komi(
        figure("GONGJE:", "G")
            .or(field("GAMEGONGJE").parse().ok())
            .unwrap_or(0.0)
            / 10.0,
    );
    let margin = figure("ZIPSU:", "Z").unwrap_or(0.0) / 10.0;
    let result = match figure("GRLT:", "W") {
        Some(0.0) if margin > 0.0 => format!("B+{margin}"),
        Some(1.0) if margin > 0.0 => format!("W+{margin}"),
        Some(3.0) => "B+R".to_owned(),
        Some(4.0) => "W+R".to_owned(),
        Some(7.0) => "B+T".to_owned(),
        Some(8.0) => "W+T".to_owned(),
        _ => String::new(),
    };
    draft.note("RE", result);
}
