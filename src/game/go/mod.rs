//! Go on boards from 2×2 to 19×19, under any of four sets of [`Rules`].

mod area;
mod board;
mod counting;
mod criteria;
pub(crate) mod effects;
pub(crate) mod ending;
mod handicap;
mod influence;
mod life;
mod notation;
mod rules;
mod scoring;
mod setup;
pub(crate) mod tactics;
#[cfg(test)]
pub(crate) mod tests;
mod vertex;

pub(crate) use area::AreaMap;
pub(crate) use board::{Board, Cell, Chain};
pub(crate) use handicap::opening_handicap;
pub(crate) use influence::Influence;
pub use rules::Rules;
pub(crate) use vertex::{NONE, PerVertex, Surroundings, Vertex, count_sides};

use rules::Ko;

use super::{Game, MoveError, SetupError};
use crate::board::{Color, Grid, Point};

pub(crate) const DEFAULT_SIZE: u8 = 9;
pub(crate) const DEFAULT_KOMI: f64 = 7.5;
pub(crate) const MAX_KOMI: f64 = 1000.0;

/// A move in Go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Puts a stone on a point.
    Place(Point),
    /// Two in a row end the game.
    Pass,
}

impl Move {
    /// The point of the stone, or `None` for a pass.
    pub(crate) fn point(self) -> Option<Point> {
        match self {
            Self::Place(point) => Some(point),
            Self::Pass => None,
        }
    }
}

/// A game of Go in progress.
#[derive(Debug)]
pub struct Go {
    board: Board,
    to_play: Color,
    komi: f64,
    rules: Rules,
    /// The stones that Black was given.
    handicap: u16,
    /// The passes in a row that led here.
    passes: u8,
    /// The last three moves, the latest first.
    recent: [Vertex; 3],
    /// The stones that each side has taken.
    captures: [u32; 2],
    /// The [situation](Self::situation) of every position so far, this one included.
    seen: Vec<u64>,
}

impl Clone for Go {
    fn clone(&self) -> Self {
        Self {
            board: self.board.clone(),
            seen: self.seen.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.board.clone_from(&source.board);
        self.seen.clone_from(&source.seen);
        Self {
            to_play: self.to_play,
            komi: self.komi,
            rules: self.rules,
            handicap: self.handicap,
            passes: self.passes,
            recent: self.recent,
            captures: self.captures,
            ..
        } = *source;
    }
}

impl Go {
    /// An empty board of `size` × `size` points, with `komi` points given to White.
    pub fn new(size: u8, komi: f64) -> Result<Self, SetupError> {
        if !(2..=19).contains(&size) {
            return Err(SetupError(format!(
                "a Go board is 2 to 19 points wide, not {size}"
            )));
        }
        let mut game = Self::on(Board::new(size.into(), |_| None));
        game.set_komi(komi)?;
        Ok(game)
    }

    /// A game that starts from this board, with Black to play and no komi.
    fn on(board: Board) -> Self {
        Self {
            seen: vec![board.hash()],
            board,
            to_play: Color::Black,
            komi: 0.0,
            rules: Rules::Area,
            handicap: 0,
            passes: 0,
            recent: [NONE; 3],
            captures: [0; 2],
        }
    }

    /// Plays on under these rules, which are [`Rules::Area`] otherwise. No earlier position counts
    /// for superko after this.
    ///
    /// ```
    /// use gomaze::game::{Game, go::{Go, Rules}};
    ///
    /// let mut game = Go::new(3, 0.5)?.with_rules(Rules::Japanese);
    /// for name in ["B2", "pass", "pass"] {
    ///     game.play(game.parse_move(name)?);
    /// }
    /// assert_eq!(game.final_score(), Some(7.5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_rules(mut self, rules: Rules) -> Self {
        self.rules = rules;
        self.seen = vec![self.situation(self.board.hash(), self.to_play)];
        self
    }

    /// The rules that it is played under.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// What superko compares: the stones and, under some rules, the side to play.
    fn situation(&self, stones: u64, to_play: Color) -> u64 {
        if self.rules.ko() == Ko::Situational && to_play == Color::White {
            !stones
        } else {
            stones
        }
    }

