"""Several samples a row, from a Python function.

`fixtures/run_v3` is a text run of three rows with three samples each. In order, they are: right, wrong, right; right,
right, failed; and wrong three times.
"""

import json
import shutil
from collections import Counter
from pathlib import Path

import pytest
from tools.stored_runs import records

import trace_tasks_dataset as tt
from trace_tasks_core.errors import OptionError
from trace_tasks_core.plan import Plan
from trace_tasks_tools.report import report_run
from trace_tasks_tools.report.runs import Run, RunError

FIXTURES = Path(__file__).parents[1] / "fixtures"
OFFSET = "task_symbolic__clock__offset_readout"


def evaluate(predict, name=OFFSET, **settings):
    fixed = {"num_examples": 3, "level": 1, "examples": 0, "progress": False, "model": "scripted"}
    return tt.evaluate(predict, name, **fixed | settings)


def ids(count):
    plan = Plan(OFFSET, level=1)
    return [plan.row("test", index)["id"] for index in range(count)]


def as_stored(folder, monkeypatch):
    """Keeps a stored run resumable when its task is reworded."""
    settings = Run(folder).settings
    monkeypatch.setattr(Plan, "task_versions", lambda plan: settings["task_versions"])
    monkeypatch.setattr(Plan, "editions", lambda plan: settings["editions"])


@pytest.mark.parametrize("concurrency", [1, 4])
def test_a_row_is_made_once_and_each_sample_gets_its_own_copy(monkeypatch, tmp_path, concurrency):
    made, seen, make = [], [], Plan.row
    monkeypatch.setattr(Plan, "row", lambda plan, split, index: made.append(index) or make(plan, split, index))

    def spoil(row):
        seen.append((row["id"], row["answer_gt"].pop("value"), row["image"].tobytes()))
        row["image"].paste("red", (0, 0, 50, 50))
        return row.pop("target")

    report = evaluate(spoil, samples=4, concurrency=concurrency, out=tmp_path)
    assert made == [0, 1, 2] and list(Counter(seen).values()) == [4] * 3
    assert report["replies"] == {"planned": 12, "answered": 12, "failed": 0, "missing": 0}
    slots = sorted((record["position"], record["sample"]) for record in records(tmp_path))
    assert slots == [(position, sample) for position in range(3) for sample in range(4)]


def test_rows_that_always_fail_count_once_however_many_samples_they_have(tmp_path):
    cursed = ids(9)
    report = evaluate(lambda row: 1 / 0 if row["id"] in cursed else row["target"], samples=12, num_examples=10)
    assert report["replies"] == {"planned": 120, "answered": 12, "failed": 108, "missing": 0}
    with pytest.raises(RunError, match="10 failures in a row"):
        evaluate(lambda row: 1 / 0, samples=3, num_examples=50, out=tmp_path)
    assert {record["position"] for record in records(tmp_path)} == set(range(10))


def test_more_samples_extend_a_run_and_fewer_are_refused(tmp_path):
    seen = []
    for samples, rows in ((1, 2), (3, 2), (4, 3)):
        evaluate(lambda row: seen.append(row["id"]) or "A", out=tmp_path, samples=samples, num_examples=rows)
    assert Counter(seen) == dict.fromkeys(ids(3), 4)
    before = (tmp_path / "run.json").read_bytes(), records(tmp_path)
    with pytest.raises(RunError, match=r"cannot shrink to 2\. Give --samples 4"):
        evaluate(lambda row: "A", out=tmp_path, samples=2)
    assert ((tmp_path / "run.json").read_bytes(), records(tmp_path)) == before


@pytest.mark.parametrize("samples", [0, 1025, 2.5, "8", True])
def test_a_bad_number_of_samples_is_refused(samples):
    with pytest.raises(OptionError, match="samples must be a whole number"):
        evaluate(lambda row: "A", samples=samples)


@pytest.mark.parametrize("name", ["runs_v1/sudoku", "run_v2"])
def test_an_old_run_takes_more_samples(tmp_path, monkeypatch, name):
    folder = shutil.copytree(FIXTURES / name, tmp_path / "run")
    as_stored(folder, monkeypatch)
    old, seen, run = records(folder), [], Run(folder)
    level = run.settings["level"]
    same = {"model": run.settings["model"], "mode": "answer_only", "level": level, "num_examples": run.rows}
    evaluate(lambda row: seen.append(row["id"]) or "A", run.settings["config"], out=folder, samples=3, **same)
    assert Counter(seen) == {record["id"]: 2 for record in old}
    assert records(folder)[: len(old)] == old and Run(folder).replies == 3 * len(old)


def test_a_version_3_run_opens_and_resumes(tmp_path, monkeypatch):
    folder = shutil.copytree(FIXTURES / "run_v3", tmp_path / "run")
    assert "".join(record.status[0] for record in Run(folder)) == "cwc" + "ccf" + "www"
    assert report_run(folder)["usage"]["reasoning_tokens"] == 8 * 12
    as_stored(folder, monkeypatch)
    seen = []
    report = evaluate(lambda row: seen.append(row["id"]) or row["target"], out=folder, samples=3, text=True)
    assert seen == [records(folder)[5]["id"]] and report["overall"]["statuses"]["correct"] == 5
    assert json.loads((folder / "run.json").read_text())["samples"] == 3
