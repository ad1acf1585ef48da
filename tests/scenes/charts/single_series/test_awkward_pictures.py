"""Levels 6 to 10, read back from their pixels: each mark is searched for along its slot, a possible value at a time."""

import numpy as np
import pytest
from samples import questions
from scenes.charts.chart_pixels import places
from scenes.ocr import DIGITS, read_characters
from scipy.ndimage import map_coordinates

from trace_tasks_core.draw.figure import FIGURE_AXES
from trace_tasks_core.draw.frames import FRAMES
from trace_tasks_core.draw.themes import get_theme
from trace_tasks_core.legibility import inspect
from trace_tasks_core.rows import generate

LOOKUP = "task_charts__single_series__mark_value"
STREAK = "task_charts__single_series__monotone_streak_length"
GAP_DEGREES, HOLE = 15, 130
COMPASS = np.array([(np.cos(turn), np.sin(turn)) for turn in np.arange(8) * np.pi / 4])


def rays(box, count, variant, radial):
    """For each slot, where its value axis starts and ends."""
    x0, y0, x1, y1 = box
    if radial:
        turns = np.radians(np.linspace(GAP_DEGREES, 360 - GAP_DEGREES, count))
        ways, center = np.stack([np.sin(turns), -np.cos(turns)], 1), np.array([x0 + x1, y0 + y1]) / 2
        return zip(center + HOLE * ways, center + (x1 - x0) / 2 * ways, strict=True)
    shares = (np.arange(count) + 0.5) / count
    if variant == "horizontal_bar":
        return [np.array([(x0, y), (x1, y)]) for y in y0 + np.round(shares * (y1 - y0))]
    return [np.array([(x, y1), (x, y0)]) for x in x0 + np.round(shares * (x1 - x0))]


def ink_reader(image, theme):
    """How nearly the pixels at some points have a series' colour, up to 1."""
    pixels, inks = np.asarray(image), np.array(theme.series[:6])
    full = np.abs(inks - theme.panel).sum(1)

    def ink(points):
        where = [points[..., 1] - 0.5, points[..., 0] - 0.5]
        colours = np.stack([map_coordinates(pixels[..., band], where, float, order=1) for band in range(3)], -1)
        return (1 - np.abs(colours[..., None, :] - inks).sum(-1) / full).max(-1)

    return ink


def read_rungs(row, box, count, rungs, base, radial):
    """Each mark's distance along the axis, in possible values."""
    look = row["execution_trace"]
    ink, variant, found = ink_reader(row["image"], get_theme(look["theme"])), look["scene_variant"], []
    slots = list(rays(box, count, variant, radial))
    (first, _), (second, _) = slots[:2]
    half_pitch = np.linalg.norm(second - first) / 2
    for start, end in slots:
        spots = start + np.arange(rungs + 1)[:, None] / rungs * (end - start)
        way = (end - start) / np.linalg.norm(end - start)
        if variant.endswith("bar"):
            inwards, aside = np.sign(base - np.arange(rungs + 1))[:, None] * way, way[::-1] * (1, -1)
            capped = np.minimum(*(ink(spots + 0.5 * inwards + side * aside) for side in (-1.5, 1.5))) > 0.55
            across = np.arange(-half_pitch, half_pitch, 0.5)[:, None, None] * aside
            walled = ink(spots + 2.5 * inwards + across).max(0) > 0.7
            found.append(max(np.flatnonzero(capped & walled), key=lambda rung: abs(rung - base)))
        else:
            radii = np.arange(2.5, 11 if half_pitch >= 12 else 6.5, 0.5)[:, None, None, None]
            found.append(ink(spots + radii * COMPASS[:, None]).max(0).min(0).argmax())
    return np.array(found)


def read_values(row):
    """The values, given the axis that the trace names. Its numbers are checked apart."""
    axes = row["execution_trace"]["axes"]
    least, unit = axes["scale"]["minimum"], axes["scale"]["step"] // axes["scale"]["parts"]
    rungs, base = (axes["scale"]["maximum"] - least) // unit, max(0, -least) // unit
    return list(least + unit * read_rungs(row, places(row)["plot"], len(axes["labels"]), rungs, base, axes["radial"]))


