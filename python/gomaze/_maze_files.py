"""Reads a maze file, with the options of `Maze.load`."""

import warnings
from pathlib import Path, PureWindowsPath
from typing import Any

from . import _native
from ._arguments import MAX_SIDE, Point, is_one_point, whole_number

SWITCHES = ["any_goal", "visit_all", "keys", "costs", "invert", "outside"]
SETTINGS = ["start", "goal", "diagonal", "corners", "wall", "floor", "spaces", "index"]
SETTINGS += ["radius", "threshold"]


def _point(name: str, value: Any) -> Point:  # noqa: ANN401
    if isinstance(value, str) or not hasattr(value, "__len__") or len(value) != 2:
        raise ValueError(f"in reading a file, {name} must be (row, column), not {value!r}")
    row, column = (whole_number(f"each part of {name}", part, 0, MAX_SIDE - 1) for part in value)
    return row, column


def _marks(value: object) -> list[str]:
    if value is None:
        return []
    return [str(mark) for mark in value] if isinstance(value, list | tuple | set) else [str(value)]


def _native_options(given: dict[str, Any]) -> dict[str, Any]:
    for name in given.keys() - {*SWITCHES, *SETTINGS}:
        raise TypeError(f"there is no option {name}; there are {', '.join(SETTINGS + SWITCHES)}")
    options = {name: given.get(name) for name in SETTINGS}
    options |= {name: bool(given.get(name)) for name in SWITCHES}
    goal = options["goal"]
    goals = [] if goal is None else [goal] if is_one_point(goal) else goal
    options["goals"] = [_point("goal", one) for one in goals]
    options["wall"] = _marks(options["wall"])
    options["floor"] = _marks(options["floor"])
    if options["start"] is not None:
        options["start"] = _point("start", options["start"])
    for name, low, high in [("index", 1, 2**31), ("threshold", 0, 255)]:
        if options[name] is not None:
            options[name] = whole_number(name, options[name], low, high)
    return options


def read(
    data: bytes, path: Path | None, options: dict[str, Any]
) -> tuple[_native.Maze, str | None, str | None, str | None]:
    """The maze, why it has no start, why it has no goal, and what was inferred."""

    def fetch(name: str) -> bytes:
        folder = Path() if path is None else path.parent
        # A map that was saved on a robot may still name the folder that it was in there.
        is_there = (folder / name).is_file()
        return (folder / (name if is_there else PureWindowsPath(name).name)).read_bytes()

    place = "" if path is None else f"{path}: "
    native_options = _native_options(options)
    try:
        maze, no_start, no_goal, read_as, doubts = _native.read_maze(data, native_options, fetch)
    except ValueError as error:
        has_pair = native_options["start"] or native_options["goals"]
        order = " (a point here is x,y, with the column first)" if has_pair else ""
        raise ValueError(f"{place}{error}{order}") from None
    for doubt in doubts:
        warnings.warn(place + doubt, stacklevel=4)
    return maze, no_start, no_goal, read_as
