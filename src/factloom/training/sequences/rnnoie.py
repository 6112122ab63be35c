"""Train RnnOIE's tagger on sentences with their tuples."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from factloom.extractors.bilstm import BiLstm
from factloom.extractors.bio import Scheme
from factloom.extractors.folders import GRAPH, TOKENIZER, write_model
from factloom.extractors.rnnoie import ENGINE, Tables
from factloom.extractors.sessions import Integers
from factloom.extractors.srl.inputs import STEPS, SYNTAX, InputBuilder
from factloom.training.sequences.annotations import Sentence, parsed
from factloom.training.sequences.fitting import IGNORED, Plan, fit, padded
from factloom.training.sequences.graphs import export_graph
from factloom.training.sequences.vocabulary import symbols, trimmed
from factloom.training.steps import OnStep

_PIECES, _VECTOR_WIDTH, _WIDTH, _LAYERS = 16_000, 64, 96, 2
_LEVELS = 32  # of int8 in a standard deviation
_RATE, _DROPOUT, _BATCH_WORDS = 4e-3, 0.25, 768


class _Example(NamedTuple):
    words: Integers
    syntax: Integers
    steps: Integers
    tags: Integers
    predicate: int


class _Tagger(nn.Module):
    def __init__(self, vectors: Tensor, builder: InputBuilder, tags: int) -> None:
        super().__init__()
        self.vectors = nn.Buffer((vectors * _LEVELS).round().clamp(-127, 127).to(torch.int8))
        self.word = nn.Linear(vectors.shape[1], _WIDTH)
        self.syntax, self.steps = nn.Embedding(builder.syntax_size, _WIDTH), nn.Embedding(builder.steps_size, _WIDTH)
        self.as_predicate = nn.Linear(_WIDTH, _WIDTH)
        self.lstm = BiLstm(_WIDTH, _WIDTH, _LAYERS, _DROPOUT)
        self.out = nn.Linear(2 * _WIDTH, tags)
        for table in (self.syntax, self.steps):
            nn.init.normal_(table.weight, std=0.2)

    def forward(
        self, words: Tensor, syntax: Tensor, steps: Tensor, predicates: Tensor, mask: Tensor | None = None
    ) -> Tensor:
        states = self.word(functional.embedding(words, self.vectors) / _LEVELS) + self.syntax(syntax).sum(2)
        predicate = self.as_predicate(states[torch.arange(states.shape[0]), predicates])
        states = functional.dropout(states + predicate[:, None], _DROPOUT, self.training) + self.steps(steps).sum(2)
        return functional.log_softmax(self.out(self.lstm(states, mask)).float(), -1)


def train(sentences: Sequence[Sentence], folder: Path, encoder_name: str, plan: Plan, on_step: OnStep) -> None:
    """Write a model for `--engine rnnoie --model`. Of the encoder, only its word vectors are used."""
    torch.manual_seed(plan.seed)
    trees = parsed(sentences)
    encoder, tokenizer = trimmed(encoder_name, trees, _PIECES)
    labels = {stretch.label for sentence in sentences for frame in sentence.frames for stretch in frame.stretches}
    tables = Tables(sorted(labels), symbols(trees))
    builder, scheme = InputBuilder(tokenizer, tables.symbols), Scheme(tables.labels)
    examples = []
    for sentence, tree in zip(sentences, trees, strict=True):
        pieces, starts, syntax = builder.words(tree)
        paths = builder.paths(tree, [frame.predicate for frame in sentence.frames])
        examples += [
            _Example(pieces[starts], syntax, steps, scheme.encode(frame.stretches, len(starts)), frame.predicate)
            for frame, steps in zip(sentence.frames, paths.steps, strict=True)
        ]
    network = _Tagger(_narrowed(encoder.pieces.weight), builder, scheme.size)

    def loss(batch: list[int]) -> Tensor:
        *inputs, tags, predicates = zip(*(examples[at] for at in batch), strict=True)
        wanted = padded(tags, IGNORED)
        scores = network(*map(padded, inputs), torch.tensor(predicates), wanted != IGNORED)
        return functional.nll_loss(scores.flatten(0, 1), wanted.flatten())

    lengths = [len(example.words) for example in examples]
    fit([(list(network.parameters()), _RATE)], loss, lengths, _BATCH_WORDS, plan, on_step)
    shapes = {"words": (3, 7), "syntax": (3, 7, SYNTAX), "steps": (3, 7, STEPS), "predicates": (3,)}
    sample = {name: (torch.zeros(shape, dtype=torch.long), len(shape[:2])) for name, shape in shapes.items()}
    files = {GRAPH: export_graph(network, sample, ["scores"]), TOKENIZER: tokenizer.to_str().encode()}
    write_model(folder, ENGINE, asdict(tables), files)


def _narrowed(vectors: Tensor) -> Tensor:
    """The vectors' principal components."""
    centred = vectors.detach() - vectors.detach().mean(0)
    components: Tensor = centred @ torch.linalg.eigh(centred.T @ centred).eigenvectors[:, -_VECTOR_WIDTH:]
    return components / components.std()
