//! Checks the scores and lines against plain minimax, on random positions of every game.

use super::score::{self, Score};
use super::search::MAX_QUIESCENCE_DEPTH;
use super::*;
use crate::agent::tree::{EdgeScore, MinimaxScore, TreeNode};
use crate::agent::{Candidate, Outcome};
use crate::board::Color;
use crate::game::Game;
use crate::game::abalone::{Abalone, Layout};
use crate::game::go::Go;
use crate::game::othello::Othello;
use crate::game::tictactoe::TicTacToe;
use std::cmp::Ordering;

fn after<G: Game>(game: &G, mv: G::Move) -> G {
    let mut next = game.clone();
    next.play(mv);
    next
}

/// Minimax with no pruning, table or ordering. At a `depth` of 0 or less, it tries only captures.
fn minimax<G: Evaluate>(game: &G, weights: &Weights<G>, depth: i32, ply: usize) -> Score {
    if let Some(lead) = game.final_score() {
        return score::finished(lead * f64::from(game.to_play().sign()), ply);
    }
    let mut moves = Vec::new();
    if depth > 0 {
        game.legal_moves(&mut moves);
    } else if depth > -(MAX_QUIESCENCE_DEPTH as i32) {
        game.captures(&mut moves);
    }
    let scores = moves
        .into_iter()
        .map(|mv| -minimax(&after(game, mv), weights, depth - 1, ply + 1));
    scores
        .chain((depth <= 0).then(|| weights.evaluate(game)))
        .max()
        .unwrap()
}

/// Every `stride`th position of some random games.
fn positions<G: Game>(start: &G, games: u64, stride: usize) -> Vec<G> {
    let play_out = |seed| {
        let mut rng = random::seeded(seed);
        let next = move |game: &G| {
            let mut moves = Vec::new();
            game.sensible_moves(&mut moves);
            Some(after(game, random::pick(&mut rng, &moves)?))
                .filter(|next| next.final_score().is_none())
        };
        std::iter::successors(Some(start.clone()), next)
            .skip(seed as usize)
            .step_by(stride)
            .take(12)
    };
    (0..games).flat_map(play_out).collect()
}

fn think<G: Evaluate>(agent: &mut AlphaBeta<G>, game: &G) -> Thinking {
    agent.choose(game, &Turn::default()).unwrap().thinking
}

/// Checks that the figures add up and that every line is legal.
fn check_table<G: Evaluate>(game: &G, weights: &Weights<G>, thinking: &Thinking) {
    assert_eq!(thinking.position_score(), weights.evaluate(game));
    for depth in &thinking.depths {
        assert_eq!(depth.moves.len(), game.moves().len());
        assert_eq!(
            depth.moves.iter().map(|row| row.positions).sum::<u64>(),
            depth.positions
        );
        for row in &depth.moves {
            let end = row.line.iter().fold(game.clone(), |game, name| {
                after(&game, game.parse_move(name).unwrap())
            });
            let sum = thinking.position_score() + row.changes.iter().sum::<i32>();
            assert_eq!(
                sum,
                weights.evaluate(&end) * end.to_play().sign() * game.to_play().sign()
            );
            assert!(row.extended || f64::from(sum) == row.score);
            assert!(
                !row.extended || row.is_bound || end.final_score().is_some(),
                "{row:?}"
            );
        }
    }
}

