//! Work on a maze that may take long: making it, reading it, searching it and drawing it.

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;
use serde_json::json;

use super::maze_files::{self, File, Flags};
use crate::board::Size;
use crate::maze::{Maze, Recipe};
use crate::render::page::{Payload, PayloadBuilder};
use crate::search::{Key, Variant};
use crate::study::export::{self, PictureOptions};
use crate::study::{Comparison, Solved, page};

const MAX_SEARCHES: usize = 6;

/// One row of the page's form.
#[derive(Deserialize)]
pub(super) struct Search {
    algorithm: String,
    /// A name or a formula; empty for the default.
    heuristic: String,
    /// Further settings, such as `weight=2,ties=oldest`.
    keys: String,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
pub(super) enum Request {
    Example {
        number: usize,
    },
    /// Generates a maze of this kind, or an empty board if there is no kind.
    Generate {
        kind: Option<String>,
        width: u16,
        height: u16,
        seed: u64,
    },
    Read {
        files: Vec<File>,
        flags: Flags,
    },
    Race {
        toml: String,
        searches: Vec<Search>,
    },
    /// The file that `solve --out` would write.
    Export {
        toml: String,
        searches: Vec<Search>,
        ending: String,
        step: Option<u32>,
        /// The figure to write in each point.
        label: Option<String>,
    },
}

impl Request {
    pub fn carry_out(self, bytes: &[u8]) -> Result<Payload> {
        let mut packer = PayloadBuilder::default();
        let answer = match self {
            Self::Example { number } => {
                json!({"toml": Maze::example_source(number).context("there is no such example")?})
            }
            Self::Generate {
                kind,
                width,
                height,
                seed,
            } => {
                page::check_size(Size::new(width, height))?;
                let maze = match kind {
                    Some(kind) => Recipe::new(kind.parse()?, width, height, seed)?.generate(),
                    None => Maze::new(width, height)?,
                };
                json!({"toml": maze.to_toml()})
            }
            Self::Read { files, flags } => {
                let read = maze_files::read(&files, bytes, flags)?;
                json!({"toml": read.maze.to_toml(), "reading": read.reading, "isPicture": read.is_picture})
            }
            Self::Race { toml, searches } => {
                return page::race(&solve(&toml, &searches)?, &PictureOptions::default());
            }
            Self::Export {
                toml,
                searches,
                ending,
                step,
                label,
            } => {
                let show = PictureOptions {
                    step,
                    label: label.map(|label| label.parse()).transpose()?,
                    ..PictureOptions::default()
                };
                json!({"file": packer.pack(export::encode(&solve(&toml, &searches)?, &show, &ending)?)})
            }
        };
        Ok(packer.close(&answer))
    }
}

pub(super) fn parse(toml: &str) -> Result<Maze> {
    let maze: Maze = toml.parse()?;
    page::check_size(maze.size())?;
    Ok(maze)
}

fn solve(toml: &str, searches: &[Search]) -> Result<Solved> {
    let mut variants = Vec::new();
    for (number, search) in (1..).zip(searches) {
        variants.extend(
            search
                .variants()
                .map_err(|why| anyhow!("search {number}: {why}"))?,
        );
    }
    ensure!(
        (1..=MAX_SEARCHES).contains(&variants.len()),
        "a race has 1 to {MAX_SEARCHES} searches"
    );
    let maze = parse(toml)?;
    let comparison = Comparison::new(&maze, &variants)?;
    Ok(Solved::new("A maze".to_owned(), None, maze, comparison))
}

impl Search {
    fn variants(&self) -> Result<Vec<Variant>, String> {
        if let Some(word) = self
            .keys
            .split(',')
            .next()
            .filter(|word| !word.trim().is_empty() && !word.contains('='))
        {
            return Err(format!(
                "write a key with its value, as in weight=2, not {word:?}"
            ));
        }
        let mut variants = Variant::list(&format!("{}:{}", self.algorithm, self.keys))?;
        for variant in &mut variants {
            if let Some(key) = variant.keys().find(|&key| !variant.algorithm().heeds(key)) {
                return Err(format!("{} takes no {key}", variant.algorithm().title()));
            } else if variant.algorithm().uses_heuristic() && !self.heuristic.trim().is_empty() {
                variant.take(&format!("{}={}", Key::Heuristic, self.heuristic))?;
            }
        }
        Ok(variants)
    }
}
