"""The tagger's network: a BERT encoder, a head that marks anchors, and a small tagger that runs once per anchor."""

from dataclasses import dataclass, replace
from typing import NamedTuple, cast

import torch
from torch import Tensor, nn
from torch.nn import functional

from factloom.extractors.tagger.inputs import TRAITS
from factloom.extractors.tagger.reading import FIRST_WORD
from factloom.extractors.tagger.tuples import ANCHOR_KINDS, TAGS

_REACH = 40  # words further from the anchor than this share one distance
_SENTENCE_REACH = 3


@dataclass(frozen=True)
class Shape:
    vocabulary: int
    positions: int
    width: int
    head_width: int
    heads: list[int]  # per layer
    neurons: list[int]  # per layer
    tagger_width: int = 128
    tagger_layers: int = 2
    styles: int = 1  # each has its own kinds of anchor, so that one pass of the encoder trains them all


class Encoded(NamedTuple):
    words: Tensor  # [pair, word, width]
    anchors: Tensor  # [pair, word, kind], logits


class Tagged(NamedTuple):
    tags: Tensor  # [anchor, word, tag], logits
    breaks: Tensor  # [anchor, word], logits: the word's tag differs from that of the word before
    flags: Tensor  # [anchor, (negated, hedged)], logits


class Attention(nn.Module):
    def __init__(self, head_width: int) -> None:
        super().__init__()
        self.head_width = head_width

    def forward(self, projected: Tensor, mask: Tensor | None) -> Tensor:
        query, key, value = projected.unflatten(-1, (3, -1, self.head_width)).permute(2, 0, 3, 1, 4)
        # Written out, because the backward pass of torch's fused attention is several times slower on a CPU.
        scores: Tensor = (query * self.head_width**-0.5) @ key.transpose(-1, -2)
        if mask is not None:
            scores = scores + (~mask[:, None, None, :] * -1e4).to(scores.dtype)
        return torch.matmul(scores.softmax(-1), value).transpose(1, 2).flatten(2)


class Block(nn.Module):
    """One transformer layer, as in BERT."""

    def __init__(self, width: int, head_width: int, heads: int, neurons: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, 3 * heads * head_width)
        self.attend = Attention(head_width)
        self.mix = nn.Linear(heads * head_width, width)
        self.mix_norm = nn.LayerNorm(width, eps=1e-12)
        self.widen = nn.Linear(width, neurons)
        self.narrow = nn.Linear(neurons, width)
        self.narrow_norm = nn.LayerNorm(width, eps=1e-12)

    def forward(self, states: Tensor, mask: Tensor | None) -> Tensor:
        states = self.mix_norm(states + self._thin(self.mix(self.attend(self.project(states), mask))))
        update = self._thin(self.narrow(functional.gelu(self.widen(states))))
        return cast(Tensor, self.narrow_norm(states + update))

    def _thin(self, update: Tensor) -> Tensor:
        """Dropout with one mask for all of a pair's words: drawing one per word is slow on a CPU."""
        return update * functional.dropout(torch.ones_like(update[:, :1]), 0.1) if self.training else update


