"""Comparisons of stored runs."""

from functools import partial

import pytest
from tools.stored_runs import FIXTURE, edited_copy, improved

from trace_tasks_tools.cli import main
from trace_tasks_tools.report import compare_runs
from trace_tasks_tools.report.runs import RunError


@pytest.fixture
def copy(tmp_path):
    return partial(edited_copy, tmp_path)


def test_a_comparison_pairs_the_rows_that_both_answered(copy, capsys):
    better = copy(record=improved)
    report = compare_runs(FIXTURE, better)
    overall = report["overall"]
    assert (overall["shared"], overall["only_a_right"], overall["only_b_right"]) == (7, 1, 3)
    assert overall["accuracy"]["difference"]["mean"] == pytest.approx(2 / 7, abs=1e-6)
    assert overall["grounding"]["difference"]["mean"] == -0.5
    assert overall["p_value"] == pytest.approx(6 / 8)  # pairs gain -1, +1 and +2; two of eight flips sum to zero
    assert [run["left_out"] for run in report["runs"].values()] == [0, 1]
    assert main(["compare", str(better), str(FIXTURE)]) == 0
    assert "-28.6" in capsys.readouterr().out


@pytest.mark.parametrize("change", [{"task_version": 2}, {"content_key": "0"}, {"id": "other"}])
def test_other_questions_are_never_paired(copy, change):
    with pytest.raises(RunError, match="no question in common"):
        compare_runs(FIXTURE, copy(record=lambda record: change))
