//! A child process that speaks GTP. Its replies are limited in time and in size, and it is killed
//! when gomaze ends.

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
/// How long an engine may take to quit before it is killed.
const QUIT_TIMEOUT: Duration = Duration::from_millis(500);

pub(super) struct Process {
    /// Dropping this kills the engine.
    pub child: Child,
    commands: Sender<String>,
    lines: Receiver<String>,
    timeout: Duration,
}

impl Process {
    pub fn start(words: &[String], timeout: Duration, stderr: Stdio) -> Result<Self, AgentError> {
        let (child, mut stdin, stdout, _) =
            Child::start(words, stderr).map_err(|why| AgentError::new(why.to_string()))?;

        // Both pipes get a thread, since either can block for ever.
        let (commands, to_write) = mpsc::channel::<String>();
        std::thread::spawn(move || {
            to_write
                .iter()
                .try_for_each(|line| stdin.write_all(line.as_bytes()))
        });
        let (read, lines) = mpsc::sync_channel(16);
        std::thread::spawn(move || {
            let mut stdout = BufReader::new(stdout);
            let mut line = Vec::new();
            while (&mut stdout)
                .take(MAX_REPLY_BYTES as u64)
                .read_until(b'\n', &mut line)
                .is_ok_and(|length| length > 0)
                && read
                    .send(String::from_utf8_lossy(&line).into_owned())
                    .is_ok()
            {
                line.clear();
            }
        });
        Ok(Self {
            child,
            commands,
            lines,
            timeout,
        })
    }

    /// Sends a command and waits for its reply. The outer error means that the engine has crashed
    /// or hung, and the inner one that it refused the command.
    pub fn ask(&mut self, command: &str) -> Result<Reply, AgentError> {
        self.send(command);
        self.reply_to(command)
    }

    /// Like [`Self::ask`], with a different timeout.
    pub fn ask_within(&mut self, command: &str, timeout: Duration) -> Result<Reply, AgentError> {
        let usual = std::mem::replace(&mut self.timeout, timeout);
        let reply = self.ask(command);
        self.timeout = usual;
        reply
    }

    fn send(&self, command: &str) {
        // If the engine has exited, the next read reports that.
        let _ = self.commands.send(format!("{command}\n"));
    }

    /// Reads the next line, or returns `None` if none comes within `wait`. It is an error if the
    /// timeout has passed since `began`.
    fn line(
        &self,
        command: &str,
        began: Instant,
        wait: Duration,
    ) -> Result<Option<String>, AgentError> {
        let left = self.timeout.saturating_sub(began.elapsed());
        match self.lines.recv_timeout(left.min(wait)) {
            Ok(line) if !left.is_zero() => Ok(Some(line)),
            Err(RecvTimeoutError::Timeout) if wait < left => Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                Err(engine_error("it exited without answering", command))
            }
            _ => Err(engine_error(
                &format!(
                    "it took over {} to answer",
                    humantime::format_duration(self.timeout)
                ),
                command,
            )),
        }
    }

    fn reply_to(&self, command: &str) -> Result<Reply, AgentError> {
        let began = Instant::now();
        let mut reply = String::new();
        let mut received = 0;
        loop {
            let line = self
                .line(command, began, Duration::MAX)?
                .unwrap_or_default();
            received += line.len();
            if received >= MAX_REPLY_BYTES {
                return Err(engine_error("it flooded its output in answer to", command));
            } else if reply.is_empty() && !line.starts_with(['=', '?']) {
                // Skip a greeting or a log line that comes before the reply.
            } else if !line.trim().is_empty() {
                reply += &line;
            } else {
                let text = reply[1..].trim().to_owned();
                return Ok(if reply.starts_with('=') {
                    Ok(text)
                } else {
                    Err(text)
                });
            }
        }
    }

    /// Sends a command whose reply continues until the next command, such as `lz-analyze`. Calls
    /// `is_enough` with each line, or with `None` while no line comes, and interrupts the engine
    /// once that returns true.
    pub fn listen(
        &mut self,
        command: &str,
        mut is_enough: impl FnMut(Option<&str>) -> bool,
    ) -> Result<Reply<()>, AgentError> {
        const INTERRUPTION: &str = "protocol_version";
        self.send(command);
        let began = Instant::now();
        let mut first_line = None;
        let mut is_interrupted = false;
        loop {
            let line = self.line(command, began, Duration::from_millis(20))?;
            match (&first_line, line.as_deref().map(str::trim)) {
                (None, Some(text)) if text.starts_with(['=', '?']) => {
                    first_line = Some(text.to_owned())
                }
                (None, _) => {}
                (Some(_), Some("")) => break,
                (Some(_), text) => {
                    if is_enough(text) && !std::mem::replace(&mut is_interrupted, true) {
                        self.send(INTERRUPTION);
                    }
                }
            }
        }
        if is_interrupted {
            let _ = self.reply_to(INTERRUPTION)?;
        }
        Ok(first_line
            .unwrap_or_default()
            .strip_prefix('?')
            .map_or(Ok(()), |why| Err(why.trim().to_owned())))
    }
}

fn engine_error(how: &str, command: &str) -> AgentError {
    AgentError::new(format!("{how} {}", quote(command)))
}

impl Drop for Process {
    fn drop(&mut self) {
        self.timeout = QUIT_TIMEOUT;
        if self.ask("quit").is_ok() {
            let _ = self.lines.recv_timeout(QUIT_TIMEOUT);
        }
    }
}
