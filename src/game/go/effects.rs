//! What a move does, in the words that Go players use.
//!
//! Each effect is checked by playing the move and reading any ladder, so it is a fact about the
//! position. It does not say that the move is good.

use std::fmt;

use super::tactics::Ladders;
use super::{AreaMap, Board, Cell, Chain, Go, Influence, NONE, Vertex};
use crate::board::{Color, Point};
use crate::game::Game;

/// A chain with at most this many liberties is weak: worth attacking, and worth defending.
const WEAK_LIBERTIES: u16 = 3;
/// A side controls a point of which it has more than this share. A lone stone two steps away has less.
const CONTROL: f32 = 0.6;

/// One thing that a move does. The more important ones come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effect {
    /// Takes so many stones off the board.
    Captures(u16),
    /// A chain that had one liberty is now safe from a ladder.
    EscapesAtari,
    /// Gives atari to so many stones, which gain no liberty by running.
    Traps(u16),
    /// Gives atari to a chain that a ladder will catch.
    StartsLadder,
    /// The same, to a chain that has just run from atari.
    ContinuesLadder,
    DoubleAtari,
    /// So many stones with two liberties could be caught in a ladder, and now cannot.
    Saves(u16),
    Atari,
    /// Separates two of the opponent's chains, which share no other liberty.
    Cuts,
    /// Joins two chains that share no other liberty.
    Connects,
    MakesEye,
    /// Plays alone, with room round it, on a point that the opponent controls.
    Invades,
    /// Surrounds empty points that were open to the opponent's stones.
    ClosesBorder,
    /// Plays alone, against one of the opponent's stones.
    Attaches,
    /// Gives a weak chain more liberties.
    AddsLiberties,
    /// Leaves one of the opponent's chains weak, or weaker.
    TakesLiberty,
    /// Plays on a point that the opponent controls, with friendly stones nearby.
    Reduces,
    /// Is the first stone in a corner.
    TakesCorner,
    /// Is the first stone in its part of a side.
    TakesSide,
    /// Is the first stone in its part of the centre.
    TakesCentre,
    /// Plays on a point with no empty neighbour, between stones of both sides.
    FillsNeutralPoint,
    /// Plays alone, near the opponent's stones.
    Approaches,
    /// Plays near friendly stones.
    Extends,
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stones = |count: u16| match count {
            1 => "a stone".to_owned(),
            _ => format!("{count} stones"),
        };
        f.write_str(match *self {
            Self::Captures(count) => return write!(f, "captures {}", stones(count)),
            Self::Saves(count) => return write!(f, "saves {}", stones(count)),
            Self::Traps(count) => return write!(f, "traps {}", stones(count)),
            Self::EscapesAtari => "escapes atari",
            Self::StartsLadder => "starts a ladder",
            Self::ContinuesLadder => "continues the ladder",
            Self::DoubleAtari => "gives double atari",
            Self::Atari => "gives atari",
            Self::Cuts => "cuts",
            Self::Connects => "connects",
            Self::MakesEye => "makes an eye",
            Self::Invades => "invades",
            Self::ClosesBorder => "closes a border",
            Self::Attaches => "attaches",
            Self::AddsLiberties => "adds liberties",
            Self::TakesLiberty => "takes a liberty",
            Self::Reduces => "reduces",
            Self::TakesCorner => "takes the corner",
            Self::TakesSide => "takes the side",
            Self::TakesCentre => "takes the centre",
            Self::FillsNeutralPoint => "fills a neutral point",
            Self::Approaches => "approaches",
            Self::Extends => "extends",
        })
    }
}

/// Works out what each move would do in one position.
pub(crate) struct MoveReader<'a> {
    before: &'a Board,
    /// The board after the move that is being read.
    after: Board,
    color: Color,
    opponents_last_move: Vertex,
    ladders: Ladders,
    regions: AreaMap,
    /// The estimate of the position before the move.
    influence: Influence,
}

