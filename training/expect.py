"""Writes PyTorch's outputs for some positions, which gomaze's tests compare with its own.

In the file, a line of outputs follows each line that gives a size, rules and moves.
"""

import argparse
from pathlib import Path

import torch

from gtp import COLUMNS
from network import Network
from positions import features_of, groups_of, to_members, to_planes


def outputs_after(network: Network, gomaze: Path, case: str) -> str:
    side, rules, *moves = case.split()
    size = int(side)
    points = [chr(97 + COLUMNS.index(move[0])) + chr(97 + size - int(move[1:])) for move in moves]
    nodes = "".join(f";{'BW'[turn % 2]}[{point}]" for turn, point in enumerate([*points, ""]))
    bits = features_of(gomaze, f"(;SZ[{size}]RU[{rules}]{nodes})", size)["bits"][-1:]
    planes = to_planes(bits, size).float()
    members = to_members(groups_of(bits, size)).float()
    with torch.no_grad():
        logits, owner_logits, lead, sharpness = network(planes, members)
    numbers = torch.cat([logits[0], owner_logits[0].tanh(), lead, sharpness])
    return " ".join(f"{number:.3f}" for number in numbers.tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", type=Path)
    parser.add_argument("file", type=Path, help="rewritten in place")
    parser.add_argument("--gomaze", type=Path, default=Path("gomaze"))
    args = parser.parse_args()
    network = Network.from_bytes(args.network.read_bytes())
    cases = args.file.read_text().splitlines()[::2]
    lines = [f"{case}\n{outputs_after(network, args.gomaze, case)}\n" for case in cases]
    args.file.write_text("".join(lines))


if __name__ == "__main__":
    main()
