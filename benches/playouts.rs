//! Go playouts a second, beside the `goban` crate's in the same run.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use goban::pieces::stones::Stone;
use goban::rules::{CHINESE, GobanSizes, Move};
use gomaze::agent::{Agent, Mcts, Turn};
use gomaze::game::go::Go;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// The contenders take turns, and each keeps its best round: noise only ever adds time.
const ROUNDS: u64 = 5;

/// One light playout with `goban`: any legal move that fills no eye, and then the count.
fn goban_playout(size: u8, rng: &mut Xoshiro256PlusPlus) {
    let mut game = goban::rules::game::Game::new(
        if size == 9 {
            GobanSizes::Nine
        } else {
            GobanSizes::Nineteen
        },
        CHINESE,
    );
    for _ in 0..3 * usize::from(size).pow(2) {
        let mut points = game.pseudo_legals_vec();
        let mut draw =
            || (!points.is_empty()).then(|| points.swap_remove(rng.random_range(0..points.len())));
        let is_sensible = |&coord: &_| {
            game.check_point(coord).is_none()
                && !game.check_eye(Stone {
                    coord,
                    color: game.turn(),
                })
        };
        let mv = std::iter::from_fn(&mut draw)
            .find(is_sensible)
            .map_or(Move::Pass, Move::from);
        if game.play(mv).is_over() {
            break;
        }
    }
    black_box(game.calculate_score());
}

fn rate<T>(count: u32, work: impl FnOnce(u32) -> T) -> f64 {
    let began = Instant::now();
    black_box(work(count));
    f64::from(count) / began.elapsed().as_secs_f64()
}

fn main() -> Result<(), Box<dyn Error>> {
    for (size, count) in [(9, 20_000), (19, 4_000)] {
        let game = Go::new(size, 7.5)?;
        let mut best = [0.0_f64; 4];
        for seed in 0..ROUNDS {
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
            let search =
                |threads| move |count| Mcts::new(seed).with_playouts(count).with_threads(threads);
            let rates = [
                rate(count / 10, |count| {
                    (0..count).for_each(|_| goban_playout(size, &mut rng))
                }),
                rate(count, |count| game.random_playouts(count, seed)),
                rate(count, |count| {
                    search(1)(count).choose(&game, &Turn::default())
                }),
                rate(count, |count| {
                    search(2)(count).choose(&game, &Turn::default())
                }),
            ];
            best = std::array::from_fn(|index| best[index].max(rates[index]));
        }
        let [goban, light, full, shared] = best;
        println!("{size}×{size}, a second");
        println!("  goban, light playouts   {goban:>8.0}");
        println!(
            "  light playouts          {light:>8.0}  {:.1} times goban",
            light / goban
        );
        println!(
            "  full simulations        {full:>8.0}  {:.1} times goban",
            full / goban
        );
        println!(
            "  the same on two threads {shared:>8.0}  {:.2} times one",
            shared / full
        );
    }
    Ok(())
}
