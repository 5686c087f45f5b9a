//! A game's moves, notes and result, to and from an SGF tree.
//!
//! A record keeps the whole tree that it was read from and only ever adds to it, so comments,
//! variations and other games survive a save.

#[cfg(feature = "pages")]
mod annotate;
mod import;
mod komi;
mod notes;
mod problem;
mod read;
mod replay;
mod result;
#[cfg(test)]
mod tests;
mod variations;

use std::sync::Arc;

#[cfg(feature = "pages")]
pub(crate) use annotate::Remark;
#[cfg(feature = "cli")]
pub(crate) use import::other_format;
#[cfg(feature = "cli")]
pub(crate) use notes::Basis;
pub(crate) use notes::Markup;
pub(crate) use problem::{Annotation, ListedMove, TOLERANCE_PROPERTY};
pub(crate) use read::Source;
pub use result::GameResult;
pub(crate) use variations::Variation;

use crate::agent::{Agent, AgentError, Decision, History, Summary, Thinking, Turn};
use crate::board::{Color, Point};
use crate::game::go::{Rules, opening_handicap};
use crate::game::{AnyGame, AnyMove, Game, GameKind, MoveError, Setup, SetupError};
use crate::sgf::{self, Collection, Node, NodeId};
use crate::util::InputError;

/// Names a game that has no number in SGF's list.
const GAME_PROPERTY: &str = "XG";
const PROGRAM: &str = concat!("gomaze:", env!("CARGO_PKG_VERSION"));

/// The number of a game in `GM`; 0 for one that SGF does not know.
fn sgf_number(kind: GameKind) -> u8 {
    match kind {
        GameKind::Go => 1,
        GameKind::Othello => 2,
        GameKind::TicTacToe | GameKind::Abalone => 0,
    }
}

fn is_by_gomaze(tree: &Collection, root: NodeId) -> bool {
    let program = tree[root].text("AP");
    program.is_some_and(|program| program.starts_with("gomaze:"))
}

/// One move of a game.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub color: Color,
    pub mv: AnyMove,
    pub name: String,
    /// Why an engine chose the move.
    pub thinking: Option<Thinking>,
    /// Stones that the record sets up or removes before the next move.
    edits: Vec<(Point, Option<Color>)>,
    /// The move's node, followed by any nodes without a move that come before the next move.
    nodes: Vec<NodeId>,
    /// Whether the move was played here rather than read from a file. Only then does taking it
    /// back erase it from the tree.
    is_ours: bool,
}

impl Entry {
    fn new(game: &AnyGame, mv: AnyMove, node: NodeId) -> Self {
        Self {
            color: game.to_play(),
            mv,
            name: game.move_name(mv),
            thinking: None,
            edits: Vec::new(),
            nodes: vec![node],
            is_ours: false,
        }
    }

    pub(crate) fn is_ours(&self) -> bool {
        self.is_ours
    }

    /// Whether the record adds or removes stones after this move.
    pub(crate) fn has_edits(&self) -> bool {
        !self.edits.is_empty()
    }

    /// An engine's short evaluation.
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
    /// The tree of the whole file. Its games share one copy until one of them changes.
    tree: Arc<Collection>,
    root: NodeId,
    /// The nodes before the first move.
    start_nodes: Vec<NodeId>,
    may_be_off_the_main_line: bool,
    /// Whether new moves become the last variation instead of the main line.
    is_main_line_protected: bool,
    /// The marks that corrections to a count have replaced, until that count is accepted.
    replaced_marks: Option<notes::Marks>,
    is_problem: bool,
    /// Whether the file had any moves when it was read.
    has_loaded_moves: bool,
    /// The result that the file gave, until a move makes it untrue.
    loaded_result: Option<String>,
    warnings: Vec<String>,
}

