//! Makes the walls thicker (obstacle inflation), so that a round robot fits along any path that a
//! single point can follow.

use super::{Draft, End, Radius, Tile};
use crate::board::Grid;
use crate::util::{InputError, round_to};

impl Draft {
    /// Puts a white stone on each point that is within the radius of a wall.
    pub(super) fn keep_clear(&mut self, radius: Radius) -> Result<(), InputError> {
        let points = match (radius, self.resolution) {
            (Radius::Points(points), _) => points,
            (Radius::Metres(metres), Some(resolution)) => metres / resolution.metres(1.0),
            (Radius::Metres(_), None) => {
                return Err(InputError::new(
                    "this maze has no scale, so the radius cannot be in metres",
                )
                .remedy_with_options("give {radius} in points"));
            }
        };
        grow_walls(&mut self.tiles, points);
        let mut reach = format!("within {} of a wall", round_to(points, 3));
        match radius {
            Radius::Metres(metres) => reach = format!("within {metres} m of a wall"),
            Radius::Points(_) if self.resolution.is_some() && points > 0.0 && points < 1.0 => {
                let warning =
                    InputError::new(format!("a radius of {points} pixels closes nothing"));
                self.warnings
                    .push(warning.remedy(format!("for metres, write {points}m")));
            }
            Radius::Points(_) => {}
        }
        self.read_as.push(format!("points {reach} closed"));

        let goals = self
            .goals()
            .into_iter()
            .filter(|&goal| self.tiles[goal].is_open());
        self.set_goals(goals.collect());
        for &end in End::ALL {
            if let Ok(point) = self.ends[end as usize]
                && !self.tiles[point].is_open()
            {
                let name = self.tiles.size().name(point);
                return Err(InputError::new(format!("the {end}, {name}, is {reach}"))
                    .remedy_with_options(format!("move it with {{{end}}}, or lower {{radius}}")));
            }
        }
        Ok(())
    }
}

/// Closes every point within `radius` of a wall. It makes one pass over the columns and one over
/// the rows, so the time does not depend on the radius.
pub(crate) fn grow_walls(tiles: &mut Grid<Tile>, radius: f64) {
    const NO_WALL: u16 = u16::MAX;
    let size = tiles.size();
    // For each point, the distance to the nearest wall in its column.
    let mut vertical_distance =
        Grid::from_fn(
            size,
            |point| if tiles[point].is_open() { NO_WALL } else { 0 },
        );
    let down = (1..size.height).map(|y| (y - 1, y));
    let up = (1..size.height).map(|y| (y, y - 1));
    for (from, to) in down.chain(up.rev()) {
        let before = vertical_distance.row(from).to_vec();
        for (rows, before) in vertical_distance.row_mut(to).iter_mut().zip(before) {
            *rows = before.saturating_add(1).min(*rows);
        }
    }

    // `spans[n]` is how many points of a row are closed by a wall `n` rows away, counted from the
    // wall's column to one side. The 1e-6 allows for rounding: 0.3 m at 0.1 m a pixel comes out as
    // just under 3.
    let spans: Vec<u32> = (0..size.height)
        .map(|rows| radius * radius + 1e-6 - f64::from(rows).powi(2))
        .map(|rest| {
            if rest < 0.0 {
                0
            } else {
                (rest.sqrt() + 1.0) as u32
            }
        })
        .collect();
    let columns = 0..usize::from(size.width);
    for y in 0..size.height {
        let row = tiles.row_mut(y);
        let vertical_distance = vertical_distance.row(y);
        let mut sweep = |columns: &mut dyn Iterator<Item = usize>| {
            let mut still_to_close = 0_u32;
            for x in columns {
                still_to_close = still_to_close
                    .saturating_sub(1)
                    .max(*spans.get(usize::from(vertical_distance[x])).unwrap_or(&0));
                if still_to_close > 0 && row[x].is_open() {
                    row[x] = Tile::WHITE;
                }
            }
        };
        sweep(&mut columns.clone());
        sweep(&mut columns.clone().rev());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Point, Size};
    use crate::util::random;

    #[test]
    fn walls_grow_as_by_measuring_every_pair() {
        let mut rng = random::seeded(3);
        for radius in [0.0, 1.0, 1.5, 2.0, 2.3, 5.0, 40.0].repeat(20) {
            let side = |rng: &mut _| 1 + random::below(rng, 20) as u16;
            let size = Size::new(side(&mut rng), side(&mut rng));
            let walls: Vec<Point> = size
                .points()
                .filter(|_| random::below(&mut rng, 50) == 0)
                .collect();
            let mut tiles = Grid::filled(size, Tile::OPEN);
            walls.iter().for_each(|&wall| tiles[wall] = Tile::BLACK);
            grow_walls(&mut tiles, radius);
            for (point, tile) in tiles.iter() {
                let is_far = |wall: &Point| {
                    f64::hypot(
                        point.x.abs_diff(wall.x).into(),
                        point.y.abs_diff(wall.y).into(),
                    ) > radius
                };
                assert_eq!(
                    tile.is_open(),
                    walls.iter().all(is_far),
                    "{point} at {radius}"
                );
            }
        }
    }
}
