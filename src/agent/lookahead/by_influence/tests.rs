use super::*;
use crate::agent::{Agent, AreaMeasure, RandomPlayer, Thinking};
use crate::board::Color;
use crate::game::go::tests::position;
use crate::game::go::{Influence, Rules};

fn agent(level: u8, seed: u64) -> Lookahead {
    Lookahead::new(level, seed).with_area(AreaMeasure::Influence)
}

fn explain(agent: &mut Lookahead, game: &Go) -> (String, Thinking) {
    let decision = agent
        .choose(
            game,
            &Turn {
                explains: true,
                ..Turn::default()
            },
        )
        .unwrap();
    (game.move_name(decision.choice.unwrap()), decision.thinking)
}

/// Every position of a game between these players, the last one included.
fn play_out(mut game: Go, mut players: [&mut dyn Agent<Go>; 2]) -> Vec<Go> {
    let mut positions = vec![game.clone()];
    while game.final_score().is_none() {
        let player = &mut players[game.to_play().index()];
        game.play(
            player
                .choose(&game, &Turn::default())
                .unwrap()
                .choice
                .unwrap(),
        );
        positions.push(game.clone());
        assert!(positions.len() < 400, "the game does not end");
    }
    positions
}

fn self_play(seed: u64) -> Vec<Go> {
    play_out(
        Go::new(9, 7.5).unwrap(),
        [&mut agent(2, seed), &mut agent(2, seed + 1000)],
    )
}

fn wins_of(mut one: impl Agent<Go>, mut other: impl Agent<Go>, games: usize) -> usize {
    let is_won = |&number: &usize| {
        let color = Color::ALL[number % 2];
        let mut players: [&mut dyn Agent<Go>; 2] = [&mut one, &mut other];
        players.rotate_left(color.index());
        let end = play_out(Go::new(9, 7.5).unwrap(), players).pop().unwrap();
        end.lead() * f64::from(color.sign()) > 0.0
    };
    (0..games).filter(is_won).count()
}

#[test]
fn it_beats_the_same_agent_with_the_other_measure_of_area() {
    assert!(wins_of(agent(2, 1), Lookahead::new(2, 2), 20) >= 19);
}

#[test]
fn a_higher_level_wins_more() {
    assert!(wins_of(agent(3, 1), agent(1, 2), 30) >= 20);
}

#[test]
fn it_opens_away_from_the_edge_and_leaves_nothing_to_play_for() {
    let mut finished = 0;
    for seed in 0..12 {
        let positions = self_play(seed);
        let opening = &positions[10];
        let is_on_the_edge = |x: u16| x == 0 || x == 8;
        let points = opening.board().size().points();
        let mut stones = points.filter(|&point| opening.stone(point).is_some());
        assert!(!stones.any(|point| is_on_the_edge(point.x) || is_on_the_edge(point.y)));

        let end = positions.last().unwrap();
        let has_neutral_points = end.owners().cells().contains(&None);
        finished += usize::from(end.likely_dead().is_empty() && !has_neutral_points);
    }
    // A seki, a last ko or a pass that was drawn as the strategy may leave something.
    assert!(finished >= 10, "{finished} of 12");
}

#[test]
fn it_gives_up_a_stone_to_capture_a_group_with_one_eye() {
    let game = position("..OX. OOOXX XXXX. .X.XX XX.X. X");
    let end = play_out(game, [&mut agent(2, 1), &mut agent(2, 2)])
        .pop()
        .unwrap();
    assert_eq!(end.board().stone_count(Color::White), 0);
}

#[test]
fn it_leaves_dead_stones_where_capturing_them_would_cost_points() {
    let rows = ".X.XO.. XXXXO.O .O.XO.. ...XOOO ...XO.. XXXXO.O .X.XO.. X";
    let mut agent = agent(2, 1).with_strategy(Strategy::Mixed);
    let mut captures = |rules| {
        let game = position(rows).with_rules(rules);
        let mut opponent = Lookahead::new(1, 1).with_strategy(Strategy::Pass);
        let end = play_out(game, [&mut agent, &mut opponent]).pop().unwrap();
        end.prisoners(Color::Black)
    };
    assert_eq!(captures(Rules::Area), 1);
    assert_eq!(captures(Rules::Japanese), 0);
}

