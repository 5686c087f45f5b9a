//! Checks that every game must pass, and each game's published counts.

use std::collections::{HashMap, HashSet};

use gomaze::agent::{Agent, AlphaBeta, RandomPlayer, Turn};
use gomaze::game::go::Go;
use gomaze::game::othello::Othello;
use gomaze::game::tictactoe::TicTacToe;
use gomaze::game::{Evaluate, perft};

fn check_position<G: Evaluate>(game: &G) {
    let moves = game.moves();
    assert_eq!(moves.is_empty(), game.final_score().is_some());
    let names: HashSet<String> = moves.iter().map(|&mv| game.move_name(mv)).collect();
    assert_eq!(names.len(), moves.len());
    for &mv in &moves {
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
    assert!(["", "z99", "é", "a0"].iter().all(|text| game.parse_move(text).is_err()));
    assert!(G::CRITERIA.iter().all(|criterion| criterion.measure(game).abs() <= 2000));
}

fn check_game<G: Evaluate>(start: G) {
    let mut measures_by_key = HashMap::new();
    for seed in 0..12 {
        let (mut game, mut copy, mut player) =
            (start.clone(), start.clone(), RandomPlayer::new(seed));
        for number in 0.. {
            assert!(number < 1000, "random games end");
            check_position(&game);
            let measures: Vec<i32> =
                G::CRITERIA.iter().map(|criterion| criterion.measure(&game)).collect();
            assert_eq!(measures_by_key.entry(game.key()).or_insert(measures.clone()), &measures);
            copy.clone_from(&game);
            assert_eq!((copy.key(), copy.moves()), (game.key(), game.moves()));
            let Ok(decision) = player.choose(&game, &Turn::default()) else { break };
            game.play(decision.choice.unwrap());
        }
        assert!(AlphaBeta::new(seed).choose(&game, &Turn::default()).is_err());
    }
}

#[test]
fn every_game_keeps_the_contract() {
    check_game(Go::new(5, 0.5).unwrap());
    check_game(Othello::default());
    check_game(TicTacToe::default());
}

#[test]
fn tic_tac_toe_has_255168_games() {
    assert_eq!(perft(&TicTacToe::default(), 9), 255_168);
}

#[test]
fn othello_matches_aart_biks_counts_to_depth_11() {
    let counts = [4, 12, 56, 244, 1396, 8200, 55_092, 390_216, 3_005_288, 24_571_284, 212_258_800];
    assert_eq!(std::array::from_fn(|index| perft(&Othello::default(), index as u32 + 1)), counts);
}
