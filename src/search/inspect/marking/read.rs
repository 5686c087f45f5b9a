//! A path as students and their programs write it: coordinates, pairs of numbers, JSON or directions.

use super::Place;
use super::words::{self, AXES};
use crate::board::COLUMN_LETTERS;
use crate::maze::{MAX_SIDE, Maze};
use crate::search::grid::steps::Direction;
use crate::util::{InputError, quote};

const FORMS: &str = "write points as B2 or x,y, or directions as UURR, N E or North";
const MAX_COUNTED_STEPS: usize = 1_000_000;
const NO_PATH: [&str; 8] = [
    "no path",
    "no solution",
    "no route",
    "not found",
    "none",
    "null",
    "impossible",
    "unreachable",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    NoPath,
    /// From the first place to the last.
    Path(Vec<Place>),
}

/// Reads an answer. A pair of numbers is a column and then a row, unless `is_row_first` or a
/// heading says otherwise.
pub(crate) fn read(source: &str, maze: &Maze, is_row_first: bool) -> Result<Claim, InputError> {
    let words = words::of_path(source);
    if words.is_empty() {
        let text = source.trim();
        let lower = source.to_lowercase();
        let says_none = ["", "-1"].contains(&text)
            || text.contains("[]")
            || NO_PATH.iter().any(|phrase| lower.contains(phrase));
        let error = || {
            InputError::new("nothing here reads as a path")
                .on(source, text)
                .remedy(FORMS)
        };
        return if says_none {
            Ok(Claim::NoPath)
        } else {
            Err(error())
        };
    }
    let has_digits = words
        .iter()
        .any(|word| word.contains(|c: char| c.is_ascii_digit()));
    let is_counted = Direction::named(words[0]).is_some()
        && words[1..]
            .iter()
            .all(|word| word.parse::<u16>().is_ok() || Direction::named(word).is_some());
    let places = if has_digits && !is_counted {
        points(&words, maze, is_row_first)
    } else {
        directions(&words, maze)
    };
    places
        .map(Claim::Path)
        .map_err(|(word, cause)| InputError::new(cause).on(source, word).remedy(FORMS))
}

type Reading<'a> = Result<Vec<Place>, (&'a str, String)>;

fn points<'a>(words: &[&'a str], maze: &Maze, mut is_row_first: bool) -> Reading<'a> {
    let mut places = Vec::new();
    let mut half = None;
    let mut last_axis = None;
    for &word in words {
        let number = word
            .strip_suffix(".0")
            .unwrap_or(word)
            .parse::<i32>()
            .map(i64::from);
        match (number, word.to_ascii_lowercase().as_str()) {
            (Ok(number), _) => match half.take() {
                Some((first, _)) => places.push(if is_row_first {
                    (number, first)
                } else {
                    (first, number)
                }),
                None => half = Some((number, word)),
            },
            // A heading, or the keys of an object. The one that comes second settles the order.
            (_, axis) if AXES.contains(&axis) => {
                if last_axis.replace(word).is_some() {
                    is_row_first = !matches!(axis, "y" | "row");
                    last_axis = None;
                }
            }
            (_, "s") => places.push((maze.start().x.into(), maze.start().y.into())),
            (_, "g") => places.push((maze.goal().x.into(), maze.goal().y.into())),
            _ => places.push(coordinate(word, maze).map_err(|cause| (word, cause))?),
        }
    }
    half.map_or(Ok(places), |(_, word)| {
        Err((word, format!("{word} is half of a pair of numbers")))
    })
}

/// Reads a Go coordinate. It may be off the board, which is marked as a wrong step and is not an
/// error in the file.
fn coordinate(word: &str, maze: &Maze) -> Result<Place, String> {
    let place = word
        .split_at_checked(1)
        .filter(|_| maze.size().has_letters())
        .and_then(|(letter, row)| {
            let column = COLUMN_LETTERS.find(&letter.to_ascii_uppercase())?;
            let row = row.parse::<u16>().ok()?;
            Some((column as i64, i64::from(maze.height()) - i64::from(row)))
        });
    place.ok_or_else(|| match maze.size().parse_coordinate(word) {
        Err(crate::board::PointError::Unreadable(_)) | Ok(_) => {
            format!("{} is not a point", quote(word))
        }
        Err(why) => why.to_string(),
    })
}

