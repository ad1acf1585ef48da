"""Named straight lines, with their marks, and the search for room for a label where two of them meet.

A line may be drawn as a bundle of strands that run side by side. An arc then passes over the strands in its way.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from trace_tasks_core import Reject, Stream
from trace_tasks_core.draw import Box, Point, Segment, along, bearing, distance, polar

from .diagram import Angle, Diagram, Link, Mark, Name, meeting, passing, touches
from .web import CORNER_ROOM, TEXT_SIZE, Spot, blank_angle, is_undivided, keeps_apart

STRAND_GAP = 11

_SHARPEST, _SHARPEST_SPANNED = 36, 45
_SHORTEST_ARM, _SPAN_ROOM = 60, 5
_MARK_ROOM, _MARK_REACH, _LABEL_REACH, _LANE = 28, 24, 130, 26


def _arms(line: Segment, vertex: Point) -> list[int]:
    return [round(bearing(vertex, end)) for end in line if distance(vertex, end) > _SHORTEST_ARM]


@dataclass
class Strokes:
    """A figure being built. `middles` and `headings` are those of the bundles, and `segments` are their strands."""

    rng: Stream
    strands: int
    middles: list[Segment] = field(default_factory=list)
    headings: list[float] = field(default_factory=list)
    bundle_of: dict[str, int] = field(default_factory=dict)
    segments: dict[str, Segment] = field(default_factory=dict)
    slants: dict[str, float] = field(default_factory=dict)
    names: list[Name] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    ties: dict[str, tuple[str, str]] = field(default_factory=dict)
    free: dict[tuple[int, int], list[tuple[Angle, int]]] = field(default_factory=dict)

    @property
    def width(self) -> float:
        """The width of a bundle."""
        return STRAND_GAP * (self.strands - 1)

    def in_lane(self, slant: float, line: Segment) -> bool:
        """Whether a line would run close beside another, or in line with it."""
        (x0, y0), (dx, dy) = line[0], polar((0, 0), 1, slant + 90)
        beside = [start for (start, _), other in zip(self.middles, self.headings, strict=True) if other == slant % 180]
        return any(abs((x - x0) * dx + (y - y0) * dy) < _LANE + 2 * self.width for x, y in beside)

    def add(self, names: Sequence[str], strands: Sequence[Segment], slant: float) -> None:
        """Add a bundle."""
        (a, b), (c, d) = strands[0], strands[-1]
        self.bundle_of |= dict.fromkeys(names, len(self.middles))
        self.middles.append((along(a, c), along(b, d)))
        self.headings.append(slant % 180)
        self.segments |= dict(zip(names, strands, strict=True))
        self.slants |= dict.fromkeys(names, slant % 180)

    def is_open(self, point: Point, bundles: int) -> bool:
        """Whether a mark has room here, where this many bundles pass."""
        crowded = any(distance(point, mark.at) < 2 * _MARK_ROOM for mark in self.marks)
        return not crowded and len(passing(point, _MARK_ROOM + self.width / 2, self.middles)) == bundles

    def open_stretch(self, name: str, shares: Sequence[float]) -> Point:
        """The first of these places along a line that has room for a mark."""
        for share in shares:
            if self.is_open(point := along(*self.segments[name], share), 1):
                return point
        raise Reject

    def square(self, first: str, second: str, corner: Point, start: float) -> None:
        """Mark a right angle."""
        self.marks.append(Mark("right", corner, start % 360))
        self.links.append(Link("right", first, second))
        self.ties[second] = (first, first)

    def join(self, one: str, other: str, spots: Sequence[Spot]) -> Spot | None:
        """A spot in one of the angles where two lines meet. Room is looked for once, so all marks must be there."""
        pair = (self.bundle_of[one], self.bundle_of[other])
        if pair not in self.free:
            self.free[pair] = self.free[pair[::-1]] = self._free_angles(*pair)
        free = self.free[pair]
        while free:
            angle, first = free.pop()
            link = Link("angle", one, other) if first == pair[0] else Link("angle", other, one)
            if self.strands > 1:
                spot = self._spanning(angle, link, spots)
            else:
                spot = Spot(angle, link) if keeps_apart(angle, spots) else None
            if spot and self._is_unmarked(spot.angle):
                return spot
        return None

    def _free_angles(self, one: int, other: int) -> list[tuple[Angle, int]]:
        """The angles between two bundles that have room for a label, each with the bundle that it starts from."""
        line, crossing = self.middles[one], self.middles[other]
        turn = (self.headings[other] - self.headings[one]) % 180
        sharpest = _SHARPEST if self.strands == 1 else _SHARPEST_SPANNED
        vertex = meeting(line, crossing) if sharpest <= turn <= 180 - sharpest else None
        if vertex is None:
            return []
        nearby = passing(vertex, _LABEL_REACH + self.width, self.middles)
        if len(passing(vertex, CORNER_ROOM, nearby)) > 2:
            return []
        found = []
        for a, b in product(_arms(line, vertex), _arms(crossing, vertex)):
            start, end, first = (a, b, one) if (b - a) % 360 < 180 else (b, a, other)
            angle = blank_angle(vertex, start, (end - start) % 360, margin=0.65 * self.width)
            if self.strands == 1:
                is_free = is_undivided(angle, nearby)
            else:
                box = angle.label_box.inset(-4 - self.width / 2)
                is_free = not any(touches(box, near) for near in nearby if near not in (line, crossing))
            found += [(angle, first)] * is_free
        return self.rng.shuffled(found)

    def _spanning(self, angle: Angle, link: Link, spots: Sequence[Spot]) -> Spot | None:
        """An arc between two strands, through the label of their bundles' angle. Each end lies in one bundle alone."""
        strands = (self.segments[link.first], self.segments[link.second])
        vertex = meeting(*strands)
        if vertex is None:
            return None
        label, _, start, sweep, _, box = angle
        radius = distance(vertex, box.center)
        ends = [polar(vertex, radius, arm) for arm in (start, start + sweep)]
        bulges = [polar(vertex, radius, way) for way in range(0, 360, 90) if (way - start) % 360 < sweep]
        room = box.union(Box.around([*ends, *bulges])).inset(-_SPAN_ROOM)
        if any(spot.room and room.overlaps(spot.room) for spot in spots):
            return None
        for end, strand in zip(ends, strands, strict=True):
            if not passing(end, 1, [strand]) or len(passing(end, STRAND_GAP + self.width / 2, self.middles)) > 1:
                return None
        return Spot(Angle(label, vertex, start, sweep, radius, box), link, room=room)

    def _is_unmarked(self, angle: Angle) -> bool:
        near = angle.label_box.inset(-_MARK_REACH)
        for mark in self.marks:
            away = distance(angle.vertex, mark.at) - angle.radius
            if away < _MARK_REACH and (self.strands == 1 or away > -_MARK_REACH):
                return False
        things = [*(mark.at for mark in self.marks), *(name.at for name in self.names)]
        return not any(near.x0 < x < near.x1 and near.y0 < y < near.y1 for x, y in things)

    def figure(self, frame: tuple[int, int], corners: Sequence[Point] = ()) -> Diagram:
        """All but the labels."""
        plain = Diagram((), tuple(self.segments.values()), tuple(corners), (), 0, frame, text_size=TEXT_SIZE)
        links, marks, names = tuple(self.links), tuple(self.marks), tuple(self.names)
        return replace(plain, links=links, marks=marks, names=names, strands=self.strands)

    def bodies(self, tied: Sequence[Sequence[str]]) -> list[Sequence[str]]:
        """The groups of lines that are tied together, and then each other line."""
        return [*tied, *([name] for name in self.segments if not any(name in group for group in tied))]
