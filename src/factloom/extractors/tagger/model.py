"""One model's way from a passage to its facts."""

from collections.abc import Iterator
from pathlib import Path

from tokenizers import Tokenizer

from factloom.errors import ModelError
from factloom.extractors.tagger.confidence import confidence, signals
from factloom.extractors.tagger.decoding import Candidate, decode
from factloom.extractors.tagger.folder import GRAPH, TOKENIZER, Card
from factloom.extractors.tagger.inputs import InputBuilder
from factloom.extractors.tagger.privacy import private_words
from factloom.extractors.tagger.reading import Reading
from factloom.extractors.tagger.runtime import Runtime
from factloom.extractors.tagger.selection import Choice, select, with_presupposed, without_false_denials
from factloom.extractors.tagger.tuples import SUBJECT, WordTuple
from factloom.extractors.tagger.wording import name_topic, word_fact
from factloom.records import Fact, Passage

_LEAST_POLARITY = 0.9  # where the network cannot tell yes from no, it says nothing at any threshold
_LIKELY = 0.5


class Tagger:
    def __init__(self, folder: Path, card: Card | None = None) -> None:
        self.card = card or Card.read(folder)
        try:
            self.builder = InputBuilder(Tokenizer.from_file(str(folder / TOKENIZER)))
            self._runtime = Runtime(folder / GRAPH)
        except Exception as error:  # neither library has a narrower root
            raise ModelError(f"The model in {folder} is damaged; copy or train it again. {error}") from error

    def choices(self, reading: Reading, style: int = 0) -> Iterator[Choice]:
        """The passage's possible facts, before any threshold. `style` is an index in `STYLES`."""
        private = private_words(reading)
        known: list[WordTuple] = []
        for window, inputs in self.builder.windows(reading, known):
            candidates = list(decode(reading, window, self._runtime.run(inputs, style)))
            if not reading.prose:
                candidates = with_presupposed(reading, without_false_denials(reading, candidates))
            choices = select(candidates, prose=reading.prose)
            likely = (choice.candidate.fact for choice in choices if choice.support > _LIKELY)
            known += sorted(likely, key=lambda fact: fact.place)
            for choice in choices:
                words = (reading.lower[position] for part in choice.candidate.fact.parts for position in part)
                if choice.candidate.polarity_chance >= _LEAST_POLARITY and private.isdisjoint(words):
                    yield choice

    def facts(self, passage: Passage, min_confidence: float | None = None, style: int = 0) -> list[Fact]:
        least = self.card.threshold if min_confidence is None else min_confidence
        reading = Reading.of(passage)
        rated = [
            (confidence(self.card.confidence, signals(reading, choice, style)), choice.candidate)
            for choice in self.choices(reading, style)
        ]
        rated.sort(key=lambda entry: entry[0])
        topic = name_topic(reading, (candidate.fact for _, candidate in reversed(rated)))
        # Of a fact that several windows give, or affirm and deny, the likeliest stays.
        best = {_claim(reading, candidate): (rating, candidate) for rating, candidate in rated}
        return [
            word_fact(reading, candidate.fact, rating, topic, full=bool(style))
            for rating, candidate in sorted(best.values(), key=lambda entry: entry[1].anchor)
            if rating >= least
        ]


def _claim(reading: Reading, candidate: Candidate) -> tuple[frozenset[str], ...]:
    """In prose, "Ann beat Bo" and "Bo beat Ann" are two."""
    subject = frozenset(reading.keys[position] for position in candidate.fact.parts[SUBJECT] if reading.prose)
    return candidate.content, candidate.condition, subject - {""}
