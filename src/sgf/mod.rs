//! SGF syntax: bytes to a tree of properties and back, with no meaning attached.
//!
//! Nodes live in one list and refer to each other by index, so no depth of nesting can overflow
//! the stack in reading, writing or dropping.

mod encoding;
mod read;
#[cfg(test)]
mod tests;
mod value;
mod write;

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut, Range};

use crate::board::{Color, Grid, Point, Size};
use crate::util::{InputError, LineIndex, quote};
pub(crate) use value::{MAX_SIDE, point_name, read_point};
use value::{escape, unescape};

/// The game trees of one file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Collection {
    nodes: Vec<Node>,
    pub roots: Vec<NodeId>,
    /// The text that the trees were read from, so that errors can point into it.
    source: String,
    index: LineIndex,
    /// The text that was passed over between the nodes of each game, by the game's root.
    stray_text: BTreeMap<NodeId, StrayText>,
    /// Whether reading dropped something, so that writing the trees would not give the whole file
    /// back.
    pub is_lossy: bool,
    /// Whether some of the file was in a legacy encoding, which may have been named or guessed
    /// wrongly.
    pub is_recoded: bool,
}

#[derive(Clone, Debug)]
struct StrayText {
    first: Range<usize>,
    places: usize,
}

/// The index of a node. The nodes of a file are numbered in the order in which they are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct NodeId(usize);

#[derive(Clone, Debug, Default)]
pub(crate) struct Node {
    properties: Vec<Property>,
    /// The variations that follow, the main line first.
    pub children: Vec<NodeId>,
}

#[derive(Clone, Debug)]
pub(crate) struct Property {
    name: String,
    /// The values as they stand between the brackets, with their escapes. There is at least one.
    pub values: Vec<String>,
    span: Range<usize>,
}

impl Property {
    /// The first value, as plain text.
    pub fn text(&self) -> String {
        unescape(&self.values[0])
    }

    pub fn texts(&self) -> impl Iterator<Item = String> {
        self.values.iter().map(|value| unescape(value))
    }
}

impl Node {
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.properties
            .iter()
            .find(|property| property.name == name)
    }

    pub fn text(&self, name: &str) -> Option<String> {
        self.get(name).map(Property::text)
    }

    pub fn remove(&mut self, name: &str) {
        self.properties.retain(|property| property.name != name);
    }

    /// Gives a property one plain text as its value.
    pub fn set(&mut self, name: &str, text: impl ToString) {
        self.set_all(name, [escape(&text.to_string())]);
    }

    /// Like [`Node::set`], and records the bytes of the file that an error about this property
    /// should point at.
    pub fn set_at(&mut self, name: &str, text: impl ToString, span: Range<usize>) {
        self.remove(name);
        self.properties.push(Property {
            name: name.to_owned(),
            values: vec![escape(&text.to_string())],
            span,
        });
    }

    /// Sets a property to values that are already escaped. If there are none, the property is
    /// removed.
    pub fn set_all(&mut self, name: &str, values: impl IntoIterator<Item = String>) {
        let values: Vec<String> = values.into_iter().collect();
        match self
            .properties
            .iter_mut()
            .find(|property| property.name == name)
        {
            _ if values.is_empty() => self.remove(name),
            Some(property) => property.values = values,
            None => self.properties.push(Property {
                name: name.to_owned(),
                values,
                span: 0..0,
            }),
        }
    }

    /// Writes the setup properties that turn one board into another.
    pub fn set_stones(&mut self, before: &Grid<Option<Color>>, after: &Grid<Option<Color>>) {
        for (name, stone) in SETUP {
            let changed = after
                .iter()
                .filter(|&(point, &now)| now == stone && before[point] != now);
            self.set_all(name, changed.map(|(point, _)| point_name(point)));
        }
    }
}

/// The properties that put stones down or take them away outside of play.
const SETUP: [(&str, Option<Color>); 3] = [
    ("AE", None),
    ("AB", Some(Color::Black)),
    ("AW", Some(Color::White)),
];

impl Collection {
    /// An empty collection, to be filled from `source`, which is a record in another format. Errors
    /// will point into `source`.
    pub fn pointing_into(source: &str) -> Self {
        Self {
            source: source.to_owned(),
            ..Self::default()
        }
    }

    /// Returns an error if one more node with a move would pass the limit for a file.
    pub fn check_room(&self) -> Result<(), String> {
        let max_moves = read::MAX_VALUES_AND_NODES / 2;
        if self.nodes.len() < max_moves {
            Ok(())
        } else {
            Err(format!("the file has more than {max_moves} moves"))
        }
    }

