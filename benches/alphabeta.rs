//! Alpha-beta: what a second thread gains, and how long Othello's middle game takes at depth 12.

use std::error::Error;
use std::time::Instant;

use gomaze::agent::{Agent, AlphaBeta, Turn};
use gomaze::game::Evaluate;
use gomaze::game::go::Go;
use gomaze::game::othello::Othello;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Eight positions, each reached by a shallow search that plays this many moves against itself.
fn positions<G: Evaluate>(start: &G, moves: usize) -> Result<Vec<G>> {
    let position = |seed: u64| {
        let mut game = start.clone();
        for number in 0..moves {
            let mut agent =
                AlphaBeta::new(seed).with_depth(1 + (seed as usize >> (number % 3) & 1) as u8);
            game.play(
                agent
                    .choose(&game, &Turn::default())?
                    .choice
                    .ok_or("no engine resigns")?,
            );
        }
        Ok(game)
    };
    (0..8).map(position).collect()
}

/// The mean time to search one position, in seconds, in the fastest of three rounds.
fn time<G: Evaluate>(positions: &[G], agent: impl Fn() -> AlphaBeta<G>) -> Result<f64> {
    let round = |_| {
        let began = Instant::now();
        positions
            .iter()
            .try_for_each(|game| agent().choose(game, &Turn::default()).map(drop))?;
        Ok(began.elapsed().as_secs_f64() / positions.len() as f64)
    };
    (0..3).map(round).try_fold(
        f64::MAX,
        |best, seconds: Result<f64>| Ok(best.min(seconds?)),
    )
}

fn compare_threads<G: Evaluate>(name: &str, positions: &[G], depth: u8) -> Result<()> {
    let with = |threads| {
        time(positions, || {
            AlphaBeta::new(1).with_depth(depth).with_threads(threads)
        })
    };
    let one = with(1)?;
    let two = with(2)?;
    println!(
        "{name}, exact, depth {depth}: {one:.3} s on one thread, {:.2} times as fast on two",
        one / two
    );
    Ok(())
}

fn main() -> Result<()> {
    let othello = positions(&Othello::default(), 24)?;
    compare_threads("Go 9×9", &positions(&Go::new(9, 7.5)?, 16)?, 4)?;
    compare_threads("Othello", &othello, 9)?;
    let seconds = time(&othello, || {
        AlphaBeta::new(1).with_depth(12).with_exact(false)
    })?;
    println!("Othello, exact=false, depth 12 after 24 moves: {seconds:.3} s on one thread");
    Ok(())
}
