//! Marks a path through a graph, which is written as the names of its nodes.

use crate::app::cli::graph_file::{self, GraphFile};
use crate::search::marking;
use crate::search::problem::graph::{Graph, NodeIndex};
use crate::study::{Grade, Verdict};
use crate::util::{InputError, one_line};

const SEPARATORS: [&str; 7] = ["\n", ",", ";", "-->", "->", "→", " - "];
const WRAPPING: [char; 10] = [' ', '\t', '[', ']', '(', ')', '"', '\'', '`', '.'];

/// The nodes of a path, with commas, arrows, lines or spaces between them; none for "no path".
fn read(source: &str, graph: &Graph) -> Result<Vec<NodeIndex>, InputError> {
    // The cost may follow the path, as in a trace.
    let figure = ["Cost:", "cost:", "Cost =", "cost ="]
        .iter()
        .filter_map(|word| source.rfind(word))
        .max();
    let listed = figure
        .map(|at| source[..at].trim_end())
        .filter(|before| !before.is_empty());
    let mut parts = vec![listed.unwrap_or(source)];
    for separator in SEPARATORS {
        parts = parts
            .into_iter()
            .flat_map(|part| part.split(separator))
            .collect();
    }
    // On an exam, the path may be written as SABG.
    let has_short_names = graph.names.iter().all(|name| name.chars().count() == 1)
        && !marking::claims_no_path(source);
    let mut path = Vec::new();
    for part in parts.into_iter().map(|part| part.trim_matches(WRAPPING)) {
        // A name may hold spaces and hyphens, so the longest that the graph has is taken.
        let mut rest = part
            .split_once(':')
            .filter(|_| graph.find(part).is_none())
            .map_or(part, |(_, after)| after);
        while let Some(text) = Some(rest.trim_start_matches(WRAPPING).trim_start_matches('-'))
            .filter(|text| !text.is_empty())
        {
            let first = text.chars().next().map_or(0, char::len_utf8);
            let breaks = text.match_indices([' ', '-']).map(|(at, _)| at).take(6);
            let ends: Vec<usize> = (has_short_names.then_some(first).into_iter())
                .chain(breaks)
                .chain([text.len()])
                .collect();
            let name = |end: usize| graph_file::node(graph, text[..end].trim_matches(WRAPPING));
            let Some((node, end)) = ends
                .iter()
                .rev()
                .find_map(|&end| Some((name(end).ok()?, end)))
            else {
                return match name(ends[0]) {
                    Err(error) if !marking::claims_no_path(source) => {
                        Err(error.on(source, &text[..ends[0]]))
                    }
                    _ => Ok(Vec::new()),
                };
            };
            path.push(node);
            rest = &text[end..];
        }
    }
    let nothing =
        || InputError::new("nothing here reads as a path").remedy("write the names of its nodes");
    (!path.is_empty()).then_some(path).ok_or_else(nothing)
}

pub(super) fn grade(source: &str, GraphFile { name, graph, .. }: &GraphFile) -> Grade {
    let optimum = graph.costs_to_goal()[graph.start];
    let graded = |verdict, remark: Option<String>| Grade {
        remark,
        ..Grade::blank(name, optimum, verdict)
    };
    let path = match read(source, graph) {
        Ok(path) => path,
        Err(error) => return graded(Verdict::NoAnswer, Some(super::unreadable(error))),
    };
    let name = |node: NodeIndex| one_line(&graph.names[node]);
    let illegal = |step: usize, remark: String| Grade {
        wrong_step: Some(step),
        ..graded(Verdict::Illegal, Some(remark))
    };
    let Some((&first, &last)) = path.first().zip(path.last()) else {
        return match optimum {
            Some(_) => illegal(0, "it gives no path, but there is one".to_owned()),
            None => graded(Verdict::Shortest, None),
        };
    };
    match graph.cost_of(&path) {
        _ if first != graph.start => illegal(
            0,
            format!(
                "it begins at {}, but the start is {}",
                name(first),
                name(graph.start)
            ),
        ),
        Err(step) => illegal(
            step,
            format!(
                "step {step}, from {} to {}, is not an edge",
                name(path[step - 1]),
                name(path[step])
            ),
        ),
        Ok(_) if !graph.goals.contains(&last) => illegal(
            path.len(),
            format!("it ends at {}, which is not the goal", name(last)),
        ),
        Ok(cost) => Grade {
            cost: Some(cost),
            ..graded(
                if Some(cost) == optimum {
                    Verdict::Shortest
                } else {
                    Verdict::Longer
                },
                None,
            )
        },
    }
}
