"""The heatmaps, read back from their pixels by the scale's colors."""

from itertools import pairwise

import pytest
from scenes.charts.heatmap.reader import published, read
from scenes.read_back import assert_reads_back

from trace_tasks_core.draw import contrast, rgb
from trace_tasks_core.draw.colours import luminance
from trace_tasks_generators.charts.heatmap.scene import HEATMAP, RAMPS


def test_the_state_reads_back_from_the_pixels():
    looks = {"scene_variant": HEATMAP.axes["scene_variant"], "ramp": list(RAMPS)}
    assert_reads_back("task_charts__heatmap__threshold_count", read, published, (1, 2, 3, 4, 5), **looks)


@pytest.mark.parametrize("ramp", RAMPS)
def test_neighbouring_colours_differ_in_lightness_alone(ramp):
    for lighter, darker in pairwise(map(rgb, RAMPS[ramp].split())):
        assert luminance(lighter) > luminance(darker)
        assert contrast(lighter, darker) > 1.45
