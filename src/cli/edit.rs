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
    let rescue =
        |document: &Document| document.rescue().map(|note| writeln!(io::stderr(), "{note}"));
    let shared = document.clone();
    shutdown::on_signal(move || drop(rescue(&shared)));

    let mut editor =
        Editor::new(document.clone(), maze, args::seed_or_draw(args.seed), console.theme);
    let ended = Screen::open(console.theme).and_then(|mut screen| screen.run(&mut editor));
    rescue(&document);
    ended.map(|_| Status::Done)
}
