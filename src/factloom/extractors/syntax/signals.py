"""What the shape of a clause says about whether the parser read it rightly."""

from factloom.extractors.syntax.clauses import Clause
from factloom.extractors.syntax.lexicon import PREPOSITIONS, SUBJECTS
from factloom.extractors.syntax.tree import top

# For the methods that learn nothing. Chosen, not fitted, on development sentences.
RULE_WEIGHTS = {
    "constant": 2.0,
    "sentence length": -0.15,
    "borrowed subject": -0.4,
    "participle": -0.6,
    "subordinate": -0.3,
    "no object": -1.2,
    "pronoun subject": -0.3,
    "loose ends": -0.8,
    "dangling preposition": -2.5,
    "apposition": -1.0,
    "apposition of like nouns": -2.0,
    "title": -1.0,
    "example": -1.5,
    "possessive": -2.6,
}


def clause_signals(clause: Clause) -> dict[str, float]:
    verb = clause.verb
    return {
        "sentence length": len(verb.sentence) / 10,
        "borrowed subject": not verb.having(SUBJECTS),
        "participle": bool(clause.virtual),
        "subordinate": verb.first_conjunct.head is not None,
        "no object": not clause.constituents,
        "pronoun subject": top(clause.subject).pos == "PRON",
        "loose ends": verb.child("dep") is not None or len(verb.having(SUBJECTS)) > 1,
        "dangling preposition": any(own.words[-1].dep in PREPOSITIONS for own in clause.constituents),
    }
