"""The pies, measured from their pixels."""

import pytest
from samples import questions
from scenes.charts.pie.reader import published, read, read_ticks
from scenes.read_back import assert_reads_back
from scenes.written_text import drawn

from trace_tasks_core.errors import GenerationError
from trace_tasks_generators.charts.pie.scene import HOLES


@pytest.mark.parametrize("objective", ["ranked_slice", "run_share", "slice_amount", "slice_share"])
def test_the_state_reads_back_from_the_pixels(objective):
    looks = {"scene_variant": list(HOLES), "naming": ("callouts", "legend")}
    assert_reads_back(f"task_charts__pie__{objective}", read, published, (5, 2), **looks)
    looks |= {"theme": ("paper", "textbook", "midnight"), "palette": ("hues", "pastels", "pastels", "hues")}
    assert_reads_back(f"task_charts__pie__{objective}", read_ticks, published, (10, 9, 8, 7, 6), **looks)


def test_a_pie_that_is_to_be_ranked_by_eye_prints_no_share():
    for question in questions("task_charts__pie__ranked_slice", 5):
        canvas = drawn(question)
        assert not any(text.endswith("%") for text in canvas.within(canvas.places["disc"].inset(-40)))


def test_one_share_is_hidden_at_levels_4_and_5():
    for question in questions("task_charts__pie__run_share", 10):
        assert (question.state.missing is not None) == (question.level in (4, 5))


def test_the_description_gives_every_size_but_the_hidden_one():
    for question in questions("task_charts__pie__slice_amount", 10):
        state = question.state
        heading, _, slices = question.task.in_words(state).partition("clockwise:\n")
        told = [line.split(": ") for line in slices.splitlines()]
        sizes = [int(size.split()[0].removesuffix("%.")) if "?" not in size else None for _, size in told]
        assert tuple(name for name, _ in told) == state.names
        assert sizes == [None if at == state.missing else share for at, share in enumerate(state.shares)]
        assert f"{state.given.amount} for {state.given.name}" in heading


def test_slices_that_are_too_close_for_the_eye_need_ticks():
    with pytest.raises(GenerationError, match="rim_steps"):
        list(questions("task_charts__pie__ranked_slice", 1, level=10, params={"rim_steps": 0}))
