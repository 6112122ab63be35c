"""Where batches run: in this thread, on local threads or processes, or on a dask.distributed cluster."""

import logging
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from typing import Any, Protocol, TypeVar

from factloom.errors import FactloomError, needs_extra
from factloom.program import OWN_PROCESS

Result = TypeVar("Result")

_TASKS_PER_THREAD = 4
_ALONE_SECONDS = 2  # a process takes over a second to start, which a shorter job would not win back
_MOST_PROCESSES = 8  # unless more are asked for: each holds its own copy of the model
_CONNECT_SECONDS = 10
_PATIENCE_SECONDS = 60  # for a cluster with no worker to get one
_POLL_SECONDS = 2


class ClusterError(FactloomError):
    """A cluster that cannot be reached, or cannot do the work."""


class Workers(Protocol):
    def capacity(self) -> int:
        """How many tasks should be in flight to keep every worker busy."""

    def submit(self, task: Callable[[], Result]) -> Callable[[], Result]:
        """Hand over a task, and get the function that waits for its result."""


class _Inline:
    def capacity(self) -> int:
        return 1

    def submit(self, task: Callable[[], Result]) -> Callable[[], Result]:
        return task


class _Threads:
    """For a network, which runs outside the interpreter's lock."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._executor = ThreadPoolExecutor(count)

    def capacity(self) -> int:
        return self._count * _TASKS_PER_THREAD

    def submit(self, task: Callable[[], Result]) -> Callable[[], Result]:
        return self._executor.submit(task).result

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)


class _Processes:
    """For work that holds the interpreter's lock. The first of it is done in this thread."""

    def __init__(self, count: int) -> None:
        self._count, self._due = count, time.monotonic() + _ALONE_SECONDS
        self._executor: Executor | None = None

    def capacity(self) -> int:
        return self._count * _TASKS_PER_THREAD if self._executor else 1

    def submit(self, task: Callable[[], Result]) -> Callable[[], Result]:
        if not self._executor:
            if time.monotonic() < self._due:
                return task
            from concurrent.futures import ProcessPoolExecutor
            from multiprocessing import get_context

            self._executor = ProcessPoolExecutor(self._count, get_context("spawn"), _become_worker)
        return partial(_unless_broken, _unless_broken(partial(self._executor.submit, task)).result)

    def close(self) -> None:
        if self._executor:
            self._executor.shutdown(cancel_futures=True)


def _become_worker() -> None:
    """Leave Ctrl-C to the command, and end with it even if it is killed."""
    from multiprocessing import parent_process

    def follow() -> None:
        if parent := parent_process():
            parent.join()
        os._exit(1)

    OWN_PROCESS.set()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()


def _unless_broken(call: Callable[[], Result]) -> Result:
    try:
        return call()
    except BrokenExecutor:
        raise FactloomError("A worker was stopped, perhaps for lack of memory. Try fewer, with --workers.") from None


class _Cluster:
    """A task carries its own input, so the scheduler can give it to another worker when one is lost."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._threads, self._counted = 0, -float("inf")
        self._staffed = time.monotonic()

    def capacity(self) -> int:
        return max(self._count_threads(), 1) * _TASKS_PER_THREAD

    def submit(self, task: Callable[[], Result]) -> Callable[[], Result]:
        with self._explained():
            return partial(self._wait, self._client.submit(task, pure=False))

    def _wait(self, future: Any) -> Any:
        self._staffed = time.monotonic()
        while self._count_threads() or time.monotonic() - self._staffed < _PATIENCE_SECONDS:
            with self._explained():
                try:
                    return future.result(timeout=_POLL_SECONDS)
                except TimeoutError:
                    continue
        raise ClusterError(f"The cluster has no workers. Start one with: dask worker {self._address}")

    def _count_threads(self) -> int:
        """Workers come and go, so they are counted again now and then."""
        if time.monotonic() - self._counted > _POLL_SECONDS:
            with self._explained():
                self._threads, self._counted = sum(self._client.nthreads().values()), time.monotonic()
            if self._threads:
                self._staffed = self._counted
        return self._threads

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except FactloomError:
            raise
        except (Exception, CancelledError) as error:  # dask passes on whatever went wrong on any machine
            raise ClusterError(
                f"The cluster at {self._address} failed: {type(error).__name__}: {str(error)[:300]} "
                "Check that the scheduler is up, and that it and every worker have this version of factloom."
            ) from error


@contextmanager
def local_workers(count: int | None, *, threads_help: bool = True) -> Iterator[Workers]:
    """`count` workers on this machine, or one for each core.

    Inside another program they are never processes, since each would run that program's main module again.
    """
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if (count or cores) == 1 or not (threads_help or OWN_PROCESS.is_set()):
        yield _Inline()
        return
    with closing(_Threads(count or cores) if threads_help else _Processes(count or min(cores, _MOST_PROCESSES))) as own:
        yield own


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    """The workers of the scheduler at `address`."""
    with needs_extra("cluster", "Running on a cluster"):
        from distributed import Client
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # its faults are raised; no need to log them too
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise ClusterError(
            f"No scheduler answers at {address} ({error}). Start one with `dask scheduler`, and give the address "
            "that it prints, such as tcp://127.0.0.1:8786."
        ) from None
    try:
        yield _Cluster(client, address)
    finally:
        client.close()
