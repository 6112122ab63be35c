"""The engines, by name. An engine's module is imported only when the engine is asked for."""

from collections.abc import Callable, Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import Protocol

from factloom.errors import ModelError
from factloom.records import Fact, Passage

DEFAULT_ENGINE = "default"
_SHIPPED_MODELS = Path(__file__).parent.parent / "models"

# Where each engine's loader stands. It takes the folder that `--model` names, or None.
ENGINES = {
    DEFAULT_ENGINE: "tagger.engine:load_default",
    "fast": "tagger.engine:load_fast",
}


class Extractor(Protocol):
    """What every engine is. It may be called from several threads at once."""

    @property
    def name(self) -> str:
        """Names the method and its weights: it changes whenever the facts may."""

    def extract(self, passages: Sequence[Passage], min_confidence: float | None = None) -> list[list[Fact]]:
        """Each passage's facts, which do not depend on the other passages. `None` is the engine's own threshold."""


def shipped_model(name: str) -> Path:
    return _SHIPPED_MODELS / name


def load_extractor(engine: str = DEFAULT_ENGINE, model: Path | None = None) -> Extractor:
    """The named engine, with its shipped weights or those in the folder `model`."""
    if engine not in ENGINES:
        raise ModelError(f"There is no engine named {engine!r}. Choose from: {', '.join(ENGINES)}.")
    load: Callable[[Path | None], Extractor] = resolve_name(f"factloom.extractors.{ENGINES[engine]}")
    return load(model)
