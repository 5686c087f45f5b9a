"""KataGo as a teacher: asks over GTP for its network's evaluation of a position, with no search."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

COLUMNS = "ABCDEFGHJKLMNOPQRST"

# Handicap stones are played as ordinary moves, so White gets no extra points for them here.
RULES = {
    "Chinese": {"ko": "POSITIONAL", "scoring": "AREA", "tax": "NONE"},
    "AGA": {"ko": "SITUATIONAL", "scoring": "AREA", "tax": "NONE"},
    "Japanese": {"ko": "SIMPLE", "scoring": "TERRITORY", "tax": "SEKI"},
}


class GtpError(Exception):
    """KataGo answered a command with an error."""


@dataclass(frozen=True)
class Evaluation:
    """The teacher's outputs, from White's point of view. Points go row by row from the top."""

    win: float
    lead: float
    policy: NDArray[np.float64]  # a probability for each point, then the pass; NaN if illegal
    ownership: NDArray[np.float64]


class Teacher:
    """A KataGo process for boards of one size."""

    def __init__(self, program: Path, model: Path, config: Path, size: int) -> None:
        self.size = size
        settings = f"defaultBoardSize={size},assumeMultipleStartingBlackMovesAreHandicap=false"
        self.process = subprocess.Popen(
            [program, "gtp", "-model", model, "-config", config, "-override-config", settings],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )

    def ask(self, command: str) -> str:
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        answer = "".join(iter(self.read_line, "\n"))
        if not answer.startswith("="):
            raise GtpError(f"{command}: {answer.strip()}")
        return answer[1:]

    def read_line(self) -> str:
        assert self.process.stdout
        line: str = self.process.stdout.readline()
        if not line:
            raise EOFError("KataGo stopped; check the paths of its model and its config")
        return line

    def start_game(self, rules: str) -> None:
        self.ask("clear_board")
        common = {"suicide": False, "hasButton": False, "whiteHandicapBonus": "0"}
        self.ask(f"kata-set-rules {json.dumps(RULES[rules] | common)}")

    def play(self, color: str, point: int) -> None:
        row, column = divmod(point, self.size)
        vertex = "pass" if row == self.size else f"{COLUMNS[column]}{self.size - row}"
        self.ask(f"play {color} {vertex}")

    def evaluate(self, komi: float, symmetry: int) -> Evaluation:
        self.ask(f"komi {komi}")
        words = self.ask(f"kata-raw-nn {symmetry}").split()

        def numbers_after(key: str, count: int = 1) -> NDArray[np.float64]:
            start = words.index(key) + 1
            return np.array(words[start : start + count], dtype=np.float64)

        area = self.size**2
        return Evaluation(
            win=numbers_after("whiteWin")[0] + numbers_after("noResult")[0] / 2,
            lead=numbers_after("whiteLead")[0],
            policy=np.concatenate([numbers_after("policy", area), numbers_after("policyPass")]),
            ownership=numbers_after("whiteOwnership", area),
        )

    def close(self) -> None:
        self.process.communicate("quit\n")
