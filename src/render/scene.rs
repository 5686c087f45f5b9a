//! What there is to see on a board, apart from how it is drawn.

use std::collections::HashMap;

use super::Explored;
use super::terrain::{Terrain, TerrainView};
use crate::board::{COLUMN_LETTERS, Color, Grid, Point, Region, Size};
use crate::game::{AnyGame, AnyMove, Count, Game, Ownership, Shape, Stones};
use crate::maze::{End, Maze};
use crate::record::{Markup, Record};
use crate::search::Solution;
use crate::util::one_line;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    End(End),
    Path,
    LastMove,
    /// The last move took a stone from here.
    Captured,
    /// The point counts for this side.
    Owner(Color),
    /// This side's share of the point is larger than the other side's by this percentage.
    Share(Color, u8),
    Dead,
    /// A stone whose life a problem asks about.
    Target,
    Frontier,
    /// Chosen as part of a move.
    Picked,
    /// A move could go here.
    Legal,
    /// The move with this number in a line of play went here. Moves are counted from 1.
    Number(usize),
    /// The move that was played in the game, beside a better line.
    Cross,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Cell {
    pub stone: Option<Color>,
    pub terrain: Option<Terrain>,
    /// When a search expanded the point: from near 0 for the first to 1 for the last.
    pub explored: Option<f32>,
    pub mark: Option<Mark>,
}

/// A board as layers over one another. Cells are worked out when asked for, so showing a corner
/// of a huge maze costs only that corner.
pub(crate) struct Scene<'a> {
    pub size: Size,
    pub shape: Shape,
    /// The part of a Go board to draw, if not all of it.
    crop: Option<Region>,
    /// The start and the goal of a maze.
    pub ends: Vec<Point>,
    pub path: &'a [Point],
    pub jumps: Vec<[Point; 2]>,
    /// What a diagram says under its board, such as "5 at 1".
    pub notes: Vec<String>,
    /// Sentences that a picture has under the notes.
    pub remarks: Vec<String>,
    /// A number or a symbol to write in a point.
    label: Box<dyn Fn(Point) -> Option<String> + 'a>,
    cell: Box<dyn Fn(Point) -> Cell + 'a>,
}

impl<'a> Scene<'a> {
    pub fn cell(&self, point: Point) -> Cell {
        (self.cell)(point)
    }

    /// Leaves out the rest of a Go board, as a book of problems does.
    pub fn cropped(self, part: Region) -> Self {
        Self {
            crop: Some(part),
            ..self
        }
    }

    /// The notes as one sentence, if there are any.
    pub fn footnote(&self) -> Option<String> {
        (!self.notes.is_empty()).then(|| format!("{}.", self.notes.join(", ")))
    }

    /// The points that are drawn.
    pub fn shown(&self) -> Region {
        self.crop.unwrap_or(Region {
            top_left: Point::default(),
            bottom_right: Point::new(self.size.width - 1, self.size.height - 1),
        })
    }

    /// A letter or, where letters run out, the number of every fifth column.
    pub fn column_label(&self, x: u16) -> Option<String> {
        match self.shape {
            Shape::Squares => Some(char::from(b'a' + x as u8).to_string()),
            Shape::Hexagon => Some((x + 1).to_string()),
            _ if self.size.has_letters() => COLUMN_LETTERS.chars().nth(x.into()).map(String::from),
            _ => x.is_multiple_of(5).then(|| x.to_string()),
        }
    }

    pub fn row_label(&self, y: u16) -> String {
        match self.shape {
            Shape::Hexagon => return char::from(b'i' - y as u8).to_string(),
            Shape::Squares => y + 1,
            _ if self.size.has_letters() => self.size.height - y,
            _ => y,
        }
        .to_string()
    }

    pub fn is_star_point(&self, point: Point) -> bool {
        self.shape == Shape::Goban && self.size.is_star_point(point)
    }

    /// Adds a layer on top.
    pub fn layer(self, paint: impl Fn(Point, &mut Cell) + 'a) -> Self {
        let below = self.cell;
        let cell = Box::new(move |point| {
            let mut cell = below(point);
            paint(point, &mut cell);
            cell
        });
        Self { cell, ..self }
    }

    /// Marks some points that have no mark yet.
    pub fn marked(self, points: impl IntoIterator<Item = Point>, mark: Mark) -> Self {
        let mut is_marked = Grid::filled(self.size, false);
        for point in points {
            is_marked[point] = true;
        }
        self.layer(move |point, cell| cell.mark = cell.mark.or(is_marked[point].then_some(mark)))
    }

