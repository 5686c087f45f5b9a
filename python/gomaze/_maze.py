"""The maze, and all that can be asked of it."""

import warnings
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _maze_files, _methods, _native, _work
from ._arguments import (
    MAX_SIDE,
    FileName,
    Point,
    PointLike,
    Points,
    extension_of,
    numbers,
    points_in,
    seed_or_draw,
    whole_number,
)
from ._methods import Heuristic, Search
from ._searches import Comparison, Grade, Routes, Solution

# A larger maze prints as one line.
MAX_SIDE_PRINTED = 50


class Maze:
    """A grid of walls and costs, perhaps with a start and goals of its own. It never changes.

    A point is `(row, column)`, as NumPy has it, or a Go coordinate such as "D4".

    >>> maze = Maze(costs=[[1, 9, 1], [1, 1, 1]])
    >>> maze.solve((0, 0), (0, 2)).path.tolist()
    [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]

    Args:
        walls: True, or any number but 0, for each wall.
        costs: What a step onto each point costs: any number above 0, and inf for a wall. A diagonal
            step costs √2 times as much. With `walls` too, the costs under the walls are ignored.
        diagonal: Whether there are eight moves, and not four.
        corners: Whether a diagonal step may pass a wall: "never", past "one", or "always".
        start: Where a path begins, unless `solve` is told otherwise.
        goal: Where it ends. With several, it ends at the nearest.
    """

    def __init__(
        self,
        walls: ArrayLike | None = None,
        *,
        costs: ArrayLike | None = None,
        diagonal: bool = False,
        corners: str = "never",
        start: PointLike | None = None,
        goal: Points | None = None,
    ) -> None:
        if corners != "never" and not diagonal:
            raise ValueError(f"corners={corners!r} is a rule for diagonal steps; add diagonal=True")
        self._native = _arrays.maze_of(walls, costs, bool(diagonal), corners)
        self._start = None if start is None else self._native.open_point(start, "start")
        self._goals = () if goal is None else self._open_points(goal, "goal")

    # These stand for a maze that was not read from a file, and has not been routed on yet.
    _why_no_start = "the maze has no start; give one, as in maze.solve((0, 0), (4, 6))"
    _why_no_goal = "the maze has no goal; give one, as in maze.solve((0, 0), (4, 6))"
    _read_as: str | None = None
    _router: tuple[str | None, _native.Router] | None = None

    @staticmethod
    def _of(native: _native.Maze) -> "Maze":
        maze = Maze.__new__(Maze)
        maze._native = native
        maze._start = native.start
        maze._goals = tuple(native.goals)
        return maze

    @staticmethod
    def load(path: FileName, **options: Any) -> "Maze":  # noqa: ANN401
        """Reads a maze file of any kind: TOML, text, CSV, .npy, a picture, a ROS or Moving AI map.

        `read_as` then says what was inferred. These options are the flags of `gomaze solve`:

        Args:
            start, goal: The ends as (row, column), in place of the file's. `goal` may be a list.
            any_goal, visit_all: With several goals, whether to stop at the nearest or visit all.
            keys: Small letters are keys, and their capitals are doors.
            diagonal, corners: As in `Maze`.
            wall, floor: A mark or a number that stands for it, or a list of them.
            costs: The numbers on the board are costs.
            spaces: Whether spaces are "floor" or only "gaps".
            index: Which board of the file to take, from 1.
            radius: Closes every point this near to a wall.
            threshold, invert, outside: In a picture: the grey below which pixels are walls, whether
                the walls are the light ones, and whether a path may go round the outside.
        """
        return Maze._read(Path(path).read_bytes(), Path(path), options)

    @staticmethod
    def parse(text: str, **options: Any) -> "Maze":  # noqa: ANN401
        """Reads a maze from text, with the options of `load`.

        >>> Maze.parse('''
        ...     S X G
        ...     . . .
        ... ''').solve().cost
        4.0
        """
        return Maze._read(text.encode(), None, options)

    @staticmethod
    def _read(data: bytes, path: Path | None, options: dict[str, Any]) -> "Maze":
        native, why_no_start, why_no_goal, read_as = _maze_files.read(data, path, options)
        maze = Maze._of(native)
        maze._read_as = read_as
        if why_no_start is not None:
            maze._start = None
            maze._why_no_start = why_no_start
        if why_no_goal is not None:
            maze._goals = ()
            maze._why_no_goal = why_no_goal
        return maze

    @staticmethod
    def example(number: int) -> "Maze":
        """One of the mazes that come with gomaze, from 1 to 5."""
        native = _native.Maze.example(whole_number("the number of an example", number, 1, 5))
        assert native is not None
        return Maze._of(native)

    @staticmethod
    def generate(
        kind: str = "scatter",
        size: int | tuple[int, int] = 19,
        *,
        seed: int | None = None,
        density: float | None = None,
        diagonal: bool = False,
    ) -> "Maze":
        """Makes a maze with a path from its bottom left to its top right. Its name gives the seed.

        Args:
            kind: "scatter", "rooms", "trap" (made to mislead greedy search), or a perfect maze:
                "backtracker", "prim", "kruskal", "wilson" or "division".
            size: One side, or (rows, columns).
            seed: The same seed gives the same maze, here and in `gomaze generate`.
            density: For "scatter", the share of points that are walls. The default is 0.22.
            diagonal: Whether there are eight moves.
        """
        if not isinstance(kind, str):
            raise ValueError(f'kind is a name such as "rooms"; for a side, write size={kind!r}')
        sides = size if isinstance(size, Sequence) and len(size) == 2 else (size, size)
        rows, columns = (whole_number("a side", side, 3, MAX_SIDE) for side in sides)
        if density is not None and (kind != "scatter" or not 0 <= density <= 1):
            raise ValueError('density is a share from 0 to 1, and only for the kind "scatter"')
        recipe = (kind, (rows, columns), seed_or_draw(seed), density, bool(diagonal))
        return Maze._of(_work.run(lambda _: _native.Maze.generate(*recipe), "Generating"))

    @property
    def name(self) -> str | None:
        """The name that its file or its generator gives it."""
        return self._native.name

    @property
    def read_as(self) -> str | None:
        """What had to be inferred in reading its file, such as which mark is the wall."""
        return self._read_as

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and of columns."""
        return self._native.shape

    @property
    def start(self) -> Point | None:
        """Where a path begins, if the maze says."""
        return self._start

    @property
    def goal(self) -> Point | None:
        """Where a path ends, if the maze says; the first of the `goals`."""
        return self._goals[0] if self._goals else None

    @property
    def goals(self) -> tuple[Point, ...]:
        """Every goal of the maze's own."""
        return self._goals

    @property
    def diagonal(self) -> bool:
        """Whether there are eight moves, and not four."""
        return self._native.diagonal

    @cached_property
    def costs(self) -> NDArray[np.float64]:
        """What a step onto each point costs, with inf for a wall. The array is read-only."""
        costs = self._native.costs()
        costs.flags.writeable = False
        return costs

    @cached_property
    def walls(self) -> NDArray[np.bool_]:
        """True for each wall. The array is read-only."""
        walls: NDArray[np.bool_] = np.isinf(self.costs)
        walls.flags.writeable = False
        return walls

    def solve(
        self,
        start: PointLike | None = None,
        goal: Points | None = None,
        algorithm: str = "astar",
        heuristic: Heuristic | str | None = None,
    ) -> Solution:
        """Searches for a path. If the maze has keys, or goals to visit, it searches for that walk.

        Args:
            start, goal: The ends, if not the maze's own. With several goals, the nearest will do.
            algorithm: As `gomaze solve --algo` spells it: "greedy", "dijkstra", "bfs", "dfs",
                "jps", "theta", "astar:weight=2" and others. A wrong name lists them all.
            heuristic: A function of a point and a goal, a name such as "euclidean", or a formula
                such as "2 * (dx + dy)". The default is the tightest one that is admissible.
        """
        start, goals = self._ends(start, goal)
        search = Search.of(algorithm, heuristic)
        method = search.method()
        if heuristic is not None and not method.uses_heuristic:
            raise ValueError(f"{algorithm} takes no heuristic")
        # Python code sees Ctrl-C by itself, and a debugger can step into it on this thread.
        if search.estimates is not None or self._native.is_quick(method):
            found = self._native.solve(method, start, goals)
        else:
            found = _work.run(lambda _: self._native.solve(method, start, goals), "Searching")
        solution = Solution(*found, self, start, goals, search)
        if solution.gave_up and self._native.is_walk and algorithm != "tour":
            warnings.warn(f'{algorithm} gave up; algorithm="tour" can take more', stacklevel=2)
        return solution

    def tour(
        self,
        start: PointLike | None = None,
        goals: Points | None = None,
        algorithm: str = "tour",
        *,
        returns: bool = False,
    ) -> Solution:
        """Searches for a walk over every goal, in any order. With `returns` it ends at the start.

        The algorithm "tour" proves its walk shortest for up to about 25 goals. Beyond that it finds
        a good one, and the solution's `lower_bound` says how good. "astar" searches step by step.
        """
        walk = Maze._of(self._native.with_ends(*self._ends(start, goals), bool(returns)))
        return walk.solve(algorithm=algorithm)

    def compare(
        self,
        *algorithms: str | Heuristic,
        start: PointLike | None = None,
        goal: Points | None = None,
        heuristic: Heuristic | str | None = None,
    ) -> Comparison:
        """Runs several searches side by side; by default greedy and A*.

        A function among the algorithms stands for A* with that heuristic. `heuristic` is for each
        of the named algorithms that takes one.
        """
        searches = [
            Search.of("astar", one) if callable(one) else Search.of(one, heuristic)
            for one in algorithms or ("greedy", "astar")
        ]
        for number, search in enumerate(searches, 1):
            if search.heuristic_name == "lambda" and sum(map(callable, algorithms)) > 1:
                search.heuristic_name += f" {number}"
        return Comparison(self._with_ends(*self._ends(start, goal)), searches)

    def route(self, starts: Points, goals: Points, algorithm: str | None = None) -> Routes:
        """Finds a path from each start to its goal, on all cores.

        Either list may be one point, for all of the other. Unless an algorithm is named, each path
        is a shortest one. It then times several algorithms and prepares tables as it goes, so keep
        the maze and later calls get faster. Which of several shortest paths it gives may differ
        from run to run.
        """
        ends = [self._pairs(starts, "starts"), self._pairs(goals, "goals")]
        if len(ends[0]) != len(ends[1]) and 1 not in map(len, ends):
            raise ValueError(f"there are {len(ends[0])} starts, but {len(ends[1])} goals")
        froms, tos = (np.array(pairs, order="C") for pairs in np.broadcast_arrays(*ends))
        method = None if algorithm is None else _methods.parse(algorithm)
        self._warn_of_walk("route")

        def work(monitor: _native.Monitor) -> tuple[Any, ...]:
            kept = self._router
            if kept is None or kept[0] != algorithm:
                kept = self._router = (algorithm, _native.Router(self._native, method))
            return kept[1].solve_all(froms, tos, monitor)

        found = _work.run(work, "Routing", len(froms))
        return Routes(froms.astype(np.intp), tos.astype(np.intp), *found)

    def field(self, goals: Points | None = None) -> NDArray[np.float64]:
        """The cost from each point to the nearest goal, with inf where there is no path."""
        points = self._goal_points(goals)
        self._warn_of_walk("field")
        return _work.run(lambda _: self._native.field(points), "Searching")

    def mark(
        self,
        path: Points | Solution | None,
        start: PointLike | None = None,
        goal: Points | None = None,
    ) -> Grade:
        """Says whether a path is legal and shortest, and where it first goes wrong.

        The path lists every point from the start to the goal. None, or an empty list, says that
        there is no path.
        """
        maze = self._with_ends(*self._ends(start, goal))
        given = path.path if isinstance(path, Solution) else [] if path is None else path
        pairs = self._pairs(given, "the path")
        if not (np.abs(pairs) < 2**53).all() or (pairs % 1).any():
            raise ValueError("the path must hold whole numbers")
        places = [(int(row), int(column)) for row, column in pairs.tolist()]
        return Grade(*_work.run(lambda _: maze._native.mark(places), "Marking"), maze)

    def save(self, path: FileName) -> None:
        """Writes the maze as .toml, which `load` reads, or draws it as .svg or .png."""
        extension = extension_of(path, "toml", "svg", "png")
        if extension == "toml":
            data = self._with_ends(*self._ends(None, None))._native.to_toml().encode()
        else:
            data = self._draw(extension)
        Path(path).write_bytes(data)

    def _ends(self, start: object, goal: object) -> tuple[Point, tuple[Point, ...]]:
        point = self._start if start is None else self._native.open_point(start, "start")
        if point is None:
            raise ValueError(self._why_no_start)
        return point, self._goal_points(goal)

    def _goal_points(self, goal: object) -> tuple[Point, ...]:
        if goal is None and not self._goals:
            raise ValueError(self._why_no_goal)
        return self._goals if goal is None else self._open_points(goal, "goal")

    def _open_points(self, given: Any, role: str) -> tuple[Point, ...]:  # noqa: ANN401
        # The usual case comes first, since a search of a small maze takes only a microsecond.
        if type(given) is tuple and given and type(given[0]) is int:
            return (self._native.open_point(given, role),)
        points = tuple(self._native.open_point(one, role) for one in points_in(given))
        if not points:
            raise ValueError(f"the list of {role}s is empty")
        return points

    def _pairs(self, given: Any, name: str) -> NDArray[np.float64]:  # noqa: ANN401
        """Any number of points as an N×2 array. They may be off the board."""
        given = points_in(given)
        if not isinstance(given, np.ndarray) or given.dtype.kind not in "iuf":
            given = [self._native.point(p, name) if isinstance(p, str) else p for p in given]
        pairs = np.atleast_2d(numbers(name, given))
        if pairs.size and pairs.shape[1:] != (2,):
            raise ValueError(f"{name} must be (row, column) pairs, but the shape is {pairs.shape}")
        return pairs.reshape(-1, 2).astype(np.float64)

    def _with_ends(self, start: Point, goals: Sequence[Point]) -> "Maze":
        return Maze._of(self._native.with_ends(start, goals))

    def _warn_of_walk(self, method: str) -> None:
        if self._native.is_walk:
            message = f"{method} takes doors as open, and visits no other goals; solve does both"
            warnings.warn(message, stacklevel=3)

    def _draw(self, extension: str) -> bytes:
        if self._start is None or not self._goals:
            return self._native.draw(extension, None)
        return self._native.with_ends(self._start, self._goals).draw(extension, [])

    def __repr__(self) -> str:
        rows, columns = self.shape
        moves = "eight" if self.diagonal else "four"
        ends = f", from {self._start} to {self.goal}" if self._start and self._goals else ""
        return f"<Maze of {rows} rows and {columns} columns, {moves} moves{ends}>"

    def __str__(self) -> str:
        return repr(self) if max(self.shape) > MAX_SIDE_PRINTED else self._draw("txt").decode()

    def _repr_svg_(self) -> str:
        return self._draw("svg").decode()

    def __getstate__(self) -> dict[str, Any]:
        native = self._native
        state = dict(vars(self))
        for cache in ("_router", "costs", "walls"):
            state.pop(cache, None)
        # Floats take long to write out as text, but only the text holds keys and a name.
        is_array = native.has_float_costs and not native.is_walk and native.name is None
        arrays = (native.costs(), native.diagonal, native.corners) if is_array else None
        state["_native"] = arrays or native.to_toml()
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        stored = state["_native"]
        is_text = isinstance(stored, str)
        self._native = _native.Maze.from_toml(stored) if is_text else _native.Maze.of_costs(*stored)
