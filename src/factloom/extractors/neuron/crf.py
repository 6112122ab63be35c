"""BiLSTM-CRF (Huang, Xu and Yu, 2015), the paper's tagging baseline: one tag for each word of the pair.

A part opens with its own tag and may skip words, as factloom's labels do. A tagging is a tuple only if each part opens
once. The virtual words are read before the question, so that they can be tagged too.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from factloom.extractors.bilstm import BiLstm
from factloom.extractors.neuron.grammar import END, TAGS, VIRTUAL, Hypothesis, Triple
from factloom.extractors.neuron.inputs import Batch, Source, Vocabulary
from factloom.extractors.neuron.network import Shape
from factloom.extractors.neuron.views import View

_TAGS = 7  # 0 is outside; part n opens with 2n + 1 and goes on with 2n + 2


class BiLstmCrf(nn.Module):
    def __init__(self, shape: Shape, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.shape = shape
        self.embeddings = nn.ModuleList([nn.Embedding(len(vocabulary.words), shape.width)])
        self.encoder = BiLstm(shape.width, shape.hidden // 2, shape.layers, shape.dropout)
        self.emission = nn.Linear(shape.hidden, _TAGS)
        self.transitions = nn.Parameter(torch.zeros(_TAGS, _TAGS))  # [from, to]; a row starts from outside

    def emissions(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The tags' scores [pair, word, tag], and which words are no padding."""
        words = batch.read[0]
        vectors = functional.dropout(self.embeddings[0](words), self.shape.dropout, self.training)
        return self.emission(self.encoder(vectors, words != 0)).float(), words != 0

    def log_p(self, emissions: Tensor, real: Tensor, tags: Tensor) -> Tensor:
        """Of each row's tagging, by the forward algorithm."""
        moves = self.transitions[functional.pad(tags[:, :-1], (1, 0)), tags]
        own = ((emissions.gather(2, tags[:, :, None]).squeeze(2) + moves) * real).sum(1)
        every = self.transitions[0] + emissions[:, 0]
        for scores, counted in zip(emissions.unbind(1)[1:], real.unbind(1)[1:], strict=True):
            every = torch.where(counted[:, None], (every[:, :, None] + self.transitions).logsumexp(1) + scores, every)
        return own - every.logsumexp(1)

    def viterbi(self, emissions: Tensor, real: Tensor) -> Tensor:
        best, origins = self.transitions[0] + emissions[:, 0], []
        for scores, counted in zip(emissions.unbind(1)[1:], real.unbind(1)[1:], strict=True):
            reached, origin = (best[:, :, None] + self.transitions).max(1)
            best = torch.where(counted[:, None], reached + scores, best)
            origins.append(torch.where(counted[:, None], origin, torch.arange(_TAGS)))
        tags = [best.argmax(1, keepdim=True)]
        for origin in reversed(origins):
            tags.append(origin.gather(1, tags[-1]))
        return torch.cat(tags[::-1], 1)

    @torch.inference_mode()
    def tuples(self, views: Sequence[View], sources: Sequence[Source]) -> list[list[Hypothesis]]:
        """Each view's best tagging, written out as the decoder would write it."""
        emissions, real = self.emissions(Batch.of(sources))
        tags = self.viterbi(emissions, real)
        found = zip(views, tags.tolist(), self.log_p(emissions, real, tags).tolist(), strict=True)
        return [[Hypothesis(_tokens(view, own), min(log_p, 0.0))] for view, own, log_p in found]


def tags_of(view: View, triple: Triple) -> list[int]:
    tags = {at: 2 * n + 1 + (at > min(part)) for n, part in enumerate(view.place(triple)) for at in part}
    return [tags.get(at, 0) for at in _positions(view)]


def _positions(view: View) -> list[int]:
    """Of the words as they are read, with -1 for the mark at each side's end."""
    return [*range(len(VIRTUAL)), *view.question, -1, *view.answer, -1]


def _tokens(view: View, tags: list[int]) -> tuple[str, ...]:
    parts: list[list[str]] = [[], [], []]
    for at, tag in zip(_positions(view), tags, strict=False):
        if tag and at >= 0:
            word = VIRTUAL[at] if at < len(VIRTUAL) else view.reading.lower[at]
            part = (tag - 1) // 2
            parts[part] += [TAGS[2 * part]] * (tag % 2) + [word] * (word not in view.withheld)
    return (*(token for part, closing in zip(parts, TAGS[1::2], strict=True) for token in (*part, closing)), END)
