"""Map questions by shapely, complex numbers and a networkx road graph."""

import cmath
import math

import networkx as nx
from shapely import LineString, Point, box
from shapely.ops import split


def bent(land, x, y):
    first, second, _ = land["phases"]
    return complex(
        x + 16 * math.sin(math.radians(0.55 * y + 0.25 * x + first)),
        y + 16 * math.sin(math.radians(0.55 * x - 0.25 * y + second)),
    )


def river(land):
    points = []
    for down in range(-48, 945, 16):
        across = land["river"] + 22 * math.sin(math.radians(0.85 * down + land["phases"][2]))
        point = bent(land, across, down) if land["upright"] else bent(land, down, across)
        points.append((point.real, point.imag))
    return LineString(points)


def wind(trace, eighths):
    """A compass direction as a unit step on the page, where y grows downwards."""
    return -1j * cmath.exp(1j * math.radians(trace["north"] + 45 * eighths))


def landmarks(trace):
    return {thing["kind"]: thing["spot"] for thing in trace["landmarks"]}


def bank_count(trace, query):
    kind, side = trace["asked"]
    way = wind(trace, 2 * ["north", "east", "south", "west"].index(side))
    banks = split(box(0, 0, 896, 896), river(trace["land"])).geoms
    (back, _), (front, bank) = sorted(((complex(*bank.centroid.coords[0]) / way).real, bank) for bank in banks)
    assert front - back > 400, "the side must lie across the river, not along it"
    spots = [thing["spot"] for thing in trace["scenery"] if thing["kind"] == kind]
    assert not any(spot in landmarks(trace).values() for spot in spots)
    found = [f"{kind}_{x}_{y}" for x, y in spots if bank.contains(Point(x, y))]
    return len(found), found


def nearest_landmark(trace, query):
    (reference,), spots = trace["asked"], landmarks(trace)
    origin = Point(spots.pop(reference))
    ranked = sorted(((origin.distance(Point(spot)), kind) for kind, spot in spots.items()), reverse=query == "farthest")
    (best, kind), (second, _) = ranked[:2]
    assert abs(best - second) >= max(40, 0.1 * max(best, second))
    return kind, {"reference": reference, "landmark": kind}


def compass_direction(trace, query):
    origin, goal = trace["asked"]
    way = complex(*landmarks(trace)[goal]) - complex(*landmarks(trace)[origin])
    names = enumerate(["N", "NE", "E", "SE", "S", "SW", "W", "NW"])
    (name,) = [name for eighths, name in names if abs(cmath.phase(way / wind(trace, eighths))) < math.radians(9)]
    return name, {"from": origin, "to": goal}


def follow_directions(trace, query):
    """Turns are judged by the angles between the bent roads, as a walker would judge them."""
    land, walk = trace["land"], trace["walk"]
    roads = nx.Graph([tuple(map(tuple, road)) for road in land["roads"]])
    at = {(column, row): bent(land, land["columns"][column], land["rows"][row]) for column, row in roads}
    letters = dict(zip(sorted(node for node, degree in roads.degree if degree >= 3), walk["letters"], strict=True))
    path = list(map(tuple, walk["start"]))
    assert roads.has_edge(*path)
    for turn in walk["turns"]:
        wanted = (at[path[-1]] - at[path[-2]]) * {"left": -1j, "straight": 1, "right": 1j}[turn]
        (onward,) = [
            to for to in roads[path[-1]] if abs(cmath.phase((at[to] - at[path[-1]]) / wanted)) < math.radians(25)
        ]
        path.append(onward)
    return letters[path[-1]], [f"junction_{letters[node]}" for node in path[1:]]
