//! Finds a group's status, and the moves that lead to it, from a few questions with yes or no answers.

use super::board::{LocalBoard, bits_for};
use super::budget::Budget;
use super::memory::{MAX_BYTES, Memory};
use super::ordering::{MoveOrdering, Node};
use super::point_set::Index;
use super::policy::Policy;
use super::position::{PASS, Position, Question};
use super::problem::Problem;
use super::search::Search;
use super::table::Entry;
use super::{Solution, Status, eyes};
use crate::board::Color;
use crate::game::Game;
use crate::game::go::{Go, Move};

/// The threats of the side that is to win the ko fights. Two are enough for a ko of two steps.
const KO_THREATS: u8 = 2;
const MAX_LINE: usize = 150;
/// The fewest positions that a question beside the main one is given.
const MIN_ALLOWANCE: u64 = 3000;

/// A result that the side to play might get, and the question that it must win to get it.
#[derive(Clone, Copy)]
struct Aim {
    status: Status,
    question: Question,
}

/// What `to_play` might get, from the best result to the worst. If it wins none of these
/// questions, the other side gets all that it wants.
fn aims(to_play: Color, defender: Color) -> [Aim; 4] {
    let attacker = defender.opponent();
    let aim = |status, challenger, has_threats: Option<Color>| {
        let threats = |color| {
            if has_threats == Some(color) {
                KO_THREATS
            } else {
                0
            }
        };
        let ko_threats = [threats(Color::Black), threats(Color::White)];
        Aim {
            status,
            question: Question {
                challenger,
                ko_threats,
            },
        }
    };
    // A ko that one wins with no threats, by taking it first, is better than one that needs them.
    let first_ko = aim(Status::Ko, attacker, None);
    let any_ko = aim(Status::Ko, attacker, Some(to_play));
    if to_play == defender {
        [
            aim(Status::Alive, defender, Some(attacker)),
            aim(Status::Seki, attacker, Some(attacker)),
            first_ko,
            any_ko,
        ]
    } else {
        [
            aim(Status::Dead, attacker, Some(defender)),
            first_ko,
            any_ko,
            aim(Status::Seki, defender, Some(attacker)),
        ]
    }
}

/// How much of a solution is wanted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    /// The status, one move and its line. The network is not asked, so this starts at once.
    Quick,
    /// The status, one move and its line.
    OneMove,
    EveryRightMove,
}

pub(super) fn solve(game: &Go, problem: &Problem, detail: Detail, budget: &mut Budget) -> Solution {
    match bits_for(problem.bounds()) {
        ..=64 => solve_on::<1>(game, problem, detail, budget),
        65..=128 => solve_on::<2>(game, problem, detail, budget),
        _ => solve_on::<6>(game, problem, detail, budget),
    }
}

fn solve_on<const WORDS: usize>(
    game: &Go,
    problem: &Problem,
    detail: Detail,
    budget: &mut Budget,
) -> Solution {
    let board = LocalBoard::<WORDS>::new(problem);
    let policy = (detail != Detail::Quick).then(|| Policy::new(problem, game));
    let mut search = Search {
        board: &board,
        memory: Memory::new(MAX_BYTES),
        ordering: MoveOrdering::new(policy),
        budget,
    };
    let aims = aims(game.to_play(), problem.defender);
    let start = |aim: Aim| Position::new(&board, problem, game, aim.question);
    let mut solution = Solution::unknown(problem, game.to_play());

    let aim = match search.best_aim(aims, start) {
        Ok(Some(aim)) => aim,
        Ok(None) => {
            solution.status = Some(if game.to_play() == problem.defender {
                Status::Dead
            } else {
                Status::Alive
            });
            solution.is_settled = true;
            solution.line = search.line(game, start(aims[3]), None);
            return solution;
        }
        Err(unsolved) => {
            solution.best = search
                .likeliest_move(&start(unsolved))
                .map(|mv| board.point(mv));
            return solution;
        }
    };

    let root = start(aim);
    let proof = search.solve(&root);
    solution.status = Some(aim.status);
    solution.takes_ko_first = aim.question.ko_threats == [0; 2];
    // A position that is decided as it stands has a pass for its best move.
    let right = if detail == Detail::EveryRightMove && proof.best != PASS {
        search.right_moves(&root, &proof)
    } else {
        vec![proof.best]
    };
    solution.is_settled = right == [PASS];
    if !solution.is_settled {
        solution.right = right.iter().map(|&mv| board.point(mv)).collect();
        solution.best = solution.right.first().copied();
        solution.line = search.line(game, root, right.first().copied());
    }
    solution
}

