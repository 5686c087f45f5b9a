//! `gomaze edit`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use super::maze_args::{self, MazeArgs};
use super::{Console, Status, args};
use crate::app::files::{self, FileError};
use crate::app::shutdown;
use crate::app::tui::{Document, Editor, Screen};
use crate::board::Size;
use crate::maze::Maze;
use crate::util::encoding;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The maze to start, or to open in any form that solve reads
    file: PathBuf,
    /// For a new maze: one side, or width and height as 40x20
    #[arg(long, default_value = "19", value_parser = args::maze_size)]
    size: Size,
    /// Repeat the mazes that the editor generates
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    maze: MazeArgs,
}

pub(super) fn run(args: &Args, console: &Console) -> Result<Status> {
    console.require_full_screen("edit")?;
    let path = &args.file;
    let options = args.maze.options()?;
    let bytes = if path.exists() {
        files::read(path)?
    } else {
        Vec::new()
    };
    let (read_as, maze) = if encoding::decode(&bytes).trim().is_empty() {
        (None, Maze::new(args.size.width, args.size.height)?)
    } else {
        let draft = maze_args::read(path, &bytes, &options)?;
        (
            draft.reading(),
            Maze::completing(draft).map_err(|error| FileError::new(path, error))?,
        )
    };
    let document = Document::open(path, &bytes)?;
    let on_signal = RescueOnDrop(document.clone());
    shutdown::on_signal(move || drop(on_signal));
    let _on_any_other_ending = RescueOnDrop(document.clone());

    let mut editor = Editor::new(document, maze, args::seed_or_draw(args.seed), console.theme);
    if let Some(read_as) = read_as {
        editor.say(format!("Read as: {}.", crate::util::one_line(&read_as)));
    }
    Screen::open(console.theme)?.run(&mut editor)?;
    editor
        .save_notices
        .iter()
        .for_each(|save_notice| console.warn(save_notice));
    Ok(Status::Done)
}

/// When this is dropped, it writes any unsaved work to a separate file.
struct RescueOnDrop(Document);

impl Drop for RescueOnDrop {
    fn drop(&mut self) {
        if let Some(note) = self.0.rescue() {
            let _ = writeln!(io::stderr(), "{note}");
        }
    }
}
