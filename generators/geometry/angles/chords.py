"""A web in a circle. Each label fixes the arc between two named points, and brings the lines that it lies between."""

from collections.abc import Sequence
from dataclasses import dataclass

from trace_tasks_core import Stream, require
from trace_tasks_core.draw import Point, Segment, bearing, distance, polar

from .diagram import Diagram, Link, Name, passing
from .web import (
    CAPITALS,
    CENTER,
    MOST_SWAY,
    NAME_OFFSET,
    TEXT_SIZE,
    Spot,
    Web,
    blank_angle,
    is_undivided,
    keeps_apart,
    page_for,
    with_spots,
    woven,
)

_KINDS = {"inscribed": 9, "central": 1, "tangent": 1, "radius": 1}
_ARCS = {"inscribed": (72, 230), "central": (40, 140), "tangent": (100, 160), "radius": (50, 108)}
"""The arcs for which each kind of angle has room for its label, and stays clear of a straight angle."""

_TRIES = 2
_TANGENT, _CENTER_ROOM = 110, 22


@dataclass(frozen=True)
class _Circle:
    rng: Stream
    radius: float
    bearings: dict[str, float]
    points: dict[str, Point]

    def join(self, one: str, other: str, spots: Sequence[Spot]) -> Spot | None:
        """A spot for an angle that fixes the arc between two points."""
        drawn = [line for spot in spots for line in spot.lines]
        for _ in range(_TRIES):
            kind, (first, second) = self.rng.weighted(_KINDS), self.rng.shuffled((one, other))
            least, most = _ARCS[kind]
            if not least <= self._arc(first, second) <= most:
                first, second = second, first
            if least <= self._arc(first, second) <= most:
                spot = self._spot(kind, first, second)
                if self._fits(spot, drawn, spots):
                    return spot
        return None

    def _arc(self, first: str, second: str) -> float:
        return (self.bearings[second] - self.bearings[first]) % 360

    def _spot(self, kind: str, first: str, second: str) -> Spot:
        arc, ends = self._arc(first, second), (self.points[first], self.points[second])
        beyond = [name for name in self.points if self._arc(first, name) > arc]
        at = self.rng.pick(beyond if kind == "inscribed" else (first, second))
        vertex = CENTER if kind == "central" else self.points[at]
        far = ends[at == first]
        if kind == "tangent":
            ahead, behind = (polar(vertex, _TANGENT, self.bearings[at] + side) for side in (90, -90))
            ends = (ahead if at == first else behind, far)
        elif kind == "radius":
            ends = (CENTER, far)
        lines = [(min(vertex, end), max(vertex, end)) for end in ends]
        if kind == "tangent":
            lines[0] = (ahead, behind)
        start, end = (bearing(vertex, end) for end in ends)
        if (end - start) % 360 > 180:
            start, end = end, start
        angle = blank_angle(vertex, start, (end - start) % 360, 2 * MOST_SWAY * (2 if kind == "central" else 1))
        return Spot(angle, Link(kind, first, second, at=at * (kind != "central")), tuple(lines))

    def _fits(self, spot: Spot, drawn: Sequence[Segment], spots: Sequence[Spot]) -> bool:
        box = spot.angle.label_box.inset(-4)
        farthest = (max(-box.x0, box.x1), max(-box.y0, box.y1))
        near_diameter = any(CENTER not in line for line in passing(CENTER, _CENTER_ROOM, spot.lines))
        if near_diameter or distance(CENTER, farthest) > self.radius or not is_undivided(spot.angle, drawn):
            return False
        return keeps_apart(spot.angle, spots) and all(is_undivided(other.angle, spot.lines) for other in spots)


def chord_web(rng: Stream, count: int, chain: int, spare: int) -> Web:
    """An odd number of points, evenly spaced, so that no two radii look like a diameter."""
    require(count % 2)
    (frame, radius), turn = page_for(chain + spare + 1), rng.below(360)
    bearings = {name: turn + 360 * index / count for index, name in enumerate(rng.sample(CAPITALS, count))}
    circle = _Circle(rng, radius, bearings, {name: polar(CENTER, radius, at) for name, at in bearings.items()})
    names = tuple(Name(name, polar(CENTER, radius + NAME_OFFSET, at)) for name, at in bearings.items())
    figure = Diagram((), (), tuple(circle.points.values()), (), radius, frame, text_size=TEXT_SIZE, names=names)
    loop, dead_ends = woven(rng, [[name] for name in bearings], chain, spare, circle.join)
    blank, links = with_spots(figure, loop + dead_ends)
    sway = min(MOST_SWAY, (180 // count - 1) // 2)
    return Web(blank, {name: at / 2 for name, at in bearings.items()}, links[: len(loop)], sway)
