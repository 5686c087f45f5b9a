//! The circumstances in which an agent chooses.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::Thinking;
use crate::board::Color;
use crate::game::Game;
use crate::util::Instant;

/// The time for a move when nothing else limits it.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// How a position came about.
#[derive(Clone, Debug)]
pub(crate) struct History<G: Game> {
    pub start: G,
    pub moves: Vec<(Color, G::Move)>,
}

/// The circumstances of one choice. The default sets no conditions.
pub struct Turn<'a, G: Game> {
    pub(crate) history: Option<&'a History<G>>,
    /// What a clock allows. It replaces an engine's default time, and caps any other limit.
    pub(crate) time: Option<Duration>,
    /// Once set, the engine answers with the best that it has.
    pub(crate) stop: Option<&'a AtomicBool>,
    /// Told of the thinking as it goes.
    pub(crate) progress: Option<&'a (dyn Fn(Thinking) + Sync)>,
    pub(crate) report_every: Duration,
    /// Only the move matters, so thinking may end once that is certain.
    pub(crate) is_for_play: bool,
    pub(crate) may_resign: bool,
    /// In Go, the players will take dead stones off by agreement, so they need not be captured.
    pub(crate) dead_stones_are_agreed: bool,
}

impl<G: Game> Default for Turn<'_, G> {
    fn default() -> Self {
        Self {
            history: None,
            time: None,
            stop: None,
            progress: None,
            report_every: Duration::from_millis(150),
            is_for_play: false,
            may_resign: false,
            dead_stones_are_agreed: false,
        }
    }
}

impl<'a, G: Game> Turn<'a, G> {
    /// A turn in a game that is being played.
    pub(crate) fn in_game(history: &'a History<G>) -> Self {
        Self { history: Some(history), is_for_play: true, may_resign: true, ..Self::default() }
    }

    pub(super) fn report(&self, thinking: impl FnOnce() -> Thinking) {
        if let Some(tell) = self.progress {
            tell(thinking());
        }
    }

    /// Starts the clock for an engine that may have a time of its own, or a limit on its work.
    pub(super) fn timer(&self, time: Option<Duration>, has_work_limit: bool) -> Timer<'a> {
        let time =
            time.into_iter().chain(self.time).min().or((!has_work_limit).then_some(DEFAULT_TIME));
        Timer { began: Instant::now(), time, stop: self.stop }
    }
}

/// Says when thinking must end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Timer<'a> {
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
