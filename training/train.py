"""Trains the network to predict KataGo's evaluation of each position (distillation).

The learning rate falls to zero over `--minutes`. The run is saved every minute, and the same
command resumes it.
"""

import argparse
import time
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from network import BLOCKS, Network, Outputs
from positions import Batch, Dataset

POINTS_IN_A_BATCH = 48 * 361
WARM_UP_SECONDS = 15
LOSS_WEIGHTS = {"policy": 1.0, "ownership": 10.0, "lead": 0.1, "win": 0.5}


def win_loss(outputs: Outputs, batch: Batch) -> Tensor:
    """The loss for the chance of winning. It is the only one that depends on the komi.

    Every label has a komi that makes the game close. From those alone, the network would learn that
    a large lead after komi is always its own error. So this works out how much each point of lead
    adds to the teacher's log-odds of winning, and applies that to a random komi from a wide range.
    """
    margin = batch.lead - batch.komi
    sharpness = (batch.win.logit(1e-3) / margin).nan_to_num().clamp(0.03, 4)
    komi = batch.lead + 2 * batch.planes.shape[2] * (2 * torch.rand_like(margin) - 1)
    losses = F.binary_cross_entropy_with_logits(
        outputs.sharpness * (outputs.lead.detach() - komi),
        (sharpness * (batch.lead - komi)).sigmoid(),
        reduction="none",
    )
    # With a very small margin, the log-odds per point cannot be estimated well, so it is left out.
    return (losses * (margin.abs() > 1.5)).mean()


def losses_and_metrics(network: Network, batch: Batch) -> dict[str, Tensor]:
    """The four losses, and two metrics that are easier for a person to read."""
    with torch.autocast("cpu", torch.bfloat16):
        outputs = network(batch.planes.bfloat16(), batch.members.bfloat16())
    logits = outputs.logits.masked_fill(batch.policy < 0, -1e4)
    policy = batch.policy.clamp(min=0)
    error = outputs.lead - batch.lead
    usual_error = batch.planes.shape[2] / 6
    return {
        "policy": F.kl_div(logits.log_softmax(1), policy, reduction="batchmean"),
        "ownership": F.binary_cross_entropy_with_logits(
            2 * outputs.owner_logits, (1 + batch.ownership) / 2
        ),
        "lead": F.smooth_l1_loss(error / usual_error, torch.zeros_like(error), beta=0.5),
        "win": win_loss(outputs, batch),
        "same best move": (logits.argmax(1) == policy.argmax(1)).float().mean(),
        "median lead error": error.abs().median(),
    }


def optimisers_for(network: Network) -> list[torch.optim.Optimizer]:
    """Muon learns more from each batch than Adam does, but it is only for hidden matrices."""
    hidden = [p for p in network.parameters() if p.dim() == 2 and len(p) > 3]
    others = [p for p in network.parameters() if p.dim() == 1 or len(p) <= 3]
    return [
        torch.optim.Muon(hidden, weight_decay=0.06, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0, fused=True),
    ]


def step(network: Network, optimisers: list[torch.optim.Optimizer], batch: Batch) -> None:
    losses = losses_and_metrics(network, batch)
    network.zero_grad()
    total = torch.stack([weight * losses[name] for name, weight in LOSS_WEIGHTS.items()]).sum()
    torch.autograd.backward(total)
    torch.nn.utils.clip_grad_norm_(network.parameters(), 4.0, error_if_nonfinite=True)
    for optimiser in optimisers:
        optimiser.step()


def report(network: Network, dataset: Dataset) -> str:
    summaries = []
    for size, positions in dataset.held_out.items():
        with torch.no_grad():
            metrics = losses_and_metrics(network, positions.batch(800, np.random.default_rng(0)))
        summaries.append(f"{size}×{size}: " + ", ".join(f"{k} {v:.3f}" for k, v in metrics.items()))
    return "; ".join(summaries)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shards", type=Path, help="the folder that label.py fills")
    parser.add_argument("out", type=Path, help="the network's file")
    parser.add_argument("--gomaze", type=Path, default=Path("gomaze"))
    parser.add_argument("--minutes", type=float, required=True)
    parser.add_argument("--rate", type=float, default=3e-3, help="the highest learning rate")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--start-from", type=Path, help="an earlier network to train further")
    parser.add_argument("--blocks", type=int, default=BLOCKS, help="residual blocks")
    args = parser.parse_args()
    torch.set_num_threads(args.threads)
    torch.manual_seed(0)

    network = Network(args.blocks)
    if args.start_from:
        network = Network.from_bytes(args.start_from.read_bytes()).grown(args.blocks)
    optimisers = optimisers_for(network)
    dataset = Dataset(args.shards, args.gomaze)
    parts: list[Network | torch.optim.Optimizer] = [network, *optimisers]
    checkpoint = args.out.with_suffix(".checkpoint")
    seconds = 0.0
    samples = 0
    if checkpoint.exists():
        states, seconds, samples = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    rng = np.random.default_rng(samples)
    total = 60 * args.minutes

    while seconds < total:
        dataset.load_new_shards()
        began = time.monotonic() - seconds
        save_at = min(seconds + 60, total)
        while (seconds := time.monotonic() - began) < save_at:
            rate = args.rate * min(seconds / WARM_UP_SECONDS, 1, 1.25 * (1 - seconds / total))
            for group in (group for optimiser in optimisers for group in optimiser.param_groups):
                group["lr"] = rate
            batch = dataset.batch(POINTS_IN_A_BATCH, rng)
            step(network, optimisers, batch)
            samples += len(batch.win)
        unfinished = args.out.with_suffix(".part")
        torch.save(([part.state_dict() for part in parts], seconds, samples), unfinished)
        unfinished.replace(checkpoint)
        args.out.write_bytes(network.to_bytes())
        print(f"{seconds / 60:.0f} min, {samples} samples; {report(network, dataset)}", flush=True)


if __name__ == "__main__":
    main()
