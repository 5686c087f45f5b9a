"""The network, and its file format. `forward.rs` is its forward pass in Rust."""

from collections.abc import Iterator
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

CHANNELS = 32
BLOCKS = 8
VERSION = 2
# In group pooling, a sum of this size is squashed to a half.
HALF_SATURATION = 4.0


class Outputs(NamedTuple):
    """The network's outputs, all from the point of view of the player to move."""

    logits: Tensor  # for each point, and then the pass
    owner_logits: Tensor  # ownership is their tanh
    lead: Tensor  # by area, and before komi
    sharpness: Tensor  # how much each point of lead adds to the log-odds of winning


def pool(planes: Tensor) -> Tensor:
    """Global pooling: each channel's mean, that mean scaled by the board size, and its maximum."""
    mean = planes.permute(0, 2, 3, 1).mean((1, 2))
    maximum = F.max_pool2d(planes, int(planes.shape[2])).flatten(1)
    return torch.cat([mean, mean * (int(planes.shape[2]) - 14) / 10, maximum], 1)


def weight(outputs: int, inputs: int, gain: float = 1.0) -> nn.Parameter:
    return nn.Parameter(torch.randn(outputs, inputs) * gain * (2 / inputs) ** 0.5)


class Convolution(nn.Module):
    """A 3×3 convolution. Its filters are one matrix, since the Muon optimiser works on matrices."""

    def __init__(self, gain: float = 1.0) -> None:
        super().__init__()
        self.weight = weight(CHANNELS, 9 * CHANNELS, gain)
        self.bias = nn.Parameter(torch.zeros(CHANNELS))

    def forward(self, planes: Tensor) -> Tensor:
        filters = self.weight.view(CHANNELS, 3, 3, CHANNELS).permute(0, 3, 1, 2)
        return F.conv2d(planes, filters, self.bias, padding=1)


class GroupPooling(nn.Module):
    """Tells each point of a group what the whole group has, however far it stretches."""

    def __init__(self) -> None:
        super().__init__()
        self.hidden = weight(CHANNELS, CHANNELS)
        self.bias = nn.Parameter(torch.zeros(CHANNELS))
        self.output = weight(CHANNELS, CHANNELS, gain=0.01)

    def forward(self, planes: Tensor, members: Tensor) -> Tensor:
        points = planes.permute(0, 2, 3, 1)
        sums = members @ points.flatten(1, 2)
        hidden = F.relu(F.linear(sums / (sums + HALF_SATURATION), self.hidden, self.bias))
        change = members.mT @ F.linear(hidden, self.output)
        return change.view(points.shape).permute(0, 3, 1, 2)


class ResidualBlock(nn.Module):
    def __init__(self, has_pooling: bool, has_group_pooling: bool) -> None:
        super().__init__()
        # Each block starts close to the identity function, so no normalisation is needed.
        self.first = Convolution()
        self.second = Convolution(gain=0.2)
        self.pooling = weight(CHANNELS, 3 * CHANNELS, gain=0.05) if has_pooling else None
        self.group_pooling = GroupPooling() if has_group_pooling else None

    def forward(self, trunk: Tensor, members: Tensor) -> Tensor:
        branch = F.relu(self.first(F.relu(trunk)), inplace=True)
        change: Tensor = self.second(branch)
        if self.pooling is not None:
            change += F.linear(pool(branch), self.pooling)[:, :, None, None]
        if self.group_pooling is not None:
            change += self.group_pooling(branch, members)
        return change.add_(trunk)


class Network(nn.Module):
    """A residual network. Its weights are declared in the order that the file stores them in."""

    def __init__(self, blocks: int = BLOCKS, version: int = VERSION) -> None:
        super().__init__()
        self.stem = Convolution(gain=1.5)
        self.blocks = nn.ModuleList(
            ResidualBlock(block % 2 == 1, version > 1 and block % 2 == 0 and block > 0)
            for block in range(blocks)
        )
        self.point_hidden = weight(CHANNELS, CHANNELS)
        self.point_pooling = weight(CHANNELS, 3 * CHANNELS, gain=0.1)
        self.point_bias = nn.Parameter(torch.zeros(CHANNELS))
        self.point_output = weight(2, CHANNELS, gain=0.05)
        self.board_pooling = weight(CHANNELS, 3 * CHANNELS, gain=0.3)
        self.board_bias = nn.Parameter(torch.zeros(CHANNELS))
        self.board_output = weight(3, CHANNELS, gain=0.05)

    def forward(self, planes: Tensor, members: Tensor) -> Outputs:
        """`members` has a row for each group, with a 1 for each of its points."""
        trunk = self.stem(planes)
        for block in self.blocks:
            trunk = block(trunk, members)
        trunk = F.relu(trunk)
        pooled = pool(trunk)
        points = trunk.permute(0, 2, 3, 1).flatten(1, 2)
        bias = F.linear(pooled, self.point_pooling, self.point_bias)
        hidden = F.relu(F.linear(points, self.point_hidden) + bias[:, None])
        logits, owner_logits = F.linear(hidden, self.point_output).float().unbind(2)
        hidden = F.relu(F.linear(pooled, self.board_pooling, self.board_bias))
        pass_logit, correction, sharpness = F.linear(hidden, self.board_output).float().unbind(1)
        return Outputs(
            logits=torch.cat([logits, pass_logit[:, None]], 1),
            owner_logits=owner_logits,
            lead=owner_logits.tanh().sum(1) + correction,
            sharpness=sharpness.clamp(-5, 3).exp(),
        )

    def in_file_order(self) -> Iterator[Tensor]:
        yield from self.stem.parameters()
        for block in self.blocks:
            assert isinstance(block, ResidualBlock)
            yield from [*block.first.parameters(), *block.second.parameters()]
            yield from block.parameters(recurse=False)
            if block.group_pooling is not None:
                yield from block.group_pooling.parameters()
        yield from self.parameters(recurse=False)

    def to_bytes(self) -> bytes:
        """The network file. Each matrix has a row for each input, padded to CHANNELS columns."""
        parts = [b"gomaze network\n", bytes([VERSION, len(self.blocks)])]
        for tensor in self.in_file_order():
            rows = tensor.detach().reshape(len(tensor), -1).T
            padded = F.pad(rows, (0, CHANNELS - len(tensor))).bfloat16()
            parts.append(padded.view(torch.int16).numpy().astype("<i2").tobytes())
        return b"".join(parts)

    @staticmethod
    def from_bytes(data: bytes) -> "Network":
        header, rest = data.split(b"\n", 1)
        version, blocks = rest[:2]
        if header != b"gomaze network" or not 1 <= version <= VERSION:
            raise ValueError(f"this is not a gomaze network of version 1 to {VERSION}")
        network = Network(blocks, version)
        dtype = torch.float32 if version == 1 else torch.bfloat16
        rows = torch.frombuffer(bytearray(rest[2:]), dtype=dtype).float().view(-1, CHANNELS)
        for tensor in network.in_file_order():
            inputs = tensor.numel() // len(tensor)
            tensor.data = rows[:inputs, : len(tensor)].T.reshape(tensor.shape).contiguous()
            rows = rows[inputs:]
        return network

    def grown(self, blocks: int) -> "Network":
        """A network of today's version with these weights. New layers add little at first."""
        larger = Network(blocks)
        for block in larger.blocks[len(self.blocks) :]:
            assert isinstance(block, ResidualBlock)
            block.second.weight.data *= 0.1
        larger.load_state_dict(self.state_dict(), strict=False)
        return larger
