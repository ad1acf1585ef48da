"""Strings by permutation matrices, sightlines by Shapely, and the ball by unfolding its reflections."""

import numpy as np
from shapely import LineString, MultiPoint, Point, Polygon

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


def gap_length(trace, query):
    first, second = (labelled(trace)[trace[end]] for end in ("first", "second"))
    return round(10 * float(np.linalg.norm(spot(first) - spot(second))), 1), [name(first), name(second)]


def footprint(piece):
    sides = 6 if piece["shape"] == "prism" else 32
    turns = np.radians(piece["turn"] + 360 * np.arange(sides) / sides)
    return Polygon(spot(piece) + piece["width"] / 2 * np.column_stack((np.cos(turns), np.sin(turns))))


def hidden_balls(trace, query):
    """Rays to the middle of a ball and to both its sides must agree, and no ball may hide another."""
    balls = labelled(trace)
    eye, hidden = spot(balls.pop(STAR)), {}
    low = [(piece, footprint(piece)) for piece in trace["pieces"] if piece["label"] != STAR and piece["lift"] < 0.7]
    for label, ball in sorted(balls.items()):
        way = spot(ball) - eye
        side = np.array((way[1], -way[0])) / np.linalg.norm(way) * ball["width"] / 2
        rays = [LineString((eye, spot(ball) + share * side)) for share in (-1, 0, 1)]
        (met,) = {tuple(name(p) for p, base in low if p is not ball and ray.intersects(base)) for ray in rays}
        if met:
            (hidden[label],) = met
    return tuple(hidden), list(hidden.values())


def wrong_shadow_count(trace, query):
    differences = (np.array([tower["parts"] for tower in trace["pieces"]]) != np.array(trace["shadows"])).sum(axis=1)
    assert differences.max() <= 1
    return int(differences.sum()), [name(trace["pieces"][at]) for at in np.flatnonzero(differences)]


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
