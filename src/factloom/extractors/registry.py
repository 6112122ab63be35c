"""The engines, by name. An engine's module is imported only when the engine is asked for."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

from factloom.errors import ModelError
from factloom.records import Fact, Passage

DEFAULT_ENGINE = "default"
_SHIPPED_MODELS = Path(__file__).parent.parent / "models"


class Extractor(Protocol):
    """What every engine is. It may be called from several threads at once."""

    @property
    def name(self) -> str:
        """Names the method and its weights: it changes whenever the facts may."""

    def extract(self, passages: Sequence[Passage], min_confidence: float | None = None) -> list[list[Fact]]:
        """Each passage's facts, which do not depend on the other passages. `None` is the engine's own threshold."""


def shipped_model(name: str) -> Path:
    return _SHIPPED_MODELS / name


def _tagger(shipped: str) -> Callable[[Path | None], Extractor]:
    def load(model: Path | None) -> Extractor:
        from factloom.extractors.tagger.engine import Tagger

        return Tagger(model or shipped_model(shipped))

    return load


ENGINES: dict[str, Callable[[Path | None], Extractor]] = {name: _tagger(name) for name in (DEFAULT_ENGINE, "fast")}


def load_extractor(engine: str = DEFAULT_ENGINE, model: Path | None = None) -> Extractor:
    """The named engine, with its shipped weights or those in the folder `model`."""
    if engine not in ENGINES:
        raise ModelError(f"There is no engine named {engine!r}. Choose from: {', '.join(ENGINES)}.")
    return ENGINES[engine](model)
