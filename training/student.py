"""gomaze as the student, whose own games show where it needs the teacher."""

from pathlib import Path
from typing import NamedTuple

from numpy.random import Generator

from gtp import Engine


class Suggestion(NamedTuple):
    point: int
    lead: float  # White's, with no komi


class Student(Engine):
    """A gomaze process for one game. It draws its moves from the policy, and does not search."""

    def __init__(self, gomaze: Path, size: int, rules: str, rng: Generator) -> None:
        temperature = rng.uniform(1.0, 1.5) if rng.random() < 0.12 else rng.uniform(0.4, 1.0)
        player = f"neural:temperature={temperature:.2f},playouts=1"
        options = ["--engine", player, "--rules", rules.lower(), "--seed", str(rng.integers(2**32))]
        super().__init__([gomaze, "gtp", *options], size)
        self.ask("komi 0")

    def suggest(self, color: str) -> Suggestion:
        words = self.ask(f"kata-genmove_analyze {color} rootInfo true").split()
        self.ask("undo")
        lead = float(words[words.index("scoreLead") + 1]) if "scoreLead" in words else 0.0
        return Suggestion(self.point_of(words[-1]), lead if color == "W" else -lead)
