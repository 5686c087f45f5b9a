//! The order of the nodes in memory. On a large graph, a query spends most of its time waiting for
//! memory, so nodes that are near on the board should be near there too.

use super::graph::{Edge, Graph, Lists, NO_NODE, Node};

/// Numbers the nodes tile by tile, as far as edges can still lead only to later nodes. `vias` has a
/// node, or none, for each edge, and is brought into the same order.
pub(super) fn by_tiles(graph: Graph, vias: Vec<Node>) -> (Graph, Vec<Node>) {
    const TILE: u16 = 32;
    let mut tiled: Vec<Node> = (0..graph.points.len() as Node).collect();
    tiled.sort_by_key(|&node| {
        let point = graph.points[node as usize];
        (node < graph.first_in_core, point.y / TILE, point.x / TILE)
    });
    let mut numbers = vec![NO_NODE; tiled.len()];
    let mut order = Vec::with_capacity(tiled.len());
    for node in tiled {
        place(node, &graph, &mut numbers, &mut order);
    }
    order.reverse();

    let (mut lists, mut new_vias) = (Lists::default(), Vec::with_capacity(vias.len()));
    lists.items.reserve_exact(vias.len());
    for &node in &order {
        for &side in graph.sides.each() {
            for (number, edge) in graph.numbered_edges(side, node) {
                lists.items.push(Edge {
                    to: numbers[edge.to as usize],
                    ..*edge
                });
                new_vias.push(
                    numbers
                        .get(vias[number as usize] as usize)
                        .copied()
                        .unwrap_or(NO_NODE),
                );
            }
            lists.end_list();
        }
    }
    lists.shrink_to_fit();
    let points = order
        .into_iter()
        .map(|node| graph.points[node as usize])
        .collect();
    (
        Graph {
            points,
            lists,
            ..graph
        },
        new_vias,
    )
}

/// Gives a node the last number that is free, after those that it climbs to have had theirs.
fn place(node: Node, graph: &Graph, numbers: &mut [Node], order: &mut Vec<Node>) {
    if numbers[node as usize] != NO_NODE {
        return;
    }
    for &side in graph
        .sides
        .each()
        .iter()
        .filter(|_| node < graph.first_in_core)
    {
        graph
            .edges(side, node)
            .iter()
            .for_each(|edge| place(edge.to, graph, numbers, order));
    }
    order.push(node);
    numbers[node as usize] = (numbers.len() - order.len()) as Node;
}
