"""Readers, engines and exporters that other packages add by entry point.

The installed packages are searched only for a name that factloom itself does not know.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, Literal

from factloom.errors import FactloomError

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

Kind = Literal["reader", "engine", "exporter"]


class PluginError(FactloomError):
    """Another package's reader, engine or exporter that does not work."""


@dataclass(frozen=True)
class Plugin:
    kind: Kind
    entry: "EntryPoint"

    @property
    def package(self) -> str:
        return f"{self.entry.dist.name} {self.entry.dist.version}" if self.entry.dist else self.entry.module

    def load(self) -> Callable[..., Any]:
        with self.blamed():
            function: Callable[..., Any] = self.entry.load()
        if not callable(function):
            raise self.fault(f"{self.entry.value} is not a function")
        return function

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Whatever the block raises, apart from factloom's own errors, is reported as this plug-in's fault."""
        try:
            yield
        except FactloomError:
            raise
        except Exception as error:
            raise self.fault(f"{type(error).__name__}: {error}") from error

    def fault(self, problem: str) -> PluginError:
        return PluginError(
            f"The {self.kind} {self.entry.name!r} of the package {self.package} failed ({problem}). "
            "Update or uninstall that package, or tell its makers."
        )


def plugin_names(kind: Kind) -> list[str]:
    return sorted({entry.name.lower() for entry in _entries(kind)})


def find_plugin(kind: Kind, name: str) -> Plugin | None:
    """Nothing is imported yet. Case does not tell two names apart."""
    found = [Plugin(kind, entry) for entry in _entries(kind) if entry.name.lower() == name.lower()]
    if len(found) > 1:
        packages = " and ".join(sorted(plugin.package for plugin in found))
        raise PluginError(f"{packages} each add the {kind} {name!r}. Uninstall all but one.")
    return found[0] if found else None


@cache
def _entries(kind: Kind) -> "list[EntryPoint]":
    from importlib.metadata import entry_points

    return list(entry_points(group=f"factloom.{kind}s"))
