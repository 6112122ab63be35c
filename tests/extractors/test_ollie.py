from factloom.extractors.ollie import Patterns

FRONTED = "In/IN/prep/won Bern/NNP/pobj/In Ann/NNP/nsubj/won won/VBD/ROOT/ gold/NN/dobj/won"
FOUNDER = "Acme/NNP/compound/founder/ORG founder/NN/compound/Lee Ann/NNP/compound/Lee/PERSON Lee/NNP/ROOT//PERSON"


def test_a_pattern_matches_the_tree_whatever_the_order_of_words(facts_by):
    patterns = Patterns({"<nsubj verb >prep prep >pobj": 3}, ())
    assert list(map(str, facts_by(patterns, FRONTED))) == ["Ann | won gold In | Bern"]


def test_a_word_in_a_pattern_must_be_there(facts_by):
    assert not facts_by(Patterns({"<nsubj verb >prep =on >pobj": 3}, ()), FRONTED)


def test_a_noun_mediates_only_if_it_is_a_known_role(facts_by):
    counts = {">compound role >compound": 3}
    assert list(map(str, facts_by(Patterns(counts, {"founder"}), FOUNDER))) == ["Acme | has founder | Ann Lee"]
    assert not facts_by(Patterns(counts, ()), FOUNDER)
