"""The scatter plots, read back from their pixels."""

import numpy as np
import pytest
from samples import questions
from scenes.charts.chart_pixels import places
from scenes.charts.scatter.reader import LETTERED, published, read
from scenes.read_back import assert_reads_back

from trace_tasks_core.rows import make_row


@pytest.mark.parametrize("objective", ["region_count", "frontier_count", *LETTERED])
def test_the_state_reads_back_from_the_pixels(objective):
    assert_reads_back(f"task_charts__scatter__{objective}", read, published, (2, 5), point_style=("solid", "outlined"))


def test_the_furthest_point_from_the_line_wins_by_a_visible_margin():
    for question in questions("task_charts__scatter__largest_residual_label", 6, level=5):
        state, placed = question.state, places(make_row(question))
        x0, y0, x1, y1 = placed["plot"]
        ends = [y1 - (y1 - y0) * value / state.grid.y.maximum for value in (state.line_start, state.line_end)]
        xs, ys = np.array([placed[f"point_{index}"] for index in range(len(state.points))]).T
        gaps = (np.interp(xs, (x0, x1), ends) - ys) * (1 if question.query == "above" else -1)
        assert f"point_{gaps.argmax()}" == question.solution.proof
        assert np.diff(np.sort(gaps))[-1] > 15
