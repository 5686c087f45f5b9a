//! The maze that is being drawn.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::json;

use super::mazes::parse;
use crate::board::Point;
use crate::maze::{End, Maze, Tile};
use crate::render::Scene;
use crate::render::page::{Payload, PayloadBuilder};
use crate::study::MazeEditor;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Brush {
    Stone,
    Erase,
    Terrain,
    Start,
    Goal,
    /// Adds a goal, or takes one away.
    Goals,
    /// Moves whichever end is nearer.
    Ends,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
pub(super) enum Request {
    /// Begins on another maze, with nothing to undo.
    Open {
        toml: String,
    },
    /// Begins a stroke. `cost` is for the terrain brush. With `toggles`, the stroke erases if it
    /// begins on a point that has the brush's tile already.
    Press {
        point: usize,
        brush: Brush,
        cost: u8,
        toggles: bool,
    },
    Drag {
        point: usize,
    },
    Release,
    /// Takes back the stroke that is under way.
    Cancel,
    /// Moves the `start` or the nearest `goal` to a point that a person has typed.
    Place {
        end: String,
        point: String,
    },
    Diagonal {
        on: bool,
    },
    /// Chooses `any` goal, `all` of them, or all and `return`.
    Visit {
        which: String,
    },
    Rename {
        name: String,
    },
    /// Begins on an empty board of the same size, with nothing to undo.
    Clear,
    Undo,
    Redo,
}

impl Request {
    pub fn carry_out(self, sketch: &mut Option<MazeEditor>) -> Result<Payload> {
        if let Self::Open { toml } = &self {
            return Ok(view(sketch.insert(MazeEditor::new(parse(toml)?))));
        }
        let sketch = sketch.as_mut().context("there is no maze yet")?;
        match self {
            Self::Open { .. } => {}
            Self::Press {
                point,
                brush,
                cost,
                toggles,
            } => press(
                sketch,
                point_at_index(&sketch.maze, point)?,
                brush,
                cost,
                toggles,
            )?,
            Self::Drag { point } => drop(sketch.drag_to(point_at_index(&sketch.maze, point)?)),
            Self::Release => sketch.end_stroke(),
            Self::Cancel => sketch.cancel_stroke(),
            Self::Place { end, point } => {
                let point = sketch.maze.parse_point(&point)?;
                let name = sketch.maze.size().name(point);
                ensure!(
                    sketch.maze.is_open(point),
                    "{name} holds a stone; choose an empty point"
                );
                sketch.begin_with_nearest_end(point, &[end.parse()?]);
                sketch.end_stroke();
            }
            Self::Diagonal { on } => sketch.edit(|maze| maze.set_diagonal(on)),
            Self::Visit { which } => sketch.edit(|maze| {
                maze.set_visits_all(which != "any");
                maze.set_returns(which == "return");
            }),
            Self::Rename { name } => {
                sketch.rename(Some(name.trim()).filter(|name| !name.is_empty()))
            }
            Self::Clear => {
                let mut maze = sketch.maze.clone();
                maze.name = None;
                maze.description = None;
                maze.clear();
                *sketch = MazeEditor::new(maze);
            }
            Self::Undo => ensure!(sketch.undo(), "there is nothing to undo"),
            Self::Redo => ensure!(sketch.redo(), "there is nothing to redo"),
        }
        drop_outdated_description(&mut sketch.maze);
        Ok(view(sketch))
    }
}

/// An example's description tells how the searches do on it, so it goes once the example is changed.
/// A description that a person wrote is theirs, and stays.
fn drop_outdated_description(maze: &mut Maze) {
    if maze.description.is_none() {
        return;
    }
    let mut examples = (1..).map_while(Maze::example);
    if let Some(mut example) = examples.find(|example| example.description == maze.description) {
        example.name.clone_from(&maze.name);
        maze.description = example.description.clone().filter(|_| example == *maze);
    }
}

fn point_at_index(maze: &Maze, point: usize) -> Result<Point> {
    ensure!(point < maze.size().area(), "that point is off the board");
    Ok(maze.size().point(point))
}

fn press(
    sketch: &mut MazeEditor,
    point: Point,
    brush: Brush,
    cost: u8,
    toggles: bool,
) -> Result<()> {
    let paint = |sketch: &mut MazeEditor, tile: Tile| {
        sketch.begin_stroke(
            point,
            if toggles {
                sketch.tile_for(point, tile)
            } else {
                tile
            },
        );
    };
    match brush {
        Brush::Start => sketch.begin_with_nearest_end(point, &[End::Start]),
        Brush::Goal => sketch.begin_with_nearest_end(point, &[End::Goal]),
        Brush::Goals => sketch.edit(|maze| {
            let had_one = maze.goals().len() == 1;
            maze.toggle_goal(point);
            // Whoever adds a second goal most likely wants a tour.
            if had_one && maze.goals().len() > 1 {
                maze.set_visits_all(true);
            }
        }),
        Brush::Ends => sketch.begin_with_nearest_end(point, End::ALL),
        Brush::Erase => paint(sketch, Tile::OPEN),
        Brush::Stone => paint(sketch, Tile::BLACK),
        Brush::Terrain => {
            let terrain = sketch.maze.tile_costing(cost)?;
            paint(sketch, terrain);
        }
    }
    Ok(())
}

fn view(sketch: &MazeEditor) -> Payload {
    let mut packer = PayloadBuilder::default();
    let maze = &sketch.maze;
    let board = packer.board(&Scene::of_maze(maze));
    packer.close(&json!({
        "board": board,
        "toml": maze.to_toml(),
        "name": maze.name().unwrap_or_default(),
        "diagonal": maze.is_diagonal(),
        "visit": match maze.task() {
            task if task.returns => "return",
            task if task.visits_all => "all",
            _ => "any",
        },
        "start": maze.size().name(maze.start()),
        "goal": maze.size().name(maze.goal()),
        "goals": maze.goals().len(),
        "canUndo": sketch.can_undo(),
        "canRedo": sketch.can_redo(),
    }))
}
