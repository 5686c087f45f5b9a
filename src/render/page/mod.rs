//! Pages. Rust works out all that there is to see, and the scripts in `views` draw it.

mod board;
mod document;
mod payload;

pub(crate) use document::escaped;
pub(crate) use payload::{Payload, PayloadBuilder};

use document::Document;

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

/// Pages for paper, with no scripts. `body` is HTML.
pub(crate) fn printable(title: &str, body: &str) -> String {
    let title = escaped(title);
    let style = include_str!("print.css");
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
{body}</body>
</html>
"#
    )
}
