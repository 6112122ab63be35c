"""Which words name people."""

from __future__ import annotations

from typing import TYPE_CHECKING

from factloom.text.words import word_set

if TYPE_CHECKING:
    from spacy.tokens import Token

# What a person is to an organisation, a place or another person. These are lemmas.
RELATIONAL_NOUNS = word_set(
    """actor adviser agent ally ambassador analyst architect assistant attorney author bishop boss brother candidate
    captain ceo cfo chair chairman chairwoman chancellor chef chief child co-founder coach colleague commander
    commissioner correspondent counsel cousin creator cto daughter dean deputy designer director drummer economist
    editor emperor employee engineer executive father founder friend general goalkeeper governor guitarist head host
    husband inventor judge king lawyer leader manager mayor member minister mother neighbour officer official owner
    partner player premier president prince principal producer professor publisher queen reporter representative
    researcher scientist secretary senator singer sister son speaker spokesman spokesperson spokeswoman striker
    student successor teacher treasurer trustee wife writer"""
)
_OTHER_PEOPLE = word_set(
    """adult artist astronomer baby boy buyer client customer doctor driver family girl guest guy kid lady man
    passenger patient people person police reader resident seller staff team traveller user visitor waiter waitress
    woman worker i me you he him she her we us they who whom someone somebody everyone everybody anyone anybody nobody
    myself yourself himself herself"""
)


def is_person(noun: Token) -> bool:
    """Whether one would ask for it with "who", as one does for an organisation too."""
    words = {noun.lower_, noun.lemma_.lower()} - ({"they"} if noun.lower_ == "them" else set())
    return noun.ent_type_ in ("PERSON", "ORG", "NORP") or bool(words & RELATIONAL_NOUNS or words & _OTHER_PEOPLE)
