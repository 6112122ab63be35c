"""The exceptions that factloom raises. Each message gives the cause and the fix."""

from collections.abc import Iterator
from contextlib import contextmanager


class FactloomError(Exception):
    """The root of every error that factloom raises on purpose."""


class InputError(FactloomError):
    """A file or value that cannot be read."""


class RowError(InputError):
    """One broken row of a file whose other rows can still be read."""

    def __init__(self, source: str, row: int | str, problem: str) -> None:
        super().__init__(source, row, problem)
        self.source, self.row, self.problem = source, row, problem

    def __str__(self) -> str:
        return f"{self.source}, row {self.row}: {self.problem}"


class ModelError(FactloomError):
    """An engine or model that cannot be found, loaded or trained."""


class KnowledgeBaseError(FactloomError):
    """A knowledge base that cannot be opened or written, or that lacks what was asked for."""


class MissingExtraError(FactloomError):
    """An optional dependency that is not installed."""


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Turn a failed import inside the block into a message that names the install command."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"{purpose} needs {error.name}, which is not installed. "
            f'In factloom\'s folder, run: pip install ".[{extra}]"'
        ) from error


def check_confidence(least: float | None) -> None:
    if least is not None and not 0 <= least <= 1:
        raise InputError(f"The least confidence must lie between 0 and 1, not at {least}.")