impl<const WORDS: usize> Search<'_, '_, WORDS> {
    /// The best of the aims that the side to play achieves, if any. The error is the aim that was
    /// being tried when the budget ran out.
    fn best_aim(
        &mut self,
        aims: [Aim; 4],
        start: impl Fn(Aim) -> Position<WORDS>,
    ) -> Result<Option<Aim>, Aim> {
        let mut achieves = |aim: Aim| {
            let entry = self.solve(&start(aim));
            entry.is_solved().then(|| entry.is_won()).ok_or(aim)
        };
        // Most problems have a move that gets the best result. If there is none, asking for the
        // least is the quickest way to learn that nothing helps.
        let [best, second, third, least] = aims;
        if achieves(best)? {
            return Ok(Some(best));
        }
        if !achieves(least)? {
            return Ok(None);
        }
        for aim in [second, third] {
            if achieves(aim)? {
                return Ok(Some(aim));
            }
        }
        Ok(Some(least))
    }

    /// The moves worth trying first, with those that the network and the history like best first.
    fn ranked_moves(&mut self, position: &Position<WORDS>) -> Vec<Index> {
        self.ordering
            .ask_network(&Node::new(self.board, position, PASS));
        let mut moves: Vec<(Index, f64)> = self.ordering.costs().collect();
        moves.sort_by(|a, b| a.1.total_cmp(&b.1));
        moves.into_iter().map(|(mv, _)| mv).collect()
    }

    /// The `proof`'s move, and then every other that is shown to win too. If a pass wins, it alone
    /// is given.
    fn right_moves(&mut self, root: &Position<WORDS>, proof: &Entry<WORDS>) -> Vec<Index> {
        // A right move is seldom much harder to prove than the first was, but a wrong one can take
        // far longer to refute.
        let allowance = (2 * u64::from(proof.work)).max(MIN_ALLOWANCE);
        let after_pass = self.try_move(root, PASS, allowance);
        if after_pass.is_lost() {
            return vec![PASS];
        }
        let mut right = vec![proof.best];
        for mv in self.ranked_moves(root) {
            let may_win = !after_pass.is_won() || after_pass.zone.contains(mv);
            if mv != proof.best && may_win && self.try_move(root, mv, allowance).is_lost() {
                right.push(mv);
            }
        }
        right
    }

    /// Searches the position after a move, but for no more than so many positions.
    fn try_move(&mut self, position: &Position<WORDS>, mv: Index, allowance: u64) -> Entry<WORDS> {
        self.budget.allow(Some(allowance));
        let entry = self.solve(&position.after(self.board, mv));
        self.budget.allow(None);
        entry
    }

    /// A guess for a position that was not solved. Of the moves that have not been refuted, it is
    /// the one that the network's policy and the proof numbers led the search to most often.
    fn likeliest_move(&mut self, root: &Position<WORDS>) -> Option<Index> {
        let moves = self.ranked_moves(root);
        let after = |mv| {
            self.memory
                .look_up(root.after(self.board, mv).key())
                .unwrap_or(Entry::UNEXPLORED)
        };
        let after_pass = after(PASS);
        let is_open = |&mv: &Index| {
            !after(mv).is_won() && (!after_pass.is_won() || after_pass.zone.contains(mv))
        };
        moves
            .into_iter()
            .rev()
            .filter(is_open)
            .max_by_key(|&mv| after(mv).work)
    }

    /// The main line of a proof. The loser plays the move that took most work to refute, and the
    /// line ends when that move no longer needs an answer.
    fn line(
        &mut self,
        game: &Go,
        mut position: Position<WORDS>,
        first: Option<Index>,
    ) -> Vec<Move> {
        let mut game = game.clone();
        let mut line = Vec::new();
        let mut ends_with_winner = 0;
        while line.len() < MAX_LINE && eyes::verdict(self.board, &position).is_none() {
            let entry = self.solve(&position);
            let mv = first.filter(|_| line.is_empty()).unwrap_or(entry.best);
            if mv == PASS || !entry.is_solved() {
                break;
            }
            if entry.is_won()
                && !line.is_empty()
                && position.may_pass()
                && self.try_move(&position, PASS, MIN_ALLOWANCE).is_lost()
            {
                break;
            }
            // A ko is retaken only after a threat elsewhere, and the line cannot show that.
            let real = Move::Place(self.board.point(mv));
            if game.check_move(real).is_err() {
                break;
            }
            game.play(real);
            line.push(real);
            position = position.after(self.board, mv);
            if entry.is_won() {
                ends_with_winner = line.len();
            }
        }
        line.truncate(ends_with_winner);
        line
    }
}
