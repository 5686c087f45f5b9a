"""A search workbench on a Go board: fast paths on grids, and Go engines that show their thinking.

>>> import gomaze
>>> maze = gomaze.Maze(walls=[[0, 1, 0], [0, 0, 0]])
>>> maze.solve((0, 0), (0, 2)).cost
4.0

Start at `Maze` for paths, at `Problem` and `Graph` for other searches, and at `Go` for the game.
"""

from ._go import Go
from ._marking import mark
from ._match import Match, match
from ._maze import Maze
from ._native import VERSION
from ._player import Decision, Player
from ._problem import Graph, Outcome, Problem
from ._review import LifeAndDeath, Review
from ._searches import Comparison, Grade, Routes, Solution
from ._table import Table

__all__ = [
    "Comparison",
    "Decision",
    "Go",
    "Grade",
    "Graph",
    "LifeAndDeath",
    "Match",
    "Maze",
    "Outcome",
    "Player",
    "Problem",
    "Review",
    "Routes",
    "Solution",
    "Table",
    "mark",
    "match",
]
__version__ = VERSION
del VERSION
