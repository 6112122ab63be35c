from random import Random

import pytest

from factloom import Fact, Part, Passage, Span
from factloom.evaluation import as_tuple


def fact(sentence, notation, **flags):
    """`+` joins spans, `[is]` is a virtual word, and a fourth part is a condition."""

    def part(text):
        pieces = [piece.strip() for piece in text.split("+") if piece.strip()]
        starts = {piece: sentence.index(piece) for piece in pieces if not piece.startswith("[")}
        spans = tuple(Span("text", start, start + len(piece)) for piece, start in starts.items())
        return Part(" ".join(piece.strip("[]") for piece in pieces), spans)

    parts = [*map(part, notation.split("|")), Part(), Part()]
    return Fact(*parts[:3], condition=parts[3], passage=Passage(sentence), **flags)


@pytest.mark.parametrize(
    ("sentence", "given", "expected"),
    [
        ("The pool is not heated .", "pool | is | heated", "pool | is not | heated"),
        ("Ada did n't know Max .", "Ada | know | Max", "Ada | did n't know | Max"),
        ("Ada wo n't show profits .", "Ada | wo + show | profits", "Ada | wo n't show | profits"),
        ("Ada doesn't know Max .", "Ada | does + know | Max", "Ada | doesn't know | Max"),
        ("Ada won't show profits .", "Ada | show | profits", "Ada | won't show | profits"),
        ("Ada cannot swim .", "Ada | can + swim", "Ada | cannot swim"),
        ("Japan has no typewriters .", "Japan | has | typewriters", "Japan | has | no typewriters"),
        ("No guest may smoke here .", "guest | may smoke | here", "No guest | may smoke | here"),
        ("Ada no longer owns it .", "Ada | owns | it", "Ada | no longer owns | it"),
        ("Max did not come , so Ada never left .", "Ada | left", "Ada | never left"),
        ("Ada failed to pay .", "Ada | pay", "Ada | not pay"),
    ],
)
def test_a_denial_comes_back_as_the_sentences_own_word(sentence, given, expected):
    assert str(as_tuple(fact(sentence, given, negated=True))) == expected


@pytest.mark.parametrize(
    ("sentence", "given", "expected"),
    [
        ("Ada left the U.S. in May .", "Ada | left | U.S", "Ada | left | U.S."),
        ("The Rome-based firm grew .", "firm | [is] + based | Rome", "firm | is based | Rome"),
        ("Ada , a poet , did not come .", "Ada | [is] | a poet", "Ada | is | a poet"),
        ("If asked , Ada sings songs .", "Ada | sings | songs | If asked", "Ada | sings | songs If asked"),
    ],
)
def test_words_are_written_as_the_sentence_has_them(sentence, given, expected):
    assert str(as_tuple(fact(sentence, given))) == expected


def test_any_run_of_whole_tokens_comes_back_unchanged():
    random = Random(0)
    vocabulary = "Ada 's U.S. 3\\/4 n't `` co-op $ 1,000 ( café not can -LRB- 9:30 cannot"
    for _ in range(300):
        tokens = random.choices(vocabulary.split(), k=9)
        sentence, parts, start = " ".join(tokens), [], 0
        for text in (" ".join(tokens[at : at + 3]) for at in (0, 3, 6)):
            parts.append(Part(text, (Span("text", start, start + len(text)),)))
            start += len(text) + 1
        assert " ".join(as_tuple(Fact(*parts, passage=Passage(sentence)))) == sentence
