"""The training loop of NeurON and its baselines. As in the paper, no constraint applies in training."""

import random
from collections.abc import Callable, Sequence
from copy import deepcopy
from itertools import chain, count, islice
from typing import NamedTuple

import torch
from torch import Tensor, nn

from factloom.errors import ModelError
from factloom.extractors.neuron.crf import BiLstmCrf, tags_of
from factloom.extractors.neuron.inputs import Batch, Source, as_rows
from factloom.extractors.neuron.model import Model
from factloom.extractors.neuron.views import views_of
from factloom.training.descent import has_bfloat16
from factloom.training.neuron.instances import TaughtPair
from factloom.training.neuron.presets import Preset
from factloom.training.steps import OnStep, rounded

_CHECKS = 10
_MOST_STEPS_UNCHECKED = 2_000
_LONGEST_GRADIENT = 5.0


class Example(NamedTuple):
    """One instance in numbers."""

    source: Source
    target: list[int]  # the tuple's tokens, or for the CRF its tags
    denied: bool
    size: tuple[int, int, int]  # roughly, of tuple, answer and question


def examples(model: Model, pairs: Sequence[TaughtPair]) -> list[Example]:
    """Each tuple is taught on the first window that holds its words."""
    made, tagging = [], isinstance(model.network, BiLstmCrf)
    for pair in pairs:
        views = [(view, model.source(view)) for view in views_of(pair.reading)]
        for triple, denied in pair.tuples.items():
            for view, source in islice((own for own in views if own[0].holds(triple)), 1):
                target = tags_of(view, triple) if tagging else source.tokens(triple.tokens)
                size = rounded(len(target), 4), rounded(len(view.answer), 16), rounded(len(view.question), 8)
                made.append(Example(source, target, denied, size))
    return made


def fit(
    model: Model,
    train: Sequence[Example],
    dev: Sequence[Example],
    preset: Preset,
    steps: int,
    on_step: OnStep,
    on_best: Callable[[], None],
) -> None:
    """Leave the network with the weights whose loss on `dev` was least; with no `dev`, the last ones."""
    network, chance = model.network, random.Random(torch.initial_seed())
    optimiser = preset.optimiser(network.parameters())
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: preset.pace(step / steps))
    batches = chain.from_iterable(_epoch(train, preset.batch, chance) for _ in count())
    checked = _epoch(dev, preset.batch, chance)
    interval = min(max(steps // _CHECKS, 1), _MOST_STEPS_UNCHECKED)
    least, best = torch.inf, None
    for step, batch in zip(range(1, steps + 1), batches, strict=False):
        network.train()
        loss = _losses(model, batch).mean()
        loss.backward()
        if not nn.utils.clip_grad_norm_(network.parameters(), _LONGEST_GRADIENT, foreach=True).isfinite():
            raise ModelError(f"Training diverged at step {step:,}. Try another --seed.")
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        on_step(step, steps, loss.item())
        if (steps - step) % interval == 0:
            network.eval()
            with torch.no_grad():
                held_out = sum(_losses(model, own).sum().item() for own in checked)
            if held_out <= least:
                least, best = held_out, deepcopy(network.state_dict())
                on_best()
    network.load_state_dict(best or network.state_dict())


def _losses(model: Model, batch: Sequence[Example]) -> Tensor:
    network, inputs = model.network, Batch.of([example.source for example in batch])
    targets = [example.target for example in batch]
    with torch.autocast("cpu", torch.bfloat16, enabled=has_bfloat16(torch.device("cpu"))):
        if isinstance(network, BiLstmCrf):
            return -network.log_p(*network.emissions(inputs), as_rows(targets, 0))
        denied = torch.tensor([float(example.denied) for example in batch])
        return network.loss(network.encode(inputs), as_rows(targets, 0, step=1), denied)


def _epoch(every: Sequence[Example], size: int, chance: random.Random) -> list[list[Example]]:
    """Batches of instances that are about equally long."""
    ordered = sorted(every, key=lambda example: (example.size, chance.random()))
    batches = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    chance.shuffle(batches)
    return batches
