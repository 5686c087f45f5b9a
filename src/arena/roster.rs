//! Which engines play which game.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

use super::Player;
use super::player::Kind;
use crate::agent::{Agent, Lookahead, RandomPlayer};
use crate::board::Color;
use crate::game::Playable;
use crate::game::go::Go;
use crate::gtp::OutsideEngine;
use crate::input::quote;
use crate::random::derive_seed;
use crate::threads;

/// Runs an expression with `G` standing for the type of a [`GameKind`](crate::game::GameKind).
macro_rules! with_game {
    ($kind:expr, $G:ident => $body:expr) => {
        match $kind {
            $crate::game::GameKind::Go => {
                type $G = $crate::game::go::Go;
                $body
            }
        }
    };
}
pub(crate) use with_game;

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

/// The conditions under which engines run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Staging {
    /// The longest that an outside engine may take over a command.
    pub move_timeout: Duration,
    /// The threads of an engine that is limited by time and names no number itself.
    pub threads: usize,
}

impl Default for Staging {
    fn default() -> Self {
        Self { move_timeout: Duration::from_secs(3600), threads: threads::cores() }
    }
}

impl Player {
    /// The agent for one side of a game with this seed; `None` for a person.
    pub fn agent<G: Contest>(
        &self,
        start: &G,
        color: Color,
        seed: u64,
        staging: Staging,
    ) -> Result<Option<Box<dyn Agent<G>>>> {
        // Two of our own must not draw alike; `{seed}` is the game's own.
        let seed =
            if self.kind == Kind::Gtp { seed } else { derive_seed(seed, color.index() as u64) };
        (!self.is_human()).then(|| self.engine(start, seed, staging)).transpose()
    }

    pub fn engine<G: Contest>(
        &self,
        start: &G,
        seed: u64,
        staging: Staging,
    ) -> Result<Box<dyn Agent<G>>> {
        let unsuited = || anyhow!("{} does not play {}", self.kind, G::KIND);
        Ok(match self.kind {
            Kind::Human => bail!("an engine is needed here, not a human"),
            Kind::Random => Box::new(RandomPlayer::new(seed)),
            Kind::Lookahead => G::specialist(self, seed).ok_or_else(unsuited)?,
            Kind::Gtp => {
                let fill_in = |word: &String| word.replace("{seed}", &seed.to_string());
                let words: Vec<String> = self.keys.command.iter().map(fill_in).collect();
                let engine = OutsideEngine::start(&words, start, staging.move_timeout);
                Box::new(engine.with_context(|| format!("cannot start {}", quote(&words[0])))?)
            }
        })
    }
}
