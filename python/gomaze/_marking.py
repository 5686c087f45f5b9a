"""Marks a student's solver on many mazes."""

import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ._arguments import Points
from ._maze import Maze
from ._searches import Solution
from ._table import Table
from ._work import progress_bar


class Answer(NamedTuple):
    """How a solver did on one maze."""

    maze: str
    verdict: str
    cost: float | None
    optimum: float | None
    seconds: float
    reason: str


class Answers(Table[Answer]):
    """A row for each maze."""

    def _sentences(self) -> list[str]:
        verdicts = [answer.verdict for answer in self]
        legal = len(verdicts) - verdicts.count("illegal") - verdicts.count("no answer")
        return [f"Of {len(verdicts)}: {legal} legal, {verdicts.count('shortest')} shortest."]


def mark(
    solver: Callable[[Maze], Points | Solution | None], mazes: Iterable[Maze] | None = None
) -> Table[Answer]:
    """Runs `solver(maze)` on each maze, and marks the path that it gives as `Maze.mark` does.

    The mazes are the five examples, unless others are given. Each row has `maze`, `verdict`,
    `cost`, `optimum`, `seconds` and `reason`. The verdict is "no answer" if the solver gave
    neither points nor None.
    """
    mazes = [Maze.example(number) for number in range(1, 6)] if mazes is None else list(mazes)
    answers = []
    with progress_bar("Marking", len(mazes)) as bar:
        for index, maze in enumerate(mazes):
            start, goals = maze._ends(None, None)
            name = maze.name or f"mazes[{index}]"
            began = time.perf_counter()
            path = solver(maze)
            seconds = time.perf_counter() - began
            try:
                grade = maze.mark(path, start, goals)
                answer = Answer(
                    name, grade.verdict, grade.cost, grade.optimum, seconds, grade.reason
                )
            except ValueError as error:
                answer = Answer(name, "no answer", None, None, seconds, f"No answer: {error}.")
            answers.append(answer)
            bar.update()
    return Answers(answers)
