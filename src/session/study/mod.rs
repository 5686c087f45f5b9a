//! Maze searches run for people to look at: compared, replayed, averaged, or tried on a benchmark.

mod comparison;
mod means;
mod replay;
mod trial;

pub(crate) use comparison::{Comparison, Judge, Run};
pub(crate) use means::{Figures, Mean, Means, Measure};
pub(crate) use replay::Replay;
pub(crate) use trial::{Answer, Trial};

use crate::maze::Maze;
use crate::render::Explored;
use crate::search::{Algorithm, Variant};

fn unexplored(maze: &Maze, variant: &Variant, keeps_costs: bool) -> Explored {
    let jumps =
        matches!(variant.algorithm(), Algorithm::Jps | Algorithm::JpsPlus | Algorithm::Hierarchy);
    Explored::new(maze.size(), keeps_costs, jumps)
}
