//! Reads a maze from a file of any kind: finds out the format, and calls the reader for it.

mod format;
mod keys;
pub(super) mod moving_ai;
mod npy;
mod openings;
mod options;
mod picture;
mod ros;
pub(super) mod sgf_file;
mod text;
mod toml_file;
mod toml_source;
mod unsupported;
mod zero_as_wall;

pub(crate) use format::Format;
pub(crate) use options::Radius;
pub use options::{ReadOptions, Spaces};
pub(crate) use picture::Original;

use super::{Corners, Draft, End};
use crate::util::InputError;

/// A function that loads another file that the maze file names, such as the picture of a ROS map.
pub(crate) type Fetch<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, InputError>;

impl Draft {
    /// Reads a single maze file with the default options.
    pub(crate) fn read(bytes: &[u8]) -> Result<Self, InputError> {
        Self::read_alone(bytes, &ReadOptions::default())
    }

    /// Reads a maze file without access to any other file that it may name.
    pub(super) fn read_alone(bytes: &[u8], options: &ReadOptions) -> Result<Self, InputError> {
        let no_other_file = |_: &str| Err(InputError::new("only the one file was given"));
        Self::read_with(bytes, options, &no_other_file)
    }

    pub(crate) fn read_with(
        bytes: &[u8],
        options: &ReadOptions,
        fetch: Fetch,
    ) -> Result<Self, InputError> {
        options.check()?;
        let format = Format::of(bytes)?;
        let mut draft = match &format {
            Format::Picture => picture::read(bytes, options)?,
            Format::Npy => npy::read(bytes, options)?,
            Format::Sgf => sgf_file::read(bytes, options)?,
            Format::Toml(source) => toml_file::read(source, options)?,
            Format::MovingAi(source) => moving_ai::read(source)?,
            Format::Ros(source) => ros::read(source, fetch)?,
            Format::Text(source) => text::read(source, options)?,
        };
        if options.explains_marks()
            && !matches!(format, Format::Toml(_) | Format::Text(_) | Format::Npy)
        {
            return Err(
                InputError::new("this kind of file says itself what is a wall")
                    .remedy_with_options(
                        "{wall}, {floor} and {costs} are for boards in text and for arrays; leave them out",
                    ),
            );
        }
        if options.explains_pixels() && !matches!(format, Format::Picture) {
            return Err(InputError::new("this file is not a picture of a maze")
                .remedy_with_options("{threshold} and {invert} are for pictures; leave them out"));
        }
        if options.keys && !draft.task.has_keys() {
            return Err(InputError::new("the board has no key")
                .remedy_with_options("{keys} is for a board in text, with small letters as keys"));
        }
        draft.place_given_ends(options)?;
        draft.set_task(options)?;
        if matches!(format, Format::Text(_)) {
            openings::use_as_ends(&mut draft);
        }
        draft.warnings.extend(zero_as_wall::warning(&draft));
        let cuts_corners = options
            .corners
            .is_some_and(|corners| corners != Corners::Never);
        draft.diagonal = options.diagonal.unwrap_or(draft.diagonal || cuts_corners);
        draft.corners = options.corners.unwrap_or(draft.corners);
        if options.nearest && draft.ends.iter().all(Result::is_ok) {
            draft.approach_the_goal(options)?;
        } else if let Some(radius) = options.radius {
            draft.keep_clear(radius)?;
        }
        Ok(draft)
    }

    fn set_task(&mut self, options: &ReadOptions) -> Result<(), InputError> {
        self.task.returns = options.returns || (self.task.returns && !options.any_goal);
        self.task.visits_all =
            options.visit_all || self.task.returns || (self.task.visits_all && !options.any_goal);
        if self.task.has_keys() && self.ends[End::Goal as usize].is_err() {
            self.set_goals(self.task.keys().collect());
            self.task.visits_all |= !options.any_goal;
        }
        if options.nearest && (self.task.is_walk() || !self.further_goals.is_empty()) {
            return Err(InputError::new("this maze has several goals, or keys")
                .remedy_with_options("{nearest} is for one goal; leave it out"));
        }
        Ok(())
    }

    /// Moves the goal to the nearest point that can be reached.
    fn approach_the_goal(&mut self, options: &ReadOptions) -> Result<(), InputError> {
        let start = self.ends[End::Start as usize].clone()?;
        let goal = std::mem::replace(&mut self.ends[End::Goal as usize], Ok(start))?;
        options
            .radius
            .map_or(Ok(()), |radius| self.keep_clear(radius))?;
        let nearest = self.clone().check()?.nearest_reachable(start, goal);
        self.set_goals(Vec::from_iter(nearest));
        self.wanted_goal = Some(goal);
        Ok(())
    }

    fn place_given_ends(&mut self, options: &ReadOptions) -> Result<(), InputError> {
        if let Some(text) = &options.start {
            let start = self.tiles.size().parse_point(text).ok();
            if let Some(afloat) = self.afloat()
                && start.is_some_and(|start| afloat.tiles[start].is_open())
            {
                *self = afloat;
            }
            self.ends[End::Start as usize] = Ok(self.parse_end(End::Start, text, options)?);
        }
        if options.goals.len() > 1 && !options.allows_several_goals() && !self.task.visits_all {
            return Err(
                InputError::new("more than one goal is given").remedy_with_options(
                    "give {goal} only once, or add {any_goal} to stop at the nearest, or {visit all} to visit them all",
                ),
            );
        }
        let goals = options
            .goals
            .iter()
            .map(|text| self.parse_end(End::Goal, text, options));
        self.set_goals(goals.collect::<Result<_, _>>()?);
        Ok(())
    }
}

/// Picks the board that the option `index` asks for. `locate` points an error at a board's first line.
fn choose<T>(
    mut boards: Vec<T>,
    options: &ReadOptions,
    locate: impl Fn(InputError, &T) -> InputError,
) -> Result<T, InputError> {
    let count = boards.len();
    match options.index {
        None if count > 1 => {
            let error =
                InputError::new(format!("the file holds {count} boards; this is the second"));
            Err(locate(error, &boards[1]).remedy_with_options(format!(
                "choose one with {{index 1}} to {count}, or, if they are one board, remove what separates them"
            )))
        }
        Some(index) if !(1..=count).contains(&index) => Err(no_such_board(index, count)),
        index => Ok(boards.swap_remove(index.unwrap_or(1) - 1)),
    }
}

fn no_such_board(index: usize, count: usize) -> InputError {
    InputError::new(format!("there is no board {index}: the file holds {count}"))
}
