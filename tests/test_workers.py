import json
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from factloom import workers
from factloom.workers import ClusterError, cluster_workers

distributed = pytest.importorskip("distributed", reason="needs the extra `cluster`")
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def start(tmp_path):
    """Starts `python -m ...`, and ends what it started."""
    with ExitStack() as stack:

        def started(*arguments, **pipes):
            process = stack.enter_context(subprocess.Popen([sys.executable, "-m", *arguments], cwd=tmp_path, **pipes))
            stack.callback(process.kill)
            return process

        yield started


@pytest.fixture
def scheduler(start):
    process = start("dask", "scheduler", "--port", "0", *LOOPBACK, stderr=subprocess.PIPE, text=True)
    return next(line.split()[-1] for line in process.stderr if "Scheduler at:" in line)


def test_a_cluster_gives_the_local_output_byte_for_byte_when_a_worker_is_killed(start, scheduler, tmp_path):
    rows = ({"question": f"Does room {n} have a bath?", "answer": f"Yes, and it costs ${n}."} for n in range(500))
    (tmp_path / "faq.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    worker = ["dask", "worker", scheduler, "--nthreads", "1", "--no-nanny", "--local-directory", ".", *LOOPBACK]
    doomed, _ = (start(*worker, "--name", name, stderr=subprocess.DEVNULL) for name in ("doomed", "spared"))
    command = ["factloom", "extract", "faq.jsonl"]
    local, _ = start(*command, stdout=subprocess.PIPE).communicate()

    with distributed.Client(scheduler, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=60)
        address = next(at for at, info in client.scheduler_info()["workers"].items() if info["name"] == "doomed")
        run = start(*command, "--scheduler", scheduler, stdout=subprocess.PIPE)
        first = run.stdout.readline()
        # The pipe holds the run back, so the worker dies with tasks or results that the run still needs.
        while not (client.processing()[address] or client.has_what()[address]):
            first += (line := run.stdout.readline())
            assert line
        doomed.kill()
        assert first + run.stdout.read() == local != b""
    assert run.wait() == 0


def test_a_cluster_with_no_workers_says_how_to_start_one(scheduler, monkeypatch):
    monkeypatch.setattr(workers, "_PATIENCE_SECONDS", 0)
    with cluster_workers(scheduler) as cluster, pytest.raises(ClusterError, match="dask worker"):
        cluster.submit(int)()


def test_an_address_with_no_scheduler_is_named(monkeypatch):
    monkeypatch.setattr(workers, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(ClusterError, match=f"No scheduler answers at {address}"), cluster_workers(address):
            pass
