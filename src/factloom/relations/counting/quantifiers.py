"""The words that may count something, and what a CRF sees of each word of their sentence."""

from collections.abc import Sequence
from dataclasses import dataclass

from factloom.extractors.syntax.lexicon import NOT, SUBJECTS
from factloom.extractors.syntax.tree import Node
from factloom.relations.reading.lexicon import NUMBER
from factloom.relations.reading.passages import Reading
from factloom.text.words import word_set

CARDINAL, TERM, ORDINAL, ARTICLE, ZERO = KINDS = ("cardinal", "term", "ordinal", "article", "zero")
_TERMS = {
    **dict.fromkeys(["once", "only", "sole"], 1),
    **dict.fromkeys(["twice", "twin", "twins", "duo", "duet", "pair"], 2),
    **dict.fromkeys(["thrice", "triplet", "triplets", "trio", "trilogy"], 3),
    **dict.fromkeys(["quadruplets", "quartet", "tetralogy"], 4),
    **dict.fromkeys(["quintuplets", "quintet", "pentalogy"], 5),
    **{"sextet": 6, "septet": 7, "octet": 8, "dozen": 12},
}
_ORDINALS = {
    word: at
    for at, word in enumerate(
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"], 1
    )
}
_ZEROS = NOT | word_set("no without")
_ZERO_WORDS = {"childless": "child", "unmarried": "marry"}  # each says what it counts
_BOUNDS = word_set("least than over nearly almost about around approximately some")
_NARROWING = word_set("more other further many another again twice")
_WINDOW = 3


@dataclass(frozen=True, slots=True)
class Quantifier:
    node: Node
    kind: str
    value: int
    counted: Node  # the noun or verb that it counts

    @property
    def cue(self) -> str:
        return _ZERO_WORDS.get(self.node.lower) or self.counted.lemma

    @property
    def is_bound(self) -> bool:
        """Whether the true count may differ: "her third son", "at least two"."""
        return self.kind == ORDINAL or self.node.beside(-1) in _BOUNDS or self.node.beside(1) in ("or", "to")


def quantifiers(reading: Reading, sentence: Sequence[Node]) -> list[Quantifier]:
    found = []
    for node in sentence:
        mention, word = reading.mention(node), node.lower
        if word in _ORDINALS:
            kind, value = ORDINAL, _ORDINALS[word]
        elif mention and mention.type == NUMBER and (mention.value or "").isdecimal():
            kind, value = CARDINAL, int(mention.value or 0)
        elif word in _TERMS and (word != "only" or node.dep == "amod"):
            kind, value = TERM, _TERMS[word]
        elif word in ("a", "an", "another"):
            kind, value = ARTICLE, 1
        elif (
            node.tag == "NN" and node.dep == "conj" and node.head and node.head.i == node.i - 2
        ):  # "a son and daughter"
            kind, value = ARTICLE, 1
        elif (word in _ZEROS and not _is_narrowed(_counted(node))) or word in _ZERO_WORDS:
            kind, value = ZERO, 0
        else:
            continue
        found.append(Quantifier(node, kind, value, _counted(node)))
    return found


def _is_narrowed(counted: Node) -> bool:
    """Neither "not three children" nor "no more children" means none."""
    return any(child.dep == "nummod" or child.lower in _NARROWING for child in counted.children)


def _counted(node: Node) -> Node:
    if node.lower == "without":
        return node.child("pobj") or node
    if node.dep not in ("nummod", "det", "amod", "compound", "neg", "advmod") or not node.head:
        return node
    head = node.head
    if head.lemma == "time" and head.head and head.head.is_verb:  # "married three times"
        return head.head
    return (head.child("dobj") or head) if node.dep == "neg" and head.lemma == "have" else head


def word_features(reading: Reading, sentence: Sequence[Node], found: Sequence[Quantifier]) -> list[list[str]]:
    """Lemmas in a window, as in CINEX, and the quantifier's place in the tree. A quantifier's value is hidden."""
    by_place = {one.node.i: one for one in found}
    mentions = (reading.mention(node) for node in sentence)
    words = [
        f"<{by_place[node.i].kind}>"
        if node.i in by_place
        else f"<{mention.type}>"
        if mention and node.pos != "PRON"
        else node.lemma
        for node, mention in zip(sentence, mentions, strict=True)
    ]
    padded = [*[""] * _WINDOW, *words, *[""] * _WINDOW]
    rows = [["plain"] for _ in sentence]
    for at, one in by_place.items():
        near = padded[at : at + 2 * _WINDOW + 1]
        row = [f"{offset} {word}" for offset, word in enumerate(near, -_WINDOW)]
        row += [
            f"{start}+{size} {' '.join(near[start : start + size])}" for size in (2, 3) for start in range(1, 7 - size)
        ]
        first = one.counted.first_conjunct
        first = first.head if first.dep == "appos" and first.head else first
        above = words[first.head.i] if first.head else ""
        verb = next((word for word in (first, *first.ancestors()) if word.is_verb), None)
        subjects = [child for word in (verb, verb.first_conjunct) for child in word.having(SUBJECTS)] if verb else []
        row += [f"cue {one.cue}", f"cue {one.cue} {one.kind}", f"under {first.dep} {above}", f"role {one.node.dep}"]
        row += [f"verb {verb.lemma if verb else ''}", f"subject {words[subjects[0].i] if subjects else ''}"]
        row += [
            f"cue {one.cue} under {above}",
            *(f"with {words[child.i]}" for child in one.counted.having({"prep", "amod"})),
        ]
        if first.dep == "pobj" and first.head and (whole := first.head.head):  # "the eldest of", "the father of"
            row += [f"beyond {above} {words[whole.i]}", f"beyond {above} {whole.pos}"]
        rows[at] = row
    return rows


def compounds(found: Sequence[Quantifier]) -> list[list[Quantifier]]:
    """The quantifiers in groups that add up: "two sons and a daughter". A total before its parts stands alone."""
    groups: list[list[Quantifier]] = []
    for one in reversed(found):
        if groups and one.kind not in (ORDINAL, ZERO) and (later := groups[-1])[0].kind not in (ORDINAL, ZERO):
            link, total = later[0].node.beside(-1), sum(own.value for own in later)
            if link in ("and", "&") or (link == "," and len(later) > 1 and one.value < total):
                later.insert(0, one)
                continue
        groups.append([one])
    return groups[::-1]
