"""Turn word positions into a fact's text and spans."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from factloom.extractors.tagger.reading import FIRST_WORD, TOPIC, VIRTUAL_WORDS, Reading
from factloom.extractors.tagger.tuples import OBJECT, RELATION, SUBJECT, WordTuple
from factloom.records import Fact, Part, Span
from factloom.text.words import word_set

_POINTERS = frozenset({"this", "these"})
_ARTICLES = frozenset({"the", "your", "our"})
_LONGEST_NAME = 3
# Words that stand between a subject and its verb, and so end a name.
_ASIDES = word_set(
    """actually already always both currently definitely doesnt dont even ever might now one only probably really
    should still usually very wo wont"""
)
_KINDS_OF_TOPIC = frozenset({"hotel", "hostel", "property", "restaurant", "product", "item", "unit"})


def word_fact(reading: Reading, fact: WordTuple, confidence: float, topic: Part, *, full: bool = False) -> Fact:
    """In the full style the condition is a part of the object."""
    subject, relation, object_, condition, attribution = (_part(reading, part) for part in fact.parts)
    if reading.prose:  # what stands before the verb reads better last: "joined the railway In 1941"
        fronted = bisect_left(fact.parts[OBJECT], fact.parts[RELATION][-1])
        if fronted:
            words = fact.parts[OBJECT]
            object_ = _joined(_part(reading, words[fronted:]), _part(reading, words[:fronted]))
    if full:
        object_, condition = _joined(object_, condition), Part()
    about_topic = fact.parts[SUBJECT] == (TOPIC,) or (reading.prose and _is_topic(subject, reading.passage.topic))
    return Fact(
        topic if about_topic else subject,
        relation,
        object_,
        passage=reading.passage,
        about_topic=about_topic,
        negated=fact.negated,
        hedged=fact.hedged,
        condition=condition,
        attribution=attribution,
        confidence=confidence,
    )


def _is_topic(subject: Part, topic: str | None) -> bool:
    """Its name, or an "it" for which the text gives no other."""
    return subject.text.casefold() in ("it", topic.casefold()) if topic else False


def _joined(first: Part, second: Part) -> Part:
    return Part(f"{first} {second}".strip(), first.spans + second.spans)


def name_topic(reading: Reading, facts: Iterable[WordTuple]) -> Part:
    """The topic's given name, else the words by which the pair names it, else "it"."""
    if reading.passage.topic:
        return Part(reading.passage.topic)
    names = (_name_before(reading, fact) for fact in facts if fact.parts[SUBJECT] == (TOPIC,))
    return _part(reading, next(filter(None, names), (TOPIC,)))


def _name_before(reading: Reading, fact: WordTuple) -> Sequence[int]:
    """The words in the subject's place: "this camera" in "does this camera have" and "is this camera small"."""
    lower, used = reading.lower, {position for part in fact.parts for position in part}
    for start in (*fact.parts[RELATION], *fact.parts[OBJECT][:1]):
        name: list[int] = []
        for position in range(start - 1, max(start - 8, FIRST_WORD - 1), -1):
            word = lower[position]
            if position in used or reading.sentences[position] != reading.sentences[start]:
                break
            if name and word in _POINTERS:
                return [position, *name]
            if name and word in _ARTICLES and (start in fact.parts[RELATION] or lower[name[-1]] in _KINDS_OF_TOPIC):
                return name
            if (
                len(name) < _LONGEST_NAME
                and word not in _ASIDES
                and (reading.keys[position] or word in _KINDS_OF_TOPIC)
            ):
                name.insert(0, position)
            elif name or not word[-1].isalpha():
                break
    return ()


def _part(reading: Reading, positions: Sequence[int]) -> Part:
    virtual = [VIRTUAL_WORDS[position] for position in positions if position < FIRST_WORD]
    spans: list[Span] = []
    previous = 0
    for position in positions[len(virtual) :]:
        word = reading.words[position]
        goes_on = position == previous + 1 and position != reading.answer_start
        field = "question" if position < reading.answer_start else reading.passage.text_field
        spans.append(Span(field, spans.pop().start if goes_on else word.start, word.end))
        previous = position
    return Part(" ".join(virtual + [span.slice(reading.passage) for span in spans]), tuple(spans))
