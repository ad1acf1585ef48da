"""The heatmaps, read back from their pixels by the scale's colors."""

from itertools import combinations, pairwise
from math import dist

import pytest
from samples import questions
from scenes.charts.heatmap.reader import published, read
from scenes.read_back import assert_reads_back
from scenes.written_text import drawn

from trace_tasks_core.draw import contrast, rgb
from trace_tasks_core.draw.colours import luminance
from trace_tasks_core.errors import GenerationError
from trace_tasks_generators.charts.heatmap.scene import HEATMAP, RAMPS


def test_the_state_reads_back_from_the_pixels():
    looks = {"scene_variant": HEATMAP.axes["scene_variant"], "ramp": list(RAMPS)}
    assert_reads_back("task_charts__heatmap__threshold_count", read, published, (1, 2, 3, 4, 5), **looks)
    looks = {axis: HEATMAP.higher_axes[axis][::-1] for axis in looks}
    assert_reads_back("task_charts__heatmap__cell_range", read, published, (6, 7, 8, 9, 10), **looks)


@pytest.mark.parametrize("ramp", RAMPS)
def test_neighbouring_colours_differ_in_lightness_alone(ramp):
    for lighter, darker in pairwise(map(rgb, RAMPS[ramp].split())):
        assert luminance(lighter) > luminance(darker)
        assert contrast(lighter, darker) > 1.45


@pytest.mark.parametrize("ramp", HEATMAP.higher_axes["ramp"])
def test_the_longest_scale_keeps_its_colours_apart(ramp):
    (question,) = questions("task_charts__heatmap__cell_range", 1, level=10, params={"ramp": ramp})
    canvas = drawn(question)
    colours = [canvas.colour_at(canvas.places[f"band_{band}"].center).to_bytes(3) for band in range(7)]
    assert min(dist(*pair) for pair in combinations(colours, 2)) > 40


def test_the_description_gives_every_cells_range():
    for question in questions("task_charts__heatmap__cell_range", 10):
        state, axes = question.state, question.state.axes
        told = dict(line.rstrip(".").split(": ") for line in question.task.in_words(state).splitlines() if ": " in line)
        row, column = state.named
        ranges = dict(zip(told["The columns, from the left"].split(", "), told[row].split(", "), strict=True))
        assert ranges[column].startswith(f"{question.solution.answer}–")
        assert list(told)[2:] == list(axes.rows)


def test_a_pin_overrules_the_level_or_is_refused():
    for question in questions("task_charts__heatmap__threshold_count", 3, level=2, params={"dense": True, "bands": 7}):
        assert (question.state.axes.dense, question.state.axes.bands) == (True, 7)
    with pytest.raises(GenerationError, match="columns"):
        list(questions("task_charts__heatmap__threshold_count", 1, level=2, params={"columns": 52}))
