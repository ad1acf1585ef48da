"""Curves, their crossings and their painting, against shapely."""

from itertools import combinations

import numpy as np
import pytest
import shapely
from shapely import LineString, Point

from trace_tasks_core.draw import BLACK, WHITE, Canvas
from trace_tasks_core.draw.crossings import cased, glossy, inked, paint_cords, paint_shadows, twisted
from trace_tasks_core.draw.curves import Curve, bezier, near, through
from trace_tasks_core.draw.meetings import clearance, crossings_of
from trace_tasks_core.draw.outline import Outline
from trace_tasks_core.draw.themes import get_theme
from trace_tasks_core.legibility import InspectedCanvas
from trace_tasks_core.seeding import Stream

RED, BLUE = (200, 0, 0), (0, 0, 200)
SQUARE = [(40, 40), (180, 40), (180, 180), (40, 180)]
EIGHT = [(112, 112), (170, 60), (205, 112), (170, 164), (112, 112), (54, 60), (19, 112), (54, 164)]


def scattered(seed, count=7):
    rng = Stream("curves", seed)
    return [(rng.uniform(20, 420), rng.uniform(20, 420)) for _ in range(count)]


def blank(kind=Canvas):
    return kind(224, 224, get_theme("snow"), "modern", WHITE)


def colour_at(canvas, point):
    return canvas.image().getpixel((int(point[0]), int(point[1])))


@pytest.mark.parametrize("closed", [False, True])
def test_a_curve_passes_through_its_points_and_is_measured_as_shapely_does(closed):
    points = scattered(1)
    curve = through(points, closed=closed)
    line = LineString(curve.points)
    assert line.is_closed == closed and curve.length == pytest.approx(line.length)
    assert max(line.distance(Point(point)) for point in points) < 1e-6
    for place in curve.spaced(97):
        assert curve.at(place) == pytest.approx(line.interpolate(place).coords[0])
    for point in scattered(2):
        assert curve.nearest(point) == pytest.approx((line.project(Point(point)), line.distance(Point(point))))


@pytest.mark.parametrize("smooth", [through, near])
def test_a_closed_curve_has_no_corner(smooth):
    curve = smooth(SQUARE, closed=True, step=3)
    legs = np.diff(curve.points, axis=0)
    headings = legs[:, 0] + 1j * legs[:, 1]
    assert np.degrees(np.abs(np.angle(headings / np.roll(headings, 1)))).max() < 6


def test_ends_parts_and_parallels():
    assert near(SQUARE).corners()[0] == (40, 40) and near(SQUARE).at(1e9) == pytest.approx((40, 180))
    assert bezier(SQUARE, step=1).nearest((145, 110))[1] < 0.01
    ring = Curve(SQUARE, closed=True)
    assert ring.part(-10, 20).corners() == [(40, 50), (40, 40), (60, 40)]
    assert ring.at(570) == (50, 40) and ring.direction(70) == pytest.approx((1, 0))
    assert Curve([(0, 0), (0, 0), (9, 0)]).beside(2).corners() == [(0, 2), (9, 2)]


def test_too_few_points_are_refused():
    with pytest.raises(ValueError, match="two different points"):
        through([(1, 1), (1, 1)])
    with pytest.raises(ValueError, match="not 3"):
        bezier(SQUARE[:3])


@pytest.mark.parametrize("seed", range(12))
def test_crossings_are_those_that_shapely_finds(seed):
    curves = [through(scattered(f"{seed}/{number}"), closed=number == 1) for number in range(3)]
    pieces = shapely.node(shapely.MultiLineString([curve.points for curve in curves])).geoms
    tips, counts = np.unique([piece.coords[end] for piece in pieces for end in (0, -1)], axis=0, return_counts=True)
    found = crossings_of(curves)
    assert np.array(sorted(crossing.point for crossing in found)) == pytest.approx(tips[counts == 4], abs=1e-3)
    for point, over, under, _ in found:
        assert over < under
        assert curves[over.curve].at(over.place) == pytest.approx(point, abs=1e-3)
        assert curves[under.curve].at(under.place) == pytest.approx(point, abs=1e-3)


