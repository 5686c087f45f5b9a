"""KataGo as a teacher: asks over GTP for its network's evaluation of a position, with no search."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gtp import Engine

# Handicap stones are played as ordinary moves, so White gets no extra points for them here.
RULES = {
    "Chinese": {"ko": "POSITIONAL", "scoring": "AREA", "tax": "NONE"},
    "AGA": {"ko": "SITUATIONAL", "scoring": "AREA", "tax": "NONE"},
    "Japanese": {"ko": "SIMPLE", "scoring": "TERRITORY", "tax": "SEKI"},
}


@dataclass(frozen=True)
class Evaluation:
    """The teacher's outputs, from White's point of view. Points go row by row from the top."""

    win: float
    lead: float
    policy: NDArray[np.float64]  # a probability for each point, then the pass; NaN if illegal
    ownership: NDArray[np.float64]


class Teacher(Engine):
    """A KataGo process for boards of one size."""

    def __init__(self, program: Path, model: Path, config: Path, size: int) -> None:
        settings = f"defaultBoardSize={size},assumeMultipleStartingBlackMovesAreHandicap=false"
        super().__init__(
            [program, "gtp", "-model", model, "-config", config, "-override-config", settings], size
        )

    def start_game(self, rules: str) -> None:
        self.ask("clear_board")
        common = {"suicide": False, "hasButton": False, "whiteHandicapBonus": "0"}
        self.ask(f"kata-set-rules {json.dumps(RULES[rules] | common)}")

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
