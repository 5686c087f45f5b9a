//! Ratings with their intervals, a row for each player.

use super::chart::Axis;
use super::{Anchor, INK, Picture, Rgb, text_width};

const BLUE: Rgb = 0x0072b2;
const ROW: f64 = 34.0;
const TOP: f64 = 58.0;
const PLOT_WIDTH: f64 = 560.0;

pub(crate) struct Row {
    pub name: String,
    /// The lower end of the interval, the rating, and the upper end.
    pub elo: [f64; 3],
}

pub(crate) fn draw(title: &str, caption: &str, rows: &[Row]) -> Picture {
    let left = 44.0
        + rows
            .iter()
            .map(|row| text_width(&row.name, 14.0))
            .fold(0.0, f64::max);
    let right = left + PLOT_WIDTH;
    let bottom = TOP + ROW * rows.len() as f64;
    let axis = Axis::new(rows.iter().flat_map(|row| row.elo), 10.0, (left, right));
    let mut picture = Picture::on_paper(right + 84.0, bottom + 66.0);
    picture.heading((24.0, 34.0), 20.0, title, right);
    for &tick in &axis.ticks {
        let x = axis.place(tick);
        picture.line(&[(x, TOP), (x, bottom)], 0xe3e0d8, 1.0);
        picture.text(
            (x, bottom + 20.0),
            13.0,
            Anchor::Middle,
            INK,
            &tick.to_string(),
        );
    }
    picture.text(
        ((left + right) / 2.0, bottom + 46.0),
        14.0,
        Anchor::Middle,
        INK,
        caption,
    );
    for (index, Row { name, elo }) in rows.iter().enumerate() {
        let y = TOP + ROW * (index as f64 + 0.5);
        let [low, middle, high] = elo.map(|elo| axis.place(elo));
        picture.text((left - 16.0, y + 5.0), 14.0, Anchor::End, INK, name);
        picture.line(&[(low, y), (high, y)], BLUE, 2.5);
        picture.circle((middle, y), 5.0, BLUE);
        picture.text(
            (right + 60.0, y + 5.0),
            14.0,
            Anchor::End,
            INK,
            &format!("{}", elo[1].round() + 0.0),
        );
    }
    picture
}
