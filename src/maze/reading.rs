//! A maze from a file, together with what its reader inferred or missed.

use super::{Draft, Maze, ReadOptions};
use crate::util::InputError;

/// All that came of reading a maze file.
///
/// ```
/// use gomaze::maze::{ReadOptions, Reading};
///
/// let no_other_file = |_: &str| Err(std::io::ErrorKind::NotFound.into());
/// let reading = Reading::new(b"0,1,0\n0,0,0", &ReadOptions::default(), no_other_file)?;
/// assert_eq!(reading.maze.width(), 3);
/// assert!(reading.why_no_start.is_some());
/// assert!(reading.inferred.is_some_and(|words| words.contains("wall")));
/// # Ok::<(), gomaze::InputError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// An end that the file does not give is put on the first open point.
    pub maze: Maze,
    /// What is wrong with the file's start, if it gives none that can be used.
    pub why_no_start: Option<InputError>,
    /// The same for its goal.
    pub why_no_goal: Option<InputError>,
    /// How the file was understood, if its format leaves that open.
    pub inferred: Option<String>,
    /// What may have been misread.
    pub warnings: Vec<InputError>,
}

impl Reading {
    /// Reads a maze file of any kind. `fetch` loads another file that it names, such as the picture
    /// of a ROS map.
    pub fn new(
        bytes: &[u8],
        options: &ReadOptions,
        fetch: impl Fn(&str) -> std::io::Result<Vec<u8>>,
    ) -> Result<Self, InputError> {
        let fetch = |name: &str| fetch(name).map_err(|error| InputError::new(error.to_string()));
        let draft = Draft::read_with(bytes, options, &fetch)?;
        let [why_no_start, why_no_goal] = draft.ends.clone().map(Result::err);
        Ok(Self {
            inferred: draft.reading(),
            warnings: draft.warnings.clone(),
            maze: match (&why_no_start, &why_no_goal) {
                (None, None) => draft.check()?,
                _ => draft.check_as_map()?,
            },
            why_no_start,
            why_no_goal,
        })
    }
}
