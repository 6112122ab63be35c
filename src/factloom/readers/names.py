"""The names that people give their columns and keys, and the choice among them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from factloom.readers.options import ReadOptions
from factloom.readers.source import Unreadable

# For each meaning, groups of names from the surest down, without case, spaces or signs.
_NAMES = {
    "question": [
        "question",
        "questions questiontext q",
        "frage fragen pregunta preguntas pergunta domanda vraag fråga spørgsmål pytanie soru "
        "вопрос 質問 问题 問題 질문",
        "prompt query instruction inquiry enquiry customermessage usermessage",
        "*question",
        "faq input title subject",
    ],
    "answer": [
        "answer",
        "answers answertext a ans",
        "antwort antworten réponse réponses reponse respuesta respuestas resposta risposta antwoord svar odpowiedź "
        "cevap ответ 回答 答案 답변",
        "response responses reply completion output chosen agentmessage",
        "*answer *response *reply",
        "answerhtml body text content solution",
    ],
    "topic": ["topic", "product productname producttitle hotel hotelname property propertyname", "sku asin"],
    "id": ["id", "qnaid faqid"],
    "section": ["section", "category"],
    "date": ["date answerdate answertime", "lastupdatedat lastupdate updatedat updated", "createdat created unixtime"],
    "author": ["author authorid answererid answeredby", "authors"],
    "role": ["role authorrole"],
}
_GROUPS = {meaning: [group.split() for group in groups] for meaning, groups in _NAMES.items()}
# A name that only holds "question" or "answer" may be about one, or be a note for staff.
_ABOUT_A_COLUMN = re.compile(
    r"(?:id|start|end|index|length|votes)$|type|time|date|count|score|number|url|html|author|suggested|accepted|rate"
    r"|status|internal|private"
)
_OF_TICKETS = re.compile(r"(?:ticket|conversation|chat|case)(?:id|number)|ticket|requester.*|customer(?:message|email)")
_CHOSEN = ("question", "answer", "topic")
_LONGEST_NAME = 40


@dataclass(frozen=True, slots=True)
class Columns:
    """The place of each meaning among a header's names."""

    question: int | None = None
    answer: int | None = None
    topic: int | None = None
    id: int | None = None
    section: int | None = None
    date: int | None = None
    author: int | None = None
    role: int | None = None
    markdown: bool = False  # Azure's exports write their answers in it
    private: bool = False  # the rows are tickets or chats, so contact details are masked


@lru_cache(maxsize=4096)
def plain_name(name: str) -> str:
    return re.sub(r"[\W_]+", "", name[:200]).casefold()


@lru_cache(maxsize=256)
def find_columns(names: tuple[str, ...], options: ReadOptions) -> Columns:
    """What each name means. Raises `Unreadable` where two columns have the same claim."""
    chosen = {meaning: getattr(options, f"{meaning}_column") for meaning in _CHOSEN}
    places = {meaning: place_of(str(choice), names) for meaning, choice in chosen.items() if choice is not None}
    taken = set(places.values())
    plain = [plain_name(name) for name in names]
    private = any(map(_OF_TICKETS.fullmatch, plain))
    # A ticket asks in its description. Its subject only names the matter.
    meant = ["inquiry" if private and word == "description" else name for name, word in zip(names, plain, strict=True)]
    for meaning in (meaning for meaning in _GROUPS if meaning not in places):
        found = _candidates(meaning, ["" if at in taken else name for at, name in enumerate(meant)])
        if len(found) > 1 and meaning in _CHOSEN:
            rivals = " and ".join(f"{names[at]!r} (column {at + 1})" for at in found)
            raise Unreadable(f"{rivals} could each be the {meaning}. Choose with --{meaning}-column. {listed(names)}")
        if found:
            places[meaning] = found[0]
            taken.add(found[0])
    return Columns(**places, markdown=not {"qnaid", "iscontextonly"}.isdisjoint(plain), private=private)


def place_of(choice: str, names: Sequence[str]) -> int | None:
    """The column that the user means by a name or a number."""
    for same in (lambda name: name == choice, lambda name: plain_name(name) == (plain_name(choice) or None)):
        for at, name in enumerate(names):
            if same(name):
                return at
    return int(choice) - 1 if choice.isdecimal() and 0 < int(choice) <= len(names) else None


def _candidates(meaning: str, names: Sequence[str]) -> list[int]:
    plain = [plain_name(name) if is_name(name) else "" for name in names]
    for group in _GROUPS[meaning]:
        if found := [at for at, name in enumerate(plain) if any(_fits(name, known) for known in group)]:
            return found
    return []


def _fits(name: str, known: str) -> bool:
    return (known[1:] in name and not _ABOUT_A_COLUMN.search(name)) if known[0] == "*" else name == known


def is_name(cell: str) -> bool:
    """Whether a cell could head a column: it is short, and no sentence."""
    words = len(cell[: _LONGEST_NAME + 1].split())
    return (
        len(cell.strip()) <= _LONGEST_NAME
        and words <= 4
        and not (words > 1 and cell.rstrip().endswith(("?", ".", "!")))
    )


def listed(names: Sequence[str]) -> str:
    """The names, for a message. A cell that is no name may be someone's message, and is not shown."""
    shown = [repr(name) if is_name(name) and "@" not in name else "(text)" for name in names[:30]]
    return f"The columns are: {', '.join(shown)}{', ...' * (len(names) > 30)}."


def check_columns(columns: Columns, names: Sequence[str], options: ReadOptions) -> None:
    """Raise `Unreadable` unless the columns make a pair, or are plainly meant as prose."""
    for meaning in _CHOSEN:
        choice = getattr(options, f"{meaning}_column")
        if choice is not None and getattr(columns, meaning) is None:
            raise Unreadable(f"there is no column {choice!r}, which --{meaning}-column names. {listed(names)}")
    if columns.answer is not None and (options.answer_column or plain_name(names[columns.answer]) == "text"):
        return
    if missing := [meaning for meaning in ("question", "answer") if getattr(columns, meaning) is None]:
        fix = " and ".join(f"--{meaning}-column" for meaning in missing)
        raise Unreadable(
            f"found no {' or '.join(missing)} column. {listed(names)} Say which to use, by name or number, with {fix}."
        )
