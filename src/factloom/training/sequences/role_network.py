"""The role labeller's network: a sentence is encoded once, and a BiLSTM then tags it for each predicate."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from factloom.extractors.bilstm import BiLstm
from factloom.extractors.srl.inputs import STEPS, SYNTAX
from factloom.extractors.srl.labeller import READER, TAGGER
from factloom.training.export import quantised
from factloom.training.network import Encoder
from factloom.training.sequences.graphs import export_graph

_WIDTH, _SENSE_WIDTH = 128, 48
_VIEWS = 4  # of a word: as itself, as the head of a phrase, and as the predicate's term and factor


class SentenceReader(nn.Module):
    """Gives each word's views, its logit of being a predicate, and the vector that picks its roleset."""

    def __init__(self, encoder: Encoder, syntax_size: int, rolesets: int) -> None:
        super().__init__()
        width = encoder.pieces.embedding_dim
        self.encoder = encoder
        self.syntax = nn.Embedding(syntax_size, width)
        self.norm = nn.LayerNorm(width)
        self.views = nn.Linear(width, _VIEWS * _WIDTH)
        self.is_predicate = nn.Linear(width, 1)
        self.sense = nn.Linear(width, _SENSE_WIDTH)
        self.rolesets = nn.Linear(_SENSE_WIDTH, rolesets)
        nn.init.normal_(self.syntax.weight, std=0.1)

    def forward(self, pieces: Tensor, starts: Tensor, syntax: Tensor, mask: Tensor | None = None) -> tuple[Tensor, ...]:
        states = self.encoder(pieces, torch.zeros_like(pieces), mask)
        rows = starts + pieces.shape[1] * torch.arange(pieces.shape[0], device=pieces.device)[:, None]
        words = self.norm(functional.embedding(rows, states.flatten(0, 1)) + self.syntax(syntax).sum(2))
        return self.views(words), self.is_predicate(words)[..., 0], self.sense(words)


class RoleTagger(nn.Module):
    """Gives the logits of each word's tags, for each predicate."""

    def __init__(self, steps_size: int, tags: int) -> None:
        super().__init__()
        self.steps = nn.Embedding(steps_size, _WIDTH)
        self.norm = nn.LayerNorm(_WIDTH)
        self.lstm = BiLstm(_WIDTH, _WIDTH, layers=1, dropout=0.15)
        self.out = nn.Linear(2 * _WIDTH, tags)
        nn.init.normal_(self.steps.weight, std=0.3)

    def forward(
        self, views: Tensor, rows: Tensor, predicates: Tensor, branches: Tensor, steps: Tensor, mask: Tensor | None
    ) -> Tensor:
        """`rows` says in which of the sentences of `views` each predicate stands."""
        own, as_head, term, factor = views.flatten(0, 1).chunk(_VIEWS, -1)
        first = rows[:, None] * views.shape[1]
        at_predicate = first + predicates[:, None]
        words = functional.embedding(first + torch.arange(views.shape[1], device=views.device), own)
        words = words + functional.embedding(first + branches, as_head)
        words = words * (1 + functional.embedding(at_predicate, factor)) + functional.embedding(at_predicate, term)
        logits: Tensor = self.out(self.lstm(self.norm(words + self.steps(steps).sum(2)), mask))
        return logits


class RoleNetwork(nn.Module):
    def __init__(self, reader: SentenceReader, tagger: RoleTagger) -> None:
        super().__init__()
        self.reader, self.tagger = reader, tagger

    def graphs(self) -> dict[str, bytes]:
        """The two graphs that `Labeller` runs, by their files' names."""
        words, count = 7, 3

        def zeros(*shape: int) -> Tensor:
            return torch.zeros(shape, dtype=torch.long)

        read = {"pieces": (zeros(11), 1), "starts": (zeros(words), 1), "syntax": (zeros(words, SYNTAX), 1)}
        tagged = {
            "views": (torch.zeros(words, _VIEWS * _WIDTH), 1),
            "predicates": (zeros(count), 1),
            "branches": (zeros(count, words), 2),
            "steps": (zeros(count, words, STEPS), 2),
        }
        return {
            READER: export_graph(_ReadOne(quantised(self.reader)), read, ["views", "chances", "senses"]),
            TAGGER: export_graph(_TagOne(self.tagger), tagged, ["scores"]),
        }


class _ReadOne(nn.Module):
    def __init__(self, reader: SentenceReader) -> None:
        super().__init__()
        self.reader = reader

    def forward(self, pieces: Tensor, starts: Tensor, syntax: Tensor) -> tuple[Tensor, ...]:
        views, marks, senses = self.reader(pieces[None], starts[None], syntax[None])
        return views[0], marks[0].sigmoid(), self.reader.rolesets(senses[0])


class _TagOne(nn.Module):
    def __init__(self, tagger: RoleTagger) -> None:
        super().__init__()
        self.tagger = tagger

    def forward(self, views: Tensor, predicates: Tensor, branches: Tensor, steps: Tensor) -> Tensor:
        return functional.log_softmax(self.tagger(views[None], predicates * 0, predicates, branches, steps, None), -1)
