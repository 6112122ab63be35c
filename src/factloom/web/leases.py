"""Keep reviewers who work at once from being shown the same fact. Nothing is lost if a lease is."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Collection

from factloom.kb.records import StoredFact

_SECONDS = 120
_MOST_REVIEWERS = 1000


class Leases:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._held: dict[str, tuple[float, list[int]]] = {}  # by reviewer: until when, and which facts

    def take(
        self, reviewer: str, redundancy: int, fetch: Callable[[Collection[int]], list[StoredFact]]
    ) -> list[StoredFact]:
        """`fetch` takes the ids to pass over. When only other people's facts are left, those are shown after all."""
        with self._lock:
            now = time.monotonic()
            live = [(name, lease) for name, lease in self._held.items() if lease[0] > now and name != reviewer]
            self._held = dict(live[-_MOST_REVIEWERS:])
            holders = Counter(fact for _, facts in self._held.values() for fact in facts)
            taken = [fact for fact, count in holders.items() if count >= redundancy]
            found = fetch(taken) or (fetch([]) if taken else [])
            self._held[reviewer] = now + _SECONDS, [fact.id for fact in found]
            return found