@pytest.mark.parametrize(
    ("level", "variant", "style", "frame", "theme"),
    [
        (6, "line", "outlined", "journal", "paper"),
        (7, "horizontal_bar", "two_tone", "dashboard", "midnight"),
        (8, "bar", "hatched", "journal", "textbook"),
        (8, "dot", "solid", "card", "cream"),
        (9, "lollipop", "outlined", "newspaper", "plum"),
        (9, "bar", "outlined", "spreadsheet", "snow"),
        (10, "bar", "two_tone", "newspaper", "sky"),
        (10, "area", "solid", "spreadsheet", "charcoal"),
        (10, "dot", "outlined", "dashboard", "mint"),
    ],
)
def test_every_value_reads_back_in_the_higher_looks(level, variant, style, frame, theme):
    pins = {"scene_variant": variant, "mark_style": style, "frame": frame, "theme": theme}
    row = generate(LOOKUP, level, level=level, params=pins)
    assert read_values(row) == row["execution_trace"]["values"]


def test_the_reader_of_values_follows_the_picture():
    pins = {"level": 10, "params": {"scene_variant": "bar", "theme": "paper"}}
    row, twin = generate(LOOKUP, 1, **pins), generate(LOOKUP, 1, twin=True, **pins)
    assert read_values(row | {"image": twin["image"]}) == twin["execution_trace"]["values"] != read_values(row)


@pytest.mark.parametrize("level", [8, 10])
def test_the_numbers_and_the_labels_stand_where_they_belong(level):
    pins = {"scene_variant": "bar", "label_pool": "week", "theme": "paper", "font": "open"}
    row = generate(LOOKUP, 2, level=level, params=pins)
    axes, placed = row["execution_trace"]["axes"], places(row)
    scale, (x0, y0, x1, y1) = axes["scale"], placed["plot"]
    apart, bottom = scale["step"] * scale["number_every"], (y0 + y1) / 2 - HOLE if axes["radial"] else y1
    for value in range(scale["minimum"] // apart * apart + apart, scale["maximum"], apart):
        y = bottom + (y0 - bottom) * (value - scale["minimum"]) / (scale["maximum"] - scale["minimum"])
        left = (x0 + x1) / 2 - 26 if axes["radial"] else x0 - 56
        assert read_characters(row["image"], (left, y - 9, left + 52, y + 9), "open", DIGITS + "-") == str(value)
    ends = np.array(list(rays(placed["plot"], len(axes["labels"]), "bar", axes["radial"])))[:, int(axes["radial"])]
    for index in range(0, len(ends), axes["label_every"]):
        x0, y0, x1, y1 = placed[f"label_{index}"]
        label = read_characters(row["image"], (x0 - 3, y0 - 2, x1 + 3, y1 + 2), "open", "W" + DIGITS)
        assert label == axes["labels"][index]
        assert np.linalg.norm(ends[index] - np.clip(ends[index], (x0, y0), (x1, y1))) < 18


@pytest.mark.parametrize("level", range(6, 11))
def test_the_streak_keeps_its_contract_at_the_higher_levels(level):
    """One longest run, of the length that is answered, with every one of its marks annotated and no other."""
    (question,) = questions(STREAK, 1, level=level)
    query, scale = question.task.queries[level % 2], question.state.axes.scale
    row = generate(STREAK, 0, query_id=query, level=level, params={"scene_variant": "bar", "theme": "paper"})
    placed, base = row["render_map"], max(0, -scale.minimum) // scale.unit
    points = placed["mark_points_px"]
    rungs = read_rungs(row, placed["plot_bbox_px"], len(points), scale.lines * scale.parts, base, level == 10)
    steps = np.diff(rungs) * (1 if "increasing" in query else -1)
    *_, second, run = sorted(np.split(np.arange(len(points)), np.flatnonzero(steps <= 0) + 1), key=len)
    assert len(second) < len(run) == int(row["answer_gt"]["value"])
    assert (row["answer_gt"]["type"], row["annotation_gt"]["type"]) == ("integer", "point_set")
    marked = np.array([item["coords"] for item in row["annotation_gt"]["items"]])
    assert marked == pytest.approx(np.array(points)[run], abs=0.51)


@pytest.mark.parametrize(
    ("frame", "level"), [*((frame, 1) for frame in FRAMES), *zip(FIGURE_AXES["frame"], (8, 9, 10), strict=True)]
)
def test_a_frame_holds_the_charts_of_other_levels(frame, level):
    (question,) = questions(LOOKUP, 1, level=level, params={"frame": frame, "context_mode": "cluttered"})
    assert inspect(question).faults == []
