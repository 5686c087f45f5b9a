//! A path as students and their programs write it: coordinates, pairs of numbers, JSON or directions.

use super::words::{self, Found, INDEX_NAMES, Y_NAMES, is_axis, whole_number};
use super::{Place, no_path, table};
use crate::board::{COLUMN_LETTERS, Point};
use crate::maze::{MAX_SIDE, Maze};
use crate::search::grid::steps::Direction;
use crate::util::{InputError, offset_in, quote};

const FORMS: &str = "write points as B2 or x,y, or directions as UURR, N E or North";
const MAX_COUNTED_STEPS: usize = 1_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    NoPath,
    /// From the first place to the last.
    Path(Vec<Place>),
}

/// Reads an answer. A pair of numbers is a column and then a row, unless `is_row_first` or a
/// heading says otherwise.
pub(crate) fn read(source: &str, maze: &Maze, is_row_first: bool) -> Result<Claim, InputError> {
    let source = &words::without_numpy_types(source);
    if let Some(line) = no_path::crash(source) {
        return Err(
            InputError::new("this is the report of a crash, not an answer")
                .on(source, line)
                .remedy("mend the program, and run it again"),
        );
    }
    let placed =
        |(part, cause): (&str, String)| InputError::new(cause).on(source, part).remedy(FORMS);
    let found = table::read(source).unwrap_or_else(|| read_words(source, maze, is_row_first));
    let Found {
        items,
        before,
        after,
    } = found.map_err(placed)?;
    let (Some(&first), Some(&last)) = (items.first(), items.last()) else {
        let unread = || placed((source.trim(), "nothing here reads as a path".to_owned()));
        return no_path::is_claimed(source)
            .then_some(Claim::NoPath)
            .ok_or_else(unread);
    };
    // What was passed over beside the path is a title or a figure if the path is whole without it.
    // Otherwise it may be the missing step, and the path cannot be marked.
    let has_begun = first == place(maze.start());
    let has_arrived = maze.goals().iter().any(|&goal| place(goal) == last)
        || (maze.task().returns && last == first);
    match (before.filter(|_| !has_begun)).or(after.filter(|_| !has_arrived)) {
        Some(text) => Err(placed((text, words::not_a_step(text)))),
        None => Ok(Claim::Path(items)),
    }
}

fn place(point: Point) -> Place {
    (point.x.into(), point.y.into())
}

fn read_words<'a>(
    source: &'a str,
    maze: &Maze,
    is_row_first: bool,
) -> Result<Found<'a, Place>, (&'a str, String)> {
    let list = words::of_list(source);
    let is_list = list.is_some();
    let Found {
        items: words,
        before,
        mut after,
    } = match list {
        Some(items) => Found {
            items,
            before: None,
            after: None,
        },
        None => words::of_lines(source)?,
    };
    let has_digits = words
        .iter()
        .any(|word| word.contains(|c: char| c.is_ascii_digit()));
    let is_counted = || {
        Direction::named(words[0]).is_some()
            && words[1..]
                .iter()
                .all(|word| word.parse::<u16>().is_ok() || Direction::named(word).is_some())
    };
    let items = if words.is_empty() {
        Vec::new()
    } else if has_digits && !is_counted() {
        // Otherwise a missing or extra number would shift all the pairs after it.
        let are_apart = |first: &str, second: &str| {
            let gap = &source[offset_in(source, first)..offset_in(source, second)];
            gap.contains([')', ']', '}']) || (!is_list && gap.contains('\n'))
        };
        points(&words, maze, is_row_first, are_apart)?
    } else {
        // Directions always begin at the start, so a missing first step shows at the end.
        after = after.or(before);
        directions(&words, maze)?
    };
    Ok(Found {
        items,
        before,
        after,
    })
}

type Reading<'a> = Result<Vec<Place>, (&'a str, String)>;

