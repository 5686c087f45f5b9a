//! The flags that choose the searches.

use std::ffi::OsStr;

use anyhow::{Result, anyhow, bail};
use clap::builder::{ArgPredicate, PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, Command};

use super::Console;
use crate::search::{Algorithm, Heuristic, Key, SearchError, Ties, Variant};

pub(super) const ALGORITHMS_HELP: &str = "\
Algorithms are NAME or NAME:key=value,key=value, as in --algo astar,astar:weight=2,ties=oldest
  greedy, astar (a*), dijkstra (ucs), bfs, dfs, iddfs, idastar, fringe, bidirectional,
  jps, jps-plus, hierarchy; all for all of those; theta, for paths at any angle;
  tour, for many goals or keys; and dstar (D* Lite), for --fog
Keys:
  heuristic  manhattan, octile, euclidean, chebyshev, squared-euclidean, zero, or a formula;
             with --visit all or --keys, also count, farthest, mst or nearest
  weight     0 to 1000
  ties       newest, oldest, low-h, low-g, alphabetical or reading
  order      of the neighbours, as URDL or N-NE-E-SE-S-SW-W-NW
  goal       late, to stop when the goal is expanded, or early, when it is reached
  reopen     true lets astar expand a point again by a cheaper way
  requeue    false has dfs leave a waiting point where it is
  fog        how many points a walker sees in each direction; the rest of the maze is hidden
  states     at how many states a search gives up, with --visit all, --keys or a graph
  time, memory, threads
             what hierarchy may use to prepare; by default 60s, 2GB and every core";

/// A parser that accepts any text, and suggests these names for shell completion.
#[derive(Clone)]
struct TextWithSuggestions(&'static [&'static str]);

impl TypedValueParser for TextWithSuggestions {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(PossibleValue::new)))
    }
}

pub(super) fn algorithm_names() -> impl TypedValueParser<Value = String> {
    TextWithSuggestions(Algorithm::NAMES)
}

/// Says why an algorithm cannot run on a maze. The library's reason names no flag, so this adds the
/// one that would help.
pub(super) fn not_applicable(algorithm: Algorithm, why: &'static str) -> String {
    let remedy = if why.contains("diagonal moves") {
        "; give --diagonal"
    } else if why.contains("visits every goal") {
        "; give --visit all"
    } else {
        ""
    };
    format!("{}{remedy}", SearchError::NotApplicable { algorithm, why })
}

/// Parses `--algo` for a command that runs only one algorithm.
pub(super) fn one_variant(text: &str, console: &Console) -> Result<Variant> {
    let methods = MethodArgs {
        algo: vec![text.to_owned()],
        heuristic: None,
        weight: None,
        ties: None,
        fog: None,
    };
    let [variant] = <[Variant; 1]>::try_from(methods.variants(console)?)
        .map_err(|_| anyhow!("--algo: name one algorithm; `gomaze bench` compares several"))?;
    Ok(variant)
}

/// Whether the text has a comma outside brackets, where no formula has one.
fn is_list(text: &str) -> bool {
    let mut depth = 0;
    text.chars().any(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ',' && depth == 0
    })
}

#[derive(clap::Args)]
pub(super) struct MethodArgs {
    /// The algorithms to compare, with commas between; see below
    #[arg(
        long,
        value_name = "NAMES",
        default_value = "greedy,astar",
        default_value_if("fog", ArgPredicate::IsPresent, "astar,dstar")
    )]
    #[arg(value_parser = algorithm_names(), hide_possible_values = true)]
    algo: Vec<String>,
    /// The estimate of the remaining cost: a name, or a formula such as "dx*dx + dy*dy" [default: the tightest admissible one]
    #[arg(long, value_name = "H", allow_hyphen_values = true)]
    #[arg(value_parser = TextWithSuggestions(Heuristic::NAMES), hide_possible_values = true)]
    heuristic: Option<String>,
    /// Scale the heuristic, by 0 to 1000 [default: 1]
    #[arg(long, value_name = "W", allow_negative_numbers = true)]
    pub weight: Option<String>,
    /// Which of equally good points goes first, as the key ties says for one algorithm [default: newest]
    #[arg(long, value_name = "RULE", value_parser = TextWithSuggestions(Ties::NAMES), hide_possible_values = true)]
    ties: Option<String>,
    /// Let a walker see only N points round it, and compare A*, which plans afresh, with D* Lite
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    fog: Option<String>,
}

