//! Mazes drawn in a Go editor.

use super::ReadOptions;
use crate::board::{Color, Grid, Point, Size};
use crate::maze::{Draft, End, Ground, Resolution, Tile, is_cost};
use crate::sgf::{self, Collection, NodeId};
use crate::util::InputError;

/// The marks that stand for the start and the goal where there are no labels.
const SHAPES: [&str; 2] = ["TR", "SQ"];

// Our own properties, for what a Go board cannot show. Editors ignore them, but keep them.
pub(in crate::maze) const MOVES_PROPERTY: &str = "XM";
pub(in crate::maze) const COSTS_PROPERTY: &str = "XC";
pub(in crate::maze) const GOALS_PROPERTY: &str = "XE";
pub(in crate::maze) const RESOLUTION_PROPERTY: &str = "XR";

pub(super) fn is_sgf(source: &str) -> bool {
    // Python's tuples begin with a bracket too.
    let is_tuple = |rest: &str| {
        rest.trim_start()
            .starts_with(|c: char| c.is_ascii_digit() || "[\"'".contains(c))
    };
    source
        .trim_start()
        .strip_prefix('(')
        .is_some_and(|rest| rest.contains('[') && !is_tuple(rest))
}

/// Reads the first game, or the one that the options ask for. Every stone that is set up or played
/// on the main line is a wall, and none is captured. gomaze writes a solution as a variation
/// without stones, so such a file reads back as its maze.
pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Draft, InputError> {
    let tree = Collection::read(bytes)?;
    let index = options.index.unwrap_or(1);
    let root = *tree
        .roots
        .get(index.wrapping_sub(1))
        .ok_or_else(|| super::no_such_board(index, tree.roots.len()))?;
    let size = tree.size(root)?.unwrap_or(Size::square(19));
    let mut draft = Draft::new(Grid::filled(size, Tile::OPEN), |end, error| {
        let shape = ["triangle", "square"][end as usize];
        error.remedy_with_options(format!(
            "label a point {}, mark it with a {shape}, or give {{{end}}}",
            end.mark()
        ))
    });
    draft.warnings.extend(tree.stray_text_warning(root));
    draft.name = tree[root].text("GN").filter(|name| !name.trim().is_empty());
    draft.diagonal = tree[root].text(MOVES_PROPERTY).as_deref() == Some("8");
    draft.resolution = tree[root]
        .text(RESOLUTION_PROPERTY)
        .and_then(|text| Resolution::new(text.parse().ok()?));
    let any_goal =
        options.allows_several_goals() || tree[root].text(GOALS_PROPERTY).as_deref() == Some("any");
    let mut costs = Grid::filled(size, 1.0.into());
    for value in tree[root]
        .get(COSTS_PROPERTY)
        .iter()
        .flat_map(|costs| &costs.values)
    {
        // Another program may use the same name for something else.
        if let Some((point, cost)) = value.split_once(':')
            && let (Ok(point), Ok(cost)) = (sgf::read_point(point, size), cost.parse::<f64>())
            && is_cost(cost)
        {
            costs[point] = cost.into();
        }
    }
    draft.set_ground(Ground::of(costs));
    for node in tree.main_line(root) {
        for (point, stone) in tree.setup(node, size)? {
            draft.tiles[point] = Tile::of_stone(stone);
        }
        for &color in Color::ALL {
            let is_pass = |text: &str| text.trim().is_empty() || (text == "tt" && size.width <= 19);
            if let Some(played) = tree[node]
                .get(color.letter())
                .filter(|played| !is_pass(&played.text()))
            {
                tree.points(played, size)?
                    .into_iter()
                    .for_each(|point| draft.tiles[point] = Tile::of_stone(Some(color)));
            }
        }
    }
    for &end in End::ALL {
        let may_be_several = any_goal && end == End::Goal;
        match (find_end(&tree, root, &draft, end, may_be_several), end) {
            (Err(error), _) => draft.ends[end as usize] = Err(error),
            (Ok(goals), End::Goal) => draft.set_goals(goals),
            (Ok(starts), End::Start) if let [start] = starts[..] => {
                draft.ends[end as usize] = Ok(start)
            }
            (Ok(_), End::Start) => {}
        }
    }
    Ok(draft)
}

/// Finds the points of the start or the goal: in the last node that labels them S or G or, if no
/// node does, in the last one that marks them with their shape.
fn find_end(
    tree: &Collection,
    root: NodeId,
    draft: &Draft,
    end: End,
    may_be_several: bool,
) -> Result<Vec<Point>, InputError> {
    let size = draft.tiles.size();
    let nodes: Vec<NodeId> = tree.main_line(root).collect();
    let properties = |name| {
        nodes
            .iter()
            .rev()
            .filter_map(move |&node| tree[node].get(name))
    };
    let labelled = properties("LB").map(|labels| {
        let pairs = labels
            .values
            .iter()
            .filter_map(|value| value.split_once(':'));
        let ours = pairs
            .filter(|(_, label)| label.trim().parse().ok().and_then(End::from_mark) == Some(end));
        let points = ours.map(|(point, _)| {
            sgf::read_point(point, size).map_err(|cause| tree.error(labels, cause))
        });
        (labels, points.collect::<Result<Vec<Point>, _>>())
    });
    let shaped = properties(SHAPES[end as usize]).map(|shapes| (shapes, tree.points(shapes, size)));
    for (property, points) in labelled.chain(shaped) {
        let points = points?;
        if points.len() > 1 && !may_be_several {
            return Err(tree
                .error(property, format!("a second {end}"))
                .remedy_with_options(end.remedy_for_a_second()));
        } else if !points.is_empty() {
            let placed = |error| InputError {
                place: tree.error(property, "").place,
                ..error
            };
            return points
                .into_iter()
                .map(|point| draft.open_end(end, point).map_err(placed))
                .collect();
        }
    }
    Ok(Vec::new())
}
