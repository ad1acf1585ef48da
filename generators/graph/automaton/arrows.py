"""The arrows of a state diagram: arcs between states, loops, and the pointer to the start."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from trace_tasks_core.draw import Canvas, Colour, Point, Segment, along, bearing, distance, polar, rotated

from .machine import Arrow

RADIUS = 34
MARGIN = 122
"""From a state's centre, the room for a loop and its label."""

Paths = dict[Arrow, list[Point]]

_ARC_PIECES = 10
_LOOP_RADIUS = 27
_LOOP_FEET = (-17, 17)  # where a loop meets its state, in degrees
_ARROWHEAD = ((0, 0), (7, 18), (0, 14.5), (-7, 18))
_SHAFT_STOPS = 12
_POINTER_LENGTH = 62
_POINTER_WIDTH = 6


class Diagram(NamedTuple):
    """Where a machine's parts go. `paths` are the arrows still to paint, and `entry` is where the pointer lies."""

    canvas: Canvas
    centers: Sequence[Point]
    entry: float
    paths: Paths
    labels: Mapping[Arrow, Point]
    radius: int = RADIUS
    label_size: int = 19
    line_width: float = 2.5


def arc(tail: Point, head: Point, bend: float) -> list[Point]:
    """A curve from rim to rim that leaves `bend` degrees to the left of the straight way."""
    way = bearing(tail, head)
    first, last = polar(tail, RADIUS, way - bend), polar(head, RADIUS + 1, way + 180 + bend)
    pull = polar(along(first, last), distance(first, last) * bend / 125, way - 90)
    shares = (step / _ARC_PIECES for step in range(_ARC_PIECES + 1))
    return [along(along(first, pull, share), along(pull, last, share), share) for share in shares]


def loop(center: Point, way: float, radius: int = RADIUS) -> list[Point]:
    """An arrow from a state to itself, which stands out in this direction."""
    outline = [polar((0, -RADIUS - _LOOP_RADIUS), _LOOP_RADIUS, angle) for angle in range(-126, 127, 18)]
    first, last = (polar((0, 0), RADIUS + 1, side) for side in _LOOP_FEET)
    return rotated([first, *outline, last], way, center, radius / RADIUS)


def middles(paths: Paths) -> dict[Arrow, Point]:
    """The middle point of each arrow."""
    return {arrow: path[len(path) // 2] for arrow, path in paths.items()}


def draw_arrows(canvas: Canvas, paths: Iterable[Sequence[Point]], colour: Colour, width: float) -> None:
    """Paint each path, with a head at its end."""
    pieces: list[Segment] = []
    for *shaft, tip in paths:
        back = along(tip, shaft[-1], _SHAFT_STOPS / distance(tip, shaft[-1]))
        pieces += pairwise([*shaft, back])
        # Whole pixels and coarse angles let arrowheads share stamps.
        head = rotated(_ARROWHEAD, 4 * round(bearing(back, tip) / 4), (round(tip[0]), round(tip[1])))
        canvas.polygon(head, colour, needed=True)
    canvas.lines(pieces, colour, width, needed=True)


def draw_pointer(diagram: Diagram, start: int) -> None:
    """Paint the thick arrow to the start state, and place it as `start_arrow`."""
    canvas, center = diagram.canvas, diagram.centers[start]
    tail, tip = (polar(center, diagram.radius + gap, diagram.entry) for gap in (_POINTER_LENGTH, 1))
    canvas.arrow(tail, tip, canvas.theme.ink, _POINTER_WIDTH, needed=True)
    canvas.place("start_arrow", (tail, tip))
