//! Makes a maze of a picture's walls: finds its ends, and closes the outside.

use super::components::{Components, Connectivity};
use super::ends::{use_marks_as_ends, use_openings_as_ends, use_what_is_left};
use super::marks::Mark;
use super::outline::Outline;
use super::walls::Walls;
use crate::board::{Grid, Point, Region, Size};
use crate::maze::read::{ReadOptions, openings};
use crate::maze::{Draft, Tile};
use crate::util::InputError;

/// An end belongs to an opening if it is within this many corridors of it.
const NEAR_AN_OPENING: f64 = 2.0;
/// If a maze has more coloured spots than this, they are its scenery, and stay as they were inked.
const MAX_MARKS_INSIDE: usize = 4;
/// The floor between the ends of a maze is at least one part in this many of its bounding box.
const MIN_FLOOR_FACTOR: usize = 14;
const MIN_CORRIDORS_ACROSS: u16 = 7;
/// If a maze has just one way from opening to opening, that way parts its walls in two.
pub(super) const PIECES_OF_A_PERFECT_MAZE: usize = 2;

/// What is known of a picture, whichever of its pixels are walls.
pub(super) struct Clues<'a> {
    pub options: &'a ReadOptions,
    /// The start, and the goals, that the options give.
    pub given: [Vec<Point>; 2],
    pub marks: Vec<Mark>,
}

/// One way to read a picture.
pub(super) struct Layout {
    pub draft: Draft,
    /// The part of the picture that holds the maze, if that has an outline.
    pub bounds: Option<Region>,
    pub corridor: u16,
    has_end_outside: bool,
}

