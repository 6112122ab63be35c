"""Facts as highlighted text in a notebook."""

from dataclasses import dataclass
from itertools import islice

from factloom.errors import InputError
from factloom.integrations.given import Given, each_fact
from factloom.kb.records import StoredFact
from factloom.quoting import Quote, notebook_table
from factloom.records import SHOWN_FACTS, Fact

_EVIDENCE_SHOWN = 3


@dataclass(frozen=True, repr=False)
class Shown:
    """What a notebook draws as a table, and a terminal prints as lines."""

    facts: tuple[Fact | StoredFact, ...]
    more: bool

    def __repr__(self) -> str:
        return "\n".join([*map(_heading, self.facts), *["..."] * self.more]) or "No facts."

    def _repr_html_(self) -> str:
        return notebook_table([(_heading(fact), _quotes(fact)) for fact in self.facts], more=self.more)


def show(facts: Given, limit: int = SHOWN_FACTS) -> Shown:
    """The first facts, each beside the words that it came from. A whole knowledge base shows what an export would."""
    if limit < 1:
        raise InputError(f"The limit must be 1 or more, not {limit}.")
    first = tuple(islice(each_fact(facts), limit + 1))
    return Shown(first[:limit], len(first) > limit)


def _heading(fact: Fact | StoredFact) -> str:
    if isinstance(fact, Fact):
        return str(fact)
    marks = ["private"] * fact.private + ["retired"] * fact.retired + [fact.verdict] * (fact.verdict != "unreviewed")
    return " ".join([f"{fact.topic}: {fact}", *(f"[{mark}]" for mark in marks)])


def _quotes(fact: Fact | StoredFact) -> list[Quote]:
    if isinstance(fact, Fact):
        return [fact.quote]
    return [one.fact.quote for one in fact.evidence if fact.retired or not one.retired][:_EVIDENCE_SHOWN]
