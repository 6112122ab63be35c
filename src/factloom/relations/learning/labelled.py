"""Read labelled sentences: SemEval-2010 task 8, TACRED, KnowledgeNet, or a plain table."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

from factloom.readers.data_files import reading
from factloom.readers.files import PathName
from factloom.readers.names import plain_name
from factloom.readers.objects.json_stream import stream_objects
from factloom.readers.objects.json_text import json_lines
from factloom.readers.source import Source, Unreadable
from factloom.records import Passage
from factloom.relations.candidates import INVERSE, Candidate, Example, Mention
from factloom.relations.reading import lexicon
from factloom.relations.reading.lexicon import THING
from factloom.relations.reading.passages import Reader, Reading
from factloom.relations.user_tables import cell, column, rows_of

_NO_RELATION = ("", "other", "norelation", "na", "none")
_TAGGED = re.compile(r'\s*(?P<id>\d+)\s+"?(?P<text>.*?<e[12]>.*?)"?\s*')
_TAG = re.compile(r"</?e[12]>")
_DIRECTED = re.compile(r"([^()<>]+?)\s*(?:\((e1,\s*e2|e2,\s*e1)\))?")
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_TACRED_TYPES = {
    **{name.upper(): name for name in lexicon.TYPES},
    **dict.fromkeys(["LOCATION", "CITY", "COUNTRY", "STATE_OR_PROVINCE"], lexicon.PLACE),
    "MISC": lexicon.NAME,
}
Stretch = tuple[int, int]


@dataclass(frozen=True)
class Annotated:
    """A text with all its facts: no other pair in it has one of the `judged` relations, by default any."""

    passage: Passage
    facts: Sequence[tuple[str, Stretch, Stretch]]
    judged: frozenset[str] | None = None


@dataclass
class Labelled:
    pairs: list[Example] = field(default_factory=list)  # of SemEval and TACRED, which label one pair at a time
    texts: list[Annotated] = field(default_factory=list)


def read_labelled(paths: Iterable[PathName]) -> Labelled:
    """The format is told by each file's look."""
    found = Labelled()
    for path in paths:
        with reading(path) as source:
            head = source.head.lstrip()
            if _TAGGED.fullmatch(head.partition("\n")[0][:20_000]):
                items: Iterable[Example | Annotated] = _semeval(source)
            elif head.startswith(("[", "{")) and re.search(r'"(subj_start|facts)"\s*:', head):
                items = _objects(source)
            else:
                items = _table(source)
            for item in items:
                found.pairs.append(item) if isinstance(item, Example) else found.texts.append(item)
    return found


def _labels(name: str, *, inverse: bool = False) -> frozenset[str]:
    return frozenset([] if plain_name(name) in _NO_RELATION else [INVERSE * inverse + name.strip().lstrip(INVERSE)])


def _semeval(source: Source) -> Iterator[Example]:
    lines = ((number, line.strip()) for number, line in enumerate(source.lines(), 1))
    lines = (own for own in lines if own[1] and not own[1].startswith("Comment"))
    for number, line in lines:
        tagged = _TAGGED.fullmatch(line) if len(line) < 20_000 else None
        tags = _TAG.findall(tagged["text"]) if tagged else []
        if not tagged or tags not in (["<e1>", "</e1>", "<e2>", "</e2>"], ["<e2>", "</e2>", "<e1>", "</e1>"]):
            raise source.refusal('it is no tagged sentence. Write: 7 "The <e1>key</e1> is in a <e2>box</e2>."', number)
        if not (label := _DIRECTED.fullmatch(next(lines, (0, ""))[1][:200])):
            raise source.refusal("it has no label. Put one on the next line, as Cause-Effect(e1,e2) or Other.", number)
        pieces = _TAG.split(tagged["text"])
        ends, text = list(accumulate(map(len, pieces))), "".join(pieces)
        mentions = [
            Mention(ends[at - 1], ends[at], THING, pieces[at]) for at in ((1, 3) if tags[0] == "<e1>" else (3, 1))
        ]
        candidate = Candidate(
            Passage(text, source=source.name, id=tagged["id"]), 0, len(text), mentions[0], mentions[1]
        )
        yield Example(candidate, _labels(label[1], inverse=(label[2] or "").startswith("e2")))


def _objects(source: Source) -> Iterator[Example | Annotated]:
    for number, record in stream_objects(source) if source.head.lstrip().startswith("[") else json_lines(source):
        with source.at_row(number):
            if not isinstance(record, dict):
                raise record if isinstance(record, Unreadable) else Unreadable("it is not an object. Write one in {}.")
            try:
                yield (_knowledgenet if "facts" in record else _tacred)(record, source.name, number)
            except KeyError as error:
                raise Unreadable(f"it lacks the key {error}. Add it.") from None
            except (TypeError, ValueError, AttributeError, OverflowError):
                raise Unreadable(
                    "a value is of the wrong kind. Give positions as numbers, and words as text."
                ) from None


