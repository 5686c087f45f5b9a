//! Checks that every game must pass, and each game's published counts of move sequences (perft).

use std::collections::{HashMap, HashSet};

use gomaze::agent::{Agent, AlphaBeta, RandomPlayer, Turn};
use gomaze::game::abalone::{Abalone, Layout};
use gomaze::game::go::Go;
use gomaze::game::othello::Othello;
use gomaze::game::tictactoe::TicTacToe;
use gomaze::game::{Evaluate, Game, perft};

fn check_position<G: Evaluate>(game: &G) {
    let moves = game.moves();
    assert_eq!(moves.is_empty(), game.final_score().is_some());
    let names: HashSet<String> = moves.iter().map(|&mv| game.move_name(mv)).collect();
    assert_eq!(names.len(), moves.len());
    for &mv in moves.iter().step_by(1 + moves.len() / 16) {
        assert_eq!(game.parse_move(&game.move_name(mv).to_uppercase()), Ok(mv));
        let mut next = game.clone();
        next.play(mv);
        assert_eq!(next.to_play(), game.to_play().opponent());
    }
    let mut chosen = Vec::new();
    game.sensible_moves(&mut chosen);
    assert_eq!(chosen.is_empty(), moves.is_empty());
    if !moves.is_empty() {
        game.captures(&mut chosen);
    }
    assert!(chosen.iter().all(|mv| moves.contains(mv)));
    assert!(
        ["", "z99", "é", "a0"]
            .iter()
            .all(|text| game.parse_move(text).is_err())
    );
    assert!(
        G::CRITERIA
            .iter()
            .all(|criterion| criterion.measure(game).abs() <= 2000)
    );
}

fn check_game<G: Evaluate>(start: G) {
    let mut measures_by_key = HashMap::new();
    for seed in 0..6 {
        let mut game = start.clone();
        let mut copy = start.clone();
        let mut player = RandomPlayer::new(seed);
        for number in 0.. {
            assert!(number < 1000, "random games end");
            check_position(&game);
            let measures: Vec<i32> = G::CRITERIA
                .iter()
                .map(|criterion| criterion.measure(&game))
                .collect();
            assert_eq!(
                measures_by_key
                    .entry(game.key())
                    .or_insert(measures.clone()),
                &measures
            );
            copy.clone_from(&game);
            assert_eq!((copy.key(), copy.moves()), (game.key(), game.moves()));
            let Ok(decision) = player.choose(&game, &Turn::default()) else {
                break;
            };
            game.play(decision.choice.unwrap());
        }
        assert!(
            AlphaBeta::new(seed)
                .choose(&game, &Turn::default())
                .is_err()
        );
    }
}

#[test]
fn every_game_keeps_the_contract() {
    check_game(Go::new(5, 0.5).unwrap());
    check_game(Othello::default());
    check_game(TicTacToe::default());
    check_game(Abalone::new(Layout::Belgian));
}

#[test]
fn tic_tac_toe_has_255168_games() {
    assert_eq!(perft(&TicTacToe::default(), 9), 255_168);
}

#[test]
fn othello_matches_aart_biks_counts_to_depth_11() {
    let counts = [
        4,
        12,
        56,
        244,
        1396,
        8200,
        55_092,
        390_216,
        3_005_288,
        24_571_284,
        212_258_800,
    ];
    assert_eq!(
        std::array::from_fn(|index| perft(&Othello::default(), index as u32 + 1)),
        counts
    );
}

#[test]
fn abalone_matches_its_counts_to_depth_4() {
    let counts = |layout| [1, 2, 3, 4].map(|depth| perft(&Abalone::new(layout), depth));
    assert_eq!(counts(Layout::Standard), [44, 1936, 98_912, 5_045_110]);
    assert_eq!(counts(Layout::Belgian), [52, 2692, 149_322, 8_270_666]);
}

#[test]
fn abalone_reads_aba_pro_notation() {
    let game = Abalone::new(Layout::Standard);
    let name = |text| game.parse_move(text).map(|mv| game.move_name(mv));
    assert_eq!(
        [name("A1B2"), name("c5c3d6")],
        [Ok("a1b2".to_owned()), Ok("c3c5d4".to_owned())]
    );
    assert!(
        ["a1a2", "i9h8", "c3e5", "c3c6d4", "b1b3c1"]
            .into_iter()
            .all(|text| name(text).is_err())
    );
}

#[test]
fn at_depth_3_alpha_beta_wins_20_games_of_abalone_against_random() {
    for seed in 0..20 {
        let mut game = Abalone::new(Layout::Standard);
        let engine_side = seed as usize % 2;
        let mut engine = AlphaBeta::new(seed).with_depth(3).with_exact(false);
        let mut random = RandomPlayer::new(seed);
        while game.final_score().is_none() {
            let player: &mut dyn Agent<Abalone> = if game.to_play() as usize == engine_side {
                &mut engine
            } else {
                &mut random
            };
            game.play(
                player
                    .choose(&game, &Turn::default())
                    .unwrap()
                    .choice
                    .unwrap(),
            );
        }
        assert!(
            game.final_score().unwrap() * [1.0, -1.0][engine_side] > 0.0,
            "seed {seed}"
        );
    }
}
