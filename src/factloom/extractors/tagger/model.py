"""One model's way from a passage to its facts."""

from collections.abc import Sequence
from pathlib import Path

from tokenizers import Tokenizer

from factloom.extractors.folders import GRAPH, TOKENIZER, refusing_damage
from factloom.extractors.privacy import private_words
from factloom.extractors.tagger.confidence import confidence, signals
from factloom.extractors.tagger.decoding import Candidate, decode
from factloom.extractors.tagger.folder import Card
from factloom.extractors.tagger.inputs import InputBuilder, Inputs
from factloom.extractors.tagger.reading import Reading
from factloom.extractors.tagger.runtime import Outputs, Runtime
from factloom.extractors.tagger.selection import Choice, select, with_presupposed, without_false_denials
from factloom.extractors.tagger.tuples import SUBJECT, WordTuple
from factloom.extractors.tagger.windows import Window
from factloom.extractors.tagger.wording import name_topic, word_fact
from factloom.records import Fact, Passage

_LEAST_POLARITY = 0.9  # where the network cannot tell yes from no, it says nothing at any threshold
_LIKELY = 0.5


class _Walk:
    """One passage's way through its windows. What a window sees may depend on the facts before it."""

    inputs: Inputs
    _window: Window

    def __init__(self, reading: Reading, builder: InputBuilder) -> None:
        self.choices: list[Choice] = []
        self._reading, self._private = reading, private_words(reading.passage)
        self._known: list[WordTuple] = []
        self._windows = builder.windows(reading, self._known)

    def advance(self) -> bool:
        """Move to the next window, if there is one."""
        if step := next(self._windows, None):
            self._window, self.inputs = step
        return step is not None

    def choose(self, outputs: Outputs) -> None:
        reading = self._reading
        candidates = list(decode(reading, self._window, outputs))
        if not reading.prose:
            candidates = with_presupposed(reading, without_false_denials(reading, candidates))
        choices = select(candidates, prose=reading.prose)
        likely = (choice.candidate.fact for choice in choices if choice.support > _LIKELY)
        self._known.extend(sorted(likely, key=lambda fact: fact.place))
        for choice in choices:
            words = (reading.lower[position] for part in choice.candidate.fact.parts for position in part)
            if choice.candidate.polarity_chance >= _LEAST_POLARITY and self._private.isdisjoint(words):
                self.choices.append(choice)


class Tagger:
    def __init__(self, folder: Path, card: Card | None = None) -> None:
        self.card = card or Card.read(folder)
        with refusing_damage(folder):
            self.builder = InputBuilder(Tokenizer.from_file(str(folder / TOKENIZER)))
            self._runtime = Runtime(folder / GRAPH)

    def choices(self, readings: Sequence[Reading], style: int = 0) -> list[list[Choice]]:
        """Each passage's possible facts, before any threshold. `style` is an index in `STYLES`.

        The passages advance together, a window at a time. The network and the decoding then each run many times in
        a row, and find their code and weights in the processor's cache, which saves a tenth of the time.
        """
        going = walks = [_Walk(reading, self.builder) for reading in readings]
        while going := [walk for walk in going if walk.advance()]:
            outputs = [self._runtime.run(walk.inputs, style) for walk in going]
            for walk, own in zip(going, outputs, strict=True):
                walk.choose(own)
        return [walk.choices for walk in walks]

    def facts(self, passages: Sequence[Passage], least: float | None = None, style: int = 0) -> list[list[Fact]]:
        """Each passage's facts with at least that confidence, which by default is the model's own threshold."""
        least = self.card.threshold if least is None else least
        readings = [Reading.of(passage) for passage in passages]
        chosen = zip(readings, self.choices(readings, style), strict=True)
        return [self._facts(reading, choices, least, style) for reading, choices in chosen]

    def _facts(self, reading: Reading, choices: Sequence[Choice], least: float, style: int) -> list[Fact]:
        rated = [
            (confidence(self.card.confidence, signals(reading, choice, style)), choice.candidate) for choice in choices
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
