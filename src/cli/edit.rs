//! `gomaze edit`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use super::{Console, Status, args};
use crate::board::Size;
use crate::shutdown;
use crate::tui::{Document, Editor, Screen};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The maze to open, or to start
    file: PathBuf,
    /// For a new maze: one side, or width and height as 40x20
    #[arg(long, default_value = "19", value_parser = args::maze_size)]
    size: Size,
    /// Repeat the mazes that the editor generates
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub(super) fn run(args: &Args, console: &Console) -> Result<Status> {
    console.require_full_screen("edit")?;
    let (document, maze) = Document::open(&args.file, args.size)?;
    let on_signal = Rescue(document.clone());
    shutdown::on_signal(move || drop(on_signal));
    let _on_any_other_ending = Rescue(document.clone());

    let mut editor = Editor::new(document, maze, args::seed_or_draw(args.seed), console.theme);
    Screen::open(console.theme)?.run(&mut editor)?;
    Ok(Status::Done)
}

/// Keeps any unsaved work when it is dropped.
struct Rescue(Document);

impl Drop for Rescue {
    fn drop(&mut self) {
        if let Some(note) = self.0.rescue() {
            let _ = writeln!(io::stderr(), "{note}");
        }
    }
}
