//! A child process that speaks GTP, and that cannot hang us, flood us or outlive us.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::request::Reply;
use crate::agent::AgentError;
use crate::app::children::Child;
use crate::util::quote;

/// The most that an engine may write in answer to one command.
const MAX_REPLY_BYTES: usize = 1 << 20;
/// How long an engine gets to leave by itself.
const TIME_TO_QUIT: Duration = Duration::from_millis(500);

pub(super) struct Process {
    /// Dropping it ends the engine.
    _child: Child,
    commands: Sender<String>,
    lines: Receiver<String>,
    timeout: Duration,
}

impl Process {
    pub fn start(words: &[String], timeout: Duration) -> Result<Self, AgentError> {
        let (_child, mut stdin, stdout, _) =
            Child::start(words, Stdio::null()).map_err(|why| AgentError::new(why.to_string()))?;

        // Both pipes get a thread, since either can block for ever.
        let (commands, to_write) = mpsc::channel::<String>();
        std::thread::spawn(move || {
            to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes()))
        });
        let (read, lines) = mpsc::sync_channel(16);
        std::thread::spawn(move || {
            let (mut stdout, mut line) = (BufReader::new(stdout), Vec::new());
            while (&mut stdout)
                .take(MAX_REPLY_BYTES as u64)
                .read_until(b'\n', &mut line)
                .is_ok_and(|length| length > 0)
                && read.send(String::from_utf8_lossy(&line).into_owned()).is_ok()
            {
                line.clear();
            }
        });
        Ok(Self { _child, commands, lines, timeout })
    }

    /// Sends a command and waits for its reply. The outer error is an engine that broke down.
    pub fn ask(&mut self, command: &str) -> Result<Reply, AgentError> {
        let broke = |how: String| AgentError::new(format!("{how} {}", quote(command)));
        // If the engine is gone, reading says so.
        let _ = self.commands.send(format!("{command}\n"));
        let (began, mut reply, mut received) = (Instant::now(), String::new(), 0);
        loop {
            let line = self
                .lines
                .recv_timeout(self.timeout.saturating_sub(began.elapsed()))
                .map_err(|why| match why {
                    RecvTimeoutError::Timeout => broke(format!(
                        "it took over {} to answer",
                        humantime::format_duration(self.timeout)
                    )),
                    RecvTimeoutError::Disconnected => {
                        broke("it exited without answering".to_owned())
                    }
                })?;
            received += line.len();
            if received >= MAX_REPLY_BYTES {
                return Err(broke("it flooded its output in answer to".to_owned()));
            } else if reply.is_empty() && !line.starts_with(['=', '?']) {
                // A banner or a stray log line.
            } else if !line.trim().is_empty() {
                reply += &line;
            } else {
                let text = reply[1..].trim().to_owned();
                return Ok(if reply.starts_with('=') { Ok(text) } else { Err(text) });
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.timeout = TIME_TO_QUIT;
        if self.ask("quit").is_ok() {
            let _ = self.lines.recv_timeout(TIME_TO_QUIT);
        }
    }
}
