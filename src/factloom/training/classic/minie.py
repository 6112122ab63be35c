"""MinIE's dictionary: the adjectives that a corpus often puts with a noun, and so are no mere description."""

from collections import Counter

from factloom.extractors.minie.minimising import collocation
from factloom.extractors.syntax.folder import Card
from factloom.training.classic.corpus import Sentences


def train_minie(corpus: Sentences, least_count: int) -> Card:
    counts = Counter(filter(None, (collocation(word) for sentence in corpus for word in sentence)))
    return Card("minie", {"collocations": {words: count for words, count in counts.items() if count >= least_count}})
