"""The tagger as an extractor."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from tokenizers import Tokenizer

from factloom.errors import ModelError
from factloom.extractors.registry import DEFAULT_ENGINE, shipped_model
from factloom.extractors.tagger.confidence import confidence, signals
from factloom.extractors.tagger.decoding import decode
from factloom.extractors.tagger.folder import GRAPH, TOKENIZER, Card
from factloom.extractors.tagger.inputs import InputBuilder
from factloom.extractors.tagger.privacy import private_words
from factloom.extractors.tagger.reading import Reading
from factloom.extractors.tagger.runtime import Runtime
from factloom.extractors.tagger.selection import Choice, select, without_false_denials
from factloom.extractors.tagger.wording import name_topic, word_fact
from factloom.records import Fact, Passage

_LEAST_POLARITY = 0.9  # where the network cannot tell yes from no, it says nothing at any threshold


class Tagger:
    def __init__(self, folder: Path, card: Card | None = None) -> None:
        self.card = card or Card.read(folder)
        try:
            self.builder = InputBuilder(Tokenizer.from_file(str(folder / TOKENIZER)))
            self._runtime = Runtime(folder / GRAPH)
        except Exception as error:  # neither library has a narrower root
            raise ModelError(f"The model in {folder} is damaged; copy or train it again. {error}") from error

    @property
    def name(self) -> str:
        return f"tagger-{self.card.digest}"

    def extract(self, passages: Sequence[Passage], min_confidence: float | None = None) -> list[list[Fact]]:
        least = self.card.threshold if min_confidence is None else min_confidence
        return [self._facts(Reading.of(passage), least) for passage in passages]

    def choices(self, reading: Reading) -> Iterator[Choice]:
        """The passage's possible facts, before any threshold."""
        private = private_words(reading)
        for window, inputs in self.builder.windows(reading):
            candidates = list(decode(reading, window, self._runtime.run(inputs)))
            for choice in select(without_false_denials(reading, candidates)):
                words = (reading.lower[position] for part in choice.candidate.fact.parts for position in part)
                if choice.candidate.polarity_chance >= _LEAST_POLARITY and private.isdisjoint(words):
                    yield choice

    def _facts(self, reading: Reading, least: float) -> list[Fact]:
        rated = [
            (confidence(self.card.confidence, signals(reading, choice)), choice.candidate)
            for choice in self.choices(reading)
        ]
        rated.sort(key=lambda entry: entry[0])
        topic = name_topic(reading, (candidate.fact for _, candidate in reversed(rated)))
        # Of a fact that several windows give, or affirm and deny, the likeliest stays.
        best = {(candidate.content, candidate.condition): (rating, candidate) for rating, candidate in rated}
        return [
            word_fact(reading, candidate.fact, rating, topic)
            for rating, candidate in sorted(best.values(), key=lambda entry: entry[1].anchor)
            if rating >= least
        ]


def load_default(model: Path | None) -> Tagger:
    return Tagger(model or shipped_model(DEFAULT_ENGINE))


def load_fast(model: Path | None) -> Tagger:
    return Tagger(model or shipped_model("fast"))
