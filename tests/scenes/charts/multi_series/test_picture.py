"""The multi-series charts, read back from their pixels by the legend's colours."""

import numpy as np
import pytest
from scenes.charts.chart_pixels import gridlines, places, solid_rows

from trace_tasks_core.rows import generate
from trace_tasks_generators.charts.multi_series.scene import VARIANTS

TASK = "task_charts__multi_series__lead_count"


def read_values(row):
    """The table in the picture, in pixels from the baseline or in pixels of length."""
    trace, placed, pixels = row["execution_trace"], places(row), np.asarray(row["image"]).astype(np.int16)
    variant, (x0, y0, x1, y1) = trace["scene_variant"], map(int, placed["plot"])
    keys = [placed[f"legend_{name}"] for name in trace["axes"]["names"]]
    colours = [pixels[round((key[1] + key[3]) / 2), int(key[0]) + 18] for key in keys]
    plot = pixels[y0:y1, x0:x1].swapaxes(0, 1) if "horizontal" in variant else pixels[y0 - 12 : y1 + 12, x0:x1][::-1]
    table = []
    for period in np.array_split(plot, len(trace["axes"]["labels"]), axis=1):
        if variant == "multi_line":
            middle = period.shape[1] // 2
            strip = period[:, middle - 6 : middle + 7]
            table.append([solid_rows(strip, colour, np.ones((5, 5))).mean() for colour in colours])
        else:
            table.append([(period == colour).all(axis=2).sum(axis=0).max() for colour in colours])
    return np.array(table)


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("level", [1, 5])
def test_each_series_is_drawn_to_scale_in_its_legend_colour(variant, level):
    row = generate(TASK, level + 7 * VARIANTS.index(variant), level=level, params={"scene_variant": variant})
    values, lengths = np.array(row["execution_trace"]["values"]), read_values(row)
    if "stacked" in variant:
        unit = lengths.sum() / values.sum()
    else:
        unit = (
            gridlines(row["image"], places(row)["plot"], False)[-1] / row["execution_trace"]["axes"]["scale"]["maximum"]
        )
    assert np.abs(lengths - values * unit).max() < 4
    assert np.abs(lengths[:, ::-1] - values * unit).max() > 12
