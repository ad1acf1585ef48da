"""Runs across releases: which edition of the rows they hold, and in which order the tasks took turns.

The first release wrote `fixtures/runs_v1`, with a model that is always right. `mixture` has two rows of 13 weighted
tasks, whose order has changed since. `predictions.jsonl` answers four rows of that mixture, and `scored` is its run.
`sudoku` has two rows of a task whose edition has risen.
"""

import json
import shutil
from pathlib import Path

import pytest

import trace_tasks_dataset as tt
from trace_tasks_core.plan import Plan
from trace_tasks_tools.evaluate import score_predictions
from trace_tasks_tools.report import compare_runs, report_run
from trace_tasks_tools.report.runs import Run, RunError

FIXTURES = Path(__file__).parents[1] / "fixtures"
OLD = FIXTURES / "runs_v1"
PREDICTIONS = OLD / "predictions.jsonl"
SUDOKU = "task_puzzles__sudoku__forced_digit"
ROWS = {"mode": "answer_only", "level": 1, "examples": 0}
MIXTURE = {**ROWS, "tasks": json.loads((OLD / "mixture" / "run.json").read_text())["settings"]["tasks"]}


def oracle(row):
    return row["target"]


def ids(path):
    return [json.loads(line)["id"] for line in path.read_text().splitlines()]


def files(folder):
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*") if path.is_file()}


@pytest.fixture
def old(tmp_path):
    return lambda name: shutil.copytree(OLD / name, tmp_path / name)


@pytest.fixture
def first_edition(monkeypatch):
    """Keeps the stored mixture resumable when its tasks are reworded or corrected."""
    monkeypatch.setattr(Plan, "task_versions", lambda plan: dict.fromkeys(plan.task_ids, 1))
    monkeypatch.setattr(Plan, "editions", lambda plan: dict.fromkeys(plan.task_ids, "1.1"))


def test_an_old_run_extends_in_its_own_order_and_a_new_one_takes_the_new(old, tmp_path, first_edition):
    run = old("mixture")
    for count in (3, 4):
        report = tt.evaluate(oracle, out=run, num_examples=count, progress=False, **MIXTURE)
    assert ids(run / "replies.jsonl") == ids(PREDICTIONS)
    assert (report["settings"]["order"], report["overall"]["statuses"]["correct"]) == (1, 4)
    assert json.loads((run / "run.json").read_text())["version"] == 3
    fresh = tt.evaluate(oracle, out=tmp_path / "new", num_examples=4, progress=False, **MIXTURE)
    assert fresh["settings"]["order"] == 2 and ids(tmp_path / "new" / "replies.jsonl") != ids(PREDICTIONS)


def test_a_build_in_another_order_cannot_extend_a_run(old, tmp_path, first_edition):
    options = {name: value for name, value in MIXTURE.items() if name != "examples"}
    tt.build(tmp_path / "built", "all", num_examples={"test": 3}, workers=1, **options)
    with pytest.raises(RunError, match="another order: order was 1 and is now 2"):
        tt.evaluate(oracle, out=old("mixture"), data=tmp_path / "built", progress=False)


def test_a_run_of_another_edition_is_left_as_it_is_and_compares(old, tmp_path):
    run, installed = old("sudoku"), Plan(SUDOKU).editions()[SUDOKU]
    before = files(run)
    with pytest.raises(RunError, match=rf"{SUDOKU} is 1\.1 there and {installed} here.*another --out"):
        tt.evaluate(oracle, SUDOKU, out=run, num_examples=3, progress=False, **ROWS)
    assert files(run) == before
    assert "Edition of the rows: 1.1 (1 task)." in str(report_run(run))
    tt.evaluate(oracle, SUDOKU, out=tmp_path / "new", num_examples=3, progress=False, **ROWS)
    assert json.loads((tmp_path / "new" / "run.json").read_text())["settings"]["editions"] == {SUDOKU: installed}
    comparison = compare_runs(run, tmp_path / "new")
    assert comparison["overall"]["shared"] == 2
    said = f"different editions of the rows: {SUDOKU} is 1.1 in oracle (sudoku) and {installed} in oracle (new)"
    assert said in str(comparison)
    assert "different" not in str(compare_runs(run, run))


def test_a_run_on_an_old_build_holds_that_builds_edition(tmp_path, monkeypatch):
    monkeypatch.setattr(Plan, "editions", lambda plan: dict.fromkeys(plan.task_ids, "9.9"))
    report = tt.evaluate(oracle, data=FIXTURES / "built_v1", out=tmp_path, examples=0, progress=False)
    assert report["settings"]["editions"] == {"task_symbolic__clock__offset_readout": "1.1"}


def test_a_comparison_names_a_task_whose_version_differs(old):
    run = old("mixture")
    header, (first, second) = json.loads((run / "run.json").read_text()), files(run)["replies.jsonl"].splitlines()
    raised = json.loads(first) | {"task_version": 7}
    header["settings"]["task_versions"][raised["task_id"]] = 7
    (run / "run.json").write_text(json.dumps(header))
    (run / "replies.jsonl").write_bytes(json.dumps(raised).encode() + b"\n" + second + b"\n")
    comparison = compare_runs(OLD / "mixture", run)
    assert comparison["overall"]["shared"] == 1
    assert f"different task versions: {raised['task_id']} is 1 in oracle (runs_v1) and 7 in" in str(comparison)


def test_old_predictions_find_their_rows_and_their_stored_run(old, first_edition):
    for out in (None, old("scored")):
        report = score_predictions(PREDICTIONS, out=out, num_examples=4, **MIXTURE)
        assert report["overall"]["statuses"]["correct"] == 4 and not any(report["predictions"].values())
        assert report["settings"]["order"] == 1


def test_a_run_with_weighted_levels_resumes_only_with_those_weights(tmp_path):
    settings = {"name": "symbolic__clock", "out": tmp_path, "examples": 0, "progress": False}
    for count in (1, 2):
        assert tt.evaluate(oracle, level={1: 9, 5: 1}, num_examples=count, **settings)["rows"]["answered"] == count
    with pytest.raises(RunError, match=r"level\.1 was 9"):
        tt.evaluate(oracle, level={1: 3, 5: 1}, num_examples=2, **settings)


def test_a_version_2_run_opens():
    """Its replies: right, after thinking; right in the thinking alone; right in thinking that was then cut off."""
    records = list(Run(FIXTURES / "run_v2"))
    assert [record.status for record in records] == ["correct", "correct", "cut_off"]
    thinking = {"rows": 3, "answer_only_there": 1, "right": 1, "ids": [records[1].id]}
    assert report_run(FIXTURES / "run_v2")["reasoning"] == thinking
