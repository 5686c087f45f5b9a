//! Reads a graph: an edge list in CSV, or TOML with `edges`.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use anyhow::{Result, bail};
use serde::Deserialize;
use toml::Spanned;

use super::console;
use super::maze_args::GraphArgs;
use crate::app::files::{self, FileError};
use crate::maze::ReadOptions;
use crate::search::problem::graph::{Graph, NodeIndex};
use crate::util::delimiter::Delimiter;
use crate::util::{InputError, encoding, offset_in, quote};

const FROM: [&str; 6] = ["from", "source", "src", "u", "node1", "start"];
const TO: [&str; 8] = [
    "to",
    "target",
    "dst",
    "dest",
    "destination",
    "v",
    "node2",
    "end",
];
const COST: [&str; 6] = ["cost", "weight", "distance", "length", "km", "w"];
/// A file is told from a maze by this much of its beginning.
const BYTES_TO_SNIFF: usize = 1 << 16;

/// A piece of text, and its place in the file.
type Cell<'a> = (&'a str, Range<usize>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GraphToml {
    name: Option<String>,
    #[serde(rename = "description")]
    _description: Option<String>,
    edges: Vec<Spanned<Vec<toml::Value>>>,
    #[serde(default)]
    estimates: BTreeMap<String, Spanned<f64>>,
    start: Option<Spanned<toml::Value>>,
    goal: Option<Spanned<toml::Value>>,
    #[serde(default)]
    directed: bool,
}

pub(super) struct GraphFile {
    pub name: String,
    pub graph: Graph,
    pub is_directed: bool,
}

/// The rows of a table, without blank lines and remarks, or a sign such as `->` between cells.
fn rows(source: &str) -> impl Iterator<Item = Vec<Cell<'_>>> {
    let lines = source.lines().filter(|line| {
        !line.trim_matches([' ', '\t', ',', ';']).is_empty() && !line.starts_with('#')
    });
    let first = lines.clone().next().unwrap_or_default();
    let delimiters = [Delimiter::Tab, Delimiter::Semicolon, Delimiter::Comma];
    let delimiter = delimiters
        .into_iter()
        .find(|delimiter| delimiter.is_used_in(first));
    let rows = lines.map(move |line| {
        let cells: Vec<&str> = match delimiter {
            Some(delimiter) => delimiter.cells(line).collect(),
            None => (Delimiter::Spaces
                .cells(line)
                .flat_map(|cell| cell.split([':', '='])))
            .filter(|cell| !["", "->", "--", "→"].contains(cell))
            .collect(),
        };
        let placed = |cell| {
            (
                cell,
                offset_in(source, cell)..offset_in(source, cell) + cell.len(),
            )
        };
        cells.into_iter().map(placed).collect::<Vec<Cell>>()
    });
    rows.filter(|row| !row.is_empty())
}

/// The columns of an edge's two nodes and its cost, if this row is a header.
fn columns(row: &[Cell]) -> Option<(usize, usize, Option<usize>)> {
    let find = |names: &[&str]| {
        row.iter()
            .position(|cell| names.contains(&cell.0.to_lowercase().as_str()))
    };
    let has_cost_last = row.len() == 3 && find(&COST) == Some(2) && row[2].0.len() > 1;
    let (from, to) = find(&FROM)
        .zip(find(&TO))
        .or(has_cost_last.then_some((0, 1)))?;
    let others: Vec<usize> = (0..row.len())
        .filter(|&column| column != from && column != to && !row[column].0.is_empty())
        .collect();
    let only_other = others.first().copied().filter(|_| others.len() == 1);
    // A row of a board may be "u v" too, but is then longer.
    (row.len() <= 3 || row[from].0.len() > 1).then_some((from, to, find(&COST).or(only_other)))
}

fn is_toml(source: &str) -> bool {
    source.lines().any(|line| {
        line.split_once('=')
            .is_some_and(|(key, _)| key.trim() == "edges")
    })
}

/// Whether the file says that it is a graph, by a header or by its keys.
pub(super) fn is_graph(bytes: &[u8]) -> bool {
    let source = encoding::decode(&bytes[..bytes.len().min(BYTES_TO_SNIFF)]);
    is_toml(&source)
        || rows(&source)
            .next()
            .is_some_and(|row| columns(&row).is_some())
}

/// Whether a file that is no maze may be a list of edges with no header: its cells look like names
/// and costs, or the start is given by a name that is in it.
pub(super) fn may_be_graph(bytes: &[u8], options: &ReadOptions) -> bool {
    let source = encoding::decode(&bytes[..bytes.len().min(BYTES_TO_SNIFF)]);
    let is_start = |cell: &Cell| options.start.as_deref() == Some(cell.0);
    let has_start = rows(&source).any(|row| row.iter().take(2).any(is_start));
    let is_name = |cell: &Cell| has_start || cell.0.starts_with(char::is_alphabetic);
    let is_edge = |row: Vec<Cell>| matches!(&row[..], [from, to, cost] if is_name(from) && is_name(to) && from.0 != to.0 && number(cost.0).is_some());
    rows(&source).next().is_some() && rows(&source).take(20).all(is_edge)
}

