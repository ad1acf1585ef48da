"""The worker pool, as builds and audits use it."""

import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from trace_tasks_core.errors import TraceTasksError
from trace_tasks_tools.audit import run
from trace_tasks_tools.build import processes
from trace_tasks_tools.pool import report

UNGUARDED = """
from trace_tasks_tools.pool import process_pool

print("started")
with process_pool(1) as (executor, _):
    print(executor.submit(abs, -7).result())
"""


def test_a_script_needs_no_main_guard(tmp_path):
    (tmp_path / "job.py").write_text(UNGUARDED)
    done = subprocess.run([sys.executable, "job.py"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("started\n7\n", "")


def test_progress_counts_each_row_once_though_a_worker_dies(tmp_path, monkeypatch):
    def dies_once_half_way(job):
        report(2)
        if job.slot.path == "1" and not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            os._exit(9)
        report(3)

    monkeypatch.setattr(processes, "serve", dies_once_half_way)
    jobs = [SimpleNamespace(slot=SimpleNamespace(path=str(number), indices=range(5))) for number in range(4)]
    steps = []
    processes.run_locally(jobs, 2, steps.append)
    assert min(steps) < 0 and sum(steps) == 20


def test_an_audit_whose_worker_dies_says_so():
    with pytest.raises(TraceTasksError, match=r"A worker died.*fewer --workers"):
        list(run._results(lambda job: os._exit(9), [("a", None), ("b", None)], 2))
