"""A game of Go."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native, _work
from ._arguments import FileName, PointLike, extension_of, seed_or_draw, whole_number
from ._player import Decision, Player, player_of
from ._review import LifeAndDeath, Review


class Go:
    """A game of Go. Black moves first, and two passes in a row end it.

    A move is a name such as "E5" or "pass", or else the `(row, column)` of a point in `board`.

    >>> game = Go(size=5, komi=0.5)
    >>> for move in ["C3", "pass", "pass"]:
    ...     game.play(move)
    >>> game.result
    'B+24.5'

    Args:
        size: The side of the board, from 2 to 19.
        komi: The points that White is given. The default is 7.5, or 6.5 under Japanese rules, or
            0.5 with a handicap.
        rules: "area", "chinese", "japanese" or "aga".
        handicap: The stones that Black is given, on the star points.
    """

    __slots__ = ("_native",)

    def __init__(
        self, size: int = 9, *, komi: float | None = None, rules: str = "area", handicap: int = 0
    ) -> None:
        size = whole_number("size", size, 2, 19)
        self._native = _native.Go(size, komi, rules, whole_number("handicap", handicap, 0, 9))

    @staticmethod
    def _of(native: _native.Go) -> "Go":
        game = Go.__new__(Go)
        game._native = native
        return game

    @staticmethod
    def load(path: FileName, *, move: int | None = None, index: int = 1) -> "Go":
        """Reads SGF, GIB, NGF or UGF. A game opens at its end, and a problem at its start.

        Args:
            path: The file.
            move: Open it after this many moves instead.
            index: Which game of the file to take, from 1.
        """
        return Go._read(Path(path).read_bytes(), f"{path}: ", move, index)

    @staticmethod
    def parse(sgf: str, *, move: int | None = None, index: int = 1) -> "Go":
        """Reads a record from text, as `load` does."""
        # The byte order mark outranks any other encoding that the text may name.
        return Go._read(sgf.removeprefix("\ufeff").encode("utf-8-sig"), "", move, index)

    @staticmethod
    def _read(data: bytes, place: str, move: int | None, index: int) -> "Go":
        move = None if move is None else whole_number("move", move, 0, 2**31)
        index = whole_number("index", index, 1, 2**31)
        try:
            native, doubts = _native.Go.read(data, index, move)
        except ValueError as error:
            raise ValueError(f"{place}{error}") from None
        for doubt in doubts:
            warnings.warn(place + doubt, stacklevel=3)
        return Go._of(native)

    def play(self, move: PointLike | Decision) -> None:
        """Plays a move for the side to play. An illegal one is a ValueError that says why."""
        self._native.play(move.move if isinstance(move, Decision) else move)

    def copy(self) -> "Go":
        """A game to try moves in, which leaves this one as it is. It takes about a microsecond."""
        return Go._of(self._native.copy())

    def legal_moves(self) -> list[str]:
        """Every legal move, with "pass" last; none after two passes."""
        return self._native.legal_moves()

    def sensible_moves(self) -> list[str]:
        """The legal moves that fill no eye of one's own, or else only "pass".

        A game of moves drawn at random from these soon ends, so playouts use them.
        """
        return self._native.sensible_moves()

    @property
    def board(self) -> NDArray[np.int8]:
        """A new array of the stones, with the top row first: 1 for Black, -1 for White, else 0."""
        return self._native.board()

    @property
    def moves(self) -> list[str]:
        """The moves so far."""
        return self._native.moves()

    @property
    def size(self) -> int:
        """The side of the board."""
        return self._native.size

    @property
    def komi(self) -> float:
        """The points that White is given."""
        return self._native.komi

    @property
    def rules(self) -> str:
        """The name of the rules."""
        return self._native.rules

    @property
    def to_play(self) -> str:
        """Whose turn it is: "black" or "white"."""
        return self._native.to_play

    @property
    def score(self) -> float:
        """Black's lead with komi, if the board were counted now with every stone alive."""
        return self._native.score

    @property
    def is_over(self) -> bool:
        """Whether the game has a `result`. After a resignation, one may still play on."""
        return self._native.is_over

    @property
    def result(self) -> str | None:
        """How the game ended, as SGF writes it: "B+3.5", "W+R" or "0". It is None until then.

        After two passes every stone counts as alive, so capture the dead ones first. Only under
        Japanese rules does gomaze estimate which are dead. A loaded game has its record's result.
        """
        return self._native.result

    @property
    def winner(self) -> str | None:
        """The side that won: "black" or "white". It is None for a draw, and until the end."""
        return {"B+": "black", "W+": "white"}.get((self.result or "").strip().upper()[:2])

    def review(self, engine: Player | str | None = None, *, seed: int | None = None) -> Review:
        """Has an engine judge every move, and say why the worst ones were mistakes.

        The usual engine takes about 15 s for a game on 19×19. One such as "neural:playouts=40"
        gives the same review for the same seed.
        """
        game = self._native.copy()
        native = None if engine is None else player_of(engine)._native
        seed = seed_or_draw(seed)

        def work(monitor: _native.Monitor) -> tuple[Any, ...]:
            return _native.review(game, native, seed, monitor)

        return Review(*_work.run(work, "Reviewing", len(self.moves)))

    def life_and_death(
        self,
        target: PointLike | None = None,
        region: Sequence[PointLike] | None = None,
        *,
        seconds: float = 5.0,
    ) -> LifeAndDeath:
        """Proves whether a group lives, and finds the right move for the side to play.

        Args:
            target: A stone of the group, if it is not to be worked out from the position.
            region: Two opposite corners of the rectangle in which to search.
            seconds: How long to search for a proof.
        """
        if region is not None and (isinstance(region, str) or len(region) != 2):
            raise ValueError(f'a region is two corners, as in ("A19", "G13"), not {region!r}')
        game = self._native.copy()

        def work(monitor: _native.Monitor) -> tuple[Any, ...]:
            return _native.life_and_death(game, target, region, seconds, monitor)

        return LifeAndDeath(*_work.run(work, "Solving"))

    def to_svg(self) -> str:
        """The board as a picture, with the last move marked."""
        return self._native.export("svg").decode()

    def save(self, path: FileName) -> None:
        """Writes the game as .sgf, or draws the board as .svg or .png."""
        Path(path).write_bytes(self._native.export(extension_of(path, "sgf", "svg", "png")))

    def __repr__(self) -> str:
        state = self.result or f"{self.to_play} to play"
        return f"<Go on {self.size}×{self.size}, {len(self.moves)} moves, {state}>"

    def __str__(self) -> str:
        return self._native.export("txt").decode()

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __copy__(self) -> "Go":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Go":
        return self.copy()

    def __getstate__(self) -> tuple[Any, ...]:
        return self._native.state()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._native = _native.Go.from_state(state)
