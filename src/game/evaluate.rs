//! What the engines need of a game: a way to judge positions, and hints that make them quick.

use super::{Game, Knowledge};
use crate::util::named_enum;

named_enum! {
    /// A stage of a game. A criterion can weigh differently in each.
    pub enum Phase as "phase" {
        /// The first moves.
        Opening = "opening",
        /// The only phase of a game that names none.
        Middle = "middle",
        /// The last moves.
        Endgame = "endgame",
    }
}

/// One named thing that an evaluation counts.
#[derive(Debug)]
pub struct Criterion<G> {
    pub(crate) name: &'static str,
    pub(crate) measure: fn(&G) -> i32,
    pub(crate) weights: [i32; 3],
}

impl<G> Criterion<G> {
    /// A criterion with its weight in the `mixed` style. `measure` counts for Black, less the
    /// same count for White, and stays within ±2,000.
    pub const fn new(name: &'static str, measure: fn(&G) -> i32, weight: i32) -> Self {
        Self::by_phase(name, measure, [weight; 3])
    }

    /// The same, with a weight for each [`Phase`].
    pub const fn by_phase(name: &'static str, measure: fn(&G) -> i32, weights: [i32; 3]) -> Self {
        Self {
            name,
            measure,
            weights,
        }
    }

    /// The name in tables and style files.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The count for Black less that for White, before weighting.
    pub fn measure(&self, game: &G) -> i32 {
        (self.measure)(game)
    }
}

/// A style's name, and the weights by [`Phase`] in which it differs from `mixed`.
pub type Style = (&'static str, &'static [(&'static str, [i32; 3])]);

/// The end of a game under perfect play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solved<M> {
    /// The final lead of the side to play.
    pub margin: i32,
    /// Moves that lead there.
    pub line: Vec<M>,
    /// The positions examined.
    pub positions: u64,
}

impl<M> Solved<M> {
    /// Makes a result from its three parts.
    pub fn new(margin: i32, line: Vec<M>, positions: u64) -> Self {
        Self {
            margin,
            line,
            positions,
        }
    }
}

/// A game that [`AlphaBeta`](crate::agent::AlphaBeta) and [`Mcts`](crate::agent::Mcts) can play.
pub trait Evaluate: Game {
    /// What the evaluation adds up. With none, only the end of the game counts.
    const CRITERIA: &'static [Criterion<Self>];

    /// The styles beside `mixed`.
    const STYLES: &'static [Style] = &[("offensive", &[]), ("defensive", &[])];

    /// About how much evaluation one point of the final score is worth.
    const POINT: i32 = 1;

    /// A hash of the position and the side to play.
    fn key(&self) -> u64;

    /// A hash of anything from the past that can change the game from here on, such as the
    /// positions that may not be repeated.
    fn history_key(&self) -> u64 {
        0
    }

    /// The stage that the game is in.
    fn phase(&self) -> Phase {
        Phase::Middle
    }

    /// Appends the legal moves that take something. The search follows them past its depth, so
    /// that it does not judge a position in the middle of an exchange.
    fn captures(&self, _moves: &mut Vec<Self::Move>) {}

    /// A cheap guess at how good a move is. Higher ones are tried first.
    fn promise(&self, _mv: Self::Move) -> i32 {
        0
    }

    /// What a tree search should know of this position. Without it, playouts are random, and
    /// [`Thinking::knowledge`](crate::agent::Thinking::knowledge) says so. Go has knowledge, so a
    /// game that wraps [`Go`](super::go::Go) should pass it on:
    ///
    /// ```
    /// # use gomaze::agent::{Agent, Mcts, Turn};
    /// # use gomaze::board::Color;
    /// # use gomaze::game::{Criterion, Evaluate, Game, Knowledge, go::{Go, Move}};
    /// #[derive(Clone)]
    /// struct Mine(Go);
    /// # impl Game for Mine {
    /// #     type Move = Move;
    /// #     fn to_play(&self) -> Color { self.0.to_play() }
    /// #     fn legal_moves(&self, moves: &mut Vec<Move>) { self.0.legal_moves(moves) }
    /// #     fn play(&mut self, mv: Move) { self.0.play(mv) }
    /// #     fn final_score(&self) -> Option<f64> { self.0.final_score() }
    /// #     fn move_name(&self, mv: Move) -> String { self.0.move_name(mv) }
    /// # }
    ///
    /// impl Evaluate for Mine {
    ///     const CRITERIA: &'static [Criterion<Self>] = &[];
    ///
    ///     fn key(&self) -> u64 {
    ///         self.0.key()
    ///     }
    ///
    ///     fn knowledge(&self) -> Option<Knowledge<Move>> {
    ///         self.0.knowledge()
    ///     }
    /// }
    ///
    /// let go = Go::new(7, 7.5)?;
    /// let bare = Mcts::new(1).with_playouts(300).choose(&go, &Turn::default())?;
    /// let wrapped = Mcts::new(1).with_playouts(300).choose(&Mine(go), &Turn::default())?;
    /// assert_eq!(wrapped.thinking.best(), bare.thinking.best());
    /// assert_eq!(wrapped.thinking.knowledge, Some("Go playouts"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn knowledge(&self) -> Option<Knowledge<Self::Move>> {
        None
    }

    /// The most moves that can remain, not counting passes. Only a game with its own exact solver
    /// gives this.
    fn moves_left(&self) -> Option<u32> {
        None
    }

    /// Plays perfectly to the end, or gives `None` once `stop` says to. A margin at or above
    /// `ceiling` need only be a lower bound, with no line.
    fn solve(&self, _ceiling: i32, _stop: &dyn Fn() -> bool) -> Option<Solved<Self::Move>> {
        None
    }
}
