//! `gomaze field`.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use serde::Serialize;

use super::console::bold;
use super::maze_args::{self, BoardArgs};
use super::{Console, Status, args, json};
use crate::app::files::{self, FileError};
use crate::board::Point;
use crate::maze::{End, Maze, ReadOptions};
use crate::render::field::{Field, FieldLabel};
use crate::render::picture::MAX_LINES;
use crate::render::picture::figure::{Figure, Panel};
use crate::render::{Cell, Mark, Scene, table, text};
use crate::util::{one_line, round_to, round_to_figures};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Any maze or map that solve reads; it needs no start
    #[arg(value_name = "MAP")]
    map: PathBuf,
    /// A goal, as D4 or x,y, or on a ROS map as -1.25m,3m; give it once for each [default: the maze's own]
    #[arg(long, value_name = "POINT", allow_hyphen_values = true)]
    goal: Vec<String>,
    /// Draw the field (.svg, .png), or list each point's cost and next step (.csv)
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// What a picture writes in the points, on a maze of up to 48 a side
    #[arg(long, value_name = "WHAT", default_value = "next", requires = "out", value_parser = args::choice::<FieldLabel>(FieldLabel::NAMES))]
    label: FieldLabel,
    /// Print the whole field as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    board: BoardArgs,
}

pub(super) fn run(args: &Args, console: &Console) -> Result<Status> {
    let output = args
        .out
        .as_deref()
        .map(|path| args::output(path, &["svg", "png", "csv"]))
        .transpose()?;
    ensure!(
        !args
            .out
            .as_ref()
            .is_some_and(|out| files::is_same(out, &args.map)),
        "--out would replace the map itself; choose another name"
    );
    // On a Moving AI map, water is open only if the start is on water. A field has no start, so its
    // first goal takes that role.
    let options = ReadOptions {
        start: args.goal.first().cloned(),
        goals: args.goal.clone(),
        any_goal: true,
        ..args.board.options()?
    };
    let mut draft = maze_args::read(&args.map, &files::read(&args.map)?, &options)?;
    let Ok(goal) = draft.ends[End::Goal as usize] else {
        bail!(
            "{} has no goal; give one or more with --goal",
            files::label(&args.map)
        );
    };
    draft.ends[End::Start as usize] = Ok(goal);
    maze_args::warn_of_doors(&draft);
    draft.task = Default::default();
    let read_as = draft.reading();
    let maze = draft
        .check()
        .map_err(|error| FileError::new(&args.map, error))?;
    let name = maze
        .name()
        .map_or_else(|| files::label(&args.map), one_line);
    ensure!(
        args.label == FieldLabel::Next || maze.width().max(maze.height()) <= MAX_LINES,
        "--label needs a maze of at most {MAX_LINES} points a side, or the figures would not fit"
    );
    let field = Field::of(&maze);

    if let Some(output) = &output {
        let bytes = match output.extension().as_str() {
            "csv" => csv(&field)?.into(),
            ending => figure(&name, &field, args.label).draw().encode(ending)?,
        };
        console.export("field", output, bytes)?;
    }
    if args.json {
        print_json(&name, &field, console)?;
        return Ok(Status::Done);
    }
    console.line(bold(&name))?;
    console.lines(read_as.map(|read_as| format!("Read as: {}.", one_line(&read_as))))?;
    let scene = field.scene(FieldLabel::Next, console.theme.ascii);
    if text::fits(&scene, console.width) {
        console.board(&scene)?;
    }
    console.prose(&summary(&field))?;
    console.lines(output.map(|output| format!("Wrote {}.", files::label(output.path()))))?;
    Ok(Status::Done)
}

fn summary(
    Field {
        maze,
        reachable,
        cut_off,
        farthest: (point, cost),
        ..
    }: &Field,
) -> String {
    let cut_off = match *cut_off {
        0 => String::new(),
        points => format!(", and {} cannot", table::count(points)),
    };
    let goal = if maze.goals().len() > 1 {
        "a goal"
    } else {
        "the goal"
    };
    let metres = maze
        .resolution
        .map(|scale| format!(" ({:.2} m)", scale.metres(*cost)))
        .unwrap_or_default();
    format!(
        "{} can reach {goal}{cut_off}. The farthest is {}, at cost {}{metres}.",
        table::counted(*reachable, "point"),
        maze.size().name(*point),
        table::rounded_cost(*cost, 2)
    )
}

fn figure<'a>(name: &str, field: &'a Field, label: FieldLabel) -> Figure<'a> {
    let goal = (
        Cell {
            mark: Some(Mark::End(End::Goal)),
            ..Cell::default()
        },
        "goal".to_owned(),
    );
    let shade = |far: f32, cost| {
        (
            Cell {
                explored: Some(far),
                ..Cell::default()
            },
            format!("{} to go", table::rounded_cost(cost, 1)),
        )
    };
    let keys = [goal, shade(0.0, 0.0), shade(1.0, field.farthest.1)];
    Figure {
        title: field
            .maze
            .name()
            .or(name.rsplit(['/', '\\']).next())
            .unwrap_or_default()
            .to_owned(),
        panels: vec![Panel {
            heading: String::new(),
            caption: summary(field),
            scene: field.scene(label, false),
        }],
        legend: keys
            .into_iter()
            .chain(Scene::terrain_keys(field.maze))
            .collect(),
        ..Figure::default()
    }
}

/// The search counts a diagonal step as a fraction close to √2, so the last digits are not exact.
fn round_cost(maze: &Maze, cost: f64) -> f64 {
    match maze.has_float_costs() {
        true => round_to_figures(cost, 7),
        false => round_to(cost, 4),
    }
}

fn csv(
    Field {
        maze, distances, ..
    }: &Field,
) -> Result<String> {
    let mut text = "x,y,cost,next_x,next_y\n".to_owned();
    for point in maze.size().points() {
        match (
            distances.cost(point).map(|cost| round_cost(maze, cost)),
            distances.next_step(point),
        ) {
            (Some(cost), Some(next)) => writeln!(text, "{point},{cost},{next}")?,
            (Some(cost), None) => writeln!(text, "{point},{cost},,")?,
            (None, _) => {}
        }
    }
    Ok(text)
}

fn print_json(
    name: &str,
    Field {
        maze,
        distances,
        reachable,
        farthest,
        ..
    }: &Field,
    console: &Console,
) -> Result<()> {
    #[derive(Serialize)]
    struct FieldJson<'a, Costs, Steps> {
        maze: &'a str,
        width: u16,
        height: u16,
        goals: json::Path<'a>,
        reachable: u64,
        farthest: [u16; 2],
        farthest_cost: serde_json::Value,
        costs: Costs,
        next: Steps,
    }
    console.json(&FieldJson {
        maze: name,
        width: maze.width(),
        height: maze.height(),
        goals: json::Path(maze.goals()),
        reachable: *reachable,
        farthest: json::point(farthest.0),
        farthest_cost: json::number(round_cost(maze, farthest.1)),
        costs: Rows(maze, |point| {
            distances
                .cost(point)
                .map(|cost| round_cost(maze, cost))
                .map(json::number)
        }),
        next: Rows(maze, |point| distances.next_step(point).map(json::point)),
    })
}

/// A value for each point, worked out a row at a time as it is written.
struct Rows<'a, F>(&'a Maze, F);

impl<T: Serialize, F: Fn(Point) -> T> Serialize for Rows<'_, F> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(maze, value_at) = self;
        let row = |y| {
            (0..maze.width())
                .map(|x| value_at(Point::new(x, y)))
                .collect::<Vec<T>>()
        };
        serializer.collect_seq((0..maze.height()).map(row))
    }
}
