//! One game in progress: who sits where, and what can be done at the board.

use std::time::Instant;

use anyhow::{Context, Result};

use super::{Contest, Player};
use crate::agent::{Agent, Summary, Turn};
use crate::board::Color;
use crate::random::derive_seed;
use crate::record::{GameResult, Record};

pub(crate) struct Session<G: Contest> {
    pub record: Record<G>,
    pub players: [Player; 2],
    pub seed: u64,
    agents: [Option<Box<dyn Agent<G>>>; 2],
}

impl<G: Contest> Session<G> {
    pub fn new(record: Record<G>, players: [Player; 2], seed: u64) -> Result<Self> {
        let agent = |seat: usize| players[seat].agent(derive_seed(seed, seat as u64));
        Ok(Self { agents: [agent(0)?, agent(1)?], record, players, seed })
    }

    pub fn game(&self) -> &G {
        self.record.game()
    }

    pub fn is_human(&self, color: Color) -> bool {
        self.players[color.index()].is_human()
    }

    /// Lets the engine whose turn it is move.
    pub fn play_engine(&mut self) -> Result<()> {
        let agent = self.agents[self.record.game().to_play().index()].as_mut();
        let began = Instant::now();
        let decision =
            agent.context("a person is to play")?.choose(self.record.game(), &Turn::default())?;
        let summary =
            Summary { seconds: began.elapsed().as_secs_f64(), ..decision.thinking.summary };
        match decision.choice {
            Some(mv) => self.record.play(mv, Some(summary)),
            None => self.resign(),
        }
        Ok(())
    }

    /// The side to play gives up.
    pub fn resign(&mut self) {
        self.record.declare(GameResult::Resignation { winner: self.game().to_play().opponent() });
    }

    /// Goes back to before a person's last move; false if there is none.
    pub fn undo(&mut self) -> bool {
        let last = self.record.entries().iter().rposition(|entry| self.is_human(entry.color));
        last.map(|index| self.record.truncate(index)).is_some()
    }

    /// A move to suggest, by name, with the reasons in brief.
    pub fn hint(&self) -> Result<(String, Summary)> {
        let adviser: Player = "lookahead:level=3,strategy=mixed".parse()?;
        let mut agent = adviser.agent::<G>(self.seed)?.context("no engine gives hints")?;
        let decision = agent.choose(self.game(), &Turn::default())?;
        let name = decision.choice.map_or("resign".to_owned(), |mv| self.game().move_name(mv));
        Ok((name, decision.thinking.summary))
    }
}
