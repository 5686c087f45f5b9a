//! An outside GTP engine as an agent.

use std::process::Stdio;
use std::time::Duration;

use super::analysis::{self, Dialect};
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
    /// The game as the engine knows it.
    told: History,
    told_control: Option<TimeControl>,
    cpu: CpuMeter,
}

impl OutsideEngine {
    /// Starts a program, with `words[0]` its name, and gives it the position to begin from.
    pub fn start(
        words: &[String],
        game: &AnyGame,
        timeout: Duration,
        stderr: Stdio,
    ) -> Result<Self, AgentError> {
        let told = History {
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
            told,
            told_control: None,
            cpu,
        };
        engine.set_up(game)?;
        // Starting up is no part of the first move.
        engine.cpu.lap();
        Ok(engine)
    }

    fn knows(&self, command: &str) -> bool {
        self.commands.iter().any(|known| known == command)
    }

    /// Sends a command that the game can do without, and says whether the engine took it.
    fn offer(&mut self, command: &str, arguments: &str) -> Result<bool, AgentError> {
        Ok(self.knows(command) && self.process.ask(&format!("{command} {arguments}"))?.is_ok())
    }

    fn offer_rules(&mut self, rules: Rules) -> Result<(), AgentError> {
        const AREA: &str = r#"{"ko":"POSITIONAL","scoring":"AREA","tax":"NONE","suicide":false,"whiteHandicapBonus":"0"}"#;
        let is_told = match rules {
            Rules::Area => {
                self.offer("kata-set-rules", AREA)? || self.offer("kgs-rules", "area")?
            }
            _ => false,
        };
        if !is_told {
            self.offer(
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

    fn demand(&mut self, command: &str) -> Result<String, AgentError> {
        self.process
            .ask(command)?
            .map_err(|why| refused(command, &why))
    }

    /// Tells the engine of the control, in the richest words that it knows, and of what it has left.
    fn show_clock(&mut self, color: Color, clock: Clock) -> Result<(), AgentError> {
        // GTP has whole seconds, and takes 0 for no limit.
        let whole = |seconds: f64| seconds.floor().max(1.0);
        if self.told_control.replace(clock.control) != Some(clock.control) {
            let main = clock.control.main.floor();
            let (is_told, plain) = match clock.control.overtime {
                Overtime::None => (false, format!("{} 0 0", whole(main))),
                Overtime::Canadian { stones, period } => {
                    (false, format!("{main} {} {stones}", whole(period)))
                }
                Overtime::ByoYomi { periods, period } => {
                    let settings = format!("{main} {}", whole(period));
                    (
                        self.offer(
                            "kgs-time_settings",
                            &format!("byoyomi {settings} {periods}"),
                        )?,
                        format!("{settings} 1"),
                    )
                }
                Overtime::Fischer { increment } => {
                    let settings = format!("fischer {} {increment}", clock.control.main);
                    (
                        self.offer("kata-time_settings", &settings)?,
                        format!("{} 0 0", whole(main)),
                    )
                }
            };
            if !is_told {
                self.offer("time_settings", &plain)?;
            }
        }
        let left = format!(
            "{color} {} {}",
            whole(clock.seconds),
            clock.overtime.unwrap_or(0)
        );
        self.offer("time_left", &left).map(drop)
    }

    /// Tells the engine whatever it does not know yet of the game so far.
    fn catch_up(&mut self, game: &AnyGame, turn: &Turn<'_, AnyGame>) -> Result<(), AgentError> {
        let (start, moves) = turn
            .history
            .map_or((game, &[][..]), |history| (&history.start, &history.moves));
        let is_same_game = start.stones() == self.told.start.stones()
            && game.komi_if_any() == self.told.start.komi_if_any()
            && game.ruleset() == self.told.start.ruleset();
        if !is_same_game || !moves.starts_with(&self.told.moves) {
            self.set_up(start)?;
        }
        moves[self.told.moves.len()..]
            .iter()
            .try_for_each(|&played| self.tell(game, played))
    }

    fn generate_move(
        &mut self,
        color: Color,
        turn: &Turn<'_, AnyGame>,
    ) -> Result<String, AgentError> {
        const CLEANUP: &str = "kgs-genmove_cleanup";
        let command = format!(
            "{} {color}",
            if turn.cleans_up && self.knows(CLEANUP) {
                CLEANUP
            } else {
                "genmove"
            }
        );
        let Some(clock) = turn.clock else {
            return self.demand(&command);
        };
        self.show_clock(color, clock)?;
        // With a clock, only the flag can end the wait, and that is a loss on time.
        let reply = self.process.ask_within(
            &command,
            clock.time_to_the_flag() + Duration::from_millis(1),
        )?;
        reply.map_err(|why| refused(&command, &why))
    }

    fn set_up(&mut self, start: &AnyGame) -> Result<(), AgentError> {
        self.told = History {
            start: start.clone(),
            moves: Vec::new(),
        };
        self.demand(&format!("boardsize {}", start.board_size().height))?;
        self.demand("clear_board")?;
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
        self.demand(&format!("komi {komi}"))?;
        start
            .ruleset()
            .map_or(Ok(()), |rules| self.offer_rules(rules))?;
        let (board, size) = (start.stones(), start.board_size());
        let stones: Vec<_> = board
            .iter()
            .filter_map(|(point, &stone)| Some((stone?, size.name(point))))
            .collect();
        let names: Vec<&str> = stones.iter().map(|(_, name)| name.as_str()).collect();
        if start.handicap() >= 2 && self.offer("set_free_handicap", &names.join(" "))? {
            return Ok(());
        }
        stones
            .iter()
            .try_for_each(|(color, name)| self.demand(&format!("play {color} {name}")).map(drop))
    }

    /// Listens to the engine's analysis for a while; `None` if it has none to give.
    fn analyze(
        &mut self,
        game: &AnyGame,
        turn: &Turn<'_, AnyGame>,
    ) -> Result<Option<Thinking>, AgentError> {
        let (mover, size) = (game.to_play(), game.board_size());
        let (dialect, command) = if self.knows("kata-analyze") {
            (
                Dialect::Kata,
                format!("kata-analyze {mover} interval 10 ownership true"),
            )
        } else if self.knows("lz-analyze") {
            (Dialect::Leela, format!("lz-analyze {mover} 10"))
        } else {
            return Ok(None);
        };
        let (timer, mut latest) = (turn.timer(None, false), None);
        // One that has nothing to say of a position may stay silent for ever.
        let patience = 10.0 + timer.time.unwrap_or_default().as_secs_f64();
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
            timer.is_up() && (latest.is_some() || timer.seconds() > patience)
        })?;
        Ok(reply.ok().and(latest))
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
        self.catch_up(game, turn)?;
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
            self.show_clock(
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
        self.told.moves.push((game.to_play(), mv));
        let mut decision = Decision::play(mv);
        let summary = &mut decision.thinking.summary;
        (summary.cpu_seconds, summary.is_from_outside) = (self.cpu.lap(), true);
        Ok(decision)
    }

    /// An engine that fails here has played a whole game, and loses only its say.
    fn dead_stones(&mut self, game: &AnyGame, turn: &Turn<'_, AnyGame>) -> Option<Vec<Point>> {
        self.catch_up(game, turn).ok()?;
        let names = self.demand("final_status_list dead").ok()?;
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
