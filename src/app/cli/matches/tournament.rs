//! The report on any number of players: ratings, and a cross table.

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::{elo_json, times, two_players};
use crate::app::cli::{Console, json};
use crate::app::matches::{Match, Score, Standing};
use crate::rating::{self, Rating};
use crate::render::picture::{self, Picture};
use crate::render::table;
use crate::session::Player;
use crate::util::quote;

/// The player whose rating is fixed.
#[derive(Clone, Copy, Default)]
pub(super) struct Anchor {
    player: usize,
    elo: f64,
}

impl Anchor {
    /// Parses a player's name, or its place in the list from 1, optionally followed by `=ELO`.
    pub fn read(text: &str, players: &[Player]) -> Result<Self> {
        let find = |name: &str| {
            let is_it = |player: &Player| {
                [player.short_name(), player.to_string()]
                    .iter()
                    .any(|known| known == name)
            };
            let place = || {
                name.parse::<usize>()
                    .ok()?
                    .checked_sub(1)
                    .filter(|&place| place < players.len())
            };
            players.iter().position(is_it).or_else(place)
        };
        let with_rating = || {
            let (name, elo) = text.rsplit_once('=')?;
            Some(Self {
                player: find(name)?,
                elo: elo.parse().ok().filter(|elo: &f64| elo.abs() < 1e6)?,
            })
        };
        find(text)
            .map(|player| Self { player, elo: 0.0 })
            .or_else(with_rating)
            .with_context(|| {
                let names: Vec<String> = players.iter().map(Player::short_name).collect();
                format!(
                    "{} is not PLAYER or PLAYER=ELO; choose from {}",
                    quote(text),
                    names.join(", ")
                )
            })
    }
}

pub(super) struct Tournament<'a> {
    contest: &'a Match,
    standing: &'a Standing,
    anchor: Anchor,
    ratings: Vec<Rating>,
}

impl<'a> Tournament<'a> {
    pub fn new(contest: &'a Match, standing: &'a Standing, anchor: Anchor) -> Self {
        let pairings = contest
            .schedule
            .pairings
            .iter()
            .zip(&standing.pairing_stats);
        let results: Vec<_> = pairings
            .map(|(&pair, stats)| {
                (
                    pair,
                    if stats.is_reliable() {
                        stats.trial_counts()
                    } else {
                        Default::default()
                    },
                )
            })
            .collect();
        Self {
            contest,
            standing,
            anchor,
            ratings: rating::fit(contest.players.len(), &results, anchor.player),
        }
    }

    fn name(&self, player: usize) -> String {
        self.contest.players[player].short_name()
    }

    pub fn anchor_name(&self) -> String {
        self.name(self.anchor.player)
    }

    /// The lower end of a player's interval, its rating, and the upper end. It is `None` if no
    /// chain of reliable pairings connects the player to the anchor.
    fn elo(&self, player: usize) -> Option<[f64; 3]> {
        let Rating {
            elo, half_width, ..
        } = self.ratings[player];
        let mut figures =
            half_width
                .is_finite()
                .then_some([elo - half_width, elo, elo + half_width])?;
        // With only two players, the direct estimate from their games is better than the fitted
        // one. So we use it wherever it is finite.
        if self.ratings.len() == 2 && player != self.anchor.player {
            let trial_counts = self.standing.pairing_stats[0].trial_counts();
            let (low, high) = trial_counts.elo_interval();
            let own = if player == 0 {
                [low, trial_counts.elo(), high]
            } else {
                [-high, -trial_counts.elo(), -low]
            };
            figures
                .iter_mut()
                .zip(own)
                .filter(|(_, own)| own.is_finite())
                .for_each(|(figure, own)| *figure = own);
        }
        Some(figures.map(|figure| self.anchor.elo + figure))
    }

    fn best_first(&self) -> Vec<usize> {
        let elo = |player| self.elo(player).map_or(f64::MIN, |elo| elo[1]);
        let mut players: Vec<usize> = (0..self.ratings.len()).collect();
        players.sort_by(|&a, &b| elo(b).total_cmp(&elo(a)));
        players
    }

    fn score_against(&self, player: usize, opponent: usize) -> Option<Score> {
        let score = |pair| {
            let pairing = self
                .contest
                .schedule
                .pairings
                .iter()
                .position(|&known| known == pair)?;
            Some(self.standing.pairing_stats[pairing].score())
        };
        score([player, opponent]).or_else(|| Some(score([opponent, player])?.reversed()))
    }

    fn score(&self, player: usize) -> Score {
        let scores =
            (0..self.ratings.len()).filter_map(|opponent| self.score_against(player, opponent));
        scores.fold(Score::default(), |sum, score| sum + score)
    }

