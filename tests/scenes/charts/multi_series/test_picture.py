"""The multi-series charts, read back from their pixels by the legend's colours."""

import numpy as np
import pytest
from scenes.charts.multi_series import awkward_reader
from scenes.charts.multi_series.reader import published, read
from scenes.read_back import Picture, assert_reads_back

from trace_tasks_core.rows import generate
from trace_tasks_generators.charts.multi_series.scene import HIGHER_VARIANTS, VARIANTS

TASK = "task_charts__multi_series__lead_count"
TOTALS = "task_charts__multi_series__extreme_total_label"


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_state_reads_back_from_the_pixels(variant):
    assert_reads_back(TASK, read, published, (1, 5), scene_variant=[variant])


@pytest.mark.parametrize("variant", dict.fromkeys(HIGHER_VARIANTS))
@pytest.mark.parametrize(
    ("level", "looks"),
    [
        (6, {"theme": "midnight", "mark_style": "outlined"}),
        (9, {"theme": "cream", "mark_style": "solid", "signed_share": 0.0}),
        (9, {"theme": "textbook"}),
    ],
)
def test_the_state_reads_back_from_the_pixels_on_awkward_axes(variant, level, looks):
    row = generate(TOTALS, level, level=level, params={"scene_variant": variant, **looks})
    trace, scale = row["execution_trace"], row["execution_trace"]["axes"]["scale"]
    seen = awkward_reader.read(Picture(row))
    assert list(seen) == trace["axes"]["names"]
    assert np.transpose(list(seen.values())) == pytest.approx(
        np.array(trace["values"]), abs=0.3 * scale["step"] / scale["parts"]
    )


@pytest.mark.parametrize("variant", ["stacked_bar", "multi_line"])
@pytest.mark.parametrize(
    "looks",
    [{"theme": "midnight", "mark_style": "solid", "signed_share": 0.0}, {"theme": "textbook", "signed_share": 1.0}],
)
def test_the_state_reads_back_from_the_pixels_of_a_ring(variant, looks):
    row = generate(TOTALS, 1, level=10, params={"scene_variant": variant, **looks})
    trace, scale = row["execution_trace"], row["execution_trace"]["axes"]["scale"]
    seen = awkward_reader.read_ring(Picture(row), len(trace["values"]))
    assert list(seen) == trace["axes"]["names"]
    units = np.transpose(list(seen.values())) * scale["parts"]
    assert (units.round() * scale["step"] / scale["parts"]).tolist() == trace["values"]
