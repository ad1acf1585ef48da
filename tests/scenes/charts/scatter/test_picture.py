"""The scatter plots, read back from their pixels."""

import numpy as np
import pytest
from samples import questions
from scenes.charts.chart_pixels import places
from scipy import ndimage

from trace_tasks_core.rows import generate, make_row


def read_points(row):
    """Each group's points, found as blobs of its legend colour and snapped to the nearest crossing."""
    trace, placed, pixels = row["execution_trace"], places(row), np.asarray(row["image"])
    (x0, y0, x1, y1), found = map(int, placed["plot"]), set()
    for group, name in enumerate(trace["names"]):
        key = placed[f"legend_{name}"]
        colour = pixels[round((key[1] + key[3]) / 2), int(key[0]) + 18]
        for rows, columns in ndimage.find_objects(ndimage.label((pixels[y0:y1, x0:x1] == colour).all(axis=2))[0]):
            shares = (columns.start + columns.stop) / 2 / (x1 - x0), 1 - (rows.start + rows.stop) / 2 / (y1 - y0)
            scales = trace["grid"]["x"], trace["grid"]["y"]
            lines = [share * scale["maximum"] / scale["step"] for share, scale in zip(shares, scales, strict=True)]
            assert np.abs(lines - np.round(lines)).max() < 0.12
            found.add((*(round(line) * scale["step"] for line, scale in zip(lines, scales, strict=True)), group))
    return found


@pytest.mark.parametrize("level", [1, 3, 5])
def test_every_point_is_drawn_at_its_values_in_its_legend_colour(level):
    row, twin = (
        generate("task_charts__scatter__region_count", level, level=level, twin=twin) for twin in (False, True)
    )
    points = {tuple(dot.values()) for dot in row["execution_trace"]["points"]}
    assert read_points(row) == points
    assert read_points(row | {"image": twin["image"]}) != points


def test_the_furthest_point_from_the_line_wins_by_a_visible_margin():
    for question in questions("task_charts__scatter__largest_residual_label", 10, level=5):
        state, placed = question.state, places(make_row(question))
        x0, y0, x1, y1 = placed["plot"]
        ends = [y1 - (y1 - y0) * value / state.grid.y.maximum for value in (state.line_start, state.line_end)]
        xs, ys = np.array([placed[f"point_{index}"] for index in range(len(state.points))]).T
        gaps = (np.interp(xs, (x0, x1), ends) - ys) * (1 if question.query == "above" else -1)
        assert f"point_{gaps.argmax()}" == question.solution.proof
        assert np.diff(np.sort(gaps))[-1] > 15
