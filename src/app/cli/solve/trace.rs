//! `solve --trace`: every iteration, with the frontier after it.

use std::fmt::Write;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::app::cli::{json, sheet};
use crate::render::table;
use crate::search::trace::{MAX_TRACED, Named, NamedIteration, NamedNode};
use crate::search::{Algorithm, Variant};
use crate::study::{Run, Solved};
use crate::util::one_line;

/// One search, as a trace file shows it.
pub(super) struct TracedRun<'a> {
    pub run: &'a Run,
    pub heading: String,
    pub rules: String,
    pub iterations: Vec<NamedIteration>,
    /// The names along its path.
    pub path: String,
}

/// Returns the contents of a trace file with this extension, for up to `max_iterations` iterations
/// of each search.
pub(super) fn encode(solved: &Solved, max_iterations: u64, extension: &str) -> Result<Vec<u8>> {
    let maze = &solved.maze;
    let mut traces = Vec::new();
    for run in &solved.comparison.runs {
        let path: Vec<String> = run
            .solution
            .path
            .iter()
            .map(|&point| maze.size().name(point))
            .collect();
        traces.push(TracedRun {
            run,
            heading: run.variant.heading(maze),
            rules: run.variant.rules(maze),
            iterations: NamedIteration::all_of(&run.variant, maze, max_iterations)?,
            path: path.join(" "),
        });
    }
    encode_runs(
        [solved.title(), &solved.setting()],
        &traces,
        max_iterations,
        extension,
    )
}

pub(super) fn encode_runs(
    title_and_setting: [&str; 2],
    traces: &[TracedRun],
    max_iterations: u64,
    extension: &str,
) -> Result<Vec<u8>> {
    for TracedRun {
        run, iterations, ..
    } in traces
    {
        ensure!(
            iterations.len() as u64 >= max_iterations.min(run.solution.steps_to_show()),
            "a trace lists at most {} points, and that of {} is longer; stop it with --step {} or less",
            table::count(MAX_TRACED as u64),
            run.variant,
            iterations.len(),
        );
    }
    let rows = traces.iter().flat_map(|trace| {
        (1..)
            .zip(&trace.iterations)
            .map(|(step, row)| (&trace.run.variant, step, row))
    });
    match extension {
        "md" => Ok(markdown(title_and_setting, traces)?.into()),
        "csv" => csv(rows),
        _ => Ok(rows
            .map(|(variant, step, row)| format!("{}\n", line(variant, step, row)))
            .collect::<String>()
            .into()),
    }
}

fn side(variant: &Variant, node: &NamedNode) -> Option<&'static str> {
    let has_two_ends = matches!(
        variant.algorithm(),
        Algorithm::Bidirectional | Algorithm::Hierarchy
    );
    has_two_ends.then_some(if node.is_backward {
        "backward"
    } else {
        "forward"
    })
}

fn line(variant: &Variant, step: u64, iteration: &NamedIteration) -> Value {
    let place = |state: &Named| {
        state
            .point
            .map_or_else(|| json!(state.name), |point| json!(json::point(point)))
    };
    let add_node = |mut object: Value, named: &NamedNode| {
        let node = &named.node;
        object["point"] = place(&node.state);
        if node.state.holds_more_than_its_point {
            object["state"] = json!(node.state.name);
        }
        for (key, value) in [("g", node.g), ("h", node.h), ("f", node.f)] {
            object[key] = json::number(value);
        }
        object["parent"] = json!(node.parent.as_ref().map(place));
        if let Some(side) = side(variant, named) {
            object["side"] = json!(side);
        }
        object
    };
    let algorithm = variant.algorithm().name();
    let (round, limit) = iteration.round.unzip();
    let head = json!({"algorithm": algorithm, "variant": variant.to_string(), "step": step, "round": round, "limit": limit.map(json::number), "walker": iteration.walker.as_ref().map(place)});
    let mut line = add_node(json::without_nulls(head), &iteration.expanded);
    line["frontier"] = iteration
        .frontier
        .iter()
        .map(|node| add_node(json!({}), node))
        .collect();
    line
}

/// A state's name, with a `'` if it belongs to the search from the goal.
fn name(state: &Named, is_backward: bool) -> String {
    state.name.clone() + if is_backward { "'" } else { "" }
}

