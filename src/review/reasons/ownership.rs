//! Reasons that show in who is expected to own each point. They are estimates, and say so.
//!
//! Ownership runs from 1, for a point that a side is sure to get, to −1.

use super::forecast::forecast;
use super::ladder::{chase, runs_from_atari};
use super::phrase::Phrase;
use super::{Evidence, Reason, ReasonKind, after};
use crate::board::{Color, Point};
use crate::game::go::Move;
use crate::game::{Ownership, Scoring};

/// Stones are likely to die once their owner holds them no more than this.
const DEAD: f32 = -0.4;
/// A kill is promised only if the opponent is then expected to hold the stones no more than this.
const KILLED: f32 = -0.55;
const ALIVE: f32 = 0.4;
/// The least difference that one move must make to a group's life.
const MIN_SWING: f32 = 0.6;
/// The ownership from which a point is settled.
const SETTLED: f32 = 0.75;
/// Stones that are no further apart than this are named as one group.
const MAX_GAP_IN_A_GROUP: f64 = 2.3;
/// Points this close to a move are its neighbourhood.
const NEARBY: f64 = 2.3;
/// A better move that is nearer than this is not "elsewhere".
const MIN_DISTANCE_ELSEWHERE: f64 = 2.8;
/// The points by which the best move's neighbourhood must gain, to be called the large one.
const MIN_GAIN_ELSEWHERE: f32 = 1.5;

