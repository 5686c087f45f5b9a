//! Shortest paths from every point to the nearest of several goals.

use super::SearchError;
use super::dispatch::tuned::QueueKind;
use super::grid::frontier::{
    Buckets, Calendar, Frontier, StepBuckets, TerrainBuckets, WideBuckets,
};
use super::grid::steps::{Cost, Direction, Exits, STRAIGHT, Steps, for_each_direction};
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
pub struct DistanceField {
    cells: Grid<Cell>,
    has_float_costs: bool,
}

/// What is known of one point. From the highest bits down: its cost to the nearest goal, one bit
/// that says whether it was expanded, and three bits for the direction of its next step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Cell(u64);

impl Cell {
    const NONE: Self = Self(u64::MAX);
    const EXPANDED: u64 = 1 << 3;
    const FLAGS: u64 = 0b1111;

    fn new(cost: impl CellCost, next: Direction) -> Self {
        Self(cost.bits() | next.index() as u64)
    }

    fn cost<C: CellCost>(self) -> C {
        C::from_bits(self.0 & !Self::FLAGS)
    }
}

/// A cost that a cell can hold. Costs are in the same order as their bits, which leave room for the
/// cell's flags.
trait CellCost: Copy + Default {
    fn bits(self) -> u64;
    fn from_bits(bits: u64) -> Self;
    /// This cost, and that of a step onto a point.
    fn plus_step(self, steps: &Steps, direction: Direction, onto: Point) -> Self;
}

impl CellCost for Cost {
    #[inline(always)]
    fn bits(self) -> u64 {
        self << 4
    }

    #[inline(always)]
    fn from_bits(bits: u64) -> Self {
        bits >> 4
    }

    #[inline(always)]
    fn plus_step(self, steps: &Steps, direction: Direction, onto: Point) -> Self {
        self + direction.cost() * steps.terrain(onto)
    }
}

/// A float gives up the last four of its 53 bits.
impl CellCost for f64 {
    #[inline(always)]
    fn bits(self) -> u64 {
        self.to_bits() & !Cell::FLAGS
    }

    #[inline(always)]
    fn from_bits(bits: u64) -> Self {
        f64::from_bits(bits)
    }

    #[inline(always)]
    fn plus_step(self, steps: &Steps, direction: Direction, onto: Point) -> Self {
        self + steps.cost(direction, onto)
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
        let has_float_costs = steps.maze.has_float_costs();
        let cells = match QueueKind::for_dijkstra(steps) {
            QueueKind::Calendar { span } => {
                backward_dijkstra(steps, goals, Calendar::spanning(span))
            }
            QueueKind::Wide { span } => {
                backward_dijkstra(steps, goals, WideBuckets::spanning(span))
            }
            QueueKind::Terrain => backward_dijkstra(steps, goals, TerrainBuckets::default()),
            QueueKind::Steps => backward_dijkstra(steps, goals, StepBuckets::default()),
            _ => backward_dijkstra(steps, goals, Buckets::default()),
        };
        Self {
            cells,
            has_float_costs,
        }
    }

    fn cell(&self, point: Point) -> Option<Cell> {
        self.cells
            .get(point)
            .copied()
            .filter(|&cell| cell != Cell::NONE)
    }

    /// The cost to the nearest goal, right to four parts in ten million. `None` on a stone, off the
    /// board, and where no goal can be reached.
    pub fn cost(&self, point: Point) -> Option<f64> {
        Some(self.units(point)? / STRAIGHT as f64)
    }

    pub(super) fn units(&self, point: Point) -> Option<f64> {
        let cell = self.cell(point)?;
        Some(if self.has_float_costs {
            cell.cost()
        } else {
            cell.cost::<Cost>() as f64
        })
    }

    /// The next point of a shortest path to the nearest goal. `None` at a goal, and where there is
    /// no [cost](Self::cost).
    pub fn next_step(&self, point: Point) -> Option<Point> {
        let cell = self.cell(point).filter(|cell| cell.0 > Cell::FLAGS)?;
        Some(Direction::from_index(cell.0 as usize).advance(point, 1))
    }

    /// Whether a legal step lies on some shortest path to a goal.
    pub(crate) fn is_on_shortest_path(&self, maze: &Maze, from: Point, to: Point) -> bool {
        let length = Direction::of_offset(from.towards(to)).cost() as f64;
        let step = length * maze.cost_f64(to).unwrap_or(f64::INFINITY);
        // Floats that are added in another order may give a sum that differs a little.
        let slack = if self.has_float_costs { 1e-10 } else { 0.0 };
        (self.units(to).zip(self.units(from)))
            .is_some_and(|(rest, all)| rest + step <= all * (1.0 + slack))
    }
}

fn backward_dijkstra<C: CellCost>(
    steps: &Steps,
    goals: &[Point],
    mut frontier: impl Frontier<Priority = C>,
) -> Grid<Cell> {
    let mut cells = Grid::filled(steps.maze.size(), Cell::NONE);
    frontier.restart(C::default());
    for &goal in goals {
        cells[goal] = Cell::new(C::default(), Direction::UP);
        frontier.push(C::default(), goal);
    }
    while let Some(point) = frontier.pop() {
        let cell = cells[point];
        if cell.0 & Cell::EXPANDED != 0 {
            continue;
        }
        cells[point].0 |= Cell::EXPANDED;
        let exits = steps.exits(point);
        let costs = [Direction::UP, Direction::DIAGONALS[0]]
            .map(|direction| cell.cost::<C>().plus_step(steps, direction, point));
        for_each_direction!(|direction in exits| {
            let before = direction.step(point);
            let cost = costs[usize::from(direction.is_diagonal())];
            let known = &mut cells[before];
            if cost.bits() | Cell::FLAGS < known.0 {
                *known = Cell::new(cost, direction.opposite());
                frontier.push(cost, before);
            }
        });
    }
    cells
}
