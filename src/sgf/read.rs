//! Reads SGF text, and accepts the small mistakes that real programs make.

use super::{Collection, NodeId, Property, StrayText};
use crate::util::InputError;

/// These two limits bound the memory and time that a file can ask for.
pub(super) const MAX_VALUES_AND_NODES: usize = 8_000_000;
const MAX_PROPERTIES_IN_A_NODE: usize = 256;

const STRAY_BRACKET_REMEDY: &str = "remove the stray ) before it; in a comment, write ] as \\]";

pub(super) fn parse(source: String) -> Result<Collection, InputError> {
    let mut reader = Reader {
        source: &source,
        at: 0,
        items: 0,
        tree: Collection::default(),
    };
    while reader.find_game()? {
        reader.game()?;
    }
    if reader.tree.roots.is_empty() {
        return Err(InputError::new("this is not an SGF file")
            .at(&source, 0..1)
            .remedy("a game record begins with (;"));
    }
    let tree = reader.tree;
    Ok(Collection { source, ..tree })
}

struct Reader<'a> {
    source: &'a str,
    at: usize,
    items: usize,
    tree: Collection,
}

/// The name of the property that begins this text.
fn property_name(text: &str) -> Option<&str> {
    let length = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?;
    let is_name = text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text[length..].trim_start().starts_with('[');
    is_name.then(|| &text[..length])
}

/// Decides whether a `]` ends its value although a `[` inside the value is still open. `after` is
/// the text after the `]`. In `C[Lee [9p];B[aa]` it does end the value. In `C[see [a] and [b]]` the
/// first `]` does not: the writer only forgot to escape it.
fn ends_value(after: &str) -> bool {
    let is_structure = |c: char| c.is_whitespace() || ";()".contains(c);
    let Some(next) = after.find(['[', ']']) else {
        return true;
    };
    let (gap, rest) = after.split_at(next);
    let name = gap.trim_start_matches(is_structure);
    let between = &gap[..gap.len() - name.len()];
    let is_closed_twice = || {
        rest.split_once(']')
            .is_some_and(|(value, more)| !value.ends_with('\\') && more.starts_with(']'))
    };
    if rest.starts_with(']') {
        false
    } else if name.is_empty() {
        !is_closed_twice()
    } else if property_name(&after[between.len()..]).is_some() {
        let is_spelled_as_name = !name.contains(char::is_lowercase)
            || name.starts_with(char::is_uppercase) && name == name.trim_end();
        between.contains(';') || is_spelled_as_name
    } else {
        // Prose may stand between this game and the next.
        between.contains(')') && gap.contains("(;")
    }
}

