"""Shrink the encoder while it trains, by removing the attention heads and neurons that the loss depends on least.

A unit's worth is the mean squared gradient of the loss for scaling its output (Molchanov and others, CVPR 2019).
Units of all layers compete, so each layer ends at the size that it earns.
"""

from dataclasses import replace
from typing import NamedTuple, cast

import torch
from torch import Tensor, nn

from factloom.training.network import Block, Network, Shape

_NEURON_GROUP = 32  # neurons go in groups, which suits the integer kernels
_HEAD_COST = 3  # in neurons per unit of a head's width, as timed under onnxruntime


class Cut(NamedTuple):
    """The indices that a parameter keeps along one dimension."""

    dimension: int
    kept: Tensor


def cost(shape: Shape) -> int:
    """The encoder's work per piece, in neurons."""
    return _HEAD_COST * shape.head_width * sum(shape.heads) + sum(shape.neurons)


def worth(network: Network) -> Tensor:
    """After a backward pass: the worth of each layer's heads and then its neurons, in one row."""

    def slopes(layer: nn.Linear) -> Tensor:
        return (layer.weight.detach() * cast(Tensor, layer.weight.grad)).sum(0)

    units = []
    for block in cast(list[Block], network.encoder.blocks):
        units += [slopes(block.mix).view(-1, network.shape.head_width).sum(1), slopes(block.narrow)]
    return torch.cat(units).square()


def choose_cuts(shape: Shape, worths: Tensor, budget: float) -> tuple[Shape, dict[str, Cut]]:
    """The shape that costs no more than `budget`, and what each parameter keeps of itself to reach it."""
    sizes = [size for layer in zip(shape.heads, shape.neurons, strict=True) for size in layer]
    ranked = [own.cpu().sort(descending=True) for own in worths.split(sizes)]
    offers = []  # (worth per cost, sublayer, units, cost); a sublayer's best group always stays
    for sublayer, own in enumerate(ranked):
        group, price = (_NEURON_GROUP, 1) if sublayer % 2 else (1, _HEAD_COST * shape.head_width)
        for units in own.values.split(group)[1:]:
            offers.append((units.mean().item() / price, sublayer, len(units), len(units) * price))
    excess = cost(shape) - budget
    for _, sublayer, count, saving in sorted(offers):
        if excess <= 0:
            break
        sizes[sublayer] -= count
        excess -= saving

    cuts: dict[str, Cut] = {}
    for layer, heads in enumerate(shape.heads):
        kept_heads, neurons = (ranked[at].indices[: sizes[at]].sort().values for at in (2 * layer, 2 * layer + 1))
        channels = (kept_heads[:, None] * shape.head_width + torch.arange(shape.head_width)).flatten()
        projections = torch.cat([channels + role * heads * shape.head_width for role in range(3)])
        own_cuts = {
            "project.weight": Cut(0, projections),
            "project.bias": Cut(0, projections),
            "mix.weight": Cut(1, channels),
            "widen.weight": Cut(0, neurons),
            "widen.bias": Cut(0, neurons),
            "narrow.weight": Cut(1, neurons),
        }
        cuts |= {f"encoder.blocks.{layer}.{name}": cut for name, cut in own_cuts.items()}
    return replace(shape, heads=sizes[::2], neurons=sizes[1::2]), cuts


def apply_cut(tensor: Tensor, cut: Cut | None) -> Tensor:
    """A parameter, or an optimiser's running mean of it, less what the cut removes."""
    return tensor if cut is None or not tensor.dim() else tensor.index_select(cut.dimension, cut.kept.to(tensor.device))
