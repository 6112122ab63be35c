"""The model of a classic engine: tables of weights and counts, on the card of a model folder."""

import math
from dataclasses import dataclass
from pathlib import Path

from factloom.errors import ModelError
from factloom.extractors.folders import claim_folder, read_model, refusing_damage, write_model
from factloom.extractors.registry import shipped_model

Table = dict[str, float]


@dataclass(frozen=True)
class Card:
    method: str
    tables: dict[str, Table]
    digest: str = ""  # of a card that was read

    @classmethod
    def read(cls, method: str, folder: Path | None) -> "Card":
        """The card in the folder, or the shipped one."""
        folder = folder or shipped_model(method)
        tables, digest = read_model(folder, method)
        with refusing_damage(folder):
            if not all(math.isfinite(number) for table in tables.values() for number in table.values()):
                raise ValueError("A weight is not a number.")
        return cls(method, tables, digest)

    def table(self, name: str) -> Table:
        if name not in self.tables:
            raise ModelError(f"The model lacks its {name}. Make it again with `factloom train {self.method}`.")
        return self.tables[name]

    def write(self, folder: Path) -> None:
        claim_folder(folder, self.method)
        write_model(folder, self.method, {name: dict(sorted(own.items())) for name, own in self.tables.items()}, {})
