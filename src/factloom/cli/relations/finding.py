"""The commands that find the facts of a schema."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from factloom.cli.job import Job, NoEngine
from factloom.cli.options import RunOptions, with_reading_options
from factloom.cli.output import protect_inputs
from factloom.cli.relations.options import (
    ConfidenceOption,
    DemonymsOption,
    Results,
    SchemaOption,
    with_results,
)
from factloom.cli.relations.results import Delivery, Found
from factloom.cli.stored import KnowledgeBaseArgument, TopicOption, opened
from factloom.cli.terminal import counted, printable, say
from factloom.writing import replacing

_UNSEEN_SHOWN = 10
EncoderOption = Annotated[Path | None, typer.Option(metavar="DIR", help="A sentence encoder, in place of the default.")]


@with_reading_options
@with_results
def extract(
    run: RunOptions,
    results: Results,
    schema: SchemaOption = None,
    model: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Use a trained model in place of the schema's patterns.")
    ] = None,
    min_confidence: ConfidenceOption = None,
    demonyms: DemonymsOption = None,
    encoder: EncoderOption = None,
) -> None:
    """Find a schema's relations by its patterns or by a model. By default, five facts of a biography."""
    from factloom.relations import api, load_model

    extraction = api.extraction(schema, load_model(model, encoder=encoder) if model else None, min_confidence, demonyms)
    with Job(run, runner=extraction, progress=not sys.stdout.isatty() or results != Results(form=results.form)) as job:
        delivery = Delivery(results, job.inputs, [schema, demonyms, model])

        def found() -> Iterator[Found]:
            for passage, facts in job.results():
                if passage.topic and results.table:
                    delivery.topics[passage.topic] = None
                yield from ((fact, {}) for fact in facts)

        notes = delivery.send(found(), extraction.method.relations, _source(run.files, model or schema or "people"))
    if not (job.facts or schema or model):
        notes.append("The default schema is for biographies. Name another with --schema.")
    job.finish(*notes)


@with_reading_options
@with_results
def bootstrap(
    run: RunOptions,
    results: Results,
    seeds: Annotated[Path, typer.Option(metavar="FILE", help="A few rows of subject, relation and object.")],
    schema: SchemaOption = None,
    save_patterns: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the learnt patterns here, as a schema.")
    ] = None,
    rounds: Annotated[int, typer.Option(metavar="N", min=1, max=20, help="How often new pairs give new patterns.")] = 3,
    min_confidence: ConfidenceOption = None,
    demonyms: DemonymsOption = None,
) -> None:
    """Grow a few seed pairs into patterns and more pairs (DIPRE)."""
    from factloom import relations

    with Job(run, runner=NoEngine()) as job:
        delivery = Delivery(results, job.inputs, [schema, demonyms, seeds])
        if save_patterns:
            protect_inputs(save_patterns, [*job.inputs, *(Path(one) for one in (schema, demonyms, seeds) if one)])
        passages = (passage for passage, _ in job.results())
        grown = relations.bootstrap(
            passages, seeds, schema, rounds=rounds, min_confidence=min_confidence, demonyms=demonyms
        )
    if save_patterns and grown.patterns:
        with replacing(save_patterns) as draft:
            draft.write_text(grown.to_toml(), encoding="utf-8")
    notes = delivery.send(((fact, {}) for fact in grown.facts), grown.relations, _source(run.files, seeds))
    notes += [f"{counted(len(grown.patterns), 'pattern')} learnt." + " Give more seeds." * (not grown.patterns)]
    notes += [f"No sentence states the seed {one.subject} | {one.object}." for one in grown.unseen[:_UNSEEN_SHOWN]]
    job.facts = len(grown.facts)
    job.finish(*notes)


@with_results
def map_facts(
    kb: KnowledgeBaseArgument,
    results: Results,
    relation: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A relation to map onto. Give it once for each.")
    ] = None,
    schema: SchemaOption = None,
    topic: TopicOption = None,
    min_confidence: ConfidenceOption = None,
    encoder: EncoderOption = None,
) -> None:
    """Map a knowledge base's open facts onto named relations by their similarity, for review."""
    from factloom import relations

    if bool(relation) == bool(schema):
        raise typer.BadParameter("give either --relation or --schema.")
    wanted = (
        relations.load_schema(schema) if schema else relations.Schema(tuple(map(relations.Relation, relation or ())))
    )
    delivery = Delivery(results, [kb], [schema])
    with opened(kb) as base:
        mapped = list(relations.map_facts(base, wanted, topic=topic, min_confidence=min_confidence, encoder=encoder))
    mapped.sort(key=lambda one: -one.fact.confidence)
    found = ((one.fact, {"fact_id": one.stored.id, "wording": one.stored.sentence}) for one in mapped)
    source = _source([kb.name, *filter(None, [topic])], schema or ", ".join(relation or ()))
    notes = delivery.send(found, wanted.relations, source, ["fact_id", "wording"])
    say("\n".join([f"{counted(len(mapped), 'fact')} mapped. Similar is not the same: review them.", *notes]))


def show_schema(
    schema: Annotated[str, typer.Argument(metavar="SCHEMA", help="A TOML file, or people or hotels.")] = "people",
) -> None:
    """Check a schema file, or print a shipped schema to start your own from."""
    from factloom.relations.schema import SHIPPED, load_schema

    found = load_schema(schema).relations
    if schema in SHIPPED and not Path(schema).is_file():
        print(printable(SHIPPED[schema].read_text(encoding="utf-8"), keep="\n"), end="")
    say(f"{schema}: {counted(len(found), 'relation')}, {counted(sum(len(one.patterns) for one in found), 'pattern')}.")


def _source(files: list[str], method: Path | str) -> str:
    """The facts' source in a knowledge base: the same for each run of one method over the same files."""
    return f"{Path(method).stem} relations of {', '.join(sorted(Path(name).as_posix() for name in files))}"
