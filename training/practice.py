"""Makes the problems of `gomaze tsumego --practice` from self-play. README.md gives the method."""

import argparse
import json
import re
import shelve
import subprocess
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from enclosures import (
    DIAGRAM_SIDE,
    SIDE_COLUMN,
    Enclosure,
    Point,
    Stones,
    enclosures,
    flood,
    play,
    replay,
    symmetries,
)

COLUMNS = "ABCDEFGHJKLMNOPQRST"
GAME_SIDE = 13
# A player that draws its moves from the policy leaves far more groups unsettled than a search does.
PLAYER = "neural:playouts=1,temperature=1.3"
FIRST_MOVE = 30
MOVES_PER_LOOK = 3
MAX_POSITIONS = 60_000
# Most wrong moves are soon refuted, but a few take far longer than the right one takes to prove.
POSITIONS_TO_REFUTE = (5000, 30_000, 400_000)
MIN_DIFFERENT_STONES = 3
QUOTAS = {"kill": 46, "live": 44, "ko": 10}
# Each grade, with the fewest positions that its proofs take.
GRADES = {"Easy": 0, "Medium": 1000, "Hard": 8000}

Solution = dict[str, Any]  # a line of `gomaze tsumego --json`


def name_of(point: Point) -> str:
    return f"{COLUMNS[point[0]]}{DIAGRAM_SIDE - point[1]}"


def point_of(name: str) -> Point:
    return COLUMNS.index(name[0]), DIAGRAM_SIDE - int(name[1:])


def sgf_of(stones: Stones, moves: list[Point], properties: str = "") -> str:
    """A position with Black to play, and a line from it."""

    def value(point: Point) -> str:
        return f"[{chr(ord('a') + point[0])}{chr(ord('a') + point[1])}]"

    def setup(color: str) -> str:
        return f"A{color}" + "".join(value(at) for at in sorted(stones) if stones[at] == color)

    line = "".join(f";{'BW'[index % 2]}{value(move)}" for index, move in enumerate(moves))
    return f"(;SZ[{DIAGRAM_SIDE}]{properties}PL[B]{setup('B')}{setup('W')}{line})"


@dataclass(frozen=True)
class Solver:
    """Runs `gomaze tsumego`, and keeps its answers so that a run resumes after a kill."""

    gomaze: Path
    known: "shelve.Shelf[Solution]"

    def solve(self, sgf: str, *flags: str) -> Solution:
        key = " ".join([sgf, *flags])
        if key not in self.known:
            command = [str(self.gomaze), "tsumego", "-", "--json", *flags]
            run = subprocess.run(command, input=sgf, capture_output=True, text=True)
            if not run.stdout and "no group here" not in run.stderr:
                raise RuntimeError(f"{key}: {run.stderr}")
            self.known[key] = json.loads(run.stdout) if run.stdout else {"status": "unknown"}
        return self.known[key]

    def status_after(self, stones: Stones, moves: list[Point], target: Point) -> str:
        flags = ["--at", str(len(moves)), "--target", name_of(target)]
        for positions in POSITIONS_TO_REFUTE:
            solution = self.solve(sgf_of(stones, moves), *flags, "--positions", str(positions))
            if solution["status"] != "unknown":
                break
        return str(solution["status"])


