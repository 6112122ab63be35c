"""A run as the user sees it: messages on broken rows, a progress bar, a closing summary and the exit status."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, Self

from factloom.cli.options import RunOptions
from factloom.cli.terminal import Skips, counted, exit_if_skipped, say
from factloom.errors import InputError
from factloom.pipeline import Pipeline
from factloom.readers.files import NO_TOPIC, STANDARD_INPUT, find_inputs, read
from factloom.readers.formats import ENDINGS, ending
from factloom.readers.options import ReadOptions, Tally
from factloom.records import Fact, Passage

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_SECONDS = 1.0  # shorter work needs no bar
_REDRAW_SECONDS = 0.2
_COUNTED_BYTES = 8_000_000
# Workers are the only parallelism, so the libraries below them must not start pools of their own.
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"}


class Runner(Protocol):
    """What finds the facts: a `Pipeline`, unless the command has a method of its own."""

    def run(
        self, passages: Iterable[Passage], on_not_english: Callable[[Passage], None] | None = None, /
    ) -> Iterator[tuple[Passage, list[Fact]]]: ...


def reading_notes(tally: Tally) -> Iterator[str]:
    """What was passed over, and where the topics came from."""
    if tally.left_out:
        yield f"Left out: {', '.join(f'{kind} ({count:,})' for kind, count in tally.left_out.items())}."
    if set(tally.topics) - {NO_TOPIC}:
        origins = (f"{'none' if at == NO_TOPIC else f'from {at}'} ({count:,})" for at, count in tally.topics.items())
        yield f"Topic: {', '.join(origins)}."
    elif tally.pairs:
        yield "Topic: none. Name the hotel, shop or product with --topic."


class NoEngine:
    """The runner of a command that only wants the passages."""

    def run(self, passages: Iterable[Passage], _: object = None, /) -> Iterator[tuple[Passage, list[Fact]]]:
        return ((passage, []) for passage in passages)


class Job:
    """Use it as `with Job(run) as job: ... job.results() ...`, then call `job.finish()`."""

    def __init__(self, run: RunOptions, *, progress: bool = True, runner: Runner | None = None) -> None:
        self._started = self._drawn = time.monotonic()
        self._bar: Progress | None = None
        self._wants_bar = progress and sys.stderr.isatty()
        self.report = Skips()
        self._done = self.facts = self.not_english = 0
        self._goal: int | None = None  # passages, where the bar cannot go by bytes read
        self.tally = Tally()
        self.inputs = [Path(name) for name in find_inputs(run.files, Tally())]
        self._files = run.files
        self._options = {field.name: getattr(run, field.name) for field in fields(ReadOptions)}
        self.passages = read(run.files, on_error=self.report, tally=self.tally, **self._options)
        for name, value in _ONE_THREAD.items():
            os.environ.setdefault(name, value)
        self.pipeline = runner or Pipeline(
            run.engine, run.model, run.min_confidence, run.workers, run.scheduler, run.style
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()

    def results(
        self, passages: Iterable[Passage] | None = None, count: int | None = None
    ) -> Iterator[tuple[Passage, list[Fact]]]:
        """Each passage with its facts. To extract from others than `self.passages`, pass them with their `count`."""
        self._goal = None if count is None else self._done + count
        for passage, facts in self.pipeline.run(self.passages if passages is None else passages, self._count_foreign):
            self._done += 1
            self.facts += len(facts)
            self._draw()
            yield passage, facts
        if self.report.count and not self.tally.pairs + self.tally.texts:
            raise InputError("Nothing could be read. Mend what is named above.")

    def finish(self, *notes: str) -> None:
        """Print the summary, with any further lines, and exit with status 3 if something was skipped."""
        tally = self.tally
        amounts = [counted(tally.pairs, "pair")] * bool(tally.pairs or not tally.texts)
        amounts += [f"{counted(tally.texts, 'passage')} of prose"] * bool(tally.texts)
        skipped = counted(tally.broken_rows, "row") + f" and {counted(tally.broken_files, 'file')}" * bool(
            tally.broken_files
        )
        seconds = time.monotonic() - self._started
        say(f"{' and '.join(amounts)} read, {counted(self.facts, 'fact')} found, {skipped} skipped in {seconds:.1f} s.")
        if self.not_english:
            say(f"Not English, so no facts: {counted(self.not_english, 'passage')}.")
        for note in (*reading_notes(tally), *notes):
            say(note)
        exit_if_skipped(self.report.count)

    def _count_foreign(self, _: Passage) -> None:
        self.not_english += 1

    def _draw(self) -> None:
        now = time.monotonic()
        if not self._wants_bar or now - self._drawn < (_REDRAW_SECONDS if self._bar else _QUIET_SECONDS):
            return
        self._drawn = now
        bar = self._bar = self._bar or self._start_bar()
        description = f"{counted(self._done, 'passage')}, {counted(self.facts, 'fact')}"
        done = self.tally.bytes_read if self._goal is None else self._done
        bar.update(bar.task_ids[0], completed=done, total=self._goal, description=description, refresh=True)

    def _start_bar(self) -> "Progress":
        from rich.console import Console
        from rich.progress import Progress

        bar = Progress(console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False)
        size = sum(path.stat().st_size for path in self.inputs if path.is_file())
        if self._goal is None and size <= _COUNTED_BYTES:  # bytes are read too far ahead to measure these by
            self._goal = self._count_passages()
        streamed = all(path.is_file() and ENDINGS.get(ending(path.name)) in ("csv", "json") for path in self.inputs)
        bar.add_task("", total=size if streamed else None)
        bar.start()
        return bar

    def _count_passages(self) -> int | None:
        if STANDARD_INPUT in self._files or not all(path.is_file() for path in self.inputs):
            return None
        with suppress(InputError):  # the run itself will report it
            return sum(1 for _ in read(self._files, on_error=lambda _: None, **self._options))
        return None
