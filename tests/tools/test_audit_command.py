"""The `audit` command: its table, JSON and exit status."""

import json
import subprocess
import sys

import pytest
from tools.audit_tasks import Count, Pick

from trace_tasks_core.configs import Config
from trace_tasks_tools.audit import Effort, audit, run
from trace_tasks_tools.cli import main

OFFSET = "task_symbolic__clock__offset_readout"


class Undeclared(Count):
    def partial(self, state, query):
        return {}


def test_a_passing_query_gives_a_table_slices_and_json(tmp_path, capsys):
    path = tmp_path / "audit.json"
    assert main(["audit", f"{OFFSET}.minutes_before", "--quick", "--slices", "--json", str(path)]) == 0
    printed, saved = capsys.readouterr().out, json.loads(path.read_text())
    (task,) = saved["tasks"]
    assert (saved["version"], task["task_id"]) == (1, f"{OFFSET}.minutes_before")
    assert task["measures"]["chance"] == pytest.approx(1 / 6)
    assert f"{task['measures']['distinct']:,}" in printed.splitlines()[1]
    assert not any("query=" in score["slice"] for score in task["scores"])
    assert "level=5 split=test" in printed


def test_a_failing_task_sets_the_exit_status_and_the_others_still_run(monkeypatch, capsys):
    tasks = {"task_a__a__bad": Undeclared, "task_b__b__unloadable": lambda: 1 / 0, "task_c__c__good": Pick}
    monkeypatch.setattr(run, "get_config", lambda name: Config(tuple(key for key in tasks if name in key)))
    monkeypatch.setattr(run, "get_task", lambda task_id: tasks[task_id]())
    assert main(["audit", "task", "--quick"]) == 1
    printed = capsys.readouterr().out
    assert [line.split()[0] for line in printed.splitlines()[1:4]] == ["FAIL", "FAIL", "ok"]
    assert "task_tests__planted__count: partial: the task declares no partial solver" in printed
    assert "task_b__b__unloadable: generation: ZeroDivisionError" in printed
    assert "| Best partial solver | 50.0% | 50.0% |" in printed
    assert "1 of 3 tasks passed" in printed
    assert main(["audit", "good", "--quick"]) == 0


@pytest.mark.heavy
def test_workers_change_no_figure():
    names, effort = (f"{OFFSET}.minutes_after", f"{OFFSET}.minutes_before"), Effort(90, 4, 1, 1)
    alone, shared = ([result.scores for result in audit(*names, effort=effort, workers=count)] for count in (1, 2))
    assert alone == shared
    assert len(alone) == 2
    assert alone[0] != alone[1]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["symbolic__clok"], "Did you mean 'symbolic__clock'"),
        (["--workers", "0"], "workers must be"),
        (["--json", "no/such/folder/audit.json"], "a folder that exists"),
    ],
)
def test_bad_input_is_refused_before_any_work(words, said, capsys):
    assert main(["audit", *words]) == 2
    printed = capsys.readouterr()
    assert said in printed.err
    assert not printed.out


def test_without_scikit_learn_the_error_names_the_extra():
    code = (
        "import sys; sys.modules['sklearn'] = None; from trace_tasks_tools.cli import main; sys.exit(main(['audit']))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert done.returncode == 2
    assert 'pip install ".[audit]"' in done.stderr
