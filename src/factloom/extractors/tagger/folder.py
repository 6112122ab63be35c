"""A model's folder: an ONNX graph with its weights, a tokenizer and a card. None of it is code."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from factloom.errors import ModelError

FORMAT = 1
CARD, GRAPH, TOKENIZER = "model.json", "model.onnx", "tokenizer.json"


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
        try:
            stored = json.loads((folder / CARD).read_bytes())
            version = stored.pop("format")
            if version != FORMAT:
                raise ModelError(f"{folder} holds a model of format {version}, not {FORMAT}. Upgrade factloom.")
            return cls(**stored)
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise ModelError(
                f"{folder} is not a model: its {CARD} is missing or damaged. "
                "Name a folder that `factloom train` has finished writing."
            ) from error

    def write(self, folder: Path) -> None:
        (folder / CARD).write_text(json.dumps({"format": FORMAT, **asdict(self)}, indent=1) + "\n")
