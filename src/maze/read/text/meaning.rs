//! The third stage: gives each mark a meaning.
//!
//! Each step decides only the marks that are still undecided, so the most certain source comes
//! first: the options, then the start and goal, then the usual marks, and last a guess at the rest.

use std::ops::Range;

use ordered_float::OrderedFloat;

use super::TextFile;
use super::cells::{BLANK, Cells};
use super::marks::{self, ENDS, FALLBACK_FLOORS, FALLBACK_WALLS, shown};
use crate::board::{Grid, Point};
use crate::maze::read::keys;
use crate::maze::{Draft, End, Legend, MAX_COST, Tile, is_cost, whole_cost};
use crate::util::InputError;

/// What gomaze and others print on the floor of a solved maze.
const SOLUTION_MARKS: [&str; 2] = ["*", ":"];
/// Pacman's ghosts and capsules, which do not block a path.
const PACMAN_EXTRAS: [&str; 6] = ["G", "o", "1", "2", "3", "4"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Meaning {
    Tile(Tile),
    End(End),
}

const WALL: Meaning = Meaning::Tile(Tile::BLACK);
const FLOOR: Meaning = Meaning::Tile(Tile::OPEN);

/// The plain spelling of a mark, and its meaning once it has one.
type Entry = (String, Option<Meaning>);

struct MarkTable<'a> {
    file: &'a TextFile<'a>,
    cells: &'a Cells,
    entries: Vec<Entry>,
    legend: Legend,
    /// The cost of each point, if the legend cannot hold them all.
    own_costs: Option<Grid<OrderedFloat<f64>>>,
    read_as: Vec<String>,
}

/// `start` is where the board begins in the file.
pub(super) fn draft(file: &TextFile, cells: Cells, start: usize) -> Result<Draft, InputError> {
    let has = |text: &str| cells.marks.iter().any(|mark| mark.text == text);
    let may_have_keys = ["#", "@", "a"].into_iter().all(has) && !file.options.keys;
    decide(file, &cells, start).map_err(|error| match may_have_keys {
        true => {
            error.remedy_with_options("if the letters are keys and doors, solve it with {keys}")
        }
        false => error,
    })
}

fn decide(file: &TextFile, cells: &Cells, start: usize) -> Result<Draft, InputError> {
    let mut table = MarkTable::new(file, cells);
    table.choose_ends();
    table.take_usual_marks()?;
    table.take_costs()?;
    table.infer_the_rest();
    let meanings = table.meanings()?;

    let tile = |meaning: &Meaning| match *meaning {
        Meaning::Tile(tile) => tile,
        Meaning::End(_) => Tile::OPEN,
    };
    let tiles: Vec<Tile> = meanings.iter().map(tile).collect();
    let missing = |end: End, error: InputError| {
        let key = file.is_toml.then(|| format!("`{end}` or "));
        let key = key.unwrap_or_default();
        let mark = if file.options.keys && end == End::Start {
            '@'
        } else {
            end.mark()
        };
        let remedy = format!("put {mark} on the board, or give a point as {key}{{{end}}}");
        let error = error.at(file.source, start..start + 1);
        error.remedy_with_options(remedy)
    };
    let mut draft = Draft::new(cells.grid.map(|&id| tiles[usize::from(id)]), missing);
    draft.read_as = [&cells.read_as[..], &table.read_as].concat();
    draft.warnings.extend(table.warning_of_open_walls());
    draft.is_bits =
        !file.options.explains_marks() && table.means("1", WALL) && table.means("0", FLOOR);
    draft.legend = table.legend;
    draft.own_costs = table.own_costs;
    for &end in End::ALL {
        place_end(file, cells, &meanings, end, &mut draft)?;
    }
    if file.options.keys {
        place_keys(file, cells, &meanings, &mut draft)?;
    }
    Ok(draft)
}

impl<'a> MarkTable<'a> {
    fn new(file: &'a TextFile<'a>, cells: &'a Cells) -> Self {
        let entry = |text: &str| {
            let plain = marks::plain(text);
            let tile = file.declared_tile(text).or(match marks::word_for(text) {
                Some("#") => Some(Tile::BLACK),
                // A word such as NaN is a cost that is missing.
                Some("") if file.options.costs => None,
                _ => plain.is_empty().then_some(Tile::OPEN),
            });
            (plain, tile.map(Meaning::Tile))
        };
        let entries = cells.marks.iter().map(|mark| entry(&mark.text)).collect();
        let mut table = Self {
            file,
            cells,
            entries,
            legend: file.legend.clone(),
            own_costs: None,
            read_as: Vec::new(),
        };
        if cells.has_blanks
            && !cells.may_be_solved
            && table.entries[usize::from(BLANK)].1 == Some(FLOOR)
        {
            table.read_as.push("blanks as floor".to_owned());
        }
        table
    }

