//! The flags that say how to read a maze file.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::args::choice;
use super::console;
use super::graph_file::{self, GraphFile};
use crate::app::files::{self, FileError};
use crate::maze::{Corners, Draft, Radius, ReadOptions, Spaces, is_in_metres};
use crate::util::InputError;

#[derive(clap::Args)]
#[command(next_help_heading = "The maze")]
pub(super) struct MazeArgs {
    /// Start here instead, as D4 or x,y; on a ROS map also in metres, as -1.25m,3m
    #[arg(long, value_name = "POINT", allow_hyphen_values = true)]
    start: Option<String>,
    /// End here instead, as D4 or x,y; with --any-goal or --visit all, give it for each goal
    #[arg(long, value_name = "POINT", allow_hyphen_values = true)]
    goal: Vec<String>,
    /// Allow several goals, and stop at the nearest
    #[arg(long)]
    any_goal: bool,
    /// Find a walk over every goal: several G, Pacman's dots, or --goal for each
    #[arg(long, value_name = "WHICH", value_parser = ["all"], ignore_case = true, conflicts_with = "any_goal")]
    visit: Option<String>,
    /// Visit every goal, and end at the start
    #[arg(long = "return", conflicts_with = "any_goal")]
    returns: bool,
    /// A small letter is a key, its capital a door, and @ the start; collect every key, or reach the goal if there is one
    #[arg(long)]
    keys: bool,
    /// If the goal is walled off or on a stone, go to the nearest point that can be reached
    #[arg(long)]
    nearest: bool,
    #[command(flatten)]
    board: BoardArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "A graph, with names for --start and --goal")]
pub(super) struct GraphArgs {
    /// The heuristic: a name and its estimate on each line
    #[arg(long, value_name = "FILE")]
    pub estimates: Option<PathBuf>,
    /// Each edge goes one way only
    #[arg(long)]
    pub directed: bool,
}

impl GraphArgs {
    pub fn is_given(&self) -> bool {
        self.estimates.is_some() || self.directed
    }
}

/// What a file holds for `solve` and `check` to search.
pub(super) enum Subject {
    Maze(Box<Draft>),
    Graph(GraphFile),
}

/// Reads a file as a graph if it or the flags say so, or if it is a list of edges and no maze.
pub(super) fn read_any(
    path: &Path,
    bytes: &[u8],
    options: &ReadOptions,
    graph_args: &GraphArgs,
) -> Result<Subject> {
    if !graph_args.is_given() && !graph_file::is_graph(bytes) {
        let draft = read(path, bytes, options);
        if draft.is_ok() || !graph_file::may_be_graph(bytes, options) {
            return Ok(Subject::Maze(Box::new(draft?)));
        }
    }
    graph_file::read(path, bytes, options, graph_args).map(Subject::Graph)
}

#[derive(clap::Args)]
#[command(next_help_heading = "The maze")]
pub(super) struct BoardArgs {
    /// Allow eight moves instead of four
    #[arg(long, overrides_with = "no_diagonal")]
    diagonal: bool,
    /// Allow only four moves, whatever the file says
    #[arg(long)]
    no_diagonal: bool,
    /// Whether a diagonal step may pass one stone, or squeeze between two; either allows eight moves [default: never]
    #[arg(long, value_name = "RULE", ignore_case = true, value_parser = choice::<Corners>(Corners::NAMES))]
    corners: Option<Corners>,
    /// The marks or tile numbers that are walls, with commas between
    #[arg(long, value_name = "MARKS", allow_hyphen_values = true)]
    wall: Vec<String>,
    /// The marks or tile numbers that are floor, with commas between
    #[arg(long, value_name = "MARKS", allow_hyphen_values = true)]
    floor: Vec<String>,
    /// The numbers on the board are the costs of stepping onto its points
    #[arg(long)]
    costs: bool,
    /// Whether spaces on the board, or blank cells around it, are floor or only gaps
    #[arg(long, value_name = "MEANING", value_parser = choice::<Spaces>(Spaces::NAMES))]
    spaces: Option<Spaces>,
    /// Take board N of a file that holds several, from 1
    #[arg(long, value_name = "N")]
    index: Option<usize>,
    /// Close every point this near to a wall: in points, or on a ROS map in metres, as 0.3m
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    radius: Option<Radius>,
    /// In a picture, the pixels darker than this are walls: 0 is black, and 255 is white
    #[arg(long, value_name = "GREY")]
    threshold: Option<u8>,
    /// In a picture, the walls are lighter than the floor
    #[arg(long)]
    invert: bool,
    /// In a picture, let the path go round the outside of the maze
    #[arg(long)]
    outside: bool,
}

impl MazeArgs {
    pub fn is_start_in_metres(&self) -> bool {
        self.start.as_deref().is_some_and(is_in_metres)
    }

    pub fn options(&self) -> Result<ReadOptions> {
        let start = self.start.clone();
        let goals = self.goal.clone();
        Ok(ReadOptions {
            start,
            goals,
            any_goal: self.any_goal,
            visit_all: self.visit.is_some(),
            returns: self.returns,
            keys: self.keys,
            nearest: self.nearest,
            ..self.board.options()?
        })
    }
}

impl BoardArgs {
    pub fn options(&self) -> Result<ReadOptions> {
        Ok(ReadOptions {
            diagonal: (self.diagonal || self.no_diagonal).then_some(self.diagonal),
            corners: self.corners,
            costs: self.costs,
            spaces: self.spaces,
            index: self.index,
            radius: self.radius,
            threshold: self.threshold,
            invert: self.invert,
            outside: self.outside.then_some(true),
            ..ReadOptions::from_mark_lists(&self.wall, &self.floor).map_err(files::naming_flags)?
        })
    }
}

/// For a command that finds only paths from point to point.
pub(super) fn warn_of_doors(draft: &Draft) {
    if draft.task.has_keys() {
        console::warn("every door is taken as open; only `solve` and `check` follow the keys");
    }
}

/// Reads the bytes of the maze file at `path`, and any picture that they name. Prints the reader's
/// warnings.
pub(super) fn read(path: &Path, bytes: &[u8], options: &ReadOptions) -> Result<Draft, FileError> {
    let fetch = |name: &str| {
        let folder = path.parent().unwrap_or(path).join(".");
        // A map that was saved on a robot may still name the folder that it was in there.
        let moved = folder.join(name.rsplit(['/', '\\']).next().unwrap_or(name));
        let found = [folder.join(name), moved]
            .into_iter()
            .find(|place| place.is_file());
        let missing =
            || InputError::new("there is no such file").remedy("put the picture beside this file");
        files::read(&found.ok_or_else(missing)?).map_err(|why| InputError::new(format!("{why:#}")))
    };
    let draft = Draft::read_with(bytes, options, &fetch).map_err(|error| {
        let graph = InputError::new("this is a graph, not a maze")
            .remedy("only `solve` and `check` read a graph");
        FileError::new(
            path,
            if graph_file::is_graph(bytes) {
                graph
            } else {
                error
            },
        )
    })?;
    for warning in draft.warnings.iter().cloned().map(files::naming_flags) {
        console::warn(format!("{}: {warning}", files::label(path)));
    }
    Ok(draft)
}
