//! A record as a problem (tsumego): whether it is one, and what its file says of each answer.

use super::Record;
use super::read::{Source, stated_handicap};
use crate::board::{Color, Region};
use crate::game::{AnyGame, AnyMove, Game};
use crate::sgf::{Node, NodeId};
use crate::util::InputError;

/// A private property of a problem that was made from a mistake in a game. The whole board is then
/// in question, and this holds the points that a move may lose and still be right.
pub(crate) const TOLERANCE_PROPERTY: &str = "XL";

const RIGHT_WORDS: [&str; 6] = ["correct", "success", "solved", "正解", "正确", "정답"];
const WRONG_WORDS: [&str; 11] = [
    "wrong",
    "incorrect",
    "failure",
    "fails",
    "不正解",
    "不正确",
    "失败",
    "失敗",
    "错误",
    "실패",
    "오답",
];
/// From this length, moves that are played with komi and are not marked as right are a game.
const MIN_MOVES_IN_A_GAME: usize = 20;
/// A longer clause discusses the position, as in "the correct move is at A".
const MAX_WORDS_IN_A_VERDICT: usize = 3;

/// What the author of a problem says of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Annotation {
    Right,
    Wrong,
}

/// A move that a problem's file lists for the side that solves it.
#[derive(Clone, Debug)]
pub(crate) struct ListedMove {
    pub mv: AnyMove,
    pub annotation: Option<Annotation>,
    /// The moves that follow it. For a right move, they lead to the mark that says so.
    pub line: Vec<AnyMove>,
}

impl ListedMove {
    /// The first move that is marked as right, or else the first that is not marked as wrong.
    pub fn answer(listed: &[Self]) -> Option<&Self> {
        let first = |annotation| listed.iter().find(|one| one.annotation == annotation);
        first(Some(Annotation::Right)).or_else(|| first(None))
    }
}

impl Record {
    /// Whether the record is a problem: its start is a question, and any moves are answers.
    pub fn is_problem(&self) -> bool {
        self.is_problem
    }

    /// See [`TOLERANCE_PROPERTY`].
    pub(crate) fn tolerance(&self) -> Option<f64> {
        let points: f64 = self.tree[self.root]
            .text(TOLERANCE_PROPERTY)?
            .parse()
            .ok()?;
        (points >= 0.0 && self.start.ends_by_agreement()).then_some(points)
    }

    /// Makes a problem that has no answers an ordinary position, for players to go on from.
    pub(crate) fn take_bare_position_as_game(&mut self) {
        if !self.has_loaded_moves {
            self.is_problem = false;
            self.is_main_line_protected = false;
        }
    }

    /// Whether the position after so many moves is one at which a problem has answers.
    pub(crate) fn is_question(&self, moves: usize) -> bool {
        let is_ours = |entry: &super::Entry| entry.is_ours;
        self.is_problem
            && !self.entries[..moves].iter().any(is_ours)
            && !self.variations(moves).is_empty()
    }

    /// Another game of the same file, by its number from 1.
    pub(crate) fn game_of_same_file(&self, number: usize) -> Result<Self, InputError> {
        let mut source = Source {
            tree: self.tree.clone(),
            root: self.root,
        };
        source.choose(number)?;
        source.record()
    }

    /// The part of the board that a problem is about, unless that is all of it.
    pub(crate) fn implied_region(&self) -> Option<Region> {
        let is_local = self.is_problem && self.tolerance().is_none();
        let stones = is_local.then(|| self.start.stones())?;
        let size = self.start.board_size();
        let set_up = stones
            .iter()
            .filter(|(_, stone)| stone.is_some())
            .map(|(point, _)| point);
        let answers = self
            .variations(0)
            .into_iter()
            .filter_map(|variation| variation.first)
            .flat_map(|(_, mv)| self.start.points_placed(mv));
        let region = Region::round(set_up.chain(answers))?.widened(size);
        size.points()
            .any(|point| !region.contains(point))
            .then_some(region)
    }

