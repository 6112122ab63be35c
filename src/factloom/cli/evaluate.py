"""`factloom evaluate`: score engines and other systems' output."""

from pathlib import Path
from typing import Annotated

import typer

from factloom.cli.output import FormatOption, print_records

app = typer.Typer(help="Score engines, or other systems' output.", no_args_is_help=True)


def _add(name: str, kind: str) -> None:
    @app.command(name)
    def command(
        gold: str,
        predicted: Annotated[list[str] | None, typer.Argument()] = None,
        engine: Annotated[list[str] | None, typer.Option()] = None,
        model: Path | None = None,
        style: str | None = None,
        match: str | None = None,
        only: Path | None = None,
        form: FormatOption = None,
    ) -> None:
        from factloom import evaluation

        benchmark = getattr(evaluation, kind)(gold, match)
        benchmark = benchmark.only(only) if only else benchmark
        results = [benchmark.score_file(path) for path in predicted or ()]
        results += [benchmark.score_engine(own, model, style=style) for own in engine or ()]
        rows = (
            {"system": result.system, **result.figures._asdict(), "auc": result.auc}
            | ({"default_f1": result.default.f1} if result.default else {})
            for result in results
        )
        print_records(rows, form)


for _name, _kind in {"carb": "CaRB", "oie2016": "OIE2016", "benchie": "BenchIE"}.items():
    _add(_name, _kind)
