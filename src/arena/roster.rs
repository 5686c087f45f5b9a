//! Which engines play which game.

use anyhow::Result;

use super::Player;
use super::player::Kind;
use crate::agent::{Agent, Lookahead, RandomPlayer};
use crate::game::Playable;
use crate::game::go::Go;

/// A game that the program can stage.
pub(crate) trait Contest: Playable {
    /// The opponent in `play` when none is named.
    fn opponent(level: Option<u8>) -> Result<Player>;

    /// An engine that only this game has.
    fn specialist(player: &Player, seed: u64) -> Option<Box<dyn Agent<Self>>>;
}

impl Contest for Go {
    fn opponent(level: Option<u8>) -> Result<Player> {
        Player::named(Kind::Lookahead).or_level(level.unwrap_or(Lookahead::DEFAULT_LEVEL))
    }

    fn specialist(player: &Player, seed: u64) -> Option<Box<dyn Agent<Self>>> {
        let keys = &player.keys;
        let mut agent = Lookahead::new(keys.level.unwrap_or(Lookahead::DEFAULT_LEVEL), seed)
            .with_budget(keys.budget.unwrap_or(Lookahead::DEFAULT_BUDGET));
        if let Some(strategy) = keys.strategy {
            agent = agent.with_strategy(strategy);
        }
        Some(Box::new(agent))
    }
}

impl Player {
    /// The agent that this player names; `None` for a person.
    pub fn agent<G: Contest>(&self, seed: u64) -> Result<Option<Box<dyn Agent<G>>>> {
        Ok(match self.kind {
            Kind::Human => None,
            Kind::Random => Some(Box::new(RandomPlayer::new(seed))),
            Kind::Lookahead => G::specialist(self, seed),
        })
    }
}