    /// The moves that the file lists for the side to play after so many moves, in its order.
    pub(crate) fn listed_moves(&self, moves: usize) -> Vec<ListedMove> {
        let position = self.position(moves);
        let solver = position.to_play();
        let listed = self.variations(moves).into_iter().filter_map(|variation| {
            let (annotation, nodes) = self.annotated_line(variation.node, solver);
            let mut line = self.playable_moves(&nodes, position.clone()).into_iter();
            Some(ListedMove {
                mv: line.next()?,
                annotation,
                line: line.collect(),
            })
        });
        listed.collect()
    }

    /// Searches the tree under a node depth first. It is right if some line reaches a right mark
    /// before a wrong one, and wrong if every line reaches a wrong mark first. The nodes returned
    /// are those of the first right line, or else of the main line.
    fn annotated_line(&self, first: NodeId, solver: Color) -> (Option<Annotation>, Vec<NodeId>) {
        let mut line = Vec::new();
        let mut frontier = vec![(first, 0)];
        let mut has_unmarked_line = false;
        while let Some((node, depth)) = frontier.pop() {
            line.truncate(depth);
            let children = &self.tree[node].children;
            match annotation(&self.tree[node], solver) {
                Some(Annotation::Right) => {
                    line.extend(self.tree.main_line(node));
                    return (Some(Annotation::Right), line);
                }
                Some(Annotation::Wrong) => continue,
                None => has_unmarked_line |= children.is_empty(),
            }
            line.push(node);
            // Winning against a reply that is marked as a bad move does not make a move right.
            let is_sound = |&&child: &&NodeId| {
                let child = &self.tree[child];
                child.get("BM").is_none() || child.get(solver.opponent().letter()).is_none()
            };
            let sound: Vec<_> = children.iter().filter(is_sound).collect();
            has_unmarked_line |= sound.is_empty();
            frontier.extend(sound.into_iter().rev().map(|&child| (child, depth + 1)));
        }
        let annotation = (!has_unmarked_line).then_some(Annotation::Wrong);
        (annotation, self.tree.main_line(first).collect())
    }

    /// The moves of these nodes, for as long as they are legal and the sides take turns.
    fn playable_moves(&self, nodes: &[NodeId], mut game: AnyGame) -> Vec<AnyMove> {
        let mut moves = Vec::new();
        for node in nodes.iter().map(|&node| &self.tree[node]) {
            if node.get(game.to_play().opponent().letter()).is_some() {
                break;
            }
            let Some(text) = node.text(game.to_play().letter()) else {
                continue;
            };
            let read = game.read_sgf_move(&text).ok();
            let Some(mv) = read.filter(|&mv| game.check_move(mv).is_ok()) else {
                break;
            };
            game.play(mv);
            moves.push(mv);
        }
        moves
    }

    /// A record is taken for a problem if it sets up stones of both sides, and has neither the
    /// names of players nor a result. One that gomaze wrote, or that has komi and as many moves as a
    /// game, must also mark a right answer.
    pub(super) fn looks_like_a_problem(&self) -> bool {
        if self.tolerance().is_some() && !self.listed_moves(0).is_empty() {
            return true;
        }
        let is_set_up = |name| {
            self.start_nodes
                .iter()
                .any(|&node| self.tree[node].get(name).is_some())
        };
        let is_named = |&color: &Color| {
            let name = self.player(color).unwrap_or_default().trim().to_lowercase();
            !["", "?", color.name(), "黑", "黒", "白", "흑", "백"].contains(&name.as_str())
        };
        let is_right = |listed: &ListedMove| listed.annotation == Some(Annotation::Right);
        let has_komi = self.info("KM").is_some() && self.start.komi_if_any() != Some(0.0);
        let may_be_a_game =
            self.is_by_gomaze() || has_komi && self.entries.len() >= MIN_MOVES_IN_A_GAME;
        self.start.ends_by_agreement()
            && is_set_up("AB")
            && is_set_up("AW")
            && !Color::ALL.iter().any(is_named)
            && self.recorded_result().is_none()
            && stated_handicap(&self.tree, self.root).is_none()
            && self.current.final_score().is_none()
            && (!may_be_a_game || self.listed_moves(0).iter().any(is_right))
    }
}

