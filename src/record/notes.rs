//! What a record says beside its moves: players, comments, marks, clocks and the result.

use super::{GameResult, Record};
use crate::board::{Color, Grid, Point};
use crate::game::clock::TimeControl;
use crate::game::{Count, Game};
use crate::sgf::{self, NodeId, Property};
use crate::util::round_to;

const TERRITORY: [(&str, Color); 2] = [("TB", Color::Black), ("TW", Color::White)];
/// Our own property, which lists all the dead stones. SGF shows that a stone is dead only by
/// marking its point as the opponent's territory, which it cannot do in a neutral region.
const DEAD_STONES: &str = "XD";
const PLAYERS: [&str; 2] = ["PB", "PW"];
const SHAPES: [(&str, Markup); 4] = [
    ("TR", Markup::Triangle),
    ("SQ", Markup::Square),
    ("CR", Markup::Circle),
    ("MA", Markup::Cross),
];
/// For each side, the properties for its seconds left and for its periods or stones of overtime.
const CLOCKS: [[&str; 2]; 2] = [["BL", "OB"], ["WL", "OW"]];

/// The values of each property that marks a count, as they stood in one node.
#[derive(Clone, Debug)]
pub(super) struct Marks {
    node: NodeId,
    values: [(&'static str, Vec<String>); 3],
}

/// What a commentator drew on a point.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Markup {
    Triangle,
    Square,
    Circle,
    Cross,
    Label(String),
}

/// How a count knows which stones are dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Basis {
    /// The record marks them.
    Marks,
    /// They are estimated.
    Estimate,
    /// None is dead: the board is counted as it stands.
    Board,
}

impl Record {
    /// Marks each side's territory and the dead stones on the last move, so that
    /// [`Record::marked_count`] gives this count again.
    pub(crate) fn mark_count(&mut self, count: &Count) {
        let node = self.last_node();
        let stones = self.current.stones();
        for (property, color) in TERRITORY {
            let owned = count
                .owners
                .iter()
                .filter(|&(point, &owner)| owner == Some(color) && stones[point] != owner);
            self.node(node)
                .set_all(property, owned.map(|(point, _)| sgf::point_name(point)));
        }

        let is_in_opponents_territory =
            |&point: &Point| count.owners[point] == stones[point].map(Color::opponent);
        let has_territory = TERRITORY
            .iter()
            .any(|(name, _)| self.tree[node].get(name).is_some());
        let has_stones = stones.cells().iter().any(Option::is_some);
        if !count.dead.iter().all(is_in_opponents_territory) {
            let dead = count.dead.iter().map(|&point| sgf::point_name(point));
            self.node(node).set_all(DEAD_STONES, dead);
        } else if has_stones && !has_territory {
            // With no mark at all, a reader would estimate the dead stones again.
            self.node(node).set(DEAD_STONES, "");
        } else {
            self.node(node).remove(DEAD_STONES);
        }
    }

    /// Marks a count that the players have corrected but not yet accepted.
    pub(crate) fn mark_correction(&mut self, count: &Count) {
        if self.replaced_marks.is_none() {
            let node = self.last_node();
            let values = [TERRITORY[0].0, TERRITORY[1].0, DEAD_STONES].map(|name| {
                let property = self.tree[node].get(name);
                (
                    name,
                    property.map_or(Vec::new(), |property| property.values.clone()),
                )
            });
            self.replaced_marks = Some(Marks { node, values });
        }
        self.mark_count(count);
    }

    /// Puts back the marks from before the corrections, because the count was turned down.
    pub(super) fn withdraw_corrections(&mut self) {
        if let Some(Marks { node, values }) = self.replaced_marks.take() {
            for (name, values) in values {
                self.node(node).set_all(name, values);
            }
        }
    }

    /// The count by the last territory marks since a stone was played; `None` if there are none.
    pub(crate) fn marked_count(&self) -> Option<Count> {
        let last_stone = self
            .entries
            .iter()
            .rposition(|entry| Some(entry.mv) != self.current.pass());
        let nodes = (last_stone.map_or(0, |index| index + 1)..=self.entries.len())
            .flat_map(|moves| self.nodes_at(moves));
        let is_marked = |node: &&NodeId| {
            let mut names = TERRITORY.iter().map(|&(name, _)| name).chain([DEAD_STONES]);
            names.any(|name| self.tree[**node].get(name).is_some())
        };
        let &node = nodes.rev().find(is_marked)?;
        let size = self.current.board_size();
        if let Some(property) = self.tree[node].get(DEAD_STONES) {
            let listed = self.tree.points(property, size).ok()?;
            let stones = self.current.stones();
            let is_dead = |point: &Point| stones[*point].is_some() && listed.contains(point);
            return Some(self.current.count(size.points().filter(is_dead).collect()));
        }
        let mut marks = Grid::filled(size, None);
        for (name, color) in TERRITORY {
            let Some(property) = self.tree[node].get(name) else {
                continue;
            };
            self.tree
                .points(property, marks.size())
                .ok()?
                .into_iter()
                .for_each(|point| marks[point] = Some(color));
        }
        marks
            .cells()
            .iter()
            .any(Option::is_some)
            .then(|| self.current.count_marked(&marks))
    }