impl Clues<'_> {
    pub fn has_given_end(&self) -> bool {
        self.given.iter().any(|points| !points.is_empty())
    }

    /// The walls without the marks, and without a line that is drawn round a mark.
    pub fn walls(&self, mut tiles: Grid<Tile>) -> Walls {
        self.marks.iter().for_each(|mark| erase(mark, &mut tiles));
        let size = tiles.size();
        let walls = Walls::new(tiles);
        let is_ring = |ring: Region| {
            let rings = |mark: &Mark| {
                let room = mark.bounds.grown(1 + mark.bounds.size().width / 4, size);
                ring.covers(mark.bounds) && room.covers(ring)
            };
            self.marks.iter().any(rings)
        };
        walls.without(|piece| !self.marks.is_empty() && is_ring(piece.bounds))
    }

    /// `inked` holds the walls as they were before the marks were erased.
    pub fn lay_out(&self, walls: &Walls, inked: &Grid<Tile>) -> Layout {
        let whole = self.with_gaps_closed(walls, inked);
        let has_surroundings = (walls.pieces.list.iter())
            .any(|piece| walls.is_large(piece) && walls.touches_the_edge(piece));
        if !has_surroundings || self.options.outside == Some(true) {
            return whole;
        }
        let reaches_the_edge = |bounds: Region| {
            let size = walls.tiles.size();
            bounds.grown(1, size).size()
                != Size::new(bounds.size().width + 2, bounds.size().height + 2)
        };
        if !whole.bounds.is_some_and(reaches_the_edge) && whole.is_solvable() {
            return whole;
        }
        let mut cropped = walls
            .cropped_mazes()
            .map(|maze| self.with_gaps_closed(&maze, inked));
        cropped.find(Layout::is_solvable).unwrap_or(whole)
    }

    /// The strokes of a maze that is drawn by hand do not always meet, and a path must not slip
    /// between them. The doors of a floor plan are narrow too, but it has few rooms across.
    fn with_gaps_closed(&self, walls: &Walls, inked: &Grid<Tile>) -> Layout {
        let layout = self.as_drawn(walls, inked);
        let radius = walls.corridor / 6;
        let Some(bounds) = layout.bounds.filter(|bounds| {
            radius > 1 && bounds.size().width / MIN_CORRIDORS_ACROSS > walls.corridor
        }) else {
            return layout;
        };
        let pieces = |within: &Walls| {
            within.count_within(bounds.grown(radius, walls.tiles.size()), walls.corridor)
        };
        if pieces(walls) <= PIECES_OF_A_PERFECT_MAZE {
            return layout;
        }
        let thicker = walls.thickened(radius);
        let mut closed = self.as_drawn(&thicker, inked);
        closed.corridor = walls.corridor;
        closed.draft.read_as.push("narrow gaps closed".to_owned());
        if pieces(&thicker) < pieces(walls) && closed.is_solvable() {
            closed
        } else {
            layout
        }
    }

    fn as_drawn(&self, walls: &Walls, inked: &Grid<Tile>) -> Layout {
        let layout = |draft, bounds| Layout {
            draft,
            bounds,
            corridor: walls.corridor,
            has_end_outside: false,
        };
        if let Some(draft) = self.in_an_upright_rectangle(walls) {
            let pieces = walls.pieces.list.iter();
            return layout(
                draft,
                pieces.map(|piece| piece.bounds).reduce(Region::joined),
            );
        }
        match Outline::find(walls) {
            Some(outline) => self.within(&outline, walls, inked),
            None => layout(self.in_the_open(inked), None),
        }
    }

    /// A draft with the given ends. `lack` says why the picture does not show the others.
    fn draft(&self, tiles: Grid<Tile>, lack: &str) -> Draft {
        let mut draft = Draft::new(tiles, |_, error| {
            error.remedy_with_options(format!(
                "{lack}, so give {{start x,y}} and {{goal x,y}}, or crop the picture to the maze"
            ))
        });
        for (end, given) in draft.ends.iter_mut().zip(&self.given) {
            if let Some(&point) = given.first() {
                *end = Ok(point);
            }
        }
        draft
    }

    /// A clean maze with nothing round it is read exactly as a board in text is.
    fn in_an_upright_rectangle(&self, walls: &Walls) -> Option<Draft> {
        let has_marked_end = self.marks.iter().any(|mark| mark.end.is_some());
        if has_marked_end
            || self.options.outside == Some(true)
            || !self.given.iter().any(Vec::is_empty)
        {
            return None;
        }
        let mut draft = self.draft(walls.tiles.clone(), "");
        openings::use_as_ends(&mut draft);
        draft.ends.iter().all(Result::is_ok).then_some(draft)
    }

    /// A floor plan or a level of a game, with no outline.
    fn in_the_open(&self, inked: &Grid<Tile>) -> Draft {
        let lack = "it shows neither an outline with two openings nor a green and a red mark";
        let mut draft = self.draft(inked.clone(), lack);
        let marks: Vec<&Mark> = self.marks.iter().collect();
        for mark in use_marks_as_ends(&mut draft, &marks) {
            erase(mark, &mut draft.tiles);
        }
        draft
    }

    fn within(&self, outline: &Outline, walls: &Walls, inked: &Grid<Tile>) -> Layout {
        let reach = NEAR_AN_OPENING * f64::from(walls.corridor);
        let opening_near = |point: Point| {
            let near = (outline.openings.iter()).filter(|opening| opening.distance(point) <= reach);
            near.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
                .copied()
        };
        let belongs = |point: Point| !outline.is_outside(point) || opening_near(point).is_some();
        let openings: Vec<String> = outline.openings.iter().map(Point::to_string).collect();
        let lack = match &openings[..] {
            [] => "its outline has no opening".to_owned(),
            [only] => format!("its outline has only one opening, at {only}"),
            several => format!("its outline has openings at {}", several.join(" and ")),
        };
        let mut draft = self.draft(outline.tiles.clone(), &lack);
        let marks: Vec<&Mark> = self
            .marks
            .iter()
            .filter(|mark| belongs(mark.centre))
            .collect();
        let unmarked = (draft.ends.clone(), draft.read_as.clone());
        let has_used_a_mark = !use_marks_as_ends(&mut draft, &marks).is_empty();
        use_openings_as_ends(&mut draft, &outline.openings, opening_near);
        // A single mark in a maze with two openings is an ornament.
        if draft.ends.iter().any(Result::is_err) && outline.openings.len() == 2 && has_used_a_mark {
            (draft.ends, draft.read_as) = unmarked;
            use_openings_as_ends(&mut draft, &outline.openings, opening_near);
        }

        let others = marks.iter().filter(|mark| !outline.is_outside(mark.centre));
        use_what_is_left(&mut draft, &outline.openings, others.copied(), opening_near);

        let ends: Vec<Point> = (draft.ends.iter().flatten().chain(&self.given[1]))
            .copied()
            .collect();
        let stray = ends.iter().find(|&&end| !belongs(end));
        let lacks_an_end = draft.ends.iter().any(Result::is_err);
        if stray.is_some() || self.options.outside.unwrap_or(lacks_an_end) {
            draft.tiles = walls.tiles.clone();
            draft.warnings.extend(
                stray
                    .filter(|_| self.options.outside != Some(true))
                    .map(|&end| outside_warning(end)),
            );
        } else {
            for &end in ends.iter().filter(|&&end| outline.is_outside(end)) {
                reopen(&mut draft.tiles, end, opening_near(end).unwrap_or(end));
            }
            let Region {
                top_left,
                bottom_right,
            } = outline.bounds;
            draft.read_as.insert(
                0,
                format!("the maze from {top_left} to {bottom_right}, with the outside closed"),
            );
        }

        let inside: Vec<&Mark> = marks
            .into_iter()
            .filter(|mark| !outline.is_outside(mark.centre))
            .collect();
        let is_wide = |mark: &Mark| 2 * mark.bounds.size().width > 3 * walls.corridor + 2;
        for mark in &inside {
            if ends.iter().any(|end| mark.points.contains(end)) {
                draft
                    .warnings
                    .extend(is_wide(mark).then(|| wide_mark_warning(mark)));
            } else if inside.len() > MAX_MARKS_INSIDE || is_wide(mark) {
                mark.points
                    .iter()
                    .for_each(|&point| draft.tiles[point] = inked[point]);
            }
        }
        Layout {
            draft,
            bounds: Some(outline.bounds),
            corridor: walls.corridor,
            has_end_outside: stray.is_some(),
        }
    }
}

