"""A pinned level parameter changes what it names, or is refused."""

import pytest
from samples import questions

from trace_tasks_core.errors import GenerationError


def pinned(objective, level, **params):
    return list(questions(f"task_charts__single_series__{objective}", 5, level=level, params=params))


@pytest.mark.parametrize(
    ("objective", "level", "params", "measure", "allowed"),
    [
        ("value_change", 5, {"fewest_marks": 6, "most_marks": 8}, lambda q: len(q.state.values), {6, 7, 8}),
        ("remaining_mean", 1, {"gridlines": 24}, lambda q: q.state.axes.scale.lines, {24}),
        ("remaining_share", 5, {"removed_marks": 2}, lambda q: len(q.state.removed), {2}),
        ("band_count", 5, {"guide_lines": True}, lambda q: len(q.state.axes.guides), {2}),
        ("threshold_count", 1, {"guide_lines": False}, lambda q: len(q.state.axes.guides), {0}),
        ("ranked_value", 5, {"least_rank": 2, "greatest_rank": 3}, lambda q: q.state.rank, {2, 3}),
        ("interval_rate", 5, {"longest_span": 6}, lambda q: q.state.end - q.state.start, {5, 6}),
        ("monotone_streak_length", 1, {"shortest_streak": 4}, lambda q: q.solution.answer, {4, 5}),
        ("turning_point_count", 5, {"fewest_turns": 3, "mark_count": 6}, lambda q: q.solution.answer, {3, 4}),
        ("mark_value", 2, {"awkward_axes": True}, lambda q: q.state.axes.awkward, {True}),
        ("mark_value", 6, {"radial": True}, lambda q: q.state.axes.radial, {True}),
        ("ranked_label", 10, {"radial": False}, lambda q: q.state.axes.radial, {False}),
        ("value_change", 9, {"label_every": 5}, lambda q: q.state.axes.label_every, {5}),
    ],
)
def test_a_pin_overrules_the_level(objective, level, params, measure, allowed):
    assert set(map(measure, pinned(objective, level, **params))) <= allowed


@pytest.mark.parametrize(
    ("level", "name", "value"),
    [(1, "fewest_marks", 18), (1, "parts_of_step", 5), (9, "radial", True), (10, "guide_lines", True)],
)
def test_pins_that_leave_no_question_are_named(level, name, value):
    with pytest.raises(GenerationError, match=name):
        pinned("threshold_count", level, **{name: value})
