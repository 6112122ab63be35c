"""The tagger's card. Its folder also holds an ONNX graph with its weights, and a tokenizer."""

import json
import math
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from factloom.extractors.folders import CARD, FORMAT, read_card, refusing_damage
from factloom.writing import replacing


@dataclass(frozen=True)
class Card:
    shape: dict[str, Any]  # the network's sizes, to train it further
    confidence: dict[str, float]  # a weight per signal
    threshold: float  # the default least confidence
    digest: str  # of the weights

    @property
    def prose(self) -> bool:
        """Whether the model reads plain text, in both styles, rather than pairs."""
        return bool(self.shape.get("styles", 1) > 1)

    @classmethod
    def read(cls, folder: Path) -> "Card":
        stored, _ = read_card(folder, None, "`factloom train`")
        del stored["format"]
        with refusing_damage(folder):
            card = cls(**stored)
            if not all(map(math.isfinite, [card.threshold, *card.confidence.values(), card.shape.get("styles", 1)])):
                raise ValueError("A weight is not a number.")
        return card

    def write(self, folder: Path) -> None:
        with replacing(folder / CARD) as draft:
            draft.write_text(json.dumps({"format": FORMAT, **asdict(self)}, indent=1) + "\n")
