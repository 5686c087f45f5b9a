//! The lookahead agent's time for a move, beside that of the Python program that it comes from.

use std::error::Error;
use std::time::Instant;

use gomaze::agent::{Agent, AreaMeasure, Lookahead, Turn};
use gomaze::game::Game;
use gomaze::game::go::Go;

/// The Python program's mean at level 2 on 7×7, on the machine of `docs/measurements.md`.
const PYTHON_SECONDS: f64 = 0.21;

/// The seconds of each of the first `count` moves of self-play, over as many games as that takes.
fn move_times(
    area: AreaMeasure,
    size: u8,
    level: u8,
    count: usize,
) -> Result<Vec<f64>, Box<dyn Error>> {
    let mut times = Vec::new();
    let mut agent = Lookahead::new(level, 1).with_area(area);
    let mut game = Go::new(size, 0.0)?;
    while times.len() < count {
        let began = Instant::now();
        let decision = agent.choose(&game, &Turn::default())?;
        times.push(began.elapsed().as_secs_f64());
        game.play(decision.choice.ok_or("lookahead never resigns")?);
        if game.final_score().is_some() {
            game = Go::new(size, 0.0)?;
        }
    }
    Ok(times)
}

fn main() -> Result<(), Box<dyn Error>> {
    use AreaMeasure::{Influence, Stones};
    println!("area       board  level  mean ms  slowest ms");
    for (area, size, level, count) in [
        (Influence, 9, 1, 2_000),
        (Influence, 9, 2, 2_000),
        (Influence, 9, 3, 1_000),
        (Influence, 19, 2, 500),
        (Influence, 19, 9, 60),
        (Stones, 7, 1, 50_000),
        (Stones, 7, 2, 50_000),
        (Stones, 7, 3, 3_000),
        (Stones, 7, 4, 150),
        (Stones, 19, 9, 10),
    ] {
        let times = move_times(area, size, level, count)?;
        let mean = times.iter().sum::<f64>() / times.len() as f64;
        let slowest = times.iter().copied().fold(0.0, f64::max);
        let name = area.name();
        print!(
            "{name:<9}  {size:>5}  {level:>5}  {:>7.3}  {:>10.3}",
            mean * 1e3,
            slowest * 1e3
        );
        if (area, size, level) == (Stones, 7, 2) {
            print!(
                "  {:.0} times the Python program's speed",
                PYTHON_SECONDS / mean
            );
        }
        println!();
    }
    Ok(())
}
