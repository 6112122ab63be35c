"""What the miners' commands share: their options, their inputs, and storing and summing up their results."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from factloom.cli.job import Job
from factloom.cli.options import RunOptions
from factloom.cli.output import protect_inputs
from factloom.cli.stored import opened
from factloom.cli.terminal import Skips, counted, exit_if_skipped, say
from factloom.errors import InputError
from factloom.readers.formats import is_database
from factloom.readers.options import ReadOptions
from factloom.records import Fact, Passage

if TYPE_CHECKING:
    from factloom.kb.proposals import Kind

SaveOption = Annotated[bool, typer.Option("--save", help="Store the results, to review, in the knowledge base mined.")]
AddToOption = Annotated[Path | None, typer.Option(metavar="KB", help="Store the results, to review, in this one.")]
EncoderOption = Annotated[Path | None, typer.Option(metavar="DIR", help="As --semantic, with this encoder.")]


class Run:
    """One run of a miner. What is wrong with the places to write to is found before the work."""

    def __init__(
        self, run: RunOptions, out: Path | None, save: bool, add_to: Path | None, *others: Path | None
    ) -> None:
        from factloom.mining.collection import Collection

        self._run, self.skips = run, Skips()
        options = ReadOptions(**{field.name: getattr(run, field.name) for field in fields(ReadOptions)})
        self.collection = Collection(run.files, options, run.min_confidence, self._extract, self.skips)
        inputs = [Path(name) for name in Collection(run.files).given()]
        if save and (add_to or len(inputs) != 1 or not is_database(inputs[0])):
            raise typer.BadParameter(
                "it needs one knowledge base as the input. Else give --add-to KB.", param_hint="--save"
            )
        self._kb = inputs[0] if save else add_to
        self._whole = save and run.topic is None
        if self._kb and self._kb.exists():
            opened(self._kb, create=True).close()
        for path in filter(None, [out, add_to]):
            if not path.parent.is_dir():
                raise InputError(f"{path} cannot be written: there is no folder {path.parent}. Choose another.")
        if out and self._kb and out.resolve() == self._kb.resolve():
            raise typer.BadParameter("it names the knowledge base. Choose another name.", param_hint="-o")
        if out:
            protect_inputs(out, [*inputs, *filter(None, others)])

    def _extract(self, passages: Iterable[Passage]) -> Iterator[tuple[Passage, list[Fact]]]:
        waiting = list(passages)
        with Job(self._run) as job:
            yield from job.results(waiting, len(waiting))

    def finish(self, summary: str, found: Any, *kinds: "Kind") -> None:
        """Store the results if asked to. Those of a whole knowledge base replace its unreviewed ones of these kinds."""
        from factloom.mining import propose

        say(summary + f" {counted(self.skips.count, 'row')} skipped." * bool(self.skips.count))
        if self._kb:
            with opened(self._kb, create=True) as kb:
                new = propose(kb, found, replacing=kinds if self._whole else ())
            where = "`factloom mine proposals` and `factloom review` show" if kinds else "`factloom review` shows"
            say(f"{counted(new, 'new proposal' if kinds else 'new fact')} in {self._kb}. {where} them.")
        exit_if_skipped(self.skips.count)
