"""The spaCy component `factloom`. spaCy imports this module whenever it makes a pipeline, so the rest loads later."""

from collections.abc import Iterable, Iterator
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc

if TYPE_CHECKING:
    from factloom.records import Fact

_KEY = "factloom"  # in `Doc.user_data`, which must hold plain values to be saved or sent to another process
_CONFIG = {"engine": "default", "model": None, "style": "minimal", "min_confidence": None, "topic": None, "workers": 1}


class FactComponent:
    """Sets `doc._.facts`. The doc is prose, or the answer to `doc._.question`."""

    def __init__(self, topic: str | None, **settings: Any) -> None:
        from factloom.pipeline import Pipeline

        self._pipeline, self._topic = Pipeline(**settings), topic
        Doc.set_extension("facts", getter=_facts, force=True)
        for name in ("question", "topic"):
            if not Doc.has_extension(name):
                Doc.set_extension(name, default=None)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int | None = None) -> Iterator[Doc]:
        """factloom makes its own batches, by their length."""
        from factloom.records import Passage

        docs, read = tee(docs)
        passages = (Passage(doc.text, question=doc._.question, topic=doc._.topic or self._topic) for doc in read)
        for (passage, facts), doc in zip(self._pipeline.run(passages), docs, strict=True):
            records = [fact.to_dict() for fact in facts]
            doc.user_data[_KEY] = {"question": passage.question, "topic": passage.topic, "facts": records}
            yield doc


@Language.factory("factloom", default_config=_CONFIG, assigns=["doc._.facts"])
def make_component(
    nlp: Language,
    name: str,
    engine: str,
    model: str | None,
    style: str,
    min_confidence: float | None,
    topic: str | None,
    workers: int,
) -> FactComponent:
    folder = None if model is None else Path(model)
    return FactComponent(
        topic, engine=engine, model=folder, style=style, min_confidence=min_confidence, workers=workers
    )


def _facts(doc: Doc) -> "list[Fact] | None":
    """None for a doc that the component has not seen."""
    from factloom.records import Fact, Passage

    if (kept := doc.user_data.get(_KEY)) is None:
        return None
    passage = Passage(doc.text, question=kept["question"], topic=kept["topic"])
    return [Fact.from_dict(record, passage) for record in kept["facts"]]
