"""Slanted planes and their grain, against shapely."""

import numpy as np
import pytest
import shapely

from trace_tasks_core.draw import BLACK, WHITE, Canvas, cos
from trace_tasks_core.draw.grain import STRIP, paint_plate, paint_wall, streaks
from trace_tasks_core.draw.planes import MIDDLE, Plane, band, circle, rounded, tick
from trace_tasks_core.draw.themes import get_theme

SIDE = 224
VIEWS = [(0, 0, 0), (25, 60, 3), (40, 135, -4), (40, 220, 4)]


def blank():
    return Canvas(SIDE, SIDE, get_theme("snow"), "modern", WHITE)


def centred(view, scale=1):
    return Plane.slanted(*view)._replace(origin=(SIDE // 2, SIDE // 2)).moved(MIDDLE, 0, scale)


def darkness(canvas):
    return 1 - np.asarray(canvas.image().convert("L")) / 255


def assert_covers(canvas, plane, contour):
    shape = shapely.Polygon([plane.at(point) for point in contour])
    ys, xs = np.indices((SIDE, SIDE)) + 0.5
    dark = darkness(canvas)
    assert dark[shapely.contains_xy(shape.buffer(-1), xs, ys)].min() == 1
    assert dark[~shapely.contains_xy(shape.buffer(1), xs, ys)].max() == 0


@pytest.mark.parametrize("view", VIEWS)
def test_a_slant_shrinks_areas_by_its_cosine_and_the_box_fits_a_circle(view):
    plane = centred(view, 80)
    disc, box = shapely.Polygon([plane.at(point) for point in circle(1)]), plane.box(1)
    assert disc.area == pytest.approx(np.pi * 80 * 80 * cos(view[0]), rel=0.01)
    assert disc.bounds == pytest.approx((box.x0, box.y0, box.x1, box.y1), abs=0.2)


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("contour", [circle(1), rounded(2, 1, 0.3), tick(50, 0.2, 1, 0.2), band(-30, 170, 0.6, 1)])
def test_a_shape_is_filled_where_the_plane_puts_it(view, contour):
    canvas, plane = blank(), centred(view, 80)
    plane.fill(canvas, [contour], BLACK)
    assert_covers(canvas, plane, contour)


def test_lettering_is_slanted_with_the_plane():
    upright, slanted = blank(), blank()
    centred(VIEWS[0]).write(upright, "408", MIDDLE, 60, BLACK)
    centred(VIEWS[2]).write(slanted, "408", MIDDLE, 60, BLACK)
    assert darkness(slanted).sum() / darkness(upright).sum() == pytest.approx(cos(40), rel=0.03)


@pytest.mark.parametrize("view", VIEWS)
def test_a_plate_covers_its_rectangle(view):
    canvas, plane = blank(), centred(view)
    paint_plate(canvas, plane, 150, 100, BLACK, np.zeros(STRIP))
    assert_covers(canvas, plane, [(-75, -50), (75, -50), (75, 50), (-75, 50)])


@pytest.mark.parametrize("view", VIEWS)
def test_grain_runs_down_the_plane(view):
    canvas, plane = blank(), centred(view)
    paint_wall(canvas, plane, (128, 128, 128), 100 * streaks("grain", 40))
    dark = darkness(canvas)
    spots = [[plane.at((x, y)) for x in range(-60, 61, 20)] for y in (-60, 0, 60)]
    tones = np.array([[dark[int(y), int(x)] for x, y in row] for row in spots])
    assert np.ptp(tones, axis=0).max() < 0.05 < np.ptp(tones, axis=1).min()
