//! What a loaded record has to say, in lines of text.

use crate::board::{Color, Point};
use crate::game::Game;
use crate::record::{Markup, Record, Variation};
use crate::util::one_line;

/// A side's player as the record has it, with the rank.
pub(crate) fn player(record: &Record, color: Color) -> Option<String> {
    let name = record.player(color).filter(|name| !["", "?"].contains(&name.trim()))?;
    Some(one_line(&record.rank(color).map_or(name.clone(), |rank| format!("{name} ({rank})"))))
}

/// The players, the occasion and the result.
pub(crate) fn heading(record: &Record) -> Vec<String> {
    let side = |&color: &Color| Some(format!("{}: {}.", color.title(), player(record, color)?));
    let occasion: Vec<String> =
        ["GN", "EV", "RO", "PC", "DT"].iter().filter_map(|name| record.info(name)).collect();
    let (place, games) = record.place_in_file();
    let lines = [
        (games > 1)
            .then(|| format!("Game {place} of {games} in this file; --index chooses another.")),
        Some(Color::ALL.iter().filter_map(side).collect::<Vec<_>>().join(" ")),
        Some(occasion.join(", ")),
        record.recorded_result().map(|result| format!("The record's result is {result}.")),
        record.info("GC"),
    ];
    lines
        .into_iter()
        .flatten()
        .map(|line| one_line(&line))
        .filter(|line| !line.trim().is_empty())
        .collect()
}

/// The comments, marks and variations of the position after so many moves. A problem keeps its
/// answers to itself.
pub(crate) fn at(record: &Record, moves: usize) -> Vec<String> {
    let comments = record.comments(moves);
    let lines = comments.iter().flat_map(|comment| comment.trim().lines());
    let mut lines: Vec<String> =
        lines.map(|line| one_line(line.trim())).filter(|line| !line.is_empty()).collect();
    lines.extend(marks(record, moves));
    if !record.is_problem() {
        lines
            .extend(Some(variations(record, moves)).filter(|_| record.variations(moves).len() > 1));
    } else if moves > 0
        && record.variations(moves).is_empty()
        && !record.entries()[moves - 1].is_ours()
    {
        lines.push("This line of the problem ends here. Type undo to try another.".to_owned());
    }
    lines
}

fn marks(record: &Record, moves: usize) -> Option<String> {
    let (game, markup) = (record.game(), record.markup(moves));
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
    let groups: Vec<String> = markup.chunk_by(|one, other| one.1 == other.1).map(group).collect();
    (!groups.is_empty()).then(|| format!("Marks: {}.", groups.join("; ")))
}

pub(crate) fn variations(record: &Record, moves: usize) -> String {
    let (game, variations) = (record.position(moves), record.variations(moves));
    let entry = |(number, variation): (usize, &Variation)| {
        let first = variation
            .first
            .map_or(one_line(variation.name.as_deref().unwrap_or("no move")), |(color, mv)| {
                format!("{} {}", color.letter(), game.move_name(mv))
            });
        format!("{number} {first}{}", if variation.is_taken { " (next)" } else { "" })
    };
    match (1..).zip(&variations).map(entry).collect::<Vec<_>>().join(", ").as_str() {
        "" => "The record has no moves from here.".to_owned(),
        list => format!("Variations (var N): {list}."),
    }
}