    pub fn of_maze(maze: &'a Maze) -> Self {
        let terrain = TerrainView::of(maze);
        let cell = Box::new(move |point| {
            let tile = maze.tiles()[point];
            Cell {
                stone: tile
                    .stone()
                    .or(maze.task().is_door(point).then_some(Color::White)),
                terrain: terrain.at(point),
                mark: maze.end_at(point).map(Mark::End),
                explored: None,
            }
        });
        let ends = [&[maze.start()], maze.goals()].concat();
        Self {
            size: maze.size(),
            shape: Shape::Goban,
            crop: None,
            ends,
            path: &[],
            jumps: Vec::new(),
            notes: Vec::new(),
            remarks: Vec::new(),
            label: Box::new(|point| maze.task().letters.get(&point).map(char::to_string)),
            cell,
        }
    }

    /// Numbers the goals in the order in which the path visits them. Keys keep their letters.
    pub fn with_visits(self, maze: &Maze) -> Self {
        let visits = maze.visits(self.path);
        if maze.task().has_keys() || visits.len() < 2 {
            return self;
        }
        let order: HashMap<Point, usize> = visits.into_iter().zip(1..).collect();
        self.labelled(move |point| order.get(&point).map(usize::to_string))
    }

    /// A legend's entry for each kind of terrain in a maze.
    pub fn terrain_keys(maze: &Maze) -> impl Iterator<Item = (Cell, String)> {
        TerrainView::of(maze).keys().into_iter()
    }

    /// What each kind of cell in a maze means, with the given keys for explored points.
    pub fn legend(
        maze: &Maze,
        explored: impl IntoIterator<Item = (Cell, String)>,
    ) -> Vec<(Cell, String)> {
        let marks = [
            (Mark::End(End::Start), "start"),
            (Mark::End(End::Goal), "goal"),
            (Mark::Path, "path"),
        ];
        let marks = marks.map(|(mark, meaning)| {
            (
                Cell {
                    mark: Some(mark),
                    ..Cell::default()
                },
                meaning.to_owned(),
            )
        });
        marks
            .into_iter()
            .chain(explored)
            .chain(Self::terrain_keys(maze))
            .chain(maze.task().has_keys().then(|| {
                let door = Cell {
                    stone: Some(Color::White),
                    ..Cell::default()
                };
                (
                    door,
                    "with a capital: a door, whose key is the small letter".to_owned(),
                )
            }))
            .collect()
    }

    pub fn frontier_key() -> (Cell, String) {
        (
            Cell {
                mark: Some(Mark::Frontier),
                ..Cell::default()
            },
            "frontier".to_owned(),
        )
    }

    /// A search as it stands: with its frontier while it runs, and with its path once it is done.
    pub fn of_search(maze: &'a Maze, explored: &'a Explored, solution: &'a Solution) -> Self {
        let last = solution.steps_to_show() as u32;
        let jumps = explored.jumps().collect();
        let is_done = explored.iterations() == last;
        let scene = Self {
            jumps,
            ..Self::of_maze(maze)
        }
        .layer(move |point, cell| {
            cell.explored = explored.expansion_time(point, last);
            cell.mark = cell
                .mark
                .or((!is_done && explored.is_on_frontier(point)).then_some(Mark::Frontier));
        });
        if is_done {
            scene.with_path(&solution.path).with_visits(maze)
        } else {
            scene
        }
    }

    /// Leaves out the start and the goal, which on a map are only placeholders.
    pub fn without_ends(mut self) -> Self {
        self.ends.clear();
        self.layer(|_, cell| cell.mark = None)
    }

    /// A path whose points are not side by side runs straight between them.
    pub fn with_path(self, path: &'a [Point]) -> Self {
        let crossed = path.windows(2).flat_map(|line| {
            let steps = line[0]
                .x
                .abs_diff(line[1].x)
                .max(line[0].y.abs_diff(line[1].y));
            let along = move |from: u16, to: u16, step: u16| {
                let part = f64::from(step) / f64::from(steps);
                (f64::from(from) * (1.0 - part) + f64::from(to) * part).round() as u16
            };
            (1..steps).map(move |step| {
                Point::new(
                    along(line[0].x, line[1].x, step),
                    along(line[0].y, line[1].y, step),
                )
            })
        });
        Self {
            path,
            ..self.marked(path.iter().copied().chain(crossed), Mark::Path)
        }
    }

