//! Monte Carlo tree search. The tree is the same for every game; Go adds RAVE, priors and
//! playouts that know some tactics and shape.

mod go;
mod plain;
mod search;
#[cfg(test)]
mod tests;
mod tree;

use std::any::Any;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::time::Duration;

use rand::Rng as _;

pub(crate) use go::Ownership;

use super::turn::Timer;
use super::{Agent, AgentError, Candidate, Decision, Depth, Summary, Thinking, Turn};
use crate::game::Evaluate;
use crate::util::random::{self, Rng, derive_seed, scramble};
use crate::util::threads::{self, MAX_THREADS};
use plain::Plain;
use search::{Model, Simulator};
use tree::{MoveId, Node};

/// The counts are `f32`, which stop being exact not far above this.
pub(crate) const MAX_PLAYOUTS: u32 = 16_000_000;
/// A move with a smaller share of the playouts has too few to be judged by.
const TRUSTED_SHARE: f64 = 0.2;
/// Simulations between looks at the clock.
const BATCH: u32 = 8;

/// Plays out many games from a position, and spends most of them on the moves that do best.
///
/// With neither a number of playouts nor a time, it thinks for a second.
#[derive(Debug)]
pub struct Mcts<G> {
    playouts: Option<u32>,
    time: Option<Duration>,
    threads: usize,
    rng: Rng,
    /// The last search, whose tree may hold the next position.
    kept: Option<(G, Node)>,
}

impl<G: Evaluate> Mcts<G> {
    /// A search on one thread. With a number of playouts, the seed then decides every move.
    pub fn new(seed: u64) -> Self {
        Self { playouts: None, time: None, threads: 1, rng: random::seeded(seed), kept: None }
    }

    /// Stops after this many new simulations, from 1 to 16 million.
    #[must_use]
    pub fn with_playouts(self, playouts: u32) -> Self {
        Self { playouts: Some(playouts.clamp(1, MAX_PLAYOUTS)), ..self }
    }

    /// Stops after this long.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Grows one tree on several threads.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, MAX_THREADS), ..self }
    }

    /// The part of the last tree that lies under this position, up to two moves on.
    fn recall(&mut self, game: &G) -> Node {
        fn find<G: Evaluate>(from: &G, mut node: Node, wanted: u64, depth: u32) -> Option<Node> {
            if identity(from) == wanted {
                return Some(node);
            }
            let children = if depth > 0 { node.take_children() } else { Vec::new() };
            children.into_iter().filter(|child| child.children.get().is_some()).find_map(|child| {
                let mut next = from.clone();
                next.play(move_of(from, child.id));
                find(&next, child, wanted, depth - 1)
            })
        }
        let found = self.kept.take().and_then(|(from, root)| find(&from, root, identity(game), 2));
        found.filter(|node| node.visits() < MAX_PLAYOUTS / 2).unwrap_or_default()
    }

    /// Simulates until a limit is reached, and gives back each thread's model.
    fn grow<M: Model>(
        &mut self,
        root: &Node,
        turn: &Turn<'_, G>,
        timer: Timer,
        model: impl Fn() -> M + Sync,
        report: impl Fn(&M) + Sync,
    ) -> Vec<M> {
        let limit = self.playouts.unwrap_or(MAX_PLAYOUTS).min(MAX_PLAYOUTS - root.visits());
        let (seed, started, nodes) =
            (self.rng.next_u64(), AtomicU32::new(0), AtomicUsize::new(root.descendants()));
        threads::run(self.threads, |number| {
            let mut simulator = Simulator::new(
                model(),
                random::seeded(derive_seed(seed, number as u64)),
                root,
                &nodes,
            );
            simulator.is_curious = !turn.is_for_play;
            let mut reported_at = 0.0;
            while let done = started.fetch_add(BATCH, Relaxed)
                && done < limit
            {
                (done..limit.min(done + BATCH)).for_each(|_| simulator.simulate());
                let by_clock = timer.time.map_or(f64::MAX, |time| {
                    f64::from(done) * (time.as_secs_f64() / timer.seconds() - 1.0)
                });
                let left = by_clock.min((limit - done).into());
                if timer.is_up()
                    || (turn.is_for_play && done % 256 == 256 - BATCH && is_decided(root, left))
                {
                    started.store(limit, Relaxed);
                } else if number == 0
                    && timer.seconds() >= reported_at + turn.report_every.as_secs_f64()
                {
                    reported_at = timer.seconds();
                    report(&simulator.model);
                }
            }
            simulator.model
        })
    }
}

