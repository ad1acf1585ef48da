"""The largest canvas, against shapely's geometry, and panels."""

from itertools import combinations

import numpy as np
import pytest
import shapely

from trace_tasks_core.draw import BLACK, WHITE, Box, Canvas
from trace_tasks_core.draw.panels import panel_grid, panels
from trace_tasks_core.draw.themes import THEME_NAMES, get_theme
from trace_tasks_core.legibility import InspectedCanvas

SIDE = 2240
WIDE = [(3.2, 40.5), (2236.7, 11.1), (2100.4, 300.9)]
TALL = [(40.5, 3.2), (11.1, 2236.7), (300.9, 2100.4)]
BOTH = [(5.5, 9.1), (2233.3, 700.2), (2101.8, 2230.6), (900.0, 1300.0), (30.4, 2200.2)]


@pytest.mark.parametrize("corners", [WIDE, TALL, BOTH])
@pytest.mark.parametrize("stroked", [False, True])
def test_a_shape_across_the_largest_canvas_covers_what_it_should(corners, stroked):
    canvas = Canvas(SIDE, SIDE, get_theme("paper"), "modern", BLACK)
    if stroked:
        canvas.polyline(corners, WHITE, 6)
    else:
        canvas.polygon(corners, WHITE)
    shape = shapely.LineString(corners).buffer(3) if stroked else shapely.Polygon(corners)
    green = np.asarray(canvas.image().getchannel("G"))
    assert green.sum() / 255 == pytest.approx(shape.area, rel=0.005)
    ys, xs = (along[::97] + 0.5 for along in (green > 128).nonzero())
    assert shapely.contains_xy(shape.buffer(0.5), xs, ys).all()


def test_a_larger_canvas_is_refused():
    with pytest.raises(ValueError, match="up to 2240, not 2464x224"):
        Canvas(SIDE + 224, 224, get_theme("paper"), "modern")


@pytest.mark.parametrize(("count", "aspect", "theme"), [(1, 1, 0), (2, 0.6, 3), (5, 1.25, 8), (12, 2, -1)])
def test_panels_are_equal_apart_in_reading_order_and_legibly_numbered(count, aspect, theme):
    canvas = InspectedCanvas(1120, 896, get_theme(THEME_NAMES[theme]), "modern")
    room = canvas.box.inset(20)
    rooms = panels(canvas, panel_grid(room, count, aspect=aspect))
    boxes = [canvas.places[f"panel_{number}"] for number in range(1, count + 1)]
    assert boxes == sorted(boxes, key=lambda box: (box.y0, box.x0))
    assert all(room.holds(box) and box.holds(inner) for box, inner in zip(boxes, rooms, strict=True))
    assert not any(shapely.box(*a).intersects(shapely.box(*b)) for a, b in combinations(boxes, 2))
    ((width, height),) = {(inner.width, inner.height) for inner in rooms}
    assert width / aspect == pytest.approx(height, abs=1)
    assert len(canvas.text_contrasts) == count and min(canvas.text_contrasts) >= 4.5


def test_panels_take_the_columns_that_make_them_largest_unless_told():
    room = Box(0, 0, 1200, 300)
    assert len({box.y0 for box in panel_grid(room, 4)}) == 1
    assert len({box.y0 for box in panel_grid(room, 4, columns=2)}) == 2
    with pytest.raises(ValueError, match="take a larger canvas"):
        panel_grid(room, 12, columns=1)
