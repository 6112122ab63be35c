"""The folder of a classic engine's model: one JSON card of weights and counts. None of it is code."""

import json
import math
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from pathlib import Path

from factloom.errors import InputError, ModelError
from factloom.extractors.registry import shipped_model
from factloom.writing import replacing

FORMAT = 1
CARD = "model.json"
Table = dict[str, float]


@dataclass(frozen=True)
class Card:
    method: str
    tables: dict[str, Table] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)  # the SHA-256 of each file beside the card

    @classmethod
    def read(cls, method: str, folder: Path | None) -> "Card":
        """The card in the folder, or the shipped one."""
        folder = folder or shipped_model(method)
        try:
            stored = json.loads((folder / CARD).read_bytes())
            if stored.pop("format") != FORMAT:
                raise ModelError(f"{folder} holds a model of another format than {FORMAT}. Train it again.")
            card = cls(**stored)
            numbers = (number for table in card.tables.values() for number in table.values())
            if card.method == method and isinstance(card.files, dict) and all(map(math.isfinite, numbers)):
                return card
        except (OSError, ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError):
            pass
        raise ModelError(
            f"{folder} is not a model for {method}: its {CARD} is missing, damaged or another engine's. "
            f"Name a folder that `factloom train {method}` has written."
        )

    def table(self, name: str) -> Table:
        if name not in self.tables:
            raise ModelError(f"The model lacks its {name}. Make it again with `factloom train {self.method}`.")
        return self.tables[name]

    @property
    def digest(self) -> str:
        return sha256(self._text().encode()).hexdigest()[:12]

    def write(self, folder: Path) -> None:
        claim_folder(folder, self.method)
        with replacing(folder / CARD) as draft:
            draft.write_text(self._text(), encoding="ascii")

    def _text(self) -> str:
        return json.dumps({"format": FORMAT, **asdict(self)}, indent=0, sort_keys=True) + "\n"


def claim_folder(folder: Path, method: str) -> None:
    """Make the folder for a method's model, unless that would replace a model of another kind."""
    try:
        if (folder / CARD).exists() and f'"method": "{method}"'.encode() not in (folder / CARD).read_bytes():
            raise InputError(f"{folder} holds a model that is not {method}'s. Choose another folder.")
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"The folder {folder} cannot be made ({error.strerror}). Choose another.") from None
