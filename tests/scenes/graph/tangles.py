"""Follows the crossing edges of a tangle through the pixels."""

import math
from itertools import combinations
from typing import NamedTuple

import numpy as np
from shapely import LineString, Point, STRtree, box, union_all

from trace_tasks_core.draw import Box, tangles
from trace_tasks_core.draw.lanes import PITCH, PORTS

ARROWHEAD = 1.25  # its end of an edge has at least this many times the ink of the other
HEAD = 41  # and is at its widest about this far from the node's centre


class Followed(NamedTuple):
    """`exit` is the side of the tail that the edge leaves by: -1 for the left, 1 for the right."""

    tail: str
    head: str
    directed: bool
    tags: list
    exit: int


class Ink:
    def __init__(self, picture, tags):
        self.tags = tags
        behind = np.median(picture.pixels[20:-20:16, 20:-20:16], axis=(0, 1))
        self.pixels, self.behind = picture.pixels, behind

    def around(self, point, reach):
        x, y = round(point[0]), round(point[1])
        return (np.abs(self.pixels[y - reach : y + reach, x - reach : x + reach] - self.behind).sum(axis=2) > 150).sum()

    def tags_at(self, point):
        return [tag for tag in self.tags if tag.inset(-1).holds(Box.at(point, 0))]

    def on_line(self, point):
        """A dot of the backdrop is too faint to count."""
        return self.around(point, 2) > 1 or bool(self.tags_at(point))


def follow(picture, nodes, wiring, wave=None, tags=()):
    """The edges between the nodes, which are boxes by name. A wave only says where the lattice lies."""
    ink, centers = Ink(picture, tags), {name: at.center for name, at in nodes.items()}
    if wiring == "straight":
        return list(_straight(ink, centers))
    return list(_routed(ink, centers, wave.point if wiring == "wavy" else lambda point: point))


def _edge(ends, tags):
    """Each end is its node, the ink where an arrowhead would be, and the side that it is on."""
    (tail, thin, side), (head, thick, _) = sorted(ends, key=lambda end: end[1])
    return Followed(tail, head, thick > ARROWHEAD * thin, sorted(set(tags)), side)


def _straight(ink, centers):
    for a, b in combinations(centers, 2):
        line = LineString([centers[a], centers[b]])
        (x, y), (u, v), length = centers[a], centers[b], line.length
        points = [(x + (u - x) * way / length, y + (v - y) * way / length) for way in range(32, int(length) - 31, 3)]
        if all(map(ink.on_line, points)) and sum(line.distance(Point(at)) < 20 for at in centers.values()) == 2:
            tags = [tag for tag in ink.tags if line.distance(Point(tag.center)) < 2]
            heads = (line.interpolate(way).coords[0] for way in (HEAD, length - HEAD))
            yield _edge([(name, ink.around(at, 5), 0) for name, at in zip((a, b), heads, strict=True)], tags)


def _unbent(center, bend):
    x, y = center
    for _ in range(12):
        u, v = bend((x, y))
        x, y = x + center[0] - u, y + center[1] - v
    return x, y


def _routed(ink, centers, bend):
    flat = {name: _unbent(center, bend) for name, center in centers.items()}
    left, top = next(iter(flat.values()))
    gates = {}
    for name, (x, y) in flat.items():
        for across, down in PORTS:
            heading = (across // 3, 0) if across else (0, down // 3)
            gates[(round((x - left) / PITCH) + across, round((y - top) / PITCH) + down), heading] = name

    def at(cell, heading, cells):
        return bend((left + PITCH * (cell[0] + heading[0] * cells), top + PITCH * (cell[1] + heading[1] * cells)))

    def end(cell, heading):
        name, lane = gates[cell, heading], [at(cell, heading, -tenths / 10) for tenths in range(18)]
        head = min(lane, key=lambda point: abs(math.dist(point, centers[name]) - HEAD))
        return name, ink.around(head, 3), heading[0]

    gates = {gate: name for gate, name in gates.items() if ink.on_line(at(*gate, -1))}
    done = set()
    for gate in gates:
        if gate in done:
            continue
        (cell, heading), tags = gate, []
        while (cell, back := (-heading[0], -heading[1])) not in gates:
            ways = heading, (heading[1], heading[0]), (-heading[1], -heading[0])
            heading = next(way for way in ways if ink.on_line(at(cell, way, 0.5)))
            cell = cell[0] + heading[0], cell[1] + heading[1]
            tags += ink.tags_at(at(cell, heading, 0))
        done.add((cell, back))
        yield _edge([end(*gate), end(cell, back)], tags)


def tangle_faults(drawing, tags=()):
    """Wires that pass close by a node or by another's label, or that meet another at a sharp angle."""
    lines, found = [LineString(wire.points) for wire in drawing.wires], set()
    for center in map(Point, drawing.centers):
        for line in lines:
            if line.boundary.distance(center) > tangles.RADIUS and line.distance(center) < tangles.RADIUS + 12:
                found.add("grazes")
    if any(len(STRtree(lines).query(box(*tag), "dwithin", 4)) != 1 for tag in tags):
        found.add("ambiguous")
    nodes = union_all([Point(center).buffer(tangles.RADIUS + 8) for center in drawing.centers])
    for first, second in combinations([line.difference(nodes) for line in lines], 2):
        crossings = first.intersection(second)
        for point in getattr(crossings, "geoms", [] if crossings.is_empty else [crossings]):
            apart = abs(_direction(first, point) - _direction(second, point)) % 180
            if min(apart, 180 - apart) < 23:
                found.add("sharp")
        if crossings.is_empty and first.distance(second) < 12:
            found.add("touches")
    return found


def _direction(line, point):
    a, b = (line.interpolate(max(0, line.project(point) + way)) for way in (-1, 1))
    return math.degrees(math.atan2(b.y - a.y, b.x - a.x))
