//! One HTML file that holds its scripts, its style and its data, and asks the network for nothing.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

/// The views that every page can import, as `views/NAME`.
const VIEWS: [(&str, &str); 13] = [
    ("board.js", include_str!("views/board.js")),
    ("chart.js", include_str!("views/chart.js")),
    ("dom.js", include_str!("views/dom.js")),
    ("frontier.js", include_str!("views/frontier.js")),
    ("gestures.js", include_str!("views/gestures.js")),
    ("lane.js", include_str!("views/lane.js")),
    ("paint.js", include_str!("views/paint.js")),
    ("payload.js", include_str!("views/payload.js")),
    ("race.js", include_str!("views/race.js")),
    ("review.js", include_str!("views/review.js")),
    ("stepper.js", include_str!("views/stepper.js")),
    ("timeline.js", include_str!("views/timeline.js")),
    ("zoom.js", include_str!("views/zoom.js")),
];
const STYLE: &str = include_str!("views/style.css");
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' data:; \
    worker-src blob:; style-src 'unsafe-inline'; img-src data:";
const ICON: &str = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 8 8'%3E\
    %3Crect width='8' height='8' rx='1' fill='%23e3bb7b'/%3E%3Ccircle cx='4' cy='4' r='3'/%3E%3C/svg%3E";

pub struct Document<'a> {
    /// The page's title, as plain text.
    pub title: &'a str,
    /// CSS to add to the style of the views.
    pub style: &'a str,
    /// The HTML inside `<body>`.
    pub body: &'a str,
    /// Named blocks of data, which a script reads with `embedded` from `payload.js`.
    pub data: &'a [(&'a str, &'a [u8])],
    /// The page's own scripts, each with the name by which it is imported.
    pub modules: &'a [(String, String)],
    pub entry: &'a str,
}

impl Document<'_> {
    pub fn html(&self) -> String {
        let Self {
            title,
            style,
            body,
            data,
            modules,
            entry,
        } = self;
        // An import map lets the scripts stay plain modules, with no bundler.
        let import = |name: &str, source: &str| {
            format!(
                "\"{name}\": \"data:text/javascript;base64,{}\"",
                STANDARD.encode(source)
            )
        };
        let views = VIEWS
            .iter()
            .map(|(name, source)| import(&format!("views/{name}"), source));
        let own = modules.iter().map(|(name, source)| import(name, source));
        let imports = views.chain(own).collect::<Vec<_>>().join(",\n");
        let embed = |(name, bytes): &(&str, &[u8])| {
            let packed = STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6));
            format!("<script type=\"text/plain\" id=\"data-{name}\">{packed}</script>\n")
        };
        let data = data.iter().map(embed).collect::<String>();
        let title = escaped(title);
        format!(
            r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{title}</title>
<link rel="icon" href="{ICON}">
<style>
{STYLE}{style}</style>
</head>
<body>
{body}{data}<script type="importmap">{{"imports": {{
{imports}
}}}}</script>
<script type="module">import "{entry}";</script>
</body>
</html>
"#
        )
    }
}

/// Escapes text for use in HTML.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
