"""Labelled positions, with their features from gomaze itself, dealt out in batches."""

import subprocess
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.random import Generator
from numpy.typing import NDArray
from torch import Tensor

RECENT_MOVE_BITS = np.uint32(0b111 << 14)
# Problems and set-up positions have no last move, so some positions are shown without one.
SHARE_WITHOUT_HISTORY = 0.05


def features_of(gomaze: Path, sgf: str, size: int) -> NDArray[Any]:
    """A record for the position before each move of each game."""
    output = subprocess.run(
        [gomaze, "features", "-"], input=sgf.encode(), stdout=subprocess.PIPE, check=True
    ).stdout
    layout = [("move_number", "<u4"), ("sign", "<f4"), ("head_start", "<f4")]
    return np.frombuffer(output, dtype=[*layout, ("bits", "<u4", (size * size,))])


def to_planes(bits: NDArray[np.uint32], size: int) -> Tensor:
    """With the channels last in memory, which processors convolve faster."""
    planes = np.unpackbits(np.ascontiguousarray(bits).view(np.uint8), axis=1, bitorder="little")
    return torch.from_numpy(planes).view(len(bits), size, size, 32).permute(0, 3, 1, 2)


@dataclass(frozen=True)
class Batch:
    """All from the side of the player to move."""

    planes: Tensor
    policy: Tensor
    ownership: Tensor
    lead: Tensor  # by area, and before komi
    komi: Tensor  # what the opponent is given
    win: Tensor


@dataclass(frozen=True)
class Positions:
    """Any number of positions on one size of board."""

    bits: NDArray[np.uint32]
    policy: NDArray[np.float16]
    ownership: NDArray[np.int8]
    lead: NDArray[np.float32]
    komi: NDArray[np.float32]
    win: NDArray[np.float32]

    @property
    def size(self) -> int:
        return int(self.bits.shape[1] ** 0.5)

    @staticmethod
    def load(shard: Path, gomaze: Path) -> "Positions":
        labels = dict(np.load(shard))
        every = features_of(gomaze, str(labels["sgf"]), int(labels["ownership"].shape[1] ** 0.5))
        first_of_game = np.flatnonzero(every["move_number"] == 0)
        shown = every[first_of_game[labels["game"]] + labels["move_number"]]
        sign, komi = shown["sign"], labels["komi"] + shown["head_start"]
        return Positions(
            bits=shown["bits"].copy(),
            policy=np.nan_to_num(labels["policy"], nan=-1),
            ownership=(labels["ownership"] * -sign[:, None]).astype(np.int8),
            lead=sign * (komi - labels["lead"]),
            komi=sign * komi,
            win=np.where(sign > 0, 1 - labels["win"], labels["win"]),
        )

    def joined(self, other: "Positions") -> "Positions":
        names = [field.name for field in fields(self)]
        return Positions(*(np.concatenate([getattr(self, n), getattr(other, n)]) for n in names))

    def batch(self, count: int, rng: Generator) -> Batch:
        """A random sample, each position turned and flipped at random. Illegal moves have -1."""
        rows, area = rng.integers(len(self.bits), size=count), self.size**2
        board = np.arange(area).reshape(self.size, self.size)
        orders = [np.rot90(side, turns).ravel() for side in (board, board.T) for turns in range(4)]
        points = np.array(orders)[rng.integers(8, size=count)]
        bits = self.bits[rows[:, None], points]
        bits[rng.random(count) < SHARE_WITHOUT_HISTORY] &= ~RECENT_MOVE_BITS
        moves = np.pad(points, ((0, 0), (0, 1)), constant_values=area)
        return Batch(
            planes=to_planes(bits, self.size),
            policy=torch.from_numpy(self.policy[rows[:, None], moves]).float(),
            ownership=torch.from_numpy(self.ownership[rows[:, None], points]) / 127,
            lead=torch.from_numpy(self.lead[rows]),
            komi=torch.from_numpy(self.komi[rows]),
            win=torch.from_numpy(self.win[rows]),
        )


class Library:
    """The shards of a folder, by board size. Labelling may go on while it is in use."""

    def __init__(self, folder: Path, gomaze: Path) -> None:
        self.folder, self.gomaze = folder, gomaze
        self.loaded: set[Path] = set()
        self.training: dict[int, Positions] = {}
        # The games of the first two shards, on 19×19 and 9×9, are never trained on.
        self.held_out: dict[int, Positions] = {}

    def take_new_shards(self) -> None:
        for shard in sorted(set(self.folder.glob("*.npz")) - self.loaded):
            shelf = self.held_out if int(shard.stem) < 2 else self.training
            new = Positions.load(shard, self.gomaze)
            shelf[new.size] = shelf[new.size].joined(new) if new.size in shelf else new
            self.loaded.add(shard)

    def batch(self, points: int, rng: Generator) -> Batch:
        """About so many points' worth, of a size that is drawn by its share of all the points."""
        shelves = list(self.training.values())
        shares = np.array([positions.bits.size for positions in shelves])
        positions = shelves[rng.choice(len(shelves), p=shares / shares.sum())]
        return positions.batch(min(points // positions.size**2, 256), rng)
