"""What an engine found in a game, and in a problem of life and death."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from ._arguments import FileName, extension_of
from ._display import Page, paragraphs, picture
from ._table import Table


class ReviewedMove(NamedTuple):
    """An engine's view of one move."""

    number: int
    color: str
    played: str
    best: str
    lead: float | None
    points_lost: float | None
    loss: float
    reason: str | None


class Review(Table[ReviewedMove]):
    """A row for each move of a game. In a notebook it shows a chart, and diagrams of the mistakes.

    A row has `number`, `color`, the move that was `played`, the engine's `best`, Black's `lead` in
    points afterwards, the `points_lost`, the `loss` in percentage points of win rate (or in the
    engine's own units, if it has no win rates), and the `reason` for a mistake.

    Attributes:
        mistakes: The moves that lost more than the engine's noise explains, the worst first.
    """

    def __init__(
        self, rows: Sequence[tuple[Any, ...]], mistakes: Sequence[int], files: Sequence[bytes]
    ) -> None:
        super().__init__(ReviewedMove(*row) for row in rows)
        by_number = {row.number: row for row in self}
        self.mistakes: Table[ReviewedMove] = Table(by_number[number] for number in mistakes)
        self._files = dict(zip(["svg", "html", "sgf"], files, strict=True))

    def page(self) -> Page:
        """The game to step through in a notebook, with each mistake and its better line."""
        return Page("The review", self._files["html"].decode())

    def save(self, path: FileName) -> None:
        """Writes the review as a commented .sgf, as an .svg picture, or its `page` as .html."""
        Path(path).write_bytes(self._files[extension_of(path, *self._files)])

    def _repr_html_(self) -> str:
        return picture(self._files["svg"], "The lead through the game, and the worst mistakes")


@dataclass(frozen=True, eq=False, repr=False)
class LifeAndDeath:
    """A solved problem. In a notebook it shows the problem beside its main line.

    Attributes:
        status: What becomes of the group if both sides play their best: "dead", "ko", "seki" or
            "alive". It is None if no proof came in time.
        defender: Whose group it is: "black" or "white".
        target: The stones at stake.
        move: The first of the right moves. Without a proof it is a guess.
        right_moves: Every first move that was proven right; none if the move does not matter.
        line: The main line of the proof.
    """

    status: str | None
    defender: str
    target: list[str]
    move: str | None
    right_moves: list[str]
    line: list[str]
    _sentences: list[str]
    _svg: bytes

    def __repr__(self) -> str:
        return "\n".join(self._sentences)

    def _repr_html_(self) -> str:
        return picture(self._svg, self._sentences[0]) + paragraphs(self._sentences[1:])
