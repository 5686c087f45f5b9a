//! Reads the `.scen` format of the Moving AI benchmarks: queries with their published lengths.

use std::ops::Range;

use crate::board::{Point, Size};
use crate::util::{InputError, encoding, offset_in, quote};

const COLUMNS: &str =
    "a scenario is: bucket, map, width, height, start x, start y, goal x, goal y, length";

/// One query of a benchmark.
///
/// ```
/// use gomaze::maze::{Maze, Scenario};
/// use gomaze::search::{Algorithm, Solver};
///
/// let map = Maze::map_from_bytes(b"type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n")?;
/// let mut solver = Solver::new(&map, Algorithm::Jps)?;
/// for scenario in Scenario::read_all(b"version 1\n0 a.map 3 2 0 0 2 0 4\n")? {
///     assert_eq!(solver.solve_between(scenario.start, scenario.goal)?.cost, scenario.length);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    /// The map's file, as the scenario names it.
    pub map: String,
    /// Where the path begins.
    pub start: Point,
    /// Where it ends.
    pub goal: Point,
    /// The published cost of a shortest path; `None` where there is no path, which files write as 0.
    pub length: Option<f64>,
    pub(crate) size: Size,
    /// The line that it was read from.
    pub(crate) span: Range<usize>,
}

pub(super) fn is_scenario_file(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.next().is_some_and(is_version)
        && lines.next().is_none_or(|line| {
            Scenario::read(line, line).is_ok_and(|scenario| {
                scenario.map.len() > 1
                    && !scenario.map.contains("  ")
                    && scenario.map.contains(char::is_alphabetic)
            })
        })
}

fn is_version(line: &str) -> bool {
    line.get(..7)
        .is_some_and(|word| word.eq_ignore_ascii_case("version"))
}

impl Scenario {
    /// Reads a `.scen` file.
    pub fn read_all(bytes: &[u8]) -> Result<Vec<Self>, InputError> {
        Self::parse_all(&encoding::decode(bytes))
    }

    pub(crate) fn parse_all(source: &str) -> Result<Vec<Self>, InputError> {
        let mut lines = source
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .peekable();
        if super::read::moving_ai::is_map(source) {
            return Err(InputError::new("this is a map, not a scenario file")
                .remedy("give its .scen file, or use `gomaze solve`"));
        }
        lines.next_if(|line| is_version(line));
        let scenarios: Vec<_> = lines
            .map(|line| Self::read(source, line))
            .collect::<Result<_, _>>()?;
        if scenarios.is_empty() {
            return Err(InputError::new("the file holds no scenarios").remedy(COLUMNS));
        }
        Ok(scenarios)
    }

    pub(crate) fn read(source: &str, text: &str) -> Result<Self, InputError> {
        // The numbers are taken from the right, because the name of the map may contain spaces.
        let too_few = || {
            InputError::new("this line has too few columns")
                .on(source, text)
                .remedy(COLUMNS)
        };
        let mut rest = text;
        let mut fields = [""; 7];
        for field in fields.iter_mut().rev() {
            (rest, *field) = rest
                .trim_end()
                .rsplit_once(char::is_whitespace)
                .ok_or_else(too_few)?;
        }
        let (_bucket, map) = rest
            .trim_end()
            .split_once(char::is_whitespace)
            .ok_or_else(too_few)?;

        let bad = |field: &str, wanted: &str| {
            InputError::new(format!("{} is not {wanted}", quote(field)))
                .on(source, field)
                .remedy(COLUMNS)
        };
        let whole = |column: usize| {
            fields[column]
                .parse()
                .map_err(|_| bad(fields[column], "a size or coordinate"))
        };
        let size = Size::new(whole(0)?, whole(1)?);
        let start = Point::new(whole(2)?, whole(3)?);
        let goal = Point::new(whole(4)?, whole(5)?);
        let length = fields[6]
            .parse()
            .ok()
            .filter(|length| (0.0..f64::INFINITY).contains(length));
        let length = length.ok_or_else(|| bad(fields[6], "a length"))?;
        let length = (length > 0.0 || start == goal).then_some(length);
        let offset = offset_in(source, text);
        Ok(Self {
            map: map.trim().to_owned(),
            start,
            goal,
            length,
            size,
            span: offset..offset + text.len(),
        })
    }
}
