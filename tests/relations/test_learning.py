"""Each way to learn a relation, from its command to the facts of a new text."""

import json
from itertools import cycle
from pathlib import Path

import pytest

from factloom import Passage, relations
from factloom.errors import InputError, ModelError
from factloom.relations.learning.labelled import read_labelled
from factloom.relations.user_tables import Known, read_known

NEW = "Mark Young works for Hooli Corporation. Emma Stone sued Hooli Corporation."
JOB = ("Mark Young", "employer", "Hooli Corporation")


def triples(result):
    return [(row["subject"], row["relation"], row["object"]) for row in result.rows]


@pytest.fixture(scope="module")
def staff(people, firms):
    """Each person, the firm that employs them, and one that they sued."""
    return list(zip(people, cycle(firms), cycle(firms[3:] + firms[:3])))


@pytest.fixture
def labels(write, staff):
    rows = [f"{one} works for {own}.,{one},employer,{own}\n{one} sued {other}.,,," for one, own, other in staff]
    return write("labels.csv", "text,subject,relation,object", *rows)


def test_seeds_grow_into_pairs_and_patterns_without_drifting(run, write, people):
    towns = list(zip(people[:8], cycle(["Paris", "London", "Berlin", "Madrid"])))
    born = [f"{one} was born in {town}." for one, town in towns]
    natives = [f"{one} is a native of {town}." for one, town in [*towns[3:], ("Mark Young", "Rome")]]
    visits = [f"{one} visited {town}." for one, town in [towns[0], (people[0], "Rome"), (people[1], "Rome")]]
    write("texts.txt", *born, *natives, *visits, "Emma Stone was not born in Rome.")
    write("seeds.csv", "name,birthplace", *map(",".join, towns[:2]), "Nobody,Oslo")
    write("schema.toml", '[relations.birthplace]\nobject = "place"\nsingle = true')
    result = run("bootstrap texts.txt --lines --seeds seeds.csv --schema schema.toml --save-patterns learnt.toml")
    assert {(one, town) for one, _, town in triples(result)} == {*towns, ("Mark Young", "Rome")}
    assert "No sentence states the seed Nobody | Oslo" in result.stderr
    write("new.txt", "Carl Ross was born in Vienna.")
    assert triples(run("extract new.txt --schema learnt.toml")) == [("Carl Ross", "birthplace", "Vienna")]


def test_a_wording_that_often_goes_with_the_relation_is_not_learnt_for_it(people):
    towns = list(zip(people[:8], cycle(["Paris", "London", "Berlin", "Madrid"])))
    born = [f"{one} was born in {town}." for one, town in towns]
    visits = [f"{one} visited {town}." for one, town in [*towns[2:5], *((one, "Rome") for one in people[5:8])]]
    seeds = [(one, "birthplace", town) for one, town in towns[:2]]
    grown = relations.bootstrap([Passage(text) for text in born + visits], seeds)
    assert {(fact.subject.text, fact.object.text) for fact in grown.facts} == set(towns)


def test_seeds_that_no_text_states_are_refused():
    with pytest.raises(InputError, match="No sentence states a seed"):
        relations.bootstrap(NEW, [("Ann Lee", "employer", "Acme")])


def test_known_facts_teach_the_sentences_that_state_them(run, write, staff):
    texts = [f"{one} works for {own}. {one} sued {other}." for one, own, other in staff]
    texts += [f"{one} sued {own}." for one, own, _ in staff[:8]]  # these mention a known pair, but do not state it
    write("known.csv", "subject,relation,object", *(f"{one},employer,{own}" for one, own, _ in staff))
    run(f"distant {write('texts.txt', *texts)} --lines --facts known.csv -o model")
    assert triples(run(f"extract {write('new.txt', NEW)} --model model")) == [JOB]


def test_a_classifier_of_features_keeps_denials_and_a_schemas_names(run, write, labels):
    assert "unchecked" in run(f"train {labels} --no-embeddings -o model").stderr
    assert triples(run(f"extract {write('new.txt', NEW)} --model model")) == [JOB]
    write("denial.txt", "Mark Young never works for Hooli Corporation.")
    (row,) = run(f"extract denial.txt --model model --schema {write('s.toml', '[relations.Employer]')}").rows
    assert (row["relation"], row["negated"]) == ("Employer", True)
    with pytest.raises(InputError, match="names none of the model's relations"):
        run("extract new.txt --model model --schema hotels")
    Path("model/weights.npy").write_bytes(b"broken")
    with pytest.raises(ModelError):
        relations.load_model("model")


