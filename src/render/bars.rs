//! A bar chart of scores, in characters.

/// Draws bars that go up or down from an axis, with `rows` rows each way. The scale is at the left,
/// and the first and last move numbers are below. Win rates are given as percentage points above 50.
pub(crate) fn chart(
    scores: &[f64],
    are_win_rates: bool,
    width: usize,
    rows: usize,
    is_ascii: bool,
) -> Vec<String> {
    let widest = scores
        .iter()
        .fold(1.0, |limit: f64, score| limit.max(score.abs()))
        .ceil();
    let limit = if are_win_rates { 50.0 } else { widest };
    let tick = |score: f64| match score {
        _ if are_win_rates => format!("{} %", 50.0 + score),
        0.0 => "0".to_owned(),
        _ => format!("{score:+}"),
    };
    let margin = tick(limit).len() + 1;
    let columns = width
        .saturating_sub(margin)
        .clamp(1, 3 * scores.len().max(1));
    let height = |column: usize| {
        let score = scores.get(
            ((column + 1) * scores.len())
                .div_ceil(columns)
                .wrapping_sub(1),
        );
        score.map_or(0.0, |score| score / limit * rows as f64)
    };
    let [full, rising, hanging, axis] = if is_ascii {
        ['#', '.', '\'', '-']
    } else {
        ['█', '▄', '▀', '─']
    };
    let row = |label: String, sign: f64, level: usize| {
        let glyph = |column| match sign * height(column) - level as f64 {
            0.75.. => full,
            0.25.. => [rising, hanging][usize::from(sign < 0.0)],
            _ => ' ',
        };
        format!(
            "{label:>0$} {1}",
            margin - 1,
            (0..columns).map(glyph).collect::<String>()
        )
    };
    let label = |sign: f64, level| {
        if level + 1 == rows {
            tick(sign * limit)
        } else {
            String::new()
        }
    };
    let mut lines: Vec<String> = (0..rows)
        .rev()
        .map(|level| row(label(1.0, level), 1.0, level))
        .collect();
    lines.push(format!(
        "{:>1$} {2}",
        tick(0.0),
        margin - 1,
        axis.to_string().repeat(columns)
    ));
    lines.extend((0..rows).map(|level| row(label(-1.0, level), -1.0, level)));
    lines.push(format!("{:margin$}1{:>2$}", "", scores.len(), columns - 1));
    lines
}

#[cfg(test)]
mod tests {
    #[test]
    fn bars_rise_for_black_and_hang_for_white() {
        let expected = ["+4 #  ", "   #. ", " 0 ---", "     #", "-4    ", "   1 3"];
        assert_eq!(super::chart(&[4.0, 1.0, -2.0], false, 6, 2, true), expected);
        assert_eq!(
            super::chart(&[44.0], true, 7, 1, true)[..3],
            ["100 % #", " 50 % -", "  0 %  "]
        );
    }
}
