"""Paths, routes and fields, against SciPy's Dijkstra."""

import itertools
import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy.sparse import dok_array
from scipy.sparse.csgraph import dijkstra

from gomaze import Maze

seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)
GROUNDS = [st.just(1.0), st.integers(1, 255).map(float), st.floats(0.001, 5000)]
MOVES = [{}, *({"diagonal": True, "corners": rule} for rule in ["never", "one", "always"])]


def steps(costs, diagonal=False, corners="never"):
    """Each legal step and its cost, by the rules as the manual states them."""
    is_open = np.isfinite(costs)
    most_walls_beside = ["never", "one", "always"].index(corners)
    for here in map(tuple, np.argwhere(is_open).tolist()):
        for down, right in itertools.product([-1, 0, 1], repeat=2):
            there = (here[0] + down, here[1] + right)
            if there == here or not all(
                0 <= at < n for at, n in zip(there, costs.shape, strict=True)
            ):
                continue
            walls = [is_open[here[0], there[1]], is_open[there[0], here[1]]].count(False)
            if is_open[there] and (not (down and right) or diagonal and walls <= most_walls_beside):
                yield (here, there), costs[there] * math.hypot(down, right)


def distances(costs, moves):
    """`distances[start][goal]`, from SciPy."""
    graph = dok_array((costs.size, costs.size))
    for ends, cost in steps(costs, **moves):
        graph[tuple(np.ravel_multi_index(end, costs.shape) for end in ends)] = cost
    return dijkstra(graph.tocsr()).reshape(costs.shape * 2)


@st.composite
def cases(draw, points):
    ground = draw(st.sampled_from(GROUNDS))
    cell = st.tuples(st.integers(0, 3), ground).map(lambda pair: pair[1] if pair[0] else math.inf)
    shape = array_shapes(min_dims=2, max_dims=2, max_side=9)
    costs = draw(arrays(np.float64, shape, elements=cell, fill=st.nothing()))
    assume(np.isfinite(costs).any())
    place = st.sampled_from([tuple(one) for one in np.argwhere(np.isfinite(costs)).tolist()])
    return costs, draw(st.sampled_from(MOVES)), [draw(place) for _ in range(points)]


def assert_is_shortest(path, cost, start, goal, costs, moves, optimum):
    assert cost == pytest.approx(optimum, rel=1e-6)
    if optimum == math.inf:
        assert path.shape == (0, 2)
        return
    points = [tuple(point) for point in path.tolist()]
    assert (points[0], points[-1]) == (start, goal)
    legal = dict(steps(costs, **moves))
    assert sum(legal[step] for step in itertools.pairwise(points)) == pytest.approx(cost, rel=1e-6)


@seeded
@given(cases(2), st.sampled_from(["astar", "dijkstra", "bidirectional"]))
def test_a_path_is_legal_and_costs_what_scipy_says(case, algorithm):
    costs, moves, (start, goal) = case
    found = Maze(costs=costs, **moves).solve(start, goal, algorithm)
    optimum = distances(costs, moves)[start][goal]
    assert bool(found) == (found.cost is not None) == (optimum < math.inf)
    cost = found.cost if found else math.inf
    assert_is_shortest(found.path, cost, start, goal, costs, moves, optimum)


@seeded
@given(cases(8))
def test_routes_cost_what_scipy_says(case):
    costs, moves, points = case
    routes = Maze(costs=costs, **moves).route(points[:4], points[4:])
    truth = distances(costs, moves)
    assert [(row.start, row.goal) for row in routes] == list(
        zip(points[:4], points[4:], strict=True)
    )
    for row, path, cost in zip(routes, routes.paths, routes.costs, strict=True):
        assert np.array_equal(row.path, path)
        assert_is_shortest(
            path, cost, row.start, row.goal, costs, moves, truth[row.start][row.goal]
        )


@seeded
@given(cases(3))
def test_a_field_and_a_search_lead_to_the_nearest_goal(case):
    costs, moves, (start, *goals) = case
    maze = Maze(costs=costs, **moves)
    truth = np.minimum(*(distances(costs, moves)[:, :, row, column] for row, column in goals))
    np.testing.assert_allclose(maze.field(goals), truth, rtol=1e-6)
    found = maze.solve(start, goals)
    assert (found.cost if found else math.inf) == pytest.approx(truth[start], rel=1e-6)


