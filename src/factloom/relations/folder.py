"""The folder of a trained model: a JSON card, and for a classifier its weights. None of it is code."""

import math
from pathlib import Path
from typing import Any

from factloom.errors import needs_extra
from factloom.extractors.folders import claim_folder, read_model, refusing_damage, write_model
from factloom.readers.files import PathName
from factloom.relations.counting.cinex import Counts
from factloom.relations.learning.model import Classifier, Model
from factloom.relations.learning.supervised import FEATURES

_ENGINE, _COUNTS = "relations", "counts"


def claim(folder: PathName) -> None:
    """Make the folder, unless it holds other files than such a model. Call it before a long training."""
    claim_folder(Path(folder), _ENGINE)


def save_model(model: Model | Counts, folder: PathName) -> None:
    claim(folder)
    card: dict[str, Any] = {"threshold": model.threshold}
    files: dict[str, bytes] = {}
    if isinstance(model, Counts):
        card |= {"method": _COUNTS, "crfs": model.crfs}
    else:
        signatures = {label: sorted(types) for label, types in model.signatures.items()}
        card |= {"method": model.method, "checked": model.checked, "signatures": signatures}
        card["classifier"], files = model.classifier.stored()
    write_model(Path(folder), _ENGINE, card, files)


def load_model(folder: PathName, *, encoder: PathName | None = None) -> Model | Counts:
    """`encoder` is the folder of the sentence encoder that a model of features was trained with, if not the default."""
    card, _ = read_model(path := Path(folder), _ENGINE, "`factloom relations train`, `distant` or `counts`")
    with refusing_damage(path):
        threshold = float(card["threshold"])
        if card["method"] == _COUNTS:
            crfs = {name: {key: float(weight) for key, weight in own.items()} for name, own in card["crfs"].items()}
            if not all(math.isfinite(weight) for own in crfs.values() for weight in own.values()):
                raise ValueError("A weight is no number.")
            return Counts(crfs, threshold)
        signatures = {label: frozenset((a, b) for a, b in own) for label, own in card["signatures"].items()}
        classifier = _classifier(card["method"], path, card["classifier"], Path(encoder) if encoder else None)
        return Model(card["method"], classifier, signatures, threshold, card["checked"])


def _classifier(method: str, folder: Path, settings: dict[str, Any], encoder: Path | None) -> Classifier:
    if method == FEATURES:
        from factloom.relations.learning.linear import LinearClassifier

        return LinearClassifier.load(folder, settings, encoder)
    with needs_extra("train", "A fine-tuned model of relations"):
        from factloom.relations.learning.bert import BertClassifier
    return BertClassifier.load(folder, settings)
