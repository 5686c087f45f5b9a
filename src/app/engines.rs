//! Gives engines what they need from the operating system: files, processes and threads.

use std::fs::File;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result};

use super::files;
use super::gtp::OutsideEngine;
use crate::agent::AnyAgent;
use crate::game::AnyGame;
use crate::session::{EngineEnvironment, EngineHost};
use crate::util::{InputError, threads};

struct ThisMachine;

impl EngineHost for ThisMachine {
    fn load(
        &self,
        name: &str,
        parse: &mut dyn FnMut(&[u8]) -> Result<(), InputError>,
    ) -> Result<()> {
        files::load(Path::new(name), parse)
    }

    fn is_file_name(&self, name: &str) -> bool {
        Path::new(name).exists() || Path::new(name).extension().is_some()
    }

    fn start_engine(
        &self,
        words: &[String],
        start: &AnyGame,
        timeout: Duration,
        log: Option<&Path>,
    ) -> Result<AnyAgent> {
        let open = |path| {
            File::options()
                .append(true)
                .create(true)
                .open(path)
                .with_context(|| format!("cannot write to {}", files::label(path)))
        };
        let stderr = log
            .map(open)
            .transpose()?
            .map_or_else(Stdio::null, Stdio::from);
        Ok(Box::new(OutsideEngine::start(
            words, start, timeout, stderr,
        )?))
    }
}

/// The environment for a single game, whose engines may use every core.
pub(super) fn environment() -> EngineEnvironment {
    EngineEnvironment {
        host: &ThisMachine,
        move_timeout: Duration::from_secs(3600),
        threads: threads::cores(),
    }
}
