"""Pickling, pandas, notebooks, threads and Ctrl-C."""

import _thread
import doctest
import importlib
import multiprocessing
import pickle
import pkgutil
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import gomaze
from gomaze import Go, Graph, Maze, Player, _work

MAZE = Maze.example(5)
KEYS = "#######\n#a.@A.#\n####.b#\n#######"


def played():
    game = Go.parse("(;SZ[9]HA[2]AB[cc][gg];W[ee];B[ec];W[aa])", move=2)
    game.play("A1")
    return game


TABLES = {
    "comparison": lambda: MAZE.compare("greedy", lambda point, goal: 2 * point[0]),
    "routes": lambda: MAZE.route([(0, 0), (1, 1)], (5, 5)),
    "answers": lambda: gomaze.mark(Maze.solve),
    "candidates": lambda: Player("neural:playouts=20").choose(played()).candidates,
    "match": lambda: gomaze.match(lambda _: "pass", "random", games=2, start=Go(3)),
    "review": lambda: played().review("neural:playouts=5"),
}
THINGS = TABLES | {
    "maze": lambda: MAZE,
    "map": lambda: Maze(costs=[[0.1, np.inf], [7, 1 / 3]], diagonal=True, corners="one"),
    "one point": lambda: Maze(walls=[[0]]),
    "keys": lambda: Maze.parse(KEYS, keys=True).solve(),
    "solution": lambda: MAZE.solve(goal=(0, 0), heuristic=lambda point, goal: point[1]),
    "grade": lambda: MAZE.mark([MAZE.start, (0, 0)]),
    "graph": lambda: Graph({"A": ["B"]}),
    "outcome": lambda: Graph({"A": ["B"]}).solve("A", "B"),
    "game": played,
    "player": lambda: Player("casual"),
    "decision": lambda: Player("lookahead").choose(Go()),
    "problem": lambda: Go.parse("(;SZ[9]AW[ab][bb][cb][db][da]AB[ac:ec][eb][ea])").life_and_death(),
}


def appearance(thing):
    views = [getattr(thing, name, None) for name in ["__repr__", "_repr_html_", "_repr_svg_"]]
    return [view() for view in views if view]


@pytest.mark.parametrize("make", THINGS.values(), ids=THINGS)
def test_a_pickled_copy_looks_the_same(make):
    thing = make()
    copy = pickle.loads(pickle.dumps(thing))
    assert appearance(copy) == appearance(thing)


def test_a_pickled_game_remembers_its_ko():
    game = Go.parse("(;SZ[5];B[ba];W[ca];B[ab];W[db];B[bc];W[cc];B[cb])")
    game.play("B4")
    assert "C4" not in pickle.loads(pickle.dumps(game)).legal_moves()


def test_other_processes_solve_a_maze_that_has_been_used():
    maze = Maze(costs=np.random.default_rng(1).uniform(1, 2, (9, 9)), start=(0, 0), goal=(8, 8))
    cost = maze.route(maze.start, maze.goal).costs[0]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(Maze.solve, maze).result().cost == cost


@pytest.mark.parametrize("make", TABLES.values(), ids=TABLES)
def test_a_table_is_a_data_frame(make):
    table = make()
    frame = pd.DataFrame(table)
    assert (len(frame), tuple(frame.columns)) == (len(table), table[0]._fields)
    assert frame.iloc[-1, 0] == table[-1][0]


def test_users_text_stays_text():
    maze = Maze.parse('name = "<b>mine</b>"\nboard = "S . G"')
    comparison = maze.compare()
    for thing in [gomaze.mark(Maze.solve, [maze]), comparison, comparison.race()]:
        assert "<b>" not in thing._repr_html_()
    assert "&lt;b&gt;mine" in gomaze.mark(Maze.solve, [maze])._repr_html_()


def test_threads_share_a_maze():
    maze = Maze.generate("rooms", 60, seed=1)
    algorithms = ["astar", "dijkstra", "hierarchy", "bidirectional"] * 10
    with ThreadPoolExecutor(4) as pool:
        solved = pool.map(lambda name: maze.solve(algorithm=name).cost, algorithms)
        routed = pool.map(lambda name: maze.route(maze.start, maze.goal, name).costs[0], algorithms)
        assert {*solved, *routed} == {maze.solve().cost}


def route_for_hours():
    maze = Maze(costs=np.random.default_rng(1).uniform(1, 9, (1000, 1000)))
    maze.route([(0, 0)] * 200_000, (999, 999))


@pytest.mark.parametrize(
    "work_for_hours",
    [
        route_for_hours,
        lambda: Player("mcts:time=3600s").choose(Go(19)),
        lambda: gomaze.match("mcts:time=3600s", "random"),
        lambda: Go.parse("(;SZ[19];B[dd];W[pp])").review("mcts:time=3600s"),
    ],
)
def test_ctrl_c_stops_long_work(work_for_hours):
    """The timer can interrupt only if the work has released the GIL."""
    before = set(threading.enumerate())

    def interrupt_once_at_work():
        while len(set(threading.enumerate()) - before) < 2:
            time.sleep(0.01)
        _thread.interrupt_main()

    with pytest.raises(KeyboardInterrupt):
        threading.Thread(target=interrupt_once_at_work).start()
        work_for_hours()
    for thread in set(threading.enumerate()) - before:
        thread.join(60)
        assert not thread.is_alive() or "tqdm" in type(thread).__module__


def test_a_terminal_sees_progress_and_a_pipe_does_not(monkeypatch, capsys):
    monkeypatch.setattr(_work, "QUIET_SECONDS", 0)
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)
    gomaze.match("random", "random", games=2)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    gomaze.match("random", "random", games=2)
    assert "Playing" in capsys.readouterr().err


def test_the_examples_in_the_docstrings_and_the_manual_are_right():
    names = [module.name for module in pkgutil.iter_modules(gomaze.__path__, "gomaze.")]
    results = [doctest.testmod(importlib.import_module(name)) for name in ["gomaze", *names]]
    manual = Path(__file__).parents[2] / "docs/python.md"
    options = {"optionflags": doctest.ELLIPSIS, "encoding": "utf-8"}
    results.append(doctest.testfile(str(manual), module_relative=False, **options))
    assert sum(result.attempted for result in results) > 20
    assert sum(result.failed for result in results) == 0
