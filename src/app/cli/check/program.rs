//! Running a student's program on one maze.

use std::io::{Read, Write};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::app::children::Child;
use crate::util::{one_line, quote};

const MAX_OUTPUT: u64 = 64 << 20;
const PLACEHOLDER: &str = "{maze}";

pub(super) struct Program {
    pub words: Vec<String>,
    pub time_limit: Duration,
}

pub(super) struct Attempt {
    /// What the program printed, or what went wrong.
    pub output: Result<Vec<u8>, String>,
    pub seconds: f64,
}

impl Program {
    /// Runs the program on one maze. The file's name replaces `{maze}`, or else is added as the
    /// last argument, and the contents go to stdin. This returns `Err` only if the program cannot
    /// be started; any other failure is described in the [`Attempt`].
    pub fn run(&self, file: &str, contents: Vec<u8>) -> Result<Attempt> {
        let mut words: Vec<String> = self
            .words
            .iter()
            .map(|word| word.replace(PLACEHOLDER, file))
            .collect();
        if !self.words.iter().any(|word| word.contains(PLACEHOLDER)) {
            words.push(file.to_owned());
        }
        let began = Instant::now();
        let (child, mut stdin, stdout, stderr) = Child::start(&words, Stdio::piped())
            .with_context(|| format!("cannot start {}", quote(&words[0])))?;
        // Each pipe gets a thread, since any of them can block for ever.
        std::thread::spawn(move || stdin.write_all(&contents));
        let printed = collect(stdout);
        let error_output = stderr.map(collect);
        let status = loop {
            match child.status()? {
                None if began.elapsed() < self.time_limit => {
                    std::thread::sleep(Duration::from_millis(1))
                }
                status => break status,
            }
        };
        let seconds = began.elapsed().as_secs_f64();
        drop(child);

        let finish = |pipe: Receiver<Vec<u8>>| {
            pipe.recv_timeout(Duration::from_secs(1))
                .unwrap_or_default()
        };
        let printed = finish(printed);
        let error_output = error_output.map(finish).unwrap_or_default();
        let output = match status {
            _ if printed.len() as u64 == MAX_OUTPUT => {
                Err(format!("it printed over {} MiB", MAX_OUTPUT >> 20))
            }
            None => Err(format!(
                "it took over {}",
                humantime::format_duration(self.time_limit)
            )),
            Some(status) if status.success() && printed.trim_ascii().is_empty() => {
                Err("it printed nothing".to_owned())
            }
            // Exit 1 with an answer and nothing on stderr is the usual way to say "no path".
            Some(status)
                if status.success()
                    || (status.code() == Some(1)
                        && error_output.is_empty()
                        && !printed.is_empty()) =>
            {
                Ok(printed)
            }
            Some(status) => {
                let error_output = String::from_utf8_lossy(&error_output);
                let last = one_line(error_output.trim().lines().last().unwrap_or_default());
                let (kept, cut) = last.split_at(last.floor_char_boundary(200));
                let last = kept.to_owned() + if cut.is_empty() { "" } else { "…" };
                Err(format!(
                    "it failed ({status}){}{last}",
                    if last.is_empty() { "" } else { ": " }
                ))
            }
        };
        Ok(Attempt { output, seconds })
    }
}

/// Reads a pipe to its end or to the limit, and then closes it.
fn collect(pipe: impl Read + Send + 'static) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        let _ = pipe.take(MAX_OUTPUT).read_to_end(&mut bytes);
        sender.send(bytes)
    });
    receiver
}
