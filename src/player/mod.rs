//! Players by their spelling, such as `club` or `lookahead:level=3`. Start at [`PlayerSpec`].

mod default_engines;
mod spec;
mod spelling;
mod strength;

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

pub(crate) use default_engines::{DefaultEngines, EngineEnvironment, EngineHost};
pub use spec::{PlayerError, PlayerSpec};
pub(crate) use spelling::split_command;
pub(crate) use strength::{NamedLevel, Strength};

use crate::agent::{AreaMeasure, Strategy};
use crate::game::GameKind;
use crate::util::{named_enum, one_line};

named_enum! {
    enum Name as "player" {
        Human = "human",
        Random = "random",
        Lookahead = "lookahead",
        AlphaBeta = "alphabeta",
        Mcts = "mcts",
        Neural = "neural",
        Gtp = "gtp",
    }
}

/// A kind of player, with its settings. A setting that is `None` takes the engine's default.
#[derive(Clone, Debug, PartialEq)]
enum Kind {
    Human,
    Random,
    Lookahead(LookaheadKeys),
    AlphaBeta(AlphaBetaKeys),
    Mcts(MctsKeys),
    Neural(NeuralKeys),
    /// The words of a command line.
    Gtp(Vec<String>),
    /// A level such as `club`, which stands for a different engine in each game.
    NamedLevel(NamedLevel),
}

#[derive(Clone, Debug, Default, PartialEq)]
struct LookaheadKeys {
    pub level: Option<u8>,
    pub area: Option<AreaMeasure>,
    pub strategy: Option<Strategy>,
    pub budget: Option<u64>,
    /// The weight of area gained, in the offensive, defensive and mixed strategies.
    pub a: Option<[i32; 3]>,
    /// The weight of area taken from the opponent, in the same order.
    pub b: Option<[i32; 3]>,
    /// How often each strategy is drawn: offensive, defensive, mixed and pass.
    pub odds: Option<[u32; 4]>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct AlphaBetaKeys {
    pub depth: Option<u8>,
    pub time: Option<Duration>,
    pub threads: Option<usize>,
    /// The name of a style, or of a file.
    pub style: Option<String>,
    pub exact: Option<bool>,
    pub prune: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct MctsKeys {
    pub playouts: Option<u32>,
    pub time: Option<Duration>,
    pub threads: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct NeuralKeys {
    pub search: MctsKeys,
    /// The name of a file.
    pub model: Option<String>,
    pub temperature: Option<f32>,
}

/// Who plays: a person, one of our engines with its settings, or an outside program.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Player {
    kind: Kind,
    /// The settings exactly as they were spelled, because a match folder identifies players by that text.
    spelled: Vec<String>,
    /// A name that the user gave the player, for tables and records.
    pub label: Option<String>,
    /// Where an outside engine's stderr goes.
    pub log: Option<PathBuf>,
}

impl From<Kind> for Player {
    fn from(kind: Kind) -> Self {
        Self {
            spelled: kind.settings(),
            kind,
            label: None,
            log: None,
        }
    }
}

impl Kind {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Human => Name::Human.name(),
            Self::Random => Name::Random.name(),
            Self::Lookahead(_) => Name::Lookahead.name(),
            Self::AlphaBeta(_) => Name::AlphaBeta.name(),
            Self::Mcts(_) => Name::Mcts.name(),
            Self::Neural(_) => Name::Neural.name(),
            Self::Gtp(_) => Name::Gtp.name(),
            Self::NamedLevel(level) => level.name(),
        }
    }
}

impl Player {
    pub fn human() -> Self {
        Kind::Human.into()
    }

    pub fn is_human(&self) -> bool {
        self.kind == Kind::Human
    }

    pub fn is_outside(&self) -> bool {
        matches!(self.kind, Kind::Gtp(_))
    }

    /// The player's kind, with a named level replaced by the engine that it stands for in this game.
    fn kind_in(&self, game: GameKind) -> Kind {
        match self.kind {
            Kind::NamedLevel(level) => {
                game.default_engines()
                    .opponent(Some(Strength::Named(level)))
                    .kind
            }
            _ => self.kind.clone(),
        }
    }

    /// Whether the engine can limit its search to a part of a Go board.
    pub fn keeps_to_a_region(&self) -> bool {
        matches!(self.kind_in(GameKind::Go), Kind::Mcts(_) | Kind::Neural(_))
    }

    /// Whether the engine always plays the same move in a position, except where moves tie.
    pub fn is_predictable(&self, game: GameKind) -> bool {
        match self.kind_in(game) {
            Kind::AlphaBeta(_) => true,
            Kind::Lookahead(keys) => {
                keys.area == Some(AreaMeasure::Influence) && keys.strategy.is_some()
            }
            _ => false,
        }
    }

    /// The value of the `threads` key, if it is set.
    pub fn threads(&self) -> Option<usize> {
        match &self.kind {
            Kind::AlphaBeta(keys) => keys.threads,
            Kind::Mcts(keys) | Kind::Neural(NeuralKeys { search: keys, .. }) => keys.threads,
            _ => None,
        }
    }

    /// The name for a table or a sentence: an outside engine's folder and arguments are left out.
    pub fn short_name(&self) -> String {
        one_line(&match (&self.label, &self.kind) {
            (Some(label), _) => label.clone(),
            (None, Kind::Gtp(words)) => {
                format!(
                    "gtp:{}",
                    words[0].rsplit(['/', '\\']).next().unwrap_or_default()
                )
            }
            _ => self.to_string(),
        })
    }

    /// Gives a level to an engine that has no limit of its own. For alpha-beta that is its depth.
    pub fn or_level(mut self, level: u8) -> Self {
        let (key, limit) = match &mut self.kind {
            Kind::Lookahead(LookaheadKeys {
                level: limit @ None,
                ..
            }) => ("level", limit),
            Kind::AlphaBeta(AlphaBetaKeys {
                depth: limit @ None,
                time: None,
                ..
            }) => ("depth", limit),
            _ => return self,
        };
        *limit = Some(level);
        self.spelled.insert(0, format!("{key}={level}"));
        self
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colon = if self.spelled.is_empty() { "" } else { ":" };
        write!(f, "{}{colon}{}", self.kind.name(), self.spelled.join(","))
    }
}
