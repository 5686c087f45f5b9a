//! Which engines play which game, and how each is built.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::strength::NamedLevel;
use super::{AlphaBetaKeys, Kind, LookaheadKeys, MctsKeys, NeuralKeys};
use super::{Player, Strength};
use crate::agent::network::Network;
use crate::agent::{
    AlphaBeta, AnyAgent, AreaMeasure, Lookahead, Mcts, Neural, PassWhenSettled, RandomPlayer,
    StrategyWeights, Weights, erase,
};
use crate::board::Color;
use crate::game::go::Go;
use crate::game::{AnyGame, BuiltInGame, GameKind, typed};
use crate::util::random::derive_seed;
use crate::util::{InputError, quote};

/// The default engines of a game, which are used when the user names none.
#[derive(Clone, Copy)]
pub(crate) enum DefaultEngines {
    /// For a game whose positions are too hard to evaluate by hand: a network, and the lookahead agent.
    Network,
    AlphaBeta,
}

/// The playouts and the temperature of each named level, from the weakest. The first three choose
/// at random by the network's move probabilities, and a higher temperature is more random. They are
/// chosen to be evenly spaced in Elo on 9×9.
const NETWORK_LEVELS: [(Option<u32>, Option<f32>); NamedLevel::ALL.len()] = [
    (None, Some(2.5)),
    (None, Some(1.5)),
    (None, Some(0.9)),
    (Some(2), None),
    (Some(10), None),
    (Some(100), None),
    (Some(1500), None),
];

/// What the named levels stood for in earlier releases, whose records still name these players.
const FORMER_LEVELS: [(&str, NamedLevel); 8] = [
    ("mcts:playouts=30", NamedLevel::Beginner),
    ("mcts:playouts=300", NamedLevel::Casual),
    ("mcts:playouts=3000", NamedLevel::Club),
    ("mcts:playouts=20000", NamedLevel::Strongest),
    ("neural:temperature=1.4", NamedLevel::Casual),
    ("neural:temperature=0.7", NamedLevel::Keen),
    ("neural:playouts=50", NamedLevel::Strong),
    ("neural:playouts=250", NamedLevel::Expert),
];

impl GameKind {
    pub fn default_engines(self) -> DefaultEngines {
        match self {
            Self::Go => DefaultEngines::Network,
            Self::Othello | Self::TicTacToe | Self::Abalone => DefaultEngines::AlphaBeta,
        }
    }
}

impl DefaultEngines {
    /// The opponent in `play`.
    pub fn opponent(self, strength: Option<Strength>) -> Player {
        let lookahead = |level| {
            let area = Some(AreaMeasure::Influence);
            Kind::Lookahead(LookaheadKeys {
                level: Some(level),
                area,
                ..Default::default()
            })
        };
        let alphabeta = |depth| {
            Kind::AlphaBeta(AlphaBetaKeys {
                depth,
                ..Default::default()
            })
        };
        Player::from(match (self, strength) {
            (Self::Network, None) => lookahead(Lookahead::DEFAULT_LEVEL),
            (Self::Network, Some(Strength::Level(level))) => lookahead(level),
            (Self::Network, Some(Strength::Named(named_level))) => {
                let (playouts, temperature) = NETWORK_LEVELS[named_level as usize];
                let search = MctsKeys {
                    playouts,
                    ..Default::default()
                };
                Kind::Neural(NeuralKeys {
                    search,
                    temperature,
                    model: None,
                })
            }
            (Self::AlphaBeta, None) => alphabeta(None),
            (Self::AlphaBeta, Some(Strength::Level(depth))) => alphabeta(Some(depth)),
            (
                Self::AlphaBeta,
                Some(Strength::Named(
                    named_level @ (NamedLevel::Beginner
                    | NamedLevel::Casual
                    | NamedLevel::Keen
                    | NamedLevel::Club),
                )),
            ) => alphabeta(Some(named_level as u8 + 1)),
            (Self::AlphaBeta, Some(Strength::Named(named_level))) => {
                Kind::AlphaBeta(AlphaBetaKeys {
                    depth: (named_level != NamedLevel::Strongest).then_some(named_level as u8 + 1),
                    time: Some(Duration::from_secs(2)),
                    exact: Some(false),
                    ..Default::default()
                })
            }
        })
    }

    /// The strength that a record's name for a player stands for.
    pub fn strength_of(self, name: &str) -> Option<Strength> {
        let former = FORMER_LEVELS
            .into_iter()
            .find(|&(spelling, _)| name == spelling);
        let current =
            Strength::all().find(|&strength| self.opponent(Some(strength)).to_string() == name);
        // Up to 0.2.0, the numbered levels were spelled without the measure of area.
        let level = name
            .strip_prefix("lookahead:level=")
            .and_then(|level| level.parse().ok());
        let named = name
            .parse()
            .ok()
            .or(former.map(|(_, named_level)| named_level));
        current.or(level).or(named.map(Strength::Named))
    }