impl Record {
    /// A record of a game that begins in this position.
    pub fn new(start: impl Into<AnyGame>) -> Self {
        let mut start = start.into();
        let mut tree = Collection::default();
        let root = tree.add(None);
        let node = &mut tree[root];
        let kind = start.kind();
        let side = start.board_size().height;
        node.set("FF", 4);
        node.set("GM", sgf_number(kind));
        if sgf_number(kind) == 0 {
            node.set(GAME_PROPERTY, kind);
        }
        node.set("AP", PROGRAM);
        node.set("SZ", side);
        let usual = kind.start(&Setup {
            size: Some(side as u8),
            ..Setup::default()
        });
        node.set_stones(
            &usual.expect("a game has this size").stones(),
            &start.stones(),
        );
        if let Some(komi) = start.komi_if_any() {
            // Always with a decimal point, since a bare 375 means 7.5 to some readers.
            node.set("KM", format!("{komi:?}"));
        }
        if let Some(rules) = start.ruleset() {
            node.set("RU", rules.record_name());
        }
        if let handicap @ 2.. = start.handicap() {
            node.set("HA", handicap);
            start.set_handicap(handicap);
        }
        if start.to_play() == Color::White {
            node.set("PL", "W");
        }
        Self::at_start(start, Arc::new(tree), root)
    }

    /// Reads an SGF file in any encoding, and replays the main line of its game with this number,
    /// counted from 1. It reads the other formats that the program does, too: GIB, NGF and UGF for
    /// Go, and GGF, PGN, OBF and transcripts for Othello.
    pub fn from_sgf(bytes: &[u8], number: usize) -> Result<Self, InputError> {
        let mut source = Source::read(bytes)?;
        source.choose(number)?;
        source.record()
    }

    /// A record with no moves.
    fn at_start(start: AnyGame, tree: Arc<Collection>, root: NodeId) -> Self {
        Self {
            current: start.clone(),
            start,
            entries: Vec::new(),
            declared: None,
            tree,
            root,
            start_nodes: vec![root],
            may_be_off_the_main_line: false,
            is_main_line_protected: false,
            replaced_marks: None,
            is_problem: false,
            has_loaded_moves: false,
            loaded_result: None,
            warnings: Vec::new(),
        }
    }

