"""TextRunner's self-training: rules over the tree label pairs of noun phrases, and a CRF learns from their tags."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from factloom.errors import InputError, needs_extra
from factloom.extractors.folders import claim_folder, write_model
from factloom.extractors.minie.rewriting import rewritten
from factloom.extractors.syntax.clauses import clauses
from factloom.extractors.syntax.lexicon import NOT
from factloom.extractors.syntax.tree import Node, top
from factloom.extractors.textrunner import ENGINE, ENTITY, OUTSIDE, RELATION, WEIGHTS, candidates
from factloom.training.classic.corpus import Sentences

MOST_SENTENCES = 15_000  # the features are few, and more sentences add only time
_SETTINGS = {"c1": 0.5, "c2": 0.5, "max_iterations": 80, "feature.minfreq": 3}
_LEAST_RELATIONS = 20


def train_textrunner(corpus: Sentences, folder: Path) -> int:
    """Write the model, and return the number of related pairs that it learned from."""
    with needs_extra("syntax", "Training textrunner"):
        import pycrfsuite

    trainer = pycrfsuite.Trainer(params=_SETTINGS, verbose=False)
    related = 0
    for sentence in islice(corpus, MOST_SENTENCES):
        for features, marks in labelled(sentence):
            trainer.append(features, marks)
            related += RELATION in marks
    if related < _LEAST_RELATIONS:
        raise InputError(f"The text gives {related} relations to learn from, not {_LEAST_RELATIONS}. Name more text.")
    claim_folder(folder, ENGINE)
    with TemporaryDirectory() as scratch:
        trainer.train(str(weights := Path(scratch, WEIGHTS)))
        write_model(folder, ENGINE, {}, {WEIGHTS: weights.read_bytes()})
    return related


def labelled(sentence: list[Node]) -> Iterator[tuple[list[list[str]], list[str]]]:
    """A pair is related if its phrases head the subject and an object of one clause, whose verb lies between them."""
    triples = [
        (top(found.subject), found, top(found.object))
        for clause in clauses(sentence)
        for found in rewritten(clause)
        if found.object and not found.signals["inner phrase"]
    ]
    for first, between, second, features in candidates(sentence):
        relations = (
            found.relation
            for subject, found, object_ in triples
            if subject in first and object_ in second and found.predicate in between
        )
        relation = set(next(relations, ()))
        relation.update([word for word in between if word.lower in NOT and word.head in relation])
        yield features, [ENTITY, *(RELATION if word in relation else OUTSIDE for word in between), ENTITY]
