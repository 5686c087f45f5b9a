//! The walls of a picture as connected pieces: which are large, how thick they are, and how far
//! apart.

use std::cmp::Reverse;

use super::components::{Component, Components, Connectivity};
use crate::board::{Grid, Point, Region};
use crate::maze::{Tile, grow_walls};

/// A piece is small, like a letter or a speck, if the main piece is this many times as long.
const SMALL_FACTOR: u16 = 5;
/// A row crosses a piece of a maze more often than this, on average.
const MIN_CROSSINGS: u32 = 3;

pub(super) struct Walls {
    pub tiles: Grid<Tile>,
    pub pieces: Components,
    /// The label of the piece with the most line in it, which is taken for part of the maze.
    main: Option<usize>,
    /// The width of a corridor, in pixels.
    pub corridor: u16,
    thickness: u16,
}

impl Walls {
    pub fn new(tiles: Grid<Tile>) -> Self {
        let pieces = Components::of(&tiles, |tile| !tile.is_open(), Connectivity::Eight);
        let main =
            (0..pieces.list.len()).max_by_key(|&label| likeness_to_a_maze(&pieces.list[label]));
        let mut walls = Self {
            tiles,
            pieces,
            main,
            corridor: 1,
            thickness: 1,
        };
        walls.measure();
        walls
    }

    pub fn main(&self) -> Option<&Component> {
        self.main.map(|label| &self.pieces.list[label])
    }

    pub fn is_large(&self, piece: &Component) -> bool {
        (self.main()).is_some_and(|main| piece.extent() >= main.extent() / SMALL_FACTOR)
    }

    /// Whether a piece goes round the main one.
    pub fn is_frame(&self, piece: &Component) -> bool {
        (self.main())
            .is_some_and(|main| piece.bounds != main.bounds && piece.bounds.covers(main.bounds))
    }

    /// The length of line in the large pieces, in runs.
    pub fn length(&self) -> u64 {
        let large = self.pieces.list.iter().filter(|piece| self.is_large(piece));
        large.map(|piece| u64::from(piece.runs)).sum()
    }

    pub fn area(&self) -> u64 {
        self.pieces
            .list
            .iter()
            .map(|piece| u64::from(piece.area))
            .sum()
    }

    /// The number of pieces within these bounds that are as long as a corridor is wide.
    pub fn count_within(&self, bounds: Region, corridor: u16) -> usize {
        let pieces = self.pieces.list.iter();
        pieces
            .filter(|piece| piece.extent() >= corridor && bounds.covers(piece.bounds))
            .count()
    }

    /// A row crosses some corridors and runs along others, so the corridors' width is that of the
    /// narrower gaps. Each gap counts by its width, so that the nicks in a rough edge count little.
    fn measure(&mut self) {
        let mut gaps = vec![0; usize::from(self.tiles.size().width) + 1];
        let mut widths = gaps.clone();
        let mut before = None;
        for (run, label) in self.pieces.runs() {
            let piece = &self.pieces.list[label];
            if !self.is_large(piece) || self.is_frame(piece) {
                continue;
            }
            widths[run.columns.len()] += 1;
            if let Some(before) = before.replace(run).filter(|before| before.y == run.y) {
                let gap = run.columns.start - before.columns.end;
                gaps[usize::from(gap)] += u64::from(gap);
            }
        }
        self.corridor = percentile(&gaps, 12).max(1);
        self.thickness = percentile(&widths, 50);
    }

    pub fn touches_the_edge(&self, piece: &Component) -> bool {
        let size = self.tiles.size();
        let Region {
            top_left,
            bottom_right,
        } = piece.bounds;
        top_left.x.min(top_left.y) == 0
            || bottom_right.x + 1 == size.width
            || bottom_right.y + 1 == size.height
    }

    /// The likeliest mazes that lie clear of the picture's edge, each without its surroundings, such
    /// as the table under a page or the bars of a window.
    pub fn cropped_mazes(&self) -> impl Iterator<Item = Self> {
        let size = self.tiles.size();
        let is_maze = |piece: &&Component| {
            let bounds = piece.bounds.size();
            !self.touches_the_edge(piece)
                && bounds.width.min(bounds.height) > size.width.min(size.height) / 8
                && piece.runs > MIN_CROSSINGS * u32::from(bounds.height)
        };
        let mut likely: Vec<&Component> = self.pieces.list.iter().filter(is_maze).collect();
        likely.sort_by_key(|piece| Reverse(likeness_to_a_maze(piece)));
        likely.into_iter().take(2).map(|maze| {
            let mut tiles = self.tiles.clone();
            for (run, label) in self.pieces.runs() {
                let piece = &self.pieces.list[label];
                if self.touches_the_edge(piece) || !piece.bounds.overlaps(maze.bounds) {
                    run.fill(&mut tiles, Tile::OPEN);
                }
            }
            Self::new(tiles)
        })
    }

