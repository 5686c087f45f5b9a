"""Times gomaze beside pyastar2d and tcod, on a folder of Moving AI maps with their scenarios.

Each program is given the array in the type that suits it, and they take turns at all the queries.
The quickest round of each counts, since noise only ever adds time. A ratio is the time of the
quickest peer on that map, divided by gomaze's.
"""

import argparse
import math
import time
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pyastar2d
import tcod.path
from numpy.typing import NDArray

import gomaze

Point: TypeAlias = tuple[int, int]
Finder: TypeAlias = Callable[[Point, Point], Any]

ROUNDS = 3
ROUTING_SECONDS = 10
GROUNDS = ["plain", "whole", "floats"]
# 99/70 is √2 to four decimals, for the peer that takes only whole costs.
STRAIGHT, DIAGONAL = 70, 99


def queries_of(scenario: Path) -> NDArray[np.intp]:
    """Every start and goal, as (row, column)."""
    columns = np.loadtxt(scenario, np.intp, skiprows=1, usecols=(5, 4, 7, 6))
    return columns.reshape(-1, 2, 2)


def costs_of(walls: NDArray[np.bool_], ground: str) -> NDArray[np.float64]:
    rng = np.random.default_rng(1)
    floats = rng.uniform(1, 10, walls.shape).astype(np.float32)
    costs = {"plain": np.ones(walls.shape), "whole": np.floor(floats), "floats": floats}[ground]
    return np.where(walls, np.inf, costs.astype(np.float64))


def maze_maker(costs: NDArray[np.float64], ground: str, eight: bool) -> Callable[[], gomaze.Maze]:
    """Neither peer can keep a diagonal step off a corner, so gomaze may cut corners too."""
    moves: dict[str, Any] = {"diagonal": True, "corners": "always"} if eight else {}
    walls = np.isinf(costs)
    if ground == "plain":
        return lambda: gomaze.Maze(walls=walls, **moves)
    return lambda: gomaze.Maze(costs=costs, **moves)


def peers_of(costs: NDArray[np.float64], ground: str, eight: bool) -> dict[str, Finder]:
    with_inf = costs.astype(np.float32)
    with_zero = np.nan_to_num(with_inf, posinf=0).astype(
        np.float32 if ground == "floats" else np.int8
    )
    diagonal = math.sqrt(2) if eight else 0
    peers: dict[str, Finder] = {
        "tcod.AStar": lambda start, goal: [
            start,
            *tcod.path.AStar(with_zero, diagonal).get_path(*start, *goal),
        ]
    }
    if ground != "floats":
        cardinal, slanted = (STRAIGHT, DIAGONAL) if eight else (1, None)
        peers["tcod.path2d"] = lambda start, goal: tcod.path.path2d(
            with_zero, start_points=[start], end_points=[goal], cardinal=cardinal, diagonal=slanted
        )
    # In pyastar2d a diagonal step costs no more than a straight one, which is another problem.
    if not eight:
        peers["pyastar2d"] = lambda start, goal: pyastar2d.astar_path(with_inf, start, goal)
    return peers


def cost_of(path: Any, costs: NDArray[np.float64]) -> float:  # noqa: ANN401
    points = np.asarray(path)
    return float(np.hypot(*np.diff(points, axis=0).T) @ costs[tuple(points[1:].T)])


def compare(file: Path, ground: str, eight: bool, count: int) -> tuple[float, float]:
    """Prints and returns the ratios from a new array, and for `route` on a map that is kept."""
    costs = costs_of(gomaze.Maze.load(file).walls, ground)
    every = queries_of(file.with_suffix(".map.scen"))
    make = maze_maker(costs, ground, eight)
    finders = peers_of(costs, ground, eight)
    finders["gomaze"] = lambda start, goal: make().solve(start, goal).path
    sample = every[len(every) // count // 2 :: len(every) // count]
    queries = [(tuple(start), tuple(goal)) for start, goal in sample.tolist()]
    seconds = dict.fromkeys(finders, math.inf)
    totals = {}
    for _ in range(ROUNDS):
        for name, find in finders.items():
            began = time.perf_counter()
            paths = [find(start, goal) for start, goal in queries]
            seconds[name] = min(seconds[name], (time.perf_counter() - began) / len(queries))
            totals[name] = sum(cost_of(path, costs) for path in paths)
    assert totals["gomaze"] <= min(totals.values()) * (1 + 1e-6), totals

    kept = make()
    began = time.perf_counter()
    routing = []
    # The tables are prepared on another thread while the first calls are answered.
    while time.perf_counter() - began < ROUTING_SECONDS:
        routing.append(timeit.timeit(lambda: kept.route(*every.swapaxes(0, 1)).paths, number=1))
    routed = float(np.median(routing[-5:])) / len(every)

    ours = seconds.pop("gomaze")
    peer = min(seconds, key=seconds.__getitem__)
    theirs = seconds[peer]
    print(
        f"{file.stem:15} {ground:7}{peer:12}{theirs * 1e6:7.0f} µs"
        f"   new array{ours * 1e6:6.0f} µs {theirs / ours:4.1f}×"
        f"   route{routed * 1e6:7.1f} µs {theirs / routed:5.0f}×",
        flush=True,
    )
    return theirs / ours, theirs / routed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--eight", action="store_true", help="eight moves, and not four")
    parser.add_argument("--ground", choices=GROUNDS, nargs="+", default=GROUNDS)
    parser.add_argument("--queries", type=int, default=50, help="for each map")
    args = parser.parse_args()
    for ground in args.ground:
        files = sorted(args.folder.glob("*.map"))
        ratios = np.array([compare(file, ground, args.eight, args.queries) for file in files])
        for name, column in zip(["new array", "route"], ratios.T, strict=True):
            mean = np.exp(np.log(column).mean())
            print(f"{ground}, {name}: {mean:.1f}× (geometric mean), at least {column.min():.1f}×")

    small = gomaze.Maze.example(5)
    calls = {
        "solve": lambda: small.solve(),
        "a new maze and solve": lambda: gomaze.Maze(walls=small.walls).solve((17, 1), (1, 17)),
    }
    for name, call in calls.items():
        print(f"19×19, {name}: {min(timeit.repeat(call, number=1000)) * 1e3:.1f} µs")


if __name__ == "__main__":
    main()
