"""All that a run needs in order to go on: the network, its optimiser and the step."""

from dataclasses import asdict
from pathlib import Path

import torch
from torch import Tensor

from factloom.training import pruning
from factloom.training.network import Network, Shape

_HEAD_RATE = 1e-3


class State:
    def __init__(self, network: Network, encoder_rate: float, device: torch.device) -> None:
        self.encoder_rate, self.device = encoder_rate, device
        self.done = 0
        self.worths = torch.zeros((), device=device)  # of the encoder's units, summed since the last pruning
        self._adopt(network)

    def _adopt(self, network: Network) -> None:
        self.network = network.to(self.device).train()
        self._trained = {name: weights for name, weights in network.named_parameters() if weights.requires_grad}
        groups = [
            {
                "params": [weights],
                "peak": self.encoder_rate if name.startswith("encoder.") and name != "encoder.traits" else _HEAD_RATE,
                "weight_decay": 0.01 * (weights.dim() > 1),
            }
            for name, weights in self._trained.items()
        ]
        self.optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)

    def step(self, pace: float) -> None:
        """Follow the gradients, at this share of the peak learning rates."""
        for group in self.optimiser.param_groups:
            group["lr"] = group["peak"] * pace
        self.optimiser.step()
        self.optimiser.zero_grad()
        self.done += 1

    def prune(self, budget: float) -> None:
        shape, cuts = pruning.choose_cuts(self.network.shape, self.worths, budget)
        self._restore(
            shape,
            {name: pruning.apply_cut(weights, cuts.get(name)) for name, weights in self.network.state_dict().items()},
            {
                name: {key: pruning.apply_cut(mean, cuts.get(name)) for key, mean in means.items()}
                for name, means in self._moments().items()
            },
        )
        self.worths = torch.zeros((), device=self.device)

    def save(self, path: Path) -> None:
        stored = {
            "shape": asdict(self.network.shape),
            "weights": self.network.state_dict(),
            "moments": self._moments(),
            "worths": self.worths,
            "done": self.done,
        }
        partial = path.with_suffix(".partial")
        torch.save(stored, partial)
        partial.replace(path)

    def load(self, path: Path) -> None:
        stored = torch.load(path, self.device, weights_only=True)
        self._restore(Shape(**stored["shape"]), stored["weights"], stored["moments"])
        self.worths, self.done = stored["worths"], stored["done"]

    def _moments(self) -> dict[str, dict[str, Tensor]]:
        return {name: self.optimiser.state[weights] for name, weights in self._trained.items()}

    def _restore(self, shape: Shape, weights: dict[str, Tensor], moments: dict[str, dict[str, Tensor]]) -> None:
        network = Network(shape)
        network.load_state_dict(weights)
        self._adopt(network)
        for name, means in moments.items():
            self.optimiser.state[self._trained[name]] = means
