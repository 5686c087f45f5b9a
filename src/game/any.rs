//! Any built-in game as one type, so that all the code above the engines is written and compiled
//! only once.

use super::abalone::{self, Abalone};
use super::go::{self, Go};
use super::othello::{self, Othello};
use super::tictactoe::TicTacToe;
use super::{
    BoardSetup, Count, Describe, Evaluate, Game, GameKind, MoveError, MoveHelp, Notation, Scoring,
    SetupError, Shape, Stones,
};
use crate::board::{Color, Point, Size};

/// A position in one of the games that come with gomaze, as a [record](crate::record::Record) holds it.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(
    clippy::large_enum_variant,
    reason = "few are alive at once, and Go is the usual one"
)]
pub enum AnyGame {
    /// Go.
    Go(Go),
    /// Othello.
    Othello(Othello),
    /// Tic-tac-toe.
    TicTacToe(TicTacToe),
    /// Abalone.
    Abalone(Abalone),
}

/// A move in an [`AnyGame`]. It means something only in the kind of game that it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AnyMove(Typed);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Typed {
    Go(go::Move),
    Othello(othello::Move),
    TicTacToe(Point),
    Abalone(abalone::Move),
}

/// A game that [`AnyGame`] can hold.
pub(crate) trait BuiltInGame: Evaluate + Notation + Scoring + Describe {
    const KIND: GameKind;

    fn within(game: &AnyGame) -> Option<&Self>;
    fn erase(mv: Self::Move) -> AnyMove;
    fn restore(mv: AnyMove) -> Option<Self::Move>;
}

macro_rules! host {
    ($($game:ident),+) => {$(
        impl From<$game> for AnyGame {
            fn from(game: $game) -> Self {
                Self::$game(game)
            }
        }

        impl BuiltInGame for $game {
            const KIND: GameKind = GameKind::$game;

            fn within(game: &AnyGame) -> Option<&Self> {
                if let AnyGame::$game(game) = game { Some(game) } else { None }
            }

            fn erase(mv: Self::Move) -> AnyMove {
                AnyMove(Typed::$game(mv))
            }

            fn restore(mv: AnyMove) -> Option<Self::Move> {
                if let Typed::$game(mv) = mv.0 { Some(mv) } else { None }
            }
        }
    )+};
}
host!(Go, Othello, TicTacToe, Abalone);

/// Runs an expression on the game within an [`AnyGame`], with `G` standing for its type.
macro_rules! typed {
    ($any:expr, |$game:ident: $G:ident| $body:expr) => {{
        use $crate::game::{AnyGame, abalone, go, othello, tictactoe};
        match $any {
            AnyGame::Go($game) => typed!(@ $G = go::Go, $body),
            AnyGame::Othello($game) => typed!(@ $G = othello::Othello, $body),
            AnyGame::TicTacToe($game) => typed!(@ $G = tictactoe::TicTacToe, $body),
            AnyGame::Abalone($game) => typed!(@ $G = abalone::Abalone, $body),
        }
    }};
    (@ $G:ident = $type:ty, $body:expr) => {{
        type $G = $type;
        $body
    }};
}
pub(crate) use typed;

/// Defines methods that pass a call on to the game inside. They neither take nor give a move.
macro_rules! forward {
    ($(fn $name:ident(self: $self:ty $(, $argument:ident: $type:ty)*) $(-> $output:ty)?;)+) => {$(
        pub(crate) fn $name(self: $self $(, $argument: $type)*) $(-> $output)? {
            typed!(self, |game: G| G::$name(game $(, $argument)*))
        }
    )+};
}

fn own<G: BuiltInGame>(mv: AnyMove) -> G::Move {
    G::restore(mv).expect("a move is used only in the kind of game that it came from")
}

impl Game for AnyGame {
    type Move = AnyMove;

    fn to_play(&self) -> Color {
        typed!(self, |game: G| G::to_play(game))
    }

    fn legal_moves(&self, moves: &mut Vec<AnyMove>) {
        typed!(self, |game: G| moves
            .extend(game.moves().into_iter().map(G::erase)));
    }

    fn sensible_moves(&self, moves: &mut Vec<AnyMove>) {
        typed!(self, |game: G| {
            let mut sensible = Vec::new();
            game.sensible_moves(&mut sensible);
            moves.extend(sensible.into_iter().map(G::erase));
        });
    }

    fn play(&mut self, mv: AnyMove) {
        typed!(self, |game: G| game.play(own::<G>(mv)));
    }

    fn final_score(&self) -> Option<f64> {
        typed!(self, |game: G| G::final_score(game))
    }

