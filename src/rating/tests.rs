//! The statistics, against published figures and players whose strength is known.

use rand::RngExt;

use super::tournament::{Pairing, fit};
use super::trials::{Sprt, TrialCounts, expected_share};
use crate::util::random::{self, Rng};

fn games(wins: u32, draws: u32, losses: u32) -> TrialCounts {
    TrialCounts([losses, 0, draws, 0, wins].map(f64::from))
}

/// A way to simulate games.
#[derive(Clone, Copy, Debug)]
enum Model {
    /// Single games, of which up to this share are drawn.
    Single { draws: f64 },
    /// Half of the openings win for Black, whoever has it.
    UnfairOpenings,
    /// Each opening suits one player, who wins both games.
    FavouringOpenings,
}

const MODELS: [Model; 4] = [
    Model::Single { draws: 0.0 },
    Model::Single { draws: 0.8 },
    Model::UnfairOpenings,
    Model::FavouringOpenings,
];

impl Model {
    /// The score of one trial, whose mean is `share`.
    fn trial(self, share: f64, rng: &mut Rng) -> f64 {
        let room = 2.0 * share.min(1.0 - share);
        let mut game = |share: f64, draws: f64| match rng.random::<f64>() {
            luck if luck < draws => 0.5,
            luck => f64::from(luck < share + draws / 2.0),
        };
        match self {
            Self::Single { draws } => game(share, draws * room),
            Self::FavouringOpenings => game(share, 0.0),
            Self::UnfairOpenings => {
                let edge = room * game(0.5, 0.0) * 0.45;
                (game(share + edge, 0.05 * room) + game(share - edge, 0.05 * room)) / 2.0
            }
        }
    }

    fn trials(self, count: usize, elo: f64, rng: &mut Rng) -> TrialCounts {
        let mut counts = TrialCounts::default();
        (0..count).for_each(|_| counts.add(self.trial(expected_share(elo), rng), 1.0));
        counts
    }
}

#[test]
fn intervals_match_published_figures() {
    // Newcombe, Statistics in Medicine 17 (1998), table II: 81 of 263, and 0 of 20.
    let shares = |counts: TrialCounts| {
        <[f64; 2]>::from(counts.elo_interval()).map(|elo| (expected_share(elo) * 1e4).round())
    };
    assert_eq!(shares(games(81, 0, 182)), [2553.0, 3662.0]);
    assert_eq!(shares(games(0, 0, 20)), [0.0, 1611.0]);
    assert_eq!(games(100, 0, 0).elo_interval().1, f64::INFINITY);
    // What fastchess prints for these games.
    let (low, high) = games(80, 120, 0).elo_interval();
    assert!(
        (low - 120.0).abs() < 1.5 && (high - 176.0).abs() < 1.5,
        "{low} to {high}"
    );
}

#[test]
fn with_no_draws_the_test_is_walds() {
    let low = expected_share(0.0);
    let high = expected_share(50.0);
    let wald = 70.0 * (high / low).ln() + 40.0 * ((1.0 - high) / (1.0 - low)).ln();
    assert!(
        (Sprt {
            low: 0.0,
            high: 50.0
        }
        .llr(games(70, 0, 40))
            - wald)
            .abs()
            < 1e-3
    );
}

#[test]
fn an_interval_covers_the_truth_in_nineteen_matches_of_twenty() {
    let mut rng = random::seeded(1);
    for (model, (trials, elo)) in MODELS
        .into_iter()
        .flat_map(|model| [(25, 40.0), (200, -150.0)].map(|case| (model, case)))
    {
        let covers = |_: &u32| {
            let (low, high) = model.trials(trials, elo, &mut rng).elo_interval();
            (low..high).contains(&elo)
        };
        let covered = (0..1000).filter(covers).count();
        println!("{model:?}, {trials} trials: {covered} of 1000");
        assert!(
            (925..=if trials < 100 { 995 } else { 972 }).contains(&covered),
            "{model:?}: {covered}"
        );
    }
}

#[test]
fn the_test_errs_in_about_one_match_of_twenty() {
    let sprt = Sprt {
        low: 0.0,
        high: 70.0,
    };
    let mut rng = random::seeded(7);
    for (model, elo) in MODELS
        .into_iter()
        .flat_map(|model| [(model, sprt.low), (model, sprt.high)])
    {
        let errs = |_: &u32| {
            let mut counts = TrialCounts::default();
            while sprt.verdict(counts).is_none() {
                counts.add(model.trial(expected_share(elo), &mut rng), 1.0);
            }
            sprt.verdict(counts) != Some(elo == sprt.high)
        };
        let errors = (0..1000).filter(errs).count();
        println!("{model:?}, {elo} Elo: {errors} of 1000");
        assert!((10..=68).contains(&errors), "{model:?} at {elo}: {errors}");
    }
}

#[test]
fn a_tournaments_intervals_cover_the_truth_too() {
    let truth = [0.0, 80.0, 300.0, 550.0, 900.0];
    let mut rng = random::seeded(3);
    for model in MODELS {
        let mut covered = 0;
        for _ in 0..250 {
            let pairs = (0..truth.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
            let pairings: Vec<Pairing> = pairs
                .map(|[a, b]| ([a, b], model.trials(50, truth[a] - truth[b], &mut rng)))
                .collect();
            let fitted = fit(truth.len(), &pairings, 0);
            covered += fitted
                .iter()
                .zip(truth)
                .skip(1)
                .filter(|(rating, elo)| (rating.elo - elo).abs() < rating.half_width)
                .count();
        }
        println!("{model:?}: {covered} of 1000");
        assert!((920..=980).contains(&covered), "{model:?}: {covered}");
    }
}

#[test]
fn winning_every_game_counts_as_half_a_game_lost_and_is_marked() {
    let fitted = fit(3, &[([0, 1], games(6, 0, 4)), ([2, 1], games(20, 0, 0))], 1);
    let elo = |odds: f64| 400.0 * odds.log10();
    for (rating, wanted) in fitted.iter().zip([elo(6.5 / 4.5), 0.0, elo(20.5 / 0.5)]) {
        assert!(
            (rating.elo - wanted).abs() < 0.01 && rating.half_width.is_finite(),
            "{rating:?}"
        );
    }
    assert_eq!(
        fitted
            .iter()
            .map(|rating| rating.is_only_a_bound)
            .collect::<Vec<_>>(),
        [false, false, true]
    );
}