    fn has_undecided(&self, mark: &str) -> bool {
        self.entries
            .iter()
            .any(|(text, meaning)| meaning.is_none() && text.eq_ignore_ascii_case(mark))
    }

    fn means(&self, mark: &str, meaning: Meaning) -> bool {
        self.entries.contains(&(mark.to_owned(), Some(meaning)))
    }

    /// Warns of a mark such as `#` that became floor because the options name other walls.
    fn warning_of_open_walls(&self) -> Option<InputError> {
        let is_wall =
            |mark: &str| mark.parse().ok().and_then(marks::usual_tile) == Some(Tile::BLACK);
        let (mark, _) = self.entries.iter().find(|(mark, meaning)| {
            *meaning == Some(FLOOR) && is_wall(mark) && self.file.declared_tile(mark).is_none()
        })?;
        let warning = InputError::new(format!("{} is read as floor", shown(mark)));
        Some(warning.remedy_with_options("if it is a wall, add it to {wall}"))
    }

    /// Whether any mark but the blank means a wall or, if `is_open`, plain floor.
    fn has_marks_for(&self, is_open: bool) -> bool {
        self.entries.iter().any(|(text, meaning)| match meaning {
            Some(Meaning::Tile(tile)) if is_open => *tile == Tile::OPEN && !text.is_empty(),
            Some(Meaning::Tile(tile)) => !tile.is_open(),
            _ => false,
        })
    }

    /// Gives a meaning to the undecided marks that `is_meant` picks, and returns those marks.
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

    /// Like [`MarkTable::decide`], and also notes the decision for the user to see.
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
        let is_pacman = self.has_undecided("P")
            && !self.has_undecided("S")
            && self.has_undecided(".")
            && (self.has_undecided("%") || self.cells.has_blanks && !self.has_undecided("G"));
        let has_both = |pair: &&[&str; 2]| pair.iter().all(|mark| self.has_undecided(mark));
        let has_one = |pair: &&[&str; 2]| pair.iter().any(|mark| self.has_undecided(mark));
        let pair = ENDS.iter().find(has_both).or(ENDS.iter().find(has_one));
        let pair = if is_pacman { Some(&["P", "."]) } else { pair };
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
        let file = self.file;
        // If the options name walls, there are no others, except the stones of our own format.
        let usual = |text: &str| {
            let mark = text.parse().ok().filter(|&c| !marks::is_end(c))?;
            marks::usual_tile(mark)
                .filter(|tile| tile.is_open() || file.walls.is_empty() || file.is_toml)
        };
        let is_wall = |text: &str| usual(text).is_some_and(|tile| !tile.is_open());
        let has_walls =
            !file.walls.is_empty() || self.entries.iter().any(|(text, _)| is_wall(text));
        if self.cells.has_blanks && !has_walls && !self.has_undecided(".") {
            self.infer(|text| text == "+", WALL);
        }
        for tile in [Tile::BLACK, Tile::OPEN] {
            self.decide(|text| usual(text) == Some(tile), Meaning::Tile(tile));
        }
        if self.cells.may_be_solved {
            self.decide(|text| SOLUTION_MARKS.contains(&text), FLOOR);
        }

