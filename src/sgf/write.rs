//! Writes SGF text, always as UTF-8.

use std::fmt::{self, Write};

use super::{Collection, Node};

impl fmt::Display for Collection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for &root in &self.roots {
            // Each entry opens a variation or, if it is `None`, closes one.
            let mut todo = vec![None, Some(root)];
            while let Some(entry) = todo.pop() {
                let Some(first) = entry else {
                    f.write_char(')')?;
                    continue;
                };
                f.write_str(if first == root { "(" } else { "\n(" })?;
                for id in self.main_line(first) {
                    f.write_str(if id == first { ";" } else { "\n;" })?;
                    // The encoding comes first, so that a reader knows it before any text.
                    f.write_str(if id == root { "CA[UTF-8]" } else { "" })?;
                    write_properties(&self[id], f)?;
                    if self[id].children.len() > 1 {
                        todo.extend(
                            self[id]
                                .children
                                .iter()
                                .rev()
                                .flat_map(|&child| [None, Some(child)]),
                        );
                        break;
                    }
                }
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}

fn write_properties(node: &Node, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    for property in node
        .properties
        .iter()
        .filter(|property| property.name != "CA")
    {
        f.write_str(&property.name)?;
        property
            .values
            .iter()
            .try_for_each(|value| write!(f, "[{value}]"))?;
    }
    Ok(())
}
