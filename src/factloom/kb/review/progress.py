"""How far the review has come, and what share of the extracted facts is true.

The queue shows sure facts first, so the share of true ones among those judged would flatter the rest. The estimate is
stratified by confidence instead: in each band, the facts that were judged one by one speak for those that were not.
"""

import sqlite3
from collections import Counter
from dataclasses import dataclass

import numpy as np

from factloom.kb.records import ALL_GRADES, EDITED, FIXED, LOADED, OVERRULED
from factloom.kb.review.queue import WAITING, Selection

_BANDS = 10
_PRIOR_FACTS = 2  # a band's mean confidence weighs as much as this many verdicts
_FEWEST_VERDICTS = 10
_DRAWS = 4000

_BAND = f"min(CAST(f.confidence * {_BANDS} AS INTEGER), {_BANDS - 1})"
# A correction has a confidence of 1, so a judged fact goes by what its extractor gave it.
_JUDGED = f"""SELECT f.grade,
        (SELECT max(e.confidence) FROM evidence e JOIN models m ON m.id = e.model_id
            WHERE e.fact_id = f.id AND m.name NOT IN ('{EDITED}', '{LOADED}', '{FIXED}')) AS confidence,
        f.grade != '{OVERRULED}'
            AND EXISTS (SELECT 1 FROM standing_verdicts v WHERE v.fact_id = f.id AND v.batch IS NULL) AS read
    FROM facts f WHERE f.id IN (SELECT fact_id FROM verdicts) AND f.grade != '' AND f.verdict != 'recheck'"""


@dataclass(frozen=True, slots=True)
class Band:
    """The extracted facts with a confidence from `low` up to `high`."""

    low: float
    high: float
    judged: int  # one by one
    true: int  # of those: all but the wrong
    unjudged: int  # waiting, overruled, or graded in bulk


@dataclass(frozen=True, slots=True)
class Estimate:
    """With a 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Progress:
    waiting: int
    grades: dict[str, int]
    bands: tuple[Band, ...]
    precision: Estimate | None  # until there are enough verdicts, none


def progress(db: sqlite3.Connection, topic: str | None) -> Progress:
    condition, parameters = Selection(topic=topic).condition(db)
    unjudged, judged, true = (np.zeros(_BANDS, dtype=np.int64) for _ in range(3))
    for band, count in db.execute(f"SELECT {_BAND}, count(*) FROM facts f WHERE {condition} GROUP BY 1", parameters):
        unjudged[band] = count
    waiting, grades = int(unjudged.sum()), Counter[str]()
    for grade, confidence, read in db.execute(_JUDGED + condition.removeprefix(WAITING), parameters):
        grades[grade] += 1
        if confidence is not None:
            band = min(int(confidence * _BANDS), _BANDS - 1)
            (judged if read else unjudged)[band] += 1
            true[band] += read and grade != "wrong"
    counts = np.stack([judged, true, unjudged], axis=1).tolist()
    bands = tuple(Band(at / _BANDS, (at + 1) / _BANDS, *band) for at, band in enumerate(counts) if any(band))
    return Progress(waiting, {grade: grades[grade] for grade in ALL_GRADES}, bands, estimate_precision(bands))


def estimate_precision(bands: tuple[Band, ...]) -> Estimate | None:
    """Each band's rate has a beta distribution, which starts out at its confidence."""
    if sum(band.judged for band in bands) < _FEWEST_VERDICTS:
        return None
    random, true = np.random.default_rng(0), np.zeros(_DRAWS)
    for band in bands:
        prior = _PRIOR_FACTS * (band.low + band.high) / 2
        rates = random.beta(band.true + prior, band.judged - band.true + _PRIOR_FACTS - prior, _DRAWS)
        true += band.true + random.binomial(band.unjudged, rates)
    shares = true / sum(band.judged + band.unjudged for band in bands)
    return Estimate(float(shares.mean()), *np.quantile(shares, [0.025, 0.975]).tolist())
