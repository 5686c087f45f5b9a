//! Players as people spell them: `NAME` or `NAME:key=value,key=value`, perhaps after `LABEL=`.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::NamedLevel;
use super::{Kind, Name, NeuralKeys, Player};
use crate::agent::{Lookahead, MAX_DEPTH, MAX_PLAYOUTS};
use crate::util::threads::MAX_THREADS;
use crate::util::{UnknownName, quote, units};

impl Kind {
    /// Each key, and its value as text if it is set.
    fn keys(&self) -> Vec<(&'static str, Option<String>)> {
        fn text(value: Option<impl ToString>) -> Option<String> {
            value.map(|value| value.to_string())
        }
        fn list(values: Option<impl IntoIterator<Item: ToString>>) -> Option<String> {
            values.map(|values| {
                values
                    .into_iter()
                    .map(|value| value.to_string())
                    .collect::<Vec<_>>()
                    .join("/")
            })
        }
        let time = |time: Option<Duration>| ("time", text(time.map(humantime::format_duration)));
        match self {
            Self::Human | Self::Random | Self::Gtp(_) | Self::NamedLevel(_) => Vec::new(),
            Self::Lookahead(keys) => vec![
                ("level", text(keys.level)),
                ("area", text(keys.area)),
                ("strategy", text(keys.strategy)),
                ("budget", text(keys.budget)),
                ("a", list(keys.a)),
                ("b", list(keys.b)),
                ("odds", list(keys.odds)),
            ],
            Self::AlphaBeta(keys) => vec![
                ("depth", text(keys.depth)),
                time(keys.time),
                ("threads", text(keys.threads)),
                ("style", keys.style.clone()),
                ("exact", text(keys.exact)),
                ("prune", text(keys.prune)),
            ],
            Self::Mcts(keys) => vec![
                ("playouts", text(keys.playouts)),
                time(keys.time),
                ("threads", text(keys.threads)),
            ],
            Self::Neural(keys) => {
                let own = [
                    ("model", keys.model.clone()),
                    ("temperature", text(keys.temperature)),
                ];
                Self::Mcts(keys.search.clone())
                    .keys()
                    .into_iter()
                    .chain(own)
                    .collect()
            }
        }
    }

    /// The keys that are set, as `key=value`.
    pub(super) fn settings(&self) -> Vec<String> {
        self.keys()
            .into_iter()
            .filter_map(|(key, value)| Some(format!("{key}={}", value?)))
            .collect()
    }

    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let threads = || whole_number(value, 1..=MAX_THREADS).map(Some);
        let boolean = || {
            value
                .to_lowercase()
                .parse()
                .ok()
                .context("write true or false")
                .map(Some)
        };
        match (self, key) {
            (Self::Lookahead(keys), "level") => {
                keys.level = Some(whole_number(value, 1..=Lookahead::MAX_LEVEL)?)
            }
            (Self::Lookahead(keys), "area") => keys.area = Some(value.parse()?),
            (Self::Lookahead(keys), "strategy") => keys.strategy = Some(value.parse()?),
            (Self::Lookahead(keys), "budget") => {
                keys.budget = Some(whole_number(value, 1..=u64::MAX)?)
            }
            (Self::Lookahead(keys), "a") => keys.a = Some(strategy_weights(value)?),
            (Self::Lookahead(keys), "b") => keys.b = Some(strategy_weights(value)?),
            (Self::Lookahead(keys), "odds") => keys.odds = Some(odds(value)?),
            (Self::AlphaBeta(keys), "depth") => {
                keys.depth = Some(whole_number(value, 1..=MAX_DEPTH)?)
            }
            (Self::AlphaBeta(keys), "time") => {
                keys.time = Some(units::duration(value).map_err(anyhow::Error::msg)?)
            }
            (Self::AlphaBeta(keys), "threads") => keys.threads = threads()?,
            (Self::AlphaBeta(keys), "style") => keys.style = Some(value.to_owned()),
            (Self::AlphaBeta(keys), "exact") => keys.exact = boolean()?,
            (Self::AlphaBeta(keys), "prune") => keys.prune = boolean()?,
            (Self::Mcts(keys) | Self::Neural(NeuralKeys { search: keys, .. }), "playouts") => {
                keys.playouts = Some(whole_number(value, 1..=MAX_PLAYOUTS)?)
            }
            (Self::Mcts(keys) | Self::Neural(NeuralKeys { search: keys, .. }), "time") => {
                keys.time = Some(units::duration(value).map_err(anyhow::Error::msg)?)
            }
            (Self::Mcts(keys) | Self::Neural(NeuralKeys { search: keys, .. }), "threads") => {
                keys.threads = threads()?
            }
            (Self::Neural(keys), "model") => keys.model = Some(value.to_owned()),
            (Self::Neural(keys), "temperature") => {
                let number = value
                    .parse()
                    .ok()
                    .filter(|number| (0.1..=10.0).contains(number));
                keys.temperature = Some(number.context("write a number from 0.1 to 10")?)
            }
            (kind, _) => unreachable!("{key} is listed for {}, but not read", kind.name()),
        }
        Ok(())
    }
}

