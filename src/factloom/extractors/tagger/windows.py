"""Cut a passage of any length into windows that the network can take, each with its context in view."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby

from factloom.extractors.tagger.reading import FIRST_WORD, Reading
from factloom.extractors.tagger.tuples import SUBJECT, WordTuple

# In word pieces.
QUESTION_LIMIT = 128
ANSWER_LIMIT = 176
CONTEXT_LIMIT = 48
_PROSE_WINDOW = 48  # prose is dense with facts, and each fact costs a pass over its window
_RECALLED_LIMIT = 24

_PRONOUNS = frozenset({"he", "she", "it", "they"})
_RECALLED_FACTS = 24


@dataclass(frozen=True)
class Window:
    positions: list[int]  # the words in view
    owned: range  # the words that may anchor a fact here; each word is owned by one window


def cut_windows(reading: Reading, sizes: Sequence[int], known: Sequence[WordTuple] = ()) -> Iterator[Window]:
    """Windows of whole sentences that cover the answer or the prose. `sizes` gives each word's number of pieces.

    `known` holds the passage's facts in order of place. The caller may add each window's before asking for the next.
    """
    return _prose_windows(reading, sizes, known) if reading.prose else _pair_windows(reading, sizes)


def _prose_windows(reading: Reading, sizes: Sequence[int], known: Sequence[WordTuple]) -> Iterator[Window]:
    """A window that holds a pronoun also sees the sentence before, and the latest subjects before that."""
    runs: list[list[list[int]]] = []
    used = 0
    for sentence in _sentences(reading, reading.answer, sizes, ANSWER_LIMIT):
        size = sum(sizes[position] for position in sentence)
        if not runs or used + size > _PROSE_WINDOW:
            runs.append([])
            used = 0
        runs[-1].append(sentence)
        used += size
    before: list[int] = []
    for run in runs:
        own = [position for sentence in run for position in sentence]
        context: list[int] = []
        if before and any(reading.lower[position] in _PRONOUNS for position in own):
            recalled = _latest_subjects(reading, known, before[0], own[0])
            context = sorted({*_within(recalled, sizes, _RECALLED_LIMIT), *_within(before, sizes, CONTEXT_LIMIT)})
        yield Window([*range(FIRST_WORD), *context, *own], range(own[0], own[-1] + 1))
        before = run[-1]


def _latest_subjects(reading: Reading, known: Sequence[WordTuple], before: int, stated_before: int) -> list[int]:
    """The words of each recent sentence's first subject, the latest first, so that a name outlives a run of "she"."""
    end = bisect_left(known, stated_before, key=lambda fact: fact.place)
    recent = reversed(known[max(end - _RECALLED_FACTS, 0) : end])
    firsts = {reading.sentences[fact.place]: fact.parts[SUBJECT] for fact in recent}
    named = [subject for subject in dict.fromkeys(firsts.values()) if FIRST_WORD <= subject[0] < before]
    return [position for subject in named[:3] for position in subject]


def _within(positions: Sequence[int], sizes: Sequence[int], limit: int) -> Sequence[int]:
    return positions[: sum(total <= limit for total in accumulate(sizes[position] for position in positions))]


def _pair_windows(reading: Reading, sizes: Sequence[int]) -> Iterator[Window]:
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
