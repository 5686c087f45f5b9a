//! Scatter plots and line charts.

use super::{Anchor, Face, INK, Picture, Rgb, Shape, Text, WHITE, mix, text_width};
use crate::util::round_to;

/// Okabe and Ito's colours, which people with any colour vision can tell apart, and one grey.
const COLORS: [Rgb; 9] = [
    0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000, 0xf0e442, 0x999999,
];
const SIZE: (f64, f64) = (860.0, 520.0);
const LEFT: f64 = 96.0;
const RIGHT: f64 = 830.0;
const BOTTOM: f64 = 456.0;

#[derive(Default)]
pub(crate) struct Series {
    pub name: String,
    pub points: Vec<(f64, f64)>,
    /// Draw a line through the points, not dots.
    pub is_joined: bool,
    /// Draw the running median through the dots.
    pub has_median: bool,
    /// How far each point's error bar goes either way, if there are any.
    pub error_bars: Vec<f64>,
}

impl Series {
    /// Splits the points from left to right into groups of equal size, and gives each group's median.
    fn medians(&self) -> Vec<(f64, f64)> {
        const MAX_GROUPS: usize = 24;
        let mut points = self.points.clone();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        let groups = (points.len() / 5).min(MAX_GROUPS);
        let median = |group: usize| {
            let group = &points[group * points.len() / groups..(group + 1) * points.len() / groups];
            let mut values: Vec<f64> = group.iter().map(|point| point.1).collect();
            values.sort_by(f64::total_cmp);
            (group[group.len() / 2].0, values[values.len() / 2])
        };
        (0..groups).map(median).collect()
    }
}

pub(crate) struct Chart {
    pub title: String,
    pub x_label: &'static str,
    pub y_label: &'static str,
    pub y_tick: fn(f64) -> String,
    /// The smallest step between ticks, on the x axis and on the y axis.
    pub finest: (f64, f64),
    pub series: Vec<Series>,
}

/// A range of values that begins and ends on a tick.
pub(super) struct Axis {
    pub ticks: Vec<f64>,
    pixels: (f64, f64),
}

impl Axis {
    pub fn new(values: impl Iterator<Item = f64>, finest: f64, pixels: (f64, f64)) -> Self {
        let (low, high) = values
            .map(|v| (v, v))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            .unwrap_or_default();
        let round_steps =
            (-9..12).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
        let step = round_steps
            .into_iter()
            .find(|&step| step >= finest && (high - low) / step <= 8.0)
            .unwrap_or(high - low);
        let first = (low / step + 1e-9).floor() as i64;
        let last = (high / step - 1e-9).ceil() as i64;
        Self {
            ticks: (first..=last.max(first + 1))
                .map(|tick| round_to(tick as f64 * step, 9))
                .collect(),
            pixels,
        }
    }

    pub fn place(&self, value: f64) -> f64 {
        let low = self.ticks[0];
        let high = self.ticks[self.ticks.len() - 1];
        self.pixels.0 + (value - low) / (high - low) * (self.pixels.1 - self.pixels.0)
    }
}

