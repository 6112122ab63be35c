"""Turn a passage into the arrays that the network reads, for training and for extraction alike."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from factloom.extractors.sessions import Integers
from factloom.extractors.tagger.reading import FIRST_WORD, Reading
from factloom.extractors.tagger.tuples import WordTuple
from factloom.extractors.tagger.windows import Window, cut_windows
from factloom.text.words import lower_words

# A word's traits, as the bits of one number. The encoder is uncased, so letter case is among them.
TRAITS = 7
IN_ANSWER, IN_TOPIC, ON_BOTH_SIDES, CAPITALISED, ALL_CAPITALS, TOUCHES_PREVIOUS, OPENS_SENTENCE = (
    1 << bit for bit in range(TRAITS)
)

_PIECES_PER_WORD = 8  # enough to recognise a code or an address; the output always has the whole word
_LONGEST_WORD = 64
_SPECIAL = ("CLS", "SEP", "UNK", "MASK")
_SPELLED_OUT = {"n't": "not", "n’t": "not", "'t": "not", "’t": "not", "wo": "will"}


class Inputs(NamedTuple):
    pieces: Integers  # per piece: its id in the vocabulary
    traits: Integers  # per piece: its word's traits
    starts: Integers  # per word: the index of its first piece; the virtual words share [CLS]
    sentences: Integers  # per word: its sentence


class InputBuilder:
    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.tokenizer = tokenizer
        special = {piece.content: number for number, piece in tokenizer.get_added_tokens_decoder().items()}
        self._open, self._close, self._unknown, self.mask = (special[f"[{name}]"] for name in _SPECIAL)
        self._pieces = lru_cache(maxsize=1 << 13)(self._split)

    def _split(self, word: str) -> list[int]:
        ids: list[int] = self.tokenizer.encode(
            _SPELLED_OUT.get(word, word).encode(errors="replace").decode(), add_special_tokens=False
        ).ids
        return ids[:_PIECES_PER_WORD] or [self._unknown]

    def windows(self, reading: Reading, known: Sequence[WordTuple] = ()) -> Iterator[tuple[Window, Inputs]]:
        word_pieces = [self._pieces(word[:_LONGEST_WORD]) for word in reading.lower]
        word_traits = _traits(reading)
        for window in cut_windows(reading, [len(ids) for ids in word_pieces], known):
            pieces, traits, starts = [self._open], [0], [0] * FIRST_WORD
            in_answer = reading.prose
            for position in window.positions[FIRST_WORD:]:
                if position >= reading.answer_start and not in_answer:
                    in_answer = True
                    pieces.append(self._close)
                    traits.append(0)
                starts.append(len(pieces))
                pieces += word_pieces[position]
                traits += [word_traits[position]] * len(word_pieces[position])
            sentences = [reading.sentences[position] for position in window.positions]
            columns = ([*pieces, self._close], [*traits, IN_ANSWER], starts, sentences)
            yield window, Inputs(*(np.array(column, np.int64) for column in columns))


def _traits(reading: Reading) -> list[int]:
    lower, sentences, answer_start = reading.lower, reading.sentences, reading.answer_start
    topic = set(lower_words(reading.passage.topic or ""))
    shared = set(lower[FIRST_WORD:answer_start]).intersection(lower[answer_start:])
    traits = [0] * FIRST_WORD
    for position in range(FIRST_WORD, len(lower)):
        text, word = reading.words[position].text, lower[position]
        traits.append(
            IN_ANSWER * (position >= answer_start)
            + IN_TOPIC * (word in topic)
            + ON_BOTH_SIDES * (word in shared)
            + CAPITALISED * text[0].isupper()
            + ALL_CAPITALS * (len(text) > 1 and text.isupper())
            + TOUCHES_PREVIOUS * reading.touches_previous(position)
            + OPENS_SENTENCE * (sentences[position] != sentences[position - 1])
        )
    return traits
