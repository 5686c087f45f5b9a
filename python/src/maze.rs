//! A maze, and the searches of it.

use std::cell::RefCell;
use std::sync::{Arc, Mutex, PoisonError};

use gomaze::board::Point;
use gomaze::maze::{MazeError, Recipe};
use gomaze::search::{self, Algorithm, DistanceField, Pathfinder, SearchError, Searcher, Solution};
use gomaze::study::{BoardView, Coordinates, Grade, PictureOptions, Race};
use numpy::{IntoPyArray, PyArray2, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::callback::catching;
use crate::convert::{self, RowColumn, board_array, path_array, point, row_column, value_error};
use crate::method::Method;

/// One pass over a maze of this many points ends before anybody could press Ctrl-C.
const MAX_QUICK_AREA: usize = 1 << 21;

thread_local! {
    /// Fresh memory can take longer to get than a search takes, so each thread keeps its own.
    static SEARCHER: RefCell<Searcher> = RefCell::default();
}

/// The path, cost, iterations, whether the search gave up, and the lower bound.
type Found<'py> = (
    Bound<'py, PyArray2<isize>>,
    Option<f64>,
    u64,
    bool,
    Option<f64>,
);
/// The method, heuristic, cost, excess, iterations, seconds, admissibility and consistency.
type RaceRow = (
    String,
    Option<String>,
    Option<f64>,
    Option<f64>,
    u64,
    Option<f64>,
    Option<bool>,
    Option<bool>,
);
/// The verdict, cost, optimum, first wrong step, sentence, and the legal part of the path.
type Marked = (
    &'static str,
    Option<f64>,
    Option<f64>,
    Option<usize>,
    String,
    Vec<RowColumn>,
);

#[pyclass(frozen, module = "gomaze._native")]
pub struct Maze {
    pub maze: gomaze::maze::Maze,
    /// The tables of the method that was used last.
    prepared: Mutex<Option<(search::Method, Arc<Pathfinder>)>>,
}

impl From<gomaze::maze::Maze> for Maze {
    fn from(maze: gomaze::maze::Maze) -> Self {
        Self {
            maze,
            prepared: Mutex::default(),
        }
    }
}

#[pymethods]
impl Maze {
    /// A cost of 0 is a wall.
    #[staticmethod]
    fn of_whole_costs(
        costs: PyReadonlyArray2<'_, u8>,
        diagonal: bool,
        corners: &str,
    ) -> PyResult<Self> {
        let (cells, width, height) = cells_of(&costs)?;
        let map = match gomaze::maze::Maze::map_from_slice(width, height, cells) {
            // There are more kinds of terrain than a maze of whole costs can have.
            Err(MazeError::Cost(_)) => {
                let float = |&cost: &u8| {
                    if cost == 0 {
                        f64::INFINITY
                    } else {
                        cost.into()
                    }
                };
                gomaze::maze::Maze::map_from_slice_f64(
                    width,
                    height,
                    &Vec::from_iter(cells.iter().map(float)),
                )
            }
            map => map,
        };
        Self::with_moves(map, diagonal, corners)
    }

    #[staticmethod]
    fn of_costs(costs: PyReadonlyArray2<'_, f64>, diagonal: bool, corners: &str) -> PyResult<Self> {
        let (cells, width, height) = cells_of(&costs)?;
        let map = gomaze::maze::Maze::map_from_slice_f64(width, height, cells);
        Self::with_moves(map, diagonal, corners)
    }

    #[staticmethod]
    fn example(number: usize) -> Option<Self> {
        gomaze::maze::Maze::example(number).map(Self::from)
    }

    #[staticmethod]
    fn generate(
        py: Python<'_>,
        kind: &str,
        shape: RowColumn,
        seed: u64,
        density: Option<f64>,
        diagonal: bool,
    ) -> PyResult<Self> {
        let kind = kind.parse().map_err(value_error)?;
        let recipe = Recipe::new(kind, shape.1, shape.0, seed).map_err(value_error)?;
        let recipe = density.map_or(recipe, |density| recipe.with_density(density));
        let mut maze = py.detach(|| recipe.generate());
        maze.set_diagonal(diagonal);
        Ok(maze.into())
    }

    #[staticmethod]
    fn from_toml(py: Python<'_>, text: &str) -> PyResult<Self> {
        let maze: gomaze::maze::Maze = py.detach(|| text.parse()).map_err(value_error)?;
        Ok(maze.into())
    }

    fn to_toml(&self, py: Python<'_>) -> String {
        py.detach(|| self.maze.to_toml())
    }

    #[getter]
    fn name(&self) -> Option<&str> {
        self.maze.name()
    }

    #[getter]
    fn shape(&self) -> RowColumn {
        (self.maze.height(), self.maze.width())
    }

    #[getter]
    fn start(&self) -> RowColumn {
        row_column(self.maze.start())
    }

    #[getter]
    fn goals(&self) -> Vec<RowColumn> {
        self.maze.goals().iter().copied().map(row_column).collect()
    }