impl<'a> MoveReader<'a> {
    pub fn new(game: &'a Go) -> Self {
        let board = game.board();
        let mut influence = Influence::new(board);
        influence.areas_after(board, game.to_play(), NONE);
        Self {
            before: board,
            after: board.clone(),
            color: game.to_play(),
            opponents_last_move: game.last_vertex(),
            ladders: Ladders::default(),
            regions: AreaMap::of(board),
            influence,
        }
    }

    /// All that a legal move does, the most important first. There is always something.
    pub fn effects(&mut self, vertex: Vertex) -> Vec<Effect> {
        self.after.clone_from(self.before);
        let captured = self.after.play(self.color, vertex);
        let mut effects = vec![self.place(vertex)];
        effects.extend((captured > 0).then_some(Effect::Captures(captured)));
        effects.extend(self.rescue());
        effects.extend(self.atari(vertex));

        // A stone that the opponent can simply take neither cuts nor defends anything.
        let chain = self.after.chain(vertex);
        if !self
            .ladders
            .is_caught(&self.after, chain, self.color.opponent())
        {
            let tests = [
                (Effect::Cuts, self.cuts(vertex)),
                (Effect::Connects, self.connects(vertex)),
                (Effect::MakesEye, self.makes_eye(vertex)),
                (
                    Effect::ClosesBorder,
                    captured == 0 && self.closes_border(vertex),
                ),
                (Effect::AddsLiberties, self.adds_liberties(vertex)),
                (Effect::TakesLiberty, self.takes_liberty(vertex)),
            ];
            effects.extend(
                tests
                    .into_iter()
                    .filter(|&(_, holds)| holds)
                    .map(|(effect, _)| effect),
            );
        }
        effects.sort();
        effects
    }

    /// Whether a chain that the opponent could have caught is now safe.
    fn rescue(&mut self) -> Option<Effect> {
        let opponent = self.color.opponent();
        let mut saved = 0;
        for chain in self.before.chains() {
            let is_rescued = self.before.stone(chain) == Some(self.color)
                && self.ladders.is_caught(self.before, chain, opponent)
                && self.after.liberty_count(self.after.chain(chain)) > 1
                && !self
                    .ladders
                    .is_caught(&self.after, self.after.chain(chain), opponent);
            if is_rescued && self.before.liberty_count(chain) == 1 {
                return Some(Effect::EscapesAtari);
            } else if is_rescued {
                saved += self.before.chain_size(chain);
            }
        }
        (saved > 0).then_some(Effect::Saves(saved))
    }

    fn atari(&mut self, vertex: Vertex) -> Option<Effect> {
        let opponent = self.color.opponent();
        let board = &self.after;
        let chain = match distinct(board.chains_with_liberties(vertex, opponent, 1))[..] {
            [] => return None,
            [chain] => chain,
            _ => return Some(Effect::DoubleAtari),
        };
        if !self.ladders.is_caught(board, chain, opponent) {
            return Some(Effect::Atari);
        }
        let exit = board.liberties(chain).next()?;
        if board.liberties_after(opponent, exit) < 2 {
            return Some(Effect::Traps(board.chain_size(chain)));
        }
        // A chain that has just run from atari has all its liberties beside its newest stone.
        let newest = self.opponents_last_move;
        let has_just_run = board.chain(newest) == chain
            && board.chain_size(chain) > 1
            && [vertex, exit]
                .iter()
                .all(|liberty| board.sides(newest).contains(liberty));
        Some(if has_just_run {
            Effect::ContinuesLadder
        } else {
            Effect::StartsLadder
        })
    }

    fn cuts(&self, vertex: Vertex) -> bool {
        are_apart(&self.after, self.color.opponent(), vertex)
    }

    fn connects(&self, vertex: Vertex) -> bool {
        are_apart(self.before, self.color, vertex)
    }

