"""The scatter plots, read back from their pixels."""

from functools import partial

import numpy as np
import pytest
from samples import questions
from scenes.charts.chart_pixels import places
from scenes.charts.scatter.reader import LETTERED, published, read, read_cloud
from scenes.read_back import assert_reads_back
from scipy.spatial.distance import pdist

from trace_tasks_core.rows import make_row

OBJECTIVES = ("region_count", "frontier_count", *LETTERED)
RUNGS = {6: 32, 7: 64, 8: 100, 9: 160, 10: 210}


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_the_state_reads_back_from_the_pixels(objective):
    task_id = f"task_charts__scatter__{objective}"
    assert_reads_back(task_id, read, published, (2, 5), point_style=("solid", "outlined"))
    middle = 6 + OBJECTIVES.index(objective) % 4
    for level, theme in ((middle, "midnight"), (10, "cream")):
        reader = partial(read_cloud, rungs=RUNGS[level])
        assert_reads_back(task_id, reader, published, (level,), theme=(theme,), point_style=("solid",))


@pytest.mark.parametrize(("level", "margin"), [(1, 20), (5, 14), (8, 7), (10, 4)])
def test_the_asked_gap_from_the_line_differs_visibly_from_every_rival(level, margin):
    for question in questions("task_charts__scatter__largest_residual_label", 3, level=level):
        state, placed = question.state, places(make_row(question, encoded=False))
        (x0, y0, x1, y1), scale = placed["plot"], state.grid.y
        ends = np.interp((state.line_start, state.line_end), (scale.minimum, scale.maximum), (y1, y0))
        xs, ys = np.array([placed[f"point_{index}"] for index in state.members()]).T
        gaps = (np.interp(xs, (x0, x1), ends) - ys) * (1 if question.query == "above" else -1)
        asked = np.argsort(-gaps)[state.rank - 1]
        assert f"point_{state.members()[asked]}" == question.solution.proof
        assert np.sort(np.abs(gaps - gaps[asked]))[1] >= margin - 1e-6


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_no_two_markers_of_a_cloud_touch(objective):
    for level in (7, 10):
        (question,) = questions(f"task_charts__scatter__{objective}", 1, level=level)
        placed = places(make_row(question, encoded=False))
        assert pdist([at for name, at in placed.items() if name.startswith("point_")], "chebyshev").min() >= 18
