//! Players by their spelling.

use gomaze::agent::Turn;
use gomaze::game::{AnyGame, Game, go::Go, othello::Othello};
use gomaze::player::PlayerSpec;

fn go() -> AnyGame {
    Go::new(7, 7.5).unwrap().into()
}

fn othello() -> AnyGame {
    Othello::default().into()
}

fn first_moves(spelling: &str, mut game: AnyGame, seed: u64) -> Vec<String> {
    let spec: PlayerSpec = spelling.parse().unwrap();
    let mut agent = spec.agent(&game, seed).unwrap();
    let mut names = Vec::new();
    for _ in 0..4 {
        let mv = agent
            .choose(&game, &Turn::default())
            .unwrap()
            .choice
            .unwrap();
        game.check_move(mv).unwrap();
        names.push(game.move_name(mv));
        game.play(mv);
    }
    names
}

fn error(spelling: &str, game: &AnyGame) -> String {
    let agent = spelling
        .parse::<PlayerSpec>()
        .and_then(|spec| spec.agent(game, 1));
    agent.err().expect("the spelling is refused").to_string()
}

#[test]
fn every_engine_plays_and_a_seed_repeats_its_moves() {
    for spelling in [
        "random",
        "club",
        "lookahead:level=3,area=influence",
        "alphabeta:depth=2,style=offensive",
        "mcts:playouts=50",
        "neural:playouts=5",
    ] {
        assert_eq!(
            first_moves(spelling, go(), 7),
            first_moves(spelling, go(), 7)
        );
    }
}

#[test]
fn a_named_level_stands_for_an_engine_that_suits_the_game() {
    assert_eq!(
        first_moves("club", go(), 1),
        first_moves("neural:playouts=2", go(), 1)
    );
    assert_eq!(
        first_moves("club", othello(), 1),
        first_moves("alphabeta:depth=4", othello(), 1)
    );
}

#[test]
fn a_spec_prints_as_it_is_spelled() {
    for spelling in ["club", "quick=mcts:playouts=300"] {
        assert_eq!(
            spelling.parse::<PlayerSpec>().unwrap().to_string(),
            spelling
        );
    }
}

#[test]
fn what_the_library_cannot_build_is_refused_with_the_reason() {
    for (spelling, reason) in [
        ("human", "not an engine"),
        ("gtp:gnugo", "starts no programs"),
        ("neural:model=my.net", "opens no files"),
        ("alphabeta:style=my.toml", "opens no files"),
        ("alphabeta:style=ofensive", "offensive"),
        ("lookahead", "lookahead does not play othello"),
        ("mcts:depth=2", "playouts"),
    ] {
        let message = error(spelling, &othello());
        assert!(message.contains(reason), "{spelling}: {message}");
    }
    assert!(!error("alphabeta:style=ofensive", &othello()).contains("file"));
}
