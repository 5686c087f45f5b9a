//! Replays the main line of a game in an SGF file.

use super::{Entry, GAME_PROPERTY, Record, edit, sgf_number};
use crate::board::Color;
use crate::game::{AnyGame, Game, GameKind, Setting, Setup};
use crate::sgf::{Collection, NodeId};
use crate::util::{InputError, quote};

/// Some hundred times the longest real game.
const MAX_MAIN_LINE: usize = 100_000;

/// One game of a file, not yet replayed.
pub(crate) struct Source {
    tree: Collection,
    root: NodeId,
}

impl Source {
    /// Reads a file, and chooses its first game.
    pub fn read(bytes: &[u8]) -> Result<Self, InputError> {
        let tree = Collection::read(bytes)?;
        Ok(Self { root: tree.roots[0], tree })
    }

    /// Whether its encoding had to be worked out, so that saving it as UTF-8 could garble it.
    #[cfg(feature = "cli")]
    pub fn is_recoded(&self) -> bool {
        self.tree.is_recoded
    }

    pub fn game_count(&self) -> usize {
        self.tree.roots.len()
    }

    /// Chooses a game by its place in the file, from 1.
    pub fn choose(&mut self, index: usize) -> Result<(), InputError> {
        self.root = *self.tree.roots.get(index.wrapping_sub(1)).ok_or_else(|| {
            InputError::new(format!("there is no game {index}"))
                .remedy(format!("choose from 1 to {}", self.game_count()))
        })?;
        Ok(())
    }

    pub fn kind(&self) -> Result<GameKind, InputError> {
        let root = &self.tree[self.root];
        let Some(number) = root.get("GM").filter(|number| !number.text().trim().is_empty()) else {
            return Ok(GameKind::Go);
        };
        let is_it = |kind: &GameKind| match sgf_number(*kind) {
            0 => root.text(GAME_PROPERTY).is_some_and(|name| name == kind.name()),
            known => number.text().trim().parse() == Ok(known),
        };
        GameKind::ALL.iter().copied().find(is_it).ok_or_else(|| {
            let error =
                self.tree.error(number, "this is a record of a game that gomaze does not know");
            error.remedy(format!("it plays {}", GameKind::NAMES.join(", ")))
        })
    }

    /// Replays the chosen game, for playing on or saving again.
    pub fn record(&self) -> Result<Record, InputError> {
        Ok(Record { tree: self.tree.clone(), ..self.replay()? })
    }

    /// Replays the chosen game, for reading only: the record holds none of the file's tree.
    pub fn replay(&self) -> Result<Record, InputError> {
        let (tree, start) = (&self.tree, self.start()?);
        let size = start.board_size();
        let mut record = Record {
            loaded_result: tree[self.root].text("RE"),
            ..Record::at_start(start, self.root)
        };
        for (count, node) in tree.main_line(self.root).enumerate() {
            if count == MAX_MAIN_LINE {
                return Err(InputError::new(format!(
                    "the main line is longer than the limit of {count} nodes"
                )));
            }
            let edits = tree.setup(node, size)?;
            edit(&mut record.current, &edits);
            record.current.set_to_play(self.turn_at(node, &record));
            match record.entries.last_mut() {
                Some(entry) => entry.edits.extend(edits),
                None => record.start = record.current.clone(),
            }
            for &color in Color::ALL {
                self.replay_moves(node, color, &mut record)?;
            }
            *record
                .entries
                .last_mut()
                .map_or(&mut record.start_node, |entry| &mut entry.last_node) = node;
        }
        Ok(record)
    }

    fn replay_moves(
        &self,
        node: NodeId,
        color: Color,
        record: &mut Record,
    ) -> Result<(), InputError> {
        let Some(property) = self.tree[node].get(color.letter()) else { return Ok(()) };
        for value in &property.values {
            let game = &mut record.current;
            game.resume();
            game.set_to_play(color);
            let mv = game.read_sgf_move(value).map_err(|why| {
                let error =
                    self.tree.error(property, format!("move {}: {why}", record.entries.len() + 1));
                error.remedy("mend or remove the move in an editor")
            })?;
            let name = game.move_name(mv);
            game.play(mv);
            record.entries.push(Entry {
                color,
                mv,
                name,
                thinking: None,
                edits: Vec::new(),
                last_node: node,
                is_ours: false,
            });
        }
        Ok(())
    }

    /// Whose turn it is once a node's setup is done.
    fn turn_at(&self, node: NodeId, record: &Record) -> Color {
        let handicap =
            self.tree[self.root].text("HA").and_then(|stones| stones.trim().parse::<u32>().ok());
        let places_handicap =
            handicap >= Some(2) && record.entries.is_empty() && self.tree[node].get("AB").is_some();
        match self.tree[node].text("PL").map(|side| side.trim().to_uppercase()).as_deref() {
            Some("B" | "1") => Color::Black,
            Some("W" | "2") => Color::White,
            _ if places_handicap => Color::White,
            _ => record.current.to_play(),
        }
    }

    fn start(&self) -> Result<AnyGame, InputError> {
        let (tree, root) = (&self.tree, &self.tree[self.root]);
        let size = tree.size(self.root)?;
        let (kind, side) = (self.kind()?, size.map_or(19, |size| size.height as u8));
        let mut setup = Setup { size: Some(side), ..Setup::default() };
        if kind.has(Setting::Komi) {
            setup.komi = Some(root.get("KM").map_or(Ok(0.0), |komi| {
                let cause = format!("{} is not a komi", quote(&komi.text()));
                read_komi(&komi.text())
                    .ok_or_else(|| tree.error(komi, cause).remedy("write a number, as in KM[6.5]"))
            })?);
        }
        let at_size = |cause: String| {
            root.get("SZ").map_or(InputError::new(&cause), |size| tree.error(size, &cause))
        };
        let game = kind.start(&setup).map_err(|why| at_size(why.to_string()))?;
        match size {
            Some(size) if size != game.board_size() => {
                Err(at_size(format!("gomaze does not play {kind} on a {size} board")))
            }
            _ => Ok(game),
        }
    }
}

fn read_komi(text: &str) -> Option<f64> {
    let text = text.trim().replace(',', ".");
    if ["", "?", "none", "null"].contains(&text.to_lowercase().as_str()) {
        return Some(0.0);
    }
    let number = text.split(|c: char| !c.is_ascii_digit() && !"+-.".contains(c)).next()?;
    let komi: f64 = number.parse().ok()?;
    // Fox writes hundredths; for Chinese rules, hundredths of a stone, which is two points.
    let is_fox = !number.contains('.') && komi >= 200.0 && komi % 25.0 == 0.0;
    let komi = if !is_fox {
        komi
    } else if komi % 50.0 == 0.0 {
        komi / 100.0
    } else {
        komi / 50.0
    };
    (komi.abs() <= crate::game::go::MAX_KOMI).then_some(komi)
}