def test_a_fine_tuned_encoder_is_saved_and_loaded(run, write, labels):
    import torch
    from tokenizers import Tokenizer, models, pre_tokenizers, processors
    from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "@", "#", "works", "for", "sued", "Corporation"]
    tokenizer = Tokenizer(models.WordLevel({word: at for at, word in enumerate(words)}, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained("encoder")
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    BertModel(BertConfig(vocab_size=len(words), initializer_range=0.2, **sizes)).save_pretrained("encoder")
    run(f"train {labels} --method bert --encoder encoder --epochs 40 -o model")
    assert triples(run(f"extract {write('new.txt', NEW)} --model model")) == [JOB]


@pytest.fixture(scope="module")
def children(people, tmp_path_factory):
    said = [
        ("She has three children.", 3),
        ("She has two sons and a daughter.", 3),
        ("She has two daughters.", 2),
        ("She has twins.", 2),
        ("She has no children.", 0),
        ("She has four sons.", 4),
    ]
    told = list(zip(people, cycle(said)))
    texts = [Passage(f"{text} She has five books and a house.", topic=one) for one, (text, _) in told]
    model = relations.train_counts(texts, [(one, "children", count) for one, (_, count) in told])
    relations.save_model(model, folder := tmp_path_factory.mktemp("children"))
    return relations.load_model(folder)


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("She has seven children.", [("7", False)]),
        ("She has three sons and two daughters.", [("5", False)]),
        ("She has twins.", [("2", False)]),
        ("She has no children.", [("0", False)]),
        ("She has at least two children.", [("2", True)]),
        ("She does not have three children.", []),
        ("She has two books.", []),
    ],
)
def test_counts(children, text, counts):
    assert [(one.value, one.hedged) for one in relations.extract(text, model=children, topic="Ann Lee")] == counts


def test_never_married_is_no_spouse(run, write, people):
    told = list(zip(people, cycle([("never married", 0), ("married twice", 2), ("married three times", 3)])))
    write("texts.txt", *(f"{one} {text}." for one, (text, _) in told))
    write("counts.csv", "name,spouses", *(f"{one},{count}" for one, (_, count) in told))
    run("counts texts.txt --lines --counts counts.csv -o model")
    write("new.txt", "Mark Young never married. Emma Stone married four times.")
    rows = run("extract new.txt --model model --table").rows
    assert rows == [{"topic": "Mark Young", "spouses": "0"}, {"topic": "Emma Stone", "spouses": "4"}]


def test_semeval_and_tacred_are_read(write):
    write("s.txt", '7\t"A <e1>key</e1> is in a <e2>box</e2>."', "Container-Content(e2,e1)", "Comment:", "")
    places = {"subj_start": 0, "subj_end": 1, "obj_start": 3, "obj_end": 3, "subj_type": "PERSON"}
    record = {"token": ["Ann", "Lee", "-LRB-", "Acme", "-RRB-"], **places}
    write("t.json", json.dumps([record | {"relation": name} for name in ("per:employee_of", "no_relation")]))
    pairs = read_labelled(["s.txt", "t.json"]).pairs
    assert [(one.candidate.subject.name, one.candidate.object.name, *one.labels) for one in pairs] == [
        ("key", "box", "^Container-Content"),
        ("Ann Lee", "Acme", "per:employee_of"),
        ("Ann Lee", "Acme"),
    ]


@pytest.mark.parametrize(
    ("name", "lines", "message"),
    [
        ("s.txt", ['1 "<e1>a</e1> <e2>b</e2>"', "Other", '2 "<e1>a</e1> b"'], "3.*no tagged sentence"),
        ("t.jsonl", ['{"token": ["a"], "subj_start": 0, "subj_end": 4, "relation": "r"}'], "1.*outside its tokens"),
        ("l.csv", ["text,subject,relation,object", "Ann left.,Bob,r,Ann"], "2.*'Bob', is not in its text"),
    ],
)
def test_a_broken_label_names_its_row(write, name, lines, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read_labelled([write(name, *lines)])


@pytest.mark.parametrize(
    "lines",
    [
        ["subject,relation,object", "Ann,employer,Acme"],
        ["sep=;", "Our staff", "", "Subject;Predicate;Object", "", "Ann;employer;Acme"],
        ["Name\temployer", "Ann\tAcme"],
        ['{"subject": "Ann", "relation": "employer", "object": "Acme"}'],
    ],
)
def test_known_facts_are_read_as_people_save_them(write, lines):
    assert read_known(write("known.txt", *lines)) == [Known("Ann", "employer", "Acme")]


def test_a_count_must_be_a_whole_number(write):
    with pytest.raises(InputError, match=r"counts.csv.*3.*'many' is no whole number"):
        read_known(write("counts.csv", "name,children", "Ann,2", "Bob,many"), counts=True)
