//! The flags that say what to show of the searches.

use crate::app::cli::args::choice;
use crate::study::export::{Label, PictureOptions};

#[derive(clap::Args)]
#[command(next_help_heading = "What to show")]
pub(super) struct ShowArgs {
    /// Stop the boards, pictures and trace after N iterations, and show the frontier
    #[arg(long, value_name = "N")]
    pub step: Option<u32>,
    /// In a picture, write a number in each point; step is the iteration that expanded each
    #[arg(long, value_name = "FIGURE", requires = "out", ignore_case = true, value_parser = choice::<Label>(Label::NAMES))]
    label: Option<Label>,
    /// Draw only the maze, as for a worksheet; for a picture, the walls and ends as they were read
    #[arg(long, requires = "out", conflicts_with = "step")]
    pub unsolved: bool,
    /// Draw squares in greys, for printing
    #[arg(long, requires = "out")]
    plain: bool,
    /// Leave out the timings, so that a rerun gives the same picture and report
    #[arg(long, alias = "no-timings")]
    pub no_times: bool,
}

impl ShowArgs {
    pub fn for_export(&self) -> PictureOptions {
        let Self {
            step,
            label,
            unsolved,
            plain,
            no_times,
        } = *self;
        PictureOptions {
            step,
            label,
            unsolved,
            plain,
            no_times,
        }
    }

    pub fn last_step(&self) -> u32 {
        self.step.unwrap_or(u32::MAX)
    }
}
