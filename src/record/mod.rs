//! A game's moves, notes and result, to and from an SGF tree.
//!
//! A record keeps the whole tree that it was read from and only ever adds to it, so comments,
//! variations and other games survive a save.

mod notes;
mod read;
mod result;
#[cfg(test)]
mod tests;

pub(crate) use read::Source;
pub(crate) use result::GameResult;

use crate::agent::{History, Summary, Thinking};
use crate::board::{Color, Point};
use crate::game::{GameKind, Playable, Setup, SetupError};
use crate::sgf::{Collection, NodeId};

/// Names a game that has no number in SGF's list.
const GAME_PROPERTY: &str = "XG";

/// The number of a game in `GM`; 0 for one that SGF does not know.
fn sgf_number(kind: GameKind) -> u8 {
    match kind {
        GameKind::Go => 1,
        GameKind::Othello => 2,
        GameKind::TicTacToe | GameKind::Abalone => 0,
    }
}

/// One move of a game.
#[derive(Clone, Debug)]
pub(crate) struct Entry<M> {
    pub color: Color,
    pub mv: M,
    pub name: String,
    /// Why an engine chose it.
    pub thinking: Option<Thinking>,
    /// Stones that the record sets up or removes before the next move.
    edits: Vec<(Point, Option<Color>)>,
    /// The node that the next move follows.
    last_node: NodeId,
    /// It was played here, not read, so taking it back may erase it.
    is_ours: bool,
}

