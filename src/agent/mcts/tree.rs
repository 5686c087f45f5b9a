//! The search tree, which threads share without locks.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use crate::agent::evaluator::{Games, MoveId, Prior, RootMove, Value};

impl Games {
    #[inline]
    fn pack(self) -> u64 {
        u64::from(self.played.to_bits()) << 32 | u64::from(self.won.to_bits())
    }

    #[inline]
    fn unpack(bits: u64) -> Self {
        Self {
            played: f32::from_bits((bits >> 32) as u32),
            won: f32::from_bits(bits as u32),
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct AtomicGames(AtomicU64);

impl AtomicGames {
    #[inline]
    pub fn get(&self) -> Games {
        Games::unpack(self.0.load(Relaxed))
    }

    #[inline]
    pub fn add(&self, played: f32, won: f32) {
        let _ = self.0.fetch_update(Relaxed, Relaxed, |bits| {
            Some(Games::unpack(bits).plus(played, won).pack())
        });
    }

    /// Adds several times as quickly as `add`, but if two threads add at once, one of them may be
    /// lost.
    #[inline]
    pub fn add_roughly(&self, played: f32, won: f32) {
        self.0.store(self.get().plus(played, won).pack(), Relaxed);
    }
}

/// A move, with all its statistics from the side of the player who makes it.
#[derive(Debug, Default)]
pub(super) struct Node {
    pub id: MoveId,
    /// The network's prior for the move, in 65,535ths, so that a node fits in one cache line.
    policy: u16,
    /// The virtual games from the evaluator, with which `started` starts.
    pub prior_games: Games,
    /// The simulations that have started through this move, plus the virtual games. `won` is the
    /// sum of their rewards.
    pub started: AtomicGames,
    /// The games in which it was played at any later time ("all moves as first").
    pub rave: AtomicGames,
    /// The simulations through this move whose result has come in. `won` is the sum of their
    /// chances of winning.
    pub finished: AtomicGames,
    /// The sum of the final leads, as the bits of an `f32`.
    leads: AtomicU32,
    pub children: OnceLock<Box<[Node]>>,
}

impl Node {
    pub fn new(Prior { id, games, policy }: Prior) -> Self {
        let started = AtomicGames(AtomicU64::new(games.pack()));
        let policy = (policy * f32::from(u16::MAX)).ceil() as u16;
        Self {
            id,
            policy,
            prior_games: games,
            started,
            ..Self::default()
        }
    }

    #[inline]
    pub fn policy(&self) -> f32 {
        f32::from(self.policy) / f32::from(u16::MAX)
    }

    #[inline]
    pub fn visits(&self) -> u32 {
        (self.started.get().played - self.prior_games.played).round() as u32
    }

    #[inline]
    pub fn win_rate(&self) -> f32 {
        let Games { played, won } = self.finished.get();
        if played == 0.0 {
            0.5
        } else {
            (won / played).clamp(0.0, 1.0)
        }
    }

    fn mean_reward(&self) -> f32 {
        match self.visits() {
            0 => 0.5,
            visits => {
                ((self.started.get().won - self.prior_games.won) / visits as f32).clamp(0.0, 1.0)
            }
        }
    }

    /// Finishes a simulation whose visit was counted when it started.
    #[inline]
    pub fn add_result(&self, Value { reward, win, lead }: Value) {
        self.started.add(0.0, reward);
        let _ = self.leads.fetch_update(Relaxed, Relaxed, |bits| {
            Some((f32::from_bits(bits) + lead).to_bits())
        });
        self.finished.add(1.0, win);
    }

    #[inline]
    pub fn mean_lead(&self) -> f32 {
        f32::from_bits(self.leads.load(Relaxed)) / self.finished.get().played.max(1.0)
    }

    /// What PUCT maximises, which the papers call Q: the win rate, plus something for the lead.
    #[inline]
    pub fn mean_value(&self, value_per_point_of_lead: f32) -> f32 {
        self.win_rate() + value_per_point_of_lead * self.mean_lead()
    }

    pub fn as_root_move(&self) -> RootMove {
        RootMove {
            id: self.id,
            reward: self.mean_reward(),
            lead: self.mean_lead(),
        }
    }

    #[inline]
    pub fn children(&self) -> &[Node] {
        self.children.get().map_or(&[], |children| children)
    }

    /// Gives the node a child for each move, unless another thread just has.
    pub fn expand(&self, priors: Vec<Prior>) {
        let _ = self
            .children
            .set(priors.into_iter().map(Self::new).collect());
    }

    /// Gives the node these moves, and keeps what it has learned of any of them.
    pub fn replace_priors(&mut self, priors: Vec<Prior>) {
        let mut known = self.take_children();
        let child = |prior: Prior| match known.iter().position(|known| known.id == prior.id) {
            Some(place) => Self {
                policy: Self::new(prior).policy,
                ..known.swap_remove(place)
            },
            None => Self::new(prior),
        };
        self.children = priors.into_iter().map(child).collect::<Box<[_]>>().into();
    }

    pub fn take_children(&mut self) -> Vec<Node> {
        self.children.take().unwrap_or_default().into_vec()
    }

    /// The moves that were tried, the most visited first.
    pub fn ranked(&self) -> Vec<&Node> {
        let mut tried: Vec<_> = self
            .children()
            .iter()
            .map(|child| (child.visits(), child.mean_reward(), child))
            .collect();
        tried.retain(|&(visits, ..)| visits > 0);
        tried.sort_by(|a, b| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));
        tried.into_iter().map(|(.., child)| child).collect()
    }

    /// This move, its most visited reply, and so on.
    pub fn line(&self) -> impl Iterator<Item = MoveId> {
        std::iter::successors(Some(self), |node| node.ranked().first().copied()).map(|node| node.id)
    }

    /// The nodes below this one.
    pub fn descendants(&self) -> usize {
        self.children()
            .iter()
            .map(|child| 1 + child.descendants())
            .sum()
    }
}
