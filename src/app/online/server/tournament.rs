//! A single round robin, and its scoreboard.

use super::ClientId;
use crate::app::matches::Score;
use crate::game::GameKind;

pub(super) struct Tournament {
    pub game: GameKind,
    players: Vec<(ClientId, String, Score)>,
    /// The games that have not begun.
    pub waiting: Vec<[ClientId; 2]>,
    /// The number of games that have no result yet.
    unfinished: usize,
}

impl Tournament {
    pub fn new(game: GameKind, players: Vec<(ClientId, String)>) -> Self {
        let pairs = players
            .iter()
            .enumerate()
            .flat_map(|(index, a)| players[..index].iter().map(move |b| [a.0, b.0]));
        let waiting: Vec<_> = pairs.collect();
        let players = players
            .into_iter()
            .map(|(id, name)| (id, name, Score::default()))
            .collect();
        Self {
            game,
            players,
            unfinished: waiting.len(),
            waiting,
        }
    }

    /// Records the result of a game. A draw has no loser, and there are two if both players have
    /// left.
    pub fn record(&mut self, pair: [ClientId; 2], losers: &[ClientId]) {
        self.unfinished -= 1;
        for (id, _, score) in self
            .players
            .iter_mut()
            .filter(|player| pair.contains(&player.0))
        {
            match losers {
                [] => score.draws += 1,
                _ if losers.contains(id) => score.losses += 1,
                _ => score.wins += 1,
            }
        }
    }

    pub fn is_over(&self) -> bool {
        self.unfinished == 0
    }

    /// The players, best first.
    pub fn scoreboard(&self) -> Vec<(String, Score)> {
        let mut rows: Vec<_> = self
            .players
            .iter()
            .map(|(_, name, score)| (name.clone(), *score))
            .collect();
        rows.sort_by_key(|(name, score)| {
            (
                std::cmp::Reverse(2 * score.wins + score.draws),
                name.clone(),
            )
        });
        rows
    }
}
