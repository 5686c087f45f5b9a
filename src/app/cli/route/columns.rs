//! Finds the cells that hold a query's start and goal.

use crate::util::{InputError, quote};

pub(super) const HEADERS: &str =
    "name the columns start_x, start_y, goal_x and goal_y, or start and goal";

/// Which cells hold the start, the goal and the id. The start and the goal each take one cell, as
/// `D4` or `"3,4"`, or two cells, for x and y.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Columns {
    pub ends: [Vec<usize>; 2],
    pub id: Option<usize>,
}

/// The names of something, in ranks. A name of an earlier rank wins, wherever its column stands.
type Names = [&'static [&'static str]; 4];

const START: Names = [
    &["start"],
    &["from"],
    &["source", "src", "origin", "begin"],
    &["s"],
];
const GOAL: Names = [
    &["goal"],
    &["to"],
    &["end", "target", "destination", "dest", "dst", "finish"],
    &["g", "t", "e"],
];
const IDS: [&[&str]; 2] = [&["id"], &["name", "label", "query", "unit", "agent"]];
const X: [&str; 4] = ["x", "column", "col", "c"];
const Y: [&str; 3] = ["y", "row", "r"];

/// A point that the header has columns for, such as `start` for `start_x` and `start_y`.
struct NamedPoint<'a> {
    name: &'a str,
    columns: Vec<usize>,
}

impl Columns {
    /// The columns of a line that has no header. It must hold the start and the goal and nothing
    /// else.
    pub fn by_count(cells: usize) -> Option<Self> {
        let ends = match cells {
            2 => [vec![0], vec![1]],
            4 => [vec![0, 1], vec![2, 3]],
            _ => return None,
        };
        Some(Self { ends, id: None })
    }

    /// Returns `None` if the cells do not name a start and a goal, and an error if they name one
    /// of them twice.
    pub fn by_header(cells: &[impl AsRef<str>]) -> Result<Option<Self>, InputError> {
        let names: Vec<String> = cells.iter().map(|cell| plain_name(cell.as_ref())).collect();
        // What pandas writes for a table whose columns have no names.
        if names == ["", "0", "1", "2", "3"] {
            return Ok(Some(Self {
                ends: [vec![1, 2], vec![3, 4]],
                id: Some(0),
            }));
        }
        let pairs = points_in_two_columns(&names);
        let singles: Vec<NamedPoint> = (names.iter().enumerate())
            .map(|(column, name)| NamedPoint {
                name,
                columns: vec![column],
            })
            .collect();
        let numbered: Vec<_> = (pairs.iter())
            .filter(|point| point.name.parse::<u8>().is_ok())
            .collect();
        let ends = if let Some(ends) = by_name(&pairs, cells)? {
            ends
        } else if let Some(ends) = by_order(&numbered) {
            ends
        } else if let Some(ends) = by_name(&singles, cells)? {
            ends
        } else if let Some(ends) = by_order(&pairs.iter().collect::<Vec<_>>()) {
            ends
        } else {
            return Ok(None);
        };
        let find = |rank: &&[&str]| names.iter().position(|name| rank.contains(&name.as_str()));
        let id = IDS.iter().find_map(find);
        Ok(Some(Self { ends, id }))
    }

    pub fn is_end(&self, column: usize) -> bool {
        self.ends.iter().any(|end| end.contains(&column))
    }

    /// The text of each end, if there are the cells for them.
    pub fn end_texts(&self, cells: &[impl AsRef<str>]) -> Option<[String; 2]> {
        let cell = |column: usize| Some(plain_integers(cells.get(column)?.as_ref()));
        let text = |end: &[usize]| match *end {
            [x, y] => Some(cell(x)? + "," + &cell(y)?),
            _ => cell(end[0]),
        };
        Some([text(&self.ends[0])?, text(&self.ends[1])?])
    }
}

/// A column's name without its letter case, spaces and punctuation.
pub(super) fn plain_name(cell: &str) -> String {
    let kept = cell.chars().filter(char::is_ascii_alphanumeric);
    kept.map(|c| c.to_ascii_lowercase()).collect()
}

/// Pairs `start_x` with `start_y`, `x1` with `y1`, `c2` with `r2` and so on.
fn points_in_two_columns(names: &[String]) -> Vec<NamedPoint<'_>> {
    /// No table of queries has more, and pairing them takes quadratic time.
    const MAX_POINTS: usize = 64;
    let on_axis = |axis: &[&str]| -> Vec<(usize, &str)> {
        let owners = names.iter().enumerate().filter_map(|(column, name)| {
            let rests = (axis.iter())
                .flat_map(|word| [name.strip_suffix(word), name.strip_prefix(word)])
                .flatten();
            let mut owners =
                rests.filter(|rest| rest.len() <= 1 || is_in(&START, rest) || is_in(&GOAL, rest));
            Some((column, owners.next()?))
        });
        owners.take(MAX_POINTS).collect()
    };
    let ys = on_axis(&Y);
    let mut points = Vec::new();
    for (x, name) in on_axis(&X) {
        let partners = ys.iter().filter(|&&(y, owner)| owner == name && y != x);
        points.extend(partners.map(|&(y, _)| NamedPoint {
            name,
            columns: vec![x, y],
        }));
    }
    points
}

fn is_in(names: &Names, name: &str) -> bool {
    names.iter().any(|rank| rank.contains(&name))
}