        // In gomaze O is a white stone, but in many courses it stands for "open".
        let is_o = |entry: &Entry| entry.1.is_none() && entry.0.eq_ignore_ascii_case("O");
        let may_be_floor = |entry: &Entry| match entry.1 {
            Some(meaning) => matches!(meaning, Meaning::Tile(tile) if tile.is_open()),
            None => !is_o(entry),
        };
        if let Some(id) = self.entries.iter().position(is_o)
            && !(self.cells.has_blanks || self.entries[1..].iter().any(may_be_floor))
            && !file.is_toml
            && file.walls.is_empty()
        {
            let error =
                InputError::new("the board has no floor, unless O is floor and not a stone");
            let remedy = "say which with {floor O} or {wall O}";
            return Err(self.locate(error, id).remedy_with_options(remedy));
        }
        let is_white = |text: &str| usual(text) == Some(Tile::WHITE);
        self.decide(is_white, Meaning::Tile(Tile::WHITE));
        Ok(())
    }

    fn take_costs(&mut self) -> Result<(), InputError> {
        if !self.file.options.costs {
            return Ok(());
        }
        let mut costs = vec![None; self.entries.len()];
        for (id, (text, meaning)) in self.entries.iter().enumerate() {
            costs[id] = marks::number(text).filter(|_| meaning.is_none());
            if costs[id].is_some_and(|number| !is_cost(number)) {
                let text = &self.cells.marks[id].text;
                let cause =
                    format!("{text} is not a cost, which is above 0 and at most {MAX_COST:e}");
                let remedy = format!("say what it is with {{wall={text}}} or {{floor={text}}}");
                return Err(self
                    .locate(InputError::new(cause), id)
                    .remedy_with_options(remedy));
            }
        }
        if self.take_whole_costs(&costs).is_none() {
            // pandas writes NaN as a blank, and among floats no cost is the obvious one.
            if self.cells.has_blanks && self.file.declared_tile("").is_none() {
                let error = InputError::new("this point has no cost");
                let remedy = "say what a blank is with {wall blank} or {floor blank}";
                return Err(self.locate(error, BLANK.into()).remedy_with_options(remedy));
            }
            self.take_float_costs(&costs);
        }
        self.read_as.push("numbers as costs".to_owned());
        Ok(())
    }

    /// Makes each cost a kind of terrain. Does nothing unless all are whole, and the legend has room.
    fn take_whole_costs(&mut self, costs: &[Option<f64>]) -> Option<()> {
        let mut whole: Vec<u8> = costs
            .iter()
            .flatten()
            .map(|&cost| whole_cost(cost))
            .collect::<Option<_>>()?;
        whole.sort_unstable();
        let mut legend = self.legend.clone();
        let tiles: Vec<Tile> = whole
            .iter()
            .map(|&cost| legend.tile_costing(cost))
            .collect::<Option<_>>()?;
        for (cost, tile) in whole.into_iter().zip(tiles) {
            self.decide(|text| text.parse() == Ok(cost), Meaning::Tile(tile));
        }
        self.legend = legend;
        Some(())
    }

    /// Gives each point with a number a cost of its own. `costs` has that of each mark.
    fn take_float_costs(&mut self, costs: &[Option<f64>]) {
        let Cells { grid, floats, .. } = self.cells;
        let mut listed = floats.costs.iter().copied();
        self.own_costs = Some(grid.map(|&id| {
            let cost = if Some(id) == floats.id {
                listed.next()
            } else {
                costs[usize::from(id)]
            };
            cost.unwrap_or(1.0).into()
        }));
        for (entry, _) in self
            .entries
            .iter_mut()
            .zip(costs)
            .filter(|(_, cost)| cost.is_some())
        {
            entry.1 = Some(FLOOR);
        }
    }

    fn infer_the_rest(&mut self) {
        let TextFile { walls, floors, .. } = self.file;
        let has_costs = self.file.options.costs;
        let is_bit = |(text, meaning): &Entry| meaning.is_some() || text == "0" || text == "1";
        let is_binary = self.entries.iter().all(is_bit);
        // A word, such as #REF!, is more likely a mistake than a tile.
        let is_rest =
            |text: &str| marks::number(text).is_some() || !has_costs && marks::is_single(text);
        match (walls.is_empty(), floors.iter().all(String::is_empty)) {
            (false, true) => return self.infer(is_rest, FLOOR),
            (true, false)
                if !(is_binary && self.has_undecided("0")) || floors.contains(&"1".to_owned()) =>
            {
                return self.infer(is_rest, WALL);
            }
            _ => {}
        }
        let has_floor = self.has_marks_for(true) && floors.is_empty();
        if !self.has_marks_for(false) {
            let is_used = |mark: &&str| self.entries.iter().any(|(text, _)| text == mark);
            let used: Vec<&str> = FALLBACK_WALLS.into_iter().filter(is_used).collect();
            let wall = used.first().copied().filter(|_| used.len() == 1);
            self.infer(|text| Some(text) == wall, WALL);
        }
        // On a board with blanks and no walls, 0 could be a wall or floor, so it stays undecided.
        if !has_floor && (self.has_marks_for(false) || !self.cells.has_blanks) {
            let floor = FALLBACK_FLOORS
                .into_iter()
                .find(|mark| self.has_undecided(mark));
            self.infer(|text| Some(text) == floor, FLOOR);
        }
    }

    fn locate(&self, error: InputError, id: usize) -> InputError {
        let span = self.cells.marks[id].spans.first();
        error.at(self.file.source, span.cloned().unwrap_or_default())
    }

    /// The meaning of every mark, or an error at the first that has none.
    fn meanings(&self) -> Result<Vec<Meaning>, InputError> {
        // The word "wall" belongs to a legend if the walls have a mark, or if it stands just once
        // on a board of costs and has brought blanks with it.
        let Cells { marks, .. } = self.cells;
        let is_word = |id: usize| marks[id].text.eq_ignore_ascii_case("wall");
        let is_mark = |id: usize| self.entries[id].1 == Some(WALL) && !is_word(id);
        let is_padded = self.file.options.costs && self.cells.has_blanks;
        if let Some(word) = (0..marks.len()).find(|&id| is_word(id))
            && ((0..marks.len()).any(is_mark) || is_padded && marks[word].spans.len() == 1)
            && self.file.declared_tile("wall").is_none()
        {
            let error = self.locate(InputError::new("this looks like a legend"), word);
            let remedy = "move it below a blank row, or name it with {wall} if it is a point";
            return Err(error.remedy_with_options(remedy));
        }
        let meaning = |(id, (text, meaning)): (usize, &Entry)| {
            meaning.ok_or_else(|| {
                let written = shown(&self.cells.marks[id].text);
                let cause = format!("{written} is not a stone, an empty point or terrain");
                let error = self.locate(InputError::new(cause), id);
                match (self.file.is_toml, marks::number(text)) {
                    (false, None) if marks::number(&text.replace(',', ".")).is_some() => {
                        error.remedy("write a number with a decimal point and no commas, as 1.5")
                    }
                    (true, _) => error.remedy(format!(
                        "use X or O for a stone and . for an empty point, or add \"{}\" = 5 under [costs]",
                        text.escape_debug()
                    )),
                    (_, Some(_)) => error.remedy_with_options("name the tiles with {wall} and {floor}, or give {costs} if the numbers are costs"),
                    _ => error.remedy_with_options("say what it is with {wall} or {floor}; if the line is no row, put an empty line, with no commas, between it and the board"),
                }
            })
        };
        self.entries.iter().enumerate().map(meaning).collect()
    }
}

