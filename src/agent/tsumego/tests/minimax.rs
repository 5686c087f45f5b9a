//! Holds the solver's rules to those of Go, and its proofs to plain minimax.

use std::collections::{BTreeSet, HashMap};

use rand::RngExt;

use super::super::board::LocalBoard;
use super::super::memory::Memory;
use super::super::ordering::MoveOrdering;
use super::super::position::{PASS, Position, Question};
use super::super::search::Search;
use super::*;
use crate::board::{Grid, Size};
use crate::game::go::Rules;
use crate::util::random::{pick, seeded};

#[test]
fn the_local_rules_are_those_of_go_move_for_move() {
    let rng = &mut seeded(1);
    let mut kos = 0;
    // A board of 9×9 takes two words, so this tests the carries between words too.
    for side in [3, 5, 9].repeat(10) {
        let mut game = Go::new(side, 0.0).unwrap().with_rules(Rules::Japanese);
        let problem = problem_in(Grid::filled(game.board().size(), None), Vec::new());
        let board = LocalBoard::<2>::new(&problem);
        let question = Question {
            challenger: Color::Black,
            ko_threats: [0; 2],
        };
        let mut position = Position::new(&board, &problem, &game, question);
        for _ in 0..200 {
            let legal: Vec<_> = position.tactics(&board).legal.iter().collect();
            let mut expected = Vec::new();
            game.legal_moves(&mut expected);
            let found = legal.iter().map(|&mv| Move::Place(board.point(mv)));
            assert_eq!(found.chain([Move::Pass]).collect::<Vec<_>>(), expected);
            let Some(mv) = pick(rng, &legal) else { break };
            game.play(Move::Place(board.point(mv)));
            position = position.after(&board, mv);
            assert_eq!(position, Position::new(&board, &problem, &game, question));
            kos += usize::from(position.ko.is_some());
        }
    }
    assert!(kos > 5);
}

fn problem_in(outside: Grid<Option<Color>>, target: Vec<Point>) -> Problem {
    Problem {
        defender: Color::White,
        target,
        outside,
        liberties_to_escape: None,
    }
}

/// Plain minimax over every position that can arise, with no static verdicts, zones or patterns.
/// It is worked out backwards from the ends of the game, since a line may repeat for ever.
struct Minimax {
    positions: Vec<Position<1>>,
    challenger_wins: Vec<bool>,
}

impl Minimax {
    fn new(board: &LocalBoard<1>, starts: &[Position<1>]) -> Self {
        let mut positions = starts.to_vec();
        let mut numbers: HashMap<u64, usize> =
            positions.iter().map(Position::key).zip(0..).collect();
        let mut children: Vec<Vec<usize>> = Vec::new();
        while let Some(&position) = positions.get(children.len()) {
            let legal = position.tactics(board).legal;
            let moves = legal.iter().chain(position.may_pass().then_some(PASS));
            let mut number_of = |next: Position<1>| {
                *numbers.entry(next.key()).or_insert_with(|| {
                    positions.push(next);
                    positions.len() - 1
                })
            };
            let moves = moves.filter(|_| !is_over(board, &position));
            children.push(
                moves
                    .map(|mv| number_of(position.after(board, mv)))
                    .collect(),
            );
        }

        let mut captures = HashMap::new();
        let is_goal = |position: &Position<1>| match position.question.challenger {
            Color::Black => position.target.is_empty(),
            Color::White => {
                has_escaped(board, position)
                    || !is_captured_by_free_moves(board, *position, &mut captures)
            }
        };
        let mut challenger_wins: Vec<bool> = positions.iter().map(is_goal).collect();
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (number, position) in positions.iter().enumerate().rev() {
                let mut after = children[number].iter().map(|&child| challenger_wins[child]);
                let wins = if position.to_play == position.question.challenger {
                    after.any(|wins| wins)
                } else {
                    !is_over(board, position) && after.all(|wins| wins)
                };
                if wins && !challenger_wins[number] {
                    challenger_wins[number] = true;
                    has_changed = true;
                }
            }
        }
        Self {
            positions,
            challenger_wins,
        }
    }
}

