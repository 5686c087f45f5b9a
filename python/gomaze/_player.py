"""The built-in players, and the thinking that they return."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native, _work
from ._arguments import seed_or_draw
from ._display import paragraphs
from ._table import Table

if TYPE_CHECKING:
    from ._go import Go

MAX_CANDIDATES_SHOWN = 8


class Candidate(NamedTuple):
    """One move that a player weighed."""

    move: str
    score: float
    win_rate: float | None
    positions: int
    reason: str | None
    line: str


@dataclass(frozen=True, eq=False, repr=False)
class Decision:
    """A player's move, and its reasons. `Go.play` takes it as it is.

    Attributes:
        move: The name of the move.
        strategy: What the lookahead agent drew: "offensive", "defensive", "mixed" or "pass".
        summary: The main figures and reasons, in one line.
        candidates: The moves that it weighed, the best first. Each row has `move`, `score`,
            `win_rate`, `positions` (or playouts), `reason` and the `line` that it expects. The
            figures are from the side of the player.
    """

    move: str
    strategy: str | None
    summary: str
    candidates: Table[Candidate]

    def _heading(self) -> str:
        return f"{self.move}: {self.summary}" if self.summary else self.move

    def __str__(self) -> str:
        return self.move

    def __repr__(self) -> str:
        best = self.candidates[:MAX_CANDIDATES_SHOWN]
        return self._heading() + (f"\n\n{best!r}" if best else "")

    def _repr_html_(self) -> str:
        best = self.candidates[:MAX_CANDIDATES_SHOWN]
        return paragraphs([self._heading()]) + (best._repr_html_() if best else "")


class Player:
    """One of gomaze's engines, spelled as on the command line: "NAME" or "NAME:key=value,...".

    The levels are "beginner", "casual", "keen", "club", "strong", "expert" and "strongest". The
    engines are "random", "lookahead" (the strategy agent), "alphabeta", "mcts" and "neural", as in
    "lookahead:area=influence" or "mcts:playouts=500".

    Attributes:
        spelling: The name and the settings.
        seed: The same seed gives the same moves, unless the engine is limited by time.
    """

    def __init__(self, spelling: str, *, seed: int | None = None) -> None:
        if not isinstance(spelling, str):
            raise ValueError(f'a player is a name such as "beginner", not {spelling!r}')
        self.spelling = spelling
        self.seed = seed_or_draw(seed)
        self._native = _native.Player(spelling, self.seed)

    def choose(self, game: "Go") -> Decision:
        """Thinks about the next move, and does not play it."""
        position = game._native.copy()
        move, strategy, summary, rows = _work.run(
            lambda monitor: self._native.choose(position, monitor), "Thinking"
        )
        return Decision(move, strategy, summary, Table(Candidate(*row) for row in rows))

    def __repr__(self) -> str:
        return f"Player({self.spelling!r}, seed={self.seed})"

    def __getstate__(self) -> dict[str, Any]:
        """An unpickled player begins again from its seed."""
        return {"spelling": self.spelling, "seed": self.seed}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._native = _native.Player(self.spelling, self.seed)


def player_of(given: Player | str) -> Player:
    """The player itself, or the one with this spelling."""
    return given if isinstance(given, Player) else Player(given)
