//! Seeded node counts. A change that is meant to alter no search must leave every one as it is.

use gomaze::agent::{
    Agent, AlphaBeta, AreaMeasure, Lookahead, Mcts, Neural, RandomPlayer, Strategy, Turn,
};
use gomaze::game::abalone::{Abalone, Layout};
use gomaze::game::go::Go;
use gomaze::game::othello::Othello;
use gomaze::game::{Evaluate, Game};

fn after_random_moves<G: Evaluate>(mut game: G, count: usize) -> G {
    let mut random = RandomPlayer::new(7);
    for _ in 0..count {
        game.play(
            random
                .choose(&game, &Turn::default())
                .unwrap()
                .choice
                .unwrap(),
        );
    }
    game
}

/// Three moves by one agent after some random ones, each with the positions under it.
fn fingerprint<G: Evaluate>(game: G, random_moves: usize, mut agent: impl Agent<G>) -> String {
    let mut game = after_random_moves(game, random_moves);
    let moves = [(); 3].map(|()| {
        let decision = agent.choose(&game, &Turn::default()).unwrap();
        game.play(decision.choice.unwrap());
        let best = decision.thinking.best().unwrap();
        let all_positions = decision.thinking.depths[0].positions;
        format!("{} {}/{all_positions}", best.line[0], best.positions)
    });
    moves.join(", ")
}

/// Up to sixteen moves of a lookahead agent against itself, and how many positions it searched.
fn lookahead_fingerprint(size: u8, random_moves: usize, mut agent: Lookahead) -> String {
    let mut game = after_random_moves(Go::new(size, 7.5).unwrap(), random_moves);
    let mut names = Vec::new();
    let mut positions = 0;
    while names.len() < 16 && game.final_score().is_none() {
        let decision = agent.choose(&game, &Turn::default()).unwrap();
        let chosen = decision.choice.unwrap();
        positions += decision
            .thinking
            .depths
            .first()
            .map_or(0, |depth| depth.positions);
        names.push(game.move_name(chosen));
        game.play(chosen);
    }
    format!("{}: {positions}", names.join(" "))
}

/// These cover several levels, drawn and fixed strategies, a budget that runs out, and an endgame.
fn lookahead_fingerprints(area: AreaMeasure) -> [String; 6] {
    let agent = |level, seed| Lookahead::new(level, seed).with_area(area);
    [
        lookahead_fingerprint(9, 0, agent(1, 1)),
        lookahead_fingerprint(9, 20, agent(2, 2)),
        lookahead_fingerprint(7, 14, agent(3, 3).with_strategy(Strategy::Offensive)),
        lookahead_fingerprint(7, 14, agent(2, 4).with_strategy(Strategy::Defensive)),
        lookahead_fingerprint(
            13,
            40,
            agent(6, 5).with_strategy(Strategy::Mixed).with_budget(2000),
        ),
        lookahead_fingerprint(5, 18, agent(4, 6)),
    ]
}

#[test]
fn lookahead_by_stones() {
    assert_eq!(
        lookahead_fingerprints(AreaMeasure::Stones),
        [
            "C5 C7 D1 F6 B3 B9 F5 A8 D6 J3 C6 E6 H1 H6 J2 C3: 1029",
            "J2 G7 C9 H6 C7 B9 A9 A2 A7 B1 E7 E1 D6 C2 C1 D1: 14443",
            "D1 A1 B1 B7 E2 D5 D3 B3 F4 A3 D4 G6 F6 F7 G5 E6: 39078",
            "D1 B7 E2 A1 B1 B3 D3 D5 F3 E7 G4 G3 G2 G6 E4 F7: 3005",
            "A12 B1 G13 J13 H13 F9 M5 G1 C6 L2 B11 H2 A10 J1 F5 K4: 16563",
            "B1 A2 D3 D4 A1 E5 B2 C1 D1 D2 A1 E1 E4 B1 D5 E3: 8396"
        ]
    );
}

