"""Rows of results, which print as a table."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from html import escape
from typing import Any, NamedTuple, TypeVar, overload

import numpy as np

Row = TypeVar("Row", bound=NamedTuple)

MAX_ROWS_SHOWN = 30


def duration(seconds: float) -> str:
    """A time in the unit that suits it."""
    unit, size = ("s", 1) if seconds >= 1 else ("ms", 1e-3) if seconds >= 1e-3 else ("µs", 1e-6)
    return f"{round(seconds / size, 2 - math.floor(math.log10(seconds / size or 1))):g} {unit}"


# How the columns with these names are shown.
FORMATS: dict[str, Callable[[float], str]] = {
    "seconds": duration,
    "excess": lambda share: f"{100 * share:+.1f} %" if share else "0",
    "win_rate": lambda share: f"{100 * share:.0f} %",
}


def cells_of(name: str, values: Sequence[Any]) -> list[str]:
    """A column as text. Its floats all get the same decimals, so that they line up."""
    floats = [value for value in values if isinstance(value, float) and math.isfinite(value)]
    decimals = next((n for n in (0, 1) if all(round(one, n) == one for one in floats)), 2)
    is_tiny = any(0 < abs(one) < 0.01 for one in floats)

    def cell(value: object) -> str:
        if isinstance(value, float):
            usual = f"{value:.3g}" if is_tiny else f"{value:.{decimals}f}"
            return FORMATS[name](value) if name in FORMATS else usual
        if isinstance(value, np.ndarray):
            return f"{len(value)} points"
        return "-" if value is None else str(value)

    return [cell(value) for value in values]


class Table(Sequence[Row]):
    """A sequence of named tuples. `pandas.DataFrame(table)` gives it a column for each name."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self._rows: Sequence[Row] = tuple(rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Row]:
        return iter(self._rows)

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> "Table[Row]": ...
    def __getitem__(self, index: int | slice) -> "Row | Table[Row]":
        return Table(self._rows[index]) if isinstance(index, slice) else self._rows[index]

    def _sentences(self) -> list[str]:
        """What is said under the table."""
        return []

    def _notes(self) -> list[str]:
        hidden = len(self) - MAX_ROWS_SHOWN
        return [f"There are {hidden} more rows."] * (hidden > 0) + self._sentences()

    def _columns(self) -> list[tuple[str, bool, list[str]]]:
        """Each column's name, whether it holds numbers, and its cells. An empty one is left out."""
        rows = self._rows[:MAX_ROWS_SHOWN]
        names = rows[0]._fields if rows else ()
        columns: Iterable[tuple[str, Sequence[Any]]] = zip(
            names, zip(*rows, strict=True), strict=True
        )
        return [
            (name, any(type(cell) in (int, float) for cell in cells), cells_of(name, cells))
            for name, cells in columns
            if any(cell is not None for cell in cells)
        ]

    def __repr__(self) -> str:
        padded = []
        for name, is_number, cells in self._columns():
            width = max(map(len, [name, *cells]))
            pad = str.rjust if is_number else str.ljust
            padded.append([pad(cell, width) for cell in [name, *cells]])
        lines = ["  ".join(row).rstrip() for row in zip(*padded, strict=True)] or ["(no rows)"]
        return "\n\n".join(["\n".join(lines), *self._notes()])

    def _repr_html_(self) -> str:
        def column(name: str, is_number: bool, cells: list[str]) -> list[str]:
            style = f'style="text-align: {"right" if is_number else "left"}"'
            return [f"<th {style}>{name}</th>", *(f"<td {style}>{escape(c)}</td>" for c in cells)]

        rows = zip(*(column(*one) for one in self._columns()), strict=True)
        head, *body = [f"<tr>{''.join(row)}</tr>" for row in rows] or ["<tr><th>no rows</th></tr>"]
        notes = "".join(f"<p>{escape(note)}</p>" for note in self._notes())
        return f"<table><thead>{head}</thead><tbody>{''.join(body)}</tbody></table>{notes}"
