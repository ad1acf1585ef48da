"""Cuts across a finished figure. Each has one label and a free direction, so it says nothing about any other angle."""

from dataclasses import replace
from math import sqrt

from trace_tasks_core import Reject, Stream
from trace_tasks_core.draw import Point, along, bearing, distance, polar

from .diagram import SPARE, Angle, Diagram, Label, fitted_angle, is_clear, meeting, passing, touches

_TRIES = 60
_SIZES = range(42, 139)
_SHORTEST_HOST, _SHORTEST_CUT, _LONGEST_CUT, _LOOSE_CUT = 150, 70, 300, 110
_FOOT_ROOM, _END_ROOM, _LABEL_ROOM = 48, 24, 80


def with_spare_labels(rng: Stream, diagram: Diagram, count: int) -> Diagram:
    """The figure with this many more labeled angles."""
    wanted, hosts = len(diagram.angles) + count, [line for line in diagram.lines if distance(*line) > _SHORTEST_HOST]
    for _ in range(_TRIES):
        a, b = rng.pick(hosts)
        host = rng.pick(((a, b), (b, a)))
        foot, size, clockwise = along(*host, rng.uniform(0.08, 0.6)), rng.pick(_SIZES), rng.chance()
        if len(passing(foot, _FOOT_ROOM, diagram.lines)) == 1:
            start = (bearing(*host) - size * (not clockwise)) % 360
            angle = fitted_angle(Label(SPARE, 0, size), foot, start, size)
            diagram = _cut(diagram, angle, start + size * clockwise) or diagram
        if len(diagram.angles) == wanted:
            return diagram
    raise Reject


def _end(diagram: Diagram, foot: Point, heading: float) -> Point | None:
    """The first thing that the cut meets. It stays inside a circle, where it cannot be taken for a tangent."""
    length: float = _LONGEST_CUT
    if diagram.circle_radius:
        (x, y), (dx, dy) = foot, polar((0, 0), 1, heading)
        inside, outwards = diagram.circle_radius * diagram.circle_radius - x * x - y * y, x * dx + y * dy
        if inside <= 0:
            return None
        length = sqrt(outwards * outwards + inside) - outwards
    ray = (polar(foot, 2, heading), polar(foot, length, heading))
    hits = [hit for line in diagram.lines if (hit := meeting(ray, line))]
    loose = ray[1] if diagram.circle_radius else polar(foot, _LOOSE_CUT, heading)
    return min(hits, key=lambda hit: distance(foot, hit), default=loose)


def _cut(diagram: Diagram, angle: Angle, heading: float) -> Diagram | None:
    foot = angle.vertex
    end = _end(diagram, foot, heading)
    if end is None or distance(foot, end) < _SHORTEST_CUT or len(passing(end, _END_ROOM, diagram.lines)) > 1:
        return None
    for old in diagram.angles:
        label = old.label_box
        crossed = touches(label.inset(-4), (foot, end)) or passing(old.vertex, old.radius + 8, [(foot, end)])
        if crossed or distance(label.center, foot) < min(_LABEL_ROOM, 1.2 * distance(label.center, old.vertex)):
            return None
    angles, lines, corners = (*diagram.angles, angle), (*diagram.lines, (foot, end)), (*diagram.corners, foot)
    cut = replace(diagram, angles=angles, lines=lines, corners=corners)
    if not is_clear(angle, cut) or len(passing(foot, angle.radius + 4, diagram.lines)) > 1:
        return None
    bounds = cut.bounds
    return cut if bounds.width <= cut.frame[0] + 0.01 and bounds.height <= cut.frame[1] + 0.01 else None
