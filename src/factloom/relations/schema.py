"""A schema: the relations that a user wants, their argument types and any patterns, from a TOML file."""

import os
import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from factloom.errors import InputError
from factloom.readers.data_files import reading
from factloom.readers.files import PathName
from factloom.readers.names import plain_name
from factloom.relations.patterns import notation
from factloom.relations.patterns.matching import Finder
from factloom.relations.patterns.notation import OBJECT, SUBJECT, Mistake, Pattern, choices
from factloom.relations.reading.lexicon import ANY, COUNT, TOPIC, TYPES, YES_NO, kinds_of
from factloom.relations.toml_lines import Lines, Place

DEFAULT_SCHEMA = "people"
SHIPPED = {path.stem: path for path in sorted(Path(__file__).with_name("schemas").glob("*.toml"))}
_EXAMPLE = 'Begin one with a line such as [relations.employer], then object = "organization".'
_KEYS = {"subject": str, "object": str, "single": bool, "description": str, "patterns": list}
_PATTERN_KEYS = ("match", "tokens", "dependencies", "question", "unless", "confidence")
_WRITTEN_AS = {str: 'text in "quotes"', bool: "true or false, without quotes", list: "a list in [brackets]"}
_SYNTAX_FIXES = {
    "Invalid value": 'Put text in "quotes", and write true and false in lower case.',
    "Unclosed array": "Put a comma after each item of the list, and ] at its end.",
    "Cannot declare": "Give each relation a name of its own.",
    "Cannot overwrite": "Give each key once.",
    "Expected ']'": 'Put a name with spaces in quotes, as in [relations."birth date"].',
    "Unescaped": "Put text with a backslash in 'single quotes'.",
    "Invalid initial": "Keep a {table} on one line, with no comma after its last key.",
}


@dataclass(frozen=True)
class Relation:
    name: str
    subject: str = ANY
    object: str = ANY
    single: bool = False  # a subject has one object at most
    description: str = ""
    patterns: tuple[Pattern, ...] = ()

    def fits(self, subject: str, other: str) -> bool:
        """Whether mentions of these types can be its arguments."""
        return self.subject in (TOPIC, *kinds_of(subject)) and self.object in kinds_of(other)


@dataclass(frozen=True)
class Schema:
    relations: tuple[Relation, ...] = ()
    types: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # the user's own, each a list of phrases
    name: str = "schema"

    def relation(self, name: str) -> Relation | None:
        """Case, spaces and signs do not count: `birth_date` finds "birth date"."""
        return next((one for one in self.relations if plain_name(one.name) == plain_name(name)), None)

    def covering(self, names: Collection[str]) -> dict[str, Relation]:
        """The relation for each name of a user's table. An empty schema takes any name."""
        found = {name: self.relation(name) for name in names}
        for name in (name for name, own in found.items() if own is None and self.relations):
            valid = [one.name for one in self.relations]
            raise InputError(f"The schema {self.name} has no relation {name!r:.60}. {choices(name, valid)}")
        first: dict[str, Relation] = {}
        return {name: own or first.setdefault(plain_name(name), Relation(name)) for name, own in found.items()}


def spoken(name: str) -> str:
    """A relation's name as words: `birthDate` and `birth_date` are "birth date"."""
    apart = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name) if name[:1].islower() and " " not in name else name
    return " ".join(apart.replace("_", " ").lower().split())


def load_schema(source: PathName = DEFAULT_SCHEMA) -> Schema:
    """The schema in a TOML file, or a shipped one by its name."""
    name = os.fspath(source)
    path = Path(name) if Path(name).is_file() or name not in SHIPPED else SHIPPED[name]
    if not path.exists():
        raise InputError(f"{name}: there is no such schema. Name a TOML file, or one of: {', '.join(SHIPPED)}.")
    with reading(path) as file:
        text = file.whole_text()
    return replace(parse_schema(text, name), name=path.stem)


def parse_schema(text: str, source: str = "schema") -> Schema:
    try:
        return _Parser(text, source).schema()
    except tomllib.TOMLDecodeError as error:
        problem, _, place = str(error).rpartition(" (at ")
        line = int(found[1]) if (found := re.match(r"line (\d+)", place)) else text.rstrip().count("\n") + 1
        fix = next((fix for start, fix in _SYNTAX_FIXES.items() if problem.startswith(start)), None)
        if re.search("[“”‘]", text.split("\n")[line - 1]):
            fix = 'Replace the curly quotes with "straight" ones.'
        fix = fix or 'Write each line as key = "text", and close every quote and bracket.'
        raise InputError(f"{source}, line {line}: this is not TOML ({problem}). {fix}") from None
    except RecursionError:
        raise InputError(f"{source}: its lists are nested too deeply. Flatten them.") from None