impl Layout {
    /// Whether it has an outline, and that is not simply the edge of the picture.
    pub fn has_margin(&self) -> bool {
        self.bounds
            .is_some_and(|bounds| bounds.size() != self.draft.tiles.size())
    }

    /// Whether it has an outline, with both ends on the floor in it.
    pub fn has_ends_inside(&self) -> bool {
        let is_open =
            |end: &Result<Point, _>| end.as_ref().is_ok_and(|&at| self.draft.tiles[at].is_open());
        self.bounds.is_some() && !self.has_end_outside && self.draft.ends.iter().all(is_open)
    }

    /// Whether it is a maze with an outline and a way through. A wrong reading seldom has both.
    pub fn is_solvable(&self) -> bool {
        let bounds = self.bounds.filter(|_| self.has_ends_inside());
        // Two gaps in a smudge may pass for the openings, with next to nothing between them.
        let is_enough =
            |area: usize, bounds: Region| MIN_FLOOR_FACTOR * area >= bounds.size().area();
        bounds.is_some_and(|bounds| {
            self.floor_between_the_ends()
                .is_some_and(|area| is_enough(area, bounds))
        })
    }

    /// The area of the floor that joins the ends, if any does.
    pub fn floor_between_the_ends(&self) -> Option<usize> {
        let floor = Components::of(&self.draft.tiles, |tile| tile.is_open(), Connectivity::Four);
        let [start, goal] = self.draft.ends.clone().map(|end| floor.label_at(end.ok()?));
        Some(floor.list[start.filter(|_| start == goal)?].area as usize)
    }
}

fn erase(mark: &Mark, tiles: &mut Grid<Tile>) {
    mark.points
        .iter()
        .for_each(|&point| tiles[point] = Tile::OPEN);
}

/// Opens the outside between an end and the opening that it stands before.
fn reopen(tiles: &mut Grid<Tile>, end: Point, opening: Point) {
    let between = Region::round([end, opening]).expect("there are two points");
    for point in between
        .grown(1 + end.distance(opening) as u16 / 2, tiles.size())
        .points()
    {
        if tiles[point] == Tile::WHITE {
            tiles[point] = Tile::OPEN;
        }
    }
}

fn outside_warning(end: Point) -> InputError {
    InputError::new(format!(
        "{end} is outside the maze, so the path may go round it"
    ))
    .remedy_with_options("give both ends inside, or give {outside} if that is meant")
}

fn wide_mark_warning(mark: &Mark) -> InputError {
    InputError::new(format!(
        "the mark at {} is wider than a corridor, and may hide a wall",
        mark.centre
    ))
    .remedy("check the path there")
}
