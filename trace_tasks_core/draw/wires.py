"""Paints the edges of a diagram as they come in flowcharts, schematics, circuit boards and transit maps."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from . import shapes
from .canvas import Canvas
from .colours import Colour
from .geometry import Point, Segment, along, arc_points, bearing, distance, rotated
from .lanes import heading
from .look import Look
from .nodes import backdrop_colour, edge_colour, hue_of, rim_slack
from .tangles import Drawing


class _Style(NamedTuple):
    """How a routed wire turns, and what shows where two cross."""

    corner: str = "round"
    hops: bool = False
    cased: bool = False
    colours: int = 1


_STYLES = {
    "plain": _Style(),
    "schematic": _Style("square", hops=True),
    "circuit": _Style("cut"),
    "transit": _Style(cased=True, colours=3),
}
EDGE_STYLES = tuple(_STYLES)

_ARROWHEAD = ((0, 0), (8, 21), (0, 17), (-8, 21))
_SLIM_ARROWHEAD = ((0, 0), (7, 17), (-7, 17))  # fits between lanes
_SHAFT_STOPS = 16
_SLIM_SHAFT_STOPS = 14
_HALVINGS = 6
_CORNER = 8
_HOP = 6
_CASING = 4
_WIDEST_ROUTED = 4
_WIDEST_WAVY = 3.5
# Each point is a share of `_CORNER` along the one leg, and a share along the other.
_CORNERS: dict[str, Sequence[Point]] = {
    "square": [(0.25, 0), (0, 0), (0, 0.25)],
    "cut": [(1, 0), (0, 1)],
    "round": arc_points((1, 1), 1, 360, 315)[:-1] + arc_points((1, 1), 1, 315, 270),
}


class Pen(NamedTuple):
    """How edges are painted: in one of `EDGE_STYLES`, between nodes of this radius."""

    style: str
    width: float
    radius: int
    arrows: bool


def draw_wires(canvas: Canvas, look: Look, drawing: Drawing, pen: Pen) -> None:
    """Paint every edge. The nodes go on top."""
    if not canvas.paints:
        return
    # Edges are listed in an order that may tell something, so it must not show in their colours.
    rng, hues = look.layout.fork("edge colours"), _STYLES[pen.style].colours
    coloured = hues > 1 and not look.theme.textbook
    colours = [hue_of(look, rng.below(hues)) if coloured else edge_colour(look) for _ in drawing.wires]
    if drawing.wiring == "straight":
        _draw_straight(canvas, look, drawing, colours, pen)
    elif drawing.wiring == "routed":
        _draw_routed(canvas, look, drawing, colours, pen)
    else:
        _draw_wavy(canvas, drawing, hue_of(look) if coloured else edge_colour(look), pen)


def _draw_straight(canvas: Canvas, look: Look, drawing: Drawing, colours: Sequence[Colour], pen: Pen) -> None:
    shafts: dict[Colour, list[Segment]] = {colour: [] for colour in colours}
    sunk = pen.radius - rim_slack(look)
    for ((tail, head), _), colour in zip(drawing.wires, colours, strict=True):
        length = distance(tail, head)
        stop = pen.radius + _SHAFT_STOPS if pen.arrows else sunk
        shafts[colour].append((along(tail, head, sunk / length), along(head, tail, stop / length)))
        if pen.arrows:
            # Whole pixels and coarse angles let arrowheads share stamps.
            x, y = along(head, tail, (pen.radius + 1) / length)
            outline = rotated(_ARROWHEAD, 4 * round(bearing(tail, head) / 4), (round(x), round(y)))
            canvas.polygon(outline, colour, needed=True)
    for colour, segments in shafts.items():
        canvas.lines(segments, colour, pen.width, round_ends=False, needed=True)


def _draw_wavy(canvas: Canvas, drawing: Drawing, colour: Colour, pen: Pen) -> None:
    """All in one colour, as several would pick each wire out of its bundle."""
    pieces: list[Segment] = []
    for wire in drawing.wires:
        points = list(wire.points)
        if pen.arrows:
            center = _nearest(drawing.centers, points[-1])
            tip = _stopped(points, center, pen.radius + 2)[-1]
            points = _stopped(points, center, pen.radius + _SLIM_SHAFT_STOPS)
            canvas.polygon(rotated(_SLIM_ARROWHEAD, bearing(points[-1], tip), tip), colour, needed=True)
        pieces += pairwise(points)
    canvas.lines(pieces, colour, min(pen.width, _WIDEST_WAVY), round_ends=False, needed=True)


def _nearest(centers: Sequence[Point], point: Point) -> Point:
    return min(centers, key=lambda center: distance(center, point))


def _stopped(points: Sequence[Point], center: Point, gap: float) -> list[Point]:
    """A curve that ends near the centre, cut off where it comes within about `gap` of it."""
    last = next(at for at in reversed(range(len(points))) if distance(points[at], center) > gap)
    outside, inside = points[last : last + 2]
    for _ in range(_HALVINGS):
        middle = along(outside, inside)
        outside, inside = (middle, inside) if distance(middle, center) > gap else (outside, middle)
    return [*points[: last + 1], inside]


def _draw_routed(canvas: Canvas, look: Look, drawing: Drawing, colours: Sequence[Colour], pen: Pen) -> None:
    style = _STYLES[pen.style]
    width = _WIDEST_ROUTED if style.cased else min(int(pen.width), _WIDEST_ROUTED)
    legs = (leg for wire in drawing.wires for leg in pairwise(wire.points))
    uprights = sorted((a[0], min(a[1], b[1]), max(a[1], b[1])) for a, b in legs if a[0] == b[0]) if style.hops else []
    for wire, colour in zip(drawing.wires, colours, strict=True):
        points = list(wire.points)
        if pen.arrows:
            before, end = points[-2:]
            aside = distance(end, _nearest(drawing.centers, end))
            rim = sqrt(pen.radius * pen.radius - aside * aside) + 2
            x, y = _towards(end, before, round(rim))
            middle = width % 2 / 2
            outline = rotated(_SLIM_ARROWHEAD, bearing(before, end), (x + middle, y + middle))
            canvas.polygon(outline, colour, needed=True)
            points[-1] = _towards(end, before, round(rim) + _SLIM_SHAFT_STOPS)
        if style.cased:
            for a, b in pairwise(points):
                if distance(a, b) > pen.radius + _CORNER:
                    ends = _towards(a, b, _CORNER), _towards(b, a, _CORNER)
                    _paint_leg(canvas, *ends, backdrop_colour(look), width + _CASING)
            canvas.mark(needed=False)
        _paint_wire(canvas, points, colour, width, style.corner, uprights)
        canvas.mark(needed=True)


def _paint_wire(
    canvas: Canvas, points: Sequence[Point], colour: Colour, width: int, corner: str,
    hopped: Sequence[tuple[float, float, float]],
) -> None:  # fmt: skip
    """`hopped` holds the upright legs that level ones hop over: each one's x, top and bottom, from left to right."""
    cut = 0 if corner == "square" else _CORNER
    for number, (a, b) in enumerate(pairwise(points)):
        start = _towards(a, b, cut if number else 0)
        stop = _towards(b, a, cut if number < len(points) - 2 else 0)
        start, stop = sorted((start, stop))
        for x, top, bottom in hopped if a[1] == b[1] else ():
            if start[0] < x < stop[0] and top < a[1] < bottom:
                _paint_leg(canvas, start, (x - _HOP, a[1]), colour, width)
                canvas.paint(shapes.pattern(_hop(width), width, True), round(x), round(a[1]), colour)
                start = (x + _HOP, a[1])
        _paint_leg(canvas, start, stop, colour, width)
    for before, at, after in zip(points, points[1:], points[2:], strict=False):
        pieces = _turn(heading(at, before), heading(at, after), corner, width)
        canvas.paint(shapes.pattern(pieces, width, True), round(at[0]), round(at[1]), colour)


