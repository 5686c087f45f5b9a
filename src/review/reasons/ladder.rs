//! Mistakes about ladders. The ladder itself is then the punishment.

use super::phrase::Phrase;
use super::{Choice, Evidence, Explanation, Reason, ReasonKind, after};
use crate::board::Point;
use crate::game::go::tactics::Ladders;
use crate::game::go::{Go, Move};
use crate::game::{Game, Scoring};

/// A shorter chase, with fewer than three ataris, is not what a player calls a ladder.
const MIN_LADDER_MOVES: usize = 5;
/// A stone that is further than this from the start of a ladder is no part of its shape.
const MAX_DISTANCE_IN_SHAPE: f64 = 2.0;

/// The moves that catch the chain on this point with one atari after another, from the side to
/// play. The line ends once running gains no liberty. `None` if the chain gets away.
pub(super) fn chase(game: &Go, stone: Point) -> Option<Vec<Move>> {
    let owner = game.stone(stone)?;
    let vertex = game.board().vertex(stone);
    let mut ladders = Ladders::default();
    if !ladders.is_caught(game.board(), game.board().chain(vertex), game.to_play()) {
        return None;
    }
    let mut game = game.clone();
    let mut line = Vec::new();
    while game.stone(stone).is_some() {
        let board = game.board();
        let liberties: Vec<_> = board.liberties(board.chain(vertex)).collect();
        let next = match liberties[..] {
            [last] if game.to_play() != owner => last,
            [last] if board.liberties_after(owner, last) == 2 => last,
            [_] => break,
            _ => *liberties
                .iter()
                .find(|&&liberty| ladders.catches(board, vertex, liberty))?,
        };
        let mv = game.move_at(next);
        game.check_move(mv).ok()?;
        line.push(mv);
        game.play(mv);
    }
    Some(line)
}

pub(super) fn is_ladder(line: &[Move]) -> bool {
    line.len() >= MIN_LADDER_MOVES
}

/// Whether a move joins stones that are in atari.
pub(super) fn runs_from_atari(game: &Go, point: Point) -> Option<Point> {
    point.beside().into_iter().find(|&side| {
        game.stone(side) == Some(game.to_play()) && game.liberties_at(side).count() == 1
    })
}

fn explanation(game: &Go, stones: Vec<Point>, text: String, line: &[Move]) -> Explanation {
    Explanation {
        reasons: vec![Reason::new(ReasonKind::Ladder, stones, text)],
        punishment: line.iter().map(|&mv| game.move_name(mv)).collect(),
    }
}

impl Choice<'_> {
    /// Whether the move is a step in a ladder that goes badly for its player. This needs no
    /// engine, so it is asked of every move: a ladder may lose much while each step loses little.
    pub fn explain_ladder(&self) -> Option<Explanation> {
        let point = self.played.point()?;
        let after = after(self.before, self.played);
        self.runs_in_vain(point, &after)
            .or_else(|| self.chases_in_vain(point, &after))
    }

    fn was_in_a_ladder(&self, stone: Point) -> bool {
        let chain = self.before.chain_at(stone);
        let mut ladders = self.earlier_reasons.iter();
        ladders.any(|reason| {
            reason.kind == ReasonKind::Ladder && reason.stones.iter().any(|one| chain.contains(one))
        })
    }

    fn runs_in_vain(&self, point: Point, after: &Go) -> Option<Explanation> {
        let stone = runs_from_atari(self.before, point)?;
        let line = chase(after, point)?;
        (is_ladder(&line) || self.was_in_a_ladder(stone)).then(|| {
            let runners = Phrase::new(self.before, &self.before.chain_at(stone));
            let text = format!(
                "These stones cannot escape the ladder. Running with {runners} only adds to the loss."
            );
            explanation(after, after.chain_at(point), text, &line)
        })
    }

    /// The move gives atari in the shape of a ladder, but a stone further on breaks it.
    fn chases_in_vain(&self, point: Point, after: &Go) -> Option<Explanation> {
        let is_in_atari = |&side: &Point| {
            after.stone(side) == Some(after.to_play()) && after.liberties_at(side).count() == 1
        };
        let stone = point.beside().into_iter().find(is_in_atari)?;
        let exit = Move::Place(after.liberties_at(stone).next()?);
        let is_best_reply = self.reply_line.first() == Some(&after.move_name(exit));
        if chase(after, stone).is_some() || after.check_move(exit).is_err() {
            return None;
        }
        let stones = after.chain_at(stone);
        let is_far = |point: &Point| {
            let mut distances = stones.iter().map(|stone| stone.distance(*point));
            after.stone(*point) == after.stone(stone)
                && distances.all(|distance| distance > MAX_DISTANCE_IN_SHAPE)
        };
        let breakers: Vec<Point> = after.board().size().points().filter(is_far).collect();
        let unbroken = chase(&after.without(&breakers), stone).filter(|line| is_ladder(line));
        if !(self.was_in_a_ladder(stone) || unbroken.is_some() && is_best_reply) {
            return None;
        }
        let line = unbroken.map_or(vec![exit], |line| until_free(after, stone, &line));
        let runners = Phrase::new(after, &stones);
        let text = format!(
            "These stones cannot be caught in a ladder. {runners} {} away, and each atari leaves a cutting point behind.",
            runners.word("gets", "get")
        );
        Some(explanation(after, stones, text, &line))
    }
}

/// The moves of a ladder, up to the one with which the chain has three liberties.
fn until_free(start: &Go, stone: Point, line: &[Move]) -> Vec<Move> {
    let mut game = start.clone();
    let goes_on = |&mv: &Move| {
        let is_chased = game.stone(stone).is_some() && game.liberties_at(stone).count() < 3;
        let is_played = is_chased && game.check_move(mv).is_ok();
        if is_played {
            game.play(mv);
        }
        is_played
    };
    line.iter().copied().take_while(goes_on).collect()
}

impl Evidence<'_> {
    /// The opponent's best answer starts a ladder, which the best move would have prevented.
    pub(super) fn allows_ladder(&self) -> Option<Explanation> {
        let after_reply = after(&self.after, self.reply);
        let mut sides = self.reply.point()?.beside().into_iter();
        sides.find_map(|stone| {
            let is_new = self.before.stone(stone).is_none();
            let is_avoidable = is_new
                || chase(&self.after_best, stone).is_none() && self.is_lost_by_the_move(stone);
            if after_reply.stone(stone) != Some(self.color) || !is_avoidable {
                return None;
            }
            let line = [vec![self.reply], chase(&after_reply, stone)?].concat();
            let stones = self.after.chain_at(stone);
            let text = format!(
                "After {}, {} catches {} in a ladder.",
                self.name(self.played),
                self.name(self.reply),
                Phrase::new(&self.after, &stones)
            );
            is_ladder(&line).then(|| explanation(&self.after, stones, text, &line))
        })
    }
}
