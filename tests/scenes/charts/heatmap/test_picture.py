"""The heatmaps, read back from their pixels by the scale's colors."""

from itertools import pairwise

import pytest
from samples import questions
from scenes.written_text import drawn

from trace_tasks_core.draw import contrast, rgb
from trace_tasks_core.draw.colours import luminance
from trace_tasks_generators.charts.heatmap.scene import HEATMAP, RAMPS


@pytest.mark.parametrize("variant", HEATMAP.axes["scene_variant"])
def test_every_cell_has_the_colour_of_its_range_on_the_scale(variant):
    for question in questions("task_charts__heatmap__threshold_count", 5, params={"scene_variant": variant}):
        canvas, axes = drawn(question), question.state.axes
        swatches = [canvas.places[f"band_{band}"] for band in range(axes.bands)]
        lowest = {
            canvas.colour_at(box.center): int(canvas.within(box.moved(0, 26))[0].split("–")[0]) for box in swatches
        }
        for row, bands in enumerate(question.state.grid):
            cells = [canvas.places[f"cell_{row}_{column}"] for column in range(len(bands))]
            assert [lowest[canvas.colour_at(cell.center)] for cell in cells] == [b * axes.band_width for b in bands]
            assert canvas.within(cells[0]._replace(x0=cells[0].x0 - 90)) == [axes.rows[row]]


@pytest.mark.parametrize("ramp", RAMPS)
def test_neighbouring_colours_differ_in_lightness_alone(ramp):
    for lighter, darker in pairwise(map(rgb, RAMPS[ramp].split())):
        assert luminance(lighter) > luminance(darker)
        assert contrast(lighter, darker) > 1.45
