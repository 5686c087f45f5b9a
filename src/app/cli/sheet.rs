//! Writes text into a CSV file so that a spreadsheet does not run it as a formula.

const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// Escapes the name of a file or a maze, by putting `./` in front if it starts like a formula.
pub(super) fn text(name: String) -> String {
    if name.starts_with(FORMULA_STARTS) {
        format!("./{name}")
    } else {
        name
    }
}

/// Escapes a label from the user, by putting `'` in front if it starts like a formula. A number
/// such as `-1` is left as it is.
pub(super) fn label(label: String) -> String {
    if label.starts_with(FORMULA_STARTS) && label.parse::<f64>().is_err() {
        format!("'{label}")
    } else {
        label
    }
}

/// One row of CSV, including the line ending.
pub(super) fn row(cells: &[String]) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells).expect("memory can be written");
    String::from_utf8_lossy(&writer.into_inner().expect("memory can be written")).into_owned()
}
