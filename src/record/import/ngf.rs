//! WBaduk's `.ngf`: a header in which each line has a fixed meaning, and then a line for each move.

use super::Importer;
use crate::board::{Color, Point};
use crate::game::GameKind;
use crate::sgf;
use crate::util::InputError;

/// The number of the header line that holds each field, counted from 0.
struct Layout {
    side: usize,
    white: usize,
    black: usize,
    handicap: usize,
    komi: usize,
    date: usize,
    result: Option<usize>,
}

const USUAL: Layout = Layout {
    side: 1,
    white: 2,
    black: 3,
    handicap: 5,
    komi: 7,
    date: 8,
    result: Some(10),
};
/// The layout of the older files, whose header lines begin with `GI`.
const OLD: Layout = Layout {
    side: 6,
    white: 1,
    black: 2,
    handicap: 7,
    komi: 9,
    date: 5,
    result: None,
};

/// Parses a move: `PM`, two letters for its number, its colour, and a letter each for its column
/// and row.
fn move_in(line: &str) -> Option<(Color, [u8; 2])> {
    let &[b'P', b'M', _, _, color @ (b'B' | b'W'), x, y, ..] = line.as_bytes() else {
        return None;
    };
    Some((
        if color == b'B' {
            Color::Black
        } else {
            Color::White
        },
        [x, y],
    ))
}

pub(super) fn recognises(head: &str) -> bool {
    let is_first_move = |line: &str| line.starts_with("PMAB") && move_in(line).is_some();
    !head.starts_with('(') && head.lines().take(16).any(is_first_move)
}

pub(super) fn read(importer: &mut Importer) -> Result<(), InputError> {
    let header: Vec<&str> = importer
        .lines()
        .take_while(|line| move_in(line).is_none())
        .collect();
    let is_old = header.len() > 1 && header.iter().all(|line| line.starts_with("GI"));
    let (layout, prefix) = if is_old { (OLD, 2) } else { (USUAL, 0) };
    if header.len() <= layout.komi.max(layout.date) {
        let error = importer.error(
            &importer.source[..0],
            format!("the header has only {} lines", header.len()),
        );
        return Err(error.remedy("an NGF file has twelve before its moves"));
    }
    let field = |line: usize| header.get(line).map_or("", |line| &line[prefix..]);
    let side: u8 = importer.number(field(layout.side), "a board size")?;
    importer.begin(GameKind::Go, side, field(layout.side))?;
    for (color, line) in [(Color::Black, layout.black), (Color::White, layout.white)] {
        let (name, rank) = field(line)
            .rsplit_once(char::is_whitespace)
            .unwrap_or((field(line), ""));
        importer.set_player(color, name, &rank.replace("DP", "p"));
    }
    importer.set_info("RU", "Korean");
    importer.set_info("EV", field(0));
    let date = field(layout.date)
        .split_whitespace()
        .next()
        .unwrap_or_default();
    let is_run_together = date.len() == 8 && date.bytes().all(|byte| byte.is_ascii_digit());
    importer.set_info(
        "DT",
        if is_run_together {
            format!("{}-{}-{}", &date[..4], &date[4..6], &date[6..])
        } else {
            date.to_owned()
        },
    );
    importer.set_info(
        "RE",
        layout
            .result
            .and_then(|line| result(field(line)))
            .unwrap_or_default(),
    );
    // In a game without handicap, the file leaves out the half point of the komi.
    let handicap = importer.set_handicap(side, field(layout.handicap))?;
    let komi = importer.number::<f64>(field(layout.komi), "a komi")?;
    importer.set_komi(if handicap == 0 && komi.fract() == 0.0 {
        komi + 0.5
    } else {
        komi
    });

    for line in importer
        .lines()
        .skip(header.len())
        .filter(|line| line.starts_with("PM"))
    {
        let (color, letters) = move_in(line).ok_or_else(|| {
            importer
                .error(line, "this is not a move")
                .remedy("the file may be cut short")
        })?;
        // Columns and rows run from B, and a pass is off the board.
        let [x, y] = letters.map(|letter| letter.wrapping_sub(b'B'));
        let mv = (x.max(y) < side).then(|| sgf::point_name(Point::new(x.into(), y.into())));
        importer.play(color, &mv.unwrap_or_default(), line)?;
    }
    Ok(())
}

/// Makes an SGF result from a sentence such as "White wins by 3.5" or "Black loses on time", in any
/// of the server's languages.
fn result(sentence: &str) -> Option<String> {
    let sentence = sentence.to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| sentence.contains(word));
    let names_black = Some(has(&["black", "흑", "黑", "黒"]))
        .filter(|&black| black != has(&["white", "백", "白"]))?;
    let winner = if names_black != has(&["lose", "패", "負", "负"]) {
        'B'
    } else {
        'W'
    };
    let points = sentence
        .split(|c: char| !c.is_ascii_digit() && c != '.')
        .find_map(|part| part.trim_end_matches('.').parse::<f64>().ok());
    let margin = match points {
        _ if has(&["resign", "불계", "中盘", "中押"]) => "R".to_owned(),
        _ if has(&["time", "시간", "时", "時"]) => "T".to_owned(),
        _ if has(&["반"]) => (points.unwrap_or(0.0) + 0.5).to_string(),
        points => points.map(|points| points.to_string()).unwrap_or_default(),
    };
    Some(format!("{winner}+{margin}"))
}
