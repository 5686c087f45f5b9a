//! Shortest paths from every point to the nearest of several goals.

use super::SearchError;
use super::grid::frontier::{Buckets, Frontier, Heap};
use super::grid::steps::{Cost, Direction, Exits, STRAIGHT, Steps};
use crate::board::{Grid, Point};
use crate::maze::Maze;

/// The cost and the next step from every point to the nearest goal, at 8 bytes a point.
///
/// One search serves a whole crowd. It is a picture of the maze as it was: after an edit, make another.
///
/// ```
/// use gomaze::board::Point;
/// use gomaze::maze::Maze;
/// use gomaze::search::DistanceField;
///
/// let exits = [Point::new(0, 0), Point::new(9, 0)];
/// let field = DistanceField::new(&Maze::new(10, 1)?, &exits)?;
/// assert_eq!(field.cost(Point::new(7, 0)), Some(2.0));
/// assert_eq!(field.next_step(Point::new(7, 0)), Some(Point::new(8, 0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct DistanceField(Grid<Cell>);

/// What is known of one point. From the highest bits down: its cost to the nearest goal, one bit
/// that says whether it was expanded, and three bits for the direction of its next step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Cell(u64);

impl Cell {
    const NONE: Self = Self(u64::MAX);
    const EXPANDED: u64 = 1 << 3;

    fn new(cost: Cost, next: Direction) -> Self {
        Self(cost << 4 | next.index() as u64)
    }

    fn cost(self) -> Cost {
        self.0 >> 4
    }
}

impl DistanceField {
    /// Runs Dijkstra's algorithm backwards from the goals, which must be open points.
    pub fn new(maze: &Maze, goals: &[Point]) -> Result<Self, SearchError> {
        match goals.iter().find(|&&goal| !maze.is_open(goal)) {
            Some(&goal) => Err(SearchError::NotOpen(goal)),
            None => Ok(Self::towards(maze, goals)),
        }
    }

    /// The field that leads to the maze's own goals.
    pub(crate) fn of(maze: &Maze) -> Self {
        Self::towards(maze, maze.goals())
    }

    fn towards(maze: &Maze, goals: &[Point]) -> Self {
        Self::by_steps(&Exits::of(maze).steps(maze), goals)
    }

    pub(super) fn by_steps(steps: &Steps, goals: &[Point]) -> Self {
        if steps.has_terrain {
            Self::backward_dijkstra(steps, goals, Heap::default())
        } else {
            Self::backward_dijkstra(steps, goals, Buckets::default())
        }
    }

    fn backward_dijkstra(
        steps: &Steps,
        goals: &[Point],
        mut frontier: impl Frontier<Priority = Cost>,
    ) -> Self {
        let mut cells = Grid::filled(steps.maze.size(), Cell::NONE);
        frontier.restart(0);
        for &goal in goals {
            cells[goal] = Cell::new(0, Direction::UP);
            frontier.push(0, goal);
        }
        while let Some(point) = frontier.pop() {
            let cell = cells[point];
            if cell.0 & Cell::EXPANDED != 0 {
                continue;
            }
            cells[point].0 |= Cell::EXPANDED;
            for direction in steps.exits(point) {
                let before = direction.advance(point, 1);
                let cost = cell.cost() + steps.cost(direction, point);
                if cost < cells[before].cost() {
                    cells[before] = Cell::new(cost, direction.opposite());
                    frontier.push(cost, before);
                }
            }
        }
        Self(cells)
    }

    fn cell(&self, point: Point) -> Option<Cell> {
        self.0
            .get(point)
            .copied()
            .filter(|&cell| cell != Cell::NONE)
    }

    /// The cost to the nearest goal, right to four parts in ten million. `None` on a stone, off the
    /// board, and where no goal can be reached.
    pub fn cost(&self, point: Point) -> Option<f64> {
        Some(self.units(point)? as f64 / STRAIGHT as f64)
    }

    pub(super) fn units(&self, point: Point) -> Option<Cost> {
        Some(self.cell(point)?.cost())
    }

    /// The next point of a shortest path to the nearest goal. `None` at a goal, and where there is
    /// no [cost](Self::cost).
    pub fn next_step(&self, point: Point) -> Option<Point> {
        let cell = self.cell(point).filter(|cell| cell.cost() > 0)?;
        Some(Direction::from_index(cell.0 as usize).advance(point, 1))
    }

    /// Whether a legal step of cost `step` lies on some shortest path to a goal.
    pub(crate) fn is_on_shortest_path(&self, from: Point, to: Point, step: Cost) -> bool {
        self.cell(to)
            .is_some_and(|rest| rest.cost() + step == self.0[from].cost())
    }
}
