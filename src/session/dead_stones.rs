//! Playing a game out between engines, and having them agree on its dead stones.

use serde::{Deserialize, Serialize};

use super::{Command, Session, Stage};
use crate::agent::Turn;
use crate::board::{Color, Point};

/// How the dead stones were settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Settlement {
    /// The engines named the same stones.
    Agreement,
    /// The engines agreed after playing on.
    Cleanup,
    /// The engines did not agree, or one did not answer, so gomaze's estimate decided.
    Estimate,
}

impl Session {
    /// Plays to the end. `None` if the game did not end in two passes.
    pub fn play_out_and_agree(&mut self) -> Option<Settlement> {
        self.controller.apply(Command::AskProgramsToo).ok()?;
        let mut answers = self.dead_stones_after_two_passes()?;
        let mut settlement = Settlement::Agreement;
        // Where capturing costs points, playing on would change the result.
        if matches!(&answers, [Some(black), Some(white)] if black != white)
            && !self.game().leaves_dead_stones()
        {
            self.controller.apply(Command::Resume).ok()?;
            answers = self.dead_stones_after_two_passes()?;
            settlement = Settlement::Cleanup;
        }
        let command = match answers {
            [Some(black), Some(white)] if black == white => Command::SetDead(black),
            _ => {
                settlement = Settlement::Estimate;
                Command::Comment(
                    "The engines did not agree on the dead stones, so gomaze's estimate decides."
                        .to_owned(),
                )
            }
        };
        self.controller
            .apply(command)
            .and_then(|()| self.controller.apply(Command::Accept))
            .ok()?;
        Some(settlement)
    }

    /// The stones that each side takes for dead: whole chains, in reading order.
    fn dead_stones_after_two_passes(&mut self) -> Option<[Option<Vec<Point>>; 2]> {
        while self.play_engine() {}
        let Stage::Counting(estimate) = self.controller.stage() else {
            return None;
        };
        let game = self.controller.game();
        let history = self.controller.record().history();
        let turn = Turn {
            history: Some(&history),
            ..Turn::default()
        };
        Some([Color::Black, Color::White].map(|color| {
            let named = self.agents[color.index()]
                .as_mut()?
                .dead_stones(game, &turn);
            let named = named.or_else(|| {
                (!self.players[color.index()].is_outside()).then(|| estimate.dead.clone())
            })?;
            let dead: Vec<Point> = named
                .into_iter()
                .flat_map(|point| game.chain_at(point))
                .collect();
            Some(
                game.board_size()
                    .points()
                    .filter(|point| dead.contains(point))
                    .collect(),
            )
        }))
    }
}