    /// The number of points along a side.
    pub fn size(&self) -> u8 {
        self.board.size().width as u8
    }

    /// The points given to White.
    pub fn komi(&self) -> f64 {
        self.komi
    }

    pub(crate) fn set_komi(&mut self, komi: f64) -> Result<(), SetupError> {
        if !(-MAX_KOMI..=MAX_KOMI).contains(&komi) {
            return Err(SetupError(format!(
                "komi runs from -{MAX_KOMI} to {MAX_KOMI}, not {komi}"
            )));
        }
        self.komi = komi;
        Ok(())
    }

    /// The stone on a point, if there is one.
    pub fn stone(&self, point: Point) -> Option<Color> {
        self.board
            .size()
            .contains(point)
            .then(|| self.board.stone(self.board.vertex(point)))?
    }

    /// Black's area minus White's as the board stands, without komi.
    pub fn area_lead(&self) -> i32 {
        let area_map = AreaMap::of(&self.board);
        area_map.area(Color::Black) - area_map.area(Color::White)
    }

    /// The stones that a side has captured.
    pub fn prisoners(&self, color: Color) -> u32 {
        self.captures[color.index()]
    }

    /// Black's lead under the game's rules, with komi, once the stones on these points are taken off
    /// as dead. [`Estimate`](crate::agent::Estimate) can suggest which they are. Points without a
    /// stone are ignored.
    pub fn score_with_dead(&self, dead: &[Point]) -> f64 {
        let is_dead = |point: &Point| dead.contains(point) && self.stone(*point).is_some();
        self.count_without(self.board.size().points().filter(is_dead).collect())
            .lead()
    }

    /// Black's lead as the board stands, with komi.
    pub(crate) fn lead(&self) -> f64 {
        if self.rules.counts_territory() {
            return self.count_without(Vec::new()).lead();
        }
        f64::from(self.area_lead()) - self.head_start()
    }

    /// All the points that White is given: komi, and any points for the handicap.
    pub(crate) fn head_start(&self) -> f64 {
        self.komi + f64::from(self.rules.handicap_points(self.handicap))
    }

    /// The stones that Black has put down less White's, which is how far area and territory differ.
    pub(crate) fn stones_placed_lead(&self) -> i32 {
        let placed = |color: Color| {
            i32::from(self.board.stone_count(color)) + self.prisoners(color.opponent()) as i32
        };
        placed(Color::Black) - placed(Color::White)
    }

    /// What to subtract from Black's lead in area, to get its lead under the rules.
    pub(crate) fn area_head_start(&self) -> f64 {
        self.head_start()
            + if self.rules.counts_territory() {
                self.stones_placed_lead().into()
            } else {
                0.0
            }
    }

    /// The side that each point counts for as the board stands.
    pub(crate) fn owners(&self) -> Grid<Option<Color>> {
        let area_map = AreaMap::of(&self.board);
        Grid::from_fn(self.board.size(), |point| {
            area_map.owner(&self.board, self.board.vertex(point))
        })
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn passes(&self) -> u8 {
        self.passes
    }

    /// The opponent's last stone, if it is still there.
    pub(crate) fn last_vertex(&self) -> Vertex {
        let [last, ..] = self.recent;
        if self.board.stone(last) == Some(self.to_play.opponent()) {
            last
        } else {
            NONE
        }
    }

    /// The last three moves, the latest first.
    pub(crate) fn recent_moves(&self) -> [Vertex; 3] {
        [self.last_vertex(), self.recent[1], self.recent[2]]
    }

    /// The same stones with this side to move, and no last moves to answer.
    pub(crate) fn with_fresh_turn(&self, to_play: Color) -> Self {
        Self {
            to_play,
            recent: [NONE; 3],
            ..self.clone()
        }
    }

    /// The position with these stones taken prisoner, for counting.
    pub(crate) fn without(&self, dead: &[Point]) -> Self {
        let stone = |point| self.stone(point).filter(|_| !dead.contains(&point));
        let mut cleared = Self {
            board: Board::new(self.size().into(), stone),
            ..self.clone()
        };
        for color in dead.iter().filter_map(|&point| self.stone(point)) {
            cleared.captures[color.opponent().index()] += 1;
        }
        cleared
    }

    pub(crate) fn is_over(&self) -> bool {
        self.passes >= 2
    }

    pub(crate) fn vertex(&self, mv: Move) -> Vertex {
        match mv {
            Move::Place(point) => self.board.vertex(point),
            Move::Pass => NONE,
        }
    }

    pub(crate) fn move_at(&self, vertex: Vertex) -> Move {
        if vertex == NONE {
            Move::Pass
        } else {
            Move::Place(self.board.point(vertex))
        }
    }

    /// Whether the side to play may put a stone on this empty point.
    pub(crate) fn allows(&self, vertex: Vertex) -> bool {
        let after = || {
            self.situation(
                self.board.hash_after(self.to_play, vertex),
                self.to_play.opponent(),
            )
        };
        self.board.is_legal(self.to_play, vertex)
            && (self.rules.ko() == Ko::Simple || !self.seen.contains(&after()))
    }

    /// Reads a move without asking whether it is legal.
    pub(crate) fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        if text.trim().eq_ignore_ascii_case("pass") {
            return Ok(Move::Pass);
        }
        Ok(Move::Place(self.board.size().parse_coordinate(text)?))
    }

