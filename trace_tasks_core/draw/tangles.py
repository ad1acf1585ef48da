"""Lays out any sparse graph with its edges crossing, and its nodes where they tell nothing of it.

Straight edges meet at clear angles and keep away from other nodes. Routed ones follow `lanes`, and wavy
ones are routed and then bent by `waves`.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np

from ..errors import GenerationError
from ..seeding import Stream
from .geometry import Box, Point, Segment, along, cos, distance, to_segment
from .lanes import PITCH, PORTS, Lanes, Port, Wire
from .waves import SWAY, Wave

RADIUS = 27
"""The size of node that the clearances are made for."""

Wiring = Literal["straight", "routed", "wavy"]

Region = Callable[[int, Mapping[int, Point], Box], Box]
"""Where a node may stand, given those placed so far and where any may."""

_BORDER = 4 * PITCH
_STRAIGHT_NODE_GAP = 6 * PITCH
_ROUTED_NODE_GAP = 8 * PITCH
_EDGE_GAP = 52  # from a node's centre, so that an edge also misses its arrowheads
_TAG_GAP = 27
_SHARPEST = cos(24)
_TAG_SHARES = (0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82)
_SITE_TRIES = 40
_WIRE_TRIES = 16
_STRAIGHT_TRIES = 30
_ROUTED_TRIES = 2000


class Link(NamedTuple):
    """An edge to lay. If it is routed, it has at least `bends` where there is room, and uses one port of each list."""

    tail: int
    head: int
    bends: int = 0
    exits: tuple[Port, ...] = PORTS
    entries: tuple[Port, ...] = PORTS


class Drawing(NamedTuple):
    """Each node's centre, and each link's wire."""

    centers: Sequence[Point]
    wires: Sequence[Wire]
    wiring: Wiring = "straight"


def _anywhere(node: int, placed: Mapping[int, Point], room: Box) -> Box:
    return room


@dataclass(frozen=True)
class Tangle:
    """A graph to lay out. Its nodes are placed in `order`, and `tagged` leaves room for a label on each edge.

    Straight edges are no shorter than `shortest_edge`, which keeps a small component from huddling by itself.
    """

    order: Sequence[int]
    links: Sequence[Link]
    region: Region = _anywhere
    tagged: bool = False
    shortest_edge: int = 0

    def drawn(self, rng: Stream, room: Box, wiring: Wiring) -> Drawing:
        """A layout inside the room. The rare graph that finds none with straight edges is routed."""
        if wiring == "wavy":
            wave, (centers, wires, _) = Wave(rng.fork("wave")), self.drawn(rng, room.inset(SWAY), "routed")
            return Drawing([wave.pixel(center) for center in centers], [wave.wire(wire) for wire in wires], wiring)
        if wiring == "straight" and (drawing := self.drawn_straight(rng, room)):
            return drawing
        for attempt in range(_ROUTED_TRIES):
            own = rng.fork(f"routed/{attempt}")
            centers = self._placed(own, room, straight=False)
            if centers and (wires := self._routed(own, room, centers)):
                return Drawing(centers, wires, "routed")
        raise GenerationError(f"{len(self.order)} nodes and {len(self.links)} edges do not fit; use fewer.")

    def drawn_straight(self, rng: Stream, room: Box) -> Drawing | None:
        """A layout with straight edges, if one is soon found."""
        for attempt in range(_STRAIGHT_TRIES):
            centers = self._placed(rng.fork(f"straight/{attempt}"), room, straight=True)
            if centers and (wires := self._stretched(centers)):
                return Drawing(centers, wires)
        return None

    def _placed(self, rng: Stream, room: Box, *, straight: bool) -> list[Point]:
        """The nodes' centres, or none if one of them found no place."""
        inner = room.inset(_BORDER)
        sites = _Sites(inner)
        placed: dict[int, Point] = {}
        segments: list[Segment] = []
        for node in self.order:
            others = [link.tail + link.head - node for link in self.links if straight and node in link[:2]]
            ends = [placed[other] for other in others if other in placed]
            tries = islice(sites.dealt(rng, self.region(node, placed, inner)), _SITE_TRIES)
            distant = (site for site in tries if all(distance(site, end) >= self.shortest_edge for end in ends))
            site = next((site for site in distant if _can_join(site, ends, placed, segments)), None)
            if site is None:
                return []
            placed[node] = site
            sites.keep_from_node(site, _STRAIGHT_NODE_GAP if straight else _ROUTED_NODE_GAP)
            for end in ends:
                segments.append((site, end))
                sites.keep_from_edge(site, end)
        return [placed[node] for node in range(len(placed))]

    def _stretched(self, centers: Sequence[Point]) -> list[Wire]:
        """Straight wires, or none if a label found no place."""
        segments = [(centers[link.tail], centers[link.head]) for link in self.links]
        if not self.tagged:
            return [Wire(segment) for segment in segments]
        tags: list[Point] = []
        for own in segments:
            others = [segment for segment in segments if segment != own]
            for share in _TAG_SHARES:
                tag = along(*own, share)
                roomy = all(distance(tag, thing) > RADIUS + _TAG_GAP for thing in (*own, *tags))
                if roomy and all(to_segment(tag, *other) > _TAG_GAP for other in others):
                    tags.append(tag)
                    break
            else:
                return []
        return [Wire(segment, tag) for segment, tag in zip(segments, tags, strict=True)]

    def _routed(self, rng: Stream, room: Box, centers: Sequence[Point]) -> list[Wire]:
        """Wires along lanes, or none if one found no way. Those with most bends go first, while there is room."""
        lanes = Lanes(room, centers)
        wanted = [end for link in self.links for end in ((link.tail, link.exits), (link.head, link.entries))]
        gates = {
            (node, ports): [lanes.gate(centers[node], port, sole=len(ports) == 1) for port in ports]
            for node, ports in dict.fromkeys(wanted)
        }
        wires: dict[Link, Wire] = {}
        for link in sorted(rng.shuffled(self.links), key=lambda link: -link.bends):
            starts, ends = gates[link.tail, link.exits], gates[link.head, link.entries]
            for attempt in range(_WIRE_TRIES):
                bends = link.bends - attempt // 3
                if wire := lanes.join(rng, starts, ends, bends, tagged=self.tagged):
                    wires[link] = wire
                    break
            else:
                return []
        return [wires[link] for link in self.links]


