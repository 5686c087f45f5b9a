//! The order of the nodes in memory. On a large graph, a query spends most of its time waiting for
//! memory, so nodes that are near on the board should be near there too.

use super::graph::{Edge, Graph, Lists, NO_NODE, Node};

/// Renumbers the nodes by square tiles of the map, as far as is possible while upward edges still
/// lead to higher numbers. `vias` has an entry for each edge, and is reordered with the edges.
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

    let mut lists = Lists::default();
    let mut new_vias = Vec::with_capacity(vias.len());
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

/// Gives a node the highest free number, after numbering the nodes that its upward edges lead to.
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
