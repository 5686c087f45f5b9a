//! A small game loop: a map built in code, a door that opens, and many units on several threads.
//!
//! `cargo run --release --example game_loop`

use std::error::Error;
use std::thread;

use gomaze::board::Point;
use gomaze::maze::Maze;
use gomaze::search::{Algorithm, DistanceField, Pathfinder, SearchError, Searcher};

const WIDTH: u16 = 60;
const HEIGHT: u16 = 20;
const DOOR: Point = Point::new(30, 3);
const DOOR_OPENS_AT: u32 = 12;
const THREADS: usize = 4;

/// A unit with its own destination.
struct Unit {
    at: Point,
    destination: Point,
}

struct World {
    map: Pathfinder,
    units: Vec<Unit>,
    /// All the sheep have the same goal, so they share one distance field and need no searches.
    sheep: Vec<Point>,
    to_the_pen: DistanceField,
    /// One for each thread, kept from tick to tick.
    searchers: Vec<Searcher>,
}

const PEN: [Point; 2] = [Point::new(57, 1), Point::new(58, 1)];

/// Two halls, with a wall between them that is open only at its far end, behind a marsh.
fn terrain_cost(Point { x, y }: Point) -> u8 {
    let is_border = x == 0 || y == 0 || x == WIDTH - 1 || y == HEIGHT - 1;
    if is_border || (x == DOOR.x && y < HEIGHT - 3) {
        0
    } else if x.abs_diff(DOOR.x) < 6 && y > 12 {
        4
    } else {
        1
    }
}

impl World {
    fn new() -> Result<Self, Box<dyn Error>> {
        let mut maze = Maze::map_from_fn(WIDTH, HEIGHT, terrain_cost)?;
        maze.set_diagonal(true);
        let unit = |number: u16| {
            let at = Point::new(1 + number % 12, 1 + number / 12);
            Unit {
                at,
                destination: Point::new(44 + at.x, 6 + at.y),
            }
        };
        Ok(Self {
            to_the_pen: DistanceField::new(&maze, &PEN)?,
            map: Pathfinder::new(maze, Algorithm::Hierarchy)?,
            units: (0..120).map(unit).collect(),
            sheep: (2..18).map(|y| Point::new(16, y)).collect(),
            searchers: (0..THREADS).map(|_| Searcher::new()).collect(),
        })
    }

    fn open_the_door(&mut self) -> Result<(), Box<dyn Error>> {
        // Paths are correct as soon as the cost is set. A* finds them until the hierarchy has come
        // back, which it does by itself on another thread.
        self.map.set_cost(DOOR, 1)?;
        self.to_the_pen = DistanceField::new(self.map.maze(), &PEN)?;
        Ok(())
    }

    fn tick(&mut self) -> Result<(), SearchError> {
        for sheep in &mut self.sheep {
            *sheep = self.to_the_pen.next_step(*sheep).unwrap_or(*sheep);
        }
        let map = &self.map;
        let share = self.units.len().div_ceil(THREADS);
        thread::scope(|scope| {
            let squads = self.units.chunks_mut(share).zip(&mut self.searchers);
            let threads: Vec<_> = squads
                .map(|(squad, searcher)| scope.spawn(|| advance(squad, map, searcher)))
                .collect();
            threads
                .into_iter()
                .try_for_each(|thread| thread.join().expect("no thread panics"))
        })
    }

    fn is_at_rest(&self) -> bool {
        self.units.iter().all(|unit| unit.at == unit.destination)
            && self.sheep.iter().all(|sheep| PEN.contains(sheep))
    }

    fn draw(&self) -> String {
        let glyph = |point: Point| match self.map.maze().cost(point) {
            _ if self.units.iter().any(|unit| unit.at == point) => '@',
            _ if self.sheep.contains(&point) => 's',
            None => '#',
            Some(1) => '.',
            Some(_) => '~',
        };
        (0..HEIGHT)
            .flat_map(|y| {
                (0..WIDTH)
                    .map(move |x| glyph(Point::new(x, y)))
                    .chain(['\n'])
            })
            .collect()
    }
}

/// Moves each unit one step along its shortest path.
fn advance(
    squad: &mut [Unit],
    map: &Pathfinder,
    searcher: &mut Searcher,
) -> Result<(), SearchError> {
    for unit in squad {
        if let Some(&next) = searcher
            .solve_between(map, unit.at, unit.destination)?
            .path
            .get(1)
        {
            unit.at = next;
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut world = World::new()?;
    for tick in 0.. {
        if tick == DOOR_OPENS_AT {
            world.open_the_door()?;
        }
        if tick % DOOR_OPENS_AT == 0 || world.is_at_rest() {
            println!("Tick {tick}\n{}", world.draw());
        }
        if world.is_at_rest() {
            break;
        }
        world.tick()?;
    }
    Ok(())
}

#[test]
fn units_take_the_door_once_it_is_open() {
    let passes_the_door = |is_open: bool| {
        let mut world = World::new().unwrap();
        let mut passed = false;
        if is_open {
            world.open_the_door().unwrap();
        }
        for _ in 0..100 {
            world.tick().unwrap();
            passed |= world.units[0].at == DOOR;
        }
        assert!(world.is_at_rest());
        passed
    };
    assert_eq!([false, true].map(passes_the_door), [false, true]);
}