pub(super) fn read(
    path: &Path,
    bytes: &[u8],
    options: &ReadOptions,
    args: &GraphArgs,
) -> Result<GraphFile> {
    let source = encoding::decode(bytes);
    let mut reader = Reader {
        source: &source,
        file: GraphFile {
            name: files::label(path),
            graph: Graph::default(),
            is_directed: args.directed,
        },
        start: None,
    };
    let read = if is_toml(&source) {
        reader.read_toml()
    } else {
        reader.read_edge_list()
    };
    read.map_err(|error| FileError::new(path, error))?;
    let Reader {
        mut file,
        mut start,
        ..
    } = reader;
    let graph = &mut file.graph;
    let has_rival_edges = graph.merge_parallel_edges();
    let says_one_way = source.contains("->") || source.contains('→') || source.contains("Directed");
    if !file.is_directed && (has_rival_edges || says_one_way) {
        let why = if says_one_way {
            "the file speaks of directions"
        } else {
            "two nodes are joined at two different costs"
        };
        console::warn(format!(
            "{}: {why}, but each edge is read both ways; give --directed if it goes one way",
            file.name
        ));
    }
    if let Some(path) = &args.estimates {
        read_estimates(&encoding::decode(&files::read(path)?), graph)
            .map_err(|error| FileError::new(path, error))?;
    }

    let given = |name: &String| node(graph, name).map_err(|error| FileError::new(path, error));
    if let Some(name) = &options.start {
        start = Some(given(name)?);
    }
    if !options.goals.is_empty() {
        graph.goals = options.goals.iter().map(given).collect::<Result<_, _>>()?;
    }
    if options.visit_all || options.returns || options.keys || options.nearest {
        bail!(
            "{} is a graph; --visit, --return, --keys and --nearest are for mazes",
            file.name
        );
    } else if options.goals.len() > 1 && !options.any_goal {
        bail!("give --goal only once, or add --any-goal to stop at the nearest");
    }
    let Some(start) = start.filter(|_| !graph.goals.is_empty()) else {
        let [first, last] =
            [0, graph.names.len() - 1].map(|node| shell_words::quote(&graph.names[node]));
        bail!(
            "{} is a graph, so name its ends, as in --start {first} --goal {last}",
            file.name
        );
    };
    graph.start = start;
    Ok(file)
}

/// The node with this name, in any letter case if that leaves no doubt.
pub(super) fn node(graph: &Graph, name: &str) -> Result<NodeIndex, InputError> {
    let alike = || {
        let mut alike = (0..graph.names.len())
            .filter(|&node| graph.names[node].to_lowercase() == name.to_lowercase());
        alike.next().filter(|_| alike.next().is_none())
    };
    graph.find(name).or_else(alike).ok_or_else(|| {
        let some: Vec<String> = graph.names.iter().take(8).map(|name| quote(name)).collect();
        let more = if graph.names.len() > some.len() {
            ", …"
        } else {
            ""
        };
        InputError::new(format!("the graph has no node {}", quote(name)))
            .remedy(format!("it has {}{more}", some.join(", ")))
    })
}

fn amount(value: Option<f64>, text: &str) -> Result<f64, InputError> {
    value
        .filter(|value| (0.0..=Graph::MAX_COST).contains(value))
        .ok_or_else(|| {
            InputError::new(format!("{} is not a cost", quote(text)))
                .remedy(format!("write a number from 0 to {}", Graph::MAX_COST))
        })
}

/// A decimal comma can only be left in a cell where commas do not part the cells.
fn number(text: &str) -> Option<f64> {
    let is_thousands = text
        .split_once(',')
        .is_some_and(|(_, digits)| digits.len() == 3);
    text.replace(',', ".")
        .parse()
        .ok()
        .filter(|_| !is_thousands)
}

struct Reader<'a> {
    source: &'a str,
    file: GraphFile,
    start: Option<NodeIndex>,
}