impl MethodArgs {
    pub fn is_all(&self) -> bool {
        let mut parts = self.algo.iter().flat_map(|list| list.split([',', ':']));
        parts.any(|name| name.trim().eq_ignore_ascii_case("all"))
    }

    /// The variants that were asked for, without duplicates. Prints a warning for each key or flag
    /// that a variant ignores.
    pub fn variants(&self, console: &Console) -> Result<Vec<Variant>> {
        let variants = self.weighted(self.weight.as_deref())?;
        self.warn(&variants, console);
        Ok(variants)
    }

    /// Like [`Self::variants`], but prints no warnings, and uses `weight` in place of `--weight`.
    pub fn weighted(&self, weight: Option<&str>) -> Result<Vec<Variant>> {
        if self.heuristic.as_deref().is_some_and(is_list) {
            bail!(
                "--heuristic takes one heuristic; to compare several, give each to an algorithm, as in --algo astar:heuristic=manhattan,astar:heuristic=euclidean"
            );
        }
        let mut variants: Vec<Variant> = Vec::new();
        let mut listed =
            Variant::list(&self.algo.join(",")).map_err(|why| anyhow!("--algo: {why}"))?;
        if self.is_all() && self.fog.is_some() {
            listed.retain(|variant| variant.algorithm().heeds(Key::Fog));
            listed.push(Algorithm::DStar.into());
        }
        for mut variant in listed {
            for (key, value) in [
                (Key::Heuristic, self.heuristic.as_deref()),
                (Key::Weight, weight),
                (Key::Ties, self.ties.as_deref()),
                (Key::Fog, self.fog.as_deref()),
            ] {
                value
                    .map_or(Ok(()), |value| variant.default_to(key, value))
                    .map_err(|why| anyhow!("--{key}: {why}"))?;
            }
            // Fog changes what every figure means, so it shows in the name wherever that is printed.
            if let Some(sight) = variant
                .method
                .fog
                .filter(|_| variant.keys().all(|key| key != Key::Fog))
            {
                variant
                    .take(&format!("fog={sight}"))
                    .map_err(|why| anyhow!("--fog: {why}"))?;
            }
            if !variants
                .iter()
                .any(|other| other.to_string() == variant.to_string())
            {
                variants.push(variant);
            }
        }
        Ok(variants)
    }

    pub fn warn(&self, variants: &[Variant], console: &Console) {
        self.warn_unless(variants, console, |_| false);
    }

    /// Like [`Self::warn`], but says nothing of the keys that have a use after all.
    pub fn warn_unless(
        &self,
        variants: &[Variant],
        console: &Console,
        is_used: impl Fn(Key) -> bool,
    ) {
        let flags = [
            (Key::Heuristic, &self.heuristic),
            (Key::Weight, &self.weight),
            (Key::Ties, &self.ties),
            (Key::Fog, &self.fog),
        ];
        for variant in variants.iter().filter(|_| !self.is_all()) {
            let algorithm = variant.algorithm();
            let given = flags
                .iter()
                .filter(|flag| flag.1.is_some())
                .map(|&(key, _)| (key, "--"));
            for (key, dashes) in given.chain(variant.keys().map(|key| (key, "the key "))) {
                if !algorithm.heeds(key) && !is_used(key) {
                    console.warn(format!("{algorithm} ignores {dashes}{key}"));
                }
            }
        }
    }
}
