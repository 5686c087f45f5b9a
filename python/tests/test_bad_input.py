"""Bad input is a ValueError that names its cause, and a callback's exception is its own."""

import re

import numpy as np
import pytest

import gomaze
from gomaze import Go, Graph, Maze, Player, Problem

MAZE = Maze(walls=[[0, 1, 0], [0, 0, 0]], start=(0, 0), goal=(0, 2))


class Steps(Problem):
    def __init__(self, steps):
        self.steps = steps

    def start(self):
        return 0

    def successors(self, state):
        return self.steps()

    def is_goal(self, state):
        return False


CASES = {
    "the cost at (0, 1) is NaN": lambda: Maze(costs=[[1, np.nan]]),
    "the cost at (1, 0) is negative": lambda: Maze(costs=[[1], [-2]]),
    "the cost at (0, 0) is negative": lambda: Maze(costs=[[-np.inf]]),
    "walls=(costs == 0)": lambda: Maze(costs=[[1, 0]]),
    "too large to add up": lambda: Maze(costs=[[1e308]]),
    "walls holds NaN at (0, 1)": lambda: Maze(walls=[[0, np.nan]]),
    "its shape is (3,)": lambda: Maze(walls=[0, 0, 0]),
    "its shape is (2, 2, 3)": lambda: Maze(costs=np.ones((2, 2, 3))),
    "its shape is (0, 4)": lambda: Maze(walls=np.zeros((0, 4))),
    "1 to 8192": lambda: Maze(walls=np.zeros((1, 70000))),
    "rows of one length": lambda: Maze(walls=[[0, 0], [0]]),
    "not complex128": lambda: Maze(costs=[[1j]]),
    "Maze.parse text": lambda: Maze(walls=[["#", "."]]),
    "masked array": lambda: Maze(costs=np.ma.masked_equal([[1, 2]], 2)),
    "but costs has (1, 1)": lambda: Maze(walls=[[0, 0]], costs=[[1]]),
    "give it as walls=": lambda: Maze(costs=[[True]]),
    "every point is a wall": lambda: Maze(walls=[[1]]),
    "give walls= or costs=": lambda: Maze(),
    "add diagonal=True": lambda: Maze(walls=[[0]], corners="one"),
    "sometimes": lambda: Maze(walls=[[0]], diagonal=True, corners="sometimes"),
    "from 1 to 5, not 6": lambda: Maze.example(6),
    "backtracker": lambda: Maze.generate("labyrinth"),
    "from 3 to 8192, not 100000": lambda: Maze.generate(size=100_000),
    "seed must be": lambda: Maze.generate(seed=-1),
    "line 1": lambda: Maze.parse("board = '''S G"),
    "has no start": lambda: Maze(walls=[[0]]).solve(),
    "start: (0, 1) is a wall": lambda: MAZE.solve((0, 1)),
    "goal: (2, 0) is off the board": lambda: MAZE.solve(goal=(2, 0)),
    "(-1, 0) is off the board": lambda: MAZE.solve((-1, 0)),
    "(0.5, 0) is not a pair of whole": lambda: MAZE.solve((0.5, 0)),
    "(NaN, 0) is not a pair of whole": lambda: MAZE.solve((np.nan, 0)),
    "(0, 0, 0) is not a point": lambda: MAZE.solve((0, 0, 0)),
    "'2,0' is not a point": lambda: MAZE.solve("2,0"),
    "goal: 7 is not a point": lambda: MAZE.solve(goal=7),
    "Z9 is off the board": lambda: MAZE.solve("Z9"),
    "list of goals is empty": lambda: MAZE.field([]),
    "dijkstra": lambda: MAZE.solve(algorithm="dykstra"),
    "jumps need diagonal moves": lambda: MAZE.solve(algorithm="jps"),
    "jps does not apply": lambda: MAZE.compare("jps"),
    "bfs takes no heuristic": lambda: MAZE.solve(algorithm="bfs", heuristic="zero"),
    "gave None at (0, 0)": lambda: MAZE.solve(heuristic=lambda point, goal: None),
    "gave nan": lambda: MAZE.compare(lambda point, goal: np.nan),
    "goals[1]: (0, 1) is a wall": lambda: MAZE.route((0, 0), [(0, 2), (0, 1)]),
    "2 starts, but 3 goals": lambda: MAZE.route([(0, 0)] * 2, [(0, 0)] * 3),
    "the shape is (2, 3)": lambda: MAZE.route(np.zeros((2, 3)), (0, 0)),
    "whole numbers": lambda: MAZE.mark([(0, 0), (np.inf, 0)]),
    "np.argwhere": lambda: MAZE.solve(goal=np.where([[0, 0, 1], [1, 0, 0]])),
    "write size=20": lambda: Maze.generate(20),
    "give one of ['km']": lambda: Graph({"A": {"B": {"km": 3}}}),
    "must end in .toml": lambda: MAZE.save("maze.docx"),
    "'A' to 'B' costs -1": lambda: Graph({"A": {"B": -1}}),
    "costs nan": lambda: Graph({"A": {"B": np.nan}}),
    "the goal, 'C', is not a node": lambda: Graph({"A": ["B"]}).solve("A", "C"),
    "no estimate for 'A'": lambda: Graph({"A": ["B"]}).solve("A", "B", heuristic={}),
    "pairs of a state and a cost, not 1": lambda: Steps(lambda: [1]).solve(),
    "at least 0, not -1": lambda: Steps(lambda: [(1, -1)]).solve(),
    "it needs a maze": lambda: Steps(list).solve("jps"),
    "from 2 to 19, not 300": lambda: Go(300),
    "komi runs": lambda: Go(komi=np.nan),
    "a handicap of 2 to 4": lambda: Go(7, handicap=5),
    "E5 is occupied": lambda: Go.parse("(;SZ[9];B[ee])").play("E5"),
    "(9, 0) is off the board": lambda: Go().play((9, 0)),
    "None is not a point": lambda: Go().play(None),
    "there is no move 5": lambda: Go.parse("(;SZ[9];B[ee])", move=5),
    "another game than Go": lambda: Go.parse("(;GM[2]SZ[8])"),
    "no moves to review": lambda: Go().review(),
    "name a stone as the target": lambda: Go().life_and_death(),
    "seconds must be": lambda: Go().life_and_death(seconds=-1),
    "beginner": lambda: Player("novice"),
    "the game is over": lambda: Player("random").choose(Go.parse("(;SZ[9];B[];W[])")),
    "lambda (first), at move 3 of game 1: E5": lambda: gomaze.match(
        lambda _: "E5", lambda _: "pass"
    ),
    "games must be": lambda: gomaze.match("random", "random", games=0),
}


@pytest.mark.parametrize(("cause", "call"), CASES.items(), ids=range(len(CASES)))
def test_bad_input_is_a_value_error_that_names_its_cause(cause, call):
    with pytest.raises(ValueError, match=re.escape(cause)):
        call()


@pytest.mark.parametrize("error", [ValueError("mine"), KeyError(1), KeyboardInterrupt()])
@pytest.mark.parametrize(
    "use",
    [
        lambda fail: MAZE.solve(heuristic=fail),
        lambda fail: MAZE.compare(fail),
        lambda fail: Steps(fail).solve(),
        lambda fail: Graph({"A": ["B"]}).solve("A", "B", heuristic=fail),
        lambda fail: gomaze.mark(fail),
        lambda fail: gomaze.match("random", fail),
    ],
)
def test_an_exception_in_a_callback_comes_back_as_itself(use, error, capfd):
    def fail(*arguments):
        raise error

    with pytest.raises(type(error)) as caught:
        use(fail)
    assert caught.value is error
    assert caught.traceback[-1].name == "fail"
    assert capfd.readouterr().err == ""
    assert MAZE.solve().cost == 4
