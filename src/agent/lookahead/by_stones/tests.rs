use std::collections::BTreeSet;

use super::*;
use crate::agent::{Agent, RandomPlayer, StrategyWeights};
use crate::board::Color;

fn decide(agent: &mut impl Agent<Go>, game: &Go) -> Decision<Move> {
    agent.choose(game, &Turn::default()).unwrap()
}

/// A move's score by playing it and counting the whole board twice.
fn slow_score(game: &Go, mv: Move, (a, b): (i32, i32)) -> i32 {
    let area = |game: &Go, color| {
        game.owners()
            .cells()
            .iter()
            .filter(|&&o| o == Some(color))
            .count() as i32
    };
    let color = game.to_play();
    let mut after = game.clone();
    after.play(mv);
    if game.board().size().area() - game.board().empties().len() <= 1 {
        return 1;
    }
    a * (area(&after, color) - area(game, color))
        + b * (area(game, color.opponent()) - area(&after, color.opponent()))
}

#[test]
fn it_keeps_exactly_the_moves_of_the_top_score() {
    let weights = [
        (Strategy::Offensive, (1, 2)),
        (Strategy::Defensive, (2, 1)),
        (Strategy::Mixed, (1, 1)),
    ];
    for seed in 0..12 {
        let (strategy, weights) = weights[seed as usize % 3];
        let mut agent = Lookahead::new(1 + seed as u8 % 2, seed).with_strategy(strategy);
        let mut game = Go::new(5, 0.0).unwrap();
        let mut random = RandomPlayer::new(seed);
        while game.final_score().is_none() {
            let placements = game.moves().into_iter().filter(|&mv| mv != Move::Pass);
            let scores: Vec<_> = placements
                .map(|mv| (slow_score(&game, mv, weights), mv))
                .collect();
            let top = scores
                .iter()
                .map(|&(score, _)| score)
                .max()
                .filter(|&top| top > 0);
            let best = scores.iter().filter(|&&(score, _)| Some(score) == top);
            let expected: BTreeSet<_> = best.map(|&(_, mv)| game.move_name(mv)).collect();

            let Decision { choice, thinking } = decide(&mut agent, &game);
            let rows = thinking.depths.iter().flat_map(|depth| &depth.moves);
            assert_eq!(
                rows.map(|row| row.line[0].clone()).collect::<BTreeSet<_>>(),
                expected
            );
            assert_eq!(thinking.summary.score, top.map(f64::from));
            assert_eq!(choice == Some(Move::Pass), top.is_none());
            game.play(decide(&mut random, &game).choice.unwrap());
        }
    }
}

#[test]
fn a_value_is_the_highest_score_on_its_line() {
    let mut game = Go::new(5, 0.0).unwrap();
    let mut random = RandomPlayer::new(5);
    let mut agent = Lookahead::new(3, 5).with_strategy(Strategy::Mixed);
    for _ in 0..16 {
        for row in &decide(&mut agent, &game).thinking.depths[0].moves {
            let mut position = game.clone();
            let mut highest = 0;
            for name in &row.line {
                let mv = position.read_move(name).unwrap();
                if position.to_play() == game.to_play() {
                    highest = highest.max(slow_score(&position, mv, (1, 1)));
                }
                position.play(mv);
            }
            assert_eq!(row.score, f64::from(highest), "{:?}", row.line);
        }
        game.play(decide(&mut random, &game).choice.unwrap());
    }
}

#[test]
fn a_tree_too_large_is_sampled_within_the_budget() {
    let game = Go::new(19, 7.5).unwrap();
    for budget in [1, 10_000, 1_000_000] {
        let thinking = decide(&mut Lookahead::new(9, 1).with_budget(budget), &game).thinking;
        assert!(thinking.summary.sampled);
        assert!(thinking.depths[0].positions <= budget);
    }
    assert!(
        !decide(&mut Lookahead::new(2, 1), &game)
            .thinking
            .summary
            .sampled
    );
}

#[test]
fn level_3_wins_at_least_70_percent_against_level_1() {
    let level_3_wins = |&seed: &u64| {
        let strong = Color::ALL[seed as usize % 2];
        let mut agents = [Lookahead::new(1, 1000 + seed), Lookahead::new(3, seed)];
        let mut game = Go::new(7, 0.0).unwrap();
        while game.final_score().is_none() {
            let agent = &mut agents[usize::from(game.to_play() == strong)];
            game.play(decide(agent, &game).choice.unwrap());
        }
        game.area_lead() * strong.sign() > 0
    };
    let wins = (0..200).filter(level_3_wins).count();
    assert!(wins >= 140, "{wins} of 200");
}

#[test]
fn its_sums_and_rejected_moves_are_those_of_counting_the_board() {
    let mut weights = StrategyWeights::default().with_odds([0, 1, 0, 0]).unwrap();
    weights.a[1] = 3;
    weights.b[1] = 5;
    let turn = Turn {
        explains: true,
        keeps_tree: true,
        ..Turn::default()
    };
    for seed in 0..9 {
        let mut agent = Lookahead::new(1 + seed as u8 % 3, seed).with_weights(weights.clone());
        let mut game = Go::new(5, 0.0).unwrap();
        let mut random = RandomPlayer::new(seed);
        for _ in 0..16 {
            let unexplained = decide(&mut agent.clone(), &game).choice;
            let Decision { choice, thinking } = agent.choose(&game, &turn).unwrap();
            assert_eq!(choice, unexplained);
            let score = |name: &str| slow_score(&game, game.parse_move(name).unwrap(), (3, 5));
            let kept = thinking
                .depths
                .first()
                .map_or(&[][..], |depth| &depth.moves);
            for row in kept {
                let [now, ahead] = row.sums.unwrap();
                assert_eq!(
                    (now.score, ahead.score),
                    (score(&row.line[0]).into(), row.score)
                );
            }
            let placements = game.moves().into_iter().filter(|&mv| mv != Move::Pass);
            let mut scores: Vec<i32> = placements.map(|mv| slow_score(&game, mv, (3, 5))).collect();
            scores.sort_by_key(|&score| -score);
            let rejected: Vec<i32> = thinking
                .rejected
                .iter()
                .map(|(name, _)| score(name))
                .collect();
            assert_eq!(
                rejected,
                scores[kept.len()..scores.len().min(kept.len() + 5)]
            );
            game.play(decide(&mut random, &game).choice.unwrap());
        }
    }
}
