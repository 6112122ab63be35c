"""The time and memory of a whole process. Needs Linux."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

FACTLOOM = (sys.executable, "-m", "factloom")
# A child's peak memory starts at its parent's, so a small process stands between.
_BETWEEN = """import resource, subprocess, sys, time
started = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
sys.exit(status)"""


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_megabytes: float


def measure(*command: object, cores: int | None = None, folder: Path | None = None) -> Usage:
    """Run a command, held to that many cores. Its failure ends the benchmark."""
    words, allowed = list(map(str, command)), sorted(os.sched_getaffinity(0))[:cores]
    done = subprocess.run(
        [sys.executable, "-c", _BETWEEN, *words],
        capture_output=True,
        text=True,
        cwd=folder,
        preexec_fn=lambda: os.sched_setaffinity(0, allowed),
    )
    if done.returncode:
        sys.exit(f"Failed: {' '.join(words)}\n{done.stderr}")
    return Usage(*map(float, done.stdout.split()))