impl Reader<'_> {
    fn add(&mut self, from: &str, to: &str, cost: f64) {
        self.file.graph.add_edge([from, to], cost);
        if !self.file.is_directed {
            self.file.graph.add_edge([to, from], cost);
        }
    }

    fn require_edges(&self) -> Result<(), InputError> {
        let error =
            || InputError::new("the graph has no edge").remedy("write each as from,to,cost");
        (!self.file.graph.names.is_empty())
            .then_some(())
            .ok_or_else(error)
    }

    fn read_edge_list(&mut self) -> Result<(), InputError> {
        let source = self.source;
        let mut rows = rows(source).peekable();
        let header = rows.next_if(|row| columns(row).is_some());
        let (from, to, cost) = header
            .as_deref()
            .and_then(columns)
            .unwrap_or((0, 1, Some(2)));
        let width = header.as_ref().map_or(3, Vec::len);
        if let Some(header) = header.filter(|header| {
            cost.is_none() && header.iter().filter(|cell| !cell.0.is_empty()).count() > 2
        }) {
            let error = InputError::new("this header does not say which column is the cost");
            return Err(error
                .at(source, header[0].1.clone())
                .remedy("give the column of costs the name cost"));
        }
        for row in rows {
            let whole = row[0].1.start..row[row.len() - 1].1.end;
            let faulty = |cause: &str| {
                InputError::new(cause).at(source, whole.clone()).remedy(
                    "write two nodes and a cost; a name that holds the separator needs quotes",
                )
            };
            if row.iter().skip(width).any(|cell| !cell.0.is_empty()) {
                return Err(faulty("this line has too many cells"));
            }
            let cell = |column: usize| {
                row.get(column)
                    .filter(|cell| !cell.0.is_empty())
                    .ok_or_else(|| faulty("this line lacks a node or its cost"))
            };
            let cost = match cost.map(cell).transpose()? {
                Some((text, span)) => {
                    amount(number(text), text).map_err(|error| error.at(source, span.clone()))?
                }
                None => 1.0,
            };
            self.add(cell(from)?.0, cell(to)?.0, cost);
        }
        self.require_edges()
    }

    fn read_toml(&mut self) -> Result<(), InputError> {
        let source = self.source;
        let toml: GraphToml =
            toml::from_str(source).map_err(|error| InputError::from_toml(source, &error))?;
        let name_of = |value: &toml::Value| {
            value
                .as_str()
                .map_or_else(|| value.to_string(), str::to_owned)
        };
        self.file.is_directed |= toml.directed;
        for edge in &toml.edges {
            let placed = |error: InputError| error.at(source, edge.span());
            let (from, to, cost) = match &edge.get_ref()[..] {
                [from, to] => (from, to, 1.0),
                [from, to, cost] => {
                    let value = cost
                        .as_float()
                        .or(cost.as_integer().map(|whole| whole as f64));
                    (from, to, amount(value, &cost.to_string()).map_err(placed)?)
                }
                _ => {
                    return Err(placed(
                        InputError::new("this is not an edge").remedy("write [\"A\", \"B\", 3]"),
                    ));
                }
            };
            self.add(&name_of(from), &name_of(to), cost);
        }
        self.require_edges()?;
        let graph = &mut self.file.graph;
        let estimates = toml
            .estimates
            .iter()
            .map(|(name, value)| (name.as_str(), Some(*value.get_ref()), value.span()));
        if !toml.estimates.is_empty() {
            set_estimates(estimates, source, graph)?;
        }
        let find = |value: &toml::Value, span| {
            node(graph, &name_of(value)).map_err(|error| error.at(source, span))
        };
        self.start = toml
            .start
            .map(|start| find(start.get_ref(), start.span()))
            .transpose()?;
        if let Some(goal) = &toml.goal {
            let goals = goal
                .get_ref()
                .as_array()
                .map_or(std::slice::from_ref(goal.get_ref()), Vec::as_slice);
            graph.goals = goals
                .iter()
                .map(|one| find(one, goal.span()))
                .collect::<Result<_, _>>()?;
        }
        self.file.name = toml.name.unwrap_or(std::mem::take(&mut self.file.name));
        Ok(())
    }
}

fn read_estimates(source: &str, graph: &mut Graph) -> Result<(), InputError> {
    let mut rows = rows(source).peekable();
    rows.next_if(|row| {
        node(graph, row[0].0).is_err() && row.get(1).is_some_and(|cell| number(cell.0).is_none())
    });
    let mut estimates = Vec::new();
    for row in rows {
        match &row[..] {
            [name, estimate, rest @ ..] if rest.iter().all(|cell| cell.0.is_empty()) => {
                estimates.push((name.0, number(estimate.0), estimate.1.clone()));
            }
            _ => {
                let error = InputError::new("this line is not a node and its estimate");
                return Err(error
                    .at(source, row[0].1.clone())
                    .remedy("write it as Arad,366"));
            }
        }
    }
    set_estimates(estimates.into_iter(), source, graph)
}

/// Every node must get exactly one estimate, since a missing one would silently count as 0.
fn set_estimates<'a>(
    estimates: impl Iterator<Item = (&'a str, Option<f64>, Range<usize>)>,
    source: &str,
    graph: &mut Graph,
) -> Result<(), InputError> {
    let mut is_given = vec![false; graph.names.len()];
    for (name, value, span) in estimates {
        let placed = |error: InputError| error.at(source, span.clone());
        let node = node(graph, name).map_err(placed)?;
        if std::mem::replace(&mut is_given[node], true) {
            return Err(placed(InputError::new(format!(
                "a second estimate for {}",
                quote(name)
            ))));
        }
        graph.set_estimate(node, amount(value, &source[span.clone()]).map_err(placed)?);
    }
    match is_given.iter().position(|is_given| !is_given) {
        Some(node) => Err(InputError::new(format!(
            "there is no estimate for {}",
            quote(&graph.names[node])
        ))
        .remedy("give every node one, and the goal 0")),
        None => Ok(()),
    }
}