    pub fn describe_ratings(&self) -> Vec<Value> {
        let describe = |player: usize| {
            let score = self.score(player);
            let thinking_time = self.standing.thinking_time[player];
            let [low, elo, high] = self
                .elo(player)
                .map_or_else(Default::default, |elo| elo.map(elo_json));
            json!({
                "name": self.name(player),
                "player": self.contest.players[player].to_string(),
                "elo": elo,
                "elo_low": low,
                "elo_high": high,
                "loose": self.ratings[player].is_only_a_bound,
                "games": score.games(),
                "points": json::number(score.points()),
                "seconds_per_move": thinking_time.seconds_per_move(),
                "cpu_seconds_per_move": thinking_time.cpu_seconds_per_move(),
            })
        };
        (0..self.ratings.len()).map(describe).collect()
    }

    pub fn describe_pairings(&self) -> Vec<Value> {
        let pairings = self
            .contest
            .schedule
            .pairings
            .iter()
            .zip(&self.standing.pairing_stats);
        pairings
            .map(|(pair, games)| {
                two_players::describe_pairing(pair.map(|player| self.name(player)), games)
            })
            .collect()
    }

    pub fn plot(&self) -> Picture {
        let row = |player| {
            Some(picture::ratings::Row {
                name: self.marked_name(player),
                elo: self.elo(player)?,
            })
        };
        let rows: Vec<_> = self.best_first().into_iter().filter_map(row).collect();
        let title = format!(
            "{}: {}",
            self.contest.start.title(),
            table::counted(self.standing.games.into(), "game")
        );
        let loose = if self.has_loose_rating() {
            "; * rests on one-sided results"
        } else {
            ""
        };
        picture::ratings::draw(&title, &format!("Elo, with 95 % intervals{loose}"), &rows)
    }

    fn is_only_a_bound(&self, player: usize) -> bool {
        self.ratings[player].is_only_a_bound && self.elo(player).is_some()
    }

    fn has_loose_rating(&self) -> bool {
        (0..self.ratings.len()).any(|player| self.is_only_a_bound(player))
    }

    fn marked_name(&self, player: usize) -> String {
        format!(
            "{}{}",
            self.name(player),
            if self.is_only_a_bound(player) {
                " *"
            } else {
                ""
            }
        )
    }

    pub fn print(&self, console: &Console) -> Result<()> {
        let order = self.best_first();
        let rating_row = |(place, &player): (usize, &usize)| {
            let [elo, interval] = match self.elo(player).map(|elo| elo.map(|elo| elo.round() + 0.0))
            {
                Some([_, elo, _]) if player == self.anchor.player => {
                    [elo.to_string(), "anchor".to_owned()]
                }
                Some([low, elo, high]) => [elo.to_string(), format!("{low} to {high}")],
                None => ["-".to_owned(), "-".to_owned()],
            };
            let cells = [
                place.to_string(),
                self.marked_name(player),
                elo,
                interval,
                table::percent(self.score(player).share()),
            ];
            cells
                .into_iter()
                .chain(times(self.standing, player))
                .collect()
        };
        let headings = [
            ">",
            "Player",
            ">Elo",
            ">95 % interval",
            ">Score",
            ">Per move",
            ">CPU",
        ];
        console.table(table::layout(&headings, (1..).zip(&order).map(rating_row)))?;
        if self.has_loose_rating() {
            console.prose(
                "* Only pairings in which one side won every game connect this player to the anchor. So its rating is rough, and the true gap may be far wider.",
            )?;
        }
        for (pair, _) in self
            .contest
            .schedule
            .pairings
            .iter()
            .zip(&self.standing.pairing_stats)
            .filter(|(_, stats)| !stats.is_reliable())
        {
            let [a, b] = pair.map(|player| self.name(player));
            console.prose(&format!(
                "The games of {a} and {b} do not show which is stronger, so the ratings leave them out."
            ))?;
        }

        console.line(format!(
            "\nPoints against each opponent, of {}:",
            self.contest.schedule.games
        ))?;
        let cross_row = |(place, &player): (usize, &usize)| {
            let points = |&opponent: &usize| {
                self.score_against(player, opponent)
                    .map_or("-".to_owned(), |score| score.points().to_string())
            };
            [place.to_string(), self.name(player)]
                .into_iter()
                .chain(order.iter().map(points))
                .collect()
        };
        let places = (1..=order.len()).map(|place| format!(">{place}"));
        let headings: Vec<String> = [">".to_owned(), "Player".to_owned()]
            .into_iter()
            .chain(places)
            .collect();
        console.table(table::layout(&headings, (1..).zip(&order).map(cross_row)))
    }
}
