"""The single-series charts, read back from their pixels."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from PIL import ImageOps
from samples import questions
from scenes.charts.chart_pixels import gridlines, lanes, mark_colour, places, reach
from scenes.ocr import DIGITS, read_characters

from trace_tasks_core.configs import get_config
from trace_tasks_core.rows import generate
from trace_tasks_generators.charts.single_series.scene import VARIANTS

STREAK = "task_charts__single_series__monotone_streak_length"
CHANGE = "task_charts__single_series__value_change"
TURNS = "task_charts__single_series__turning_point_count"
TICK_WIDTH = 34


def reaches(image, box, points, variant):
    """Each mark's distance from the baseline. Of the points, only their place along the labels is used."""
    horizontal = variant == "horizontal_bar"
    strips = lanes(image, box, [point[horizontal] for point in points], horizontal)
    colour = mark_colour(strips)
    return np.array([reach(strip, colour, variant.endswith("bar")) for strip in strips])


def read_step(image, plot, lines, font, horizontal):
    """What one gridline is worth, from the first number along the axis after 0."""
    x0, _, _, y1 = plot
    for count, distance in enumerate(lines, 1):
        x, y = x0 + distance, y1 - distance
        box = (x - 22, y1 + 6, x + 22, y1 + 27) if horizontal else (x0 - 8 - TICK_WIDTH, y - 9, x0 - 6, y + 9)
        if number := read_characters(image, box, font):
            return int(number) / count
    raise AssertionError("the axis has no numbers")


def read_chart(row):
    """The labels and the values. The trace gives only the look, and the render map only where the labels stand."""
    image, placed, look = row["image"], places(row), row["execution_trace"]
    font, variant = look["font"], look["scene_variant"]
    horizontal = variant == "horizontal_bar"
    boxes = [box for name, box in placed.items() if name.startswith("label_")]
    middles = [(round((x0 + x1) / 2), round((y0 + y1) / 2)) for x0, y0, x1, y1 in boxes]
    lines = gridlines(image, placed["plot"], horizontal)
    heights = reaches(image, placed["plot"], middles, variant) / lines[-1] * len(lines)
    step = read_step(image, placed["plot"], lines, font, horizontal)
    labels = [read_label(image, box, font) for box in boxes]
    return labels, heights * step, step


def read_label(image, box, font):
    x0, y0, x1, y1 = box
    return read_characters(image, (x0 - 3, y0 - 2, x1 + 3, y1 + 2), font, "W" + DIGITS, turned=y1 - y0 > x1 - x0 + 4)


@pytest.mark.parametrize(("task_id", "parts_of_a_step"), [(CHANGE, 1), (TURNS, 5)])
@pytest.mark.parametrize("variant", VARIANTS)
def test_the_state_reads_back_from_the_pixels(variant, task_id, parts_of_a_step):
    seed = VARIANTS.index(variant)
    level = 5 if task_id == CHANGE else 1 + seed % 5
    row = generate(task_id, seed, level=level, params={"scene_variant": variant, "label_pool": "week"})
    labels, values, step = read_chart(row)
    trace, unit = row["execution_trace"], step / parts_of_a_step
    assert labels == trace["axes"]["labels"]
    assert step == trace["axes"]["scale"]["step"]
    assert list(values) == pytest.approx(trace["values"], abs=0.3 * unit)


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
    seed = VARIANTS.index(variant)
    for level, context in ((1 + seed % 4, "clean"), (5, "cluttered")):
        row = generate(STREAK, seed, level=level, params={"scene_variant": variant, "context_mode": context})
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
    seen = Counter((len(q.state.values), q.solution.answer) for q in questions(STREAK, 360, level=1))
    assert set(seen) == {(count, answer) for count in (6, 7, 8) for answer in (2, 3, 4, 5)}
    assert 13 < min(seen.values()) <= max(seen.values()) < 50


def test_a_streak_in_a_long_series_has_a_rival_one_mark_shorter():
    for question in questions(STREAK, 20, level=7):
        rivals = question.task.partial(question.state, question.query)["any run of a plausible length"]
        assert question.solution.answer - sorted(rivals)[-2] == 1


def test_plateaus_appear_only_above_the_first_level():
    def plateaus(level):
        return sum(a == b for q in questions(STREAK, 10, level=level) for a, b in pairwise(q.state.values))

    assert plateaus(1) == 0
    assert plateaus(5) > 6


@pytest.mark.parametrize("count", [6, 20])
def test_every_task_takes_the_extreme_mark_counts_at_every_level(count):
    for task_id in get_config("charts__single_series").task_ids:
        for question in questions(task_id, 10, params={"mark_count": count, "label_pool": "year"}):
            assert len(set(question.state.axes.labels)) == len(question.state.values) == count
            assert all(label.isdigit() for label in question.state.axes.labels)
            scale = question.state.axes.scale
            assert all(value and scale.minimum < value <= scale.maximum for value in question.state.values)
