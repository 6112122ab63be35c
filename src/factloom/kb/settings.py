"""The choices that a knowledge base keeps for all who review it."""

import sqlite3
from dataclasses import asdict, dataclass

from factloom.errors import InputError

RANKERS = ("light", "transe", "hole", "confidence")
MOST_REDUNDANCY = 25


@dataclass(frozen=True, slots=True)
class Settings:
    redundancy: int = 1  # how many trusted reviewers must vote on a fact
    min_accuracy: float = 0.7  # on the test questions, below which a reviewer's votes do not count
    ranker: str = RANKERS[0]

    def __post_init__(self) -> None:
        if type(self.redundancy) is not int or not 1 <= self.redundancy <= MOST_REDUNDANCY:
            raise InputError(f"The redundancy must be from 1 to {MOST_REDUNDANCY} reviewers, not {self.redundancy}.")
        if not isinstance(self.min_accuracy, int | float) or not 0 <= self.min_accuracy <= 1:
            raise InputError(f"The least accuracy must lie between 0 and 1, not at {self.min_accuracy}.")
        if self.ranker not in RANKERS:
            raise InputError(f"There is no ranker {self.ranker!r}. Choose from: {', '.join(RANKERS)}.")


def read_settings(db: sqlite3.Connection) -> Settings:
    stored = dict(map(tuple, db.execute("SELECT name, value FROM settings")))
    return Settings(**{name: stored.get(name, default) for name, default in asdict(Settings()).items()})


def write_settings(db: sqlite3.Connection, settings: Settings) -> None:
    db.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", asdict(settings).items())
