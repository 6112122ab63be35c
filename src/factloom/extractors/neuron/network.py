"""The encoders, the combiner and the decoder of the paper's section 3.1. With one encoder it is NeuralOpenIE.

The paper does not say how it writes a word outside its vocabulary. Here, as in CopyNet (Gu et al., 2016), the places of
the pair share one softmax with the vocabulary, and the decoder is fed the state of the word that it last copied. The
paper calls its decoder bidirectional, which one that writes from left to right cannot be.
"""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from factloom.extractors.bilstm import BiLstm
from factloom.extractors.neuron.grammar import END, START, SYMBOLS, UNKNOWN
from factloom.extractors.neuron.inputs import NOT_COPIED, Batch, Vocabulary

_TINY = 1e-30  # keeps a word that may be written above the masked ones, whatever the weights


@dataclass(frozen=True)
class Shape:
    width: int  # of a word's vector
    hidden: int  # of the decoder's state, and of both directions of an encoder's together
    layers: int
    dropout: float
    additive: bool  # attention as Bahdanau et al. have it, else Luong et al.'s cheaper product


class Memory(NamedTuple):
    """What the encoders make of a batch. Their words stand side by side."""

    states: Tensor  # [pair, word, hidden]
    keys: Tensor
    unseen: Tensor  # [pair, encoder, word]: whether the word is padding, or another encoder's
    copies: Tensor  # [pair, word]
    summary: Tensor  # [pair, layer, hidden]: the combiner's output

    def rows(self, chosen: Tensor) -> "Memory":
        return Memory(*(own.index_select(0, chosen) for own in self))


State = list[tuple[Tensor, Tensor]]  # each layer's output and cell: [pair * hypothesis, hidden]


