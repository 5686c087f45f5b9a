//! A scene as the JSON that `views/board.js` draws. A point is sent as its index, row by row.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::PayloadBuilder;
use crate::game::Shape;
use crate::maze::End;
use crate::render::picture::{MAX_LINES, terrain_color};
use crate::render::terrain::{Terrain, cost_range};
use crate::render::{Mark, Scene};

impl PayloadBuilder {
    pub fn board(&mut self, scene: &Scene) -> Value {
        let size = scene.size;
        let is_large = size.width.max(size.height) > MAX_LINES;
        let mut stones = Vec::new();
        let mut costs = Vec::new();
        let mut marks = Vec::new();
        let mut terrain = BTreeMap::new();
        let mut ranges = BTreeMap::new();
        for (index, point) in size.points().enumerate() {
            let cell = scene.cell(point);
            stones.push(cell.stone.map_or(0, |color| 1 + color.index() as u8));
            costs.push(cell.terrain.map_or(0, |terrain| terrain.shade));
            if let Some(Terrain {
                shade, float_cost, ..
            }) = cell.terrain
            {
                terrain.entry(shade).or_insert_with(|| terrain_color(shade));
                if let Some(cost) = float_cost {
                    let (low, high) = ranges.entry(shade).or_insert((cost, cost));
                    (*low, *high) = (cost.min(*low), cost.max(*high));
                }
            }
            let label = (!is_large)
                .then(|| scene.label(point))
                .flatten()
                .map(|text| {
                    (
                        if cell.mark == Some(Mark::End(End::Goal)) {
                            "goal"
                        } else {
                            "label"
                        },
                        text,
                    )
                });
            if let Some((kind, text)) = label.or(cell.mark.and_then(mark)) {
                marks.push(json!({"point": index, "kind": kind, "text": text}));
            }
        }
        let labelled = if is_large {
            (0, 0)
        } else {
            (size.width, size.height)
        };
        let points_where = |is_wanted: &dyn Fn(_) -> bool| -> Vec<usize> {
            let points = size.points().take_while(|_| !is_large);
            points
                .filter(|&point| is_wanted(point))
                .map(|point| size.index(point))
                .collect()
        };
        json!({
            "width": size.width,
            "height": size.height,
            "shape": match scene.shape {
                _ if is_large => "pixels",
                Shape::Goban => "goban",
                Shape::Squares => "squares",
                Shape::TicTacToe => "noughts",
                Shape::Hexagon => "hexagon",
            },
            "hasLetters": size.has_letters(),
            "columns": (0..labelled.0).map(|x| scene.column_label(x).unwrap_or_default()).collect::<Vec<_>>(),
            "rows": (0..labelled.1).map(|y| scene.row_label(y)).collect::<Vec<_>>(),
            "stars": points_where(&|point| scene.is_star_point(point)),
            "missing": points_where(&|point| !scene.shape.has(point)),
            "stones": self.pack(stones),
            "costs": self.pack(costs),
            "terrain": terrain,
            "floatCosts": BTreeMap::from_iter(ranges.into_iter().map(|(shade, (low, high))| (shade, cost_range(low, high)))),
            "marks": marks,
            "footnote": scene.footnote(),
        })
    }
}

/// A search's marks are left out, since the page works those out for each step.
fn mark(mark: Mark) -> Option<(&'static str, String)> {
    let plain = |kind| Some((kind, String::new()));
    match mark {
        Mark::End(end) => Some((end.name(), end.mark().to_string())),
        Mark::Number(number) => Some(("label", number.to_string())),
        Mark::Owner(color) => plain(color.name()),
        Mark::LastMove => plain("last"),
        Mark::Captured | Mark::Dead | Mark::Cross => plain("cross"),
        Mark::Target => Some(("label", "▲".to_owned())),
        Mark::Path | Mark::Frontier | Mark::Picked | Mark::Legal | Mark::Share(..) => None,
    }
}
