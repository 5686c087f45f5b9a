//! Finds the outline of a maze, and the openings in it.
//!
//! A ball that is too large for the corridors is rolled round the walls. What it can touch is the
//! outside, and an opening is where the outside meets the floor within.

use super::components::{Component, Components, Connectivity};
use super::walls::Walls;
use crate::board::{Grid, Point, Region, Size};
use crate::maze::{Tile, grow_walls};

/// The radius of the ball, in corridors, and of a larger one for a maze with wide openings.
const BALL_RADIUS: f64 = 2.0;
const LARGE_BALL_RADIUS: f64 = 5.0;
/// The ball rolls on a coarser grid, on which a corridor is at least this many cells wide.
const CELLS_IN_A_CORRIDOR: u16 = 8;
/// Walls with more openings than this are not the outline of a maze.
const MAX_OPENINGS: usize = 8;

pub(super) struct Outline {
    pub bounds: Region,
    /// The walls, and white stones on all the floor outside them.
    pub tiles: Grid<Tile>,
    /// The middle of each opening, from the top down.
    pub openings: Vec<Point>,
    /// Whether there are two openings, and the floor joins them.
    has_way_through: bool,
}

impl Outline {
    pub fn find(walls: &Walls) -> Option<Self> {
        let main = walls.main()?.bounds;
        let large = chosen(walls, |_| true);
        let overlapping = overlapping(walls, main, &large);
        let unframed =
            self::overlapping(walls, main, &chosen(walls, |piece| !walls.is_frame(piece)));
        // A frame round the page has no opening, and what is inside it may have. The two halves of
        // a maze nearly always overlap, and a line under a title does not.
        let has_openings = |outline: &Self| !outline.openings.is_empty();
        let mut found = Self::round(walls, &overlapping);
        if unframed != overlapping && !found.as_ref().is_some_and(has_openings) {
            found = Self::round(walls, &unframed).or(found);
        }
        let is_doubtful = |outline: &Self| has_openings(outline) && !outline.has_way_through;
        if large != overlapping && found.as_ref().is_none_or(is_doubtful) {
            let whole = Self::round(walls, &large);
            found = match found {
                Some(found) => whole.filter(|whole| whole.has_way_through).or(Some(found)),
                None => whole,
            };
        }
        found
    }

    pub fn is_outside(&self, point: Point) -> bool {
        self.tiles[point] == Tile::WHITE
    }

    /// A ball that gets through a wide opening finds another in each corridor behind it.
    fn round(walls: &Walls, is_chosen: &[bool]) -> Option<Self> {
        let outline = Self::by_ball(walls, is_chosen, BALL_RADIUS)?;
        let wider = (outline.openings.len() > 2)
            .then(|| Self::by_ball(walls, is_chosen, LARGE_BALL_RADIUS));
        wider
            .flatten()
            .filter(|wider| wider.has_way_through)
            .or(Some(outline))
    }

    /// The outline of the chosen pieces, if they are much of the drawing and enclose some floor.
    fn by_ball(walls: &Walls, is_chosen: &[bool], radius: f64) -> Option<Self> {
        let pieces =
            || (walls.pieces.list.iter().zip(is_chosen)).filter(|(_, is_chosen)| **is_chosen);
        let bounds = pieces()
            .map(|(piece, _)| piece.bounds)
            .reduce(Region::joined)?;
        let length: u64 = pieces().map(|(piece, _)| u64::from(piece.runs)).sum();
        if 3 * length < walls.length() {
            return None;
        }
        let (tiles, rim) = close_outside(walls, is_chosen, bounds, radius);
        let floor = Components::of(&tiles, |tile| tile.is_open(), Connectivity::Four);
        let floor_area: u64 = floor.list.iter().map(|part| u64::from(part.area)).sum();
        let area_at = |point| {
            floor
                .label_at(point)
                .map_or(0, |label| u64::from(floor.list[label].area))
        };

        // The ball leaves small pockets in the notches of an outline.
        let corridor = usize::from(walls.corridor);
        let pocket_area = 2 * corridor.pow(2) as u64;
        let mut mouths = rim;
        mouths.retain(|&point| area_at(point) > pocket_area);
        let size = bounds.size();
        let perimeter = 2 * (usize::from(size.width) + usize::from(size.height));
        if 5 * mouths.len() > perimeter || 12 * floor_area < size.area() as u64 {
            return None;
        }
        let openings = grouped(mouths, walls.corridor)?;
        let mut openings: Vec<Point> = (openings.iter())
            .filter(|points| 4 * points.len() >= corridor)
            .map(|points| middle(points))
            .filter(|&point| 50 * area_at(point) >= floor_area)
            .collect();
        openings.sort_by_key(|point| (point.y, point.x));
        Some(Self {
            bounds,
            tiles,
            has_way_through: matches!(openings[..], [one, other] if floor.label_at(one) == floor.label_at(other)),
            openings,
        })
    }
}

/// For each piece, whether it is large and wanted.
fn chosen(walls: &Walls, is_wanted: impl Fn(&Component) -> bool) -> Vec<bool> {
    let pieces = walls.pieces.list.iter();
    pieces
        .map(|piece| walls.is_large(piece) && is_wanted(piece))
        .collect()
}

