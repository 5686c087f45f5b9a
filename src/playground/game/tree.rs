//! The record's tree as the page lists it: the line on the board, and the branches that leave it.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use serde_json::{Value, json};

use crate::agent::Summary;
use crate::record::Record;
use crate::render::notes;
use crate::util::one_line;

/// The list shows how a comment begins. The whole of it is shown at its move.
const MAX_COMMENT_CHARS: usize = 90;

/// Each move of the current line, after an entry for the start. `branches` are the other moves that
/// could follow it.
pub(super) fn outline(record: &Record) -> Vec<Value> {
    let entry = |moves: usize| {
        let last = moves.checked_sub(1).map(|index| &record.entries()[index]);
        json!({
            "name": last.map(|entry| entry.name.as_str()),
            "color": last.map(|entry| entry.color.name()),
            "comment": comment(record, moves),
            "branches": branches(record, moves),
        })
    };
    (0..=record.entries().len()).map(entry).collect()
}

fn comment(record: &Record, moves: usize) -> String {
    let comments = record.comments(moves);
    let lines = comments.iter().flat_map(|comment| comment.lines());
    let lines: Vec<&str> = lines.filter(|line| !Summary::is_written_in(line)).collect();
    let whole = one_line(&lines.join(" "));
    let mut begins: String = whole.chars().take(MAX_COMMENT_CHARS).collect();
    begins.extend((begins.len() < whole.len()).then_some('…'));
    begins
}

fn branches(record: &Record, moves: usize) -> Vec<Value> {
    if !record.has_other_moves(moves) {
        return Vec::new();
    }
    let game = record.position(moves);
    let variations = record.variations(moves);
    let others = variations
        .iter()
        .enumerate()
        .filter(|(_, one)| !one.is_taken);
    others
        .map(|(number, one)| json!({"number": number, "name": notes::variation(one, &game)}))
        .collect()
}

/// A name for the first `moves` moves of the current line, under which the page keeps the thinking
/// behind the last of them.
pub(super) fn key(record: &Record, moves: usize) -> String {
    let names: Vec<&str> = record.move_names().take(moves).collect();
    format!("{moves}-{:x}", FxBuildHasher.hash_one(names))
}
