"""Cut a passage of any length into windows that the network can take, each with the question in view."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from factloom.extractors.tagger.reading import FIRST_WORD, Reading

# In word pieces.
QUESTION_LIMIT = 128
ANSWER_LIMIT = 176
CONTEXT_LIMIT = 48


@dataclass(frozen=True)
class Window:
    positions: list[int]  # the words in view
    owned: range  # the words that may anchor a fact here; each word is owned by one window


def cut_windows(reading: Reading, sizes: Sequence[int]) -> Iterator[Window]:
    """Windows of whole sentences that cover the answer. `sizes` gives each word's number of pieces."""
    always = [*range(FIRST_WORD), *_question_in_view(reading, sizes)]
    context: list[int] = []  # the sentence before, for what "it" stands for
    own: list[int] = []
    owned_from = used = 0
    last: list[int] = []
    for sentence in _sentences(reading, reading.answer, sizes, ANSWER_LIMIT):
        size = sum(sizes[position] for position in sentence)
        if used + size > ANSWER_LIMIT:
            yield Window(always + context + own, range(owned_from, sentence[0]))
            context = last if sum(sizes[position] for position in last) <= CONTEXT_LIMIT else []
            own, owned_from, used = [], sentence[0], 0
        own, used, last = own + sentence, used + size, sentence
    if own:
        yield Window(always + context + own, range(owned_from, len(reading.words)))


def _question_in_view(reading: Reading, sizes: Sequence[int]) -> list[int]:
    """The whole question or, of an overlong one, the sentences that ask and then the latest ones."""
    if sum(sizes[FIRST_WORD : reading.answer_start]) <= QUESTION_LIMIT:
        return list(reading.question)
    sentences = _sentences(reading, reading.question, sizes, QUESTION_LIMIT)
    kept: list[int] = []
    room = QUESTION_LIMIT
    for sentence in sorted(sentences, key=lambda words: (reading.lower[words[-1]] != "?", -words[0])):
        size = sum(sizes[position] for position in sentence)
        if size <= room:
            kept += sentence
            room -= size
    return sorted(kept)


def _sentences(reading: Reading, positions: range, sizes: Sequence[int], limit: int) -> Iterator[list[int]]:
    """The sentences among these words; one longer than the limit comes in several stretches."""
    for _, sentence in groupby(positions, reading.sentences.__getitem__):
        stretch: list[int] = []
        used = 0
        for position in sentence:
            if used + sizes[position] > limit:
                yield stretch
                stretch, used = [], 0
            stretch.append(position)
            used += sizes[position]
        yield stretch
