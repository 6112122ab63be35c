"""A passage as the tagger sees it: four virtual words, then the question's words, then the answer's."""

from dataclasses import dataclass

from factloom.records import Passage
from factloom.text.content import content_key
from factloom.text.sentences import sentence_numbers
from factloom.text.words import Word, split_words

VIRTUAL_WORDS = ("it", "you", "is", "has")
TOPIC, YOU, IS, HAS = range(len(VIRTUAL_WORDS))
FIRST_WORD = len(VIRTUAL_WORDS)


@dataclass(frozen=True)
class Reading:
    """A word's index in `words` is its position, by which labels and predictions name it."""

    passage: Passage
    words: list[Word]
    lower: list[str]
    keys: list[str]  # each word's content; empty for signs, words of grammar and virtual words
    sentences: list[int]  # each word's sentence; the virtual words are sentence 0
    answer_start: int

    @classmethod
    def of(cls, passage: Passage) -> "Reading":
        words = [Word(text, 0, 0) for text in VIRTUAL_WORDS]
        sentences = [0] * FIRST_WORD
        for text in (passage.question or "", passage.text):
            start, first_sentence, own = len(words), sentences[-1] + 1, split_words(text)
            words += own
            sentences += [first_sentence + number for number in sentence_numbers(text, own)]
        lower = [word.text.lower() for word in words]
        return cls(passage, words, lower, list(map(content_key, lower)), sentences, start)

    @property
    def prose(self) -> bool:
        return self.passage.question is None

    @property
    def question(self) -> range:
        return range(FIRST_WORD, self.answer_start)

    @property
    def answer(self) -> range:
        return range(self.answer_start, len(self.words))

    def touches_previous(self, position: int) -> bool:
        """Whether no space parts this word from the one before it."""
        return (
            position > FIRST_WORD
            and position != self.answer_start
            and self.words[position - 1].end == self.words[position].start
        )
