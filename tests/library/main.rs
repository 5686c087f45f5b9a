//! The library, through its public API alone.

mod fingerprints;
mod float_costs;
mod fog;
mod games;
mod gnu_go;
mod layers;
mod maze_files;
mod maze_forms;
#[cfg(feature = "photos")]
mod maze_pictures;
mod maze_spoiled;
mod maze_writers;
mod pathfinder;
mod players;
mod problems;
mod reviews;
mod search;

/// Property tests that run the same cases every time.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(19);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
