//! Finds jump points by scanning 64 points at a time.

use super::{Jumper, is_jump_point, steps_to_goal};
use crate::board::{Point, Size};
use crate::search::grid::steps::{Direction, Directions, Steps};

/// The board as a bit array for one straight direction. The bits are ordered so that a step in that
/// direction is a step to the next bit.
#[derive(Debug)]
struct Plane {
    /// A point's bit is `origin + x * per_x + y * per_y`.
    origin: i32,
    per_x: i32,
    per_y: i32,
    words: Vec<Word>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Word {
    /// Where a jump ends: at a jump point, or at the last point before a wall.
    stops: u64,
    jump_points: u64,
}

impl Word {
    /// The bits of one point, in the lowest place.
    #[inline]
    fn of_point(exits: Directions, direction: Direction) -> Self {
        let is_jump_point = is_jump_point(exits, direction);
        Self {
            stops: (is_jump_point || !exits.has(direction)).into(),
            jump_points: is_jump_point.into(),
        }
    }
}

impl Plane {
    fn new(steps: &Steps, direction: Direction) -> Self {
        let size @ Size { width, height } = steps.maze.size();
        let width = i32::from(width);
        let height = i32::from(height);
        let (origin, per_x, per_y) = match direction.offset() {
            (1, 0) => (0, 1, width),
            (-1, 0) => (width - 1, -1, width),
            (0, 1) => (0, height, 1),
            _ => (height - 1, height, -1),
        };
        let mut words = vec![Word::default(); size.area().div_ceil(64)];
        let by_exits: [Word; 256] =
            std::array::from_fn(|exits| Word::of_point(Directions(exits as u8), direction));
        // The bits are filled in order, a line of the board at a time, so that a word is built up in
        // registers.
        let (dx, dy) = direction.offset();
        let (lines, length) = if dy == 0 {
            (size.height, size.width)
        } else {
            (size.width, size.height)
        };
        let first = if dx + dy > 0 { 0 } else { length - 1 };
        let mut word = Word::default();
        let mut bit = 0;
        for line in 0..lines {
            let mut point = if dy == 0 {
                Point::new(first, line)
            } else {
                Point::new(line, first)
            };
            for _ in 0..length {
                let Word { stops, jump_points } = by_exits[usize::from(steps.exits(point).0)];
                word.stops |= stops << (bit % 64);
                word.jump_points |= jump_points << (bit % 64);
                bit += 1;
                if bit % 64 == 0 {
                    words[bit / 64 - 1] = std::mem::take(&mut word);
                }
                point = direction.advance(point, 1);
            }
        }
        if let Some(unfinished) = words.get_mut(bit / 64) {
            *unfinished = word;
        }
        Self {
            origin,
            per_x,
            per_y,
            words,
        }
    }

    /// Updates the bits of a point. A stone's bits do not matter, since every scan stops
    /// before it.
    #[inline]
    fn mark(&mut self, steps: &Steps, direction: Direction, point: Point) {
        let bit = self.bit(point);
        let Word { stops, jump_points } = Word::of_point(steps.exits(point), direction);
        let set =
            |bits: &mut u64, value: u64| *bits = *bits & !(1 << (bit % 64)) | value << (bit % 64);
        let word = &mut self.words[bit / 64];
        set(&mut word.stops, stops);
        set(&mut word.jump_points, jump_points);
    }

    #[inline]
    fn bit(&self, point: Point) -> usize {
        (self.origin + i32::from(point.x) * self.per_x + i32::from(point.y) * self.per_y) as usize
    }

    /// The steps to the first stop past a point, and whether that stop is a jump point.
    #[inline]
    fn scan(&self, from: Point) -> (u16, bool) {
        let first = self.bit(from) + 1;
        let mut index = first / 64;
        let mut stops = self.words[index].stops & (u64::MAX << (first % 64));
        while stops == 0 {
            index += 1;
            stops = self.words[index].stops;
        }
        let bit = stops.trailing_zeros() as usize;
        (
            (index * 64 + bit + 1 - first) as u16,
            self.words[index].jump_points >> bit & 1 == 1,
        )
    }
}

#[derive(Debug)]
pub(crate) struct Scanner([Plane; 4]);

impl Scanner {
    pub fn new(steps: &Steps) -> Self {
        Self(std::array::from_fn(|index| {
            Plane::new(steps, Direction::from_index(index))
        }))
    }

    /// Updates the bits around an edited point. `steps` must already include the edit.
    pub fn apply_edit(&mut self, steps: &Steps, edited: Point) {
        for (index, plane) in self.0.iter_mut().enumerate() {
            for point in steps.maze.size().square_round(edited) {
                plane.mark(steps, Direction::from_index(index), point);
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|plane| size_of_val(&*plane.words)).sum()
    }

    #[inline]
    fn scan(&self, from: Point, direction: Direction) -> (u16, bool) {
        self.0[direction.index() % 4].scan(from)
    }
}

impl Jumper for Scanner {
    #[inline]
    fn jump(&self, steps: &Steps, from: Point, direction: Direction, goal: Point) -> Option<u16> {
        let to_goal = steps_to_goal(from, direction, goal);
        if !direction.is_diagonal() {
            let (length, is_jump_point) = self.scan(from, direction);
            let meets_goal = (1..=length.into()).contains(&to_goal);
            return if meets_goal {
                Some(to_goal as u16)
            } else {
                is_jump_point.then_some(length)
            };
        }
        let sides = [direction.turn(-1), direction.turn(1)];
        for length in 1.. {
            let point = direction.advance(from, length as i16);
            let exits = steps.exits(point);
            let leads_on = |side: Direction| exits.has(side) && self.scan(point, side).1;
            if i32::from(length) == to_goal || leads_on(sides[0]) || leads_on(sides[1]) {
                return Some(length);
            } else if !exits.has(direction) {
                break;
            }
        }
        None
    }
}
