//! One game on the server: this translates between the protocol and the game controller.

use crate::app::online::protocol;
use crate::board::Color;
use crate::game::{AnyGame, Game};
use crate::record::{GameResult, Record};
use crate::session::{Command, Controller, Seat};

pub(super) struct Referee(Controller);

impl Referee {
    pub fn new(start: AnyGame, names: [String; 2]) -> Self {
        let mut record = Record::new(start);
        record.name_players(names);
        Self(Controller::new(record, [Seat::Remote; 2]))
    }

    pub fn to_play(&self) -> Color {
        self.0.game().to_play()
    }

    /// Plays a move that a client has sent, and returns it in its standard spelling. Returns `None`
    /// if the move is illegal.
    pub fn play(&mut self, text: &str) -> Option<String> {
        let mv = protocol::read_move(self.0.game(), text).ok()?;
        let written = protocol::write_move(self.0.game(), mv);
        self.0.apply(Command::Play(mv)).ok().map(|()| written)
    }

    pub fn result(&self) -> Option<GameResult> {
        self.0.record().result()
    }

    /// The scores that the protocol reports for a game that ends on the board or by an illegal move.
    pub fn scores(&self, result: GameResult) -> [i32; 2] {
        let game = self.0.game();
        let sign = result.winner().map_or(0, Color::sign);
        let count = game.count(Vec::new());
        [Color::Black, Color::White].map(|color| {
            if game.has_margin() {
                count.area(color)
            } else {
                sign * color.sign()
            }
        })
    }

    /// Ends the game, with or without a result, and gives its SGF.
    pub fn close(mut self, result: Option<GameResult>, comment: &str) -> String {
        let Some(result) = result else {
            let mut unfinished = self.0.record().clone();
            unfinished.comment(comment);
            return unfinished.to_sgf();
        };
        // A game that ended on the board has its result already.
        let _ = self.0.apply(Command::Declare(result, comment.to_owned()));
        self.0.record().to_sgf()
    }
}
