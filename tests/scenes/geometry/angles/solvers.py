"""Linear algebra on the drawn lines, with no link and no named theorem.

Each line's true direction is its drawn one plus an unknown error. Labels and marks are equations in those errors.
"""

import cmath
import math
from itertools import combinations

import numpy as np

NEAR = 0.02


def ends_of(trace):
    return [(complex(*a), complex(*b)) for a, b in trace["lines"]]


def lies_on(point, line):
    along = (point - line[0]) / (line[1] - line[0]) * abs(line[1] - line[0])
    return abs(along.imag) < NEAR and -NEAR < along.real < abs(line[1] - line[0]) + NEAR


def through(point, lines):
    return [index for index, line in enumerate(lines) if lies_on(point, line)]


def heading(start, end):
    return math.degrees(cmath.phase((end - start) * 1j)) % 360


def arm(vertex, bearing, lines):
    """The line that leaves a vertex in this direction."""
    return next(
        index
        for index in through(vertex, lines)
        for end in lines[index]
        if abs(end - vertex) > 1 and abs((heading(vertex, end) - bearing + 180) % 360 - 180) < NEAR
    )


def straight_lines(lines):
    for (i, one), (j, other) in combinations(enumerate(lines), 2):
        is_in_line = abs(((one[1] - one[0]) / (other[1] - other[0])).imag) < 1e-4
        if is_in_line and (any(lies_on(end, one) for end in other) or lies_on(one[0], other)):
            yield {i: 1, j: -1}


def circle_facts(lines, radius):
    """A radius or a tangent turns with its point of the circle, and a chord by the mean of its two."""

    def key(point):
        return round(point.real), round(point.imag)

    for index, (a, b) in enumerate(lines if radius else ()):
        foot = a - (a / (b - a)).real * (b - a)
        on_rim = [end for end in (a, b) if abs(abs(end) - radius) < NEAR]
        if abs(abs(foot) - radius) < NEAR:
            yield {index: 1, key(min(on_rim, default=foot, key=lambda end: abs(end - foot))): -1}
        elif len(on_rim) == 2:
            yield {index: 2, key(a): -1, key(b): -1}
        elif on_rim and min(abs(a), abs(b)) < NEAR:
            yield {index: 1, key(on_rim[0]): -1}


def mark_facts(trace, lines):
    hosts = {}
    for mark in trace["marks"]:
        found = through(complex(*mark["at"]), lines)
        assert len(found) == (2 if mark["kind"] == "right" else 1)
        hosts.setdefault((mark["kind"], mark["number"]), []).extend(found)
    for (kind, _), (one, other) in hosts.items():
        if kind == "ticks":
            tips = set(lines[one]) ^ set(lines[other])
            yield {one: 1, other: 1, next(at for at, line in enumerate(lines) if set(line) == tips): -2}
        else:
            yield {one: 1, other: -1}


def winged_lines(lines):
    """A plain figure's arrowheads are pairs of short lines."""
    tips = [a for (a, b), (c, d) in combinations(lines, 2) if a == c and abs(b - a) < 60 and abs(d - c) < 60]
    if tips:
        one, other = (max(through(tip, lines), key=lambda at: abs(lines[at][1] - lines[at][0])) for tip in tips)
        yield {one: 1, other: -1}


def by_linear_algebra(trace, query):
    lines, rows, values = ends_of(trace), [], []
    for angle in trace["angles"]:
        vertex, label = complex(*angle["vertex"]), angle["label"]
        first, second = (arm(vertex, angle["start"] + turn, lines) for turn in (0, angle["sweep"]))
        rows.append({second: 1, first: -1, "x": -label["times"]})
        values.append(label["plus"] - angle["sweep"])
    labels = len(rows)
    rows += [*straight_lines(lines), *circle_facts(lines, trace["circle_radius"]), *mark_facts(trace, lines)]
    rows += winged_lines(lines)
    unknowns = list(dict.fromkeys(name for row in rows for name in row))
    matrix = np.array([[row.get(name, 0) for name in unknowns] for row in rows])
    wanted = np.array([name == "x" for name in unknowns], float)
    weights, _, rank, _ = np.linalg.lstsq(matrix.T, wanted, rcond=1e-9)
    assert np.allclose(weights @ matrix, wanted), "x is not determined"
    known = np.linalg.matrix_rank(matrix[labels:]) if len(rows) > labels else 0
    assert rank == known + labels, "a label follows from others, so the needed ones are not unique"
    x = weights[:labels] @ values
    assert abs(x - round(x)) < 0.01
    return round(x), [f"label_{index}" for index in range(labels) if abs(weights[index]) > 1e-6]


triangle_chase = parallel_lines = algebraic_angles = circle_angles = by_linear_algebra


def labeled_angle(trace, query):
    rays = {round(heading(0, complex(*name["at"]))) % 360 for name in trace["names"] if name["text"] in trace["asked"]}
    (index,) = [
        index
        for index, angle in enumerate(trace["angles"])
        if all(any(abs((angle["start"] + t - ray + 180) % 360 - 180) < 1 for ray in rays) for t in (0, angle["sweep"]))
    ]
    return trace["angles"][index]["label"]["plus"], f"label_{index}"
