//! One game on the server, whatever its kind.

use crate::app::online::protocol;
use crate::board::Color;
use crate::game::{GameKind, Playable, Setup, SetupError};
use crate::record::{GameResult, Record};
use crate::session::with_game;

pub(super) trait Referee: Send {
    fn to_play(&self) -> Color;

    /// Plays a move as it came over the wire, and gives it in its usual spelling; `None` if it is illegal.
    fn play(&mut self, text: &str) -> Option<String>;

    fn result(&self) -> Option<GameResult>;

    /// The scores that the protocol reports for a game that ends on the board or by an illegal move.
    fn scores(&self, result: GameResult) -> [i32; 2];

    /// Ends the game, with or without a result, and gives its SGF.
    fn close(&mut self, result: Option<GameResult>, comment: &str) -> String;
}

pub(super) fn start(
    kind: GameKind,
    go: &Setup,
    names: [String; 2],
) -> Result<Box<dyn Referee>, SetupError> {
    with_game!(kind, G => {
        let mut record = Record::new(G::start(go)?)?;
        record.name_players(names);
        Ok(Box::new(record))
    })
}

impl<G: Playable> Referee for Record<G> {
    fn to_play(&self) -> Color {
        self.game().to_play()
    }

    fn play(&mut self, text: &str) -> Option<String> {
        let mv = protocol::read_move(self.game(), text).ok()?;
        let written = protocol::write_move(self.game(), mv);
        Record::play(self, mv, None);
        self.play_forced_pass();
        self.stop_if_endless(self.entries().len());
        Some(written)
    }

    fn result(&self) -> Option<GameResult> {
        Record::result(self)
    }

    fn scores(&self, result: GameResult) -> [i32; 2] {
        let owners = self.game().as_go().map_or_else(|| self.game().stones(), |go| go.owners());
        [Color::Black, Color::White].map(|color| match G::KIND {
            GameKind::TicTacToe => result.winner().map_or(0, |winner| winner.sign() * color.sign()),
            _ => owners.cells().iter().filter(|&&owner| owner == Some(color)).count() as i32,
        })
    }

    fn close(&mut self, result: Option<GameResult>, comment: &str) -> String {
        result.into_iter().for_each(|result| self.declare(result));
        if !comment.is_empty() {
            self.comment(comment);
        }
        self.to_sgf()
    }
}
