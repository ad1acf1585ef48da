"""Motions and crossings by shapely, slopes by sympy, and graphs by the interpolation of NumPy and SciPy."""

from fractions import Fraction

import numpy as np
import sympy
from scipy.interpolate import CubicHermiteSpline, PPoly
from shapely import LineString, Point, affinity, get_num_geometries

NAMES = "fghkmprsuwz"


def point_coordinates(trace, query):
    window, (x, y) = trace["window"], trace["points"][trace["asked"]]
    return (str(x * window["x_unit"]), str(y * window["y_unit"])), f"point_{chr(ord('A') + trace['asked'])}"


def spline(curve):
    reach = len(curve["heights"]) // 2
    return CubicHermiteSpline(range(-reach, reach + 1), curve["heights"], curve["slopes"])


def transformed_point(trace, query):
    point = Point(trace["points"][trace["asked"]])
    for motion in trace["motions"]:
        anchor, (dx, dy) = tuple(motion["anchor"]), motion["step"]
        if motion["kind"] == "translate":
            point = affinity.translate(point, dx, dy)
        elif motion["kind"] == "reflect":
            mirror = LineString([np.add(anchor, (far * dx, far * dy)) for far in (-50, 50)])
            point = affinity.rotate(point, 180, mirror.interpolate(mirror.project(point)))
        else:
            angle = {"clockwise": -90, "counterclockwise": 90, "half_turn": 180}[motion["kind"]]
            point = affinity.rotate(point, angle, anchor)
    answer = str(round(point.x)), str(round(point.y))
    return answer, [f"position_{index}" for index in range(len(trace["motions"]) + 1)]


def line_slope(trace, query):
    window, line = trace["window"], trace["lines"][trace["asked"]]
    if trace["curves"]:
        on_curve = spline(trace["curves"][trace["asked"]])
        dots = [dot for any_line in trace["lines"] for dot in any_line["dots"] if abs(on_curve(dot[0]) - dot[1]) < 0.5]
        assert dots == list(line["dots"])
    else:
        assert all(LineString(line["ends"]).distance(Point(on)) < 1e-3 for on in (*line["dots"], line["tag"]))
    m, b = sympy.symbols("m b")
    ((slope, _),) = sympy.linsolve([m * x * window["x_unit"] + b - y * window["y_unit"] for x, y in line["dots"]], m, b)
    return Fraction(slope.p, slope.q), [f"dot_{trace['asked']}_{end}" for end in (0, 1)]


def function_composition(trace, query):
    xs, graphs = range(-trace["reach"], trace["reach"] + 1), dict(zip(NAMES, trace["graphs"], strict=False))
    value, read = trace["start"], []
    for name in trace["applied"]:
        read.append(f"{name}({value})")
        value = int(np.interp(value, xs, graphs[name]))
    return value, read


def solution_count(trace, query):
    if trace["curves"]:
        f, g = map(spline, trace["curves"][:2])
        count = len(PPoly(f.c - g.c, f.x).roots(extrapolate=False))
        return count, [f"solution_{index}" for index in range(count)]
    curve, level = LineString(trace["turns"]), LineString([(-99, trace["value"]), (99, trace["value"])])
    assert all(level.distance(Point(turn)) >= 1 for turn in trace["turns"])
    count = get_num_geometries(curve & level) if curve.intersects(level) else 0
    return count, [f"solution_{index}" for index in range(count)]
