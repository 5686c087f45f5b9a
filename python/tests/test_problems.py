"""Graphs and problems in Python, against NetworkX and published counts."""

import random

import networkx as nx
import pytest

from gomaze import Graph, Problem

ROMANIA = {
    "Arad": {"Zerind": 75, "Sibiu": 140, "Timisoara": 118},
    "Sibiu": {"Arad": 140, "Oradea": 151, "Fagaras": 99, "Rimnicu": 80},
    "Rimnicu": {"Sibiu": 80, "Pitesti": 97, "Craiova": 146},
    "Fagaras": {"Sibiu": 99, "Bucharest": 211},
    "Pitesti": {"Rimnicu": 97, "Craiova": 138, "Bucharest": 101},
}
STRAIGHT_LINE = {"Arad": 366, "Zerind": 374, "Sibiu": 253, "Timisoara": 329, "Oradea": 380}
STRAIGHT_LINE |= {"Fagaras": 176, "Rimnicu": 193, "Pitesti": 100, "Craiova": 160}


def test_the_textbooks_road_map():
    roads = Graph(ROMANIA)
    best = roads.solve("Arad", "Bucharest", heuristic=STRAIGHT_LINE)
    assert (best.cost, best.iterations) == (418, 6)
    greedy = roads.solve("Arad", "Bucharest", "greedy", lambda town, _: STRAIGHT_LINE.get(town, 0))
    assert (greedy.cost, greedy.path) == (450, ["Arad", "Sibiu", "Fagaras", "Bucharest"])
    assert not roads.solve("Bucharest", "Arad")


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_random_graphs_cost_what_networkx_says(kind):
    rng = random.Random(1)
    for _ in range(50):
        graph = kind()
        graph.add_nodes_from(range(12))
        for _ in range(25):
            attributes = {"length": rng.uniform(0, 9)} if rng.random() < 0.8 else {}
            graph.add_edge(rng.randrange(12), rng.randrange(12), **attributes)
        lengths = nx.single_source_dijkstra_path_length(graph, 0, weight="length")
        found = Graph(graph, weight="length").solve(0, 11)
        assert found.cost == pytest.approx(lengths.get(11))
        assert not found or nx.is_path(graph, found.path)


@pytest.mark.parametrize(
    ("edges", "start", "goal", "cost"),
    [
        ({"A": ["B"], "B": ["C"]}, "A", "C", 2),
        ({"A": [("B", 3)], "B": [["C", 4]]}, "A", "C", 7),
        ({0: [(1, 5)], 1: [(2, 6)]}, 0, 2, 11),
        ({(0, 0): [(0, 1)], (0, 1): [(3, 5)]}, (0, 0), (3, 5), 2),
        ({(0, 0): [((0, 1), 8)]}, (0, 0), (0, 1), 8),
    ],
)
def test_a_dict_may_list_its_edges_in_several_ways(edges, start, goal, cost):
    assert Graph(edges).solve(start, goal).cost == cost


class EightPuzzle(Problem):
    def __init__(self, tiles):
        self.tiles = tuple(map(int, tiles))

    def start(self):
        return self.tiles

    def successors(self, tiles):
        gap = tiles.index(0)
        for place in range(9):
            if abs(place // 3 - gap // 3) + abs(place % 3 - gap % 3) == 1:
                moved = list(tiles)
                moved[gap], moved[place] = moved[place], 0
                yield tuple(moved), 1

    def is_goal(self, tiles):
        return tiles == tuple(range(9))

    def heuristic(self, tiles):
        return sum(abs(p // 3 - t // 3) + abs(p % 3 - t % 3) for p, t in enumerate(tiles) if t)


@pytest.mark.parametrize("algorithm", ["astar", "idastar"])
def test_the_textbooks_puzzle_takes_26_moves(algorithm):
    found = EightPuzzle("724506831").solve(algorithm)
    assert (found.cost, len(found.path)) == (26, 27)


def test_a_search_says_when_it_gave_up():
    found = EightPuzzle("021345678").solve("bfs:states=1000")
    assert (found.cost, found.gave_up) == (None, True)
