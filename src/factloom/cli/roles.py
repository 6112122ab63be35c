"""`factloom roles`: who did what to whom, in PropBank's frames."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from factloom.cli.job import Job, NoEngine
from factloom.cli.options import RunOptions, with_reading_options
from factloom.cli.output import FormatOption, OutOption, Record, print_records, protect_inputs
from factloom.cli.terminal import counted, exit_if_skipped, say
from factloom.text.language import is_english

_SHOWN = ("id", "frame", "roleset", "label", "role", "description", "question", "text")


@with_reading_options
def roles(
    run: RunOptions,
    frames: Annotated[
        Path | None, typer.Option(metavar="FILE", help="PropBank's rolesets as JSON Lines, to explain each role.")
    ] = None,
    model: Annotated[Path | None, typer.Option(metavar="DIR", help="A folder made by `factloom train srl`.")] = None,
    min_confidence: Annotated[
        float, typer.Option(min=0, max=1, metavar="P", help="Keep roles at least this sure.")
    ] = 0.5,
    out: OutOption = None,
    form: FormatOption = None,
) -> None:
    """Show each predicate's frame: its roleset, and its roles with the questions that they answer."""
    from factloom.extractors.srl.frames import COLUMNS, label_frames
    from factloom.extractors.srl.labeller import Labeller
    from factloom.readers.rolesets import read_rolesets

    rolesets = read_rolesets(frames) if frames else None
    job = Job(run, runner=NoEngine())
    if out:
        protect_inputs(out, [*job.inputs, *filter(None, [frames])])
    labeller, found = Labeller(model), 0

    def records() -> Iterator[Record]:
        nonlocal found
        for passage in job.passages:
            if not is_english(*passage.fields.values()):
                job.not_english += 1
                continue
            for number, frame in enumerate(label_frames(passage, labeller, rolesets, min_confidence), 1):
                found += 1
                yield from frame.to_dicts(number)

    print_records(records(), form, out=out, columns=COLUMNS, table_row=lambda row: {name: row[name] for name in _SHOWN})
    tally = job.tally
    skipped = tally.broken_rows + tally.broken_files
    say(f"{counted(tally.pairs + tally.texts, 'passage')} read, {counted(found, 'frame')} found, {skipped:,} skipped.")
    if job.not_english:
        say(f"Not English, so no frames: {counted(job.not_english, 'passage')}.")
    exit_if_skipped(skipped)
