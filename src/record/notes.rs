//! What a record says beside its moves: players, comments, territory and the result.

use super::{GameResult, Record};
use crate::board::{Color, Point};
use crate::game::Stones;
use crate::sgf::{self, NodeId};

const TERRITORY: [(&str, Color); 2] = [("TB", Color::Black), ("TW", Color::White)];
const PLAYERS: [&str; 2] = ["PB", "PW"];

impl Record {
    /// Marks each side's territory, dead stones included, on the last move.
    pub(crate) fn mark_territory(&mut self, owners: &Stones) {
        let (node, stones) = (self.last_node(), self.current.stones());
        for (property, color) in TERRITORY {
            let owned = owners
                .iter()
                .filter(|&(point, &owner)| owner == Some(color) && stones[point] != owner);
            self.tree[node].set_all(property, owned.map(|(point, _)| sgf::point_name(point)));
        }
    }

    /// The stones inside the other side's marked territory; `None` if none is marked.
    pub(crate) fn marked_dead(&self) -> Option<Vec<Point>> {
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
    pub(crate) fn recorded_result(&self) -> Option<&str> {
        self.loaded_result.as_deref().filter(|result| !["", "?"].contains(&result.trim()))
    }

    /// The name of a side's player.
    pub fn player(&self, color: Color) -> Option<String> {
        self.tree[self.root].text(PLAYERS[color.index()])
    }

    /// Names the players, unless the record has names for them.
    pub(crate) fn name_players(&mut self, names: [String; 2]) {
        for (property, name) in PLAYERS.into_iter().zip(names) {
            if self.tree[self.root].get(property).is_none() {
                self.tree[self.root].set(property, name);
            }
        }
    }

    /// Adds a line to the comment on the last move.
    pub(crate) fn comment(&mut self, text: &str) {
        self.comment_on(self.last_node(), text);
    }

    fn comment_on(&mut self, node: NodeId, text: &str) {
        let earlier = self.tree[node].text("C").map(|earlier| earlier + "\n").unwrap_or_default();
        self.tree[node].set("C", earlier + text);
    }

    pub(super) fn set_result(&mut self, declared: Option<GameResult>) {
        self.declared = declared;
        match self.result() {
            _ if self.loaded_result.is_some() => {}
            Some(result) => self.tree[self.root].set("RE", result),
            None => self.tree[self.root].remove("RE"),
        }
    }

    /// Moves the file's result into a comment at the end of the line that it belongs to.
    pub(super) fn retire_loaded_result(&mut self) {
        let result = self.recorded_result().map(str::to_owned);
        self.loaded_result = None;
        if let Some(result) = result {
            let end = self.tree.main_line(self.root).last().unwrap_or(self.root);
            self.comment_on(end, &format!("The recorded result here was {result}."));
        }
    }
}
