//! Go judged by playing it out, with some knowledge of tactics and shape.

mod evaluator;
mod nakade;
mod policy;
mod priors;
mod random;
mod shapes;

use rand::seq::SliceRandom;

pub(super) use evaluator::PlayoutEvaluator;

use crate::agent::evaluator::{Evaluation, Games, MoveId, Prior, Simulation, Value, reward};
use crate::board::{Color, Grid, Region};
use crate::game::go::{AreaMap, Board, Go, NONE, PerVertex, Vertex};
use crate::game::{Game, Ownership};
use crate::util::random::{Rng, seeded};
use policy::Policy;
use priors::Priors;

/// The part of a reward that depends on the margin, so that a decided game is still played well.
const MARGIN_SHARE: f32 = 0.04;
const PASS_PRIOR: Games = Games {
    played: 20.0,
    won: 4.0,
};

const OWNERSHIP_PLAYOUTS: u32 = 1000;

/// Who owns each point at the end of many playouts. Each side moves first in half of them.
pub(super) fn ownership(game: &Go) -> Ownership {
    mean_ownership(game, Color::ALL, OWNERSHIP_PLAYOUTS)
}

/// The mean ownership over `count` playouts, which these sides take turns to begin.
pub(super) fn mean_ownership(game: &Go, first_to_move: &[Color], count: u32) -> Ownership {
    let mut playouts = Playouts::new(game);
    let mut rng = seeded(game.board().hash());
    for &color in first_to_move.iter().cycle().take(count as usize) {
        playouts.sample(color, &mut rng);
    }
    let (sums, count) = playouts.owned();
    Ownership(sums.map(|sum| sum / count as f32))
}

struct Playouts<'a> {
    game: &'a Go,
    /// Dead stones count as alive, so they must be taken before passing.
    counts_as_it_stands: bool,
    /// Komi that the search pretends White has.
    extra_komi: f32,
    region: Option<Region>,
    board: Board,
    color: Color,
    last: Vertex,
    passes: u8,
    moves: Vec<Vertex>,
    /// Under territory rules, the points that were empty when the playout began.
    empty_at_the_leaf: Vec<Vertex>,
    policy: Policy,
    /// For each vertex, how many playouts gave it to Black minus how many gave it to White.
    owned: PerVertex<i32>,
    playouts: u32,
}

