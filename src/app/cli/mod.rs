//! The command line: a file for each subcommand.

mod analyze;
mod args;
mod bench;
mod check;
mod connect;
mod console;
mod diagram;
mod edit;
mod experiment;
mod features;
mod field;
mod generate;
mod graph_file;
mod gtp;
mod help;
mod json;
mod manual;
mod matches;
mod maze_args;
mod maze_source;
mod means;
mod method_args;
mod origin;
mod perft;
mod play;
mod route;
mod score;
mod serve;
mod sheet;
mod solve;
mod tsumego;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::app::{children, shutdown};
use console::Console;

/// A search workbench on a Go board: solve mazes of stones, and play Go.
#[derive(Parser)]
#[command(
    name = "gomaze",
    version,
    after_help = "Start with `gomaze solve --example 5` or `gomaze play`.\n`gomaze help COMMAND` lists the flags of a command."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// When to use colour
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        help_heading = "Display"
    )]
    color: ColorChoice,
    /// Draw boards in ASCII, for terminals where ● is double width
    #[arg(long, global = true, help_heading = "Display")]
    ascii: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Solve mazes, and compare the algorithms side by side
    Solve(solve::Args),
    /// Play Go or another game against an AI, or watch two of them
    Play(Box<play::Args>),
    /// Show why an engine would choose a move, or review a whole game
    Analyze(analyze::Args),
    /// Prove whether a Go group lives or dies, or practise on problems
    Tsumego(tsumego::Args),
    /// Draw a game's moves as books do, or print a sheet of problems
    Diagram(diagram::Args),
    /// Make a maze from a seed
    Generate(generate::Args),
    /// Draw a maze with the mouse, and watch both searches follow
    Edit(edit::Args),
    /// Run algorithms on many mazes, and give means with intervals
    Experiment(experiment::Args),
    /// Mark a path, or a program that finds paths
    Check(check::Args),
    /// Find the paths between your own start and goal pairs on one map
    Route(route::Args),
    /// Show each point's cost and next step towards the nearest goal
    Field(field::Args),
    /// Run Moving AI benchmark scenarios, and check each length
    Bench(bench::Args),
    /// Replay game records, and count them by their rules
    Score(score::Args),
    /// Play many games between two engines or more, and rate them
    Match(matches::Args),
    /// Speak the Go Text Protocol, for Sabaki, GoGui or a server
    Gtp(gtp::Args),
    /// Play Reversi, tic-tac-toe or Go on a game server
    Connect(connect::Args),
    /// Host games and tournaments for others to connect to
    Serve(serve::Args),
    /// Count move sequences, to check the rules of a game
    Perft(perft::Args),
    /// Write the network's inputs for training; this may change with any release
    #[command(hide = true)]
    Features(features::Args),
    /// Print a completion script for a shell
    Completions(manual::CompletionArgs),
    /// Print the man page, or write one for each command
    Man(manual::ManArgs),
}

/// How a command ended. The number is the exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done = 0,
    /// The command ran, and the answer is no: for example, the maze has no path.
    No = 1,
    BadInput = 2,
}

/// Runs the program on the arguments of this process.
pub fn main() -> ExitCode {
    run_with(&Vec::from_iter(std::env::args_os())).into()
}

/// Runs the program on these arguments, which begin with its name, and returns its exit code. It
/// takes over the process's signals, so the process should end afterwards.
pub fn run_with(arguments: &[OsString]) -> u8 {
    if !cfg!(windows) {
        return parse_and_run(arguments);
    }
    // The main thread has a stack of only 1 MiB on Windows, and a game of Go can need more. Linux
    // and macOS give it this much.
    const STACK_BYTES: usize = 8 << 20;
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    std::thread::scope(
        |scope| match thread.spawn_scoped(scope, || parse_and_run(arguments)) {
            Ok(thread) => thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => parse_and_run(arguments),
        },
    )
}

fn parse_and_run(arguments: &[OsString]) -> u8 {
    let cli = parse_arguments(arguments);
    let mut console = Console::new(cli.color, cli.ascii);
    shutdown::on_signal(children::kill_all);
    let status = match run(cli.command, &mut console) {
        Ok(status) => status,
        Err(error) if console::is_closed_pipe(&error) => Status::Done,
        Err(error) => console.report(&error),
    };
    if status == Status::BadInput {
        console.report_written_files();
    }
    children::kill_all();
    // Rust does this when its own `main` returns, but another program may have called us.
    let _ = io::stdout().flush();
    status as u8
}

/// Like `Cli::parse`, with our own help page.
fn parse_arguments(arguments: &[OsString]) -> Cli {
    let mut program = help::with_groups(Cli::command(), console::window_width());
    let matches = program
        .try_get_matches_from_mut(arguments)
        .unwrap_or_else(|error| error.exit());
    Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.format(&mut program).exit())
}

fn run(command: Command, console: &mut Console) -> Result<Status> {
    match command {
        Command::Solve(args) => solve::run(&args, console),
        Command::Play(args) => play::run(&args, console),
        Command::Generate(args) => generate::run(&args, console),
        Command::Bench(args) => bench::run(&args, console),
        Command::Route(args) => route::run(&args, console),
        Command::Field(args) => field::run(&args, console),
        Command::Experiment(args) => experiment::run(&args, console),
        Command::Check(args) => check::run(&args, console),
        Command::Score(args) => score::run(&args, console),
        Command::Match(args) => matches::run(&args, console),
        Command::Gtp(args) => gtp::run(&args),
        Command::Analyze(args) => analyze::run(&args, console),
        Command::Tsumego(args) => tsumego::run(&args, console),
        Command::Diagram(args) => diagram::run(&args, console),
        Command::Perft(args) => perft::run(&args, console),
        Command::Features(args) => features::run(&args),
        Command::Edit(args) => edit::run(&args, console),
        Command::Connect(args) => connect::run(&args, console),
        Command::Serve(args) => serve::run(&args, console),
        Command::Completions(args) => manual::completions(&args),
        Command::Man(args) => manual::man(&args, console),
    }
}
