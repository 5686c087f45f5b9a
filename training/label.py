"""Makes training data: games on many sizes of board, and KataGo's evaluations of their positions.

At first KataGo plays itself, well and badly, and every position is labelled. With `--student`,
gomaze plays, and KataGo labels a sample, above all where the two disagree (as in DAgger).

A shard is one file of games on one size of board. A shard's number is its random seed, and
finished shards are skipped. So a run can be stopped and resumed, or split between several
processes with `--shards`.
"""

import argparse
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.random import Generator

from gtp import Engine, GtpError
from student import Student
from teacher import Evaluation, Teacher

OTHER_SIZES = [7, 15, 11, 5, 17, 8, 6, 10, 4, 12, 14, 3, 16, 18, 2]
# The board size of each shard in turn. Most are 19×19, and a 0 stands for one of OTHER_SIZES.
SIZES = [19, 9, 19, 0, 19, 13, 19, 0, 19, 19]
POINTS_IN_A_SHARD = 2400 * 361
MAX_POSITIONS_IN_A_SHARD = 9000
# Neighbouring positions teach much the same, so only about this many of a student's game are
# labelled. After an error of the student's, they are this many times as frequent.
LABELS_IN_A_GAME = 36
BOOST_AFTER_AN_ERROR = 4


@dataclass
class Game:
    """The moves, and the move number, komi and evaluation of each labelled position."""

    size: int
    rules: str
    engines: list[Engine]
    moves: list[tuple[str, int]] = field(default_factory=list)
    labels: list[tuple[int, float, Evaluation]] = field(default_factory=list)

    def play(self, color: str, point: int) -> None:
        for engine in self.engines:
            engine.play(color, point)
        self.moves.append((color, point))

    def to_play(self) -> str:
        return "W" if self.moves and self.moves[-1][0] == "B" else "B"

    def is_over(self) -> bool:
        return self.passes_in_a_row() == 2 or len(self.moves) >= 2 * self.size**2

    def can_be_labelled(self) -> bool:
        """After a pass under area rules, KataGo would count dead stones as alive."""
        return self.passes_in_a_row() == 0 or self.rules == "Japanese"

    def max_komi(self) -> int:
        return min(self.size**2, 5 * self.size)

    def evaluate(
        self, teacher: Teacher, even_komi: float, rng: Generator
    ) -> tuple[Evaluation, float]:
        """Labels the position if it can be, and corrects the komi that would make the game even.

        The teacher is most accurate in a close game, so it is asked with about that komi.
        """
        komi = rng.normal(even_komi, 1 + self.size / 6)
        komi = round(2 * np.clip(komi, -self.max_komi(), self.max_komi())) / 2
        evaluation = teacher.evaluate(komi, int(rng.integers(8)))
        if not self.can_be_labelled():
            return evaluation, even_komi
        self.labels.append((len(self.moves), komi, evaluation))
        # With a large komi the teacher's lead can be wild, which would make the next komi wilder.
        by_ownership = -float(evaluation.ownership.sum())
        by_lead = komi - evaluation.lead
        return evaluation, by_lead if abs(by_lead - by_ownership) < self.size else by_ownership

    def passes_in_a_row(self) -> int:
        last_two = [point == self.size**2 for _, point in self.moves[-2:]]
        return sum(last_two) if last_two and last_two[-1] else 0

    def sgf(self) -> str:
        def node(color: str, point: int) -> str:
            row, column = divmod(point, self.size)
            return f";{color}[{'' if row == self.size else chr(97 + column) + chr(97 + row)}]"

        nodes = "".join(node(color, point) for color, point in self.moves)
        return f"(;GM[1]FF[4]SZ[{self.size}]KM[0]RU[{self.rules}]{nodes})\n"


@dataclass(frozen=True)
class PlayStyle:
    """How randomly one side plays.

    A higher temperature flattens the policy, and `random_share` of the moves ignore it.
    """

    temperature: float
    random_share: float

    @staticmethod
    def sample(rng: Generator) -> "PlayStyle":
        if rng.random() < 0.15:
            return PlayStyle(rng.uniform(1.1, 1.6), rng.uniform(0.02, 0.15))
        return PlayStyle(rng.uniform(0.6, 1.1), 0.01)

    def choose(self, evaluation: Evaluation, rng: Generator) -> int:
        is_legal = ~np.isnan(evaluation.policy)
        weights = np.where(is_legal, evaluation.policy, 0) ** (1 / self.temperature)
        if rng.random() < self.random_share:
            weights = is_legal.astype(np.float64)
        return int(rng.choice(len(weights), p=weights / weights.sum()))


def handicap_points(size: int, rng: Generator) -> list[int]:
    near = 3 if size >= 12 else 2
    far = size - 1 - near
    middle = size // 2
    stars = [(near, far), (far, near), (far, far), (near, near), (middle, middle)]
    stars += [(middle, near), (middle, far), (near, middle), (far, middle)]
    count = rng.integers(2, 10 if size >= 12 else 6)
    return [row * size + column for row, column in stars[:count]]


