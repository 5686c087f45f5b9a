//! Reading the files that were dropped on the page.

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;

use crate::board::Point;
use crate::maze::{Draft, End, Format, Maze, ReadOptions};
use crate::search::DistanceField;
use crate::study::page;
use crate::util::InputError;

/// The name and length of a file. A request holds the bytes of its files one after another.
#[derive(Deserialize)]
pub(super) struct File {
    name: String,
    length: usize,
}

/// The page's fields that say how to read a file, named like the options of a reader. An empty field
/// was not filled in.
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
    threshold: String,
    invert: bool,
    outside: bool,
    costs: bool,
    any_goal: bool,
    visit: String,
    keys: bool,
}

impl Flags {
    fn options(self) -> Result<ReadOptions> {
        let given = |text: String| Some(text).filter(|text| !text.is_empty());
        let marks = ReadOptions::from_mark_lists(
            given(self.wall).as_slice(),
            given(self.floor).as_slice(),
        )?;
        Ok(ReadOptions {
            start: given(self.start),
            goals: self.goal.split_whitespace().map(str::to_owned).collect(),
            any_goal: self.any_goal,
            visit_all: self.visit == "all",
            keys: self.keys,
            costs: self.costs,
            spaces: given(self.spaces).map(|text| text.parse()).transpose()?,
            index: given(self.index)
                .map(|text| text.parse())
                .transpose()
                .context("“Index”")?,
            radius: given(self.radius)
                .map(|text| text.parse())
                .transpose()
                .map_err(|why| anyhow!("“Radius”: {why}"))?,
            threshold: given(self.threshold)
                .map(|text| text.parse())
                .transpose()
                .context("“Threshold”")?,
            invert: self.invert,
            // The ends of a picture can be moved later, so the outside is closed even without them.
            outside: Some(self.outside),
            ..marks
        })
    }
}

pub(super) struct ReadMaze {
    pub maze: Maze,
    /// A line on what the reader had to infer and warns of.
    pub reading: Option<String>,
    pub is_picture: bool,
}

/// If there are several files, one is a ROS map and another is its picture.
pub(super) fn read(files: &[File], mut bytes: &[u8], flags: Flags) -> Result<ReadMaze> {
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
        place_missing_ends(&mut draft)?;
        draft.name.get_or_insert_with(|| name.to_owned());
        for warning in std::mem::take(&mut draft.warnings) {
            let warning = naming_fields(warning.into());
            draft.read_as.push(format!("warning: {warning}"));
        }
        anyhow::Ok(ReadMaze {
            reading: draft.reading(),
            is_picture: draft.original.is_some(),
            maze: draft.check()?,
        })
    };
    read().map_err(naming_fields).context(name.to_owned())
}

/// Words the remedy of an error for the page, which labels a box with the name of each option. The
/// page highlights the boxes whose labels it finds in the message.
fn naming_fields(error: anyhow::Error) -> anyhow::Error {
    let label = |option: &str| {
        let (name, value) = option.split_once(' ').unwrap_or((option, ""));
        let label = name[..1].to_uppercase() + &name[1..].replace('_', " ");
        match value {
            "" => format!("“{label}”"),
            _ => format!("“{label}” as {value}"),
        }
    };
    match error.downcast::<InputError>() {
        Ok(error) => error.naming_options(label).into(),
        Err(other) => other,
    }
}

/// Places a start or goal that the file lacks as far as possible from the other end, so that the
/// searches have a long way to go.
fn place_missing_ends(draft: &mut Draft) -> Result<()> {
    if draft.ends.iter().all(Result::is_ok) {
        return Ok(());
    }
    let map = draft.clone().check_as_map()?;
    let open: Vec<Point> = map
        .size()
        .points()
        .filter(|&point| map.is_open(point))
        .collect();
    // Returns how many points can be reached from a point, and the furthest of them.
    let explore = |from: Point| {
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
        let tries = [1, 3, 5, 7].map(|eighths| explore(open[open.len() * eighths / 8]));
        tries
            .into_iter()
            .max()
            .map_or(map.start(), |(_, furthest)| furthest)
    });
    for &end in End::ALL {
        if draft.ends[end as usize].is_err() {
            other = explore(other).1;
            draft.ends[end as usize] = Ok(other);
            draft.read_as.push(format!(
                "no {end} given, so it is put at {}",
                map.size().name(other)
            ));
        }
    }
    Ok(())
}
