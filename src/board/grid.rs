//! A value for each point of a board.

use std::ops::{Index, IndexMut};

use super::{Point, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    pub fn filled(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self {
            size,
            cells: vec![value; size.area()],
        }
    }

    pub fn from_fn(size: Size, value_at: impl FnMut(Point) -> T) -> Self {
        let mut cells = Vec::with_capacity(size.area());
        cells.extend(size.points().map(value_at));
        Self { size, cells }
    }

    /// Makes a grid from values in reading order; `None` unless there is exactly one for each
    /// point.
    pub fn from_cells(size: Size, cells: Vec<T>) -> Option<Self> {
        (cells.len() == size.area()).then_some(Self { size, cells })
    }

    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid {
            size: self.size,
            cells: self.cells.iter().map(convert).collect(),
        }
    }

    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    #[inline]
    pub fn get(&self, point: Point) -> Option<&T> {
        self.size.contains(point).then(|| &self[point])
    }

    /// The values in reading order.
    #[inline]
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    pub fn row(&self, y: u16) -> &[T] {
        &self.cells[self.size.index(Point::new(0, y))..][..self.size.width.into()]
    }

    pub fn row_mut(&mut self, y: u16) -> &mut [T] {
        &mut self.cells[self.size.index(Point::new(0, y))..][..self.size.width.into()]
    }

    pub fn iter(&self) -> impl Iterator<Item = (Point, &T)> {
        self.size.points().zip(&self.cells)
    }
}

impl<T> Index<Point> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, point: Point) -> &T {
        debug_assert!(self.size.contains(point));
        &self.cells[self.size.index(point)]
    }
}

impl<T> IndexMut<Point> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, point: Point) -> &mut T {
        debug_assert!(self.size.contains(point));
        &mut self.cells[self.size.index(point)]
    }
}
