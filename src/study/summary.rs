//! What the numbers of a comparison show, in plain words.

use super::{Comparison, OptimumSource, Run, Solved};
use crate::maze::Maze;
use crate::render::table::{self, counted, percent};
use crate::search::{
    Algorithm, Audit, MAX_DEEPENING_ITERATIONS, MAX_FRINGE_VISITS, Reference, Variant, walk,
};
use crate::util::listed;

/// With more searches than this, only the boards show the order of their visits.
const MAX_ORDERS_LISTED: usize = 3;

/// One sentence: who found the shortest path, and for how much work.
pub(crate) fn sentence(comparison: &Comparison) -> String {
    let Some(optimum) = comparison.optimum.map(table::cost) else {
        if comparison.optimum_source == OptimumSource::Unknown {
            return without_a_proof(comparison);
        } else if comparison.optimum_source == OptimumSource::Own(Algorithm::Tour) {
            return "There is no such walk: not every goal can be reached.".to_owned();
        }
        return "There is no path: stones cut the goal off from the start.".to_owned();
    };
    let mut finished: Vec<&Run> = comparison
        .runs
        .iter()
        .filter(|run| run.solution.cost.is_some())
        .collect();
    if !finished.is_empty() && finished.iter().all(|run| run.variant.method.fog.is_some()) {
        return capitalized(&in_fog(&finished, &optimum));
    }
    let at_any_angle = finished
        .extract_if(.., |run| run.variant.algorithm() == Algorithm::Theta)
        .count();
    // The hierarchy's iterations leave out its preprocessing, so the sentence never compares them
    // with those of another algorithm.
    finished.sort_by_key(|run| (!run.expands_points(), run.solution.iterations));
    let (shortest, longer): (Vec<&Run>, Vec<&Run>) = finished
        .iter()
        .partition(|run| comparison.excess(run) == Some(0.0));
    let title = |run: &Run| run.variant.title();
    let work = |run: &Run| counted(run.solution.iterations, "iteration");
    let extra_cost = |run: &Run| percent(comparison.excess(run).unwrap_or(0.0));
    let found_shortest = |run: &Run| {
        let how = match run.expands_points() {
            true => format!("in {}", work(run)),
            false if run.used_hierarchy => "in the graph that it prepared".to_owned(),
            false => "and proved it".to_owned(),
        };
        format!(
            "{} found a shortest path (cost {optimum}) {how}",
            title(run)
        )
    };

    capitalized(&match (&shortest[..], &longer[..]) {
        ([], []) if at_any_angle > 0 => format!("The shortest path by steps costs {optimum}."),
        ([], []) => format!("The shortest path costs {optimum}, but no algorithm got to it."),
        ([only], []) => format!("{}.", found_shortest(only)),
        (several, []) => {
            let all = if several.len() == 2 { "Both" } else { "All" };
            format!(
                "{all} found a shortest path (cost {optimum}){}.",
                compared_work(several)
            )
        }
        ([], [least_work, ..]) => format!(
            "No path here is a shortest one (cost {optimum}): {} took {} for one that costs {} more.",
            title(least_work),
            work(least_work),
            extra_cost(least_work),
        ),
        ([best, ..], [least_work, ..]) => {
            let iterations = least_work.solution.iterations;
            let took = if !best.expands_points() {
                work(least_work)
            } else if iterations < best.solution.iterations {
                format!("only {}", table::count(iterations))
            } else {
                table::count(iterations)
            };
            format!(
                "{}; {} took {took}, for a path that costs {} more.",
                found_shortest(best),
                title(least_work),
                extra_cost(least_work),
            )
        }
    })
}

/// A walker in fog is not expected to find a shortest path, so this compares only the walkers.
fn in_fog(runs: &[&Run], optimum: &str) -> String {
    let walk = |run: &&Run| {
        format!(
            "{} walked {} with {}",
            run.variant.title(),
            run.cost_in_words(),
            counted(run.solution.iterations, "iteration")
        )
    };
    let walks: Vec<String> = runs.iter().map(walk).collect();
    format!(
        "{}. With the whole maze in sight, the shortest path costs {optimum}.",
        listed(&walks)
    )
}

