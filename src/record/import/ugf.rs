//! Pandanet's `.ugf` and `.ugi`: sections as in an INI file, with a line for each move under `[Data]`.

use super::Importer;
use crate::board::{Color, Point};
use crate::game::GameKind;
use crate::sgf::{self, NodeId};
use crate::util::InputError;

pub(super) fn recognises(head: &str) -> bool {
    head.lines()
        .map(str::trim)
        .find(|line| !line.is_empty() && !line.starts_with('#'))
        == Some("[Header]")
}

fn section<'a>(
    importer: &Importer<'a>,
    name: &'static str,
) -> impl Iterator<Item = &'a str> + use<'a> {
    let is_heading = |line: &str| line.starts_with('[') && line.ends_with(']');
    importer
        .lines()
        .skip_while(move |&line| line != name)
        .skip(1)
        .take_while(move |line| !is_heading(line))
}

pub(super) fn read(importer: &mut Importer) -> Result<(), InputError> {
    let header: Vec<(&str, &str)> = section(importer, "[Header]")
        .filter_map(|line| line.split_once('='))
        .collect();
    let whole = |name| {
        header
            .iter()
            .find(|field| field.0 == name)
            .map(|field| field.1)
    };
    let part = |name, index| {
        whole(name)
            .and_then(|value| value.split(',').nth(index))
            .unwrap_or_default()
    };
    let side = whole("Size").map_or(Ok(19), |text| importer.number::<u8>(text, "a board size"))?;
    importer.begin(
        GameKind::Go,
        side,
        whole("Size").unwrap_or(&importer.source[..0]),
    )?;
    for (color, names) in [
        (Color::Black, ["PlayerB", "BMemb1"]),
        (Color::White, ["PlayerW", "WMemb1"]),
    ] {
        let name = if whole(names[0]).is_some() {
            names[0]
        } else {
            names[1]
        };
        importer.set_player(color, part(name, 0), part(name, 1));
    }
    importer.set_info(
        "RU",
        if ["", "JPN"].contains(&part("Rule", 0)) {
            "Japanese"
        } else {
            part("Rule", 0)
        },
    );
    importer.set_info(
        "EV",
        whole("Title").unwrap_or_default().trim_matches([',', ' ']),
    );
    importer.set_info("PC", part("Place", 0));
    importer.set_info("DT", part("Date", 0).replace('/', "-"));
    importer.set_info("CP", whole("Copyright").unwrap_or_default());
    importer.set_info("RE", result(part("Winner", 0), part("Winner", 1)));
    if !part("Hdcp", 1).is_empty() {
        importer.set_komi(importer.number(part("Hdcp", 1), "a komi")?);
    }
    if let Ok(stones @ 2..) = part("Hdcp", 0).parse::<u8>() {
        importer.set_info("HA", stones);
    }
    let nodes = read_moves(importer, side, whole("CoordinateType") == Some("IGS"))?;
    read_comments(importer, &nodes);
    Ok(())
}

fn result(winner: &str, how: &str) -> String {
    match (winner, how.parse::<f64>()) {
        ("D", _) => "0".to_owned(),
        ("B" | "W", Ok(points)) => format!("{winner}+{points}"),
        ("B" | "W", _) if how.starts_with('C') => format!("{winner}+R"),
        ("B" | "W", _) => format!("{winner}+{}", how.get(..1).unwrap_or_default()),
        _ => String::new(),
    }
}

/// Reads the moves. Returns the root, and then the node of each move.
fn read_moves(
    importer: &mut Importer,
    side: u8,
    counts_rows_upwards: bool,
) -> Result<Vec<NodeId>, InputError> {
    let mut nodes = importer.tree.roots.clone();
    let mut setup = [Vec::new(), Vec::new()];
    for line in
        section(importer, "[Data]").filter(|line| !line.is_empty() && !line.starts_with('.'))
    {
        let fields: Vec<&[u8]> = line.split(',').map(str::as_bytes).collect();
        let (x, y, color, number) = match fields[..] {
            [_, b"MK", ..] => continue,
            [
                &[x @ b'A'..=b'Z', y @ b'A'..=b'Z'],
                &[color @ (b'B' | b'W'), ..],
                number,
                ..,
            ] => (
                x - b'A',
                y - b'A',
                if color == b'B' {
                    Color::Black
                } else {
                    Color::White
                },
                number,
            ),
            _ => {
                return Err(importer
                    .error(line, "this is not a move")
                    .remedy("a move is written as PP,B1,1,0"));
            }
        };
        let is_pass = x >= b'Y' - b'A';
        if !is_pass && x.max(y) >= side {
            return Err(importer.error(line, "this move is off the board"));
        }
        let point = || {
            Point::new(
                x.into(),
                (if counts_rows_upwards { side - 1 - y } else { y }).into(),
            )
        };
        let mv = if is_pass {
            String::new()
        } else {
            sgf::point_name(point())
        };
        if number == b"0" {
            setup[color.index()].push(mv);
        } else {
            nodes.push(importer.play(color, &mv, line)?);
        }
    }
    for (name, stones) in ["AB", "AW"].into_iter().zip(setup) {
        importer.root().set_all(name, stones);
    }
    Ok(nodes)
}

/// Reads the comments, each of which stands between `.Text,MOVE` and `.EndText`.
fn read_comments(importer: &mut Importer, nodes: &[NodeId]) {
    let mut lines = section(importer, "[Figure]");
    while let Some(number) = lines.find_map(|line| {
        line.strip_prefix(".Text,")?
            .split(',')
            .next()?
            .parse::<usize>()
            .ok()
    }) {
        let text: Vec<&str> = lines
            .by_ref()
            .take_while(|&line| line != ".EndText")
            .filter(|line| !line.starts_with(".#"))
            .collect();
        if let Some(&node) = nodes.get(number).filter(|_| !text.is_empty()) {
            importer.tree[node].set("C", text.join("\n"));
        }
    }
}