    /// The engine behind `analyze` and `hint`.
    pub fn analyst(self) -> Player {
        self.analyst_within(None)
    }

    /// The analyst, quick enough for every move of a game.
    pub fn reviewer(self) -> Player {
        self.analyst_within(Some(Duration::from_millis(match self {
            Self::Network => 21,
            Self::AlphaBeta => 200,
        })))
    }

    /// The reviewer for a browser. It is limited by playouts, because a browser's one slow thread
    /// would search almost nothing in the usual time.
    pub fn browser_reviewer(self) -> Player {
        let search = MctsKeys {
            playouts: Some(40),
            ..Default::default()
        };
        match self {
            Self::Network => Kind::Neural(NeuralKeys {
                search,
                ..Default::default()
            })
            .into(),
            Self::AlphaBeta => self.reviewer(),
        }
    }

    fn analyst_within(self, time: Option<Duration>) -> Player {
        Player::from(match self {
            Self::Network => Kind::Neural(NeuralKeys {
                search: MctsKeys {
                    time,
                    ..Default::default()
                },
                ..Default::default()
            }),
            Self::AlphaBeta => Kind::AlphaBeta(AlphaBetaKeys {
                time,
                ..Default::default()
            }),
        })
    }
}

/// What engines need from the machine that they run on.
pub(crate) trait EngineHost: Sync {
    /// Reads the file with this name, and passes its bytes to `parse`.
    fn load(
        &self,
        name: &str,
        parse: &mut dyn FnMut(&[u8]) -> Result<(), InputError>,
    ) -> Result<()>;

    /// Whether a file has this name, or the name looks like a file's.
    fn is_file_name(&self, name: &str) -> bool;

    /// Whether an error may suggest naming a file.
    fn reads_files(&self) -> bool {
        true
    }

    /// Starts a program that speaks GTP, and gives it the position to begin from.
    fn start_engine(
        &self,
        words: &[String],
        start: &AnyGame,
        timeout: Duration,
        log: Option<&Path>,
    ) -> Result<AnyAgent>;
}

/// The conditions under which engines run.
#[derive(Clone, Copy)]
pub(crate) struct EngineEnvironment {
    pub host: &'static dyn EngineHost,
    /// The longest that an outside engine may take over a command.
    pub move_timeout: Duration,
    /// The number of threads for an engine that is limited by time and has no `threads` key.
    pub threads: usize,
}

impl EngineEnvironment {
    /// A fixed amount of work is done on one thread, so that a seed repeats it.
    fn threads(self, asked: Option<usize>, is_fixed_work: bool) -> usize {
        asked.unwrap_or(if is_fixed_work { 1 } else { self.threads })
    }
}

impl Player {
    /// A tree search with no limit on its work: this one if it is one, and otherwise the network's.
    pub fn unlimited_search(&self) -> Self {
        let search = MctsKeys {
            threads: self.threads(),
            ..Default::default()
        };
        Self::from(match &self.kind {
            Kind::Mcts(_) => Kind::Mcts(search),
            Kind::Neural(keys) => Kind::Neural(NeuralKeys {
                search,
                model: keys.model.clone(),
                temperature: None,
            }),
            _ => Kind::Neural(NeuralKeys {
                search,
                ..Default::default()
            }),
        })
    }

    /// The agent for one side of a game with this seed; `None` for a person.
    pub fn agent(
        &self,
        start: &AnyGame,
        color: Color,
        seed: u64,
        environment: EngineEnvironment,
    ) -> Result<Option<AnyAgent>> {
        // Two built-in engines must not draw the same random numbers, so each side gets its own
        // seed. An outside engine's `{seed}` is replaced by the seed of the game itself.
        let seed = match self.kind {
            Kind::Human => return Ok(None),
            Kind::Gtp(_) => seed,
            _ => derive_seed(seed, color.index() as u64),
        };
        self.engine(start, seed, environment).map(Some)
    }