def test_a_crossing_at_a_corner_is_found_once():
    level, upright = Curve([(0, 5), (5, 5), (10, 5)]), Curve([(5, 0), (5, 5), (5, 10)])
    assert [crossing.sine for crossing in crossings_of([level, upright])] == [pytest.approx(1)]
    assert len(crossings_of([through(EIGHT, closed=True)])) == 1
    assert crossings_of([Curve(SQUARE, closed=True)]) == crossings_of([]) == []


def test_clearance_finds_a_near_miss_and_overlooks_a_crossing():
    curves = [through([(0, 0), (100, 46), (200, 0)]), through([(0, 100), (100, 54), (200, 100)])]
    gap = min(LineString(a.points).distance(LineString(b.points)) for a, b in combinations(curves, 2))
    assert clearance(curves, [], 20) == pytest.approx(gap, abs=2)
    eight = [through(EIGHT, closed=True)]
    assert clearance(eight, crossings_of(eight), 20) == 20 > 5 > clearance(eight, [], 20)


@pytest.mark.parametrize("closed", [False, True])
def test_a_cord_covers_what_shapely_buffers(closed):
    curve, canvas = through(EIGHT[1:-1], closed=closed), blank()
    paint_cords(canvas, [curve], inked(BLACK, 10, gap=0), crossings_of([curve]))
    ys, xs = np.mgrid[:224, :224] + 0.5
    ink, line = np.asarray(canvas.image())[..., 0], LineString(curve.points)
    assert (ink[shapely.contains_xy(line.buffer(3.9), xs, ys)] == 0).all()
    assert (ink[~shapely.contains_xy(line.buffer(6.1), xs, ys)] == 255).all()


@pytest.mark.parametrize("style", [lambda colour: inked(colour, 9), lambda colour: cased(colour, 12, BLACK)])
def test_two_rings_link(style):
    curves = [near([(x + shift, y) for x, y in SQUARE], closed=True) for shift in (-30, 30)]
    first, second = crossings_of(curves)
    canvas = blank()
    paint_cords(canvas, curves, [style(RED), style(BLUE)], [first, second.flipped()])
    assert [colour_at(canvas, crossing.point) for crossing in (first, second)] == [RED, BLUE]


@pytest.mark.parametrize("flip", [False, True])
@pytest.mark.parametrize(("cord", "aside", "beside"), [(cased(RED, 14, BLACK, 4), 5, BLACK), (inked(RED, 6), 6, WHITE)])
def test_a_cord_goes_over_itself_with_no_seam(flip, cord, aside, beside):
    curve, canvas = through(EIGHT, closed=True), blank()
    (crossing,) = crossings_of([curve])
    crossing = crossing.flipped() if flip else crossing
    paint_cords(canvas, [curve], cord, [crossing])
    assert {colour_at(canvas, curve.at(crossing.under.place + way)) for way in (-aside, aside)} == {beside}
    places = crossing.under.place + np.arange(16, curve.length - 16, 0.5)
    pixels = np.asarray(canvas.image())
    assert {tuple(pixels[int(y), int(x)]) for x, y in curve.points_at(places)} == {RED}


@pytest.mark.parametrize("style", [glossy, twisted])
def test_contrast_is_checked_and_an_outline_paints_nothing(style):
    curves = [through(EIGHT, closed=True)]
    for colour, faults in ((BLUE, 0), (WHITE, 1)):
        canvas = blank(InspectedCanvas)
        paint_shadows(canvas, curves, (230, 230, 230), 12)
        paint_cords(canvas, curves, style(colour, 12, colour), crossings_of(curves), needed=True)
        assert len(canvas.finish()) == faults
    paint_cords(blank(Outline), curves, style(RED, 12))
