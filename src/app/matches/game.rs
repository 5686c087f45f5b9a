//! One game of a match.

use std::path::Path;

use anyhow::Result;

use super::{Counting, Match, Outcome, folder, openings};
use crate::board::Color;
use crate::record::GameResult;
use crate::session::{EngineEnvironment, Event, Session};
use crate::util::random::short_seed;
use crate::util::threads;

impl Match {
    /// Sets up a game: plays its opening, and starts its engines. Their stderr is saved in the
    /// folder `logs`, if one is given.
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
            host: self.player_files,
            move_timeout: self.move_timeout,
            threads: (threads::cores() / self.jobs).max(1),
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

    /// Plays one game, and returns its outcome and its SGF.
    pub(super) fn play(&self, number: u32, logs: Option<&Path>) -> Result<(Outcome, String)> {
        let mut session = self.session(number, logs)?;
        let slot = self.schedule.slot(number);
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
        let summaries = |side: Color| {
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
            moves: sides.map(|side| summaries(side).count() as u32),
            seconds: sides.map(|side| summaries(side).map(|summary| summary.seconds).sum()),
            cpu_seconds: sides.map(|side| summaries(side).map(|summary| summary.cpu_seconds).sum()),
            players: self.schedule.pairings[slot.pairing],
            fingerprint: Some(openings::fingerprint(record, opening_moves)),
            dead_by,
            forfeit,
        };
        Ok((outcome, record.to_sgf()))
    }
}
