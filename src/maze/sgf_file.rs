//! Mazes drawn in a Go editor.

use super::{Draft, End, Maze, Tile};
use crate::board::{Color, Grid, Point, Size};
use crate::input::InputError;
use crate::sgf::{self, Collection, NodeId};

/// The marks that stand for the start and the goal where there are no labels.
const SHAPES: [&str; 2] = ["TR", "SQ"];

pub(super) fn is_sgf(source: &str) -> bool {
    source.trim_start().strip_prefix('(').is_some_and(|rest| rest.contains('['))
}

/// Reads the first game. Every stone set up or played on its main line is a wall, and none is
/// captured. A solution that we wrote is a variation without stones, so it reads as its maze.
pub(super) fn read(bytes: &[u8]) -> Result<Draft, InputError> {
    let tree = Collection::read(bytes)?;
    let root = tree.roots[0];
    let size = tree.size(root)?.unwrap_or(Size::square(19));
    let mut draft = Draft::new(Grid::filled(size, Tile::OPEN), |end, error| {
        let shape = ["triangle", "square"][end as usize];
        error.remedy(format!(
            "label a point {}, mark it with a {shape}, or give --{end}",
            end.mark()
        ))
    });
    draft.name = tree[root].text("GN").filter(|name| !name.trim().is_empty());
    let tile = |stone: Option<Color>| {
        stone.map_or(Tile::OPEN, |color| [Tile::BLACK, Tile::WHITE][color.index()])
    };
    for node in tree.main_line(root) {
        for (point, stone) in tree.setup(node, size)? {
            draft.tiles[point] = tile(stone);
        }
        for &color in Color::ALL {
            let is_pass = |text: &str| text.trim().is_empty() || (text == "tt" && size.width <= 19);
            if let Some(played) =
                tree[node].get(color.letter()).filter(|played| !is_pass(&played.text()))
            {
                tree.points(played, size)?
                    .into_iter()
                    .for_each(|point| draft.tiles[point] = tile(Some(color)));
            }
        }
    }
    for &end in End::ALL {
        if let Some(found) = find_end(&tree, &draft, end).transpose() {
            draft.ends[end as usize] = found;
        }
    }
    Ok(draft)
}

/// The point of the last node that labels this end or, failing that, marks it.
fn find_end(tree: &Collection, draft: &Draft, end: End) -> Result<Option<Point>, InputError> {
    let size = draft.tiles.size();
    let nodes: Vec<NodeId> = tree.main_line(tree.roots[0]).collect();
    let properties = |name| nodes.iter().rev().filter_map(move |&node| tree[node].get(name));
    let labelled = properties("LB").map(|labels| {
        let pairs = labels.values.iter().filter_map(|value| value.split_once(':'));
        let ours = pairs
            .filter(|(_, label)| label.trim().parse().ok().and_then(End::from_mark) == Some(end));
        let points = ours.map(|(point, _)| {
            sgf::read_point(point, size).map_err(|cause| tree.error(labels, cause))
        });
        (labels, points.collect::<Result<Vec<Point>, _>>())
    });
    let shaped = properties(SHAPES[end as usize]).map(|shapes| (shapes, tree.points(shapes, size)));
    for (property, points) in labelled.chain(shaped) {
        match points?[..] {
            [] => {}
            [point] => {
                let placed = |error: InputError| InputError {
                    place: tree.error(property, "").place,
                    ..error
                };
                return draft.open_end(end, point).map(Some).map_err(placed);
            }
            _ => {
                return Err(tree
                    .error(property, format!("a second {end}"))
                    .remedy("keep one of them"));
            }
        }
    }
    Ok(None)
}

impl Maze {
    /// The maze with a variation for each captioned path, which circles mark. The root shows the
    /// first path too. `None` if the board is larger than SGF allows.
    pub(crate) fn to_sgf(&self, title: &str, paths: &[(String, &[Point])]) -> Option<String> {
        let Size { width, height } =
            Some(self.size()).filter(|size| size.width.max(size.height) <= sgf::MAX_SIDE)?;
        let mut tree = Collection::default();
        let root = tree.add(None);
        tree[root].set("FF", 4);
        tree[root].set("GM", 1);
        tree[root].set(
            "SZ",
            if width == height { width.to_string() } else { format!("{width}:{height}") },
        );
        tree[root].set("GN", title);
        let stones = Grid::from_fn(self.size(), |point| self.tiles[point].stone());
        tree[root].set_stones(&Grid::filled(self.size(), None), &stones);

        let variations: Vec<_> =
            paths.iter().rev().map(|path| (tree.add(Some(root)), path)).collect();
        for (node, (caption, path)) in
            variations.into_iter().chain(paths.first().map(|path| (root, path)))
        {
            let ends = [(self.start, End::Start), (self.goal, End::Goal)];
            tree[node].set_all(
                "LB",
                ends.map(|(point, end)| format!("{}:{}", sgf::point_name(point), end.mark())),
            );
            let between = path.iter().filter(|&&point| point != self.start && point != self.goal);
            tree[node].set_all("CR", between.map(|&point| sgf::point_name(point)));
            tree[node].set("C", caption);
        }
        Some(tree.to_string())
    }
}