/// Lists each state on the frontier with its `f`.
fn frontier(iteration: &NamedIteration) -> String {
    let entry = |NamedNode { node, is_backward }: &NamedNode| {
        format!(
            "{} ({})",
            name(&node.state, *is_backward),
            table::rounded_cost(node.f, 2)
        )
    };
    let has_commas = iteration.expanded.node.state.name.contains(',');
    let entries: Vec<String> = iteration.frontier.iter().map(entry).collect();
    entries.join(if has_commas { "; " } else { ", " })
}

fn csv<'a>(rows: impl Iterator<Item = (&'a Variant, u64, &'a NamedIteration)>) -> Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record([
        "algorithm",
        "variant",
        "step",
        "point",
        "x",
        "y",
        "g",
        "h",
        "f",
        "parent",
        "limit",
        "side",
        "frontier",
    ])?;
    for (variant, step, iteration) in rows {
        let node = &iteration.expanded.node;
        let [g, h, f] = [node.g, node.h, node.f].map(|value| table::rounded_cost(value, 9));
        let label = |state: &Named| sheet::label(state.name.clone());
        csv.serialize((
            variant.algorithm().name(),
            variant.to_string(),
            step,
            label(&node.state),
            node.state.point.map(|point| point.x),
            node.state.point.map(|point| point.y),
            g,
            h,
            f,
            node.parent.as_ref().map(label),
            iteration
                .round
                .map(|(_, limit)| table::rounded_cost(limit, 4)),
            side(variant, &iteration.expanded),
            sheet::label(frontier(iteration)),
        ))?;
    }
    Ok(csv.into_inner()?)
}

/// Escapes text from a file, so that it is not read as Markdown.
fn escaped(text: &str) -> String {
    let escape = |c| {
        "\\`*_[]<>|#&~$!"
            .contains(c)
            .then_some('\\')
            .into_iter()
            .chain([c])
    };
    one_line(text).chars().flat_map(escape).collect()
}

fn markdown([title, setting]: [&str; 2], traces: &[TracedRun]) -> Result<String> {
    let mut page = format!("# {}\n\n{}.\n", escaped(title), escaped(setting));
    for trace in traces {
        let TracedRun {
            run, iterations, ..
        } = trace;
        writeln!(
            page,
            "\n## {}\n\n{}\n",
            escaped(&trace.heading),
            trace.rules
        )?;
        let has_rounds = iterations
            .first()
            .is_some_and(|first| first.round.is_some());
        let (round, rule) = if has_rounds {
            (" Limit |", " --: |")
        } else if run.variant.method.fog.is_some() {
            (" Walker |", " --- |")
        } else {
            ("", "")
        };
        writeln!(
            page,
            "| Step |{round} Expanded | g | h | f | Parent | Frontier after it, with f |"
        )?;
        writeln!(page, "| --: |{rule} --- | --: | --: | --: | --- | --- |")?;
        for (step, iteration) in (1..).zip(iterations) {
            let NamedNode { node, is_backward } = &iteration.expanded;
            let [g, h, f] = [node.g, node.h, node.f].map(|value| table::rounded_cost(value, 2));
            let limit = iteration
                .round
                .map(|(_, limit)| table::rounded_cost(limit, 2));
            let walker = iteration
                .walker
                .as_ref()
                .map(|walker| escaped(&walker.name));
            let round = limit
                .or(walker)
                .map_or_else(String::new, |cell| format!(" {cell} |"));
            let name = |state| escaped(&name(state, *is_backward));
            let parent = node.parent.as_ref().map(name).unwrap_or_default();
            let frontier = escaped(&frontier(iteration));
            writeln!(
                page,
                "| {step} |{round} {} | {g} | {h} | {f} | {parent} | {frontier} |",
                name(&node.state)
            )?;
        }
        match run.solution.cost.map(table::cost) {
            _ if (iterations.len() as u64) < run.solution.steps_to_show() => {
                writeln!(page, "\nThe search goes on.")?
            }
            Some(cost) => writeln!(page, "\nPath: {}. Cost: {cost}.", escaped(&trace.path))?,
            None if run.solution.gave_up => writeln!(page, "\nIt gives up.")?,
            None => writeln!(page, "\nThere is no path.")?,
        }
    }
    Ok(page)
}
