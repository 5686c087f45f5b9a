//! The front end behind the page in `web`: requests as JSON in, and all that there is to see out.
//!
//! The page keeps a [`Playground`] in each of its workers. One holds the maze that is being drawn,
//! and one the game. The others are given all that they need with each request, so that the page
//! can stop one that takes too long.

mod drawing;
mod game;
mod maze_files;
mod mazes;
mod menu;
#[cfg(test)]
mod tests;

use anyhow::Result;
use serde::Deserialize;

use crate::render::page::Payload;
use crate::study::MazeEditor;

/// A callback that is given what has been found so far, while a long request is under way.
type Progress<'a> = &'a (dyn Fn(&[u8]) + Sync);

#[derive(Deserialize)]
#[serde(tag = "to", rename_all = "lowercase")]
enum Request {
    Menu,
    Drawing(drawing::Request),
    Mazes(mazes::Request),
    Game(game::Request),
    Review(game::ReviewRequest),
}

/// What one of the page's workers holds.
#[derive(Default)]
pub struct Playground {
    sketch: Option<MazeEditor>,
    game: Option<game::Game>,
}

impl Playground {
    /// Answers a request with a payload, or with an error message for the user. `files` holds the
    /// bytes of the files that the request names.
    pub fn answer(
        &mut self,
        request: &str,
        files: &[u8],
        progress: Progress,
    ) -> Result<Vec<u8>, String> {
        self.carry_out(request, files, progress)
            .map(|payload| payload.0)
            .map_err(|why| format!("{why:#}"))
    }

    fn carry_out(&mut self, request: &str, files: &[u8], progress: Progress) -> Result<Payload> {
        match serde_json::from_str(request)? {
            Request::Menu => Ok(menu::menu()),
            Request::Drawing(request) => request.carry_out(&mut self.sketch),
            Request::Mazes(request) => request.carry_out(files),
            Request::Game(request) => request.carry_out(&mut self.game, files, progress),
            Request::Review(request) => request.carry_out(progress),
        }
    }
}
