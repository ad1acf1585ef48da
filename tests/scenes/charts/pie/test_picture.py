"""The pies, measured from their pixels."""

import pytest
from samples import questions
from scenes.charts.pie.reader import published, read
from scenes.read_back import assert_reads_back
from scenes.written_text import drawn

from trace_tasks_generators.charts.pie.scene import HOLES


@pytest.mark.parametrize("objective", ["ranked_slice", "run_share", "slice_amount"])
def test_the_state_reads_back_from_the_pixels(objective):
    looks = {"scene_variant": list(HOLES), "naming": ("callouts", "legend")}
    assert_reads_back(f"task_charts__pie__{objective}", read, published, (5, 2), **looks)


def test_a_pie_that_is_to_be_ranked_by_eye_prints_no_share():
    for question in questions("task_charts__pie__ranked_slice", 5):
        canvas = drawn(question)
        assert not any(text.endswith("%") for text in canvas.within(canvas.places["disc"].inset(-40)))


def test_one_share_is_hidden_from_level_4():
    for question in questions("task_charts__pie__run_share", 10):
        assert (question.state.missing is not None) == (question.level > 3)
