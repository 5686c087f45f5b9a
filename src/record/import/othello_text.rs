//! Othello in plain text: transcripts such as `f5d6c3`, and `.obf` files of positions.

use super::Importer;
use crate::game::othello::{Othello, transcript_words};
use crate::game::{Game, GameKind, position_marks};
use crate::util::InputError;

pub(super) fn has_content(line: &&str) -> bool {
    !line.trim().is_empty() && !line.trim_start().starts_with(['%', '#'])
}

pub(super) fn is_obf(head: &str) -> bool {
    head.lines()
        .find(has_content)
        .is_some_and(|line| position_marks(line).is_ok_and(|marks| marks.len() == 65))
}

/// Each line is a position, and what follows its semicolon is the comment.
pub(super) fn read_obf(importer: &mut Importer) -> Result<(), InputError> {
    for line in importer.lines().filter(has_content) {
        importer.begin(GameKind::Othello, 8, line)?;
        importer.set_othello_position(line)?;
        importer.set_info("C", line.split_once(';').map_or("", |(_, comment)| comment));
    }
    Ok(())
}

/// Written passes are skipped, because a pass is played whenever a side has no move.
pub(super) fn is_pass(word: &str) -> bool {
    ["pa", "ps", "pass", "--"]
        .iter()
        .any(|pass| pass.eq_ignore_ascii_case(word))
}

pub(super) fn play_forced_pass(game: &mut Othello) {
    if let Ok(pass) = game.parse_move("pass") {
        game.play(pass);
    }
}

fn opens_a_game(line: &str) -> bool {
    transcript_words(line)
        .next()
        .is_some_and(|first| Othello::default().parse_move(first).is_ok())
}

pub(super) fn is_transcript(head: &str) -> bool {
    head.lines().find(has_content).is_some_and(opens_a_game)
}

/// Reads the file as one game, or as a game on each line if every line begins with a legal first
/// move.
pub(super) fn read_transcript(importer: &mut Importer) -> Result<(), InputError> {
    let lines: Vec<&str> = importer.lines().filter(has_content).collect();
    let is_list = lines.iter().all(|line| opens_a_game(line));
    for lines in lines.chunks(if is_list { 1 } else { lines.len() }) {
        importer.begin(GameKind::Othello, 8, lines[0])?;
        let mut game = Othello::default();
        for (number, word) in (1..).zip(lines.iter().flat_map(|line| transcript_words(line))) {
            let is_score = word.starts_with(|c: char| c.is_ascii_digit() || "+-".contains(c));
            if is_pass(word) || is_score {
                continue;
            }
            play_forced_pass(&mut game);
            let mv = game
                .parse_move(word)
                .map_err(|why| importer.error(word, format!("move {number}: {why}")))?;
            importer.play(game.to_play(), &game.move_name(mv), word)?;
            game.play(mv);
        }
    }
    Ok(())
}