    fn makes_eye(&self, vertex: Vertex) -> bool {
        self.after.sides(vertex).into_iter().any(|side| {
            self.after.cell(side) == Cell::Empty && self.after.surroundings(side).is_eye(self.color)
        })
    }

    fn closes_border(&mut self, vertex: Vertex) -> bool {
        let (gained, _) = self.regions.area_change(self.before, self.color, vertex);
        // The first stone of a game "surrounds" the whole board, but closes nothing.
        gained > 1 && self.before.stone_count(self.color.opponent()) > 0
    }

    fn adds_liberties(&self, vertex: Vertex) -> bool {
        let liberties_now = self.after.liberty_count(self.after.chain(vertex));
        self.before.chains_beside(vertex, self.color).any(|chain| {
            let liberties = self.before.liberty_count(chain);
            liberties <= WEAK_LIBERTIES && liberties < liberties_now
        })
    }

    fn takes_liberty(&self, vertex: Vertex) -> bool {
        let mut chains = self.after.chains_beside(vertex, self.color.opponent());
        chains.any(|chain| self.after.liberty_count(chain) <= WEAK_LIBERTIES)
    }

    /// What a move does by where it stands, apart from any fight.
    fn place(&self, vertex: Vertex) -> Effect {
        let board = self.before;
        let point = board.point(vertex);
        let has_stone_within = |color: Color, lines: u16| {
            let is_near = |other: &Point| {
                other.x.abs_diff(point.x) <= lines && other.y.abs_diff(point.y) <= lines
            };
            let mut near = board.size().points().filter(is_near);
            near.any(|other| board.stone(board.vertex(other)) == Some(color))
        };
        let opponent = self.color.opponent();
        let touches = |color| board.chains_beside(vertex, color).next().is_some();
        let has_empty_side = board
            .sides(vertex)
            .iter()
            .any(|&side| board.cell(side) == Cell::Empty);
        let is_theirs = self.influence.shares(vertex)[opponent.index()] > CONTROL;

        if !has_empty_side && touches(self.color) && touches(opponent) {
            Effect::FillsNeutralPoint
        } else if is_theirs && has_stone_within(self.color, 1) {
            Effect::Reduces
        } else if is_theirs && !touches(opponent) {
            Effect::Invades
        } else if touches(opponent) && !has_stone_within(self.color, 1) {
            Effect::Attaches
        } else if has_stone_within(self.color, 1) {
            Effect::Extends
        } else if self.is_in_an_empty_corner(point) {
            Effect::TakesCorner
        } else if has_stone_within(self.color, 2) {
            Effect::Extends
        } else if has_stone_within(opponent, 2) {
            Effect::Approaches
        } else if self.is_near_edge(point.x) || self.is_near_edge(point.y) {
            Effect::TakesSide
        } else {
            Effect::TakesCentre
        }
    }

    fn is_in_an_empty_corner(&self, point: Point) -> bool {
        let board = self.before;
        let middle = board.size().width / 2;
        let corner_of = |point: Point| {
            let is_in_a_corner = self.is_near_edge(point.x) && self.is_near_edge(point.y);
            is_in_a_corner.then_some((point.x < middle, point.y < middle))
        };
        let Some(corner) = corner_of(point) else {
            return false;
        };
        let mut points = board
            .size()
            .points()
            .filter(|&other| corner_of(other) == Some(corner));
        points.all(|other| board.stone(board.vertex(other)).is_none())
    }

    /// Whether a row or column is among the outer three of a 9×9 board, or the outer five of 19×19.
    fn is_near_edge(&self, line: u16) -> bool {
        let side = self.before.size().width;
        line.min(side - 1 - line) < (side / 3).clamp(1, 5)
    }
}

fn distinct(chains: impl Iterator<Item = Chain>) -> Vec<Chain> {
    let mut chains: Vec<Chain> = chains.collect();
    chains.sort_unstable();
    chains.dedup();
    chains
}

