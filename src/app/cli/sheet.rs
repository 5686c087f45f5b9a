//! Text in a CSV file.

const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// A file's or a maze's name, kept from being run as a formula by a spreadsheet.
pub(super) fn text(name: String) -> String {
    if name.starts_with(FORMULA_STARTS) {
        format!("./{name}")
    } else {
        name
    }
}

/// Somebody's own label, kept from being run as a formula. A number stays one.
pub(super) fn label(label: String) -> String {
    if label.starts_with(FORMULA_STARTS) && label.parse::<f64>().is_err() {
        format!("'{label}")
    } else {
        label
    }
}

/// One line, with its end.
pub(super) fn row(cells: &[String]) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells).expect("memory can be written");
    String::from_utf8_lossy(&writer.into_inner().expect("memory can be written")).into_owned()
}
