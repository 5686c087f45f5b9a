//! What a loaded record has to say, in lines of text.

use crate::board::{Color, Point};
use crate::game::{AnyGame, Game};
use crate::record::{Markup, Record, Variation};
use crate::util::one_line;

/// A side's player as the record has it, with the rank.
pub(crate) fn player(record: &Record, color: Color) -> Option<String> {
    let name = record
        .player(color)
        .filter(|name| !["", "?"].contains(&name.trim()))?;
    Some(one_line(
        &record
            .rank(color)
            .map_or(name.clone(), |rank| format!("{name} ({rank})")),
    ))
}

/// "Ann (Black) against Bo (White)", or `None` if the record names neither player.
pub(crate) fn pairing(record: &Record) -> Option<String> {
    let [black, white] = [Color::Black, Color::White].map(|color| {
        let name = player(record, color).filter(|name| name != color.title())?;
        Some(format!("{name} ({})", color.title()))
    });
    (black.is_some() || white.is_some()).then(|| {
        let black = black.as_deref().unwrap_or("Black");
        format!("{black} against {}", white.as_deref().unwrap_or("White"))
    })
}

/// The players, the occasion and the result.
pub(crate) fn heading(record: &Record) -> Vec<String> {
    let side = |&color: &Color| Some(format!("{}: {}.", color.title(), player(record, color)?));
    let (place, games) = record.place_in_file();
    let place = (games > 1)
        .then(|| format!("Game {place} of {games} in this file; --index chooses another."));
    let players = Color::ALL
        .iter()
        .filter_map(side)
        .collect::<Vec<_>>()
        .join(" ");
    let lines = place.into_iter().chain([players]).chain(occasion(record));
    lines
        .map(|line| one_line(&line))
        .filter(|line| !line.trim().is_empty())
        .collect()
}

/// What reading the file had to infer or pass over.
#[cfg(feature = "pages")]
pub(crate) fn warnings(record: &Record) -> Vec<String> {
    let warnings = record.warnings().iter();
    warnings.map(|text| format!("Warning: {text}.")).collect()
}

/// Where and when the game was played, its result, and any comment on the whole game.
pub(crate) fn occasion(record: &Record) -> Vec<String> {
    let event: Vec<String> = ["GN", "EV", "RO", "PC", "DT"]
        .iter()
        .filter_map(|name| record.info(name))
        .collect();
    let result = record
        .recorded_result()
        .map(|result| format!("The record's result is {result}."));
    [Some(event.join(", ")), result, record.info("GC")]
        .into_iter()
        .flatten()
        .filter(|line| !line.trim().is_empty())
        .collect()
}

/// The comments, marks and variations of the position after so many moves. The variations of a
/// problem are left out, because they are its answers.
pub(crate) fn at(record: &Record, moves: usize) -> Vec<String> {
    let mut lines = comments_and_marks(record, moves);
    if !record.is_problem() {
        lines
            .extend(Some(variations(record, moves)).filter(|_| record.variations(moves).len() > 1));
    }
    lines.extend(end_of_line(record, moves));
    lines.extend(end_of_game(record, moves));
    lines
}

pub(crate) fn comments_and_marks(record: &Record, moves: usize) -> Vec<String> {
    let comments = record.comments(moves);
    let lines = comments.iter().flat_map(|comment| comment.trim().lines());
    let mut lines: Vec<String> = lines
        .map(|line| one_line(line.trim()))
        .filter(|line| !line.is_empty())
        .collect();
    lines.extend(marks(record, moves));
    lines
}

/// What to say at the last move of a record that gives its result.
pub(crate) fn end_of_game(record: &Record, moves: usize) -> Option<String> {
    let result = record.recorded_result_at(moves)?;
    Some(format!("The game ended here: {}.", one_line(result)))
}

/// What to say where a problem has no more moves.
pub(crate) fn end_of_line(record: &Record, moves: usize) -> Option<String> {
    let is_the_end = record.is_problem()
        && moves > 0
        && record.variations(moves).is_empty()
        && !record.entries()[moves - 1].is_ours();
    is_the_end.then(|| "This line of the problem ends here. Undo to try another.".to_owned())
}

fn marks(record: &Record, moves: usize) -> Option<String> {
    let game = record.game();
    let markup = record.markup(moves);
    let group = |marks: &[(Point, Markup)]| {
        let name = match &marks[0].1 {
            Markup::Triangle => "triangle".to_owned(),
            Markup::Square => "square".to_owned(),
            Markup::Circle => "circle".to_owned(),
            Markup::Cross => "cross".to_owned(),
            Markup::Label(text) => one_line(text),
        };
        let points: Vec<String> = marks
            .iter()
            .map(|&(point, _)| game.shape().point_name(game.board_size(), point))
            .collect();
        format!("{name} at {}", points.join(" "))
    };
    let groups: Vec<String> = markup
        .chunk_by(|one, other| one.1 == other.1)
        .map(group)
        .collect();
    (!groups.is_empty()).then(|| format!("Marks: {}.", groups.join("; ")))
}

/// Names a variation by its first move. `game` is the position where the variation begins.
pub(crate) fn variation(variation: &Variation, game: &AnyGame) -> String {
    match variation.first {
        Some((color, mv)) => format!("{} {}", color.letter(), game.move_name(mv)),
        None => one_line(variation.name.as_deref().unwrap_or("no move")),
    }
}

pub(crate) fn variations(record: &Record, moves: usize) -> String {
    let game = record.position(moves);
    let variations = record.variations(moves);
    let entry = |(number, one): (usize, &Variation)| {
        format!(
            "{number} {}{}",
            variation(one, &game),
            if one.is_taken { " (next)" } else { "" }
        )
    };
    match (1..)
        .zip(&variations)
        .map(entry)
        .collect::<Vec<_>>()
        .join(", ")
        .as_str()
    {
        "" => "The record has no moves from here.".to_owned(),
        list => format!("Variations (var N): {list}."),
    }
}

/// Which position this is, by the move that led to it.
pub(crate) fn caption(record: &Record, moves: usize) -> String {
    match moves.checked_sub(1).map(|last| &record.entries()[last]) {
        Some(entry) => format!("Move {moves}: {} {}", entry.color.title(), entry.name),
        None => "Before the first move".to_owned(),
    }
}