/// Whether two chains of `color` beside a vertex share no liberty but that vertex.
fn are_apart(board: &Board, color: Color, vertex: Vertex) -> bool {
    let chains = distinct(board.chains_beside(vertex, color));
    let share_a_liberty = |one: Chain, other: Chain| {
        let mut liberties = board.liberties(one).filter(|&liberty| liberty != vertex);
        liberties.any(|liberty| {
            board
                .chains_beside(liberty, color)
                .any(|chain| chain == other)
        })
    };
    (0..chains.len()).any(|index| {
        chains[..index]
            .iter()
            .any(|&other| !share_a_liberty(chains[index], other))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::go::Move;
    use crate::game::go::tests::position;
    use crate::util::random;

    /// Black is to play at `*`. The rows are the top left of a 9×9 board.
    fn words_for(rows: &str) -> String {
        let rows = rows.split(' ').chain(std::iter::repeat("")).take(9);
        let marks: String = rows.map(|row| format!("{row:.<9}")).collect();
        let index = marks.find('*').unwrap() as u16;
        let game = position(&format!("{} X", marks.replace('*', ".")));
        let vertex = game.board().vertex(Point::new(index % 9, index / 9));
        MoveReader::new(&game).effects(vertex)[0].to_string()
    }

    #[test]
    fn each_shape_gets_the_name_that_a_player_would_give_it() {
        for (rows, expected) in [
            ("OOOX XX*", "captures 3 stones"),
            (". . ...O ..OX* ...O", "escapes atari"),
            (". . ...X ..XO*", "gives atari"),
            (". . ...X ..XO*.. ....OX ....X", "gives double atari"),
            (". . . ...O* ....X", "takes a liberty"),
            (".XO.. ..*X", "traps a stone"),
            (". . ...X ..XO ...*X", "starts a ladder"),
            (". . ..XOO ..X*X ...O. ...O", "cuts"),
            (". . ...X ...* ...X", "connects"),
            (".X *X", "makes an eye"),
            (". . ..*", "takes the corner"),
            (". . ....*", "takes the side"),
            (". . . . ....*", "takes the centre"),
            (". . . . ....O*", "attaches"),
            (". . ..O.*", "approaches"),
            (". . . . ....X*", "extends"),
            (". . ..O.*.O", "invades"),
        ] {
            assert_eq!(words_for(rows), expected, "{rows}");
        }
    }

    #[test]
    fn a_run_into_a_ladder_is_no_escape() {
        assert_ne!(words_for(". . ...O ..OX* ...OO"), "escapes atari");
    }

    #[test]
    fn captures_and_ataris_are_those_on_the_board() {
        let mut rng = random::seeded(3);
        let mut game = Go::new(7, 0.0).unwrap();
        let mut seen = [0; 2];
        for _ in 0..70 {
            let mut moves = game.moves();
            moves.retain(|&mv| mv != Move::Pass);
            let color = game.to_play();
            for &mv in &moves {
                let vertex = game.vertex(mv);
                let effects = MoveReader::new(&game).effects(vertex);
                let mut after = game.clone();
                after.play(mv);

                let captured = (after.prisoners(color) - game.prisoners(color)) as u16;
                assert_eq!(effects.contains(&Effect::Captures(captured)), captured > 0);
                let board = after.board();
                let mut neighbours = board.chains_beside(vertex, color.opponent());
                let is_atari = neighbours.any(|chain| board.liberties(chain).count() == 1);
                let says_atari = |effect: &Effect| {
                    use Effect::*;
                    matches!(
                        effect,
                        Traps(_) | StartsLadder | ContinuesLadder | DoubleAtari | Atari
                    )
                };
                assert_eq!(effects.iter().any(says_atari), is_atari);
                seen[0] += usize::from(captured > 0);
                seen[1] += usize::from(is_atari);
            }
            game.play(moves[random::below(&mut rng, moves.len())]);
        }
        assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
    }
}
