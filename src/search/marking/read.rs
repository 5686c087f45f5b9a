//! A path as students and their programs write it: coordinates, pairs of numbers, JSON or directions.

use super::Place;
use crate::board::COLUMN_LETTERS;
use crate::maze::Maze;
use crate::search::steps::Direction;
use crate::util::{InputError, quote};

const FORMS: &str = "write points as B2 or x,y, or directions as UURR, N E or North";
const PATH_LABELS: [&str; 6] = ["path", "moves", "directions", "route", "solution", "actions"];
const NO_PATH: [&str; 8] =
    ["", "no path", "no path found", "no solution", "none", "null", "impossible", "-1"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    NoPath,
    /// From the first place to the last.
    Path(Vec<Place>),
}

/// With `is_row_first`, or under a heading that says so, a pair of numbers is a row and then a column.
pub(crate) fn read(source: &str, maze: &Maze, is_row_first: bool) -> Result<Claim, InputError> {
    let parts = json_path(source)
        .map_or_else(|| source.lines().filter_map(body).collect(), |path| vec![path]);
    // Between points an arrow is punctuation. Where there are no points, it is a direction.
    let has_points = parts.iter().any(|part| part.contains(|c: char| c.is_ascii_digit()));
    let is_gap = |c: char| {
        c.is_whitespace() || ",;:=|()[]{}\"'“”‘’`".contains(c) || (has_points && "<>→".contains(c))
    };
    let words = parts
        .iter()
        .flat_map(|part| part.split(is_gap))
        .map(|word| word.trim_end_matches(['.', '!']));
    let words: Vec<&str> =
        words.flat_map(|word| undashed(word, has_points)).filter(|word| !word.is_empty()).collect();
    if words.len() <= 3 && NO_PATH.contains(&words.join(" ").to_lowercase().as_str()) {
        return Ok(Claim::NoPath);
    }
    let places =
        if has_points { points(&words, maze, is_row_first) } else { directions(&words, maze) };
    places
        .map(Claim::Path)
        .map_err(|(word, cause)| InputError::new(cause).on(source, word).remedy(FORMS))
}

/// The value of the first `"path"` key, if there is one.
fn json_path(source: &str) -> Option<&str> {
    let key = ["\"path\"", "'path'"].into_iter().find_map(|key| source.split_once(key))?;
    let value = key.1.trim_start().strip_prefix(':')?.trim_start();
    let (mut depth, mut is_quoted) = (0, false);
    let is_end = |c| {
        is_quoted ^= c == '"' || c == '\'';
        depth += i32::from("[{(".contains(c)) - i32::from("]})".contains(c));
        !is_quoted && (depth < 0 || (depth == 0 && c == ','))
    };
    value.split(is_end).next()
}

/// A line without its remark, list marker or label. One with another label, as in `Cost: 7`, is dropped.
fn body(line: &str) -> Option<&str> {
    let line = line.split('#').next()?.split("//").next()?.trim();
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let line = [". ", ") ", ": ", "- ", "* "]
        .into_iter()
        .find_map(|mark| unnumbered.strip_prefix(mark))
        .unwrap_or(line);
    let is_label = |label: &str| {
        label.trim().len() > 3 && label.chars().all(|c| c.is_alphabetic() || " _*".contains(c))
    };
    match line.split_once([':', '=']).filter(|(label, _)| is_label(label)) {
        Some((label, rest)) => {
            let label = label.to_lowercase();
            let names = |words: &[&str]| words.iter().any(|word| label.contains(word));
            let is_figure =
                names(&["length", "cost", "number"]) || rest.trim().parse::<f64>().is_ok();
            (names(&PATH_LABELS) && !is_figure).then_some(rest)
        }
        None => (!line.starts_with("```")).then_some(line),
    }
}

/// Cuts `B2-B3` and `N-E-E` apart, but not `-1` or `north-east`.
fn undashed(word: &str, has_points: bool) -> impl Iterator<Item = &str> {
    let is_whole = word.parse::<i64>().is_ok()
        || (!has_points && word.len() > 3 && Direction::named(word).is_some());
    let word =
        if word.len() > 1 && word.contains("->") { word.trim_matches(['-', '>']) } else { word };
    word.split(move |c| !is_whole && "-–".contains(c))
}

