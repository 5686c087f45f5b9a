//! A game as the page stores it, and bringing it back.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::Game;
use crate::board::Color;
use crate::game::Game as _;
use crate::record::{GameResult, Record};
use crate::session::trainer::Tally;
use crate::session::{Command, Player, Session, Stage};

/// All that it takes to bring a game back after a reload.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(in crate::playground) struct Saved {
    sgf: String,
    /// Which game of the file, from 1.
    index: usize,
    players: [String; 2],
    pub(super) seed: u32,
    shown: usize,
    /// The points that are marked as dead, in a count that is open or was accepted.
    dead: Option<Vec<usize>>,
    is_over: bool,
    // Games that release 0.2.0 stored lack the fields from here on.
    /// The line that the board is on, as [`Record::choices`] describes it.
    #[serde(default)]
    line: Vec<usize>,
    /// How many moves of that line have not been taken back.
    played: Option<usize>,
    is_reading: Option<bool>,
    #[serde(default)]
    is_browsing: bool,
    /// A count was turned down, and play went on.
    #[serde(default)]
    is_disputed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    trial: Option<SavedTrial>,
    /// Present if the trainer had set the problem. It comes back at its question.
    #[serde(skip_serializing_if = "Option::is_none")]
    tally: Option<Tally>,
}

/// Trial moves, which are not in the SGF.
#[derive(Deserialize, Serialize)]
struct SavedTrial {
    /// The number of moves before the first of them.
    start: usize,
    moves: Vec<String>,
}

impl Saved {
    /// The record, on the line that the board was on, without any trial moves.
    fn record(&self) -> Result<Record> {
        let mut record = Record::from_sgf(self.sgf.as_bytes(), self.index)?;
        record.follow_choices(&self.line)?;
        if let Some(played) = self
            .played
            .filter(|&played| played < record.entries().len())
        {
            record.branch(played);
        }
        Ok(record)
    }

    /// The record with the line on the board as its main line, trial moves included.
    pub(super) fn record_to_review(&self) -> Result<Record> {
        let mut record = self.record()?;
        if let Some(trial) = &self.trial {
            record.branch(trial.start);
            for name in &trial.moves {
                record.play(record.game().parse_move(name)?)?;
            }
        } else if !record.is_on_main_line() {
            record.make_main_line();
            record.withhold_result();
        }
        Ok(record)
    }
}

impl Game {
    pub(super) fn restore(saved: &Saved) -> Result<Self> {
        if let Some(tally) = &saved.tally {
            let problem = Record::from_sgf(saved.sgf.as_bytes(), saved.index)?;
            ensure!(problem.is_problem(), "the stored game is not a problem");
            return Ok(Self::training(problem, tally.clone()));
        }
        let mut game = Self::new(saved.record()?, &saved.players, saved.seed)?;
        let record = game.session.record();
        let is_finished_record = !saved.is_over && record.recorded_result().is_some();
        let is_reading = saved
            .is_reading
            .unwrap_or(is_finished_record || record.is_problem());
        if is_reading {
            game.session.controller.open_at(saved.shown);
        }
        if let Some(trial) = &saved.trial {
            let replayed = game
                .session
                .controller
                .replay_trial(trial.start, &trial.moves);
            replayed.map_err(|why| game.refused(&why))?;
        }
        if saved.is_disputed {
            game.session
                .controller
                .restore_dispute(saved.dead.is_none());
        }
        if let (Some(indices), Stage::Counting(count)) =
            (&saved.dead, game.session.controller.stage())
        {
            let size = game.session.game().board_size();
            let dead: Vec<_> = size
                .points()
                .filter(|&point| indices.contains(&size.index(point)))
                .collect();
            let is_as_proposed = dead.len() == count.dead.len()
                && dead.iter().all(|point| count.dead.contains(point));
            if !is_as_proposed {
                game.send(Command::SetDead(dead))?;
            }
            if saved.is_over {
                game.send(Command::Accept)?;
            }
        }
        for result in Color::ALL
            .iter()
            .map(|&winner| GameResult::Resignation { winner })
        {
            if saved.is_over && game.session.record().recorded_result() == Some(&result.to_string())
            {
                game.send(Command::Declare(result, String::new()))?;
            }
        }
        if saved.is_browsing || saved.shown < game.played() {
            game.session.controller.place_cursor(saved.shown);
        }
        game.catch_up();
        Ok(game)
    }

    pub(super) fn saved(&self) -> Saved {
        let Session {
            controller,
            players,
            seed,
            ..
        } = &self.session;
        let record = controller.record_to_save();
        let size = record.game().board_size();
        let spelling = |player: &Player| match &player.label {
            Some(label) => format!("{label}={player}"),
            None => player.to_string(),
        };
        let trial = controller.trial_start().map(|start| SavedTrial {
            start,
            moves: controller
                .record()
                .move_names()
                .skip(start)
                .map(str::to_owned)
                .collect(),
        });
        Saved {
            sgf: record.to_sgf(),
            index: record.place_in_file().0,
            players: players.each_ref().map(spelling),
            seed: *seed as u32,
            shown: self.shown(),
            dead: controller
                .count()
                .map(|count| count.dead.iter().map(|&point| size.index(point)).collect()),
            is_over: matches!(controller.stage(), Stage::Over(_)),
            line: record.choices(),
            played: Some(record.entries().len()),
            is_reading: Some(controller.is_reading()),
            is_browsing: controller.is_browsing(),
            is_disputed: controller.is_disputed(),
            trial,
            tally: controller.trainer().map(|trainer| trainer.tally.clone()),
        }
    }

    /// The game on its main line, at the move where the line on the board left that.
    pub(super) fn back_on_the_main_line(&self) -> Result<Self> {
        let mut saved = self.saved();
        let main = Record::from_sgf(saved.sgf.as_bytes(), saved.index)?;
        let pairs = main.move_names().zip(self.session.record().move_names());
        saved.shown = pairs.take_while(|(main, own)| main == own).count();
        saved.line.clear();
        saved.played = None;
        saved.trial = None;
        saved.dead = None;
        saved.is_over = false;
        saved.is_browsing = true;
        Self::restore(&saved)
    }
}