    /// The final count, and how it knows the dead stones; `None` if it was not played to a count.
    pub(crate) fn final_count(&self) -> Option<(Count, Basis)> {
        let game = &self.current;
        let says_counted = self.recorded_result().is_some_and(|result| {
            let is_lead =
                |(_, lead): (_, &str)| lead.trim().starts_with(|c: char| c.is_ascii_digit());
            result.split_once('+').is_some_and(is_lead)
                || ["0", "draw", "jigo"].contains(&result.trim().to_lowercase().as_str())
        });
        if !game.ends_by_agreement() {
            game.final_score()
                .map(|_| (game.count(Vec::new()), Basis::Board))
        } else if let Some(count) = self.marked_count() {
            Some((count, Basis::Marks))
        } else if game.final_score().is_none() && !says_counted {
            None
        } else if self.is_by_gomaze() && says_counted && !game.leaves_dead_stones() {
            // If gomaze had taken any stone for dead, it would have marked the territory.
            Some((game.count(Vec::new()), Basis::Board))
        } else {
            Some((game.count(game.likely_dead()), Basis::Estimate))
        }
    }

    pub(crate) fn is_by_gomaze(&self) -> bool {
        super::is_by_gomaze(&self.tree, self.root)
    }

    /// The result that the file gave, if no move has been played since.
    pub fn recorded_result(&self) -> Option<&str> {
        self.loaded_result
            .as_deref()
            .filter(|result| !["", "?"].contains(&result.trim()))
    }

    /// The result that the file gave, if the main line ends after the first `moves` moves.
    pub(crate) fn recorded_result_at(&self, moves: usize) -> Option<&str> {
        self.recorded_result().filter(|_| {
            moves == self.entries.len()
                && self.tree.main_line(self.root).last() == Some(self.last_node())
        })
    }

    /// What the record says of the whole game under one of SGF's names, such as `EV` or `DT`.
    pub(crate) fn info(&self, name: &str) -> Option<String> {
        self.tree
            .game_info(self.root, name)
            .map(Property::text)
            .filter(|text| !["", "?"].contains(&text.trim()))
    }

