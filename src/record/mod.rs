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
pub use result::GameResult;

use crate::agent::{History, Summary, Thinking};
use crate::board::{Color, Point};
use crate::game::{AnyGame, AnyMove, Game, GameKind, MoveError, Setup, SetupError};
use crate::sgf::{Collection, NodeId};
use crate::util::InputError;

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
pub(crate) struct Entry {
    pub color: Color,
    pub mv: AnyMove,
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

impl Entry {
    /// An engine's short evaluation.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only a front end asks"))]
    pub(crate) fn summary(&self) -> Option<&Summary> {
        self.thinking.as_ref().map(|thinking| &thinking.summary)
    }
}

/// One game: its moves, and whatever else the file that it came from holds.
///
/// ```
/// use gomaze::game::{AnyGame, Game};
/// use gomaze::record::Record;
///
/// let mut record = Record::from_sgf(b"(;SZ[9]KM[7.5]C[kept];B[ee];W[cc])", 1)?;
/// record.play(record.game().parse_move("G3")?)?;
/// assert_eq!(record.move_names().collect::<Vec<_>>(), ["E5", "C7", "G3"]);
/// assert!(matches!(record.position(1), AnyGame::Go(go) if go.area_lead() == 81));
///
/// let sgf = record.to_sgf();
/// assert!(sgf.contains("C[kept]") && sgf.contains(";B[gg]"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    start: AnyGame,
    entries: Vec<Entry>,
    current: AnyGame,
    /// A result that the board does not show, such as a resignation.
    declared: Option<GameResult>,
    tree: Collection,
    root: NodeId,
    /// The node that the first move follows.
    start_node: NodeId,
    /// The result that the file gave, until a move makes it untrue.
    loaded_result: Option<String>,
}

impl Record {
    /// A record of a game that begins in this position.
    pub fn new(start: impl Into<AnyGame>) -> Self {
        let (start, mut tree) = (start.into(), Collection::default());
        let root = tree.add(None);
        let (node, kind, side) = (&mut tree[root], start.kind(), start.board_size().height);
        node.set("FF", 4);
        node.set("GM", sgf_number(kind));
        if sgf_number(kind) == 0 {
            node.set(GAME_PROPERTY, kind);
        }
        node.set("AP", concat!("gomaze:", env!("CARGO_PKG_VERSION")));
        node.set("SZ", side);
        let usual = kind.start(&Setup { size: Some(side as u8), ..Setup::default() });
        node.set_stones(&usual.expect("a game has this size").stones(), &start.stones());
        if let Some(komi) = start.compensation() {
            // Always with a decimal point, since a bare 375 means 7.5 to some readers.
            node.set("KM", format!("{komi:?}"));
            node.set("RU", "Chinese");
        }
        if let handicap @ 2.. = start.handicap() {
            node.set("HA", handicap);
        }
        if start.to_play() == Color::White {
            node.set("PL", "W");
        }
        Self { tree, ..Self::at_start(start, root) }
    }

    /// Reads an SGF file in any encoding, and replays the main line of its game with this number,
    /// counted from 1.
    pub fn from_sgf(bytes: &[u8], number: usize) -> Result<Self, InputError> {
        let mut source = Source::read(bytes)?;
        source.choose(number)?;
        source.record()
    }

    /// A record with no moves, whose tree is still to be given.
    fn at_start(start: AnyGame, root: NodeId) -> Self {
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

    /// The position after the last move.
    pub fn game(&self) -> &AnyGame {
        &self.current
    }

    /// The moves of the main line, as people write them.
    pub fn move_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.entries.iter().map(|entry| entry.name.as_str())
    }

    pub(crate) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The position after the first `moves` moves.
    pub fn position(&self, moves: usize) -> AnyGame {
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
    pub(crate) fn history(&self) -> History {
        let first = self
            .entries
            .iter()
            .rposition(|entry| !entry.edits.is_empty())
            .map_or(0, |index| index + 1);
        let moves = self.entries[first..].iter().map(|entry| (entry.color, entry.mv)).collect();
        History { start: self.position(first), moves }
    }

    /// Plays a move for the side to play, if it is legal.
    pub fn play(&mut self, mv: AnyMove) -> Result<(), MoveError> {
        self.current.check_move(mv)?;
        self.add(mv, None);
        Ok(())
    }

    /// Adds a move that is known to be playable. What followed in a loaded record becomes a variation.
    pub(crate) fn add(&mut self, mv: AnyMove, thinking: Option<Thinking>) {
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

    /// Gives a side the move, even out of turn or after the end.
    pub(crate) fn give_turn(&mut self, color: Color) {
        self.reopen();
        self.current.set_to_play(color);
    }

    pub(crate) fn set_komi(&mut self, komi: f64) -> Result<(), SetupError> {
        self.start.set_compensation(komi)?;
        self.tree[self.root].set("KM", format!("{komi:?}"));
        self.current.set_compensation(komi)
    }

    /// Goes back to the position after the first `moves` moves, and keeps the rest in the tree.
    pub(crate) fn branch(&mut self, moves: usize) {
        self.current = self.position(moves);
        self.entries.truncate(moves);
        self.set_result(None);
    }

    /// Takes back all but the first `moves` moves. Only ones that were played here are erased.
    pub(crate) fn truncate(&mut self, moves: usize) {
        let is_ours = self.entries.get(moves).is_some_and(|entry| entry.is_ours);
        self.branch(moves);
        if is_ours {
            let parent = self.last_node();
            self.tree[parent].children.remove(0);
        }
    }

    /// Lets play go on after two passes.
    pub(crate) fn reopen(&mut self) {
        self.current.resume();
        self.set_result(None);
    }

    pub(crate) fn declare(&mut self, result: GameResult) {
        self.retire_loaded_result();
        self.set_result(Some(result));
    }

    /// How the game ended here. A result that the file only states does not count.
    pub fn result(&self) -> Option<GameResult> {
        self.declared.or_else(|| self.current.final_score().map(GameResult::Counted))
    }

    /// Whether the file that it was read from held something that [`Record::to_sgf`] lacks.
    #[cfg(feature = "cli")]
    pub(crate) fn is_lossy(&self) -> bool {
        self.tree.is_lossy
    }

    /// The whole file as SGF in UTF-8, with any other games and variations that it had.
    pub fn to_sgf(&self) -> String {
        self.tree.to_string()
    }

    fn last_node(&self) -> NodeId {
        self.entries.last().map_or(self.start_node, |entry| entry.last_node)
    }
}

fn edit(game: &mut AnyGame, edits: &[(Point, Option<Color>)]) {
    if !edits.is_empty() {
        let mut stones = game.stones();
        edits.iter().for_each(|&(point, stone)| stones[point] = stone);
        game.set_stones(&stones);
    }
}
