//! Pandanet's `.ugf` and `.ugi`: sections as in an INI file, with a line for each move under `[Data]`.

use super::Draft;
use crate::board::{Color, Point};
use crate::game::GameKind;
use crate::sgf::{self, NodeId};
use crate::util::InputError;

pub(super) fn is_it(head: &str) -> bool {
    head.lines()
        .map(str::trim)
        .find(|line| !line.is_empty() && !line.starts_with('#'))
        == Some("[Header]")
}

fn section<'a>(draft: &Draft<'a>, name: &'static str) -> impl Iterator<Item = &'a str> + use<'a> {
    let is_heading = |line: &str| line.starts_with('[') && line.ends_with(']');
    draft
        .lines()
        .skip_while(move |&line| line != name)
        .skip(1)
        .take_while(move |line| !is_heading(line))
}

pub(super) fn read(draft: &mut Draft) -> Result<(), InputError> {
    let header: Vec<(&str, &str)> = section(draft, "[Header]")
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
    let side = whole("Size").map_or(Ok(19), |text| draft.number::<u8>(text, "a board size"))?;
    draft.begin(
        GameKind::Go,
        side,
        whole("Size").unwrap_or(&draft.source[..0]),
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
        draft.note_player(color, part(name, 0), part(name, 1));
    }
    draft.note(
        "RU",
        if ["", "JPN"].contains(&part("Rule", 0)) {
            "Japanese"
        } else {
            part("Rule", 0)
        },
    );
    draft.note(
        "EV",
        whole("Title").unwrap_or_default().trim_matches([',', ' ']),
    );
    draft.note("PC", part("Place", 0));
    draft.note("DT", part("Date", 0).replace('/', "-"));
    draft.note("CP", whole("Copyright").unwrap_or_default());
    draft.note("RE", result(part("Winner", 0), part("Winner", 1)));
    if !part("Hdcp", 1).is_empty() {
        draft.note_komi(draft.number(part("Hdcp", 1), "a komi")?);
    }
    if let Ok(stones @ 2..) = part("Hdcp", 0).parse::<u8>() {
        draft.note("HA", stones);
    }
    let nodes = read_moves(draft, side, whole("CoordinateType") == Some("IGS"))?;
    read_comments(draft, &nodes);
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

/// Gives the root, and then the node of each move.
fn read_moves(
    draft: &mut Draft,
    side: u8,
    counts_rows_upwards: bool,
) -> Result<Vec<NodeId>, InputError> {
    let (mut nodes, mut setup) = (draft.tree.roots.clone(), [Vec::new(), Vec::new()]);
    for line in section(draft, "[Data]").filter(|line| !line.is_empty() && !line.starts_with('.')) {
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
                return Err(draft
                    .error(line, "this is not a move")
                    .remedy("a move is written as PP,B1,1,0"));
            }
        };
        let is_pass = x >= b'Y' - b'A';
        if !is_pass && x.max(y) >= side {
            return Err(draft.error(line, "this move is off the board"));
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
            nodes.push(draft.play(color, &mv, line)?);
        }
    }
    for (name, stones) in ["AB", "AW"].into_iter().zip(setup) {
        draft.root().set_all(name, stones);
    }
    Ok(nodes)
}

/// The text between `.Text,MOVE` and `.EndText`.
fn read_comments(draft: &mut Draft, nodes: &[NodeId]) {
    let mut lines = section(draft, "[Figure]");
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
            draft.tree[node].set("C", text.join("\n"));
        }
    }
}
