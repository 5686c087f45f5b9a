//! The search: score the moves, keep the best few, and follow each of them depth-first.
//!
//! Scores are in tenths of a point, and are always those of the agent, whoever is to move.

use crate::agent::turn::Timer;
use crate::board::Color;
use crate::game::go::{Board, Influence, NONE, Vertex};

/// A stone takes up one point, so a move that gains no more than that is not worth playing.
const MIN_GAIN: i32 = 10;
/// At each depth the search follows half as many moves as at the one before, but at least this
/// many.
const MIN_WIDTH: usize = 3;
/// Below the first move, only a shortlist is scored: this many of each side's best first moves...
const SHORTLIST: usize = 8;
/// ...and the points within this many steps of the last two moves.
const NEARBY: u16 = 2;

/// How much area the agent has gained, and how much it has taken from the opponent, compared with
/// passing now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Change {
    pub gained: i32,
    pub taken: i32,
}

impl Change {
    pub fn total(self) -> i32 {
        self.gained + self.taken
    }
}

/// A move that was followed, and the part of the tree under it.
#[derive(Clone, Debug)]
pub(super) struct Node {
    /// `NONE` for a pass.
    pub vertex: Vertex,
    /// The change just after this move.
    pub after_move: Change,
    /// The change at the end of the line, if both sides choose their best.
    pub at_line_end: Change,
    /// The moves that were followed from here. The best is first.
    pub children: Vec<Node>,
}

impl Node {
    fn leaf(vertex: Vertex, after_move: Change) -> Self {
        Self {
            vertex,
            after_move,
            at_line_end: after_move,
            children: Vec::new(),
        }
    }

    pub fn gains_more_than_a_point(&self) -> bool {
        self.after_move.total() > MIN_GAIN
    }
}

/// The values between which a line can still change the choice, as in alpha-beta pruning. The agent
/// is already sure of `alpha` elsewhere, and the opponent can hold it to `beta`.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub alpha: i32,
    pub beta: i32,
}

/// The budget or the time ran out before a line was finished.
pub(super) struct OutOfBudget;

pub(super) struct Search<'a> {
    color: Color,
    /// The worth of a point gained and of a point taken, under this turn's strategy.
    weights: (i32, i32),
    influence: Influence,
    /// Black's and White's area if the agent passed now.
    areas_if_pass: [f32; 2],
    shortlist: Vec<Vertex>,
    /// How many moves have been scored: the unit of the budget.
    pub scored: u64,
    budget: u64,
    timer: Timer<'a>,
}

impl<'a> Search<'a> {
    pub fn new(
        board: &Board,
        color: Color,
        weights: (i32, i32),
        budget: u64,
        timer: Timer<'a>,
    ) -> Self {
        let mut influence = Influence::new(board);
        let areas_if_pass = influence.areas_after(board, color, NONE);
        Self {
            color,
            weights,
            influence,
            areas_if_pass,
            shortlist: Vec::new(),
            scored: 0,
            budget,
            timer,
        }
    }

    /// What a change is worth to the agent.
    pub fn value(&self, change: Change) -> i32 {
        let (a, b) = self.weights;
        a * change.gained + b * change.taken
    }