    #[getter]
    fn diagonal(&self) -> bool {
        self.maze.is_diagonal()
    }

    #[getter]
    fn corners(&self) -> &'static str {
        self.maze.corners().name()
    }

    #[getter]
    fn has_float_costs(&self) -> bool {
        self.maze.has_float_costs()
    }

    #[getter]
    fn is_walk(&self) -> bool {
        self.maze.is_walk()
    }

    fn costs<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<f64>> {
        board_array(py, self.shape(), |point| {
            self.maze.cost_f64(point).unwrap_or(f64::INFINITY)
        })
    }

    /// Reads a point of the board, which may hold a wall. `role` names it in an error.
    fn point(&self, value: &Bound<'_, PyAny>, role: &str) -> PyResult<RowColumn> {
        let point = self.read_point(value);
        point
            .map(row_column)
            .map_err(|why| value_error(format!("{role}: {why}")))
    }

    fn open_point(&self, value: &Bound<'_, PyAny>, role: &str) -> PyResult<RowColumn> {
        let point = self
            .read_point(value)
            .and_then(|point| self.check_open(point));
        point
            .map(row_column)
            .map_err(|why| value_error(format!("{role}: {why}")))
    }

    /// A copy with these ends. If `returns` is given, it asks for a walk over every goal.
    #[pyo3(signature = (start, goals, returns=None))]
    fn with_ends(
        &self,
        start: RowColumn,
        goals: Vec<RowColumn>,
        returns: Option<bool>,
    ) -> PyResult<Self> {
        let mut maze = self.maze.clone();
        maze.set_start(point(start)).map_err(value_error)?;
        for (index, goal) in goals.into_iter().map(point).enumerate() {
            match index {
                0 => maze.set_goal(goal),
                _ => maze.add_goal(goal),
            }
            .map_err(value_error)?;
        }
        if let Some(returns) = returns {
            maze.set_visits_all(true);
            maze.set_returns(returns);
        }
        Ok(maze.into())
    }

    /// Whether `solve` is sure to answer at once.
    fn is_quick(&self, method: &Method) -> bool {
        let area = usize::from(self.maze.width()) * usize::from(self.maze.height());
        let has_hierarchy = || {
            let kept = method.spec.method().and_then(|method| self.kept(method));
            kept.is_some_and(|kept| kept.algorithm() == Algorithm::Hierarchy)
        };
        !self.maze.is_walk() && area <= MAX_QUICK_AREA && (method.is_one_pass || has_hierarchy())
    }

    fn solve<'py>(
        &self,
        py: Python<'py>,
        method: &Method,
        start: RowColumn,
        goals: Vec<RowColumn>,
    ) -> PyResult<Found<'py>> {
        let solve = || match (method.spec.method(), &goals[..]) {
            (Some(method), &[goal]) if !self.maze.is_walk() => self
                .solve_between(method, point(start), point(goal))
                .map_err(value_error),
            _ => {
                let maze = self.with_ends(start, goals, None)?.maze;
                Ok(method
                    .spec
                    .solver(&maze)
                    .map_err(value_error)?
                    .solve()
                    .clone())
            }
        };
        let found = py.detach(|| catching(solve))?;
        let path = path_array([&found.path[..]].into_iter()).into_pyarray(py);
        Ok((
            path,
            found.cost,
            found.iterations,
            found.gave_up,
            found.lower_bound,
        ))
    }

    fn field<'py>(
        &self,
        py: Python<'py>,
        goals: Vec<RowColumn>,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let goals: Vec<Point> = goals.into_iter().map(point).collect();
        let field = py
            .detach(|| DistanceField::new(&self.maze, &goals))
            .map_err(value_error)?;
        Ok(board_array(py, self.shape(), |point| {
            field.cost(point).unwrap_or(f64::INFINITY)
        }))
    }

    /// A row for each search, the optimum, and the sentences.
    fn race(
        &self,
        py: Python<'_>,
        methods: Vec<Py<Method>>,
        has_times: bool,
    ) -> PyResult<(Vec<RaceRow>, Option<f64>, Vec<String>)> {
        self.with_race(py, &methods, |race| {
            let rows = race.results().map(|one| {
                let Solution {
                    cost, iterations, ..
                } = *one.solution;
                (
                    one.method,
                    one.heuristic,
                    cost,
                    one.excess,
                    iterations,
                    has_times.then_some(one.seconds),
                    one.is_admissible,
                    one.is_consistent,
                )
            });
            Ok((rows.collect(), race.optimum(), race.sentences(has_times)))
        })
    }

    fn export_race(
        &self,
        py: Python<'_>,
        methods: Vec<Py<Method>>,
        extension: &str,
        step: Option<u32>,
        label: Option<&str>,
    ) -> PyResult<Vec<u8>> {
        let mut options = PictureOptions::default();
        options.step = step;
        options.label = label.map(str::parse).transpose().map_err(value_error)?;
        options.no_times = true;
        self.with_race(py, &methods, |race| {
            race.export(extension, &options).map_err(value_error)
        })
    }

    fn mark(&self, py: Python<'_>, path: Vec<(i64, i64)>) -> Marked {
        let places: Vec<_> = path
            .into_iter()
            .map(|(row, column)| (column, row))
            .collect();
        let grade = py.detach(|| Grade::of_path(&self.maze, &places, Coordinates::RowColumn));
        let legal_part = grade.path.iter().copied().map(row_column).collect();
        (
            grade.verdict.name(),
            grade.cost,
            grade.optimum,
            grade.wrong_step,
            grade.sentence(),
            legal_part,
        )
    }

    /// The board as `svg`, `png` or `txt`. With no path, not even an empty one, it has no ends either.
    fn draw(
        &self,
        py: Python<'_>,
        extension: &str,
        path: Option<Vec<RowColumn>>,
    ) -> PyResult<Vec<u8>> {
        let path: Option<Vec<Point>> = path.map(|path| path.into_iter().map(point).collect());
        py.detach(|| {
            let view = match &path {
                Some(path) => BoardView::of_maze(&self.maze, path),
                None => BoardView::of_map(&self.maze),
            };
            convert::drawn(&view, extension)
        })
    }
}

