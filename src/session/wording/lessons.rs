//! The rules, for somebody's first game. Each fits one screen.

use crate::game::{AnyGame, GameKind};

const GO: &str = "\
Take turns to put a stone on a crossing. Whoever surrounds more wins.

CAPTURE. Stones of one colour that touch along lines are   . X . .
a chain. The empty points beside it are its liberties.     X O a .
Fill the last one, as X would at a, and the chain is       . X . .
taken off. You may not leave your own chain with none.

KO. If X takes the stone by playing a, O may not take      . X O .
straight back: O must play elsewhere first. Then the       X O a O
same holds for X.                                          . X O .

EYES. An empty point inside your chain is an eye. With     . O . O X
two, as O has here, the chain can never be captured, for   O O O O X
neither can be filled. So never fill your own eyes.        X X X X X

PASS when no move gains anything: your borders are closed, and a stone
inside your opponent's would only die. Two passes end the game. Stones that
could not escape capture are then dead, and are taken off.";

const BY_AREA: &str = "Each side scores its stones and the points that they surround.";
const BY_TERRITORY: &str = "Each side scores the points that it surrounds, and its prisoners.";
const KOMI: &str = "White adds the komi, for moving second.";

const OTHELLO: &str = "\
Put a disc so that it traps a line of your opponent's between itself and
another of yours: across, down or diagonally. Every trapped disc turns over.
If you have no such move, you pass. When neither side has one, the side with
more discs wins. A disc in a corner can never be turned.";

const TIC_TAC_TOE: &str = "Take turns to mark a square. Three in a row, any way, wins.";

const ABALONE: &str = "\
Move one, two or three of your marbles that stand in a line by one cell: along
their line, or sideways into empty cells. Along it, they push a shorter line of
your opponent's, if nothing stands behind that. The first to push six marbles
off the board wins.";

pub(crate) fn rules(game: &AnyGame) -> Vec<String> {
    match game.kind() {
        GameKind::Go => of_go(game.leaves_dead_stones()),
        GameKind::Othello => lines(&[OTHELLO]),
        GameKind::TicTacToe => lines(&[TIC_TAC_TOE]),
        GameKind::Abalone => lines(&[ABALONE]),
    }
}

pub(crate) fn of_go(counts_territory: bool) -> Vec<String> {
    lines(&[
        GO,
        if counts_territory {
            BY_TERRITORY
        } else {
            BY_AREA
        },
        KOMI,
    ])
}

fn lines(paragraphs: &[&str]) -> Vec<String> {
    paragraphs
        .iter()
        .flat_map(|text| text.lines())
        .map(str::to_owned)
        .collect()
}
