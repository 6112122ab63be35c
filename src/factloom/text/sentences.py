"""Find where sentences begin, by punctuation and line breaks."""

from collections.abc import Sequence

from factloom.text.words import Word

_ENDS = frozenset(".?!")
_ABBREVIATIONS = frozenset({"mr", "mrs", "ms", "dr", "st", "rs", "vs", "approx", "inc", "ltd", "co", "ft", "oz"})


def sentence_numbers(text: str, words: Sequence[Word]) -> list[int]:
    """For each word of the text, the number of its sentence, from 0."""
    numbers = [0] * len(words)
    for at in range(1, len(words)):
        last = words[at - 1]
        gap = text[last.end : words[at].start]
        ended = "\n" in gap or (last.text in _ENDS and bool(gap) and not _closes_abbreviation(words, at - 1))
        numbers[at] = numbers[at - 1] + ended
    return numbers


def _closes_abbreviation(words: Sequence[Word], at: int) -> bool:
    if words[at].text != "." or at == 0:
        return False
    before = words[at - 1].text
    if len(before) == 1 and before.isalpha():  # "e.g. this" goes on; "9 a.m. The" does not
        return not words[at + 1].text[0].isupper()
    return before.lower() in _ABBREVIATIONS and words[at + 1].text not in ("The", "It", "I")
