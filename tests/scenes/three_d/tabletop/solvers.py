"""Strings by permutation matrices, steps by lines crossed, and the ball by unfolding its reflections."""

from itertools import pairwise

import numpy as np
from shapely import LineString, MultiPoint, Point

STAR = "★"


def name(piece):
    if piece["label"]:
        return f"solid_{piece['label']}"
    return f"solid_{round(10 * piece['x'])}_{round(10 * piece['y'])}"


def labelled(trace):
    return {piece["label"]: piece for piece in trace["pieces"] if piece["label"]}


def spot(piece):
    return np.array((piece["x"], piece["y"]), float)


def facet_count(trace, query):
    gem = labelled(trace)[trace["asked"]]
    turns = np.radians(gem["corners"])
    base = MultiPoint(np.column_stack((np.sin(turns), np.cos(turns)))).convex_hull
    assert base.contains(Point(0, 0))
    return len(base.exterior.coords) - 1, name(gem)


def depth_order(trace, query):
    places = np.eye(len(trace["letters"]))
    for order in trace["weave"]:
        places = np.eye(len(order))[list(order)] @ places
    weights = [trace["pieces"][at] for at in places.argmax(axis=1)]
    rows = [weight["y"] for weight in weights]
    assert len(set(rows)) == len(rows)
    order = np.argsort(rows)[:: {"nearest": 1, "farthest": -1}[query]]
    return tuple(trace["letters"][at] for at in order), [name(weights[at]) for at in order]


def equal_stacks(trace, query):
    stacks = labelled(trace)
    assert np.ptp([stack["height"] / stack["chips"] for stack in stacks.values()]) < 1e-6
    height = stacks.pop(STAR)["height"]
    equal = sorted(label for label, stack in stacks.items() if abs(stack["height"] - height) < 0.01)
    return tuple(equal), [name(stacks[label]) for label in equal]


def step_count(trace, query):
    """Each step crosses one line, and a straight leg crosses just the lines that it must."""
    stops, grid = [labelled(trace)[label] for label in trace["route"]], trace["grid"]
    lines = [LineString(((x, 0), (x, 99))) for x in grid["across"]]
    lines += [LineString(((0, y), (99, y))) for y in grid["back"]]
    legs = [LineString(leg) for leg in pairwise(map(spot, stops))]
    return sum(int(leg.crosses(lines).sum()) for leg in legs), list(map(name, stops))


def wrong_shadow_count(trace, query):
    differs = (np.array([tower["parts"] for tower in trace["pieces"]]) != np.array(trace["shadows"])).any(axis=1)
    return int(differs.sum()), [name(trace["pieces"][at]) for at in np.flatnonzero(differs)]


def rolling_ball(trace, query):
    ball, *solids = trace["pieces"]
    standing, bounces = {(solid["x"], solid["y"]): name(solid) for solid in solids}, []
    spans = np.array((trace["board"]["columns"], trace["board"]["rows"])) - 1
    for steps in range(1, 1000):
        unfolded = spot(ball) - 1 + steps * np.array(trace["step"])
        tile = spans - np.abs(unfolded % (2 * spans) - spans) + 1
        if tuple(tile) in standing:
            return standing[tuple(tile)], [*bounces, standing[tuple(tile)]]
        edges = (unfolded % spans == 0).sum()
        assert edges < 2
        bounces += [f"bounce_{len(bounces) + 1}"] * int(edges)
    raise AssertionError("The ball hits nothing.")