def _paint_leg(canvas: Canvas, a: Point, b: Point, colour: Colour, width: int) -> None:
    (x0, y0), (x1, y1) = sorted((round(x), round(y)) for x, y in (a, b))
    before, after = width // 2, width - width // 2
    if y0 == y1:
        canvas.paint_box(x0, y0 - before, x1, y1 + after, colour)
    else:
        canvas.paint_box(x0 - before, y0, x1 + after, y1, colour)


def _towards(a: Point, b: Point, length: int) -> Point:
    across, down = heading(a, b)
    return a[0] + across * length, a[1] + down * length


def _centred(points: Sequence[Point], width: int) -> tuple[Segment, ...]:
    """The middle of a leg of odd width lies half a pixel off the lattice."""
    shift = width % 2 / 2
    return tuple(pairwise((x + shift, y + shift) for x, y in points))


@cache
def _hop(width: int) -> tuple[Segment, ...]:
    return _centred(arc_points((0, 0), _HOP, -90, 90), width)


@cache
def _turn(back: tuple[int, int], on: tuple[int, int], corner: str, width: int) -> tuple[Segment, ...]:
    """The piece that joins two legs, which leave the origin with these headings."""
    points = [(_CORNER * (u * back[0] + v * on[0]), _CORNER * (u * back[1] + v * on[1])) for u, v in _CORNERS[corner]]
    return _centred(points, width)
