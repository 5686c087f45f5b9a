//! The maps and queries of the pathfinding benchmarks.

use std::error::Error;
use std::path::Path;

use gomaze::board::Point;
use gomaze::maze::{Kind, Maze, Recipe, Scenario};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Queries for each map.
const QUERIES: usize = 200;

pub struct Case {
    pub name: String,
    pub map: Maze,
    pub queries: Vec<(Point, Point)>,
}

/// The Moving AI maps in the folder that the command names or, without one, generated maps. With a
/// `scale`, each side is so many times as long: a published map is then repeated.
pub fn cases(scale: f64) -> Result<Vec<Case>> {
    let scaled = |side: u16| (f64::from(side) * scale) as u16;
    let Some(folder) = std::env::args()
        .skip(1)
        .find(|argument| !argument.starts_with("--"))
    else {
        let kinds = [Kind::Backtracker, Kind::Kruskal, Kind::Scatter, Kind::Rooms];
        return kinds
            .into_iter()
            .map(|kind| generated(kind, scaled(511)))
            .collect();
    };
    let mut paths: Vec<_> = Path::new(&folder)
        .read_dir()?
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<_>>()?;
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "map"));
    paths.sort();
    let published = |path: &std::path::PathBuf| {
        let map = Maze::map_from_bytes(&std::fs::read(path)?)?;
        let name = path.file_stem().unwrap_or_default();
        let width = map.width();
        let height = map.height();
        let repeated = |point: Point| {
            map.cost(Point::new(point.x % width, point.y % height))
                .unwrap_or(0)
        };
        let all = Scenario::read_all(&std::fs::read(path.with_extension("map.scen"))?)?;
        let spread = all.iter().step_by(all.len().div_ceil(QUERIES));
        Ok(Case {
            name: name.to_string_lossy().into_owned(),
            map: with_moves(
                Maze::map_from_fn(scaled(width), scaled(height), repeated)?,
                true,
            ),
            queries: spread
                .map(|scenario| (scenario.start, scenario.goal))
                .collect(),
        })
    };
    paths.iter().map(published).collect()
}

fn generated(kind: Kind, side: u16) -> Result<Case> {
    let map = with_moves(Recipe::new(kind, side, side, 1)?.generate(), true);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let points =
        std::iter::repeat_with(|| Point::new(rng.random_range(0..side), rng.random_range(0..side)));
    let open: Vec<Point> = points
        .filter(|&point| map.cost(point).is_some())
        .take(QUERIES)
        .collect();
    let queries = open
        .chunks_exact(2)
        .map(|pair| (pair[0], pair[1]))
        .collect();
    Ok(Case {
        name: kind.to_string(),
        map,
        queries,
    })
}

pub fn with_moves(mut map: Maze, is_diagonal: bool) -> Maze {
    map.set_diagonal(is_diagonal);
    map
}

pub fn has_flag(flag: &str) -> bool {
    std::env::args().any(|argument| argument == flag)
}

/// The map with the moves and the terrain that the flags ask for.
#[allow(dead_code, reason = "not every benchmark takes these flags")]
pub fn with_flags(map: &Maze) -> Result<Maze> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let has_patches = has_flag("--patches");
    let is_rough = has_flag("--rough");
    let has_floats = has_flag("--floats");
    let cost = |point: Point| {
        let x = f64::from(point.x);
        let y = f64::from(point.y);
        let wave =
            (x / 23.0 + 2.0 * (y / 37.0).sin()).sin() + (y / 19.0 + 2.0 * (x / 41.0).cos()).sin();
        match wave {
            _ if map.cost(point).is_none() => f64::INFINITY,
            _ if has_floats => rng.random_range(1.0..10.0),
            _ if is_rough => rng.random_range(1..=9_u8).into(),
            1.0.. if has_patches => 5.0,
            ..-1.2 if has_patches => 2.0,
            _ => 1.0,
        }
    };
    Ok(with_moves(
        Maze::map_from_fn_f64(map.width(), map.height(), cost)?,
        !has_flag("--four"),
    ))
}