    /// Minimax with alpha-beta pruning. It plays the move of `node` for `mover`, and searches
    /// `depth` more moves, beginning with the best `width` replies.
    pub fn follow(
        &mut self,
        before: &Board,
        mover: Color,
        node: &mut Node,
        previous: Vertex,
        TreeSize { depth, width }: TreeSize,
        mut window: Window,
    ) -> Result<(), OutOfBudget> {
        if depth == 0 {
            return Ok(());
        } else if self.scored >= self.budget || self.timer.is_up() {
            return Err(OutOfBudget);
        }
        let mut board = before.clone();
        board.play(mover, node.vertex);
        let next = mover.opponent();

        // Greedy: only the moves that gain the most immediately are followed.
        let candidates = self.candidates(&board, [node.vertex, previous]);
        let pass = self.score(&board, next, NONE);
        let mut moves = self.score_all(&board, next, &candidates);
        moves.retain(|other| {
            self.sign(next) * (other.after_move.total() - pass.after_move.total()) > MIN_GAIN
        });
        moves.truncate(width);
        if moves.is_empty() {
            moves.push(pass);
        }

        // Depth-first: each is followed to the end of its line before the next one is tried.
        let below = TreeSize { depth, width }.below();
        for mut child in moves {
            self.follow(&board, next, &mut child, node.vertex, below, window)?;
            let value = self.value(child.at_line_end);
            node.children.push(child);
            if next == self.color {
                window.alpha = window.alpha.max(value);
            } else {
                window.beta = window.beta.min(value);
            }
            if window.alpha >= window.beta {
                break;
            }
        }

        // Minimax: the agent takes the line of the highest value, and the opponent the lowest.
        node.children
            .sort_by_key(|child| -self.sign(next) * self.value(child.at_line_end));
        node.at_line_end = node.children[0].at_line_end;
        Ok(())
    }

    /// Scores each of these points that `mover` may play without filling its own eye. The best for
    /// `mover` come first, and equals keep their order.
    pub fn score_all(&mut self, board: &Board, mover: Color, vertices: &[Vertex]) -> Vec<Node> {
        let playable = vertices
            .iter()
            .filter(|&&vertex| board.is_worth_trying(mover, vertex, None));
        let mut moves: Vec<Node> = playable
            .map(|&vertex| self.score(board, mover, vertex))
            .collect();
        moves.sort_by_key(|node| -self.sign(mover) * self.value(node.after_move));
        moves
    }

    fn score(&mut self, board: &Board, mover: Color, vertex: Vertex) -> Node {
        self.scored += 1;
        let areas = self.influence.areas_after(board, mover, vertex);
        let growth = |side: Color| {
            let points = areas[side.index()] - self.areas_if_pass[side.index()];
            (10.0 * points).round() as i32
        };
        let change = Change {
            gained: growth(self.color),
            taken: -growth(self.color.opponent()),
        };
        Node::leaf(vertex, change)
    }

    /// 1 for the agent, who wants high values, and −1 for the opponent.
    fn sign(&self, side: Color) -> i32 {
        if side == self.color { 1 } else { -1 }
    }

    /// Remembers where each side gains the most, given the agent's first moves with the best first.
    pub fn build_shortlist(&mut self, board: &Board, first_moves: &[Node]) {
        let replies = self.score_all(board, self.color.opponent(), board.empties());
        let best = [first_moves, &replies]
            .into_iter()
            .flat_map(|moves| moves.iter().take(SHORTLIST));
        self.shortlist = best.map(|node| node.vertex).collect();
    }

    /// The empty points to score after these moves. Scoring them all would take ten times as long
    /// on 19×19, and on 9×9 it won no more games.
    fn candidates(&self, board: &Board, last_moves: [Vertex; 2]) -> Vec<Vertex> {
        let is_near = |vertex: Vertex, last: Vertex| {
            let [one, other] = [vertex, last].map(|vertex| board.point(vertex));
            one.x.abs_diff(other.x) + one.y.abs_diff(other.y) <= NEARBY
        };
        let is_candidate = |&vertex: &Vertex| {
            self.shortlist.contains(&vertex)
                || last_moves
                    .iter()
                    .any(|&last| last != NONE && is_near(vertex, last))
        };
        board
            .empties()
            .iter()
            .copied()
            .filter(is_candidate)
            .collect()
    }
}

/// The size of a tree: how many moves deep it goes, and how many it follows at its top.
#[derive(Clone, Copy)]
pub(super) struct TreeSize {
    pub depth: u8,
    pub width: usize,
}

impl TreeSize {
    pub fn of_level(level: u8) -> Self {
        Self {
            depth: level,
            width: 4 * usize::from(level.max(2)),
        }
    }

    /// The size of the tree under each of the moves at the top.
    pub fn below(self) -> Self {
        Self {
            depth: self.depth - 1,
            width: (self.width / 2).max(MIN_WIDTH),
        }
    }
}
