//! The lookahead agent's time for a move, beside that of the Python program that it comes from.

use std::error::Error;
use std::time::Instant;

use gomaze::agent::{Agent, Lookahead, Turn};
use gomaze::game::Game;
use gomaze::game::go::Go;

/// The Python program's mean at level 2 on 7×7, on the machine of `docs/measurements.md`.
const PYTHON_SECONDS: f64 = 0.21;

/// The seconds of each move in some games of self-play.
fn move_times(
    size: u8,
    level: u8,
    games: u64,
    most_moves: usize,
) -> Result<Vec<f64>, Box<dyn Error>> {
    let mut times = Vec::new();
    for seed in 0..games {
        let (mut game, mut agent) = (Go::new(size, 0.0)?, Lookahead::new(level, seed));
        while game.final_score().is_none() && times.len() < most_moves {
            let began = Instant::now();
            let decision = agent.choose(&game, &Turn::default())?;
            times.push(began.elapsed().as_secs_f64());
            game.play(decision.choice.ok_or("lookahead never resigns")?);
        }
    }
    Ok(times)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("board  level  mean ms  slowest ms");
    for (size, level, games, most_moves) in [
        (7, 1, 500, 50_000),
        (7, 2, 500, 50_000),
        (7, 3, 50, 5_000),
        (7, 4, 2, 500),
        (19, 9, 1, 10),
    ] {
        let times = move_times(size, level, games, most_moves)?;
        let mean = times.iter().sum::<f64>() / times.len() as f64;
        let slowest = times.iter().copied().fold(0.0, f64::max);
        print!("{size:>5}  {level:>5}  {:>7.3}  {:>10.3}", mean * 1e3, slowest * 1e3);
        if (size, level) == (7, 2) {
            print!("  {:.0} times the Python program's speed", PYTHON_SECONDS / mean);
        }
        println!();
    }
    Ok(())
}
