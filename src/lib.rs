//! A search workbench on a Go board: pathfinders on mazes of stones, and engines that play Go.
//!
//! Solve a maze two ways:
//!
//! ```
//! use gomaze::maze::Maze;
//! use gomaze::search::{Algorithm, Solver};
//!
//! let maze: Maze = "board = '''
//! . . . . G
//! . X X X .
//! . . . X .
//! S . . X .
//! '''".parse()?;
//! for algorithm in [Algorithm::Greedy, Algorithm::AStar] {
//!     let mut solver = Solver::new(&maze, algorithm)?;
//!     let solution = solver.solve();
//!     println!("{algorithm}: {} iterations", solution.iterations);
//!     assert_eq!(solution.cost, Some(7.0));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Let an agent play a game of Go against itself:
//!
//! ```
//! use gomaze::agent::{Agent, Lookahead, Turn};
//! use gomaze::game::{Game, go::Go};
//!
//! let mut game = Go::new(7, 7.5)?;
//! let mut agent = Lookahead::new(2, 42);
//! while game.final_score().is_none() {
//!     let Some(mv) = agent.choose(&game, &Turn::default())?.choice else { break };
//!     game.play(mv);
//! }
//! assert!(game.moves().is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To read the source, start at `search/algorithms/best_first.rs` for mazes and at [`game::Game`] and
//! [`agent::Agent`] for games. With default features off, the crate leaves out the program and
//! builds for WebAssembly too; the `pictures` feature then adds reading mazes from PNG, and
//! `photos` from JPEG, GIF, WebP and BMP. `pages` adds the modules `study` and `session`.

// Much of what the engines and records can tell is only for the program to show.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// The modules stand in the rows of `docs/architecture.md`. Each imports only from the rows above it.
mod util;

pub mod board;
pub mod rating;
mod sgf;

pub mod game;
pub mod maze;

pub mod agent;
pub mod record;
pub mod search;

#[cfg(feature = "pages")]
mod render;

pub mod player;
pub mod review;
#[cfg(feature = "pages")]
pub mod session;
#[cfg(feature = "pages")]
pub mod study;

#[cfg(feature = "cli")]
mod app;
#[cfg(feature = "pages")]
mod playground;

/// The entry points of the `gomaze` program. They are not part of the library's API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use app::cli::{main as run_program, run_with as run_program_with};
#[cfg(fuzzing)]
#[doc(hidden)]
pub use app::fuzzing;
/// What the page in `web` talks to. It is not part of the library's API.
#[cfg(feature = "pages")]
#[doc(hidden)]
pub use playground::Playground;
pub use util::{InputError, Monitor, UnknownName};
