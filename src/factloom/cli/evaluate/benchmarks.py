"""The commands that score facts against gold. They differ only in the benchmark."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from factloom.cli.evaluate.output import ReportOption, print_rows, spare, told_apart
from factloom.cli.options import SeedOption, one_of, panel
from factloom.cli.output import FormatOption, OutOption
from factloom.cli.terminal import counted, say
from factloom.errors import InputError
from factloom.evaluation import OIE2016, QA, BenchIE, Benchmark, CaRB, FactTables, baseline, write_report
from factloom.evaluation.classification import NOT_FINITE
from factloom.evaluation.mistakes import SAMPLE
from factloom.evaluation.pooling import DEFAULT_K
from factloom.extractors.registry import DEFAULT_ENGINE, ENGINES
from factloom.pipeline import Pipeline

View = Literal["scores", "groups", "curve", "compare", "pooled", "errors", "mistakes", "confusion", "roc"]
_VIEWS = (
    "scores; groups (micro and macro); curve; compare (a paired test); pooled (the surest tuple); "
    "errors (by kind); mistakes (the sample itself)."
)


_systems, _scoring = panel("Systems"), panel("Scoring")


def _command(kind: type[Benchmark[Any]], summary: str) -> Callable[..., None]:
    baselines = ["random", "naive", *["agreement"] * (kind is QA)]

    def command(
        gold: Annotated[str, typer.Argument(metavar="GOLD", help=f"The gold file of {kind.title}.")],
        predicted: Annotated[
            list[str] | None, typer.Argument(metavar="PREDICTED", help="Systems' outputs; - is standard input.")
        ] = None,
        engine: Annotated[list[str] | None, one_of(_systems, "Run it; may be repeated.", ENGINES)] = None,
        model: Annotated[
            list[Path] | None, _systems("A model folder: several for one engine, or one for each.", "DIR")
        ] = None,
        style: Annotated[
            Literal["minimal", "full"] | None,
            _systems("minimal or full: how engines word their facts.", "NAME", show_default=kind.style),
        ] = None,
        min_confidence: Annotated[
            float | None, _systems("The set threshold.", "P", show_default="the engine's own")
        ] = None,
        workers: Annotated[int | None, _systems("The cores to use.", "N", min=1, show_default="all")] = None,
        yardstick: Annotated[
            list[str] | None, one_of(_systems, "Add a row for it; may be repeated.", baselines, "--baseline")
        ] = None,
        match: Annotated[str, one_of(_scoring, "When a tuple counts as right.", kind.matches)] = kind.matches[0],
        only: Annotated[
            Path | None, _scoring("Score only the sentences, or ids of pairs, in this file.", "FILE")
        ] = None,
        show: Annotated[View, _scoring(f"What to print: {_VIEWS}", "TABLE")] = "scores",
        intervals: Annotated[bool, _scoring("Add 95% bootstrap intervals.", None, "--intervals")] = False,
        k: Annotated[int, _scoring("The depth of the upper bound.", "N", "-k", min=1)] = DEFAULT_K,
        size: Annotated[int, _scoring("The errors to sample.", "N", min=1)] = SAMPLE,
        seed: SeedOption = 0,
        report: ReportOption = None,
        out: OutOption = None,
        form: FormatOption = None,
    ) -> None:
        if show in ("confusion", "roc"):
            raise InputError(NOT_FINITE)
        runs = _runs(engine or [], model or [])
        if not (predicted or runs or (yardstick and show in ("scores", "groups"))):
            raise typer.BadParameter("Name a file of predictions, or an --engine.")
        spare([gold, only, *(predicted or ())], report, out)
        benchmark = kind(gold, match).only(only) if only else kind(gold, match)
        for name, folder in runs:  # so that the last engine does not fail after the first has run
            Pipeline(name, folder, min_confidence, style=style or kind.style)
        yardsticks = [baseline(benchmark, name, seed=seed) for name in yardstick or ()]
        results = [benchmark.score_file(path, min_confidence=min_confidence) for path in predicted or ()]
        results = told_apart(results, predicted or [])
        settings: dict[str, Any] = {"style": style, "min_confidence": min_confidence, "workers": workers}
        for number, (name, folder) in enumerate(runs, 1):
            if sys.stderr.isatty():
                say(f"Running {name} ({number} of {len(runs)}).")
            results.append(benchmark.score_engine(name, folder, **settings))
        tables = FactTables(benchmark, results, yardsticks, intervals, k, size, seed)
        print_rows(getattr(tables, show)(), form, out)
        for result in results:
            if not any(outcome.facts for outcome in result.outcomes):
                say(f"{result.system}: there are no facts to score.")
            if result.unmatched:
                say(f"{result.system}: left out {counted(result.unmatched, 'fact')} of passages that are not scored.")
        if report:
            write_report(tables, report)

    command.__doc__ = summary
    return command


def _runs(engines: list[str], models: list[Path]) -> list[tuple[str, Path | None]]:
    if not models:
        return [(engine, None) for engine in engines]
    if len(engines) <= 1:
        return [(engines[0] if engines else DEFAULT_ENGINE, model) for model in models]
    if len(engines) != len(models):
        raise typer.BadParameter("With several engines, give one --model for each, in the same order, or none.")
    return list(zip(engines, models, strict=True))


carb = _command(CaRB, "Score on CaRB, where tuples earn part of a point for the words that they share.")
oie2016 = _command(OIE2016, "Score on OIE2016, by the gold words covered or by the predicate's head word.")
benchie = _command(BenchIE, "Score on BenchIE, where a tuple must be one of a fact's listed wordings.")
qa = _command(QA, "Score facts from questions and answers against labelled pairs.")
