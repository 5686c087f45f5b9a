//! `gomaze completions` and `gomaze man`, which are both generated from the definition of the
//! command line.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::CommandFactory;

use super::{Cli, Console, Status};
use crate::app::files::{self, Output};

#[derive(clap::Args)]
pub(super) struct CompletionArgs {
    /// The shell to write for
    shell: clap_complete::Shell,
}

#[derive(clap::Args)]
pub(super) struct ManArgs {
    /// Write gomaze.1 and a page for each command into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub(super) fn completions(args: &CompletionArgs) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "gomaze", &mut script);
    Output::new(Path::new("-"))?.write(script)?;
    Ok(Status::Done)
}

pub(super) fn man(args: &ManArgs, console: &Console) -> Result<Status> {
    let page = |command: clap::Command| {
        let man = clap_mangen::Man::new(command);
        let mut page = Vec::new();
        man.render(&mut page).map(|()| (man.get_filename(), page))
    };
    let Some(folder) = &args.out else {
        Output::new(Path::new("-"))?.write(page(Cli::command())?.1)?;
        return Ok(Status::Done);
    };
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot write to {}", files::label(folder)))?;
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    for command in program.get_subcommands().chain([&program]) {
        let (name, text) = page(command.clone())?;
        console.export("man", &Output::new(&folder.join(name))?, text)?;
    }
    Ok(Status::Done)
}
