"""Marking a student's path, and a student's solver."""

from collections import deque

import pytest

import gomaze
from gomaze import Maze

MAZE = Maze.parse("S . X G\n. . . .")
SHORTEST = [(0, 0), (0, 1), (1, 1), (1, 2), (1, 3), (0, 3)]


@pytest.mark.parametrize(
    ("path", "verdict", "step", "words"),
    [
        (SHORTEST, "shortest", None, "costs 5"),
        (reversed(SHORTEST[::-1]), "shortest", None, "costs 5"),
        (["A2", "A1", "B1", "C1", "D1", "D2"], "shortest", None, "costs 5"),
        ([(0, 0), (1, 0), *SHORTEST], "longer", 2, "from (1, 0) to (0, 0)"),
        ([(0, 0), (0, 1), (0, 2), (0, 3)], "illegal", 2, "to (0, 2), lands on a stone"),
        ([(0, 0), (-1, 0)], "illegal", 1, "off the board"),
        ([(x, y) for y, x in SHORTEST], "illegal", 3, "the row comes first"),
        (None, "illegal", 0, "gives no path, but there is one"),
    ],
)
def test_a_grade_says_where_a_path_goes_wrong(path, verdict, step, words):
    grade = MAZE.mark(path)
    assert (grade.verdict, grade.wrong_step, grade.optimum) == (verdict, step, 5)
    assert words in grade.reason
    assert bool(grade) == (verdict == "shortest")


def breadth_first(maze):
    paths = deque([[maze.start]])
    seen = {maze.start}
    while paths:
        row, column = (path := paths.popleft())[-1]
        if (row, column) == maze.goal:
            return path
        for point in {
            (row + 1, column),
            (row - 1, column),
            (row, column + 1),
            (row, column - 1),
        } - seen:
            if (
                0 <= point[0] < maze.shape[0]
                and 0 <= point[1] < maze.shape[1]
                and not maze.walls[point]
            ):
                seen.add(point)
                paths.append([*path, point])
    return None


def test_a_solver_is_marked_on_each_maze():
    assert [row.verdict for row in gomaze.mark(breadth_first)] == ["shortest"] * 5
    marsh = Maze(costs=[[1, 9, 1], [1, 1, 1]], start=(0, 0), goal=(0, 2))
    table = gomaze.mark(breadth_first, [marsh, Maze.parse("S X G")])
    assert [(row.verdict, row.cost) for row in table] == [("longer", 10), ("shortest", None)]
    assert gomaze.mark(lambda maze: maze.solve().cost, [MAZE])[0].verdict == "no answer"