def set_up(game: Game, rng: Generator) -> None:
    """Starts with an empty board, a handicap, or random stones that no player would choose."""
    area = game.size**2
    kind = rng.random()
    if kind < 0.12 and game.size >= 7:
        for point in handicap_points(game.size, rng):
            game.play("B", point)
    elif kind < 0.35:
        count = rng.integers(0, area // 10 + 1)
        for turn, point in enumerate(rng.choice(area, count, replace=False)):
            with suppress(GtpError):
                game.play("BW"[turn % 2], int(point))


def teacher_plays(game: Game, teacher: Teacher, rng: Generator) -> None:
    styles = {color: PlayStyle.sample(rng) for color in "BW"}
    even_komi = 7.0
    decided_moves = 0
    while not game.is_over() and decided_moves < game.size + 4:
        evaluation, even_komi = game.evaluate(teacher, even_komi, rng)
        is_settled = np.mean(np.abs(evaluation.ownership) < 0.8) < 0.01
        is_lopsided = abs(even_komi) > game.max_komi()
        decided_moves += int(is_settled or (is_lopsided and rng.random() < 0.3))
        game.play(game.to_play(), styles[game.to_play()].choose(evaluation, rng))


def student_plays(game: Game, teacher: Teacher, student: Student, rng: Generator) -> None:
    """The teacher moves in each position that it labels, and so punishes the student's slips."""
    style = PlayStyle.sample(rng)
    error = 0.0
    lopsided_labels = 0
    while not game.is_over() and lopsided_labels < 6:
        point, lead = student.suggest(game.to_play())
        boost = BOOST_AFTER_AN_ERROR if abs(error) > game.size / 2 else 1
        if game.can_be_labelled() and rng.random() < boost * LABELS_IN_A_GAME / game.size**2:
            evaluation, even_komi = game.evaluate(teacher, error - lead, rng)
            error = even_komi + lead
            lopsided_labels += int(abs(even_komi) > game.max_komi())
            point = style.choose(evaluation, rng)
        game.play(game.to_play(), point)


def play_game(teacher: Teacher, gomaze: Path | None, rng: Generator) -> Game:
    rules = str(rng.choice(["Chinese", "AGA", "Japanese"], p=[0.55, 0.1, 0.35]))
    teacher.start_game(rules)
    student = Student(gomaze, teacher.size, rules, rng) if gomaze else None
    # The student is the stricter about suicide, so it must be the first to refuse a stone.
    game = Game(teacher.size, rules, [student, teacher] if student else [teacher])
    set_up(game, rng)
    if student:
        student_plays(game, teacher, student, rng)
        student.close()
    else:
        teacher_plays(game, teacher, rng)
    return game


def size_of_shard(shard: int) -> int:
    return SIZES[shard % len(SIZES)] or OTHER_SIZES[shard // 5 % len(OTHER_SIZES)]


def write_shard(path: Path, games: list[Game]) -> None:
    rows = [(index, *label) for index, game in enumerate(games) for label in game.labels]
    indices, move_numbers, komis, evaluations = zip(*rows, strict=True)
    ownership = np.array([evaluation.ownership for evaluation in evaluations])
    unfinished = path.with_suffix(".part")
    with unfinished.open("wb") as file:
        np.savez_compressed(
            file,
            sgf="".join(game.sgf() for game in games),
            game=np.array(indices),
            move_number=np.array(move_numbers),
            komi=np.array(komis, dtype=np.float32),
            win=np.array([evaluation.win for evaluation in evaluations], dtype=np.float32),
            lead=np.array([evaluation.lead for evaluation in evaluations], dtype=np.float32),
            policy=np.array([evaluation.policy for evaluation in evaluations], dtype=np.float16),
            ownership=(ownership * 127).round().astype(np.int8),
        )
    unfinished.rename(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the shards go")
    parser.add_argument("--katago", type=Path, default=Path("katago"))
    parser.add_argument("--model", type=Path, required=True)
    parser.add_argument("--config", type=Path, required=True)
    parser.add_argument("--shards", type=int, nargs=2, required=True, metavar=("FIRST", "END"))
    parser.add_argument("--student", type=Path, help="the gomaze program, if it is to play")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    for shard in range(*args.shards):
        path = args.folder / f"{shard:04}.npz"
        if path.exists():
            continue
        size = size_of_shard(shard)
        rng = np.random.default_rng(shard)
        wanted = min(POINTS_IN_A_SHARD // size**2, MAX_POSITIONS_IN_A_SHARD, 150 * size**2)
        teacher = Teacher(args.katago, args.model, args.config, size)
        games: list[Game] = []
        while (count := sum(len(game.labels) for game in games)) < wanted:
            games.append(play_game(teacher, args.student, rng))
        teacher.close()
        write_shard(path, games)
        print(f"{path.name}: {count} positions of {len(games)} games on {size}×{size}", flush=True)


if __name__ == "__main__":
    main()
