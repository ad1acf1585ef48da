"""What the higher levels promise: close rivals, a description that is enough, and pins that work or are refused."""

import re

import pytest
from samples import questions, trace_of
from scenes.published import solver_of

from trace_tasks_core.configs import get_config
from trace_tasks_core.errors import GenerationError

PREFIX = "task_charts__multi_series__"


@pytest.mark.parametrize("task_id", get_config("charts__multi_series").task_ids)
def test_the_description_and_the_prompt_give_the_answer(task_id):
    for question in questions(task_id, 10):
        lines = [line.split(": ") for line in question.task.in_words(question.state).splitlines()[1:]]
        axes = {"labels": [label for label, _ in lines], "names": re.findall(r"[A-Z]\w+", lines[0][1])}
        values = [[int(value) for value in re.findall(r"-?\d+", readings)] for _, readings in lines]
        asked = {name: trace_of(question)[name] for name in ("series", "periods")}
        answer, _ = solver_of(task_id)({"axes": axes, "values": values, **asked}, question.query)
        assert answer == question.solution.answer


@pytest.mark.parametrize(
    "objective", ["extreme_gap_label", "extreme_total_label", "largest_change_series", "value_at_extreme"]
)
def test_level_10_has_several_rivals_one_unit_behind(objective):
    for question in questions(PREFIX + objective, 6, level=10):
        assert len(question.task.partial(question.state, question.query)["judged roughly"]) >= 3


def test_every_value_is_a_multiple_of_the_unit_that_the_prompt_gives():
    for question in questions(PREFIX + "lead_count", 10, level=9):
        unit, scale = int(question.task.slots(question.state)["unit"]), question.state.axes.scale
        for values in question.state.values:
            assert all(value % unit == 0 and scale.minimum < value < scale.maximum for value in values)


@pytest.mark.parametrize(
    ("level", "params", "measure", "expected"),
    [
        (10, {"series_count": 3}, lambda axes: len(axes.names), 3),
        (9, {"label_every": 1}, lambda axes: axes.label_every, 1),
        (6, {"radial": True}, lambda axes: axes.radial, True),
        (2, {"parts_of_step": 5}, lambda axes: axes.awkward, True),
        (6, {"signed_share": 1.0}, lambda axes: axes.scale.minimum < 0, True),
    ],
)
def test_a_pin_overrules_the_level(level, params, measure, expected):
    for question in questions(PREFIX + "extreme_total_label", 4, level=level, params=params):
        assert measure(question.state.axes) == expected


@pytest.mark.parametrize(("name", "value"), [("series_count", 2), ("period_count", 26), ("radial", True)])
def test_pins_that_leave_no_question_are_named(name, value):
    with pytest.raises(GenerationError, match=name):
        list(questions(PREFIX + "extreme_total_label", 1, level=1, params={name: value}))
