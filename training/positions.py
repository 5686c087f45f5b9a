"""The training data: labelled positions, with input features from gomaze itself, in batches."""

import subprocess
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.random import Generator
from numpy.typing import NDArray
from scipy import ndimage
from torch import Tensor

RECENT_MOVE_BITS = np.uint32(0b111 << 14)
# Problems and set-up positions have no last move, so some training positions hide it too.
SHARE_WITHOUT_HISTORY = 0.05


def features_of(gomaze: Path, sgf: str, size: int) -> NDArray[Any]:
    """Runs `gomaze features`, which gives a row for the position before each move of each game."""
    output = subprocess.run(
        [gomaze, "features", "-"], input=sgf.encode(), stdout=subprocess.PIPE, check=True
    ).stdout
    layout = [("move_number", "<u4"), ("sign", "<f4"), ("head_start", "<f4")]
    return np.frombuffer(output, dtype=[*layout, ("bits", "<u4", (size * size,))])


def to_planes(bits: NDArray[np.uint32], size: int) -> Tensor:
    """Unpacks feature bits into input planes. Channels-last order makes convolutions faster."""
    planes = np.unpackbits(np.ascontiguousarray(bits).view(np.uint8), axis=1, bitorder="little")
    return torch.from_numpy(planes).view(len(bits), size, size, 32).permute(0, 3, 1, 2)


def groups_of(bits: NDArray[np.uint32], size: int) -> NDArray[np.uint8]:
    """Numbers the groups of each position from 1, as `groups.rs` does. A point in none has 0."""
    stones = ((bits >> 1 & 1).astype(np.int8) - (bits >> 2 & 1).astype(np.int8)).reshape(
        -1, size, size
    )
    cross = ndimage.generate_binary_structure(2, 1)
    groups = []
    for board in stones:
        owners = np.where(board, board, ndimage.convolve(board, cross, mode="constant"))
        ours, count = ndimage.label(owners > 0)
        theirs, _ = ndimage.label(owners < 0)
        groups.append(np.where(theirs, theirs + count, ours).ravel())
    # Only a chequerboard has more groups than a byte can number.
    return np.array(groups).astype(np.uint8)


def to_members(groups: NDArray[np.uint8]) -> Tensor:
    """For each position and each of its groups, which points belong to it."""
    numbers = np.arange(1, int(groups.max()) + 2, dtype=np.uint8)
    return torch.from_numpy(groups[:, None] == numbers[:, None])


@dataclass(frozen=True)
class Batch:
    """Inputs and training targets, all from the point of view of the player to move."""

    planes: Tensor
    members: Tensor
    policy: Tensor
    ownership: Tensor
    lead: Tensor  # by area, and before komi
    komi: Tensor  # the points that the opponent gets
    win: Tensor


@dataclass(frozen=True)
class Positions:
    """Any number of positions on one size of board."""

    bits: NDArray[np.uint32]
    groups: NDArray[np.uint8]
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
        size = int(labels["ownership"].shape[1] ** 0.5)
        all_features = features_of(gomaze, str(labels["sgf"]), size)
        first_of_game = np.flatnonzero(all_features["move_number"] == 0)
        features = all_features[first_of_game[labels["game"]] + labels["move_number"]]
        sign = features["sign"]
        komi = sign * (labels["komi"] + features["head_start"])
        ownership = (labels["ownership"] * -sign[:, None]).astype(np.int8)
        lead = komi - sign * labels["lead"]
        # The teacher's ownership is a second estimate of the lead, and their mean is steadier.
        gap = (ownership.sum(1) / 127 - lead).astype(np.float32)
        positions = Positions(
            bits=features["bits"].copy(),
            groups=groups_of(features["bits"], size),
            policy=np.nan_to_num(labels["policy"], nan=-1),
            ownership=ownership,
            lead=lead + gap / 2,
            komi=komi + gap / 2,
            win=np.where(sign > 0, 1 - labels["win"], labels["win"]),
        )
        # Where they are far apart, a large komi has misled the teacher.
        return positions.where(np.abs(gap) < 1.2 * size)

    def where(self, is_kept: NDArray[np.bool_]) -> "Positions":
        return Positions(*(getattr(self, field.name)[is_kept] for field in fields(self)))

    def concatenate(self, other: "Positions") -> "Positions":
        names = [field.name for field in fields(self)]
        return Positions(*(np.concatenate([getattr(self, n), getattr(other, n)]) for n in names))

    def batch(self, count: int, rng: Generator) -> Batch:
        """A random sample, each with a random rotation or reflection (data augmentation).

        In the policy, an illegal move has the value -1.
        """
        rows = rng.integers(len(self.bits), size=count)
        area = self.size**2
        board = np.arange(area).reshape(self.size, self.size)
        orders = [np.rot90(side, turns).ravel() for side in (board, board.T) for turns in range(4)]
        points = np.array(orders)[rng.integers(8, size=count)]
        bits = self.bits[rows[:, None], points]
        bits[rng.random(count) < SHARE_WITHOUT_HISTORY] &= ~RECENT_MOVE_BITS
        moves = np.pad(points, ((0, 0), (0, 1)), constant_values=area)
        return Batch(
            planes=to_planes(bits, self.size),
            members=to_members(self.groups[rows[:, None], points]),
            policy=torch.from_numpy(self.policy[rows[:, None], moves]).float(),
            ownership=torch.from_numpy(self.ownership[rows[:, None], points]) / 127,
            lead=torch.from_numpy(self.lead[rows]),
            komi=torch.from_numpy(self.komi[rows]),
            win=torch.from_numpy(self.win[rows]),
        )


class Dataset:
    """The shards of a folder, by board size. Labelling may go on while it is in use."""

    def __init__(self, folder: Path, gomaze: Path) -> None:
        self.folder = folder
        self.gomaze = gomaze
        self.loaded: set[Path] = set()
        self.training: dict[int, Positions] = {}
        # The games of the first two shards, on 19×19 and 9×9, are never trained on.
        self.held_out: dict[int, Positions] = {}

    def load_new_shards(self) -> None:
        for shard in sorted(set(self.folder.glob("*.npz")) - self.loaded):
            split = self.held_out if int(shard.stem) < 2 else self.training
            new = Positions.load(shard, self.gomaze)
            split[new.size] = split[new.size].concatenate(new) if new.size in split else new
            self.loaded.add(shard)

    def batch(self, points: int, rng: Generator) -> Batch:
        """A batch of one board size, with about this many board points in all.

        The size is drawn at random, in proportion to its share of all the points in the data.
        """
        by_size = list(self.training.values())
        shares = np.array([positions.bits.size for positions in by_size])
        positions = by_size[rng.choice(len(by_size), p=shares / shares.sum())]
        return positions.batch(min(points // positions.size**2, 256), rng)