    pub fn labelled(self, label: impl Fn(Point) -> Option<String> + 'a) -> Self {
        Self {
            label: Box::new(label),
            ..self
        }
    }

    pub fn label(&self, point: Point) -> Option<String> {
        (self.label)(point)
    }

    pub fn of_game(game: &AnyGame) -> Self {
        let stones = game.stones();
        let size = stones.size();
        let cell = Box::new(move |point| Cell {
            stone: stones[point],
            ..Cell::default()
        });
        Self {
            size,
            shape: game.shape(),
            crop: None,
            ends: Vec::new(),
            path: &[],
            jumps: Vec::new(),
            notes: Vec::new(),
            remarks: Vec::new(),
            label: Box::new(|_| None),
            cell,
        }
    }

    /// The position after `moves` moves, with the last move and its captures.
    pub fn of_record(record: &Record, moves: usize) -> Self {
        let scene = Self::of_game(&record.position(moves));
        let Some(last) = moves.checked_sub(1) else {
            return scene;
        };
        scene.with_last_move(&record.position(last), record.entries()[last].mv)
    }

    /// Marks the move that led here from `before`, and its captures.
    pub fn with_last_move(self, before: &AnyGame, mv: AnyMove) -> Self {
        let stones = before.stones();
        let was_taken = |&point: &Point| {
            stones[point] == Some(before.to_play().opponent()) && self.cell(point).stone.is_none()
        };
        let taken: Vec<Point> = self.size.points().filter(was_taken).collect();
        self.marked(before.points_placed(mv), Mark::LastMove)
            .marked(taken, Mark::Captured)
    }

    /// Adds the record's markup (triangles, letters and so on) for the position after `moves` moves.
    pub fn with_markup(self, record: &Record, moves: usize, is_ascii: bool) -> Self {
        self.with_signs(record.markup(moves), is_ascii)
    }

    /// Of several signs on one point, the last is drawn.
    pub fn with_signs(self, markup: Vec<(Point, Markup)>, is_ascii: bool) -> Self {
        let sign = |markup| {
            let signs = match markup {
                Markup::Triangle => ["▲", "^"],
                Markup::Square => ["■", "#"],
                Markup::Circle => ["◎", "@"],
                Markup::Cross => ["×", "%"],
                Markup::Label(text) => {
                    return one_line(&text)
                        .chars()
                        .take(if text.is_ascii() { 2 } else { 1 })
                        .collect();
                }
            };
            signs[usize::from(is_ascii)].to_owned()
        };
        let signs: HashMap<Point, String> = markup
            .into_iter()
            .map(|(point, markup)| (point, sign(markup)))
            .collect();
        self.labelled(move |point| {
            signs
                .get(&point)
                .filter(|sign| !sign.trim().is_empty())
                .cloned()
        })
    }

    /// Marks the legal moves, in a game where they are few and hard to see.
    pub fn with_legal_moves(self, game: &AnyGame) -> Self {
        let moves = if game.shape() == Shape::Squares {
            game.moves()
        } else {
            Vec::new()
        };
        self.marked(
            moves.into_iter().flat_map(|mv| game.points_placed(mv)),
            Mark::Legal,
        )
    }

    pub fn of_count(game: &AnyGame, count: &Count) -> Self {
        Self::of_game(game)
            .with_owners(count.owners.clone())
            .marked(count.dead.iter().copied(), Mark::Dead)
    }

    /// Marks each point that a side is likely to get.
    pub fn with_ownership(self, ownership: &Ownership) -> Self {
        let owners = Grid::from_fn(self.size, |point| ownership.likely_owner(point));
        self.with_owners(owners)
    }

    /// Marks each empty point with the side that has more of it, and how much more.
    pub fn with_shares(self, ownership: &Ownership) -> Self {
        let Ownership(shares) = ownership.clone();
        self.with_ownership(ownership).layer(move |point, cell| {
            let side = if shares[point] > 0.0 {
                Color::Black
            } else {
                Color::White
            };
            if cell.stone.is_none() {
                cell.mark = Some(Mark::Share(
                    side,
                    (100.0 * shares[point].abs()).round() as u8,
                ));
            }
        })
    }

    /// Marks each empty point with its owner, and each stone in the other side's area as dead.
    fn with_owners(self, owners: Stones) -> Self {
        self.layer(move |point, cell| match (owners[point], cell.stone) {
            (Some(owner), None) => cell.mark = Some(Mark::Owner(owner)),
            (Some(owner), Some(stone)) if owner != stone => cell.mark = Some(Mark::Dead),
            _ => {}
        })
    }
}