def _tacred(record: dict[str, Any], source: str, number: int) -> Example:
    words = [_BRACKETS.get(word, word) for word in record["tokens" if "tokens" in record else "token"]]
    starts, text = [0, *accumulate(len(word) + 1 for word in words)], " ".join(words)

    def mention(side: str) -> Mention:
        first, last = int(record[f"{side}_start"]), int(record[f"{side}_end"])
        if not 0 <= first <= last < len(words):
            raise Unreadable(f"{side}_start and {side}_end lie outside its tokens. Count from 0, and include the end.")
        start, end = starts[first], starts[last + 1] - 1
        return Mention(start, end, _TACRED_TYPES.get(record.get(f"{side}_type", ""), THING), text[start:end])

    passage = Passage(text, source=source, id=str(record.get("id", number)))
    return Example(Candidate(passage, 0, len(text), mention("subj"), mention("obj")), _labels(record["relation"]))


def _knowledgenet(record: dict[str, Any], source: str, number: int) -> Annotated:
    # The passages of one document are read as running prose.
    passage = Passage(record["text"] + "", source=f"{source}#{record.get('doc', number)}", id=str(number))

    def stretch(side: dict[str, Any]) -> Stretch:
        if not 0 <= (start := int(side["start"])) < (end := int(side["end"])) <= len(passage.text):
            raise Unreadable("a fact's start and end lie outside its text. Count characters from the text's start.")
        return start, end

    facts = [(own["property"].strip(), stretch(own["subject"]), stretch(own["object"])) for own in record["facts"]]
    return Annotated(
        passage, facts, frozenset(map(str.strip, record["properties"])) if "properties" in record else None
    )


def _table(source: Source) -> Iterator[Annotated]:
    """Rows of text, subject, relation and object. A row with no relation marks a text that has no fact."""
    facts: dict[str, list[tuple[str, Stretch, Stretch]]] = defaultdict(list)
    for number, row in rows_of(source, "text"):
        if missing := [name for name in ("text", "relation") if not column(row, name)]:
            raise source.refusal(f"it has no {missing[0]}. Give text, subject, relation and object.", number)
        own = facts[text := cell(row, "text")]
        for label in _labels(cell(row, "relation")):
            with source.at_row(number):
                subjects, objects = (_places(text, side, cell(row, side)) for side in ("subject", "object"))
            pairs = ((one, other) for one in subjects for other in objects)
            own.append((label, *min(pairs, key=lambda pair: abs(pair[0][0] - pair[1][0]) or len(text))))
    for number, (text, own) in enumerate(facts.items(), 1):
        yield Annotated(Passage(text, id=str(number)), own)


def _places(text: str, side: str, words: str) -> list[Stretch]:
    found = [match.span() for match in re.finditer(rf"(?<!\w){re.escape(words)}(?!\w)", text, re.IGNORECASE)]
    if not words or not found:
        raise Unreadable(f"its {side}, {words!r:.60}, is not in its text. Write it as the text does.")
    return found[:20]


def examples_of(texts: Sequence[Annotated], reader: Reader) -> list[Example]:
    """Every pair of mentions in the texts. Common nouns count as mentions if a tenth of the facts need them."""
    by_passage = {id(own.passage): own for own in texts}
    readings = list(reader.read(own.passage for own in texts))
    sides = [(one, side) for one in readings for fact in by_passage[id(one.passage)].facts for side in fact[1:]]
    unnamed = sum(not any(mention.overlaps(*side) for mention in one.mentions) for one, side in sides)
    things = unnamed > len(sides) / 10
    return [example for one in readings for example in _examples(one, by_passage[id(one.passage)], things)]


def _examples(reading: Reading, annotated: Annotated, things: bool) -> Iterator[Example]:
    candidates = list(reading.candidates(lambda *_: True, things=things))
    labels: dict[int, set[str]] = defaultdict(set)
    unclear: set[int] = set()  # another piece of a labelled name is neither right nor wrong
    for label, subject, other in annotated.facts:
        shared = {
            at: min(one.subject.end, subject[1]) - max(one.subject.start, subject[0])
            + min(one.object.end, other[1]) - max(one.object.start, other[0])
            for at, one in enumerate(candidates)
            if one.subject.overlaps(*subject) and one.object.overlaps(*other)
        }  # fmt: skip
        unclear.update(shared)
        if shared:
            labels[max(shared, key=shared.__getitem__)].add(label)
    for at, candidate in enumerate(candidates):
        if at in labels or at not in unclear:
            yield Example(candidate, frozenset(labels.get(at, ())), annotated.judged)