fn is_over(board: &LocalBoard<1>, position: &Position<1>) -> bool {
    position.target.is_empty() || has_escaped(board, position)
}

fn has_escaped(board: &LocalBoard<1>, position: &Position<1>) -> bool {
    let mut chains = board.components(position.target, position.stones_of(Color::White));
    chains.any(|chain| {
        let liberties = board.neighbours(chain) & position.empty(board);
        board
            .liberties_to_escape
            .is_some_and(|enough| liberties.len() >= enough)
    })
}

/// Whether Black captures the target if White always passes. If not, it is unconditionally alive.
fn is_captured_by_free_moves(
    board: &LocalBoard<1>,
    position: Position<1>,
    known: &mut HashMap<u64, bool>,
) -> bool {
    let position = Position {
        to_play: Color::Black,
        ko: None,
        passes: 0,
        ..position
    };
    if let Some(&answer) = known.get(&position.key()) {
        return answer;
    }
    let legal = position.tactics(board).legal;
    let answer = position.target.is_empty()
        || legal
            .iter()
            .any(|mv| is_captured_by_free_moves(board, position.after(board, mv), known));
    known.insert(position.key(), answer);
    answer
}

/// Checks the search against minimax on the start and on a sample of later positions, for every
/// question and either side to play. Gives the number of wins and losses that it compared.
fn compare_with_minimax(
    stones: &Grid<Option<Color>>,
    problem: &Problem,
    samples: usize,
) -> [usize; 2] {
    let board = LocalBoard::<1>::new(problem);
    let mut starts = Vec::new();
    for &to_play in Color::ALL {
        let game = Go::of_stones(stones, to_play, None);
        for (challenger, ko_threats) in [
            (Color::Black, [0, 2]),
            (Color::Black, [2, 0]),
            (Color::White, [2, 0]),
        ] {
            starts.push(Position::new(
                &board,
                problem,
                &game,
                Question {
                    challenger,
                    ko_threats,
                },
            ));
        }
    }
    let minimax = Minimax::new(&board, &starts);
    let budget = &mut Budget::new(ENOUGH);
    // The small memory makes the search forget, and one search for all makes it use its patterns.
    let mut search = Search {
        board: &board,
        memory: Memory::new(200_000),
        ordering: MoveOrdering::new(None),
        budget,
    };
    let count = minimax.positions.len();
    let mut compared = [0; 2];
    for number in (0..starts.len()).chain((0..count).step_by(count.div_ceil(samples))) {
        let position = minimax.positions[number];
        let expected =
            minimax.challenger_wins[number] == (position.to_play == position.question.challenger);
        let entry = search.solve(&position);
        assert!(
            entry.is_solved() && entry.is_won() == expected,
            "{}{position:?}\n{entry:?}",
            picture(&board, problem, &position)
        );
        compared[usize::from(expected)] += 1;
    }
    compared
}

/// Stones outside the region are small letters, and those of the target are `@`.
fn picture(board: &LocalBoard<1>, problem: &Problem, position: &Position<1>) -> String {
    let mark = |(point, owner): (Point, &Option<Color>)| {
        let mark = match owner {
            Some(owner) => ['x', 'o'][owner.index()],
            None if position.target.contains(board.index(point)) => '@',
            None if position.stones[0].contains(board.index(point)) => 'X',
            None if position.stones[1].contains(board.index(point)) => 'O',
            None => '.',
        };
        format!(
            "{mark}{}",
            if point.x + 1 == SIZE.width { '\n' } else { ' ' }
        )
    };
    problem.outside.iter().map(mark).collect()
}

const SIZE: Size = Size::square(7);

