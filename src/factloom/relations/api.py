"""The public functions. A schema, a model or a table may be given as an object or by its path."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from factloom.errors import InputError, check_confidence
from factloom.kb.encoder import load_encoder
from factloom.kb.knowledge_base import KnowledgeBase
from factloom.readers.files import PathName
from factloom.records import Fact, Passage
from factloom.relations import dipre, mapping
from factloom.relations.counting import cinex
from factloom.relations.extracting import Extraction, Method, Restricted
from factloom.relations.folder import load_model
from factloom.relations.learning import supervised
from factloom.relations.learning.labelled import read_labelled
from factloom.relations.learning.model import Model
from factloom.relations.patterns.method import Patterns
from factloom.relations.reading.passages import Reader
from factloom.relations.schema import DEFAULT_SCHEMA, Relation, Schema, load_schema
from factloom.relations.user_tables import Known, known_of, read_demonyms, read_known
from factloom.training.steps import OnStep

Texts = str | Passage | Iterable[str | Passage]
Table = PathName | Iterable[tuple[str, str, str | int]]  # rows of subject, relation and object
Trained = Model | cinex.Counts


def extract(
    texts: Texts,
    schema: Schema | PathName | None = None,
    *,
    model: Trained | PathName | None = None,
    topic: str | None = None,
    min_confidence: float | None = None,
    demonyms: PathName | None = None,
) -> Iterator[Fact]:
    """The facts that the schema's patterns find, by default those for people; or those that a `model` finds."""
    found = extraction(schema, model, min_confidence, demonyms).run(_passages(texts, topic))
    return (fact for _, facts in found for fact in facts)


def extraction(
    schema: Schema | PathName | None,
    model: Trained | PathName | None,
    min_confidence: float | None,
    demonyms: PathName | None,
) -> Extraction:
    """All that `extract` needs, so that it fails before the first passage."""
    own = as_schema(DEFAULT_SCHEMA if schema is None and model is None else schema)
    method: Method
    if model is None:
        if not (method := Patterns(own)).relations:
            raise InputError(
                f"The schema {own.name} has no patterns. "
                "Add some, give a --model, or learn some with `relations bootstrap`."
            )
    else:
        method = load_model(model) if isinstance(model, str | os.PathLike) else model
        method = Restricted(method, own) if own.relations else method
    return Extraction(method, reader(own, demonyms), min_confidence)


def bootstrap(
    texts: Texts,
    seeds: Table,
    schema: Schema | PathName | None = None,
    *,
    rounds: int = dipre.ROUNDS,
    min_confidence: float | None = None,
    demonyms: PathName | None = None,
) -> dipre.Bootstrapped:
    """The facts and the patterns that DIPRE grows from a few pairs which the texts state."""
    check_confidence(min_confidence)
    own, least = as_schema(schema), dipre.THRESHOLD if min_confidence is None else min_confidence
    return dipre.bootstrap(reader(own, demonyms).read(_passages(texts)), _known(seeds), own, rounds, least)


def train(
    labelled: PathName | Iterable[PathName],
    schema: Schema | PathName | None = None,
    *,
    method: str = supervised.FEATURES,
    encoder: PathName | None = None,
    embeddings: bool = True,
    epochs: int | None = None,
    seed: int = 0,
    on_step: OnStep = lambda *_: None,
) -> Model:
    """A classifier, by "features" or by "bert", from files of labelled sentences.

    `encoder` is the model to fine-tune, or for features a folder that stands in for the default sentence encoder.
    """
    if method not in supervised.METHODS:
        raise InputError(f"There is no method named {method!r}. Choose from: {', '.join(supervised.METHODS)}.")
    own, found = as_schema(schema), read_labelled([labelled] if isinstance(labelled, str | os.PathLike) else labelled)
    examples, signatures = supervised.training_examples(found, lambda: reader(own))
    if method == supervised.FEATURES:
        folder = Path(encoder) if encoder else None
        return supervised.train_features(examples, signatures, embeddings=embeddings, encoder=folder, seed=seed)
    given = {"encoder": encoder and os.fspath(encoder), "epochs": epochs}
    settings = {name: value for name, value in given.items() if value}
    return supervised.train_bert(examples, signatures, packed=not found.pairs, on_step=on_step, seed=seed, **settings)


def train_distant(
    texts: Texts, facts: Table, schema: Schema | PathName | None = None, *, demonyms: PathName | None = None
) -> Model:
    """A classifier, from the sentences that mention the pairs of a table of known facts."""
    from factloom.relations.learning import distant

    own = as_schema(schema)
    return distant.train_distant(distant.bags_of(reader(own, demonyms).read(_passages(texts)), _known(facts), own))


def train_counts(texts: Texts, counts: Table, schema: Schema | PathName | None = None) -> cinex.Counts:
    """A model of counting quantifiers, from the texts about subjects whose counts are known."""
    own = as_schema(schema)
    return cinex.train_counts(reader(own).read(_passages(texts)), _known(counts, counts=True), own)


def map_facts(
    kb: KnowledgeBase,
    relations: Schema | Iterable[str],
    *,
    topic: str | None = None,
    min_confidence: float | None = None,
    encoder: PathName | None = None,
) -> Iterator[mapping.Mapped]:
    """The knowledge base's facts that are like one of the relations, given as a schema or by their names."""
    names = [relations] if isinstance(relations, str) else relations
    wanted = names.relations if isinstance(names, Schema) else tuple(map(Relation, filter(str.strip, names)))
    if not wanted:
        raise InputError("There is no relation to map onto. Give a schema, or a relation's name.")
    check_confidence(min_confidence)
    least = mapping.THRESHOLD if min_confidence is None else min_confidence
    return mapping.map_facts(kb.facts(topic=topic), wanted, load_encoder(Path(encoder) if encoder else None), least)


def as_schema(schema: Schema | PathName | None) -> Schema:
    return schema if isinstance(schema, Schema) else Schema() if schema is None else load_schema(schema)


def reader(schema: Schema, demonyms: PathName | None = None) -> Reader:
    return Reader(schema.types) if demonyms is None else Reader(schema.types, read_demonyms(demonyms))


def _known(table: Table, *, counts: bool = False) -> list[Known]:
    return read_known(table, counts=counts) if isinstance(table, str | os.PathLike) else known_of(table, counts=counts)


def _passages(texts: Texts, topic: str | None = None) -> Iterator[Passage]:
    if isinstance(texts, os.PathLike):
        raise InputError(f"{texts} is a path, not a text. Give factloom.read(path).")
    for number, text in enumerate([texts] if isinstance(texts, str | Passage) else texts, 1):
        if not isinstance(text, str | Passage):
            raise InputError(f"Item {number} is neither a text nor a Passage: {text!r:.80}.")
        passage = Passage(text, id=str(number)) if isinstance(text, str) else text
        yield replace(passage, topic=topic) if topic and not passage.topic else passage
