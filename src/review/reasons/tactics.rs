//! Reasons that are found by reading a short fight.
//!
//! Stones are often given up on purpose. So besides the reading, each check asks that the best move
//! really is expected to end better for the stones that it names.

use super::ladder::{chase, is_ladder, runs_from_atari};
use super::phrase::Phrase;
use super::{Evidence, Reason, ReasonKind, after};
use crate::board::Point;
use crate::game::go::effects::{Effect, MoveReader};
use crate::game::go::{Go, Move};
use crate::game::{Game, Ownership, Scoring};
use crate::util::listed;

/// The change in ownership, on a scale from −1 to 1, from which a chain has changed hands.
const MIN_SWING: f32 = 0.6;
/// A cut need not kill. It counts if it weakens a chain by this much.
const MIN_WEAKENING: f32 = 0.35;

/// The move that captures a chain in atari at once, unless that is a snapback or is not legal.
fn capture(game: &Go, stone: Point) -> Option<Move> {
    let [liberty] = game.liberties_at(stone).collect::<Vec<_>>()[..] else {
        return None;
    };
    let mv = Move::Place(liberty);
    game.check_move(mv).ok()?;
    let next = after(game, mv);
    let is_snapback = next.liberties_at(liberty).count() == 1 && next.chain_at(liberty).len() > 1;
    (!is_snapback).then_some(mv)
}

