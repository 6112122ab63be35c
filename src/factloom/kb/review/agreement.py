"""Krippendorff's alpha for nominal values (Krippendorff, 1970): 1 is full agreement, and 0 is what chance gives."""

from collections import Counter
from collections.abc import Hashable, Iterable


def krippendorff_alpha(units: Iterable[Iterable[Hashable]]) -> float | None:
    """Each unit holds the values that its coders gave, however many. With no variation, there is no alpha."""
    totals: Counter[Hashable] = Counter()
    observed = 0.0
    for counts in map(Counter, units):
        if counts.total() > 1:
            totals += counts
            observed += _unlike_pairs(counts) / (counts.total() - 1)
    expected = _unlike_pairs(totals)
    return 1 - (totals.total() - 1) * observed / expected if expected else None


def _unlike_pairs(counts: Counter[Hashable]) -> int:
    return counts.total() ** 2 - sum(count**2 for count in counts.values())