impl FromStr for Player {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some((label, rest)) = text
            .split_once('=')
            .filter(|(label, _)| !label.contains(':'))
        else {
            return Self::without_label(text);
        };
        ensure!(
            !label.trim().is_empty(),
            "write a name before the =, as in quick=mcts:playouts=300"
        );
        Ok(Self {
            label: Some(label.trim().to_owned()),
            ..Self::without_label(rest.trim_start())?
        })
    }
}

impl Player {
    fn without_label(text: &str) -> Result<Self> {
        let (name, settings) = text.split_once(':').unwrap_or((text, ""));
        if let Ok(level) = name.parse::<NamedLevel>() {
            ensure!(settings.trim().is_empty(), "{level} takes no keys");
            return Ok(Kind::NamedLevel(level).into());
        }
        let unknown =
            |_| UnknownName::new("player", name, &[Name::NAMES, NamedLevel::NAMES].concat());
        let mut kind = match name.parse().map_err(unknown)? {
            Name::Human => Kind::Human,
            Name::Random => Kind::Random,
            Name::Lookahead => Kind::Lookahead(Default::default()),
            Name::AlphaBeta => Kind::AlphaBeta(Default::default()),
            Name::Mcts => Kind::Mcts(Default::default()),
            Name::Neural => Kind::Neural(Default::default()),
            Name::Gtp => {
                let words = split_command(settings).context("the engine's command line")?;
                ensure!(
                    !words.is_empty(),
                    "gtp needs a command, as in \"gtp:gnugo --mode gtp\""
                );
                return Ok(Self {
                    spelled: vec![settings.trim().to_owned()],
                    ..Kind::Gtp(words).into()
                });
            }
        };
        let mut spelled = Vec::new();
        for setting in settings
            .split(',')
            .filter(|setting| !setting.trim().is_empty())
        {
            let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
            let key = key.trim().to_ascii_lowercase();
            let value = value.trim();
            let (keys, values): (Vec<_>, Vec<_>) = kind.keys().into_iter().unzip();
            match keys.iter().position(|&known| known == key) {
                None if keys.is_empty() => bail!("{} takes no keys", kind.name()),
                None => bail!(UnknownName::new("key", &key, &keys)),
                Some(index) if values[index].is_some() => bail!("{key} is given twice"),
                Some(_) => kind.set(&key, value).with_context(|| key.clone())?,
            }
            spelled.push(format!("{key}={value}"));
        }
        Ok(Self {
            spelled,
            ..kind.into()
        })
    }
}

