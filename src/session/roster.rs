//! Which engines play which game.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

use super::player::Kind;
use super::{Player, Strength};
use crate::agent::{Agent, AlphaBeta, Lookahead, Mcts, RandomPlayer, Weights};
use crate::app::files;
use crate::app::gtp::OutsideEngine;
use crate::board::Color;
use crate::game::Playable;
use crate::game::abalone::Abalone;
use crate::game::go::Go;
use crate::game::othello::Othello;
use crate::game::tictactoe::TicTacToe;
use crate::util::random::derive_seed;
use crate::util::{quote, threads};

/// Runs an expression with `G` standing for the type of a [`GameKind`](crate::game::GameKind).
macro_rules! with_game {
    ($kind:expr, $G:ident => $body:expr) => {
        match $kind {
            $crate::game::GameKind::Go => with_game!(@ $G = go::Go, $body),
            $crate::game::GameKind::Othello => with_game!(@ $G = othello::Othello, $body),
            $crate::game::GameKind::TicTacToe => with_game!(@ $G = tictactoe::TicTacToe, $body),
            $crate::game::GameKind::Abalone => with_game!(@ $G = abalone::Abalone, $body),
        }
    };
    (@ $G:ident = $module:ident::$type:ident, $body:expr) => {{
        type $G = $crate::game::$module::$type;
        $body
    }};
}
pub(crate) use with_game;

/// A game that the program can stage.
pub(crate) trait Contest: Playable {
    /// The opponent in `play` when none is named.
    fn opponent(strength: Option<Strength>) -> Result<Player> {
        match strength {
            None => Ok(Player::named(Kind::AlphaBeta)),
            Some(Strength::Level(depth)) => Player::named(Kind::AlphaBeta).or_level(depth),
            Some(Strength::Named(rung)) => format!(
                "alphabeta:{}",
                ["depth=1", "depth=2", "depth=4", "time=2s,exact=false"][rung as usize]
            )
            .parse(),
        }
    }

    /// The engine behind `analyze` and `hint`.
    fn analyst() -> Player {
        Player::named(Kind::AlphaBeta)
    }

    /// The analyst, quick enough for every move of a game.
    fn reviewer() -> Result<Player> {
        "alphabeta:time=200ms".parse()
    }

    /// An engine that only this game has.
    fn specialist(_player: &Player, _seed: u64) -> Option<Box<dyn Agent<Self>>> {
        None
    }
}

impl Contest for Othello {}
impl Contest for TicTacToe {}
impl Contest for Abalone {}

impl Contest for Go {
    fn opponent(strength: Option<Strength>) -> Result<Player> {
        match strength.unwrap_or(Strength::Level(Lookahead::DEFAULT_LEVEL)) {
            Strength::Level(level) => Player::named(Kind::Lookahead).or_level(level),
            Strength::Named(rung) => {
                format!("mcts:playouts={}", [30, 300, 3000, 20_000][rung as usize]).parse()
            }
        }
    }

    fn analyst() -> Player {
        Player::named(Kind::Mcts)
    }

    fn reviewer() -> Result<Player> {
        "mcts:time=300ms".parse()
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

    /// A fixed amount of work is done on one thread, so that a seed repeats it.
    pub fn threads(&self, is_fixed_work: bool, staging: Staging) -> usize {
        self.keys.threads.unwrap_or(if is_fixed_work { 1 } else { staging.threads })
    }

    fn alphabeta<G: Contest>(&self, seed: u64, staging: Staging) -> Result<AlphaBeta<G>> {
        let keys = &self.keys;
        let weights =
            match keys.style.as_deref().map(|style| (Path::new(style), Weights::style(style))) {
                None => Weights::default(),
                Some((_, Ok(weights))) => weights,
                Some((path, _)) if path.exists() || path.extension().is_some() => {
                    files::load(path, Weights::from_toml)?
                }
                Some((_, Err(unknown))) => bail!("{unknown}, or name a TOML file"),
            };
        let agent =
            AlphaBeta::new(seed).with_weights(weights).with_exact(keys.exact.unwrap_or(true));
        let agent = keys.depth.into_iter().fold(agent, AlphaBeta::with_depth);
        let agent = keys.time.into_iter().fold(agent, AlphaBeta::with_time);
        Ok(agent.with_threads(self.threads(keys.depth.is_some(), staging)))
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
            Kind::AlphaBeta => Box::new(self.alphabeta(seed, staging)?),
            Kind::Mcts => {
                let agent =
                    self.keys.playouts.into_iter().fold(Mcts::new(seed), Mcts::with_playouts);
                let agent = self.keys.time.into_iter().fold(agent, Mcts::with_time);
                Box::new(agent.with_threads(self.threads(self.keys.playouts.is_some(), staging)))
            }
            Kind::Gtp => {
                let fill_in = |word: &String| word.replace("{seed}", &seed.to_string());
                let words: Vec<String> = self.keys.command.iter().map(fill_in).collect();
                let engine = OutsideEngine::start(&words, start, staging.move_timeout);
                Box::new(engine.with_context(|| format!("cannot start {}", quote(&words[0])))?)
            }
        })
    }
}
