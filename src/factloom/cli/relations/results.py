"""Print facts as `extract` does, or as a table of topics, or store them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from factloom.cli.add import summary
from factloom.cli.fact_rows import COLUMNS, TEXTS, table_row
from factloom.cli.output import Record, check_ending, print_records, protect_inputs
from factloom.cli.relations.options import Results
from factloom.cli.stored import opened
from factloom.cli.terminal import counted
from factloom.records import Fact

if TYPE_CHECKING:
    from factloom.relations import Relation

Found = tuple[Fact, Record]  # a fact, and any further keys of its line


@dataclass
class Delivery:
    """It checks the options when it is built, before the work begins."""

    results: Results
    inputs: Sequence[Path]  # of text
    others: Sequence[Path | str | None] = ()  # the schema and the tables
    topics: dict[str, None] = field(default_factory=dict)  # those that have a row even with no fact

    def __post_init__(self) -> None:
        from factloom.relations import read_entities

        out = self.results.out
        if self.results.add_to and (out or self.results.table or self.results.form):
            raise typer.BadParameter("--add-to prints nothing. Leave out -o, --format and --table, or run twice.")
        check_ending(out, self.results.form)
        if out:
            protect_inputs(out, [Path(one) for one in (*self.inputs, *self.others, self.results.entities) if one])
        self._nameless = 0
        self._entities = read_entities(self.results.entities) if self.results.entities else None

    def send(
        self, found: Iterable[Found], relations: Sequence["Relation"], source: str, more: Sequence[str] = ()
    ) -> list[str]:
        """`source` names the facts in a knowledge base, and `more` the further keys. Gives lines for the summary."""
        from factloom.relations import add, to_table

        results, linked = self.results, self._linked(found)
        if results.add_to:
            with opened(results.add_to, create=True) as base:
                change = add(base, (fact for fact, _ in linked), source=source)
            return [*summary([change]), *self._left_out()]
        if results.table:
            facts = [fact for fact, _ in linked]
            rows = to_table(facts, relations, map(self._name, self.topics))
            print_records(rows, results.form, out=results.out, columns=list(to_table([], relations, [""])[0]))
            return self._left_out()
        more = [*more, *["subject_id", "object_id"] * bool(self._entities)]

        def shown(record: Record) -> Mapping[str, object]:
            own = dict(table_row(record, len(self.inputs) > 1))
            return own | {name: record.get(name) for name in ("value", *more)}

        records = ({**fact.to_dict(with_text=results.with_text), **keys} for fact, keys in linked)
        columns = [*COLUMNS, "value", *more, *TEXTS * results.with_text]
        print_records(records, results.form, out=results.out, columns=columns, table_row=shown)
        return []

    def _left_out(self) -> list[str]:
        facts, fix = counted(self._nameless, "fact"), "Name whom the texts are about with --topic or --topic-column."
        return [f"Left out: {facts} whose subject is only a pronoun. {fix}"] * bool(self._nameless)

    def _name(self, topic: str) -> str:
        entity = self._entities.find(topic) if self._entities else None
        return entity.name if entity else topic

    def _linked(self, found: Iterable[Found]) -> Iterator[Found]:
        from factloom.relations.reading.pronouns import is_unresolved

        for fact, keys in found:
            self._nameless += is_unresolved(fact)
            if self._entities:
                link = self._entities.link(fact)
                ids = {
                    f"{side}_id": entity and entity.id
                    for side, entity in (("subject", link.subject), ("object", link.object))
                }
                fact, keys = link.fact, {**keys, **ids}
            yield fact, keys
