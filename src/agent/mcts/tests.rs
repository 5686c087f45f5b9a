//! Small positions with one right answer.

use super::*;
use crate::board::Color;
use crate::game::go::Go;
use crate::game::othello::Othello;
use crate::game::tictactoe::TicTacToe;
use crate::game::{BoardSetup, Game, GameKind, Notation};

/// A square board, row by row, with Black to play.
fn position(rows: &str, komi: f64) -> Go {
    let mut game = Go::new(rows.split_whitespace().count() as u8, komi).unwrap();
    game.read_position(&format!("{rows} X"), GameKind::Go)
        .unwrap();
    game
}

fn answer(game: &Go, seed: u64, turn: &Turn<Go>) -> String {
    let decision = Mcts::new(seed)
        .with_playouts(2000)
        .choose(game, turn)
        .unwrap();
    decision
        .choice
        .map_or("resign".to_owned(), |mv| game.move_name(mv))
}

#[track_caller]
fn assert_plays(game: &Go, expected: &str) {
    (0..3).for_each(|seed| {
        assert_eq!(
            answer(game, seed, &Turn::default()),
            expected,
            "seed {seed}"
        )
    });
}

fn names(game: &Go, points: Vec<crate::board::Point>) -> String {
    points
        .into_iter()
        .map(|point| game.board_size().name(point))
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn it_captures() {
    assert_plays(
        &position(
            "..X.XO. .XXXXO. XOOO.OO XXXXOO. ...XO.. .X.XO.O ...XO..",
            7.5,
        ),
        "E5",
    );
}

#[test]
fn it_escapes() {
    assert_plays(
        &position(
            "....... ..OOO.. .OXXXO. ..OO... .X..X.. ..X.... .......",
            0.5,
        ),
        "E4",
    );
}

#[test]
fn it_starts_the_ladder_that_works() {
    // From the other side, the atari would push the six stones into their friend.
    assert_plays(
        &position(
            "....... .XXX... XOOOX.. XOOO.O. .XX.... ....... .......",
            20.5,
        ),
        "E4",
    );
}

#[test]
fn it_takes_the_vital_point_of_a_three_point_eye() {
    assert_plays(
        &position(
            "...OX.. OOOOX.. XXXXX.. ..XXXXX XXXOOOO OOOO.O. .O.OOO.",
            7.5,
        ),
        "B7",
    );
}

const SEKI: &str = "X.OOX.X X.OOXXX XXOOX.X OXXOXXX OOOXX.X O.OOOXX .OO.OX.";

#[test]
fn it_leaves_a_seki_alone() {
    let game = position(SEKI, 0.5);
    assert_plays(&game, "pass");
    let ownership = game.estimate_ownership();
    assert_eq!(game.dead_stones(&ownership), []);
    assert_eq!(
        names(&game, game.stones_in_seki(&ownership)),
        "A7 C7 D7 A6 C6 D6 A5 B5 C5 D5 B4 C4 D4"
    );
}

#[test]
fn it_takes_dead_stones_before_passing_unless_they_are_agreed() {
    let mut game = position(
        "..X.XO. .OX.XO. ..X.XOO XXXXXO. ...XXOO .X.XXO. ...XXO.",
        0.5,
    );
    assert_eq!(names(&game, game.likely_dead()), "B6");
    game.set_to_play(Color::White);
    game.play(Go::PASS.unwrap());
    assert_eq!(
        answer(
            &game,
            1,
            &Turn {
                dead_stones_are_agreed: true,
                ..Turn::default()
            }
        ),
        "pass"
    );

    let mut agent = Mcts::new(1).with_playouts(500);
    let mut moves = 0;
    while game.final_score().is_none() {
        game.play(
            agent
                .choose(&game, &Turn::default())
                .unwrap()
                .choice
                .unwrap(),
        );
        game.play(Go::PASS.unwrap());
        moves += 1;
    }
    assert_eq!((game.area_lead(), moves), (21, 4));
}

#[test]
fn it_resigns_a_hopeless_game_only_where_it_may() {
    let game = position(
        ".XO.... .XO.O.. XXO.... .XOOOOO XXO.... .XO.O.. .XO....",
        7.5,
    );
    assert_eq!(
        answer(
            &game,
            1,
            &Turn {
                may_resign: true,
                ..Turn::default()
            }
        ),
        "resign"
    );
    assert_ne!(answer(&game, 1, &Turn::default()), "resign");
}

#[test]
fn the_tree_is_reused_and_visits_add_up() {
    for threads in [1, 3] {
        let mut game = Go::new(7, 7.5).unwrap();
        let mut agent = Mcts::new(1).with_playouts(1000).with_threads(threads);
        let first = agent.choose(&game, &Turn::default()).unwrap().thinking;
        assert_eq!(first.depths[0].positions, 1000);
        first.best().unwrap().line[..2]
            .iter()
            .for_each(|name| game.play(game.parse_move(name).unwrap()));
        assert!(
            agent
                .choose(&game, &Turn::default())
                .unwrap()
                .thinking
                .depths[0]
                .positions
                > 1000
        );
    }
}

#[test]
fn it_plays_other_games_with_plain_playouts() {
    let mut game = TicTacToe::default();
    game.play(game.parse_move("A1").unwrap());
    assert_eq!(
        Mcts::new(1)
            .with_playouts(5000)
            .choose(&game, &Turn::default())
            .unwrap()
            .thinking
            .best()
            .unwrap()
            .line[0],
        "B2"
    );

    let mut game = Othello::default();
    let mut random = crate::agent::RandomPlayer::new(1);
    let mut agent = Mcts::new(1).with_playouts(200);
    while game.final_score().is_none() {
        let player: &mut dyn Agent<Othello> = if game.to_play() == Color::Black {
            &mut agent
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
    assert!(game.final_score() > Some(0.0));
}

/// Judges as a network would, with priors and a value at one look and no playouts.
#[test]
fn priors_and_a_value_in_one_call_grow_a_node_for_each_simulation() {
    use crate::agent::evaluator::{Evaluation, SearchSettings, Selection, Simulation, Value};

    struct CachedNetwork(Vec<MoveId>);
    impl Simulation for CachedNetwork {
        fn reset(&mut self) {
            self.0.clear();
        }

        fn to_play(&self) -> Color {
            Color::ALL[self.0.len() % 2]
        }

        fn play(&mut self, id: MoveId) {
            self.0.push(id);
        }

        fn evaluate(&mut self, _: bool, _: &mut Rng) -> Evaluation {
            let priors = (0..3)
                .map(|id| Prior::of_policy(id, [0.6, 0.3, 0.1][usize::from(id)]))
                .collect();
            let win = f32::from(self.0.first() == Some(&2));
            let value = Value {
                reward: win,
                win,
                lead: 0.0,
            };
            Evaluation {
                priors: Some(priors),
                value: Some(value),
            }
        }
    }

    let root = Node::default();
    let turn = Turn::<Go>::default();
    let timer = turn.timer(None, true);
    let report_every = turn.report_every;
    let limits = SearchLimits {
        simulations: 100,
        timer,
        threads: 1,
        seed: 1,
        is_for_play: false,
        report_every,
    };
    let settings = SearchSettings {
        name: "network",
        selection: Selection::Puct {
            value_per_point_of_lead: 0.01,
        },
        expand_after: 0,
    };
    limits.grow(
        &root,
        settings,
        &|| Box::new(CachedNetwork(Vec::new())),
        &|_| (),
    );
    assert_eq!((root.descendants(), root.ranked()[0].id), (300, 2));
}