impl Evidence<'_> {
    /// Whether the player keeps a chain with the best move, and loses it with the one played.
    pub(super) fn is_lost_by_the_move(&self, stone: Point) -> bool {
        let held = self.held_if_played(stone);
        let held_if_best = self.held_if_best(stone);
        held < 0.0 && held_if_best > 0.0 && held_if_best - held >= MIN_SWING
    }

    pub(super) fn fills_own_eye(&self) -> Option<Reason> {
        let point = self.played.point()?;
        let board = self.before.board();
        let is_eye = board.surroundings(board.vertex(point)).is_eye(self.color);
        // Where a chain beside it is in atari, the point is a connection rather than an eye.
        (is_eye && runs_from_atari(self.before, point).is_none()).then(|| {
            let stones = self.after.chain_at(point);
            let stone = stones.iter().find(|&&stone| stone != point).copied();
            let is_fatal = stone.is_some_and(|stone| self.is_lost_by_the_move(stone));
            let text = format!(
                "{} fills one of {}'s own eyes{}.",
                self.subject(),
                self.color.title(),
                if is_fatal {
                    ", and the group is likely to die"
                } else {
                    ""
                }
            );
            Reason::new(ReasonKind::OwnEye, stones, text)
        })
    }

    /// A self-atari that loses stones which the best move keeps. Any other is seldom the main fault.
    pub(super) fn is_costly_self_atari(&self) -> Option<Reason> {
        let is_lost = |&stone: &Point| self.is_lost_by_the_move(stone);
        self.is_self_atari()
            .filter(|reason| reason.stones.iter().any(is_lost))
    }

    pub(super) fn is_self_atari(&self) -> Option<Reason> {
        let point = self.played.point()?;
        let capture = capture(&self.after, point)?;
        let stones = self.after.chain_at(point);
        let has_captured = self.after.prisoners(self.color) > self.before.prisoners(self.color);
        let is_lost = self.after.share_held(point, &self.if_played) < 0.0;
        let is_new_atari = runs_from_atari(self.before, point).is_none();
        (is_lost && is_new_atari && !has_captured).then(|| {
            let phrase = Phrase::new(&self.after, &stones);
            let what = match stones.len() {
                1 => "itself".to_owned(),
                _ => phrase.to_string(),
            };
            let text = format!(
                "{} puts {what} in atari, and {} captures {}.",
                self.subject(),
                self.name(capture),
                phrase.them()
            );
            Reason::new(ReasonKind::SelfAtari, stones, text)
        })
    }

    pub(super) fn ignores_atari(&self) -> Option<Reason> {
        self.chains(self.color).into_iter().find_map(|stone| {
            let capture = capture(&self.after, stone)?;
            let holds = self.before.liberties_at(stone).count() == 1
                && chase(&self.after_best, stone).is_none()
                && self.is_lost_by_the_move(stone);
            holds.then(|| {
                let stones = self.before.chain_at(stone);
                let phrase = Phrase::new(self.before, &stones);
                let text = format!(
                    "{phrase} {} in atari, and {} would save {them}. {} lets {} capture {them} at {}.",
 phrase.are(), self.name(self.best), self.subject(), self.color.opponent().title(), self.name(capture), them = phrase.them()
);
Reason::new(ReasonKind::Atari, stones, text)
            })
        })
    }

    pub(super) fn misses_capture(&self) -> Option<Reason> {
        let best = self.best.point()?;
        let mut chains = self.chains(self.color.opponent()).into_iter();
        chains.find_map(|stone| {
            let stones = self.before.chain_at(stone);
            let phrase = Phrase::new(self.before, &stones);
            let is_attacked = self.before.liberties_at(stone).any(|point| point == best);
            let how = match self.after_best.stone(stone) {
                None => format!("capture {phrase}"),
                Some(_) if is_ladder(&chase(&self.after_best, stone)?) => {
                    format!("catch {phrase} in a ladder")
                }
                Some(_) => format!("trap {phrase}"),
            };
            let held_if_best = self.held_if_best(stone);
            let gets_away = self.after.stone(stone).is_some()
                && chase(&self.after, stone).is_none()
                && held_if_best < 0.0
                && self.held_if_played(stone) - held_if_best >= MIN_SWING;
            (is_attacked && gets_away).then(|| {
                let text = format!(
                    "{} would {how}. {} misses that chance.",
                    self.name(self.best),
                    self.subject()
                );
                Reason::new(ReasonKind::MissedCapture, stones, text)
            })
        })
    }

    pub(super) fn allows_cut(&self) -> Option<Reason> {
        let is_weakened =
            |side| self.held_if_best(side) - self.held_if_played(side) >= MIN_WEAKENING;
        let cut = Cut::at(&self.after, self.reply, &self.if_played)?;
        let is_prevented = Cut::at(&self.after_best, self.reply, &self.if_best).is_none();
        (is_prevented && cut.sides.iter().copied().any(is_weakened)).then(|| {
            let text = format!(
                "{} lets {} cut at {}, between {}. {} would prevent that.",
                self.subject(),
                self.color.opponent().title(),
                self.name(self.reply),
                cut.names,
                self.name(self.best)
            );
            Reason::new(ReasonKind::Cut, cut.stones, text)
        })
    }

    pub(super) fn misses_cut(&self) -> Option<Reason> {
        let is_weakened =
            |side| self.held_if_played(side) - self.held_if_best(side) >= MIN_WEAKENING;
        let cut = Cut::at(self.before, self.best, &self.if_best)?;
        cut.sides.iter().copied().any(is_weakened).then(|| {
            let text = format!(
                "{} would cut {} apart, between {}. {} misses that chance.",
                self.name(self.best),
                self.color.opponent().title(),
                cut.names,
                self.subject()
            );
            Reason::new(ReasonKind::Cut, cut.stones, text)
        })
    }
}

/// The chains that a move separates.
struct Cut {
    /// The stone of each that is beside the move.
    sides: Vec<Point>,
    names: String,
    stones: Vec<Point>,
}

impl Cut {
    /// `None` if the move of the side to play does not cut, or if its stone is expected to die.
    fn at(game: &Go, mv: Move, ownership: &Ownership) -> Option<Self> {
        let point = mv.point()?;
        game.check_move(mv).ok()?;
        let cutter = game.to_play();
        let cuts = MoveReader::new(game)
            .effects(game.vertex(mv))
            .contains(&Effect::Cuts);
        if !cuts || ownership.0[point] * cutter.sign() as f32 <= 0.0 {
            return None;
        }
        let mut sides = Vec::new();
        let mut stones = Vec::new();
        for side in point.beside() {
            if game.stone(side) == Some(cutter.opponent()) && !stones.contains(&side) {
                sides.push(side);
                stones.extend(game.chain_at(side));
            }
        }
        let names: Vec<String> = sides
            .iter()
            .map(|&side| game.board().size().name(side))
            .collect();
        Some(Self {
            sides,
            names: listed(&names),
            stones,
        })
    }
}
