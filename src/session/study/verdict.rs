//! What the figures of a comparison show, in plain words.

use super::{Comparison, Judge, Run, Solved};
use crate::maze::Maze;
use crate::render::table::{self, counted, percent};
use crate::search::{
    Algorithm, Audit, MOST_DEEPENING_ITERATIONS, MOST_FRINGE_LOOKS, Reference, Variant,
};

/// One sentence: who found the shortest path, and for how much work.
pub(crate) fn sentence(comparison: &Comparison) -> String {
    let Some(optimum) = comparison.optimum.map(table::cost) else {
        return "There is no path: stones cut the goal off from the start.".to_owned();
    };
    let mut finished: Vec<&Run> =
        comparison.runs.iter().filter(|run| run.solution.cost.is_some()).collect();
    let at_any_angle =
        finished.extract_if(.., |run| run.variant.algorithm() == Algorithm::Theta).count();
    finished.sort_by_key(|run| run.solution.iterations);
    let (shortest, longer): (Vec<&Run>, Vec<&Run>) =
        finished.iter().partition(|run| comparison.excess(run) == Some(0.0));
    let title = |run: &Run| run.variant.title();
    let work = |run: &Run| counted(run.solution.iterations, "iteration");
    let detour = |run: &Run| percent(comparison.excess(run).unwrap_or(0.0));

    let sentence = match (&shortest[..], &longer[..]) {
        ([], []) if at_any_angle > 0 => format!("The shortest path by steps costs {optimum}."),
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
pub(crate) fn notes(Solved { maze, comparison, audits, .. }: &Solved) -> Vec<String> {
    let mut notes = Vec::new();
    for (run, audit) in comparison.runs.iter().zip(audits) {
        let title = run.variant.title();
        let angle = comparison
            .excess(run)
            .filter(|_| run.variant.algorithm() == Algorithm::Theta)
            .map(|excess| {
                let than = if excess > 0.0 { "longer" } else { "shorter" };
                format!(
                    "{title} goes at any angle, for a path {} {than} than the best by steps.",
                    percent(excess.abs())
                )
            });
        for note in [
            angle,
            (run.variant.algorithm() == Algorithm::Hierarchy && run.prepare_seconds > 0.002).then(|| {
                format!("The time of {title} leaves out {} of preparing, which pays only over many queries.", table::duration(run.prepare_seconds))
            }),
            heuristic_note(maze, &run.variant, *audit),
            run.solution.gave_up.then(|| limit_note(&run.variant)),
        ] {
            notes.extend(note.filter(|note| !notes.contains(note)));
        }
    }
    let length = maze.resolution.zip(comparison.optimum).map(|(resolution, optimum)| {
        format!("The shortest path is {:.2} m long.", resolution.metres(optimum))
    });
    length.into_iter().chain(notes).chain(left_out(comparison)).collect()
}

pub(super) fn left_out(comparison: &Comparison) -> impl Iterator<Item = String> {
    comparison
        .left_out
        .iter()
        .map(|(algorithm, why)| format!("{algorithm} is not applicable: {why}."))
}

/// Who worked the optimum out, unless that goes without saying.
pub(crate) fn judge_note(judge: Judge, was_asked: bool) -> Option<String> {
    match judge {
        Judge::Own(algorithm) => Some(format!(
            "On a maze this large, {} gives the optimum; --verify checks it with an independent search.",
            algorithm.title()
        )),
        Judge::Independent(reference) => was_asked.then(|| {
            let whose = if reference == Reference::Crate {
                "the pathfinding crate's"
            } else {
                "a separate, plain"
            };
            format!("The optimum is from {whose} Dijkstra.")
        }),
    }
}

fn limit_note(variant: &Variant) -> String {
    let (limit, why) = match variant.algorithm() {
        Algorithm::Fringe => {
            (MOST_FRINGE_LOOKS, "looks at its frontier: it walks the whole list for each new bound")
        }
        Algorithm::Iddfs => (MOST_DEEPENING_ITERATIONS, "iterations: every round begins again"),
        _ => {
            (MOST_DEEPENING_ITERATIONS, "iterations: it walks the same points again by every route")
        }
    };
    format!("{} gave up at its limit of {} {why}.", variant.title(), table::count(limit))
}

fn heuristic_note(maze: &Maze, variant: &Variant, audit: Option<Audit>) -> Option<String> {
    let guide = variant.guide(maze).filter(|_| !variant.is_admissible(maze))?;
    let (name, figure) = (|point| maze.size().name(point), |value| table::rounded(value, 2));
    let Audit { overestimate, plunge, unusable } = audit.unwrap_or_default();
    let over = overestimate.map(|fault| {
        format!(
            "at {} it says {}, and the true cost is {}",
            name(fault.point),
            figure(fault.h),
            figure(fault.true_cost)
        )
    });
    let falls = plunge.map(|fault| {
        let ([from, to], [high, low]) = (fault.points.map(name), fault.h.map(figure));
        format!(
            "from {from} to {to} it falls from {high} to {low}, in a step that costs {}",
            figure(fault.cost)
        )
    });
    let finding = match (over, falls) {
        (Some(over), falls) => {
            let falls = falls.unwrap_or_else(|| "it is not 0 at the goal".to_owned());
            format!(
                "is not admissible here: {over}, so a search may miss the shortest path. Nor is it consistent: {falls}."
            )
        }
        (None, _) if !variant.has_formula() => {
            "is not admissible in general: it can overestimate, so a search may miss the shortest path."
                .to_owned()
        }
        (None, Some(falls)) => format!(
            "is admissible here, but not consistent: {falls}. A* is then sure of the shortest path only with reopen=true."
        ),
        (None, None) => "is admissible and consistent here.".to_owned(),
    };
    let clamped = unusable.map(|point| {
        format!(" At {} it is below 0 or not a number, which counts as 0.", name(point))
    });
    Some(format!("The heuristic {guide} {finding}{}", clamped.unwrap_or_default()))
}