/// Splits a command line as a shell would. On Windows, and in a line that names a drive, a
/// backslash is part of a path and escapes nothing.
pub(crate) fn split_command(line: &str) -> Result<Vec<String>, shell_words::ParseError> {
    let begins_with_drive = |word: &str| matches!(word.as_bytes(), [drive, b':', b'\\', ..] if drive.is_ascii_alphabetic());
    if !cfg!(windows) && !line.split([' ', '"', '\'', '=']).any(begins_with_drive) {
        return shell_words::split(line);
    }
    // No command line can hold a NUL, so one can stand in for the backslash.
    let words = shell_words::split(&line.replace('\\', "\0"))?;
    Ok(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

fn whole_number<T: FromStr + PartialOrd + fmt::Display>(
    text: &str,
    range: RangeInclusive<T>,
) -> Result<T> {
    let number = text
        .replace('_', "")
        .parse()
        .ok()
        .filter(|number| range.contains(number));
    number.ok_or_else(|| {
        anyhow!(
            "write a whole number from {} to {}, not {}",
            range.start(),
            range.end(),
            quote(text)
        )
    })
}

/// One weight for all three strategies, or one for each.
fn strategy_weights(text: &str) -> Result<[i32; 3]> {
    let weights = text
        .split('/')
        .map(|weight| whole_number(weight.trim(), -1000..=1000));
    match weights.collect::<Result<Vec<_>>>()?[..] {
        [all] => Ok([all; 3]),
        [offensive, defensive, mixed] => Ok([offensive, defensive, mixed]),
        _ => bail!("write one number, or three as OFFENSIVE/DEFENSIVE/MIXED"),
    }
}

/// Reads the odds of the strategies. They may be on any scale, and are multiplied by the smallest
/// power of ten that makes them whole. If only three are given, the odds of a pass are 0.
fn odds(text: &str) -> Result<[u32; 4]> {
    let whole = || {
        let mut shares: Vec<f64> = text
            .split('/')
            .map(|share| share.trim().parse().ok())
            .collect::<Option<_>>()?;
        shares.extend((shares.len() == 3).then_some(0.0));
        let is_whole =
            |share: f64| (0.0..1e9).contains(&share) && (share - share.round()).abs() < 1e-6;
        let shares: [f64; 4] = shares.try_into().ok()?;
        let scaled = (0..=6)
            .map(|power| shares.map(|share| share * 10_f64.powi(power)))
            .find(|all| all.iter().copied().all(is_whole))?;
        Some(scaled.map(|share| share.round() as u32)).filter(|odds| *odds != [0; 4])
    };
    whole().context(
        "write shares as OFFENSIVE/DEFENSIVE/MIXED/PASS, such as 24.9/24.9/50/0.2, and not all 0",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_name_or_key_lists_the_right_ones() {
        let why = |text: &str| format!("{:#}", text.parse::<Player>().unwrap_err());
        assert!(why("lookahed").contains("choose from human, random, lookahead"));
        assert!(
            why("lookahead:depth=2")
                .ends_with("choose from level, area, strategy, budget, a, b, odds")
        );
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
        assert_eq!(
            player.or_level(3).to_string(),
            "lookahead:level=3,strategy=mixed"
        );
    }

    #[test]
    fn every_key_is_read_and_prints_back() {
        for text in [
            "lookahead:level=3,area=influence,strategy=pass,budget=9,a=1/2/3,b=0/-1/1,odds=5/0/2/1",
            "alphabeta:depth=2,time=2s,threads=3,style=a.toml,exact=false,prune=false",
            "mcts:playouts=5,time=300ms,threads=2",
            "neural:playouts=5,time=300ms,threads=2,model=a.net,temperature=1.5",
        ] {
            let player: Player = text.parse().unwrap();
            assert_eq!(Player::from(player.kind).to_string(), text);
        }
    }

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let player: Player = r#"gtp:C:\go\gnugo.exe -f "D:\my games\a.cfg" nets\b6"#
            .parse()
            .unwrap();
        let words = [r"C:\go\gnugo.exe", "-f", r"D:\my games\a.cfg", r"nets\b6"];
        assert_eq!(player.kind, Kind::Gtp(words.map(str::to_owned).into()));
        assert_eq!(player.short_name(), "gtp:gnugo.exe");
    }
}
