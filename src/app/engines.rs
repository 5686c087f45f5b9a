//! This machine, as the place where engines run.

use std::fs::File;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result};

use super::files;
use super::gtp::OutsideEngine;
use crate::agent::AnyAgent;
use crate::game::AnyGame;
use crate::session::{Host, Staging};
use crate::util::{InputError, threads};

struct ThisMachine;

impl Host for ThisMachine {
    fn load_style(
        &self,
        name: &str,
        parse: &mut dyn FnMut(&[u8]) -> Result<(), InputError>,
    ) -> Result<bool> {
        let path = Path::new(name);
        let is_file = path.exists() || path.extension().is_some();
        if is_file {
            files::load(path, parse)?;
        }
        Ok(is_file)
    }

    fn start_engine(
        &self,
        words: &[String],
        start: &AnyGame,
        timeout: Duration,
        log: Option<&Path>,
    ) -> Result<AnyAgent> {
        let open = |path| {
            File::create(path).with_context(|| format!("cannot write to {}", files::label(path)))
        };
        let stderr = log.map(open).transpose()?.map_or_else(Stdio::null, Stdio::from);
        Ok(Box::new(OutsideEngine::start(words, start, timeout, stderr)?))
    }
}

/// For one game that has the machine to itself.
pub(super) fn staging() -> Staging {
    Staging {
        host: &ThisMachine,
        move_timeout: Duration::from_secs(3600),
        threads: threads::cores(),
    }
}
