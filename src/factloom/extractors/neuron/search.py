"""Beam search under the paper's hard constraints (section 3.2), for a batch of pairs at once.

The paper multiplies the logits by its masks, which would leave a masked token the weight of a logit of 0. Here a mask
sets logits to minus infinity. The automaton also closes a tuple before it runs out of tokens.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from factloom.errors import InputError
from factloom.extractors.neuron import grammar
from factloom.extractors.neuron.grammar import END, MOVES, START, SYMBOLS, UNWRITTEN, WORD, Hypothesis
from factloom.extractors.neuron.inputs import Batch, Source, Vocabulary
from factloom.extractors.neuron.network import EncoderDecoder, Memory

WIDEST = 500
_END = SYMBOLS.index(END)
_STATES = list(MOVES)
_NEVER = 1 << 30
# By state and kind of token: the next state, and the tokens needed from there.
_NEXT = torch.tensor([[_STATES.index(own.get(kind, "start")) for kind in (*SYMBOLS, WORD)] for own in MOVES.values()])
_NEEDED = torch.tensor(
    [
        [grammar.steps_to_end(own[kind]) if kind in own else _NEVER for kind in (*SYMBOLS, WORD)]
        for own in MOVES.values()
    ]
)


@dataclass(frozen=True, kw_only=True)
class Search:
    beam: int = 10  # hypotheses kept at each step, and returned
    vocabulary_mask: bool = True  # only the pair's own words
    tag_mask: bool = True  # only a tuple's grammar
    longest: int = grammar.LONGEST

    def __post_init__(self) -> None:
        if not 1 <= self.beam <= WIDEST:
            raise InputError(f"The beam must hold from 1 to {WIDEST} hypotheses, not {self.beam}.")


@torch.inference_mode()
def beam_search(
    network: EncoderDecoder, vocabulary: Vocabulary, sources: Sequence[Source], search: Search
) -> list[list[Hypothesis]]:
    """Each source's likeliest finished sequences, the best first."""
    memory = network.encode(Batch.of(sources))
    allowed = _allowed(memory, vocabulary.written, search.vocabulary_mask)
    kinds = torch.arange(allowed.shape[1]).clamp(max=len(SYMBOLS))
    finished: list[list[Hypothesis]] = [[] for _ in sources]
    pairs = torch.arange(len(sources))  # those still searched
    written = torch.full((len(sources), 1, 1), SYMBOLS.index(START))  # [pair, hypothesis, step]
    places = torch.zeros_like(written[:, :, 0])  # in the automaton
    scores, state = torch.zeros(places.shape), network.start(memory)
    for left in reversed(range(search.longest)):
        outputs, state = network.step(memory, state, network.feed(memory, written[:, :, -1]))
        legal = allowed[:, None] & (left >= _NEEDED)[:, kinds][places] if search.tag_mask else allowed[:, None]
        chances = network.logits(memory, outputs).masked_fill(~legal, -torch.inf).log_softmax(2)
        totals = (scores[:, :, None] + chances.masked_fill(~legal, -torch.inf)).flatten(1)  # no legal token gave NaN
        scores, best = totals.topk(min(search.beam, totals.shape[1]))
        rows, parents, tokens = torch.arange(len(pairs))[:, None], best // len(kinds), best % len(kinds)
        written = torch.cat([written[rows, parents], tokens[:, :, None]], 2)
        places = _NEXT[places[rows, parents], kinds[tokens]]

        ended = (tokens == _END) & scores.isfinite()
        denials = network.denial(outputs[rows, parents][ended]).sigmoid().flatten()
        found = (pairs[ended.nonzero()[:, 0]], written[ended][:, 1:], scores[ended], denials)
        for pair, sequence, score, denial in zip(*(own.tolist() for own in found), strict=True):
            finished[pair].append(Hypothesis(sources[pair].words(sequence, vocabulary), score, denial))
        scores = scores.masked_fill(ended, -torch.inf)

        # Scores only fall, so a pair is done when no live hypothesis can enter its list.
        bars = torch.tensor([_bar(finished[pair], search.beam) for pair in pairs.tolist()])
        live = (scores.amax(1) > bars).nonzero().flatten()
        if not len(live):
            break
        origins = (rows * outputs.shape[1] + parents)[live].flatten()
        state = [(output[origins], cell[origins]) for output, cell in state]
        if len(live) < len(pairs):
            pairs, written, places, scores, allowed = (own[live] for own in (pairs, written, places, scores, allowed))
            memory = memory.rows(live)
    return finished


def _allowed(memory: Memory, written: int, vocabulary_mask: bool) -> Tensor:
    """[pair, token]: the symbols and the pair's words, and without the mask the whole vocabulary."""
    allowed = torch.zeros(len(memory.copies), written + memory.copies.shape[1], dtype=torch.bool)
    allowed[:, : len(SYMBOLS) if vocabulary_mask else written] = True
    allowed.scatter_(1, memory.copies.clamp(min=0), True)
    allowed[:, : len(UNWRITTEN)] = False
    return allowed


def _bar(finished: list[Hypothesis], most: int) -> float:
    """Cut the list to its best, and give the score that another must beat."""
    finished.sort(key=lambda hypothesis: -hypothesis.log_p)
    del finished[most:]
    return finished[-1].log_p if len(finished) == most else -torch.inf