fn by_name(
    points: &[NamedPoint],
    cells: &[impl AsRef<str>],
) -> Result<Option<[Vec<usize>; 2]>, InputError> {
    let best = |names: Names| {
        let of_rank = |rank: &[&str]| -> Vec<&NamedPoint> {
            (points.iter().filter(|point| rank.contains(&point.name))).collect()
        };
        names.into_iter().map(of_rank).find(|all| !all.is_empty())
    };
    let Some((starts, goals)) = best(START).zip(best(GOAL)) else {
        return Ok(None);
    };
    let only = |points: &[&NamedPoint], end: &str| match points {
        [first, second, ..] => {
            let axis = usize::from(first.columns[0] == second.columns[0]);
            let [first, second] =
                [first, second].map(|point| quote(cells[point.columns[axis]].as_ref()));
            let cause = format!("both {first} and {second} could give the {end}");
            Err(InputError::new(cause).remedy("rename the one that does not"))
        }
        _ => Ok(points[0].columns.clone()),
    };
    Ok(Some([only(&starts, "start")?, only(&goals, "goal")?]))
}

/// Of just two points, the start is the first, unless their names put them the other way round.
fn by_order(points: &[&NamedPoint]) -> Option<[Vec<usize>; 2]> {
    let &[first, second] = points else {
        return None;
    };
    let is_counted = |name: &str| name.chars().all(|c| c.is_ascii_digit() || "ab".contains(c));
    let is_goal_first = is_in(&GOAL, first.name)
        || is_in(&START, second.name)
        || (is_counted(first.name) && is_counted(second.name) && first.name > second.name);
    let mut ends = [first.columns.clone(), second.columns.clone()];
    if is_goal_first {
        ends.reverse();
    }
    (first.name != second.name).then_some(ends)
}

/// Rewrites whole numbers in their plain form, so that a spreadsheet's `2.0` becomes `2` and
/// NumPy's `[0 2]` becomes `0,2`. Other text stays as it is.
pub(super) fn plain_integers(text: &str) -> String {
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return text.to_owned();
    }
    let read = |word: &str| {
        let number = word
            .parse::<f64>()
            .ok()
            .filter(|number| number.fract() == 0.0 && number.abs() < 1e9);
        number.map(|number| (number as i64).to_string())
    };
    let words = text
        .split([' ', ',', '(', ')', '[', ']'])
        .filter(|word| !word.is_empty());
    words
        .map(read)
        .collect::<Option<Vec<_>>>()
        .map_or_else(|| text.to_owned(), |numbers| numbers.join(","))
}

/// Whether the text has the form of a point or of one of its numbers, on this map or any other.
pub(super) fn is_coordinate(text: &str) -> bool {
    let text = plain_integers(text);
    let digits = (text.strip_prefix(|c: char| c.is_ascii_alphabetic())).unwrap_or(&text);
    let is_decimal = |part: &str| {
        part.strip_suffix('m')
            .unwrap_or(part)
            .trim()
            .parse()
            .is_ok_and(f64::is_finite)
    };
    digits.split(',').all(|part| part.parse::<i32>().is_ok()) || text.split(',').all(is_decimal)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ends(header: &str) -> Result<Option<Vec<usize>>, InputError> {
        let columns = Columns::by_header(&header.split(',').collect::<Vec<_>>())?;
        Ok(columns.map(|columns| columns.ends.concat()))
    }

    #[test]
    fn headers_name_the_ends_in_many_ways() {
        let cases: [(&str, &[usize]); 16] = [
            ("start_x,start_y,goal_x,goal_y", &[0, 1, 2, 3]),
            ("x0,y0,x1,y1", &[0, 1, 2, 3]),
            ("sx,sy,gx,gy,vx,vy", &[0, 1, 2, 3]),
            ("From X,From Y,To X,To Y,index,priority", &[0, 1, 2, 3]),
            ("start_row,start_col,end_row,end_col", &[1, 0, 3, 2]),
            ("r1,c1,r2,c2", &[1, 0, 3, 2]),
            (",goal_x,goal_y,start_x,start_y", &[3, 4, 1, 2]),
            ("x2,x1,y2,y1", &[1, 3, 0, 2]),
            ("ax,bx,by,ay", &[0, 3, 1, 2]),
            ("by,bx,ay,ax", &[3, 2, 1, 0]),
            ("x,y,start_x,start_y", &[2, 3, 0, 1]),
            ("id,to,from", &[2, 1]),
            ("t,from,to", &[1, 2]),
            ("source,end,start,goal", &[2, 3]),
            ("dx,dy,vx,vy,start,goal", &[4, 5]),
            ("from,to,x1,y1,x2,y2", &[2, 3, 4, 5]),
        ];
        for (header, columns) in cases {
            assert_eq!(ends(header), Ok(Some(columns.to_vec())), "{header}");
        }
        for line in ["x,y,z", "D4,Q16", "1,2,3,4"] {
            assert_eq!(ends(line), Ok(None), "{line}");
        }
    }

    #[test]
    fn two_equal_names_for_one_end_are_refused() {
        for header in ["start,goal,goal", "start,end,target", "sx,sy,gx,gy,GY"] {
            assert!(ends(header).unwrap_err().cause.ends_with("give the goal"));
        }
    }
}
