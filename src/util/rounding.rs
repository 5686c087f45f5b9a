//! Rounding a figure that is to be shown or stored.

/// Rounds to this many decimals, at most nine. Adding zero keeps a small negative value from
/// printing as `-0`.
pub(crate) fn round_to(value: f64, decimals: u32) -> f64 {
    let scale = f64::from(10_u32.pow(decimals));
    (value * scale).round() / scale + 0.0
}

/// Rounds to this many significant figures, at least one.
pub(crate) fn round_to_figures(value: f64, figures: usize) -> f64 {
    format!("{value:.*e}", figures - 1).parse().unwrap_or(value)
}
