//! A new game in one file: Nim. Take any number of sticks from one heap; the last stick wins.
//!
//! `cargo run --example nim`

use std::error::Error;

use gomaze::agent::{Agent, AlphaBeta, RandomPlayer, Turn};
use gomaze::board::Color;
use gomaze::game::{Criterion, Evaluate, Game};

#[derive(Clone)]
struct Nim {
    heaps: [u8; 3],
    to_play: Color,
}

impl Game for Nim {
    /// A heap, and how many sticks to take from it.
    type Move = (usize, u8);

    fn to_play(&self) -> Color {
        self.to_play
    }

    fn legal_moves(&self, moves: &mut Vec<Self::Move>) {
        for (heap, &sticks) in self.heaps.iter().enumerate() {
            moves.extend((1..=sticks).map(|taken| (heap, taken)));
        }
    }

    fn play(&mut self, (heap, taken): Self::Move) {
        self.heaps[heap] -= taken;
        self.to_play = self.to_play.opponent();
    }

    fn final_score(&self) -> Option<f64> {
        // Whoever faces the empty table has lost.
        (self.heaps == [0; 3]).then_some(if self.to_play == Color::Black {
            -1.0
        } else {
            1.0
        })
    }

    fn move_name(&self, (heap, taken): Self::Move) -> String {
        format!("{}{taken}", ["a", "b", "c"][heap])
    }
}

impl Evaluate for Nim {
    /// A game this small is searched to its end, so it needs no evaluation criteria.
    const CRITERIA: &'static [Criterion<Self>] = &[];

    fn key(&self) -> u64 {
        let [a, b, c] = self.heaps;
        u32::from_le_bytes([a, b, c, self.to_play as u8]).into()
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Nim {
        heaps: [3, 4, 5],
        to_play: Color::Black,
    };
    let mut players: [Box<dyn Agent<Nim>>; 2] = [
        Box::new(AlphaBeta::new(1).with_depth(12)),
        Box::new(RandomPlayer::new(1)),
    ];
    while game.final_score().is_none() {
        let decision = players[game.to_play() as usize].choose(&game, &Turn::default())?;
        let Some(mv) = decision.choice else { break };
        let outlook = decision
            .thinking
            .best()
            .and_then(|row| row.outcome)
            .map(|outcome| format!(" (a proven {outcome})"));
        println!(
            "{:?}: {} plays {}{}",
            game.heaps,
            game.to_play(),
            game.move_name(mv),
            outlook.unwrap_or_default()
        );
        game.play(mv);
    }
    Ok(())
}

/// Bouton's theorem: the side to play wins if and only if the XOR of the heap sizes is not 0.
#[test]
fn the_search_rediscovers_boutons_theorem() {
    use gomaze::agent::Outcome;

    for heaps in (1..64).map(|digits| [digits / 16, digits / 4 % 4, digits % 4]) {
        let game = Nim {
            heaps,
            to_play: Color::Black,
        };
        let decision = AlphaBeta::new(1)
            .with_depth(9)
            .choose(&game, &Turn::default())
            .unwrap();
        let expected = if heaps[0] ^ heaps[1] ^ heaps[2] == 0 {
            Outcome::Loss
        } else {
            Outcome::Win
        };
        assert_eq!(
            decision.thinking.best().unwrap().outcome,
            Some(expected),
            "{heaps:?}"
        );
    }
}
