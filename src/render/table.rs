//! Tables, and the way that numbers are written in them.

use comfy_table::{CellAlignment, presets};

use crate::util::{round_to, round_to_figures};

/// Lays out a table, the headings first. A heading that starts with `>` marks a column of
/// numbers, which is aligned to the right.
pub(crate) fn layout(
    headings: &[impl AsRef<str>],
    rows: impl IntoIterator<Item = Vec<String>>,
) -> Vec<String> {
    let mut table = comfy_table::Table::new();
    table.load_style(presets::NOTHING);
    table.set_header(
        headings
            .iter()
            .map(|heading| heading.as_ref().trim_start_matches('>')),
    );
    table.add_rows(rows);
    for (column, heading) in table.column_iter_mut().zip(headings) {
        column.set_padding((0, 2));
        if heading.as_ref().starts_with('>') {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table
        .lines()
        .map(|line| line.trim_end().to_owned())
        .collect()
}

/// A time to three significant digits, in the unit that suits it.
pub(crate) fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")];
    let (scale, unit) = units
        .into_iter()
        .find(|unit| seconds >= unit.0 * 0.9995)
        .unwrap_or(units[3]);
    let value = seconds / scale;
    let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
    format!("{value:.decimals$} {unit}")
}

/// A count with commas between the thousands.
pub(crate) fn count(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", count(thousands), number % 1000),
    }
}

/// A count and its noun: "1 move", "2 moves".
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        count(number),
        if number == 1 { "" } else { "s" }
    )
}

/// A cost: whole if it is whole, else to two decimals. A very small or large one is shown to three
/// significant figures.
pub(crate) fn cost(cost: f64) -> String {
    match cost {
        0.0 => "0".to_owned(),
        _ if !(0.1..1e15).contains(&cost.abs()) => significant(cost),
        _ if cost.fract() == 0.0 => format!("{cost}"),
        _ => format!("{cost:.2}"),
    }
}

/// Like [`rounded`], for a cost or an estimate, which may be of any size. Where that would hide a small
/// one or spell out a huge one, it has three significant figures.
pub(crate) fn rounded_cost(value: f64, decimals: u32) -> String {
    let least = 0.1_f64.powi(decimals as i32 - 2).min(0.1);
    match (least..1e15).contains(&value.abs()) {
        true => rounded(value, decimals),
        false => significant(value),
    }
}

/// A number to three significant figures, with an exponent only if it would be long without.
pub(crate) fn significant(value: f64) -> String {
    let rounded = round_to_figures(value, 3);
    match rounded.abs() {
        0.0 | 1e-4..1e7 => rounded.to_string(),
        _ => format!("{rounded:e}"),
    }
}

/// A number rounded to `decimals` places, with no zeros on the end.
pub(crate) fn rounded(value: f64, decimals: u32) -> String {
    round_to(value, decimals).to_string()
}

pub(crate) fn percent(fraction: f64) -> String {
    let decimals = if fraction > 0.0 && fraction < 0.001 {
        3
    } else {
        1
    };
    format!("{:.decimals$} %", 100.0 * fraction)
}

/// How far a cost is over the optimum.
pub(crate) fn excess(fraction: Option<f64>) -> String {
    match fraction {
        None => "-".to_owned(),
        Some(0.0) => "0".to_owned(),
        Some(fraction @ ..0.0) => format!("-{}", percent(-fraction)),
        Some(fraction) => format!("+{}", percent(fraction)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_read_well() {
        let times = [4e-7, 0.000_999_9, 0.012_34, 75.0].map(duration);
        assert_eq!(times, ["400 ns", "1.00 ms", "12.3 ms", "75.0 s"]);
        assert_eq!([7, 1_002_003].map(count), ["7", "1,002,003"]);
        assert_eq!([7.0, 7.414].map(cost), ["7", "7.41"]);
    }
}
