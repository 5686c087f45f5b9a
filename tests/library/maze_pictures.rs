//! Generated mazes are drawn in many ways, read back, and compared with what was drawn.

use std::collections::HashSet;
use std::io::Cursor;

use gomaze::board::Point;
use gomaze::maze::{Kind, Maze, ReadOptions, Recipe};
use gomaze::search::{Algorithm, Solver, optimal_cost};
use image::{ImageFormat, RgbImage};
use proptest::prelude::*;
use proptest::sample::select;

type Rgb = [u8; 3];

const WALLS_AND_PAPER: [[Rgb; 2]; 7] = [
    [[0, 0, 0], [255, 255, 255]],
    [[240, 240, 235], [12, 12, 20]],
    [[150, 200, 240], [255, 255, 255]],
    [[95, 50, 20], [250, 240, 215]],
    [[250, 220, 40], [255, 255, 255]],
    [[255, 255, 255], [20, 70, 160]],
    [[205, 205, 205], [255, 255, 255]],
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ends {
    Openings,
    Marks,
    Given,
}

#[derive(Clone, Debug)]
struct Drawing {
    seed: u64,
    cells: (u16, u16),
    corridor: f64,
    wall: f64,
    colors: [Rgb; 2],
    degrees: f64,
    ends: Ends,
    /// Uneven light and noise, saved as JPEG.
    is_photo: bool,
}

fn drawings() -> impl Strategy<Value = Drawing> {
    let sizes = ((5..14_u16, 5..11_u16), 7..20_u8, 1..7_u8);
    let ends = select(vec![Ends::Openings, Ends::Marks, Ends::Given]);
    let degrees = prop_oneof![Just(0.0), -10.0..10.0];
    let looks = (
        select(&WALLS_AND_PAPER[..]),
        degrees,
        ends,
        prop::bool::weighted(0.3),
    );
    (0..1000_u64, sizes, looks).prop_map(
        |(seed, (cells, corridor, wall), (colors, degrees, ends, is_photo))| Drawing {
            seed,
            cells,
            corridor: corridor.into(),
            wall: wall.into(),
            colors,
            degrees,
            ends,
            is_photo: is_photo && wall > 1 && colors[0][0] < 100,
        },
    )
}

fn shortest_path(maze: &Maze) -> Vec<Point> {
    Solver::new(maze, Algorithm::AStar)
        .unwrap()
        .solve()
        .path
        .clone()
}

fn encode(picture: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

impl Drawing {
    /// A maze whose even rows and columns are the corridors.
    fn maze(&self) -> Maze {
        let (across, down) = self.cells;
        Recipe::new(Kind::Backtracker, 2 * across - 1, 2 * down - 1, self.seed)
            .unwrap()
            .generate()
    }

    fn pitch(&self) -> f64 {
        self.corridor + self.wall
    }

    fn size(&self) -> (u32, u32) {
        let side = |cells: u16| (f64::from(cells + 6) * self.pitch()) as u32;
        (side(self.cells.0), side(self.cells.1))
    }

    /// Where a place of the picture is in the upright maze, from the corner of its first corridor.
    fn upright(&self, x: f64, y: f64) -> [f64; 2] {
        let (width, height) = self.size();
        let (sin, cos) = self.degrees.to_radians().sin_cos();
        let dx = x - f64::from(width / 2);
        let dy = y - f64::from(height / 2);
        let half = |cells: u16| (f64::from(cells) * self.pitch() / 2.0).floor();
        [
            dx * cos + dy * sin + half(self.cells.0),
            dy * cos - dx * sin + half(self.cells.1),
        ]
    }

    /// The column and row of the maze at a place. The outer wall is at -1, and just past the end.
    fn point_at(&self, x: f64, y: f64) -> [i32; 2] {
        self.upright(x, y).map(|at| {
            2 * at.div_euclid(self.pitch()) as i32
                + i32::from(at.rem_euclid(self.pitch()) >= self.corridor)
        })
    }

    fn distance_to(&self, cell: Point, x: f64, y: f64) -> f64 {
        let centre = |at: u16| f64::from(at / 2) * self.pitch() + self.corridor / 2.0;
        let [x, y] = self.upright(x, y);
        (x - centre(cell.x)).hypot(y - centre(cell.y))
    }

    fn color_at(&self, maze: &Maze, x: f64, y: f64) -> Rgb {
        for (end, color) in [(maze.start(), [30, 170, 60]), (maze.goal(), [220, 35, 35])] {
            if self.ends == Ends::Marks && self.distance_to(end, x, y) < 0.35 * self.corridor {
                return color;
            }
        }
        let [column, row] = self.point_at(x, y);
        let width = i32::from(maze.width());
        let height = i32::from(maze.height());
        let is_door =
            self.ends != Ends::Marks && [[0, height], [width - 1, -1]].contains(&[column, row]);
        let is_drawn = (-1..=width).contains(&column) && (-1..=height).contains(&row) && !is_door;
        let is_wall = is_drawn && maze.cost(Point::new(column as u16, row as u16)).is_none();
        self.colors[usize::from(!is_wall)]
    }

    fn file(&self, maze: &Maze) -> Vec<u8> {
        let (width, height) = self.size();
        let picture = RgbImage::from_fn(width, height, |x, y| {
            let samples = [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)]
                .map(|(dx, dy)| self.color_at(maze, f64::from(x) + dx, f64::from(y) + dy));
            let noise = f64::from((x * 7919 + y * 104_729).wrapping_mul(2_654_435_761) >> 29);
            let light = 0.95 - 0.5 * f64::from(x + y) / f64::from(width + height);
            let level = |channel: usize| {
                let mean = samples
                    .iter()
                    .map(|color| f64::from(color[channel]))
                    .sum::<f64>()
                    / 4.0;
                (if self.is_photo {
                    mean * light + noise
                } else {
                    mean
                }) as u8
            };
            [0, 1, 2].map(level).into()
        });
        encode(
            &picture,
            if self.is_photo {
                ImageFormat::Jpeg
            } else {
                ImageFormat::Png
            },
        )
    }

    fn pixel_of(&self, cell: Point) -> Point {
        let (width, height) = self.size();
        let pixels =
            (0..height as u16).flat_map(|y| (0..width as u16).map(move |x| Point::new(x, y)));
        pixels
            .into_iter()
            .find(|at| self.distance_to(cell, at.x.into(), at.y.into()) < 1.0)
            .unwrap()
    }
}

proptest! {
    #![proptest_config(crate::seeded(120))]

    #[test]
    fn a_drawn_maze_is_solved_by_the_same_way_as_the_maze_itself(drawing in drawings()) {
        let maze = drawing.maze();
        let mut options = ReadOptions::default();
        if drawing.ends == Ends::Given {
            options = options.with_start(drawing.pixel_of(maze.start())).with_goal(drawing.pixel_of(maze.goal()));
        }
        let read = Maze::from_bytes_with(&drawing.file(&maze), &options).unwrap();
        let pixels = shortest_path(&read);
        let crossed: HashSet<[i32; 2]> = (pixels.iter())
            .flat_map(|at| [-0.5, 0.5, 1.5].map(|dx| [-0.5, 0.5, 1.5].map(|dy| drawing.point_at(f64::from(at.x) + dx, f64::from(at.y) + dy))))
            .flatten()
            .collect();
        // The maze has one way through, so a path that leaks or goes round misses part of it.
        for point in shortest_path(&maze) {
            prop_assert!(crossed.contains(&[point.x, point.y].map(i32::from)), "{point} is missed");
        }
    }

    #[test]
    fn a_level_with_no_outline_is_read_pixel_for_pixel(
        blocks in prop::collection::vec((2..58_u32, 2..38_u32, 1..5_u32, 1..5_u32), 4..12),
        colors in select(vec![[[0; 3], [255; 3]], [[70, 60, 50], [220, 200, 150]]]),
    ) {
        let is_wall = |x: u32, y: u32| {
            blocks.iter().any(|&(left, top, width, height)| (left..left + width).contains(&x) && (top..top + height).contains(&y))
        };
        let picture = RgbImage::from_fn(64, 44, |x, y| colors[usize::from(!is_wall(x, y))].into());
        let options = ReadOptions::default().with_start(Point::new(0, 0)).with_goal(Point::new(63, 43));
        let read = Maze::from_bytes_with(&encode(&picture, ImageFormat::Png), &options).unwrap();
        for (x, y, _) in picture.enumerate_pixels() {
            prop_assert_eq!(read.cost(Point::new(x as u16, y as u16)).is_none(), is_wall(x, y));
        }
    }

    #[test]
    fn any_small_picture_is_read_or_refused_without_a_panic(
        width in 1..24_u32,
        zoom in 1..12_u32,
        colors in prop::collection::vec(select(vec![[0; 3], [255; 3], [255; 3], [120; 3], [255, 0, 0], [0, 200, 0]]), 24..200),
    ) {
        let height = colors.len() as u32 / width;
        let picture = RgbImage::from_fn(width * zoom, height * zoom, |x, y| colors[(y / zoom * width + x / zoom) as usize].into());
        if let Ok(maze) = Maze::from_bytes(&encode(&picture, ImageFormat::Png)) {
            prop_assert!(maze.cost(maze.start()).is_some() && maze.cost(maze.goal()).is_some());
        }
    }
}

#[test]
fn pale_furniture_in_a_floor_plan_is_floor() {
    let plan = RgbImage::from_fn(200, 140, |x, y| {
        let is_within = |margin: u32| {
            (margin..200 - margin).contains(&x) && (margin..140 - margin).contains(&y)
        };
        let is_partition = is_within(10) && (98..102).contains(&x) && !(60..80).contains(&y);
        let is_table = (40..60).contains(&x) && (50..90).contains(&y);
        let is_wall = (is_within(10) && !is_within(14)) || is_partition;
        [if is_wall {
            0
        } else if is_table {
            200
        } else {
            255
        }; 3]
            .into()
    });
    let options = ReadOptions::default()
        .with_start(Point::new(20, 70))
        .with_goal(Point::new(180, 70));
    let maze = Maze::from_bytes_with(&encode(&plan, ImageFormat::Png), &options).unwrap();
    assert_eq!(optimal_cost(&maze), Some(160.0));
}