    /// The name of a side's player, if the record gives one.
    ///
    /// ```
    /// use gomaze::board::Color;
    /// use gomaze::record::Record;
    ///
    /// let record = Record::from_sgf(b"(;SZ[9]PB[Ann];B[ee])", 1)?;
    /// assert_eq!(record.player(Color::Black).as_deref(), Some("Ann"));
    /// assert_eq!(record.player(Color::White), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn player(&self, color: Color) -> Option<String> {
        self.tree
            .game_info(self.root, PLAYERS[color.index()])
            .map(Property::text)
    }

    pub(crate) fn rank(&self, color: Color) -> Option<String> {
        self.info(["BR", "WR"][color.index()])
    }

    /// The time control that the record says the game was played under.
    pub(crate) fn time_control(&self) -> Option<TimeControl> {
        TimeControl::from_record(&self.info("TM")?, &self.info("OT").unwrap_or_default())
    }

    /// The number of this game in its file, from 1, and how many games the file has.
    pub(crate) fn place_in_file(&self) -> (usize, usize) {
        let roots = &self.tree.roots;
        (
            1 + roots.iter().take_while(|&&root| root != self.root).count(),
            roots.len(),
        )
    }

    /// Names the players, unless the record has names for them or is a problem.
    pub(crate) fn name_players(&mut self, names: [String; 2]) {
        for (&color, name) in Color::ALL.iter().zip(names) {
            if self.player(color).is_none() && !self.is_problem {
                self.set_info(PLAYERS[color.index()], name);
            }
        }
    }

    /// Sets a property of the whole game, in the node that already has it, if one does.
    pub(super) fn set_info(&mut self, name: &str, value: impl ToString) {
        self.node(self.tree.game_info_node(self.root, name))
            .set(name, value);
    }

    /// The file's comments on the position after the first `moves` moves of the main line.
    ///
    /// With 0 moves, they are the comments before the first move. If the file gives the position a
    /// name (SGF's `N`), that comes before its comment. Past the last move the list is empty.
    ///
    /// ```
    /// use gomaze::record::Record;
    ///
    /// let record = Record::from_sgf(b"(;SZ[9]C[A short game.];B[ee]C[The centre.];W[cc])", 1)?;
    /// assert_eq!(record.comments(0), ["A short game."]);
    /// assert_eq!(record.comments(1), ["The centre."]);
    /// assert!(record.comments(2).is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn comments(&self, moves: usize) -> Vec<String> {
        if moves > self.entries.len() {
            return Vec::new();
        }
        let is_ours = moves
            .checked_sub(1)
            .is_some_and(|index| self.entries[index].is_ours);
        let nodes = self
            .nodes_at(moves)
            .iter()
            .filter(|_| !is_ours)
            .map(|&node| &self.tree[node]);
        nodes
            .flat_map(|node| ["N", "C"].map(|name| node.text(name)))
            .flatten()
            .filter(|text| !text.trim().is_empty())
            .collect()
    }

    /// What the file draws on the position after the first `moves` moves.
    pub(crate) fn markup(&self, moves: usize) -> Vec<(Point, Markup)> {
        let size = self.start.board_size();
        let mut markup = Vec::new();
        for node in self.nodes_at(moves).iter().map(|&node| &self.tree[node]) {
            for (name, shape) in SHAPES {
                let points = node
                    .get(name)
                    .and_then(|property| self.tree.points(property, size).ok());
                markup.extend(
                    points
                        .into_iter()
                        .flatten()
                        .map(|point| (point, shape.clone())),
                );
            }
            for label in node.get("LB").into_iter().flat_map(Property::texts) {
                let (point, text) = label.split_once(':').unwrap_or_default();
                markup.extend(
                    sgf::read_point(point, size)
                        .ok()
                        .map(|point| (point, Markup::Label(text.to_owned()))),
                );
            }
        }
        markup
    }

    /// Adds a line to the comment on the last move.
    pub(crate) fn comment(&mut self, text: &str) {
        self.comment_on(self.last_node(), text);
    }

    pub(super) fn comment_on(&mut self, node: NodeId, text: &str) {
        let earlier = self.tree[node]
            .text("C")
            .map(|earlier| earlier + "\n")
            .unwrap_or_default();
        self.node(node).set("C", earlier + text);
    }

    /// Writes the time control: the main time in seconds, and the overtime in words.
    pub(crate) fn set_time_control(&mut self, control: TimeControl) {
        let (main, overtime) = control.for_record();
        self.set_info("TM", main);
        let node = self.tree.game_info_node(self.root, "OT");
        self.node(node).set_all("OT", overtime);
    }

    /// Notes on the last move what is left on its player's clock.
    pub(crate) fn note_time_left(&mut self, seconds: f64, overtime: Option<u32>) {
        if let Some(entry) = self.entries.last() {
            let [time, count] = CLOCKS[entry.color.index()];
            let node = self.last_node();
            self.node(node).set(time, round_to(seconds, 3));
            self.node(node)
                .set_all(count, overtime.map(|count| count.to_string()));
        }
    }

    /// The seconds and the overtime that a side had left when its clock was last noted.
    pub(crate) fn time_left(&self, color: Color) -> Option<(f64, Option<u32>)> {
        let [time, count] = CLOCKS[color.index()];
        self.entries.iter().rev().find_map(|entry| {
            let node = &self.tree[entry.nodes[0]];
            let seconds = node
                .text(time)?
                .trim()
                .parse()
                .ok()
                .filter(|seconds: &f64| seconds.is_finite())?;
            Some((
                seconds,
                node.text(count).and_then(|count| count.trim().parse().ok()),
            ))
        })
    }

    pub(super) fn set_result(&mut self, declared: Option<GameResult>) {
        self.declared = declared;
        // A problem with a result would be read as a game.
        match self.result().filter(|_| !self.is_main_line_protected) {
            Some(result) if self.loaded_result.is_none() => self.set_info("RE", result),
            _ => self.withhold_result(),
        }
    }

    /// Leaves `RE` out, unless the file came with one.
    pub(crate) fn withhold_result(&mut self) {
        if self.loaded_result.is_none() {
            self.node(self.tree.game_info_node(self.root, "RE"))
                .remove("RE");
        }
    }

    /// Moves the file's result into a comment at the end of the line that it belongs to.
    pub(super) fn move_loaded_result_to_comment(&mut self) {
        let result = self.recorded_result().map(str::to_owned);
        self.loaded_result = None;
        if let Some(result) = result {
            let end = self.tree.main_line(self.root).last().unwrap_or(self.root);
            self.comment_on(end, &format!("The recorded result here was {result}."));
        }
    }
}
