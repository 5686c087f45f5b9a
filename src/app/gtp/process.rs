//! A child process that speaks GTP, and that cannot hang us, flood us or outlive us.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};

use super::request::Reply;
use crate::agent::AgentError;
use crate::util::quote;

/// The most that an engine may write in answer to one command.
const MAX_REPLY_BYTES: usize = 1 << 20;
/// How long an engine gets to leave by itself.
const TIME_TO_QUIT: Duration = Duration::from_millis(500);

static RUNNING: Mutex<Vec<Weak<Mutex<Child>>>> = Mutex::new(Vec::new());

/// Ends every engine, and keeps any more from starting. For when the program is about to end
/// without unwinding.
pub(crate) fn kill_all_engines() {
    let running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
    running.iter().filter_map(Weak::upgrade).for_each(|child| kill(&child));
    // The lock stays held, so no thread gets to record a forfeit that we caused.
    std::mem::forget(running);
}

fn kill(child: &Mutex<Child>) {
    let mut child = child.lock().unwrap_or_else(PoisonError::into_inner);
    // The whole group, since the command may be a script that started the real engine.
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(
        rustix::process::Pid::from_child(&child),
        rustix::process::Signal::KILL,
    );
    let _ = child.kill();
    let _ = child.wait();
}

pub(super) struct Process {
    child: Arc<Mutex<Child>>,
    commands: Sender<String>,
    lines: Receiver<String>,
    timeout: Duration,
}

impl Process {
    pub fn start(words: &[String], timeout: Duration) -> Result<Self, AgentError> {
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
        let mut child = command.spawn().map_err(|why| AgentError::new(why.to_string()))?;
        let (mut stdin, stdout) =
            child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let child = Arc::new(Mutex::new(child));
        running.retain(|other| other.strong_count() > 0);
        running.push(Arc::downgrade(&child));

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
        Ok(Self { child, commands, lines, timeout })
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
        let _running = RUNNING.lock();
        kill(&self.child);
    }
}
