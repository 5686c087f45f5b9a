"""Checks of arguments that several classes share. Each fault is a ValueError that names it."""

import operator
import os
import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Point: TypeAlias = tuple[int, int]
PointLike: TypeAlias = Sequence[int] | NDArray[Any] | str
Points: TypeAlias = PointLike | Sequence[PointLike]
FileName: TypeAlias = str | os.PathLike[str]

MAX_SIDE = 8192


def whole_number(name: str, value: Any, low: int, high: int) -> int:  # noqa: ANN401
    """The value as an int, if it is a whole number in this range."""
    if not hasattr(value, "__index__") or not low <= operator.index(value) <= high:
        raise ValueError(f"{name} must be a whole number from {low} to {high}, not {value!r}")
    return operator.index(value)


def seed_or_draw(seed: int | None) -> int:
    """The seed, or a new one that is short enough to type again."""
    return secrets.randbelow(10**9) if seed is None else whole_number("seed", seed, 0, 2**64 - 1)


def numbers(name: str, value: object) -> NDArray[Any]:
    """An array of real numbers or of booleans."""
    try:
        array = np.asarray(value)
        # A list of fractions or of decimals becomes an array of objects.
        array = array.astype(np.float64) if array.dtype == object else array
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold only numbers, in rows of one length") from error
    if array.dtype.kind in "US":
        raise ValueError(f"{name} must hold numbers; Maze.load reads a file, and Maze.parse text")
    if array.dtype.kind not in "biuf":
        raise ValueError(f"{name} must hold real numbers, not {array.dtype.name}")
    return array


def is_one_point(value: Any) -> bool:  # noqa: ANN401
    """Whether it is meant as one point, and not as a list of them."""
    if isinstance(value, str):
        return True
    try:
        return not hasattr(value[0], "__len__")
    except (TypeError, LookupError):
        return not hasattr(value, "__len__")


def points_in(value: Any) -> Any:  # noqa: ANN401
    """One point or several, as something that has a length and gives each point in turn."""
    is_pair = isinstance(value, tuple) and len(value) == 2
    if is_pair and all(isinstance(part, np.ndarray) and part.ndim == 1 for part in value):
        raise ValueError(
            "a tuple of two arrays could be two points, or the rows and columns that np.where "
            "gives; use a list of points, or np.argwhere"
        )
    if hasattr(value, "__next__"):
        return list(value)
    # A DataFrame would give the names of its columns.
    value = np.asarray(value) if hasattr(value, "__array__") else value
    return [value] if is_one_point(value) else value


def extension_of(path: FileName, *known: str) -> str:
    """The extension of a file's name, which must be one of these."""
    extension = Path(path).suffix.lower().removeprefix(".")
    if extension not in known:
        raise ValueError(f"the name of {os.fspath(path)!r} must end in .{' or .'.join(known)}")
    return extension