/// How a walker in fog goes about it.
fn fog_note(variant: &Variant) -> Option<String> {
    let note = "With fog=N, a walker sees N points in each direction, and plans as if the rest were open. When it sees that its plan is spoiled, D* Lite repairs the plan, and any other search makes a new one. The iterations count all the plans. Of two plans that look equally short, one may turn out luckier.";
    variant.method.fog.map(|_| note.to_owned())
}

/// The best walk that was found, and how far from the shortest it may be.
fn without_a_proof(comparison: &Comparison) -> String {
    let Some((cost, best)) = comparison.cheapest_run() else {
        return "No search found a walk, or proved that there is none.".to_owned();
    };
    let bound = comparison
        .runs
        .iter()
        .find_map(|run| run.solution.lower_bound)
        .map(|bound| {
            format!(
                " No walk costs less than {}, so it is at most {} too long.",
                table::cost(bound),
                percent(cost / bound - 1.0)
            )
        });
    capitalized(&format!(
        "{} found a walk of cost {}, which is not proven shortest.{}",
        best.variant.title(),
        table::cost(cost),
        bound.unwrap_or_default()
    ))
}

/// The order in which a run's walk visits the goals and keys, if they are few enough to list.
fn order_note(maze: &Maze, run: &Run) -> Option<String> {
    const MAX_LISTED: usize = 30;
    let names: Vec<String> = maze
        .visits(&run.solution.path)
        .into_iter()
        .map(|point| maze.name_of(point))
        .collect();
    let verb = if maze.task().has_keys() {
        "collects"
    } else {
        "visits"
    };
    (2..=MAX_LISTED).contains(&names.len()).then(|| {
        capitalized(&format!(
            "{} {verb} {}.",
            run.variant.title(),
            names.join(" ")
        ))
    })
}

/// The end of a sentence that compares the iterations of some runs, which are in rising order.
fn compared_work(runs: &[&Run]) -> String {
    let comparable: Vec<&&Run> = runs.iter().filter(|run| run.expands_points()).collect();
    let [least, .., most] = comparable[..] else {
        return String::new();
    };
    let least_work = counted(least.solution.iterations, "iteration");
    if least.solution.iterations == most.solution.iterations {
        let who = if comparable.len() == runs.len() {
            "each"
        } else if runs.iter().all(|run| !run.used_hierarchy) {
            "all but tour"
        } else {
            "all but the hierarchy"
        };
        return format!(", {who} in {least_work}");
    }
    format!(
        ", but {} took {least_work} where {} took {}",
        least.variant.title(),
        most.variant.title(),
        table::count(most.solution.iterations)
    )
}

/// Which search took the least time, if there are several that ran to their end.
fn time_note(runs: &[Run]) -> Option<String> {
    let mut finished: Vec<&Run> = runs.iter().filter(|run| !run.solution.gave_up).collect();
    finished.sort_by(|a, b| a.timing.seconds.total_cmp(&b.timing.seconds));
    // A browser's clock may not have moved at all.
    let quickest = finished.first().filter(|run| run.timing.seconds > 0.0)?;
    let (slower, equal): (Vec<&Run>, Vec<&Run>) = finished
        .iter()
        .partition(|run| quickest.timing.is_quicker_than(run.timing));
    let note = match (&equal[..], &slower[..]) {
        ([] | [_], []) => return None,
        (_, []) => "The times are equal within the noise of the measurement.".to_owned(),
        ([others @ .., last], _) if !others.is_empty() => {
            let others = others.iter().map(|run| run.variant.title());
            format!(
                "{} and {} were the quickest, with times that are equal within the noise.",
                others.collect::<Vec<_>>().join(", "),
                last.variant.title()
            )
        }
        (_, [next, rest @ ..]) => format!(
            "{} was {}: {} took {:.1} times as long.",
            quickest.variant.title(),
            if rest.is_empty() {
                "quicker"
            } else {
                "the quickest"
            },
            next.variant.title(),
            next.timing.seconds / quickest.timing.seconds
        ),
    };
    Some(capitalized(&note))
}

