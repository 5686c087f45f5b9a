//! The public face of a player: one of the built-in engines, named by a string.

use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Result, bail};

use super::{EngineEnvironment, EngineHost, Kind, NeuralKeys, Player};
use crate::agent::{Agent, AnyAgent};
use crate::game::AnyGame;
use crate::util::{InputError, quote};

/// A built-in engine and its settings, spelled as on the program's command line: `NAME` or
/// `NAME:key=value,key=value`.
///
/// The names are `random`, `lookahead`, `alphabeta`, `mcts` and `neural`, and the levels `beginner`,
/// `casual`, `keen`, `club`, `strong`, `expert` and `strongest`. A level stands for a suitable engine
/// in each game. An engine uses one thread unless its `threads` key asks for more.
///
/// The library opens no files and starts no programs. So it refuses `human`, `gtp:COMMAND`, the key
/// `model`, and a `style` that names a file.
///
/// ```
/// use gomaze::agent::Turn;
/// use gomaze::game::{AnyGame, Game, go::Go};
/// use gomaze::player::PlayerSpec;
///
/// let spec: PlayerSpec = "lookahead:level=3,area=influence".parse()?;
/// let mut game = AnyGame::from(Go::new(9, 7.5)?);
/// let mut agent = spec.agent(&game, 42)?;
/// if let Some(mv) = agent.choose(&game, &Turn::default())?.choice {
///     println!("{spec} plays {}", game.move_name(mv));
///     game.play(mv);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PlayerSpec(pub(crate) Player);

impl PlayerSpec {
    /// The engine that the program reviews this kind of game with. It is quick enough for every move.
    pub fn reviewer(game: &AnyGame) -> Self {
        Self(game.kind().default_engines().reviewer())
    }

    /// Builds the engine for the kind of game that `game` is. The same seed gives the same moves,
    /// unless the engine is limited by time or uses several threads.
    ///
    /// It fails if the engine does not play this game, or if its `style` is not a built-in one.
    pub fn agent(&self, game: &AnyGame, seed: u64) -> Result<Box<dyn Agent<AnyGame>>, PlayerError> {
        let environment = EngineEnvironment {
            host: &LibraryHost,
            move_timeout: Duration::MAX,
            threads: 1,
        };
        self.0
            .engine(game, seed, environment)
            .map_err(PlayerError::with_causes)
    }
}

impl FromStr for PlayerSpec {
    type Err = PlayerError;

    fn from_str(text: &str) -> Result<Self, PlayerError> {
        let player: Player = text.parse().map_err(PlayerError::with_causes)?;
        let why = match player.kind {
            Kind::Human => "human is not an engine; ask the person for each move yourself",
            Kind::Gtp(_) => NO_PROGRAMS,
            Kind::Neural(NeuralKeys { model: Some(_), .. }) => {
                "model names a file, and the library opens no files; leave it out to use the built-in network"
            }
            _ => return Ok(Self(player)),
        };
        Err(PlayerError(why.to_owned()))
    }
}

/// Writes a spelling that parses to the same player.
impl fmt::Display for PlayerSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(label) = &self.0.label {
            write!(f, "{label}=")?;
        }
        self.0.fmt(f)
    }
}

/// Why a spelling names no engine that can be used.
///
/// ```
/// use gomaze::player::PlayerSpec;
///
/// let error = "lookahead:level=10".parse::<PlayerSpec>().unwrap_err();
/// assert_eq!(error.to_string(), "level: write a whole number from 1 to 9, not \"10\"");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PlayerError(String);

impl PlayerError {
    fn with_causes(error: anyhow::Error) -> Self {
        Self(format!("{error:#}"))
    }
}

const NO_PROGRAMS: &str =
    "gtp names another program, and the library starts no programs; choose a built-in engine";

/// The library does no I/O, so this host refuses every request.
struct LibraryHost;

impl EngineHost for LibraryHost {
    fn load(&self, name: &str, _: &mut dyn FnMut(&[u8]) -> Result<(), InputError>) -> Result<()> {
        bail!(
            "{} names a file, and the library opens no files; read it yourself, and pass its bytes to Weights::from_toml",
            quote(name)
        )
    }

    fn is_file_name(&self, name: &str) -> bool {
        name.contains(['.', '/', '\\'])
    }

    fn reads_files(&self) -> bool {
        false
    }

    fn start_engine(
        &self,
        _: &[String],
        _: &AnyGame,
        _: Duration,
        _: Option<&Path>,
    ) -> Result<AnyAgent> {
        bail!(NO_PROGRAMS)
    }
}
