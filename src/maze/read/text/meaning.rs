//! The third stage: gives each mark a meaning.
//!
//! Each step decides only the marks that are still open, so the surest evidence comes first: what
//! the person said, then the ends, then the usual marks, and last what the rest must be.

use std::ops::Range;

use super::Page;
use super::cells::{BLANK, Cells};
use super::marks::{self, ENDS, SPARE_FLOORS, SPARE_WALLS, shown};
use crate::board::Point;
use crate::maze::{Draft, End, Legend, Tile};
use crate::util::InputError;

/// What gomaze and others print on the floor of a solved maze.
const SOLUTION_MARKS: [&str; 2] = ["*", ":"];
/// Ghosts and capsules, which are in nobody's way in a search.
const PACMAN_EXTRAS: [&str; 6] = ["G", "o", "1", "2", "3", "4"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Meaning {
    Tile(Tile),
    End(End),
}

const WALL: Meaning = Meaning::Tile(Tile::BLACK);
const FLOOR: Meaning = Meaning::Tile(Tile::OPEN);

struct Glossary<'a> {
    page: &'a Page<'a>,
    cells: &'a Cells,
    /// The plain spelling of each mark, and its meaning once it has one.
    entries: Vec<(String, Option<Meaning>)>,
    legend: Legend,
    read_as: Vec<String>,
}

/// `start` is where the board begins in the file.
pub(super) fn draft(page: &Page, cells: Cells, start: usize) -> Result<Draft, InputError> {
    let mut glossary = Glossary::new(page, &cells);
    glossary.choose_ends();
    glossary.take_usual_marks()?;
    glossary.take_costs()?;
    glossary.infer_the_rest();
    let meanings = glossary.meanings()?;

    let tiles: Vec<Tile> = meanings
        .iter()
        .map(|&meaning| match meaning {
            Meaning::Tile(tile) => tile,
            Meaning::End(_) => Tile::OPEN,
        })
        .collect();
    let mut draft = Draft::new(
        cells.grid.map(|&id| tiles[usize::from(id)]),
        |end, error| {
            let key = if page.is_toml {
                format!("`{end}` or ")
            } else {
                String::new()
            };
            let remedy = format!(
                "put {} on the board, or give a point as {key}--{end}",
                end.mark()
            );
            error.at(page.source, start..start + 1).remedy(remedy)
        },
    );
    draft.read_as = [&cells.read_as[..], &glossary.read_as].concat();
    draft.legend = glossary.legend;
    for &end in End::ALL {
        place_end(page, &cells, &meanings, end, &mut draft)?;
    }
    Ok(draft)
}

impl<'a> Glossary<'a> {
    fn new(page: &'a Page<'a>, cells: &'a Cells) -> Self {
        let entry = |text: &str| {
            let plain = marks::plain(text);
            let tile = page
                .declared_tile(text)
                .or(plain.is_empty().then_some(Tile::OPEN));
            (plain, tile.map(Meaning::Tile))
        };
        let entries = cells.marks.iter().map(|mark| entry(&mark.text)).collect();
        let mut glossary = Self {
            page,
            cells,
            entries,
            legend: page.legend.clone(),
            read_as: Vec::new(),
        };
        if cells.has_blanks
            && !cells.may_be_solved
            && glossary.entries[usize::from(BLANK)].1 == Some(FLOOR)
        {
            glossary.read_as.push("blanks as floor".to_owned());
        }
        glossary
    }

    fn has_open(&self, mark: &str) -> bool {
        self.entries
            .iter()
            .any(|(text, meaning)| meaning.is_none() && text.eq_ignore_ascii_case(mark))
    }

    /// Whether any mark but the blank means a wall or, if `is_open`, plain floor.
    fn has_marks_for(&self, is_open: bool) -> bool {
        self.entries.iter().any(|(text, meaning)| match meaning {
            Some(Meaning::Tile(tile)) if is_open => *tile == Tile::OPEN && !text.is_empty(),
            Some(Meaning::Tile(tile)) => !tile.is_open(),
            _ => false,
        })
    }

    /// Gives a meaning to the open marks that `is_meant` picks, and returns them.
    fn decide(&mut self, is_meant: impl Fn(&str) -> bool, meaning: Meaning) -> Vec<String> {
        let open = self
            .entries
            .iter_mut()
            .filter(|(text, meant)| meant.is_none() && is_meant(text));
        open.map(|(text, meant)| {
            *meant = Some(meaning);
            shown(text)
        })
        .collect()
    }

