"""The analyses of the paper's sections 4.1, 4.5 and A.1."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from factloom.errors import ModelError, needs_extra
from factloom.extractors.neuron.grammar import Triple
from factloom.extractors.neuron.model import Model, reranked
from factloom.extractors.tagger.reading import Reading
from factloom.records import Passage
from factloom.text.content import content_key
from factloom.text.words import lower_words
from factloom.training.neuron.instances import TaughtPair
from factloom.writing import replacing

ORIGINS = ("question only", "answer only", "either", "both together")  # table 1's types; "either" is its "ambiguous"
_NAMED = 10  # words at each end of the picture's scale


class Vocabularies(NamedTuple):
    question: int  # distinct words
    answer: int
    jaccard: float


class WordVectors(NamedTuple):
    words: list[str]
    question: NDArray[np.float32]
    answer: NDArray[np.float32]

    @property
    def cosines(self) -> NDArray[np.float32]:
        """Between each word's two vectors."""
        lengths = np.linalg.norm(self.question, axis=1) * np.linalg.norm(self.answer, axis=1)
        return np.asarray((self.question * self.answer).sum(1) / lengths)


def precision(model: Model, pairs: Sequence[TaughtPair]) -> float:
    """The paper's: the share of pairs whose first tuple is one of theirs, word for word."""
    beams = (reranked(beam, model.ranker) for beam in model.top([pair.reading.passage for pair in pairs]))
    return sum(beam[0].triple in pair.tuples for pair, beam in zip(pairs, beams, strict=True) if beam) / len(pairs)


def origin(reading: Reading, triple: Triple) -> str:
    """Which side of the pair holds all of the tuple's content words."""
    content = set(filter(content_key, triple.words))
    asked, answered = (content <= {reading.lower[at] for at in side} for side in (reading.question, reading.answer))
    return ORIGINS[asked + 2 * answered - 1]  # with neither, the last


def origins(instances: Iterable[tuple[Reading, Triple]]) -> dict[str, float]:
    """Each origin's share."""
    counts = Counter(origin(*instance) for instance in instances)
    return {kind: counts[kind] / max(counts.total(), 1) for kind in ORIGINS}


def vocabularies(pairs: Sequence[Passage]) -> Vocabularies:
    asked = {word for pair in pairs for word in lower_words(pair.question or "")}
    answered = {word for pair in pairs for word in lower_words(pair.text)}
    return Vocabularies(len(asked), len(answered), len(asked & answered) / max(len(asked | answered), 1))


def word_vectors(model: Model, pairs: Sequence[Passage], most: int = 300) -> WordVectors:
    """The two encoders' embeddings of the words, all letters, that are commonest on both sides of the pairs."""
    if model.method != "neuron":
        raise ModelError(f"A {model.method} model has one table of word vectors. Name a model of the method neuron.")
    asked = Counter(word for pair in pairs for word in lower_words(pair.question or ""))
    shared = asked & Counter(word for pair in pairs for word in lower_words(pair.text))
    known = model.vocabulary.numbers
    words = [word for word, _ in shared.most_common() if word.isalpha() and content_key(word) and word in known][:most]
    rows = [known[word] for word in words]
    question, answer = (table.state_dict()["weight"][rows].numpy() for table in model.network.embeddings)
    return WordVectors(words, question, answer)


def draw_vectors(vectors: WordVectors, out: Path, seed: int = 0) -> None:
    """The paper's figure 3: both encoders' vectors in one t-SNE map. The ending of `out` chooses the format."""
    with needs_extra("analysis", "Drawing word vectors"):
        from matplotlib.figure import Figure
        from sklearn.manifold import TSNE

    both = np.vstack([vectors.question, vectors.answer])
    points = TSNE(perplexity=min(30, len(both) - 1), metric="cosine", random_state=seed).fit_transform(both)
    asked, answered = np.split(points, 2)
    figure = Figure(figsize=(8, 6.5), layout="constrained")
    axes = figure.subplots()
    axes.scatter(
        asked[:, 0], asked[:, 1], s=16, marker="o", facecolors="none", color="#0072b2", label="question encoder"
    )
    axes.scatter(answered[:, 0], answered[:, 1], s=14, marker="+", color="#d55e00", label="answer encoder")
    order = np.argsort(-np.linalg.norm(vectors.question - vectors.answer, axis=1))
    for rows, colour in ((order[:_NAMED], "black"), (order[-_NAMED:], "grey")):
        for row in rows:
            axes.plot(*np.stack([asked[row], answered[row]]).T, color=colour, linewidth=0.6)
            axes.annotate(vectors.words[row], asked[row], xytext=(3, 3), textcoords="offset points", color=colour)
    axes.set(title="Black: the words whose two vectors differ most. Grey: least.", xticks=[], yticks=[])
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    with replacing(out) as draft:
        figure.savefig(draft, format=out.suffix.removeprefix(".") or "png", dpi=90)