    fn move_name(&self, mv: AnyMove) -> String {
        typed!(self, |game: G| game.move_name(own::<G>(mv)))
    }

    fn parse_move(&self, text: &str) -> Result<AnyMove, MoveError> {
        typed!(self, |game: G| game.parse_move(text).map(G::erase))
    }

    fn check_move(&self, mv: AnyMove) -> Result<(), MoveError> {
        let foreign = || MoveError::new("this is a move of another game");
        typed!(self, |game: G| game
            .check_move(G::restore(mv).ok_or_else(foreign)?))
    }
}
impl AnyGame {
    /// Sets up a position: `X`, `O` or `-` for each point from the top left, and then `X` or `O`
    /// for the side to play.
    ///
    /// ```
    /// use gomaze::game::{AnyGame, Game, tictactoe::TicTacToe};
    ///
    /// let mut game = AnyGame::from(TicTacToe::default());
    /// game.set_position("XX- OO- --- X")?;
    /// game.play(game.parse_move("C3")?);
    /// assert_eq!(game.final_score(), Some(1.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_position(&mut self, text: &str) -> Result<(), SetupError> {
        typed!(self, |game: G| game.read_position(text, G::KIND))
    }

    /// The position on one line, as [`AnyGame::set_position`] reads it.
    pub fn position_text(&self) -> String {
        typed!(self, |game: G| G::position_text(game))
    }

    pub(crate) fn kind(&self) -> GameKind {
        typed!(self, |_game: G| G::KIND)
    }

    forward! {
        fn shape(self: &Self) -> Shape;
        fn board_size(self: &Self) -> Size;
        fn stones(self: &Self) -> Stones;
        fn handicap(self: &Self) -> u16;
        fn set_stones(self: &mut Self, stones: &Stones);
        fn set_to_play(self: &mut Self, color: Color);

        fn title(self: &Self) -> String;
        fn tally(self: &Self) -> String;
        fn move_help(self: &Self) -> MoveHelp;
        fn unit(self: &Self) -> &'static str;
        fn evaluation_of_a_point(self: &Self) -> Option<f64>;
        fn side_name(self: &Self, color: Color) -> String;

        fn ends_by_agreement(self: &Self) -> bool;
        fn resume(self: &mut Self);
        fn move_limit(self: &Self) -> Option<usize>;
        fn has_margin(self: &Self) -> bool;
        fn komi_if_any(self: &Self) -> Option<f64>;
        fn try_set_komi(self: &mut Self, points: f64) -> Result<(), SetupError>;
        fn set_handicap(self: &mut Self, stones: u16);
        fn leaves_dead_stones(self: &Self) -> bool;
        fn lead_in_area(self: &Self) -> i32;
        fn count_marked(self: &Self, marks: &Stones) -> Count;
        fn chain_at(self: &Self, point: Point) -> Vec<Point>;
        fn count(self: &Self, dead: Vec<Point>) -> Count;
    }

    /// The set of rules in use. Only Go has more than one.
    pub(crate) fn ruleset(&self) -> Option<go::Rules> {
        Go::within(self).map(Go::rules)
    }

    pub(crate) fn pass(&self) -> Option<AnyMove> {
        typed!(self, |_game: G| G::PASS.map(G::erase))
    }

    /// The pass, if the side to play has no other move.
    pub(crate) fn forced_pass(&self) -> Option<AnyMove> {
        self.pass()
            .filter(|&pass| !self.ends_by_agreement() && self.moves() == [pass])
    }

    pub(crate) fn points_placed(&self, mv: AnyMove) -> Vec<Point> {
        typed!(self, |game: G| game.points_placed(own::<G>(mv)))
    }

    pub(crate) fn move_from_clicks(
        &self,
        points: &mut Vec<Point>,
    ) -> Result<Option<AnyMove>, MoveError> {
        typed!(self, |game: G| Ok(game
            .move_from_clicks(points)?
            .map(G::erase)))
    }

    pub(crate) fn write_sgf_move(&self, mv: AnyMove) -> String {
        typed!(self, |game: G| game.write_sgf_move(own::<G>(mv)))
    }

    pub(crate) fn split_moves<'t>(&self, text: &'t str) -> Vec<&'t str> {
        typed!(self, |_game: G| G::split_moves(text))
    }

    pub(crate) fn read_sgf_move(&self, text: &str) -> Result<AnyMove, MoveError> {
        typed!(self, |game: G| game.read_sgf_move(text).map(G::erase))
    }

    pub(crate) fn any_rules_allow(&self, color: Color, mv: AnyMove) -> bool {
        typed!(self, |game: G| game.any_rules_allow(color, own::<G>(mv)))
    }
}