/// Every connected set of up to `max_points` points that holds `first` and keeps off the far sides.
fn eye_spaces(first: Point, max_points: usize) -> BTreeSet<BTreeSet<usize>> {
    let mut spaces = BTreeSet::from([BTreeSet::from([SIZE.index(first)])]);
    for _ in 1..max_points {
        for space in spaces.clone() {
            let sides = space.iter().flat_map(|&index| SIZE.point(index).beside());
            for side in sides
                .filter(|side| (first.x..6).contains(&side.x) && (first.y..6).contains(&side.y))
            {
                spaces.insert(space.iter().copied().chain([SIZE.index(side)]).collect());
            }
        }
    }
    spaces
}

#[test]
fn every_small_eye_space_is_solved_as_minimax_solves_it() {
    let mut compared = [0; 2];
    let max_points = 6;
    // In the corner, on the side and in the middle.
    for first in [Point::new(0, 0), Point::new(1, 0), Point::new(1, 1)] {
        for space in eye_spaces(first, max_points) {
            let is_eye = |point| space.contains(&SIZE.index(point));
            let is_wall = |point| !is_eye(point) && SIZE.square_round(point).any(is_eye);
            let stones = Grid::from_fn(SIZE, |point| is_wall(point).then_some(Color::White));
            let outside = Grid::from_fn(SIZE, |point| {
                (!is_eye(point) && !is_wall(point)).then_some(Color::Black)
            });
            let target = SIZE.points().filter(|&point| is_wall(point)).collect();
            let game = Go::of_stones(&stones, Color::Black, None);
            // A wall in several parts could be captured piece by piece, which minimax cannot finish.
            if game.board().chains().count() == 1 {
                let counts = compare_with_minimax(&stones, &problem_in(outside, target), 50);
                compared = [0, 1].map(|result| compared[result] + counts[result]);
            }
        }
    }
    assert!(compared.iter().all(|&count| count > 2000), "{compared:?}");
}

#[test]
fn random_fights_are_solved_as_minimax_solves_them() {
    let rng = &mut seeded(2);
    let mut compared = [0; 2];
    let mut fights = 0;
    while fights < 100 {
        let left = rng.random_range(0..2);
        let is_in_box = |point: Point| (left..left + 5).contains(&point.x) && point.y < 3;
        let has_friends = rng.random_ratio(1, 5);
        let outside = Grid::from_fn(SIZE, |point| {
            let is_outside = !is_in_box(point) || (point.y > 0 && rng.random_ratio(1, 8));
            let is_friend = has_friends && point.y == 0 && point.x > 4;
            is_outside.then_some(if is_friend {
                Color::White
            } else {
                Color::Black
            })
        });
        let stones = Grid::from_fn(SIZE, |point| {
            let white_in_ten = 2 + 3 * point.y.min(2);
            match rng.random_range(0..10) {
                _ if outside[point].is_some() => None,
                roll if roll < white_in_ten => Some(Color::White),
                9 => Some(Color::Black),
                _ => None,
            }
        });
        let game = Go::of_stones(&stones, Color::Black, None);
        let mut chains: Vec<Vec<Point>> = game
            .board()
            .chains()
            .map(|chain| game.chain_at(game.board().point(chain)))
            .collect();
        chains.retain(|chain| stones[chain[0]] == Some(Color::White));
        chains.sort_by_key(|chain| usize::MAX - chain.len());
        chains.truncate(rng.random_range(1..=2));
        let problem = Problem {
            liberties_to_escape: rng.random_ratio(1, 5).then_some(4),
            ..problem_in(outside, chains.concat())
        };
        // Minimax takes three times as long for each point that can change.
        let fixed = match &chains[..] {
            [only] => only.len(),
            _ => problem.target.len() / 2,
        };
        if !chains.is_empty() && (5..=7).contains(&(problem.points().count() - fixed)) {
            let counts = compare_with_minimax(&stones, &problem, 300);
            compared = [0, 1].map(|result| compared[result] + counts[result]);
            fights += 1;
        }
    }
    assert!(compared.iter().all(|&count| count > 2000), "{compared:?}");
}
