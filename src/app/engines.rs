//! This machine, as the place where engines run.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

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
    ) -> Result<AnyAgent> {
        Ok(Box::new(OutsideEngine::start(words, start, timeout)?))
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
