//! Pages. Rust works out all that there is to see, and the scripts in `views` draw it.

mod board;
mod document;
mod payload;

pub(crate) use payload::{Payload, PayloadBuilder};

use document::{Document, escaped};

/// A page that shows a race or a review. `summary` is shown if JavaScript is turned off.
pub(crate) fn report(title: &str, summary: &[String], payload: Payload) -> String {
    let lines: String = summary
        .iter()
        .map(|line| format!("<p>{}</p>\n", escaped(line)))
        .collect();
    let entry = "report.js";
    Document {
        title,
        style: "",
        body: &format!(
            "<main class=\"report\"><noscript><h1>{}</h1>\n{lines}</noscript></main>\n",
            escaped(title)
        ),
        data: &[("report", &payload.0)],
        modules: &[(entry.to_owned(), include_str!("report.js").to_owned())],
        entry,
    }
    .html()
}
