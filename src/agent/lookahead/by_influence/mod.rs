//! The lookahead agent's turn, with area estimated by [`Influence`](crate::game::go::Influence).
//!
//! This file chooses the first move. `search` follows the lines under it, `endgame` finishes the
//! borders before a pass, and `report` turns the result into the thinking table.

mod endgame;
mod report;
mod search;
#[cfg(test)]
mod tests;

use rand::seq::SliceRandom;

use super::Lookahead;
use super::weights::bonus;
use crate::agent::{Decision, Strategy, Turn};
use crate::game::Game;
use crate::game::go::effects::{Effect, MoveReader};
use crate::game::go::{Go, Move, NONE};
use report::Report;
use search::{Node, OutOfBudget, Search, TreeSize, Window};

/// The most moves to score in a turn on a board of up to 9×9: less than a second's worth.
const BUDGET_ON_9X9: u64 = 80_000;

/// A move that the agent could play now.
#[derive(Clone)]
struct FirstMove {
    node: Node,
    /// The most important thing that it does.
    effect: Effect,
    /// What the strategy adds to its score for the things that it does.
    bonus: i32,
    /// How many moves were scored under it.
    scored: u64,
    /// The search stopped once it knew that this move is no better than an earlier one.
    is_upper_bound: bool,
}

pub(super) fn choose(
    agent: &mut Lookahead,
    game: &Go,
    strategy: Strategy,
    turn: &Turn<'_, Go>,
) -> Decision<Move> {
    let board = game.board();
    let has_work_limit = true;
    let timer = turn.timer(None, has_work_limit);
    let weights = agent.weights.of(strategy);
    let budget = agent.budget.unwrap_or(default_budget(game));
    let mut search = Search::new(board, game.to_play(), weights, budget, timer);

    // 1. Score every legal move that fills no eye of our own. The shuffle makes the choice among
    // equal moves a random one.
    let mut legal = board.empties().to_vec();
    legal.retain(|&vertex| game.allows(vertex));
    legal.shuffle(&mut agent.rng);
    let nodes = search.score_all(board, game.to_play(), &legal);
    if agent.level > 1 {
        search.build_shortlist(board, &nodes);
    }

    // 2. Add the strategy's bonus for what each move does, and rank the moves that gain something.
    let mut reader = MoveReader::new(game);
    let first_move = |node: Node| {
        let effects = reader.effects(node.vertex);
        let bonus = if node.gains_more_than_a_point() {
            bonus(strategy, &effects)
        } else {
            0
        };
        FirstMove {
            node,
            effect: effects[0],
            bonus,
            scored: 1,
            is_upper_bound: false,
        }
    };
    let mut ranked: Vec<FirstMove> = nodes.into_iter().map(first_move).collect();
    ranked.sort_by_key(|mv| {
        (
            !mv.node.gains_more_than_a_point(),
            -search.value(mv.node.after_move) - mv.bonus,
        )
    });
    let gainful = &ranked[..ranked.partition_point(|mv| mv.node.gains_more_than_a_point())];

    // 3. Follow the best of them, one level at a time, so that the budget can stop it with an answer.
    let mut level = 1;
    let mut followed: Vec<FirstMove> = gainful
        .iter()
        .take(TreeSize::of_level(1).width)
        .cloned()
        .collect();
    while level < agent.level
        && !gainful.is_empty()
        && let Ok(deeper) = look_ahead(&mut search, game, gainful, TreeSize::of_level(level + 1))
    {
        followed = deeper;
        level += 1;
    }

    // 4. If no move gains, finish the borders, and then pass.
    if followed.is_empty() {
        followed.extend(endgame::finishing_move(game, &ranked).cloned());
    }
    let choice = followed
        .first()
        .map_or(Move::Pass, |best| game.move_at(best.node.vertex));
    let report = Report {
        game,
        weights,
        level,
        followed: &followed,
        ranked: &ranked,
    };
    Decision {
        choice: Some(choice),
        thinking: report.thinking(turn, timer.seconds()),
    }
}

/// Scoring a move takes time in proportion to the board's area, so a larger board gets fewer.
fn default_budget(game: &Go) -> u64 {
    let area = game.board().size().area() as u64;
    BUDGET_ON_9X9 * 81 / area.max(81)
}

/// Follows the first few of these moves, and gives them back with the best line first.
fn look_ahead(
    search: &mut Search,
    game: &Go,
    ranked: &[FirstMove],
    size: TreeSize,
) -> Result<Vec<FirstMove>, OutOfBudget> {
    let mut followed: Vec<FirstMove> = ranked.iter().take(size.width).cloned().collect();
    let mut best = i32::MIN;
    for mv in &mut followed {
        let scored_before = search.scored;
        let previous_move = NONE;
        let window = Window {
            alpha: best.saturating_sub(mv.bonus),
            beta: i32::MAX,
        };
        search.follow(
            game.board(),
            game.to_play(),
            &mut mv.node,
            previous_move,
            size.below(),
            window,
        )?;
        let value = search.value(mv.node.at_line_end) + mv.bonus;
        mv.scored += search.scored - scored_before;
        // At depth 2 the best reply is tried first, so the value is exact even after pruning.
        mv.is_upper_bound = size.depth > 2 && value <= best;
        best = best.max(value);
    }
    followed.sort_by_key(|mv| -search.value(mv.node.at_line_end) - mv.bonus);
    Ok(followed)
}
