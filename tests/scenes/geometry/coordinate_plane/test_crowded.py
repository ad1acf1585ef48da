"""Woven curves and named figures read back from the pixels, and keep the margins that make them fair."""

from itertools import combinations

import numpy as np
import pytest
from PIL import ImageDraw
from samples import questions, trace_of
from scenes.geometry.coordinate_plane.crowded_reader import RuledPlane, published, read
from scenes.geometry.coordinate_plane.solvers import spline
from scenes.read_back import Picture, assert_reads_back
from scipy.interpolate import PPoly
from scipy.spatial.distance import pdist

from trace_tasks_core.rows import generate

TASK = "task_geometry__coordinate_plane__"
LOOKS = {"numbers": ("left_and_below", "all_around"), "surface": ("card", "graph_paper", "shaded_quadrants", "framed")}
IN_ONE_INK = ("midnight", "textbook", "paper")


@pytest.mark.parametrize(
    ("objective", "levels", "themes"),
    [
        ("point_coordinates", (1, 3, 5), ("paper", "midnight")),
        ("function_composition", (6, 8, 10, 7), IN_ONE_INK),
        ("solution_count", (6, 10, 9), IN_ONE_INK),
        ("line_slope", (8, 10, 7), IN_ONE_INK),
        ("transformed_point", (6, 8, 10), ("paper", "midnight")),
    ],
)
def test_a_crowded_plane_reads_back_from_the_pixels(objective, levels, themes):
    assert_reads_back(TASK + objective, read, published, levels, theme=themes, **LOOKS)


def test_two_curves_that_touch_without_crossing_spoil_the_reading():
    row = generate(TASK + "solution_count", 0, level=6, params={"theme": "paper", "numbers": "left_and_below"})
    trace, picture = row["execution_trace"], Picture(row)
    assert read(picture) == published(trace)
    plane, x = RuledPlane(picture, picture.theme.muted), 0.1
    lowest, second, *_ = sorted(float(spline(curve)(x)) for curve in trace["curves"])
    ImageDraw.Draw(row["image"]).line([plane.pixel(x, lowest), plane.pixel(x, second)], plane.inks()[0], 2)
    assert read(Picture(row)) != published(trace)


@pytest.mark.parametrize("objective", ["function_composition", "solution_count", "line_slope"])
def test_curves_cross_at_clear_angles_and_no_two_crossings_crowd(objective):
    for question in questions(TASK + objective, 3, level=10):
        crossings = []
        for f, g in combinations(map(spline, trace_of(question)["curves"]), 2):
            for x in PPoly(f.c - g.c, f.x).roots(extrapolate=False):
                assert 31 < np.degrees(abs(np.arctan(f(x, 1)) - np.arctan(g(x, 1)))) < 149
                crossings.append((x, f(x)))
        assert pdist(crossings).min() > 0.39


def test_each_marked_solution_lies_on_both_graphs():
    for seed in range(4):
        row = generate(TASK + "solution_count", seed, level=10, params={"numbers": "left_and_below", "theme": "paper"})
        picture = Picture(row)
        plane = RuledPlane(picture, picture.theme.muted)
        for mark in picture.placed("solution_"):
            x, y = np.subtract(mark, plane.origin) / (plane.cell, -plane.cell)
            assert all(abs(spline(curve)(x) - y) < 0.05 for curve in row["execution_trace"]["curves"][:2])


def test_no_step_of_a_long_composition_can_be_left_out():
    for question in questions(TASK + "function_composition", 10, level=10):
        state, applied = question.state, question.state.applied
        shortened = (applied[:step] + applied[step + 1 :] for step in range(len(applied)))
        assert question.solution.answer not in [state.visited(chain)[-1] for chain in shortened]