/// Whether the simulations that are left could not change the choice.
fn is_decided(root: &Node, simulations_left: f64) -> bool {
    match root.ranked()[..] {
        [best, second, ..] => {
            f64::from(best.visits().saturating_sub(second.visits())) > simulations_left
        }
        _ => f64::from(root.visits()) > simulations_left,
    }
}

/// The same for two positions only if the same moves can follow.
fn identity<G: Evaluate>(game: &G) -> u64 {
    game.key() ^ scramble(game.history_key())
}

fn as_go<G: Evaluate>(game: &G) -> Option<&crate::game::go::Go> {
    (game as &dyn Any).downcast_ref()
}

/// The move that a number stands for: a vertex in Go, and otherwise a place among the legal moves.
fn move_of<G: Evaluate>(game: &G, id: MoveId) -> G::Move {
    let in_go = as_go(game).and_then(|go| (&go.move_at(id) as &dyn Any).downcast_ref().copied());
    in_go.unwrap_or_else(|| game.moves()[usize::from(id)])
}

/// The tree as a thinking table, with `choice` in its first row.
fn describe<G: Evaluate>(game: &G, root: &Node, choice: Option<MoveId>, timer: Timer) -> Thinking {
    let row = |node: &Node| {
        // The tree knows simple ko only, so a line ends where it would break the full rules.
        let mut position = game.clone();
        let name_and_play = |id| {
            let name = position.move_name(move_of(&position, id));
            position.play(position.parse_move(&name).ok()?);
            Some(name)
        };
        let line = node.line().map_while(name_and_play).collect();
        let (win_rate, lead) =
            (f64::from(node.win_rate()), (f64::from(node.mean_lead()) * 10.0).round() / 10.0 + 0.0);
        let (positions, worth) = (node.visits().into(), (100.0 * win_rate - 50.0).round());
        let is_rough = f64::from(node.visits()) < TRUSTED_SHARE * f64::from(root.visits());
        Candidate {
            line,
            is_rough,
            score: lead,
            win_rate: Some(win_rate),
            worth,
            positions,
            ..Candidate::default()
        }
    };
    let mut nodes = root.ranked();
    nodes.retain(|node| Some(node.id) != choice);
    let chosen = root.children().iter().filter(|node| Some(node.id) == choice);
    let rows: Vec<Candidate> = chosen.chain(nodes).map(row).collect();
    let depth = Depth::new(
        rows.first().map_or(0, |best| best.line.len() as u32),
        rows,
        0.0,
        timer.seconds(),
    );
    // A pass by rule may have had no games of its own to judge the position by.
    let judge = depth.moves.iter().max_by_key(|row| row.positions);
    let summary = Summary {
        phase: Some(game.phase()),
        score: judge.map(|row| row.score),
        win_rate: judge.and_then(|row| row.win_rate),
        playouts: Some(depth.positions),
        ..Summary::default()
    };
    Thinking { depths: vec![depth], summary, ..Thinking::default() }
}

impl<G: Evaluate> Agent<G> for Mcts<G> {
    fn choose(&mut self, game: &G, turn: &Turn<'_, G>) -> Result<Decision<G::Move>, AgentError> {
        if game.final_score().is_some() {
            return Err(AgentError::game_over());
        }
        let timer = turn.timer(self.time, self.playouts.is_some());
        let mut root = self.recall(game);
        let (choice, thinking) = if let Some(go) = as_go(game) {
            let plan = go::Plan::new(go, turn);
            plan.prepare(&mut root, &mut self.rng);
            let with_ownership = |choice, ownership| Thinking {
                ownership: Some(ownership),
                ..describe(game, &root, choice, timer)
            };
            let report = |model: &go::GoModel| {
                turn.report(|| with_ownership(None, Ownership::gather(go, [model])))
            };
            let models = self.grow(&root, turn, timer, || plan.model(), report);
            let ownership = Ownership::gather(go, &models);
            let choice = plan.decide(&root, &ownership);
            (choice, with_ownership(choice, ownership))
        } else {
            root.children.get_or_init(|| Plain::new(game).expand(&mut self.rng).into());
            self.grow(
                &root,
                turn,
                timer,
                || Plain::new(game),
                |_| turn.report(|| describe(game, &root, None, timer)),
            );
            (root.ranked().first().map(|best| best.id), describe(game, &root, None, timer))
        };
        self.kept = Some((game.clone(), root));
        Ok(Decision { choice: choice.map(|id| move_of(game, id)), thinking })
    }
}
