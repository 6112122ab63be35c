"""Facts as a table, with a row for each topic and a column for each relation."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from factloom.records import Fact
from factloom.relations.reading.lexicon import TOPIC
from factloom.relations.reading.pronouns import is_unresolved, name_key
from factloom.relations.schema import Relation

DISPUTED = "disputed: "
_DOUBT = 0.1  # a value that is less sure than another of its passage by this much does not dispute it


def to_table(
    facts: Iterable[Fact], relations: Sequence[Relation] = (), topics: Iterable[str] = ()
) -> list[dict[str, str]]:
    """A row for each of the `topics`, and for each other subject. An empty cell means that the text does not say.

    A denial fills a yes/no cell with "no", and no other cell. A hedge, a condition or a source stays beside its value.
    """
    cells: dict[str, dict[str, list[Fact]]] = defaultdict(lambda: defaultdict(list))
    columns = {relation.name: relation for relation in relations}
    for fact in facts:
        columns.setdefault(fact.relation.text, Relation(fact.relation.text))
        if not is_unresolved(fact):
            cells[fact.subject.text][fact.relation.text].append(fact)
    return [
        {TOPIC: row, **{name: _cell(cells[row][name], relation) for name, relation in columns.items()}}
        for row in dict.fromkeys([*topics, *cells])
    ]


def _cell(facts: list[Fact], relation: Relation) -> str:
    plain = [fact for fact in facts if not _qualifiers(fact)]
    denied = {name_key(_value(fact)) for fact in plain if fact.negated and fact.object}
    stated = [fact for fact in facts if not (fact.negated and fact.object)]
    if relation.single and (firm := [fact for fact in stated if not _qualifiers(fact)]):
        surest = {fact.passage: fact.confidence for fact in sorted(firm, key=lambda fact: fact.confidence)}
        firm = [fact for fact in firm if fact.confidence > surest[fact.passage] - _DOUBT - 1e-9 or not fact.object]
        exceptions = [fact for fact in stated if fact.condition and _value(fact) not in map(_value, firm)]
        stated = [*firm, *exceptions]
    shown: dict[str, Fact] = {}
    for fact in sorted(stated, key=lambda fact: bool(_qualifiers(fact))):
        shown.setdefault(name_key(_value(fact)) or _value(fact), fact)
    values = {_value(fact) for fact in shown.values() if not _qualifiers(fact)}
    # 1941 does not dispute 1941-04-25, nor does 15:00 dispute 15:00-21:00.
    vague = {one for one in values if any(own.startswith(f"{one}-") or own.endswith(f"0-{one}") for own in values)}
    kept = [fact for fact in shown.values() if not (fact.value and _value(fact) in vague)]
    disputed = (relation.single and len(values - vague) > 1) or not denied.isdisjoint(shown)
    return DISPUTED * disputed + "; ".join(_value(fact) + _qualifiers(fact) for fact in kept)


def _value(fact: Fact) -> str:
    return fact.value or fact.object.text or ("no" if fact.negated else "yes")


def _qualifiers(fact: Fact) -> str:
    marks = ["maybe"] * fact.hedged + [fact.condition.text] * bool(fact.condition)
    marks += [f"according to {fact.attribution}"] * bool(fact.attribution)
    return f" ({', '.join(marks)})" if marks else ""
