"""Measures `gomaze tsumego` beside GNU Go's life-and-death reader, on collections of problems.

The folder holds SGF collections and `expected.tsv`, with the columns file, index and right.
GNU Go is asked about the stones that gomaze took to be at stake, since it needs to be told.
"""

import argparse
import csv
import json
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Result:
    is_right: bool
    is_proven: bool
    seconds: float
    is_gnu_go_right: bool
    gnu_go_seconds: float


def ask_gnu_go(gnu_go: Path, problem: str, is_attack: bool, stone: str) -> tuple[str, float]:
    """The move that `owl_attack` or `owl_defend` gives, and the time that it took."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "problem.sgf"
        file.write_text(problem)
        commands = f"loadsgf {file}\n{'owl_attack' if is_attack else 'owl_defend'} {stone}\n"
        began = time.perf_counter()
        output = subprocess.check_output([gnu_go, "--mode", "gtp"], input=commands, text=True)
    return output.split()[-1], time.perf_counter() - began


def measure(args: argparse.Namespace, name: str, answers: dict[int, list[str]]) -> Iterator[Result]:
    file = args.folder / name
    problems = re.findall(r"\(;[^()]*\)", file.read_text())
    for index, right in answers.items():
        command = [args.gomaze, "tsumego", file, "--index", str(index), "--json"]
        output = subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout
        solution = json.loads(output)
        is_attack = solution["to_play"] != solution["defender"]
        move, seconds = ask_gnu_go(
            args.gnu_go, problems[index - 1], is_attack, solution["target"][0]
        )
        is_right = solution["best"] in right
        if not is_right:
            found = f"{solution['status']}, {solution['best']} of {solution['right']}"
            print(f"{name} {index}: {found}; listed {right}")
        yield Result(is_right, solution["proven"], solution["seconds"], move in right, seconds)


def summary(results: list[Result]) -> str:
    ours = [result.seconds for result in results]
    theirs = [result.gnu_go_seconds for result in results]
    return (
        f"{len(results)} problems, {sum(result.is_right for result in results)} right, "
        f"{sum(result.is_proven for result in results)} proven, "
        f"median {statistics.median(ours):.3f} s, mean {statistics.mean(ours):.2f} s; "
        f"GNU Go {sum(result.is_gnu_go_right for result in results)} right, "
        f"median {statistics.median(theirs):.3f} s, mean {statistics.mean(theirs):.2f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "--odd",
        action="store_true",
        help="take the odd-numbered problems, which were used in tuning",
    )
    parser.add_argument("--gomaze", type=Path, default=Path("target/release/gomaze"))
    parser.add_argument("--gnu-go", type=Path, default=Path("/usr/games/gnugo"))
    args = parser.parse_args()

    collections: dict[str, dict[int, list[str]]] = {}
    with (args.folder / "expected.tsv").open() as table:
        for row in csv.DictReader(table, delimiter="\t"):
            if int(row["index"]) % 2 == args.odd:
                collections.setdefault(row["file"], {})[int(row["index"])] = row["right"].split()
    for name, answers in collections.items():
        print(f"{name}: {summary(list(measure(args, name, answers)))}", flush=True)


if __name__ == "__main__":
    main()
