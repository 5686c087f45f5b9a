//! An outside GTP engine as an agent.

use std::process::Stdio;
use std::time::Duration;

use super::analysis::{self, Dialect};
use super::clock::TimeCommand;
use super::process::Process;
use crate::agent::{Agent, AgentError, Decision, History, Thinking, Turn};
use crate::app::cpu_meter::CpuMeter;
use crate::board::{Color, Point};
use crate::game::clock::{Clock, Overtime, TimeControl};
use crate::game::go::Rules;
use crate::game::{AnyGame, AnyMove, Game, Setup};
use crate::util::quote;

pub(crate) struct OutsideEngine {
    process: Process,
    commands: Vec<String>,
    /// The starting position and the moves that the engine has been sent.
    sent_history: History,
    /// The time control that the engine has been sent, and the command that it accepted for that.
    sent_time_control: Option<(TimeControl, TimeCommand)>,
    cpu: CpuMeter,
}

impl OutsideEngine {
    /// Starts the program `words[0]`, with the other words as its arguments, and sends it the
    /// starting position.
    pub fn start(
        words: &[String],
        game: &AnyGame,
        timeout: Duration,
        stderr: Stdio,
    ) -> Result<Self, AgentError> {
        let sent_history = History {
            start: game.clone(),
            moves: Vec::new(),
        };
        let mut process = Process::start(words, timeout, stderr)?;
        let commands = process
            .ask("list_commands")?
            .unwrap_or_default()
            .split_whitespace()
            .map(str::to_owned)
            .collect();
        let cpu = process.child.cpu_meter();
        let mut engine = Self {
            process,
            commands,
            sent_history,
            sent_time_control: None,
            cpu,
        };
        engine.set_up(game)?;
        // The time that the engine took to start must not count towards its first move.
        engine.cpu.lap();
        Ok(engine)
    }

    fn supports(&self, command: &str) -> bool {
        self.commands.iter().any(|known| known == command)
    }

    /// Sends an optional command if the engine supports it, and returns whether it was accepted.
    fn try_command(&mut self, command: &str, arguments: &str) -> Result<bool, AgentError> {
        Ok(self.supports(command) && self.process.ask(&format!("{command} {arguments}"))?.is_ok())
    }

    fn send_rules(&mut self, rules: Rules) -> Result<(), AgentError> {
        const AREA: &str = r#"{"ko":"POSITIONAL","scoring":"AREA","tax":"NONE","suicide":false,"whiteHandicapBonus":"0"}"#;
        let was_accepted = match rules {
            Rules::Area => {
                self.try_command("kata-set-rules", AREA)?
                    || self.try_command("kgs-rules", "area")?
            }
            _ => false,
        };
        if !was_accepted {
            self.try_command(
                "kgs-rules",
                if rules == Rules::Area {
                    "chinese"
                } else {
                    rules.name()
                },
            )?;
        }
        Ok(())
    }

    /// Sends a command that the game needs, so a refusal is an error.
    fn require(&mut self, command: &str) -> Result<String, AgentError> {
        self.process
            .ask(command)?
            .map_err(|why| refused(command, &why))
    }

    /// Sends the time control with the most exact command that the engine accepts, and returns that
    /// command. An engine that accepts none may still know the standard `time_left`.
    fn send_time_control(&mut self, control: TimeControl) -> Result<TimeCommand, AgentError> {
        for command in TimeCommand::MOST_EXACT_FIRST {
            if let Some(arguments) = command.arguments(control)
                && self.try_command(command.name(), &arguments)?
            {
                return Ok(command);
            }
        }
        Ok(TimeCommand::Standard)
    }

    /// Sends the time control if it is new, and then the time that the engine has left.
    fn send_clock(&mut self, color: Color, clock: Clock) -> Result<(), AgentError> {
        let command = match self.sent_time_control {
            Some((control, command)) if control == clock.control => command,
            _ => self.send_time_control(clock.control)?,
        };
        self.sent_time_control = Some((clock.control, command));
        let left = format!("{color} {}", command.time_left(clock));
        self.try_command("time_left", &left).map(drop)
    }

    /// Sends the moves that the engine has not seen. After an undo or in a different game, it sets
    /// the board up again first.
    fn send_new_moves(
        &mut self,
        game: &AnyGame,
        turn: &Turn<'_, AnyGame>,
    ) -> Result<(), AgentError> {
        let (start, moves) = turn
            .history
            .map_or((game, &[][..]), |history| (&history.start, &history.moves));
        let is_same_game = start.stones() == self.sent_history.start.stones()
            && game.komi_if_any() == self.sent_history.start.komi_if_any()
            && game.ruleset() == self.sent_history.start.ruleset();
        if !is_same_game || !moves.starts_with(&self.sent_history.moves) {
            self.set_up(start)?;
        }
        moves[self.sent_history.moves.len()..]
            .iter()
            .try_for_each(|&played| self.send_move(game, played))
    }

    fn generate_move(
        &mut self,
        color: Color,
        turn: &Turn<'_, AnyGame>,
    ) -> Result<String, AgentError> {
        const CLEANUP: &str = "kgs-genmove_cleanup";
        let command = format!(
            "{} {color}",
            if turn.must_capture_dead_stones && self.supports(CLEANUP) {
                CLEANUP
            } else {
                "genmove"
            }
        );
        let Some(clock) = turn.clock else {
            return self.require(&command);
        };
        self.send_clock(color, clock)?;
        // With a clock, the usual timeout does not apply. We wait until the engine's time runs out,
        // and then it loses on time.
        let reply = self
            .process
            .ask_within(&command, clock.time_until_loss() + Duration::from_millis(1))?;
        reply.map_err(|why| refused(&command, &why))
    }

