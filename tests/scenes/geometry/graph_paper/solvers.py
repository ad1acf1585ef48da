"""Polygons measured and compared by shapely."""

import math
from itertools import combinations, pairwise
from string import ascii_uppercase

from shapely import LineString, Point, Polygon, affinity


def simple(corners):
    shape = Polygon(corners)
    assert shape.is_valid
    assert len(shape.simplify(1e-9).exterior.coords) == len(corners) + 1, "a listed corner is no corner"
    return shape


def ringed(trace):
    """The one polygon whose outline runs through the ring. It must be the one whose corners are placed."""
    trace = trace | {"ring": trace["ring"] or trace["corners"][0]}
    shapes = [simple(corners) for corners in (trace["corners"], *trace["others"])]
    assert [shape.exterior.distance(Point(trace["ring"])) < 0.45 for shape in shapes] == [True] + [False] * len(
        trace["others"]
    )
    return shapes[0], [f"corner_{index}" for index in range(len(trace["corners"]))]


def polygon_area(trace, query):
    shape, corners = ringed(trace)
    return shape.area, corners


def rectilinear_perimeter(trace, query):
    shape, corners = ringed(trace)
    return shape.length, corners


def side_length(trace, query):
    shape, corners = ringed(trace)
    sides = [LineString(side) for side in pairwise(shape.exterior.coords)]
    (at,) = [at for at, side in enumerate(sides) if side.distance(Point(trace["ring"])) < 0.45]
    return sides[at].length, [corners[at], corners[(at + 1) % len(corners)]]


def is_of_class(corners, query):
    ring = list(simple(corners).exterior.coords)
    sides = list(pairwise(ring))
    lengths = sorted(math.dist(*side) for side in sides)
    headings = [math.atan2(b[1] - a[1], b[0] - a[0]) for a, b in sides]
    parallel = sum(abs(math.sin(a - b)) < 1e-9 for a, b in combinations(headings, 2))
    return {
        "right_triangles": len(sides) == 3 and math.isclose(math.hypot(*lengths[:2]), lengths[2]),
        "isosceles_triangles": len(sides) == 3 and any(math.isclose(a, b) for a, b in combinations(lengths, 2)),
        "parallelograms": len(sides) == 4 and parallel == 2,
        "trapezoids": len(sides) == 4 and parallel == 1,
    }[query]


def shape_class_count(trace, query):
    found = [f"shape_{index}" for index, corners in enumerate(trace["shapes"]) if is_of_class(corners, query)]
    return len(found), found


def fits_by_turning(shape, target):
    """Tries every turn that lays a side along the target's first side, so not just quarter turns."""
    (ax, ay), (bx, by) = target.exterior.coords[:2]
    ring = list(shape.exterior.coords)
    for (x0, y0), (x1, y1) in pairwise(ring):
        if math.isclose(math.hypot(x1 - x0, y1 - y0), math.hypot(bx - ax, by - ay)):
            angle = math.degrees(math.atan2(by - ay, bx - ax) - math.atan2(y1 - y0, x1 - x0))
            for turned in (affinity.rotate(shape, angle + half) for half in (0, 180)):
                dx, dy = target.centroid.x - turned.centroid.x, target.centroid.y - turned.centroid.y
                if affinity.translate(turned, dx, dy).hausdorff_distance(target) < 1e-6:
                    return True
    return False


def congruent_copy(trace, query):
    original = affinity.scale(simple(trace["original"]), {"rotated": 1, "reflected": -1}[query])
    (index,) = [at for at, option in enumerate(trace["options"]) if fits_by_turning(original, simple(option))]
    return ascii_uppercase[index], f"shape_{index + 1}"