    /// Finds the node with a property that is about the whole game, such as the komi. That is
    /// normally the root, but some programs put it in one of the next few nodes.
    pub fn game_info_node(&self, root: NodeId, name: &str) -> NodeId {
        const MAX_NODES_SEARCHED: usize = 12;
        self.main_line(root)
            .take(MAX_NODES_SEARCHED)
            .find(|&node| self[node].get(name).is_some())
            .unwrap_or(root)
    }

    pub fn game_info(&self, root: NodeId, name: &str) -> Option<&Property> {
        self[self.game_info_node(root, name)].get(name)
    }

    /// Adds a node: as the main line after `parent`, or as the root of a new game.
    pub fn add(&mut self, parent: Option<NodeId>) -> NodeId {
        let id = NodeId(self.nodes.len());
        self.nodes.push(Node::default());
        match parent {
            Some(parent) => self[parent].children.insert(0, id),
            None => self.roots.push(id),
        }
        id
    }

    /// A node, its first child, and so on.
    pub fn main_line(&self, from: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(from), |&node| self[node].children.first().copied())
    }

    /// An error that points at a property in the file.
    pub fn error(&self, property: &Property, cause: impl Into<String>) -> InputError {
        InputError::new(cause).at_indexed(&self.source, &self.index, property.span.clone())
    }

    /// Says where text was passed over between the nodes of a game, if any was.
    pub fn stray_text_warning(&self, root: NodeId) -> Option<InputError> {
        let StrayText { first, places } = self.stray_text.get(&root)?;
        let text = quote(&self.source[first.clone()]);
        let cause = match places {
            1 => format!("{text} is not SGF, and is passed over"),
            _ => format!("text that is not SGF is passed over in {places} places, first {text}"),
        };
        Some(InputError::new(cause).at_indexed(&self.source, &self.index, first.clone()))
    }

    /// The board that a root node gives, as `SZ[9]` or `SZ[9:13]`.
    pub fn size(&self, root: NodeId) -> Result<Option<Size>, InputError> {
        let Some(property) = self[root]
            .get("SZ")
            .filter(|size| !size.text().trim().is_empty())
        else {
            return Ok(None);
        };
        let text = property.text();
        let (width, height) = text.split_once(':').unwrap_or((&text, &text));
        let side = |text: &str| {
            text.trim()
                .parse()
                .ok()
                .filter(|side| (1..=MAX_SIDE).contains(side))
        };
        let size = side(width)
            .zip(side(height))
            .map(|(width, height)| Some(Size::new(width, height)));
        size.ok_or_else(|| {
            self.error(property, "this is not a board size")
                .remedy("write SZ[19], up to 52")
        })
    }

    /// The points that a property lists, with ranges such as `aa:cc` spelled out.
    pub fn points(&self, property: &Property, size: Size) -> Result<Vec<Point>, InputError> {
        let mut is_listed = Grid::filled(size, false);
        for value in property
            .values
            .iter()
            .filter(|value| !value.trim().is_empty())
        {
            let (first, last) = value.split_once(':').unwrap_or((value, value));
            let corner = |text: &str| match *text.to_ascii_lowercase().as_bytes() {
                // Edax names the squares of Othello.
                [x @ b'a'..=b'h', y @ b'1'..=b'8'] if size == Size::square(8) => {
                    Ok(Point::new((x - b'a').into(), (y - b'1').into()))
                }
                _ => read_point(text, size).map_err(|cause| self.error(property, cause)),
            };
            let a = corner(first)?;
            let b = corner(last)?;
            for y in a.y.min(b.y)..=a.y.max(b.y) {
                is_listed.row_mut(y)[a.x.min(b.x).into()..=a.x.max(b.x).into()].fill(true);
            }
        }
        Ok(size.points().filter(|&point| is_listed[point]).collect())
    }

    /// What a node's setup properties put on each point that they name.
    pub fn setup(
        &self,
        node: NodeId,
        size: Size,
    ) -> Result<Vec<(Point, Option<Color>)>, InputError> {
        let mut edits = Vec::new();
        for (name, stone) in SETUP {
            if let Some(property) = self[node].get(name) {
                edits.extend(
                    self.points(property, size)?
                        .into_iter()
                        .map(|point| (point, stone)),
                );
            }
        }
        Ok(edits)
    }
}

impl Index<NodeId> for Collection {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }
}

impl IndexMut<NodeId> for Collection {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0]
    }
}