type Reading<'a> = Result<Vec<Place>, (&'a str, String)>;

fn points<'a>(words: &[&'a str], maze: &Maze, mut is_row_first: bool) -> Reading<'a> {
    let (mut places, mut half, mut last_axis) = (Vec::new(), None, None);
    for &word in words {
        let number = word.strip_suffix(".0").unwrap_or(word).parse::<i32>().map(i64::from);
        match (number, word.to_ascii_lowercase().as_str()) {
            (Ok(number), _) => match half.take() {
                Some((first, _)) => {
                    places.push(if is_row_first { (number, first) } else { (first, number) })
                }
                None => half = Some((number, word)),
            },
            // A heading, or the keys of an object. The one that comes second settles the order.
            (_, axis @ ("x" | "col" | "column" | "y" | "row")) => {
                if last_axis.replace(word).is_some() {
                    (is_row_first, last_axis) = (!matches!(axis, "y" | "row"), None);
                }
            }
            _ => places.push(coordinate(word, maze).map_err(|cause| (word, cause))?),
        }
    }
    half.map_or(Ok(places), |(_, word)| Err((word, format!("{word} is half of a pair of numbers"))))
}

/// Unlike a maze's own ends, it may be off the board: that is a wrong step, not a wrong file.
fn coordinate(word: &str, maze: &Maze) -> Result<Place, String> {
    let place =
        word.split_at_checked(1).filter(|_| maze.size().has_letters()).and_then(|(letter, row)| {
            let (column, row) =
                (COLUMN_LETTERS.find(&letter.to_ascii_uppercase())?, row.parse::<u16>().ok()?);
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
    let are_names = words.iter().all(|word| Direction::named(word).is_some())
        && (maze.is_diagonal() || words.len() > 1);
    let mut steps = Vec::new();
    for &word in words {
        match Direction::named(word).filter(|named| are_names || !named.is_diagonal()) {
            Some(direction) => steps.push((word, direction)),
            None => {
                for letter in word.split_inclusive(|_| true) {
                    let unknown = || (letter, format!("{} is not a direction", quote(word)));
                    steps.push((letter, Direction::named(letter).ok_or_else(unknown)?));
                }
            }
        }
    }
    // W is west to a compass, but up to a player of games, who also writes D for right.
    let first_of = |letters: &str| {
        steps.iter().position(|(word, _)| word.len() == 1 && letters.contains(&word.to_uppercase()))
    };
    if let (Some(compass), Some(screen)) = (first_of("NESW"), first_of("URDL")) {
        return Err((
            steps[compass.max(screen)].0,
            "this mixes N, E, S and W with U, R, D and L".to_owned(),
        ));
    }
    let mut places = vec![(maze.start().x.into(), maze.start().y.into())];
    for (_, direction) in steps {
        let ((x, y), (dx, dy)) = (places[places.len() - 1], direction.offset());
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
        ] {
            let path = vec![(0, 2), (0, 1), (0, 0), (1, 0), (2, 0)];
            assert_eq!(read(text, &maze(), false), Ok(Claim::Path(path)), "{text}");
        }
    }

    #[test]
    fn no_path_can_be_said_in_several_ways() {
        for text in ["", "No path!", "[]", "-1", r#"{"path": null}"#, "Path: None"] {
            assert_eq!(read(text, &maze(), false), Ok(Claim::NoPath), "{text}");
        }
    }

    #[test]
    fn what_cannot_be_read_is_pointed_at() {
        for (text, place) in
            [("A1\nA2 I3", (2, 4)), ("0,2 0", (1, 5)), ("UUXR", (1, 3)), ("WWDD", (1, 3))]
        {
            assert_eq!(
                read(text, &maze(), false).unwrap_err().line_and_column(),
                Some(place),
                "{text}"
            );
        }
    }
}
