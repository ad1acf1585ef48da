"""Descriptions say all that is drawn, and a pinned level parameter changes what it names, or is refused."""

import re

import pytest
from samples import questions, trace_of
from scenes.charts.scatter.reader import published

from trace_tasks_core.configs import get_config
from trace_tasks_core.errors import GenerationError


def told(description):
    """The points and the line's ends, as `published` has them."""
    points = set()
    for name, listed in re.findall(r"^(?:(\w+) p|P)oints: (.*)$", description, re.MULTILINE):
        for letter, x, y in re.findall(r"(?:([A-Z]) )?\((-?\d+), (-?\d+)\)", listed):
            points.add((int(x), int(y), letter or None, name or None))
    line = re.search(r"dashed line runs from \(\d+, (-?\d+)\) to \(\d+, (-?\d+)\)", description)
    return points, list(map(int, line.groups())) if line else []


@pytest.mark.parametrize("task_id", get_config("charts__scatter").task_ids)
def test_the_description_holds_all_that_is_drawn(task_id):
    for question in questions(task_id, 10):
        assert told(question.task.in_words(question.state)) == published(trace_of(question))


def pinned(objective, level, **params):
    return [question.state for question in questions(f"task_charts__scatter__{objective}", 3, None, level, params)]


@pytest.mark.parametrize(
    ("objective", "level", "params", "measure", "allowed"),
    [
        ("point_value", 1, {"parts_of_step": 5}, lambda state: state.grid.rungs, {50}),
        ("region_count", 5, {"lookalike_markers": True}, lambda state: state.lookalikes, {True}),
        ("frontier_count", 8, {"groups": 1}, lambda state: state.grouping.names, {()}),
        ("bounded_extreme_label", 9, {"greatest_rank": 3}, lambda state: state.rank, {2, 3}),
        ("largest_residual_label", 5, {"points": 26}, lambda state: len(state.points), {26}),
    ],
)
def test_a_pin_overrules_the_level(objective, level, params, measure, allowed):
    assert set(map(measure, pinned(objective, level, **params))) <= allowed


@pytest.mark.parametrize(
    ("objective", "name", "value"),
    [("frontier_count", "groups", 3), ("bounded_extreme_label", "greatest_rank", 3), ("region_count", "points", 320)],
)
def test_pins_that_a_coarse_grid_cannot_honour_are_named(objective, name, value):
    with pytest.raises(GenerationError, match=name):
        pinned(objective, 1, **{name: value})
