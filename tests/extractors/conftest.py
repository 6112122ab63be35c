import pytest

from factloom import Passage
from factloom.extractors.syntax.engine import SentenceEngine
from factloom.extractors.syntax.tree import statements
from factloom.text.parses import load_parser

KINDS = {"NNP": "PROPN", "NN": "NOUN", "VB": "VERB", "MD": "AUX", "JJ": "ADJ", "RB": "ADV", "PR": "PRON", "CD": "NUM"}
LEMMAS = {"is": "be", "was": "be", "has": "have", "does": "do", "said": "say", "lives": "live", "puts": "put"}


@pytest.fixture
def hand_parse():
    """A document from `word/TAG/dep/head[/ENTITY]`, each head named by its word, the first so spelt."""
    from spacy.tokens import Doc

    def build(notation):
        rows = [[*item.split("/"), ""][:5] for item in notation.split()]
        words, tags, deps, heads, entities = map(list, zip(*rows, strict=True))
        return Doc(
            load_parser().vocab,
            words,
            tags=tags,
            pos=[next((kind for start, kind in KINDS.items() if tag.startswith(start)), "X") for tag in tags],
            lemmas=[LEMMAS.get(word, word.lower()) for word in words],
            deps=deps,
            heads=[words.index(head) if head else at for at, head in enumerate(heads)],
            ents=[f"B-{entity}" if entity else "O" for entity in entities],
        )

    return build


@pytest.fixture
def facts_by(hand_parse):
    """The facts that a method finds in a hand-built parse."""

    def run(method, notation):
        doc, engine = hand_parse(notation), SentenceEngine("test", method, {}, 0, entities=True)
        return [fact for sentence in statements(doc) for fact in engine.facts(Passage(doc.text), sentence)]

    return run