    fn check(&self, mv: Move) -> Result<Move, MoveError> {
        let vertex = self.vertex(mv);
        let why = if self.is_over() {
            return Err(MoveError::game_over());
        } else if mv == Move::Pass {
            return Ok(mv);
        } else if self.board.cell(vertex) != Cell::Empty {
            "is occupied"
        } else if self.allows(vertex) {
            return Ok(mv);
        } else if self.board.is_suicide(self.to_play, vertex) {
            "is suicide: the stone would have no liberties"
        } else if self.board.is_ko(self.to_play, vertex) {
            "retakes the ko; play elsewhere first"
        } else {
            "would repeat an earlier position (superko)"
        };
        Err(MoveError::new(format!("{} {why}", self.move_name(mv))))
    }

    /// The legal placements, in reading order.
    fn placements(&self) -> impl Iterator<Item = Point> {
        self.board.size().points().filter(|&point| {
            let vertex = self.board.vertex(point);
            self.board.cell(vertex) == Cell::Empty && self.allows(vertex)
        })
    }
}

impl Game for Go {
    type Move = Move;

    fn to_play(&self) -> Color {
        self.to_play
    }

    fn legal_moves(&self, moves: &mut Vec<Move>) {
        if !self.is_over() {
            moves.extend(self.placements().map(Move::Place).chain([Move::Pass]));
        }
    }

    /// Every legal placement that fills no eye of one's own; a pass only if there is none.
    fn sensible_moves(&self, moves: &mut Vec<Move>) {
        if self.is_over() {
            return;
        }
        let is_eye = |point| {
            self.board
                .surroundings(self.board.vertex(point))
                .is_eye(self.to_play)
        };
        let before = moves.len();
        moves.extend(
            self.placements()
                .filter(|&point| !is_eye(point))
                .map(Move::Place),
        );
        if moves.len() == before {
            moves.push(Move::Pass);
        }
    }

    fn play(&mut self, mv: Move) {
        self.recent = [self.vertex(mv), self.recent[0], self.recent[1]];
        let taken = self.board.play(self.to_play, self.recent[0]);
        self.captures[self.to_play.index()] += u32::from(taken);
        self.to_play = self.to_play.opponent();
        self.passes = if mv == Move::Pass {
            (self.passes + 1).min(2)
        } else {
            0
        };
        if mv != Move::Pass || self.rules.ko() == Ko::Situational {
            self.seen
                .push(self.situation(self.board.hash(), self.to_play));
        }
    }

    fn final_score(&self) -> Option<f64> {
        self.is_over().then(|| self.lead())
    }

    fn move_name(&self, mv: Move) -> String {
        match mv {
            Move::Place(point) => self.board.size().name(point),
            Move::Pass => "pass".to_owned(),
        }
    }

    fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        self.check(self.read_move(text)?)
    }

    fn check_move(&self, mv: Move) -> Result<(), MoveError> {
        match mv {
            Move::Place(point) if !self.board.size().contains(point) => {
                Err(MoveError::new(format!("{point} is off the board")))
            }
            _ => self.check(mv).map(drop),
        }
    }
}
