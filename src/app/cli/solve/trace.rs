//! `solve --trace`: every iteration, with the frontier after it.

use std::fmt::Write;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::app::cli::json;
use crate::board::Size;
use crate::render::table;
use crate::search::trace::{Iteration, MAX_TRACED, Node, Trace};
use crate::search::{Algorithm, Variant};
use crate::study::{Run, Solved};
use crate::util::one_line;

/// Returns the contents of a trace file with this extension, for up to `max_iterations` iterations
/// of each search.
pub(super) fn encode(solved: &Solved, max_iterations: u64, extension: &str) -> Result<Vec<u8>> {
    let mut traces = Vec::new();
    for run in &solved.comparison.runs {
        let trace = Trace::of(&run.variant, &solved.maze, max_iterations)?;
        ensure!(
            !trace.is_cut_short,
            "a trace lists at most {} points, and that of {} is longer; stop it with --step {} or less",
            table::count(MAX_TRACED as u64),
            run.variant,
            trace.iterations.len(),
        );
        traces.push((run, trace));
    }
    let rows = traces.iter().flat_map(|(run, trace)| {
        (1..)
            .zip(&trace.iterations)
            .map(|(step, row)| (&run.variant, step, row))
    });
    match extension {
        "md" => Ok(markdown(solved, &traces)?.into()),
        "csv" => csv(solved.maze.size(), rows),
        _ => Ok(rows
            .map(|(variant, step, row)| format!("{}\n", line(variant, step, row)))
            .collect::<String>()
            .into()),
    }
}

fn side(variant: &Variant, node: &Node) -> Option<&'static str> {
    matches!(
        variant.algorithm(),
        Algorithm::Bidirectional | Algorithm::Hierarchy
    )
    .then_some(if node.is_backward {
        "backward"
    } else {
        "forward"
    })
}

fn line(variant: &Variant, step: u64, iteration: &Iteration) -> Value {
    let add_node = |mut object: Value, node: &Node| {
        object["point"] = json!(json::point(node.point));
        for (key, value) in [("g", node.g), ("h", node.h), ("f", node.f)] {
            object[key] = json::number(value);
        }
        object["parent"] = json!(node.parent.map(json::point));
        if let Some(side) = side(variant, node) {
            object["side"] = json!(side);
        }
        object
    };
    let algorithm = variant.algorithm().name();
    let (round, limit) = iteration.round.unzip();
    let head = json!({"algorithm": algorithm, "variant": variant.to_string(), "step": step, "round": round, "limit": limit.map(json::number)});
    let mut line = add_node(json::without_nulls(head), &iteration.expanded);
    line["frontier"] = iteration
        .frontier
        .iter()
        .map(|node| add_node(json!({}), node))
        .collect();
    line
}

/// Lists each point on the frontier with its `f`, and a `'` if it belongs to the search from the
/// goal.
fn frontier(size: Size, iteration: &Iteration) -> String {
    let entry = |node: &Node| {
        format!(
            "{}{} ({})",
            size.name(node.point),
            if node.is_backward { "'" } else { "" },
            table::rounded(node.f, 2)
        )
    };
    iteration
        .frontier
        .iter()
        .map(entry)
        .collect::<Vec<_>>()
        .join(if size.has_letters() { ", " } else { "; " })
}

fn csv<'a>(
    size: Size,
    rows: impl Iterator<Item = (&'a Variant, u64, &'a Iteration)>,
) -> Result<Vec<u8>> {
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
        let node @ &Node { point, parent, .. } = &iteration.expanded;
        let [g, h, f] = [node.g, node.h, node.f].map(|value| table::rounded(value, 9));
        let name = size.name(point);
        let parent = parent.map(|parent| size.name(parent));
        let algorithm = variant.algorithm().name();
        let side = side(variant, node);
        let frontier = frontier(size, iteration);
        csv.serialize((
            algorithm,
            variant.to_string(),
            step,
            name,
            point.x,
            point.y,
            g,
            h,
            f,
            parent,
            iteration.round.map(|(_, limit)| table::rounded(limit, 4)),
            side,
            frontier,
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

fn markdown(solved: &Solved, traces: &[(&Run, Trace)]) -> Result<String> {
    let maze = &solved.maze;
    let size = solved.maze.size();
    let mut page = format!("# {}\n\n{}.\n", escaped(solved.title()), solved.setting());
    for (
        run,
        Trace {
            iterations,
            solution,
            ..
        },
    ) in traces
    {
        writeln!(
            page,
            "\n## {}\n\n{}\n",
            escaped(&run.variant.heading(maze)),
            run.variant.rules(maze)
        )?;
        let has_rounds = iterations
            .first()
            .is_some_and(|first| first.round.is_some());
        let (round, rule) = if has_rounds {
            (" Limit |", " --: |")
        } else {
            ("", "")
        };
        writeln!(
            page,
            "| Step |{round} Expanded | g | h | f | Parent | Frontier after it, with f |"
        )?;
        writeln!(page, "| --: |{rule} --- | --: | --: | --: | --- | --- |")?;
        for (step, iteration) in (1..).zip(iterations) {
            let node = iteration.expanded;
            let [g, h, f] = [node.g, node.h, node.f].map(|value| table::rounded(value, 2));
            let round = iteration
                .round
                .map(|(_, limit)| format!(" {} |", table::rounded(limit, 2)))
                .unwrap_or_default();
            let name = |point| size.name(point) + if node.is_backward { "'" } else { "" };
            let point = name(node.point);
            let parent = node.parent.map(name).unwrap_or_default();
            writeln!(
                page,
                "| {step} |{round} {point} | {g} | {h} | {f} | {parent} | {} |",
                frontier(size, iteration)
            )?;
        }
        let path: Vec<String> = solution
            .path
            .iter()
            .map(|&point| size.name(point))
            .collect();
        match solution.cost.map(table::cost) {
            _ if (iterations.len() as u64) < solution.iterations => {
                writeln!(page, "\nThe search goes on.")?
            }
            Some(cost) => writeln!(page, "\nPath: {}. Cost: {cost}.", path.join(" "))?,
            None if solution.gave_up => writeln!(page, "\nIt gives up.")?,
            None => writeln!(page, "\nThere is no path.")?,
        }
    }
    Ok(page)
}
