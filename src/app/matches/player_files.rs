//! The style files and models that the players of a match load.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::Result;

use crate::agent::AnyAgent;
use crate::app::engines;
use crate::app::files::{self, FileError, Fingerprint};
use crate::game::AnyGame;
use crate::session::EngineHost;
use crate::util::InputError;

/// Reads each file once. Every game builds its engines afresh, so a file that was edited while the
/// match ran would otherwise put two players under one rating.
#[derive(Default)]
pub(crate) struct PlayerFiles(Mutex<BTreeMap<String, Arc<[u8]>>>);

impl PlayerFiles {
    /// The files stay in memory until the program ends, because an engine's host must.
    pub fn leaked() -> &'static Self {
        Box::leak(Box::default())
    }

    /// The fingerprint of each file that has been loaded, by its name.
    pub(super) fn fingerprints(&self) -> BTreeMap<String, String> {
        let loaded = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        loaded
            .iter()
            .map(|(name, bytes)| (name.clone(), Fingerprint::of(bytes).to_string()))
            .collect()
    }

    fn contents(&self, name: &str) -> Result<Arc<[u8]>> {
        let mut loaded = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !loaded.contains_key(name) {
            loaded.insert(name.to_owned(), files::read(Path::new(name))?.into());
        }
        Ok(Arc::clone(&loaded[name]))
    }
}

impl EngineHost for PlayerFiles {
    fn load(
        &self,
        name: &str,
        parse: &mut dyn FnMut(&[u8]) -> Result<(), InputError>,
    ) -> Result<()> {
        Ok(parse(&self.contents(name)?).map_err(|error| FileError::new(Path::new(name), error))?)
    }

    fn is_file_name(&self, name: &str) -> bool {
        let loaded = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        loaded.contains_key(name) || engines::environment().host.is_file_name(name)
    }

    fn start_engine(
        &self,
        words: &[String],
        start: &AnyGame,
        timeout: Duration,
        log: Option<&Path>,
    ) -> Result<AnyAgent> {
        let this_machine = engines::environment().host;
        this_machine.start_engine(words, start, timeout, log)
    }
}
