"""A fine-tuned encoder with entity markers (Baldini Soares, FitzGerald, Ling and Kwiatkowski, 2019).

The markers are punctuation that the encoder already knows (Zhou and Chen, 2022), so its word embeddings can stay
frozen, and a mention's vector is the mean over its pieces (Wu and He, 2019). Where every pair of a sentence is
labelled, one pass marks a subject and several objects.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file, save
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from transformers import AutoConfig, AutoModel

from factloom.extractors.folders import TOKENIZER
from factloom.relations.candidates import Candidate, Example
from factloom.relations.learning.markers import Marked, batches, mark, padded_length
from factloom.relations.learning.targets import Scores, Targets
from factloom.training.descent import best_device, descend, mixed_precision
from factloom.training.pretrained import load_pretrained
from factloom.training.steps import OnStep, rise_and_fall

_ARCHITECTURES = ("bert", "roberta", "xlm-roberta")
_WEIGHTS = "weights.safetensors"
_WARM_UP = 0.08
_HEAD_RATE = 1e-3
_LOSS_SCALE = 32  # about the passes in a batch; a constant, so that every example weighs the same


@dataclass(frozen=True)
class Tuning:
    encoder: str = "FacebookAI/roberta-base"
    epochs: int = 3
    learning_rate: float | None = None  # by default, higher for a narrower encoder
    frozen: float = 1 / 3  # the share of the layers, from the bottom, that are left as they are
    context: int = 8  # word pieces kept on either side of the mentions
    seed: int = 0


class _Network(nn.Module):
    def __init__(self, encoder: Any, outputs: int) -> None:
        super().__init__()
        width = encoder.config.hidden_size
        self.encoder = encoder
        self.head = nn.Sequential(
            nn.Dropout(0.1), nn.Linear(3 * width, width), nn.GELU(), nn.Dropout(0.1), nn.Linear(width, outputs)
        )

    def forward(self, batch: Sequence[Marked]) -> Tensor:
        device, length, pad = self.encoder.device, padded_length(batch[0]), self.encoder.config.pad_token_id or 0
        pieces = torch.tensor([one.pieces + [pad] * (length - len(one.pieces)) for one in batch], device=device)
        places = torch.arange(length, device=device)
        mask = places < torch.tensor([[len(one.pieces)] for one in batch], device=device)
        with mixed_precision(device, wanted=self.training):
            hidden = self.encoder(input_ids=pieces, attention_mask=mask).last_hidden_state
        pairs = [(at, *one.subject, *other) for at, one in enumerate(batch) for other in one.objects]
        table = torch.tensor(pairs, device=device)
        own: Tensor = hidden.float()[table[:, 0]]

        def mean(stretch: Tensor) -> Tensor:
            inside = (places >= stretch[:, :1]) & (places < stretch[:, 1:])
            return (own * inside[..., None]).sum(1) / inside.sum(1, keepdim=True)

        logits: Tensor = self.head(torch.cat([own[:, 0], mean(table[:, 1:3]), mean(table[:, 3:])], 1))
        return logits


@dataclass(frozen=True)
class BertClassifier:
    labels: tuple[str, ...]
    exclusive: bool
    packed: bool
    context: int
    network: _Network
    tokenizer: Tokenizer

    def scores(self, candidates: Sequence[Candidate]) -> Scores:
        scores = np.zeros((len(candidates), len(self.labels)), np.float32)
        for batch in batches(mark(candidates, self.tokenizer, context=self.context, packed=self.packed)):
            with torch.inference_mode():
                logits = self.network(batch)
            chances = logits.softmax(1)[:, 1:] if self.exclusive else logits.sigmoid()
            scores[[row for one in batch for row in one.rows]] = chances.cpu().numpy()
        return scores

    def stored(self) -> tuple[dict[str, Any], dict[str, bytes]]:
        files = {_WEIGHTS: save(self.network.state_dict()), TOKENIZER: self.tokenizer.to_str().encode()}
        config = self.network.encoder.config.to_diff_dict()
        settings = {name: getattr(self, name) for name in ("labels", "exclusive", "packed", "context")}
        return settings | {"encoder": config}, files

    @classmethod
    def load(cls, folder: Path, settings: dict[str, Any]) -> "BertClassifier":
        labels, exclusive, config = tuple(settings["labels"]), bool(settings["exclusive"]), settings["encoder"]
        if config["model_type"] not in _ARCHITECTURES:
            raise ValueError("Its encoder is of an unknown kind.")
        # Only sizes are taken from the card: other keys of a configuration can name code.
        sizes = {name: value for name, value in config.items() if isinstance(value, int | float)}
        encoder = AutoModel.from_config(
            AutoConfig.for_model(config["model_type"], hidden_act=str(config["hidden_act"]), **sizes),
            add_pooling_layer=False,
        )
        network = _Network(encoder, len(labels) + exclusive)
        network.load_state_dict(load_file(folder / _WEIGHTS))
        tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        packed, context = bool(settings["packed"]), int(settings["context"])
        return cls(labels, exclusive, packed, context, network.to(best_device()).eval(), tokenizer)


def fine_tune(examples: Sequence[Example], tuning: Tuning, on_step: OnStep, *, packed: bool = False) -> BertClassifier:
    torch.manual_seed(tuning.seed)
    targets, device = Targets.of(examples), best_device()
    exclusive = targets.exclusive
    encoder, tokenizer = load_pretrained(tuning.encoder, _ARCHITECTURES)
    network = _Network(encoder, len(targets.labels) + exclusive).to(device).train()
    layers = encoder.encoder.layer
    for module in (encoder.embeddings, *layers[: round(tuning.frozen * len(layers))]):
        module.requires_grad_(False).eval()
    rates = [tuning.learning_rate or (7e-5 if encoder.config.hidden_size > 512 else 2e-4), _HEAD_RATE]
    groups = [[weight for weight in own.parameters() if weight.requires_grad] for own in (encoder, network.head)]
    optimiser = torch.optim.AdamW(
        [{"params": own, "lr": rate} for own, rate in zip(groups, rates, strict=True)], fused=True
    )
    passes = mark([example.candidate for example in examples], tokenizer, context=tuning.context, packed=packed)
    shuffler = random.Random(tuning.seed)
    plan = [batch for _ in range(tuning.epochs) for batch in batches(passes, shuffler)]
    classes, holds, judged = (
        torch.from_numpy(array).to(device) for array in (targets.classes, targets.holds, targets.judged)
    )

    def loss_of(batch: Sequence[Marked]) -> Tensor:
        rows, logits = [row for one in batch for row in one.rows], network(batch)
        if exclusive:
            return cross_entropy(logits, classes[rows], reduction="sum") / _LOSS_SCALE
        losses = binary_cross_entropy_with_logits(logits, holds[rows].float(), reduction="none")
        return losses[judged[rows]].sum() / _LOSS_SCALE

    pace = partial(rise_and_fall, warm_up=_WARM_UP)
    descend(optimiser, plan, len(plan), loss_of, on_step, pace=pace, longest_gradient=5)
    return BertClassifier(targets.labels, exclusive, packed, tuning.context, network.eval(), tokenizer)
