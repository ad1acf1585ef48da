"""Scatter questions as geometry, by Shapely and by comparing every pair of points."""

from string import ascii_uppercase

import numpy as np
import shapely
from shapely import affinity

FAR = 10**6


def coordinates(trace):
    points = np.array([(dot["x"], dot["y"]) for dot in trace["points"]])
    assert len(np.unique(points, axis=0)) == len(points)
    return points


def inside(trace):
    """Which points lie in the open region that the bounds leave."""
    bounds = [trace.get(name, {"sign": 1, "value": -FAR}) for name in ("x_bound", "y_bound")]
    region = shapely.box(*(bound["value"] for bound in bounds), *(bound["sign"] * FAR for bound in bounds))
    return shapely.contains_xy(region, coordinates(trace))


def tally(chosen):
    return int(chosen.sum()), [f"point_{index}" for index in np.flatnonzero(chosen)]


def members(trace):
    return np.array([dot["group"] == trace["grouping"]["group"] for dot in trace["points"]])


def ranked(trace, scores):
    scores = np.where(members(trace), scores, -FAR)
    (index,) = np.flatnonzero(np.isclose(scores, np.sort(scores)[-trace["rank"]]))
    return ascii_uppercase[index], f"point_{index}"


def point_value(trace, query):
    return trace["points"][trace["asked"]][query], f"point_{trace['asked']}"


def region_count(trace, query):
    return tally(inside(trace) & [dot["group"] == trace["group"] for dot in trace["points"]])


def frontier_count(trace, query):
    points = coordinates(trace) * (1 if query == "upper_right" else -1)
    as_good = (points[None, members(trace)] >= points[:, None]).all(axis=2).sum(axis=1)
    return tally(members(trace) & (as_good == 1))


def bounded_extreme_label(trace, query):
    return ranked(trace, np.where(inside(trace), coordinates(trace)[:, 1] * (1 if query == "highest" else -1), -FAR))


def largest_residual_label(trace, query):
    left, right, far = trace["grid"]["x"]["minimum"], trace["grid"]["x"]["maximum"], FAR if query == "above" else -FAR
    ends = [(left, trace["line_start"]), (right, trace["line_end"])]
    side, points = shapely.Polygon([*ends, (right, far), (left, far)]), shapely.points(coordinates(trace))
    line = affinity.scale(shapely.LineString(ends), 10_000, 10_000)
    return ranked(trace, shapely.distance(line, points) * shapely.contains(side, points))
