"""A trained model: its network, vocabulary and ranker, its top tuples for a pair, and its folder."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path
from typing import Literal, get_args

import safetensors.torch
import torch

from factloom.extractors.folders import read_model, refusing_damage, write_model
from factloom.extractors.neuron.crf import BiLstmCrf
from factloom.extractors.neuron.grammar import SYMBOLS, Hypothesis
from factloom.extractors.neuron.inputs import Source, Vocabulary
from factloom.extractors.neuron.network import EncoderDecoder, Shape
from factloom.extractors.neuron.search import Search, beam_search
from factloom.extractors.neuron.views import View, views_of
from factloom.extractors.relevance.embeddings import Embeddings
from factloom.extractors.relevance.ranking import Ranker
from factloom.extractors.tagger.reading import Reading
from factloom.records import Passage

ENGINE = "neuron"
Method = Literal["neuron", "neuralopenie", "bilstm-crf"]
METHODS: tuple[Method, ...] = get_args(Method)
_WEIGHTS, _RELEVANCE = "weights.safetensors", "relevance.npz"
_HYPOTHESES_AT_ONCE = 640


@dataclass(frozen=True)
class Model:
    method: Method
    vocabulary: Vocabulary
    network: EncoderDecoder | BiLstmCrf
    search: Search
    ranker: Embeddings | None = None

    @classmethod
    def untrained(
        cls, method: Method, vocabulary: Vocabulary, shape: Shape, search: Search, ranker: Embeddings | None = None
    ) -> "Model":
        encoders = 2 if method == "neuron" else 1
        network = (
            BiLstmCrf(shape, vocabulary) if method == "bilstm-crf" else EncoderDecoder(shape, vocabulary, encoders)
        )
        return cls(method, vocabulary, network.eval(), search, ranker)

    @classmethod
    def load(cls, folder: Path | str) -> "Model":
        folder = Path(folder)
        tables, _ = read_model(folder, ENGINE)
        with refusing_damage(folder):
            vocabulary = Vocabulary(tables["words"], tables["written"])
            if tables["method"] not in METHODS or tuple(vocabulary.words[: len(SYMBOLS)]) != SYMBOLS:
                raise ValueError("Its method or its symbols are unknown.")
            ranker = Embeddings.from_bytes((folder / _RELEVANCE).read_bytes()) if tables["ranked"] else None
            shape, search = Shape(**tables["shape"]), Search(beam=tables["beam"])
            model = cls.untrained(tables["method"], vocabulary, shape, search, ranker)
            model.network.load_state_dict(safetensors.torch.load((folder / _WEIGHTS).read_bytes()))
            if not all(torch.isfinite(own).all() for own in model.network.parameters()):
                raise ValueError("Some of its weights are no numbers.")
        return model

    def save(self, folder: Path) -> None:
        tables = {
            "method": self.method,
            "shape": asdict(self.network.shape),
            "beam": self.search.beam,
            "ranked": self.ranker is not None,
            "written": self.vocabulary.written,
            "words": self.vocabulary.words,
        }
        files = {_WEIGHTS: safetensors.torch.save(self.network.state_dict())}
        write_model(folder, ENGINE, tables, files | ({_RELEVANCE: self.ranker.to_bytes()} if self.ranker else {}))

    def source(self, view: View) -> Source:
        return Source.of(view, self.vocabulary, len(self.network.embeddings), virtual=self.method == "bilstm-crf")

    def decode(self, views: Sequence[View], search: Search) -> list[list[Hypothesis]]:
        """Each view's hypotheses, the likeliest first. Views of about the same length are searched together."""
        order = sorted(range(len(views)), key=lambda at: len(views[at].question) + len(views[at].answer))
        size = max(1, _HYPOTHESES_AT_ONCE // max(search.beam, 10))
        found: dict[int, list[Hypothesis]] = {}
        for start in range(0, len(order), size):
            batch = [views[at] for at in order[start : start + size]]
            sources = [self.source(view) for view in batch]
            if isinstance(self.network, BiLstmCrf):
                own = self.network.tuples(batch, sources)
            else:
                own = beam_search(self.network, self.vocabulary, sources, search)
            found.update(zip(order[start : start + size], own, strict=True))
        return [found[at] for at in range(len(views))]

    def top(self, passages: Sequence[Passage], search: Search | None = None) -> list[list[Hypothesis]]:
        """Each passage's likeliest sequences over all its windows, as many as the beam holds, before any reranking."""
        search = search or self.search
        views = [views_of(Reading.of(passage)) for passage in passages]
        found = iter(self.decode([view for own in views for view in own], search))
        pooled = ([one for own in islice(found, len(windows)) for one in own] for windows in views)
        return [sorted(own, key=lambda one: -one.log_p)[: search.beam] for own in pooled]


def reranked(hypotheses: Sequence[Hypothesis], ranker: Ranker | None) -> list[Hypothesis]:
    """The well-formed ones by the soft constraint, equation 5: log P + gamma * log S."""
    formed = [(one, triple) for one in hypotheses if (triple := one.triple)]
    if ranker is None or not formed:
        return [one for one, _ in formed]
    bonuses = ranker.gamma * ranker.log_relevance([triple.candidate for _, triple in formed])
    order = sorted(range(len(formed)), key=lambda at: -(formed[at][0].log_p + bonuses[at]))
    return [formed[at][0] for at in order]