/// Searches text that is outside any game for something that looks like a move or a node, and
/// returns its offset.
fn stray_node(text: &str) -> Option<usize> {
    let is_node = |&(at, _): &(usize, &str)| {
        let name = text[..at].trim_end_matches(|c: char| c.is_ascii_uppercase());
        (1..=2).contains(&(at - name.len()))
            && (name.trim_end().ends_with([';', ')']) || name.trim().is_empty())
    };
    text.match_indices('[').find(is_node).map(|(at, _)| at - 1)
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    fn peek(&mut self) -> Option<char> {
        self.at = self.source.len() - self.rest().trim_start().len();
        self.rest().chars().next()
    }

    fn error(&self, cause: impl Into<String>, remedy: &str) -> InputError {
        InputError::new(cause)
            .at(self.source, self.at..self.at + 1)
            .remedy(remedy)
    }

    fn count_item(&mut self) -> Result<(), InputError> {
        self.items += 1;
        if self.items > MAX_VALUES_AND_NODES {
            let cause = format!("the file has more than {MAX_VALUES_AND_NODES} nodes and values");
            return Err(self.error(cause, "split the collection"));
        }
        Ok(())
    }

    /// Moves to the next game, past any prose such as a mail's header.
    fn find_game(&mut self) -> Result<bool, InputError> {
        if self.peek() == Some(';') && !self.tree.roots.is_empty() {
            return Err(self.error("this node is outside any game", STRAY_BRACKET_REMEDY));
        }
        let rest = self.rest();
        let opens_game = |&at: &usize| {
            let inside = rest[at + 1..].trim_start();
            inside.starts_with(';') || property_name(inside).is_some()
        };
        let start = rest.match_indices('(').map(|(at, _)| at).find(opens_game);
        let skipped = &rest[..start.unwrap_or(rest.len())];
        if let Some(&last) = self.tree.roots.last() {
            // After a stray ), the variations that follow look like games that begin with a move.
            let is_variation = self.tree.roots.len() > 1
                && ["B", "W"]
                    .iter()
                    .any(|color| self.tree[last].get(color).is_some())
                && ["SZ", "GM", "FF"]
                    .iter()
                    .all(|name| self.tree[last].get(name).is_none());
            if let Some(offset) = stray_node(skipped) {
                self.at += offset;
                return Err(self.error(
                    "this is outside any game, so moves would be lost",
                    STRAY_BRACKET_REMEDY,
                ));
            } else if is_variation && skipped.starts_with(')') {
                return Err(self.error(
                    "this closes nothing, so the game was cut in two before it",
                    STRAY_BRACKET_REMEDY,
                ));
            }
        }
        self.tree.is_lossy |= skipped.contains(char::is_alphanumeric);
        self.at += skipped.len();
        Ok(start.is_some())
    }

    fn game(&mut self) -> Result<(), InputError> {
        // For each open bracket, the node that it branches from.
        let mut branch_points: Vec<Option<NodeId>> = Vec::new();
        let mut last = None;
        let mut is_in_node = false;
        loop {
            self.count_item()?;
            match self.peek() {
                Some('(') => branch_points.push(last),
                Some(')') => last = branch_points.pop().flatten(),
                Some(';') => last = Some(self.append(last)),
                Some(other) => {
                    let Some(name) = property_name(self.rest()) else {
                        self.pass_over_stray_text(other)?;
                        continue;
                    };
                    // Some programs leave out the semicolon after a bracket.
                    let node = last
                        .filter(|_| is_in_node)
                        .unwrap_or_else(|| self.append(last));
                    last = Some(node);
                    is_in_node = true;
                    self.property(node, name)?;
                    continue;
                }
                None => {
                    self.at = self.source.trim_end().len();
                    return Err(self.error(
                        "the file ends inside a game",
                        "it may be cut short; close each ( with a )",
                    ));
                }
            }
            is_in_node = self.rest().starts_with(';');
            self.at += 1;
            if branch_points.is_empty() {
                return Ok(());
            }
        }
    }

    /// Passes over text between nodes, such as a line of dashes, whose first character is `first`.
    /// It is an error if the text may be a damaged property: if it has a square bracket, or is a
    /// word at the start of a node.
    fn pass_over_stray_text(&mut self, first: char) -> Result<(), InputError> {
        let rest = self.rest();
        let length = rest.find([';', '(', ')', '[', ']']).unwrap_or(rest.len());
        let text = rest[..length].trim_end();
        let has_words = text.contains(char::is_alphanumeric);
        let begins_node = self.source[..self.at].trim_end().ends_with(';');
        if rest[length..].starts_with(['[', ']']) || (begins_node && has_words) {
            return Err(self.error(
                format!("'{}' does not belong here", first.escape_debug()),
                "expected ; ( ) or a property such as B[aa]; in text, write ] as \\]",
            ));
        }
        let root = *self.tree.roots.last().expect("a game begins with a node");
        let stray = self.tree.stray_text.entry(root).or_insert(StrayText {
            first: self.at..self.at + text.len(),
            places: 0,
        });
        stray.places += 1;
        self.tree.is_lossy |= has_words;
        self.at += length;
        Ok(())
    }

    /// Adds a node after the variations that `parent` already has.
    fn append(&mut self, parent: Option<NodeId>) -> NodeId {
        let id = self.tree.add(None);
        if let Some(parent) = parent {
            self.tree.roots.pop();
            self.tree[parent].children.push(id);
        }
        id
    }

    fn property(&mut self, node: NodeId, written: &str) -> Result<(), InputError> {
        // FF[1] pads names with small letters: `SiZe` is `SZ`.
        let mut name = written.replace(|c: char| c.is_ascii_lowercase(), "");
        if !name.starts_with(|c: char| c.is_ascii_uppercase()) {
            name = written.to_uppercase();
        }
        if self.tree[node].properties.len() >= MAX_PROPERTIES_IN_A_NODE {
            let cause = format!("a node has more than {MAX_PROPERTIES_IN_A_NODE} properties");
            return Err(self.error(cause, "remove some"));
        }
        let start = self.at;
        let mut end = self.at;
        let mut values = Vec::new();
        self.at += written.len();
        while self.peek() == Some('[') {
            self.count_item()?;
            values.push(self.value()?);
            end = self.at;
        }
        let properties = &mut self.tree[node].properties;
        match properties.iter_mut().find(|property| property.name == name) {
            Some(earlier) => earlier.values.append(&mut values),
            None => properties.push(Property {
                name,
                values,
                span: start..end,
            }),
        }
        Ok(())
    }

    fn value(&mut self) -> Result<String, InputError> {
        let text = &self.rest()[1..];
        let mut value = String::new();
        let mut open_brackets = 0_usize;
        let mut chars = text.char_indices();
        while let Some((offset, c)) = chars.next() {
            match c {
                '\\' => value.extend([c].into_iter().chain(chars.next().map(|(_, next)| next))),
                ']' => {
                    if open_brackets == 0 || ends_value(&text[offset + 1..]) {
                        self.at += offset + 2;
                        return Ok(value);
                    }
                    open_brackets -= 1;
                    value.push_str("\\]");
                }
                _ => {
                    open_brackets += usize::from(c == '[');
                    value.push(c);
                }
            }
        }
        Err(self.error(
            "this value is never closed",
            "the file may be cut short; end the value with ]",
        ))
    }
}
