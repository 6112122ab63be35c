"""Learn relevance again as verdicts come in. It runs as a program of its own, so that no request waits for it."""

import os
import subprocess
import sys
import threading
import time
from pathlib import Path

from factloom.api import learn_relevance
from factloom.errors import FactloomError
from factloom.kb.knowledge_base import KnowledgeBase

ROUND = 10  # verdicts
_MOST_SCORED = 20_000  # facts in one round
_REST = 2  # times as long as the last round took


class Learner:
    def __init__(self, path: Path) -> None:
        self._command = [sys.executable, "-P", "-m", __name__, str(path.resolve())]
        self._lock = threading.Lock()
        self._due, self._closed = threading.Event(), threading.Event()
        self._process: subprocess.Popen[str] | None = None
        self._unlearnt = self.rounds = 0
        self._ranker = ""
        self.problem: str | None = None
        threading.Thread(target=self._work, daemon=True).start()

    @property
    def busy(self) -> bool:
        with self._lock:
            return self._due.is_set() or self._process is not None

    def start(self, ranker: str | None = None) -> None:
        """A new `ranker` takes over only once it has been trained."""
        with self._lock:
            self._ranker = ranker or self._ranker
            self._due.set()

    def notice(self, verdicts: int) -> None:
        with self._lock:
            self._unlearnt += verdicts
            if self._unlearnt >= ROUND:
                self._due.set()

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            self._due.set()
            if self._process:
                self._process.terminate()

    def _work(self) -> None:
        while self._due.wait():
            started = time.monotonic()
            with self._lock:
                if self._closed.is_set():
                    return
                self._due.clear()
                self._unlearnt, ranker, self._ranker = 0, self._ranker, ""
                self._process = process = subprocess.Popen(
                    [*self._command, ranker],
                    env=os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
                    stdin=subprocess.DEVNULL,
                    stderr=subprocess.PIPE,
                    text=True,
                    errors="replace",
                )
            said = process.communicate()[1].strip().splitlines()
            self.problem = (said or ["Learning was stopped."])[-1] if process.returncode else None
            self.rounds += not process.returncode
            with self._lock:
                self._process = None
            self._closed.wait(_REST * (time.monotonic() - started))


if __name__ == "__main__":
    try:
        with KnowledgeBase(sys.argv[1], create=False) as kb:
            learn_relevance(kb, sys.argv[2] or None, most=_MOST_SCORED)
    except FactloomError as error:
        sys.exit(str(error))
