//! `solve` on a graph.

use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};

use super::trace::{self, TracedRun};
use super::{Args, report};
use crate::app::cli::console::bold;
use crate::app::cli::graph_file::GraphFile;
use crate::app::cli::method_args::not_applicable;
use crate::app::cli::{Console, Status, json};
use crate::app::files::{self, Output};
use crate::render::table;
use crate::search::Variant;
use crate::study::graphs::SolvedGraph;
use crate::study::summary;
use crate::util::one_line;

pub(super) fn solve(
    file: &GraphFile,
    variants: &[Variant],
    trace: Option<&Output>,
    args: &Args,
    console: &Console,
) -> Result<Status> {
    ensure!(
        args.out.is_none() && !args.animate && !args.smooth,
        "{} is a graph, which has no board for --out, --animate or --smooth; --trace writes its searches step by step",
        one_line(&file.name)
    );
    let solved = SolvedGraph::new(&file.graph, variants)?;
    let comparison = &solved.comparison;
    if let Some(&(algorithm, why)) = comparison
        .left_out
        .first()
        .filter(|_| !args.methods.is_all())
    {
        bail!(
            "{}: {}",
            one_line(&file.name),
            not_applicable(algorithm, why)
        );
    }
    if let Some(output) = trace {
        console.export(
            "solve",
            output,
            encode_trace(file, &solved, args, &output.extension())?,
        )?;
    }
    if args.json {
        console.json(&describe(file, &solved))?;
    } else {
        print(file, &solved, args, console)?;
        console.lines(trace.map(|output| format!("Wrote {}.", files::label(output.path()))))?;
    }
    let found_a_path = comparison
        .runs
        .iter()
        .any(|run| run.solution.cost.is_some());
    Ok(if found_a_path {
        Status::Done
    } else {
        Status::No
    })
}

fn setting(
    GraphFile {
        graph, is_directed, ..
    }: &GraphFile,
) -> String {
    let goals: Vec<&str> = graph
        .goals
        .iter()
        .map(|&goal| graph.names[goal].as_str())
        .collect();
    one_line(&format!(
        "{}, {} to {}, edges {}",
        table::counted(graph.names.len() as u64, "node"),
        graph.names[graph.start],
        goals.join(" or "),
        if *is_directed { "one way" } else { "both ways" }
    ))
}

fn print(file: &GraphFile, solved: &SolvedGraph, args: &Args, console: &Console) -> Result<()> {
    let comparison = &solved.comparison;
    console.line(format!(
        "{} ({})\n",
        bold(one_line(&file.name)),
        setting(file)
    ))?;
    for (run, path) in comparison
        .runs
        .iter()
        .zip(&solved.paths)
        .filter(|(_, path)| !path.is_empty())
    {
        console.prose(&format!("{}: {}", run.variant, one_line(&path.join(", "))))?;
    }
    console.line("")?;
    report::print_runs(
        comparison,
        |variant| solved.heuristic(variant),
        &args.show,
        console,
    )?;
    console.prose(&match comparison.optimum {
        Some(_) => summary::sentence(comparison),
        None => "There is no path: no edges lead from the start to the goal.".to_owned(),
    })?;
    let needs_estimates = comparison
        .runs
        .iter()
        .any(|run| run.variant.algorithm().uses_heuristic());
    let lacks_estimates = (needs_estimates && !file.graph.has_estimates).then(|| {
        "There are no estimates, so h is 0 everywhere; --estimates FILE gives them.".to_owned()
    });
    let limits = comparison.runs.iter().filter(|run| run.solution.gave_up);
    let notes = (solved.audits_in_words().into_iter().chain(lacks_estimates))
        .chain(limits.map(|run| summary::limit_note(&run.variant, run.variant.method.max_states)));
    notes
        .chain(summary::left_out(comparison))
        .try_for_each(|note| console.prose(&note))
}

fn describe(file: &GraphFile, solved: &SolvedGraph) -> Value {
    let graph = &file.graph;
    let comparison = &solved.comparison;
    let name = |node: usize| &graph.names[node];
    let results = comparison.runs.iter().zip(&solved.paths).map(|(run, path)| {
        let audit = graph.audit(solved.weight(&run.variant).unwrap_or(0.0));
        let faults = json::without_nulls(json!({
            "overestimates_at": audit.overestimate.map(|(node, ..)| name(node)),
            "inconsistent_at": audit.inconsistency.map(|(nodes, ..)| nodes.map(name)),
        }));
        let result = json!({
            "algorithm": run.variant.algorithm().name(),
            "variant": run.variant.to_string(),
            "heuristic": solved.weight(&run.variant).map(|weight| if weight == 0.0 { "zero" } else { "estimates" }),
            "weight": json::number(run.variant.method.weight),
            "admissible": audit.overestimate.is_none(),
            "consistent": audit.overestimate.is_none() && audit.inconsistency.is_none(),
            "cost": run.solution.cost.map(json::number),
            "iterations": run.solution.iterations,
            "gave_up": run.solution.gave_up,
            "seconds": run.timing.seconds,
            "prepare_seconds": run.prepare_seconds,
            "path": path,
        });
        json::joined(result, faults)
    });
    let left_out: Vec<&str> = comparison
        .left_out
        .iter()
        .map(|(algorithm, _)| algorithm.name())
        .collect();
    let optional = json::without_nulls(json!({
        "goals": (graph.goals.len() > 1).then(|| graph.goals.iter().map(|&goal| name(goal)).collect::<Vec<_>>()),
        "not_applicable": (!left_out.is_empty()).then_some(left_out),
    }));
    let described = json!({
        "maze": file.name,
        "nodes": graph.names.len(),
        "directed": file.is_directed,
        "start": name(graph.start),
        "goal": name(graph.goals[0]),
        "optimal_cost": comparison.optimum.map(json::number),
        "optimal_cost_by": comparison.optimum_source.name(),
        "results": results.collect::<Vec<_>>(),
    });
    json::joined(described, optional)
}

fn encode_trace(
    file: &GraphFile,
    solved: &SolvedGraph,
    args: &Args,
    extension: &str,
) -> Result<Vec<u8>> {
    let max_iterations = args.show.last_step().into();
    let mut traces = Vec::new();
    for ((run, search), path) in solved
        .comparison
        .runs
        .iter()
        .zip(&solved.searches)
        .zip(&solved.paths)
    {
        traces.push(TracedRun {
            run,
            heading: run.variant.heading_with(solved.heuristic(&run.variant)),
            rules: run.variant.rules_on_a_graph(),
            iterations: search.trace(max_iterations)?,
            path: path.join(", "),
        });
    }
    trace::encode_runs(
        [&file.name, &setting(file)],
        &traces,
        max_iterations,
        extension,
    )
}
