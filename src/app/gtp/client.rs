//! An outside GTP engine as an agent.

use std::time::Duration;

use super::process::Process;
use crate::agent::{Agent, AgentError, Decision, History, Turn};
use crate::board::Color;
use crate::game::{AnyGame, AnyMove, Game, Setup};
use crate::util::quote;

pub(crate) struct OutsideEngine {
    process: Process,
    /// The game as the engine knows it.
    told: History,
}

impl OutsideEngine {
    /// Starts a program, with `words[0]` its name, and gives it the position to begin from.
    pub fn start(words: &[String], game: &AnyGame, timeout: Duration) -> Result<Self, AgentError> {
        let told = History { start: game.clone(), moves: Vec::new() };
        let mut engine = Self { process: Process::start(words, timeout)?, told };
        engine.set_up(game)?;
        Ok(engine)
    }

    fn demand(&mut self, command: &str) -> Result<String, AgentError> {
        self.process.ask(command)?.map_err(|why| {
            AgentError::new(format!("it refused {}: {}", quote(command), quote(&why)))
        })
    }

    fn set_up(&mut self, start: &AnyGame) -> Result<(), AgentError> {
        self.told = History { start: start.clone(), moves: Vec::new() };
        self.demand(&format!("boardsize {}", start.board_size().height))?;
        self.demand("clear_board")?;
        let Some(komi) = start.compensation() else {
            let is_usual = start
                .kind()
                .start(&Setup::default())
                .is_ok_and(|usual| usual.stones() == start.stones());
            return if is_usual {
                Ok(())
            } else {
                Err(AgentError::new("GTP cannot set up a position in this game"))
            };
        };
        self.demand(&format!("komi {komi}"))?;
        for (point, stone) in start.stones().iter() {
            if let Some(color) = stone {
                self.demand(&format!("play {color} {}", start.board_size().name(point)))?;
            }
        }
        Ok(())
    }

    fn tell(&mut self, game: &AnyGame, (color, mv): (Color, AnyMove)) -> Result<(), AgentError> {
        let command = format!("play {color} {}", game.move_name(mv));
        if !game.ends_by_agreement() && Some(mv) == game.pass() {
            // Some Othello engines pass by themselves, and refuse to be told.
            let _ = self.process.ask(&command)?;
        } else {
            self.demand(&command)?;
        }
        self.told.moves.push((color, mv));
        Ok(())
    }
}

impl Agent<AnyGame> for OutsideEngine {
    fn choose(
        &mut self,
        game: &AnyGame,
        turn: &Turn<'_, AnyGame>,
    ) -> Result<Decision<AnyMove>, AgentError> {
        if let Some(pass) = game.forced_pass() {
            return Ok(Decision::play(pass));
        }
        let (start, moves) =
            turn.history.map_or((game, &[][..]), |history| (&history.start, &history.moves));
        let is_same_game = start.stones() == self.told.start.stones()
            && game.compensation() == self.told.start.compensation();
        if !is_same_game || !moves.starts_with(&self.told.moves) {
            self.set_up(start)?;
        }
        moves[self.told.moves.len()..].iter().try_for_each(|&played| self.tell(game, played))?;

        let answer = self.demand(&format!("genmove {}", game.to_play()))?;
        if answer.eq_ignore_ascii_case("resign") {
            return Ok(Decision::resign());
        }
        let mv = game
            .parse_move(&answer)
            .map_err(|why| AgentError::new(format!("it played illegally: {why}")))?;
        self.told.moves.push((game.to_play(), mv));
        Ok(Decision::play(mv))
    }
}
