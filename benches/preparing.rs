//! The time and memory that a hierarchy takes to prepare on one thread, at a map's own size and at ten
//! times the points, and what an edit takes. It takes a folder as the `pathfinding` benchmark does.

mod maps;

use std::hint::black_box;
use std::time::Instant;

use gomaze::search::{Algorithm, Method, Pathfinder, Searcher};
use maps::{Case, Result};

fn prepare(Case { name, map, queries }: Case) -> Result<()> {
    let points = f64::from(map.width()) * f64::from(map.height());
    let mut prepared = None;
    let began = Instant::now();
    let memory = allocation_counter::measure(|| {
        prepared = Some(Pathfinder::new(
            map.clone(),
            Method::new(Algorithm::Hierarchy).with_threads(1),
        ));
    });
    let seconds = began.elapsed().as_secs_f64();
    let pathfinder = prepared.ok_or("it did not run")??;

    let mut searcher = Searcher::new();
    let began = Instant::now();
    for &(start, goal) in &queries {
        black_box(searcher.solve_between(&pathfinder, start, goal)?);
    }
    let query = began.elapsed().as_secs_f64() / queries.len() as f64;

    let mut jps = Pathfinder::new(map, Algorithm::Jps)?;
    let began = Instant::now();
    for &(door, _) in &queries {
        jps.set_wall(door)?;
        jps.set_cost(door, 1)?;
    }
    let edit = began.elapsed().as_secs_f64() / (2 * queries.len()) as f64;
    println!(
        "{name:<16}{points:>10}{seconds:>9.2}{:>8.0}{:>8.0}{:>10.1}{:>10.2}",
        memory.bytes_max as f64 / points,
        memory.bytes_current as f64 / points,
        query * 1e6,
        edit * 1e6
    );
    Ok(())
}

fn main() -> Result<()> {
    println!("Memory is in bytes a point. The edit time is for updating the tables of jps.");
    println!(
        "{:<16}{:>10}{:>9}{:>8}{:>8}{:>10}{:>10}",
        "map", "points", "seconds", "peak", "kept", "query µs", "edit µs"
    );
    for scale in [1.0, 10_f64.sqrt()] {
        maps::cases(scale)?.into_iter().try_for_each(prepare)?;
    }
    Ok(())
}