class _Parser:
    def __init__(self, text: str, source: str) -> None:
        self._text, self._source, self._document = text, source, tomllib.loads(text)

    @contextmanager
    def _at(self, *place: str | int) -> Iterator[None]:
        try:
            yield
        except Mistake as mistake:
            raise InputError(f"{self._source}, line {Lines(self._text).of(place)}: {mistake}") from None

    def schema(self) -> Schema:
        for key, value in self._document.items():
            with self._at(key):
                if key not in ("relations", "types"):
                    raise Mistake(
                        f"{key!r:.60} is neither relations nor types. Put each relation under [relations.NAME]."
                    )
                if not isinstance(value, dict):
                    raise Mistake(f"{key} must be a table, in single brackets. {_EXAMPLE}")
        types = {name: self._phrases(name, own) for name, own in self._document.get("types", {}).items()}
        relations: dict[str, Relation] = {}
        for name, own in self._document.get("relations", {}).items():
            with self._at("relations", name):
                if not isinstance(own, dict) or not plain_name(name):
                    raise Mistake(f"{name!r:.60} is not a relation with a table of its own. {_EXAMPLE}")
                if plain_name(name) in (*relations, TOPIC):
                    raise Mistake(f"the name {name!r:.60} is taken. Choose another.")
            relations[plain_name(name)] = self._relation(name, own, [*TYPES, *types])
        if not relations:
            raise InputError(f"{self._source}, line 1: there is no relation. {_EXAMPLE}")
        return Schema(tuple(relations.values()), types)

    def _phrases(self, name: str, own: object) -> tuple[str, ...]:
        with self._at("types", name):
            if name in (*TYPES, TOPIC, COUNT, *notation.ROLES) or not re.fullmatch(r"[a-z][a-z0-9_]*", name):
                raise Mistake(f"{name!r:.60} cannot name a type. Choose one lower-case word that is not built in.")
            if not isinstance(own, list) or not own or not all(isinstance(one, str) and one.strip() for one in own):
                raise Mistake(f'a type is a list of phrases. Write it as {name} = ["one phrase", "another"].')
        return tuple(" ".join(one.split()) for one in own)

    def _relation(self, name: str, own: dict[str, Any], types: list[str]) -> Relation:
        valid = {SUBJECT: [TOPIC, *types], OBJECT: [YES_NO, COUNT, *types]}
        for key, value in own.items():
            with self._at("relations", name, key):
                if key not in _KEYS:
                    raise Mistake(f"a relation has no key {key!r:.60}. {choices(key, _KEYS)}")
                if not isinstance(value, _KEYS[key]):
                    raise Mistake(f"{key} has the wrong kind of value. Write {_WRITTEN_AS[_KEYS[key]]}.")
                if key in valid and value not in valid[key]:
                    raise Mistake(f"{value!r:.60} is no type of {key}. {choices(value, valid[key])}")
        relation = Relation(name, **{key: value for key, value in own.items() if key != "patterns"})
        if relation.object in (YES_NO, COUNT):
            relation = replace(relation, single=True, subject=own.get(SUBJECT, TOPIC))
        places = (("relations", name, "patterns", at) for at in range(len(own.get("patterns", ()))))
        patterns = (
            self._pattern(relation, one, types, at) for at, one in zip(places, own.get("patterns", ()), strict=True)
        )
        return replace(relation, patterns=tuple(patterns))

    def _pattern(self, relation: Relation, written: object, types: list[str], place: Place) -> Pattern:
        own: dict[str, Any] = written if isinstance(written, dict) else {"match": written}
        parts: dict[str, Any] = {}
        for key, value in own.items():
            with self._at(*place, key):
                parts[key] = _pattern_part(key, value, types)
        with self._at(*place):
            bodies: list[Pattern] = [parts.pop(key) for key in _PATTERN_KEYS[:3] if key in parts]
            if len(bodies) != 1:
                raise Mistake("a pattern takes one of the keys match, tokens and dependencies. Give exactly one.")
            _check_roles(relation, bodies[0])
            pattern = notation.typed(replace(bodies[0], **parts), relation.subject, relation.object)
            if "match" not in own:
                Finder(pattern)  # spaCy checks its own notation
        return pattern


def _pattern_part(key: str, value: object, types: list[str]) -> Pattern | float:
    match key, value:
        case "tokens", _:
            return notation.spacy_tokens(value)
        case "dependencies", _:
            return notation.spacy_dependencies(value)
        case "confidence", int() | float() if 0 <= value <= 1:
            return float(value)
        case "confidence", _:
            raise Mistake("confidence is a number from 0 to 1. Write it as 0.8, without quotes.")
        case "match" | "question" | "unless", str():
            pattern = notation.read_pattern(value, types)
            if key != "match" and set(notation.ROLES) & set(pattern.roles):
                raise Mistake(f"{key} takes no {{subject}} or {{object}}. Write a type, such as {{date}}.")
            return pattern
        case "match" | "question" | "unless", _:
            raise Mistake("a pattern is text in quotes. For spaCy's own notation, write {tokens = [...]}.")
    raise Mistake(f"a pattern has no key {key!r:.60}. {choices(key, _PATTERN_KEYS)}")


def _check_roles(relation: Relation, pattern: Pattern) -> None:
    subjects, objects = pattern.roles.count(SUBJECT), pattern.roles.count(OBJECT)
    if relation.object == COUNT:
        raise Mistake('a count is learnt by `factloom relations counts`. For patterns, write object = "number".')
    if relation.object == YES_NO and (objects or subjects):
        raise Mistake('a yes/no pattern names only what there is or is not, as "pool". Take out the role in braces.')
    if relation.object != YES_NO and objects != 1:
        raise Mistake("a pattern marks its object once. Write {object} where the value stands.")
    if subjects > (relation.subject != TOPIC):
        raise Mistake("{subject} stands once at most, and not where the subject is the topic. Take it out.")
