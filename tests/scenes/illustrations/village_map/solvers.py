"""Map questions by shapely, complex numbers and a networkx road graph."""

import cmath
import math

import networkx as nx
from shapely import LineString, Point, box
from shapely.ops import split

TURNS = {"left": -1j, "straight": 1, "right": 1j}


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


def banks(trace):
    """The two pieces into which the river cuts the map."""
    sheet = trace["sheet"]
    course = LineString(sheet["river"]) if sheet else river(trace["land"])
    first, second = split(box(16, 16, 1104, 1104) if sheet else box(0, 0, 896, 896), course).geoms
    return first, second


def beside(trace, spot):
    """The land that counts from a spot: on a sheet its own bank, and otherwise the whole map."""
    if not trace["sheet"]:
        return box(0, 0, 896, 896)
    (bank,) = [bank for bank in banks(trace) if bank.contains(Point(spot))]
    return bank


def wind(trace, eighths):
    """A compass direction as a unit step on the page, where y grows downwards."""
    return -1j * cmath.exp(1j * math.radians(trace["north"] + 45 * eighths))


def landmarks(trace):
    return {thing["kind"]: thing["spot"] for thing in trace["landmarks"]}


def ringed_landmark(trace, query):
    (kind,) = [kind for kind, spot in landmarks(trace).items() if math.dist(spot, trace["ring"]) < 42]
    return kind, kind


def bank_count(trace, query):
    kind, side = trace["asked"]
    way = wind(trace, 2 * ["north", "east", "south", "west"].index(side))
    middle, reach = (560 + 560j, 540) if trace["sheet"] else (448 + 448j, 444)
    ends = [middle + reach * way * corner for corner in (1 + 1j, 1 - 1j)]
    edge = LineString([(end.real, end.imag) for end in ends])
    (bank,) = [bank for bank in banks(trace) if bank.contains(edge)]
    spots = [thing["spot"] for thing in trace["scenery"] if thing["kind"] == kind]
    assert not any(spot in landmarks(trace).values() for spot in spots)
    found = [f"{kind}_{x}_{y}" for x, y in spots if bank.contains(Point(x, y))]
    return len(found), found


def nearest_landmark(trace, query):
    (reference,), spots = trace["asked"], landmarks(trace)
    origin = Point(spots.pop(reference))
    bank = beside(trace, origin)
    spots = {kind: spot for kind, spot in spots.items() if bank.contains(Point(spot))}
    ranked = sorted(((origin.distance(Point(spot)), kind) for kind, spot in spots.items()), reverse=query == "farthest")
    (best, kind), (second, _) = ranked[:2]
    assert abs(best - second) >= max(40, 0.1 * max(best, second))
    return kind, {"reference": reference, "landmark": kind}


def compass_direction(trace, query):
    origin, goal = trace["asked"]
    spots = landmarks(trace)
    if trace["sheet"]:
        bank, namesakes = beside(trace, spots[origin]), [t["spot"] for t in trace["scenery"] if t["kind"] == goal]
        ((x, y),) = [spot for spot in namesakes if bank.contains(Point(spot))]
        goal = f"{goal}_{x}_{y}"
        spots[goal] = x, y
    way = complex(*spots[goal]) - complex(*spots[origin])
    names = enumerate(["N", "NE", "E", "SE", "S", "SW", "W", "NW"])
    (name,) = [name for eighths, name in names if abs(cmath.phase(way / wind(trace, eighths))) < math.radians(9)]
    return name, {"from": origin, "to": goal}


def along_footpaths(paths, walk):
    paths = [[complex(*node) for node in path] for path in paths]
    ways = paths + [path[::-1] for path in paths]
    junctions = sorted({way[0] for way in ways}, key=lambda node: (node.real, node.imag))
    letters = dict(zip(junctions, walk["letters"], strict=True))
    way = [complex(*node) for node in walk["start"]]
    reached = [letters[way[-1]]]
    for turn in walk["turns"]:
        here = way[-1]
        first = [here, here + (here - way[-2]) * TURNS[turn]]
        (way,) = [onward for onward in ways if onward[:2] == first]
        reached.append(letters[way[-1]])
    assert len(set(reached)) == len(reached)
    return reached[-1], [f"junction_{letter}" for letter in reached]


def follow_directions(trace, query):
    """Turns are judged by the angles between the bent roads, as a walker would judge them."""
    land, walk = trace["land"], trace["walk"]
    if trace["sheet"]:
        return along_footpaths(trace["sheet"]["paths"], walk)
    roads = nx.Graph([tuple(map(tuple, road)) for road in land["roads"]])
    at = {(column, row): bent(land, land["columns"][column], land["rows"][row]) for column, row in roads}
    letters = dict(zip(sorted(node for node, degree in roads.degree if degree >= 3), walk["letters"], strict=True))
    path = list(map(tuple, walk["start"]))
    assert roads.has_edge(*path)
    for turn in walk["turns"]:
        wanted = (at[path[-1]] - at[path[-2]]) * TURNS[turn]
        (onward,) = [
            to for to in roads[path[-1]] if abs(cmath.phase((at[to] - at[path[-1]]) / wanted)) < math.radians(25)
        ]
        path.append(onward)
    return letters[path[-1]], [f"junction_{letters[node]}" for node in path[1:]]