    pub fn engine(
        &self,
        start: &AnyGame,
        seed: u64,
        environment: EngineEnvironment,
    ) -> Result<AnyAgent> {
        Ok(match &self.kind {
            Kind::Human => bail!("an engine is needed here, not a human"),
            Kind::NamedLevel(_) => {
                Self::from(self.kind_in(start.kind())).engine(start, seed, environment)?
            }
            Kind::Random => Box::new(RandomPlayer::new(seed)),
            Kind::Lookahead(_) | Kind::Neural(_) if Go::within(start).is_none() => {
                bail!("{} does not play {}", self.kind.name(), start.kind())
            }
            Kind::Lookahead(keys) if keys.area == Some(AreaMeasure::Influence) => {
                erase(keys.build(seed))
            }
            Kind::Lookahead(keys) => Box::new(PassWhenSettled {
                engine: erase(keys.build(seed)),
                is_quick_engine: true,
            }),
            Kind::AlphaBeta(keys) => {
                let engine = typed!(start, |_game: G| erase(keys.build::<G>(seed, environment)?));
                Box::new(PassWhenSettled {
                    engine,
                    is_quick_engine: false,
                })
            }
            Kind::Mcts(keys) => typed!(start, |_game: G| erase(keys.build::<G>(seed, environment))),
            Kind::Neural(keys) => erase(keys.build(seed, environment)?),
            Kind::Gtp(words) => {
                let fill_in = |word: &String| word.replace("{seed}", &seed.to_string());
                let words: Vec<String> = words.iter().map(fill_in).collect();
                let engine = environment.host.start_engine(
                    &words,
                    start,
                    environment.move_timeout,
                    self.log.as_deref(),
                );
                engine.with_context(|| format!("cannot start {}", quote(&words[0])))?
            }
        })
    }
}

impl LookaheadKeys {
    fn build(&self, seed: u64) -> Lookahead {
        let mut weights = StrategyWeights::default();
        weights.a = self.a.unwrap_or(weights.a);
        weights.b = self.b.unwrap_or(weights.b);
        let weights = self
            .odds
            .and_then(|odds| weights.clone().with_odds(odds))
            .unwrap_or(weights);
        let mut agent = Lookahead::new(self.level.unwrap_or(Lookahead::DEFAULT_LEVEL), seed)
            .with_area(self.area.unwrap_or(AreaMeasure::Stones))
            .with_weights(weights);
        if let Some(budget) = self.budget {
            agent = agent.with_budget(budget);
        }
        if let Some(strategy) = self.strategy {
            agent = agent.with_strategy(strategy);
        }
        agent
    }
}

impl AlphaBetaKeys {
    fn build<G: BuiltInGame>(
        &self,
        seed: u64,
        environment: EngineEnvironment,
    ) -> Result<AlphaBeta<G>> {
        let mut agent = AlphaBeta::new(seed)
            .with_exact(self.exact.unwrap_or(true))
            .with_pruning(self.prune.unwrap_or(true))
            .with_threads(environment.threads(self.threads, self.depth.is_some()));
        if let Some(style) = &self.style {
            agent = agent.with_weights(weights(style, environment.host)?);
        }
        if let Some(depth) = self.depth {
            agent = agent.with_depth(depth);
        }
        if let Some(time) = self.time {
            agent = agent.with_time(time);
        }
        Ok(agent)
    }
}

fn weights<G: BuiltInGame>(style: &str, host: &dyn EngineHost) -> Result<Weights<G>> {
    Weights::style(style).or_else(|unknown| {
        let mut weights = Weights::default();
        let hint = if host.reads_files() {
            ", or name a TOML file"
        } else {
            ""
        };
        ensure!(host.is_file_name(style), "{unknown}{hint}");
        host.load(style, &mut |bytes| {
            Weights::from_toml(bytes).map(|read| weights = read)
        })?;
        Ok(weights)
    })
}

impl MctsKeys {
    fn build<G: BuiltInGame>(&self, seed: u64, environment: EngineEnvironment) -> Mcts<G> {
        let mut agent = Mcts::new(seed)
            .with_threads(environment.threads(self.threads, self.playouts.is_some()));
        if let Some(playouts) = self.playouts {
            agent = agent.with_playouts(playouts);
        }
        if let Some(time) = self.time {
            agent = agent.with_time(time);
        }
        agent
    }
}

impl NeuralKeys {
    fn build(&self, seed: u64, environment: EngineEnvironment) -> Result<Neural> {
        let mut network = None;
        if let Some(name) = &self.model {
            environment.host.load(name, &mut |bytes| {
                Network::read(bytes)
                    .map(|read| network = Some(read))
                    .map_err(InputError::new)
            })?;
        }
        // With a temperature the move is drawn at random, so a few playouts are enough: they only
        // decide when to pass.
        let playouts = self.search.playouts.or(self.temperature.map(|_| 8));
        let search = MctsKeys {
            playouts,
            ..self.search.clone()
        }
        .build(seed, environment);
        Ok(Neural::assemble(search, seed, network, self.temperature))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_of_an_earlier_release_still_names_its_level() {
        let level = |name| DefaultEngines::Network.strength_of(name);
        for (name, named_level) in [
            ("mcts:playouts=20000", NamedLevel::Strongest),
            ("neural:temperature=0.7", NamedLevel::Keen),
            ("neural:temperature=0.9", NamedLevel::Keen),
        ] {
            assert_eq!(level(name), Some(Strength::Named(named_level)));
        }
        assert_eq!(level("neural:playouts=7"), None);
    }
}
