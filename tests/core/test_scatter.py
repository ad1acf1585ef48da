"""Scattered places, the grounds that they lie on, and outlines for the things in them."""

from collections import Counter

import numpy as np
import pytest
from scipy.spatial import KDTree
from shapely import Polygon

from trace_tasks_core import Scene, Stream
from trace_tasks_core.draw import Box, Canvas, Look
from trace_tasks_core.draw.grounds import GROUNDS, RIM, draw_ground, tones_of
from trace_tasks_core.draw.paths import curve, ellipse, symmetric
from trace_tasks_core.draw.scatter import mixed, picks, scatter


@pytest.mark.parametrize("count", [6, 60, 450])
def test_places_keep_apart_inside_their_room(count):
    room = Box(50, 80, 2000, 1700)
    xs, ys, spacing = scatter(Stream(count), room, count)
    assert len(xs) == count
    assert room.holds(Box(xs.min(), ys.min(), xs.max(), ys.max()))
    assert not KDTree(np.column_stack([xs, ys])).query_pairs(spacing - 1.5)
    assert (np.diff(ys // spacing) >= 0).all()


def test_picks_are_even_and_a_mix_keeps_every_item():
    assert all(900 < count < 1100 for count in Counter(picks(Stream(0), "abc", 3000)).values())
    order = mixed(Stream(0), range(100))
    assert order != sorted(order) == list(range(100))


@pytest.mark.parametrize("theme", ["paper", "abyss"])
@pytest.mark.parametrize("ground", GROUNDS)
def test_a_ground_has_a_faint_pattern(ground, theme):
    scene = Scene("tests", "grounds", {"ground": tuple(GROUNDS)})
    look = Look(scene, Stream(0), {"theme": theme, "ground": ground}, Canvas)
    tones = tones_of(look)
    canvas = look.canvas(448, 448, tones.base)
    draw_ground(canvas, look, tones)
    inside = np.asarray(canvas.image().convert("L"))[2 * RIM : -2 * RIM, 2 * RIM : -2 * RIM]
    assert 0 < np.ptp(inside) < 50


def test_outlines_have_their_shapes():
    assert Polygon(ellipse(5, 5, 10, 20)).area == pytest.approx(np.pi * 200, rel=0.02)
    half = curve((0, -10), (10, -10), (10, 10), (0, 10))
    assert (half[0], half[-1]) == ((0, -10), (0, 10))
    assert Polygon(symmetric(half)).centroid.x == pytest.approx(0)