/// Why a hierarchy's iterations and time cannot be compared with those of the other algorithms.
fn hierarchy_note(run: &Run, has_times: bool) -> String {
    let mut note = format!(
        "{} does most of its work before the search, so its iterations cannot be compared with those of other algorithms.",
        run.variant.title()
    );
    if has_times {
        note += &format!(
            " Its time leaves out {} of preparing, which pays only over many queries.",
            table::duration(run.prepare_seconds)
        );
    }
    capitalized(&note)
}

fn capitalized(sentence: &str) -> String {
    sentence[..1].to_uppercase() + &sentence[1..]
}

/// Anything else that a reader of the table should know. Without `has_times`, no note speaks of time.
pub(crate) fn notes(
    Solved {
        maze,
        comparison,
        audits,
        wanted_goal,
        ..
    }: &Solved,
    has_times: bool,
) -> Vec<String> {
    let mut notes = Vec::from_iter(time_note(&comparison.runs).filter(|_| has_times));
    if let Some(wanted) = wanted_goal.filter(|&wanted| wanted != maze.goal()) {
        let [wanted, reached] = [wanted, maze.goal()].map(|point| maze.size().name(point));
        notes.insert(0, format!("{wanted} cannot be reached, so the path ends at {reached}, the nearest point that can."));
    }
    if comparison.runs.len() <= MAX_ORDERS_LISTED {
        notes.extend(
            comparison
                .runs
                .iter()
                .filter_map(|run| order_note(maze, run)),
        );
    }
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
            fog_note(&run.variant),
            run.used_hierarchy.then(|| hierarchy_note(run, has_times)),
            heuristic_note(maze, &run.variant, *audit),
            run.solution
                .gave_up
                .then(|| limit_note(&run.variant, walk::state_limit(maze, &run.variant.method))),
        ] {
            notes.extend(note.filter(|note| !notes.contains(note)));
        }
    }
    let is_scaled = |run: &Run| !run.variant.has_formula() && run.variant.heuristic(maze).is_some();
    if maze.cheapest_step() != 1.0
        && !maze.task().is_walk()
        && comparison.runs.iter().any(is_scaled)
    {
        notes.push(format!(
            "The heuristic counts each step at {}, the lowest cost on the board.",
            table::significant(maze.cheapest_step())
        ));
    }
    let has_tour = comparison
        .runs
        .iter()
        .any(|run| run.variant.algorithm() == Algorithm::Tour);
    if maze.task().is_walk() && has_tour {
        notes.push("The iterations of tour go from goal to goal and not by steps, so they cannot be compared with the others.".to_owned());
    } else if maze.task().is_walk() && comparison.runs.iter().any(|run| run.solution.gave_up) {
        notes.push("The algorithm named tour works on the distances between the goals, and can take many more.".to_owned());
    }
    let length = maze
        .resolution
        .zip(comparison.optimum)
        .map(|(resolution, optimum)| {
            format!(
                "The shortest path is {:.2} m long.",
                resolution.metres(optimum)
            )
        });
    length
        .into_iter()
        .chain(notes)
        .chain(left_out(comparison))
        .collect()
}

pub(crate) fn left_out(comparison: &Comparison) -> impl Iterator<Item = String> {
    comparison
        .left_out
        .iter()
        .map(|(algorithm, why)| format!("{algorithm} is not applicable: {why}."))
}

/// Says which search found the optimum. The usual independent search is named only if `was_asked`.
pub(crate) fn optimum_note(source: OptimumSource, was_asked: bool) -> Option<String> {
    match source {
        OptimumSource::Unknown => None,
        OptimumSource::Own(Algorithm::Tour) => {
            was_asked.then(|| "The optimum is proven by tour.".to_owned())
        }
        OptimumSource::Own(algorithm) => Some(format!(
            "On a maze this large, {} gives the optimum; --verify checks it with an independent search.",
            algorithm.title()
        )),
        OptimumSource::Independent(reference) => was_asked.then(|| {
            let whose = if reference == Reference::Crate {
                "the pathfinding crate's"
            } else {
                "a separate, plain"
            };
            format!("The optimum is from {whose} Dijkstra.")
        }),
    }
}

