"""The tagger's training loop. It is not `descend`, since it resumes, and pruning replaces its optimiser."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from factloom.extractors.tagger.inputs import IN_TOPIC
from factloom.training import pruning
from factloom.training.batches import Batch, Example, collate, plan_batches
from factloom.training.descent import best_device, find_gradients, mixed_precision
from factloom.training.network import Network
from factloom.training.state import State
from factloom.training.steps import OnStep, rise_and_fall

_CHECKPOINT_SECONDS = 60
_PRUNING_TURNS = 20
_PRUNING_ENDS = 0.45  # the rest of the run recovers
_MASKED_PIECES = 0.04
_WITHOUT_TOPIC = 0.15
_TAG_WEIGHT, _BREAK_WEIGHT, _FLAG_WEIGHT = 0.3, 0.2, 1.5
_LOSS_SCALE = 40  # about the facts in a batch; a constant, so that every fact weighs the same


@dataclass(frozen=True)
class Schedule:
    epochs: int
    learning_rate: float
    size: float = 1.0  # the share of the encoder's work that pruning leaves
    seed: int = 0


def fit(
    network: Network,
    examples: Sequence[Example],
    schedule: Schedule,
    checkpoint: Path,
    mask_piece: int,
    on_step: OnStep,
) -> Network:
    """The trained network; the run goes on from `checkpoint` if it exists."""
    device = best_device()
    plan = plan_batches(examples, schedule.epochs, schedule.seed)
    budgets = _budgets(pruning.cost(network.shape), schedule.size, len(plan))
    state = State(network, schedule.learning_rate, device)
    if checkpoint.exists():
        state.load(checkpoint)
    saved = time.monotonic()
    for step in range(state.done, len(plan)):
        torch.manual_seed(schedule.seed * len(plan) + step)
        batch = _roughen(collate([examples[index] for index in plan[step]], device), mask_piece)
        with mixed_precision(device):
            loss = _loss(state.network, batch)
        find_gradients(loss, state.network.parameters())
        if step <= max(budgets, default=-1):
            state.worths = state.worths + pruning.worth(state.network)
        state.step(pace=rise_and_fall(step, len(plan)))
        if step in budgets:
            state.prune(budgets[step])
        if time.monotonic() - saved > _CHECKPOINT_SECONDS or state.done == len(plan):
            state.save(checkpoint)
            saved = time.monotonic()
        on_step(state.done, len(plan), loss.item())
    return state.network.cpu().eval()


def _budgets(cost: int, size: float, steps: int) -> dict[int, float]:
    """The steps after which the encoder is pruned, and to what cost: much at first, little at the end."""
    if size == 1:
        return {}
    shares = [(turn + 1) / _PRUNING_TURNS for turn in range(_PRUNING_TURNS)]
    return {int(share * _PRUNING_ENDS * steps): cost * (size + (1 - size) * (1 - share) ** 2) for share in shares}


def _roughen(batch: Batch, mask_piece: int) -> Batch:
    """Hide a few pieces, and now and then the topic's name, so that the network leans on neither."""
    hidden = torch.rand_like(batch.pieces, dtype=torch.float) < _MASKED_PIECES
    hidden[:, 0] = False
    nameless = torch.rand_like(batch.pieces[:, :1], dtype=torch.float) < _WITHOUT_TOPIC
    return batch._replace(
        pieces=batch.pieces.masked_fill(hidden, mask_piece),
        traits=torch.where(nameless, batch.traits & ~IN_TOPIC, batch.traits),
    )


def _loss(network: Network, batch: Batch) -> Tensor:
    encoded = network.encode(batch.pieces, batch.traits, batch.starts, batch.piece_mask)
    marked = torch.zeros_like(encoded.anchors, dtype=torch.float)
    marked[batch.anchors.unbind(1)] = 1
    loss = binary_cross_entropy_with_logits(encoded.anchors.float(), marked, reduction="none")[batch.judged].sum()
    if len(batch.anchors):
        tagged = network.tag(encoded.words, batch.sentences, batch.anchors, batch.word_mask)
        real = batch.word_mask[batch.anchors[:, 0]]
        loss += _TAG_WEIGHT * cross_entropy(tagged.tags[real].float(), batch.tags[real], reduction="sum")
        breaks = (batch.tags != batch.tags.roll(1, 1))[real].float()
        loss += _BREAK_WEIGHT * binary_cross_entropy_with_logits(tagged.breaks[real].float(), breaks, reduction="sum")
        loss += _FLAG_WEIGHT * binary_cross_entropy_with_logits(tagged.flags.float(), batch.flags, reduction="sum")
    return loss / _LOSS_SCALE