/// What one node says of the solver's line. SGF's `TE` (tesuji) and `BM` (bad move) judge the move
/// in their own node. `WV` is uliGo's mark for a wrong variation.
fn annotation(node: &Node, solver: Color) -> Option<Annotation> {
    let marks_solvers_move = |name| node.get(name).is_some() && node.get(solver.letter()).is_some();
    if node.get("WV").is_some() || marks_solvers_move("BM") {
        Some(Annotation::Wrong)
    } else if marks_solvers_move("TE") {
        Some(Annotation::Right)
    } else {
        let mut texts = ["N", "C"].into_iter().filter_map(|name| node.text(name));
        texts.find_map(|text| annotation_in_comment(&text))
    }
}

/// The first clause of a comment that is a verdict. goproblems.com writes `RIGHT` anywhere in it.
fn annotation_in_comment(text: &str) -> Option<Annotation> {
    let clauses = text.split(|letter: char| !letter.is_alphabetic() && letter != ' ');
    let verdict = |clause: &str| {
        let clause = clause.to_lowercase();
        // 图 and 図 mean "diagram", as in 正解图.
        let words = clause.split([' ', '图', '図', '圖']);
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let has = |known: &[&str]| words.iter().any(|word| known.contains(word));
        let is_denied = has(&["not"]);
        if words.len() > MAX_WORDS_IN_A_VERDICT {
            None
        } else if has(&WRONG_WORDS) {
            (!is_denied).then_some(Annotation::Wrong)
        } else if has(&RIGHT_WORDS) || words == ["right"] || words == ["not", "right"] {
            Some(if is_denied {
                Annotation::Wrong
            } else {
                Annotation::Right
            })
        } else {
            None
        }
    };
    let keyword = text.contains("RIGHT").then_some(Annotation::Right);
    clauses.into_iter().find_map(verdict).or(keyword)
}

#[cfg(test)]
mod tests {
    use super::Annotation::{Right, Wrong};
    use super::*;

    fn read(sgf: &str) -> Record {
        Record::from_sgf(sgf.as_bytes(), 1).unwrap()
    }

    #[test]
    fn a_comment_is_a_verdict_only_if_a_short_clause_says_so() {
        for (comment, expected) in [
            ("Correct", Some(Right)),
            ("Also correct, but slow.", Some(Right)),
            ("White cannot make two eyes nowRIGHT", Some(Right)),
            ("Right!", Some(Right)),
            ("正解图1", Some(Right)),
            ("Incorrect", Some(Wrong)),
            ("Not correct.", Some(Wrong)),
            ("不正解", Some(Wrong)),
            ("失败\n正解是A位", Some(Wrong)),
            ("Wrong. Correct is A.", Some(Wrong)),
            ("The right side", None),
            ("The correct move is at A.", None),
        ] {
            assert_eq!(annotation_in_comment(comment), expected, "{comment}");
        }
    }

    #[test]
    fn a_move_is_marked_by_the_lines_that_follow_it() {
        for (tree, expected) in [
            (";B[aa]TE[1]", Some(Right)),
            (";B[aa]BM[1];W[ba];B[ca]C[Correct]", Some(Wrong)),
            (";B[aa];W[ba]WV[]", Some(Wrong)),
            (";B[aa];W[ba](;B[ca]BM[1])(;B[da]C[RIGHT])", Some(Right)),
            (";B[aa];W[ba](;B[ca])(;B[da]BM[1])", None),
            (";B[aa];W[ba]TE[1]", None),
            (";B[aa];W[ba]BM[1];B[ca]TE[1]", None),
        ] {
            let listed = read(&format!("(;SZ[9]AB[ee]AW[ff]{tree})")).listed_moves(0);
            assert_eq!(listed[0].annotation, expected, "{tree}");
        }
    }

    #[test]
    fn setup_stones_are_a_problem_unless_they_belong_to_a_game() {
        for (rest, expected) in [
            ("", true),
            (";B[aa]", true),
            ("AP[gomaze:0.2.0];B[aa]TE[1]", true),
            ("AP[gomaze:0.2.0]", false),
            ("HA[2]", false),
            ("PB[Ann]", false),
            ("RE[B+R]", false),
        ] {
            let record = read(&format!("(;SZ[9]AB[ee][cc]AW[ff]{rest})"));
            assert_eq!(record.is_problem(), expected, "{rest}");
        }
    }
}
