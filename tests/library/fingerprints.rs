//! Seeded node counts. A change that is meant to alter no search must leave every one as it is.

use gomaze::agent::{Agent, AlphaBeta, Mcts, RandomPlayer, Turn};
use gomaze::game::Evaluate;
use gomaze::game::abalone::{Abalone, Layout};
use gomaze::game::go::Go;
use gomaze::game::othello::Othello;

/// Three moves by one agent after some random ones, each with the positions under it.
fn fingerprint<G: Evaluate>(mut game: G, random_moves: usize, mut agent: impl Agent<G>) -> String {
    let mut random = RandomPlayer::new(7);
    for _ in 0..random_moves {
        game.play(random.choose(&game, &Turn::default()).unwrap().choice.unwrap());
    }
    let moves = [(); 3].map(|()| {
        let decision = agent.choose(&game, &Turn::default()).unwrap();
        game.play(decision.choice.unwrap());
        let (best, all) =
            (decision.thinking.best().unwrap(), decision.thinking.depths[0].positions);
        format!("{} {}/{all}", best.line[0], best.positions)
    });
    moves.join(", ")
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
        fingerprint(Abalone::new(Layout::Belgian), 10, AlphaBeta::new(1).with_depth(3)),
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
        fingerprint(Go::new(9, 7.5).unwrap(), 10, Mcts::new(1).with_playouts(1500)),
        fingerprint(Go::new(5, 0.5).unwrap(), 18, Mcts::new(1).with_playouts(800)),
        fingerprint(Othello::default(), 16, Mcts::new(1).with_playouts(1500)),
        fingerprint(Abalone::new(Layout::Standard), 10, Mcts::new(1).with_playouts(60)),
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
