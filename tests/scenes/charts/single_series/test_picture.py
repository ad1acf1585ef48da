"""The single-series charts, read back from their pixels."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from PIL import ImageOps
from samples import questions
from scenes.charts.chart_pixels import gridlines, lanes, mark_colour, places, reach

from trace_tasks_core.configs import get_config
from trace_tasks_core.rows import generate
from trace_tasks_generators.charts.single_series.scene import VARIANTS

STREAK = "task_charts__single_series__monotone_streak_length"
CHANGE = "task_charts__single_series__value_change"


def reaches(image, box, points, variant):
    """Each mark's distance from the baseline. Of the points, only their place along the labels is used."""
    horizontal = variant == "horizontal_bar"
    strips = lanes(image, box, [point[horizontal] for point in points], horizontal)
    colour = mark_colour(strips)
    return np.array([reach(strip, colour, variant.endswith("bar")) for strip in strips])


def read_streak(row):
    """The marks of the longest run in the picture. A difference under 4 px is no difference."""
    placed, trace = row["render_map"], row["execution_trace"]
    heights = reaches(row["image"], placed["plot_bbox_px"], placed["mark_points_px"], trace["scene_variant"])
    runs = [[0]]
    for index, step in enumerate(np.diff(heights) * (1 if "increasing" in row["query_id"] else -1), 1):
        runs.append([*runs[-1], index] if step >= 4 else [index])
    return max(runs, key=len)


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_streak_and_its_marks_are_recovered_from_the_pixels(variant):
    for seed in range(5):
        params = {"scene_variant": variant, "context_mode": ("clean", "cluttered")[seed % 2]}
        row = generate(STREAK, 10 * VARIANTS.index(variant) + seed, level=seed + 1, params=params)
        run = read_streak(row)
        assert str(len(run)) == row["answer_gt"]["value"]
        marked = [item["coords"] for item in row["annotation_gt"]["items"]]
        assert marked == [row["render_map"]["mark_points_px"][index] for index in run]


def test_the_reader_follows_the_picture_and_not_the_trace():
    row = generate(STREAK, 3, level=4, params={"scene_variant": "bar"})
    twin = generate(STREAK, 3, level=4, params={"scene_variant": "bar"}, twin=True)
    assert str(len(read_streak(row | {"image": twin["image"]}))) == twin["answer_gt"]["value"]
    box = tuple(map(int, row["render_map"]["plot_bbox_px"]))
    row["image"].paste(ImageOps.mirror(row["image"].crop(box)), box)
    assert read_streak(row) != row["execution_trace"]["run_indices"]


def test_streak_answers_are_flat_whatever_the_mark_count():
    seen = Counter((len(q.state.values), q.solution.answer) for q in questions(STREAK, 600, level=1))
    assert set(seen) == {(count, answer) for count in (6, 7, 8) for answer in (2, 3, 4, 5)}
    assert 28 < min(seen.values()) <= max(seen.values()) < 75


def test_plateaus_appear_only_above_the_first_level():
    def plateaus(level):
        return sum(a == b for q in questions(STREAK, 30, level=level) for a, b in pairwise(q.state.values))

    assert plateaus(1) == 0
    assert plateaus(5) > 20


@pytest.mark.parametrize("variant", VARIANTS)
def test_values_are_drawn_to_scale_on_the_gridlines(variant):
    row = generate(CHANGE, VARIANTS.index(variant), level=5, params={"scene_variant": variant})
    placed, trace, horizontal = places(row), row["execution_trace"], variant == "horizontal_bar"
    points = [placed[f"mark_{index}"] for index in range(len(trace["values"]))]
    lines = gridlines(row["image"], placed["plot"], horizontal)
    assert len(lines) * trace["axes"]["scale"]["step"] == trace["axes"]["scale"]["maximum"]
    apart = np.abs(reaches(row["image"], placed["plot"], points, variant)[:, None] - lines)
    assert apart.min(axis=1).max() < 3
    assert list((apart.argmin(axis=1) + 1) * trace["axes"]["scale"]["step"]) == trace["values"]


@pytest.mark.parametrize("count", [6, 20])
def test_every_task_takes_the_extreme_mark_counts_at_every_level(count):
    for task_id in get_config("charts__single_series").task_ids:
        for question in questions(task_id, 10, params={"mark_count": count, "label_pool": "year"}):
            assert len(set(question.state.axes.labels)) == len(question.state.values) == count
            assert all(label.isdigit() for label in question.state.axes.labels)
            assert 0 < min(question.state.values) <= max(question.state.values) <= question.state.axes.scale.maximum
