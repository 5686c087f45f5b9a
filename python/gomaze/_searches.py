"""What the searches of a maze give back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from . import _work
from ._arguments import FileName, Point, extension_of, whole_number
from ._display import Page, paragraphs, picture
from ._methods import Search
from ._table import Table

if TYPE_CHECKING:
    from ._maze import Maze

PICTURES = ("svg", "png", "gif", "html")


def _export(
    maze: "Maze",
    searches: Sequence[Search],
    extension: str,
    step: int | None = None,
    label: str | None = None,
) -> bytes:
    """Runs the searches again, and draws what they explore."""
    step = None if step is None else whole_number("step", step, 0, 2**32 - 1)
    methods = [search.method() for search in searches]
    return _work.run(lambda _: maze._native.export_race(methods, extension, step, label), "Drawing")


@dataclass(eq=False, repr=False, slots=True)
class Solution:
    """What one search found. It is true if there is a path, and draws itself in a notebook.

    Attributes:
        path: An N×2 array of every point from the start to the goal, so `array[tuple(path.T)]` has
            the values along it. With no path it is empty. Theta* lists only its turns.
        cost: The cost of the path, or None.
        iterations: The points that were taken off the frontier and expanded, the goal included.
        gave_up: The search stopped at its limit, so there may be a path although it found none.
        lower_bound: From the algorithm "tour", a cost that no walk can beat. If it equals `cost`,
            the walk is proven shortest.
    """

    path: NDArray[np.intp]
    cost: float | None
    iterations: int
    gave_up: bool
    lower_bound: float | None
    _maze: "Maze"
    _start: Point
    _goals: tuple[Point, ...]
    _search: Search

    def save(self, path: FileName) -> None:
        """Draws the search as .svg, .png or .gif, or as an .html page to step through."""
        Path(path).write_bytes(self._export(extension_of(path, *PICTURES)))

    def _export(self, extension: str) -> bytes:
        return _export(self._maze._with_ends(self._start, self._goals), [self._search], extension)

    def __bool__(self) -> bool:
        return self.cost is not None

    def __repr__(self) -> str:
        failure = "gave up" if self.gave_up else "no path"
        found = f"cost {self.cost:g}, {len(self.path)} points" if self else failure
        return f"<Solution: {found}, {self.iterations} iterations of {self._search.spelling}>"

    def _repr_html_(self) -> str:
        return picture(self._export("svg"), repr(self))


class Result(NamedTuple):
    """How one search of a comparison did."""

    algorithm: str
    heuristic: str | None
    cost: float | None
    excess: float | None
    iterations: int
    seconds: float | None
    admissible: bool | None
    consistent: bool | None


class Comparison(Table[Result]):
    """Several searches of one maze, with a row for each. In a notebook it shows their boards too.

    A row has `algorithm`, `heuristic`, `cost`, `excess` (how much more that is than the optimum, as
    a fraction), `iterations`, `seconds`, and whether the heuristic is `admissible` and `consistent`
    on this maze. With a heuristic in Python there are no times, since they would be Python's.

    Attributes:
        optimum: The cost of a shortest path, or None.
    """

    def __init__(self, maze: "Maze", searches: Sequence[Search]) -> None:
        methods = [search.method() for search in searches]
        if any(search.estimates is not None for search in searches):
            rows, optimum, sentences = maze._native.race(methods, has_times=False)
        else:
            rows, optimum, sentences = _work.run(
                lambda _: maze._native.race(methods, has_times=True), "Comparing"
            )
        super().__init__(Result(*row) for row in rows)
        self.optimum: float | None = optimum
        self._verdict = sentences
        self._maze = maze
        self._searches = searches

    def race(self) -> Page:
        """The searches to step through in a notebook, with their frontiers."""
        return Page("The race", _export(self._maze, self._searches, "html").decode())

    def boards(self, step: int | None = None, label: str | None = None) -> "Boards":
        """The boards alone, for a notebook.

        Args:
            step: Stop each search after this many iterations, and show its frontier.
            label: Write "g", "h" or "f" in each point, or the "step" that expanded it.
        """
        return Boards(_export(self._maze, self._searches, "svg", step, label))

    def save(self, path: FileName, step: int | None = None, label: str | None = None) -> None:
        """Writes the `boards` as .svg, .png or .gif, or the `race` as .html."""
        extension = extension_of(path, *PICTURES)
        Path(path).write_bytes(_export(self._maze, self._searches, extension, step, label))

    def _sentences(self) -> list[str]:
        return self._verdict

    def _repr_html_(self) -> str:
        return self.boards()._repr_html_() + super()._repr_html_()


@dataclass(frozen=True)
class Boards:
    """A picture of searches side by side."""

    svg: bytes = field(repr=False)

    def _repr_html_(self) -> str:
        return picture(self.svg, "What each search explored, and its path")


class Route(NamedTuple):
    """One query, and its answer."""

    start: Point
    goal: Point
    cost: float
    path: NDArray[np.intp]


@dataclass(frozen=True)
class _RouteRows(Sequence[Route]):
    """Makes each row only when it is asked for, since that takes longer than its search did."""

    starts: NDArray[np.intp]
    goals: NDArray[np.intp]
    points: NDArray[np.intp]
    ends: NDArray[np.intp]
    costs: NDArray[np.float64]

    def __len__(self) -> int:
        return len(self.costs)

    def __iter__(self) -> Iterator[Route]:
        return map(self.__getitem__, range(len(self)))

    @overload
    def __getitem__(self, index: int) -> Route: ...
    @overload
    def __getitem__(self, index: slice) -> list[Route]: ...
    def __getitem__(self, index: int | slice) -> Route | list[Route]:
        if isinstance(index, slice):
            return [self[one] for one in range(len(self))[index]]
        index = range(len(self))[index]
        path = self.points[self.ends[index - 1] if index else 0 : self.ends[index]]
        start, goal = (tuple(ends[index].tolist()) for ends in (self.starts, self.goals))
        return Route(start, goal, float(self.costs[index]), path)


class Routes(Table[Route]):
    """The answers to many queries. Each row has a `start`, a `goal`, a `cost` and a `path`.

    Attributes:
        costs: The cost of each path. It is inf where there is none, and NaN if the search gave up.
    """

    def __init__(self, *arrays: NDArray[Any]) -> None:
        rows = _RouteRows(*arrays)
        self._rows = rows
        self._points = rows.points
        self._ends = rows.ends
        self.costs: NDArray[np.float64] = rows.costs

    @cached_property
    def paths(self) -> list[NDArray[np.intp]]:
        """Each path as an N×2 array, which is empty where there is none."""
        ends = self._ends.tolist()
        return [self._points[begin:end] for begin, end in zip([0, *ends], ends, strict=False)]


@dataclass(frozen=True, eq=False, repr=False)
class Grade:
    """A path, marked. It is true unless the path is illegal or longer.

    In a notebook it draws the path, up to its first illegal step.

    Attributes:
        verdict: "shortest", "longer" or "illegal"; or "unproven" for a walk that is as short as any
            that gomaze finds.
        cost: The cost of the path, if it is legal.
        optimum: The cost of a shortest path, or None.
        wrong_step: The first step, from 1, that is illegal or that no shortest path takes.
        reason: All of that in a sentence.
    """

    verdict: str
    cost: float | None
    optimum: float | None
    wrong_step: int | None
    reason: str
    _legal_part: list[Point]
    _maze: "Maze"

    def __bool__(self) -> bool:
        return self.verdict in ("shortest", "unproven")

    def __repr__(self) -> str:
        return self.reason

    def _repr_html_(self) -> str:
        svg = self._maze._native.draw("svg", self._legal_part)
        return picture(svg, "The path on its maze") + paragraphs([self.reason])