class _Sites:
    """The lattice points where a node can still stand."""

    def __init__(self, room: Box) -> None:
        xs, ys = np.meshgrid(np.arange(room.x0, room.x1 + 1, PITCH), np.arange(room.y0, room.y1 + 1, PITCH))
        self._xs, self._ys = xs.ravel().astype(np.int64), ys.ravel().astype(np.int64)

    def dealt(self, rng: Stream, box: Box) -> Iterator[Point]:
        xs, ys = self._xs, self._ys
        inside = np.flatnonzero((xs >= box.x0) & (xs <= box.x1) & (ys >= box.y0) & (ys <= box.y1))
        for turn in rng.deal(range(len(inside))):
            yield int(xs[inside[turn]]), int(ys[inside[turn]])

    def keep_from_node(self, center: Point, gap: int) -> None:
        kept = (abs(self._xs - center[0]) >= gap) | (abs(self._ys - center[1]) >= gap)
        self._xs, self._ys = self._xs[kept], self._ys[kept]

    def keep_from_edge(self, a: Point, b: Point) -> None:
        dx, dy, xs, ys = b[0] - a[0], b[1] - a[1], self._xs - a[0], self._ys - a[1]
        ahead, aside = xs * dx + ys * dy, abs(xs * dy - ys * dx)
        kept = (ahead < 0) | (ahead > dx * dx + dy * dy) | (aside > _EDGE_GAP * distance(a, b))
        self._xs, self._ys = self._xs[kept], self._ys[kept]


def _can_join(site: Point, ends: Sequence[Point], placed: Mapping[int, Point], segments: Sequence[Segment]) -> bool:
    """Whether straight edges from the site to the ends would miss other nodes, and meet edges at clear angles."""
    if any(_grazes(site, end, placed) for end in ends):
        return False
    new = [(site, end) for end in ends]
    return not any(_meet_sharply(own, other) for at, own in enumerate(new) for other in (*new[:at], *segments))


def _grazes(a: Point, b: Point, placed: Mapping[int, Point]) -> bool:
    (x, y), dx, dy = a, b[0] - a[0], b[1] - a[1]
    width, square = _EDGE_GAP * distance(a, b), dx * dx + dy * dy
    for u, v in placed.values():
        if -width <= (u - x) * dy - (v - y) * dx <= width and 0 < (u - x) * dx + (v - y) * dy < square:
            return True
    return False


def _meet_sharply(first: Segment, second: Segment) -> bool:
    (a, b), (c, d) = first, second
    dot = (b[0] - a[0]) * (d[0] - c[0]) + (b[1] - a[1]) * (d[1] - c[1])
    if abs(dot) < _SHARPEST * distance(a, b) * distance(c, d):
        return False
    if a == c or b == d:
        return dot > 0
    if a == d or b == c:
        return dot < 0
    return _side(a, b, c) != _side(a, b, d) and _side(c, d, a) != _side(c, d, b)


def _side(a: Point, b: Point, point: Point) -> bool:
    return (b[0] - a[0]) * (point[1] - a[1]) > (b[1] - a[1]) * (point[0] - a[0])
