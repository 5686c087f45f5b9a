//! A game's moves, notes and result, to and from an SGF tree.
//!
//! A record keeps the whole tree that it was read from and only ever adds to it, so comments,
//! variations and other games survive a save.

mod read;
mod result;
#[cfg(test)]
mod tests;

pub(crate) use read::Source;
pub(crate) use result::GameResult;

use crate::agent::{History, Summary, Thinking};
use crate::board::{Color, Point};
use crate::game::{GameKind, Playable, Setup, SetupError, Stones};
use crate::sgf::{self, Collection, NodeId};

/// Names a game that has no number in SGF's list.
const GAME_PROPERTY: &str = "XG";

const TERRITORY: [(&str, Color); 2] = [("TB", Color::Black), ("TW", Color::White)];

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

    /// Marks each side's territory, dead stones included, on the last move.
    pub fn mark_territory(&mut self, owners: &Stones) {
        let (node, stones) = (self.last_node(), self.current.stones());
        for (property, color) in TERRITORY {
            let owned = owners
                .iter()
                .filter(|&(point, &owner)| owner == Some(color) && stones[point] != owner);
            self.tree[node].set_all(property, owned.map(|(point, _)| sgf::point_name(point)));
        }
    }

    /// The stones inside the other side's marked territory; `None` if none is marked.
    pub fn marked_dead(&self) -> Option<Vec<Point>> {
        let (node, stones, mut dead) =
            (&self.tree[self.last_node()], self.current.stones(), None::<Vec<Point>>);
        for (marks, color) in
            TERRITORY.into_iter().filter_map(|(property, color)| Some((node.get(property)?, color)))
        {
            let points = self.tree.points(marks, stones.size()).ok()?;
            dead.get_or_insert_default().extend(
                points.into_iter().filter(|&point| stones[point] == Some(color.opponent())),
            );
        }
        dead
    }

    /// The result that the file gave, if no move has been played since.
    pub fn recorded_result(&self) -> Option<&str> {
        self.loaded_result.as_deref().filter(|result| !["", "?"].contains(&result.trim()))
    }

    /// The name of a side's player.
    pub fn player(&self, color: Color) -> Option<String> {
        self.tree[self.root].text(["PB", "PW"][color.index()])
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

    /// Names the players, unless the record has names for them.
    pub fn name_players(&mut self, names: [String; 2]) {
        for (property, name) in ["PB", "PW"].into_iter().zip(names) {
            if self.tree[self.root].get(property).is_none() {
                self.tree[self.root].set(property, name);
            }
        }
    }

    /// Adds a line to the comment on the last move.
    pub fn comment(&mut self, text: &str) {
        self.comment_on(self.last_node(), text);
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

    fn comment_on(&mut self, node: NodeId, text: &str) {
        let earlier = self.tree[node].text("C").map(|earlier| earlier + "\n").unwrap_or_default();
        self.tree[node].set("C", earlier + text);
    }

    fn set_result(&mut self, declared: Option<GameResult>) {
        self.declared = declared;
        match self.result() {
            _ if self.loaded_result.is_some() => {}
            Some(result) => self.tree[self.root].set("RE", result),
            None => self.tree[self.root].remove("RE"),
        }
    }

    /// Moves the file's result into a comment at the end of the line that it belongs to.
    fn retire_loaded_result(&mut self) {
        let result = self.recorded_result().map(str::to_owned);
        self.loaded_result = None;
        if let Some(result) = result {
            let end = self.tree.main_line(self.root).last().unwrap_or(self.root);
            self.comment_on(end, &format!("The recorded result here was {result}."));
        }
    }
}

fn edit<G: Playable>(game: &mut G, edits: &[(Point, Option<Color>)]) {
    if !edits.is_empty() {
        let mut stones = game.stones();
        edits.iter().for_each(|&(point, stone)| stones[point] = stone);
        game.set_stones(&stones);
    }
}
