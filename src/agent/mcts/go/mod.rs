//! Go as the tree search simulates it.

mod ownership;
mod plan;
mod policy;
mod priors;
mod shapes;
mod tactics;

use rand::seq::SliceRandom;

pub(crate) use ownership::Ownership;
pub(super) use plan::Plan;
#[cfg(test)]
pub(super) use tactics::Ladders;

use super::plain::reward;
use super::search::Model;
use super::tree::{Games, MoveId, Node};
use crate::board::Color;
use crate::game::Game;
use crate::game::go::{Board, NONE, PerVertex, Survey, Vertex};
use crate::util::random::Rng;
use policy::Policy;
use priors::Priors;

/// The part of a reward that depends on the margin, so that a decided game is still played well.
const MARGIN_SHARE: f32 = 0.04;
const PASS_PRIOR: Games = Games { played: 20.0, won: 4.0 };

pub(super) struct GoModel<'a> {
    plan: &'a Plan<'a>,
    board: Board,
    color: Color,
    last: Vertex,
    passes: u8,
    moves: Vec<Vertex>,
    policy: Policy,
    /// For each vertex, the playouts that ended with it Black's less those with it White's.
    owned: PerVertex<i32>,
    playouts: u32,
}

impl<'a> GoModel<'a> {
    fn new(plan: &'a Plan<'a>) -> Self {
        Self {
            plan,
            board: plan.game.board().clone(),
            color: plan.game.to_play(),
            last: plan.game.last_vertex(),
            passes: plan.game.passes(),
            moves: Vec::new(),
            policy: Policy::default(),
            owned: PerVertex::filled(0),
            playouts: 0,
        }
    }

    /// Plays until both sides pass, and gives Black's area less White's.
    fn finish(&mut self, rng: &mut Rng) -> i32 {
        // A pass in the tree is no reason to stop: the dead stones are still to be taken.
        self.passes = 0;
        for _ in 0..self.board.playout_limit() {
            let vertex = self.policy.choose(&self.board, self.color, self.last, rng);
            self.play(vertex);
            if self.passes == 2 {
                break;
            }
        }
        self.playouts += 1;
        for vertex in 0..self.board.vertex_count() as Vertex {
            self.owned[vertex] += self.board.played_out_owner(vertex);
        }
        self.board.played_out_lead()
    }
}

impl Model for GoModel<'_> {
    const EXPLORATION: f32 = 0.0;
    const EXPAND_AFTER: u32 = 3;

    fn reset(&mut self) {
        let game = self.plan.game;
        self.board.clone_from(game.board());
        (self.color, self.last, self.passes) = (game.to_play(), game.last_vertex(), game.passes());
        self.moves.clear();
    }

    fn to_play(&self) -> Color {
        self.color
    }

    #[inline]
    fn play(&mut self, vertex: MoveId) {
        self.board.play(self.color, vertex);
        self.moves.push(vertex);
        self.passes = if vertex == NONE { self.passes + 1 } else { 0 };
        (self.color, self.last) = (self.color.opponent(), vertex);
    }

    fn expand(&mut self, rng: &mut Rng) -> Vec<Node> {
        let (board, color) = (&self.board, self.color);
        // The tree does not know superko, so a cycle of kos must not make it endless.
        if self.passes >= 2 || self.moves.len() > board.playout_limit() {
            return Vec::new();
        }
        let mut priors = Priors::new(board, color, self.last, &mut self.policy.ladders);
        let is_worth_trying = |&&vertex: &&Vertex| {
            let needs_joining =
                || board.chains_short_of_liberties(vertex, color, 1).next().is_some();
            board.is_legal(color, vertex)
                && (!board.surroundings(vertex).is_eye(color) || needs_joining())
        };
        let mut nodes = Vec::with_capacity(board.empties().len() + 1);
        nodes.extend(
            board
                .empties()
                .iter()
                .filter(is_worth_trying)
                .map(|&vertex| Node::new(vertex, priors.of(vertex))),
        );
        nodes.shuffle(rng);
        nodes.push(Node::new(NONE, PASS_PRIOR));
        nodes
    }

    fn play_out(&mut self, rng: &mut Rng) -> (f32, f32) {
        let area_lead = if self.passes >= 2 && self.plan.counts_as_it_stands {
            let survey = Survey::of(&self.board);
            survey.area(Color::Black) - survey.area(Color::White)
        } else {
            self.finish(rng)
        };
        let lead = area_lead as f32 - self.plan.game.komi() as f32;
        let aimed = lead - self.plan.extra_komi;
        let by_margin = (0.5 + aimed / self.board.size().area() as f32).clamp(0.0, 1.0);
        ((1.0 - MARGIN_SHARE) * reward(aimed) + MARGIN_SHARE * by_margin, lead)
    }

    fn moves_played(&self) -> &[MoveId] {
        &self.moves
    }
}
