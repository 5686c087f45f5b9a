//! Records the top of the search's tree, for a picture.

use super::search::Observer;
use crate::agent::tree::{EdgeScore, TreeEdge, TreeNode};
use crate::agent::{Strategy, Sum};
use crate::game::Game;
use crate::game::go::{Go, Vertex};

/// The replies are recorded under this many of the agent's own moves in a line.
const RECORDED_LEVELS: usize = 2;
const MAX_REJECTED: usize = 2;

/// One of the agent's moves that the search is still working under.
struct OpenMove {
    vertex: Vertex,
    reply: Option<(Vertex, Strategy)>,
    next: Choices,
}

/// The agent's kept moves in one position, which all have the same score.
#[derive(Default)]
struct Choices {
    score: i32,
    /// Each finished move, with its value and the tree under it.
    moves: Vec<(Vertex, i32, TreeNode)>,
}

pub(super) struct TreeRecorder<'a> {
    game: &'a Go,
    root: Choices,
    /// The line that the search is in.
    open: Vec<OpenMove>,
}

impl<'a> TreeRecorder<'a> {
    /// For a search of moves that score `score` now.
    pub fn new(game: &'a Go, score: i32) -> Self {
        Self {
            game,
            root: Choices {
                score,
                moves: Vec::new(),
            },
            open: Vec::new(),
        }
    }

    pub fn into_tree(mut self, rejected: &[(String, Sum)]) -> TreeNode {
        let choices = std::mem::take(&mut self.root);
        let mut root = self.node(choices, 0);
        root.edges
            .extend(rejected.iter().take(MAX_REJECTED).map(|(name, sum)| {
                TreeEdge::new(
                    name.clone(),
                    EdgeScore::Rejected { now: sum.score },
                    TreeNode::default(),
                )
            }));
        root
    }

    fn node(&self, mut choices: Choices, ply: usize) -> TreeNode {
        choices.moves.sort_by_key(|&(_, value, _)| -value);
        let now = choices.score.into();
        let edges = choices.moves.into_iter().map(|(vertex, value, below)| {
            self.edge(
                vertex,
                EdgeScore::Lookahead {
                    now,
                    ahead: value.into(),
                },
                below,
            )
        });
        TreeNode::trimmed(edges.collect(), 0, ply)
    }

    fn edge(&self, vertex: Vertex, worth: EdgeScore, below: TreeNode) -> TreeEdge {
        TreeEdge::new(self.game.move_name(self.game.move_at(vertex)), worth, below)
    }

    fn choices(&mut self) -> &mut Choices {
        self.open
            .last_mut()
            .map_or(&mut self.root, |open| &mut open.next)
    }
}

/// `None` records nothing.
impl Observer for Option<TreeRecorder<'_>> {
    fn started(&mut self) {
        let Some(recorder) = self else { return };
        recorder.root.moves.clear();
    }

    #[inline]
    fn entered(&mut self, vertex: Vertex) {
        let Some(recorder) = self else { return };
        recorder.open.push(OpenMove {
            vertex,
            reply: None,
            next: Choices::default(),
        });
    }

    #[inline]
    fn predicted(&mut self, reply: Vertex, strategy: Strategy, score: i32) {
        let Some(open) = self.as_mut().and_then(|recorder| recorder.open.last_mut()) else {
            return;
        };
        open.reply = Some((reply, strategy));
        open.next.score = score;
    }

    #[inline]
    fn left(&mut self, value: i32) {
        let Some(recorder) = self else { return };
        let Some(OpenMove {
            vertex,
            reply,
            next,
        }) = recorder.open.pop()
        else {
            return;
        };
        let level = recorder.open.len();
        let below = reply
            .filter(|_| level < RECORDED_LEVELS)
            .map(|(reply, strategy)| {
                let after_reply = recorder.node(next, 2 * level + 2);
                let edge = recorder.edge(reply, EdgeScore::PredictedReply(strategy), after_reply);
                TreeNode::trimmed(vec![edge], 0, 2 * level + 1)
            });
        let choices = recorder.choices();
        choices
            .moves
            .push((vertex, value.max(choices.score), below.unwrap_or_default()));
    }

    #[inline]
    fn reached_leaves(&mut self, vertices: &[Vertex]) {
        let Some(recorder) = self else { return };
        let Choices { score, moves } = recorder.choices();
        moves.extend(
            vertices
                .iter()
                .map(|&vertex| (vertex, *score, TreeNode::default())),
        );
    }
}
