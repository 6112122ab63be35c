"""Engines that parse run on several processes, when factloom is the program."""

import subprocess
import sys

import pytest

psutil = pytest.importorskip("psutil")
AT_ONCE = "from factloom import cli, workers; workers._ALONE_SECONDS = 0; cli.main()"


@pytest.fixture
def start(tmp_path):
    def started(lines, workers):
        (tmp_path / "notes.txt").write_text("".join(f"Room {n} has a bath and a shower.\n" for n in range(lines)))
        command = ["extract", tmp_path / "notes.txt", "--lines", "--engine", "clausie", "--workers", str(workers)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen([sys.executable, "-c", AT_ONCE, *command], **pipes)

    return started


def workers_of(run):
    run.stdout.readline()
    return [child for child in psutil.Process(run.pid).children() if "--multiprocessing-fork" in child.cmdline()]


def test_the_output_is_that_of_one_process(start):
    alone, together = (start(100, workers).communicate()[0] for workers in (1, 2))
    assert together == alone
    assert alone.count("\n") >= 100


def test_a_killed_worker_ends_the_run_with_a_message(start):
    run = start(20_000, 2)
    workers_of(run)[0].kill()
    _, said = run.communicate(timeout=60)
    assert (run.returncode, "A worker was stopped" in said, "Traceback" in said) == (1, True, False)


def test_workers_do_not_outlive_a_killed_command(start):
    run = start(20_000, 2)
    assert len(workers_of(run)) == 2
    run.kill()
    run.communicate(timeout=60)  # the pipes stay open while a worker lives
