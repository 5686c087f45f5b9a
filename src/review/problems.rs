//! A review's mistakes as a collection of problems, to be played again.

use super::analysis::min_noise;
use super::{Mistake, Report};
use crate::board::{Color, Grid};
use crate::game::{AnyGame, Game};
use crate::player::Player;
use crate::record::{Record, TOLERANCE_PROPERTY};
use crate::render::notes;
use crate::sgf::{Collection, NodeId, point_name};

/// However much a mistake cost, a move that loses this share of it is about as good as the best.
const MIN_TOLERATED_SHARE: f64 = 0.125;
/// A move that loses more than this share of the mistake's cost has not mended it.
const MAX_TOLERATED_SHARE: f64 = 0.5;

/// The side that a person played, if gomaze saved the record of a game against an engine.
pub(crate) fn persons_side(record: &Record) -> Option<Color> {
    let is_person = |color| record.player(color) == Some(Player::human().short_name());
    let is_only_person = |&color: &Color| is_person(color) && !is_person(color.opponent());
    Color::ALL.iter().copied().find(is_only_person)
}

impl Report<'_> {
    /// An SGF collection with a problem for each of the report's mistakes. The game must be Go.
    pub fn problems(&self) -> String {
        let mut collection = Collection::default();
        for mistake in &self.mistakes {
            self.add_problem(&mut collection, mistake);
        }
        collection.to_string()
    }

    /// The first of [`Self::problems`], or `None` if there are no mistakes.
    pub fn first_problem(&self) -> Option<Record> {
        Record::from_sgf(self.problems().as_bytes(), 1).ok()
    }

    fn add_problem(&self, collection: &mut Collection, mistake: &Mistake) {
        let reviewed = &mistake.first;
        let index = reviewed.number - 1;
        let game = self.record.position(index);
        let side = reviewed.color.title();
        let root = collection.add(None);
        let node = &mut collection[root];
        node.set("FF", 4);
        node.set("GM", 1);
        node.set("SZ", game.board_size().width);
        node.set_all("KM", game.komi_if_any().map(|komi| format!("{komi:?}")));
        node.set_all(
            "RU",
            game.ruleset().map(|rules| rules.record_name().to_owned()),
        );
        let players = notes::pairing(self.record).unwrap_or_else(|| "the game".to_owned());
        node.set("GN", format!("Move {} of {players}", reviewed.number));
        node.set("PL", reviewed.color.letter());
        node.set_stones(&Grid::filled(game.board_size(), None), &game.stones());
        node.set(
            TOLERANCE_PROPERTY,
            format!("{:.1}", self.tolerance(mistake)),
        );
        let last = index
            .checked_sub(1)
            .map(|last| &self.record.entries()[last]);
        let last_points = last
            .into_iter()
            .flat_map(|entry| game.points_placed(entry.mv));
        node.set_all("CR", last_points.map(point_name));
        let mut question = format!(
            "{side} to play. The review finds that {}. Find a better move.",
            self.damage(reviewed)
        );
        if node.get("CR").is_some() {
            question += " The circle is on the last move.";
        }

        // Setup stones cannot say that a ko has just been taken, so the problem says it in words.
        let restarted = Record::from_sgf(Record::new(game.clone()).to_sgf().as_bytes(), 1);
        let legal_anew = restarted
            .map(|record| record.game().moves())
            .unwrap_or_default();
        let barred: Vec<_> = legal_anew
            .into_iter()
            .filter(|&mv| game.check_move(mv).is_err())
            .collect();
        for &mv in &barred {
            question += &format!(" The ko at {} cannot be retaken yet.", game.move_name(mv));
        }
        node.set("C", question);

        // Each new variation goes in front of the others, so the answer is added last.
        for mv in barred {
            let node = collection.add(Some(root));
            collection[node].set(reviewed.color.letter(), game.write_sgf_move(mv));
            collection[node].set("BM", 1);
            collection[node].set("C", "Wrong. That retakes the ko too soon.");
        }
        let reasons = reviewed
            .reasons
            .iter()
            .map(|reason| format!(" {}", reason.text));
        let why = format!(
            "Wrong. That is the move of the game.{}",
            reasons.collect::<String>()
        );
        add_line(
            collection,
            root,
            &game,
            &reviewed.punished_line(),
            ("BM", &why),
        );
        add_line(
            collection,
            root,
            &game,
            reviewed.better_line(),
            ("TE", "Correct."),
        );
    }

    /// How much a move may lose, and still be about as good as the best.
    fn tolerance(&self, mistake: &Mistake) -> f64 {
        let cost = mistake.first.cost();
        let points = self
            .review
            .noise
            .clamp(MIN_TOLERATED_SHARE * cost, MAX_TOLERATED_SHARE * cost);
        // The trainer judges in points, whatever the engine of the review counted in.
        mistake
            .first
            .points_lost
            .map_or(min_noise(self.record.game()), |_| points)
    }
}

/// The mark goes on the first move, and the comment on the last, where other programs look for it.
fn add_line(
    collection: &mut Collection,
    root: NodeId,
    start: &AnyGame,
    line: &[String],
    (mark, comment): (&str, &str),
) {
    let mut game = start.clone();
    let mut node = root;
    for name in line {
        let Ok(mv) = game.parse_move(name) else { break };
        let is_first = node == root;
        node = collection.add(Some(node));
        collection[node].set(game.to_play().letter(), game.write_sgf_move(mv));
        if is_first {
            collection[node].set(mark, 1);
        }
        game.play(mv);
    }
    if node != root {
        collection[node].set("C", comment);
    }
}
