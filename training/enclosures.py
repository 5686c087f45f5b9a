"""Cuts groups that are shut in against the edge out of a game, as diagrams for a book."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache

Point = tuple[int, int]  # the column and the row, from 0 at the top left
Stones = dict[Point, str]  # "B" or "W" for each point that has a stone

DIAGRAM_SIDE = 19
# A diagram of the side begins in this column, well clear of the corner.
SIDE_COLUMN = 5
MAX_POINTS = 28
MAX_WIDTH = 9
MAX_DEPTH = 6
MIN_DEFENDERS = 4
MAX_DEFENDERS = 13
MIN_ROOM = 4
MAX_ROOM = 15
MAX_STONES_INSIDE = 4


def opponent(color: str) -> str:
    return "W" if color == "B" else "B"


@cache
def neighbours(point: Point, side: int) -> list[Point]:
    x, y = point
    around = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
    return [(x, y) for x, y in around if 0 <= x < side and 0 <= y < side]


def flood(start: Point, is_passable: Callable[[Point], bool], side: int) -> set[Point]:
    reached = {start}
    frontier = [start]
    while frontier:
        for point in neighbours(frontier.pop(), side):
            if point not in reached and is_passable(point):
                reached.add(point)
                frontier.append(point)
    return reached


def border(points: set[Point], side: int) -> set[Point]:
    return {near for point in points for near in neighbours(point, side)} - points


def chains(stones: Stones, side: int) -> Iterator[set[Point]]:
    left = dict(stones)
    while left:
        start = min(left)
        own = {point for point in left if left[point] == left[start]}
        chain = flood(start, own.__contains__, side)
        left = {point: color for point, color in left.items() if point not in chain}
        yield chain


def liberties(chain: set[Point], stones: Stones, side: int) -> set[Point]:
    return border(chain, side) - stones.keys()


def play(stones: Stones, color: str, move: Point, side: int) -> Stones | None:
    """The stones after a move on an empty point, or None if it is suicide."""
    after = stones | {move: color}
    for near in neighbours(move, side):
        if after.get(near) == opponent(color):
            chain = flood(near, lambda point: after.get(point) == opponent(color), side)
            if not liberties(chain, after, side):
                for stone in chain:
                    del after[stone]
    own = flood(move, lambda point: after.get(point) == color, side)
    return after if liberties(own, after, side) else None


def replay(sgf: str, side: int) -> Iterator[Stones]:
    """The stones after each move of a game that gomaze wrote."""
    stones: Stones = {}
    for color, column, row in re.findall(r";([BW])\[([a-s])([a-s])\]", sgf):
        after = play(stones, color, (ord(column) - ord("a"), ord(row) - ord("a")), side)
        assert after is not None, "gomaze plays no suicide"
        stones = after
        yield stones


@dataclass(frozen=True, order=True)
class Enclosure:
    """A group and the wall round it, in the top left corner or on the top side of a diagram."""

    defenders: tuple[Point, ...]
    attackers: tuple[Point, ...]
    room: tuple[Point, ...]  # the empty points within the wall

    def stones(self, defender: str) -> Stones:
        wall = dict.fromkeys(self.attackers, opponent(defender))
        return wall | dict.fromkeys(self.defenders, defender)


def enclosures(stones: Stones, side: int) -> Iterator[tuple[set[Point], Enclosure]]:
    """Each enclosed group of a position, with the points that its stones have in the game."""
    for defender in "BW":
        attackers = {point for point, color in stones.items() if color != defender}
        # A wall that ends on the second line shuts a group in, though a hane can go under it.
        edge = (0, side - 1)
        gaps = {
            near
            for x, y in attackers
            for near in neighbours((x, y), side)
            if near not in stones
            and (near[0] in edge) != (near[1] in edge)
            and not {x, y} & {*edge}
        }
        passable = {(x, y) for x in range(side) for y in range(side)} - attackers - gaps
        left = stones.keys() - attackers
        while left:
            inside = flood(min(left), passable.__contains__, side)
            left -= inside
            group = inside & stones.keys()
            if len(inside) <= MAX_POINTS and MIN_DEFENDERS <= len(group) <= MAX_DEFENDERS:
                enclosure = cut_out(stones, inside, attackers, side)
                if enclosure:
                    yield group, enclosure


def cut_out(
    stones: Stones, inside: set[Point], attackers: set[Point], side: int
) -> Enclosure | None:
    """Keeps a group and the stones that touch its ground, if they make a plain diagram."""
    touching = border(inside, side)
    far_corner = max(
        [(0, 0), (0, side - 1), (side - 1, 0), (side - 1, side - 1)],
        key=lambda corner: min(abs(corner[0] - x) + abs(corner[1] - y) for x, y in inside),
    )
    outside = flood(far_corner, lambda point: point not in inside | touching, side)
    within = {(x, y) for x in range(side) for y in range(side)} - outside
    wall = attackers & border(outside, side)
    wall |= cutting_points(wall, outside)
    defenders = inside & stones.keys()
    placed = (attackers & within) | wall
    room = within - placed - defenders
    diagram = dict.fromkeys(placed, "B") | dict.fromkeys(defenders, "W")
    if not wall or room & stones.keys() or not MIN_ROOM <= len(room) <= MAX_ROOM:
        return None
    # One solid wall is safe at a glance, so the only question is the group's life.
    solid = flood(min(wall), placed.__contains__, side)
    if not wall <= solid or len(placed - solid) > MAX_STONES_INSIDE:
        return None
    # With nothing in atari, no answer is a mere capture or connection.
    if any(len(liberties(chain, diagram, side)) < 2 for chain in chains(diagram, side)):
        return None
    return min(placements(defenders, placed, room, side), default=None)


def cutting_points(wall: set[Point], outside: set[Point]) -> set[Point]:
    """The outer points that join the diagonal links of a wall."""
    points = set()
    for x, y in wall:
        for step in (-1, 1):
            between = {(x + step, y), (x, y + 1)}
            if (x + step, y + 1) in wall and not between & wall:
                points |= between & outside
    return points


def symmetries(points: Iterable[Point], side: int) -> Iterator[list[Point]]:
    """The points under each of the eight rotations and reflections of the board."""
    turned = list(points)
    for _ in range(4):
        turned = [(side - 1 - y, x) for x, y in turned]
        yield turned
        yield [(y, x) for x, y in turned]


def placements(
    defenders: set[Point], attackers: set[Point], room: set[Point], side: int
) -> Iterator[Enclosure]:
    """Every way to turn a diagram so that it lies in the top left corner or on the top side."""
    for parts in zip(
        *(symmetries(part, side) for part in (defenders, attackers, room)), strict=True
    ):
        columns = [x for part in parts for x, _ in part]
        rows = [y for part in parts for _, y in part]
        ground = parts[0] + parts[2]
        is_in_corner = min(x for x, _ in ground) == 0
        is_small = max(columns) - min(columns) < MAX_WIDTH and max(rows) < MAX_DEPTH
        is_clear_of_corners = max(columns) < side - 1 and (is_in_corner or min(columns) > 0)
        if min(y for _, y in ground) == 0 and is_small and is_clear_of_corners:
            shift = 0 if is_in_corner else SIDE_COLUMN - min(columns)
            yield Enclosure(*(tuple(sorted((x + shift, y) for x, y in part)) for part in parts))
