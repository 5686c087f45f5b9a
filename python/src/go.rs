//! A game of Go.

use std::sync::Arc;

use gomaze::agent::Estimate;
use gomaze::board::{Color, Point};
use gomaze::game::go::{self, Move, Rules};
use gomaze::game::{AnyGame, Game};
use gomaze::record::{GameResult, Record};
use gomaze::study::BoardView;
use numpy::PyArray2;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyString;

use crate::convert::{self, board_array, value_error};

/// A student's search copies a game at every node. So this shares the record that it began with,
/// and notes later moves in a plain list.
#[pyclass(module = "gomaze._native")]
#[derive(Clone)]
pub struct Go {
    origin: Arc<Record>,
    /// The number of the game in the origin's file, from 1.
    index: usize,
    /// The result that a file or a referee gave, until another move is played.
    declared: Option<String>,
    played: Vec<Move>,
    pub game: go::Go,
}

/// The origin as SGF, its game's number, its number of moves, the declared result, and the later moves.
type State = (String, usize, usize, Option<String>, Vec<String>);

#[pymethods]
impl Go {
    #[new]
    fn new(size: u8, komi: Option<f64>, rules: &str, handicap: u8) -> PyResult<Self> {
        let rules = rules.parse().map_err(value_error)?;
        let komi = komi.unwrap_or(go::Go::usual_komi(rules, handicap > 0));
        let mut game = go::Go::new(size, komi)
            .map_err(value_error)?
            .with_rules(rules);
        if handicap > 0 {
            game = game.with_handicap(handicap).map_err(value_error)?;
        }
        Self::of_record(Record::new(game), 1, None)
    }

    /// The game after `moves` moves, and the reader's warnings.
    #[staticmethod]
    fn read(data: &[u8], index: usize, moves: Option<usize>) -> PyResult<(Self, Vec<String>)> {
        let mut record = Record::from_sgf(data, index).map_err(value_error)?;
        let length = record.move_names().len();
        let mut declared = record.recorded_result().map(str::to_owned);
        match moves.or(record.is_problem().then_some(0)) {
            Some(moves) if moves > length => {
                return Err(value_error(format!(
                    "there is no move {moves}: the game has {length}"
                )));
            }
            Some(moves) if moves < length => {
                record.branch(moves);
                declared = None;
            }
            _ => {}
        }
        let warnings = record.warnings().to_vec();
        Ok((Self::of_record(record, index, declared)?, warnings))
    }

    fn state(&self) -> State {
        let played = self
            .played
            .iter()
            .map(|&mv| self.game.move_name(mv))
            .collect();
        let moves = self.origin.move_names().len();
        (
            self.origin.to_sgf(),
            self.index,
            moves,
            self.declared.clone(),
            played,
        )
    }

    #[staticmethod]
    fn from_state(state: State) -> PyResult<Self> {
        let (sgf, index, moves, declared, played) = state;
        let (mut game, _) = Self::read(sgf.as_bytes(), index, Some(moves))?;
        for name in played {
            game.add(game.game.parse_move(&name).map_err(value_error)?);
        }
        Ok(Self { declared, ..game })
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn play(&mut self, given: &Bound<'_, PyAny>) -> PyResult<()> {
        self.add(self.read_move(given)?);
        Ok(())
    }

    fn legal_moves<'py>(&self, py: Python<'py>) -> Vec<&'py Py<PyString>> {
        self.shared_names(py, &self.game.moves())
    }

    fn sensible_moves<'py>(&self, py: Python<'py>) -> Vec<&'py Py<PyString>> {
        let mut moves = Vec::new();
        self.game.sensible_moves(&mut moves);
        self.shared_names(py, &moves)
    }

    fn moves(&self) -> Vec<String> {
        let earlier = self.origin.move_names().map(str::to_owned);
        earlier.chain(self.names(&self.played)).collect()
    }

    fn board<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<i8>> {
        let side = self.game.size().into();
        board_array(py, (side, side), |point| match self.game.stone(point) {
            Some(Color::Black) => 1,
            Some(Color::White) => -1,
            None => 0,
        })
    }

    #[getter]
    fn size(&self) -> u8 {
        self.game.size()
    }

    #[getter]
    fn komi(&self) -> f64 {
        self.game.komi()
    }

    #[getter]
    fn rules(&self) -> &'static str {
        self.game.rules().name()
    }

    #[getter]
    fn to_play(&self) -> &'static str {
        self.game.to_play().name()
    }

    #[getter]
    fn score(&self) -> f64 {
        self.game.score_with_dead(&[])
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.declared.is_some() || self.game.final_score().is_some()
    }

    #[getter]
    fn result(&self) -> Option<String> {
        self.declared.clone().or_else(|| {
            let mut lead = self.game.final_score()?;
            if self.game.rules() == Rules::Japanese {
                lead = self
                    .game
                    .score_with_dead(Estimate::of(&self.game).dead_stones());
            }
            Some(GameResult::Counted(lead).to_string())
        })
    }

    /// The game as `sgf`, or its position as `svg`, `png` or `txt`.
    fn export(&self, extension: &str) -> PyResult<Vec<u8>> {
        match extension {
            "sgf" => Ok(self.record()?.to_sgf().into()),
            _ => convert::drawn(&BoardView::of_record(&self.record()?), extension),
        }
    }
}