fn directions<'a>(words: &[&'a str], maze: &Maze) -> Reading<'a> {
    // `NE` is a diagonal step among other named steps, and two steps in a run such as `NNEE NE`.
    let are_names = words
        .iter()
        .all(|word| Direction::named(word).is_some() || word.parse::<u16>().is_ok())
        && (maze.is_diagonal() || words.len() > 1);
    let mut steps = Vec::new();
    for &word in words {
        match Direction::named(word).filter(|named| are_names || !named.is_diagonal()) {
            Some(direction) => steps.push((word, direction)),
            // As in `down 2`.
            None if let (Ok(count @ 1..=MAX_SIDE), Some(&last)) = (word.parse(), steps.last()) => {
                if steps.len() > MAX_COUNTED_STEPS {
                    return Err((
                        word,
                        format!("counts may add up to at most {MAX_COUNTED_STEPS} steps"),
                    ));
                }
                steps.extend(std::iter::repeat_n(last, usize::from(count) - 1));
            }
            None => {
                for letter in word.split_inclusive(|_| true) {
                    let unknown = || (letter, format!("{} is not a direction", quote(word)));
                    steps.push((letter, Direction::named(letter).ok_or_else(unknown)?));
                }
            }
        }
    }
    // W means west on a compass, but up in the WASD keys of games, where D means right. So a mix of
    // the two alphabets is ambiguous.
    let first_of = |letters: &str| {
        steps
            .iter()
            .position(|(word, _)| word.len() == 1 && letters.contains(&word.to_uppercase()))
    };
    if let (Some(compass), Some(screen)) = (first_of("NESW"), first_of("URDL")) {
        return Err((
            steps[compass.max(screen)].0,
            "this mixes N, E, S and W with U, R, D and L".to_owned(),
        ));
    }
    let mut places = vec![(maze.start().x.into(), maze.start().y.into())];
    for (_, direction) in steps {
        let (x, y) = places[places.len() - 1];
        let (dx, dy) = direction.offset();
        places.push((x + i64::from(dx), y + i64::from(dy)));
    }
    Ok(places)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn maze() -> Maze {
        "board = ['..G', '.X.', 'S..']".parse().unwrap()
    }

    #[test]
    fn every_form_reads_as_the_same_path() {
        for text in [
            "A1 A2 A3 B3 C3",
            "a1->a2 -> a3→b3-c3.",
            "0,2\n0,1\n0,0\n1,0\n2,0\n",
            "x,y\n0,2\n0,1\n0,0\n1,0\n2.0,0",
            "row;col\n2;0\n1;0\n0;0\n0;1\n0;2",
            "Name: Ada\nPath: (0, 2) -> (0, 1)->(0, 0)-(1,0) (2,0)\nPath length: 4\nMoves = 4",
            r#"{"cost":4,"results":[{"path":[[0,2],[0,1],[0,0],[1,0],[2,0]],"seconds":1}]}"#,
            r#"[{"x":0,"y":2},{"y":1,"x":0},{"x":0,"y":0},{"x":1,"y":0},{"x":2,"y":0}]"#,
            r#"{"path": "U,U,R,R", "cost": 4}"#,
            "['North', 'North', 'East', 'East']",
            "```\nuurr # by hand\n```",
            "N N\nE-E",
            "NNEE",
            "1. up\n2. up\n3. right\n4. right",
            "up -> up -> right -> right",
            "↑↑→→",
            "^^>>",
            "Answer: A1 A2 A3 B3 C3 (cost 4)",
            "Q1: S A2 A3 B3 G",
            "Ned Nguyen\nLoading maze\nStart: A1\nOpen: B1 C1\nPath:\nUU\nRR\nTook 3 ms\n4 steps",
            "4\nBFS: UURR",
            "Path from start to goal: UURR",
            "The path is A1, A2, A3, B3, C3.",
            "up 2, right 2",
            "[\n [\n  0,\n  2\n ],\n [0,1], [0,0],\n [1,0], [2,0]\n]",
        ] {
            let path = vec![(0, 2), (0, 1), (0, 0), (1, 0), (2, 0)];
            assert_eq!(read(text, &maze(), false), Ok(Claim::Path(path)), "{text}");
        }
    }

    #[test]
    fn no_path_can_be_said_in_several_ways() {
        for text in [
            "",
            "No path!",
            "[]",
            "-1",
            r#"{"path": null}"#,
            "Path: None",
            "There is no path here.",
        ] {
            assert_eq!(read(text, &maze(), false), Ok(Claim::NoPath), "{text}");
        }
    }

    #[test]
    fn what_cannot_be_read_is_pointed_at() {
        for (text, place) in [
            ("A1\nA2 I3", (2, 4)),
            ("0,2 0", (1, 5)),
            ("UUXR", (1, 3)),
            ("WWDD", (1, 3)),
            ("Cost: 4", (1, 1)),
            ("A1 A2 oops A3", (1, 7)),
        ] {
            assert_eq!(
                read(text, &maze(), false).unwrap_err().line_and_column(),
                Some(place),
                "{text}"
            );
        }
    }
}
