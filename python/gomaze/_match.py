"""Many games between two agents, and what they show of their strength."""

import math
import random
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from . import _native, _work
from ._arguments import PointLike, seed_or_draw, whole_number
from ._go import Go
from ._player import Decision, Player, player_of
from ._table import Table

Function: TypeAlias = Callable[[Go], PointLike | Decision]
Agent: TypeAlias = Function | Player | str


class MatchGame(NamedTuple):
    """One game of a match."""

    number: int
    black: str
    white: str
    result: str | None
    winner: str | None
    moves: int


class Match(Table[MatchGame]):
    """A row for each game, with its `number`, `black`, `white`, `result`, `winner` and `moves`.

    Attributes:
        wins, losses, draws: The first agent's.
        elo: How much stronger it is. This is infinite if one side won every game.
        interval: The 95 % confidence interval of `elo`. In both, equal games count only once.
        games: Each game at its end, to look at, review or save.
        seed: The seed of the built-in players.
    """

    def __init__(self, names: Sequence[str], games: list[Go], seed: int) -> None:
        rows = []
        points = []
        for index, game in enumerate(games):
            black, white = names[index % 2], names[1 - index % 2]
            winner = {"black": black, "white": white}.get(game.winner or "")
            rows.append(MatchGame(index + 1, black, white, game.result, winner, len(game.moves)))
            points.append(0.5 if winner is None else float(winner == names[0]))
        super().__init__(rows)
        distinct = {(i % 2, *game.moves): points[i] for i, game in enumerate(games)}
        counted = list(distinct.values())
        elo, low, high = _native.elo(counted.count(1), counted.count(0), counted.count(0.5))
        self.wins: int = points.count(1)
        self.losses: int = points.count(0)
        self.draws: int = points.count(0.5)
        self.elo: float = elo
        self.interval: tuple[float, float] = (low, high)
        self.games = games
        self.seed = seed
        self._names = names
        self._repeats = len(games) - len(counted)

    def _sentences(self) -> list[str]:
        first, second = self._names
        low, high = self.interval
        if math.isfinite(self.elo):
            elo = f"{self.elo:+.0f} Elo (95 % interval {low:+.0f} to {high:+.0f})"
        else:
            elo = f"at least {low:+.0f} Elo" if self.elo > 0 else f"at most {high:+.0f} Elo"
        if low > 0 or high < 0:
            stronger, weaker = (first, second) if low > 0 else (second, first)
            verdict = f"{stronger} is stronger than {weaker}."
        else:
            verdict = "These games do not show which is stronger."
        score = f"{self.wins}–{self.losses}" + (f" with {self.draws} drawn" if self.draws else "")
        sentences = [f"{first} scored {score}: {elo}. {verdict}"]
        if self._repeats:
            sentences.append(f"The Elo leaves out {self._repeats} that repeat an earlier game.")
        return sentences


def match(
    first: Agent,
    second: Agent,
    games: int = 20,
    *,
    seed: int | None = None,
    start: Go | None = None,
) -> Match:
    """Plays games of Go between two agents. The first is Black in the odd games.

    An agent is a `Player`, the spelling of one, or a function. A function is given a copy of the
    game, and returns a legal move or "resign". The games are counted as `Go.result` says.

    Args:
        first, second: The agents.
        games: How many to play.
        seed: The same seed gives the built-in players the same moves. A function that draws random
            numbers needs a seed of its own.
        start: The position that each game begins from. The default is `Go(size=9)`.
    """
    games = whole_number("games", games, 1, 1_000_000)
    seed = seed_or_draw(seed)
    start = Go() if start is None else start
    if not isinstance(start, Go) or start.is_over:
        raise ValueError(f"start must be a game of Go that is not over, not {start!r}")
    agents = [agent if callable(agent) else player_of(agent) for agent in (first, second)]
    names = [_name_of(agent) for agent in agents]
    if names[0] == names[1]:
        names = [f"{names[0]} (first)", f"{names[1]} (second)"]
    seeds = random.Random(seed)
    played = []
    with _work.progress_bar("Playing", games) as bar:
        for index in range(games):
            order = [index % 2, 1 - index % 2]
            sides = [(names[side], agents[side]) for side in order]
            played.append(_play(start, sides, seeds.getrandbits(64), index + 1))
            bar.update()
    return Match(names, played, seed)


def _name_of(agent: Function | Player) -> str:
    if isinstance(agent, Player):
        return agent.spelling
    return str(getattr(agent, "__name__", type(agent).__name__)).strip("<>")


def _play(start: Go, sides: list[tuple[str, Function | Player]], seed: int, number: int) -> Go:
    """Plays one game. `sides` has the name and the agent of Black, and then of White."""
    seats = [agent._native if isinstance(agent, Player) else name for name, agent in sides]
    referee = _native.Referee(start._native, seats, seed)
    while not (game := Go._of(_work.run(referee.play_engines, None))).is_over:
        name, agent = sides[game.to_play == "white"]
        assert callable(agent)
        move_number = len(game.moves) + 1
        move = agent(game)
        try:
            referee.play(move.move if isinstance(move, Decision) else move)
        except ValueError as error:
            raise ValueError(f"{name}, at move {move_number} of game {number}: {error}") from None
    return game
