//! One game between engines, or between an engine and the caller's own code.

use std::fmt;

use super::{Command, Controller, Seat, Stage};
use crate::agent::{AgentError, AnyAgent, Decision};
use crate::board::Color;
use crate::game::{AnyMove, Game, MoveError};
use crate::player::{PlayerError, PlayerSpec};
use crate::record::{GameResult, Record};
use crate::util::Monitor;
use crate::util::random::derive_seed;

/// Who plays one side.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Contestant {
    /// A built-in engine.
    Engine(PlayerSpec),
    /// The caller, under this name. It moves with [`Referee::play`].
    Caller(String),
}

/// Runs a game as a match does. Engines may resign, and an endless game is cut short and counted.
///
/// After two passes, Go is counted as the board stands. Under rules that count territory, the stones
/// that gomaze takes for dead are first removed.
///
/// ```
/// use gomaze::Monitor;
/// use gomaze::board::Color;
/// use gomaze::game::{Game, go::Go};
/// use gomaze::record::Record;
/// use gomaze::session::{Contestant, Referee};
///
/// let players = [Contestant::Engine("random".parse()?), Contestant::Caller("idle".to_owned())];
/// let mut referee = Referee::new(Record::new(Go::new(5, 0.5)?), &players, 1)?;
/// while referee.result().is_none() {
///     if !referee.play_engine(&Monitor::default())? {
///         referee.play(referee.record().game().parse_move("pass")?)?;
///     }
/// }
/// assert_eq!(referee.result().and_then(|result| result.winner()), Some(Color::Black));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Referee {
    controller: Controller,
    agents: [Option<AnyAgent>; 2],
}

impl Referee {
    /// Goes on from the end of a record. `players` holds Black and then White.
    pub fn new(
        mut record: Record,
        players: &[Contestant; 2],
        seed: u64,
    ) -> Result<Self, PlayerError> {
        let agent = |color: Color| match &players[color.index()] {
            Contestant::Engine(spec) => {
                let seed = derive_seed(seed, color.index() as u64);
                spec.agent(record.game(), seed).map(Some)
            }
            Contestant::Caller(_) => Ok(None),
        };
        let agents = [agent(Color::Black)?, agent(Color::White)?];
        record.name_players(players.each_ref().map(|player| match player {
            Contestant::Engine(spec) => spec.0.short_name(),
            Contestant::Caller(name) => name.clone(),
        }));
        let controller = Controller::new(record, [Seat::Engine; 2]);
        Ok(Self { controller, agents })
    }

    /// The game so far.
    pub fn record(&self) -> &Record {
        self.controller.record()
    }

    /// `None` while the game goes on.
    pub fn result(&self) -> Option<GameResult> {
        match self.controller.stage() {
            Stage::Over(result) => Some(result),
            _ => None,
        }
    }

    /// Lets the engine whose turn it is move. Returns `false` if it is the caller's turn. If
    /// `monitor` stops the engine, it plays the best move that it has found.
    pub fn play_engine(&mut self, monitor: &Monitor) -> Result<bool, AgentError> {
        let seat = &mut self.agents[self.controller.game().to_play().index()];
        let Some(agent) = seat.take() else {
            return Ok(false);
        };
        let mut job = self.controller.job_for_move(agent);
        let answer = job.run(Some(monitor.stop_flag()), None);
        *seat = Some(job.into_agent());
        self.decide(answer?).ok_or_else(AgentError::game_over)?;
        Ok(true)
    }

    /// Plays a move for the side to play, if it is legal.
    pub fn play(&mut self, mv: AnyMove) -> Result<(), MoveError> {
        self.controller.game().check_move(mv)?;
        self.decide(Decision::play(mv))
            .ok_or_else(MoveError::game_over)
    }

    /// The side to play gives up.
    pub fn resign(&mut self) -> Result<(), MoveError> {
        self.decide(Decision::resign())
            .ok_or_else(MoveError::game_over)
    }

    /// `None` if the game is over.
    fn decide(&mut self, decision: Decision<AnyMove>) -> Option<()> {
        self.controller
            .apply(Command::Decide(Box::new(decision)))
            .ok()
    }
}

impl fmt::Debug for Referee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Referee").finish_non_exhaustive()
    }
}
