"""The engines, by name. An engine's module is imported only when the engine is asked for."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Protocol, Self, runtime_checkable

from factloom.errors import ModelError
from factloom.plugins import find_plugin, plugin_names
from factloom.records import Fact, Passage

DEFAULT_ENGINE = "default"
MINIMAL, FULL = STYLES = ("minimal", "full")
_SHIPPED_MODELS = Path(__file__).parent.parent / "models"

# Where each engine's loader stands.
_PLACES = {
    DEFAULT_ENGINE: "tagger.engine:load_default",
    "fast": "tagger.engine:load_fast",
    **{name: f"{name}:load" for name in ("reverb", "textrunner", "ollie", "clausie", "minie")},
    **{f"minie-{mode}": f"minie:load_{mode}" for mode in ("complete", "dictionary", "aggressive")},
    **{name: f"{name}:load" for name in ("srl", "openie5", "rnnoie", "neuron")},
}


class Extractor(Protocol):
    """What every engine is. It may be called from several threads at once.

    One that they do not make quicker may say so, with `gains_from_threads = False`, and commands then use processes.
    """

    @property
    def name(self) -> str:
        """Names the method and its weights: it changes whenever the facts may."""

    def extract(self, passages: Sequence[Passage], min_confidence: float | None = None) -> list[list[Fact]]:
        """Each passage's facts, which do not depend on the other passages. `None` is the engine's own threshold."""


@runtime_checkable
class Styled(Extractor, Protocol):
    """An engine that can word its facts in either style. The others have their method's own."""

    def in_style(self, style: str) -> Self: ...


def _load(place: str, model: Path | None) -> Extractor:
    extractor: Extractor = resolve_name(f"factloom.extractors.{place}")(model)
    return extractor


# factloom's own. A loader takes the folder that `--model` names, or None.
ENGINES: dict[str, Callable[[Path | None], Extractor]] = {name: partial(_load, at) for name, at in _PLACES.items()}


def shipped_model(name: str) -> Path:
    return _SHIPPED_MODELS / name


def load_extractor(engine: str = DEFAULT_ENGINE, model: Path | None = None, style: str = MINIMAL) -> Extractor:
    """The named engine, with its shipped weights or those in the folder `model`."""
    if style not in STYLES:
        raise ModelError(f"There is no style named {style!r}. Choose from: {', '.join(STYLES)}.")
    if engine in ENGINES:
        return _in_style(ENGINES[engine](model), style)
    if not (plugin := find_plugin("engine", engine)):
        names = dict.fromkeys([*ENGINES, *plugin_names("engine")])
        raise ModelError(f"There is no engine named {engine!r}. Choose from: {', '.join(names)}.")
    from factloom.extractors.plugged import PluggedEngine

    load = plugin.load()
    with plugin.blamed():
        extractor = _in_style(load(model), style)
        return PluggedEngine(plugin, extractor.extract, str(extractor.name))


def _in_style(extractor: Extractor, style: str) -> Extractor:
    return extractor.in_style(style) if isinstance(extractor, Styled) else extractor
