//! Tygem's `.gib`: a header of `\[NAME=value\]` lines, and a line for each move.

use super::Importer;
use crate::board::{Color, Point};
use crate::game::GameKind;
use crate::sgf;
use crate::util::InputError;

const SIDE: u8 = 19;

pub(super) fn recognises(head: &str) -> bool {
    head.starts_with("\\HS") || head.starts_with("\\[GIBOKIND=") || head.starts_with("\\[GAME")
}

pub(super) fn read(importer: &mut Importer) -> Result<(), InputError> {
    let source = importer.source;
    importer.begin(GameKind::Go, SIDE, &source[..0])?;
    read_header(importer);
    let mut to_play = Color::Black;
    let mut has_moves = false;
    for line in importer.lines() {
        let (color, mv) = match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["INI", _, _, handicap, ..] => {
                to_play = if importer.set_handicap(SIDE, handicap)? >= 2 {
                    Color::White
                } else {
                    Color::Black
                };
                continue;
            }
            ["STO", _, _, color @ ("1" | "2"), x, y, ..] => {
                let point = Point::new(
                    importer.number(x, "a column")?,
                    importer.number(y, "a row")?,
                );
                if point.x.max(point.y) >= SIDE.into() {
                    return Err(importer.error(line, format!("{point} is off the board")));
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
                return Err(importer
                    .error(line, "this is not a move")
                    .remedy("a move is STO 0 NUMBER COLOUR X Y; the file may be cut short"));
            }
            ["SKI", ..] => (to_play, String::new()),
            _ => {
                has_moves |= line == "\\GS";
                continue;
            }
        };
        importer.play(color, &mv, line)?;
        to_play = color.opponent();
    }
    if has_moves {
        Ok(())
    } else {
        Err(importer
            .error(
                &source[source.trim_end().len()..],
                "the file ends before its moves",
            )
            .remedy("it may be cut short"))
    }
}

fn read_header(importer: &mut Importer) {
    let fields: Vec<(&str, &str)> = importer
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
    // Each number appears in two lists, under a long name and under a letter. A file may lack
    // either list.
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
        importer.set_player(color, name, rank);
    }
    importer.set_info("RU", "Korean");
    importer.set_info("EV", field("GAMENAME"));
    importer.set_info("PC", field("GAMEPLACE"));
    let date: Vec<u32> = field("GAMEDATE")
        .split(|c: char| !c.is_ascii_digit())
        .filter_map(|part| part.parse().ok())
        .collect();
    if let [year, month, day, ..] = date[..] {
        importer.set_info("DT", format!("{year}-{month:02}-{day:02}"));
    }
    // Komi and margins are in tenths of a point.
    importer.set_komi(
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
    importer.set_info("RE", result);
}