class Encoder(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.pieces = nn.Embedding(shape.vocabulary, shape.width).requires_grad_(False)
        self.positions = nn.Embedding(shape.positions, shape.width)
        self.traits = nn.Parameter(torch.zeros(TRAITS, shape.width))
        self.norm = nn.LayerNorm(shape.width, eps=1e-12)
        self.blocks = nn.ModuleList(
            Block(shape.width, shape.head_width, *sizes) for sizes in zip(shape.heads, shape.neurons, strict=True)
        )

    def forward(self, pieces: Tensor, traits: Tensor, mask: Tensor | None) -> Tensor:
        bits = traits[..., None] // 2 ** torch.arange(TRAITS, device=traits.device) % 2
        places = self.positions(torch.arange(pieces.shape[1], device=pieces.device))
        states: Tensor = self.norm(self.pieces(pieces) + places + bits.float() @ self.traits)
        for block in self.blocks:
            states = block(states, mask)
        return states


class Network(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape, width = shape, shape.tagger_width
        self.encoder = Encoder(shape)
        self.virtual = nn.Embedding(FIRST_WORD + 1, shape.width, padding_idx=FIRST_WORD)
        self.norm = nn.LayerNorm(shape.width)
        self.anchor_hidden = nn.Linear(shape.width, 2 * width)
        self.anchor_out = nn.Linear(2 * width, shape.styles * len(ANCHOR_KINDS))
        nn.init.constant_(self.anchor_out.bias, -4.0)  # few words are anchors
        self.as_word = nn.Linear(shape.width, 2 * width)
        self.as_anchor = nn.Linear(shape.width, 2 * width)
        self.kind = nn.Embedding(shape.styles * len(ANCHOR_KINDS), width)
        self.distance = nn.Embedding(2 * _REACH + 1, width)
        self.sentence_distance = nn.Embedding(2 * _SENTENCE_REACH + 1, width)
        for table in (self.kind, self.distance, self.sentence_distance):
            nn.init.normal_(table.weight, std=0.3)
        with torch.no_grad():  # start with near distances alike, and the two directions apart
            offsets = torch.arange(-_REACH, _REACH + 1.0)[:, None]
            waves = offsets.sign() * offsets.abs().log1p() * 1.5 * torch.randn(width) + 6.3 * torch.rand(width)
            self.distance.weight.copy_(0.6 * waves.sin())
        self.tagger_norm = nn.LayerNorm(width)
        self.tagger = nn.ModuleList(Block(width, width // 4, 4, 3 * width) for _ in range(shape.tagger_layers))
        self.tag_out = nn.Linear(width, TAGS)
        self.break_out = nn.Linear(width, 1)
        self.flag_out = nn.Linear(width, 2)

    def with_styles(self, styles: int) -> "Network":
        """A copy of a network of one style, in which every style starts out as that one."""
        weights = self.state_dict()
        for name in ("anchor_out.weight", "anchor_out.bias", "kind.weight"):
            weights[name] = torch.cat([weights[name]] * styles)
        grown = Network(replace(self.shape, styles=styles))
        weights["kind.weight"] += grown.kind.weight.detach()  # or the tagger could not tell them apart
        grown.load_state_dict(weights)
        return grown

    def encode(self, pieces: Tensor, traits: Tensor, starts: Tensor, mask: Tensor | None = None) -> Encoded:
        states = self.encoder(pieces, traits, mask)
        rows = starts + pieces.shape[1] * torch.arange(pieces.shape[0], device=pieces.device)[:, None]
        virtual = self.virtual(torch.arange(starts.shape[1], device=starts.device).clamp(max=FIRST_WORD))
        words = self.norm(functional.embedding(rows, states.flatten(0, 1)) + 0.3 * virtual)
        return Encoded(words, self.anchor_out(functional.gelu(self.anchor_hidden(words))))

    def tag(self, words: Tensor, sentences: Tensor, anchors: Tensor, mask: Tensor | None = None) -> Tagged:
        """Tag the words for each of `anchors`, whose rows are (pair, word, kind)."""
        pair, word, kind = anchors.unbind(1)
        word_term, word_factor = (half.index_select(0, pair) for half in self.as_word(words).chunk(2, -1))
        anchor_term, anchor_factor = self.as_anchor(words[pair, word])[:, None].chunk(2, -1)
        apart = torch.arange(words.shape[1], device=words.device) - word[:, None]
        sentences_apart = sentences.index_select(0, pair) - sentences[pair, word][:, None]
        states = self.tagger_norm(
            word_term
            + word_factor * anchor_factor
            + (anchor_term + self.kind(kind)[:, None])
            + self.distance(apart.clamp(-_REACH, _REACH) + _REACH)
            + self.sentence_distance(sentences_apart.clamp(-_SENTENCE_REACH, _SENTENCE_REACH) + _SENTENCE_REACH)
        )
        for block in self.tagger:
            states = block(states, None if mask is None else mask[pair])
        at_anchor = states[torch.arange(states.shape[0], device=words.device), word]
        return Tagged(self.tag_out(states), self.break_out(states)[..., 0], self.flag_out(at_anchor))
