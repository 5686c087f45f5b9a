//! Text in a CSV file.

/// A file's or a maze's name, kept from being run as a formula by a spreadsheet.
pub(super) fn text(name: String) -> String {
    if name.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("./{name}") } else { name }
}
