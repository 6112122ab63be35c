"""Make the facts that reviewers write: a stored one with other words, or one that the extractor missed."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from factloom.errors import InputError
from factloom.kb.records import Statement
from factloom.kb.wording import in_english
from factloom.records import PARTS, Fact, Part, Passage, Span

Changes = Mapping[str, str | bool | Part]  # a `Part` brings the spans that the reviewer chose


def corrected(old: Statement, changes: Changes, topic: str) -> Statement:
    given = {name: to.text if isinstance(to, Part) else to for name, to in changes.items()}
    kinds = {name: type(value) for name, value in old.to_dict().items()}
    if not given or any(type(value) is not kinds.get(name) for name, value in given.items()):
        raise InputError(f"Say what to change: text for {', '.join(PARTS)}; true or false for negated and hedged.")
    stripped: dict[str, Any] = {name: to.strip() if isinstance(to, str) else to for name, to in given.items()}
    new = replace(old, **stripped)
    if not new.subject or not new.relation:
        raise InputError("A fact needs a subject and a relation. To be rid of it, reject it.")
    if new.subject != old.subject and "about_topic" not in changes:
        return replace(new, about_topic=new.subject.casefold() in (topic.casefold(), "it"))
    return new


def reworded(fact: Fact, new: Statement, chosen: Changes) -> Fact:
    """The statement as evidence in the fact's passage. Words that the passage has keep or get a span."""
    wordings = Statement.of(fact), in_english(Statement.of(fact))
    parts: dict[str, Any] = {}
    for name in PARTS:
        text, given = getattr(new, name), chosen.get(name)
        if not text:
            parts[name] = Part()
        elif isinstance(given, Part) and given.spans:
            parts[name] = Part(text, _checked(given.spans, fact.passage))
        elif any(text.casefold() == getattr(one, name).casefold() for one in wordings):
            parts[name] = Part(text, fact.parts[name].spans)
        else:
            parts[name] = Part(text, _found(text, fact.passage))
    flags = {name: getattr(new, name) for name in ("about_topic", "negated", "hedged")}
    return Fact(**parts, **flags, passage=fact.passage, value=fact.value if new.object == fact.object.text else None)


def _checked(spans: tuple[Span, ...], passage: Passage) -> tuple[Span, ...]:
    for span in spans:
        if not 0 <= span.start < span.end <= len(passage.fields.get(span.field, "")):
            raise InputError(f"The passage has no {span.field} from {span.start} to {span.end}. Count in code points.")
    return spans


def _found(text: str, passage: Passage) -> tuple[Span, ...]:
    for field, words in reversed(passage.fields.items()):
        if match := re.search(rf"(?<!\w){re.escape(text)}(?!\w)", words, re.IGNORECASE):
            return (Span(field, *match.span()),)
    return ()
