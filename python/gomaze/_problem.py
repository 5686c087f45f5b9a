"""Searches of any problem: a puzzle of your own, or a graph."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any, Generic, TypeVar

from . import _methods, _native

State = TypeVar("State", bound=Hashable)


@dataclass(frozen=True)
class Outcome(Generic[State]):
    """What a search of a problem or a graph found. It is true if there is a path.

    Attributes:
        path: Every state from the start to a goal; empty if there is none.
        cost: The cost of the path, or None.
        iterations: The states that were taken off the frontier and expanded, the goal included.
        gave_up: The search stopped at its limit, so there may be a path although it found none.
    """

    path: list[State]
    cost: float | None
    iterations: int
    gave_up: bool

    def __bool__(self) -> bool:
        return self.cost is not None


class Problem(ABC, Generic[State]):
    """A search problem: a start, the steps from each state, and a test for the goal.

    A state can be anything that is hashable, such as a tuple.

    >>> class ReachTen(Problem):
    ...     def start(self): return 1
    ...     def successors(self, number): return [(number + 1, 1), (2 * number, 1)]
    ...     def is_goal(self, number): return number == 10
    >>> ReachTen().solve("bfs").path
    [1, 2, 4, 5, 10]
    """

    @abstractmethod
    def start(self) -> State:
        """The state in which every path begins."""

    @abstractmethod
    def successors(self, state: State, /) -> Iterable[tuple[State, float]]:
        """Each state that one step leads to, with the cost of the step, which is at least 0."""

    @abstractmethod
    def is_goal(self, state: State, /) -> bool:
        """Whether a path may end here."""

    def heuristic(self, state: State, /) -> float:
        """An estimate of the cost from here to a goal.

        A* finds a cheapest path if it is consistent. If it is only admissible, use
        "astar:reopen=true".
        """
        return 0.0

    def solve(self, algorithm: str = "astar") -> Outcome[State]:
        """Searches with "astar", "greedy", "dijkstra", "bfs", "dfs", "iddfs" or "idastar".

        It gives up at 4 million states, unless it is spelled as in "astar:states=9000000".
        """
        return Outcome(*_native.solve_problem(self, _methods.parse(algorithm)))


class Graph:
    """A graph with a cost on each edge, from a dict or from NetworkX.

    >>> roads = Graph({"A": {"B": 5, "C": 1}, "C": {"B": 2}})
    >>> roads.solve("A", "B").path
    ['A', 'C', 'B']

    Args:
        edges: A NetworkX graph, or a dict that gives each node its neighbours. Those are a dict of
            costs, a list of (neighbour, cost) pairs, or a list of nodes that each cost 1. The edges
            of a dict go one way only.
        weight: The attribute of a NetworkX edge that holds its cost. An edge without it costs 1,
            as does every edge if this is None.
    """

    def __init__(self, edges: Any, weight: str | None = "weight") -> None:  # noqa: ANN401
        adjacency = getattr(edges, "adj", edges)
        if not isinstance(adjacency, Mapping):
            raise ValueError(f"a graph is a dict or a NetworkX graph, not a {type(edges).__name__}")
        is_multigraph = adjacency is not edges and edges.is_multigraph()
        attributes: set[str] = set()
        self._edges: dict[Hashable, list[tuple[Hashable, float]]] = {}
        for node, neighbours in adjacency.items():
            own = self._edges.setdefault(node, [])
            for neighbour, edge in _edges_from(node, neighbours):
                for one in edge.values() if is_multigraph else [edge]:
                    attributes.update(one if isinstance(one, Mapping) else [])
                    cost = one.get(weight, 1) if isinstance(one, Mapping) else one
                    if not hasattr(cost, "__float__") or not 0 <= float(cost) <= math.inf:
                        raise ValueError(
                            f"the edge from {node!r} to {neighbour!r} costs {cost!r}; "
                            "a cost is a number of 0 or more"
                        )
                    own += [(neighbour, float(cost))] if cost != math.inf else []
                self._edges.setdefault(neighbour, [])
        if weight is not None and attributes and weight not in attributes:
            raise ValueError(
                f"no edge has the attribute {weight!r}; give one of {sorted(attributes, key=str)} "
                "as weight=, or None to count each edge as 1"
            )

    def solve(
        self,
        start: Hashable,
        goal: Hashable,
        algorithm: str = "astar",
        heuristic: Mapping[Any, float] | Callable[[Any, Any], float] | None = None,
    ) -> Outcome[Any]:
        """Searches from one node to another, with an algorithm of `Problem.solve`.

        The heuristic is a dict with each node's estimate, or a function of a node and the goal.
        """
        for role, node in [("start", start), ("goal", goal)]:
            if node not in self._edges:
                raise ValueError(f"the {role}, {node!r}, is not a node of the graph")
        if heuristic is not None and not _methods.parse(algorithm).uses_heuristic:
            raise ValueError(f"{algorithm} takes no heuristic")
        return _Query(self._edges, start, goal, heuristic).solve(algorithm)

    def __repr__(self) -> str:
        edges = sum(map(len, self._edges.values()))
        return f"<Graph of {len(self._edges)} nodes and {edges} one-way edges>"


def _edges_from(node: Hashable, neighbours: object) -> Iterator[tuple[Hashable, Any]]:
    """Each neighbour, with its cost or with the attributes of the edge."""
    if isinstance(neighbours, Mapping):
        yield from neighbours.items()
        return
    if not isinstance(neighbours, Iterable):
        raise ValueError(f"the neighbours of {node!r} must be a dict or a list, not {neighbours!r}")
    for item in neighbours:
        is_pair = isinstance(item, tuple | list) and len(item) == 2 and isinstance(item[1], Real)
        # Among nodes such as (3, 4), the pair (3, 5) is a node, and ((3, 5), 1) has a cost.
        has_cost = is_pair and isinstance(item[0], tuple) == isinstance(node, tuple)
        yield (item[0], item[1]) if has_cost else (item, 1)


@dataclass(frozen=True)
class _Query(Problem[Hashable]):
    edges: Mapping[Hashable, list[tuple[Hashable, float]]]
    origin: Hashable
    goal: Hashable
    estimates: Mapping[Any, float] | Callable[[Any, Any], float] | None

    def start(self) -> Hashable:
        return self.origin

    def successors(self, node: Hashable) -> list[tuple[Hashable, float]]:
        return self.edges[node]

    def is_goal(self, node: Hashable) -> bool:
        return node == self.goal

    def heuristic(self, node: Hashable) -> float:
        if self.estimates is None:
            return 0.0
        if callable(self.estimates):
            return self.estimates(node, self.goal)
        if node not in self.estimates and node != self.goal:
            raise ValueError(f"the heuristic has no estimate for {node!r}")
        return self.estimates.get(node, 0.0)
