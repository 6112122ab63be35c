"""Fit a method's confidence to sentences with gold tuples."""

from factloom.errors import InputError, needs_extra
from factloom.evaluation.carb import CaRB
from factloom.extractors.syntax.engine import Method, assertions, to_fact
from factloom.extractors.syntax.folder import Table
from factloom.extractors.syntax.tree import statements
from factloom.text.parses import parse
from factloom.training.logistic import named_weights

_LEAST_EXAMPLES = 100


def fit_confidence(method: Method, labels: CaRB) -> Table:
    """A weight for each signal. The confidence is the share of a fact's words that a gold tuple is expected to hold."""
    with needs_extra("analysis", "Fitting a confidence"):
        from sklearn.feature_extraction import DictVectorizer
        from sklearn.linear_model import LogisticRegression

    rows, credits = [], []
    for item in labels.items:
        (doc,) = parse([item.passage.text], entities=True)
        found = [assertion for sentence in statements(doc) for assertion in assertions(method, sentence)]
        for assertion in found:  # each by itself: a fact is no less right for being said twice
            rows.append({name: float(value) for name, value in assertion.proposition.signals.items()})
            credits.append(labels.matcher(item, [to_fact(item.passage, assertion, 1)])(0).credits[0] or 0.0)
    if len(rows) < _LEAST_EXAMPLES or not any(credits):
        raise InputError(
            f"{labels.source} gives {len(rows)} facts to judge, {sum(map(bool, credits))} of them partly right: too "
            f"few to fit a confidence. Label enough sentences for {_LEAST_EXAMPLES}, or leave out --labels."
        )
    columns = DictVectorizer(sparse=False)
    # A fact that is partly right counts as right and as wrong, each by its share.
    model = LogisticRegression(solver="newton-cholesky").fit(
        columns.fit_transform(rows * 2),
        [True] * len(rows) + [False] * len(rows),
        sample_weight=credits + [1 - credit for credit in credits],
    )
    return named_weights(model, columns.feature_names_)
