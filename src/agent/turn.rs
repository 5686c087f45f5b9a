//! What an agent is told besides the position: its time limit, how to stop, and what to report.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::Thinking;
use crate::board::{Color, Region};
use crate::game::clock::Clock;
use crate::game::go::opening_handicap;
use crate::game::{AnyGame, AnyMove, Game};
use crate::util::Instant;

/// The time for a move when nothing else limits it.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// The starting position, and the moves that led from there to the current one.
#[derive(Clone, Debug)]
pub(crate) struct History {
    pub start: AnyGame,
    pub moves: Vec<(Color, AnyMove)>,
}

impl History {
    /// The number of Black's handicap stones, whether they were set up or played in a row.
    pub fn handicap(&self) -> u16 {
        let pass = self.start.pass();
        let moves = self.moves.iter();
        opening_handicap(
            self.start.handicap(),
            moves.map(|&(color, mv)| (color, Some(mv) != pass)),
        )
    }
}

/// The conditions under which an agent chooses one move, such as a time limit. The default has none.
///
/// ```
/// use std::sync::atomic::{AtomicBool, Ordering};
/// use std::time::Duration;
///
/// use gomaze::agent::{Agent, AlphaBeta, Thinking, Turn};
/// use gomaze::game::othello::Othello;
///
/// // Watch the engine think, and cancel it once it has seen five moves ahead.
/// let stop = AtomicBool::new(false);
/// let watch = |thinking: Thinking| stop.store(thinking.depths[0].depth >= 5, Ordering::Relaxed);
/// let turn = Turn::default().with_time(Duration::from_secs(60)).with_stop(&stop).with_progress(&watch);
///
/// let decision = AlphaBeta::new(1).choose(&Othello::default(), &turn)?;
/// assert_eq!(decision.thinking.depths[0].depth, 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Turn<'a, G: Game> {
    pub(crate) history: Option<&'a History>,
    /// The time that the clock allows for this move. It replaces an engine's default time, and the
    /// engine stops then even if it has not reached its other limits.
    pub(crate) time: Option<Duration>,
    /// The clock itself, for an engine that budgets its own time.
    pub(crate) clock: Option<Clock>,
    /// Once this is set, the engine stops and answers with the best move that it has found.
    pub(crate) stop: Option<&'a AtomicBool>,
    /// This is called from time to time with the thinking so far.
    pub(crate) progress: Option<&'a (dyn Fn(Thinking) + Sync)>,
    pub(crate) report_every: Duration,
    /// Only the move is wanted, so the engine may stop once its choice is decided.
    pub(crate) is_for_play: bool,
    pub(crate) may_resign: bool,
    /// In Go, the players will take dead stones off by agreement, so they need not be captured.
    pub(crate) dead_stones_are_agreed: bool,
    /// The players could not agree which stones are dead, so the engine must capture them before
    /// it passes.
    pub(crate) must_capture_dead_stones: bool,
    /// Somebody may read the thinking, so a little extra work to explain the move is worthwhile.
    pub(crate) explains: bool,
    /// The engine should record the top of its search tree, so that it can be drawn.
    pub(crate) keeps_tree: bool,
    /// The names of moves that a Monte Carlo tree search must not play at the root.
    pub(crate) excluded_moves: &'a [String],
    /// If this is set, a Monte Carlo tree search plays only in this part of the Go board.
    pub(crate) region: Option<Region>,
    pub(crate) game: PhantomData<fn(&G)>,
}

impl<G: Game> Default for Turn<'_, G> {
    fn default() -> Self {
        Self {
            history: None,
            time: None,
            clock: None,
            must_capture_dead_stones: false,
            stop: None,
            progress: None,
            report_every: Duration::from_millis(150),
            is_for_play: false,
            may_resign: false,
            dead_stones_are_agreed: false,
            explains: false,
            keeps_tree: false,
            excluded_moves: &[],
            region: None,
            game: PhantomData,
        }
    }
}

impl<'a, G: Game> Turn<'a, G> {
    /// Sets a deadline, this long after the engine is asked. It replaces an engine's default time,
    /// and the engine stops then even if it has not reached its other limits.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self {
            time: Some(time),
            ..self
        }
    }

    /// Once `stop` is set, from any thread, the engine answers with the best move found so far.
    #[must_use]
    pub fn with_stop(self, stop: &'a AtomicBool) -> Self {
        Self {
            stop: Some(stop),
            ..self
        }
    }

    /// Calls `watch` with the thinking so far: after each depth, or several times a second.
    #[must_use]
    pub fn with_progress(self, watch: &'a (dyn Fn(Thinking) + Sync)) -> Self {
        Self {
            progress: Some(watch),
            ..self
        }
    }

    /// The same turn with another game type, such as `Go` in place of `AnyGame`.
    pub(crate) fn for_game<H: Game>(&self) -> Turn<'a, H> {
        Turn {
            history: self.history,
            time: self.time,
            stop: self.stop,
            progress: self.progress,
            report_every: self.report_every,
            is_for_play: self.is_for_play,
            may_resign: self.may_resign,
            dead_stones_are_agreed: self.dead_stones_are_agreed,
            explains: self.explains,
            keeps_tree: self.keeps_tree,
            clock: self.clock,
            must_capture_dead_stones: self.must_capture_dead_stones,
            excluded_moves: self.excluded_moves,
            region: self.region,
            game: PhantomData,
        }
    }

    /// Reports progress. `thinking` is only called if somebody is listening.
    pub(crate) fn report(&self, thinking: impl FnOnce() -> Thinking) {
        if let Some(callback) = self.progress {
            callback(thinking());
        }
    }

    /// Starts a timer with the shorter of the engine's own `time` and this turn's. If there is
    /// neither, and no limit on work such as a depth, the timer gets the default time.
    pub(crate) fn timer(&self, time: Option<Duration>, has_work_limit: bool) -> Timer<'a> {
        let time = time
            .into_iter()
            .chain(self.time)
            .min()
            .or((!has_work_limit).then_some(DEFAULT_TIME));
        Timer {
            began: Instant::now(),
            time,
            stop: self.stop,
        }
    }
}

/// Says when thinking must end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timer<'a> {
    began: Instant,
    pub time: Option<Duration>,
    stop: Option<&'a AtomicBool>,
}

impl Timer<'_> {
    pub fn seconds(&self) -> f64 {
        self.began.elapsed().as_secs_f64()
    }

    pub fn is_up(&self) -> bool {
        self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed))
            || self.time.is_some_and(|time| self.began.elapsed() >= time)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{GameKind, Setup};

    #[test]
    fn a_handicap_counts_the_same_however_it_arrives() {
        let start = |handicap| {
            GameKind::Go
                .start(&Setup {
                    handicap,
                    ..Setup::default()
                })
                .unwrap()
        };
        let as_black = |name| (Color::Black, start(None).parse_move(name).unwrap());
        let handicap_after = |start, moves: &[_]| {
            History {
                start,
                moves: moves.to_vec(),
            }
            .handicap()
        };
        assert_eq!(handicap_after(start(Some(2)), &[]), 2);
        assert_eq!(
            handicap_after(start(None), &[as_black("C3"), as_black("G7")]),
            2
        );
        assert_eq!(handicap_after(start(None), &[as_black("C3")]), 0);
        let as_white = |name| (Color::White, as_black(name).1);
        assert_eq!(
            handicap_after(start(Some(2)), &[as_white("C7"), as_black("E5")]),
            2
        );
        assert_eq!(
            handicap_after(start(Some(2)), &[as_white("C7"), as_white("G3")]),
            0
        );
    }
}