    /// What reading the file had to infer or pass over, a phrase for each thing.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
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
        let Some(next) = self.entries.get(moves) else {
            return self.current.clone();
        };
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
        self.history_to(self.entries.len())
    }

    /// Like [`Record::history`], for the position after the first `moves` moves.
    pub(crate) fn history_to(&self, moves: usize) -> History {
        let entries = &self.entries[..moves];
        let first = entries
            .iter()
            .rposition(|entry| !entry.edits.is_empty())
            .map_or(0, |index| index + 1);
        let moves = entries[first..]
            .iter()
            .map(|entry| (entry.color, entry.mv))
            .collect();
        History {
            start: self.position(first),
            moves,
        }
    }

    /// Plays a move for the side to play, if it is legal.
    pub fn play(&mut self, mv: AnyMove) -> Result<(), MoveError> {
        self.current.check_move(mv)?;
        self.add(mv, None);
        Ok(())
    }

    /// Asks an agent for the next move, and for the reasons in words if it can give any. Unlike
    /// [`Agent::choose`], this also tells it the moves so far.
    ///
    /// ```
    /// use gomaze::agent::Turn;
    /// use gomaze::game::go::Go;
    /// use gomaze::player::PlayerSpec;
    /// use gomaze::record::Record;
    ///
    /// let record = Record::new(Go::new(9, 7.5)?);
    /// let player: PlayerSpec = "lookahead:area=influence,strategy=mixed".parse()?;
    /// let decision = record.ask(&mut *player.agent(record.game(), 1)?, Turn::default())?;
    /// assert!(decision.thinking.summary().contains("mixed strategy"));
    /// assert!(decision.thinking.best().is_some_and(|best| best.reason().is_some()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn ask(
        &self,
        agent: &mut dyn Agent<AnyGame>,
        turn: Turn<'_, AnyGame>,
    ) -> Result<Decision<AnyMove>, AgentError> {
        let turn = Turn {
            history: Some(&self.history()),
            region: self.implied_region(),
            explains: true,
            ..turn
        };
        agent.choose(&self.current, &turn)
    }

    /// Adds a move that is known to be playable. What followed in a loaded record becomes a variation.
    pub(crate) fn add(&mut self, mv: AnyMove, thinking: Option<Thinking>) {
        self.make_main_line();
        let parent = self.last_node();
        let written = self.sgf_text_of(mv);
        let node = Arc::make_mut(&mut self.tree).add(Some(parent));
        if self.is_main_line_protected {
            // The tree puts a new node first among its parent's children.
            self.node(parent).children.rotate_left(1);
        }
        let entry = Entry {
            thinking,
            is_ours: true,
            ..Entry::new(&self.current, mv, node)
        };
        if let Some(text) = written {
            self.node(node).set(entry.color.letter(), text);
        }
        if let Some(Thinking { summary, .. }) = &entry.thinking {
            self.node(node).set("C", summary.with_time());
        }
        self.entries.push(entry);
        self.current.play(mv);
        self.settle_handicap();
        self.set_result(None);
    }

    /// The handicap that Black's opening moves give, in a game that begins on an empty board and
    /// does not state one.
    fn handicap_in_moves(&self) -> Option<u16> {
        let is_stated = read::stated_handicap(&self.tree, self.root).is_some();
        if is_stated || self.start.stones().cells().iter().any(Option::is_some) {
            return None;
        }
        let pass = self.start.pass();
        let moves = self.entries.iter();
        let moves = moves.map(|entry| (entry.color, Some(entry.mv) != pass));
        Some(opening_handicap(0, moves))
    }

    /// Brings the handicap up to date, after the moves have changed.
    fn settle_handicap(&mut self) {
        if let Some(stones) = self.handicap_in_moves() {
            self.start.set_handicap(stones);
            self.current.set_handicap(stones);
        }
    }

    /// The text of a move in SGF. A forced pass has none, because the Othello program Edax cannot
    /// read one. If the file wrote its points in SGF's own letters, new moves are written so too.
    fn sgf_text_of(&self, mv: AnyMove) -> Option<String> {
        let first = self.entries.first().and_then(|entry| {
            Some((
                self.tree[entry.nodes[0]].text(entry.color.letter())?,
                self.start.points_placed(entry.mv).pop()?,
            ))
        });
        match self.current.points_placed(mv)[..] {
            [] if self.current.forced_pass().is_some() => None,
            [point] if first.is_some_and(|(text, first)| text == sgf::point_name(first)) => {
                Some(sgf::point_name(point))
            }
            _ => Some(self.current.write_sgf_move(mv)),
        }
    }

    /// Gives a side the move, even out of turn or after the end.
    pub(crate) fn give_turn(&mut self, color: Color) {
        self.reopen();
        self.current.set_to_play(color);
    }

    pub(crate) fn set_komi(&mut self, komi: f64) -> Result<(), SetupError> {
        self.start.try_set_komi(komi)?;
        self.write_komi(komi);
        self.current.try_set_komi(komi)
    }

    fn reads_komi_as(&self, points: f64) -> bool {
        komi::read(&self.tree, self.root).is_ok_and(|komi| komi.points == points)
    }

    /// Writes the komi in points. If it would be read as stones in another program's record, the
    /// record becomes gomaze's.
    fn write_komi(&mut self, points: f64) {
        self.set_info("KM", format!("{points:?}"));
        if !self.reads_komi_as(points) {
            self.node(self.root).set("AP", PROGRAM);
        }
    }

    /// Judges and counts the whole game by these rules, if it has sets of rules.
    pub(crate) fn set_rules(&mut self, rules: Rules) -> Result<(), InputError> {
        if self.start.ruleset().is_none_or(|known| known == rules) {
            return Ok(());
        } else if self.is_by_gomaze() {
            self.set_info("AP", PROGRAM);
        }
        self.set_info("RU", rules.record_name());
        // The rules help to decide the unit of `KM`, but changing them must not change the komi.
        if let Some(points) = self.start.komi_if_any()
            && !self.reads_komi_as(points)
        {
            self.write_komi(points);
        }
        self.replay_again()
    }

    /// Says that the stones that Black began with were no handicap after all.
    pub(crate) fn withdraw_handicap(&mut self) {
        self.node(self.root).remove("HA");
        self.start.set_handicap(0);
        self.current.set_handicap(0);
    }

    /// Goes back to the position after the first `moves` moves. The rest stay in the file's tree, and
    /// become a variation if another move is played.
    pub fn branch(&mut self, moves: usize) {
        self.withdraw_corrections();
        self.current = self.position(moves);
        self.entries.truncate(moves);
        self.settle_handicap();
        self.set_result(None);
    }

    /// Takes back all but the first `moves` moves. Only ones that were played here are erased.
    pub(crate) fn truncate(&mut self, moves: usize) {
        let ours = self
            .entries
            .get(moves)
            .filter(|entry| entry.is_ours)
            .map(|entry| entry.nodes[0]);
        self.branch(moves);
        self.node(self.last_node())
            .children
            .retain(|&child| Some(child) != ours);
    }

    /// Plays a move from a list, after any forced pass that the list leaves out.
    #[cfg(feature = "cli")]
    pub(crate) fn play_named(&mut self, name: &str) -> Result<(), MoveError> {
        if let Some(pass) = self.current.forced_pass() {
            self.play(pass)?;
            if ["pass", "pa", "ps", "--"]
                .iter()
                .any(|word| word.eq_ignore_ascii_case(name))
            {
                return Ok(());
            }
        }
        self.play(self.current.parse_move(name)?)
    }

    /// Lets play go on after two passes.
    pub(crate) fn reopen(&mut self) {
        self.withdraw_corrections();
        self.current.resume();
        self.set_result(None);
    }

    pub(crate) fn declare(&mut self, result: GameResult) {
        self.replaced_marks = None;
        if self.recorded_result_at(self.entries.len()) == Some(&result.to_string()) {
            self.loaded_result = None;
        }
        self.make_main_line();
        self.set_result(Some(result));
    }

    /// How the game ended here. A result that the file only states does not count. A game that
    /// ended with two passes is counted by its territory marks, if it has any.
    pub fn result(&self) -> Option<GameResult> {
        self.declared.or_else(|| {
            let as_it_stands = self.current.final_score()?;
            let lead = self
                .marked_count()
                .map_or(as_it_stands, |count| count.lead());
            Some(GameResult::Counted(lead))
        })
    }

    /// Whether the file that the record was read from held something that [`Record::to_sgf`] lacks.
    #[cfg(feature = "cli")]
    pub(crate) fn is_lossy(&self) -> bool {
        self.tree.is_lossy
    }

    /// The whole file as SGF in UTF-8, with any other games and variations that it had.
    pub fn to_sgf(&self) -> String {
        self.tree.to_string()
    }

    fn last_node(&self) -> NodeId {
        self.nodes_at(self.entries.len())
            .last()
            .copied()
            .unwrap_or(self.root)
    }

    fn node(&mut self, node: NodeId) -> &mut Node {
        &mut Arc::make_mut(&mut self.tree)[node]
    }
}

fn edit(game: &mut AnyGame, edits: &[(Point, Option<Color>)]) {
    if !edits.is_empty() {
        let mut stones = game.stones();
        edits
            .iter()
            .for_each(|&(point, stone)| stones[point] = stone);
        game.set_stones(&stones);
    }
}