#[test]
fn it_starts_a_ladder_that_works_and_does_not_run_from_one() {
    let rows =
        "......... ......... ......... ......... ...X..... ..XO..... ..X.X.... ......... .........";
    let mut game = position(&format!("{rows} X"));
    let reasons = |game: &Go| {
        let (_, thinking) = explain(&mut agent(1, 1).with_strategy(Strategy::Offensive), game);
        thinking.depths[0]
            .moves
            .iter()
            .map(|row| row.reason.clone().unwrap())
            .collect::<Vec<_>>()
    };
    assert!(
        reasons(&game)
            .iter()
            .any(|reason| reason.contains("ladder") || reason.contains("traps"))
    );
    game.play(game.parse_move("D3").unwrap());
    for strategy in [Strategy::Offensive, Strategy::Defensive, Strategy::Mixed] {
        assert_ne!(
            explain(&mut agent(2, 1).with_strategy(strategy), &game).0,
            "E4"
        );
    }
}

#[test]
fn offensive_attacks_and_defensive_defends() {
    let positions: Vec<Go> = (0..4)
        .flat_map(|seed| self_play(seed).into_iter().take(50))
        .collect();
    let choices = |strategy| -> Vec<Move> {
        let choose = |game| {
            agent(2, 1)
                .with_strategy(strategy)
                .choose(game, &Turn::default())
        };
        positions
            .iter()
            .map(|game| choose(game).unwrap().choice.unwrap())
            .collect()
    };
    let offensive = choices(Strategy::Offensive);
    let defensive = choices(Strategy::Defensive);
    let different = offensive
        .iter()
        .zip(&defensive)
        .filter(|(one, other)| one != other)
        .count();
    assert!(
        3 * different >= positions.len(),
        "{different} of {}",
        positions.len()
    );

    let count = |moves: &[Move], wanted: &[Effect]| {
        let does_it = |&(game, &mv): &(&Go, &Move)| {
            let effects = || MoveReader::new(game).effects(game.vertex(mv));
            mv != Move::Pass && effects().iter().any(|effect| wanted.contains(effect))
        };
        positions.iter().zip(moves).filter(does_it).count()
    };
    let attacks = [Effect::Atari, Effect::Cuts, Effect::Invades];
    let defences = [Effect::Connects, Effect::MakesEye, Effect::AddsLiberties];
    assert!(2 * count(&offensive, &attacks) > 3 * count(&defensive, &attacks));
    assert!(2 * count(&defensive, &defences) > 3 * count(&offensive, &defences));
}

#[test]
fn each_score_in_the_table_is_that_of_playing_its_line() {
    for (number, game) in self_play(3).iter().enumerate().take(48).step_by(3) {
        let level = 1 + number as u8 % 4;
        let (_, thinking) = explain(
            &mut agent(level, 1).with_strategy(Strategy::Offensive),
            game,
        );
        let mut influence = Influence::new(game.board());
        let color = game.to_play();
        let before = influence.areas_after(game.board(), color, NONE);
        for row in &thinking.depths[0].moves {
            let mut board = game.board().clone();
            let mut after = before;
            for (name, mover) in row
                .line
                .iter()
                .zip([color, color.opponent()].iter().cycle())
            {
                let vertex = game.vertex(game.read_move(name).unwrap());
                after = influence.areas_after(&board, *mover, vertex);
                board.play(*mover, vertex);
            }
            let growth = |side: Color| f64::from(after[side.index()] - before[side.index()]);
            let bonus = row.sums.unwrap()[1].bonus.unwrap();
            let expected = growth(color) - 2.0 * growth(color.opponent()) + bonus;
            assert!((row.score - expected).abs() < 0.16, "{:?}", row.line);
        }
    }
}

#[test]
fn a_small_budget_stops_it_at_a_lower_level() {
    let game = &self_play(1)[12];
    let level = |budget| explain(&mut agent(9, 1).with_budget(budget), game).1.depths[0].depth;
    assert_eq!(level(1), 1);
    assert!((2..9).contains(&level(5_000)));
}

#[test]
fn it_plays_only_legal_moves_on_any_board_under_any_rules() {
    for (seed, size) in (0..24).zip([2, 3, 4, 5, 6, 13].into_iter().cycle()) {
        let rules = Rules::ALL[seed as usize / 6];
        let mut game = Go::new(size, 0.5).unwrap().with_rules(rules);
        let players: [&mut dyn Agent<Go>; 2] = [
            &mut agent(1 + seed as u8 % 3, seed),
            &mut RandomPlayer::new(seed),
        ];
        for turn in 0..120 {
            let Ok(decision) = players[turn % 2].choose(&game, &Turn::default()) else {
                break;
            };
            assert!(game.moves().contains(&decision.choice.unwrap()));
            game.play(decision.choice.unwrap());
        }
    }
}
