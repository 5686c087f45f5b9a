//! The openings of a match, and the fingerprints that detect a repeated game.

use std::collections::VecDeque;

use crate::board::{Color, Point, Symmetry};
use crate::game::{AnyGame, Game, Stones, perft};
use crate::record::{Record, Source};
use crate::util::random::{self, derive_seed};
use crate::util::{InputError, encoding};

pub(crate) enum Openings {
    /// This number of random moves, which may be 0.
    Random(u32),
    /// Openings from a file, which are used in turn.
    Listed(Vec<Record>),
}

impl Openings {
    /// The smallest number of random moves that makes repeated openings rare. The moves never fill
    /// more than an eighth of the board, but there is at least one.
    pub fn enough_moves(start: &AnyGame) -> u32 {
        const MIN_SEQUENCES: u64 = 5000;
        let max_moves = (start.board_size().area() as u32 / 8).max(1);
        (1..max_moves)
            .find(|&depth| perft(start, depth) >= MIN_SEQUENCES)
            .unwrap_or(max_moves)
    }

    /// Reads records, or a list of moves on each line, and keeps up to `max_moves` moves of each.
    /// `warn` is told of any text that is passed over.
    pub fn read(
        bytes: &[u8],
        start: &AnyGame,
        max_moves: usize,
        warn: impl Fn(String),
    ) -> Result<Self, InputError> {
        let text = encoding::unify_line_ends(encoding::decode(bytes));
        let is_sgf = text.trim_start().starts_with('(');
        let openings: Vec<Record> = match Source::read(bytes) {
            Ok(mut source) => {
                let mut openings = Vec::new();
                for index in 1..=source.game_count() {
                    source.choose(index)?;
                    source.stray_text_warning().into_iter().for_each(&warn);
                    for line in every_line(source.record()?, max_moves)? {
                        openings.push(
                            from_record(&line, start, max_moves)
                                .map_err(|why| InputError::new(format!("game {index}: {why}")))?,
                        );
                    }
                }
                openings
            }
            Err(error) if is_sgf => return Err(error),
            Err(_) => {
                let lines = text
                    .lines()
                    .map(|line| line.split('#').next().unwrap_or_default().trim());
                lines
                    .filter(|line| !line.is_empty())
                    .map(|line| from_line(&text, line, start, max_moves))
                    .collect::<Result<_, _>>()?
            }
        };
        if openings.is_empty() {
            return Err(InputError::new("there is no opening in it")
                .remedy("write one on each line, as in E5 C3"));
        }
        Ok(Self::Listed(openings))
    }

    /// Whether the two games of a pair share an opening.
    pub fn are_paired(&self) -> bool {
        !matches!(self, Self::Random(0))
    }

    pub(super) fn of_round(&self, start: &AnyGame, seed: u64, round: u32) -> Record {
        let count = match self {
            Self::Listed(records) => return records[round as usize % records.len()].clone(),
            Self::Random(count) => *count,
        };
        let mut record = Record::new(start.clone());
        let mut rng = random::seeded(derive_seed(!seed, u64::from(round) + 1));
        for _ in 0..count {
            let mut moves = Vec::new();
            record.game().sensible_moves(&mut moves);
            let Some(mv) = random::pick(&mut rng, &moves) else {
                break;
            };
            record.add(mv, None);
        }
        record
    }

    /// A hash of the list of openings, so that a resumed match can check that it has the same list.
    pub(super) fn list_hash(&self) -> Option<String> {
        let Self::Listed(records) = self else {
            return None;
        };
        let hashes = records
            .iter()
            .map(|record| Line::of(record, usize::MAX).hash(Symmetry::default()));
        Some(format!("{:016x}", hashes.fold(0, derive_seed)))
    }
}

/// The main line, and each variation that leaves it within the first `max_moves` moves.
fn every_line(record: Record, max_moves: usize) -> Result<Vec<Record>, InputError> {
    let mut lines = Vec::new();
    let mut waiting = VecDeque::from([(record, 0)]);
    while let Some((line, first_branch)) = waiting.pop_front() {
        for moves in first_branch..line.entries().len().min(max_moves) {
            for variation in line
                .variations(moves)
                .iter()
                .filter(|variation| !variation.is_taken && variation.first.is_some())
            {
                let mut other = line.clone();
                other.follow(moves, variation)?;
                waiting.push_back((other, moves + 1));
            }
        }
        lines.push(line);
    }
    Ok(lines)
}

/// Makes an opening from a record's stones and moves, under the match's own komi and rules.
fn from_record(record: &Record, start: &AnyGame, max_moves: usize) -> Result<Record, String> {
    let theirs = record.position(0);
    let mut first = start.clone();
    if (theirs.kind(), theirs.board_size()) != (start.kind(), start.board_size()) {
        return Err(format!(
            "it is {}, but the match is {}; give --game or --size",
            theirs.title(),
            start.title()
        ));
    } else if (theirs.stones(), theirs.to_play()) != (start.stones(), start.to_play()) {
        if start.handicap() > 0 {
            return Err("it does not begin with the stones of --handicap".to_owned());
        }
        first.set_to_play(theirs.to_play());
        first.set_stones(&theirs.stones());
        first.set_handicap(theirs.handicap());
    }
    let mut opening = Record::new(first);
    for (number, entry) in (1..).zip(record.entries()).take(max_moves) {
        opening.give_turn(entry.color);
        opening
            .play(entry.mv)
            .map_err(|why| format!("move {number}: {why}"))?;
    }
    Ok(opening)
}

fn from_line(
    text: &str,
    line: &str,
    start: &AnyGame,
    max_moves: usize,
) -> Result<Record, InputError> {
    let mut opening = Record::new(start.clone());
    for name in start.split_moves(line).into_iter().take(max_moves) {
        opening
            .play_named(name)
            .map_err(|why| InputError::new(why.to_string()).on(text, name))?;
    }
    Ok(opening)
}

/// A hash of the first moves of a game, which does not change if the board is rotated or mirrored.
/// It covers the opening, and then one move for every three points of the board (12 at least). Two
/// games that agree for so long count as the same game, even if they differ later.
pub(super) fn fingerprint(record: &Record, opening_moves: usize) -> String {
    let moves = opening_moves + (record.game().board_size().area() / 3).max(12);
    let line = Line::of(record, moves);
    format!(
        "{:016x}",
        Symmetry::ALL
            .iter()
            .map(|&symmetry| line.hash(symmetry))
            .min()
            .unwrap_or_default()
    )
}

/// The stones that a game began with, and the points of its first moves.
struct Line {
    start: Stones,
    moves: Vec<(Color, Vec<Point>)>,
}

impl Line {
    fn of(record: &Record, moves: usize) -> Self {
        let entries = record.entries().iter().take(moves).enumerate();
        let moves = entries
            .map(|(index, entry)| (entry.color, record.position(index).points_placed(entry.mv)));
        Self {
            start: record.position(0).stones(),
            moves: moves.collect(),
        }
    }

    fn hash(&self, symmetry: Symmetry) -> u64 {
        let size = self.start.size();
        let key = |color: Color, point| {
            derive_seed(
                size.index(symmetry.apply(point, size)) as u64,
                color.index() as u64,
            )
        };
        let set_up = self
            .start
            .iter()
            .filter_map(|(point, &stone)| Some(key(stone?, point)));
        let played = self.moves.iter().map(|(color, points)| {
            points
                .iter()
                .map(|&point| key(*color, point))
                .fold(0, u64::wrapping_add)
        });
        played.fold(set_up.fold(0, u64::wrapping_add), derive_seed)
    }
}