impl Go {
    pub fn of_record(record: Record, index: usize, declared: Option<String>) -> PyResult<Self> {
        let AnyGame::Go(game) = record.game().clone() else {
            return Err(value_error("this is a record of another game than Go"));
        };
        Ok(Self {
            origin: Arc::new(record),
            index,
            declared,
            played: Vec::new(),
            game,
        })
    }

    /// The whole game so far.
    pub fn record(&self) -> PyResult<Record> {
        let mut record = Record::clone(&self.origin);
        for name in self.names(&self.played) {
            let mv = record.game().parse_move(&name);
            mv.and_then(|mv| record.play(mv)).map_err(value_error)?;
        }
        Ok(record)
    }

    /// A legal move, from its name or from a row and a column.
    pub fn read_move(&self, given: &Bound<'_, PyAny>) -> PyResult<Move> {
        if let Ok(name) = given.extract::<&str>() {
            return self.game.parse_move(name).map_err(value_error);
        }
        let mv = Move::Place(self.read_point(given)?);
        self.game.check_move(mv).map_err(value_error)?;
        Ok(mv)
    }

    /// A point of the board, which may hold a stone.
    pub fn read_point(&self, given: &Bound<'_, PyAny>) -> PyResult<Point> {
        let side = self.game.size();
        if let Ok(name) = given.extract::<&str>() {
            // Every point is a legal move on an empty board.
            let empty = go::Go::new(side, 0.0).map_err(value_error)?;
            if let Move::Place(point) = empty.parse_move(name).map_err(value_error)? {
                return Ok(point);
            }
        }
        let pair = given.extract().map_err(|_| convert::not_a_point(given));
        pair.and_then(|pair| convert::point_within(pair, (side.into(), side.into())))
            .map_err(value_error)
    }

    pub fn names(&self, moves: &[Move]) -> Vec<String> {
        moves.iter().map(|&mv| self.game.move_name(mv)).collect()
    }

    /// Making new strings would take most of the time of a playout, so each name is made only once.
    fn shared_names(&self, py: Python<'_>, moves: &[Move]) -> Vec<&'static Py<PyString>> {
        static NAMES_BY_SIZE: [PyOnceLock<Vec<Py<PyString>>>; 20] =
            [const { PyOnceLock::new() }; _];
        let side = u16::from(self.game.size());
        let names = NAMES_BY_SIZE[usize::from(side)].get_or_init(py, || {
            let points = (0..side * side).map(|index| Point::new(index % side, index / side));
            let all = points.map(Move::Place).chain([Move::Pass]);
            all.map(|mv| PyString::intern(py, &self.game.move_name(mv)).unbind())
                .collect()
        });
        let index = |mv: &Move| match mv {
            Move::Place(point) => point.y * side + point.x,
            Move::Pass => side * side,
        };
        moves
            .iter()
            .map(|mv| &names[usize::from(index(mv))])
            .collect()
    }

    fn add(&mut self, mv: Move) {
        self.game.play(mv);
        self.played.push(mv);
        self.declared = None;
    }
}
