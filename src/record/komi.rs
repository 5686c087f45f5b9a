//! Reads a record's komi, which some servers and collections do not write in points.

use std::ops::RangeInclusive;

use super::is_by_gomaze;
use crate::game::go::{MAX_KOMI, Rules};
use crate::sgf::{Collection, NodeId};
use crate::util::{InputError, quote};

/// Chinese counting gives komi in stones, and a stone is worth two points.
const POINTS_PER_STONE: f64 = 2.0;
/// The usual komi of 5.5 to 7.5 points, in stones.
const USUAL_STONES: RangeInclusive<f64> = 2.75..=3.75;
/// The names in `AP` of the programs that write the Fox server's records.
const FOX_PROGRAMS: [&str; 2] = ["foxwq", "YuanYu"];
/// Nobody plays with a komi of this many points, so it is Fox's whichever program saved it last.
const MIN_HUNDREDTHS_OF_ANY_PROGRAM: f64 = 200.0;

#[derive(Default)]
pub(super) struct Komi {
    pub points: f64,
    /// What to tell the user, if the number was converted or is in doubt.
    pub warning: Option<String>,
}

/// The komi of the game at `root`, which is 0 if the record gives none.
pub(super) fn read(tree: &Collection, root: NodeId) -> Result<Komi, InputError> {
    let Some(property) = tree.game_info(root, "KM") else {
        return Ok(Komi::default());
    };
    let written = property.text();
    let text = written.trim().replace(',', ".");
    if ["", "?", "none", "null"].contains(&text.to_lowercase().as_str()) {
        return Ok(Komi::default());
    }
    let mut parts = text.split(|c: char| !c.is_ascii_digit() && !"+-.".contains(c));
    in_points(parts.next().unwrap_or_default(), tree, root)
        .filter(|komi| komi.points.abs() <= MAX_KOMI)
        .ok_or_else(|| {
            tree.error(property, format!("{} is not a komi", quote(&written)))
                .remedy("write a number, as in KM[6.5]")
        })
}

fn in_points(number: &str, tree: &Collection, root: NodeId) -> Option<Komi> {
    let value: f64 = number.parse().ok()?;
    let as_written = |warning| Komi {
        points: value,
        warning,
    };
    let converted = |points: f64, unit: &str| Komi {
        points,
        warning: Some(format!(
            "KM[{number}] is taken to be in {unit}, so komi is {points}"
        )),
    };
    let is_hundredths = !number.contains('.')
        && value != 0.0
        && value % 25.0 == 0.0
        && (value >= MIN_HUNDREDTHS_OF_ANY_PROGRAM || is_by_fox(tree, root));
    Some(if is_by_gomaze(tree, root) {
        as_written(None)
    } else if is_hundredths {
        let value = value / 100.0;
        if has_a_quarter(value) || USUAL_STONES.contains(&value) {
            converted(value * POINTS_PER_STONE, "Fox's hundredths of a stone")
        } else {
            converted(value, "Fox's hundredths of a point")
        }
    } else if !has_a_quarter(value) || value.abs() > *USUAL_STONES.end() {
        as_written(None)
    } else if may_count_in_stones(tree, root) {
        converted(value * POINTS_PER_STONE, "stones of two points each")
    } else {
        as_written(Some(format!(
            "KM[{number}] is taken to be in points; if it is in stones, write KM[{}]",
            value * POINTS_PER_STONE
        )))
    })
}

/// Half a point is a quarter of a stone. A quarter of a point would serve no purpose.
fn has_a_quarter(value: f64) -> bool {
    value.abs() % 0.5 == 0.25
}

/// Fox writes `AP` twice, and its own name comes second.
fn is_by_fox(tree: &Collection, root: NodeId) -> bool {
    let is_fox = |name: String| FOX_PROGRAMS.iter().any(|fox| name.starts_with(fox));
    let programs = tree[root].get("AP");
    programs.is_some_and(|programs| programs.texts().any(is_fox))
}

/// Whether the game has Chinese rules, or comes from the GoGoD collection, which gives komi as the
/// tournament did.
fn may_count_in_stones(tree: &Collection, root: NodeId) -> bool {
    let info = |name| tree.game_info(root, name).map(|property| property.text());
    info("RU").is_some_and(|rules| Rules::nearest_to(&rules) == Some(Rules::Chinese))
        || info("US").is_some_and(|user| user.starts_with("GoGoD"))
}