fn check_against_minimax<G: Evaluate>(positions: &[G], depth: u8, style: &str) {
    let weights = Weights::style(style).unwrap();
    let agent = |threads| {
        AlphaBeta::new(1)
            .with_depth(depth)
            .with_threads(threads)
            .with_weights(weights.clone())
    };
    // The agents keep their tables from one position to the next, as they do in a game.
    let mut one_thread = agent(1);
    let mut three_threads = agent(3);
    let mut inexact = agent(2).with_exact(false);
    for game in positions {
        let thinking = think(&mut one_thread, game);
        check_table(game, &weights, &thinking);
        check_table(game, &weights, &think(&mut inexact, game));
        for row in &thinking.depths[0].moves {
            // A solver that can reach the end does not count passes against the depth.
            let depth_left = if game.moves_left().is_some_and(|left| left <= depth.into()) {
                99
            } else {
                i32::from(depth) - 1
            };
            let truth = -minimax(
                &after(game, game.parse_move(&row.line[0]).unwrap()),
                &weights,
                depth_left,
                1,
            );
            let expected = if score::is_decided(truth) {
                score::lead(truth)
            } else {
                truth.into()
            };
            assert_eq!(row.score, expected, "{row:?}");
            assert_eq!(
                matches!(row.outcome, Some(Outcome::Win | Outcome::Loss)),
                score::is_decided(truth)
            );
        }
        let scores = |thinking: &Thinking| -> Vec<_> {
            thinking.depths[0]
                .moves
                .iter()
                .map(|row: &Candidate| (row.line[0].clone(), row.score))
                .collect()
        };
        assert_eq!(scores(&think(&mut three_threads, game)), scores(&thinking));
    }
}

#[test]
fn tables_are_true_for_tic_tac_toe() {
    check_against_minimax(&positions(&TicTacToe::default(), 4, 1), 5, "mixed");
}

#[test]
fn tables_are_true_for_othello() {
    check_against_minimax(&positions(&Othello::default(), 3, 7), 4, "offensive");
    let endings = positions(&Othello::default(), 30, 26)
        .into_iter()
        .filter(|game| game.moves_left() <= Some(8));
    check_against_minimax(&endings.collect::<Vec<_>>(), 8, "mixed");
}

#[test]
fn tables_are_true_for_go_with_many_repetitions() {
    check_against_minimax(&positions(&Go::new(2, 0.5).unwrap(), 4, 1), 7, "mixed");
    check_against_minimax(&positions(&Go::new(3, 0.0).unwrap(), 3, 2), 4, "defensive");
    check_against_minimax(&positions(&Go::new(5, 2.5).unwrap(), 2, 6), 2, "mixed");
}

#[test]
fn tables_are_true_for_abalone() {
    check_against_minimax(
        &positions(&Abalone::new(Layout::Belgian), 1, 45),
        2,
        "experimental",
    );
}

#[test]
fn no_line_of_play_beats_it_at_tic_tac_toe() {
    fn survives(game: TicTacToe, side: Color, agent: &mut AlphaBeta<TicTacToe>) -> bool {
        match game.final_score() {
            Some(lead) => lead * f64::from(side.sign()) >= 0.0,
            None if game.to_play() == side => {
                let mv = agent
                    .choose(&game, &Turn::default())
                    .unwrap()
                    .choice
                    .unwrap();
                survives(after(&game, mv), side, agent)
            }
            None => game
                .moves()
                .into_iter()
                .all(|mv| survives(after(&game, mv), side, agent)),
        }
    }
    for (seed, &side) in (0..8).zip(Color::ALL.iter().cycle()) {
        assert!(survives(
            TicTacToe::default(),
            side,
            &mut AlphaBeta::new(seed).with_depth(9).with_exact(seed < 4)
        ));
    }
}

#[test]
fn it_wins_quickly_and_loses_slowly() {
    let best = |moves: &str, seed| {
        let play = |game: TicTacToe, name| after(&game, game.parse_move(name).unwrap());
        let game = moves.split(' ').fold(TicTacToe::default(), play);
        think(&mut AlphaBeta::new(seed).with_depth(9), &game)
            .best()
            .unwrap()
            .clone()
    };
    for seed in 0..8 {
        assert_eq!(best("A1 A2 B2 B3", seed).line, ["C3"]);
        let losing_move = best("A1 A2 B2", seed);
        assert_eq!(
            (losing_move.line[0].as_str(), losing_move.outcome),
            ("C3", Some(Outcome::Loss))
        );
    }
}

