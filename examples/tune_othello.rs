//! Fits Othello's weights to games of self-play, and prints them as a style file.
//!
//! `cargo run --release --example tune_othello -- GAMES [STYLE.toml] > tuned.toml`
//!
//! Each game has a random opening, a shallow search, and perfect play at the end. The weights of
//! each phase are the least-squares fit of the criteria to the final margin.

use std::error::Error;

use gomaze::agent::{Agent, AlphaBeta, RandomPlayer, Turn, Weights};
use gomaze::game::othello::Othello;
use gomaze::game::{Evaluate, Game};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const DEPTH: u8 = 4;
const SOLVED_FROM: u8 = 12;
const TERMS: usize = Othello::CRITERIA.len();
/// Keeps the weights small where a phase has hardly any examples of a criterion.
const RIDGE: f64 = 50.0;

/// The normal equations: a row for each criterion, with the right-hand side last.
type Equations = [[f64; TERMS + 1]; TERMS];

/// The positions of a game after its random opening, and Black's final lead.
fn self_play(seed: u64, weights: &Weights<Othello>) -> Result<(Vec<Othello>, f64)> {
    let mut game = Othello::default();
    let mut positions = Vec::new();
    let mut opener = RandomPlayer::new(seed);
    let mut player = AlphaBeta::new(seed)
        .with_depth(DEPTH)
        .with_exact(false)
        .with_weights(weights.clone());
    let mut solver = AlphaBeta::new(seed)
        .with_depth(SOLVED_FROM)
        .with_exact(false);
    let random_moves = 6 + seed as u32 % 10;
    loop {
        if let Some(lead) = game.final_score() {
            return Ok((positions, lead));
        }
        let agent: &mut dyn Agent<Othello> = match game.moves_left().unwrap_or(0) {
            left if left + random_moves > 60 => &mut opener,
            left if left > SOLVED_FROM.into() => &mut player,
            _ => &mut solver,
        };
        game.play(
            agent
                .choose(&game, &Turn::default())?
                .choice
                .ok_or("no engine resigns")?,
        );
        if (8..=60 - random_moves).contains(&game.moves_left().unwrap_or(0)) {
            positions.push(game);
        }
    }
}

/// Gauss-Jordan elimination. The ridge keeps every pivot positive.
fn solve(mut rows: Equations) -> [f64; TERMS] {
    (0..TERMS).for_each(|index| rows[index][index] += RIDGE);
    for pivot in 0..TERMS {
        let unit = rows[pivot].map(|value| value / rows[pivot][pivot]);
        rows =
            rows.map(|row| std::array::from_fn(|column| row[column] - row[pivot] * unit[column]));
        rows[pivot] = unit;
    }
    rows.map(|row| row[TERMS])
}

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let games: u64 = arguments
        .next()
        .ok_or("say how many games to play")?
        .parse()?;
    let weights = match arguments.next() {
        Some(path) => Weights::from_toml(&std::fs::read(path)?)?,
        None => Weights::default(),
    };

    let mut phases: [Equations; 3] = [[[0.0; TERMS + 1]; TERMS]; 3];
    for seed in 0..games {
        let (positions, lead) = self_play(seed, &weights)?;
        for game in positions {
            let measures = Othello::CRITERIA
                .iter()
                .map(|criterion| f64::from(criterion.measure(&game)));
            let example: Vec<f64> = measures.chain([lead * f64::from(Othello::POINT)]).collect();
            for (row, factor) in phases[game.phase() as usize].iter_mut().zip(&example) {
                row.iter_mut()
                    .zip(&example)
                    .for_each(|(sum, value)| *sum += factor * value);
            }
        }
    }
    let fitted = phases.map(solve);
    for (index, criterion) in Othello::CRITERIA.iter().enumerate() {
        println!(
            "{} = {:?}",
            criterion.name(),
            fitted.map(|phase| phase[index].round() as i32)
        );
    }
    Ok(())
}