@seeded
@given(cases(5), st.booleans(), st.sampled_from(["tour", "astar"]))
def test_a_tour_is_the_best_of_all_orders(case, returns, algorithm):
    costs, moves, (start, *goals) = case
    truth = distances(costs, moves)
    walks = [[start, *order, *[start] * returns] for order in itertools.permutations(goals)]
    best = min(sum(truth[a][b] for a, b in itertools.pairwise(walk)) for walk in walks)
    found = Maze(costs=costs, **moves).tour(start, goals, algorithm, returns=returns)
    assert (found.cost if found else math.inf) == pytest.approx(best, rel=1e-5)


@pytest.mark.parametrize("algorithm", [None, "astar", "jps", "hierarchy"])
def test_thousands_of_routes_come_back_in_order(algorithm):
    maze = Maze.generate("scatter", (20, 30), seed=1, diagonal=True)
    starts, goals = np.random.default_rng(1).choice(np.argwhere(~maze.walls), (2, 3000))
    truth = distances(maze.costs, {"diagonal": True})[(*starts.T, *goals.T)]
    np.testing.assert_allclose(maze.route(starts, goals, algorithm).costs, truth, rtol=1e-6)


def test_one_end_serves_for_all_of_the_other():
    maze = Maze(walls=np.zeros((2, 4)))
    assert maze.route((0, 0), [(0, 1), "D1"]).costs.tolist() == [1, 4]
    assert maze.route([(0, 1), (1, 3)], "A2").costs.tolist() == [1, 4]
    assert len(maze.route([], [])) == 0
    assert maze.route(pd.DataFrame({"row": [0, 1], "column": [1, 3]}), "A2").costs.tolist() == [
        1,
        4,
    ]
    assert maze.solve((0, 0), (goal for goal in [(1, 3), (0, 2)])).cost == 2


GRID = np.array([[1, 7, 1, 2], [1, 9, 3, 1], [2, 1, 1, 100]])
FORMS = {
    "list": GRID.tolist(),
    "Fortran order": np.asfortranarray(GRID),
    "Fortran floats": np.asfortranarray(GRID, float),
    "strided": np.repeat(GRID, 2, axis=1)[:, ::2],
    "reversed": GRID[::-1, ::-1].copy()[::-1, ::-1],
    "unaligned": np.frombuffer(b"." + GRID.astype(float).tobytes(), float, offset=1).reshape(3, 4),
    **{kind: GRID.astype(kind) for kind in ["i1", "u1", ">i4", "u8", "f2", "f4", ">f8", "g", "O"]},
}


@pytest.mark.parametrize("array", FORMS.values(), ids=FORMS)
def test_an_array_may_have_any_type_order_and_stride(array):
    assert np.array_equal(Maze(costs=array).costs, GRID)
    walls = GRID > 5
    assert np.array_equal(Maze(walls=np.asarray(array) * walls).walls, walls)
    both = Maze(walls=np.asfortranarray(walls), costs=array)
    assert np.array_equal(both.costs, np.where(walls, np.inf, GRID))


def test_every_whole_cost_fits_in_one_maze():
    costs = np.arange(256).reshape(16, 16)
    expected = np.where(costs == 0, np.inf, costs)
    assert np.array_equal(Maze(walls=costs == 0, costs=costs).costs, expected)
    assert np.array_equal(Maze(costs=expected).costs, expected)
    assert np.array_equal(Maze(walls=costs == 0, costs=costs * 2).costs, expected * 2)


def test_a_path_indexes_its_array_and_the_maze_keeps_its_own_copy():
    costs = GRID.copy()
    maze = Maze(costs=costs, start="A3", goal=np.array([0.0, 2.0]))
    costs[:] = 1
    found = maze.solve()
    assert GRID[tuple(found.path.T)].tolist() == [1, 7, 1]
    assert found.cost == 8


def test_an_own_heuristic_gets_rows_and_columns():
    maze = Maze.generate("scatter", (9, 25), seed=3)
    own = maze.solve(heuristic=lambda point, goal: abs(point[0] - goal[0]))
    by_formula = maze.solve(heuristic="dy")
    assert own.iterations == by_formula.iterations != maze.solve(heuristic="dx").iterations
    assert np.array_equal(own.path, by_formula.path)


def test_a_comparison_audits_each_heuristic():
    def every_second_row(point, goal):
        return point[0] % 2 * abs(point[1] - goal[1])

    table = Maze.example(5).compare("greedy", "dijkstra", "astar:weight=3", every_second_row)
    assert table.optimum == 32
    assert (table[0].cost, table[0].excess, table[0].iterations) == (48, 0.5, 80)
    audits = [(row.admissible, row.consistent) for row in table]
    assert audits == [(True, True), (None, None), (False, False), (True, False)]
    assert table[3].heuristic == "every_second_row"