pub(crate) fn limit_note(variant: &Variant, max_states: usize) -> String {
    let max_iterations = MAX_DEEPENING_ITERATIONS.min(max_states as u64);
    let (limit, why) = match variant.algorithm() {
        Algorithm::Fringe => (
            MAX_FRINGE_VISITS,
            "visits to points on its frontier: it walks the whole list for each new bound",
        ),
        Algorithm::Iddfs => (max_iterations, "iterations: every round begins again"),
        Algorithm::IdaStar => (
            max_iterations,
            "iterations: it walks the same points again by every route",
        ),
        _ => (
            max_states as u64,
            "states: each goal or key can double their number",
        ),
    };
    capitalized(&format!(
        "{} gave up at its limit of {} {why}.",
        variant.title(),
        table::count(limit)
    ))
}

fn heuristic_note(maze: &Maze, variant: &Variant, audit: Option<Audit>) -> Option<String> {
    let guide = variant
        .weighted_heuristic(maze)
        .filter(|_| !variant.is_admissible(maze))?;
    if maze.task().is_walk() && variant.algorithm() == Algorithm::Greedy {
        return None;
    }
    let name = |point| maze.size().name(point);
    let figure = |value| table::rounded_cost(value, 2);
    let Audit {
        overestimate,
        inconsistency,
        unusable,
    } = audit.unwrap_or_default();
    let over = overestimate.map(|fault| {
        format!(
            "at {} it says {}, and the true cost is {}",
            name(fault.point),
            figure(fault.h),
            figure(fault.true_cost)
        )
    });
    let falls = inconsistency.map(|fault| {
        let [from, to] = fault.points.map(name);
        let [high, low] = fault.h.map(figure);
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
        format!(
            " At {} it is below 0 or not a number, which counts as 0.",
            name(point)
        )
    });
    Some(format!(
        "The heuristic {guide} {finding}{}",
        clamped.unwrap_or_default()
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::timing::Timing;

    fn on_maze_5(algorithms: &str) -> Comparison {
        Comparison::new(
            &Maze::example(5).unwrap(),
            &Variant::list(algorithms).unwrap(),
        )
        .unwrap()
    }

    #[test]
    fn a_search_is_called_quicker_only_beyond_the_noise() {
        let note = |seconds: &[f64]| {
            let mut runs = on_maze_5("greedy,astar,bfs").runs;
            runs.truncate(seconds.len());
            for (run, &seconds) in runs.iter_mut().zip(seconds) {
                run.timing = Timing::of_batches(&[seconds; 3]);
            }
            time_note(&runs).unwrap_or_default()
        };
        assert_eq!(
            note(&[2.0, 3.0]),
            "Greedy was quicker: A* took 1.5 times as long."
        );
        assert_eq!(
            note(&[2.0, 2.1]),
            "The times are equal within the noise of the measurement."
        );
        assert_eq!(
            note(&[9.0, 2.0, 4.0]),
            "A* was the quickest: breadth-first took 2.0 times as long."
        );
        assert_eq!(
            note(&[2.1, 2.0, 4.0]),
            "A* and greedy were the quickest, with times that are equal within the noise."
        );
        assert_eq!([note(&[2.0]), note(&[0.0, 0.0])], ["", ""]);
    }

    #[test]
    fn the_sentence_never_counts_the_iterations_of_the_hierarchy() {
        for (algorithms, expected) in [
            (
                "hierarchy",
                "The hierarchy found a shortest path (cost 32) in the graph that it prepared.",
            ),
            ("hierarchy,astar", "Both found a shortest path (cost 32)."),
            (
                "hierarchy,astar,bfs",
                "All found a shortest path (cost 32), but A* took 136 iterations where breadth-first took 273.",
            ),
            (
                "hierarchy,greedy",
                "The hierarchy found a shortest path (cost 32) in the graph that it prepared; greedy took 80 iterations, for a path that costs 50.0 % more.",
            ),
            (
                "hierarchy,greedy,astar",
                "A* found a shortest path (cost 32) in 136 iterations; greedy took only 80, for a path that costs 50.0 % more.",
            ),
        ] {
            assert_eq!(sentence(&on_maze_5(algorithms)), expected);
        }
    }
}