#[test]
fn it_has_a_move_even_with_no_time() {
    let game = Go::new(19, 7.5).unwrap();
    let decision = AlphaBeta::new(1)
        .with_time(Duration::ZERO)
        .choose(&game, &Turn::default())
        .unwrap();
    assert!(game.moves().contains(&decision.choice.unwrap()));
}

#[test]
fn a_style_file_names_the_criteria_in_use() {
    let weights = Weights::<Go>::from_toml(b"eyes = [1, 2, 3]\narea = 1").unwrap();
    let thinking = think(
        &mut AlphaBeta::new(1).with_depth(1).with_weights(weights),
        &Go::new(3, 0.0).unwrap(),
    );
    assert_eq!(thinking.criteria, [("area", 0), ("eyes", 0)]);
    for (text, why) in [
        ("\naera = 1", "choose from area"),
        ("\narea = 1.5", "whole number"),
        ("\narea = 99999", "runs from"),
    ] {
        let error = Weights::<Go>::from_toml(text.as_bytes())
            .unwrap_err()
            .to_string();
        assert!(
            error.starts_with("line 2") && error.contains(why),
            "{error}"
        );
    }
}

/// Checks that each score in the drawn tree is the true score or a correct bound on it, and that
/// every legal move is shown, hidden or pruned.
fn check_drawn_tree(node: &TreeNode, game: &Othello, depth: u8, sign: f64) {
    if node.edges.is_empty() {
        return;
    }
    assert_eq!(
        node.edges.len() + node.hidden + node.cut.len(),
        game.moves().len()
    );
    let mut plain = AlphaBeta::new(0).with_depth(depth).with_pruning(false);
    let true_rows = plain
        .choose(game, &Turn::default())
        .unwrap()
        .thinking
        .depths
        .remove(0)
        .moves;
    for edge in &node.edges {
        let EdgeScore::Minimax {
            amount: MinimaxScore::Evaluation(drawn),
            truth,
            ..
        } = edge.worth
        else {
            panic!("{edge:?}")
        };
        let score = sign
            * true_rows
                .iter()
                .find(|row| row.line[0] == edge.name)
                .unwrap()
                .score;
        assert!(
            [truth, Ordering::Equal].contains(&score.partial_cmp(&drawn.into()).unwrap()),
            "{edge:?}: {score}"
        );
        let mut next = *game;
        next.play(game.parse_move(&edge.name).unwrap());
        check_drawn_tree(&edge.node, &next, depth - 1, -sign);
    }
}

#[test]
fn pruning_changes_no_score_and_the_drawn_tree_is_true() {
    let turn = Turn {
        explains: true,
        keeps_tree: true,
        ..Turn::default()
    };
    let mut game = Othello::default();
    let mut rng = random::seeded(3);
    for seed in 0..12 {
        let think = |prunes| {
            AlphaBeta::new(seed)
                .with_depth(4)
                .with_pruning(prunes)
                .choose(&game, &turn)
                .unwrap()
                .thinking
        };
        let pruned = think(true);
        let plain = think(false);
        let scores = |thinking: &Thinking| -> Vec<_> {
            thinking.depths[0]
                .moves
                .iter()
                .map(|row| (row.line[0].clone(), row.score))
                .collect()
        };
        assert_eq!(scores(&pruned), scores(&plain));
        assert_eq!(plain.positions_if_pruned, Some(pruned.depths[0].positions));
        check_drawn_tree(&pruned.tree.unwrap(), &game, 4, 1.0);
        check_drawn_tree(&plain.tree.unwrap(), &game, 4, 1.0);
        game.play(random::pick(&mut rng, &game.moves()).unwrap());
    }
}

#[test]
fn without_pruning_it_sees_every_game_of_tic_tac_toe() {
    let mut plain = AlphaBeta::new(0).with_depth(9).with_pruning(false);
    let thinking = plain
        .choose(&TicTacToe::default(), &Turn::default())
        .unwrap()
        .thinking;
    // The published size of the game tree, less its root.
    assert_eq!(thinking.depths[0].positions, 549_945);
}
