"""Train the role labeller on sentences annotated as in PropBank."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from factloom.extractors.bio import Scheme
from factloom.extractors.folders import TOKENIZER, write_model
from factloom.extractors.sessions import Integers
from factloom.extractors.srl.inputs import MOST_PIECES, InputBuilder, Paths, Tree, Words
from factloom.extractors.srl.labeller import ENGINE, Tables
from factloom.training.sequences.annotations import Sentence, parsed
from factloom.training.sequences.fitting import IGNORED, Plan, fit, padded
from factloom.training.sequences.role_network import RoleNetwork, RoleTagger, SentenceReader
from factloom.training.sequences.vocabulary import MASK, symbols, trimmed
from factloom.training.steps import OnStep, rounded

_LAYERS, _PIECES = 4, 8_000  # what is kept of the encoder
_RARE_LABEL = 2_000  # a label of fewer than one role in so many is not learned
_ENCODER_RATE, _HEAD_RATE = 3e-4, 3e-3
_MASKED_PIECES = 0.05
_BATCH_PIECES, _LOSS_SCALE = 512, 500


@dataclass(frozen=True)
class _Example:
    words: Words
    paths: Paths
    tags: list[Integers]
    rolesets: list[tuple[int, list[int]]]  # per predicate: its own, and all that its lemma has


def train(sentences: Sequence[Sentence], folder: Path, encoder_name: str, plan: Plan, on_step: OnStep) -> None:
    """Write a model for `factloom roles` and for the engines `srl` and `openie5`."""
    trees = parsed(sentences)
    torch.manual_seed(plan.seed)
    encoder, tokenizer = trimmed(encoder_name, trees, _PIECES)
    encoder.blocks = encoder.blocks[:_LAYERS]
    encoder.positions.weight = nn.Parameter(encoder.positions.weight[: rounded(MOST_PIECES)].detach().clone(), False)
    tables = _tables(sentences, trees)
    builder, scheme = InputBuilder(tokenizer, tables.symbols), Scheme(tables.labels)
    numbers = {name: number for number, name in enumerate(tables.contested)}
    choices = {lemma: [numbers.get(name, 0) for name in own] for lemma, own in tables.rolesets.items()}
    examples = [
        _Example(
            builder.words(tree),
            builder.paths(tree, [frame.predicate for frame in sentence.frames]),
            [scheme.encode(frame.stretches, len(tree.words)) for frame in sentence.frames],
            [(numbers.get(frame.roleset, 0), choices[tree.lemmas[frame.predicate]]) for frame in sentence.frames],
        )
        for sentence, tree in zip(sentences, trees, strict=True)
    ]
    reader = SentenceReader(encoder, builder.syntax_size, max(len(numbers), 1))
    network = RoleNetwork(reader, RoleTagger(builder.steps_size, scheme.size))
    pretrained = [own for own in encoder.parameters() if own.requires_grad]
    new = [own for name, own in network.named_parameters() if not name.startswith("reader.encoder.")]
    mask_piece = tokenizer.token_to_id(MASK) or 0
    fit(
        [(pretrained, _ENCODER_RATE), (new, _HEAD_RATE)],
        lambda batch: _loss(network, [examples[at] for at in batch], mask_piece),
        [len(example.words.pieces) for example in examples],
        _BATCH_PIECES,
        plan,
        on_step,
    )
    write_model(folder, ENGINE, asdict(tables), {**network.graphs(), TOKENIZER: tokenizer.to_str().encode()})


def _tables(sentences: Sequence[Sentence], trees: Sequence[Tree]) -> Tables:
    counts: Counter[str] = Counter()
    senses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for sentence, tree in zip(sentences, trees, strict=True):
        for frame in sentence.frames:
            counts.update(stretch.label for stretch in frame.stretches)
            senses[tree.lemmas[frame.predicate]][frame.roleset] += 1
    return Tables(
        labels=sorted(label for label, count in counts.items() if count * _RARE_LABEL >= counts.total()),
        symbols=symbols(trees),
        rolesets={lemma: [name for name, _ in own.most_common()] for lemma, own in sorted(senses.items())},
        contested=sorted({name for own in senses.values() if len(own) > 1 for name in own}),
    )


def _loss(network: RoleNetwork, batch: Sequence[_Example], mask_piece: int) -> Tensor:
    pieces = padded([own.words.pieces for own in batch], -1)
    starts = padded([own.words.starts for own in batch])
    shown = pieces.clamp_min(0).masked_fill(torch.rand(pieces.shape) < _MASKED_PIECES, mask_piece)
    views, marks, senses = network.reader(shown, starts, padded([own.words.syntax for own in batch]), pieces >= 0)
    rows = torch.tensor([row for row, own in enumerate(batch) for _ in own.tags], dtype=torch.long)
    predicates = torch.from_numpy(np.concatenate([own.paths.predicates for own in batch]))
    marked = torch.zeros(marks.shape).index_put((rows, predicates), torch.tensor(1.0))
    loss = binary_cross_entropy_with_logits(marks.float(), marked, reduction="none")[starts > 0].sum()
    if not len(rows):
        return loss / _LOSS_SCALE

    offered = torch.full((len(rows), network.reader.rolesets.out_features), -1e4)
    rolesets = [pair for own in batch for pair in own.rolesets]
    for row, (_, choices) in zip(offered.numpy(), rolesets, strict=True):
        row[choices] = 0
    with torch.autocast("cpu", enabled=False):
        logits = network.reader.rolesets(senses[rows, predicates].float()) + offered
    loss += cross_entropy(logits, torch.tensor([right for right, _ in rolesets]), reduction="sum")

    again = torch.arange(rounded(len(rows), 8)) % len(rows)  # a few predicates count twice, so that shapes repeat
    branches = padded([row for own in batch for row in own.paths.branches])
    steps = padded([row for own in batch for row in own.paths.steps])
    tags = padded([row for own in batch for row in own.tags], IGNORED)
    inputs = (own[again] for own in (rows, predicates, branches, steps, tags != IGNORED))
    logits = network.tagger(views[:, : tags.shape[1]], *inputs)
    loss += cross_entropy(logits.flatten(0, 1).float(), tags[again].flatten(), reduction="sum")
    return loss / _LOSS_SCALE
