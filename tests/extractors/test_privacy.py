import pytest

import factloom
from factloom.extractors.privacy import private_words


@pytest.mark.parametrize(
    ("question", "answer", "words"),
    [
        ("Any post for me?", "One parcel came, Mrs. van Dalen.", {"van", "dalen"}),
        ("Towels please, rm 309", "They will be in 309 soon.", {"309"}),
        ("I forgot my safe code", "The code is 5521, or use voucher K8PL2.", {"5521", "k8pl2"}),
        ("Who is the dentist?", "Dr. Abara sees patients on Mondays.", set()),
        ("Where is the gym?", "It is in room 101.", set()),
        ("My phone wants a PIN to pair", "The PIN is 0000.", set()),
        ("Is my delivery free?", "Yes, if your order is 100.50 or more.", set()),
    ],
)
def test_a_customers_own_words_are_told_from_those_that_hold_for_everyone(question, answer, words):
    assert private_words(factloom.Passage(answer, question=question)) == words


def test_no_fact_holds_them_at_any_threshold():
    answer = "Your locker code is 7734, Mr Okafor. The pool closes at 9 pm."
    facts = " ".join(map(str, factloom.extract("What is my locker code? And the pool?", answer, min_confidence=0)))
    assert "9 pm" in facts
    assert "7734" not in facts
    assert "Okafor" not in facts
