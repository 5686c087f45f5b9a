//! Where `experiment` and `check` get their mazes: from files, or from a generator and a seed.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use anyhow::{Result, bail};

use super::args::{self, choice};
use super::{Console, maze_args};
use crate::app::files::{self, FileError};
use crate::board::Size;
use crate::maze::{Corners, DEFAULT_DENSITY, Kind, Maze, ReadOptions, Recipe};
use crate::util::{quote, threads};

const MAX_MAZES: u32 = 100_000;

#[derive(clap::Args)]
#[command(next_help_heading = "Generated mazes, in place of files")]
pub(super) struct MazeSourceArgs {
    /// The kind of maze [default: scatter]
    #[arg(long, ignore_case = true, value_parser = choice::<Kind>(Kind::NAMES))]
    kind: Option<Kind>,
    /// One side, or width and height as 40x20 [default: 19]
    #[arg(long)]
    pub size: Option<String>,
    /// For scatter: the share of points that hold a stone, 0 to 1 [default: 0.22]
    #[arg(long, value_name = "SHARE", allow_hyphen_values = true)]
    pub density: Option<String>,
    /// How many, up to 100,000 [default: 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_MAZES)))]
    count: Option<u32>,
    /// The first maze's seed; each further maze adds 1 [default: a new seed, which is reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Clone)]
pub(super) enum MazeSource<'a> {
    Files(&'a [PathBuf]),
    Generated {
        kind: Kind,
        size: Size,
        density: f64,
        count: u32,
        seed: u64,
    },
}

/// One maze from a [`MazeSource`]. It has a seed only if it was generated.
pub(super) struct SourceMaze {
    pub name: String,
    pub seed: Option<u64>,
    pub maze: Maze,
}

impl MazeSourceArgs {
    pub fn is_given(&self) -> bool {
        let Self {
            kind,
            size,
            density,
            count,
            seed,
        } = self;
        kind.is_some() || size.is_some() || density.is_some() || count.is_some() || seed.is_some()
    }

    /// The size and the density are left at their defaults, because an experiment may sweep them.
    /// [`MazeSource::with`] sets them.
    pub fn to_source<'a>(&self, files: &'a [PathBuf], console: &Console) -> Result<MazeSource<'a>> {
        let kind = self.kind.unwrap_or(Kind::Scatter);
        if !files.is_empty() && self.is_given() {
            bail!(
                "name maze files, or generate mazes with --kind, --size, --count and --seed, but not both"
            );
        } else if !files.is_empty() {
            return Ok(MazeSource::Files(files));
        } else if self.density.is_some() && kind != Kind::Scatter {
            console.warn(format!("--density shapes only --kind scatter, not {kind}"));
        }
        let count = self.count.unwrap_or(100);
        let seed = args::seed_or_draw(self.seed);
        Ok(MazeSource::Generated {
            kind,
            size: Size::square(19),
            density: DEFAULT_DENSITY,
            count,
            seed,
        })
    }
}

impl MazeSource<'_> {
    /// Sets the size and the density of generated mazes, where they are given.
    pub fn with(mut self, new_size: Option<&str>, new_density: Option<&str>) -> Result<Self> {
        if let Self::Generated { size, density, .. } = &mut self {
            if let Some(text) = new_size {
                *size =
                    args::maze_size(text).or_else(|why| bail!("--size {}: {why}", quote(text)))?;
            }
            if let Some(text) = new_density {
                let Some(share) = text
                    .trim()
                    .parse()
                    .ok()
                    .filter(|share| (0.0..=1.0).contains(share))
                else {
                    bail!("--density is a share from 0 to 1, not {}", quote(text));
                };
                *density = share;
            }
        }
        Ok(self)
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Files(files) => files.len(),
            Self::Generated { count, .. } => *count as usize,
        }
    }

    pub fn get(&self, index: usize, options: &ReadOptions) -> Result<SourceMaze> {
        match *self {
            Self::Files(files) => load(&files[index], options),
            Self::Generated {
                kind,
                size,
                density,
                seed,
                ..
            } => {
                let seed = seed.wrapping_add(index as u64);
                let mut maze = Recipe::new(kind, size.width, size.height, seed)?
                    .with_density(density)
                    .generate();
                maze.set_corners(options.corners.unwrap_or_default());
                maze.set_diagonal(options.diagonal.unwrap_or(maze.corners() != Corners::Never));
                maze.set_returns(options.returns);
                Ok(SourceMaze {
                    name: maze.name().unwrap_or_default().to_owned(),
                    seed: Some(seed),
                    maze,
                })
            }
        }
    }

    /// Calls `work` with the index of each maze, on several threads, and returns the results in
    /// order. It stops at the first error.
    pub fn run_on_each<T: Send>(
        &self,
        jobs: usize,
        message: String,
        console: &Console,
        work: impl Fn(usize) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let next = AtomicUsize::new(0);
        let has_failed = AtomicBool::new(false);
        let progress = console.progress(self.len() as u64, message);
        let share = |_| {
            let indexes = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            let run = |index| {
                let result = work(index).inspect_err(|_| has_failed.store(true, Relaxed));
                progress.inc(1);
                (index, result)
            };
            indexes
                .take_while(|&index| index < self.len() && !has_failed.load(Relaxed))
                .map(run)
                .collect::<Vec<_>>()
        };
        let mut results: Vec<_> = threads::run(jobs.min(self.len()), share)
            .into_iter()
            .flatten()
            .collect();
        results.sort_by_key(|result| result.0);
        results.into_iter().map(|result| result.1).collect()
    }
}

pub(super) fn load(path: &Path, options: &ReadOptions) -> Result<SourceMaze> {
    let draft = maze_args::read(path, &files::read(path)?, options)?;
    let maze = draft.check().map_err(|error| FileError::new(path, error))?;
    Ok(SourceMaze {
        name: files::label(path),
        seed: None,
        maze,
    })
}