impl Evidence<'_> {
    /// The stones of the largest group that is made of such chains. Its largest chain comes first.
    fn largest_group(&self, color: Color, is_wanted: impl Fn(Point) -> bool) -> Option<Vec<Point>> {
        let wanted = self
            .chains(color)
            .into_iter()
            .filter(|&stone| is_wanted(stone));
        let mut chains: Vec<_> = wanted.map(|stone| self.before.chain_at(stone)).collect();
        let mut groups = Vec::new();
        while !chains.is_empty() {
            let mut group = chains.remove(0);
            while let Some(index) = chains.iter().position(|chain| are_close(chain, &group)) {
                group.extend(chains.remove(index));
            }
            groups.push(group);
        }
        groups.into_iter().rev().max_by_key(Vec::len)
    }

    pub(super) fn lets_stones_die(&self) -> Option<Reason> {
        let dies = |stone| {
            let held = self.held_if_played(stone);
            held <= DEAD && self.held_if_best(stone) - held >= MIN_SWING
        };
        let stones = self.largest_group(self.color, dies)?;
        let phrase = Phrase::new(self.before, &stones);
        let outcome = if self.held_if_best(stones[0]) >= ALIVE {
            format!("should keep {} alive", phrase.them())
        } else {
            format!("would give {} a chance", phrase.them())
        };
        let text = format!(
            "After {}, {phrase} {} likely to die. {} {outcome}.",
            self.object(),
            phrase.are(),
            self.name(self.best)
        );
        Some(Reason::new(ReasonKind::Dies, stones, text))
    }

    pub(super) fn misses_kill(&self) -> Option<Reason> {
        let survives = |stone| {
            let held = self.held_if_best(stone);
            held <= KILLED && self.held_if_played(stone) - held >= MIN_SWING
        };
        let stones = self.largest_group(self.color.opponent(), survives)?;
        let phrase = Phrase::new(self.before, &stones);
        let outcome = if self.held_if_played(stones[0]) >= ALIVE {
            phrase.word("it is likely to live", "they are likely to live")
        } else {
            phrase.word("it has a chance", "they have a chance")
        };
        let text = format!(
            "{} should kill {phrase}. After {}, {outcome}.",
            self.name(self.best),
            self.object()
        );
        Some(Reason::new(ReasonKind::MissedKill, stones, text))
    }

    pub(super) fn is_wasted(&self) -> Option<Reason> {
        let point = self.played.point()?;
        self.adds_to_dead_stones(point)
            .or_else(|| self.is_not_needed(point))
            .map(|(stones, text)| Reason::new(ReasonKind::Wasted, stones, text))
    }

    /// The stone is lost where it stands, in ground that the best move would not win either.
    fn adds_to_dead_stones(&self, point: Point) -> Option<(Vec<Point>, String)> {
        let stones = self.after.chain_at(point);
        let held = self.after.share_held(point, &self.if_played);
        let name = self.subject();
        if let Some(runner) = runs_from_atari(self.before, point)
            && held <= DEAD
            && chase(&self.after, point).is_some()
        {
            let phrase = Phrase::new(self.before, &self.before.chain_at(runner));
            let text =
                format!("{phrase} cannot get out of atari this way. {name} only adds to the loss.");
            return Some((stones, text));
        }
        if held > -SETTLED || self.after.share_held(point, &self.if_best) > DEAD {
            return None;
        }
        let others: Vec<Point> = stones
            .iter()
            .copied()
            .filter(|&stone| stone != point)
            .collect();
        let text = if others.is_empty() {
            let opponent = self.color.opponent().title();
            format!("{name} is played in {opponent}'s ground, where it is not expected to live.")
        } else {
            let phrase = Phrase::new(self.before, &others);
            format!(
                "{name} adds a stone to {phrase}, which {} as good as dead.",
                phrase.are()
            )
        };
        Some((stones, text))
    }

    /// All that the move touches would be its player's even after a pass.
    fn is_not_needed(&self, point: Point) -> Option<(Vec<Point>, String)> {
        let size = self.before.board().size();
        let is_ours = |ownership: &Ownership| {
            let mut round = size.square_round(point);
            round.all(|near| ownership.0[near] * self.color.sign() as f32 >= SETTLED)
        };
        if !is_ours(&self.if_best) || !is_ours(&forecast(&after(self.before, Move::Pass), &[]).0) {
            return None;
        }
        let name = self.subject();
        let is_opponents = |&side: &Point| self.before.stone(side) == Some(self.color.opponent());
        Some(match point.beside().into_iter().find(is_opponents) {
            Some(dead) => {
                let stones = self.before.chain_at(dead);
                let phrase = Phrase::new(self.before, &stones);
                let are = phrase.are();
                (
                    stones,
                    format!("{name} spends a move on {phrase}, which {are} as good as dead."),
                )
            }
            None => {
                let side = self.color.title();
                (
                    vec![point],
                    format!("{name} is played in ground that is already {side}'s."),
                )
            }
        })
    }

    /// The best move is elsewhere, and gains more round it than the move played gains round itself.
    pub(super) fn is_small(&self) -> Option<Reason> {
        let best = self.best.point()?;
        let gain_round = |centre: Point| {
            let points = self.before.board().size().points();
            let nearby = points.filter(|point| point.distance(centre) <= NEARBY);
            let gain: f32 = nearby
                .map(|point| self.if_best.0[point] - self.if_played.0[point])
                .sum();
            gain * self.color.sign() as f32
        };
        let (verdict, gain_here) = match self.played.point() {
            None => ("It is too early to pass".to_owned(), 0.0),
            Some(point) if point.distance(best) < MIN_DISTANCE_ELSEWHERE => return None,
            Some(point) => (format!("{} is small", self.subject()), -gain_round(point)),
        };
        (gain_round(best) >= MIN_GAIN_ELSEWHERE.max(gain_here)).then(|| {
            let text = format!("{verdict}. The large point is {}.", self.name(self.best));
            Reason::new(ReasonKind::Small, Vec::from_iter(self.played.point()), text)
        })
    }

    /// The move that was played, as the object of a preposition.
    fn object(&self) -> String {
        match self.played {
            Move::Pass => "a pass".to_owned(),
            mv => self.name(mv),
        }
    }
}

fn are_close(chain: &[Point], group: &[Point]) -> bool {
    let is_close = |stone: &Point| {
        group
            .iter()
            .any(|other| other.distance(*stone) <= MAX_GAP_IN_A_GROUP)
    };
    chain.iter().any(is_close)
}
