//! Players as people spell them: `NAME` or `NAME:key=value,key=value`.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::agent::{Lookahead, MAX_DEPTH, MAX_PLAYOUTS, Strategy};
use crate::util::threads::MAX_THREADS;
use crate::util::{UnknownName, named_enum, one_line, quote};

named_enum! {
    pub(crate) enum Kind as "player" {
        Human = "human",
        Random = "random",
        Lookahead = "lookahead",
        AlphaBeta = "alphabeta",
        Mcts = "mcts",
        Gtp = "gtp",
    }
}

impl Kind {
    fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Human | Self::Random | Self::Gtp => &[],
            Self::Lookahead => &["level", "strategy", "budget"],
            Self::AlphaBeta => &["depth", "time", "threads", "style", "exact"],
            Self::Mcts => &["playouts", "time", "threads"],
        }
    }
}

/// The keys that were given. Each engine takes its own defaults for the rest.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Keys {
    pub level: Option<u8>,
    pub strategy: Option<Strategy>,
    pub budget: Option<u64>,
    pub depth: Option<u8>,
    pub time: Option<Duration>,
    pub threads: Option<usize>,
    pub style: Option<String>,
    pub exact: Option<bool>,
    pub playouts: Option<u32>,
    /// The words of an outside engine's command line.
    pub command: Vec<String>,
}

impl Keys {
    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        match key {
            "level" => self.level = Some(whole_number(value, 1..=Lookahead::MAX_LEVEL)?),
            "strategy" => self.strategy = Some(value.parse()?),
            "budget" => self.budget = Some(whole_number(value, 1..=u64::MAX)?),
            "depth" => self.depth = Some(whole_number(value, 1..=MAX_DEPTH)?),
            "playouts" => self.playouts = Some(whole_number(value, 1..=MAX_PLAYOUTS)?),
            "time" => self.time = Some(parse_duration(value)?),
            "threads" => self.threads = Some(whole_number(value, 1..=MAX_THREADS)?),
            "style" => self.style = Some(value.to_owned()),
            "exact" => {
                self.exact = Some(value.to_lowercase().parse().ok().context("write true or false")?)
            }
            _ => unreachable!("{key} is in no player's list of keys"),
        }
        Ok(())
    }
}

fn whole_number<T: FromStr + PartialOrd + fmt::Display>(
    text: &str,
    range: RangeInclusive<T>,
) -> Result<T> {
    let number = text.replace('_', "").parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| {
        anyhow!(
            "write a whole number from {} to {}, not {}",
            range.start(),
            range.end(),
            quote(text)
        )
    })
}

/// `500ms`, `2s`, `1.5s` or `1m`; a bare number is seconds.
pub(crate) fn parse_duration(text: &str) -> Result<Duration> {
    const LONGEST: Duration = Duration::from_secs(86_400);
    let bare = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let time = bare
        .or_else(|| humantime::parse_duration(text).ok())
        .filter(|time| !time.is_zero() && *time <= LONGEST);
    time.ok_or_else(|| {
        anyhow!("write a time such as 500ms or 2s, up to a day, not {}", quote(text))
    })
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Player {
    pub(super) kind: Kind,
    pub(super) keys: Keys,
    /// What stands after the colon.
    pub(super) settings: String,
}

impl Player {
    pub(super) fn named(kind: Kind) -> Self {
        Self { kind, keys: Keys::default(), settings: String::new() }
    }

    pub fn human() -> Self {
        Self::named(Kind::Human)
    }

    pub fn is_human(&self) -> bool {
        self.kind == Kind::Human
    }

    /// The name for a table or a sentence: an outside engine goes without its arguments.
    pub fn short_name(&self) -> String {
        let program = self.keys.command.first().and_then(|path| Path::new(path).file_name());
        one_line(&program.map_or(self.to_string(), |program| format!("gtp:{}", program.display())))
    }

    /// Gives a level to an engine that has no limit of its own. For alpha-beta that is its depth.
    pub fn or_level(self, level: u8) -> Result<Self> {
        let key = match self.kind {
            Kind::Lookahead if self.keys.level.is_none() => "level",
            Kind::AlphaBeta if self.keys.depth.is_none() && self.keys.time.is_none() => "depth",
            _ => return Ok(self),
        };
        format!("{}:{key}={level},{}", self.kind, self.settings).parse()
    }
}

impl FromStr for Player {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, settings) = text.split_once(':').unwrap_or((text, ""));
        let mut player = Self::named(name.parse()?);
        if player.kind == Kind::Gtp {
            player.settings = settings.trim().to_owned();
            player.keys.command =
                shell_words::split(settings).context("the engine's command line")?;
            ensure!(
                !player.keys.command.is_empty(),
                "gtp needs a command, as in \"gtp:gnugo --mode gtp\""
            );
            return Ok(player);
        }
        let (kind, mut given) = (player.kind, Vec::new());
        for setting in settings.split(',').filter(|setting| !setting.trim().is_empty()) {
            let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
            let (key, value) = (key.trim().to_ascii_lowercase(), value.trim());
            if kind.keys().is_empty() {
                bail!("{kind} takes no keys");
            } else if !kind.keys().contains(&key.as_str()) {
                bail!(UnknownName::new("key", &key, kind.keys()));
            } else if given.iter().any(|earlier: &String| earlier.starts_with(&format!("{key}="))) {
                bail!("{key} is given twice");
            }
            player.keys.set(&key, value).with_context(|| key.clone())?;
            given.push(format!("{key}={value}"));
        }
        player.settings = given.join(",");
        Ok(player)
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colon = if self.settings.is_empty() { "" } else { ":" };
        write!(f, "{}{colon}{}", self.kind, self.settings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_name_or_key_lists_the_right_ones() {
        let why = |text: &str| format!("{:#}", text.parse::<Player>().unwrap_err());
        assert!(why("lookahed").contains("choose from human, random, lookahead"));
        assert!(why("lookahead:depth=2").ends_with("choose from level, strategy, budget"));
        assert_eq!(
            why("lookahead:level=10"),
            "level: write a whole number from 1 to 9, not \"10\""
        );
        assert_eq!(why("lookahead:level=1,level=2"), "level is given twice");
        assert_eq!(why("random:level=1"), "random takes no keys");
    }

    #[test]
    fn a_player_prints_as_it_is_spelled() {
        let player: Player = "Lookahead: strategy = mixed,".parse().unwrap();
        assert_eq!(player.or_level(3).unwrap().to_string(), "lookahead:level=3,strategy=mixed");
    }
}
