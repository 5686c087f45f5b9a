//! Reading the files that were dropped on the page.

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;

use crate::board::Point;
use crate::maze::{Draft, End, Format, Maze, ReadOptions};
use crate::search::DistanceField;
use crate::study::page;
use crate::util::InputError;

/// The bytes of a request's files follow one another.
#[derive(Deserialize)]
pub(super) struct File {
    name: String,
    length: usize,
}

/// The flags of `solve` that settle how to read a file. One that is empty was not given.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(super) struct Flags {
    wall: String,
    floor: String,
    spaces: String,
    index: String,
    radius: String,
    start: String,
    goal: String,
    costs: bool,
    any_goal: bool,
}

impl Flags {
    fn options(self) -> Result<ReadOptions> {
        let given = |text: String| Some(text).filter(|text| !text.is_empty());
        let marks =
            ReadOptions::with_marks(given(self.wall).as_slice(), given(self.floor).as_slice())?;
        Ok(ReadOptions {
            start: given(self.start),
            goals: self.goal.split_whitespace().map(str::to_owned).collect(),
            any_goal: self.any_goal,
            costs: self.costs,
            spaces: given(self.spaces).map(|text| text.parse()).transpose()?,
            index: given(self.index)
                .map(|text| text.parse())
                .transpose()
                .context("--index")?,
            radius: given(self.radius)
                .map(|text| text.parse())
                .transpose()
                .map_err(|why| anyhow!("--radius: {why}"))?,
            ..marks
        })
    }
}

/// The maze, and what had to be inferred. Of several files, one is a ROS map and another its picture.
pub(super) fn read(
    files: &[File],
    mut bytes: &[u8],
    flags: Flags,
) -> Result<(Maze, Option<String>)> {
    let files: Vec<(&str, &[u8])> = files
        .iter()
        .map_while(|file| Some((file.name.as_str(), bytes.split_off(..file.length)?)))
        .collect();
    let is_ros_map = |file: &&(&str, &[u8])| matches!(Format::of(file.1), Ok(Format::Ros(_)));
    let &(name, bytes) = files
        .iter()
        .find(is_ros_map)
        .or(files.first())
        .context("there is no file")?;
    let fetch = |wanted: &str| {
        let found = files
            .iter()
            .find(|file| Some(file.0) == wanted.rsplit(['/', '\\']).next());
        Ok(found
            .ok_or_else(|| {
                InputError::new("this picture is missing").remedy("open the two files together")
            })?
            .1
            .to_vec())
    };
    let read = || {
        let mut draft = Draft::read_with(bytes, &flags.options()?, &fetch)?;
        page::check_size(draft.tiles.size())?;
        supply_ends(&mut draft)?;
        draft.name.get_or_insert_with(|| name.to_owned());
        let reading = draft.reading();
        anyhow::Ok((draft.check()?, reading))
    };
    read().context(name.to_owned())
}

/// Puts each end that the file lacks as far as it can go from the other, so that there is a race to see.
fn supply_ends(draft: &mut Draft) -> Result<()> {
    if draft.ends.iter().all(Result::is_ok) {
        return Ok(());
    }
    let map = draft.clone().check_as_map()?;
    let open: Vec<Point> = map
        .size()
        .points()
        .filter(|&point| map.is_open(point))
        .collect();
    // How many points can be reached from one, and the furthest.
    let survey = |from: Point| {
        let field = DistanceField::new(&map, &[from]).expect("the point is open");
        let reached = || {
            open.iter()
                .filter_map(|&point| Some((field.cost(point)?, point)))
        };
        (
            reached().count(),
            reached()
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .map_or(from, |(_, point)| point),
        )
    };
    let given = draft.ends.iter().flatten().next().copied();
    let mut other = given.unwrap_or_else(|| {
        let tries = [1, 3, 5, 7].map(|eighths| survey(open[open.len() * eighths / 8]));
        tries
            .into_iter()
            .max()
            .map_or(map.start(), |(_, furthest)| furthest)
    });
    for &end in End::ALL {
        if draft.ends[end as usize].is_err() {
            other = survey(other).1;
            draft.ends[end as usize] = Ok(other);
            draft.read_as.push(format!(
                "no {end} given, so it is put at {}",
                map.size().name(other)
            ));
        }
    }
    Ok(())
}
