"""Link the names in facts to the rows of a table of entities, the last step of KnowledgeNet's pipeline."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from factloom.readers.data_files import reading
from factloom.readers.files import PathName
from factloom.readers.source import Unreadable
from factloom.records import Fact, Part
from factloom.relations.reading.lexicon import HEAD_NOUNS, PRONOUNS
from factloom.relations.reading.pronouns import name_words
from factloom.relations.user_tables import cell, rows_of
from factloom.text.common_words import LEGAL_FORMS

_SMALL_WORDS = frozenset({"of", "and", "for", "at", "in", "de", "s"})
_COMMON = 200  # entities: a word that more of them share picks none out


@dataclass(frozen=True, slots=True)
class Entity:
    id: str
    name: str
    aliases: tuple[str, ...] = ()
    description: str = ""


@dataclass(frozen=True, slots=True)
class Linked:
    """A fact whose subject and object have the table's names, where the table has them."""

    fact: Fact
    subject: Entity | None
    object: Entity | None


def _words(name: str) -> tuple[str, ...]:
    words = [word for word in name_words(name) if word not in _SMALL_WORDS]
    while len(words) > 1 and words[-1] in LEGAL_FORMS:
        words.pop()
    return tuple(words)


class Entities:
    def __init__(self, entities: Iterable[Entity]) -> None:
        self._named: dict[tuple[str, ...], set[Entity]] = defaultdict(set)
        self._initials: dict[str, set[Entity]] = defaultdict(set)
        self._holding: dict[str, set[tuple[str, ...]]] = defaultdict(set)  # the names that hold a word
        for entity in entities:
            for words in filter(None, map(_words, (entity.name, *entity.aliases))):
                self._named[words].add(entity)
                if len(words) > 1:
                    self._initials["".join(word[0] for word in words)].add(entity)
                for word in words:
                    self._holding[word].add(words)

    def find(self, name: str, context: str = "") -> Entity | None:
        """By the whole name or an alias, else by initials, else by a longer or shorter form of the name.

        Among several, the one whose description shares most words with the context is taken. A tie links to none.
        """
        words = _words(name)
        if not words or (name.lower() in PRONOUNS and name != "US"):
            return None
        initials = self._initials.get("".join(words)) if name.isupper() and len(name) > 1 else None
        found = self._named.get(words) or initials or self._alike(words)
        if len(found) < 2:
            return next(iter(found), None)
        around = {word for at in range(0, min(len(context), 3000), 250) for word in _words(context[at : at + 280])}
        shares = [(len(around.intersection(_words(one.description)) - set(words)), one) for one in found]
        (best, entity), (second, _), *_ = sorted(shares, key=lambda share: -share[0])
        return entity if best > second else None

    def _alike(self, words: tuple[str, ...]) -> set[Entity]:
        """Names with the same first and last word, one of which only adds middle words or shortens them."""
        ends = [own for word in (words[0], words[-1]) if len(own := self._holding.get(word, set())) <= _COMMON]
        names = (own for own in min(ends, key=len, default=()) if (own[0], own[-1]) == (words[0], words[-1]))
        return {entity for own in names if _middles_agree(own, words) for entity in self._named[own]}

    def link(self, fact: Fact) -> Linked:
        context = fact.passage.text
        subject = self.find(fact.subject.text, context)
        other = self.find(fact.object.text, context) or (self.find(fact.value, context) if fact.value else None)

        def renamed(part: Part, entity: Entity | None) -> Part:
            return replace(part, text=entity.name) if entity else part

        named = replace(fact, subject=renamed(fact.subject, subject), object=renamed(fact.object, other))
        return Linked(named, subject, other)


def _middles_agree(first: Sequence[str], second: Sequence[str]) -> bool:
    fewer, more = sorted((first[1:-1], second[1:-1]), key=len)
    # "Ohio University" is not "Ohio State University", though "Ann Lee" may be "Ann Mary Lee".
    if len(first) < 2 or len(second) < 2 or first[-1] in HEAD_NOUNS or first[0] in HEAD_NOUNS:
        return False
    return all(any(word == other or word in other[0] or other in word[0] for other in more) for word in fewer)


def read_entities(path: PathName) -> Entities:
    """Rows with a name, and perhaps an id, aliases (with `|` or `;` between) and a description."""
    found = []
    with reading(path) as source:
        for number, row in rows_of(source, "name"):
            if not (name := cell(row, "name")):
                raise source.refusal("it has no name. Fill it in, or delete the row.", number)
            aliases = tuple(filter(None, map(str.strip, cell(row, "aliases").replace(";", "|").split("|"))))
            found.append(Entity(cell(row, "id") or name, name, aliases, cell(row, "description")))
        if not found:
            raise Unreadable("it has no entities. Give rows with an id and a name.")
    return Entities(found)