    fn set_up(&mut self, start: &AnyGame) -> Result<(), AgentError> {
        self.sent_history = History {
            start: start.clone(),
            moves: Vec::new(),
        };
        self.require(&format!("boardsize {}", start.board_size().height))?;
        self.require("clear_board")?;
        let Some(komi) = start.komi_if_any() else {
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
        self.require(&format!("komi {komi}"))?;
        start
            .ruleset()
            .map_or(Ok(()), |rules| self.send_rules(rules))?;
        let board = start.stones();
        let size = start.board_size();
        let mut stones: Vec<_> = board
            .iter()
            .filter_map(|(point, &stone)| Some((stone?, size.name(point))))
            .collect();
        let names: Vec<&str> = stones.iter().map(|(_, name)| name.as_str()).collect();
        if start.handicap() >= 2 && self.try_command("set_free_handicap", &names.join(" "))? {
            return Ok(());
        }
        // White's stones go first, because an engine takes opening black moves for a handicap.
        stones.sort_by_key(|&(color, _)| color == Color::Black);
        stones
            .iter()
            .try_for_each(|(color, name)| self.require(&format!("play {color} {name}")).map(drop))
    }

    /// Reads the engine's analysis until the turn's time is up. Returns `None` if it gives none.
    fn analyze(
        &mut self,
        game: &AnyGame,
        turn: &Turn<'_, AnyGame>,
    ) -> Result<Option<Thinking>, AgentError> {
        let mover = game.to_play();
        let size = game.board_size();
        let (dialect, command) = if self.supports("kata-analyze") {
            (
                Dialect::Kata,
                format!("kata-analyze {mover} interval 10 ownership true"),
            )
        } else if self.supports("lz-analyze") {
            (Dialect::Leela, format!("lz-analyze {mover} 10"))
        } else {
            return Ok(None);
        };
        let timer = turn.timer(None, false);
        let mut latest = None;
        // An engine that has no analysis of a position may never write a line, so the wait is
        // limited.
        let max_silence = 10.0 + timer.time.unwrap_or_default().as_secs_f64();
        let reply = self.process.listen(&command, |line| {
            let (mut moves, ownership) =
                analysis::read_line(line.unwrap_or_default(), dialect, mover, size);
            moves.retain_mut(|row| {
                row.keep_what_is_legal(game);
                !row.line.is_empty()
            });
            if !moves.is_empty() {
                let thinking = Thinking::of_playouts(moves, ownership, timer.seconds());
                turn.report(|| thinking.clone());
                latest = Some(thinking);
            }
            timer.is_up() && (latest.is_some() || timer.seconds() > max_silence)
        })?;
        Ok(reply.ok().and(latest))
    }

    fn send_move(
        &mut self,
        game: &AnyGame,
        (color, mv): (Color, AnyMove),
    ) -> Result<(), AgentError> {
        let command = format!("play {color} {}", game.move_name(mv));
        if !game.ends_by_agreement() && Some(mv) == game.pass() {
            // Some Othello engines pass by themselves, and refuse to be told.
            let _ = self.process.ask(&command)?;
        } else {
            self.require(&command)?;
        }
        self.sent_history.moves.push((color, mv));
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
        self.send_new_moves(game, turn)?;
        if !turn.is_for_play
            && let Some(thinking) = self.analyze(game, turn)?
        {
            let choice = thinking
                .best()
                .and_then(|best| game.parse_move(&best.line[0]).ok());
            return Ok(Decision { choice, thinking });
        } else if let (Some(time), None) = (turn.time, turn.clock) {
            let overtime = Overtime::Canadian {
                stones: 1,
                period: time.as_secs_f64(),
            };
            self.send_clock(
                game.to_play(),
                Clock::new(TimeControl {
                    main: 0.0,
                    overtime,
                }),
            )?;
        }
        let answer = self.generate_move(game.to_play(), turn)?;
        if answer.eq_ignore_ascii_case("resign") {
            return Ok(Decision::resign());
        }
        let mv = game
            .parse_move(&answer)
            .map_err(|why| AgentError::new(format!("it played illegally: {why}")))?;
        self.sent_history.moves.push((game.to_play(), mv));
        let mut decision = Decision::play(mv);
        let summary = &mut decision.thinking.summary;
        summary.cpu_seconds = self.cpu.lap();
        summary.is_from_outside = true;
        Ok(decision)
    }

    /// An engine that fails here has already played the whole game, so it does not forfeit. The
    /// dead stones are then decided without it.
    fn dead_stones(&mut self, game: &AnyGame, turn: &Turn<'_, AnyGame>) -> Option<Vec<Point>> {
        self.send_new_moves(game, turn).ok()?;
        let names = self.require("final_status_list dead").ok()?;
        self.cpu.lap();
        names
            .split_whitespace()
            .map(|name| game.board_size().parse_coordinate(name).ok())
            .collect()
    }
}

fn refused(command: &str, why: &str) -> AgentError {
    AgentError::new(format!("it refused {}: {}", quote(command), quote(why)))
}