    /// Like [`Glossary::decide`], and says so.
    fn infer(&mut self, is_meant: impl Fn(&str) -> bool, meaning: Meaning) {
        const MAX_SHOWN: usize = 6;
        let mut marks = self.decide(is_meant, meaning);
        marks.sort();
        marks.dedup();
        if marks.len() > MAX_SHOWN {
            marks.splice(MAX_SHOWN.., ["…".to_owned()]);
        }
        let meant = match meaning {
            Meaning::End(end) => format!("the {end}"),
            Meaning::Tile(tile) => if tile.is_open() { "floor" } else { "wall" }.to_owned(),
        };
        self.read_as
            .extend((!marks.is_empty()).then(|| format!("{} as {meant}", marks.join(" "))));
    }

    fn choose_ends(&mut self) {
        let is_pacman = self.has_open("P")
            && !self.has_open("S")
            && self.has_open(".")
            && (self.has_open("%") || self.cells.has_blanks && !self.has_open("G"));
        let pair = match is_pacman {
            true => Some(&["P", "."]),
            false => (ENDS
                .iter()
                .find(|pair| pair.iter().all(|mark| self.has_open(mark))))
            .or(ENDS[..2]
                .iter()
                .find(|pair| pair.iter().any(|mark| self.has_open(mark))))
            .or(ENDS
                .iter()
                .find(|pair| pair.iter().any(|mark| self.has_open(mark)))),
        };
        for (&end, &mark) in End::ALL.iter().zip(pair.into_iter().flatten()) {
            let is_meant = |text: &str| text.eq_ignore_ascii_case(mark);
            if mark.starts_with(end.mark()) {
                self.decide(is_meant, Meaning::End(end));
            } else {
                self.infer(is_meant, Meaning::End(end));
            }
        }
        if is_pacman {
            self.infer(|text| PACMAN_EXTRAS.contains(&text), FLOOR);
        }
    }

    fn take_usual_marks(&mut self) -> Result<(), InputError> {
        let is_o = |text: &str| text.eq_ignore_ascii_case("O");
        let usual = |text: &str| {
            text.parse()
                .ok()
                .filter(|&c| !marks::is_end(c))
                .and_then(marks::usual_tile)
        };
        let has_walls = self
            .entries
            .iter()
            .any(|(text, _)| usual(text).is_some_and(|tile| !tile.is_open()));
        if self.cells.has_blanks && !has_walls && !self.has_open(".") && self.page.walls.is_empty()
        {
            self.infer(|text| text == "+", WALL);
        }
        for tile in [Tile::BLACK, Tile::OPEN] {
            self.decide(|text| usual(text) == Some(tile), Meaning::Tile(tile));
        }
        if self.cells.may_be_solved {
            self.decide(|text| SOLUTION_MARKS.contains(&text), FLOOR);
        }

        // O is a white stone here, and "open" on many a course.
        let is_floorless = !self.cells.has_blanks
            && self.entries[1..]
                .iter()
                .all(|(text, meaning)| match meaning {
                    Some(Meaning::Tile(tile)) => !tile.is_open(),
                    Some(Meaning::End(_)) => true,
                    None => is_o(text),
                });
        if let Some(id) = self
            .entries
            .iter()
            .position(|(text, meaning)| is_o(text) && meaning.is_none())
            && is_floorless
            && !self.page.is_toml
        {
            if self.page.walls.is_empty() {
                let error =
                    InputError::new("the board has no floor, unless O is floor and not a stone");
                return Err(self
                    .blame(error, id)
                    .remedy("say which with --floor O or --wall O"));
            }
            self.infer(is_o, FLOOR);
        }
        self.decide(
            |text| usual(text) == Some(Tile::WHITE),
            Meaning::Tile(Tile::WHITE),
        );
        Ok(())
    }

    fn take_costs(&mut self) -> Result<(), InputError> {
        if !self.page.options.costs {
            return Ok(());
        }
        let mut costs = Vec::new();
        for (id, (text, meaning)) in self.entries.iter().enumerate() {
            if meaning.is_none() && marks::number(text).is_some() {
                costs.push(
                    text.parse::<u8>()
                        .ok()
                        .filter(|&cost| cost > 0)
                        .ok_or_else(|| {
                            let error = InputError::new(format!(
                                "{text} is not a cost, which is a whole number from 1 to 255"
                            ));
                            self.blame(error, id).remedy(format!(
                                "say what it is with --wall={text} or --floor={text}"
                            ))
                        })?,
                );
            }
        }
        costs.sort_unstable();
        costs.dedup();
        for cost in costs {
            let tile = self.legend.tile_costing(cost).ok_or_else(|| {
                InputError::new(format!(
                    "the board has more than {} different costs above 1",
                    Legend::MAX_TERRAINS
                ))
            })?;
            self.decide(|text| text.parse() == Ok(cost), Meaning::Tile(tile));
        }
        self.read_as.push("numbers as costs".to_owned());
        Ok(())
    }