impl Maze {
    fn with_moves(
        map: Result<gomaze::maze::Maze, MazeError>,
        diagonal: bool,
        corners: &str,
    ) -> PyResult<Self> {
        let mut map = map.map_err(|error| match error {
            MazeError::NotACost { point, number, .. } => value_error(not_a_cost(point, &number)),
            MazeError::EndOnStone(_) => {
                value_error("every point is a wall; an array of costs is given as costs=")
            }
            error => value_error(error),
        })?;
        map.set_diagonal(diagonal);
        map.set_corners(corners.parse().map_err(value_error)?);
        Ok(map.into())
    }

    fn read_point(&self, value: &Bound<'_, PyAny>) -> Result<Point, String> {
        if let Ok(pair) = value.extract() {
            return convert::point_within(pair, self.shape());
        }
        match value.extract::<&str>() {
            // The program would read "3,4" with the column first, which nobody expects here.
            Ok(text)
                if text.trim().starts_with(char::is_alphabetic)
                    && text.ends_with(char::is_numeric) =>
            {
                self.maze
                    .parse_point(text)
                    .map_err(|error| error.to_string())
            }
            _ => Err(convert::not_a_point(value)),
        }
    }

    pub fn check_open(&self, point: Point) -> Result<Point, String> {
        let is_open = self.maze.cost_f64(point).is_some();
        is_open
            .then_some(point)
            .ok_or_else(|| format!("{:?} is a wall", row_column(point)))
    }

    fn kept(&self, method: search::Method) -> Option<Arc<Pathfinder>> {
        let prepared = self.prepared.lock().unwrap_or_else(PoisonError::into_inner);
        let (known, pathfinder) = prepared.as_ref()?;
        (*known == method).then(|| pathfinder.clone())
    }

    fn solve_between(
        &self,
        method: search::Method,
        start: Point,
        goal: Point,
    ) -> Result<Solution, SearchError> {
        let pathfinder = match self.kept(method) {
            Some(kept) => kept,
            None => {
                let new = Arc::new(Pathfinder::new(self.maze.clone(), method)?);
                *self.prepared.lock().unwrap_or_else(PoisonError::into_inner) =
                    Some((method, new.clone()));
                new
            }
        };
        SEARCHER
            .with_borrow_mut(|searcher| searcher.solve_between(&pathfinder, start, goal).cloned())
    }

    fn with_race<T: Send>(
        &self,
        py: Python<'_>,
        methods: &[Py<Method>],
        read: impl FnOnce(Race) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let specs: Vec<_> = methods
            .iter()
            .map(|method| method.get().spec.clone())
            .collect();
        py.detach(|| catching(|| read(Race::new(self.maze.clone(), &specs).map_err(value_error)?)))
    }
}

/// The values of a contiguous array in reading order, with its width and its height.
fn cells_of<'a, T: numpy::Element>(
    array: &'a PyReadonlyArray2<'_, T>,
) -> PyResult<(&'a [T], u16, u16)> {
    let side = |axis: usize| u16::try_from(array.shape()[axis]).map_err(value_error);
    Ok((array.as_slice()?, side(1)?, side(0)?))
}

fn not_a_cost(point: Point, number: &str) -> String {
    let why = match number.parse::<f64>() {
        Ok(0.0) => "is 0; a cost is above 0, and if 0 stands for a wall, add walls=(costs == 0)",
        Ok(..0.0) => "is negative; a cost is above 0, and inf is a wall",
        Ok(cost) if cost.is_nan() => "is NaN; if that stands for a wall, add walls=np.isnan(costs)",
        _ => "is too large to add up; write inf for a wall",
    };
    format!("the cost at {:?} {why}", row_column(point))
}
