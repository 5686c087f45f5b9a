//! Gives the letters of a board their meanings, when they stand for keys and doors.

use crate::board::Point;
use crate::maze::{Draft, End, Tile};
use crate::util::InputError;

/// Whether a mark is a key, a door or the start.
pub(super) fn is_letter(mark: char) -> bool {
    mark.is_ascii_alphabetic() || mark == '@'
}

/// `locate` points an error at the second place where a letter stands.
pub(super) fn place(
    letters: &[(Point, char)],
    draft: &mut Draft,
    locate: impl Fn(InputError, char) -> InputError,
) -> Result<(), InputError> {
    let mut counts = [0_usize; 128];
    for &(_, letter) in letters {
        counts[letter as usize] += 1;
    }
    let count = |letter: char| counts[letter as usize];
    let mut goals = Vec::new();
    let mut shut = Vec::new();
    for &(point, letter) in letters {
        let has_key = letter != '@' && count(letter.to_ascii_lowercase()) > 0;
        let is_start = letter == '@' || (letter == 'S' && !has_key && count('@') == 0);
        if (is_start || letter.is_ascii_lowercase()) && count(letter) > 1 {
            let what = if is_start {
                "start".to_owned()
            } else {
                format!("key {letter}")
            };
            return Err(locate(InputError::new(format!("a second {what}")), letter)
                .remedy("keep one of them, and draw walls as #"));
        }
        // A capital with no key keeps its usual meaning, if it has one.
        match letter {
            _ if is_start => draft.ends[End::Start as usize] = Ok(point),
            _ if has_key => draft.task.letters.extend([(point, letter)]),
            'G' => goals.push(point),
            'O' => draft.tiles[point] = Tile::WHITE,
            _ => {
                draft.tiles[point] = Tile::BLACK;
                shut.extend((letter != 'X' && !shut.contains(&letter)).then_some(letter));
            }
        }
    }
    draft.set_goals(goals);
    for letter in shut {
        draft
            .read_as
            .push(format!("door {letter} as a wall, since it has no key"));
    }
    Ok(())
}