    fn infer_the_rest(&mut self) {
        let Page {
            walls,
            floors,
            options,
            ..
        } = self.page;
        let is_binary = self
            .entries
            .iter()
            .all(|(text, meaning)| meaning.is_some() || text == "0" || text == "1");
        let is_rest = |text: &str| !options.costs || marks::number(text).is_some();
        match (walls.is_empty(), floors.iter().all(String::is_empty)) {
            (false, true) => return self.infer(is_rest, FLOOR),
            (true, false)
                if !(is_binary && self.has_open("0")) || floors.contains(&"1".to_owned()) =>
            {
                return self.infer(is_rest, WALL);
            }
            _ => {}
        }
        let has_floor = self.has_marks_for(true) && floors.is_empty();
        if !self.has_marks_for(false) {
            let has_other = |mark: &str| {
                self.entries
                    .iter()
                    .any(|(text, _)| text != mark && SPARE_WALLS.contains(&text.as_str()))
            };
            let wall = SPARE_WALLS
                .into_iter()
                .find(|mark| self.has_open(mark) && !has_other(mark));
            self.infer(|text| Some(text) == wall, WALL);
        }
        // Among blanks and no walls, 0 could be either.
        if !has_floor && (self.has_marks_for(false) || !self.cells.has_blanks) {
            let floor = SPARE_FLOORS.into_iter().find(|mark| self.has_open(mark));
            self.infer(|text| Some(text) == floor, FLOOR);
        }
    }

    fn blame(&self, error: InputError, id: usize) -> InputError {
        error.at(
            self.page.source,
            self.cells.marks[id]
                .spans
                .first()
                .cloned()
                .unwrap_or_default(),
        )
    }

    /// The meaning of every mark, or an error at the first that has none.
    fn meanings(&self) -> Result<Vec<Meaning>, InputError> {
        let meaning = |(id, (text, meaning)): (usize, &(String, Option<Meaning>))| {
            meaning.ok_or_else(|| {
                let cause = format!("{} is not a stone, an empty point or terrain", shown(text));
                let remedy = match (self.page.is_toml, marks::number(text)) {
                    (true, _) => format!(
                        "use X or O for a stone and . for an empty point, or add \"{}\" = 5 under [costs]",
                        text.escape_debug()
                    ),
                    (_, Some(_)) => "name the tiles with --wall and --floor, or give --costs if the numbers are costs".to_owned(),
                    _ => "say what it is with --wall or --floor".to_owned(),
                };
                self.blame(InputError::new(cause), id).remedy(remedy)
            })
        };
        self.entries.iter().enumerate().map(meaning).collect()
    }
}

fn place_end(
    page: &Page,
    cells: &Cells,
    meanings: &[Meaning],
    end: End,
    draft: &mut Draft,
) -> Result<(), InputError> {
    let size = cells.grid.size();
    let is_end: Vec<bool> = meanings
        .iter()
        .map(|&meaning| meaning == Meaning::End(end))
        .collect();
    let marked = cells
        .grid
        .cells()
        .iter()
        .enumerate()
        .filter(|&(_, &id)| is_end[usize::from(id)]);
    let mut points: Vec<Point> = marked.map(|(index, _)| size.point(index)).collect();
    if points.is_empty() && cells.is_micromouse {
        // The contest's rules: from the bottom left cell to the middle ones.
        let is_middle = |at: u16, side: u16| at % 2 == 1 && at.abs_diff(side / 2) <= 1;
        let (meant, is_meant): (_, &dyn Fn(&Point) -> bool) = match end {
            End::Start => ("the bottom left cell", &|&point| {
                point == Point::new(1, size.height - 2)
            }),
            End::Goal => ("the middle", &|point| {
                is_middle(point.x, size.width) && is_middle(point.y, size.height)
            }),
        };
        points = size.points().filter(is_meant).collect();
        draft.read_as.push(format!("{meant} as the {end}"));
    }

    let may_be_several =
        page.options.any_goal || cells.is_micromouse || !page.options.goals.is_empty();
    match (&points[..], end) {
        ([], _) => {}
        (&[point], _) => draft.ends[end as usize] = Ok(point),
        (_, End::Goal) if may_be_several => draft.set_goals(points),
        ([first, ..], _) => {
            let marks = cells.marks.iter().zip(is_end).filter(|&(_, is_end)| is_end);
            let mut spans: Vec<&Range<usize>> = marks.flat_map(|(mark, _)| &mark.spans).collect();
            spans.sort_by_key(|span| span.start);
            let error = InputError::new(format!(
                "a second {end}; the first is at {}",
                size.name(*first)
            ));
            return Err(error
                .at(page.source, spans[1].clone())
                .remedy(end.remedy_for_a_second()));
        }
    }
    Ok(())
}
