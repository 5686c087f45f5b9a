//! A record's own moves as diagrams: for a picture, or for pages to print.

mod booklet;

use std::num::NonZeroUsize;
use std::ops::Range;

pub(crate) use booklet::Booklet;

use crate::board::{Point, Region};
use crate::game::Game;
use crate::record::{Markup, Record};
use crate::render::picture::figure::{Figure, Panel};
use crate::render::{Diagram, Scene, notes};

/// Which part of a record to draw.
#[derive(Clone)]
pub(crate) struct Excerpt {
    /// The indices of the moves, from 0. If there are none, the position before them is drawn.
    pub moves: Range<usize>,
    /// The most moves in one diagram.
    pub every: NonZeroUsize,
    /// The part of the board, if not all of it.
    pub region: Option<Region>,
}

impl Excerpt {
    /// The moves of each diagram. A new one also begins where the record adds or removes stones
    /// between two moves, which a diagram cannot show.
    pub fn parts(&self, record: &Record) -> Vec<Range<usize>> {
        let mut parts = Vec::new();
        let mut start = self.moves.start;
        for index in self.moves.clone().skip(1) {
            if index - start == self.every.get() || record.entries()[index - 1].has_edits() {
                parts.push(start..index);
                start = index;
            }
        }
        parts.push(start..self.moves.end);
        parts
    }

    /// The diagrams side by side, under the names of the players.
    pub fn figure(&self, record: &Record, is_for_print: bool) -> Figure<'static> {
        let panel = |moves: Range<usize>| Panel {
            heading: String::new(),
            caption: heading(record, &moves),
            scene: self.scene(record, moves),
        };
        Figure {
            title: title(record),
            panels: self.parts(record).into_iter().map(panel).collect(),
            is_for_print,
            ..Figure::default()
        }
    }

    fn scene(&self, record: &Record, moves: Range<usize>) -> Scene<'static> {
        let mut game = record.position(moves.start);
        let mut diagram = Diagram::new(&game).within(self.region);
        for (number, entry) in (moves.start + 1..).zip(&record.entries()[moves.clone()]) {
            // A record may give one side several moves in a row.
            if game.to_play() != entry.color {
                game.set_to_play(entry.color);
            }
            diagram.add(number, &game, entry.mv);
            game = record.position(number);
        }
        let mut markup = markup(record, moves);
        markup.retain(|&(point, _)| !diagram.has_number(point));
        diagram.scene().with_signs(markup, false)
    }
}

/// The marks and labels of every position that a diagram covers. A label that is used again stands
/// only where it was last.
fn markup(record: &Record, moves: Range<usize>) -> Vec<(Point, Markup)> {
    // The position before the moves ended the diagram before, and had its marks there.
    let first = if moves.start == 0 || moves.is_empty() {
        moves.start
    } else {
        moves.start + 1
    };
    let mut all: Vec<(Point, Markup)> = Vec::new();
    for marks in (first..=moves.end).map(|moves| record.markup(moves)) {
        all.retain(|(_, old)| {
            !matches!(old, Markup::Label(_)) || marks.iter().all(|(_, new)| new != old)
        });
        all.extend(marks);
    }
    all
}

fn title(record: &Record) -> String {
    let name = record.info("GN").filter(|name| !name.trim().is_empty());
    let problem = || {
        record
            .is_problem()
            .then(|| format!("Problem {}", record.place_in_file().0))
    };
    let title = notes::pairing(record).or(name).or_else(problem);
    title.unwrap_or_else(|| record.game().title())
}

fn heading(record: &Record, moves: &Range<usize>) -> String {
    match moves.len() {
        0 => format!("{} to play", record.position(moves.start).to_play().title()),
        1 => format!("Move {}", moves.end),
        _ => format!("Moves {} to {}", moves.start + 1, moves.end),
    }
}
