//! One game of a match.

use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Counting, Match, folder, openings};
use crate::app::engines;
use crate::board::Color;
use crate::record::GameResult;
use crate::session::{EngineEnvironment, Event, Session, Settlement};
use crate::util::random::short_seed;
use crate::util::threads;

/// A finished game. Pairs are A's and then B's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Outcome {
    /// From 1. A is Black in the odd games.
    pub number: u32,
    pub(super) result: String,
    /// A's points: 1, 0.5 or 0.
    pub(super) points: f64,
    pub(super) moves: [u32; 2],
    pub(super) seconds: [f64; 2],
    #[serde(default)]
    pub(super) cpu_seconds: [Option<f64>; 2],
    /// A and B, as places among the players.
    #[serde(default = "first_two")]
    players: [usize; 2],
    #[serde(default)]
    pub(super) fingerprint: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) dead_by: Option<Settlement>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<String>,
}

fn first_two() -> [usize; 2] {
    [0, 1]
}

impl Outcome {
    /// By a forfeit or a clock, which says something new however the game began.
    pub(super) fn is_cut_short(&self) -> bool {
        self.result.ends_with(['F', 'T'])
    }

    /// The opening ended it.
    pub(super) fn is_unplayed(&self) -> bool {
        self.moves == [0, 0] && !self.result.ends_with(['R', 'F', 'T'])
    }
}

impl Match {
    /// A game with its opening played and its engines started. Their stderr is kept in `logs`.
    pub(super) fn session(&self, number: u32, logs: Option<&Path>) -> Result<Session> {
        let slot = self.schedule.slot(number);
        let mut players =
            self.schedule.pairings[slot.pairing].map(|player| self.players[player].clone());
        players.rotate_left(slot.color_of_a.index());
        for (player, color) in players.iter_mut().zip(Color::ALL) {
            player.log = logs
                .map(|logs| folder::game_path(logs, number).with_extension(format!("{color}.log")));
        }
        let environment = EngineEnvironment {
            move_timeout: self.move_timeout,
            threads: (threads::cores() / self.jobs).max(1),
            ..engines::environment()
        };
        let record = self.openings.of_round(&self.start, self.seed, slot.round);
        let mut session = Session::new(
            record,
            players,
            short_seed(self.seed, number.into()),
            environment,
        )?;
        session.start_clocks(self.clock);
        Ok(session)
    }

    /// Also gives the game as SGF.
    pub(super) fn play(&self, number: u32, logs: Option<&Path>) -> Result<(Outcome, String)> {
        let (mut session, slot) = (self.session(number, logs)?, self.schedule.slot(number));
        let opening_moves = session.record().entries().len();
        let agrees = self.counting == Counting::Agreed
            && session.players.iter().any(|player| player.is_outside());
        let dead_by = agrees.then(|| session.play_out_and_agree()).flatten();
        while session.play_engine() {}
        let forfeit = match session.controller.take_events().pop() {
            Some(Event::Ended {
                result: GameResult::Forfeit { .. },
                comment,
            }) => Some(comment),
            _ => None,
        };
        let record = session.record();
        let result = record.result().unwrap_or(GameResult::Counted(0.0));
        let sides = [slot.color_of_a, slot.color_of_a.opponent()];
        let thoughts = |side: Color| {
            record
                .entries()
                .iter()
                .filter(move |entry| entry.color == side)
                .filter_map(|entry| entry.summary())
        };
        let outcome = Outcome {
            number,
            result: result.to_string(),
            points: result
                .winner()
                .map_or(0.5, |winner| f64::from(winner == sides[0])),
            moves: sides.map(|side| thoughts(side).count() as u32),
            seconds: sides.map(|side| thoughts(side).map(|thought| thought.seconds).sum()),
            cpu_seconds: sides.map(|side| thoughts(side).map(|thought| thought.cpu_seconds).sum()),
            players: self.schedule.pairings[slot.pairing],
            fingerprint: Some(openings::fingerprint(record, opening_moves)),
            dead_by,
            forfeit,
        };
        Ok((outcome, record.to_sgf()))
    }
}
