"""Makes a native maze from arrays of walls and of costs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import MAX_SIDE, numbers


def _grid(name: str, value: object) -> NDArray[Any]:
    if hasattr(value, "getbands"):
        raise ValueError(f"{name} is a picture; Maze.load finds the walls in its file")
    if np.ma.is_masked(value):
        raise ValueError(f"{name} is a masked array; say what the mask means with .filled()")
    array = numbers(name, value)
    if array.ndim != 2 or not 1 <= min(array.shape) <= max(array.shape) <= MAX_SIDE:
        raise ValueError(
            f"{name} must have rows and columns, 1 to {MAX_SIDE} of each, "
            f"but its shape is {array.shape}"
        )
    return array


def _open_points(walls: object) -> NDArray[np.bool_]:
    array = _grid("walls", walls)
    if array.dtype.kind == "f" and np.isnan(array).any():
        row, column = np.argwhere(np.isnan(array))[0]
        raise ValueError(f"walls holds NaN at ({row}, {column}); write 0 for floor, 1 for a wall")
    is_open: NDArray[np.bool_] = np.logical_not(array, order="C")
    return is_open


def maze_of(walls: object, costs: object, diagonal: bool, corners: str) -> _native.Maze:
    """A point is a wall if `walls` is true there, whatever its cost."""
    if walls is None and costs is None:
        raise ValueError("give walls= or costs=, or use Maze.load, Maze.example or Maze.generate")
    is_open = None if walls is None else _open_points(walls)
    if is_open is not None and costs is None:
        return _native.Maze.of_whole_costs(is_open.view(np.uint8), diagonal, corners)
    array = _grid("costs", costs)
    if array.dtype.kind == "b":
        raise ValueError("costs holds only True and False; give it as walls=")
    if is_open is not None:
        if is_open.shape != array.shape:
            raise ValueError(f"walls has the shape {is_open.shape}, but costs has {array.shape}")
        if array.dtype.kind in "iu" and _fit_in_bytes(array, is_open):
            whole = np.multiply(array, is_open, dtype=np.uint8, casting="unsafe", order="C")
            return _native.Maze.of_whole_costs(whole, diagonal, corners)
        array = np.where(is_open, array, np.inf)
    floats = np.require(array, np.float64, ["C_CONTIGUOUS", "ALIGNED"])
    return _native.Maze.of_costs(floats, diagonal, corners)


def _fit_in_bytes(costs: NDArray[Any], is_open: NDArray[np.bool_]) -> bool:
    """Whole costs from 1 to 255 can skip the slower way through floats."""
    return not (((costs < 1) | (costs > 255)) & is_open).any()
