"""Unfair annotation scores are planted, and the audit must name them. Every real task passes the same check."""

import json

import pytest
from tools.audit_tasks import Pick

import trace_tasks_dataset as tt
from trace_tasks_core import Solution
from trace_tasks_core.draw import Box
from trace_tasks_core.registry import get_task
from trace_tasks_core.rows import make_row
from trace_tasks_tools.audit import Effort, audit_task
from trace_tasks_tools.audit.findings import Faults, TaskAudit
from trace_tasks_tools.audit.pointing import check_pointing
from trace_tasks_tools.audit.sample import sample_cases


class Dots(Pick):
    """A row of dots, of which the annotation marks every other one."""

    annotation_type = "point_sequence"
    pitch = 24

    def solve(self, state, query):
        solved = super().solve(state, query)
        return Solution(solved.answer, ["dot_0", "dot_2", "dot_4"], solved.steps)

    def draw(self, state, look):
        canvas = super().draw(state, look)
        del canvas.places["mark"]
        for index in range(6):
            self.place(canvas, f"dot_{index}", (100 + self.pitch * index, 100))
        return canvas

    def place(self, canvas, name, at):
        canvas.place(name, at)


def pointing(task, rows=slice(3), **stored):
    cases = sample_cases(task, task.queries, rows.stop, 0, Faults())[rows]
    drawn = [(case, make_row(case.question)) for case in cases]
    for _, row in drawn:
        row["ground_truth"] = json.dumps(json.loads(row["ground_truth"]) | stored)
    result = TaskAudit(task.task_id)
    check_pointing(result, drawn)
    return result


def test_a_fair_task_passes_with_its_figures():
    result = pointing(Dots())
    assert result.passed
    assert result.measures == pytest.approx({"neighbour": 0, "honest": 1, "slip": 1}, abs=0.01)


def test_one_radius_for_all_and_pairing_by_position_both_fail():
    result = pointing(Dots(), version=1)
    neighbour, slip = result.lines()
    assert "on a neighbour of dot_" in neighbour and "costs" in slip
    assert result.measures["neighbour"] == pytest.approx(0.5 ** (24 / 20) ** 2, abs=0.05)
    assert result.measures["slip"] > 2.5


def test_things_too_close_to_point_at_fail_the_whole_audit():
    class Crowded(Dots):
        pitch = 4

    result = audit_task(Crowded(), Effort(rows=30, pictures=4, twins=1, inspected=2))
    assert any("pointing: an honest point earns" in line for line in result.lines())


def test_a_spacing_that_is_wider_than_the_drawing_fails():
    class Misdeclared(Dots):
        def place(self, canvas, name, at):
            canvas.place(name, Box.at(at, 16), spacing=60)

    (line,) = pointing(Misdeclared()).lines()
    assert "on a neighbour of dot_" in line


@pytest.mark.parametrize("task_id", [task.task_id for task in tt.list_tasks() if "bbox" not in task.annotation_type])
def test_every_task_that_points_is_fair_on_a_crowded_row(task_id):
    assert pointing(get_task(task_id), slice(4, 5)).lines() == []
