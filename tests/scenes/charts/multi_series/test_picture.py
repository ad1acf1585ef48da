"""The multi-series charts, read back from their pixels by the legend's colours."""

import pytest
from scenes.charts.multi_series.reader import published, read
from scenes.read_back import assert_reads_back

from trace_tasks_generators.charts.multi_series.scene import VARIANTS

TASK = "task_charts__multi_series__lead_count"


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_state_reads_back_from_the_pixels(variant):
    assert_reads_back(TASK, read, published, (1, 5), scene_variant=[variant])