    /// The walls made thicker on each side by this many pixels.
    pub fn thickened(&self, radius: u16) -> Self {
        let mut tiles = self.tiles.clone();
        grow_walls(&mut tiles, radius.into());
        Self::new(tiles.map(|&tile| if tile.is_open() { tile } else { Tile::BLACK }))
    }

    /// Removes the specks, and fills the cracks, that are far narrower than a corridor.
    pub fn tidied(mut self) -> Self {
        let widest_speck = self.corridor / 4;
        if widest_speck == 0 {
            return self;
        }
        self.erase(|piece| piece.extent() <= widest_speck);
        // The doors of a floor plan are narrow beside its rooms, but not beside its walls.
        fill_cracks(&mut self.tiles, widest_speck.min(self.thickness));
        Self::new(self.tiles)
    }

    pub fn without(mut self, is_unwanted: impl Fn(&Component) -> bool) -> Self {
        if !self.pieces.list.iter().any(&is_unwanted) {
            return self;
        }
        self.erase(is_unwanted);
        Self::new(self.tiles)
    }

    /// Changes only the tiles; `Walls::new` brings the rest up to date.
    fn erase(&mut self, is_unwanted: impl Fn(&Component) -> bool) {
        for (run, label) in self.pieces.runs() {
            if is_unwanted(&self.pieces.list[label]) {
                run.fill(&mut self.tiles, Tile::OPEN);
            }
        }
    }

    /// Whether these are the same walls as `thicker`, but for their thickness: few are missing, and
    /// none is broken in two.
    pub fn are_as_whole_as(&self, thicker: &Self) -> bool {
        let mut parts = vec![None; thicker.pieces.list.len()];
        let is_unbroken = self.pieces.runs().all(|(run, label)| {
            let whole = (thicker.pieces.label_at(run.first()))
                .filter(|&whole| thicker.is_large(&thicker.pieces.list[whole]));
            whole.is_none_or(|whole| *parts[whole].get_or_insert(label) == label)
        });
        is_unbroken && 5 * self.length() >= 4 * thicker.length()
    }
}

/// Mostly the length of its lines. A frame is long too, but a row crosses it only twice.
fn likeness_to_a_maze(piece: &Component) -> u64 {
    let inner_runs = piece
        .runs
        .saturating_sub(2 * u32::from(piece.bounds.size().height));
    10 * u64::from(inner_runs) + u64::from(piece.runs)
}

/// The first index by which this percentage of the total weight is reached.
fn percentile(weights: &[u64], percent: u64) -> u16 {
    let wanted = (weights.iter().sum::<u64>() * percent).div_ceil(100);
    let mut sum = 0;
    let index = weights.iter().position(|weight| {
        sum += weight;
        sum >= wanted
    });
    index.unwrap_or(0) as u16
}

/// Fills each gap of at most `widest` pixels between two walls of a row or a column.
fn fill_cracks(tiles: &mut Grid<Tile>, widest: u16) {
    let size = tiles.size();
    let is_crack = |from: u16, to: u16| (2..=widest + 1).contains(&to.wrapping_sub(from));
    let far_away = u16::MAX / 2;
    let mut wall_above = vec![far_away; size.width.into()];
    let mut cracks = Vec::new();
    for y in 0..size.height {
        let mut wall_to_the_left = far_away;
        for (x, _) in (0..).zip(tiles.row(y)).filter(|(_, tile)| !tile.is_open()) {
            let left = std::mem::replace(&mut wall_to_the_left, x);
            let above = std::mem::replace(&mut wall_above[usize::from(x)], y);
            if is_crack(left, x) {
                cracks.extend((left + 1..x).map(|x| Point::new(x, y)));
            }
            if is_crack(above, y) {
                cracks.extend((above + 1..y).map(|y| Point::new(x, y)));
            }
        }
    }
    for point in cracks {
        tiles[point] = Tile::BLACK;
    }
}
