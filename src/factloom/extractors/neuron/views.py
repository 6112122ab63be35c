"""What the networks see of a pair, and where in it a tuple's words stand."""

from dataclasses import dataclass
from functools import cached_property

from factloom.extractors.neuron.grammar import VIRTUAL, Triple
from factloom.extractors.neuron.polarity import DENIALS
from factloom.extractors.privacy import private_words
from factloom.extractors.tagger.reading import FIRST_WORD, Reading
from factloom.extractors.tagger.windows import cut_windows

_PIECES_A_WORD = 2  # so the tagger's windows hold 64 words of question and 88 of answer
_GAP, _OTHER_SENTENCE, _BACKWARDS, _PER_WORD_APART, _SAME_PLACE, _IN_QUESTION = 1.0, 1.0, 0.5, 0.02, 20.0, 0.1
_PATHS = 24  # kept while a tuple is placed

Positions = tuple[int, ...]


@dataclass(frozen=True)
class View:
    """The question with one window of the answer, as positions in the reading."""

    reading: Reading
    question: Positions
    answer: Positions
    withheld: frozenset[str]  # read but never written: a negation is a flag, and a guest's name is no fact

    @cached_property
    def places(self) -> dict[str, list[int]]:
        """Where each word that a tuple may hold stands."""
        places: dict[str, list[int]] = {}
        for position in (*self.question, *self.answer):
            if (word := self.reading.lower[position]) not in self.withheld:
                places.setdefault(word, []).append(position)
        return places

    def holds(self, triple: Triple) -> bool:
        return all(word in self.places for word in triple.words)

    def place(self, triple: Triple) -> tuple[Positions, ...]:
        """The positions of each part's words: with few and short jumps, and in the answer where both would do."""
        paths: list[tuple[float, Positions]] = [(0.0, ())]
        for word in triple.words:
            paths = sorted(paths)[:_PATHS]
            paths = [
                min((cost + self._cost(path, position), (*path, position)) for cost, path in paths)
                for position in self.places[word]
            ]
        placed = iter(min(paths)[1])
        return tuple(tuple(VIRTUAL.index(w) if w in VIRTUAL else next(placed) for w in part) for part in triple)

    def _cost(self, path: Positions, position: int) -> float:
        cost = _IN_QUESTION * (position < self.reading.answer_start) + _SAME_PLACE * (position in path)
        if not path:
            return cost
        last, sentences = path[-1], self.reading.sentences
        cost += _OTHER_SENTENCE * (sentences[last] != sentences[position])
        if position == last + 1:
            return cost
        return cost + _GAP + _BACKWARDS * (position < last) + _PER_WORD_APART * abs(position - last)


def views_of(reading: Reading) -> list[View]:
    """One for most pairs, several for a long answer, and none for an empty one."""
    withheld = DENIALS | private_words(reading.passage)
    views = []
    for window in cut_windows(reading, [_PIECES_A_WORD] * len(reading.words)):
        question = tuple(at for at in window.positions if FIRST_WORD <= at < reading.answer_start)
        views.append(View(reading, question, tuple(window.positions[FIRST_WORD + len(question) :]), withheld))
    return views