impl<'a> Playouts<'a> {
    pub fn new(game: &'a Go) -> Self {
        Self {
            game,
            counts_as_it_stands: true,
            extra_komi: 0.0,
            region: None,
            board: game.board().clone(),
            color: game.to_play(),
            last: game.last_vertex(),
            passes: game.passes(),
            moves: Vec::new(),
            empty_at_the_leaf: Vec::new(),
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

    /// Plays until both sides pass, and gives Black's lead in territory. That is the lead in area
    /// minus the lead in stones played. A playout also fills in its own territory, which people
    /// would not do, so only its stones on a border count as played.
    fn finish_by_territory(&mut self, rng: &mut Rng) -> i32 {
        let signs = [1, -1]
            .map(|sign| sign * self.game.to_play().sign())
            .into_iter()
            .cycle();
        let in_the_tree: i32 = self
            .moves
            .iter()
            .zip(signs)
            .filter(|&(&vertex, _)| vertex != NONE)
            .map(|(_, sign)| sign)
            .sum();
        let first = self.color.sign();
        let has_ended = self.passes >= 2;
        self.empty_at_the_leaf.clear();
        self.empty_at_the_leaf.extend(self.board.empties());
        let area_lead = self.finish(rng);
        let on_a_border = |&vertex: &Vertex| {
            let color = self.board.stone(vertex)?;
            self.board
                .chains_beside(vertex, color.opponent())
                .next()
                .map(|_| color.sign())
        };
        let border: i32 = self.empty_at_the_leaf.iter().filter_map(on_a_border).sum();
        // If the game goes on, the sides take turns to play those stones, so one side leads by a
        // stone at most.
        let border = if has_ended {
            border
        } else {
            border.clamp(first.min(0), first.max(0))
        };
        area_lead - self.game.stones_placed_lead() - in_the_tree - border
    }

    fn priors(&mut self, rng: &mut Rng) -> Vec<Prior> {
        let board = &self.board;
        let color = self.color;
        // The tree does not know superko, so a cycle of kos must not make it endless.
        if self.passes >= 2 || self.moves.len() > board.playout_limit() {
            return Vec::new();
        }
        let mut priors = Priors::new(board, color, self.last, &mut self.policy.ladders);
        let is_worth_trying =
            |&&vertex: &&Vertex| board.is_worth_trying(color, vertex, self.region);
        let mut moves = Vec::with_capacity(board.empties().len() + 1);
        moves.extend(
            board
                .empties()
                .iter()
                .filter(is_worth_trying)
                .map(|&vertex| Prior::of_games(vertex, priors.of(vertex))),
        );
        moves.shuffle(rng);
        moves.push(Prior::of_games(NONE, PASS_PRIOR));
        moves
    }

    fn play_out(&mut self, rng: &mut Rng) -> Value {
        let points_lead = if self.game.rules().counts_territory() {
            self.finish_by_territory(rng)
        } else if self.passes >= 2 && self.counts_as_it_stands {
            let area_map = AreaMap::of(&self.board);
            area_map.area(Color::Black) - area_map.area(Color::White)
        } else {
            self.finish(rng)
        };
        let lead = points_lead as f32 - self.game.head_start() as f32;
        let worth = |lead: f32| {
            let by_margin = (0.5 + lead / self.board.size().area() as f32).clamp(0.0, 1.0);
            (1.0 - MARGIN_SHARE) * reward(lead) + MARGIN_SHARE * by_margin
        };
        let aim = self.region.map_or_else(
            || worth(lead - self.extra_komi),
            |region| self.share_of(region),
        );
        Value {
            reward: aim,
            win: reward(lead),
            lead,
        }
    }

    /// Black's share of a region at the end of a playout. The whole board's score would drown a
    /// local fight in luck.
    fn share_of(&self, region: Region) -> f32 {
        let points = self
            .board
            .size()
            .points()
            .filter(|&point| region.contains(point));
        let owners: Vec<i32> = points
            .map(|point| self.board.played_out_owner(self.board.vertex(point)))
            .collect();
        0.5 + owners.iter().sum::<i32>() as f32 / (2 * owners.len()) as f32
    }

    /// Plays the position out once, with this side moving first and no last move to answer.
    pub fn sample(&mut self, first: Color, rng: &mut Rng) {
        self.reset();
        self.color = first;
        self.last = NONE;
        self.finish(rng);
    }

    /// The sum of each point's owners over the playouts so far, and their number.
    pub fn owned(&self) -> (Grid<f32>, u32) {
        let sum = |point| self.owned[self.board.vertex(point)] as f32;
        (Grid::from_fn(self.board.size(), sum), self.playouts)
    }
}

impl Simulation for Playouts<'_> {
    fn reset(&mut self) {
        let game = self.game;
        self.board.clone_from(game.board());
        self.color = game.to_play();
        self.last = game.last_vertex();
        self.passes = game.passes();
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
        self.color = self.color.opponent();
        self.last = vertex;
    }

    fn evaluate(&mut self, wants_priors: bool, rng: &mut Rng) -> Evaluation {
        if wants_priors {
            Evaluation {
                priors: Some(self.priors(rng)),
                value: None,
            }
        } else {
            Evaluation {
                priors: None,
                value: Some(self.play_out(rng)),
            }
        }
    }

    fn ownership_sums(&self) -> Option<(Grid<f32>, u32)> {
        Some(self.owned())
    }

    fn moves_played(&self) -> &[MoveId] {
        &self.moves
    }
}
