//! The engines at work: choosing a move, playing a game, reviewing one, and solving a problem.
//!
//! Each takes its own copy of the game, so that Python may go on using that while the engine thinks.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use gomaze::agent::{Agent, Turn};
use gomaze::board::Point;
use gomaze::game::go::{self, Move};
use gomaze::game::{AnyGame, Game};
use gomaze::player::PlayerSpec;
use gomaze::rating::Elo;
use gomaze::review::{MoveReview, Review};
use gomaze::session::{self, Contestant};
use gomaze::study::{LifeAndDeath, Question, export_review};
use pyo3::prelude::*;

use crate::Monitor;
use crate::convert::value_error;
use crate::go::Go;

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The move, its score, win rate, positions, reason and line.
type Candidate = (String, f64, Option<f64>, u64, Option<String>, String);
/// The move, the strategy, the summary and the candidates.
type Decision = (String, Option<&'static str>, String, Vec<Candidate>);

#[pyclass(frozen, module = "gomaze._native")]
pub struct Player {
    spec: PlayerSpec,
    agent: Mutex<Box<dyn Agent<AnyGame>>>,
}

#[pymethods]
impl Player {
    #[new]
    fn new(spelling: &str, seed: u64) -> PyResult<Self> {
        let spec: PlayerSpec = spelling.parse().map_err(value_error)?;
        let any_game_of_go = go::Go::new(9, 0.0).map_err(value_error)?.into();
        let agent = Mutex::new(spec.agent(&any_game_of_go, seed).map_err(value_error)?);
        Ok(Self { spec, agent })
    }

    fn choose(&self, game: &Bound<'_, Go>, monitor: &Monitor) -> PyResult<Decision> {
        let record = game.borrow().record()?;
        let decision = game.py().detach(|| {
            let turn = Turn::default().with_stop(monitor.0.stop_flag());
            record
                .ask(&mut **lock(&self.agent), turn)
                .map_err(value_error)
        })?;
        let thinking = &decision.thinking;
        let candidates = thinking
            .depths
            .iter()
            .take(1)
            .flat_map(|depth| &depth.moves);
        let candidates = candidates.map(|one| {
            let reason = one.reason().map(str::to_owned);
            (
                one.line[0].clone(),
                one.score,
                one.win_rate,
                one.positions,
                reason,
                one.line.join(" "),
            )
        });
        Ok((
            decision
                .choice
                .map_or("resign".to_owned(), |mv| record.game().move_name(mv)),
            thinking.strategy().map(|strategy| strategy.name()),
            thinking.summary(),
            candidates.collect(),
        ))
    }
}

#[pyclass(frozen, module = "gomaze._native")]
pub struct Referee(Mutex<session::Referee>);

/// An engine, or the name of an agent in Python.
#[derive(FromPyObject)]
enum Side {
    Engine(Py<Player>),
    Caller(String),
}

#[pymethods]
impl Referee {
    #[new]
    fn new(start: &Go, sides: [Side; 2], seed: u64) -> PyResult<Self> {
        let contestants = sides.map(|side| match side {
            Side::Engine(player) => Contestant::Engine(player.get().spec.clone()),
            Side::Caller(name) => Contestant::Caller(name),
        });
        let referee = session::Referee::new(start.record()?, &contestants, seed);
        Ok(Self(Mutex::new(referee.map_err(value_error)?)))
    }

    /// Lets engines move until the game is over or the turn is Python's, and gives the game then.
    fn play_engines(&self, py: Python<'_>, monitor: &Monitor) -> PyResult<Go> {
        py.detach(|| {
            let mut referee = lock(&self.0);
            while referee.result().is_none()
                && !monitor.0.is_stopped()
                && referee.play_engine(&monitor.0).map_err(value_error)?
            {}
            let result = referee.result().map(|result| result.to_string());
            Go::of_record(referee.record().clone(), 1, result)
        })
    }

    fn play(&self, given: &Bound<'_, PyAny>) -> PyResult<()> {
        let game = Go::of_record(lock(&self.0).record().clone(), 1, None)?;
        if given.extract::<&str>().is_ok_and(|name| name == "resign") {
            return lock(&self.0).resign().map_err(value_error);
        }
        let name = game.game.move_name(game.read_move(given)?);
        let mut referee = lock(&self.0);
        let mv = referee.record().game().parse_move(&name);
        mv.and_then(|mv| referee.play(mv)).map_err(value_error)
    }
}

/// The estimate, and the two ends of its interval.
#[pyfunction]
pub fn elo(wins: u32, losses: u32, draws: u32) -> (f64, f64, f64) {
    let elo = Elo::of_games(wins, losses, draws);
    (elo.estimate, elo.low, elo.high)
}

/// The number, colour, move, best move, Black's lead, points lost, loss and reason.
type Reviewed = (
    usize,
    &'static str,
    String,
    String,
    Option<f64>,
    Option<f64>,
    f64,
    Option<String>,
);

/// Every move, the numbers of the mistakes with the worst first, and the review as SVG, HTML and SGF.
type Report = (Vec<Reviewed>, Vec<usize>, Vec<Vec<u8>>);

#[pyfunction]
pub fn review(
    game: &Bound<'_, Go>,
    engine: Option<&Player>,
    seed: u64,
    monitor: &Monitor,
) -> PyResult<Report> {
    let record = game.borrow().record()?;
    let engine = engine.map_or_else(
        || PlayerSpec::reviewer(record.game()),
        |engine| engine.spec.clone(),
    );
    let row = |one: &MoveReview| {
        let reason = one.reasons().first().map(|reason| reason.text.clone());
        (
            one.number,
            one.color.name(),
            one.played.clone(),
            one.best().to_owned(),
            one.lead,
            one.points_lost,
            one.loss,
            reason,
        )
    };
    game.py().detach(|| {
        let review = Review::monitored(&record, &engine, seed, &monitor.0).map_err(value_error)?;
        let export =
            |extension| export_review(&review, &record, &engine, extension).map_err(value_error);
        Ok((
            review.moves().iter().map(row).collect(),
            review.mistakes(None).iter().map(|one| one.number).collect(),
            ["svg", "html", "sgf"]
                .into_iter()
                .map(export)
                .collect::<PyResult<_>>()?,
        ))
    })
}

/// The status, defender, target, best move, right moves, main line, sentences and SVG.
type Solved = (
    Option<&'static str>,
    &'static str,
    Vec<String>,
    Option<String>,
    Vec<String>,
    Vec<String>,
    Vec<String>,
    Vec<u8>,
);

#[pyfunction]
pub fn life_and_death(
    game: &Bound<'_, Go>,
    target: Option<Bound<'_, PyAny>>,
    region: Option<[Bound<'_, PyAny>; 2]>,
    seconds: f64,
    monitor: &Monitor,
) -> PyResult<Solved> {
    let py = game.py();
    let game = game.borrow().clone();
    let mut question = Question::default();
    question.time = Duration::try_from_secs_f64(seconds).map_err(|_| {
        value_error(format!(
            "seconds must be a time of 0 or more, not {seconds}"
        ))
    })?;
    question.target = target.map(|target| game.read_point(&target)).transpose()?;
    if let Some([one, other]) = region {
        question.region = Some([game.read_point(&one)?, game.read_point(&other)?]);
    }
    let solved = py
        .detach(|| LifeAndDeath::solve(&game.game, &question, &monitor.0))
        .map_err(value_error)?;
    let name = |&point: &Point| game.game.move_name(Move::Place(point));
    Ok((
        solved.status(),
        solved.defender().name(),
        solved.target().iter().map(name).collect(),
        solved.best_move().as_ref().map(name),
        solved.right_moves().iter().map(name).collect(),
        game.names(solved.line()),
        solved.sentences(),
        solved.export("svg").map_err(value_error)?,
    ))
}