fn points<'a>(
    words: &[&'a str],
    maze: &Maze,
    mut is_row_first: bool,
    are_apart: impl Fn(&str, &str) -> bool,
) -> Reading<'a> {
    let unpaired = |word: &'a str| (word, format!("{word} is half of a pair of numbers"));
    let mut places = Vec::new();
    let mut half = None;
    let mut lone_axis = None;
    let mut words = words.iter().copied().peekable();
    while let Some(word) = words.next() {
        let lower = word.to_ascii_lowercase();
        if let Some(number) = whole_number(word) {
            match half.take() {
                Some((_, first)) if are_apart(first, word) => return Err(unpaired(first)),
                Some((first, _)) if is_row_first => places.push((number, first)),
                Some((first, _)) => places.push((first, number)),
                None => half = Some((number, word)),
            }
        } else if is_axis(word) {
            // A heading, or the keys of an object. The one that comes second settles the order.
            if lone_axis.replace(word).is_some() {
                is_row_first = !Y_NAMES.contains(&lower.as_str());
                lone_axis = None;
            }
        } else if INDEX_NAMES.contains(&word) {
            words.next_if(|index| whole_number(index).is_some());
        } else {
            places.push(match lower.as_str() {
                "s" => place(maze.start()),
                "g" => place(maze.goal()),
                _ => coordinate(word, maze).map_err(|cause| (word, cause))?,
            });
            if let Some((_, number)) = half {
                return Err(unpaired(number));
            }
        }
    }
    match (half, lone_axis) {
        (Some((_, number)), _) => Err(unpaired(number)),
        (_, Some(axis)) => Err((axis, words::HALF_HEADING.to_owned())),
        _ => Ok(places),
    }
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
    let mut places = vec![place(maze.start())];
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
            "Maze size: 3, 3\n(0, 2) (0, 1) (0, 0) (1, 0) (2, 0)",
            "([(0, 2), (0, 1), (0, 0), (1, 0), (2, 0)], 4)",
            "Result: (4.0, ['U', 'U', 'R', 'R'])",
            "([0, 2], [0, 1], [0, 0], [1, 0], [2, 0])",
            "[(np.int64(0), np.int64(2)), (np.int64(0), 1), (0, np.int32(0)), (1, 0), (2, 0)]",
            "Points (x, y)\n0,2\n0,1\n0,0\n1,0\n2,0",
            "0,0,2\n1,0,1\n2,0,0\n3,1,0\n4,2,0",
            "1 A1\n2 A2\n3 A3\n4 B3\n5 C3",
            "step,move\n1,up\n2,up\n3,right\n4,right",
            ",x,y\n0,0,2\n1,0,1\n2,0,0\n3,1,0\n4,2,0",
            ",0,1\n0,0,2\n1,0,1\n2,0,0\n3,1,0\n4,2,0",
            "   row  col\n0  2  0\n1  1  0\n2  0  0\n3  0  1\n4  0  2",
            "Ada's path\nstep;y;x;cost\n1;2;0;0\n2;1;0;1\n3;0;0;2\n4;0;1;3\n5;0;2;4\nTotal;3;3;10",
            "| t | x | y |\n|---|---|---|\n|0|0|2|\n|1|0|1|\n|2|0|0|\n|3|1|0|\n|4|2|0|\nCost: 4",
            r#"[{"step":0,"x":0,"y":2},{"step":1,"x":0,"y":1},[0,0],[1,0],[2,0]]"#,
            "Maze 1\n0.0e+00 2.0e+00\n0 1\n0 0\n1 0\n2 0\n4 steps",
            "Step 1: 0,2\nStep 2: 0,1\nStep 3: 0,0\nStep 4: 1,0\nStep 5: 2,0",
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
            "Searching...\nPath not found.",
            "The goal is unreachable",
            "Expanded 4 nodes\nNone",
            "Name: Ada\nQ1: none",
            r#"{"solution": null, "expanded": 5}"#,
            "(None, inf)",
            "([], 0)",
            "There is no path from S to G",
            "No path from (0, 2) to (2, 0)",
            "Goal not reachable",
            r#"{"path": null, "error": null, "timeout": false}"#,
            r#"{"path": null, "error": "no path"}"#,
            "[\n]",
            r#"{"moves": [], "cost": null}"#,
            r#"{"cost": null, "path": []}"#,
        ] {
            assert_eq!(read(text, &maze(), false), Ok(Claim::NoPath), "{text}");
        }
    }

    #[test]
    fn an_error_message_does_not_say_that_there_is_no_path() {
        for text in [
            "Traceback (most recent call last):\n    path = []\nValueError: no path",
            "TypeError: Cannot read properties of null",
            "java.lang.NullPointerException",
            "thread 'main' panicked at a.rs:3:5:\ninternal error: entered unreachable code",
            "sh: 1: python: not found",
            "path.txt not found",
            "Visited: []\nKilled",
            "None of this works",
            r#"{"path": null, "error": "timeout"}"#,
            "Not implemented\nNone",
            "Timed out after 5 s\nPath: []",
            r#"{"path": ["oops"], "cost": null}"#,
        ] {
            assert!(read(text, &maze(), false).is_err(), "{text}");
        }
    }

    #[test]
    fn what_cannot_be_read_is_pointed_at() {
        for (text, place) in [
            ("A1\nA2 I3", (2, 4)),
            ("0,2 0", (1, 5)),
            ("UUXR", (1, 3)),
            ("[(np.int64(0), np.int64(2)), (np.int64(0))]", (1, 40)),
            ("WWDD", (1, 3)),
            ("Cost: 4", (1, 1)),
            ("A1 A2 oops A3", (1, 7)),
            ("A1 A2 #REF! B3 C3", (1, 7)),
            ("Path: oops A2 A3 B3 C3", (1, 7)),
            ("0,2\nNaN,1\n0,0", (2, 1)),
            (",2\n0,1\n0,0", (1, 1)),
            ("0,2\n0,1\n0,n/a", (3, 3)),
            ("row,oops\n2,0\n1,0", (1, 5)),
            ("a,b,y,x\n0,2,0\n1,1,0", (1, 1)),
            ("step,x,y\n0,0,\n1,0,", (2, 5)),
            ("oops,col\n2,0\n1,0", (1, 1)),
            ("0,0,2,0\n1,0,1,1\n2,0,0,2", (1, 1)),
            ("0,0,2\n5,0,1", (1, 5)),
            ("[[0,0,2],[1,0,1]]", (1, 7)),
            ("step,x,y\n0,0,2\n1,?,1\n2,0,0", (3, 3)),
        ] {
            assert_eq!(
                read(text, &maze(), false).unwrap_err().line_and_column(),
                Some(place),
                "{text}"
            );
        }
    }
}
