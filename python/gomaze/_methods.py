"""An algorithm by its spelling, and a heuristic that is written in Python."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeAlias

from . import _native
from ._arguments import Point

Heuristic: TypeAlias = Callable[[Point, Point], float]


_parsed: Callable[[str], _native.Method] = lru_cache(maxsize=64)(_native.Method)


def parse(spelling: object) -> _native.Method:
    """The method with this spelling, such as "astar:weight=2"."""
    if not isinstance(spelling, str):
        raise ValueError(f'an algorithm is a name such as "astar", not {spelling!r}')
    return _parsed(spelling)


class Estimates(dict[tuple[Point, Point], float]):
    """What a heuristic has said for each point and goal.

    A picture is made by running its search again. With these it is the same search, even if the
    heuristic is random, or could not be pickled.
    """

    def __init__(self, heuristic: Heuristic | None = None) -> None:
        self.heuristic = heuristic

    def __missing__(self, key: tuple[Point, Point]) -> float:
        estimate: Any = self.heuristic(*key) if self.heuristic else 0.0
        if not hasattr(estimate, "__float__") or math.isnan(estimate):
            raise ValueError(f"the heuristic gave {estimate!r} at {key[0]}; it must give a number")
        self[key] = float(estimate)
        return self[key]

    def __reduce__(self) -> tuple[Any, ...]:
        return Estimates, (), None, None, iter(self.items())


@dataclass(slots=True)
class Search:
    """An algorithm, perhaps with a heuristic in Python. Unlike the native method, it pickles."""

    spelling: str
    heuristic_name: str = ""
    estimates: Estimates | None = None

    @staticmethod
    def of(algorithm: str, heuristic: Heuristic | str | None) -> "Search":
        """The heuristic is left out if the algorithm takes none."""
        if heuristic is None or not parse(algorithm).uses_heuristic:
            return Search(algorithm)
        if isinstance(heuristic, str):
            return Search(f"{algorithm}{',' if ':' in algorithm else ':'}heuristic={heuristic}")
        if not callable(heuristic):
            raise ValueError(
                f"a heuristic is a function of a point and a goal, or a name, not {heuristic!r}"
            )
        name = getattr(heuristic, "__name__", "own").strip("<>")
        return Search(algorithm, name, Estimates(heuristic))

    def method(self) -> _native.Method:
        """The method for the native code to run."""
        method = parse(self.spelling)
        if self.estimates is None:
            return method
        return method.with_heuristic(self.heuristic_name, self.estimates)