impl Chart {
    pub fn draw(&self) -> Picture {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let (keys, top) = self.place_keys();
        let bar_ends = self
            .series
            .iter()
            .flat_map(|series| series.points.iter().zip(&series.error_bars));
        let bar_ends =
            bar_ends.flat_map(|(point, half_width)| [point.1 - half_width, point.1 + half_width]);
        let x_axis = Axis::new(points().map(|point| point.0), self.finest.0, (LEFT, RIGHT));
        let y_axis = Axis::new(
            points().map(|point| point.1).chain(bar_ends),
            self.finest.1,
            (BOTTOM, top),
        );
        let mut picture = Picture::on_paper(SIZE.0, SIZE.1);
        picture.heading((LEFT, 34.0), 20.0, &self.title, RIGHT - LEFT);
        for (&tick, x) in x_axis.ticks.iter().map(|tick| (tick, x_axis.place(*tick))) {
            picture.line(&[(x, top), (x, BOTTOM)], 0xe3e0d8, 1.0);
            picture.text(
                (x, BOTTOM + 20.0),
                13.0,
                Anchor::Middle,
                INK,
                &tick.to_string(),
            );
        }
        for (&tick, y) in y_axis.ticks.iter().map(|tick| (tick, y_axis.place(*tick))) {
            picture.line(&[(LEFT, y), (RIGHT, y)], 0xe3e0d8, 1.0);
            picture.text(
                (LEFT - 8.0, y + 4.0),
                13.0,
                Anchor::End,
                INK,
                &(self.y_tick)(tick),
            );
        }
        picture.text(
            ((LEFT + RIGHT) / 2.0, BOTTOM + 46.0),
            14.0,
            Anchor::Middle,
            INK,
            self.x_label,
        );
        let at = (24.0, (top + BOTTOM) / 2.0);
        let text = self.y_label.to_owned();
        picture.add(Shape::Text(Text {
            at,
            size: 14.0,
            anchor: Anchor::Middle,
            face: Face::Sideways,
            color: INK,
            text,
        }));

        for ((series, &color), (key_x, key_y)) in
            self.series.iter().zip(COLORS.iter().cycle()).zip(keys)
        {
            let placed: Vec<_> = series
                .points
                .iter()
                .map(|&(x, y)| (x_axis.place(x), y_axis.place(y)))
                .collect();
            if series.is_joined {
                picture.line(&placed, color, 2.0);
            } else {
                let (radius, opacity) = if placed.len() > 50 {
                    (2.2, 0.45)
                } else {
                    (4.5, 1.0)
                };
                for &centre in &placed {
                    picture.add(Shape::Disc {
                        centre,
                        radius,
                        color,
                        opacity,
                    });
                }
            }
            for ((&(_, value), &(x, y)), half_width) in
                series.points.iter().zip(&placed).zip(&series.error_bars)
            {
                picture.line(
                    &[value - half_width, value + half_width].map(|end| (x, y_axis.place(end))),
                    color,
                    1.4,
                );
                picture.circle((x, y), 3.5, color);
            }
            picture.circle((key_x + 5.0, key_y), 5.0, color);
            picture.text(
                (key_x + 15.0, key_y + 5.0),
                14.0,
                Anchor::Start,
                INK,
                &series.name,
            );
        }
        // The median lines are drawn last, so that no dots cover them.
        for (series, &color) in self
            .series
            .iter()
            .zip(COLORS.iter().cycle())
            .filter(|(series, _)| series.has_median)
        {
            let line: Vec<_> = series
                .medians()
                .iter()
                .map(|&(x, y)| (x_axis.place(x), y_axis.place(y)))
                .collect();
            if line.len() > 1 {
                picture.line(&line, WHITE, 5.0);
                picture.line(&line, mix(color, INK, 0.3), 2.5);
            }
        }
        picture
    }

    /// The position of each entry of the legend, and the y at which the plot can begin below it.
    fn place_keys(&self) -> (Vec<(f64, f64)>, f64) {
        let mut x = LEFT;
        let mut y = 59.0;
        let place = |series: &Series| {
            let room = 32.0 + text_width(&series.name, 14.0);
            if x + room > SIZE.0 && x > LEFT {
                x = LEFT;
                y += 20.0;
            }
            x += room;
            (x - room, y)
        };
        (self.series.iter().map(place).collect(), y + 25.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_line_ignores_stray_dots() {
        let height = |x: u32| {
            if x.is_multiple_of(5) {
                1e6
            } else {
                f64::from(x / 5)
            }
        };
        let points = (0..15).rev().map(|x| (f64::from(x), height(x))).collect();
        assert_eq!(
            Series {
                points,
                ..Series::default()
            }
            .medians(),
            [(2.0, 0.0), (7.0, 1.0), (12.0, 2.0)]
        );
    }
}