class EncoderDecoder(nn.Module):
    def __init__(self, shape: Shape, vocabulary: Vocabulary, encoders: int) -> None:
        super().__init__()
        self.shape, self.written = shape, vocabulary.written
        width, hidden, both = shape.width, shape.hidden, encoders * shape.hidden
        self.embeddings = nn.ModuleList(nn.Embedding(len(vocabulary.words), width) for _ in range(encoders))
        self.encoders = nn.ModuleList(BiLstm(width, hidden // 2, shape.layers, shape.dropout) for _ in range(encoders))
        self.combiner = nn.Linear(both, shape.layers * hidden)
        self.token_embedding = nn.Embedding(self.written, width)
        self.query = nn.Linear(hidden, both)
        self.key = nn.Linear(hidden, hidden, bias=False) if shape.additive else nn.Identity()
        self.energy = nn.Linear(hidden, 1, bias=False) if shape.additive else None
        # The paper's W_s, in two halves: in training the first is applied to every step at once.
        self.from_token, self.from_contexts = nn.Linear(width + hidden, hidden), nn.Linear(both, hidden, bias=False)
        self.decoder = nn.ModuleList(nn.LSTMCell(hidden, hidden) for _ in range(shape.layers))
        self.generator = nn.Linear(hidden + both, self.written)
        self.pointer = nn.Linear(hidden + both, hidden)
        self.denial = nn.Linear(hidden + both, 1)

    def encode(self, batch: Batch) -> Memory:
        states, lasts, owners = [], [], []
        half = self.shape.hidden // 2
        for side, (words, embedding, encoder) in enumerate(
            zip(batch.read, self.embeddings, self.encoders, strict=True)
        ):
            real = words != 0
            own = encoder(self._dropped(embedding(words)), real)
            states.append(own)
            lasts += [own[torch.arange(len(own)), real.sum(1) - 1, :half], own[:, 0, half:]]
            owners.append(torch.where(real, side, -1))
        every = torch.cat(states, 1)
        unseen = torch.cat(owners, 1)[:, None] != torch.arange(len(states))[:, None]
        summary = torch.tanh(self.combiner(torch.cat(lasts, 1))).unflatten(1, (self.shape.layers, -1))
        return Memory(every, self.key(every), unseen, batch.copies, summary)

    def start(self, memory: Memory, hypotheses: int = 1) -> State:
        return [(own, torch.zeros_like(own)) for own in memory.summary.repeat_interleave(hypotheses, 0).unbind(1)]

    def feed(self, memory: Memory, tokens: Tensor) -> Tensor:
        """The decoder's input for tokens [pair, any]."""
        places = (tokens[:, :, None] == memory.copies[:, None]).to(memory.states.dtype)
        copied = (places / places.sum(2, keepdim=True).clamp(min=1)) @ memory.states
        known = self.token_embedding(torch.where(tokens < self.written, tokens, SYMBOLS.index(UNKNOWN)))
        return self.from_token(torch.cat([self._dropped(known), copied], 2))  # type: ignore[no-any-return]

    def step(self, memory: Memory, state: State, fed: Tensor) -> tuple[Tensor, State]:
        """From inputs [pair, hypothesis, hidden] to the new state joined with the contexts, and the state itself."""
        pairs, hypotheses, hidden = fed.shape
        queries = self.query(state[-1][0]).view(pairs, -1, hidden)
        if self.energy:
            energies = self.energy(torch.tanh(queries[:, :, None] + memory.keys[:, None]))
        else:
            energies = (memory.keys @ queries.mT).mT  # so that gradients are summed in the keys' layout
        energies = energies.reshape(pairs, hypotheses, *memory.unseen.shape[1:])
        attention = energies.masked_fill(memory.unseen[:, None], -torch.inf).softmax(3)
        contexts = (attention.flatten(1, 2) @ memory.states).view(pairs * hypotheses, -1)
        below = fed.flatten(0, 1) + self.from_contexts(contexts)
        after: State = []
        for cell, own in zip(self.decoder, state, strict=True):
            after.append(cell(self._dropped(below) if after else below, own))
            below = after[-1][0]
        return torch.cat([below, contexts], 1).view(pairs, hypotheses, -1), after

    def logits(self, memory: Memory, outputs: Tensor) -> Tensor:
        """[pair, any, token], with no mask. A word's weight is that of writing it plus that of each of its places."""
        scores = self._scores(memory, outputs)
        weights = (scores - scores.amax(2, keepdim=True)).exp()
        written, copied = weights.split([self.written, memory.copies.shape[1]], 2)
        targets = memory.copies.clamp(min=0)[:, None].expand_as(copied)
        merged = functional.pad(written, (0, copied.shape[2])).scatter_add(2, targets, copied)
        return merged.clamp(min=_TINY).log()

    def loss(self, memory: Memory, targets: Tensor, denied: Tensor) -> Tensor:
        """Each row's negative log likelihood, of its tokens [row, step] and of its polarity."""
        previous = functional.pad(targets[:, :-1], (1, 0), value=SYMBOLS.index(START))
        state, steps = self.start(memory), []
        for fed in self.feed(memory, previous).split(1, 1):
            output, state = self.step(memory, state, fed)
            steps.append(output)
        outputs = self._dropped(torch.cat(steps, 1))
        chances = self._scores(memory, outputs).softmax(2)
        written = chances.gather(2, targets[:, :, None]).squeeze(2) * (targets < self.written)
        copied = (chances[:, :, self.written :] * (targets[:, :, None] == memory.copies[:, None])).sum(2)
        wording = -((written + copied + _TINY).log() * (targets != 0)).sum(1)
        denial = self.denial(outputs[targets == SYMBOLS.index(END)]).squeeze(1).float()
        return wording + functional.binary_cross_entropy_with_logits(denial, denied, reduction="none")

    def _scores(self, memory: Memory, outputs: Tensor) -> Tensor:
        places = (memory.states @ self.pointer(outputs).mT).mT
        places = places.masked_fill(memory.copies[:, None] == NOT_COPIED, -torch.inf)
        return torch.cat([self.generator(outputs), places], 2).float()

    def _dropped(self, values: Tensor) -> Tensor:
        """Dropout with one mask for all of a row's steps: drawing numbers is slow on a CPU."""
        if not self.training:
            return values
        return values * functional.dropout(
            torch.ones_like(values[:, :1] if values.dim() > 2 else values), self.shape.dropout
        )