@dataclass(frozen=True)
class Problem:
    enclosure: Enclosure
    defender: str
    solution: Solution

    @property
    def stones(self) -> Stones:
        return self.enclosure.stones(self.defender)

    @property
    def answer(self) -> Point:
        return point_of(self.solution["best"])

    @property
    def effort(self) -> int:
        return int(self.solution["positions"])

    @property
    def kind(self) -> str:
        return {"dead": "kill", "alive": "live", "ko": "ko"}[self.solution["status"]]

    def largest_chain(self) -> set[Point]:
        is_defender = set(self.enclosure.defenders).__contains__
        chains = (flood(stone, is_defender, DIAGRAM_SIDE) for stone in self.enclosure.defenders)
        return max(chains, key=len)

    def is_plainly_enclosed(self) -> bool:
        """The wall reaches past the group, and holds no ground that is far from it."""
        group = self.enclosure.defenders
        wall = self.enclosure.attackers
        sides = [(1, 0), (0, 1)] + [(-1, 0)] * (min(wall)[0] >= SIDE_COLUMN)
        reaches_past = all(
            max(dx * x + dy * y for x, y in wall) > max(dx * x + dy * y for x, y in group)
            for dx, dy in sides
        )
        near = {(x + dx, y + dy) for x, y in group for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
        return reaches_past and all(
            min(point) < 2 or point in near for point in self.enclosure.room
        )

    def resembles(self, other: "Problem") -> bool:
        """Whether the two groups are the same but for a few stones, with the same vital point."""

        def from_answer(problem: Problem) -> set[Point]:
            column, row = problem.answer
            return {(x - column, y - row) for x, y in problem.enclosure.defenders}

        group = from_answer(self)
        return any(
            len(from_answer(other) ^ set(turned)) < MIN_DIFFERENT_STONES
            # On a board of one point, the symmetries turn about the origin.
            for turned in symmetries(group, 1)
        )

    def sgf(self) -> str:
        aim = "live" if self.defender == "B" else "kill"
        question = f"Black to {aim}" + (" by ko" if self.kind == "ko" else "")
        grade = [grade for grade, least in GRADES.items() if self.effort >= least][-1]
        line = [point_of(name) for name in self.solution["line"]]
        sgf = sgf_of(self.stones, line, f"GN[{grade}]C[{question}]")
        # SGF's mark for a tesuji tells the trainer that the first move is the right one.
        return re.sub(r";B\[..\]", r"\g<0>TE[1]", sgf, count=1)


def problems_of(enclosure: Enclosure, solver: Solver) -> Iterator[Problem]:
    """Black to kill the group and, with the colours swapped, Black to make it live."""
    for defender, color in [("W", "white"), ("B", "black")]:
        sgf = sgf_of(enclosure.stones(defender), [])
        solution = solver.solve(sgf, "--positions", str(MAX_POSITIONS))
        is_as_meant = solution.get("defender") == color and not solution["liberties_to_escape"]
        if not is_as_meant or not solution["right"]:
            return
        # A search that reached its limit may have missed a second right move.
        is_complete = solution["positions"] < MAX_POSITIONS
        if is_complete and len(solution["right"]) == 1 and solution["status"] != "seki":
            problem = Problem(enclosure, defender, solution)
            target = {point_of(name) for name in solution["target"]}
            if problem.largest_chain() <= target and problem.answer in enclosure.room:
                yield problem


def has_one_answer(problem: Problem, solver: Solver) -> bool:
    """Solves the position afresh after each move that is near the group, the answer included."""
    failures = {"alive", "seki", "ko"} if problem.defender == "W" else {"dead", "ko"}
    failures.discard(problem.solution["status"])
    top_left, bottom_right = (point_of(name) for name in problem.solution["region"])
    in_bounds = {
        (x, y)
        for x in range(top_left[0], bottom_right[0] + 1)
        for y in range(top_left[1], bottom_right[1] + 1)
    }
    is_open = (in_bounds - set(problem.enclosure.attackers)).__contains__
    reachable = flood(problem.answer, is_open, DIAGRAM_SIDE) | set(problem.enclosure.room)
    stone = min(problem.largest_chain())
    # A region is drawn round the stones as they stand, so a fresh look after the reply can show
    # that the first was too narrow.
    opening = [point_of(name) for name in problem.solution["line"][:2]]
    if solver.status_after(problem.stones, opening, stone) != problem.solution["status"]:
        return False
    for move in sorted(reachable - problem.stones.keys()):
        if play(problem.stones, "B", move, DIAGRAM_SIDE) is not None:
            status = solver.status_after(problem.stones, [move], stone)
            if status not in ({problem.solution["status"]} if move == problem.answer else failures):
                return False
    return True


def candidates(games: list[Path], solver: Solver) -> list[Problem]:
    """A group gives at most one problem, from the first position in which it has any."""
    found: list[Problem] = []
    seen: set[Enclosure] = set()
    for game in games:
        used: set[Point] = set()
        for stones in islice(replay(game.read_text(), GAME_SIDE), FIRST_MOVE, None, MOVES_PER_LOOK):
            for group, enclosure in enclosures(stones, GAME_SIDE):
                if enclosure in seen or group & used:
                    continue
                seen.add(enclosure)
                if problems := list(problems_of(enclosure, solver)):
                    counts = Counter(problem.kind for problem in found)
                    found.append(min(problems, key=lambda problem: counts[problem.kind]))
                    used |= group
    print(f"{len(games)} games, {len(seen)} enclosed groups, {len(found)} with one right move")
    return found


def choose(found: list[Problem], solver: Solver) -> list[Problem]:
    """Fills each quota. Those with the fewest stones come first, since they are the plainest."""
    chosen: list[Problem] = []
    for problem in sorted(found, key=lambda problem: len(problem.stones)):
        is_wanted = sum(other.kind == problem.kind for other in chosen) < QUOTAS[problem.kind]
        is_new = not any(problem.resembles(other) for other in chosen)
        if (
            is_wanted
            and is_new
            and problem.is_plainly_enclosed()
            and has_one_answer(problem, solver)
        ):
            chosen.append(problem)
    return sorted(chosen, key=lambda problem: problem.effort)


def gnu_go_agrees(problem: Problem, gnugo: Path) -> tuple[bool, bool]:
    """Whether GNU Go's life-and-death reader gives the same status, and the same move too."""
    question = "owl_defend" if problem.defender == "B" else "owl_attack"
    commands = [f"boardsize {DIAGRAM_SIDE}"]
    commands += [f"play {color} {name_of(point)}" for point, color in problem.stones.items()]
    commands.append(f"{question} {name_of(min(problem.largest_chain()))}")
    script = "\n".join(commands) + "\n"
    run = subprocess.run(
        [gnugo, "--mode", "gtp"], input=script, capture_output=True, text=True, check=True
    )
    # The result is 0 for a failure, 1 for a success, and more for the kinds of ko.
    _, result, *move = run.stdout.strip().splitlines()[-1].split()
    has_status = int(result) > 1 if problem.kind == "ko" else int(result) == 1
    return has_status, has_status and move[:1] == [problem.solution["best"]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="keeps the games and the solutions")
    parser.add_argument("out", type=Path)
    parser.add_argument("--games", type=int, default=260)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--gomaze", type=Path, default=Path("gomaze"))
    parser.add_argument("--gnugo", type=Path, help="ask this GNU Go for a second opinion")
    args = parser.parse_args()

    args.folder.mkdir(exist_ok=True)
    flags = f"--size {GAME_SIDE} --games {args.games} --seed {args.seed} --jobs 1".split()
    match = [args.gomaze, "match", PLAYER, PLAYER, *flags, "--out", args.folder / "games"]
    subprocess.run(match, stdout=subprocess.DEVNULL, check=True)
    games = sorted((args.folder / "games").glob("*.sgf"))[: args.games]
    with shelve.open(args.folder / "solutions") as known:
        solver = Solver(args.gomaze, known)
        problems = choose(candidates(games, solver), solver)
    print("Chosen:", dict(Counter(problem.kind for problem in problems)))
    if len(problems) < sum(QUOTAS.values()):
        raise SystemExit("too few problems were found; give more --games")
    args.out.write_text("".join(f"{problem.sgf()}\n" for problem in problems))
    if args.gnugo:
        opinions = [gnu_go_agrees(problem, args.gnugo) for problem in problems]
        print(f"GNU Go agrees on {sum(status for status, _ in opinions)} statuses.")
        others = [number for number, (_, move) in enumerate(opinions, 1) if not move]
        print(f"It agrees on {len(problems) - len(others)} moves; the others are in {others}.")


if __name__ == "__main__":
    main()