/// Of the allowed pieces, those that overlap `bounds`, those that overlap these, and so on.
fn overlapping(walls: &Walls, mut bounds: Region, is_allowed: &[bool]) -> Vec<bool> {
    let mut is_chosen = vec![false; is_allowed.len()];
    loop {
        let before = bounds;
        for (label, piece) in walls.pieces.list.iter().enumerate() {
            if is_allowed[label] && piece.bounds.overlaps(bounds) {
                is_chosen[label] = true;
                bounds = bounds.joined(piece.bounds);
            }
        }
        if bounds == before {
            return is_chosen;
        }
    }
}

/// Returns the tiles with the outside closed, and the open points that are next to it.
fn close_outside(
    walls: &Walls,
    is_chosen: &[bool],
    bounds: Region,
    radius: f64,
) -> (Grid<Tile>, Vec<Point>) {
    let cell = (walls.corridor / CELLS_IN_A_CORRIDOR).max(1);
    let radius = radius * f64::from(walls.corridor) / f64::from(cell) + 0.5;
    // The ball must be able to roll round a maze that reaches the edge of the picture.
    let padding = radius as u16 + 1;
    let cells = |pixels: u16| pixels.div_ceil(cell) + 2 * padding;
    let coarse_size = Size::new(cells(bounds.size().width), cells(bounds.size().height));
    let coarse = |point: Point| {
        let Point { x, y } = bounds.top_left;
        Point::new(
            (point.x - x) / cell + padding,
            (point.y - y) / cell + padding,
        )
    };
    let mut obstacles = Grid::filled(coarse_size, Tile::OPEN);
    for (run, _) in walls.pieces.runs().filter(|&(_, label)| is_chosen[label]) {
        let first = coarse(run.first());
        let last = coarse(Point::new(run.columns.end - 1, run.y));
        obstacles.row_mut(first.y)[first.x.into()..=last.x.into()].fill(Tile::BLACK);
    }
    let swept = swept_by_ball(obstacles, radius);

    let mut tiles = walls
        .tiles
        .map(|&tile| if tile.is_open() { Tile::WHITE } else { tile });
    let mut rim = Vec::new();
    for at in coarse_size.points().filter(|&at| swept[at].is_open()) {
        let (Some(x), Some(y)) = (at.x.checked_sub(padding), at.y.checked_sub(padding)) else {
            continue;
        };
        let corner = Point::new(bounds.top_left.x + x * cell, bounds.top_left.y + y * cell);
        let is_swept = |next: Point| swept.get(next).is_some_and(|tile| !tile.is_open());
        let is_on_rim = at.beside().into_iter().any(is_swept);
        for offset in Size::square(cell).points() {
            let point = corner.offset(offset.x as i16, offset.y as i16);
            if bounds.contains(point) && walls.tiles[point].is_open() {
                tiles[point] = Tile::OPEN;
                rim.extend(is_on_rim.then_some(point));
            }
        }
    }
    // The coarse grid leaves a sliver of floor along the outer walls, by which a path could go
    // round. So the outside spreads over the floor by two more cells.
    let is_by_outside = |tiles: &Grid<Tile>, point: Point| {
        let is_outside = |next| tiles.get(next).is_none_or(|&tile| tile == Tile::WHITE);
        point.beside().into_iter().any(is_outside)
    };
    rim.retain(|&point| is_by_outside(&tiles, point));
    for _ in 0..2 * (cell - 1) {
        rim.iter().for_each(|&point| tiles[point] = Tile::WHITE);
        rim = rim.iter().flat_map(|point| point.beside()).collect();
        rim.retain(|&point| tiles.get(point).is_some_and(|tile| tile.is_open()));
        rim.sort_unstable();
        rim.dedup();
    }
    (tiles, rim)
}

/// Closes each point that a ball can cover as it rolls from the top left corner.
fn swept_by_ball(mut obstacles: Grid<Tile>, radius: f64) -> Grid<Tile> {
    grow_walls(&mut obstacles, radius);
    let centres = Components::of(&obstacles, |tile| tile.is_open(), Connectivity::Four);
    let mut swept = Grid::filled(obstacles.size(), Tile::OPEN);
    for (run, _) in centres.runs().filter(|&(_, label)| label == 0) {
        run.fill(&mut swept, Tile::WHITE);
    }
    grow_walls(&mut swept, radius);
    swept
}

/// Groups the points that are less than a corridor apart, so that an arrow in an opening does not
/// make it two. Returns `None` if there are too many groups.
fn grouped(mut points: Vec<Point>, corridor: u16) -> Option<Vec<Vec<Point>>> {
    let reach = (0.75 * f64::from(corridor)).max(1.5);
    let mut groups = Vec::new();
    while let Some(first) = points.pop() {
        if groups.len() == MAX_OPENINGS {
            return None;
        }
        let mut group = vec![first];
        let mut next = 0;
        while let Some(&from) = group.get(next) {
            group.extend(points.extract_if(.., |point| point.distance(from) <= reach));
            next += 1;
        }
        groups.push(group);
    }
    Some(groups)
}

/// The point that is nearest to the centre of the points' bounding box.
pub(super) fn middle(points: &[Point]) -> Point {
    let centre = Region::round(points.iter().copied())
        .map(Region::centre)
        .unwrap_or_default();
    let nearest = (points.iter()).min_by(|a, b| a.distance(centre).total_cmp(&b.distance(centre)));
    nearest.copied().unwrap_or(centre)
}
