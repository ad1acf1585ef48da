"""Reports on a stored run."""

import json
from functools import partial

import pytest
from scipy.stats import binomtest
from tools.stored_runs import FIXTURE, edited_copy

import trace_tasks_dataset as tt
from trace_tasks_core.plan import Plan
from trace_tasks_tools.cli import main
from trace_tasks_tools.report import report_run
from trace_tasks_tools.report.runs import RunError


@pytest.fixture
def copy(tmp_path):
    return partial(edited_copy, tmp_path)


def test_the_stored_run_gives_the_figures_worked_out_from_its_description():
    report = report_run(FIXTURE)
    overall = report["overall"]
    assert report["rows"] == {"planned": 8, "answered": 7, "failed": 1, "missing": 0}
    expected = {
        "accuracy": 4 / 7,
        "pair_accuracy": 1 / 3,
        "grounding": 3.5 / 7,
        "reward": (1 + 1 + 0.75 + 0.5) / 7,
        "format_ok": 3 / 7,
        "parse_failures": 2 / 7,
    }
    assert {name: overall[name]["mean"] for name in expected} == pytest.approx(expected, abs=1e-6)
    assert (overall["chance"], overall["pair_chance"]) == (1 / 4, 1 / 16)
    assert overall["accuracy"]["low"] < binomtest(4, 7).proportion_ci(method="wilson").low - 0.01
    levels = {
        level: (group["answered"], group["statuses"]["correct"]) for level, group in report["by"]["level"].items()
    }
    assert levels == {"1": (3, 2), "5": (4, 2)}
    for name, groups in report["by"].items():
        assert sum(group["answered"] for group in groups.values()) == 7 * {"axis": 5, "reasoning": 2}.get(name, 1)


def test_a_run_needs_none_of_its_tasks_and_no_order(copy, capsys):
    run = copy(record=lambda record: {"task_id": "task_gone__scene__question", "task_version": 999})
    assert main(["report", str(run), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed == json.loads((run / "report.json").read_text())
    assert printed["overall"] == report_run(FIXTURE)["overall"]
    assert main(["report", str(run), "--by", "task"]) == 0
    line = next(line for line in capsys.readouterr().out.splitlines() if line.startswith("gone__scene__question"))
    cells = line.split()
    assert cells[1:3] + cells[6:] == ["7", "57.1%", "25.0%", "33.3%", "50.0%", "28.6%", "1"]


def test_a_run_without_replies_reports_no_accuracy(copy, capsys):
    run = copy()
    (run / "replies.jsonl").unlink()
    assert main(["report", str(run)]) == 0
    assert "0 of 8 rows answered" in capsys.readouterr().out
    assert json.loads((run / "report.json").read_text())["overall"]["accuracy"] is None


def test_a_later_format_and_other_folders_are_refused(copy, tmp_path):
    with pytest.raises(RunError, match=r"version 4 run.*Upgrade"):
        report_run(copy(version=4))
    with pytest.raises(RunError, match="not a run's header"):
        report_run(copy("other", format="theirs"))
    with pytest.raises(RunError, match=r"has no run\.json"):
        report_run(tmp_path)


def test_live_rows_count_under_their_own_look_and_chance():
    settings = {"params": {"theme": "paper"}, "mode": "answer_only", "num_examples": 12, "level": 1}
    plan = Plan("task_symbolic__clock__offset_readout", **settings)
    variants = [plan.row("test", index)["execution_trace"]["scene_variant"] for index in range(12)]

    def predict(row):
        return row["target"] if row["execution_trace"]["scene_variant"] == variants[0] else "No idea."

    report = tt.evaluate(predict, plan.name, progress=False, **settings)
    assert report["by"]["axis"]["theme=paper"]["answered"] == 12 and len(set(variants)) > 1
    for variant in variants:
        group = report["by"]["axis"][f"clock.scene_variant={variant}"]
        assert (group["answered"], group["accuracy"]["mean"]) == (variants.count(variant), variant == variants[0])
    options = plan.row("test", 0)["execution_trace"]["options"]
    assert report["overall"]["chance"] == pytest.approx(1 / len(options), abs=1e-6)
    assert report["overall"]["grounding"] is None and "Grounding" not in str(report)
