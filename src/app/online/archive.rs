//! The folder in which online games are saved.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::app::files::{self, Output};

pub(crate) struct Archive {
    folder: PathBuf,
    number: u32,
}

impl Archive {
    /// Creates the folder, and checks that it can be written to.
    pub fn open(folder: &Path) -> Result<Self> {
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", files::label(folder)))?;
        Output::new(&folder.join("game.sgf"))?;
        Ok(Self {
            folder: folder.to_owned(),
            number: folder.read_dir()?.count() as u32,
        })
    }

    /// Saves a game in a new file. Its name has only the letters and digits of the players'
    /// names, so that a name such as `../x` cannot lead out of the folder.
    pub fn new_file(&mut self, names: &[String; 2], sgf: &str) -> Result<Output> {
        let [black, white] = names.each_ref().map(|name| {
            name.chars()
                .filter(char::is_ascii_alphanumeric)
                .take(20)
                .collect::<String>()
        });
        loop {
            self.number += 1;
            let path = self
                .folder
                .join(format!("{:04}-{black}-{white}.sgf", self.number));
            // An empty file reserves the name against another gomaze that uses this folder.
            let is_reserved = match File::create_new(&path) {
                Err(taken) if taken.kind() == ErrorKind::AlreadyExists => continue,
                created => created.is_ok(),
            };
            let saved = Output::new(&path).and_then(|output| output.write(sgf).map(|()| output));
            if saved.is_err() && is_reserved {
                let _ = std::fs::remove_file(&path);
            }
            return saved;
        }
    }
}
