"""The chance that a chosen fact is right, polarity included: a logistic model fitted on held-out pairs."""

import math
from collections.abc import Mapping
from itertools import pairwise

from factloom.extractors.logistic import chance_of, log_odds
from factloom.extractors.tagger.reading import FIRST_WORD, TOPIC, YOU, Reading
from factloom.extractors.tagger.selection import Choice

_MARGIN = 0.005


def signals(reading: Reading, choice: Choice, style: int) -> dict[str, float]:
    """What is known of a fact that bears on whether it is right."""
    candidate = choice.candidate
    subject, relation, object_, condition, _ = candidate.fact.parts
    gaps = sum(a >= FIRST_WORD and b > a + 1 for part in (subject, relation, object_) for a, b in pairwise(part))
    return {
        "constant": 1.0,
        "anchor": log_odds(candidate.chance, _MARGIN),
        "support": min(choice.support, 1.2),
        "log_support": math.log(choice.support + 1e-6),
        "overlap": log_odds(candidate.expected_overlap, _MARGIN),
        "weakest_word": log_odds(candidate.weakest_word, _MARGIN),
        "subject": log_odds(candidate.subject_chance, _MARGIN),
        "relation": log_odds(candidate.relation_chance, _MARGIN),
        "polarity": log_odds(candidate.polarity_chance, _MARGIN),
        "condition_doubt": candidate.condition_doubt,
        "length": math.log1p(len(candidate.content)),
        "one_word": len(candidate.content) <= 1,
        "gaps": min(gaps, 3),
        "repeats": choice.repeats,
        "repeats_object": choice.repeats_object,
        "rank": math.log1p(choice.rank),
        "list_support": min(choice.list_support, 1),
        "sibling": candidate.kind,
        "about_topic": subject == (TOPIC,),
        "about_you": subject == (YOU,),
        "no_object": not object_,
        "conditional": bool(condition),
        "negated": candidate.fact.negated,
        "from_question": candidate.anchor < reading.answer_start,
        "answer_length": math.log(min(len(reading.answer), 150)),
        "full_style": style,
        "hedged": candidate.fact.hedged,
        "no_verb": relation[0] < FIRST_WORD,
        "far_subject": 0 < reading.sentences[subject[0]] != reading.sentences[candidate.anchor],
    }


def confidence(weights: Mapping[str, float], known: Mapping[str, float]) -> float:
    return chance_of(sum(weight * known[name] for name, weight in weights.items()))
