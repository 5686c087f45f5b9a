//! Reads the `.scen` format of the Moving AI benchmarks: queries with their published lengths.

use super::{End, Maze};
use crate::board::{Point, Size};
use crate::util::{InputError, LineIndex, offset_in, quote};

const COLUMNS: &str =
    "a scenario is: bucket, map, width, height, start x, start y, goal x, goal y, length";

#[derive(Clone, Debug)]
pub(crate) struct Scenario<'a> {
    /// The line that it was read from.
    pub text: &'a str,
    pub map: &'a str,
    pub size: Size,
    pub start: Point,
    pub goal: Point,
    /// `None` where there is no path, which files write as 0.
    pub length: Option<f64>,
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
    line.get(..7).is_some_and(|word| word.eq_ignore_ascii_case("version"))
}

pub(crate) fn read(source: &str) -> Result<Vec<Scenario<'_>>, InputError> {
    let mut lines = source.lines().map(str::trim).filter(|line| !line.is_empty()).peekable();
    if super::read::moving_ai::is_map(source) {
        return Err(InputError::new("this is a map, not a scenario file")
            .remedy("give its .scen file, or use `gomaze solve`"));
    }
    lines.next_if(|line| is_version(line));
    let scenarios: Vec<_> =
        lines.map(|line| Scenario::read(source, line)).collect::<Result<_, _>>()?;
    if scenarios.is_empty() {
        return Err(InputError::new("the file holds no scenarios").remedy(COLUMNS));
    }
    Ok(scenarios)
}

impl<'a> Scenario<'a> {
    fn read(source: &str, text: &'a str) -> Result<Self, InputError> {
        // The figures are taken from the right, because a map's name may hold spaces.
        let too_few =
            || InputError::new("this line has too few columns").on(source, text).remedy(COLUMNS);
        let mut rest = text;
        let mut fields = [""; 7];
        for field in fields.iter_mut().rev() {
            (rest, *field) =
                rest.trim_end().rsplit_once(char::is_whitespace).ok_or_else(too_few)?;
        }
        let (_bucket, map) = rest.trim_end().split_once(char::is_whitespace).ok_or_else(too_few)?;

        let bad = |field: &str, wanted: &str| {
            InputError::new(format!("{} is not {wanted}", quote(field)))
                .on(source, field)
                .remedy(COLUMNS)
        };
        let whole = |column: usize| {
            fields[column].parse().map_err(|_| bad(fields[column], "a size or coordinate"))
        };
        let size = Size::new(whole(0)?, whole(1)?);
        let (start, goal) = (Point::new(whole(2)?, whole(3)?), Point::new(whole(4)?, whole(5)?));
        let length = fields[6].parse().ok().filter(|length| (0.0..f64::INFINITY).contains(length));
        let length = length.ok_or_else(|| bad(fields[6], "a length"))?;
        let length = (length > 0.0 || start == goal).then_some(length);
        Ok(Self { text, map: map.trim(), size, start, goal, length })
    }

    /// Checks that both ends are open points of the map.
    pub fn check_ends(
        &self,
        source: &str,
        index: &LineIndex,
        map: &Maze,
    ) -> Result<(), InputError> {
        let ends = [(End::Start, self.start), (End::Goal, self.goal)];
        let Some((end, point)) = ends.into_iter().find(|&(_, point)| !map.is_open(point)) else {
            return Ok(());
        };
        let place =
            if map.size().contains(point) { "on a wall, or across a shore" } else { "off the map" };
        let start = offset_in(source, self.text);
        let error = InputError::new(format!("the {end}, {point}, is {place}")).at_indexed(
            source,
            index,
            start..start + self.text.len(),
        );
        Err(error
            .remedy("this scenario is left out; mend it, or check that the map is the right one"))
    }
}