#[test]
fn lookahead_by_influence() {
    assert_eq!(
        lookahead_fingerprints(AreaMeasure::Influence),
        [
            "F4 C7 B3 G4 G7 C3 G3 H7 C8 F3 G2 F2 E4 H3 H2 H4: 128",
            "B2 H4 D6 C6 B4 E6 G4 C4 H5 H2 C7 E7 H3 J2 J3 B5: 2486",
            "E5 F2 E2 G2 F3 E1 E3 E6 D4 D5 F6 F5 F4 E4 D1 D3: 7448",
            "F6 F4 E3 F2 E2 F3 E1 D5 G5 B3 F5 E4 D3 C3 E7 D4: 1687",
            "E10 F2 B12 G5 M5 M4 L6 M7 M8 D10 N6 L2 M2 B3 E9 E8: 12982",
            "B2 A2 B1 D4 E5 D3 pass pass: 172"
        ]
    );
}

#[test]
fn alpha_beta() {
    let exact = |depth| AlphaBeta::new(1).with_depth(depth);
    let prints = [
        fingerprint(Go::new(5, 0.5).unwrap(), 8, AlphaBeta::new(1).with_depth(4)),
        fingerprint(
            Go::new(7, 7.5).unwrap(),
            14,
            AlphaBeta::new(1).with_depth(5).with_exact(false),
        ),
        fingerprint(Othello::default(), 16, exact(6)),
        fingerprint(Othello::default(), 16, exact(9).with_exact(false)),
        fingerprint(Othello::default(), 48, exact(20)),
        fingerprint(
            Abalone::new(Layout::Belgian),
            10,
            AlphaBeta::new(1).with_depth(3),
        ),
    ];
    assert_eq!(
        prints,
        [
            "B1 635/8538, C5 410/6634, A2 459/6571",
            "E2 7817/89037, B7 6254/45736, D2 4232/30937",
            "a1 966/8059, a2 657/9075, e3 802/5411",
            "a1 6190/8257, a3 11759/20880, a2 4738/6122",
            "h5 4736/59827, a2 2825/24169, h7 682/9208",
            "i8i9h7 757/23108, i7h6 493/35765, g7h7f6 459/43181"
        ]
    );
}

#[test]
fn monte_carlo() {
    let prints = [
        fingerprint(
            Go::new(9, 7.5).unwrap(),
            10,
            Mcts::new(1).with_playouts(1500),
        ),
        fingerprint(
            Go::new(5, 0.5).unwrap(),
            18,
            Mcts::new(1).with_playouts(800),
        ),
        fingerprint(Othello::default(), 16, Mcts::new(1).with_playouts(1500)),
        fingerprint(
            Abalone::new(Layout::Standard),
            10,
            Mcts::new(1).with_playouts(60),
        ),
    ];
    assert_eq!(
        prints,
        [
            "C6 441/1500, B6 786/1938, B7 402/2283",
            "B1 360/800, D4 979/1157, pass 732/1776",
            "a1 776/1500, e6 519/2275, e1 389/2018",
            "b3c3c4 2/60, h5g4 1/61, c5c6 2/60"
        ]
    );
}

/// The network's last sums are rounded differently on different processors, and a search in which two
/// moves are nearly tied could then take another course. These searches are short, and have no
/// such tie: they give the same counts when every output of the network is changed at random by up
/// to 0.0001, which is far more than rounding does. Choose any new case in the same way.
#[test]
fn tree_search_with_the_network() {
    let prints = [
        fingerprint(
            Go::new(9, 7.5).unwrap(),
            10,
            Neural::new(1).with_playouts(60),
        ),
        fingerprint(
            Go::new(7, 0.5).unwrap(),
            20,
            Neural::new(4).with_playouts(100),
        ),
        fingerprint(
            Go::new(19, 7.5).unwrap(),
            30,
            Neural::new(3).with_playouts(20),
        ),
    ];
    assert_eq!(
        prints,
        [
            "D7 19/60, E6 30/78, C6 15/89",
            "E3 42/100, F5 106/141, E5 109/205",
            "N3 11/20, O12 4/30, Q17 12/23"
        ]
    );
}