fn place_keys(
    file: &TextFile,
    cells: &Cells,
    meanings: &[Meaning],
    draft: &mut Draft,
) -> Result<(), InputError> {
    let letter_of = |id: usize| {
        let letter = cells.marks[id]
            .text
            .parse()
            .ok()
            .filter(|&mark| keys::is_letter(mark));
        letter.filter(|_| meanings[id] == FLOOR && !file.floors.contains(&cells.marks[id].text))
    };
    let by_id: Vec<Option<char>> = (0..cells.marks.len()).map(letter_of).collect();
    let letters = cells
        .grid
        .iter()
        .filter_map(|(point, &id)| Some((point, by_id[usize::from(id)]?)));
    keys::place(&letters.collect::<Vec<_>>(), draft, |error, letter| {
        let id = by_id
            .iter()
            .position(|&known| known == Some(letter))
            .unwrap_or(0);
        error.at(
            file.source,
            cells.marks[id].spans.last().cloned().unwrap_or_default(),
        )
    })
}

fn place_end(
    file: &TextFile,
    cells: &Cells,
    meanings: &[Meaning],
    end: End,
    draft: &mut Draft,
) -> Result<(), InputError> {
    let size = cells.grid.size();
    let is_end = |id: usize| meanings[id] == Meaning::End(end);
    let ids = cells.grid.cells().iter().enumerate();
    let marked = ids.filter(|&(_, &id)| is_end(id.into()));
    let mut points: Vec<Point> = marked.map(|(index, _)| size.point(index)).collect();
    if points.is_empty() && cells.is_micromouse {
        // By the contest's rules, the path goes from the bottom left cell to the middle cells.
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

    let may_be_several = file.options.allows_several_goals()
        || cells.is_micromouse
        || !file.options.goals.is_empty();
    match (&points[..], end) {
        ([], _) => {}
        (&[point], _) => draft.ends[end as usize] = Ok(point),
        (_, End::Goal) if may_be_several => draft.set_goals(points),
        ([first, ..], _) => {
            let marks = cells.marks.iter().enumerate().filter(|&(id, _)| is_end(id));
            let mut spans: Vec<&Range<usize>> = marks.flat_map(|(_, mark)| &mark.spans).collect();
            spans.sort_by_key(|span| span.start);
            let cause = format!("a second {end}; the first is at {}", size.name(*first));
            let error = InputError::new(cause).at(file.source, spans[1].clone());
            return Err(error.remedy_with_options(end.remedy_for_a_second()));
        }
    }
    Ok(())
}
