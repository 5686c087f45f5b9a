//! Splits a line of CSV into cells, and finds the cells that hold a query's start and goal.

use crate::util::delimiter::Delimiter;

/// Which cells hold the start, the goal and the id. The start and the goal each take one cell, as
/// `D4` or `"3,4"`, or two cells, for x and y.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Columns {
    pub ends: [Vec<usize>; 2],
    pub id: Option<usize>,
}

const START: &[&str] = &["start", "from", "source", "src", "origin", "begin", "s"];
const GOAL: &[&str] = &[
    "goal",
    "to",
    "end",
    "target",
    "destination",
    "dest",
    "dst",
    "finish",
    "g",
    "t",
    "e",
];
const AXES: [&[&str]; 2] = [&["x", "column", "col"], &["y", "row"]];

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

    pub fn by_header(cells: &[String]) -> Option<Self> {
        let names: Vec<String> = cells
            .iter()
            .map(|cell| {
                cell.to_lowercase()
                    .chars()
                    .filter(char::is_ascii_alphanumeric)
                    .collect()
            })
            .collect();
        // What pandas writes for a table whose columns have no names.
        if names == ["", "0", "1", "2", "3"] {
            return Some(Self {
                ends: [vec![1, 2], vec![3, 4]],
                id: Some(0),
            });
        }
        let find = |words: &[&str]| names.iter().position(|name| words.contains(&name.as_str()));
        let id = find(&["id"]).or_else(|| find(&["name", "label", "query", "unit", "agent"]));
        let by_axes = || {
            let [[start_x, goal_x], [start_y, goal_y]] = [
                pair_on_axis(&names, AXES[0])?,
                pair_on_axis(&names, AXES[1])?,
            ];
            Some([vec![start_x, start_y], vec![goal_x, goal_y]])
        };
        let ends = by_axes().or_else(|| Some([vec![find(START)?], vec![find(GOAL)?]]))?;
        Some(Self { ends, id })
    }
}

/// The start's and the goal's columns for one axis: `start_x` and `goal_x`, `x1` and `x2`, `ax` and `bx`.
fn pair_on_axis(names: &[String], axis: &[&str]) -> Option<[usize; 2]> {
    let owner = |name: &String| {
        let rest = axis
            .iter()
            .find_map(|word| name.strip_suffix(word).or(name.strip_prefix(word)))?;
        (rest.len() <= 1 || START.contains(&rest) || GOAL.contains(&rest)).then(|| rest.to_owned())
    };
    let owners: Vec<(usize, String)> = names
        .iter()
        .enumerate()
        .filter_map(|(column, name)| Some((column, owner(name)?)))
        .collect();
    let [(first, first_owner), (second, second_owner)] = &owners[..] else {
        return None;
    };
    let are_numbered_backwards = first_owner
        .parse::<u8>()
        .ok()
        .zip(second_owner.parse().ok())
        .is_some_and(|(a, b)| a > b);
    let is_goal_first = GOAL.contains(&first_owner.as_str()) || are_numbered_backwards;
    Some(if is_goal_first {
        [*second, *first]
    } else {
        [*first, *second]
    })
}

/// Splits a line of CSV into its cells, and drops any empty cells at its end.
pub(super) fn cells(line: &str) -> Vec<String> {
    // The comma is last, because a cell between tabs or semicolons may hold a point such as 3,4.
    let delimiters = [
        (Delimiter::Tab, b'\t'),
        (Delimiter::Semicolon, b';'),
        (Delimiter::Comma, b','),
    ];
    let Some((delimiter, byte)) = delimiters
        .into_iter()
        .find(|(delimiter, _)| delimiter.is_used_in(line))
    else {
        return line.split_whitespace().map(str::to_owned).collect();
    };
    let owned = |cell: &str| cell.trim().to_owned();
    // Making a CSV reader is slow, and only a line with quotes needs one.
    let mut cells: Vec<String> = if line.contains('"') {
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .delimiter(byte)
            .from_reader(line.as_bytes());
        let rows = reader.records().flatten();
        rows.flat_map(|row| row.iter().map(owned).collect::<Vec<_>>())
            .collect()
    } else {
        line.split(|c| delimiter.matches(c)).map(owned).collect()
    };
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headers_name_the_ends_in_many_ways() {
        let ends = |header| Columns::by_header(&cells(header)).map(|columns| columns.ends.concat());
        for header in [
            "start_x,start_y,goal_x,goal_y",
            "x0;y0;x1;y1",
            "sx sy gx gy",
            "\"From X\",\"From Y\",To X,To Y,index,priority",
        ] {
            assert_eq!(ends(header), Some(vec![0, 1, 2, 3]), "{header}");
        }
        assert_eq!(
            ends("start_row,start_col,end_row,end_col"),
            Some(vec![1, 0, 3, 2])
        );
        assert_eq!(
            ends(",goal_x,goal_y,start_x,start_y"),
            Some(vec![3, 4, 1, 2])
        );
        assert_eq!(ends("x2,x1,y2,y1"), Some(vec![1, 3, 0, 2]));
        assert_eq!(ends("id\tto\tfrom"), Some(vec![2, 1]));
        assert_eq!(
            [ends("x,y,z"), ends("D4,Q16"), ends("1,2,3,4")],
            [None, None, None]
        );
    }
}
