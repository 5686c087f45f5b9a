//! The file that follows a game, move by move.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::app::files::{self, Fingerprint, GuardedFile, Output, SaveNotice};
use crate::record::{self, Record};
use crate::session::{Command, Controller};

/// The file that a record came from.
#[derive(Clone, Debug)]
pub(crate) struct Loaded {
    pub path: PathBuf,
    /// Identifies what the file held. It is `None` if saving might not write all of that again;
    /// the file is then copied before it is replaced.
    pub fingerprint: Option<Fingerprint>,
}

#[derive(Default)]
pub(crate) struct Saver {
    loaded: Option<Loaded>,
    file: Option<GuardedFile>,
}

impl Saver {
    pub fn new(loaded: Option<Loaded>) -> Self {
        Self { loaded, file: None }
    }

    /// Saves the game, and from now on follows it there. With no path, that is where it was last
    /// saved or loaded, or a new file.
    pub fn save(&mut self, record: &Record, path: Option<&Path>) -> Result<Option<SaveNotice>> {
        let saved = self.file.as_ref().map(GuardedFile::path);
        let loaded = self.loaded.as_ref();
        let source = loaded.map(|loaded| &*loaded.path);
        let path = match path
            .or(saved)
            .or(source)
            .filter(|path| !files::is_stdio(path))
        {
            Some(file) if path.is_none() && other_format(file).is_some() => {
                files::unused(file, "", "sgf")
            }
            Some(file) => file.to_owned(),
            None => files::unused(Path::new("gomaze"), "", "sgf"),
        };
        Self::check(&path)?;
        if saved.is_some_and(|saved| files::is_same(saved, &path)) {
            return self.follow(record);
        }
        let loaded = loaded.filter(|loaded| files::is_same(&loaded.path, &path));
        if loaded.is_some() && record.is_lossy() {
            bail!(
                "{} holds text that is not SGF, which saving would drop; save under another name",
                files::label(&path)
            );
        }
        let mut file = GuardedFile::new(&path, loaded.and_then(|loaded| loaded.fingerprint))?;
        let save_notice = file.write(record.to_sgf().as_bytes())?;
        self.loaded
            .take_if(|loaded| files::is_same(&loaded.path, file.path()));
        self.file = Some(file);
        Ok(save_notice)
    }

    /// Refuses a file that holds a record in another format.
    pub fn check(path: &Path) -> Result<()> {
        match other_format(path) {
            Some(format) => bail!(
                "{} holds a game as {format}, and gomaze writes SGF; save under another name",
                files::label(path)
            ),
            None => Ok(()),
        }
    }

    /// Writes a game once.
    pub fn export(record: &Record, path: &Path) -> Result<()> {
        Self::check(path)?;
        Output::new(path)?
            .export("gtp", record.to_sgf().as_bytes())
            .map(drop)
    }

    /// Saves because the person asked to, which keeps any trial moves, and says what happened.
    pub fn save_and_say(&mut self, controller: &mut Controller, path: Option<&Path>) -> String {
        // This command is never refused.
        let _ = controller.apply(Command::KeepTrial);
        let outcome = self.save(controller.record_to_save(), path);
        let file = self
            .file
            .as_ref()
            .map(|file| files::label(file.path()))
            .unwrap_or_default();
        match outcome {
            Ok(None) if controller.trainer().is_some() => {
                format!("Saved the problem to {file}, without your tries.")
            }
            Ok(None) => format!("Saved to {file}, which now follows every move."),
            Ok(Some(save_notice)) => format!("Saved; {save_notice}."),
            Err(why) => format!("{why:#}."),
        }
    }

    /// Writes the record again, if it has a file.
    pub fn follow(&mut self, record: &Record) -> Result<Option<SaveNotice>> {
        self.file
            .as_mut()
            .map_or(Ok(None), |file| file.write(record.to_sgf().as_bytes()))
    }
}

fn other_format(path: &Path) -> Option<&'static str> {
    record::other_format(&files::read(Some(path).filter(|path| path.is_file())?).ok()?)
}
