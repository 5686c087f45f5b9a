"""Times gomaze's search beside ONNX Runtime's run of the same network, on 19×19.

gomaze's figure is for a whole simulation, with the features and the tree. The two programs take
turns, and the fastest round of each is kept, since noise only ever adds time.
"""

import argparse
import json
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import onnxruntime
import torch

from network import CHANNELS, Network

ROUNDS = 7
EVALUATIONS = 1000
# The planes, and the members of as many groups as a position commonly has.
SHAPES = [(1, CHANNELS, 19, 19), (1, 16, 19 * 19)]


def gomaze_seconds(gomaze: Path, network: Path, threads: int) -> float:
    engine = f"neural:playouts={EVALUATIONS},threads={threads},model={network}"
    flags = ["--size", "19", "--moves", "D4 Q16 Q3 D17 C15", "--engine", engine, "--json"]
    output = subprocess.run([gomaze, "analyze", *flags], stdout=subprocess.PIPE, check=True).stdout
    return float(json.loads(output)["depths"][0]["seconds"]) / EVALUATIONS


def onnx_runtime_seconds(model: Path) -> float:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model, options)
    inputs = {given.name: np.ones(given.shape, np.float32) for given in session.get_inputs()}
    began = time.perf_counter()
    for _ in range(EVALUATIONS):
        session.run(None, inputs)
    return (time.perf_counter() - began) / EVALUATIONS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", type=Path)
    parser.add_argument("--gomaze", type=Path, default=Path("gomaze"))
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, "net.onnx")
        network = Network.from_bytes(args.network.read_bytes())
        torch.onnx.export(network, tuple(map(torch.ones, SHAPES)), model, dynamo=False)
        rounds = [
            [
                onnx_runtime_seconds(model),
                *(gomaze_seconds(args.gomaze, args.network, n) for n in (1, 2)),
            ]
            for _ in range(ROUNDS)
        ]
    runtime, one, two = np.min(rounds, axis=0) * 1e6
    print(f"ONNX Runtime, one thread {runtime:6.0f} µs")
    print(f"gomaze, one thread       {one:6.0f} µs  {runtime / one:.2f} times as fast")
    print(f"gomaze, two threads      {two:6.0f} µs  {one / two:.2f} times one")


if __name__ == "__main__":
    main()
