"""Motions and crossings by shapely, slopes by sympy, and graphs read by NumPy's interpolation."""

from fractions import Fraction

import numpy as np
import sympy
from shapely import LineString, Point, affinity, get_num_geometries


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
    assert all(LineString(line["ends"]).distance(Point(on)) < 1e-3 for on in (*line["dots"], line["tag"]))
    m, b = sympy.symbols("m b")
    ((slope, _),) = sympy.linsolve([m * x * window["x_unit"] + b - y * window["y_unit"] for x, y in line["dots"]], m, b)
    return Fraction(slope.p, slope.q), [f"dot_{trace['asked']}_{end}" for end in (0, 1)]


def function_composition(trace, query):
    xs, graphs = range(-trace["reach"], trace["reach"] + 1), dict(zip("fg", trace["graphs"], strict=True))
    value, read = trace["start"], []
    for name in trace["applied"]:
        read.append(f"{name}({value})")
        value = int(np.interp(value, xs, graphs[name]))
    return value, read


def solution_count(trace, query):
    curve, level = LineString(trace["turns"]), LineString([(-99, trace["value"]), (99, trace["value"])])
    assert all(level.distance(Point(turn)) >= 1 for turn in trace["turns"])
    count = get_num_geometries(curve & level) if curve.intersects(level) else 0
    return count, [f"solution_{index}" for index in range(count)]
