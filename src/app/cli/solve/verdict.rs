//! What the figures of a comparison show, in plain words.

use crate::maze::Maze;
use crate::render::table::{self, counted, percent};
use crate::search::{IDASTAR_LIMIT, Method};
use crate::session::study::{Comparison, Run};

pub(super) fn heuristic_label(method: Method, maze: &Maze) -> Option<String> {
    let heuristic = method.heuristic(maze)?;
    Some(if method.weight == 1.0 {
        heuristic.to_string()
    } else {
        format!("{} × {heuristic}", method.weight)
    })
}

/// One sentence: who found the shortest path, and for how much work.
pub(super) fn sentence(comparison: &Comparison) -> String {
    let Some(optimum) = comparison.optimum.map(table::cost) else {
        return "There is no path: stones cut the goal off from the start.".to_owned();
    };
    let mut finished: Vec<&Run> =
        comparison.runs.iter().filter(|run| run.solution.cost.is_some()).collect();
    finished.sort_by_key(|run| run.solution.iterations);
    let (shortest, longer): (Vec<&Run>, Vec<&Run>) =
        finished.iter().partition(|run| comparison.excess(run) == Some(0.0));
    let title = |run: &Run| run.method.algorithm.title();
    let work = |run: &Run| counted(run.solution.iterations, "iteration");
    let detour = |run: &Run| percent(comparison.excess(run).unwrap_or(0.0));

    let sentence = match (&shortest[..], &longer[..]) {
        ([], []) => format!("The shortest path costs {optimum}, but no algorithm got to it."),
        ([only], []) => {
            format!("{} found a shortest path (cost {optimum}) in {}.", title(only), work(only))
        }
        ([least, .., most], []) => {
            let all = if shortest.len() == 2 { "Both" } else { "All" };
            let found = format!("{all} found a shortest path (cost {optimum})");
            if least.solution.iterations == most.solution.iterations {
                format!("{found}, each in {}.", work(least))
            } else {
                let most_work = table::count(most.solution.iterations);
                format!(
                    "{found}, but {} took {} where {} took {most_work}.",
                    title(least),
                    work(least),
                    title(most)
                )
            }
        }
        ([], [quickest, ..]) => format!(
            "No path here is a shortest one (cost {optimum}): {} took {} for one {} dearer.",
            title(quickest),
            work(quickest),
            detour(quickest),
        ),
        ([best, ..], [quickest, ..]) => {
            let link =
                if quickest.solution.iterations < best.solution.iterations { "only " } else { "" };
            format!(
                "{} found a shortest path (cost {optimum}) in {}; {} took {link}{}, for a path {} dearer.",
                title(best),
                work(best),
                title(quickest),
                table::count(quickest.solution.iterations),
                detour(quickest),
            )
        }
    };
    sentence[..1].to_uppercase() + &sentence[1..]
}

/// Anything else that a reader of the table should know.
pub(super) fn notes(maze: &Maze, comparison: &Comparison) -> Vec<String> {
    let inadmissible = comparison.runs.iter().find(|run| !run.method.is_admissible(maze));
    let label = inadmissible.and_then(|run| heuristic_label(run.method, maze));
    let note = label.map(|label| {
        format!("The heuristic {label} is not admissible here: it can overestimate, so A* may miss the shortest path.")
    });
    let gave_up = comparison.runs.iter().filter(|run| run.solution.gave_up).map(|run| {
        let (title, limit) = (run.method.algorithm.title(), table::count(IDASTAR_LIMIT));
        format!("{title} gave up at its limit of {limit} iterations: it walks the same points again by every route.")
    });
    let left_out = comparison
        .left_out
        .iter()
        .map(|(algorithm, why)| format!("{algorithm} is not applicable: {why}."));
    let length = maze.resolution.zip(comparison.optimum).map(|(resolution, optimum)| {
        format!("The shortest path is {:.2} m long.", resolution.metres(optimum))
    });
    length.into_iter().chain(note).chain(gave_up).chain(left_out).collect()
}