impl<M> Entry<M> {
    /// An engine's short evaluation.
    pub fn summary(&self) -> Option<&Summary> {
        self.thinking.as_ref().map(|thinking| &thinking.summary)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Record<G: Playable> {
    start: G,
    entries: Vec<Entry<G::Move>>,
    current: G,
    /// A result that the board does not show, such as a resignation.
    declared: Option<GameResult>,
    tree: Collection,
    root: NodeId,
    /// The node that the first move follows.
    start_node: NodeId,
    /// The result that the file gave, until a move makes it untrue.
    loaded_result: Option<String>,
}

impl<G: Playable> Record<G> {
    pub fn new(start: G) -> Result<Self, SetupError> {
        let mut tree = Collection::default();
        let root = tree.add(None);
        let (node, side) = (&mut tree[root], start.board_size().height);
        node.set("FF", 4);
        node.set("GM", sgf_number(G::KIND));
        if sgf_number(G::KIND) == 0 {
            node.set(GAME_PROPERTY, G::KIND);
        }
        node.set("AP", concat!("gomaze:", env!("CARGO_PKG_VERSION")));
        node.set("SZ", side);
        let usual =
            G::start(&Setup { size: start.as_go().map(|go| go.size()), ..Setup::default() })?;
        node.set_stones(&usual.stones(), &start.stones());
        if let Some(go) = start.as_go() {
            // Always with a decimal point, since a bare 375 means 7.5 to some readers.
            node.set("KM", format!("{:?}", go.komi()));
            node.set("RU", "Chinese");
            if let handicap @ 2.. = go.handicap() {
                node.set("HA", handicap);
            }
        }
        if start.to_play() == Color::White {
            node.set("PL", "W");
        }
        Ok(Self { tree, ..Self::at_start(start, root) })
    }

    /// A record with no moves, whose tree is still to be given.
    fn at_start(start: G, root: NodeId) -> Self {
        let (current, tree) = (start.clone(), Collection::default());
        Self {
            start,
            entries: Vec::new(),
            current,
            declared: None,
            tree,
            root,
            start_node: root,
            loaded_result: None,
        }
    }

    pub fn game(&self) -> &G {
        &self.current
    }

    pub fn entries(&self) -> &[Entry<G::Move>] {
        &self.entries
    }

    /// The position after the first `moves` moves.
    pub fn position(&self, moves: usize) -> G {
        let Some(next) = self.entries.get(moves) else { return self.current.clone() };
        let mut game = self.start.clone();
        for entry in &self.entries[..moves] {
            game.resume();
            game.set_to_play(entry.color);
            game.play(entry.mv);
            edit(&mut game, &entry.edits);
        }
        game.set_to_play(next.color);
        game.resume();
        game
    }

    /// The moves since stones were last set up, which is all that an outside engine can be told.
    pub fn history(&self) -> History<G> {
        let first = self
            .entries
            .iter()
            .rposition(|entry| !entry.edits.is_empty())
            .map_or(0, |index| index + 1);
        let moves = self.entries[first..].iter().map(|entry| (entry.color, entry.mv)).collect();
        History { start: self.position(first), moves }
    }

    /// Plays a move for the side to play. What followed in a loaded record becomes a variation.
    pub fn play(&mut self, mv: G::Move, thinking: Option<Thinking>) {
        self.retire_loaded_result();
        let (color, name) = (self.current.to_play(), self.current.move_name(mv));
        let node = self.tree.add(Some(self.last_node()));
        self.tree[node].set(color.letter(), self.current.write_sgf_move(mv));
        if let Some(Thinking { summary, .. }) = &thinking {
            self.tree[node].set("C", summary.with_time());
        }
        self.entries.push(Entry {
            color,
            mv,
            name,
            thinking,
            edits: Vec::new(),
            last_node: node,
            is_ours: true,
        });
        self.current.play(mv);
        self.set_result(None);
    }

    /// Passes for a side that has no other move; true if it did.
    pub fn play_forced_pass(&mut self) -> bool {
        self.current.forced_pass().map(|pass| self.play(pass, None)).is_some()
    }

    /// Counts a game of Go as it stands once it has had so many `moves` that it may never end:
    /// superko lets two programs that never pass go on all but for ever.
    pub fn stop_if_endless(&mut self, moves: usize) {
        if let Some(go) =
            self.current.as_go().filter(|go| moves >= 200 + 20 * go.board().size().area())
            && self.result().is_none()
        {
            self.declare(GameResult::Counted(go.lead()));
        }
    }

    /// Changes what moves do not: whose turn it is, or Go's komi.
    pub fn adjust<T>(&mut self, change: impl Fn(&mut G) -> T) -> T {
        change(&mut self.current)
    }

    /// Goes back to the position after the first `moves` moves, and keeps the rest in the tree.
    pub fn branch(&mut self, moves: usize) {
        self.current = self.position(moves);
        self.entries.truncate(moves);
        self.set_result(None);
    }

    /// Takes back all but the first `moves` moves. Only ones that were played here are erased.
    pub fn truncate(&mut self, moves: usize) {
        let is_ours = self.entries.get(moves).is_some_and(|entry| entry.is_ours);
        self.branch(moves);
        if is_ours {
            let parent = self.last_node();
            self.tree[parent].children.remove(0);
        }
    }

    /// Lets play go on after two passes.
    pub fn reopen(&mut self) {
        self.current.resume();
        self.set_result(None);
    }

    pub fn declare(&mut self, result: GameResult) {
        self.retire_loaded_result();
        self.set_result(Some(result));
    }

    pub fn result(&self) -> Option<GameResult> {
        self.declared.or_else(|| self.current.final_score().map(GameResult::Counted))
    }

    /// Whether the file that it was read from held something that [`Record::to_sgf`] lacks.
    pub fn is_lossy(&self) -> bool {
        self.tree.is_lossy
    }

    pub fn to_sgf(&self) -> String {
        self.tree.to_string()
    }

    fn last_node(&self) -> NodeId {
        self.entries.last().map_or(self.start_node, |entry| entry.last_node)
    }
}

fn edit<G: Playable>(game: &mut G, edits: &[(Point, Option<Color>)]) {
    if !edits.is_empty() {
        let mut stones = game.stones();
        edits.iter().for_each(|&(point, stone)| stones[point] = stone);
        game.set_stones(&stones);
    }
}
