"""Train a classifier on labelled sentences, and choose its threshold on some that are held out."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from factloom.errors import InputError, needs_extra
from factloom.kb.encoder import load_encoder
from factloom.relations.candidates import Example
from factloom.relations.learning.labelled import Labelled, examples_of
from factloom.relations.learning.model import Model, Signatures, plausible, signatures_of
from factloom.relations.learning.targets import Scores, Targets, f1_at, held_out
from factloom.relations.reading.passages import Reader
from factloom.training.steps import OnStep

FEATURES, BERT = METHODS = ("features", "bert")
_HELD_OUT = {FEATURES: 0.1, BERT: 0.05}  # a linear model is quickly fitted again, with these too
_FEWEST_CHECKED = 100  # facts; on fewer, the best threshold is noise
_THRESHOLDS = (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8)


def training_examples(labelled: Labelled, reader: Callable[[], Reader]) -> tuple[list[Example], Signatures]:
    examples = [*labelled.pairs, *(examples_of(labelled.texts, reader()) if labelled.texts else ())]
    if not (signatures := signatures_of(examples)):
        raise InputError("No labelled pair has a relation whose two mentions were found in one sentence. Label more.")
    examples = plausible(examples, signatures)
    if len({example.labels for example in examples}) < 2:
        raise InputError(
            "Every labelled pair has the same relation. Add sentences with another relation, or with none."
        )
    return examples, signatures


def _split(examples: Sequence[Example], method: str, seed: int) -> tuple[list[Example], list[Example]]:
    kept, apart = held_out(examples, _HELD_OUT[method], seed)
    return (kept, apart) if sum(len(one.labels) for one in apart) >= _FEWEST_CHECKED else (list(examples), [])


def _checked(model: Model, scores: Scores, apart: Sequence[Example]) -> Model:
    if not apart:
        return model
    targets = Targets.of(apart, model.classifier.labels)
    figures = {least: f1_at(scores, targets, least, exclusive=model.classifier.exclusive) for least in _THRESHOLDS}
    best = max(figures, key=figures.__getitem__)
    return replace(model, threshold=best, checked=round(figures[best], 3))


def train_features(
    examples: Sequence[Example], signatures: Signatures, *, embeddings: bool, encoder: Path | None, seed: int
) -> Model:
    from factloom.relations.learning.linear import Design, LinearClassifier, fit, probabilities

    vectors = load_encoder(encoder) if embeddings else None
    kept, apart = _split(examples, FEATURES, seed)
    targets = Targets.of([*kept, *apart])
    design, exclusive = Design.of([one.candidate for one in (*kept, *apart)], vectors), targets.exclusive
    is_kept, scores, weights = np.arange(len(examples)) < len(kept), np.zeros(0, np.float32), None
    if apart:
        weights = fit(design.rows(is_kept), Targets.of(kept, targets.labels), exclusive=exclusive)
        scores = probabilities(design.rows(~is_kept).times(weights), exclusive=exclusive)
    weights = fit(design, targets, exclusive=exclusive, start=weights)
    classifier = LinearClassifier(targets.labels, exclusive, design.names, weights, vectors)
    return _checked(Model(FEATURES, classifier, signatures), scores, apart)


def train_bert(
    examples: Sequence[Example], signatures: Signatures, *, packed: bool, on_step: OnStep, **settings: Any
) -> Model:
    """The `settings` are the fields of `bert.Tuning`."""
    with needs_extra("train", "Fine-tuning an encoder"):
        from factloom.relations.learning.bert import Tuning, fine_tune

    tuning = Tuning(**settings)
    kept, apart = _split(examples, BERT, tuning.seed)
    classifier = fine_tune(kept, tuning, on_step, packed=packed)
    return _checked(Model(BERT, classifier, signatures), classifier.scores([one.candidate for one in apart]), apart)
