//! Finds the start and the goal of a picture among its marks and openings.

use super::marks::{Mark, color_name};
use crate::board::Point;
use crate::maze::{Draft, End};

/// Puts each missing end on the mark of its colour, if there is just one. Returns those marks.
pub(super) fn use_marks_as_ends<'a>(draft: &mut Draft, marks: &[&'a Mark]) -> Vec<&'a Mark> {
    let mut used = Vec::new();
    for &end in End::ALL {
        let mut of_its_color = marks.iter().filter(|mark| mark.end == Some(end));
        let Some(&largest) = of_its_color.next() else {
            continue;
        };
        let is_alone = of_its_color.all(|other| 4 * other.points.len() <= largest.points.len());
        if is_alone && draft.ends[end as usize].is_err() {
            draft.ends[end as usize] = Ok(largest.centre);
            draft
                .read_as
                .push(format!("the {} mark as the {end}", color_name(end)));
            used.push(largest);
        }
    }
    used
}

/// Puts each missing end in an opening, if there are just as many openings without an end.
pub(super) fn use_openings_as_ends(
    draft: &mut Draft,
    openings: &[Point],
    opening_near: impl Fn(Point) -> Option<Point>,
) {
    let missing = missing_ends(draft);
    let taken: Vec<Point> = draft
        .ends
        .iter()
        .flatten()
        .filter_map(|&end| opening_near(end))
        .collect();
    let mut free = openings.to_vec();
    free.retain(|opening| !taken.contains(opening));
    if missing.is_empty() || free.len() != missing.len() {
        return;
    }
    for (&end, opening) in missing.iter().zip(free) {
        draft.ends[end as usize] = Ok(opening);
    }
    draft.read_as.push(match missing[..] {
        [end] => format!("the opening as the {end}"),
        _ => "the two openings as the ends".to_owned(),
    });
}

/// Fills the missing ends from the free openings and the marks of any colour, if there are just as
/// many of those. An opening comes first, as in a maze that leads to a star at its centre.
pub(super) fn use_what_is_left<'a>(
    draft: &mut Draft,
    openings: &[Point],
    marks: impl Iterator<Item = &'a Mark>,
    opening_near: impl Fn(Point) -> Option<Point>,
) {
    let placed: Vec<Point> = draft.ends.iter().flatten().copied().collect();
    let mut centres: Vec<Point> = marks
        .filter(|mark| !placed.iter().any(|&end| mark.bounds.contains(end)))
        .map(|mark| mark.centre)
        .collect();
    centres.sort_by_key(|centre| (centre.y, centre.x));
    let taken: Vec<Point> = placed
        .iter()
        .chain(&centres)
        .filter_map(|&end| opening_near(end))
        .collect();
    let free = openings.iter().filter(|opening| !taken.contains(opening));
    let left: Vec<(Point, &str)> = (free.map(|&point| (point, "opening")))
        .chain(centres.into_iter().map(|point| (point, "mark")))
        .collect();
    let missing = missing_ends(draft);
    if left.len() == missing.len() {
        for (end, (point, what)) in missing.into_iter().zip(left) {
            draft.ends[end as usize] = Ok(point);
            draft
                .read_as
                .push(format!("the {what} at {point} as the {end}"));
        }
    }
}

fn missing_ends(draft: &Draft) -> Vec<End> {
    let ends = End::ALL.iter().copied();
    ends.filter(|&end| draft.ends[end as usize].is_err())
        .collect()
}
