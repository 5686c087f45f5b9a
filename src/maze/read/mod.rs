//! Reads a maze from a file of any kind: tells the kind, and hands over to its reader.

mod format;
pub(super) mod moving_ai;
mod netpbm;
mod openings;
mod options;
mod picture;
mod ros;
pub(super) mod sgf_file;
mod text;
mod toml_file;

pub(crate) use format::Format;
pub(crate) use options::{Radius, ReadOptions, Spaces};

use super::{Draft, End};
use crate::util::InputError;

/// Gives the bytes of a file that the maze's own file names, or says why it cannot.
pub(crate) type Fetch<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, InputError>;

impl Draft {
    /// Reads a maze file that stands alone, as it is.
    pub(crate) fn read(bytes: &[u8]) -> Result<Self, InputError> {
        let alone = |_: &str| Err(InputError::new("only the one file was given"));
        Self::read_with(bytes, &ReadOptions::default(), &alone)
    }

    pub(crate) fn read_with(
        bytes: &[u8],
        options: &ReadOptions,
        fetch: Fetch,
    ) -> Result<Self, InputError> {
        let format = Format::of(bytes)?;
        let mut draft = match &format {
            Format::Picture => picture::read(bytes)?,
            Format::Sgf => sgf_file::read(bytes, options)?,
            Format::Toml(source) => toml_file::read(source, options)?,
            Format::MovingAi(source) => moving_ai::read(source)?,
            Format::Ros(source) => ros::read(source, fetch)?,
            Format::Text(source) => text::read(source, options)?,
        };
        if options.explains_marks() && !matches!(format, Format::Toml(_) | Format::Text(_)) {
            return Err(
                InputError::new("this kind of file says itself what is a wall")
                    .remedy("--wall, --floor and --costs are for boards in text; leave them out"),
            );
        }
        draft.place_given_ends(options)?;
        if matches!(format, Format::Picture | Format::Text(_)) {
            openings::use_as_ends(&mut draft);
        }
        draft.diagonal = options.diagonal.unwrap_or(draft.diagonal);
        if let Some(radius) = options.radius {
            draft.keep_clear(radius)?;
        }
        Ok(draft)
    }

    fn place_given_ends(&mut self, options: &ReadOptions) -> Result<(), InputError> {
        if let Some(text) = &options.start {
            let start = self.tiles.size().parse_point(text).ok();
            if let Some(afloat) = self.afloat()
                && start.is_some_and(|start| afloat.tiles[start].is_open())
            {
                *self = afloat;
            }
            self.ends[End::Start as usize] = Ok(self.parse_end(End::Start, text)?);
        }
        if options.goals.len() > 1 && !options.any_goal {
            return Err(InputError::new("--goal is given more than once")
                .remedy("add --any-goal to stop at the nearest"));
        }
        let goals = options
            .goals
            .iter()
            .map(|text| self.parse_end(End::Goal, text));
        self.set_goals(goals.collect::<Result<_, _>>()?);
        Ok(())
    }
}

/// The one of several boards in a file that `--index` asks for. `blame` places an error on a board.
fn choose<T>(
    mut boards: Vec<T>,
    options: &ReadOptions,
    blame: impl Fn(InputError, &T) -> InputError,
) -> Result<T, InputError> {
    let count = boards.len();
    match options.index {
        None if count > 1 => {
            let error =
                InputError::new(format!("the file holds {count} boards; this is the second"));
            Err(blame(error, &boards[1]).remedy(format!(
                "choose one with --index 1 to {count}, or, if they are one board, remove what parts them"
            )))
        }
        Some(index) if !(1..=count).contains(&index) => Err(no_such_board(index, count)),
        index => Ok(boards.swap_remove(index.unwrap_or(1) - 1)),
    }
}

fn no_such_board(index: usize, count: usize) -> InputError {
    InputError::new(format!("there is no board {index}: the file holds {count}"))
}
